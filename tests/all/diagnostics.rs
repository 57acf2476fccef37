//! What users are told of their mistakes.

use crate::command_line::mopsus;
use crate::support::folder_of;

fn told(command: &str, files: &[(&str, &str)]) -> String {
    let outcome = mopsus(folder_of(files).path(), &[command, files[0].0]);
    format!("{}status {}", outcome.errors, outcome.status)
}

#[test]
fn several_syntax_errors() {
    let source =
        "likes(tea\n!go.\n+!go <- .print(1) .print(2).\n+!b : x <= 1 <- a.\n+!c <- .print(\"open).\n";
    insta::assert_snapshot!(told("run", &[("a.asl", source)]));
}

#[test]
fn check_finds_what_would_fail_later() {
    let source = "!go.\n+!go <- !fetch(tea); .prnt(done); .length(a, b, c).\n+!fetch(Drink, Cup) <- .print(Drnk, Cup).\n";
    insta::assert_snapshot!(told("check", &[("a.asl", source)]));
}

#[test]
fn an_unhandled_failure_says_why_no_plan_applied() {
    let source = "cups(0).\n!serve.\n+!serve <- !pour(tea).\n+!pour(D) : cups(N) & N > 0 <- .print(D).\n+!pour(coffee).\n";
    insta::assert_snapshot!(told("run", &[("a.asl", source)]));
}

#[test]
fn a_project_that_needs_java() {
    let project = "MAS m {\n    environment: pkg.MarsEnv\n    agents: a agentClass pkg.Clever; missing;\n}\n";
    insta::assert_snapshot!(told("run", &[("m.mas2j", project), ("a.asl", "")]));
}

#[test]
fn an_include_cycle() {
    let files = [("a.asl", "{ include(\"b.asl\") }\n"), ("b.asl", "{ include(\"a.asl\") }\n")];
    insta::assert_snapshot!(told("run", &files));
}

#[test]
fn check_finds_mistakes_in_a_world() {
    let world = "at(a1, 0). at(a2, 0).\naction move[by(Me)] : at(Me, X) <- -+at(Me, X + 1).\npercept near(W) : .near(at(W, _), 0, 1).\n";
    let project = "MAS m { environment: pkg.Track agents: a #2; }";
    insta::assert_snapshot!(told(
        "check",
        &[("m.mas2j", project), ("Track.world", world), ("a.asl", "!go.\n+!go <- mov; move(1).\n")]
    ));
}

#[test]
fn a_failed_action_names_what_was_false() {
    let world = "door(shut).\naction enter : door(State) & State = open.\n";
    let project = "MAS m { environment: \"m.world\" agents: a; }";
    insta::assert_snapshot!(told(
        "run",
        &[("m.mas2j", project), ("m.world", world), ("a.asl", "!go.\n+!go <- enter.\n")]
    ));
}

#[test]
fn a_map_that_disagrees_with_its_header() {
    let project = "MAS m { environment: \"m.world\" }";
    let map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n..\n";
    insta::assert_snapshot!(told(
        "check",
        &[("m.mas2j", project), ("m.world", "space at(X, Y)[map(\"m.map\")].\n"), ("m.map", map)]
    ));
}
