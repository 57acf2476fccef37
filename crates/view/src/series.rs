//! The numeric measures over a run, thinned as it grows.

use indexmap::IndexMap;
use mopsus_logic::{Measures, Term};
use mopsus_sim::{Moment, Observer};

const MOST_POINTS: usize = 1000;
const MOST_LINES: usize = 24;

#[derive(Clone, Debug, Default)]
pub(crate) struct Series {
    /// Where the run is about to arrive.
    pub position: u64,
    pub positions: Vec<u64>,
    pub lines: IndexMap<String, Vec<Option<f64>>>,
    /// The positions between two points.
    gap: u64,
}

impl Series {
    pub fn forget_after(&mut self, position: u64) {
        self.positions.retain(|&own| own <= position);
        self.lines.values_mut().for_each(|values| values.truncate(self.positions.len()));
    }

    fn thin(&mut self) {
        fn halve<T: Copy>(values: &mut Vec<T>) {
            *values = values.iter().step_by(2).copied().collect();
        }
        halve(&mut self.positions);
        self.lines.values_mut().for_each(halve);
        self.gap = self.gap * 2 + 1;
    }
}

impl Observer for Series {
    /// Measures can be dear, so they are read only for a point.
    fn wants_measures(&self) -> bool {
        self.positions.last().is_none_or(|last| self.position > last + self.gap)
    }

    fn measured(&mut self, _: Moment, measures: &Measures) {
        if !self.wants_measures() {
            return;
        }
        let number = |name: &String| measures.get(name)?.as_ref().and_then(Term::as_number);
        for name in measures.keys().filter(|name| number(name).is_some()).take(MOST_LINES) {
            if self.lines.len() < MOST_LINES && !self.lines.contains_key(name) {
                self.lines.insert(name.clone(), vec![None; self.positions.len()]);
            }
        }
        self.positions.push(self.position);
        self.lines.iter_mut().for_each(|(name, values)| values.push(number(name)));
        if self.positions.len() >= MOST_POINTS {
            self.thin();
        }
    }
}
