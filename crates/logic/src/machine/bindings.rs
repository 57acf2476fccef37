//! What can safely be done with the machine's variables, both between queries and within one.
//!
//! A term's variables mean something only in one numbering. A *portable* term has its own, from 0:
//! [`Bindings::export`] makes one, and [`Bindings::import`] gives it fresh variables of this session.

use super::Machine;
use crate::{Operand, Row, Term};

pub struct Bindings<'a>(pub(super) &'a mut Machine);

impl Bindings<'_> {
    /// On failure, some bindings may stay.
    #[inline]
    pub fn unify(&mut self, left: Term, right: Term) -> bool {
        let (left, right) = (self.0.keep(left), self.0.keep(right));
        self.0.unify(&left, 0, &right, 0)
    }

    /// Unifies `pattern` with a portable term, or binds nothing.
    pub fn matches(&mut self, pattern: &Term, portable: &Term) -> bool {
        let (trail, imported) = (self.0.stacks.trail.len(), self.import(portable));
        let unified = self.unify(pattern.clone(), imported);
        if !unified {
            self.0.undo(trail);
        }
        unified
    }

    /// As [`Bindings::matches`], but it never binds.
    pub fn could_match(&mut self, pattern: &Term, portable: &Term) -> bool {
        self.tentatively(|bindings| bindings.matches(pattern, portable))
    }

    /// Runs `attempt`, and undoes whatever it bound.
    pub fn tentatively(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        let stacks = &self.0.stacks;
        let (cells, trail, kept) = (stacks.cells.len(), stacks.trail.len(), stacks.kept.len());
        let outcome = attempt(self);
        self.0.undo(trail);
        self.0.stacks.cells.truncate(cells);
        self.0.stacks.kept.truncate(kept);
        outcome
    }

    /// Unifies a bare literal and its annotations with a fact or a rule's head, or binds nothing.
    pub fn matches_row(&mut self, literal: &Term, annots: &[Term], row: &Row) -> bool {
        if row.rule.is_some() || annots.iter().any(Term::is_open) {
            return self.matches(&literal.annotated(annots.iter().cloned()), &row.head());
        }
        let has = |wanted: &Term| row.annots.iter().any(|annot| annot.bare() == wanted);
        (row.annots.includes(annots) || annots.iter().all(has)) && self.matches(literal, &row.term)
    }

    /// Adds the variables of another frame, and gives the index of the first.
    pub fn load<'t>(&mut self, frame: impl ExactSizeIterator<Item = Option<&'t Term>>) -> u32 {
        let first = self.0.grow(frame.len() as u32);
        for (cell, value) in (first..).zip(frame) {
            if let Some(value) = value {
                self.0.stacks.cells[cell as usize] = Some(self.0.keep(shifted(value, first)));
            }
        }
        first
    }

    /// A template with the bindings applied. Its clause's slots start at `env`.
    #[inline]
    pub fn resolve(&mut self, template: &Term, env: u32) -> Term {
        self.0.copy::<true>(template, env)
    }

    /// As [`Bindings::resolve`], for a template that is compiled.
    #[inline(always)]
    pub fn resolve_operand(&mut self, operand: &Operand, env: u32) -> Term {
        self.0.make::<true>(operand, env)
    }

    /// A portable copy of a template, with the bindings applied.
    #[inline(always)]
    pub fn export(&mut self, template: &Term, env: u32) -> Term {
        self.0.copying.start_renumbering(0, 0);
        self.0.export(template, env)
    }

    /// As [`Bindings::export`], for a template that is compiled.
    #[inline(always)]
    pub fn export_operand(&mut self, operand: &Operand, env: u32) -> Term {
        self.0.copying.start_renumbering(0, 0);
        self.0.export_operand(operand, env)
    }

    /// Exports several operands, in one numbering.
    #[inline(always)]
    pub fn export_all(&mut self, operands: &[Operand], env: u32, exported: &mut Vec<Term>) {
        self.0.copying.start_renumbering(0, 0);
        for operand in operands {
            exported.push(self.0.export_operand(operand, env));
        }
    }

    /// As [`Bindings::export`], in the numbering of the last export.
    #[inline]
    pub fn export_more(&mut self, template: &Term, env: u32) -> Term {
        self.0.export(template, env)
    }

    /// For each variable of the last export, the index that it has here.
    #[inline(always)]
    pub fn exported(&self) -> &[u32] {
        self.0.exported()
    }

    #[inline]
    pub fn import(&mut self, portable: &Term) -> Term {
        if !portable.is_open() {
            return portable.clone();
        }
        shifted(portable, self.0.grow(portable.variable_span()))
    }
}

fn shifted(term: &Term, distance: u32) -> Term {
    term.map_variables(&mut |variable| variable.renumbered(variable.index + distance))
}
