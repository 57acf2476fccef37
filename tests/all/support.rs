//! Runs programs through the public API.

use std::fs;
use std::path::Path;

use mopsus::{Options, Project, Simulation, Stop, Summary, Term, Transcript};
use tempfile::TempDir;

const HELPER: &str = "+!greet <- .print(hello).";

/// A folder that holds these files, and goes when it is dropped.
pub fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// The remarks include what was said at loading. There is no stop if the project did not load.
pub fn run(path: &Path, options: Options) -> (Transcript, Option<Stop>) {
    let project = match Project::load(&[path]) {
        Ok(project) => project,
        Err(errors) => return (Transcript { remarks: errors.to_string(), ..Transcript::default() }, None),
    };
    let remarks = project.warnings.iter().map(|warning| format!("{warning}\n")).collect();
    let mut transcript = Transcript { remarks, ..Transcript::default() };
    let stop = Simulation::new(&project, options).run(&mut transcript).stop;
    if let Stop::Limit(error) | Stop::Broken(error) = &stop {
        transcript.remarks += &error.to_string();
    }
    (transcript, Some(stop))
}

/// Runs `source` as the agent `main`.
pub fn run_source(source: impl AsRef<[u8]>, options: Options) -> (Transcript, Option<Stop>) {
    let folder = folder_of(&[("main.asl", source.as_ref()), ("helper.asl", HELPER.as_bytes())]);
    run(&folder.path().join("main.asl"), options)
}

/// A project of one agent, `main`, in a world.
pub fn world_folder(world: &str, agent: &str) -> TempDir {
    let project = r#"MAS main { environment: "main.world" agents: main; }"#;
    folder_of(&[("main.mas2j", project), ("main.world", world), ("main.asl", agent), ("helper.asl", HELPER)])
}

pub fn run_world(world: &str, agent: &str) -> (Transcript, Option<Stop>) {
    run(world_folder(world, agent).path(), Options { ticks: Some(10_000), ..Options::default() })
}

/// The lines printed, less the name of `agent`.
pub fn lines_of<'a>(agent: &str, printed: &'a str) -> Vec<&'a str> {
    let prefix = format!("[{agent}] ");
    printed.lines().map(|line| line.strip_prefix(&prefix).unwrap_or(line).trim_end()).collect()
}

pub fn run_example(name: &str, settings: &[(&str, &str)], options: Options) -> Summary {
    let mut project = Project::load(&[Path::new("examples").join(name)]).unwrap();
    settings.iter().for_each(|(name, value)| project.set(name, value.parse::<Term>().unwrap()).unwrap());
    Simulation::new(&project, options).run(&mut ())
}

pub fn measure(summary: &Summary, name: &str) -> f64 {
    summary.measures[name].as_ref().and_then(Term::as_number).unwrap()
}
