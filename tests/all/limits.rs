//! Runaway programs end with the name of their limit, and large ones work.

use mopsus::{Limits, Options, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{run, run_source, world_folder};

fn tight() -> Options {
    let limits = Limits { steps: 100_000, depth: 5_000, term_depth: 500, memory: 8, mailbox: 2_000 };
    Options { limits, max_agents: 50, ..Options::default() }
}

#[test]
fn each_limit_names_its_flag_agent_and_line() {
    for (flag, source) in [
        ("--max-steps", "!go. +!go : .range(X, 1, 1e9) & X < 0."),
        ("--max-depth", "p(X) :- p(X) & q. !go. +!go : p(1)."),
        ("--max-depth", "!go. +!go <- !go; .print(never)."),
        ("--max-term-depth", "!go(a). +!go(X) <- !go(f(X))."),
        ("--max-mailbox", "!go. +!go <- .findall(main, .range(_, 1, 3000), All); .send(All, tell, hi)."),
        (
            "--max-mailbox",
            "!go. +!go <- .create_agent(b); .findall(b, .range(_, 1, 3000), All); .send(All, tell, hi); !go.",
        ),
        ("--max-agents", "!go. +!go <- .create_agent(_); !go."),
        ("--max-memory", "n(0). concept n(X + 1) : n(X)."),
        (
            "--max-memory",
            "mind lookahead([9, 9, 9, 9, 9, 9, 9, 9]). operator a(X) : .range(X, 1, 9) & .count(b(_, _), N) <- +b(N, X).",
        ),
        ("--max-depth", "p(X) :- .truth(p(X), true). !go. +!go : p(1)."),
        ("--max-memory", "!go([]). +!go(L) <- !go([a | L])."),
        ("--max-memory", "!go(0). +!go(N) <- +seen(N, N); !go(N + 1)."),
        ("--max-memory", "!go(\"ab\"). +!go(S) <- .concat(S, S, T); !go(T)."),
    ] {
        let (transcript, stop) = run_source(source, tight());
        assert!(matches!(stop, Some(Stop::Limit(_))), "{source} gave {transcript:?}");
        for part in [flag, "main", "main.asl:1:"] {
            assert!(transcript.remarks.contains(part), "{source} gave {}", transcript.remarks);
        }
    }
}

#[test]
fn a_world_that_runs_away_names_the_flag_and_the_line() {
    for (flag, world) in [
        ("--max-steps", "!go. +!go <-\n while (true) { }."),
        ("--max-depth", "!go. +!go <-\n !go; +never."),
        ("--max-memory", "!go. +!go <-\n for (.range(I, 1, 1e9)) { +seen(I) }."),
        ("--max-memory", &format!("!go. +!go <-\n while (true) {{ .print(\"{}\") }}.", "-".repeat(1000))),
        ("--max-memory", "\npercept p(X) : .range(X, 1, 1e9)."),
        ("--max-agents", "\nevent e <- .create_agent(_, \"helper.asl\")."),
    ] {
        let (transcript, stop) = run(world_folder(world, "").path(), tight());
        assert!(matches!(stop, Some(Stop::Limit(_))), "{world} gave {transcript:?}");
        for part in [flag, "the world", "main.world:2:"] {
            assert!(transcript.remarks.contains(part), "{world} gave {}", transcript.remarks);
        }
    }
}

#[test]
fn a_long_wait_in_a_still_world_only_counts_its_ticks() {
    let world = "action note : .tick(T) <- .print(T).";
    let (transcript, _) =
        run(world_folder(world, "!go. +!go <- .wait(1e12); note.").path(), Options::default());
    assert_eq!(transcript.printed, "[world] 10000000000\n");
}

#[test]
fn memory_that_is_freed_does_not_count() {
    let source = "!go(0). +!go(5000) <- .print(done).
        +!go(N) <- .findall(X, .range(X, 1, 200), L); .create_agent(A); .send(A, tell, b(L)); .kill_agent(A); !go(N + 1).";
    assert_eq!(run_source(source, tight()).0.printed, "[main] done\n");
}

#[test]
fn deep_recursion_and_long_lists_work() {
    let source = "size([], 0). size([_|T], N) :- size(T, M) & N = M + 1.
        nest(0, a). nest(N, f(T)) :- N > 0 & nest(N - 1, T).
        !go. +!go : .findall(X, .range(X, 1, 200000), L) & size(L, N) & nest(20000, A) & nest(20000, B) & A == B
           <- .term2string(A, S); .print(N, \" \", .length(S)).";
    assert_eq!(run_source(source, Options::default()).0.printed, "[main] 200000 60001\n");
}

#[test]
fn source_nested_too_deeply_is_an_error() {
    for (open, close) in [("f(", ")"), ("[", "]"), ("(", ")"), ("{ ", " }"), ("-(", ")"), ("not ", "")] {
        let source = format!("b({}a{}).", open.repeat(50_000), close.repeat(50_000));
        let (transcript, stop) = run_source(source, Options::default());
        assert!(stop.is_none() && transcript.remarks.contains("nested"), "{open}");
    }
}

const VALUES: [&str; 18] = [
    "X",
    "_",
    "a",
    "-1",
    "2.5",
    "1e300",
    "\"\"",
    "\"é(\"",
    "[]",
    "[1,a|T]",
    "[3,1]",
    "f(X)[k]",
    "n::~b(1)",
    "{ +!g <- a }",
    "{ !g; X }",
    "{ r :- s }",
    "self",
    "X + 1",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_call_of_a_builtin_succeeds_or_fails(
        entry in prop::sample::select(mopsus::reference::entries()),
        args in prop::collection::vec(prop::sample::select(&VALUES[..]), 1..5),
    ) {
        let call = format!("{}({})", entry.usage.name, args.join(", "));
        let step = if entry.family == "Functions" { format!("_ = {call}") } else { call };
        let source = format!("!go. +!go <- {step}. -!go.");
        let (transcript, stop) = run_source(&source, tight());
        prop_assert!(stop.is_some() || transcript.remarks.contains("main.asl:1:"), "{source}");
    }
}
