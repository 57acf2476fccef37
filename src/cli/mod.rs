//! What each command does. Standard output gets what agents print and what was asked for; all else
//! goes to standard error.

mod args;
mod console;
mod inspect;
mod interruption;
mod new;
mod output;
mod progress;
mod sweep;
mod talk;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use args::{Command, Conditions, Inputs, Outputs};
use clap::Parser;
use console::Console;
use mopsus::{Diagnostic, Errors, Observer, Options, Project, Simulation, Stop, reference, testing};
use output::Recorder;
use progress::Progress;
use talk::Script;

const FAILED_TESTS: u8 = 1;
const WRONG_INPUT: u8 = 2;
const LIMIT_EXCEEDED: u8 = 3;
/// As shells report Ctrl-C.
const INTERRUPTED: u8 = 130;

type Status = Result<u8, Errors>;

/// Gives the exit status.
pub fn main(args: impl IntoIterator<Item = std::ffi::OsString>) -> u8 {
    let command = Command::parse_from(args);
    let mut console = Console::new();
    let status = match command {
        Command::Run { paths, realtime, ticks, inputs, setup, outputs, conditions } => {
            setup.load(&paths).and_then(|project| {
                run(
                    &project,
                    Options { ticks, ..conditions.to_options() },
                    realtime,
                    &inputs,
                    &outputs,
                    &mut console,
                )
            })
        }
        Command::View { port, no_open, inspection } => inspection.view(port, !no_open, &mut console),
        Command::Repl(inspection) => inspection.repl(&mut console),
        Command::Sweep(sweep) => sweep.run(&mut console),
        Command::Check { paths, strict, setup } => {
            setup.load(&paths).and_then(|project| check(&project, strict, &mut console))
        }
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
    project: &Project,
    mut options: Options,
    realtime: bool,
    inputs: &Inputs,
    outputs: &Outputs,
    console: &mut Console,
) -> Status {
    project.warnings.iter().for_each(|warning| console.report(warning));
    let script = inputs.talk.as_deref().map(Script::read).transpose()?;
    if realtime {
        options.epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
        console.keep_pace();
    } else if !matches!(script, Some(Script::Terminal)) {
        let has_ticks = project.world_name().is_some() || options.ticks.is_some();
        console.progress = Progress::on_terminal(has_ticks.then(|| project.tick()), &options);
    }
    let mut simulation = Simulation::new(project, options.clone());
    inputs.load_weights.iter().try_for_each(|file| output::weights::load(file, &mut simulation))?;
    let mut recorder = Recorder::new(outputs, project, &options, console)?;
    if outputs.files().next().is_some() {
        interruption::listen(&recorder.is_interrupted)?;
    }
    script.map_or(Ok(()), |script| script.play(&mut simulation, &mut recorder))?;
    let summary = simulation.run(&mut recorder);
    let (is_interrupted, written) = (recorder.is_interrupted(), recorder.finish(&summary, &simulation));
    // The process is about to end, and freeing a large population takes as long as making it.
    std::mem::forget(simulation);
    if summary.repeated_warnings > 0 {
        console
            .remark(&format!("{} more warnings like those above were not shown", summary.repeated_warnings));
    }
    let time = humantime::format_duration(Duration::from_millis(summary.time.as_millis() as u64));
    let time = match summary.ticks {
        0 => format!("{time} of simulated time"),
        ticks => format!("{ticks} tick{} ({time} of simulated time)", if ticks == 1 { "" } else { "s" }),
    };
    match &summary.stop {
        Stop::Idle => console.remark(&format!("The run ended after {time}: nothing is left to do.")),
        Stop::Declared(reason) => console.remark(&format!("The run ended after {time}: {reason}.")),
        Stop::Ticks | Stop::Until => console.remark(&format!("The run reached {time}.")),
        Stop::Limit(error) | Stop::Broken(error) => console.report(error),
        Stop::Requested(_) | Stop::Interrupted => {}
    }
    show_measures(&summary.measures, console);
    written.map(|()| if is_interrupted { INTERRUPTED } else { status_of(&summary.stop) })
}

fn show_measures(measures: &mopsus::Measures, console: &mut Console) {
    const MOST: usize = 12;
    for (name, value) in measures.iter().take(MOST) {
        console.remark(&format!("  {name} = {}", value.as_ref().map_or("none".into(), ToString::to_string)));
    }
    if measures.len() > MOST {
        console.remark(&format!("  and {} more, which `--summary` writes", measures.len() - MOST));
    }
}

fn status_of(stop: &Stop) -> u8 {
    match *stop {
        // As the system would cut it, unless that makes a failure look like success.
        Stop::Requested(status) if status % 256 == 0 => u8::from(status != 0),
        Stop::Requested(status) => status as u8,
        Stop::Limit(_) => LIMIT_EXCEEDED,
        Stop::Broken(_) => WRONG_INPUT,
        Stop::Idle | Stop::Ticks | Stop::Until | Stop::Declared(_) | Stop::Interrupted => 0,
    }
}

fn check(project: &Project, strict: bool, console: &mut Console) -> Status {
    let warnings = [project.warnings.clone(), project.lint()].concat();
    warnings.iter().for_each(|warning| console.report(warning));
    project.check_world()?;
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
            Err(stop) => {
                if let Stop::Limit(error) | Stop::Broken(error) = &stop {
                    console.report(error);
                }
                return Ok(status_of(&stop));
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
