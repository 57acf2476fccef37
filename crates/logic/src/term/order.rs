//! Equality, and Jason's order of terms: numbers, strings, lists, literals, variables.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use mopsus_syntax::with_stack;

use super::{Kind, Term};

impl PartialEq for Term {
    #[inline(always)]
    fn eq(&self, other: &Term) -> bool {
        self.bits() == other.bits()
            || !self.is_number() && self.hash_code() == other.hash_code() && same(self, other)
    }
}

impl Eq for Term {}

fn same(left: &Term, right: &Term) -> bool {
    match (left.kind(), right.kind()) {
        (Kind::Atom, Kind::Atom) | (Kind::String, Kind::String) => left.text() == right.text(),
        (Kind::Structure, Kind::Structure) if left.depth() < 8 => left.parts() == right.parts(),
        _ => left.cmp(right).is_eq(),
    }
}

impl Hash for Term {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash_code());
    }
}

impl PartialOrd for Term {
    #[inline]
    fn partial_cmp(&self, other: &Term) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Term {
    #[inline]
    fn cmp(&self, other: &Term) -> Ordering {
        match (self.as_number(), other.as_number()) {
            (Some(left), Some(right)) => left.total_cmp(&right),
            _ if self.bits() == other.bits() => Ordering::Equal,
            _ if self.depth() < 8 => compare(self, other),
            _ => with_stack(|| compare(self, other)),
        }
    }
}

fn compare(mut left: &Term, mut right: &Term) -> Ordering {
    loop {
        (left, right) = (left.unbraced(), right.unbraced());
        match (left.kind(), right.kind()) {
            (Kind::Atom, Kind::Atom) => return left.text().cmp(&right.text()),
            (Kind::Structure, Kind::Structure) if left.name().bits() == right.name().bits() => {
                return left.args().cmp(right.args());
            }
            (Kind::Atom | Kind::Structure, Kind::Atom | Kind::Structure)
                if left.name().kind() == Kind::Atom && right.name().kind() == Kind::Atom =>
            {
                return left
                    .name()
                    .text()
                    .cmp(&right.name().text())
                    .then_with(|| left.args().cmp(right.args()));
            }
            (one @ (Kind::Cons | Kind::And | Kind::Or | Kind::Step(_)), other) if one == other => {
                let order = left.parts()[0].cmp(&right.parts()[0]);
                (left, right) = (&left.parts()[1], &right.parts()[1]);
                if order.is_ne() || left.bits() == right.bits() {
                    return order;
                }
            }
            _ => return class(left).cmp(&class(right)).then_with(|| compare_within_class(left, right)),
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Number,
    String,
    EmptyList,
    List,
    Code,
    Literal,
    Object,
    Variable,
}

fn class(term: &Term) -> Class {
    match term.kind() {
        Kind::Number => Class::Number,
        Kind::String => Class::String,
        Kind::Nil => Class::EmptyList,
        Kind::Cons => Class::List,
        Kind::Atom | Kind::Structure | Kind::Annotated | Kind::Scoped | Kind::Negated => Class::Literal,
        Kind::Object => Class::Object,
        Kind::Variable => Class::Variable,
        _ => Class::Code,
    }
}

fn compare_within_class(left: &Term, right: &Term) -> Ordering {
    // Jason compares strings as printed, so the closing quote takes part.
    fn quoted(term: &Term) -> impl Iterator<Item = u8> {
        term.text().unwrap_or_default().bytes().chain(*b"\"")
    }
    match class(left) {
        Class::Number => left.cmp(right),
        Class::String => quoted(left).cmp(quoted(right)),
        Class::EmptyList | Class::List => Ordering::Equal,
        Class::Variable => left.hash_code().cmp(&right.hash_code()),
        Class::Object => left.as_object().cmp(&right.as_object()),
        Class::Code => operator(left).cmp(&operator(right)).then_with(|| compared(left).cmp(compared(right))),
        Class::Literal => (left.namespace().cmp(right.namespace()))
            .then_with(|| left.stem().cmp(right.stem()))
            .then_with(|| left.is_negated().cmp(&right.is_negated()))
            .then_with(|| left.args().cmp(right.args()))
            .then_with(|| left.annots().cmp(right.annots()))
            .then_with(|| left.annots_tail().cmp(&right.annots_tail())),
    }
}

/// Tells the kinds of code apart.
fn operator(term: &Term) -> (u8, &'static str) {
    match term.kind() {
        Kind::And => (0, ""),
        Kind::Relation(relation) => (1, relation.symbol()),
        Kind::Or => (2, ""),
        Kind::Arithmetic(operator) => (3, operator.symbol()),
        Kind::Function(_) => (4, ""),
        Kind::RuleFunction => (5, ""),
        Kind::Step(prefix) => (6, prefix.symbol()),
        Kind::Not => (7, ""),
        Kind::Plan => (8, ""),
        Kind::Rule => (9, ""),
        Kind::Trigger(kind) => (10, kind.symbol()),
        Kind::Cyclic => (11, ""),
        _ => (12, ""),
    }
}

/// Plans that differ only in their labels are equal.
fn compared(term: &Term) -> &[Term] {
    &term.kind().meaning(term.parts())[usize::from(term.kind() == Kind::Plan)..]
}
