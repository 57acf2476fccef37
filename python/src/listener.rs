//! Hears a run while the GIL is free, and takes that only now and then, to write output and to look for Ctrl-C.

use std::time::{Duration, Instant};

use mopsus::{Diagnostic, Measures, Moment, Observer};
use mopsus_experiment::Series;
use pyo3::prelude::*;

use crate::callbacks::{calling, has_raised};

const FRESH: Duration = Duration::from_millis(50);

pub struct Listener {
    is_quiet: bool,
    /// Each has the name of a stream in `sys`.
    unwritten: Vec<(&'static str, String)>,
    pub series: Option<Series>,
    surfaced: Instant,
    /// Rounds can be shorter than a look at the clock, so that is taken once in a stride of them.
    stride: u32,
    rounds: u32,
    looked: Instant,
}

impl Listener {
    pub fn new(is_quiet: bool, series: Option<Series>) -> Listener {
        let now = Instant::now();
        Listener { is_quiet, unwritten: Vec::new(), series, surfaced: now, stride: 1, rounds: 0, looked: now }
    }

    fn write(&mut self, stream: &'static str, pieces: &[&str]) {
        match self.unwritten.last_mut() {
            Some((last, text)) if *last == stream => text.extend(pieces.iter().copied()),
            _ => self.unwritten.push((stream, pieces.concat())),
        }
    }

    pub fn flush(&mut self, py: Python) -> PyResult<()> {
        let write =
            |(stream, text)| py.import("sys")?.getattr(stream)?.call_method1("write", (text,)).map(drop);
        self.unwritten.drain(..).try_for_each(write)
    }
}

impl Observer for Listener {
    fn print(&mut self, pieces: &[&str]) {
        if !self.is_quiet {
            self.write("stdout", pieces);
        }
    }

    fn log(&mut self, agent: &str, text: &str) {
        self.write("stderr", &["[", agent, "] ", text, "\n"]);
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        // What fails for an exception says nothing that the exception does not.
        if !has_raised() {
            self.write("stderr", &[&diagnostic.to_string(), "\n"]);
        }
    }

    fn may_reach(&mut self, _: Duration) -> bool {
        self.rounds += 1;
        if self.rounds >= self.stride {
            let is_quick =
                std::mem::replace(&mut self.looked, Instant::now()).elapsed() < Duration::from_micros(100);
            (self.rounds, self.stride) = (0, if is_quick { (self.stride * 2).min(32) } else { 1 });
            if self.looked - self.surfaced >= FRESH {
                self.surfaced = self.looked;
                calling(|py| self.flush(py).and_then(|()| py.check_signals()));
            }
        }
        !has_raised()
    }

    fn wants_measures(&self) -> bool {
        self.series.is_some()
    }

    fn measured(&mut self, moment: Moment, measures: &Measures) {
        self.series.iter_mut().for_each(|series| series.add(moment.tick, measures));
    }
}
