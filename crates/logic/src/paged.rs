//! A vector whose clone costs little, because pages are shared until one is written to.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use triomphe::Arc;

use crate::unshare;

const PAGE: usize = 64;

type Page<T> = Arc<ArrayVec<T, PAGE>>;

#[derive(Clone, Debug)]
pub struct Paged<T>(Layout<T>);

#[derive(Clone, Debug)]
enum Layout<T> {
    /// Up to one page.
    Plain(Vec<T>),
    /// Pages of pages. The depth is fixed, so that an item is three loads away.
    Tree { branches: Box<[Page<Page<T>>]>, len: u32 },
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Paged(Layout::Plain(Vec::new()))
    }
}

fn page_of<T>(items: impl IntoIterator<Item = T>) -> Page<T> {
    Arc::new(items.into_iter().collect())
}

impl<T: Clone> Paged<T> {
    #[inline]
    pub fn len(&self) -> u32 {
        match &self.0 {
            Layout::Plain(items) => items.len() as u32,
            Layout::Tree { len, .. } => *len,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).map(|index| &self[index])
    }

    /// The page for `index`, which is made if it is the next.
    fn page_mut(branches: &mut Box<[Page<Page<T>>]>, index: usize) -> &mut ArrayVec<T, PAGE> {
        if index / PAGE / PAGE == branches.len() {
            *branches = std::mem::take(branches).into_iter().chain([page_of([])]).collect();
        }
        let branch = unshare(&mut branches[index / PAGE / PAGE]);
        if index / PAGE % PAGE == branch.len() {
            branch.push(page_of([]));
        }
        unshare(&mut branch[index / PAGE % PAGE])
    }

    pub fn pop(&mut self) -> Option<T> {
        match &mut self.0 {
            Layout::Plain(items) => items.pop(),
            Layout::Tree { branches, len } => {
                *len = len.checked_sub(1)?;
                Paged::page_mut(branches, *len as usize).pop()
            }
        }
    }

    pub fn push(&mut self, item: T) {
        match &mut self.0 {
            Layout::Plain(items) if items.len() < PAGE => {
                // Most vectors here hold one item, where `Vec` would make room for four.
                items.reserve_exact(usize::from(items.is_empty()));
                items.push(item);
            }
            Layout::Plain(items) => {
                let pages = page_of([page_of(items.drain(..)), page_of([item])]);
                self.0 = Layout::Tree { branches: Box::new([pages]), len: PAGE as u32 + 1 };
            }
            Layout::Tree { branches, len } => {
                Paged::page_mut(branches, *len as usize).push(item);
                *len += 1;
            }
        }
    }

    /// The pages start as one, so those that are never written to take no memory.
    pub fn filled(item: T, len: u32) -> Paged<T> {
        if !(len as usize).is_multiple_of(PAGE * PAGE) {
            return std::iter::repeat_n(item, len as usize).collect();
        }
        let branch = page_of(std::iter::repeat_n(page_of(std::iter::repeat_n(item, PAGE)), PAGE));
        Paged(Layout::Tree {
            branches: std::iter::repeat_n(branch, len as usize / PAGE / PAGE).collect(),
            len,
        })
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
        let index = index as usize;
        match &self.0 {
            Layout::Plain(items) => &items[index],
            Layout::Tree { branches, .. } => {
                &branches[index / PAGE / PAGE][index / PAGE % PAGE][index % PAGE]
            }
        }
    }
}

impl<T: Clone> IndexMut<u32> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        let index = index as usize;
        match &mut self.0 {
            Layout::Plain(items) => &mut items[index],
            Layout::Tree { branches, .. } => {
                let branch = unshare(&mut branches[index / PAGE / PAGE]);
                &mut unshare(&mut branch[index / PAGE % PAGE])[index % PAGE]
            }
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
