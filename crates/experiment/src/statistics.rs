//! Means over seeds, with their confidence intervals.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use crate::{Results, Row};

const MOST_MEASURES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub mean: f64,
    /// Half the width of the 95% interval, by Student's t. One value has none.
    pub margin: Option<f64>,
    count: usize,
}

/// The rows of one combination of values.
pub(crate) struct Cell<'a> {
    pub rows: Vec<&'a Row>,
}

impl Cell<'_> {
    /// Of a measure or, without one, of the ticks. Runs that failed do not count, and true counts as 1.
    pub fn estimate(&self, measure: Option<&String>) -> Option<Estimate> {
        let value = |row: &&Row| match measure {
            Some(name) => {
                row.measures.get(name).and_then(|value| value.as_f64().or(value.as_bool().map(f64::from)))
            }
            None => Some(row.ticks as f64),
        };
        let values = Vec::from_iter(self.rows.iter().filter(|row| row.error.is_none()).filter_map(value));
        let count = Some(values.len()).filter(|count| *count > 0)?;
        let quantile =
            StudentsT::new(0.0, 1.0, count as f64 - 1.0).ok().map(|student| student.inverse_cdf(0.975));
        let margin = quantile.map(|quantile| quantile * values.iter().std_dev() / (count as f64).sqrt());
        Some(Estimate { mean: values.mean(), margin, count })
    }

    fn stops(&self) -> String {
        let mut counts = IndexMap::<&str, usize>::new();
        self.rows.iter().for_each(|row| *counts.entry(&row.stop).or_default() += 1);
        Vec::from_iter(counts.iter().map(|(stop, count)| format!("{count} {stop}"))).join(", ")
    }
}

/// To the second digit of its margin or, if that is 0, to the fourth of its own.
impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let unit = self.margin.filter(|margin| *margin > 0.0).map_or(self.mean.abs() / 100.0, f64::abs);
        let digits = if self.mean.fract() == 0.0 && self.margin.is_none_or(|margin| margin == 0.0) {
            0
        } else {
            (1.0 - unit.log10().floor()).clamp(0.0, 12.0) as usize
        };
        write!(out, "{:.digits$}", self.mean)?;
        self.margin.map_or(Ok(()), |margin| write!(out, " ± {margin:.digits$}"))
    }
}

impl<'a> Results<'a> {
    pub(crate) fn cells(self) -> Vec<Cell<'a>> {
        let rows = Vec::from_iter(self.rows.values());
        let alike = rows.chunk_by(|one, other| one.run / self.plan.seeds == other.run / self.plan.seeds);
        alike.map(|rows| Cell { rows: rows.to_vec() }).collect()
    }

    /// The first few that are numbers, and then the ticks.
    pub(crate) fn estimated(self, cells: &[Cell]) -> Vec<Option<&'a String>> {
        let numeric = self
            .measures()
            .into_iter()
            .filter(|name| cells.iter().any(|cell| cell.estimate(Some(name)).is_some()));
        numeric.take(MOST_MEASURES).map(Some).chain([None]).collect()
    }

    /// A line for each combination.
    pub fn means(self) -> String {
        let cells = self.cells();
        let measures = self.estimated(&cells);
        let names = measures.iter().map(|measure| measure.map_or("ticks", String::as_str));
        let mut lines =
            vec![Vec::from_iter(self.params().into_iter().chain(names).chain(["stop"]).map(str::to_owned))];
        for cell in &cells {
            let shown = |measure: &Option<&String>| match cell.estimate(*measure) {
                Some(estimate) if estimate.count < cell.rows.len() => {
                    format!("{estimate} (of {})", estimate.count)
                }
                estimate => estimate.map_or("none".into(), |estimate| estimate.to_string()),
            };
            let values = self.plan.values(cell.rows[0].run).map(|value| value.as_source());
            lines.push(values.chain(measures.iter().map(shown)).chain([cell.stops()]).collect());
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let (widths, mut text) = (Vec::from_iter((0..lines[0].len() - 1).map(width)), String::new());
        for line in &lines {
            line.iter()
                .zip(&widths)
                .for_each(|(cell, width)| write!(text, "{cell:>width$}  ").expect("a string takes any text"));
            writeln!(text, "{}", line[widths.len()]).expect("a string takes any text");
        }
        text
    }
}
