//! Runs the program that the generator makes of the bytes. It is well formed, so it must load.

#![no_main]

use mopsus_fuzz::Program;
use mopsus_fuzz::harness::{load, run};

libfuzzer_sys::fuzz_target!(|program: Program| {
    if let Err(errors) = load(&[("main.asl", program.to_string().as_bytes())], &["main.asl"], run) {
        panic!("a generated program does not load:\n{errors}");
    }
});
