//! What goes into a run, and what comes out.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use mopsus_logic::{Limits, Measures, Term};
use mopsus_mind::{Glimpse, Watch};
use mopsus_syntax::Diagnostic;

use crate::{Moment, Record};

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: u64,
    /// All cores if it is not given. It changes only how fast the run is.
    pub threads: Option<NonZeroUsize>,
    /// The simulated time at which to stop.
    pub until: Option<Duration>,
    /// The tick after which to stop.
    pub ticks: Option<u64>,
    /// When the simulated calendar starts, in milliseconds since 1970.
    pub epoch: i64,
    pub limits: Limits,

    pub max_agents: usize,
}

impl Default for Options {
    fn default() -> Options {
        const NEW_YEAR_2025: i64 = 1_735_689_600_000;
        Options {
            seed: 0,
            threads: None,
            until: None,
            ticks: None,
            epoch: NEW_YEAR_2025,
            limits: Limits::default(),

            max_agents: 2_000_000,
        }
    }
}

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Nothing more can happen.
    Idle,
    Ticks,
    Until,
    /// The head of the world's `stop` declaration.
    Declared(String),
    /// `.stopMAS`, with its exit status.
    Requested(i32),
    /// The diagnostic names the limit.
    Limit(Box<Diagnostic>),
    /// The world could not be set up, or could not create an agent.
    Broken(Box<Diagnostic>),
    /// The observer asked.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Stop::Idle => "idle",
            Stop::Ticks => "ticks",
            Stop::Until => "until",
            Stop::Declared(reason) => reason,
            Stop::Broken(_) => "error",
            Stop::Requested(_) => "stopMAS",
            Stop::Limit(_) => "limit",
            Stop::Interrupted => "interrupted",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub stop: Stop,
    pub seed: u64,
    pub ticks: u64,
    /// Simulated.
    pub time: Duration,
    pub measures: Measures,
    /// Warnings that were not reported, because their place had been often enough.
    pub repeated_warnings: u64,
}

/// Hears what a run has to say, in an order that does not depend on threads.
pub trait Observer {
    /// An agent printed. The pieces together end with a line break, unless the agent is quiet.
    fn print(&mut self, _pieces: &[&str]) {}
    /// An agent called `.log`.
    fn log(&mut self, _agent: &str, _text: &str) {}
    fn report(&mut self, _diagnostic: &Diagnostic) {}

    /// The simulated clock is about to reach `time`. The run ends if this is false.
    fn may_reach(&mut self, _time: Duration) -> bool {
        true
    }

    /// It is to hear [`Observer::record`]s. This is asked each time that the run goes on.
    fn wants_records(&self) -> bool {
        false
    }

    /// It is to hear the records of mail, even if no others.
    fn wants_mail(&self) -> bool {
        false
    }

    fn record(&mut self, _moment: Moment, _record: Record) {}

    /// The agents that it is to hear [`Observer::glimpse`]s of.
    fn watch(&self) -> Option<&Watch> {
        None
    }

    fn glimpse(&mut self, _agent: &Term, _glimpse: Glimpse) {}

    /// It is to hear the measures at tick 0 and after each tick. If not, they are read only at the end.
    fn wants_measures(&self) -> bool {
        false
    }

    fn measured(&mut self, _moment: Moment, _measures: &Measures) {}
}

/// Hears nothing.
impl Observer for () {}

/// An observer that keeps everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub printed: String,
    /// Logs and diagnostics.
    pub remarks: String,
}

impl Observer for Transcript {
    fn print(&mut self, pieces: &[&str]) {
        self.printed.extend(pieces.iter().copied());
    }

    fn log(&mut self, agent: &str, text: &str) {
        self.remarks += &format!("[{agent}] {text}\n");
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.remarks += &format!("{diagnostic}\n");
    }
}
