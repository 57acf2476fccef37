//! Times each project in `benches/workloads` as a whole process, beside Jason if `JASON` holds a command
//! that runs a `.mas2j` file. Arguments select workloads by name.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const POOLED: &str = "infrastructure: Local(pool,2,100)\n    agents:";

/// It is an error if the command does not print the folder's `expected.txt`.
fn seconds(command: &[String], folder: &Path) -> Outcome<f64> {
    let (program, args) = command.split_first().ok_or("JASON is empty")?;
    let start = Instant::now();
    let done = Command::new(program).args(args).arg("main.mas2j").current_dir(folder).output()?;
    let elapsed = start.elapsed().as_secs_f64();
    let printed = [done.stdout, done.stderr].concat();
    if !String::from_utf8_lossy(&printed).contains(&fs::read_to_string(folder.join("expected.txt"))?) {
        return Err(format!("{program} printed the wrong result in {}", folder.display()).into());
    }
    Ok(elapsed)
}

fn mopsus_seconds(folder: &Path) -> Outcome<f64> {
    let command = [env!("CARGO_BIN_EXE_mopsus").to_owned(), "run".to_owned()];
    let mut times = (0..RUNS).map(|_| seconds(&command, folder)).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

/// With the better of two schedulers, on a copy, because Jason writes beside the project.
fn jason_seconds(jason: &[String], folder: &Path) -> Outcome<f64> {
    let copy = tempfile::tempdir()?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        fs::copy(entry.path(), copy.path().join(entry.file_name()))?;
    }
    let threaded = seconds(jason, copy.path())?;
    let project = copy.path().join("main.mas2j");
    fs::write(&project, fs::read_to_string(&project)?.replacen("agents:", POOLED, 1))?;
    Ok(threaded.min(seconds(jason, copy.path())?))
}

fn main() -> Outcome<()> {
    let jason = env::var("JASON").ok().map(|line| shlex::split(&line).ok_or("JASON has an unclosed quote"));
    let jason = jason.transpose()?;
    let wanted: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut folders =
        fs::read_dir("benches/workloads")?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    folders.retain(|folder| wanted.is_empty() || wanted.iter().any(|name| folder.ends_with(name)));
    folders.sort();

    let mut ratios = Vec::new();
    for folder in &folders {
        let ours = mopsus_seconds(folder)?;
        let theirs = jason.as_ref().map(|jason| jason_seconds(jason, folder)).transpose()?;
        let beside = theirs.map(|theirs| format!("   jason {theirs:6.2} s {:8.1}x", theirs / ours));
        let name = folder.file_name().unwrap_or_default().display();
        println!("{name:12} mopsus {:7.1} ms{}", ours * 1000.0, beside.unwrap_or_default());
        ratios.extend(theirs.map(|theirs| theirs / ours));
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("geometric mean {mean:.1}x, worst {worst:.1}x");
    }
    Ok(())
}
