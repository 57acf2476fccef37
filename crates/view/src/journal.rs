//! What one agent did in a stretch of the past, found by running that stretch again.

use mopsus_logic::Term;
use mopsus_mind::{Decision, Glimpse, Sight, Watch};
use mopsus_sim::{Future, Moment, Observer, Record};

use crate::timeline::{Patience, State, Timeline};

const MOST_ENTRIES: usize = 300_000;

/// A point in a run: a time, in microseconds, on the way from one position to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cursor {
    pub position: u64,
    pub time: u64,
}

impl Cursor {
    /// Just as the run arrives at a position. Nothing comes before the first.
    pub fn at(position: u64) -> Option<Cursor> {
        Some(Cursor { position: position.checked_sub(1)?, time: u64::MAX })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub at: Cursor,
    pub what: What,
}

#[derive(Clone, Debug)]
pub(crate) enum What {
    Sight(Sight),
    Attempt(Term),
    Failure(Term, String),
    /// Each has the other agent, the performative and the content.
    Sent([Term; 3]),
    Received([Term; 3]),
    Print(String),
    Decision(Decision),
    Tried(Future),
    Chosen(Term, Future),
    /// The condition that was asked about has come to hold: in the cycle just over, or between cycles.
    Gained {
        is_in_cycle: bool,
    },
}

/// Oldest first.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    pub entries: Vec<Entry>,
    /// The position that it starts from.
    pub since: u64,
}

struct Recorder<'a> {
    agent: &'a str,
    watch: Watch,
    /// Of the latest glimpse. What a cycle does is told after the glimpse of its step.
    at: Cursor,
    holds: bool,
    entries: Vec<Entry>,
}

impl Recorder<'_> {
    fn test(&mut self, holds: bool, is_in_cycle: bool) {
        let is_gained = !std::mem::replace(&mut self.holds, holds) && holds;
        self.entries.extend(is_gained.then_some(Entry { at: self.at, what: What::Gained { is_in_cycle } }));
    }
}

impl Observer for Recorder<'_> {
    fn wants_records(&self) -> bool {
        true
    }

    fn record(&mut self, moment: Moment, record: Record) {
        let is_own = |agent: &Term| agent.text() == Some(self.agent);
        let what = match record {
            Record::Attempt { agent, action } if is_own(agent) => What::Attempt(action.clone()),
            Record::Outcome { agent, action, failure: Some(why) } if is_own(agent) => {
                What::Failure(action.clone(), why.into())
            }
            Record::Mail { from, to, performative, content } if is_own(from) => {
                What::Sent([to, performative, content].map(Term::clone))
            }
            Record::Mail { from, to, performative, content } if is_own(to) => {
                What::Received([from, performative, content].map(Term::clone))
            }
            Record::Print { agent, text } if agent == self.agent => What::Print(text.into()),
            Record::Decision { agent, decision } if is_own(agent) => What::Decision(decision.clone()),
            Record::Tried { agent, future, .. } if is_own(agent) => What::Tried(future.clone()),
            Record::Chosen { agent, goal, future } if is_own(agent) => {
                What::Chosen(goal.clone(), future.clone())
            }
            _ => return,
        };
        let is_from_outside = matches!(what, What::Failure(..) | What::Received(_));
        let time = if is_from_outside { moment.time.as_micros() as u64 } else { self.at.time };
        self.entries.push(Entry { at: Cursor { time, ..self.at }, what });
    }

    fn watch(&self) -> Option<&Watch> {
        Some(&self.watch)
    }

    fn glimpse(&mut self, _: &Term, Glimpse { time, sight }: Glimpse) {
        self.at.time = time;
        match sight {
            Sight::Test { holds, .. } => self.test(holds, true),
            sight => self.entries.push(Entry { at: self.at, what: What::Sight(sight) }),
        }
    }
}

/// Whose past to go over, and what to look out for.
#[derive(Clone, Copy)]
pub(crate) struct Inquest<'a> {
    pub agent: &'a str,
    pub condition: Option<&'a Term>,
    pub close_ups: &'a [u64],
}

impl<'a> Inquest<'a> {
    pub fn of(agent: &'a str) -> Self {
        Inquest { agent, condition: None, close_ups: &[] }
    }
}

pub(crate) fn holds(state: &State, agent: Option<&str>, condition: &Term) -> bool {
    state.simulation.solutions(agent, condition).is_ok_and(|solutions| !solutions.is_empty())
}

impl Timeline<'_> {
    /// From a state, up to the position `end` or the end of the run.
    pub fn hear(&self, inquest: Inquest, mut state: State, end: u64) -> Vec<Entry> {
        let Inquest { agent, condition, close_ups } = inquest;
        let Ok(id) = self.present.simulation.id_of(agent) else { return Vec::new() };
        let conditions = Vec::from_iter(condition.map(|condition| (id, condition.clone())));
        let watch = Watch { agent: Some(id), conditions, close_ups: close_ups.to_vec() };
        let holds_in =
            |state: &State| condition.is_some_and(|condition| holds(state, Some(agent), condition));
        let cursor = |state: &State| Cursor {
            position: state.position,
            time: state.simulation.moment().time.as_micros() as u64,
        };
        let mut recorder =
            Recorder { agent, watch, at: cursor(&state), holds: holds_in(&state), entries: Vec::new() };
        while state.position < end && state.stop.is_none() {
            recorder.at = cursor(&state);
            self.replay(&mut state, &mut (), &mut [&mut recorder]);
            recorder.at.time = cursor(&state).time;
            recorder.test(holds_in(&state), false);
        }
        recorder.entries
    }

    /// Goes back from `until` by ever longer stretches, until the journal has `enough`.
    pub fn recall(
        &self,
        inquest: Inquest,
        until: Option<Cursor>,
        patience: &Patience,
        enough: impl Fn(&[Entry]) -> bool,
    ) -> Journal {
        let Some(until) = until else { return Journal::default() };
        let (mut journal, mut stretch) = (Journal { entries: Vec::new(), since: until.position + 1 }, 1);
        loop {
            let start = journal.since.saturating_sub(stretch);
            let mut entries = self.hear(inquest, self.state_at(start), journal.since);
            entries.retain(|entry| entry.at <= until);
            stretch *= if entries.len() < MOST_ENTRIES / 16 && stretch < 1024 { 2 } else { 1 };
            entries.append(&mut journal.entries);
            journal = Journal { entries, since: start };
            if start == 0
                || enough(&journal.entries)
                || journal.entries.len() > MOST_ENTRIES
                || patience.is_over()
            {
                return journal;
            }
        }
    }

    /// All that is to be seen of one cycle.
    pub fn close_up(&self, agent: &str, at: Cursor) -> Vec<Sight> {
        let inquest = Inquest { close_ups: &[at.time], ..Inquest::of(agent) };
        let entries = self.hear(inquest, self.state_at(at.position), at.position + 1).into_iter();
        let sight = |entry: Entry| if let What::Sight(sight) = entry.what { Some(sight) } else { None };
        entries.filter(|entry| entry.at == at).filter_map(sight).collect()
    }
}
