//! What the minds without goals share. Each architecture offers ranked options; the plans in `policy.asl` take one,
//! and ask again. `ranking` is the place to start reading.

mod builtins;
mod inspection;
mod preemption;
mod ranking;
mod taking;

use std::sync::Arc;

pub(crate) use builtins::POLICY;
use mopsus_logic::{Digest, Term, atom};
use mopsus_syntax::{Diagnostic, Source, Span};
pub(crate) use preemption::Verdict;
pub(crate) use ranking::{Moment, Offer};

use crate::Agent;
use crate::bdi::{Alarm, Intention, Mind};
use crate::intentions::Intentions;
use crate::layers::Control;
use crate::lookahead::Effort;
use crate::skills::{Route, Skills};
use crate::temporal::{State, Timeline};

pub(crate) type Done<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    /// Best first.
    options: Vec<Proposal>,
    /// When they were ranked, unless one has been taken since.
    ranked: Option<Instant>,
    /// Time alone may bring a better one.
    is_restless: bool,
    cycles_waited: u32,
    taken: Option<Taken>,
    /// A tick has room for one choice of a reactive architecture. This one has had it.
    spent: Option<u64>,
    /// Each layer and subject that has failed under these beliefs, and is not chosen again while they stay.
    stalled: (Digest, Vec<[Term; 2]>),
    net_utility: f64,
    pub effort: Effort,
    pub skills: Skills,
    pub intentions: Intentions,
    pub timeline: Timeline,
    pub control: Control,
}

/// A mind that is asked twice at one of these gives the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instant {
    pub tick: u64,
    pub beliefs: Digest,
}

#[derive(Clone, Debug)]
struct Taken {
    option: Proposal,
    at: Instant,
    /// The subject of the best option, from which only foresight departs.
    favourite: Term,
    is_running: bool,
    /// When it last was clear that nothing outranks it.
    confirmed: Instant,
}

/// One thing that a mind could do next.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    /// An action, a goal, or the head of a behaviour.
    pub subject: Term,
    pub deed: Deed,
    pub layer: Term,
    /// It compares only with those of the same layer.
    pub score: f64,
    /// The milliseconds that finding it took.
    pub price: f64,
    /// Of the declaration that it comes from.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Deduced,
    Operator {
        /// Of this step alone.
        utility: f64,
    },
    Skill(Arc<Route>),
    Behaviour {
        /// Among all behaviours.
        place: usize,
        /// Whose plan is its body. Without one, its head is an action.
        goal: Option<Term>,
        is_eager: bool,
    },
    Intention {
        /// Its plan has had its turn in this tick.
        is_resting: bool,
    },
    /// There is none if the temporal rules contradict each other.
    State(Option<Arc<State>>),
}

pub(crate) fn source() -> &'static Source {
    Source::new("policy.asl", "policy.asl", include_bytes!("policy.asl"))
}

impl Policy {
    /// Something other than a belief has changed what it would choose.
    pub fn rethink(&mut self) {
        self.ranked = None;
    }

    pub fn subject_at(&self, place: usize) -> &Term {
        &self.options[place].subject
    }

    /// Of what it keeps beside the beliefs, as seen from `tick`.
    pub fn digest(&self, tick: u64) -> Digest {
        (self.skills.digest())
            .and(self.intentions.digest(tick))
            .and(self.timeline.digest(tick))
            .and(self.spent == Some(tick))
    }
}

impl Intention {
    /// It runs the plans of `policy.asl`, and so whatever option has been taken.
    pub fn is_of_policy(&self) -> bool {
        self.frames.first().is_some_and(|first| first.heading.name.namespace() == atom!("mopsus"))
    }
}

impl Mind {
    pub fn policy(&mut self) -> &mut Policy {
        self.policy.get_or_insert_default()
    }

    /// There is to be a cycle at this time.
    pub fn nudge(&mut self, time: u64) {
        if !self.agenda.has_alarm_at(time) {
            self.agenda.set_alarm(time, Alarm::Nudge);
        }
    }
}

impl Agent {
    /// What its mind has counted by `tick`, under the names of the measures.
    pub fn counts(&self, tick: u64) -> Vec<(&'static str, f64)> {
        let Some(policy) = &self.mind.policy else { return Vec::new() };
        let (declared, Effort { nodes, imagined }) = (self.mind.library.declared, policy.effort);
        let of_lookahead =
            [("net_utility", policy.net_utility), ("nodes", nodes as f64), ("imagined", imagined as f64)];
        let of_skills =
            (!declared.skills.decompositions.is_empty()).then(|| ("reward", policy.skills.total(tick)));
        of_lookahead.into_iter().filter(|_| !declared.lookahead.minds.is_empty()).chain(of_skills).collect()
    }
}
