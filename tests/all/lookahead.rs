//! Lookahead and partial knowledge against the paper's results, and against a plain search.

use mopsus::{Options, Summary};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::command_line::mopsus;
use crate::support::{measure, run_example, run_source};

fn example(name: &str, seed: u64, settings: &[(&str, &str)]) -> Summary {
    run_example(name, settings, Options { seed, ticks: Some(2_000), ..Options::default() })
}

#[test]
fn the_explorer_gains_what_the_papers_does() {
    let utility = |mode, seed| measure(&example("explorer", seed, &[("mode", mode)]), "me.net_utility");
    let mean = |mode| (0..10).map(|seed| utility(mode, seed)).sum::<f64>() / 10.0;
    assert_eq!((utility("figure10", 0), utility("figure11", 0)), (1288.0, 187.0));
    assert!(
        mean("opportunistic") >= 1200.0 && (150.0..=250.0).contains(&mean("goal")) && mean("random") < 0.0
    );
    let stormy = example("explorer", 0, &[("fire", "true"), ("rain", "true")]);
    assert!(stormy.stop.to_string() == "done" && stormy.ticks < 400, "{stormy:?}");
}

#[test]
fn the_explorer_answers_the_papers_questions() {
    let talk = "run examples/explorer --set mode=figure10 --talk examples/explorer/figures.talk";
    let ran = mopsus(".".as_ref(), &Vec::from_iter(talk.split(' ')));
    insta::assert_snapshot!(
        ran.output
            + &ran.errors.lines().filter(|line| line.starts_with("[talk]")).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn puzzles_take_the_fewest_steps() {
    for seed in 0..5 {
        let moves = ["3", "4"].map(|disks| measure(&example("hanoi", seed, &[("disks", disks)]), "moves"));
        let steps = ["3", "6", "9", "10", "13"]
            .map(|problem| measure(&example("logistics", seed, &[("problem", problem)]), "steps"));
        assert_eq!((moves, steps), ([7.0, 15.0], [3.0, 6.0, 9.0, 10.0, 13.0]));
    }
}

#[test]
fn the_collector_and_the_travellers_finish() {
    assert_eq!(example("colorballs", 0, &[("balls", "3")]).stop.to_string(), "solved");
    assert_eq!(example("travellers", 0, &[]).stop.to_string(), "solved");
}

/// From, to, the value, and whether it works only half the time.
type Door = (usize, usize, i32, bool);

/// Each door's best expected sum, by a search of the whole tree.
fn scores(doors: &[Door], rewards: &[i32], room: usize, levels: usize) -> Vec<f64> {
    let onward = |room| {
        f64::from(rewards[room])
            + scores(doors, rewards, room, levels - 1).into_iter().reduce(f64::max).unwrap_or(0.0)
    };
    let score = |&(_, to, value, sticks): &Door| {
        if sticks {
            (f64::from(value) + onward(to) + onward(room)) / 2.0
        } else {
            f64::from(value) + onward(to)
        }
    };
    doors.iter().filter(|door| door.0 == room && levels > 0).map(score).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_wide_beam_scores_as_a_search_of_the_whole_tree(
        mut doors in prop::collection::vec((0..5usize, 0..5usize, -5..6i32, any::<bool>()), 0..11),
        rewards in prop::collection::vec(-3..4i32, 5),
        levels in 1..5usize,
    ) {
        doors.push((0, 1, 0, false));
        let mut source = format!(
            "mind lookahead({:?}). room(0). concept comfort[reward(R)] : room(Room) & .nth(Room, {rewards:?}, R).
             +!go(_) <- .findall(Regret, .option(_, _, Regret), Regrets); .print(Regrets); .stopMAS. ",
            vec![20; levels]
        );
        for (number, (from, to, value, sticks)) in doors.iter().enumerate() {
            source += &format!("operator go({number})[value({value}){}] : room({from}) <- -+room({to}).\n", if *sticks { ", chance(0.5)" } else { "" });
        }
        let mut scores = scores(&doors, &rewards, 0, levels);
        scores.sort_by(|one, other| other.total_cmp(one));
        let regrets: Vec<String> = scores.iter().map(|score| (scores[0] - score).to_string()).collect();
        prop_assert_eq!(run_source(source, Options::default()).0.printed, format!("[main] [{}]\n", regrets.join(",")));
    }
}
