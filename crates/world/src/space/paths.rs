//! Shortest paths on grids and roads.

use mopsus_logic::builtins::Fault;
use mopsus_logic::{Call, Term};
use ordered_float::OrderedFloat;
use pathfinding::prelude::{astar, dijkstra, dijkstra_reach};
use smallvec::SmallVec;

use super::area::{Area, Metric, Point};
use super::{Ground, Relation, Spaces};

const STRAIGHT: [Point; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// Costs are whole numbers, so that equal paths tie exactly and the search can head for the goal.
const STEP: u64 = 1 << 30;

/// What a cell that has been reached counts for against the memory limit.
const CELL_BYTES: usize = 16;

impl Metric {
    /// Of a diagonal step. Where it is as long as a straight one, the straighter path is still preferred.
    fn diagonal_cost(self) -> u64 {
        match self {
            Metric::Chebyshev => STEP + 1,
            Metric::Manhattan => 2 * STEP,
            Metric::Euclidean => (STEP as f64 * std::f64::consts::SQRT_2) as u64,
        }
    }
}

/// The roads that a relation is of, or on.
pub(super) struct Roads<'a> {
    spaces: &'a Spaces,
    relation: &'a Relation,
    is_one_way: bool,
}

impl Spaces {
    /// The cells after `from`, up to `to`. No step cuts the corner of a cell that is not passable.
    pub(super) fn path(
        &self,
        relation: &Relation,
        area: &Area,
        [from, to]: [Point; 2],
        call: &mut Call,
    ) -> Option<Vec<Point>> {
        if !area.contains(from) || from != to && !self.is_passable(relation, area, to, call) {
            return None;
        }
        let (cell, point) =
            (|point: Point| point.map(|coordinate| coordinate as u32), |cell: &[u32; 2]| cell.map(f64::from));
        let (diagonal, mut reached) = (area.metric.diagonal_cost(), 0);
        let steps = |here: &[u32; 2]| {
            let ([x, y], mut steps) = (point(here), SmallVec::<[([u32; 2], u64); 8]>::new());
            reached += 1;
            if call.reserve(reached * CELL_BYTES).is_err() {
                return steps;
            }
            let mut step = |[dx, dy]: Point, cost| {
                let next = area.wrapped([x + dx, y + dy]);
                self.is_passable(relation, area, next, call).then(|| steps.push((cell(next), cost))).is_some()
            };
            let is_open = STRAIGHT.map(|direction| step(direction, STEP));
            for (one, other) in [(0, 1), (2, 1), (2, 3), (0, 3)] {
                if area.metric != Metric::Manhattan && is_open[one] && is_open[other] {
                    step([STRAIGHT[one][0], STRAIGHT[other][1]], diagonal);
                }
            }
            steps
        };
        let estimate = |here: &[u32; 2]| {
            let [dx, dy] = area.offset(point(here), to).map(|length| length.abs() as u64);
            dx.min(dy) * diagonal + dx.abs_diff(dy) * STEP
        };
        astar(&cell(from), steps, estimate, |here| *here == cell(to))
            .map(|(cells, _)| cells[1..].iter().map(point).collect())
    }

    pub(super) fn find_roads(&self, term: &Term) -> Result<(&Relation, Roads<'_>), Box<Fault>> {
        let (_, own) = self.find(term)?;
        match *own.ground {
            Ground::Roads { relation, is_one_way } => {
                Ok((own, Roads { spaces: self, relation: &self.relations[relation], is_one_way }))
            }
            Ground::Area(_) => {
                Err(Fault::wrong(format!("`{}` is not on roads, so a position is two numbers", own.name)))
            }
        }
    }
}

impl Roads<'_> {
    /// Where one road leads from `place`, and how long it is.
    fn exits(&self, place: &Term, call: &mut Call) -> Vec<(Term, OrderedFloat<f64>)> {
        let (columns, mut exits) = (&self.relation.columns, Vec::new());
        for (near, far) in [(0, 1), (1, 0)].into_iter().take(if self.is_one_way { 1 } else { 2 }) {
            self.relation.visit_at(&[(near, place.clone())], call, |road| {
                let length = columns.get(2).map_or(Some(1.0), |&column| road.term.args()[column].as_number());
                exits.extend(
                    length
                        .filter(|length| *length >= 0.0)
                        .map(|length| (road.term.args()[columns[far]].clone(), length.into())),
                );
                true
            });
        }
        let mut is_open = |place: &Term| {
            self.spaces
                .solids_beside(self.relation)
                .all(|solid| solid.visit_at(&[(0, place.clone())], call, |_| false))
        };
        exits.retain(|(place, _)| is_open(place));
        exits
    }

    /// The places after `from`, up to `to`, and the length of the way.
    pub fn path(&self, from: &Term, to: &Term, call: &mut Call) -> Option<(Term, f64)> {
        let (places, length) = dijkstra(from, |place| self.exits(place, call), |place| place == to)?;
        Some((Term::list(places.into_iter().skip(1)), length.0))
    }

    /// The places within `radius` of `centre`, nearest first.
    pub fn within(&self, centre: &Term, radius: f64, call: &mut Call) -> Vec<Term> {
        let reached = dijkstra_reach(centre, |place| self.exits(place, call));
        reached.take_while(|reached| reached.total_cost.0 <= radius).map(|reached| reached.node).collect()
    }
}
