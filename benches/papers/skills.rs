//! Drives the highway in each style, draws the learning curve, and times the driver.
//!
//! `CLIPS` may hold a command that runs CLIPS, which then keeps the same concepts on the same percepts.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::process::Command;

use mopsus::{Loader, Measures, Options, Project, Simulation, Term, Weights};

use crate::timing::{Outcome, measure, medians, peer, with};

const TICKS: u64 = 2_000;

type Learned = BTreeMap<String, Weights>;

fn drive(project: &Project, seed: u64, weights: &Learned) -> Outcome<(Measures, Learned)> {
    let mut simulation = Simulation::new(project, Options { seed, ticks: Some(TICKS), ..Options::default() });
    simulation.set_weights(weights)?;
    Ok((simulation.run(&mut ()).measures, simulation.weights()))
}

/// Each measure of each seed.
fn trial(project: &Project, seeds: std::ops::Range<u64>, weights: &Learned) -> Outcome<[Vec<f64>; 4]> {
    let runs: Vec<_> = seeds.map(|seed| drive(project, seed, weights)).collect::<Outcome<_>>()?;
    Ok(["collisions", "passes", "distance", "reward"]
        .map(|name| runs.iter().map(|(measures, _)| measure(measures, name)).collect()))
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn styles(highway: &Project) -> Outcome<()> {
    println!("20 seeds: collisions in all, and mean passes, distance and reward");
    let mut distances = Vec::new();
    for style in ["passing", "following", "careless"] {
        let [collisions, passes, distance, reward] =
            trial(&with(highway, &[("style", Term::atom(style))])?, 0..20, &Learned::new())?;
        println!(
            "| `{style}` | {} | {:.1} | {:.0} | {:.0} |",
            collisions.iter().sum::<f64>(),
            mean(&passes),
            mean(&distance),
            mean(&reward)
        );
        distances.push(distance);
    }
    let least = distances[0]
        .iter()
        .zip(&distances[1])
        .map(|(passing, following)| passing / following)
        .fold(f64::INFINITY, f64::min);
    println!(
        "Passing goes {:.2} times as far, and at least {least:.2} times",
        mean(&distances[0]) / mean(&distances[1])
    );
    Ok(())
}

fn learning_curve(highway: &Project) -> Outcome<()> {
    let learning = with(highway, &[("style", Term::atom("learning"))])?;
    let frozen = with(&learning, &[("rate", 0.into())])?;
    let test =
        |project: &Project, weights: &Learned| Outcome::Ok(mean(&trial(project, 100..120, weights)?[3]));
    let (before, by_hand) = (test(&frozen, &Learned::new())?, test(highway, &Learned::new())?);
    println!(
        "\nTicks of training, mean reward on 20 other seeds, and its share of the gain of the written weights ({by_hand:.0})"
    );
    println!("| 0 | {before:.0} | 0% |");
    let (mut simulation, mut trained) = (Simulation::new(&learning, Options::default()), 0);
    for ticks in [50, 100, 200, 500, 2_000, 8_000] {
        simulation.step(ticks - std::mem::replace(&mut trained, ticks), &mut ());
        let reward = test(&frozen, &simulation.weights())?;
        println!("| {ticks} | {reward:.0} | {:.0}% |", 100.0 * (reward - before) / (by_hand - before));
    }
    Ok(())
}

/// The driver's percepts at each tick.
fn percepts(project: &Project) -> Outcome<Vec<BTreeSet<Term>>> {
    let mut simulation = Simulation::new(project, Options::default());
    let frame = |_| {
        simulation.step(1, &mut ());
        let each = ["span(_, _, _)", "track(_, _)", "speed(_, _)"]
            .map(|percept| simulation.query("driver", percept));
        Ok(each.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    };
    (0..TICKS).map(frame).collect()
}

/// A program that has each tick's changes as a function, so that reading them is not timed. It prints its seconds,
/// and how many facts it has at the end.
fn for_clips(frames: &[BTreeSet<Term>]) -> Outcome<String> {
    let (mut text, nothing) = (include_str!("highway.clp").to_owned(), BTreeSet::new());
    let global = |fact: &Term| format!("?*{}{}*", fact.name(), fact.args()[0]);
    frames[0].iter().try_for_each(|fact| writeln!(text, "(defglobal {} = nil)", global(fact)))?;
    for (tick, (last, frame)) in [&nothing].into_iter().chain(frames).zip(frames).enumerate() {
        write!(text, "(deffunction tick{tick} ()")?;
        last.difference(frame).try_for_each(|fact| write!(text, " (retract {})", global(fact)))?;
        for fact in frame.difference(last) {
            let fields: Vec<String> = fact.args().iter().map(Term::to_string).collect();
            write!(text, " (bind {} (assert ({} {})))", global(fact), fact.name(), fields.join(" "))?;
        }
        writeln!(text, " (run))")?;
    }
    let calls: String = (0..frames.len()).map(|tick| format!("(tick{tick})")).collect();
    Ok(format!(
        "{text}(deffunction main () (bind ?start (time)) {calls} (printout t (- (time) ?start) \" \" (length$ (get-fact-list)) crlf))\n(reset)\n(main)\n(exit)\n"
    ))
}

fn speed(highway: &Project) -> Outcome<()> {
    let crowded = with(highway, &[("cars", 20.into()), ("length", 8000.into()), ("range", 4000.into())])?;
    let (frames, folder) = (percepts(&crowded)?, tempfile::tempdir()?);
    let mut world = "action _Any. percept Fact[to(driver)] : .tick(T) & frame(T, Facts) & .member(Fact, Facts). stop end : .tick(T) & not frame(T + 1, _).\n".to_owned();
    frames.iter().enumerate().try_for_each(|(tick, frame)| {
        writeln!(world, "frame({tick}, {}).", Term::list(frame.iter().cloned()))
    })?;
    let [replay_file, clips_file] = ["replay.world", "replay.clp"].map(|name| folder.path().join(name));
    std::fs::write(&replay_file, world)?;
    let replay = Loader::default().world(replay_file).load(&["examples/highway"])?;
    let run = |project: &Project| drive(project, 0, &Learned::new()).map(drop);
    // In no style, it has no skills to run.
    let watching = with(&replay, &[("style", Term::atom("none"))])?;
    let [agent, whole, concepts] =
        medians([&mut || run(&replay), &mut || run(&crowded), &mut || run(&watching)])?
            .map(|seconds| TICKS as f64 / seconds);
    println!(
        "\n20 cars in range, cycles a second: {agent:.0} on recorded percepts, {whole:.0} with the world, {concepts:.0} for the concepts alone"
    );

    let Some(clips) = peer("CLIPS")? else { return Ok(()) };
    std::fs::write(&clips_file, for_clips(&frames)?)?;
    let mut reports = Vec::new();
    for _ in 0..5 {
        let printed = String::from_utf8(
            Command::new(&clips[0]).args(&clips[1..]).arg("-f2").arg(&clips_file).output()?.stdout,
        )?;
        let (seconds, facts) = printed.trim().split_once(' ').ok_or(format!("CLIPS printed {printed}"))?;
        reports.push((TICKS as f64 / seconds.parse::<f64>()?, facts.parse::<usize>()?));
    }
    reports.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (theirs, facts) = reports[2];
    let mut simulation = Simulation::new(&watching, Options::default());
    simulation.run(&mut ());
    let ours = simulation.query("driver", ".belief(Fact[source(concept)]) | .belief(lane(_, _, _))")?.len()
        + frames[0].len();
    println!(
        "CLIPS, the concepts alone: {theirs:.0}. Mopsus is {:.1} times as fast, and {:.1} times on the concepts alone. Facts at the end: {ours} and {facts}",
        agent / theirs,
        concepts / theirs
    );
    Ok(())
}

pub fn repeat(only_speed: bool) -> Outcome<()> {
    let highway = Project::load(&["examples/highway"])?;
    if !only_speed {
        styles(&highway)?;
        learning_curve(&highway)?;
    }
    speed(&highway)
}
