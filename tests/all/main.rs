//! The tests of the whole product, as one binary so that the engine is linked once.

mod command_line;
mod determinism;
mod diagnostics;
mod files;
mod foresight;
mod limits;
mod manual;
mod programs;
mod support;
mod worlds;
