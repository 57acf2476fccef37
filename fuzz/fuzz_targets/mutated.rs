//! Runs any bytes as an agent file. The corpus starts from real programs and generated ones.

#![no_main]

use mopsus_fuzz::harness::{load, run};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = load(&[("main.asl", bytes)], &["main.asl"], run);
});
