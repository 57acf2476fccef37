//! The runs of an experiment: every combination of its axes, times every seed.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use mopsus_logic::{Measures, Term};
use mopsus_sim::{Errors, Moment, Observer, Options, Project, Simulation, Stop};
use mopsus_syntax::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Axis, Series, hash, json, refusal};

const MOST_RUNS: usize = 10_000_000;

#[derive(Debug)]
pub struct Plan {
    pub project: Project,
    pub(crate) axes: Vec<Axis>,
    pub(crate) seeds: usize,
    /// Its seed is the first.
    pub(crate) options: Options,
    has_series: bool,
}

/// What came of one run.
#[derive(Debug, Deserialize, Serialize)]
pub struct Row {
    pub(crate) run: usize,
    pub(crate) stop: String,
    pub(crate) ticks: u64,
    pub(crate) measures: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    /// The title of its first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) warning: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) series: Option<Series>,
    /// The hash of each file that the project had read by then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sources: Vec<(String, String)>,
}

/// For a project with code that is not the engine's.
pub trait Overseer: Sync {
    /// Why the run on this thread cannot go on, if that code has failed.
    fn take_trouble(&self) -> Option<String> {
        None
    }
}

impl Overseer for () {}

struct Listener<'a> {
    overseer: &'a dyn Overseer,
    is_halted: &'a AtomicBool,
    trouble: Option<String>,
    warning: Option<String>,
    series: Option<Series>,
}

impl Observer for Listener<'_> {
    fn report(&mut self, diagnostic: &Diagnostic) {
        self.warning.get_or_insert_with(|| diagnostic.title.clone());
    }

    fn may_reach(&mut self, _: Duration) -> bool {
        self.trouble = self.overseer.take_trouble();
        self.trouble.is_none() && !self.is_halted.load(Ordering::Relaxed)
    }

    fn wants_measures(&self) -> bool {
        self.series.is_some()
    }

    fn measured(&mut self, moment: Moment, measures: &Measures) {
        self.series.iter_mut().for_each(|series| series.add(moment.tick, measures));
    }
}

impl Plan {
    /// With `has_series`, each row also holds the measures of each tick.
    pub fn new(
        project: Project,
        axes: Vec<Axis>,
        seeds: usize,
        options: Options,
        has_series: bool,
    ) -> Result<Plan, Errors> {
        let mut names = HashSet::new();
        for Axis { name, values } in &axes {
            let mut seen = HashSet::new();
            if !names.insert(name) {
                return Err(refusal(
                    format!("`{name}` is set twice"),
                    "list its values once, as in `size=10,20`",
                ));
            }
            values.iter().try_for_each(|value| project.clone().set(name, value.clone()))?;
            if let Some(value) =
                values.iter().find(|value| !seen.insert(value.calculated().unwrap_or((*value).clone())))
            {
                return Err(refusal(
                    format!("`{name}` has the value `{value}` twice"),
                    "for more runs of it, add seeds",
                ));
            }
        }
        let runs = axes.iter().fold(seeds, |runs, axis| runs.saturating_mul(axis.values.len()));
        if !(1..=MOST_RUNS).contains(&runs) || options.seed.checked_add(seeds as u64 - 1).is_none() {
            return Err(refusal(
                format!("a sweep has from 1 to {MOST_RUNS} runs, and this has {runs}"),
                "change the values or the seeds",
            ));
        }
        Ok(Plan { project, axes, seeds, options, has_series })
    }

    pub fn runs(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product::<usize>() * self.seeds
    }

    /// The place of a run's value on each axis. Seeds change fastest, and then the last axis.
    pub(crate) fn places(&self, run: usize) -> Vec<usize> {
        let (mut rest, mut places) = (run / self.seeds, vec![0; self.axes.len()]);
        for (place, axis) in places.iter_mut().zip(&self.axes).rev() {
            (*place, rest) = (rest % axis.values.len(), rest / axis.values.len());
        }
        places
    }

    pub(crate) fn values(&self, run: usize) -> impl Iterator<Item = &Term> {
        self.axes.iter().zip(self.places(run)).map(|(axis, place)| &axis.values[place])
    }

    pub(crate) fn seed(&self, run: usize) -> u64 {
        self.options.seed + (run % self.seeds) as u64
    }

    fn project_for(&self, run: usize) -> Project {
        let mut project = self.project.clone();
        for (axis, value) in self.axes.iter().zip(self.values(run)) {
            project.set(&axis.name, value.clone()).expect("each value has been tried");
        }
        project
    }

    /// Has the project read the maps that its parameters name, so that they are among its sources.
    pub fn read_ahead(&self) {
        // What is wrong with a world is for its rows to say.
        (0..self.runs()).step_by(self.seeds).for_each(|run| drop(self.project_for(run).check_world()));
    }

    /// All that its rows depend on, but for the sources.
    pub(crate) fn description(&self) -> Map<String, Value> {
        let Options { seed, until, ticks, limits, max_agents, .. } = &self.options;
        let axes = self
            .axes
            .iter()
            .map(|axis| json!([axis.name, Vec::from_iter(axis.values.iter().map(Term::as_source))]));
        // Their order gives them their random streams.
        let agents = Vec::from_iter(self.project.agents());
        // By its path in the project, which is the same from any working folder.
        let world = (self.project.sources(0).into_iter())
            .find(|(_, source)| Some(source.name.as_str()) == self.project.world_name())
            .map(|(path, _)| path);
        let described = [
            ("version of Mopsus", json!(env!("CARGO_PKG_VERSION"))),
            ("choice of agents", json!(agents)),
            ("world", json!(world)),
            ("list of values", axes.collect()),
            ("range of seeds", json!([seed, self.seeds])),
            ("length of run", json!([ticks, until.map(|time| time.as_micros().to_string())])),
            (
                "limit",
                json!([
                    limits.steps,
                    limits.depth,
                    limits.term_depth,
                    limits.mailbox,
                    limits.memory,
                    max_agents
                ]),
            ),
            ("choice of series", json!(self.has_series)),
        ];
        described.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub(crate) fn sources(&self, known: usize) -> Vec<(String, String)> {
        let sources = self.project.sources(known).into_iter();
        sources.map(|(path, source)| (path, hash(source.text.as_bytes()))).collect()
    }

    /// There is no row if it was halted.
    fn run_one(&self, run: usize, project: &Project, threads: usize, listener: &mut Listener) -> Option<Row> {
        let options =
            Options { seed: self.seed(run), threads: NonZeroUsize::new(threads), ..self.options.clone() };
        let mut simulation = Simulation::new(project, options);
        // Runs side by side would write the same files.
        simulation.set_writing(false);
        let summary = simulation.run(listener);
        let (stop, error) =
            match (listener.trouble.take().or_else(|| listener.overseer.take_trouble()), &summary.stop) {
                (Some(trouble), _) => ("error".into(), Some(trouble)),
                (_, Stop::Interrupted) => return None,
                (_, stop @ (Stop::Limit(error) | Stop::Broken(error))) => {
                    (stop.to_string(), Some(error.title.clone()))
                }
                (_, stop @ Stop::Requested(status)) if *status != 0 => {
                    (stop.to_string(), Some(format!("`.stopMAS` gave the status {status}")))
                }
                (_, stop) => (stop.to_string(), None),
            };
        let (measures, warning, series) =
            (json::measures(&summary.measures), listener.warning.take(), listener.series.take());
        Some(Row { run, stop, ticks: summary.ticks, measures, error, warning, series, sources: Vec::new() })
    }

    /// Makes the rows of these runs on all the threads allowed. `take` gets each on the caller's thread, and nothing
    /// now and then while it waits. If it fails, the runs under way are given up.
    pub fn run<E>(
        &self,
        runs: &[usize],
        overseer: &dyn Overseer,
        mut take: impl FnMut(Option<Row>) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads =
            self.options.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let (next, is_halted, (sender, rows)) =
            (AtomicUsize::new(0), &AtomicBool::new(false), mpsc::channel());
        let each = if self.project.has_foreign_code() { 1 } else { (threads / runs.len().max(1)).max(1) };
        let work = |sender: mpsc::Sender<Row>| {
            let (mut prepared, mut known) = (None::<(usize, Project)>, 0);
            while let Some(&run) = runs.get(next.fetch_add(1, Ordering::Relaxed)) {
                prepared.take_if(|(combination, _)| *combination != run / self.seeds);
                let (_, project) = prepared.get_or_insert_with(|| (run / self.seeds, self.project_for(run)));
                let series = self.has_series.then(Series::default);
                let listener = &mut Listener { overseer, is_halted, trouble: None, warning: None, series };
                let Some(row) = self.run_one(run, project, each, listener) else { return };
                let sources = self.sources(known);
                known += sources.len();
                if sender.send(Row { sources, ..row }).is_err() {
                    return;
                }
            }
        };
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads.min(runs.len())) {
                let thread = std::thread::Builder::new().stack_size(8 << 20);
                thread.spawn_scoped(scope, || work(sender)).expect("the system has a thread to spare");
            }
            let received = std::iter::from_fn(move || match rows.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Disconnected) => None,
                row => Some(row.ok()),
            });
            let outcome = { received }.try_for_each(&mut take);
            is_halted.store(true, Ordering::Relaxed);
            outcome
        })
    }
}
