//! Loops, forks and joins.

use mopsus_logic::Solutions;

use super::body::{Action, Pc, Step};
use super::intention::{Branch, Loop};
use super::{Intention, Turn, scope};

impl Turn<'_> {
    #[inline(never)]
    pub(super) fn start_loop(&mut self, mut intention: Box<Intention>, start: &Step) {
        let slots = intention.top_slots();
        let unbound = (0..).zip(slots).filter(|(_, value)| value.is_none()).map(|(slot, _)| slot).collect();
        let solutions = match &start.action {
            Action::For { condition, .. } => {
                Some(Box::new(Solutions::new(condition, intention.top().env, slots)))
            }
            _ => None,
        };
        let started = Loop { size: slots.len(), passes: 0, unbound, solutions };
        intention.top_mut().extra.get_or_insert_default().loops.push(started);
        self.repeat(intention, start);
    }

    /// Drops the bindings of the last pass, and starts the next if there is one.
    #[inline(never)]
    pub(super) fn repeat(&mut self, mut intention: Box<Intention>, start: &Step) {
        let base = intention.top().base as usize;
        let Intention { frames, slots, .. } = &mut *intention;
        let loops = frames.last_mut().and_then(|frame| frame.extra.as_mut()).map(|extra| &mut extra.loops);
        let current = loops.and_then(|loops| loops.last_mut()).expect("the loop has started");
        slots.truncate(base + current.size);
        for &slot in &current.unbound {
            slots[base + slot as usize] = None;
        }
        let (goes_on, body) = match (&start.action, current.solutions.take()) {
            (Action::For { body, .. }, Some(mut solutions)) => {
                current.passes = current.passes.wrapping_add(1);
                let found = solutions.next(self.machine, self.memory, scope!(self, Some(&*intention), None));
                if found {
                    self.machine.commit(&mut intention.slots, base);
                    loops_of(&mut intention).last_mut().expect("the loop has started").solutions =
                        Some(solutions);
                }
                (found, *body)
            }
            (Action::While { condition, body }, _) => (self.solve(&mut intention, condition), *body),
            _ => unreachable!("only loops repeat"),
        };
        if !goes_on {
            loops_of(&mut intention).pop();
        }
        self.proceed_to(intention, if goes_on { body } else { start.next });
    }

    /// As in Jason, each branch is a copy of the whole intention, and the one that goes on keeps its own bindings.
    #[inline(never)]
    pub(super) fn fork(&mut self, mut intention: Box<Intention>, needs_all: bool, branches: &[Pc]) {
        // The intention ends here, which leaves its number free to name the fork.
        let fork = intention.id;
        self.mind.agenda.parked_mut().forks.insert(fork, branches.len());
        intention.branches.push(Branch { fork, needs_all, depth: intention.frames.len() - 1 });
        for &start in branches {
            let mut branch = intention.clone();
            branch.id = self.mind.agenda.new_id();
            branch.top_mut().go_to(start);
            self.make_ready(branch);
        }
    }

    #[inline(never)]
    pub(super) fn join(&mut self, mut intention: Box<Intention>) {
        let Branch { fork, needs_all, .. } = intention.branches.pop().expect("a join ends a branch");
        let unfinished = self.mind.agenda.parked_mut().forks.entry(fork).or_insert(1);
        *unfinished -= 1;
        if *unfinished > 0 && needs_all {
            return self.recycle(intention);
        }
        self.end_fork(fork);
        intention.advance();
        self.proceed(intention);
    }

    /// Drops the branches that are still running.
    fn end_fork(&mut self, fork: u32) {
        if self.mind.agenda.parked_mut().forks.get(&fork).is_some_and(|&unfinished| unfinished > 0) {
            self.drop_intentions(|other| other.branches.iter().any(|branch| branch.fork == fork));
        }
        // Only now, because a sweep passes over all but one branch of a fork that is gone.
        self.mind.agenda.parked_mut().forks.remove(&fork);
    }

    /// Takes an intention out of the forks made by its frames from `depth` up, which are ending early.
    /// Gives false if it was a failing branch of `|||` with others left, and so must just end.
    pub(super) fn leave_forks(&mut self, intention: &mut Intention, depth: usize, is_failing: bool) -> bool {
        while let Some(branch) = intention.branches.pop_if(|branch| branch.depth >= depth) {
            let unfinished = self.mind.agenda.parked_mut().forks.entry(branch.fork).or_insert(1);
            *unfinished -= 1;
            if is_failing && !branch.needs_all && *unfinished > 0 {
                return false;
            }
            self.end_fork(branch.fork);
        }
        true
    }
}

fn loops_of(intention: &mut Intention) -> &mut Vec<Loop> {
    &mut intention.top_mut().extra.get_or_insert_default().loops
}
