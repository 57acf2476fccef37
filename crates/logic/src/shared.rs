//! Sharing: a handle to compiled code, and data that is copied when written to.

use std::ops::Deref;
use std::sync::Arc;

/// Code from a file is immortal, so that agents on different threads never contend for its count.
/// Code made while running is counted, and goes with its last user.
#[derive(Debug)]
pub enum Shared<T: 'static> {
    Immortal(&'static T),
    Counted(Arc<T>),
}

impl<T> Shared<T> {
    pub fn new(code: T, immortal: bool) -> Self {
        if immortal { Shared::Immortal(Box::leak(Box::new(code))) } else { Shared::Counted(Arc::new(code)) }
    }

    pub fn is(&self, other: &T) -> bool {
        std::ptr::eq(&**self, other)
    }
}

impl<T> Clone for Shared<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Shared::Immortal(code) => Shared::Immortal(code),
            Shared::Counted(code) => Shared::Counted(code.clone()),
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Shared::Immortal(code) => code,
            Shared::Counted(code) => code,
        }
    }
}

/// As `Arc::make_mut`, which is too large to be inlined, though the value is seldom shared.
#[inline(always)]
pub fn unshare<T: Clone>(value: &mut triomphe::Arc<T>) -> &mut T {
    #[cold]
    #[inline(never)]
    fn copy<T: Clone>(value: &mut triomphe::Arc<T>) {
        triomphe::Arc::make_mut(value);
    }
    if !value.is_unique() {
        copy(value);
    }
    triomphe::Arc::get_mut(value).expect("it has one owner now")
}
