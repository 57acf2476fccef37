//! What an agent can see of the rest of a run, and what it can do to it.

use mopsus_logic::reading::Files;
use mopsus_logic::{Board, Exceeded, Notice, Term};
use mopsus_syntax::{Diagnostic, Span};
use triomphe::Arc;

use crate::{Glimpse, Message, Watch};

/// An agent's place in the run. Mail and output take effect in this order.
pub type AgentId = u32;

/// The run as it stood when the round began.
pub trait Society: Sync {
    fn find(&self, name: &Term) -> Option<AgentId>;
    fn names(&self) -> Vec<Term>;
    /// Who has registered for a service, in the order that they did.
    fn providers(&self, service: &str) -> Vec<Term>;
    /// Trouble at this place has been reported often enough, so it need not be explained again.
    fn has_heard_enough(&self, span: Span) -> bool;
    /// This is a future that some agent is simulating.
    fn is_imagined(&self) -> bool;
    /// It is not itself the future that a question about the future is put to.
    fn answers_questions(&self) -> bool;

    /// Someone wants to hear of [`Decision`]s.
    fn is_recorded(&self) -> bool;

    /// How this agent is watched, if it is.
    fn watch(&self, agent: AgentId) -> Option<&Watch>;

    /// In microseconds.
    fn tick_length(&self) -> u64;

    fn files(&self) -> &dyn Files;

    /// What every agent perceives. There is none if there is nowhere to act.
    fn board(&self) -> Option<&Arc<Board>>;
}

/// These take place when the round ends.
#[derive(Debug)]
pub enum Effect {
    Mail(AgentId, Message),
    Broadcast(Message),
    /// An action, as a portable term, and its ticket for [`crate::Agent::end_action`].
    Act(Term, u64),
    /// It has removed a belief that it perceived. See [`crate::Agent::perceive_again`].
    LostPercept,
    /// It cannot go on until its [`crate::Agent::dilemma`] or [`crate::Agent::question`] is settled.
    Ponder,
    /// It drew a number in an imagined future.
    Guess,
    /// It is set up wrongly, so the run must end.
    Broken(Box<Diagnostic>),
    /// Never a warning: that comes as a report, with its place.
    Output(Notice),
    Report(Box<Diagnostic>),
    Decision(Box<Decision>),
    Glimpse(Box<Glimpse>),
    Request(Box<Request>),
    Exceeded(Box<(Exceeded, Span)>),
}

/// What a mind has weighed or settled on, for a trace.
#[derive(Clone, Debug)]
pub struct Decision {
    pub kind: &'static str,
    /// An action, a goal, a skill or a behaviour.
    pub subject: Term,
    /// What is to come after it, or lies below it.
    pub sequel: Vec<Term>,
    pub numbers: Vec<(&'static str, f64)>,
}

impl Decision {
    pub(crate) fn about(
        kind: &'static str,
        subject: &Term,
        sequel: impl IntoIterator<Item = Term>,
    ) -> Decision {
        Decision { kind, subject: subject.clone(), sequel: sequel.into_iter().collect(), numbers: Vec::new() }
    }
}

/// Names the intention that made a request. See [`crate::Agent::answer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(crate) Option<u32>);

/// Each of these ends the turn, so that the agent's next step sees its result.
#[derive(Debug)]
pub enum Request {
    /// To be answered with the new agent's name.
    Create {
        name: String,
        file: Option<String>,
        ticket: Ticket,
        span: Span,
    },
    Clone {
        name: String,
        ticket: Ticket,
    },
    /// Times are in milliseconds.
    Kill {
        agent: AgentId,
        after: u64,
    },
    Stop {
        after: u64,
        status: i32,
    },
    Register(String),
    Deregister(String),
    Subscribe(String),
    /// To be answered with any term.
    Save {
        file: String,
        text: String,
        ticket: Ticket,
    },
}
