//! Digests of an agent's state, by which foresight knows where it has been before.

use mopsus_logic::{Digest, Term};

use crate::Agent;
use crate::bdi::body::END;
use crate::bdi::intention::Frame;
use crate::bdi::{Alarm, Event, Intention, Plan};

/// Where an agent with a dilemma stands.
#[derive(Clone, Debug)]
pub struct Standpoint {
    /// Its beliefs and the goal.
    pub situation: Digest,
    /// What its intention has left to do after the goal: from nothing, with one more frame each.
    pub sequels: Vec<Digest>,
}

/// Sub-plans may have no label, and added plans no place.
pub(super) fn of_plan(plan: &Plan) -> Digest {
    Digest::of(plan.label().bare()).and(plan.start().start)
}

pub(super) fn of_slots(digest: Digest, slots: &[Option<Term>]) -> Digest {
    slots
        .iter()
        .fold(digest, |digest, slot| slot.as_ref().map_or(digest.and(0u64), |value| digest.and_term(value)))
}

/// It only waits for its subgoal, to return at once. A goal that ends by calling another thus adds nothing.
pub(super) fn is_spent(frame: &Frame) -> bool {
    frame.step().is_none_or(|step| step.next == END)
        && frame.extra.as_ref().is_none_or(|extra| extra.interrupted.is_empty())
}

/// `is_calling` says that the top frame waits for a subgoal, as those below it do.
fn sequels(intention: &Intention, is_calling: bool) -> impl Iterator<Item = Digest> {
    let top = intention.frames.len() - usize::from(!is_calling);
    let unspent =
        intention.frames.iter().enumerate().filter(move |&(depth, frame)| depth >= top || !is_spent(frame));
    unspent.scan(Digest::default(), |digest, (depth, frame)| {
        let passes = frame.extra.iter().flat_map(|extra| &extra.loops).map(|each| each.passes);
        let place = passes.fold(digest.and(of_plan(frame.plan())).and(frame.pc), Digest::and);
        *digest = of_slots(place, intention.slots_of(depth));
        Some(*digest)
    })
}

fn of_event(event: &Event) -> Digest {
    let (trigger, sequel) =
        (&event.trigger, event.intention.as_ref().and_then(|own| sequels(own, true).last()));
    sequel.unwrap_or_default().and(trigger.kind.index() as u64).and_term(&trigger.literal.term)
}

impl Agent {
    /// It must have a dilemma.
    pub fn standpoint(&self) -> Standpoint {
        let event = self.mind.agenda.events.front().expect("a dilemma has its event");
        let later = event.intention.iter().flat_map(|own| sequels(own, true));
        let owed = self.mind.policy.iter().map(|policy| policy.timeline.digest(u64::MAX));
        Standpoint {
            situation: owed.fold(self.memory.digest().and_term(&event.trigger.literal.term), Digest::and),
            sequels: [Digest::default()].into_iter().chain(later).collect(),
        }
    }

    /// Of all that its future depends on at time `now`, with timers to the millisecond. It leaves out the
    /// [`Standpoint::sequels`] of a dilemma.
    pub fn digest(&self, now: u64, tick_length: u64) -> Digest {
        let (mind, agenda) = (&self.mind, &self.mind.agenda);
        let of_intention =
            |own: &Intention| sequels(own, false).last().unwrap_or_default().and(own.is_suspended);
        let of_alarm = |(time, alarm): (u64, &Alarm)| {
            match alarm {
                Alarm::Raise(event) => of_event(event),
                Alarm::Acted(_, outcome) => Digest::default().and(outcome.is_ok()),
                _ => Digest::default(),
            }
            .and(time.saturating_sub(now).saturating_add(500) / 1000)
        };
        let mut events = agenda.events.iter().chain(agenda.held());
        let pondered = events
            .by_ref()
            .take(mind.has_dilemma().into())
            .map(|event| Digest::of(&event.trigger.literal.term))
            .sum::<Digest>();
        let time = if mind.library.uses.clock { now / 1000 } else { 0 };
        let in_order = (events.map(of_event))
            .chain(agenda.running.iter().map(|own| of_intention(own)))
            .chain(mind.mailbox.iter().map(crate::Message::digest));
        let unordered: Digest = agenda.waiting().map(of_intention).chain(agenda.alarms().map(of_alarm)).sum();
        in_order.fold(
            self.memory
                .digest()
                .and(unordered)
                .and(pondered)
                .and(
                    mind.policy.as_ref().map_or(Digest::default(), |policy| policy.digest(now / tick_length)),
                )
                .and(mind.library.edits)
                .and(time),
            Digest::and,
        )
    }
}
