//! Finds a random free cell.
//!
//! A few blind draws find one unless the grid is nearly full. From then on a list is kept that holds every
//! free cell, and some that have been taken since, which go when they are drawn.

use mopsus_logic::{Call, Paged, Store, Tiling};

use super::area::{Area, Point};
use super::{Relation, Spaces};

const BLIND_DRAWS: usize = 48;

#[derive(Clone, Debug, Default)]
pub(crate) struct Vacancies {
    lists: Vec<List>,
    /// How much of the store's journal the lists have taken in.
    read: usize,
}

#[derive(Clone, Debug)]
struct List {
    /// Its place in [`Spaces`].
    relation: usize,
    /// Cells are numbered row by row.
    cells: Paged<u32>,
    is_listed: Paged<bool>,
}

impl Vacancies {
    /// Lists each cell that a change may have freed.
    fn catch_up(&mut self, spaces: &Spaces, store: &Store) {
        let changes = &store.journal()[std::mem::replace(&mut self.read, store.journal().len())..];
        for list in &mut self.lists {
            let own = &spaces.relations[list.relation];
            let area = own.area().expect("only grids have lists");
            for relation in spaces.solids_beside(own).chain([own]) {
                let facts = changes.iter().filter(|change| change.pred() == relation.pred);
                let points = facts.filter_map(|change| Tiling::position(relation.axes(), &change.fact));
                for cell in
                    points.filter(|&point| area.contains(point)).map(|[x, y]| (y * area.size[0] + x) as u32)
                {
                    if !std::mem::replace(&mut list.is_listed[cell], true) {
                        list.cells.push(cell);
                    }
                }
            }
        }
    }

    /// The journal is about to be cut to this length.
    pub fn rewind(&mut self, length: usize, spaces: &Spaces, store: &Store) {
        self.read = self.read.min(length);
        self.catch_up(spaces, store);
        self.read = length;
    }
}

impl Spaces {
    /// Each free cell is as likely as any other. Without `vacancies`, no list is kept.
    pub(super) fn random_free(
        &self,
        place: usize,
        area: &Area,
        call: &mut Call,
        vacancies: Option<&mut Vacancies>,
    ) -> Option<Point> {
        let (relation, mut unkept) = (&self.relations[place], Vacancies::default());
        let vacancies = vacancies.unwrap_or(&mut unkept);
        if vacancies.lists.iter().all(|list| list.relation != place) {
            for _ in 0..BLIND_DRAWS {
                let point = area.size.map(|length| call.random().below(length as usize) as f64);
                if self.is_free(relation, area, point, call) {
                    return Some(point);
                }
            }
            let count = (area.size[0] * area.size[1]) as u32;
            vacancies.lists.push(List {
                relation: place,
                cells: (0..count).collect(),
                is_listed: (0..count).map(|_| true).collect(),
            });
        }
        vacancies.catch_up(self, &call.memory.store);
        let list = vacancies.lists.iter_mut().find(|list| list.relation == place)?;
        self.draw_from(list, relation, area, call)
    }

    fn draw_from(&self, list: &mut List, relation: &Relation, area: &Area, call: &mut Call) -> Option<Point> {
        let width = area.size[0] as u32;
        while !list.cells.is_empty() {
            let drawn = call.random().below(list.cells.len() as usize) as u32;
            let cell = list.cells[drawn];
            let point = [cell % width, cell / width].map(f64::from);
            if self.is_free(relation, area, point, call) {
                return Some(point);
            }
            list.cells[drawn] = list.cells[list.cells.len() - 1];
            list.cells.pop();
            list.is_listed[cell] = false;
        }
        None
    }
}
