//! `--series`: a row of CSV for each tick.

use std::io;

use indexmap::IndexSet;
use mopsus::{Measures, Term};

/// A column can first appear at any tick, so the rows are kept until the end.
pub struct Series {
    names: IndexSet<String>,
    /// Each is as long as `names` was then.
    rows: csv::Writer<Vec<u8>>,
}

/// A spreadsheet would run text that starts like a formula.
fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

fn cell(value: Option<&Term>) -> String {
    match value.map(super::json::value) {
        None | Some(serde_json::Value::Null) => String::new(),
        Some(serde_json::Value::String(text)) => text_cell(&text),
        Some(other) => other.to_string(),
    }
}

impl Series {
    pub fn new() -> Series {
        Series {
            names: IndexSet::new(),
            rows: csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()),
        }
    }

    pub fn add(&mut self, tick: u64, measures: &Measures) {
        for name in measures.keys() {
            if !self.names.contains(name) {
                self.names.insert(name.clone());
            }
        }
        let cells = self.names.iter().map(|name| cell(measures.get(name).and_then(Option::as_ref)));
        self.rows
            .write_record([tick.to_string()].into_iter().chain(cells))
            .expect("a vector takes any bytes");
    }

    pub fn into_csv(self) -> io::Result<Vec<u8>> {
        let rows = self.rows.into_inner().map_err(|error| error.into_error())?;
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(
            ["tick".to_owned()].into_iter().chain(self.names.iter().map(|name| text_cell(name))),
        )?;
        for row in
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&rows[..]).byte_records()
        {
            table.write_record(row?.iter().chain(std::iter::repeat(&[][..])).take(self.names.len() + 1))?;
        }
        table.into_inner().map_err(|error| error.into_error())
    }
}
