//! What each command does. Standard output gets what agents print and what was asked for; all else
//! goes to standard error.

mod args;
mod console;
mod new;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use args::{Command, Conditions};
use clap::Parser;
use console::Console;
use mopsus::{Diagnostic, Errors, Observer, Project, Simulation, Stop, Summary, reference, testing};

const FAILED_TESTS: u8 = 1;
const WRONG_INPUT: u8 = 2;
const LIMIT_EXCEEDED: u8 = 3;

type Status = Result<u8, Errors>;

pub fn main() -> u8 {
    let command = Command::parse();
    let mut console = Console::new();
    let status = match command {
        Command::Run { paths, conditions, realtime, summary } => {
            run(&paths, &conditions, realtime, summary.as_deref(), &mut console)
        }
        Command::Check { paths, strict } => check(&paths, strict, &mut console),
        Command::Test { paths, conditions } => test(&paths, &conditions, &mut console),
        Command::New { name } => new::create(&name, &mut console).map(|()| 0),
        Command::Builtins { name } => builtins(name.as_deref(), &mut console),
    };
    status.and_then(|status| console.finish().map(|()| status)).unwrap_or_else(|Errors(diagnostics)| {
        diagnostics.iter().for_each(|diagnostic| console.report(diagnostic));
        WRONG_INPUT
    })
}

fn refusal(title: String) -> Errors {
    Errors(vec![Diagnostic::error(title)])
}

fn run(
    paths: &[PathBuf],
    conditions: &Conditions,
    realtime: bool,
    summary_file: Option<&Path>,
    console: &mut Console,
) -> Status {
    let project = Project::load(paths)?;
    project.warnings.iter().for_each(|warning| console.report(warning));
    summary_file.map(check_writable).transpose()?;
    let mut options = conditions.to_options();
    if realtime {
        options.epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
        console.keep_pace();
    }
    let mut simulation = Simulation::new(&project, options);
    let summary = simulation.run(console);
    // The process is about to end, and freeing a large population takes as long as making it.
    std::mem::forget(simulation);

    if summary.repeated_warnings > 0 {
        console
            .remark(&format!("{} more warnings like those above were not shown", summary.repeated_warnings));
    }
    let time = humantime::format_duration(Duration::from_millis(summary.time.as_millis() as u64));
    match &summary.stop {
        Stop::Idle => {
            console.remark(&format!("The run ended after {time} of simulated time: nothing is left to do."))
        }
        Stop::Until => console.remark(&format!("The run reached {time} of simulated time.")),
        Stop::Limit(error) => console.report(error),
        Stop::Requested(_) | Stop::Interrupted => {}
    }
    summary_file.map(|file| write_summary(file, &summary)).transpose()?;
    Ok(match summary.stop {
        // As the system would cut it, unless that makes a failure look like success.
        Stop::Requested(status) if status % 256 == 0 => u8::from(status != 0),
        Stop::Requested(status) => status as u8,
        Stop::Limit(_) => LIMIT_EXCEEDED,
        Stop::Idle | Stop::Until | Stop::Interrupted => 0,
    })
}

/// Finds a mistyped path before a long run, and not after it.
fn check_writable(file: &Path) -> Result<(), Errors> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    let is_source = file.extension().is_some_and(|extension| extension == "asl" || extension == "mas2j");
    let why = match folder {
        Some(folder) if !folder.is_dir() => "its folder does not exist",
        _ if file.is_dir() => "it is a folder",
        _ if is_source => "that is the name of a source file",
        _ => return Ok(()),
    };
    Err(refusal(format!("cannot write {}: {why}", file.display())))
}

fn write_summary(file: &Path, summary: &Summary) -> Result<(), Errors> {
    let json = serde_json::json!({
        "stop": summary.stop.to_string(),
        "seed": summary.seed,
        "ticks": 0,
        "time_ms": summary.time.as_millis() as u64,
        "measures": {},
        "version": 1,
    });
    let text = format!("{json}\n");
    // A device or a link is written to, where a plain file is replaced whole.
    let is_plain = file.symlink_metadata().map_or(true, |found| found.is_file());
    let written =
        if is_plain { mopsus_sim::write_whole(file, text.as_bytes()) } else { std::fs::write(file, text) };
    written.map_err(|error| refusal(format!("cannot write {}: {error}", file.display())))
}

fn check(paths: &[PathBuf], strict: bool, console: &mut Console) -> Status {
    let project = Project::load(paths)?;
    let warnings = [project.warnings.clone(), project.lint()].concat();
    warnings.iter().for_each(|warning| console.report(warning));
    console.remark(&match warnings.len() {
        0 => "No problems found.".to_owned(),
        1 => "1 warning.".to_owned(),
        count => format!("{count} warnings."),
    });
    Ok(if strict && !warnings.is_empty() { WRONG_INPUT } else { 0 })
}

fn test(paths: &[PathBuf], conditions: &Conditions, console: &mut Console) -> Status {
    let mut total = testing::Tally::default();
    for project in testing::find(paths)? {
        project.warnings.iter().for_each(|warning| console.report(warning));
        match testing::run(&project, conditions.to_options(), console) {
            Ok(tally) => {
                total = testing::Tally {
                    passed: total.passed + tally.passed,
                    failed: total.failed + tally.failed,
                }
            }
            Err(limit) => {
                console.report(&limit);
                return Ok(LIMIT_EXCEEDED);
            }
        }
    }
    if total == testing::Tally::default() {
        let error = Diagnostic::error("there are no tests to run");
        return Err(Errors(vec![
            error.hint("a test is a plan such as `@[test] +!adds <- !assert_equals(4, 2 + 2).`"),
        ]));
    }
    console.print(&[&format!("{} passed, {} failed\n", total.passed, total.failed)]);
    Ok(if total.failed > 0 { FAILED_TESTS } else { 0 })
}

fn builtins(name: Option<&str>, console: &mut Console) -> Status {
    let Some(name) = name else {
        console.print(&[&reference::page()]);
        return Ok(0);
    };
    let entries = reference::entries();
    let is_meant =
        |entry: &&reference::Entry| entry.usage.name.trim_start_matches('.') == name.trim_start_matches('.');
    let found: Vec<String> = entries.iter().filter(is_meant).map(reference::Entry::to_markdown).collect();
    if found.is_empty() {
        let meant = mopsus_syntax::closest(name, entries.iter().map(|entry| entry.usage.name));
        let hint = meant
            .map_or("`mopsus builtins` lists them all".into(), |meant| format!("did you mean `{meant}`?"));
        return Err(Errors(vec![Diagnostic::error(format!("there is no built-in `{name}`")).hint(hint)]));
    }
    console.print(&[&found.join("\n")]);
    Ok(0)
}
