//! Makes terms from templates and bindings. Ground parts are shared, never copied.
//!
//! A shallow copy stops at the value of a bound variable. A deep one goes on into it, and may
//! renumber the variables that are left, so that the result means something outside this session.

use mopsus_syntax::with_stack;

use super::Machine;
use super::arithmetic::evaluate;
use crate::compile::Shape;
use crate::term::Word;
use crate::{Kind, Operand, Term, Variable};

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

    #[inline(always)]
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
    /// A shallow copy as an argument or a value to bind, or a deep one to be looked at.
    #[inline(always)]
    pub(super) fn operand<const DEEP: bool>(&mut self, operand: &Operand, env: u32) -> Word {
        match &operand.shape {
            Shape::Constant => return Word::of(&operand.template),
            Shape::Slot(variable) => {
                let value = self.lookup(*variable, env);
                if !DEEP || !value.is_open_node() {
                    return value;
                }
            }
            Shape::Formula(formula) => {
                let value = evaluate(&self.stacks.cells, formula, env);
                if !value.is_nan() {
                    return Word::number(value);
                }
            }
            _ => {}
        }
        let made = self.make_compound::<DEEP>(operand, env);
        self.keep(made)
    }

    /// As [`Machine::operand`], for the caller to own.
    #[inline(always)]
    pub(super) fn make<const DEEP: bool>(&mut self, operand: &Operand, env: u32) -> Term {
        match &operand.shape {
            Shape::Constant => return operand.template.clone(),
            Shape::Slot(variable) => return self.copy_variable::<DEEP>(*variable, env),
            Shape::Formula(formula) => {
                let value = evaluate(&self.stacks.cells, formula, env);
                if !value.is_nan() {
                    return Term::number(value);
                }
            }
            _ => {}
        }
        self.make_compound::<DEEP>(operand, env)
    }

    #[inline(never)]
    fn make_compound<const DEEP: bool>(&mut self, operand: &Operand, env: u32) -> Term {
        let made = match &operand.shape {
            Shape::Structure(parts) => Term::build(
                Kind::Structure,
                parts.len(),
                #[inline(always)]
                |at| self.make::<DEEP>(&parts[at], env),
            ),
            Shape::Cons(parts) => Term::build(
                Kind::Cons,
                2,
                #[inline(always)]
                |at| self.make::<DEEP>(&parts[at], env),
            ),
            _ => return self.copy::<DEEP>(&operand.template, env),
        };
        self.within_depth(made)
    }

    #[inline(always)]
    fn within_depth(&mut self, term: Term) -> Term {
        if term.depth() > self.limits.term_depth {
            self.exceed(self.limits.term_too_deep());
        }
        term
    }

    /// A shallow copy of a template that is not a variable.
    #[inline(never)]
    pub(super) fn instantiate(&mut self, template: &Term, env: u32) -> Word {
        let built = self.copy::<false>(template, env);
        self.keep(built)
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
        self.renumbering(|machine| machine.copy::<true>(term, env))
    }

    #[inline(always)]
    pub(super) fn export_operand(&mut self, operand: &Operand, env: u32) -> Term {
        self.renumbering(
            #[inline(always)]
            |machine| machine.make::<true>(operand, env),
        )
    }

    #[inline(always)]
    fn renumbering(&mut self, copy: impl FnOnce(&mut Self) -> Term) -> Term {
        self.copying.is_renumbering = true;
        let exported = copy(self);
        self.copying.is_renumbering = false;
        exported
    }

    #[inline(always)]
    pub(super) fn copy<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        match term.as_variable() {
            Some(variable) => self.copy_variable::<DEEP>(variable, env),
            None if term.is_open_node() => self.copy_node::<DEEP>(term, env),
            None => term.clone(),
        }
    }

    #[inline(always)]
    fn copy_variable<const DEEP: bool>(&mut self, variable: Variable, env: u32) -> Term {
        let (cell, held) = self.find(variable.index + env);
        match held {
            Some(held) if !DEEP || !held.is_open() => held.to_term(),
            Some(held) if held != Word::BEING_COPIED => self.copy_value(cell, held),
            _ if DEEP => {
                if held.is_some() {
                    self.copying.cycle = Some(variable.renumbered(cell));
                }
                Term::variable(self.copying.renumber(variable.renumbered(cell)))
            }
            _ => Term::variable(variable.renumbered(cell)),
        }
    }

    #[inline(never)]
    fn copy_value(&mut self, cell: u32, value: Word) -> Term {
        self.stacks.cells[cell as usize] = Some(Word::BEING_COPIED);
        let copied = self.copy_node::<true>(&value, 0);
        self.stacks.cells[cell as usize] = Some(value);
        match self.copying.cycle.take_if(|variable| variable.index == cell) {
            Some(variable) if !self.copying.is_renumbering => {
                Term::compound(Kind::Cyclic, [copied, Term::variable(variable)])
            }
            _ => copied,
        }
    }

    #[inline(never)]
    fn copy_node<const DEEP: bool>(&mut self, term: &Term, env: u32) -> Term {
        self.copying.nesting += 1;
        let copied = if self.copying.nesting.is_multiple_of(16) {
            self.copy_on_spare_stack::<DEEP>(term, env)
        } else {
            self.copy_parts::<DEEP>(term, env)
        };
        self.copying.nesting -= 1;
        self.within_depth(copied)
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
            if let Some((cell, Some(held))) = bound
                && is_open_cons(&held)
            {
                self.copying.hidden.push((cell, held));
                self.stacks.cells[cell as usize] = Some(Word::BEING_COPIED);
                (list, env) = (held, 0);
            }
        }
        let end = self.copy::<DEEP>(&list, env);
        for (cell, held) in self.copying.hidden.drain(first_hidden..) {
            self.stacks.cells[cell as usize] = Some(held);
        }
        Term::list_with_tail(self.copying.items.drain(first_item..), end)
    }

    /// These kinds have one right form, which may depend on the values of their parts.
    #[inline(never)]
    fn copy_unusual(&mut self, term: &Term, env: u32) -> Term {
        let said = self.notices.len();
        let mut parts: smallvec::SmallVec<[Term; 4]> =
            term.parts().iter().map(|part| self.copy::<true>(part, env)).collect();
        if matches!(term.kind(), Kind::Step(_) | Kind::Plan) {
            // Bad arithmetic in quoted code is reported when that runs.
            self.notices.truncate(said);
        }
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
