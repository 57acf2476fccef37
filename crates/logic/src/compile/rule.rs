//! Rules, and facts with variables.

use mopsus_syntax::Relation;

use super::{Compiler, Head, Query};
use crate::{Annots, Kind, Pred, Row, Shared, Term, Variable};

#[derive(Debug)]
pub struct Rule {
    /// The rule as written, or the fact.
    pub(crate) source: Term,
    pub(crate) head: Head,
    pub(crate) body: Query,
    pub(crate) slots: u32,
}

impl Rule {
    pub(crate) fn source_head(&self) -> &Term {
        self.source.as_rule().map_or(&self.source, |(head, _)| head)
    }
}

impl Compiler<'_> {
    /// The row for a rule, or for a fact with variables. Its name must be fixed.
    pub fn row(&mut self, source: &Term, immortal: bool) -> (Pred, Row) {
        let (head, body) = source.as_rule().unzip();
        self.span = source.span();

        // Arithmetic in the head waits for the body to bind its operands.
        let mut deferred = Vec::new();
        let head = defer(head.unwrap_or(source), source.variable_span(), &mut deferred);
        let compiled_head = self.head(&head);
        for goal in body.into_iter().chain(&deferred) {
            let goal = self.renumber(goal);
            self.goal(&goal);
        }
        let (head, body) = (self.renumber(&head), self.finish());
        let rule = Rule { source: source.unbraced().clone(), head: compiled_head, body, slots: self.slots };
        let row = Row {
            term: head.bare().clone(),
            annots: Annots::of(&head),
            rule: Some(Shared::new(rule, immortal)),
        };
        (self.predicates.intern(&head), row)
    }
}

/// Replaces each calculation in `term` by a variable, numbered from `first`, and notes the equation.
fn defer(term: &Term, first: u32, equations: &mut Vec<Term>) -> Term {
    if !term.is_open_node() || term.kind() == Kind::Braces {
        return term.clone();
    }
    if !term.kind().is_evaluated() {
        return term.map_parts(|part| defer(part, first, equations));
    }
    let result = Term::variable(Variable::anonymous(first + equations.len() as u32));
    equations.push(Term::compound(Kind::Relation(Relation::Unify), [result.clone(), term.clone()]));
    result
}
