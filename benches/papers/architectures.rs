//! Repeats the experiments of the paper on MYWORLD and of the chapter on intelligent agents, and times a crowd of foragers.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use mopsus::{Options, Project, Simulation, Summary, Term};

use crate::timing::{Outcome, measure, medians, show, with};

/// `planning`, `boldness` and `alert`.
const FILLERS: [(i32, i32, bool); 6] =
    [(0, 40, false), (0, 1, false), (2, 40, false), (2, 40, true), (2, 4, false), (2, 1, false)];
const GAMMAS: [i32; 4] = [3, 10, 30, 100];

/// The runs of one setting, from seed 0.
struct Trial(Vec<Summary>);

impl Trial {
    fn new(project: &Project, settings: &[(&str, Term)], seeds: u64) -> Outcome<Trial> {
        let project = with(project, settings)?;
        let run = |seed| Simulation::new(&project, Options { seed, ..Options::default() }).run(&mut ());
        Ok(Trial((0..seeds).map(run).collect()))
    }

    fn values(&self, name: &str) -> Vec<f64> {
        self.0.iter().map(|summary| measure(&summary.measures, name)).collect()
    }

    fn ticks(&self) -> Vec<f64> {
        self.0.iter().map(|summary| summary.ticks as f64).collect()
    }

    fn stops(&self) -> String {
        let stops = BTreeSet::from_iter(self.0.iter().map(|summary| format!("`{}`", summary.stop)));
        Vec::from_iter(stops).join(", ")
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn least(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::INFINITY, f64::min)
}

fn most(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

fn spread(numbers: &[f64]) -> String {
    format!("{:.1} ({} to {})", mean(numbers), least(numbers), most(numbers))
}

fn cooperation(foragers: &Project) -> Outcome<()> {
    println!("Foragers, 2,000 ticks, ten seeds: mean eaten with cooperation and without, and their ratio");
    for regrowth in [200, 0] {
        let eaten = |cooperate: bool| {
            let settings = [("regrowth", regrowth.into()), ("cooperate", cooperate.into())];
            Trial::new(foragers, &settings, 10).map(|trial| mean(&trial.values("eaten")))
        };
        let (together, alone) = (eaten(true)?, eaten(false)?);
        println!("| `regrowth={regrowth}` | {together:.0} | {alone:.0} | {:.2} |", together / alone);
    }
    Ok(())
}

fn crumbs() -> Outcome<()> {
    let mars = Project::load(&["examples/mars"])?;
    let delivered = |crumbs: bool| {
        Trial::new(&mars, &[("crumbs", crumbs.into())], 50).map(|trial| trial.values("delivered"))
    };
    let (laying, not_laying) = (delivered(true)?, delivered(false)?);
    println!("\nMars, 2,000 ticks, 50 seeds: mean, least and most delivered, with crumbs and without");
    for (crumbs, all) in [(true, &laying), (false, &not_laying)] {
        println!("| `{crumbs}` | {:.0} | {} | {} |", mean(all), least(all), most(all));
    }
    let gains = Vec::from_iter(laying.iter().zip(&not_laying).map(|(one, other)| one / other));
    println!(
        "Crumbs deliver {:.2} times as many on the first ten seeds, and at least {:.2} times on each of all",
        mean(&laying[..10]) / mean(&not_laying[..10]),
        least(&gains)
    );
    Ok(())
}

fn boldness() -> Outcome<()> {
    let tileworld = Project::load(&["examples/tileworld"])?;
    println!("\nTileworld, three seeds: planning, boldness, and mean effectiveness at gammas {GAMMAS:?}");
    for (planning, boldness, alert) in FILLERS {
        print!("| {planning} | {boldness}{}", if alert { ", with `alert`" } else { "" });
        let filler = with(
            &tileworld,
            &[("planning", planning.into()), ("boldness", boldness.into()), ("alert", alert.into())],
        )?;
        for gamma in GAMMAS {
            let trial = Trial::new(&filler, &[("gamma", gamma.into())], 3)?;
            print!(" | {:.2}", mean(&trial.values("effectiveness")));
        }
        println!(" |");
    }
    Ok(())
}

/// A row for the whole agent, and one for each part that is switched off.
fn layers(example: &str, switches: &[&str], names: &[&str]) -> Outcome<()> {
    let project = Project::load(&[format!("examples/{example}")])?;
    println!("\n`{example}`, 200 seeds: how it ends, and the mean and range of {}, ticks", names.join(", "));
    for switch in [None].into_iter().chain(switches.iter().copied().map(Some)) {
        let settings = Vec::from_iter(switch.map(|name| (name, Term::from(false))));
        let trial = Trial::new(&project, &settings, 200)?;
        let columns = names.iter().map(|name| trial.values(name)).chain([trial.ticks()]);
        println!(
            "| {} | {} | {} |",
            switch.map_or("Nothing".to_owned(), |name| format!("`{name}=false`")),
            trial.stops(),
            Vec::from_iter(columns.map(|column| spread(&column))).join(" | ")
        );
    }
    Ok(())
}

fn race() -> Outcome<()> {
    let vacuum = Project::load(&["examples/vacuum"])?;
    println!("\nVacuum, 50 seeds: mean and worst ticks by deduction, subsumption and plans");
    for (side, obstacles) in [(3, 0.0), (8, 0.15), (20, 0.15)] {
        print!("| {side} by {side}");
        let room = with(
            &vacuum,
            &[("width", side.into()), ("height", side.into()), ("obstacles", obstacles.into())],
        )?;
        for style in ["deduction", "subsumption", "plans"] {
            let ticks = Trial::new(&room, &[("style", Term::atom(style))], 50)?.ticks();
            print!(" | {:.0}, {}", mean(&ticks), most(&ticks));
        }
        println!(" |");
    }
    Ok(())
}

fn sweets() -> Outcome<()> {
    let dwarves = Project::load(&["examples/snow_white"])?;
    let (all, ungreedy) = (Trial::new(&dwarves, &[], 1)?, Trial::new(&dwarves, &[("greedy", 0.into())], 1)?);
    println!("\nSnow White: sweets, and the same with `greedy=0`");
    for name in ["eager", "greedy", "courteous", "shy"].map(|dwarf| format!("sweets({dwarf})")) {
        let got = |trial: &Trial| trial.0[0].measures.get(&name).cloned().flatten().unwrap_or(0.into());
        println!("| `{name}` | {} | {} |", got(&all), got(&ungreedy));
    }
    Ok(())
}

/// Each timing is of the next 200 ticks, so that together they cover most of a run.
fn crowd_speed(foragers: &Project) -> Outcome<()> {
    let crowd =
        with(foragers, &[("forager", 1000.into()), ("size", 1500.into()), ("resources", 4000.into())])?;
    let [mut few, mut many] = [foragers, &crowd].map(|project| {
        Simulation::new(project, Options { threads: NonZeroUsize::new(1), ..Options::default() })
    });
    let ticks = |simulation: &mut Simulation| -> Outcome<()> {
        simulation.step(200, &mut ()).map_or(Ok(()), |stop| Err(stop.to_string().into()))
    };
    let [ten, thousand] = medians([&mut || ticks(&mut few), &mut || ticks(&mut many)])?;
    show(
        "A forager's tick on one thread: among ten, among 1,000",
        "µs",
        1e6 / 200.0,
        [ten / 10.0, thousand / 1000.0],
    );
    Ok(())
}

pub fn repeat(only_speed: bool) -> Outcome<()> {
    let foragers = Project::load(&["examples/foragers"])?;
    if !only_speed {
        cooperation(&foragers)?;
        crumbs()?;
        boldness()?;
        layers(
            "junction",
            &["modelling", "censoring", "suppressing"],
            &["collisions", "arrived", "stranded"],
        )?;
        layers("loading_dock", &["cooperate"], &["stored"])?;
        race()?;
        sweets()?;
        println!();
    }
    crowd_speed(&foragers)
}
