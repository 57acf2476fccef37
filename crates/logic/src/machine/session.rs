//! One use of the machine: load a frame's slots, work, and perhaps save the bindings back.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use super::choice::{Pc, Place};
use super::unify::Annotations;
use super::{Bindings, Host, Machine, unbound};
use crate::store::clash;
use crate::term::Word;
use crate::{Head, Literal, Memory, Query, Term, Variable};

/// The values of variables, as plain data. A variable in a value is an index from its frame's start.
pub type Slots = Vec<Option<Term>>;

/// The machine reads whatever it is given for `'a` without counting it.
pub struct Session<'a>(Bindings<'a>);

impl Machine {
    /// Starts with the variables of `frame`.
    #[inline(always)]
    pub fn session<'a>(&'a mut self, frame: &'a [Option<Term>]) -> Session<'a> {
        let stacks = &mut self.stacks;
        stacks.cells.clear();
        stacks.trail.clear();
        if !(stacks.kept.is_empty() && stacks.code.is_empty()) {
            stacks.kept.clear();
            stacks.code.clear();
        }
        for slot in frame {
            stacks.cells.push(slot.as_ref().map_or(unbound(), Word::of));
        }
        stacks.frame = frame.len() as u32;
        Session(Bindings(self))
    }

    /// Writes what [`Session::save`] or [`super::Solutions::next`] found to the frame, which starts at
    /// `base` and is the last in `slots`.
    #[inline(always)]
    pub fn commit(&mut self, slots: &mut Slots, base: usize) {
        while slots.len() < base + self.saved_size as usize {
            slots.push(None);
        }
        while let Some((cell, value)) = self.saved.pop() {
            slots[base + cell as usize] = Some(value);
        }
    }

    /// [`Bindings::exported`], for after the session.
    #[inline(always)]
    pub fn exported(&self) -> &[u32] {
        &self.copying.renumbered
    }

    #[inline(always)]
    pub(super) fn save(&mut self) {
        let frame = self.stacks.frame;
        self.copying.start_renumbering(frame, frame);
        for entry in 0..self.stacks.trail.len() {
            let cell = self.stacks.trail[entry];
            if cell < frame {
                let value = self.value_of(cell);
                self.saved.push((cell, value));
            }
        }
        self.saved_size = frame + self.copying.renumbered.len() as u32;
    }

    #[inline(always)]
    fn value_of(&mut self, cell: u32) -> Term {
        let held = self.stacks.cells[cell as usize];
        if held.is_open() { self.export_cell(cell) } else { held.to_term() }
    }

    #[inline(never)]
    fn export_cell(&mut self, cell: u32) -> Term {
        self.export(&Term::variable(Variable::anonymous(cell)), 0)
    }
}

impl<'a> Session<'a> {
    /// Finds the first solution of a query whose clause's slots start at `env`.
    #[inline(always)]
    pub fn solve(&mut self, query: &'a Query, env: u32, memory: &mut Memory, host: &mut dyn Host) -> bool {
        let machine = &mut *self.0.0;
        machine.reads = 0;
        let solved = machine.run(Some(Place { pc: Pc::start(query), env, caller: 0 }), memory, host);
        let stacks = &mut machine.stacks;
        stacks.returns.clear();
        if !(stacks.choices.is_empty() && stacks.bags.is_empty()) {
            stacks.choices.clear();
            stacks.bags.clear();
        }
        solved
    }

    /// As [`Session::solve`], for a condition that is not compiled.
    pub fn solve_term(&mut self, goal: &'a Term, memory: &mut Memory, host: &mut dyn Host) -> bool {
        static QUERY: LazyLock<Query> = LazyLock::new(Query::of_first_slot);
        let cells = &mut self.0.0.stacks.cells;
        cells.push(Word::of(goal));
        let env = cells.len() as u32 - 1;
        self.solve(&QUERY, env, memory, host)
    }

    /// A summary of the predicates that the last query read. All ones if it read anything else too.
    pub fn reads(&self) -> u64 {
        self.0.0.reads
    }

    /// Starts a frame for a plan with this head and number of slots, and matches the head with an event.
    ///
    /// The session must be empty. The event's own `variables` come first in the frame, so they are also
    /// where the plan's slots start.
    #[inline(always)]
    pub fn enter(&mut self, head: &'a Head, slots: u32, event: &'a Literal, variables: u32) -> bool {
        let (machine, env, args) = (&mut *self.0.0, variables, event.term.args());
        if !head.is_wild
            && head
                .tests
                .iter()
                .any(|(slot, test)| args.get(*slot as usize).is_none_or(|arg| clash(test, arg)))
        {
            return false;
        }
        machine.grow(variables);
        if head.is_wild {
            let whole = machine.keep(event.to_term());
            machine.stacks.cells.push(whole);
        } else {
            for arg in args {
                machine.stacks.cells.push(Word::of(arg));
            }
        }
        machine.stacks.frame = env + slots;
        if !machine.take_args(head, slots, env) {
            return false;
        }
        for (slot, pattern) in &head.tests {
            let arg = machine.stacks.cells[(env + slot) as usize];
            if !machine.unify(pattern, env, &arg, 0) {
                return false;
            }
        }
        let given = Annotations::listed(&event.annots, 0);
        head.annotated
            .as_ref()
            .is_none_or(|wanted| machine.unify_annots(Annotations::of(wanted, env), given, 0))
    }

    /// Keeps the frame's new bindings for [`Machine::commit`], which must come next.
    #[inline(always)]
    pub fn save(&mut self) {
        self.0.0.save();
    }

    /// Ends the session by adding its whole frame to `slots`. Gives a bit for each slot that is bound,
    /// as far as the 64th.
    #[inline(always)]
    pub fn push_frame(self, slots: &mut Slots) -> u64 {
        let machine = self.0.0;
        let (frame, mut bound) = (machine.stacks.frame, 0);
        machine.copying.start_renumbering(frame, frame);
        for cell in 0..frame {
            let is_bound = machine.stacks.cells[cell as usize] != unbound();
            bound |= u64::from(is_bound).unbounded_shl(cell);
            slots.push(if is_bound { Some(machine.value_of(cell)) } else { None });
        }
        machine.copying.renumbered.iter().for_each(|_| slots.push(None));
        bound
    }
}

impl<'a> Deref for Session<'a> {
    type Target = Bindings<'a>;

    #[inline(always)]
    fn deref(&self) -> &Bindings<'a> {
        &self.0
    }
}

impl DerefMut for Session<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
