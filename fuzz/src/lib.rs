//! Generated AgentSpeak programs, and what the fuzz targets share. `docs/testing.md` says how to use them.

mod generator;
#[cfg(feature = "engine")]
pub mod harness;
mod program;

pub use program::Program;

/// Starts each line that a generated program prints, which tells it from the interpreter's own messages.
pub const MARK: char = '#';
