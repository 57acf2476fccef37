//! An index of a table by position: two arguments are coordinates, and the plane is cut into squares.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::index::hash_of;
use crate::term::mix;
use crate::{Paged, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// Which arguments are the coordinates. They are not negative.
    pub axes: [usize; 2],
    pub side: f64,
    /// As in [`super::Lookup`]. Facts that differ in these arguments are mostly kept apart.
    pub columns: u32,
}

impl Tiling {
    /// Where a fact is, unless its coordinates are not numbers.
    #[inline]
    pub fn position(axes: [usize; 2], fact: &Term) -> Option<[f64; 2]> {
        Some([fact.args()[axes[0]].as_number()?, fact.args()[axes[1]].as_number()?])
    }

    /// A spot that has this witness is sure to unify with `pattern`, whose ground arguments are the columns.
    /// That lets a count go without reading the facts, which lie all over the memory.
    #[inline]
    pub fn witness_for(self, pattern: &Term) -> Option<u64> {
        let args = pattern.args();
        let is_plain = |(place, arg): (usize, &Term)| {
            !arg.is_open()
                || arg.as_variable().is_some_and(|own| {
                    args[..place].iter().filter_map(Term::as_variable).all(|other| other.index != own.index)
                })
        };
        Some(self.witness(args)).filter(|&witness| witness != 0 && args.iter().enumerate().all(is_plain))
    }

    #[inline]
    fn witness(self, args: &[Term]) -> u64 {
        match self.columns.count_ones() {
            _ if args.iter().any(Term::is_foreign) => 0,
            0 => 1,
            1 => args[self.columns.trailing_zeros() as usize].bits(),
            _ => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub position: [f64; 2],
    pub fact: Term,
    /// See [`Tiling::witness_for`].
    pub witness: u64,
}

#[derive(Clone, Debug)]
pub struct Tiles {
    pub(super) tiling: Tiling,
    /// Tiles share these by their hashes.
    buckets: Paged<Vec<Spot>>,
    /// As [`super::index::Index::next`].
    pub(super) next: OnceLock<Box<Tiles>>,
}

impl Tiles {
    /// An index of `facts`, with room for row numbers below `capacity`.
    pub(super) fn new<'a>(tiling: Tiling, capacity: u32, facts: impl Iterator<Item = &'a Term>) -> Tiles {
        let buckets = Paged::filled(Vec::new(), capacity.next_power_of_two());
        let mut tiles = Tiles { tiling, buckets, next: OnceLock::new() };
        facts.for_each(|fact| tiles.insert(fact));
        tiles
    }

    pub(super) fn has_room_for(&self, row: u32) -> bool {
        row / 2 < self.buckets.len()
    }

    /// The tiles of a row follow each other, so that a search reads few pages.
    #[inline]
    fn bucket(&self, hash: u32, [column, row]: [u32; 2]) -> u32 {
        let start = (u64::from(mix(mix(hash, row), column / 64)) * u64::from(self.buckets.len())) >> 32;
        (start as u32 + column % 64) & (self.buckets.len() - 1)
    }

    /// Once each, the facts in these tiles whose [`Tiling::columns`] have this hash, and perhaps others.
    #[inline]
    pub fn within(&self, hash: u32, tiles: &[[u32; 2]]) -> SmallVec<[&[Spot]; 16]> {
        let mut found = SmallVec::<[&[Spot]; 16]>::new();
        for &tile in tiles {
            let spots = &self.buckets[self.bucket(hash, tile)][..];
            if found.iter().all(|known| !std::ptr::eq(*known, spots)) {
                found.push(spots);
            }
        }
        found
    }

    fn bucket_of(&mut self, fact: &Term, position: [f64; 2]) -> &mut Vec<Spot> {
        let tile = position.map(|coordinate| (coordinate / self.tiling.side) as u32);
        let bucket = self.bucket(hash_of(self.tiling.columns, fact.args()).unwrap_or_default(), tile);
        &mut self.buckets[bucket]
    }

    pub(super) fn insert(&mut self, fact: &Term) {
        if let Some(position) = Tiling::position(self.tiling.axes, fact) {
            let witness = self.tiling.witness(fact.args());
            self.bucket_of(fact, position).push(Spot { position, fact: fact.clone(), witness });
        }
    }

    pub(super) fn remove(&mut self, fact: &Term) {
        if let Some(position) = Tiling::position(self.tiling.axes, fact) {
            let spots = self.bucket_of(fact, position);
            spots.swap_remove(
                spots.iter().position(|spot| spot.fact.bits() == fact.bits()).expect("the fact was inserted"),
            );
        }
    }
}
