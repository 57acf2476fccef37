//! The tests of the whole product, as one binary so that the engine is linked once.

mod architectures;
mod command_line;
mod concepts;
mod determinism;
mod diagnostics;
mod files;
mod foresight;
mod inspector;
mod limits;
mod lookahead;
mod manual;
mod programs;
mod skills;
mod support;
mod sweep;
mod temporal;
mod worlds;
