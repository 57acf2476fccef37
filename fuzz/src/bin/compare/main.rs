//! Compares what generated programs print on Mopsus and on a peer, and saves those that differ, shrunk.

mod interpreters;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use interpreters::{Interpreters, Run};
use mopsus_fuzz::Program;

type Outcome<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: compare FIRST_SEED COUNT [SHRINKING_ROUNDS]
       compare FILE.asl...
       compare show SEED
MOPSUS is the mopsus command. Its peer is JASON, a command that runs a .mas2j file, or OTHER_MOPSUS if that is set.";
const SAVED: &str = "artifacts/compare";

/// Each round of shrinking tries this many smaller copies of each of the first few programs that differ.
const COPIES: usize = 20;
const MOST_SHRUNK: usize = 10;

struct Difference {
    seed: u64,
    program: Program,
    runs: [Run; 2],
}

fn main() -> ExitCode {
    match compare(&env::args().skip(1).collect::<Vec<_>>()) {
        Ok(differing) => ExitCode::from(u8::from(differing > 0)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

/// Gives the number of programs that differ.
fn compare(arguments: &[String]) -> Outcome<usize> {
    if let [command, seed] = arguments
        && command == "show"
    {
        print!("{}", Program::from_seed(seed.parse()?));
        return Ok(0);
    }
    let interpreters = Interpreters::from_environment().map_err(|error| format!("{error}\n{USAGE}"))?;
    match arguments.iter().map(|word| word.parse()).collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[first, count]) => compare_seeds(&interpreters, first, count, 0),
        Ok(&[first, count, rounds]) => compare_seeds(&interpreters, first, count, rounds),
        Err(_) if arguments.iter().all(|file| file.ends_with(".asl")) => {
            compare_files(&interpreters, arguments)
        }
        _ => Err(USAGE.into()),
    }
}

fn compare_files(interpreters: &Interpreters, files: &[String]) -> Outcome<usize> {
    let read = |file| fs::read_to_string(file).map_err(|error| format!("cannot read {file}: {error}"));
    let runs = interpreters.run(&files.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
    for (file, runs) in files.iter().zip(&runs) {
        println!("{file}: {}", if parting(runs).is_some() { "differs" } else { "same" });
        print!("{}", parting(runs).map(|_| account(runs)).unwrap_or_default());
    }
    Ok(runs.iter().filter_map(parting).count())
}

fn compare_seeds(interpreters: &Interpreters, first: u64, count: u64, rounds: u64) -> Outcome<usize> {
    let seeds = first..first.saturating_add(count);
    let sources: Vec<String> = seeds.clone().map(|seed| Program::from_seed(seed).to_string()).collect();
    let runs = interpreters.run(&sources)?;
    let lines: usize = runs.iter().map(|[theirs, _]| theirs.printed.len()).sum();
    let mut differences: Vec<Difference> = (seeds.zip(runs))
        .filter(|(_, runs)| parting(runs).is_some())
        .map(|(seed, runs)| Difference { seed, program: Program::from_seed(seed), runs })
        .collect();
    let (shrunk, mut random) = (differences.len().min(MOST_SHRUNK), fastrand::Rng::with_seed(first));
    for _ in 0..rounds {
        shrink(interpreters, &mut differences[..shrunk], &mut random)?;
    }
    fs::create_dir_all(SAVED)?;
    for Difference { seed, program, runs } in &differences {
        let file = Path::new(SAVED).join(format!("{seed}.asl"));
        fs::write(&file, program.to_string())?;
        let remarks =
            format!("\nThe peer's remarks:\n{}\nMopsus's remarks:\n{}", runs[0].remarks, runs[1].remarks);
        fs::write(file.with_extension("txt"), account(runs) + &remarks)?;
        let [theirs, ours] = parting(runs).unwrap_or_default().map(|line| line.unwrap_or("nothing more"));
        println!("{}\n    Peer:   {theirs}\n    Mopsus: {ours}", file.display());
    }
    println!("{} of {count} programs differ; the peer printed {lines} lines", differences.len());
    Ok(differences.len())
}

/// Replaces each program by the smallest of some random parts of it that still differs at the same print.
fn shrink(
    interpreters: &Interpreters,
    differences: &mut [Difference],
    random: &mut fastrand::Rng,
) -> Outcome<()> {
    let mut copies = Vec::new();
    for Difference { program, .. } in &*differences {
        copies
            .extend((0..COPIES).map(|copy| program.without(&mut || random.usize(..2 * COPIES) <= 1 + copy)));
    }
    let runs = interpreters.run(&copies.iter().map(Program::to_string).collect::<Vec<_>>())?;
    let tags = |runs: &[Run; 2]| {
        parting(runs)
            .map(|lines| lines.map(|line| line.and_then(|line| line.split(' ').next().map(String::from))))
    };
    for (place, (program, runs)) in copies.into_iter().zip(runs).enumerate() {
        let best = &mut differences[place / COPIES];
        if tags(&runs) == tags(&best.runs) && program.to_string().len() < best.program.to_string().len() {
            (best.program, best.runs) = (program, runs);
        }
    }
    Ok(())
}

/// The first lines that differ.
fn parting(runs: &[Run; 2]) -> Option<[Option<&str>; 2]> {
    let longest = runs[0].printed.len().max(runs[1].printed.len());
    let lines_at = |place| runs.each_ref().map(|run| run.printed.get(place).map(String::as_str));
    (0..longest).map(lines_at).find(|[theirs, ours]| !theirs.zip(*ours).is_some_and(agree))
}

/// Where Jason meets an exception, the kind of error is a listed difference.
fn agree((theirs, ours): (&str, &str)) -> bool {
    ["unknown", "wrong_arguments", "internal_action"]
        .iter()
        .any(|kind| theirs.replace("unknown", kind) == ours)
}

fn account([theirs, ours]: &[Run; 2]) -> String {
    format!("Peer:\n{}\nMopsus:\n{}\n", theirs.printed.join("\n"), ours.printed.join("\n"))
}
