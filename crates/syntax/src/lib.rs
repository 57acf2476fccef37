//! Turns the text of agent and project files into syntax trees and diagnostics.
//!
//! This crate knows nothing of running. Parsing always returns a tree, beside whatever was wrong.

pub mod ast;
mod diagnostic;
mod operator;
mod parser;
pub mod project;
mod source;
mod token;

pub use diagnostic::{Diagnostic, Severity, closest};
pub use operator::{Arithmetic, Change, Prefix, Relation, Subject, TriggerKind};
pub use parser::{parse_agent, parse_plans, parse_term, parse_terms, parse_trigger};
pub use source::{Source, Span};

/// Runs `work`, first moving to a new stretch of native stack if this one is nearly used up.
///
/// Every recursion whose depth users control goes through here, at least once in 16 levels.
pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 * 1024, 4 * 1024 * 1024, work)
}
