//! Parses and loads any bytes as a project file, and runs it.

#![no_main]

use mopsus_fuzz::harness::{load, run, source, word};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = mopsus_syntax::project::parse(source(bytes)).inspect_err(word);
    let _ = load(&[("main.mas2j", bytes)], &["main.mas2j"], run);
});
