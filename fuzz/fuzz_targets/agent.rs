//! Parses, compiles and checks any bytes as an agent file.

#![no_main]

use mopsus_fuzz::harness::{load, source, word};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    mopsus_syntax::parse_agent(source(bytes)).1.iter().for_each(word);
    let _ = load(&[("main.asl", bytes)], &["main.asl"], |_| {});
});
