//! The machine's instructions.
//!
//! Their terms are templates: a variable's index is a slot, counted from the running clause's first.
//! An offset counts instructions from the one that holds it.

use mopsus_syntax::{Relation, Span};

use crate::builtins::{Aggregate, Callee, Fault};
use crate::{Operand, Pred, Term};

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Op {
    /// Proves a literal from its predicate's rows. `annotated` is the whole literal, if it has annotations.
    /// A `last` call returns straight to this clause's caller.
    Call {
        pred: Pred,
        args: Box<[Operand]>,
        annotated: Option<Term>,
        last: bool,
    },
    /// Proves whatever the term turns out to be.
    CallTerm(Term),
    /// Runs whatever steps the term turns out to be.
    Perform(Term),
    /// Fails, noting the step that did. A step that only passes on another's failure is not its `is_cause`.
    Blame {
        span: Span,
        is_cause: bool,
    },
    /// Notes that a condition has come as far as this conjunct, which is thus to blame if it gets no further.
    Reach(Span),
    /// Brings the concepts up to date.
    Settle,
    /// Runs an internal action.
    Builtin(Box<BuiltinCall>),
    /// Fails as an internal action that cannot be run does.
    Fault {
        fault: Box<Fault>,
        is_step: bool,
    },
    /// Any relation but `=` and `=..`.
    Compare(Relation, Operand, Operand),
    /// The right side is built, and the left is a template.
    Unify(Term, Operand),
    /// Goes on, and on failure resumes at the offset.
    Or(u32),
    /// As `Or`, but a `Commit` can cancel it.
    Guard(u32),
    /// Discards every choice back to the latest `Guard`, that one included.
    Commit,
    Jump(u32),
    Fail,
    /// Opens a bag for solutions, and goes on. When they run out, resumes at the offset.
    Gather(u32),
    /// Puts the term in the bag, and fails to get the next solution.
    Collect(Aggregate, Operand),
    /// Closes the bag, and unifies the term with the result.
    Finish(Aggregate, Term),
    /// The clause is proved.
    Proceed,
}

#[derive(Debug)]
pub(crate) struct BuiltinCall {
    pub name: &'static str,
    pub callee: Callee,
    pub args: Box<[Operand]>,
    /// A fault in a step of a plan is the reason for its failure. In a condition, it is only logged.
    pub is_step: bool,
}
