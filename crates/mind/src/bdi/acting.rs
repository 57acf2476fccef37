//! Steps that act on the world, and wait to hear how that ended.

use mopsus_logic::{Literal, own_source};

use super::body::Subject;
use super::failure::Failure;
use super::{Awaited, Intention, Turn, Wait};
use crate::Effect;
use crate::policy::Verdict;

impl Turn<'_> {
    #[inline(never)]
    pub(super) fn act_on_world(&mut self, intention: Box<Intention>, action: &Subject) {
        let Literal { term, annots, .. } =
            match self.with_literal::<true, _>(&intention, action, |literal, _, _| literal) {
                Ok(action) => action,
                Err(failure) => return self.fail(intention, failure),
            };
        if self.mind.library.uses.preemption && intention.is_of_policy() {
            match self.judge_action(&term, intention.is_atomic()) {
                Verdict::Go => {}
                Verdict::Pause(time) => {
                    return self.wait(intention, Wait::new(Awaited::Deliberation).until(time));
                }
                Verdict::Abandon if intention.depth_of_option().is_none() => return self.carry_on(intention),
                Verdict::Abandon => {
                    self.make_ready(intention);
                    return self.abandon_option();
                }
            }
        }
        self.mind.messages_sent = self.mind.messages_sent.wrapping_add(1);
        let serial = self.mind.messages_sent;
        let wait = Wait::new(Awaited::Action(
            term.annotated(annots.iter().filter(|&annot| annot != own_source()).cloned()),
            serial,
        ));
        if self.society.board().is_none() {
            self.mind.agenda.parked_mut().refused = Some(intention.id);
            return self.wait(intention, wait);
        }

        self.emit(Effect::Act(
            self.memory.snapshot(&term).into_owned(),
            u64::from(intention.id) << 32 | u64::from(serial),
        ));
        self.wait(intention, wait);
    }

    /// With no world, an action fails when Jason's would: in the next cycle, between its event and its step.
    #[cold]
    pub(super) fn refuse_action(&mut self) -> bool {
        let parked = self.mind.agenda.parked_mut();
        let Some(id) = parked.refused.take() else { return false };
        let wait = parked.waiting.get(&id).and_then(|intention| intention.wait.as_ref());
        if wait.is_some_and(|wait| matches!(wait.awaited, Awaited::Action(..))) {
            self.end_request(id, Err(Failure::NoWorld));
        }
        true
    }

    /// The intention may have been dropped meanwhile, or made to move on.
    pub(super) fn end_action(&mut self, ticket: u64, outcome: Result<(), String>) {
        let (id, serial) = ((ticket >> 32) as u32, ticket as u32);
        let waiting = self.mind.agenda.parked().and_then(|parked| parked.waiting.get(&id));
        let wait = waiting.and_then(|intention| intention.wait.as_ref());
        if wait.is_some_and(|wait| matches!(wait.awaited, Awaited::Action(_, own) if own == serial)) {
            if self.mind.library.uses.preemption && waiting.is_some_and(|intention| intention.is_of_policy())
            {
                self.mind.policy().intentions.acted = Some(self.tick());
            }
            self.end_request(id, outcome.map(|()| mopsus_logic::Term::nil()).map_err(Failure::Refused));
        }
        // In a large world, most agents are between actions most of the time.
        self.mind.agenda.tidy();
    }
}
