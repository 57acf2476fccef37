//! One use of the machine: load a frame's slots, work, and perhaps save the bindings back.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use super::choice::Pc;
use super::unify::Annotations;
use super::{Bindings, Host, Machine};

use crate::store::clash;
use crate::term::Word;
use crate::{Head, Memory, Query, Term, Variable};

/// The values of variables, as plain data. A variable in a value is an index from its frame's start.
pub type Slots = Vec<Option<Term>>;

/// The machine reads whatever it is given for `'a` without counting it.
pub struct Session<'a>(Bindings<'a>);

/// For a few words, this is several times faster than a call of `memcpy`.
#[inline(always)]
fn append_few(cells: &mut Vec<Option<Word>>, words: &[Option<Word>]) {
    match *words {
        [] => {}
        [a] => cells.push(a),
        [a, b] => cells.extend([a, b]),
        [a, b, c] => cells.extend([a, b, c]),
        [a, b, c, d] => cells.extend([a, b, c, d]),
        _ => cells.extend_from_slice(words),
    }
}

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
        append_few(&mut stacks.cells, Word::of_slots(frame));
        stacks.frame = frame.len() as u32;
        Session(Bindings(self))
    }

    /// Writes what [`Session::save`] or [`super::Solutions::next`] found to the frame, which starts at
    /// `base` and is the last in `slots`. Gives a bit for each slot bound, as far as the 64th.
    #[inline(always)]
    pub fn commit(&mut self, slots: &mut Slots, base: usize) -> u64 {
        while slots.len() < base + self.saved_size as usize {
            slots.push(None);
        }
        let mut bound = 0;
        while let Some((cell, value)) = self.saved.pop() {
            slots[base + cell as usize] = Some(value);
            bound |= 1u64.unbounded_shl(cell);
        }
        bound
    }

    /// Ends a query, and keeps its bindings.
    #[inline(always)]
    pub(super) fn drop_choices(&mut self) {
        let stacks = &mut self.stacks;
        stacks.returns.clear();
        if !(stacks.choices.is_empty() && stacks.bags.is_empty()) {
            stacks.choices.clear();
            stacks.bags.clear();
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
        match self.stacks.cells[cell as usize] {
            Some(held) if !held.is_open() => held.to_term(),
            _ => self.export_cell(cell),
        }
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
        let solved = machine.run(Some(Pc::start(query)), env, memory, host);
        machine.drop_choices();
        solved
    }

    /// Hands `take` each solution of a query, or the bindings as they are if there is none, for as long as that
    /// is true. Each comes as a completed copy of the session's `frame`, with the bits of [`Machine::commit`].
    pub fn each_frame(
        &mut self,
        (query, env): (Option<&'a Query>, u32),
        frame: &[Option<Term>],
        memory: &mut Memory,
        host: &mut dyn Host,
        mut take: impl FnMut(Slots, u64, &mut Bindings, &Memory) -> bool,
    ) {
        let (machine, mut start) = (&mut *self.0.0, query.map(Pc::start));
        while query.is_none() || machine.run(start.take(), env, memory, host) {
            machine.save();
            let mut slots = Vec::with_capacity(machine.saved_size as usize);
            slots.extend_from_slice(frame);
            let bound = machine.commit(&mut slots, 0);
            if !take(slots, bound, &mut Bindings(machine), memory) || query.is_none() {
                break;
            }
        }
        machine.drop_choices();
    }

    /// As [`Session::solve`], for a condition that is not compiled.
    pub fn solve_term(&mut self, goal: Term, memory: &mut Memory, host: &mut dyn Host) -> bool {
        static QUERY: LazyLock<Query> = LazyLock::new(Query::of_first_slot);
        let goal = self.0.0.keep(goal);
        let cells = &mut self.0.0.stacks.cells;
        cells.push(Some(goal));
        let env = cells.len() as u32 - 1;
        self.solve(&QUERY, env, memory, host)
    }

    /// A summary of the predicates that the last query read. All ones if it read anything else too.
    pub fn reads(&self) -> u64 {
        self.0.0.reads
    }

    /// Adds a slot to the frame. It is saved as if it had just been bound.
    pub fn push(&mut self, value: Term) {
        let machine = &mut *self.0.0;
        let (cell, value) = (machine.grow(1), machine.keep(value));
        machine.set(cell, value);
    }

    /// Matches a plan's head with an event, whose arguments are the frame's last slots, from `env` on.
    /// The frame grows to hold the plan's `slots`.
    #[inline(always)]
    pub fn enter(&mut self, head: &'a Head, env: u32, slots: u32, annots: &'a [Term]) -> bool {
        let machine = &mut *self.0.0;
        machine.stacks.frame = env + slots;
        let annots_match = |machine: &mut Machine, wanted| {
            machine.unify_annots(Annotations::of(wanted, env), Annotations::listed(annots, 0), 0)
        };
        machine.match_head::<true>(head, slots, env)
            && head.annotated.as_ref().is_none_or(|wanted| annots_match(machine, wanted))
    }

    /// Keeps the frame's new bindings for [`Machine::commit`], which must come next.
    #[inline(always)]
    pub fn save(&mut self) {
        self.0.0.save();
    }
}

impl Term {
    /// With its arithmetic done, if that leaves nothing open.
    pub fn calculated(&self) -> Option<Term> {
        let calculate = || Machine::new(Default::default(), 0).session(&[]).export(self, 0);
        self.is_ground().then(calculate).filter(|value| !value.is_open())
    }
}

impl Head {
    /// A quick look that may show that these arguments do not match.
    #[inline(always)]
    pub fn clashes_with(&self, args: &[Option<Term>]) -> bool {
        for (slot, pattern) in &self.tests {
            if !self.is_wild && args[*slot as usize].as_ref().is_some_and(|arg| clash(&pattern.template, arg))
            {
                return true;
            }
        }
        false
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
