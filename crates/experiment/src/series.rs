//! The measures of each tick of one run.

use indexmap::IndexSet;
use mopsus_logic::Measures;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Table, json};

/// A column can first appear at any tick, so the rows are kept until the end, as text to keep them small.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Series {
    pub(crate) names: IndexSet<String>,
    /// JSON lists: the tick, and a value for each of `names` as it was then.
    rows: String,
}

impl Series {
    pub fn add(&mut self, tick: u64, measures: &Measures) {
        for name in measures.keys() {
            if !self.names.contains(name) {
                self.names.insert(name.clone());
            }
        }
        let value = |name| measures.get(name).and_then(Option::as_ref).map_or(Value::Null, json::value);
        self.rows +=
            &Value::from_iter([tick.into()].into_iter().chain(self.names.iter().map(value))).to_string();
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        serde_json::Deserializer::from_str(&self.rows).into_iter().map_while(Result::ok)
    }

    pub fn table(&self) -> Table<'_> {
        Table::new(&[], &["tick"], self.names.iter(), || self.rows())
    }
}
