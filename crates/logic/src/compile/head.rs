//! The heads of rules and plans.
//!
//! A caller's arguments become the clause's first slots. A variable that first appears as a whole
//! argument simply names that slot, so matching it costs nothing.

use super::Compiler;
use super::operand::SHALLOW;
use crate::{Kind, Term};

#[derive(Debug)]
pub struct Head {
    /// The other arguments: each slot, with what it must match, from left to right.
    pub(crate) tests: Box<[(u32, Pattern)]>,
    /// The whole literal, if it has annotations.
    pub(crate) annotated: Option<Term>,
    /// Its name is not fixed, as in `+!G`, so the whole literal is passed as one argument.
    pub(crate) is_wild: bool,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub matching: Matching,
    pub template: Term,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Matching {
    /// A variable that nothing can have bound yet takes the value.
    Take(u32),
    /// A list or structure is taken apart, if the value is one too.
    Split(Box<[Pattern]>),
    Unify,
}

impl Head {
    /// Its argument in this place, if that is ground.
    pub fn constant(&self, column: usize) -> Option<&Term> {
        let (_, pattern) = self.tests.iter().find(|(slot, _)| *slot as usize == column && !self.is_wild)?;
        Some(&pattern.template).filter(|template| !template.is_open())
    }
    /// If not, a plain variable takes that argument, and so rejects a literal of another namespace.
    #[cold]
    pub(crate) fn tests_slot(&self, slot: u32) -> bool {
        self.tests.iter().any(|(tested, _)| *tested == slot)
    }
}

impl Compiler<'_> {
    /// Starts a clause, which must have no slots yet.
    pub fn head(&mut self, literal: &Term) -> Head {
        if literal.name().is_open() {
            self.slots = 1;
            let whole = Pattern { matching: Matching::Unify, template: self.renumber(literal) };
            return Head { tests: Box::new([(0, whole)]), annotated: None, is_wild: true };
        }
        self.slots = literal.args().len() as u32;
        let mut tests = Vec::new();
        for (slot, arg) in (0..).zip(literal.args()) {
            match arg.as_variable() {
                Some(variable) if !self.renumbered.contains_key(&variable.index) => {
                    self.assign(variable, slot)
                }
                _ => tests.push((slot, self.pattern(arg, 0))),
            }
        }
        let annotated = (literal.bare() != literal).then(|| self.renumber(literal));
        Head { tests: tests.into(), annotated, is_wild: false }
    }

    fn pattern(&mut self, term: &Term, depth: u16) -> Pattern {
        let matching = match (term.kind(), term.as_variable()) {
            (_, Some(variable)) if !self.renumbered.contains_key(&variable.index) => {
                Matching::Take(self.slots)
            }
            (Kind::Cons | Kind::Structure, _) if term.is_open() && depth < SHALLOW => {
                Matching::Split(term.parts().iter().map(|part| self.pattern(part, depth + 1)).collect())
            }
            _ => Matching::Unify,
        };
        Pattern { matching, template: self.renumber(term) }
    }
}
