//! Foresight against the paper's results, and against a plain search.

use mopsus::{Loader, Options, Simulation, Summary, Term};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{measure, run_example, run_world};

fn detour(seed: u64, settings: &[(&str, &str)]) -> Summary {
    run_example("detour", settings, Options { seed, ticks: Some(100), ..Options::default() })
}

#[test]
fn the_walker_takes_as_many_actions_as_in_the_paper_at_no_more_cost() {
    let table = [
        ("line", [(15.0, 8414.0), (15.0, 6415.0), (19.0, 2578.0)]),
        ("u", [(23.0, 3489.0), (23.0, 6032.0), (26.0, 6890.0)]),
        ("h", [(25.0, 12353.0), (25.0, 11372.0), (28.0, 11053.0)]),
    ];
    for (map, rows) in table {
        for (strategy, (actions, cost)) in ["solve_p", "solve_m", "solve_f"].into_iter().zip(rows) {
            let [all, southward] = ["true", "false"]
                .map(|north| detour(0, &[("map", map), ("strategy", strategy), ("north", north)]));
            // Ties decide the path of `solve_f`.
            let slack = f64::from(strategy == "solve_f");
            assert_eq!(all.stop.to_string(), "arrived");
            assert!((measure(&all, "actions") - actions).abs() <= slack, "{map} {strategy}: {all:?}");
            assert!(measure(&all, "walker.simulated") <= cost);
            assert!(measure(&southward, "walker.simulated") < measure(&all, "walker.simulated"));
        }
    }
}

#[test]
fn without_a_search_the_walker_stays_or_is_stuck() {
    let [one, none] = ["one", "none"].map(|strategy| detour(0, &[("map", "line"), ("strategy", strategy)]));
    assert_eq!((one.stop.to_string(), measure(&one, "actions")), ("idle".into(), 0.0));
    assert_eq!((none.stop.to_string(), measure(&none, "actions")), ("ticks".into(), 100.0));
}

#[test]
fn the_walker_arrives_however_the_walls_move() {
    for (seed, change) in (0..).zip(["0", "0.1", "0.2", "0.5", "0.8", "1"]) {
        assert_eq!(detour(seed, &[("map", "dynamic"), ("change", change)]).stop.to_string(), "arrived");
    }
}

#[test]
fn a_spent_allowance_ends_the_walk() {
    let walk = detour(0, &[("allowance", "100")]);
    assert_eq!((walk.stop.to_string(), measure(&walk, "actions")), ("stopMAS".into(), 0.0));
}

/// Only an agent that is alone keeps its graph, so one beside an agent that does nothing is the reference.
#[test]
fn going_on_with_the_last_graph_changes_nothing() {
    for (seed, (certainty, change)) in (0..).zip([(0.9, 0.1), (0.7, 0.2), (0.5, 0.5), (0.0, 0.3)]) {
        let [alone, in_company] = [Loader::default(), Loader::default().blank("bystander")].map(|loader| {
            let mut project = loader.load(&["examples/detour"]).unwrap();
            project.set("map", Term::atom("dynamic")).unwrap();
            project.set("certainty", certainty).unwrap();
            project.set("change", change).unwrap();
            Simulation::new(&project, Options { seed, ticks: Some(30), ..Options::default() }).run(&mut ())
        });
        assert!(measure(&alone, "walker.searches") > 0.0);
        assert_eq!(alone, in_company);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_way_is_found_exactly_if_there_is_one(
        doors in prop::collection::vec((0..9usize, 0..10usize, 0..4u8), 5..24),
        trap in 1..9usize,
        strategy in prop::sample::select(&["solve_p", "solve_m", "solve_f"][..]),
    ) {
        let mut reached = vec![0];
        while let Some((_, to, _)) = doors.iter().find(|(from, to, _)| reached.contains(from) && !reached.contains(to) && *to != trap) {
            reached.push(*to);
        }
        let world = "room(0). action go(To) <- -+room(To). percept room(R) : room(R).";
        let facts: String = doors.iter().map(|(from, to, liking)| format!("door({from}, {to}, {liking}). ")).collect();
        let agent = format!(
            "mind foresight({strategy}). problem trapped : room({trap}). {facts} !leave.
             @[cost(0)] +!leave : room(9) <- .print(out).
             @[preference(P)] +!leave : room(R) & door(R, To, P) <- go(To); .print(To); !leave.
             -!leave[error(E)] <- .print(stay)."
        );
        let printed = run_world(world, &agent).0.printed;
        match reached.contains(&9) {
            true => prop_assert!(printed.ends_with("out\n") && !printed.contains(&trap.to_string()), "{printed}"),
            false => prop_assert_eq!(printed, "[main] stay\n"),
        }
    }
}
