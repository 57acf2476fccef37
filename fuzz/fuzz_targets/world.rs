//! Loads any bytes as a world file, and runs it with an agent that tries some common actions.

#![no_main]

use mopsus_fuzz::harness::{load, run};

const AGENT: &[u8] = b"
    !try([go, rest, move(1, 0), move(north), step, pick(cup), go(inn)]).
    +!try([Action | Rest]) <- !!try(Rest); Action.
    -!try(_).";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = load(&[("main.world", bytes), ("main.asl", AGENT)], &["main.asl", "main.world"], run);
});
