//! A summary of which facts a call could have matched.

use super::Pred;
use super::index::{ground_columns, hash_of};
use crate::Term;

/// A fact can matter to the call only if [`Lookup::of_fact`] gives the same lookup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lookup {
    pub pred: Pred,
    /// A bit for each argument that the call gave.
    pub columns: u32,
    /// Of those arguments.
    pub hash: u32,
}

impl Lookup {
    #[inline]
    pub fn new(pred: Pred, args: &[Term]) -> Lookup {
        Lookup::of_fact(pred, ground_columns(args), args)
    }

    #[inline]
    pub fn of_fact(pred: Pred, columns: u32, args: &[Term]) -> Lookup {
        Lookup { pred, columns, hash: hash_of(columns, args).unwrap_or_default() }
    }
}
