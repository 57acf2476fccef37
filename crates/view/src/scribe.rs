//! Hears one step of a run, keeps its latest output and mail, and passes the rest on.

use std::collections::VecDeque;
use std::time::Duration;

use mopsus_logic::{Measures, Term};
use mopsus_mind::{Glimpse, Watch};
use mopsus_sim::{Moment, Observer, Record};
use mopsus_syntax::Diagnostic;

const MOST_KEPT: usize = 200;
const LONGEST_LINE: usize = 4000;

/// It is part of each kept fork, so it is right wherever the run is taken back to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    pub log: VecDeque<Line>,
    /// Each has a position, the sender, the receiver, the performative and the content.
    pub mail: VecDeque<(u64, [Term; 4])>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Line {
    position: u64,
    kind: &'static str,
    text: String,
}

pub(crate) struct Scribe<'a, 'b> {
    pub position: u64,
    pub output: &'a mut Output,
    /// It hears what a terminal would show.
    pub ear: &'a mut dyn Observer,
    /// They hear the records, measures and glimpses that they want.
    pub listeners: &'a mut [&'b mut dyn Observer],
    /// How often the clock may yet move.
    pub moves: u64,
    /// With no world, a tick that is measured is a position and one that is not may be skipped, so all are measured.
    pub measures_all: bool,
}

fn keep<T>(latest: &mut VecDeque<T>, item: T) {
    latest.drain(..(latest.len() + 1).saturating_sub(MOST_KEPT));
    latest.push_back(item);
}

impl Scribe<'_, '_> {
    fn note(&mut self, kind: &'static str, pieces: &[&str]) {
        let text: String = pieces.iter().flat_map(|piece| piece.chars()).take(LONGEST_LINE).collect();
        keep(
            &mut self.output.log,
            Line { position: self.position, kind, text: text.trim_end_matches('\n').into() },
        );
    }
}

impl Observer for Scribe<'_, '_> {
    fn print(&mut self, pieces: &[&str]) {
        self.ear.print(pieces);
        self.note("print", pieces);
    }

    fn log(&mut self, agent: &str, text: &str) {
        self.ear.log(agent, text);
        self.note("log", &["[", agent, "] ", text]);
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.ear.report(diagnostic);
        self.note(if diagnostic.is_error() { "error" } else { "warning" }, &[&diagnostic.to_string()]);
    }

    fn may_reach(&mut self, time: Duration) -> bool {
        // A terminal writes its output out here.
        self.ear.may_reach(time);
        self.moves.checked_sub(1).map(|left| self.moves = left).is_some()
    }

    fn wants_records(&self) -> bool {
        self.listeners.iter().any(|listener| listener.wants_records())
    }

    fn wants_mail(&self) -> bool {
        true
    }

    fn record(&mut self, moment: Moment, record: Record) {
        if let Record::Mail { from, to, performative, content } = record {
            keep(&mut self.output.mail, (self.position, [from, to, performative, content].map(Term::clone)));
        }
        self.listeners.iter_mut().for_each(|listener| listener.record(moment, record));
    }

    fn watch(&self) -> Option<&Watch> {
        self.listeners.first()?.watch()
    }

    fn glimpse(&mut self, agent: &Term, glimpse: Glimpse) {
        self.listeners[0].glimpse(agent, glimpse);
    }

    fn wants_measures(&self) -> bool {
        self.measures_all || self.listeners.iter().any(|listener| listener.wants_measures())
    }

    fn measured(&mut self, moment: Moment, measures: &Measures) {
        self.listeners.iter_mut().for_each(|listener| listener.measured(moment, measures));
    }
}
