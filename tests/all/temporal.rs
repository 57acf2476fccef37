//! The Snow White of the example is fair and safe, whoever asks and whenever they do.

use std::fs;

use mopsus::Options;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{folder_of, lines_of, run};

/// A world would take one gift a tick, and so hide two in one state. These plans stand in for it.
const WITNESS: &str = r#"+!give(Dwarf) <- .now(Tick); .print(Tick, " ", Dwarf)."#;
/// A request takes a tick to arrive, and `last` takes another.
const DELAY: usize = 2;

/// The tick and the dwarf of each gift, when each dwarf asks in the ticks of his list.
fn gifts(asks: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let snow_white = fs::read_to_string("examples/snow_white/snow_white.asl").unwrap() + WITNESS;
    let script = |(dwarf, ticks): (usize, &Vec<usize>)| format!("asks(dwarf{dwarf}, {dwarf}, {ticks:?}).\n");
    let dwarf = asks.iter().enumerate().map(script).collect::<String>()
        + "!ask. +!ask : .my_name(Me) & asks(Me, Number, Ticks)
              <- for (.member(Tick, Ticks)) { .wait(.due(Tick)); .broadcast(signal, ask(Number)) }.";
    let dwarves: String = (0..asks.len()).map(|dwarf| format!("dwarf{dwarf} dwarf.asl; ")).collect();
    let project = format!("MAS main {{ agents: snow_white; {dwarves} }}");
    let folder = folder_of(&[("main.mas2j", project), ("snow_white.asl", snow_white), ("dwarf.asl", dwarf)]);

    let (transcript, _) = run(folder.path(), Options { ticks: Some(100), ..Options::default() });
    assert_eq!(transcript.remarks, "");
    let gift = |line: &str| {
        let (tick, dwarf) = line.split_once(' ').unwrap();
        (tick.parse().unwrap(), dwarf.parse().unwrap())
    };
    lines_of("snow_white", &transcript.printed).into_iter().map(gift).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn snow_white_serves_each_asker_alone_and_nobody_else(
        asks in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..30_usize), 0..=20), 1..8),
    ) {
        let gifts = gifts(&asks);
        prop_assert!(gifts.windows(2).all(|pair| pair[0].0 < pair[1].0), "two at once: {:?}", gifts);

        for (dwarf, ticks) in asks.iter().enumerate() {
            for asked in ticks {
                // With the oldest first, each other dwarf goes before him once at most.
                let in_time = asked + DELAY..asked + DELAY + asks.len();
                let is_served = gifts.iter().any(|(tick, to)| *to == dwarf && in_time.contains(tick));
                prop_assert!(is_served, "{} asked in tick {} in vain: {:?}", dwarf, asked, gifts);
            }
        }

        let mut last_served = vec![0; asks.len()];
        for &(tick, dwarf) in &gifts {
            let meanwhile = last_served[dwarf] + 1..=tick;
            let has_asked = asks[dwarf].iter().any(|asked| meanwhile.contains(&(asked + DELAY)));
            prop_assert!(has_asked, "{} was served unasked in tick {}: {:?}", dwarf, tick, gifts);
            last_served[dwarf] = tick;
        }
    }
}
