//! Runs each program in `tests/programs/<area>/`, an `.asl` file or a folder with a `main.mas2j`.
//!
//! Its `//>` lines are what it prints, less the name of a lone agent. Its `//!` lines are fragments of
//! its warnings and logs; without any, there must be none. A `//=` line is how the run ends: the reason,
//! the ticks and each measure, as in `arrived 12 moves=12 best=none`.

use std::fs;
use std::path::{Path, PathBuf};

use mopsus::{Options, Project, Simulation, Term, Transcript};

use crate::support::{lines_of, run};

fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn ending_of(file: &Path) -> String {
    let summary =
        Simulation::new(&Project::load(&[file]).unwrap(), Options::default()).run(&mut Transcript::default());
    let shown = |value: &Option<Term>| value.as_ref().map_or("none".into(), Term::to_string);
    let measures: String =
        summary.measures.iter().map(|(name, value)| format!(" {name}={}", shown(value))).collect();
    format!("{} {}{measures}", summary.stop, summary.ticks)
}

fn fault_of(program: &Path) -> Option<String> {
    let file = if program.is_dir() { program.join("main.mas2j") } else { program.to_owned() };
    let text = fs::read_to_string(&file).unwrap();
    let marked = |mark: &str| -> Vec<&str> {
        let rests = text.lines().filter_map(|line| line.strip_prefix(mark));
        rests.map(|rest| rest.strip_prefix(' ').unwrap_or(rest).trim_end()).collect()
    };
    let (expected, fragments) = (marked("//>"), marked("//!"));
    let (transcript, _) = run(&file, Options::default());
    let endings = marked("//=");
    let ending = endings.iter().map(|_| ending_of(&file)).collect::<Vec<_>>();
    let lone_agent = if program.is_dir() { "" } else { program.file_stem()?.to_str()? };
    let is_right = !(expected.is_empty() && fragments.is_empty() && endings.is_empty())
        && ending == endings
        && lines_of(lone_agent, &transcript.printed) == expected
        && fragments.is_empty() == transcript.remarks.is_empty()
        && fragments.iter().all(|fragment| transcript.remarks.contains(fragment));
    (!is_right)
        .then(|| format!("{} gave:\n{}{}{ending:?}", file.display(), transcript.printed, transcript.remarks))
}

#[test]
fn programs_print_what_they_say() {
    let programs: Vec<PathBuf> = entries("tests/programs").flat_map(entries).collect();
    let faults: Vec<String> = programs.iter().filter_map(|program| fault_of(program)).collect();
    assert!(!programs.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}
