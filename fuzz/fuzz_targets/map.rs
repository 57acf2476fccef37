//! Reads any bytes as a map, and looks for cells and paths on it.

#![no_main]

use mopsus_fuzz::harness::{load, run};

const WORLD: &[u8] = br#"
    space at(_, X, Y)[map("ground.txt")].
    measure walls(N) : .count(.terrain(at, _, _, "@"), N).
    measure around(N) : .count(.around(at, 1, 1, 2, _, _), N).
    !walk.
    +!walk : .random_free(at, X, Y) & .random_free(at, U, V) & .path(at, X, Y, U, V, _, Length)
       <- +at(ann, X, Y); .print(Length).
    +!walk."#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = load(&[("ground.txt", bytes), ("main.world", WORLD)], &["helper.asl", "main.world"], run);
});
