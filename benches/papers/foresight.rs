//! Repeats the experiments of the paper on anticipatory BDI agents, and prints them beside its figures.
//!
//! `FUTURE_BDI` may hold a command that runs its authors' implementation on map H with `solve_m`.

use mopsus::{Options, Project, Simulation, Stop, Term};

use crate::timing::{Outcome, measure, medians, peer, run, show, with};

const STRATEGIES: [&str; 3] = ["solve_p", "solve_m", "solve_f"];

/// Tables 1 and 2: a map, whether the walker may go north, and each strategy's search cost, actions and deviation.
const TABLES: [(&str, bool, [[u32; 3]; 3]); 4] = [
    ("line", true, [[8414, 15, 7], [6415, 15, 4], [2578, 19, 3]]),
    ("u", true, [[3489, 23, 3], [6032, 23, 3], [6890, 26, 3]]),
    ("h", true, [[12353, 25, 11], [11372, 25, 11], [11053, 28, 11]]),
    ("h", false, [[7869, 25, 11], [7353, 25, 11], [7132, 27, 11]]),
];

/// Figures 6 and 7, from the authors' logs: for each required certainty and rate of change, the percentage
/// that arrive, their mean path cost, and the mean states.
const RATES: [f64; 5] = [0.0, 0.1, 0.2, 0.52, 0.82];
const FIGURES: [(f64, [&str; 5]); 5] = [
    (0.3, ["89/25/3617", "85/26/4568", "94/27/4542", "0/-/12382", "33/26/11668"]),
    (0.5, ["85/25/3651", "91/25/3109", "10/22/9732", "12/22/12212", "100/47/3263"]),
    (0.7, ["80/25/3332", "2/21/9682", "10/23/10614", "95/51/4083", "100/49/48"]),
    (0.9, ["87/34/4084", "16/57/14828", "98/171/3132", "100/90/0", "100/67/0"]),
    (1.0, ["77/45/4024", "100/388/0", "100/230/0", "100/105/0", "100/83/0"]),
];
const PAPERS_DEADLINE: f64 = 13_000.0;
const SEEDS: u64 = 100;

/// A walk that takes longer has not arrived.
const MOST_TICKS: u64 = 5_000;

/// Whether the walker arrives, and these measures at the end.
fn walk<const N: usize>(project: &Project, seed: u64, names: [&str; N]) -> (bool, [f64; N]) {
    let summary = Simulation::new(project, Options { seed, ticks: Some(MOST_TICKS), ..Options::default() })
        .run(&mut ());
    (summary.stop == Stop::Declared("arrived".into()), names.map(|name| measure(&summary.measures, name)))
}

/// The percentage that arrive, their mean path cost, and the mean states of all.
fn episodes(project: &Project) -> String {
    let walks: Vec<_> =
        (0..SEEDS).map(|seed| walk(project, seed, ["path_cost", "walker.simulated"])).collect();
    let costs: Vec<f64> =
        walks.iter().filter(|(has_arrived, _)| *has_arrived).map(|(_, [cost, _])| *cost).collect();
    let states = walks.iter().map(|(_, [_, states])| states).sum::<f64>() / SEEDS as f64;
    format!(
        "{}/{:.1}/{states:.0}",
        costs.len() as u64 * 100 / SEEDS,
        costs.iter().sum::<f64>() / costs.len() as f64
    )
}

fn experiments() -> Outcome<()> {
    let detour = Project::load(&["examples/detour"])?;
    println!("Tables 1 and 2: states/actions/deviations (the paper's)");
    for (map, north, rows) in TABLES {
        print!("| `{map}`{}", if north { "" } else { ", no north" });
        for (strategy, [cost, actions, deviation]) in STRATEGIES.into_iter().zip(rows) {
            let project = with(
                &detour,
                &[("map", Term::atom(map)), ("north", north.into()), ("strategy", Term::atom(strategy))],
            )?;
            let (_, [states, taken, deviations]) =
                walk(&project, 0, ["walker.simulated", "actions", "walker.deviations"]);
            print!(" | {states}/{taken}/{deviations} ({cost}/{actions}/{deviation})");
        }
        println!(" |");
    }

    let dynamic = with(&detour, &[("map", Term::atom("dynamic"))])?;
    let hurried = with(&dynamic, &[("allowance", PAPERS_DEADLINE.into())])?;
    println!("\nFigures 6 and 7, at rates {RATES:?}: % arrived/path cost/states (the authors')");
    for (certainty, theirs) in FIGURES {
        print!("| {certainty}");
        for (rate, theirs) in RATES.into_iter().zip(theirs) {
            let project = with(&hurried, &[("certainty", certainty.into()), ("change", rate.into())])?;
            print!(" | {} ({theirs})", episodes(&project));
        }
        println!(" |");
    }
    print!("| `random`");
    for rate in RATES {
        let settings =
            [("strategy", Term::atom("random")), ("certainty", 0.9.into()), ("change", rate.into())];
        print!(" | {}", episodes(&with(&hurried, &settings)?));
    }

    println!(" |\n\nDefault settings, by rate: % arrived/path cost/states");
    for rate in (0..=10).map(|tenths| f64::from(tenths) / 10.0) {
        println!("{rate:.1} {}", episodes(&with(&dynamic, &[("change", rate.into())])?));
    }

    Ok(())
}

pub fn repeat(only_speed: bool) -> Outcome<()> {
    if !only_speed {
        experiments()?;
    }
    if let Some(theirs) = peer("FUTURE_BDI")? {
        let ours = [
            env!("CARGO_BIN_EXE_mopsus"),
            "run",
            "examples/detour",
            "--set",
            "map=h",
            "--set",
            "strategy=solve_m",
        ];
        show(
            "\nMap h, solve_m: Mopsus, the authors'",
            "ms",
            1e3,
            medians([&mut || run(&ours), &mut || run(&theirs)])?,
        );
    }
    Ok(())
}
