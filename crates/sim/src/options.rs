//! What goes into a run, and what comes out.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use mopsus_logic::Limits;
use mopsus_syntax::Diagnostic;

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: u64,
    /// All cores if it is not given. It changes only how fast the run is.
    pub threads: Option<NonZeroUsize>,
    /// The simulated time at which to stop.
    pub until: Option<Duration>,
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
    Until,
    /// `.stopMAS`, with its exit status.
    Requested(i32),
    /// The diagnostic names the limit.
    Limit(Box<Diagnostic>),
    /// The observer asked.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Stop::Idle => "idle",
            Stop::Until => "until",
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
    /// Simulated.
    pub time: Duration,
    /// Warnings that were not reported, because their place had been often enough.
    pub repeated_warnings: u64,
}

/// Hears what a run has to say, in an order that does not depend on threads.
pub trait Observer {
    /// An agent printed. The pieces together end with a line break, unless the agent is quiet.
    fn print(&mut self, pieces: &[&str]);
    /// An agent called `.log`.
    fn log(&mut self, agent: &str, text: &str);
    fn report(&mut self, diagnostic: &Diagnostic);

    /// The simulated clock is about to reach `time`. The run ends if this is false.
    fn may_reach(&mut self, _time: Duration) -> bool {
        true
    }
}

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
