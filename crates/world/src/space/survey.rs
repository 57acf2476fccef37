//! A world's spaces, laid out for whoever draws them.

use mopsus_logic::{Term, Tiling, atom};

use super::{Ground, Relation};
use crate::World;

/// One relation that is declared with `space`.
#[derive(Debug)]
pub struct Survey<'a> {
    /// The width and the height, unless it is on roads.
    pub size: Option<[f64; 2]>,
    pub is_grid: bool,
    pub is_solid: bool,
    /// Some `draw` declaration reads it.
    pub is_drawn: bool,
    /// The cells that its map blocks, unless they are drawn.
    pub walls: Vec<[f64; 2]>,
    pub facts: Vec<(&'a Term, Site<'a>)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Site<'a> {
    Point([f64; 2]),
    Place(&'a Term),
    Road { ends: [&'a Term; 2], length: f64 },
}

impl World {
    pub fn surveys(&self) -> impl Iterator<Item = Survey<'_>> {
        self.spaces.relations.iter().enumerate().map(|(place, relation)| {
            let is_first = self.spaces.relations[..place]
                .iter()
                .all(|other| !std::sync::Arc::ptr_eq(&other.ground, &relation.ground));
            let terrain = relation.area().and_then(|area| area.terrain.as_ref());
            let terrain = terrain.filter(|_| is_first && !self.laws.drawn.contains(atom!(".terrain")));
            let walls = terrain.into_iter().flat_map(|terrain| {
                let blocked =
                    terrain.marks.iter().enumerate().filter(|(_, mark)| terrain.blocked.contains(mark));
                blocked.map(|(cell, _)| [(cell % terrain.width) as f64, (cell / terrain.width) as f64])
            });
            let facts = self.facts().rows(relation.pred).map(|(_, row)| &row.term);
            Survey {
                size: relation.area().map(|area| area.size),
                is_grid: relation.area().is_some_and(|area| area.is_grid),
                is_solid: relation.is_solid,
                is_drawn: self.laws.drawn.contains(&relation.name),
                walls: walls.collect(),
                facts: facts.filter_map(|fact| Some((fact, relation.site_of(fact)?))).collect(),
            }
        })
    }
}

impl Relation {
    fn site_of<'a>(&self, fact: &'a Term) -> Option<Site<'a>> {
        let arg = |place: usize| self.columns.get(place).map(|&column| &fact.args()[column]);
        Some(match (&*self.ground, arg(1)) {
            (Ground::Area(_), _) => Site::Point(Tiling::position(self.axes(), fact)?),
            (_, None) => Site::Place(arg(0)?),
            (_, Some(to)) => {
                Site::Road { ends: [arg(0)?, to], length: arg(2).and_then(Term::as_number).unwrap_or(1.0) }
            }
        })
    }
}
