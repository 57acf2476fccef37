//! The binary, as a user calls it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::folder_of;

pub struct Outcome {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

pub fn mopsus(folder: &Path, args: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mopsus"));
    let done = command.current_dir(folder).env("NO_COLOR", "1").args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
}

#[test]
fn a_new_project_checks_runs_and_passes_its_tests() {
    let folder = tempfile::tempdir().unwrap();
    let call = |args: &[&str]| mopsus(folder.path(), args);
    assert_eq!(call(&["new", "My Cafe"]).status, 0);
    assert_eq!(call(&["check", "--strict", "My Cafe"]).status, 0);
    let ran = call(&["run", "My Cafe"]);
    assert!(ran.output.ends_with("[guest2] thank you for the tea, host\n"), "{}", ran.output);
    assert!(ran.errors.contains("served = 2"), "{}", ran.errors);
    let tested = call(&["test", "My Cafe"]);
    assert_eq!((tested.status, tested.output.lines().last()), (0, Some("2 passed, 0 failed")));
    assert_eq!(call(&["new", "My Cafe"]).status, 2);
}

#[test]
fn wrong_crashed_and_unfinished_tests_all_fail() {
    let source = "@[test] +!right <- !assert_equals(4, 2 + 2).
        @[test] +!wrong <- !assert_equals(5, 2 + 2).
        @[test] +!crashes <- ?missing.
        @[test] +!hangs <- .wait(never).";
    let tested = mopsus(folder_of(&[("t.asl", source)]).path(), &["test"]);
    assert_eq!((tested.status, &*tested.output), (1, "1 passed, 3 failed\n"));
    assert!(tested.errors.contains("t.asl:2: expected 5, but got 4"), "{}", tested.errors);
}

#[test]
fn the_status_tells_how_a_run_ended() {
    for (status, source) in [
        (0, "!go. +!go."),
        (7, "!go. +!go <- .stopMAS(0, 7)."),
        (2, "+!go <- ("),
        (3, "!go. +!go <- !go; .print(never)."),
    ] {
        let ran = mopsus(folder_of(&[("a.asl", source)]).path(), &["run", "a.asl", "--max-depth", "100"]);
        assert_eq!((ran.status, &*ran.output), (status, ""), "{source}");
    }
}

#[test]
fn the_summary_has_the_stop_the_seed_and_the_time() {
    let folder = folder_of(&[("a.asl", "!go. +!go <- .wait(60000); .print(minute); !go.")]);
    let ran =
        mopsus(folder.path(), &["run", "a.asl", "--until", "150s", "--seed", "4", "--summary", "s.json"]);
    assert_eq!(ran.output, "[a] minute\n[a] minute\n");
    assert_eq!(
        fs::read_to_string(folder.path().join("s.json")).unwrap().trim_end(),
        r#"{"stop":"until","seed":4,"ticks":0,"time_ms":150000,"measures":{},"version":1}"#
    );
}

#[test]
fn the_readme_shows_what_its_example_prints() {
    let ran = mopsus(Path::new("."), &["run", "examples/auction"]);
    let first_lot: String = ran.output.split_inclusive('\n').take(6).collect();
    assert!(first_lot.contains("goes to") && fs::read_to_string("README.md").unwrap().contains(&first_lot));
}

const TILL: &str = r#"param price(2). param tags([]).
action sell(Item) : price(P) <- +sold(Item); .tally(takings, P).
percept sold(Item) : sold(Item).
measure last(Item) : sold(Item).
measure has(Item, true) : sold(Item) & .atom(Item).
measure tags(T) : tags(T)."#;

fn till(args: &[&str]) -> (Outcome, impl Fn(&str) -> String + use<>) {
    let folder =
        folder_of(&[("a.asl", r#"!go. +!go <- sell("=1+1"); sell(tea); sell(bun)."#), ("till.world", TILL)]);
    let ran = mopsus(folder.path(), &[&["run", "a.asl", "--world", "till.world"], args].concat());
    (ran, move |file: &str| fs::read_to_string(folder.path().join(file)).unwrap())
}

#[test]
fn the_summary_and_the_series_have_the_measures() {
    let (_, read) = till(&[
        "--ticks",
        "2",
        "--set",
        "price=1/4",
        "--set",
        "tags=[a,1]",
        "--summary",
        "s.json",
        "--series",
        "s.csv",
    ]);
    assert_eq!(
        read("s.json").trim_end(),
        r#"{"stop":"ticks","seed":0,"ticks":2,"time_ms":200,"measures":{"last":"tea","has(tea)":true,"tags":["a",1],"takings":0.5},"version":1}"#
    );
    let rows = [
        "tick,last,tags,takings,has(tea)",
        r#"0,,"[""a"",1]",0,"#,
        r#"1,'=1+1,"[""a"",1]",0.25,"#,
        r#"2,tea,"[""a"",1]",0.5,true"#,
    ];
    assert_eq!(read("s.csv").lines().collect::<Vec<_>>(), rows);
}

#[test]
fn the_trace_has_the_settings_and_then_what_happened() {
    let (_, read) = till(&["--ticks", "1", "--set", "price=3", "--trace", "t.jsonl"]);
    insta::assert_snapshot!(read("t.jsonl"));
}

#[test]
fn an_output_never_replaces_a_source() {
    let (ran, read) = till(&["--trace", "till.world"]);
    assert_eq!((ran.status, &*read("till.world")), (2, TILL));
}

#[test]
fn an_unknown_setting_lists_those_that_exist() {
    let (ran, _) = till(&["--set", "prise=3"]);
    assert!(
        ran.status == 2
            && ran.errors.contains("parameters: price, tags")
            && ran.errors.contains("kinds of agent: a"),
        "{}",
        ran.errors
    );
}
