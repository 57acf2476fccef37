//! The examples of the classic architectures show what their papers say.

use mopsus::Options;

use crate::support::{measure, run_example};

/// The sum of a measure over a few seeds.
fn total(example: &str, settings: &[(&str, &str)], name: &str) -> f64 {
    let run = |seed| run_example(example, settings, Options { seed, ..Options::default() });
    (100..103).map(|seed| measure(&run(seed), name)).sum()
}

fn stop(example: &str, settings: &[(&str, &str)]) -> String {
    run_example(example, settings, Options::default()).stop.to_string()
}

#[test]
fn cooperation_and_crumbs_pay() {
    for (example, switch, name) in [("foragers", "cooperate", "eaten"), ("mars", "crumbs", "delivered")] {
        let [with, without] = ["true", "false"].map(|value| total(example, &[(switch, value)], name));
        assert!(without > 0.0 && with >= 1.2 * without, "{example}: {with} and {without}");
    }
}

#[test]
fn boldness_pays_only_if_planning_has_a_price() {
    let effectiveness = |gamma, planning, boldness| {
        total(
            "tileworld",
            &[("gamma", gamma), ("planning", planning), ("boldness", boldness)],
            "effectiveness",
        )
    };
    let by_gamma = ["3", "10", "30", "100"].map(|gamma| effectiveness(gamma, "2", "40"));
    assert!(by_gamma.is_sorted_by(|slower, faster| slower > faster), "{by_gamma:?}");
    assert!(by_gamma[1] >= 1.2 * effectiveness("10", "2", "1"));
    assert!(effectiveness("30", "0", "1") > effectiveness("30", "0", "40"));
}

#[test]
fn each_style_of_vacuum_cleans_any_room() {
    for style in ["deduction", "subsumption", "plans"] {
        assert_eq!(stop("vacuum", &[("style", style), ("width", "11"), ("height", "5")]), "clean", "{style}");
    }
}

#[test]
fn layers_and_control_rules_are_needed() {
    assert_eq!((stop("junction", &[]), total("junction", &[], "collisions")), ("empty".into(), 0.0));
    for switch in ["modelling", "censoring"] {
        assert!(total("junction", &[(switch, "false")], "collisions") > 0.0, "{switch}");
    }
    assert_eq!(stop("junction", &[("suppressing", "false")]), "deadlock");
    assert_eq!(stop("loading_dock", &[]), "unloaded");
    assert_eq!(stop("loading_dock", &[("cooperate", "false")]), "deadlock");
}

#[test]
fn bookings_are_kept() {
    assert_eq!(measure(&run_example("booking", &[], Options::default()), "flown"), 2.0);
}
