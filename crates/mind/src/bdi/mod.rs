//! Jason's architecture: events select plans, and plans stack up as intentions.
//!
//! The data is in `plan`, `library`, `event`, `intention` and `agenda`. The other modules are the parts
//! of a [`Turn`]; `cycle` is the place to start reading.

mod acting;
mod agenda;
mod alarms;
mod beliefs;
mod body;
mod call;
mod concepts;
mod control;
mod cycle;
mod event;
mod explain;
mod failure;
mod finish;
mod flow;
pub(crate) mod foresight;
pub(crate) mod inspection;
mod intention;
mod library;
mod mail;
mod meta;
mod plan;
mod rivals;
mod select;
mod step;
mod subplans;
mod waiting;

pub(crate) use agenda::{Agenda, Alarm, Standing};
pub(crate) use beliefs::believe;
pub(crate) use body::Action;
pub(crate) use control::Command;
pub(crate) use event::{Event, Heading, Occasion, Trigger};
pub(crate) use intention::Intention;
pub(crate) use library::Library;
pub(crate) use mail::understands;
use mopsus_logic::{Board, Machine, Memory, Term};
pub(crate) use plan::{Plan, PlanCompiler};
use triomphe::Arc;
pub(crate) use waiting::{Awaited, Question, Wait, after};

use crate::queue::Queue;
use crate::{AgentId, Effect, Message, Settings, Society};

/// An agent's state, apart from what the machine works on.
#[derive(Clone, Debug)]
pub(crate) struct Mind {
    pub id: AgentId,
    /// `source(Name)`, for its mail.
    pub source: Term,
    pub settings: Settings,
    pub library: Arc<Library>,
    pub agenda: Agenda,
    pub mailbox: Queue<Message>,
    /// Its actions take their serial numbers from here too.
    pub messages_sent: u32,
    /// How many events the first message must still let pass, if it is one that waits its turn.
    mail_delay: Option<u32>,
    /// It has raised `+jag_sleeping`, and not yet `+jag_awaking`.
    is_dozing: bool,
    /// The edition that its beliefs have. A sleeping agent falls behind.
    pub board: Option<Arc<Board>>,
    pub has_lost_percept: bool,
    pub foresight: Option<Box<foresight::Foresight>>,
    pub policy: Option<Box<crate::policy::Policy>>,
}

impl Mind {
    pub fn new(library: Arc<Library>) -> Mind {
        let (settings, agenda, mailbox) = Default::default();
        let source = mopsus_logic::own_source().clone();
        Mind {
            id: 0,
            source,
            settings,
            library,
            agenda,
            mailbox,
            messages_sent: 0,
            mail_delay: None,
            is_dozing: false,
            board: None,
            has_lost_percept: false,
            foresight: None,
            policy: None,
        }
    }
}

/// A worker's scratch space, apart from its machine.
#[derive(Default)]
pub(crate) struct Desk {
    pub effects: Vec<(AgentId, Effect)>,
    /// What internal actions have asked for, to be done once the machine is free.
    pub commands: Vec<Command>,
    pub ends_turn: bool,
    /// The cycle can be undone, should it ask about the future.
    may_ask: bool,
    /// The agent at work is to tell of what it does.
    pub is_watched: bool,
    /// What its beliefs were when the conditions of the watch were last tested.
    tested: Option<mopsus_logic::Digest>,
    /// A goal's arguments, on their way to its frame.
    args: Vec<Term>,
    /// Finished intentions, whose stacks are worth using again.
    #[allow(clippy::vec_box)]
    spare: Vec<Box<Intention>>,
}

/// One agent at work.
pub(crate) struct Turn<'a> {
    pub memory: &'a mut Memory,
    pub mind: &'a mut Mind,
    pub machine: &'a mut Machine,
    pub desk: &'a mut Desk,
    pub society: &'a dyn Society,
}

/// The host for a query of `$turn`, made for an intention, an event, both or neither.
macro_rules! scope {
    ($turn:expr, $intention:expr, $event:expr) => {
        &mut $crate::actions::Scope {
            mind: $turn.mind,
            desk: $turn.desk,
            society: $turn.society,
            intention: $intention,
            event: $event,
        }
    };
}
use scope;
