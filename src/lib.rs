//! Mopsus runs agents written in Jason's AgentSpeak, and their worlds, fast and reproducibly.
//!
//! Load a [`Project`], start a [`Simulation`] of it, and run that for an [`Observer`]:
//!
//! ```
//! use mopsus::{Options, Project, Simulation, Stop, Transcript};
//!
//! let project = Project::load(&["examples/auction"])?;
//! let mut transcript = Transcript::default();
//! let summary = Simulation::new(&project, Options::default()).run(&mut transcript);
//!
//! assert_eq!(summary.stop, Stop::Idle);
//! assert!(transcript.printed.contains("[auctioneer] the teapot goes to"));
//! # Ok::<(), mopsus::Errors>(())
//! ```
//!
//! - [`Project::set`] sets a parameter, or the number of agents of a kind.
//! - [`Simulation::step`] runs a few ticks. Between steps, [`Simulation::query`] and [`Simulation::measures`]
//!   look inside, and [`Simulation::fork`] makes an independent copy.
//! - [`Simulation::ask`] and [`Simulation::tell`] put questions and facts to an agent.
//! - A [`Loader`] adds internal actions written in Rust, and a world written in Rust: an [`Environment`].
//! - An [`Observer`] can also hear each tick's measures, and a [`Record`] of all that happens.
//!
//! `docs/embedding.md` describes these, and `examples/embedding.rs` shows them at work.

#[doc(hidden)]
pub mod cli;
pub mod reference;

// The command line is a client of the API like any other.
extern crate self as mopsus;

pub use mopsus_experiment as experiment;
pub use mopsus_logic::builtins::{Argument, Fault, Outcome};
pub use mopsus_logic::{Call, Limits, Measures, Random, Term};
pub use mopsus_mind::{Decision, Weights};
pub use mopsus_sim::{
    Errors, Future, Loader, Moment, Observer, Options, Project, Record, Simulation, Stop, Summary, Told,
    Transcript, testing,
};
pub use mopsus_syntax::{Diagnostic, Severity};
pub use mopsus_world::{Environment, Surroundings};
