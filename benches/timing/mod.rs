//! Sets up pieces of work, and times them against each other.

use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use mopsus::{Measures, Project, Term};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 9;

/// The median seconds of each, run in turn so that the machine's moods fall on all alike.
pub fn medians<const N: usize>(mut works: [&mut dyn FnMut() -> Outcome<()>; N]) -> Outcome<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..RUNS {
        for (work, times) in works.iter_mut().zip(&mut times) {
            let start = Instant::now();
            work()?;
            times.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(RUNS / 2, f64::total_cmp).1))
}

pub fn run(command: &[impl AsRef<std::ffi::OsStr>]) -> Outcome<()> {
    let (program, args) = command.split_first().ok_or("the command is empty")?;
    let status = Command::new(program).args(args).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(format!("{} failed", program.as_ref().display()).into()) }
}

pub fn show(what: &str, unit: &str, scale: f64, [base, other]: [f64; 2]) {
    println!("{what:58} {:8.1} {unit} {:8.1} {unit} {:6.2}x", base * scale, other * scale, other / base);
}

/// The command in an environment variable, if that is set.
pub fn peer(variable: &str) -> Outcome<Option<Vec<String>>> {
    let split =
        |line: String| shlex::split(&line).ok_or_else(|| format!("{variable} has an unclosed quote").into());
    std::env::var(variable).ok().map(split).transpose()
}

/// The folders in `parent` that the arguments name, or else all, in order.
pub fn chosen_folders(parent: &str) -> Outcome<Vec<PathBuf>> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut folders =
        std::fs::read_dir(parent)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    folders.retain(|folder| wanted.is_empty() || wanted.iter().any(|name| folder.ends_with(name)));
    folders.sort();
    Ok(folders)
}

/// Loads `path` from a folder that holds these files.
pub fn project_of(files: &[(&str, &str)], path: &str) -> Outcome<Project> {
    let folder = tempfile::tempdir()?;
    files.iter().try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
    Ok(Project::load(&[folder.path().join(path)])?)
}

pub fn with(project: &Project, settings: &[(&str, Term)]) -> Outcome<Project> {
    let mut project = project.clone();
    settings.iter().try_for_each(|(name, value)| project.set(name, value.clone()))?;
    Ok(project)
}

pub fn measure(measures: &Measures, name: &str) -> f64 {
    measures[name].as_ref().and_then(Term::as_number).unwrap_or(f64::NAN)
}
