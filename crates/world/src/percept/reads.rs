//! What a view read, as keys, and the keys that a change of fact touches.
//!
//! Invariant: if a changed fact could alter what a read found, its keys include that read's. Keys that
//! collide only make a view look again for nothing.

use mopsus_logic::{Lookup, Pred, Term};

use crate::space::{Region, Spaces};

/// The key of views that read the clock, chance or something else that has no key.
pub(super) const EACH_TICK: u32 = 0;

/// A way in which a predicate has been read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub pred: Pred,
    columns: u32,
    /// For a search of a region, [`Region::reach`].
    reach: Option<f64>,
}

fn key(lookup: Lookup, tile: Option<(f64, [u32; 2])>) -> u32 {
    let mix = |hash: u64, more: u64| (hash.rotate_left(26) ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash =
        mix(mix(1, (lookup.pred.index() as u64) << 32 | u64::from(lookup.columns)), lookup.hash.into());
    let hash = tile.map_or(hash, |(reach, [x, y])| mix(mix(mix(hash, reach.to_bits()), x.into()), y.into()));
    (hash >> 32) as u32 | 1
}

pub(super) fn of_lookup(lookup: Lookup) -> (u32, Shape) {
    (key(lookup, None), Shape { pred: lookup.pred, columns: lookup.columns, reach: None })
}

pub(super) fn of_region(Region { lookup, reach, tile }: Region) -> (u32, Shape) {
    (key(lookup, Some((reach, tile))), Shape { reach: Some(reach), ..of_lookup(lookup).1 })
}

impl Shape {
    /// Visits the keys of the reads of this shape that `fact` bears on.
    #[inline]
    pub fn each_key(self, fact: &Term, spaces: &Spaces, mut visit: impl FnMut(u32)) {
        let lookup = Lookup::of_fact(self.pred, self.columns, fact.args());
        match self.reach {
            None => visit(key(lookup, None)),
            Some(reach) => spaces
                .tiles_that_reach(self.pred, fact, reach, |tile| visit(key(lookup, Some((reach, tile))))),
        }
    }
}
