//! An index of a table by position: two arguments are coordinates, and the plane is cut into squares.

use std::sync::OnceLock;

use super::index::hash_of;
use crate::{SharedMap, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// Which arguments are the coordinates.
    pub axes: [usize; 2],
    pub side: f64,
    /// As in [`super::Lookup`]. Facts that differ in these arguments are kept apart.
    pub columns: u32,
}

impl Tiling {
    /// The tile along one axis that holds a coordinate, which is not negative.
    #[inline]
    pub fn tile_of(self, coordinate: f64) -> u32 {
        (coordinate / self.side) as u32
    }

    /// Where a fact is, unless its coordinates are not numbers.
    #[inline]
    pub fn position(axes: [usize; 2], fact: &Term) -> Option<[f64; 2]> {
        Some([fact.args()[axes[0]].as_number()?, fact.args()[axes[1]].as_number()?])
    }
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub position: [f64; 2],
    /// Rises along the table's order.
    pub rank: i64,
    pub fact: Term,
}

type Key = (u32, [u32; 2]);

#[derive(Clone, Debug)]
pub struct Tiles {
    pub(super) tiling: Tiling,
    spots: SharedMap<Key, Vec<Spot>>,
    /// As [`super::index::Index::next`].
    pub(super) next: OnceLock<Box<Tiles>>,
}

impl Tiles {
    pub(super) fn new<'a>(tiling: Tiling, facts: impl Iterator<Item = (&'a Term, i64)>) -> Tiles {
        let mut tiles = Tiles { tiling, spots: SharedMap::default(), next: OnceLock::new() };
        facts.for_each(|(fact, rank)| tiles.insert(fact, rank));
        tiles
    }

    /// The facts in a tile whose [`Tiling::columns`] have this hash, in no order.
    #[inline]
    pub fn within(&self, hash: u32, tile: [u32; 2]) -> &[Spot] {
        self.spots.get(&(hash, tile)).map_or(&[], |spots| spots)
    }

    fn key(&self, fact: &Term, position: [f64; 2]) -> Key {
        (
            hash_of(self.tiling.columns, fact.args()),
            position.map(|coordinate| self.tiling.tile_of(coordinate)),
        )
    }

    pub(super) fn insert(&mut self, fact: &Term, rank: i64) {
        let Some(position) = Tiling::position(self.tiling.axes, fact) else { return };
        self.spots.entry(self.key(fact, position)).or_default().push(Spot {
            position,
            rank,
            fact: fact.clone(),
        });
    }

    pub(super) fn remove(&mut self, fact: &Term, rank: i64) {
        let Some(key) = Tiling::position(self.tiling.axes, fact).map(|position| self.key(fact, position))
        else {
            return;
        };
        let spots = self.spots.get_mut(&key).expect("the fact was inserted");
        spots.swap_remove(spots.iter().position(|spot| spot.rank == rank).expect("the fact was inserted"));
        if spots.is_empty() {
            self.spots.remove(&key);
        }
    }
}
