//! What happens in a run, for an observer that traces it.

use std::time::Duration;

use mopsus_logic::Term;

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
    /// Of one agent, or of all.
    Percepts {
        agent: Option<&'a Term>,
        removed: &'a [Term],
        added: &'a [Term],
    },
}
