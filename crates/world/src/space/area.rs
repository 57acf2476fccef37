//! The geometry of grids and planes.

use std::ops::Range;

use mopsus_logic::Spot;

use super::terrain::Terrain;

pub(super) type Point = [f64; 2];

#[derive(Debug)]
pub(super) struct Area {
    pub size: Point,
    /// Positions are whole numbers.
    pub is_grid: bool,
    pub wraps: bool,
    pub metric: Metric,
    pub terrain: Option<Terrain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Metric {
    Chebyshev,
    Manhattan,
    Euclidean,
}

impl Metric {
    #[inline]
    pub fn length(self, [dx, dy]: Point) -> f64 {
        match self {
            Metric::Chebyshev => {
                if dx.abs() > dy.abs() {
                    dx.abs()
                } else {
                    dy.abs()
                }
            }
            Metric::Manhattan => dx.abs() + dy.abs(),
            Metric::Euclidean => (dx * dx + dy * dy).sqrt(),
        }
    }
}

impl Area {
    /// A bounded plane includes its far edges.
    fn last(&self, axis: usize) -> f64 {
        match (self.is_grid, self.wraps) {
            (true, _) => self.size[axis] - 1.0,
            (false, true) => self.size[axis].next_down(),
            (false, false) => self.size[axis],
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..2).all(|axis| {
            (0.0..=self.last(axis)).contains(&point[axis])
                && (!self.is_grid || point[axis] == point[axis] as u32 as f64)
        })
    }

    /// Brings a point that has gone over an edge round to the other side, if the area wraps.
    #[inline]
    pub fn wrapped(&self, point: Point) -> Point {
        let wrap = |axis: usize| match self.wraps && !(0.0..self.size[axis]).contains(&point[axis]) {
            // A tiny negative number would round up to the size itself.
            true => point[axis].rem_euclid(self.size[axis]) % self.size[axis],
            false => point[axis],
        };
        [wrap(0), wrap(1)]
    }

    /// The point of the area that is nearest.
    pub fn clamped(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].clamp(0.0, self.last(axis)))
    }

    /// The shortest way from one wrapped point to another.
    #[inline]
    pub fn offset(&self, from: Point, to: Point) -> Point {
        let along = |axis: usize| match (to[axis] - from[axis], self.size[axis]) {
            (direct, size) if self.wraps && direct.abs() * 2.0 > size => direct - size.copysign(direct),
            (direct, _) => direct,
        };
        [along(0), along(1)]
    }

    #[inline]
    pub fn distance(&self, from: Point, to: Point) -> f64 {
        self.metric.length(self.offset(from, to))
    }

    /// Hands over the spots within `radius` of a wrapped `centre`, each with its distance.
    #[inline]
    pub fn sift<'a>(
        &self,
        centre: Point,
        radius: f64,
        spots: &'a [Spot],
        mut take: impl FnMut(f64, &'a Spot),
    ) {
        let distance = |spot: &Spot| self.distance(centre, spot.position);
        for spots in spots.chunks(64) {
            // Whether a spot is near cannot be predicted, so there is no branch on it.
            let mut near =
                spots.iter().rfold(0u64, |near, spot| near << 1 | u64::from(distance(spot) <= radius));
            while near != 0 {
                let spot = &spots[near.trailing_zeros() as usize];
                take(distance(spot), spot);
                near &= near - 1;
            }
        }
    }

    /// The least power of two that is at least `length`, within what is of use in this area.
    #[inline]
    pub fn scale(&self, length: f64) -> f64 {
        let longest = self.size[0].max(self.size[1]);
        let length = length.min(longest).max(if self.is_grid { 1.0 } else { longest / f64::from(1 << 20) });
        const FRACTION: u64 = (1 << 52) - 1;
        f64::from_bits((length.to_bits() + FRACTION) & !FRACTION)
    }

    /// Along one axis, the tiles of this side that hold a point within `radius` of a wrapped `centre`.
    #[inline]
    fn tiles_along(&self, axis: usize, centre: f64, radius: f64, side: f64) -> [Range<u32>; 2] {
        // Sums of fractions round, and a point at the very radius must not be missed.
        let radius = if self.is_grid { radius } else { radius + self.size[axis] * 1e-12 };
        let (low, high, size) = (centre - radius, centre + radius, self.size[axis]);
        let tile = |coordinate: f64| (coordinate.min(self.last(axis)) / side) as u32;
        match (self.wraps && low < 0.0, self.wraps && high >= size) {
            (false, false) => [tile(low)..tile(high) + 1, 0..0],
            (true, false) if tile(high) < tile(low + size) => {
                [tile(low + size)..tile(size) + 1, 0..tile(high) + 1]
            }
            (false, true) if tile(high - size) < tile(low) => {
                [tile(low)..tile(size) + 1, 0..tile(high - size) + 1]
            }
            _ => [0..tile(size) + 1, 0..0],
        }
    }

    /// Visits once each tile that may hold a point within `radius` of a wrapped `centre`, row by row.
    #[inline]
    pub fn each_tile(&self, centre: Point, radius: f64, side: f64, mut visit: impl FnMut([u32; 2])) {
        let (columns, rows) =
            (self.tiles_along(0, centre[0], radius, side), self.tiles_along(1, centre[1], radius, side));
        for row in rows.into_iter().flatten() {
            for range in &columns {
                range.clone().for_each(|column| visit([column, row]));
            }
        }
    }
}
