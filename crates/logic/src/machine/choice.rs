//! Places in code, and the choices that failure goes back to.

use std::ptr::NonNull;

use super::Machine;
use super::rows::{Goal, LiveRows, Subsets};
use crate::compile::Op;
use crate::term::Word;
use crate::{Query, Term};

/// The address of an instruction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pc(NonNull<Op>);

#[allow(unsafe_code)]
// SAFETY: it stands for a shared reference to an instruction, which never changes.
unsafe impl Send for Pc {}
#[allow(unsafe_code)]
// SAFETY: as for `Send`.
unsafe impl Sync for Pc {}

impl Pc {
    /// For a place that is replaced before it is used.
    pub const NOWHERE: Pc = Pc(NonNull::dangling());

    #[inline(always)]
    pub fn start(query: &Query) -> Pc {
        Pc(NonNull::from(query.ops()).cast())
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn plus(self, offset: u32) -> Pc {
        // SAFETY: an instruction's offset, or 1, leads at most to the end of its query.
        Pc(unsafe { self.0.add(offset as usize) })
    }

    #[allow(unsafe_code)]
    pub fn previous(self) -> Pc {
        // SAFETY: it is only asked of the place after an instruction.
        Pc(unsafe { self.0.sub(1) })
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn op<'a>(self) -> &'a Op {
        // SAFETY: the machine keeps running code alive, and control never leaves a `Query` but by `Proceed`.
        unsafe { self.0.as_ref() }
    }
}

/// What is still to be proved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub pc: Pc,
    /// The first slot of the clause.
    pub env: u32,
    /// One more than the index in `returns` of what follows the clause. Zero for the query itself.
    pub caller: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub place: Place,
    pub alternative: Alternative,
    /// The lengths of the stacks.
    cells: u32,
    trail: u32,
    kept: u32,
    code: u32,
    pub returns: u32,
}

/// What to try before going on from a choice's place.
#[derive(Clone, Debug)]
pub(super) enum Alternative {
    /// Nothing.
    Branch,
    /// Nothing. `Commit` cuts back to here.
    Guard,
    /// The goal's rows from `row` on, unless that has gone and no longer has this rank.
    Rows {
        goal: Goal,
        row: u32,
        rank: i64,
    },
    LiveRows(Box<LiveRows>),
    /// Other sets of a fact's annotations.
    Subsets(Box<Subsets>),
    /// The predicates from `next` on, for a literal whose name is unbound.
    Predicates {
        literal: Word,
        next: usize,
    },
    /// The items of `list`.
    Members {
        pattern: Word,
        list: Word,
    },
    /// The internal action before the place, again, with the arguments from cell `args` on.
    Retry {
        args: u32,
        state: Term,
    },
}

impl Machine {
    #[inline(always)]
    pub(super) fn offer(&mut self, place: Place, alternative: Alternative) {
        let stacks = &mut self.stacks;
        stacks.choices.push(Choice {
            place,
            alternative,
            cells: stacks.cells.len() as u32,
            trail: stacks.trail.len() as u32,
            kept: stacks.kept.len() as u32,
            code: stacks.code.len() as u32,
            returns: stacks.returns.len() as u32,
        });
    }

    /// Takes the latest choice, and puts everything back as it was when that was offered.
    #[inline(always)]
    pub(super) fn take_choice(&mut self) -> Option<(Place, Alternative)> {
        let choice = self.stacks.choices.pop()?;
        self.undo(choice.trail as usize);
        let stacks = &mut self.stacks;
        stacks.cells.truncate(choice.cells as usize);
        stacks.returns.truncate(choice.returns as usize);
        if stacks.kept.len() > choice.kept as usize {
            stacks.kept.truncate(choice.kept as usize);
        }
        if stacks.code.len() > choice.code as usize {
            stacks.code.truncate(choice.code as usize);
        }
        Some((choice.place, choice.alternative))
    }

    pub(super) fn cut_to_guard(&mut self) {
        while self
            .stacks
            .choices
            .pop()
            .is_some_and(|choice| !matches!(choice.alternative, Alternative::Guard))
        {}
    }
}
