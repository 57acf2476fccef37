//! A vector whose clone costs little, because pages are shared until one is written to.

use std::ops::{Index, IndexMut};

use triomphe::Arc;

const PAGE_BITS: u32 = 6;
const PAGE: usize = 1 << PAGE_BITS;

/// A tree of pages. Up to one page, it is a plain vector.
#[derive(Clone, Debug)]
pub struct Paged<T> {
    root: Page<T>,
    len: u32,
    /// How far to shift an index to get its place in the root.
    shift: u32,
}

#[derive(Clone, Debug)]
enum Page<T> {
    Items(Vec<T>),
    Pages(Vec<Arc<Page<T>>>),
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Paged { root: Page::Items(Vec::new()), len: 0, shift: 0 }
    }
}

impl<T: Clone> Paged<T> {
    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len).map(|index| &self[index])
    }

    /// The item stays in its page until another takes its place.
    pub fn pop(&mut self) -> Option<T> {
        let last = self[self.len.checked_sub(1)?].clone();
        self.len -= 1;
        Some(last)
    }

    pub fn push(&mut self, item: T) {
        if u64::from(self.len) == (PAGE as u64) << self.shift {
            let full = std::mem::replace(&mut self.root, Page::Items(Vec::new()));
            self.root = Page::Pages(vec![Arc::new(full)]);
            self.shift += PAGE_BITS;
        }
        let (mut page, mut shift) = (&mut self.root, self.shift);
        loop {
            match page {
                Page::Items(items) => {
                    // Most vectors here hold one item, where `Vec` would make room for four.
                    items.reserve_exact(usize::from(items.is_empty()));
                    items.truncate(self.len as usize % PAGE);
                    items.push(item);
                    break;
                }
                Page::Pages(pages) => {
                    let place = (self.len >> shift) as usize % PAGE;
                    shift -= PAGE_BITS;
                    if place == pages.len() {
                        let empty = if shift == 0 {
                            Page::Items(Vec::with_capacity(PAGE))
                        } else {
                            Page::Pages(Vec::new())
                        };
                        pages.push(Arc::new(empty));
                    }
                    page = Arc::make_mut(&mut pages[place]);
                }
            }
        }
        self.len += 1;
    }
}

impl<T: Clone> FromIterator<T> for Paged<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut paged = Paged::default();
        items.into_iter().for_each(|item| paged.push(item));
        paged
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        debug_assert!(index < self.len);
        let (mut page, mut shift) = (&self.root, self.shift);
        loop {
            match page {
                Page::Items(items) => return &items[index as usize % PAGE],
                Page::Pages(pages) => page = &pages[(index >> shift) as usize % PAGE],
            }
            shift -= PAGE_BITS;
        }
    }
}

impl<T: Clone> IndexMut<u32> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        debug_assert!(index < self.len);
        let (mut page, mut shift) = (&mut self.root, self.shift);
        loop {
            match page {
                Page::Items(items) => return &mut items[index as usize % PAGE],
                Page::Pages(pages) => page = Arc::make_mut(&mut pages[(index >> shift) as usize % PAGE]),
            }
            shift -= PAGE_BITS;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Paged;

    #[test]
    fn a_clone_keeps_its_items_across_three_levels() {
        let mut paged: Paged<u32> = (0..5000).collect();
        let before = paged.clone();
        paged[4097] = 0;
        paged.push(7);
        assert!(before.iter().copied().eq(0..5000));
        assert_eq!((paged[4096], paged[4097], paged[5000], paged.len()), (4096, 0, 7, 5001));
    }
}
