//! Doubly linked lists of row numbers, whose links live wherever the caller keeps them.

use std::ops::IndexMut;

/// No row.
pub const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub previous: u32,
    pub next: u32,
}

impl Link {
    pub const DETACHED: Link = Link { previous: END, next: END };
}

impl AsMut<Link> for Link {
    fn as_mut(&mut self) -> &mut Link {
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub first: u32,
    pub last: u32,
}

impl Chain {
    pub const EMPTY: Chain = Chain { first: END, last: END };

    #[inline]
    pub fn insert(&mut self, links: &mut impl IndexMut<u32, Output: AsMut<Link>>, row: u32, at_end: bool) {
        let link = if at_end {
            Link { previous: self.last, next: END }
        } else {
            Link { previous: END, next: self.first }
        };
        self.insert_at(links, row, link);
    }

    /// Puts `row` between two neighbours.
    #[inline(always)]
    pub fn insert_at(&mut self, links: &mut impl IndexMut<u32, Output: AsMut<Link>>, row: u32, link: Link) {
        *links[row].as_mut() = link;
        self.join(links, link, row, row);
    }

    #[inline]
    pub fn remove(&mut self, links: &mut impl IndexMut<u32, Output: AsMut<Link>>, row: u32) {
        let link = *links[row].as_mut();
        self.join(links, link, link.next, link.previous);
    }

    /// Points the row before `around` on to `next`, and the row after it back to `previous`.
    #[inline(always)]
    fn join(
        &mut self,
        links: &mut impl IndexMut<u32, Output: AsMut<Link>>,
        around: Link,
        next: u32,
        previous: u32,
    ) {
        match around.previous {
            END => self.first = next,
            before => links[before].as_mut().next = next,
        }
        match around.next {
            END => self.last = previous,
            after => links[after].as_mut().previous = previous,
        }
    }
}
