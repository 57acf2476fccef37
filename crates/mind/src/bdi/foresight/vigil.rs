//! What an agent watches for in a future that it imagines. Its turn ends as soon as that holds, so that the
//! run sees even a belief that lasts for one step.

use mopsus_logic::Term;

use crate::bdi::Turn;
use crate::{Agent, Society, Worker};

#[derive(Clone, Debug)]
pub(super) enum Vigil {
    /// Those that have held ever since the present are excused for now, or the agent could not leave them.
    Problems {
        excused: Vec<Term>,
    },
    Condition(Term),
}

impl Agent {
    /// Watches for a portable condition or, without one, for its declared problems.
    pub fn keep_vigil(&mut self, condition: Option<&Term>, worker: &mut Worker, society: &dyn Society) {
        self.at_work(worker, society, |turn| {
            let has_problems = !turn.mind.library.declared.foresight.problems.is_empty();
            let for_problems = || has_problems.then(|| Vigil::Problems { excused: turn.problems() });
            turn.mind.foresight().vigil = condition.cloned().map(Vigil::Condition).or_else(for_problems);
        });
    }

    /// The condition with its bindings, or the head of a problem. Nothing is excused `at_end`.
    pub fn sighting(&mut self, at_end: bool, worker: &mut Worker, society: &dyn Society) -> Option<Term> {
        self.at_work(worker, society, |turn| turn.sighting(at_end))
    }
}

impl Turn<'_> {
    fn problems(&mut self) -> Vec<Term> {
        let problems = &self.mind.library.declared.foresight.problems;
        problems.iter().flat_map(|problem| self.ask(problem.span, |asker| asker.all(problem, &[]))).collect()
    }

    fn sighting(&mut self, at_end: bool) -> Option<Term> {
        match self.mind.foresight.as_ref()?.vigil.clone()? {
            Vigil::Condition(condition) => self.ask(Default::default(), |asker| asker.solution(&condition)),
            Vigil::Problems { excused } => {
                let (excused, new): (Vec<_>, Vec<_>) =
                    self.problems().into_iter().partition(|problem| !at_end && excused.contains(problem));
                self.mind.foresight().vigil = Some(Vigil::Problems { excused });
                new.into_iter().next()
            }
        }
    }

    /// A cycle of an agent that may be imagined, or may ask about its future.
    pub(in crate::bdi) fn cycle_with_foresight(&mut self, requeued: &mut usize) -> bool {
        let before = self.mind.foresight().vigil.is_some().then(|| self.memory.store.digest());
        let happened = match self.mind.library.uses.questions && self.society.answers_questions() {
            true => self.cycle_that_may_ask(requeued),
            false => self.extended_cycle(requeued),
        };
        if before.is_some_and(|before| before != self.memory.store.digest()) {
            self.desk.ends_turn |= self.sighting(false).is_some();
        }
        happened
    }
}
