//! What happens in a run, for an observer that traces it.

use std::time::Duration;

use mopsus_logic::Term;
use mopsus_mind::Decision;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The tick that is being applied or, between ticks, the last one.
    pub tick: u64,
    /// Simulated.
    pub time: Duration,
}

#[derive(Clone, Copy, Debug)]
pub enum Record<'a> {
    /// A print or a log. The agent may be `world`.
    Print {
        agent: &'a str,
        text: &'a str,
    },
    Warning {
        agent: &'a str,
        text: &'a str,
    },
    /// Between two agents.
    Mail {
        from: &'a Term,
        to: &'a Term,
        performative: &'a Term,
        content: &'a Term,
    },
    Birth {
        agent: &'a Term,
        kind: &'a Term,
    },
    Death {
        agent: &'a Term,
    },
    /// An agent asks for an action, which a later tick applies.
    Attempt {
        agent: &'a Term,
        action: &'a Term,
    },
    /// An action goes on past its first tick.
    Begin {
        agent: &'a Term,
        action: &'a Term,
    },
    /// An action is over. It failed if there is a reason.
    Outcome {
        agent: &'a Term,
        action: &'a Term,
        failure: Option<&'a str>,
    },
    Event {
        event: &'a Term,
    },
    /// The world's facts changed, by the action or event whose record comes next.
    Fact {
        fact: &'a Term,
        is_added: bool,
    },
    /// Foresight has tried a future.
    Tried {
        agent: &'a Term,
        goal: &'a Term,
        future: &'a Future,
    },
    /// Foresight has taken a future, or has found none: its end is then `no_way` or `unknown`.
    Chosen {
        agent: &'a Term,
        goal: &'a Term,
        future: &'a Future,
    },
    /// A mind without goals has weighed or settled something.
    Decision {
        agent: &'a Term,
        decision: &'a Decision,
    },
    /// Of one agent, or of all.
    Percepts {
        agent: Option<&'a Term>,
        removed: &'a [Term],
        added: &'a [Term],
    },
}

/// One way that things may go, from a choice of plan on.
#[derive(Clone, Debug)]
pub struct Future {
    /// The label of the plan taken at each choice.
    pub plans: Vec<Term>,
    pub actions: Vec<Term>,
    /// `achieved` or `problem`, or what ran out: `horizon`, `certainty`, `budget` or `limit`.
    pub end: &'static str,
    pub problem: Option<Term>,
    pub certainty: f64,
}
