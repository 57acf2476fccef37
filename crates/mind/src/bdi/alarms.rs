//! What happens at the start of a cycle because time has passed, and what happens as an agent falls idle.

use mopsus_logic::{Term, atom};
use mopsus_syntax::TriggerKind;

use super::failure::Failure;
use super::{Alarm, Awaited, Event, Trigger, Turn};

/// Jason's agents notice that they are idle after this many microseconds.
const DOZE_AFTER: u64 = 50_000;

impl Turn<'_> {
    /// Tells whether anything came of it.
    #[inline(always)]
    pub(super) fn attend_to_waiting(&mut self) -> bool {
        let woke = self.mind.agenda.is_watched() && self.check_watchers();
        // The meta-events of those that woke are due in this same cycle.
        let is_due = self.mind.agenda.next_alarm().is_some_and(|time| time <= self.memory.now);
        if is_due {
            self.sound_alarms();
        }
        woke || is_due
    }

    #[inline(never)]
    fn sound_alarms(&mut self) {
        while let Some(alarm) = self.mind.agenda.take_alarm_due(self.memory.now) {
            match alarm {
                Alarm::Timeout(id) => self.time_out(id),
                Alarm::Served(id, outcome) => self.end_request(id, outcome.map_err(Failure::Fault)),
                Alarm::Acted(ticket, outcome) => self.end_action(ticket, outcome),
                Alarm::Raise(event) => self.mind.post(event),
                Alarm::Meta(trigger) => self.mind.post_meta(trigger),
                Alarm::Deadline(goal, intention) => self.fail_goals(&goal, intention, || Failure::Deadline),
                Alarm::Nudge => {}
                Alarm::Doze => {
                    self.mind.agenda.parked_mut().doze = None;
                    self.mind.is_dozing = true;
                    self.signal(atom!("jag_sleeping"));
                }
            }
        }
    }

    pub(super) fn end_request(&mut self, id: u32, outcome: Result<Term, Failure>) {
        let Some((mut intention, wait)) = self.unpark(id) else { return };
        match (outcome, &wait.awaited) {
            (Err(failure), _) => self.fail(intention, failure),
            (Ok(result), Awaited::Service(Some(pattern))) if !self.bind(&mut intention, pattern, &result) => {
                self.fail(intention, Failure::Action);
            }
            _ => self.end_wait(intention, &wait),
        }
    }

    fn signal(&mut self, name: &Term) {
        self.mind.post(Event::external(Trigger::of(
            TriggerKind::BELIEVE,
            name,
            &self.memory.store.predicates,
        )));
    }

    /// Raises `+jag_awaking` if there is work after `+jag_sleeping`, and puts off the next of those.
    #[cold]
    pub(super) fn stir(&mut self) {
        let agenda = &self.mind.agenda;
        let doze = agenda.parked().and_then(|parked| parked.doze);
        let is_due = agenda
            .next_alarm()
            .is_some_and(|time| time <= self.memory.now && doze.is_none_or(|(at, _)| at != time));
        if !is_due && self.mind.mailbox.is_empty() && agenda.events.is_empty() && agenda.running.is_empty() {
            return;
        }
        if let Some(key) = self.mind.agenda.parked_mut().doze.take() {
            self.mind.agenda.cancel_alarm(key);
        }
        if std::mem::take(&mut self.mind.is_dozing) {
            self.signal(atom!("jag_awaking"));
        }
    }

    #[inline(always)]
    pub(super) fn fall_asleep(&mut self) {
        let mind = &mut *self.mind;
        if mind.library.uses.dozing && !mind.is_dozing && mind.agenda.parked_mut().doze.is_none() {
            mind.agenda.parked_mut().doze =
                Some(mind.agenda.set_alarm(self.memory.now + DOZE_AFTER, Alarm::Doze));
        }
    }
}
