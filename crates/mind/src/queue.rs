//! A queue that holds its first item inline. Most of an agent's queues hold one item at most, which
//! then costs no allocation and no index arithmetic.

use std::collections::VecDeque;

/// Invariant: `rest` is empty if `first` is.
#[derive(Clone, Debug)]
pub(crate) struct Queue<T> {
    first: Option<T>,
    rest: VecDeque<T>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Queue { first: None, rest: VecDeque::new() }
    }
}

impl<T> Queue<T> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.rest.len()
    }

    #[inline(always)]
    pub fn front(&self) -> Option<&T> {
        self.first.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.first.iter().chain(&self.rest)
    }

    #[inline(always)]
    pub fn push_back(&mut self, item: T) {
        match &mut self.first {
            Some(_) => self.rest.push_back(item),
            empty => drop(empty.replace(item)),
        }
    }

    #[inline(always)]
    pub fn push_front(&mut self, item: T) {
        if let Some(second) = self.first.replace(item) {
            self.rest.push_front(second);
        }
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<T> {
        if self.rest.is_empty() {
            self.first.take()
        } else {
            std::mem::replace(&mut self.first, self.rest.pop_front())
        }
    }

    /// For whatever is seldom done.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut VecDeque<T>) -> R) -> R {
        self.first.take().into_iter().for_each(|first| self.rest.push_front(first));
        let result = change(&mut self.rest);
        self.first = self.rest.pop_front();
        result
    }

    pub fn take_all(&mut self) -> VecDeque<T> {
        self.edit(std::mem::take)
    }
}
