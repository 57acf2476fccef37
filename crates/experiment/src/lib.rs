//! Experiments: a [`Plan`] of runs, the [`Row`] that each gives, and the [`Ledger`] that keeps those safe.
//!
//! A row is a function of the plan and the run's number, so rows can be made in any order, on any thread or machine.

mod axis;
pub mod json;
mod ledger;
mod plan;
mod plot;
mod results;
mod series;
mod statistics;
mod table;

pub use axis::Axis;
pub use ledger::{Files, Ledger};
use mopsus_sim::Errors;
pub use plan::{Overseer, Plan, Row};
pub use results::Results;
pub use series::Series;
pub use table::{Format, Table};

fn refusal(title: String, hint: &str) -> Errors {
    mopsus_syntax::Diagnostic::error(title).hint(hint).into()
}

fn hash(bytes: &[u8]) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
