//! A hash index of a table, on some of its arguments.
//!
//! Invariant: each bucket lists its rows in the table's order. That holds because a row only ever
//! enters a table at one of its ends, or by an undo where it was.

use std::sync::OnceLock;

use super::chain::{Chain, END, Link};
use crate::term::mix;
use crate::{Paged, Term};

/// A set of argument positions, one bit each. Arguments after the 32nd are never indexed.
pub(super) type Columns = u32;

pub(super) fn open_columns(args: &[Term]) -> Columns {
    args.iter().take(32).enumerate().fold(0, |open, (column, arg)| open | u32::from(arg.is_open()) << column)
}

#[inline(always)]
pub(super) fn ground_columns(args: &[Term]) -> Columns {
    u32::MAX.checked_shr(32 - args.len().min(32) as u32).unwrap_or(0) & !open_columns(args)
}

#[inline(always)]
pub(super) fn hash_of(mut columns: Columns, args: &[Term]) -> u32 {
    let mut hash = 0;
    while columns != 0 {
        hash = mix(hash, args[columns.trailing_zeros() as usize].hash_code());
        columns &= columns - 1;
    }
    hash
}

#[derive(Clone, Debug)]
pub(super) struct Index {
    pub columns: Columns,
    buckets: Paged<Chain>,
    links: Paged<Entry>,
    /// Rows with a variable in one of the columns, which may match any key.
    pub wild: Vec<u32>,
    /// The table's next index. Readers add to this list, so that a query needs no write access.
    pub next: OnceLock<Box<Index>>,
}

/// With the hash at hand, a row that merely shares the bucket is passed over without reading it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    link: Link,
    hash: u32,
}

impl AsMut<Link> for Entry {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Link {
        &mut self.link
    }
}

impl Index {
    /// An index of `rows`, given in order, with room for row numbers below `capacity`.
    pub fn new<'a>(columns: Columns, capacity: u32, rows: impl Iterator<Item = (u32, &'a [Term])>) -> Index {
        let buckets = Paged::filled(Chain::EMPTY, capacity.next_power_of_two() * 2);
        let mut index =
            Index { columns, buckets, links: Paged::default(), wild: Vec::new(), next: OnceLock::new() };
        rows.for_each(|(row, args)| index.insert(row, args, true));
        index
    }

    pub fn has_room_for(&self, row: u32) -> bool {
        row < self.buckets.len()
    }

    #[inline]
    fn bucket(&self, hash: u32) -> u32 {
        ((u64::from(hash) * u64::from(self.buckets.len())) >> 32) as u32
    }

    pub fn insert(&mut self, row: u32, args: &[Term], at_end: bool) {
        if open_columns(args) & self.columns != 0 {
            return self.wild.push(row);
        }
        let entry = Entry { link: Link::DETACHED, hash: hash_of(self.columns, args) };
        while self.links.len() <= row {
            self.links.push(entry);
        }
        self.links[row] = entry;
        let bucket = self.bucket(entry.hash);
        self.buckets[bucket].insert(&mut self.links, row, at_end);
    }

    /// Puts a row back, after those of its bucket that `precede` it.
    pub fn restore(&mut self, row: u32, args: &[Term], precedes: impl Fn(u32) -> bool) {
        self.insert(row, args, false);
        if open_columns(args) & self.columns == 0 {
            let mut link = self.links[row].link;
            while link.next != END && precedes(link.next) {
                link = Link { previous: link.next, next: self.links[link.next].link.next };
            }
            self.remove(row, args);
            let bucket = self.bucket(self.links[row].hash);
            self.buckets[bucket].insert_at(&mut self.links, row, link);
        }
    }

    pub fn remove(&mut self, row: u32, args: &[Term]) {
        if open_columns(args) & self.columns != 0 {
            return self.wild.retain(|&wild| wild != row);
        }
        let bucket = self.bucket(self.links[row].hash);
        self.buckets[bucket].remove(&mut self.links, row);
    }

    /// The first row with the hash of `args`.
    #[inline]
    pub fn first(&self, args: &[Term]) -> u32 {
        let hash = hash_of(self.columns, args);
        self.next_with(hash, self.buckets[self.bucket(hash)].first)
    }

    /// The next row with the hash of `row`.
    #[inline]
    pub fn after(&self, row: u32) -> u32 {
        let Entry { link, hash } = self.links[row];
        self.next_with(hash, link.next)
    }

    #[inline(always)]
    fn next_with(&self, hash: u32, mut row: u32) -> u32 {
        while row != END {
            let entry = &self.links[row];
            if entry.hash == hash {
                break;
            }
            row = entry.link.next;
        }
        row
    }
}
