//! Times each project in `benches/workloads` as a whole process, beside Jason if `JASON` holds a command
//! that runs a `.mas2j` file. Arguments select workloads by name. If `SWIPL` names SWI-Prolog, it runs the same clauses
//! where a workload has them as `same.pl`.

pub mod timing;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use timing::{Outcome, chosen_folders, peer};

const RUNS: usize = 5;
const POOLED: &str = "infrastructure: Local(pool,2,100)\n    agents:";

/// It is an error if the command does not print the folder's `expected.txt`.
fn seconds(command: &[String], file: &str, folder: &Path) -> Outcome<f64> {
    let (program, args) = command.split_first().ok_or("JASON is empty")?;
    let start = Instant::now();
    let done = Command::new(program).args(args).arg(file).current_dir(folder).output()?;
    let elapsed = start.elapsed().as_secs_f64();
    let printed = [done.stdout, done.stderr].concat();
    if !String::from_utf8_lossy(&printed).contains(&fs::read_to_string(folder.join("expected.txt"))?) {
        return Err(format!("{program} printed the wrong result in {}", folder.display()).into());
    }
    Ok(elapsed)
}

fn median_seconds(command: &[&str], file: &str, folder: &Path) -> Outcome<f64> {
    let command = Vec::from_iter(command.iter().map(|&word| word.to_owned()));
    let mut times = (0..RUNS).map(|_| seconds(&command, file, folder)).collect::<Outcome<Vec<_>>>()?;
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
    let threaded = seconds(jason, "main.mas2j", copy.path())?;
    // With a pool, Jason never starts an agent that another has created.
    let creates = |entry: fs::DirEntry| {
        fs::read_to_string(entry.path()).is_ok_and(|text| text.contains(".create_agent"))
    };
    if fs::read_dir(folder)?.flatten().any(creates) {
        return Ok(threaded);
    }
    let project = copy.path().join("main.mas2j");
    fs::write(&project, fs::read_to_string(&project)?.replacen("agents:", POOLED, 1))?;
    Ok(threaded.min(seconds(jason, "main.mas2j", copy.path())?))
}

fn main() -> Outcome<()> {
    let (jason, folders) = (peer("JASON")?, chosen_folders("benches/workloads")?);
    let mut ratios = Vec::new();
    for folder in &folders {
        let ours = median_seconds(&[env!("CARGO_BIN_EXE_mopsus"), "run"], "main.mas2j", folder)?;
        let theirs = jason.as_ref().map(|jason| jason_seconds(jason, folder)).transpose()?;
        let beside = theirs.map(|theirs| format!("   jason {theirs:6.2} s {:8.1}x", theirs / ours));
        let name = folder.file_name().unwrap_or_default().display();
        println!("{name:12} mopsus {:7.1} ms{}", ours * 1000.0, beside.unwrap_or_default());
        if let Some(swipl) = std::env::var("SWIPL").ok().filter(|_| folder.join("same.pl").exists()) {
            let theirs = median_seconds(&[&swipl, "-O"], "same.pl", folder)?;
            println!("{:12} swipl  {:7.1} ms {:8.1}x", "", theirs * 1000.0, theirs / ours);
        }
        ratios.extend(theirs.map(|theirs| theirs / ours));
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("geometric mean {mean:.1}x, worst {worst:.1}x");
    }
    Ok(())
}
