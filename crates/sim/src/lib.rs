//! Whole runs: projects, the clock, rounds and mail.
//!
//! A run is a function of its files and its seed. Threads, the wall clock, addresses and hash order
//! never reach the result. This crate knows nothing of terminals: a run speaks to an [`Observer`].

mod crew;
mod effects;
mod files;
mod java;
mod options;
mod population;
mod project;
mod roster;
mod simulation;
pub mod testing;

pub use files::write_whole;
pub use options::{Observer, Options, Stop, Summary, Transcript};
pub use project::{Errors, Project};
pub use simulation::Simulation;
