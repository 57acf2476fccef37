//! Concepts that follow changes are what they would be if worked out from nothing.

use std::collections::BTreeSet;

use mopsus::{Options, Project, Simulation, Term};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{folder_of, world_folder};

const CONCEPTS: &str = "
concept reach(X, Y) : edge(X, Y) | reach(X, Z) & edge(Z, Y).
concept even(X) : root(X) | odd(Y) & edge(Y, X) & not shut(X).
concept odd(X) : even(Y) & edge(Y, X).
concept lit(X) : root(X) | feeds(X).
feeds(X) :- edge(Y, X) & lit(Y).
concept looped(X)[reward(X)] : reach(X, X).
concept degree(X, N) : size(X, _) & .count(edge(X, _), N).
concept dark(X) : size(X, _) & not lit(X).
concept heavy(X)[reward(S)] : edge(X, Y) & size(Y, S) & S > 1.
concept sink(Y) : edge(_, Y) & not (edge(Y, Z) & not shut(Z)).
concept gap(X, A - B) : size(X, A) & size(X + 1, B).
concept largest(S) : .max(T, size(_, T), S).
concept links(N) : .count(reach(_, _), N).
concept named(X) : .member(Goal, [shut(X), dark(X)]) & Goal & not degree(X, 0).
";
const QUERIES: [&str; 14] = [
    "reach(_, _)",
    "even(_)",
    "odd(_)",
    "lit(_)",
    "looped(_)",
    "degree(_, _)",
    "dark(_)",
    "heavy(_)[reward(_)]",
    "sink(_)",
    "gap(_, _)",
    "largest(_)",
    "links(_)",
    "named(_)",
    ".reward(_)",
];

fn fact() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => (0..14, 0..14).prop_map(|(from, to)| format!("edge({from}, {to})")),
        1 => (0..14).prop_map(|node| format!("root({node})")),
        1 => (0..14).prop_map(|node| format!("shut({node})")),
        2 => (0..14, 0..4).prop_map(|(node, size)| format!("size({node}, {size})")),
    ]
}

fn clauses(facts: &BTreeSet<String>) -> String {
    facts.iter().fold(CONCEPTS.to_owned(), |text, fact| text + fact + ".\n")
}

fn instances(query: impl Fn(&str) -> Vec<Term>) -> Vec<Vec<String>> {
    let sorted = |condition: &str| {
        let mut found: Vec<String> = query(condition).iter().map(Term::to_string).collect();
        found.sort();
        found
    };
    QUERIES.map(sorted).into()
}

fn from_nothing(facts: &BTreeSet<String>) -> Vec<Vec<String>> {
    let folder = folder_of(&[("main.asl", clauses(facts))]);
    let simulation =
        Simulation::new(&Project::load(&[folder.path().join("main.asl")]).unwrap(), Options::default());
    instances(|condition| simulation.query("main", condition).unwrap())
}

/// What `reach` must be, by another method.
fn closure(facts: &BTreeSet<String>) -> usize {
    let mut leads: [[bool; 14]; 14] =
        std::array::from_fn(|from| std::array::from_fn(|to| facts.contains(&format!("edge({from}, {to})"))));
    for (via, from, to) in (0..14 * 14 * 14).map(|all| (all / 196, all / 14 % 14, all % 14)) {
        leads[from][to] |= leads[from][via] && leads[via][to];
    }
    leads.as_flattened().iter().filter(|leads| **leads).count()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Each batch is one step of the agent. The world makes it after a body that makes it and fails.
    #[test]
    fn concepts_equal_those_worked_out_afresh(
        mut facts in prop::collection::btree_set(fact(), 0..70),
        batches in prop::collection::vec(prop::collection::vec((fact(), any::<prop::sample::Index>(), any::<bool>()), 1..5), 6),
    ) {
        let (first, mut states, mut bodies) = (clauses(&facts), Vec::new(), Vec::new());
        for batch in batches {
            let mut steps = Vec::new();
            for (new, old, removes) in batch {
                match facts.iter().nth(old.index(facts.len() + 1)).filter(|_| removes).cloned() {
                    Some(old) => steps.extend(facts.take(&old).map(|old| (false, old))),
                    None => steps.extend(facts.insert(new.clone()).then_some((true, new))),
                }
            }
            bodies.push(steps);
            states.push(facts.clone());
        }
        let written = |steps: &[(bool, String)], forms: [&str; 2], joint: &str| {
            steps.iter().map(|(adds, fact)| forms[usize::from(*adds)].replace('@', fact) + joint).collect::<String>() + "true"
        };
        let (mut agent, mut world) = (format!("{first} !go. +!go <- "), first);
        for (tick, steps) in bodies.iter().enumerate() {
            let body = written(steps, ["-@", "+@"], "; ");
            world += &format!("action change({tick}) <- {body}; ?links(_); .fail. event change : .tick({tick}) <- {body}.\n");
            agent += &format!("!!act({tick}); .wait(50); ?({}); .wait(50); ", written(steps, [".abolish(@)", ".asserta(@)"], " & "));
        }
        let folder = world_folder(&world, &format!("{agent} true. +!act(Tick) <- change(Tick). -!act(_)."));
        let mut simulation = Simulation::new(&Project::load(&[folder.path()]).unwrap(), Options::default());
        for facts in &states {
            simulation.step(1, &mut ());
            let expected = from_nothing(facts);
            prop_assert_eq!(expected[0].len(), closure(facts));
            prop_assert_eq!(&instances(|condition| simulation.query("main", condition).unwrap()), &expected);
            prop_assert_eq!(&instances(|condition| simulation.query_world(condition).unwrap()), &expected);
        }
    }
}
