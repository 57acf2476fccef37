//! Skills on the highway, and their weights in files. `tests/programs/skills` has each mechanism on its own.

use mopsus::Options;

use crate::command_line::mopsus;
use crate::support::{folder_of, measure, run_example};

#[test]
fn a_driver_that_passes_gets_further_and_only_a_careless_one_collides() {
    let options = Options { ticks: Some(1000), ..Options::default() };
    let [passing, following, careless] = ["passing", "following", "careless"].map(|style| {
        let summary =
            run_example("highway", &[("style", style), ("cars", "40"), ("length", "10000")], options.clone());
        ["collisions", "passes", "distance"].map(|name| measure(&summary, name))
    });
    assert!(
        passing[0] == 0.0 && following[0] == 0.0 && careless[0] > 0.0,
        "{passing:?} {following:?} {careless:?}"
    );
    assert!(passing[1] > following[1] && passing[2] >= 1.05 * following[2], "{passing:?} {following:?}");
}

/// Basking brings a reward of 2 a tick, which with the default discount is worth 20.
const BASKER: &str = "param rate(0.2). mind skills[learn(Rate), explore(0.5)] : rate(Rate).
    concept warm[reward(2)] : sunny. sunny.
    skill bask[value([1])] <- lie. +!lie.";

#[test]
fn learned_weights_are_saved_and_loaded_exactly() {
    let folder = folder_of(&[("cat.asl", BASKER)]);
    let run = |line: &str| mopsus(folder.path(), &Vec::from_iter(line.split(' ')));
    let read = |file| std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert_eq!(run("run cat.asl --ticks 500 --save-weights first.json").status, 0);
    let saved: serde_json::Value = serde_json::from_str(&read("first.json")).unwrap();
    assert!((saved["agents"]["cat"]["bask/0#1"][0].as_f64().unwrap() - 20.0).abs() < 0.1, "{saved}");
    run("run cat.asl --ticks 9 --set rate=0 --load-weights first.json --save-weights second.json");
    assert_eq!(read("first.json"), read("second.json"));
}

#[test]
fn weights_that_do_not_fit_are_refused() {
    let file = |version, agents| {
        format!(r#"{{"format": "mopsus-weights", "version": {version}, "agents": {agents}}}"#)
    };
    for (text, why) in [
        (file(1, r#"{"cat": {"bask/0#1": [1, 2]}}"#), "a finite number for each feature, 1 in all"),
        (file(1, r#"{"cat": {"purr/0#1": [1]}}"#), "no skill `purr/0#1`"),
        (file(1, r#"{"dog": {}}"#), "no agent `dog`"),
        (file(2, "{}"), "its version is 2"),
        ("{}".into(), "not a file that `--save-weights` writes"),
    ] {
        let folder = folder_of(&[("cat.asl", BASKER), ("w.json", &text)]);
        let ran = mopsus(
            folder.path(),
            &["run", "cat.asl", "--ticks", "1", "--load-weights", "w.json", "--save-weights", "w.json"],
        );
        assert!(ran.status == 2 && ran.errors.contains(why), "{}", ran.errors);
        assert_eq!(std::fs::read_to_string(folder.path().join("w.json")).unwrap(), text);
    }
}
