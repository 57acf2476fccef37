//! An intention: a stack of plans in progress, as plain data.
//!
//! As in Jason, frames share no variables. A goal is copied into its frame, and when that ends, the
//! values of the goal's variables are copied back. The slots of one frame are, in order:
//!
//! 1. the variables of its event;
//! 2. its event's arguments, which are also the first of its plan's variables, and the rest of those;
//! 3. any that came inside values;
//! 4. while it waits for a subgoal, `outputs` links: for each of that goal's variables, its own.

use mopsus_logic::{Bindings, Shared, Slots, Solutions, Term};
use mopsus_syntax::Span;

use super::body::{END, Pc, Step};
use super::{Heading, Occasion, Plan, Wait};

#[derive(Clone, Debug, Default)]
pub(crate) struct Intention {
    pub id: u32,
    pub frames: Vec<Frame>,
    pub slots: Slots,
    /// It was atomic when it was queued, so it goes first.
    pub is_urgent: bool,
    /// By `.suspend`. It may be waiting for something else too.
    pub is_suspended: bool,
    pub wait: Option<Box<Wait>>,
    /// The forks that it is a branch of, innermost last.
    pub branches: Vec<Branch>,
    /// If it runs a sub-plan for a belief: the intention that it was copied from, and the frame that owns the sub-plan.
    pub reacts_for: Option<(u32, usize)>,
    /// Its last goal that was foreseen.
    pub aim: Option<super::foresight::Aim>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub fork: u32,
    pub needs_all: bool,
    /// The frame that forked.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// The plan being run, unless steps were inserted into it.
    pub code: Shared<Plan>,
    pub heading: Heading,
    pub pc: Pc,
    /// Its first slot in the intention, and the first slot of `code` from there.
    pub base: u32,
    pub env: u32,
    pub outputs: u32,
    /// A bit for each slot that choosing the plan bound. Jason's view of the goal stays as it was then.
    pub bound_at_entry: u64,
    /// It, or a frame below it, is atomic.
    pub is_atomic: bool,
    pub extra: Option<Box<Extra>>,
}

/// What few frames need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extra {
    pub returns: Return,
    pub loops: Vec<Loop>,
    /// What to go back to when inserted steps end: code, place and `env`.
    pub interrupted: Vec<(Shared<Plan>, Pc, u32)>,
}

/// How a frame returns, when that is not to the frame below with the values of its event's variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Return {
    /// The values for the caller's outputs, as a list in terms of the event's variables.
    pub answer: Option<Term>,
    /// How many frames are left. A failure plan takes the failed frames with it.
    pub depth: Option<usize>,
}

/// Each pass of a loop starts from the bindings that the loop began with.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub size: usize,
    /// Of a `for` loop, whose passes may otherwise look alike.
    pub passes: u32,
    pub unbound: Vec<u32>,
    pub solutions: Option<Box<Solutions>>,
}

impl Frame {
    pub fn plan(&self) -> &Shared<Plan> {
        let outermost = self.extra.as_ref().and_then(|extra| extra.interrupted.first());
        outermost.map_or(&self.code, |(plan, ..)| plan)
    }

    /// Where the slots of [`Frame::plan`] start.
    pub fn plan_env(&self) -> u32 {
        self.heading.env_for(self.plan())
    }

    #[inline]
    pub fn returns(&self) -> Option<&Return> {
        self.extra.as_ref().map(|extra| &extra.returns)
    }

    /// It gives the frame below the values of its event's variables.
    #[inline(always)]
    pub fn returns_plainly(&self) -> bool {
        self.returns().is_none_or(|returns| returns.answer.is_none() && returns.depth.is_none())
    }

    #[inline(always)]
    pub fn step(&self) -> Option<&Step> {
        self.code.body.steps.get(self.pc as usize)
    }

    #[inline(always)]
    pub fn go_to(&mut self, pc: Pc) {
        self.pc = pc;
        while self.pc == END
            && let Some(outer) = self.extra.as_mut().and_then(|extra| extra.interrupted.pop())
        {
            (self.code, self.pc, self.env) = outer;
        }
    }

    /// The steps still to run, the current one first, skipping what branches and loops hold.
    pub fn remaining(&self) -> impl Iterator<Item = &Step> {
        let outer = self.extra.iter().flat_map(|extra| extra.interrupted.iter().rev());
        let places = [(&self.code, self.pc)].into_iter().chain(outer.map(|(code, pc, _)| (code, *pc)));
        places.flat_map(|(code, pc)| {
            std::iter::successors(code.body.steps.get(pc as usize), |step| {
                code.body.steps.get(step.after as usize)
            })
        })
    }
}

impl Intention {
    #[inline(always)]
    pub fn top(&self) -> &Frame {
        self.frames.last().expect("an intention that is not finished has a frame")
    }

    #[inline(always)]
    pub fn top_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("an intention that is not finished has a frame")
    }

    /// The slots of the top frame, when it waits for no subgoal.
    #[inline(always)]
    pub fn top_slots(&self) -> &[Option<Term>] {
        &self.slots[self.top().base as usize..]
    }

    pub fn slots_of(&self, depth: usize) -> &[Option<Term>] {
        let frame = &self.frames[depth];
        &self.slots[frame.base as usize..self.end_of(depth + 1) - frame.outputs as usize]
    }

    /// Where the slots of the lowest `count` frames end.
    #[inline(always)]
    pub fn end_of(&self, count: usize) -> usize {
        self.frames.get(count).map_or(self.slots.len(), |next| next.base as usize)
    }

    #[inline(always)]
    pub fn is_atomic(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_atomic)
    }

    /// Adds unbound slots. They are few, and this is faster than `resize` for few.
    #[inline(always)]
    pub fn grow_to(&mut self, size: usize) {
        while self.slots.len() < size {
            self.slots.push(None);
        }
    }

    /// Keeps the lowest `count` frames. The last of them still waits for its subgoal.
    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        self.slots.truncate(self.end_of(count));
        self.frames.truncate(count);
    }

    /// Moves the top frame past its current step, which may have been waiting for a subgoal.
    #[inline(always)]
    pub fn advance(&mut self) {
        let Some(frame) = self.frames.last_mut() else { return };
        if frame.outputs > 0 {
            self.slots.truncate(self.slots.len() - std::mem::take(&mut frame.outputs) as usize);
        }
        frame.go_to(frame.step().map_or(END, |step| step.next));
    }

    /// The step that it is at.
    pub fn span(&self) -> Span {
        let place =
            |frame: &Frame| frame.step().map_or(frame.plan().trigger_span(), |step| step.source.span());
        self.frames.iter().rev().map(place).find(|span| span.file != 0).unwrap_or_default()
    }

    /// A frame's slots, as they were when its plan was chosen.
    pub fn entry_slots(&self, depth: usize) -> impl ExactSizeIterator<Item = Option<&Term>> {
        let bound = self.frames[depth].bound_at_entry;
        let Heading { variables, arity, .. } = self.frames[depth].heading;
        let args = variables as usize..(variables + arity) as usize;
        let was_bound = move |slot: usize| slot >= 64 || bound >> slot & 1 == 1 || args.contains(&slot);
        self.slots_of(depth)
            .iter()
            .enumerate()
            .map(move |(slot, value)| value.as_ref().filter(|_| was_bound(slot)))
    }

    /// Adds the variables of [`Intention::entry_slots`] to `bindings`, and gives the first.
    pub fn load_entry(&self, depth: usize, bindings: &mut Bindings) -> u32 {
        bindings.load(self.entry_slots(depth))
    }

    /// The literal of a frame's event, as it was when its plan was chosen, among `bindings`.
    pub fn goal(&self, depth: usize, bindings: &mut Bindings) -> Term {
        let literal = self.occasion(depth).literal();
        if !literal.is_open() {
            return literal;
        }
        let env = self.load_entry(depth, bindings);
        bindings.resolve(&literal, env)
    }

    pub fn occasion(&self, depth: usize) -> Occasion<'_> {
        let frame = &self.frames[depth];
        Occasion { heading: &frame.heading, slots: &self.slots[frame.base as usize..] }
    }

    /// While the plan for an event from outside is being chosen, its intention has no frame yet.
    #[inline(always)]
    pub fn if_started(&self) -> Option<&Intention> {
        if self.frames.is_empty() { None } else { Some(self) }
    }

    /// Drops the top frame from under the slots that start at `base`, and gives where those start now.
    #[inline(always)]
    pub fn drop_top_under(&mut self, base: usize) -> usize {
        let start = self.top().base as usize;
        self.frames.truncate(self.frames.len() - 1);
        let (slots, distance) = (&mut self.slots[start..], base - start);
        for slot in distance..slots.len() {
            slots.swap(slot - distance, slot);
        }
        self.slots.truncate(self.slots.len() - distance);
        start
    }
}
