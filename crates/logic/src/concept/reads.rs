//! Which facts a condition may read, through any rules that it calls.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::builtins::{Catalog, FUNCTIONS, Function, Reliance};
use crate::{Kind, Predicates, Term, Variable};

/// Beyond this many patterns, the condition is taken to read anything.
const MOST_PATTERNS: usize = 500;
/// A recursive rule could otherwise make ever deeper patterns.
const DEEPEST: u16 = 3;

/// Stands in a pattern for any value.
fn anything() -> Term {
    Term::variable(Variable::anonymous(u32::MAX / 2))
}

pub(super) fn is_anything(variable: Variable) -> bool {
    variable.index == u32::MAX / 2
}

/// What is known, at a call, of the variables of the clause that makes it.
type Known<'a> = &'a dyn Fn(&Term) -> Option<Term>;

pub(super) struct Reads<'a> {
    pub rules: &'a [&'a Term],
    pub catalog: &'static Catalog,
    pub predicates: &'a Predicates,
    /// Each is a bare literal whose variables are keys or [`anything`], and whether more of such facts can mean
    /// fewer solutions.
    pub patterns: IndexSet<(Term, bool), FxBuildHasher>,
    pub is_wild: bool,
    /// A built-in whose outcome does not follow from the facts.
    pub untracked: Option<Term>,
}

fn generalised(term: &Term, known: Known, depth: u16) -> Term {
    match term.kind() {
        Kind::Variable => {
            known(term).filter(|value| value.depth() + depth <= DEEPEST).unwrap_or_else(anything)
        }
        Kind::Structure | Kind::Cons if depth < DEEPEST => {
            Term::build(term.kind(), term.parts().len(), |at| {
                generalised(&term.parts()[at], known, depth + 1)
            })
        }
        _ if term.is_open() || term.depth() > 1 || term.kind() == Kind::Annotated => anything(),
        _ => term.clone(),
    }
}

impl Reads<'_> {
    pub fn goal(&mut self, goal: &Term, known: Known, is_denied: bool) {
        mopsus_syntax::with_stack(|| match (goal.kind(), goal.parts()) {
            (Kind::And | Kind::Or, parts) => parts.iter().for_each(|part| self.goal(part, known, is_denied)),
            (Kind::Not, [denied]) => self.goal(denied, known, true),
            (Kind::Function(_), [name, args @ ..]) => {
                self.action(&Term::structure(name, args.iter().cloned()), known, is_denied)
            }
            _ if goal.is_internal_action() => self.action(goal, known, is_denied),
            _ if goal.name().is_open() && (goal.is_literal() || goal.stem().is_variable()) => {
                self.is_wild = true
            }
            _ if goal.is_literal() && !goal.is_truth_value() => self.literal(goal, known, is_denied),
            _ => self.functions(goal, known),
        })
    }

    /// Of a term that is built.
    pub fn functions(&mut self, term: &Term, known: Known) {
        for call in term.subterms().filter(|part| part.calls_for_state()) {
            match (call.kind(), call.parts()) {
                (Kind::RuleFunction, [_, name, args @ ..]) => {
                    self.pattern(Term::structure(name, vec![anything(); args.len() + 1]), true)
                }
                (Kind::Function(function), [name, args @ ..])
                    if matches!(FUNCTIONS[usize::from(function)].run, Function::OfAction) =>
                {
                    self.action(&Term::structure(name, [args, &[anything()]].concat()), known, true)
                }
                (_, parts) => self.untracked = parts.first().cloned(),
            }
        }
    }

    fn action(&mut self, call: &Term, known: Known, is_denied: bool) {
        let (name, args) = (call.functor().unwrap_or_default(), call.args());
        match self.catalog.reliance(name, args.len(), self.predicates.extensions) {
            Reliance::Arguments => {}
            Reliance::Condition(place) => self.goal(&args[place], known, true),
            Reliance::Fact => self.goal(&args[0], known, is_denied),
            Reliance::OwnRows => self.literal(call, known, is_denied),
            Reliance::AnyFacts => self.is_wild = true,
            Reliance::More => self.untracked = Some(call.name().clone()),
        }
        self.functions(call, known);
    }

    fn literal(&mut self, literal: &Term, known: Known, is_denied: bool) {
        self.functions(literal, known);
        let args = literal.args().iter().map(|arg| generalised(arg, known, 0));
        self.pattern(Term::structure(literal.name(), args), is_denied);
    }

    fn pattern(&mut self, pattern: Term, is_denied: bool) {
        self.is_wild |= self.patterns.len() >= MOST_PATTERNS;
        if self.patterns.len() >= MOST_PATTERNS || !self.patterns.insert((pattern.clone(), is_denied)) {
            return;
        }
        for (head, body) in
            self.rules.iter().filter_map(|rule| rule.as_rule()).filter(|(head, _)| head.is_like(&pattern))
        {
            let passed = |variable: &Term| {
                Some(pattern.args()[head.args().iter().position(|arg| arg == variable)?].clone())
            };
            self.functions(head, &passed);
            self.goal(body, &passed, is_denied);
        }
    }
}
