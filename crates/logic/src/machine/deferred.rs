//! Functions that read state, met in a value rather than in source: the value was taken out of quoted code.

use mopsus_syntax::{Relation, with_stack};

use super::{Host, Session};

use crate::builtins::FUNCTIONS;
use crate::{Kind, Memory, Term, Variable};

impl Term {
    /// It is a call of a function that needs more than its arguments.
    pub(crate) fn calls_for_state(&self) -> bool {
        match self.kind() {
            Kind::Function(function) => FUNCTIONS[usize::from(function)].run.reads_state(),
            kind => kind == Kind::RuleFunction,
        }
    }

    /// As an operand, it keeps a resolved term from being calculated.
    pub(super) fn awaits_value(&self) -> bool {
        self.stem().is_variable() || self.kind().is_evaluated()
    }

    /// It holds such a function that is ready to run. Those of plans and rules wait for them to be used.
    #[inline(always)]
    pub fn has_deferred_call(&self) -> bool {
        self.is_open_node() && self.holds_deferred_call()
    }

    fn holds_deferred_call(&self) -> bool {
        let search = || is_ready(self) || searched_parts(self).any(Term::has_deferred_call);
        if self.depth() < 8 { search() } else { with_stack(search) }
    }
}

fn is_ready(term: &Term) -> bool {
    term.calls_for_state() && !term.parts().iter().any(Term::awaits_value)
}

fn searched_parts(term: &Term) -> impl Iterator<Item = &Term> {
    let parts = if matches!(term.kind(), Kind::Plan | Kind::Rule | Kind::Cons) { &[] } else { term.parts() };
    term.items().chain(parts)
}

impl Session<'_> {
    /// Replaces the deferred calls of a resolved term by their values.
    #[cold]
    pub fn run_deferred_calls(&mut self, term: &Term, memory: &mut Memory, host: &mut dyn Host) -> Term {
        if !term.has_deferred_call() {
            return term.clone();
        }
        if !is_ready(term) {
            return term.map_parts(|part| self.run_deferred_calls(part, memory, host));
        }
        let value = self.import(&Term::variable(Variable::anonymous(0)));
        let equation = Term::compound(Kind::Relation(Relation::Unify), [value.clone(), term.clone()]);
        self.solve_term(equation, memory, host);
        self.resolve(&value, 0)
    }
}
