//! Times what worlds promise, each figure beside the one that it is measured against.
//!
//! `MESA` may hold a command that runs Mesa's Schelling model at the size of ours.

pub mod timing;

use mopsus::{Options, Simulation};
use timing::{Outcome, medians, peer, project_of, run, show};

/// Ten of the agents keep stepping. All perceive their own place, and the time that all share.
const WORLD: &str = "param facts(0).
    space at(_, X, Y)[grid(1000, 1000), torus].
    !fill. +!fill : facts(N) <- for (.range(I, 1, N)) { +cell(I, 0) };
        for (.agent(A, _)) { .random_free(at, X, Y); +at(A, X, Y) }.
    action step[by(Me)] <- -at(Me, X, Y); .shift(at, X, Y, 1, 0, U, V); +at(Me, U, V);
        ?facts(N); I = math.floor(math.random(N)) + 1; if (cell(I, C)) { -cell(I, C); +cell(I, C + 1) }.
    percept pos(X, Y)[to(Me)] : at(Me, X, Y).
    percept worn(I) : cell(I, C) & C > 0.
    percept time(T) : .tick(T).";

fn schelling(settings: &[&str]) -> Outcome<()> {
    run(&[&[env!("CARGO_BIN_EXE_mopsus"), "run", "examples/schelling", "--ticks", "20"], settings].concat())
}

fn warm_simulation(sleepers: usize, facts: usize) -> Outcome<Simulation> {
    let project = r#"MAS m { environment: "m.world" agents: sleeper; walker #10; }"#;
    let files = [
        ("m.mas2j", project),
        ("m.world", WORLD),
        ("walker.asl", "!go. +!go <- step; !go."),
        ("sleeper.asl", "!nap. +!nap <- .wait(1e12)."),
    ];
    let mut project = project_of(&files, "m.mas2j")?;
    project.set("sleeper", sleepers)?;
    project.set("facts", facts)?;
    let mut simulation = Simulation::new(&project, Options::default());
    go_on(&mut simulation, 5)?;
    Ok(simulation)
}

fn go_on(simulation: &mut Simulation, ticks: u64) -> Outcome<()> {
    simulation.step(ticks, &mut ()).map_or(Ok(()), |stop| Err(format!("the run ended: {stop}").into()))
}

fn main() -> Outcome<()> {
    if let Some(mesa) = peer("MESA")? {
        show("Schelling: Mopsus, Mesa", "ms", 1e3, medians([&mut || schelling(&[]), &mut || run(&mesa)])?);
    }
    let larger = ["--set", "resident=80000", "--set", "size=316"];
    show(
        "Schelling: 8,000 agents, 80,000",
        "ms",
        1e3,
        medians([&mut || schelling(&[]), &mut || schelling(&larger)])?,
    );

    let (mut few, mut many) = (warm_simulation(0, 0)?, warm_simulation(100_000, 0)?);
    let ticks = medians([&mut || go_on(&mut few, 1000), &mut || go_on(&mut many, 1000)])?;
    show("A tick of 10 agents: alone, beside 100,000 asleep", "µs", 1e3, ticks);

    let forks = |parent: &Simulation| (0..1000).try_for_each(|_| go_on(&mut parent.fork(), 1));
    let (small, large) = (warm_simulation(0, 1000)?, warm_simulation(0, 100_000)?);
    show(
        "Fork, one tick, drop: 1,000 facts, 100,000",
        "µs",
        1e3,
        medians([&mut || forks(&small), &mut || forks(&large)])?,
    );
    show(
        "Fork, one tick, drop: 10 agents, beside 100,000 asleep",
        "µs",
        1e3,
        medians([&mut || forks(&few), &mut || forks(&many)])?,
    );
    Ok(())
}
