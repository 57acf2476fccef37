//! What must hold of any world: runs repeat, forks are independent, failed bodies leave nothing, and
//! percepts are what they would be if worked out afresh.

use std::fs;
use std::path::Path;

use mopsus::{Options, Project, Simulation, Term, Transcript};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::command_line::mopsus;
use crate::support::folder_of;

/// Walkers on a grid with `SHAPE`, where stones come and go and the wind turns.
const YARD: &str = r#"
space at(_, X, Y, _)[grid(7, 6) SHAPE].
space stone(X, Y)[on(at), solid].
wind(0). side(red). side(blue).
!fill.
+!fill <- for (.agent(A, _)) { !place(A) }; for (.range(_, 1, 12)) { !drop }.
+!place(A) <- .random_free(at, X, Y); .pick(side(S)); +at(A, X, Y, S).
+!drop <- if (.random_free(at, X, Y)) { +stone(X, Y) }.
action step[by(Me)] : at(Me, X, Y, S) & .pick(.around(at, X, Y, 1, U, V))
    <- -at(Me, X, Y, S); +at(Me, U, V, S); .tally(steps, 1); .passable(at, U, V).
action dig[lasts(2)] : .pick(stone(X, Y)) <- -stone(X, Y); !drop.
action split[by(Me)] : .count(.agent(_, _)) < 12 <- .create_agent(A, "walker.asl"); !place(A); +child(Me, A).
action split[by(Me)] <- -at(Me, _, _, _); .kill_agent(Me).
event turn[chance(0.3)] : wind(W) <- -+wind((W + 1) mod 3).
event mark[chance(0.2)] : .pick(at(A, _, _, _)) <- Fact = marked(A); if (Fact) { -Fact } else { +Fact }.
beside(X, Y, A) :- .member(D, [-1, 1]) & at(A, X + D, Y, _).
measure walkers(N) : .count(.agent(_, _), N).
"#;

const WALKER: &str = "!live.
+!live <- .random([step, step, step, step, dig, split, .wait(450)], Deed); Deed; .print(Deed); !live.
-!live <- !!live.";

/// Each is a head, whether it is for one agent, and a condition.
const PERCEPTS: [(&str, bool, &str); 12] = [
    ("pos(X, Y)", true, "at(Me, X, Y, _)"),
    ("friends(N)", true, "at(Me, X, Y, S) & .count(.near(at(_, _, _, S), X, Y, 2), N)"),
    ("sees(A)", true, "at(Me, X, Y, _) & wind(R) & .near(at(A, _, _, _), X, Y, R) & A \\== Me"),
    ("stones(N)", true, "at(Me, X, Y, _) & .count(.near(stone(_, _), X, Y, 1.5), N)"),
    ("flank(A)", true, "at(Me, X, Y, _) & beside(X, Y, A)"),
    ("clear", true, "at(Me, X, Y, _) & not stone(X + 1, Y) & not marked(Me)"),
    ("way(L)", true, "at(Me, X, Y, _) & .path(at, X, Y, 3, 3, _, L)"),
    ("kin(A)", true, "(child(Me, A) | child(A, Me)) & .agent(A, _)"),
    ("column(X)", false, "stone(X, _)"),
    ("lone(A)", false, "at(A, X, Y, _) & not beside(X, Y, _)"),
    ("flag(A, W)", false, "marked(A) & wind(W)"),
    ("time(T)", false, ".tick(Now) & T = Now div 3"),
];

fn start(world: &str, walker: &str, seed: u64) -> (Simulation, tempfile::TempDir) {
    let project = r#"MAS m { environment: "m.world" agents: walker #9; }"#;
    let folder = folder_of(&[("m.mas2j", project), ("m.world", world), ("walker.asl", walker)]);
    let project = Project::load(&[folder.path()]).unwrap();
    (Simulation::new(&project, Options { seed, ..Options::default() }), folder)
}

fn yard(shape: &str, percepts: &[(&str, bool, &str)]) -> String {
    let declare = |(head, is_own, condition): &(&str, bool, &str)| {
        format!("percept {head}{} : {condition}.\n", if *is_own { "[to(Me)]" } else { "" })
    };
    YARD.replace("SHAPE", shape) + &percepts.iter().map(declare).collect::<String>()
}

/// The world's facts in their order, its measures, and each agent's beliefs.
fn state_of(simulation: &Simulation) -> String {
    let beliefs: Vec<_> =
        simulation.agents().iter().map(|agent| simulation.query(agent, "_").unwrap()).collect();
    format!("{:?} {:?} {beliefs:?}", simulation.query_world("_").unwrap(), simulation.measures())
}

fn shapes() -> impl Strategy<Value = &'static str> {
    select(&["", ", torus", ", metric(manhattan)", ", torus, metric(euclidean)"][..])
}

/// Each changes something, or reads what the steps before it changed.
const STEPS: [&str; 12] = [
    "-stone(_, _)",
    ".abolish(stone(3, _))",
    "!drop",
    "?stone(A, B); -stone(A, B); +>stone(A, B)",
    "?at(C, D, E, F); +at(C, D, E, F)[noted]",
    "-+wind(7)",
    ".tally(steps, 5)",
    ".print(leak)",
    ".create_agent(G, \"walker.asl\"); !place(G)",
    ".kill_agent(walker2)",
    ".count(.near(stone(_, _), 3, 3, 2), _)",
    "?bag(H); .set.add(H, 1)",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn percepts_are_as_if_worked_out_afresh(seed: u64, shape in shapes(), percepts in subsequence(&PERCEPTS[..], 1..8)) {
        let (mut simulation, _folder) = start(&yard(shape, &percepts), WALKER, seed);
        for _ in 0..25 {
            prop_assert_eq!(simulation.step(1, &mut ()), None);
            for (agent, (head, _, condition)) in simulation.agents().iter().flat_map(|agent| percepts.iter().map(move |percept| (agent, percept))) {
                let listed = |answers: Vec<Term>| answers[0].args()[2].clone();
                let afresh = simulation.query_world(&format!(".setof({head}, Me = {agent} & {condition}, _)"));
                let believed = simulation.query(agent, &format!(".setof({head}, {head}[source(percept)], _)"));
                prop_assert_eq!(listed(believed.unwrap()), listed(afresh.unwrap()), "{} of {}", head, agent);
            }
        }
    }

    #[test]
    fn a_fork_runs_on_as_its_parent_does_and_never_disturbs_it(seed: u64, shape in shapes(), before in 0..15u64, after in 1..15u64) {
        let (mut parent, _folder) = start(&yard(shape, &PERCEPTS), WALKER, seed);
        let (mut unforked, _folder) = start(&yard(shape, &PERCEPTS), WALKER, seed);
        let go_on = |simulation: &mut Simulation| {
            let mut transcript = Transcript::default();
            simulation.step(after, &mut transcript);
            (transcript.printed, state_of(simulation))
        };
        parent.step(before, &mut ());
        unforked.step(before, &mut ());
        let (at_fork, mut early, mut late) = (state_of(&parent), parent.fork(), parent.fork());
        let expected = go_on(&mut unforked);
        prop_assert_eq!(&go_on(&mut early), &expected);
        prop_assert_eq!(state_of(&parent), at_fork);
        prop_assert_eq!(&go_on(&mut parent), &expected);
        prop_assert_eq!(&go_on(&mut late), &expected);
    }

    #[test]
    fn a_failed_body_leaves_nothing_behind(seed: u64, steps in subsequence(&STEPS[..], 1..=12).prop_shuffle()) {
        let (body, bag) = (steps.join("; "), "!bag. +!bag <- .set.create(S); +bag(S).");
        let world = format!("{} {bag} action try <- {body}; .fail.", yard("", &PERCEPTS[..8]).replace("\nevent", "\n// "));
        let (mut simulation, _folder) = start(&world, "!go. +!go <- try. -!go.", seed);
        // These go through the indexes, which must be as they were too.
        let probes = ".findall(Y, .range(X, 0, 6) & stone(X, Y), _) & .findall(X, .near(stone(X, _), 3, 3, 2), _) \
                      & .findall(N, at(N, _, _, _)[noted], _) & bag(S) & .length(S, _)";
        let probed = |simulation: &Simulation| (state_of(simulation), simulation.query_world(probes).unwrap());
        simulation.step(0, &mut ());
        let (before, mut transcript) = (probed(&simulation), Transcript::default());
        prop_assert_eq!(simulation.step(1, &mut transcript), None);
        prop_assert_eq!((probed(&simulation), transcript.printed), (before, String::new()));
    }
}

#[test]
fn each_example_traces_alike_on_any_number_of_threads() {
    let out = tempfile::tempdir().unwrap();
    let is_project = |folder: &Path| {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| file.path().extension().is_some_and(|own| own == "mas2j"))
    };
    let examples: Vec<_> = fs::read_dir("examples")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| is_project(path))
        .collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let traced = |seed: &str, threads: &str| {
            let file = out.path().join("trace.jsonl");
            let ran = mopsus(
                &example,
                &[
                    "run",
                    ".",
                    "--ticks",
                    "12",
                    "--seed",
                    seed,
                    "--threads",
                    threads,
                    "--trace",
                    file.to_str().unwrap(),
                ],
            );
            assert_eq!(ran.status, 0, "{}", ran.errors);
            fs::read(file).unwrap()
        };
        let alone = traced("3", "1");
        assert!(
            alone.len() > 1000 && traced("3", "2") == alone && traced("3", "5") == alone,
            "{}",
            example.display()
        );
        assert_eq!(mopsus(&example, &["check", "--strict"]).status, 0, "{}", example.display());
    }
}

#[test]
fn a_move_makes_only_the_neighbours_look_again() {
    use std::sync::atomic::{AtomicUsize, Ordering};
    static LOOKS: AtomicUsize = AtomicUsize::new(0);
    let world = "space at(_, X, Y)[grid(40, 40)].
        !fill. +!fill <- for (.range(I, 1, 400) & .concat(a, I, S) & .term2string(A, S)) { +at(A, I mod 20 * 2, (I - 1) div 20 * 2) }.
        action hop[by(Me)] <- -at(Me, X, Y); +at(Me, X + 1, Y).
        percept crowd(N)[to(Me)] : test.looks & at(Me, X, Y) & .count(.near(at(_, _, _), X, Y, 2), N).";
    let files = [
        ("m.mas2j", r#"MAS m { environment: "m.world" agents: a #400; }"#),
        ("m.world", world),
        ("a.asl", "!go. +!go : .my_name(a190) <- hop. +!go."),
    ];
    let count = |_: &mut mopsus::Call, _: &[Term]| Ok(LOOKS.fetch_add(1, Ordering::Relaxed) < usize::MAX);
    let project =
        mopsus::Loader::default().action("test.looks", count).load(&[folder_of(&files).path()]).unwrap();
    let mut simulation = Simulation::new(&project, Options::default());
    simulation.step(0, &mut ());
    assert_eq!(LOOKS.swap(0, Ordering::Relaxed), 400);
    simulation.step(1, &mut ());
    assert_eq!(LOOKS.load(Ordering::Relaxed), 9);
}

#[test]
fn a_blank_kind_is_blank_when_the_world_creates_it() {
    let folder = crate::support::world_folder(r#"!go. +!go <- .create_agent(_, "helper.asl")."#, "");
    std::fs::write(folder.path().join("helper.asl"), "!go. +!go <- .print(alive).").unwrap();
    let printed = [mopsus::Loader::default(), mopsus::Loader::default().blank("helper")].map(|loader| {
        let mut transcript = mopsus::Transcript::default();
        Simulation::new(&loader.load(&[folder.path()]).unwrap(), Options::default()).run(&mut transcript);
        transcript.printed.contains("alive")
    });
    assert_eq!(printed, [true, false]);
}
