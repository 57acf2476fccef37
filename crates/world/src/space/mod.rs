//! Spaces: relations whose facts have positions on a grid, a plane or a road graph.
//!
//! The positions are ordinary facts, and the indexes are the store's, so they undo and fork with it.

mod area;
mod builtins;
mod layout;
mod paths;
mod survey;
mod terrain;
mod vacancy;

use std::sync::Arc;

use area::{Area, Point};
pub(crate) use builtins::SPACES;
pub(crate) use layout::Layout;
use mopsus_logic::builtins::{Fault, Outcome};
use mopsus_logic::{Call, Literal, Lookup, Pred, Row, Spot, Term, Tiling, Variable};
use smallvec::SmallVec;
pub use survey::{Site, Survey};
pub(crate) use vacancy::Vacancies;

#[derive(Debug, Default)]
pub(crate) struct Spaces {
    relations: Vec<Relation>,
}

#[derive(Debug)]
struct Relation {
    name: Term,
    pred: Pred,
    arity: usize,
    /// The arguments that are coordinates, a place, or a road's ends and length.
    columns: Vec<usize>,
    /// Its facts block the cells or places that they are on.
    is_solid: bool,
    ground: Arc<Ground>,
}

#[derive(Debug)]
enum Ground {
    Area(Area),
    /// The roads are the facts of the relation at this place in [`Spaces`].
    Roads {
        relation: usize,
        is_one_way: bool,
    },
}

/// A search for the facts around a point, as something that a view has read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub lookup: Lookup,
    /// The radius, rounded up to a power of two.
    pub reach: f64,
    /// Where the centre is, among the tiles for that reach.
    pub tile: [u32; 2],
}

impl Area {
    /// Smaller tiles would tell apart more finely whom a change bears on, and cost more for each change.
    fn side_for_reach(&self, reach: f64) -> f64 {
        self.scale(reach / 2.0)
    }
}

impl Relation {
    fn area(&self) -> Option<&Area> {
        if let Ground::Area(area) = &*self.ground { Some(area) } else { None }
    }

    fn axes(&self) -> [usize; 2] {
        [self.columns[0], self.columns[1]]
    }

    /// Hands `visit` its facts that have `values` in these of its [`Relation::columns`], until that is false.
    /// Tells whether it never was.
    fn visit_at(&self, values: &[(usize, Term)], call: &mut Call, visit: impl FnMut(&Row) -> bool) -> bool {
        let mut args: SmallVec<[Term; 6]> =
            (0..self.arity).map(|_| Term::variable(Variable::anonymous(0))).collect();
        values.iter().for_each(|(column, value)| args[self.columns[*column]] = value.clone());
        call.looks_up(self.pred, &args);
        let is_there = |row: &&Row| {
            values.iter().all(|(column, value)| row.term.args()[self.columns[*column]] == *value)
        };
        call.memory.store.matching(self.pred, &args).map(|(_, row)| row).filter(is_there).all(visit)
    }

    fn is_empty_at(&self, [x, y]: Point, call: &mut Call) -> bool {
        self.visit_at(&[(0, x.into()), (1, y.into())], call, |_| false)
    }

    /// Succeeds for each of its facts within `radius` of `centre` that matches `pattern`, nearest first.
    fn near(
        &self,
        area: &Area,
        pattern: &Term,
        centre: Point,
        radius: f64,
        call: &mut Call,
        regions: &mut Vec<Region>,
    ) -> Outcome {
        let (centre, lookup) = (area.wrapped(centre), Lookup::new(self.pred, pattern.args()));
        if call.reads_rows(self.pred) {
            let reach = area.scale(radius);
            let side = area.side_for_reach(reach);
            regions.push(Region {
                lookup,
                reach,
                tile: area.clamped(centre).map(|coordinate| (coordinate / side) as u32),
            });
        }
        let tiling = Tiling { axes: self.axes(), side: area.scale(2.0 * radius), columns: lookup.columns };
        let (is_only_counted, (bindings, memory)) =
            (call.is_only_counted() && pattern.bare() == pattern, call.split());
        let Some(index) = memory.store.tiles(self.pred, tiling) else { return Ok(false) };
        let mut tiles = SmallVec::<[_; 16]>::new();
        area.each_tile(centre, radius, tiling.side, |tile| tiles.push(tile));
        let buckets = index.within(lookup.hash, &tiles);
        if is_only_counted {
            let (witness, mut count) = (tiling.witness_for(pattern), 0);
            let mut matches =
                |spot: &Spot| witness == Some(spot.witness) || bindings.could_match(pattern, &spot.fact);
            buckets.into_iter().for_each(|spots| {
                area.sift(centre, radius, spots, |_, spot| count += usize::from(matches(spot)))
            });
            return call.count(count);
        }
        let mut found = SmallVec::<[(f64, &Spot); 32]>::new();
        buckets.into_iter().for_each(|spots| {
            area.sift(centre, radius, spots, |distance, spot| found.push((distance, spot)))
        });
        // The bits of numbers that are not negative are in their order.
        found.sort_unstable_by_key(|&(distance, spot)| {
            (distance.to_bits(), spot.position[1].to_bits(), spot.position[0].to_bits(), &spot.fact)
        });
        let annotated = |fact: &Term| {
            memory
                .store
                .find(&Literal::new(fact, &memory.store.predicates))
                .map(|id| memory.store.row(id).head())
        };
        let whole = |fact: &Term| {
            if pattern.bare() == pattern {
                fact.clone()
            } else {
                annotated(fact).expect("it is in the table")
            }
        };
        let facts = Term::list(found.into_iter().map(|(_, spot)| whole(&spot.fact)));
        call.each(pattern, facts)
    }
}

impl Spaces {
    /// The relation that `term` names, or that it is a pattern for.
    fn find(&self, term: &Term) -> Result<(usize, &Relation), Box<Fault>> {
        let is_meant = |relation: &Relation| {
            relation.name == *term.name() && [0, relation.arity].contains(&term.args().len())
        };
        let found = self.relations.iter().enumerate().find(|(_, relation)| is_meant(relation));
        found.ok_or_else(|| Fault::expected("a relation that is declared with `space`", term))
    }

    fn find_area(&self, term: &Term) -> Result<(&Relation, &Area), Box<Fault>> {
        let (_, relation) = self.find(term)?;
        Ok((
            relation,
            relation.area().ok_or_else(|| {
                Fault::wrong(format!("`{}` is on roads, where a position is one argument", relation.name))
            })?,
        ))
    }

    fn find_grid(&self, term: &Term) -> Result<(&Relation, &Area), Box<Fault>> {
        Some(self.find_area(term)?)
            .filter(|(_, area)| area.is_grid)
            .ok_or_else(|| Fault::wrong(format!("`{term}` is on a plane, which has no cells")))
    }

    fn solids_beside<'a>(&'a self, relation: &'a Relation) -> impl Iterator<Item = &'a Relation> {
        self.relations.iter().filter(|other| other.is_solid && Arc::ptr_eq(&other.ground, &relation.ground))
    }

    fn is_passable(&self, relation: &Relation, area: &Area, point: Point, call: &mut Call) -> bool {
        area.contains(point)
            && area.terrain.as_ref().is_none_or(|terrain| !terrain.blocked.contains(&terrain.mark(point)))
            && self.solids_beside(relation).all(|solid| solid.is_empty_at(point, call))
    }

    fn is_free(&self, relation: &Relation, area: &Area, point: Point, call: &mut Call) -> bool {
        self.is_passable(relation, area, point, call) && relation.is_empty_at(point, call)
    }

    /// Why a fact cannot be, if it is of a space and has no proper position there.
    #[inline]
    pub fn misplacement(&self, pred: Pred, fact: &Term) -> Option<String> {
        let relation = self.relations.iter().find(|relation| relation.pred == pred)?;
        let Some(area) = relation.area() else {
            let length = &fact.args()[*relation.columns.get(2)?];
            return length
                .as_number()
                .is_none_or(|length| length.is_nan() || length < 0.0)
                .then(|| format!("the length of `{fact}` is not a number from 0 up"));
        };
        let (kind, [width, height]) =
            (if area.is_grid { "a cell of the grid" } else { "on the plane" }, area.size);
        let is_inside = Tiling::position(relation.axes(), fact).is_some_and(|point| area.contains(point));
        (!is_inside)
            .then(|| format!("`{fact}` is not {kind}, which is {width} by {height} and counts from 0"))
    }

    /// Visits each tile from which a [`Region`] of this reach may take in `fact`.
    #[inline]
    pub fn tiles_that_reach(&self, pred: Pred, fact: &Term, reach: f64, visit: impl FnMut([u32; 2])) {
        let relation =
            self.relations.iter().find(|relation| relation.pred == pred).expect("it has been searched");
        if let (Some(area), Some(point)) = (relation.area(), Tiling::position(relation.axes(), fact)) {
            area.each_tile(point, reach, area.side_for_reach(reach), visit);
        }
    }
}
