//! Whole runs: projects, the clock, rounds, mail, and the ticks that join agents to a world.
//!
//! A run is a function of its files and its seed. Threads, the wall clock, addresses and hash order
//! never reach the result. This crate knows nothing of terminals: a run speaks to an [`Observer`].

mod crew;
mod dialogue;
mod effects;
mod files;
mod foresight;
mod inspection;
mod java;
mod measures;
mod options;
mod outline;
mod percepts;
mod population;
mod project;
mod record;
mod roster;
mod simulation;
mod steering;
pub mod testing;
mod ticks;
mod weights;

pub use dialogue::Told;
pub use files::write_whole;
pub use options::{Observer, Options, Stop, Summary, Transcript};
pub use project::{Errors, Loader, Project};
pub use record::{Future, Moment, Record};
pub use simulation::Simulation;
