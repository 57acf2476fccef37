//! Makes terms from templates and bindings. Ground parts are shared, never copied.
//!
//! A shallow copy stops at the value of a bound variable. A deep one goes on into it, and may
//! renumber the variables that are left, so that the result means something outside this session.

use mopsus_syntax::with_stack;

use super::{Machine, being_copied};
use crate::term::Word;
use crate::{Kind, Term, Variable};

#[derive(Debug, Default)]
pub(super) struct Copying {
    nesting: u32,
    /// The items of the lists being copied.
    items: Vec<Term>,
    /// The cells marked as being copied, with their values.
    hidden: Vec<(u32, Word)>,
    /// A cell met inside its own value.
    cycle: Option<Variable>,
    is_renumbering: bool,
    /// Variables from `first_old` up are renumbered from `first_new` up, in the order met.
    first_old: u32,
    first_new: u32,
    pub renumbered: Vec<u32>,
    /// For each cell, one more than its place in `renumbered`, or zero.
    places: Vec<u32>,
}

impl Copying {
    #[inline(always)]
    pub fn start_renumbering(&mut self, first_old: u32, first_new: u32) {
        for &cell in &self.renumbered {
            self.places[cell as usize] = 0;
        }
        self.renumbered.clear();
        (self.first_old, self.first_new) = (first_old, first_new);
    }

    #[inline]
    fn renumber(&mut self, variable: Variable) -> Variable {
        if !self.is_renumbering || variable.index < self.first_old {
            return variable;
        }
        let cell = variable.index as usize;
        if self.places.len() <= cell {
            self.places.resize(cell + 1, 0);
        }
        if self.places[cell] == 0 {
            self.renumbered.push(variable.index);
            self.places[cell] = self.renumbered.len() as u32;
        }
        variable.renumbered(self.first_new + self.places[cell] - 1)
    }
}

impl Machine {
    /// A shallow copy, as an argument or a value to bind.
    #[inline(always)]
    pub(super) fn build(&mut self, term: &Term, env: u32) -> Word {
        match term.as_variable() {
            Some(variable) => self.lookup(variable, env),
            None if term.is_open_node() => {
                let built = self.copy_node::<false>(term, env);
                self.keep(built)
            }
            None => Word::of(term),
        }
    }

    /// A deep copy, to be looked at.
    #[inline(always)]
    pub(super) fn resolve(&mut self, term: &Term, env: u32) -> Word {
        let top = term.as_variable().map_or(Word::of(term), |variable| self.lookup(variable, env));
        if !top.is_open_node() {
            return top;
        }
        let resolved = self.copy::<true>(term, env);
        self.keep(resolved)
    }

    /// A deep copy under the current renumbering.
    #[inline(always)]
    pub(super) fn export(&mut self, term: &Term, env: u32) -> Term {
        self.copying.is_renumbering = true;
        let exported = self.copy::<true>(term, env);
        self.copying.is_renumbering = false;
        exported
    }

    #[inline(always)]
    pub(super) fn copy<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        let Some(variable) = term.as_variable() else {
            return if term.is_open_node() { self.copy_node::<DEEP>(term, env) } else { term.clone() };
        };
        let (cell, held) = self.find(variable.index + env);
        if held.is_variable() {
            let variable = variable.renumbered(cell);
            if DEEP && held == being_copied() {
                self.copying.cycle = Some(variable);
            }
            Term::variable(if DEEP { self.copying.renumber(variable) } else { variable })
        } else if DEEP && held.is_open_node() {
            self.copy_value(cell, held)
        } else {
            held.to_term()
        }
    }

    fn copy_value(&mut self, cell: u32, value: Word) -> Term {
        self.stacks.cells[cell as usize] = being_copied();
        let copied = self.copy_node::<true>(&value, 0);
        self.stacks.cells[cell as usize] = value;
        match self.copying.cycle.take_if(|variable| variable.index == cell) {
            Some(variable) if !self.copying.is_renumbering => {
                Term::compound(Kind::Cyclic, [copied, Term::variable(variable)])
            }
            _ => copied,
        }
    }

    #[inline(always)]
    fn copy_node<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        if term.kind().is_evaluated() {
            let value = self.evaluate(term, env);
            if !value.is_nan() {
                return Term::number(value);
            }
        }
        self.copy_compound::<DEEP>(term, env)
    }

    #[inline(never)]
    fn copy_compound<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        self.copying.nesting += 1;
        let copied = if self.copying.nesting.is_multiple_of(16) {
            self.copy_on_spare_stack::<DEEP>(term, env)
        } else {
            self.copy_parts::<DEEP>(term, env)
        };
        self.copying.nesting -= 1;
        if copied.depth() > self.limits.term_depth {
            self.exceed(self.limits.term_too_deep());
        }
        copied
    }

    #[cold]
    fn copy_on_spare_stack<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        if self.copying.nesting > self.limits.term_depth.into() {
            self.exceed(self.limits.term_too_deep());
            return Term::nil();
        }
        with_stack(|| self.copy_parts::<DEEP>(term, env))
    }

    #[inline(always)]
    fn copy_parts<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        let parts = term.parts();
        match (term.kind(), parts) {
            (Kind::Structure, _) => {
                Term::build(Kind::Structure, parts.len(), |at| self.copy::<DEEP>(&parts[at], env))
            }
            (Kind::Cons, [head, tail]) if !DEEP && !tail.is_open_node() => {
                Term::cons(self.copy::<DEEP>(head, env), self.copy::<DEEP>(tail, env))
            }
            (Kind::Cons, _) => self.copy_list::<DEEP>(Word::of(term), env),
            _ => self.copy_unusual(term, env),
        }
    }

    #[inline(never)]
    fn copy_list<const DEEP: bool>(&mut self, mut list: Word, mut env: u32) -> Term {
        let (first_item, first_hidden) = (self.copying.items.len(), self.copying.hidden.len());
        let is_open_cons = |term: &Term| term.is_open_node() && matches!(term.kind(), Kind::Cons);
        while let (true, [head, tail]) = (is_open_cons(&list), list.parts()) {
            let item = self.copy::<DEEP>(head, env);
            self.copying.items.push(item);
            list = Word::of(tail);
            let bound = tail.as_variable().filter(|_| DEEP).map(|variable| self.find(variable.index + env));
            if let Some((cell, held)) = bound.filter(|(_, held)| is_open_cons(held)) {
                self.copying.hidden.push((cell, held));
                self.stacks.cells[cell as usize] = being_copied();
                (list, env) = (held, 0);
            }
        }
        let end = self.copy::<DEEP>(&list, env);
        for (cell, held) in self.copying.hidden.drain(first_hidden..) {
            self.stacks.cells[cell as usize] = held;
        }
        Term::list_with_tail(self.copying.items.drain(first_item..), end)
    }

    /// These kinds have one right form, which may depend on the values of their parts.
    #[inline(never)]
    fn copy_unusual(&mut self, term: &Term, env: u32) -> Term {
        let mut parts: smallvec::SmallVec<[Term; 4]> =
            term.parts().iter().map(|part| self.copy::<true>(part, env)).collect();
        match (term.kind(), &mut parts[..]) {
            (Kind::Annotated, [base, tail, annots @ ..]) => {
                base.annotated_with_tail(annots.iter().cloned(), tail)
            }
            (Kind::Scoped, [namespace, name]) => name.scoped(namespace.bare()),
            (Kind::Negated, [name]) => name.with_negation(true),
            (Kind::Step(prefix), [operand, rest, origin]) => {
                Term::step(prefix, operand.clone(), rest.clone(), origin.clone())
            }
            (kind, _) => {
                let copied = Term::compound_of(kind, parts.into_iter());
                if kind.is_evaluated() { self.calculate(copied) } else { copied }
            }
        }
    }
}
