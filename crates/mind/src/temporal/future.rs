//! Formulas about the present and the future.

use mopsus_logic::{Kind, Term, atom};
use mopsus_syntax::with_stack;

use super::past::operands;

/// A formula from [`normal`], by its outermost operator.
pub(super) enum Future<'a> {
    Both(&'a [Term]),
    Either,
    Next(&'a Term),
    Always(&'a Term),
    /// `sometime` has nothing to keep meanwhile. Only `unless` may wait for ever.
    Until {
        kept: &'a Term,
        awaited: &'a Term,
        is_weak: bool,
    },
    /// A proposition, its denial, or any other condition.
    Now,
}

impl Future<'_> {
    pub fn of(formula: &Term) -> Future<'_> {
        match (formula.kind(), formula.functor(), formula.args()) {
            (Kind::And, ..) => Future::Both(formula.parts()),
            (Kind::Or, ..) => Future::Either,
            (_, Some("next"), [later]) => Future::Next(later),
            (_, Some("always"), [kept]) => Future::Always(kept),
            (_, Some("sometime"), [awaited]) => {
                Future::Until { kept: atom!("true"), awaited, is_weak: false }
            }
            (_, Some(name @ ("until" | "unless")), [kept, awaited]) => {
                Future::Until { kept, awaited, is_weak: name == "unless" }
            }
            _ => Future::Now,
        }
    }
}

/// The formula or, unless it `holds`, its denial, with `not` only before what has no operator.
pub(super) fn normal(formula: &Term, holds: bool) -> Term {
    let inner = |operand: &Term| with_stack(|| normal(operand, holds));
    let joined =
        |is_and: bool, parts: [Term; 2]| Term::compound(if is_and { Kind::And } else { Kind::Or }, parts);
    let operands: Vec<Term> = match Future::of(formula) {
        Future::Now if formula.kind() == Kind::Not => {
            return with_stack(|| normal(&formula.parts()[0], !holds));
        }
        Future::Now => {
            return if holds { formula.clone() } else { Term::compound(Kind::Not, [formula.clone()]) };
        }
        Future::Both(_) | Future::Either => {
            return joined(
                (formula.kind() == Kind::And) == holds,
                [0, 1].map(|place| inner(&formula.parts()[place])),
            );
        }
        _ => operands(formula).iter().map(inner).collect(),
    };
    let name = match formula.functor().unwrap_or_default() {
        "always" if !holds => "sometime",
        "sometime" if !holds => "always",
        "until" if !holds => "unless",
        "unless" if !holds => "until",
        name => name,
    };
    match &operands[..] {
        [kept, awaited] if !holds => Term::structure(
            &Term::atom(name),
            [awaited.clone(), joined(true, [kept.clone(), awaited.clone()])],
        ),
        _ => Term::structure(&Term::atom(name), operands),
    }
}

/// The propositions that a formula may call for. What `until` and `unless` wait for is left to others.
pub(super) fn propositions(formula: &Term) -> Vec<&Term> {
    let (mut unvisited, mut found) = (vec![formula], Vec::new());
    while let Some(formula) = unvisited.pop() {
        match Future::of(formula) {
            Future::Both(_) | Future::Either => unvisited.extend(formula.parts()),
            Future::Now => found.push(formula),
            _ => unvisited.push(&formula.args()[0]),
        }
    }
    found.retain(|own| {
        own.is_literal() && !own.is_internal_action() && !matches!(own.as_atom(), Some("true" | "false"))
    });
    found
}
