//! The files that a run writes.

mod trace;
pub mod weights;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use mopsus::{
    Diagnostic, Errors, Measures, Moment, Observer, Options, Project, Record, Simulation, Stop, Summary,
};
use mopsus_experiment::{Format, Series, json};
use mopsus_view::Picture;

use trace::Trace;

use super::args::Outputs;
use super::console::Console;
use super::refusal;

/// Passes a run on to the console and to the files.
pub struct Recorder<'a> {
    console: &'a mut Console,
    files: &'a Outputs,
    series: Option<Series>,
    trace: Option<Trace>,
    pub is_interrupted: Arc<AtomicBool>,
}

fn unwritable(file: &Path, why: impl std::fmt::Display) -> Errors {
    refusal(format!("cannot write {}: {why}", file.display()))
}

/// Finds a mistyped path before a long run, and not after it. Gives the file's one true name.
fn check_writable(file: &Path) -> Result<PathBuf, Errors> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = folder
        .canonicalize()
        .ok()
        .filter(|folder| folder.is_dir())
        .ok_or_else(|| unwritable(file, "its folder does not exist"))?;
    let real = file.canonicalize().unwrap_or_else(|_| folder.join(file.file_name().unwrap_or_default()));
    let is_source = |path: &Path| {
        ["asl", "mas2j", "world", "map"]
            .iter()
            .any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))
    };
    match () {
        () if file.is_dir() => Err(unwritable(file, "it is a folder")),
        () if is_source(file) || is_source(&real) => {
            Err(unwritable(file, "that is the name of a source file"))
        }
        () => Ok(real),
    }
}

/// A device or a link is written to, where a plain file is replaced whole.
fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_plain = file.symlink_metadata().map_or(true, |found| found.is_file());
    if is_plain { mopsus_sim::write_whole(file, bytes) } else { std::fs::write(file, bytes) }
}

impl<'a> Recorder<'a> {
    pub fn new(
        files: &'a Outputs,
        project: &Project,
        options: &Options,
        console: &'a mut Console,
    ) -> Result<Recorder<'a>, Errors> {
        if let Some(file) = &files.picture {
            match (project.world_name(), file.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg")))
            {
                (None, _) => return Err(unwritable(file, "the project has no world to draw")),
                (_, false) => {
                    return Err(unwritable(file, "a picture is SVG, so its name must end with `.svg`"));
                }
                _ => {}
            }
        }
        let mut names = Vec::new();
        for file in files.files() {
            let real = check_writable(file)?;
            if names.contains(&real) && real.metadata().map_or(true, |found| found.is_file()) {
                return Err(unwritable(file, "it is named for two outputs"));
            }
            names.push(real);
        }
        let trace = files
            .trace
            .as_ref()
            .map(|file| Trace::create(file, project, options).map_err(|error| unwritable(file, error)));
        Ok(Recorder {
            console,
            files,
            series: files.series.as_ref().map(|_| Series::default()),
            trace: trace.transpose()?,
            is_interrupted: Arc::default(),
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// Writes each file that it can, whatever becomes of the others.
    pub fn finish(self, summary: &Summary, simulation: &Simulation) -> Result<(), Errors> {
        let Outputs { summary: summary_file, series: series_file, trace: trace_file, save_weights, picture } =
            self.files;
        // A run that went wrong must not replace what an earlier one learned.
        let weights_file =
            save_weights.as_ref().filter(|_| !matches!(summary.stop, Stop::Limit(_) | Stop::Broken(_)));
        let outcomes = [
            weights_file.map(|file| {
                (file, weights::to_text(simulation).and_then(|text| write(file, text.as_bytes())))
            }),
            picture.as_ref().map(|file| {
                let drawn = Picture::of(simulation)
                    .ok_or_else(|| io::Error::other("the world has no `space`, and no `draw` gives a shape"));
                (file, drawn.and_then(|picture| write(file, picture.to_svg().as_bytes())))
            }),
            trace_file.as_ref().zip(self.trace).map(|(file, trace)| (file, trace.finish(summary))),
            series_file.as_ref().zip(self.series).map(|(file, series)| {
                (
                    file,
                    series
                        .table()
                        .to_bytes(Format::of(file).unwrap_or(Format::Csv))
                        .and_then(|bytes| write(file, &bytes)),
                )
            }),
            summary_file
                .as_ref()
                .map(|file| (file, write(file, format!("{}\n", json::summary(summary)).as_bytes()))),
        ];
        outcomes
            .into_iter()
            .flatten()
            .try_for_each(|(file, outcome)| outcome.map_err(|error| unwritable(file, error)))
    }
}

impl Observer for Recorder<'_> {
    fn print(&mut self, pieces: &[&str]) {
        self.console.print(pieces);
    }

    fn log(&mut self, agent: &str, text: &str) {
        self.console.log(agent, text);
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.console.report(diagnostic);
    }

    fn may_reach(&mut self, time: Duration) -> bool {
        !self.is_interrupted()
            && self.trace.as_ref().is_none_or(|trace| trace.trouble.is_none())
            && self.console.may_reach(time)
    }

    fn wants_records(&self) -> bool {
        self.trace.is_some()
    }

    fn record(&mut self, moment: Moment, record: Record) {
        self.trace.iter_mut().for_each(|trace| trace.record(moment, record));
    }

    fn wants_measures(&self) -> bool {
        self.series.is_some() || self.trace.is_some()
    }

    fn measured(&mut self, moment: Moment, measures: &Measures) {
        self.series.iter_mut().for_each(|series| series.add(moment.tick, measures));
        self.trace.iter_mut().for_each(|trace| trace.measured(moment, measures));
    }
}
