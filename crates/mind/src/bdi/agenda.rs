//! Where events and intentions are kept: Jason's "circumstance".
//!
//! Each intention is in one place: an event, the running queue or the waiting room. What is atomic
//! stands at the front of its queue.

use std::collections::BTreeMap;

use mopsus_logic::Term;
use mopsus_logic::builtins::Fault;

use super::{Awaited, Event, Intention, Trigger};
use crate::queue::Queue;

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    pub events: Queue<Event>,
    pub running: Queue<Box<Intention>>,
    /// Boxed, since many agents never wait and there may be a million of them.
    parked: Option<Box<Parked>>,
    /// While an atomic intention waits, nothing else runs.
    pub atomic_waiting: u32,
    last_id: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Parked {
    pub waiting: BTreeMap<u32, Box<Intention>>,
    /// The events of suspended goals.
    pub held: Vec<Event>,
    /// By time, then by when they were set.
    alarms: BTreeMap<AlarmKey, Alarm>,
    alarms_set: u64,
    /// The intentions that wait for an event or a condition.
    pub watchers: BTreeMap<u32, Watch>,
    /// How many of those wait for an event.
    listeners: u32,
    /// The events raised since the watchers last looked.
    pub unseen: Vec<Trigger>,
    /// Which intention waits for the answer to which message.
    pub questions: BTreeMap<u32, u32>,
    /// For each fork, how many branches have not ended.
    pub forks: BTreeMap<u32, usize>,
    /// The intention that has just tried to act, with no world to act on.
    pub refused: Option<u32>,
    pub doze: Option<AlarmKey>,
}

#[derive(Clone, Debug)]
pub(crate) enum Watch {
    /// For a trigger like this.
    Events(Term),
    /// See [`mopsus_logic::Session::reads`].
    Reads(u64),
}

pub(crate) type AlarmKey = (u64, u64);

/// Something to do at the start of a cycle. At time 0, that is the next one.
#[derive(Clone, Debug)]
pub(crate) enum Alarm {
    /// This intention has waited long enough.
    Timeout(u32),
    /// This intention's request has been served.
    Served(u32, Result<Term, Box<Fault>>),
    /// The action with this ticket is over. The error says why it failed.
    Acted(u64, Result<(), String>),
    /// From `.at`.
    Raise(Event),
    Meta(Trigger),
    /// A goal's `hard_deadline` has passed. It names the intention, unless the goal got its own.
    Deadline(Term, Option<u32>),
    Doze,
    /// There is to be another cycle.
    Nudge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Running,
    Waiting,
    Suspended,
}

impl Agenda {
    pub fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    #[inline(always)]
    pub fn parked(&self) -> Option<&Parked> {
        self.parked.as_deref()
    }

    pub fn parked_mut(&mut self) -> &mut Parked {
        self.parked.get_or_insert_default()
    }

    /// Frees the waiting room if it is empty.
    pub fn tidy(&mut self) {
        self.parked.take_if(|parked| {
            parked.waiting.is_empty()
                && parked.held.is_empty()
                && parked.alarms.is_empty()
                && parked.forks.is_empty()
        });
    }

    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.parked().is_some_and(|parked| !parked.watchers.is_empty())
    }

    #[inline(always)]
    pub fn awaits_events(&self) -> bool {
        self.parked().is_some_and(|parked| parked.listeners > 0)
    }

    #[inline(always)]
    pub fn push_event(&mut self, event: Event) {
        if event.is_atomic() { self.events.push_front(event) } else { self.events.push_back(event) }
    }

    /// Its `is_urgent` must be set.
    #[inline(always)]
    pub fn push_running(&mut self, intention: Box<Intention>) {
        if intention.is_urgent {
            self.running.push_front(intention)
        } else {
            self.running.push_back(intention)
        }
    }

    #[inline(always)]
    pub fn has_urgent_intention(&self) -> bool {
        self.running.front().is_some_and(|first| first.is_urgent)
    }

    #[inline(always)]
    pub fn next_event(&mut self) -> Option<Event> {
        let first = self.events.front()?;
        let must_wait = self.has_urgent_intention() || self.atomic_waiting > 0 && !first.is_atomic();
        if must_wait { None } else { self.events.pop_front() }
    }

    #[inline(always)]
    pub fn next_intention(&mut self) -> Option<Box<Intention>> {
        if self.atomic_waiting > 0 && !self.has_urgent_intention() { None } else { self.running.pop_front() }
    }

    /// Its `wait` must be set.
    pub fn park(&mut self, intention: Box<Intention>) {
        self.atomic_waiting += u32::from(intention.is_atomic());
        let (parked, id) = (self.parked_mut(), intention.id);
        match intention.wait.as_ref().map(|wait| &wait.awaited) {
            Some(Awaited::Event { trigger, .. }) => {
                parked.watchers.insert(id, Watch::Events(trigger.clone()));
                parked.listeners += 1;
            }
            Some(Awaited::Condition { reads, .. }) => drop(parked.watchers.insert(id, Watch::Reads(*reads))),
            Some(Awaited::Answer(question)) => drop(parked.questions.insert(question.serial, id)),
            _ => {}
        }
        if let Some(key) = intention.wait.as_ref().and_then(|wait| wait.alarm) {
            parked.alarms.insert(key, Alarm::Timeout(id));
        }
        parked.waiting.insert(id, intention);
    }

    /// Undoes [`Agenda::park`].
    pub fn unpark(&mut self, id: u32) -> Option<Box<Intention>> {
        let parked = self.parked.as_mut()?;
        let intention = parked.waiting.remove(&id)?;
        self.atomic_waiting -= u32::from(intention.is_atomic());
        parked.listeners -= u32::from(matches!(parked.watchers.remove(&id), Some(Watch::Events(_))));
        if let Some(wait) = &intention.wait {
            wait.alarm.iter().for_each(|key| drop(parked.alarms.remove(key)));
            if let Awaited::Answer(question) = &wait.awaited {
                parked.questions.remove(&question.serial);
            }
        }
        Some(intention)
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Intention> {
        self.parked().into_iter().flat_map(|parked| parked.waiting.values()).map(|intention| &**intention)
    }

    pub fn held(&self) -> &[Event] {
        self.parked().map_or(&[], |parked| &parked.held)
    }

    /// Every intention here, in the order that Jason lists them.
    pub fn intentions(&self) -> impl Iterator<Item = (&Intention, Standing)> {
        let in_events =
            self.events.iter().filter_map(|event| Some((event.intention.as_deref()?, Standing::Running)));
        let held =
            self.held().iter().filter_map(|event| Some((event.intention.as_deref()?, Standing::Suspended)));
        let standing = |intention: &Intention| {
            if intention.is_suspended { Standing::Suspended } else { Standing::Waiting }
        };
        let waiting = self.waiting().map(move |intention| (intention, standing(intention)));
        in_events
            .chain(held)
            .chain(waiting)
            .chain(self.running.iter().map(|intention| (&**intention, Standing::Running)))
    }

    /// A key that no alarm has yet.
    pub fn alarm_key(&mut self, time: u64) -> AlarmKey {
        let parked = self.parked_mut();
        parked.alarms_set += 1;
        (time, parked.alarms_set)
    }

    pub fn set_alarm(&mut self, time: u64, alarm: Alarm) -> AlarmKey {
        let key = self.alarm_key(time);
        self.parked_mut().alarms.insert(key, alarm);
        key
    }

    pub fn cancel_alarms(&mut self, mut doomed: impl FnMut(&Alarm) -> bool) {
        self.parked_mut().alarms.retain(|_, alarm| !doomed(alarm));
    }

    /// The outcomes of actions that have ended come this much later.
    pub fn put_off_outcomes(&mut self, delay: u64) {
        let Some(parked) = &mut self.parked else { return };
        let later = |((time, serial), alarm)| {
            ((if matches!(alarm, Alarm::Acted(..)) { time + delay } else { time }, serial), alarm)
        };
        parked.alarms = std::mem::take(&mut parked.alarms).into_iter().map(later).collect();
    }

    pub fn alarms(&self) -> impl Iterator<Item = (u64, &Alarm)> {
        self.parked().into_iter().flat_map(|parked| &parked.alarms).map(|((time, _), alarm)| (*time, alarm))
    }

    pub fn has_alarm_at(&self, time: u64) -> bool {
        self.parked().is_some_and(|parked| parked.alarms.range((time, 0)..=(time, u64::MAX)).next().is_some())
    }

    pub fn cancel_alarm(&mut self, key: AlarmKey) {
        self.parked_mut().alarms.remove(&key);
    }

    #[inline(always)]
    pub fn next_alarm(&self) -> Option<u64> {
        self.parked()?.alarms.first_key_value().map(|((time, _), _)| *time)
    }

    pub fn take_alarm_due(&mut self, now: u64) -> Option<Alarm> {
        self.parked
            .as_mut()?
            .alarms
            .first_entry()
            .filter(|first| first.key().0 <= now)
            .map(|first| first.remove())
    }

    pub fn serve(&mut self, intention: u32, outcome: Result<Term, Box<Fault>>) {
        self.set_alarm(0, Alarm::Served(intention, outcome));
    }

    #[inline]
    pub fn weight(&self) -> usize {
        let parked = self
            .parked()
            .map_or(0, |parked| 4 * parked.waiting.len() + parked.held.len() + parked.alarms.len());
        self.events.len() + 4 * self.running.len() + parked
    }
}
