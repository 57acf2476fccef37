//! Compiles conditions and rules, given as terms, to the machine's instructions.

mod condition;
mod head;
mod inquiry;
mod op;
mod operand;
mod rule;
mod statement;
mod steps;

pub use head::Head;
pub(crate) use head::{Matching, Pattern};
pub use inquiry::{Inquiries, Inquiry};
use mopsus_syntax::{Diagnostic, Span};
pub(crate) use op::{BuiltinCall, Op};
pub use operand::Operand;
pub(crate) use operand::{Factor, Formula, Operation, Shape};
pub use rule::Rule;
use rustc_hash::FxHashMap;
pub use statement::Statement;
pub use steps::reacting;

use crate::builtins::Catalog;
use crate::{Predicates, Term, Variable};

/// A compiled condition. Its last instruction is `Proceed`, and no offset leads outside it.
#[derive(Debug)]
pub struct Query {
    ops: Box<[Op]>,
    /// It is worth trying without the machine.
    pub(crate) may_be_direct: bool,
}

impl Query {
    fn of(ops: Vec<Op>) -> Query {
        Query { may_be_direct: ops.iter().all(Op::may_be_direct), ops: ops.into() }
    }

    #[inline(always)]
    pub(crate) fn ops(&self) -> &[Op] {
        &self.ops
    }

    /// Proves the term in its one slot.
    pub(crate) fn of_first_slot() -> Query {
        Query::of(vec![Op::CallTerm(Term::variable(Variable::anonymous(0))), Op::Proceed])
    }
}

/// Compiles the parts of one clause, which share its slots.
///
/// Terms from a source first go through [`Compiler::head`] or [`Compiler::renumber`]; the other methods
/// take terms whose variables are slots already.
pub struct Compiler<'a> {
    pub predicates: &'a mut Predicates,
    catalog: &'static Catalog,
    /// The slot of each variable of the source.
    renumbered: FxHashMap<u32, u32>,
    named: Vec<Variable>,
    slots: u32,
    ops: Vec<Op>,
    /// Where the part being compiled was written.
    pub span: Span,
    /// Calls that are sure to fail.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Compiler<'a> {
    /// For a clause whose first `slots` are taken.
    pub fn new(predicates: &'a mut Predicates, catalog: &'static Catalog, slots: u32) -> Self {
        let (renumbered, named, ops, warnings) = Default::default();
        Compiler { predicates, catalog, renumbered, named, slots, ops, span: Span::default(), warnings }
    }

    /// How many slots the code so far needs.
    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// Each variable of the source, by its index there, with its slot.
    pub fn numbering(&self) -> &FxHashMap<u32, u32> {
        &self.renumbered
    }

    pub fn renumber(&mut self, term: &Term) -> Term {
        term.map_variables(&mut |variable| {
            if !self.renumbered.contains_key(&variable.index) {
                self.slots += 1;
                self.assign(variable, self.slots - 1);
            }
            variable.renumbered(self.renumbered[&variable.index])
        })
    }

    fn assign(&mut self, variable: Variable, slot: u32) {
        self.renumbered.insert(variable.index, slot);
        self.named.push(variable.renumbered(slot));
    }

    fn temporary(&mut self) -> Term {
        self.slots += 1;
        Term::variable(Variable::anonymous(self.slots - 1))
    }

    pub fn condition(&mut self, formula: &Term) -> Query {
        self.conjunction([(formula, self.span)])
    }

    /// As [`Compiler::condition`], where it is known where each conjunct was written.
    pub fn conjunction<'t>(&mut self, conjuncts: impl IntoIterator<Item = (&'t Term, Span)>) -> Query {
        for (conjunct, span) in conjuncts {
            self.span = span;
            self.goal(conjunct);
        }
        self.finish()
    }

    /// An internal action as a step of a plan, where a fault is the reason for the step's failure.
    pub fn action_step(&mut self, call: &Term) -> Query {
        self.action(call, true);
        self.finish()
    }

    /// A template for `term`, and what must run before it is built if it calls functions that read state.
    pub fn template(&mut self, term: &Term) -> (Term, Option<Query>) {
        let template = self.hoist(term);
        (template, (!self.ops.is_empty()).then(|| self.finish()))
    }

    fn finish(&mut self) -> Query {
        let mut ops = std::mem::take(&mut self.ops);
        ops.push(Op::Proceed);
        for at in (0..ops.len() - 1).rev() {
            let returns = |offset: u32| matches!(ops[at + offset as usize], Op::Proceed);
            let next_returns = returns(1);
            if matches!(ops[at], Op::Jump(offset) if returns(offset)) {
                ops[at] = Op::Proceed;
            } else if let Op::Call { last, .. } = &mut ops[at] {
                *last = next_returns;
            }
        }
        Query::of(ops)
    }
}
