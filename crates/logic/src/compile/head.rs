//! The heads of rules and plans.
//!
//! A caller's arguments become the clause's first slots. A variable that first appears as a whole
//! argument simply names that slot, so matching it costs nothing.

use super::Compiler;
use crate::Term;

#[derive(Debug)]
pub struct Head {
    /// The other arguments: each slot, with what it must unify with, from left to right.
    pub(crate) tests: Box<[(u32, Term)]>,
    /// The whole literal, if it has annotations.
    pub(crate) annotated: Option<Term>,
    /// Its name is not fixed, as in `+!G`, so the whole literal is passed as one argument.
    pub(crate) is_wild: bool,
}

impl Compiler<'_> {
    /// Starts a clause, which must have no slots yet.
    pub fn head(&mut self, literal: &Term) -> Head {
        if literal.name().is_open() {
            self.slots = 1;
            return Head { tests: Box::new([(0, self.renumber(literal))]), annotated: None, is_wild: true };
        }
        self.slots = literal.args().len() as u32;
        let mut tests = Vec::new();
        for (slot, arg) in (0..).zip(literal.args()) {
            match arg.as_variable() {
                Some(variable) if !self.renumbered.contains_key(&variable.index) => {
                    self.assign(variable, slot)
                }
                _ => tests.push((slot, self.renumber(arg))),
            }
        }
        let annotated = (literal.bare() != literal).then(|| self.renumber(literal));
        Head { tests: tests.into(), annotated, is_wild: false }
    }
}
