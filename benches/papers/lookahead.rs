//! Repeats the experiments of the paper on self-motivated agents beside its figures, and times lookahead and concepts.

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use mopsus::{Options, Project, Simulation, Summary, Term};

use crate::timing::{Outcome, measure, medians, project_of, show, with};

const SEEDS: usize = 50;

/// Tables 1 and 3: the grid's size, the balls, and the mean actions.
const COLORBALLS: [(i32, i32, f64); 8] = [
    (4, 1, 22.18),
    (4, 2, 36.14),
    (4, 3, 45.14),
    (9, 1, 168.5),
    (9, 2, 239.12),
    (9, 3, 333.58),
    (10, 1, 246.94),
    (10, 2, 484.64),
];

/// Table 4, on a grid of 10: for each number of agents, the mean actions with 5, 10 and 15 cells blocked.
const TRAVELLERS: [[f64; 3]; 7] = [
    [47.56, 78.1, 80.28],
    [78.95, 112.12, 143.62],
    [156.0, 166.3, 202.26],
    [193.68, 231.72, 280.18],
    [301.82, 385.58, 358.92],
    [350.1, 325.58, 366.84],
    [380.32, 442.54, 498.02],
];

fn runs(project: &Project) -> impl Iterator<Item = Summary> {
    (0..).map(|seed| Simulation::new(project, Options { seed, ..Options::default() }).run(&mut ()))
}

/// The mean actions of the first runs that are solved, without curiosity and with it. As in the paper, the others
/// are left out; their number is in brackets.
fn actions(project: &Project) -> Outcome<String> {
    let mut cells = Vec::new();
    for curious in [false, true] {
        let (project, mut unsolved) = (with(project, &[("curious", curious.into())])?, 0);
        let solved = runs(&project).filter(|summary| {
            unsolved += usize::from(summary.stop.to_string() != "solved");
            summary.stop.to_string() == "solved"
        });
        let mean = solved.take(SEEDS).map(|summary| measure(&summary.measures, "actions")).sum::<f64>()
            / SEEDS as f64;
        cells.push(if unsolved == 0 { format!("{mean:.1}") } else { format!("{mean:.1} [{unsolved}]") });
    }
    Ok(cells.join(" | "))
}

fn experiments() -> Outcome<()> {
    let explorer = Project::load(&["examples/explorer"])?;
    println!("Figures 7, 8 and 9");
    Command::new(env!("CARGO_BIN_EXE_mopsus"))
        .args([
            "run",
            "examples/explorer",
            "--set",
            "mode=figure10",
            "--talk",
            "examples/explorer/figures.talk",
        ])
        .status()?;
    println!("\nSection 6, ten seeds: mean, least and greatest net utility (the paper's mean)");
    for (mode, theirs) in [
        ("opportunistic", 1260.85),
        ("goal", 193.0),
        ("random", -627.65),
        ("figure10", 1288.0),
        ("figure11", 187.0),
    ] {
        let project = with(&explorer, &[("mode", Term::atom(mode))])?;
        let mut all: Vec<f64> =
            runs(&project).take(10).map(|summary| measure(&summary.measures, "me.net_utility")).collect();
        all.sort_by(f64::total_cmp);
        println!("| `{mode}` | {:.1} | {} | {} | {theirs} |", all.iter().sum::<f64>() / 10.0, all[0], all[9]);
    }

    println!("\nPuzzles, ten seeds: the most steps taken (the fewest that there are)");
    let puzzles = [
        ("hanoi", "disks", "moves", &[(3, 7), (4, 15)][..]),
        ("logistics", "problem", "steps", &[(3, 3), (6, 6), (9, 9), (10, 10), (13, 13)]),
    ];
    for (example, param, name, problems) in puzzles {
        let puzzle = Project::load(&[format!("examples/{example}")])?;
        for &(value, fewest) in problems {
            let steps = runs(&with(&puzzle, &[(param, value.into())])?)
                .take(10)
                .map(|summary| measure(&summary.measures, name))
                .fold(0.0, f64::max);
            println!("| `{example}`, `{param}={value}` | {steps} ({fewest}) |");
        }
    }

    println!("\nTables 1, 3 and 4, {SEEDS} seeds: mean actions in the paper, without curiosity, and with it");
    let colorballs = Project::load(&["examples/colorballs"])?;
    for (n, balls, theirs) in COLORBALLS {
        println!(
            "| cb-{n}-{balls} | {theirs} | {} |",
            actions(&with(&colorballs, &[("n", n.into()), ("balls", balls.into())])?)?
        );
    }
    let travellers = Project::load(&["examples/travellers"])?;
    let large = (1..).zip(TRAVELLERS).flat_map(|(agents, row)| {
        [5, 10, 15].into_iter().zip(row).map(move |(blocked, theirs)| (10, agents, blocked, theirs))
    });
    for (n, agents, blocked, theirs) in [(6, 4, 10, 70.86)].into_iter().chain(large) {
        let project =
            with(&travellers, &[("n", n.into()), ("traveller", agents.into()), ("blocked", blocked.into())])?;
        println!("| ma-{n}-{agents}-{blocked} | {theirs} | {} |", actions(&project)?);
    }
    Ok(())
}

/// Whole runs are timed, so the world and the reasoning cycle count against the search.
fn search_speed() -> Outcome<()> {
    let hanoi = with(&Project::load(&["examples/hanoi"])?, &[("disks", 4.into())])?;
    let (start, mut counts) = (Instant::now(), [0.0; 2]);
    for summary in runs(&hanoi).take(1000) {
        counts
            .iter_mut()
            .zip(["monk.nodes", "monk.imagined"])
            .for_each(|(sum, name)| *sum += measure(&summary.measures, name));
    }
    let seconds = start.elapsed().as_secs_f64();
    let [nodes, imagined] = counts.map(|count| count / seconds / 1e6);
    println!(
        "\nHanoi, four disks, depth 8: {seconds:.2} ms a run; {nodes:.1} million nodes and {imagined:.1} million imagined actions a second"
    );
    Ok(())
}

const TEN_CONCEPTS: &str = "
concept late(B) : due(B, D) & D < 0.
concept lent(B, R) : due(B, _) & borrower(B, R).
concept overdue(B, R) : late(B) & borrower(B, R).
concept fined(R)[reward(-1)] : overdue(_, R).
concept trusted(R) : borrower(_, R) & not fined(R).
concept backlog(R, N) : fined(R) & .count(overdue(_, R), N).
concept fine(B, 2 - D) : late(B) & due(B, D).
concept blocked(B) : late(B) | sequel(A, B) & blocked(A).
concept total(N) : .count(late(_), N).
concept crisis : total(N) & N > 1000000.
!toggle.
+!toggle <- .wait(100); for (.range(I, 1, 2000)) { B = I mod 120 * 3; if (due(B, D)) { -due(B, D); +due(B, -D) } }; !toggle.
";

fn concept_speed() -> Outcome<()> {
    let start = |beliefs: usize| -> Outcome<Simulation> {
        let mut source = TEN_CONCEPTS.to_owned();
        for book in 0..beliefs * 4 / 11 {
            write!(
                source,
                "due({book}, {}). borrower({book}, {}). ",
                if book % 7 == 0 { -1 } else { 1 },
                book / 5
            )?;
            source.extend((book % 4 > 0).then(|| format!("sequel({}, {book}).\n", book - 1)));
        }
        let mut simulation =
            Simulation::new(&project_of(&[("main.asl", &source)], "main.asl")?, Options::default());
        simulation.step(3, &mut ());
        Ok(simulation)
    };
    let (mut small, mut large) = (start(1_000)?, start(100_000)?);
    let ticks = |simulation: &mut Simulation| {
        simulation.step(11, &mut ()).map_or(Ok(()), |stop| Err(stop.to_string().into()))
    };
    let times = medians([&mut || ticks(&mut small), &mut || ticks(&mut large)])?;
    show("A change under ten concepts: 1,000 beliefs, 100,000", "µs", 1e6 / 40_000.0, times);
    Ok(())
}

pub fn repeat(only_speed: bool) -> Outcome<()> {
    if !only_speed {
        experiments()?;
    }
    search_speed()?;
    concept_speed()
}
