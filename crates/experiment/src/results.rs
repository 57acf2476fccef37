//! The rows of a sweep, in the order of its plan, as tables.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde_json::Value;

use crate::{Plan, Row, Table, json};

#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) rows: &'a BTreeMap<usize, Row>,
}

impl<'a> Results<'a> {
    pub(crate) fn params(self) -> Vec<&'a str> {
        self.plan.axes.iter().map(|axis| &*axis.name).collect()
    }

    pub(crate) fn measures(self) -> IndexSet<&'a String> {
        self.rows.values().flat_map(|row| row.measures.keys()).collect()
    }

    /// Its values and its seed.
    fn key(self, run: usize) -> Vec<Value> {
        let value =
            |term: &mopsus_logic::Term| json::value(&term.calculated().unwrap_or_else(|| term.clone()));
        self.plan.values(run).map(value).chain([self.plan.seed(run).into()]).collect()
    }

    /// A row for each run. It has the column `error` only if some run failed.
    pub fn table(self) -> Table<'a> {
        let fixed = &["seed", "stop", "ticks", "error"]
            [..3 + usize::from(self.rows.values().any(|row| row.error.is_some()))];
        let measures = std::rc::Rc::new(self.measures());
        Table::new(&self.params(), fixed, self.measures().into_iter(), move || {
            let measures = measures.clone();
            self.rows.values().map(move |row| {
                let ending = [row.stop.clone().into(), row.ticks.into(), row.error.clone().into()]
                    .into_iter()
                    .take(fixed.len() - 1);
                let values = measures.iter().map(|name| row.measures.get(*name).cloned().unwrap_or_default());
                self.key(row.run).into_iter().chain(ending).chain(values).collect()
            })
        })
    }

    /// A row for each tick of each run.
    pub fn series(self) -> Table<'a> {
        let all = move || self.rows.values().filter_map(|row| Some((row.run, row.series.as_ref()?)));
        let names: IndexSet<&String> = all().flat_map(|(_, series)| &series.names).collect();
        Table::new(&self.params(), &["seed", "tick"], names.clone().into_iter(), move || {
            let names = names.clone();
            all().flat_map(move |(run, series)| {
                let (key, places) = (
                    self.key(run),
                    Vec::from_iter(names.iter().map(|name| series.names.get_index_of(*name))),
                );
                series.rows().map(move |row| {
                    let values = places
                        .iter()
                        .map(|place| place.and_then(|place| row.get(place + 1)).cloned().unwrap_or_default());
                    key.iter().chain(row.first()).cloned().chain(values).collect()
                })
            })
        })
    }

    /// How many runs failed or gave warnings, each with the first of them.
    pub fn troubles(self) -> Vec<String> {
        let tell = |what: &str, text: fn(&Row) -> Option<&String>| {
            let mut troubled = self.rows.values().filter_map(|row| Some((row.run, text(row)?)));
            let (run, text) = troubled.next()?;
            let settings = self
                .params()
                .into_iter()
                .zip(self.plan.values(run))
                .map(|(name, value)| format!("{name}={}, ", value.as_source()));
            let (count, settings) = (troubled.count() + 1, String::from_iter(settings));
            Some(format!(
                "{count} of {} runs {what}. The first, with {settings}seed {}: {text}",
                self.rows.len(),
                self.plan.seed(run)
            ))
        };
        [tell("failed", |row| row.error.as_ref()), tell("gave warnings", |row| row.warning.as_ref())]
            .into_iter()
            .flatten()
            .collect()
    }
}
