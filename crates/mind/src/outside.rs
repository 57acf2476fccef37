//! What an agent can see of the rest of a run, and what it can do to it.

use mopsus_logic::{Exceeded, Notice, Term};
use mopsus_syntax::{Diagnostic, Source, Span};

use crate::Message;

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
    fn files(&self) -> &dyn Files;
}

pub trait Files {
    /// Finds and reads a source, looking also beside the file that includes it.
    fn source(&self, path: &str, includer: Option<&Source>) -> Result<&'static Source, Box<Diagnostic>>;
    /// Every file below a folder, sorted, each as `folder/rest`.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// These take place when the round ends.
#[derive(Debug)]
pub enum Effect {
    Mail(AgentId, Message),
    Broadcast(Message),
    /// Never a warning: that comes as a report, with its place.
    Output(Notice),
    Report(Box<Diagnostic>),
    Request(Box<Request>),
    Exceeded(Box<(Exceeded, Span)>),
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
