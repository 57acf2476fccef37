//! Mopsus runs agents written in Jason's AgentSpeak, fast and reproducibly.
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

pub mod reference;

pub use mopsus_logic::builtins::{Argument, Fault, Outcome};
pub use mopsus_logic::{Call, Limits, Measures, Random, Term};
pub use mopsus_sim::{
    Errors, Loader, Moment, Observer, Options, Project, Record, Simulation, Stop, Summary, Transcript,
    testing,
};
pub use mopsus_syntax::{Diagnostic, Severity};
pub use mopsus_world::{Environment, Surroundings};
