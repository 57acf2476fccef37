//! Rule ClrInt: ends the frames whose steps are done, and hands their results down.

use mopsus_logic::Term;
use mopsus_syntax::Change;

use super::body::{END, Pc};
use super::select::slot;
use super::{Awaited, Intention, Turn, Wait};

/// What the frame at `depth` owes its caller, as a list in its own variables, if the caller wants anything.
#[inline(always)]
pub(super) fn answer(intention: &Intention, depth: usize) -> Option<Term> {
    let returns = intention.frames[depth].returns();
    let caller = returns.and_then(|returns| returns.depth).unwrap_or(depth).checked_sub(1)?;
    let outputs = intention.frames[caller].outputs;
    (outputs > 0).then(|| {
        returns
            .and_then(|returns| returns.answer.clone())
            .unwrap_or_else(|| Term::list((0..outputs).map(slot)))
    })
}

/// The top frame owes its caller nothing, or just what a subgoal with these variables of its own would give.
#[inline(always)]
pub(super) fn hands_on(intention: &Intention, variables: &[u32]) -> bool {
    let owed = if let [.., caller, _] = &intention.frames[..] { caller.outputs } else { 0 };
    intention.top().returns_plainly() && (owed == 0 || variables.iter().copied().eq(0..owed))
}

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn proceed_to(&mut self, mut intention: Box<Intention>, pc: Pc) {
        intention.top_mut().go_to(pc);
        self.proceed(intention);
    }

    /// Queues an intention that has just taken a step, unless that was its last.
    #[inline(always)]
    pub(super) fn proceed(&mut self, mut intention: Box<Intention>) {
        // As in Jason, the step after an atomic plan's last still goes first.
        intention.is_urgent = intention.is_atomic();
        match intention.frames.last() {
            Some(top) if top.pc != END => self.mind.agenda.push_running(intention),
            _ => self.clear(intention),
        }
    }

    #[inline(never)]
    fn clear(&mut self, mut intention: Box<Intention>) {
        let uses = self.mind.library.uses;
        loop {
            let Some(top) = intention.frames.last() else { return self.recycle(intention) };
            if top.pc != END {
                return self.mind.agenda.push_running(intention);
            }
            if top.code.goal_condition.is_some() {
                return self.wait(intention, Wait::new(Awaited::GoalCondition));
            }
            let depth = intention.frames.len() - 1;
            if uses.meta_events && top.heading.kind.is_goal() && top.heading.kind.change() != Change::State {
                self.goal_finished(&intention, depth, Some("achieved"));
            }
            let left = top.returns().and_then(|returns| returns.depth).unwrap_or(depth);
            if uses.foresight {
                self.note_return(&mut intention, left);
            }
            if left == 0 || intention.frames[left - 1].outputs == 0 || hand_down_values(&mut intention) {
                intention.truncate(left);
                intention.advance();
            } else {
                self.hand_down_answer(&mut intention, left);
            }
        }
    }

    /// Ends the top frame in the general way: its answer may hold variables, or bind some to each other.
    #[inline(never)]
    fn hand_down_answer(&mut self, intention: &mut Intention, left: usize) {
        let template = answer(intention, intention.frames.len() - 1).unwrap_or_else(Term::nil);
        let answer = self.machine.session(intention.top_slots()).export(&template, 0);
        intention.truncate(left);
        let (base, outputs) =
            (intention.top().base as usize, std::mem::take(&mut intention.top_mut().outputs));
        let links = Term::list(intention.slots.drain(intention.slots.len() - outputs as usize..).flatten());
        let mut session = self.machine.session(&intention.slots[base..]);
        if session.matches(&links, &answer) {
            session.save();
            self.machine.commit(&mut intention.slots, base);
        }
        intention.advance();
    }
}

/// The usual case: each of the goal's variables has a ground value, which moves to the caller's slot.
#[inline(always)]
fn hand_down_values(intention: &mut Intention) -> bool {
    let [.., caller, top] = &intention.frames[..] else { return false };
    let (base, outputs) = (top.base as usize, caller.outputs as usize);
    if !top.returns_plainly()
        || intention.slots[base..base + outputs].iter().any(|value| value.as_ref().is_none_or(Term::is_open))
    {
        return false;
    }
    for output in 0..outputs {
        let link = intention.slots[base - outputs + output].as_ref().and_then(Term::as_variable);
        let own = caller.base as usize + link.expect("a link is a variable").index as usize;
        intention.slots.swap(own, base + output);
    }
    true
}
