//! Internal actions and functions. Each is declared once, and that declaration gives its name, its
//! arity check, its entry in the reference and a test.

mod catalog;
mod chance;
pub mod changes;
mod collections;
mod extension;
mod fault;
mod format;
mod lists;
mod math;
mod output;
mod queries;
mod strings;
mod terms;
mod time;
mod usage;

pub(crate) use catalog::Mismatch;
pub use catalog::{Action, Callee, Catalog, Means};
pub(crate) use chance::pick_one;
pub use extension::{Extension, Extensions};
pub use fault::{Argument, Fault};
pub(crate) use math::function_named;
pub use math::{FUNCTIONS, Function};
pub(crate) use output::interpolations;
pub use output::print_line;
pub(crate) use queries::count_rows;
pub use queries::import_all;
pub use strings::compile_regex;
pub(crate) use terms::relate_parts;
pub use terms::{source_annots, with_nested_source, without_sources};
pub use time::CLOCKS;
pub use usage::{Reliance, Usage};

use crate::{Call, Term};

/// Whether an action succeeded, or why it could not tell.
pub type Outcome = Result<bool, Box<Fault>>;

/// An action that needs only its arguments and the memory.
pub type Pure = fn(&mut Call, &[Term]) -> Outcome;

#[derive(Debug)]
pub struct Builtin<Run> {
    pub usage: Usage,
    pub doc: &'static str,
    /// The body of a plan, perhaps followed by more clauses, and the lines that it prints.
    pub example: (&'static str, &'static str),
    pub run: Run,
}

/// Built-ins that stand together in the reference.
#[derive(Debug)]
pub struct Family<Run: 'static> {
    pub title: &'static str,
    pub builtins: &'static [Builtin<Run>],
}

/// An action that the compiler turns into instructions, because it takes a condition.
#[derive(Clone, Copy, Debug)]
pub enum Inline {
    Gather(Aggregate),
    Truth,
    Pick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    List,
    Set,
    Count,
    Least,
    Greatest,
}
