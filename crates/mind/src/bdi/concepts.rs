//! Keeps an agent's concepts up to date, and raises their events.

use mopsus_logic::News;
use mopsus_syntax::TriggerKind;

use super::Turn;
use crate::perceiving::{CYCLES_AN_EVENT, notices};

impl Turn<'_> {
    /// Tells whether any belief has changed.
    #[inline(never)]
    pub(super) fn update_concepts(&mut self) -> bool {
        if self.memory.store.journal().is_empty() && self.memory.store.is_settled() {
            return false;
        }
        self.ask(Default::default(), |asker| asker.settle());
        let News { removed, added, .. } = self.memory.store.take_news(|pred| notices(self.mind, pred));
        self.memory.store.renew_journal();

        removed.into_iter().for_each(|instance| self.mind.announce(TriggerKind::FORGET, instance));
        added.into_iter().for_each(|instance| self.mind.announce(TriggerKind::BELIEVE, instance));
        true
    }

    /// The events of concepts get the same head start as those of the percepts that they follow from.
    pub(super) fn take_in_percepts(&mut self) {
        let events = self.mind.agenda.events.len();
        self.update_concepts();
        let delay = CYCLES_AN_EVENT * (self.mind.agenda.events.len() - events) as u64;
        if delay > 0 {
            self.mind.agenda.put_off_outcomes(delay);
        }
    }
}
