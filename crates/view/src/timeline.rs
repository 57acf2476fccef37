//! A run that can go back, by restoring a kept fork and running forward from there.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use mopsus_logic::Term;
use mopsus_sim::{Errors, Observer, Simulation, Stop, Summary};

use crate::scribe::{Output, Scribe};
use crate::series::Series;

/// A fork is kept whenever the run has taken this long since the last.
const SPACING: Duration = Duration::from_millis(10);
/// What the kept forks may take, were they to share nothing.
const BUDGET_BYTES: usize = 1 << 30;
const FORKS: std::ops::RangeInclusive<usize> = 8..=1000;

/// It hears each part of a run once, however often that is gone over, until the user changes the run.
pub trait Witness: Observer {
    fn conclude(self: Box<Self>, summary: &Summary, simulation: &Simulation);
}

/// When to give up on something long.
#[derive(Clone, Debug, Default)]
pub struct Patience {
    pub until: Option<Instant>,
    pub is_interrupted: Arc<AtomicBool>,
}

impl Patience {
    pub(crate) fn is_over(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed) || self.until.is_some_and(|until| Instant::now() >= until)
    }

    pub(crate) fn at_most(&self, time: Duration) -> Patience {
        Patience { until: self.until.into_iter().chain([Instant::now() + time]).min(), ..self.clone() }
    }
}

/// The run at a *position*: after so many ticks or, if it has no world, so many rounds.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub simulation: Simulation,
    pub position: u64,
    pub stop: Option<Stop>,
    pub output: Output,
    /// What it took to come here.
    work: Duration,
}

/// What the user has done to an agent.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Perform(Term),
    Ask(Term),
}

pub(crate) struct Timeline<'a> {
    pub present: State,
    /// The position before, if that is at hand.
    previous: Option<State>,
    kept: BTreeMap<u64, State>,
    edits: BTreeMap<u64, Vec<(String, Edit)>>,
    pub furthest: u64,
    pub last: Option<u64>,
    pub series: Series,
    witness: Option<Box<dyn Witness + 'a>>,
}

impl State {
    /// With no `steps`, it only sets the world up.
    fn step(&mut self, steps: u64, ear: &mut dyn Observer, listeners: &mut [&mut dyn Observer]) {
        let (start, has_world) = (Instant::now(), self.simulation.world().is_some());
        self.position += steps;
        let moves = if has_world { u64::MAX } else { steps };
        let scribe = &mut Scribe {
            position: self.position,
            output: &mut self.output,
            ear,
            listeners,
            moves,
            measures_all: !has_world,
        };
        self.stop = match has_world {
            true => self.simulation.step(steps, scribe),
            false => Some(self.simulation.go_on(scribe)).filter(|stop| *stop != Stop::Interrupted),
        };
        if let Some(Stop::Limit(error) | Stop::Broken(error)) = &self.stop {
            scribe.report(error);
        }
        self.work += start.elapsed();
    }

    fn apply(&mut self, agent: &str, edit: &Edit) -> Result<(), Errors> {
        match edit {
            Edit::Perform(steps) => self.simulation.perform(agent, steps)?,
            Edit::Ask(question) => self.simulation.ask(agent, question)?,
        }
        self.stop = None;
        Ok(())
    }
}

impl<'a> Timeline<'a> {
    pub fn new(
        simulation: Simulation,
        witness: Option<Box<dyn Witness + 'a>>,
        ear: &mut dyn Observer,
    ) -> Self {
        let present =
            State { simulation, position: 0, stop: None, output: Output::default(), work: Duration::ZERO };
        let (kept, edits, series) = Default::default();
        let mut timeline =
            Timeline { present, previous: None, kept, edits, furthest: 0, last: None, series, witness };
        timeline.break_new_ground(0, ear);
        timeline.kept.insert(0, timeline.present.clone());
        timeline
    }

    fn break_new_ground(&mut self, steps: u64, ear: &mut dyn Observer) {
        self.furthest = self.present.position + steps;
        self.series.position = self.furthest;
        self.present.simulation.set_writing(true);
        match &mut self.witness {
            Some(witness) => self.present.step(steps, ear, &mut [&mut self.series, &mut **witness]),
            None => self.present.step(steps, ear, &mut [&mut self.series]),
        }
        self.last = self.present.stop.is_some().then_some(self.furthest);
    }

    /// Moves a copy of some state one position on.
    pub fn replay(&self, state: &mut State, ear: &mut dyn Observer, listeners: &mut [&mut dyn Observer]) {
        Self::go_over(&self.edits, state, ear, listeners);
    }

    fn go_over(
        edits: &BTreeMap<u64, Vec<(String, Edit)>>,
        state: &mut State,
        ear: &mut dyn Observer,
        listeners: &mut [&mut dyn Observer],
    ) {
        state.simulation.set_writing(false);
        state.step(1, ear, listeners);
        for (agent, edit) in edits.get(&state.position).into_iter().flatten() {
            state.apply(agent, edit).expect("it was applied to the same state before");
        }
    }

    /// The run must not have ended. If it `is_final`, the state that it leaves is kept at hand.
    pub fn advance(&mut self, is_final: bool, ear: &mut dyn Observer) {
        let left = is_final.then(|| self.present.clone());
        std::mem::replace(&mut self.previous, left)
            .into_iter()
            .for_each(|old| self.present.simulation.release(old.simulation));
        match self.present.position < self.furthest {
            true => Self::go_over(&self.edits, &mut self.present, ear, &mut []),
            false => self.break_new_ground(1, ear),
        }
        if self.present.work.saturating_sub(self.kept_by(self.present.position).work) >= SPACING {
            self.keep_present();
        }
    }

    fn kept_by(&self, position: u64) -> &State {
        self.kept.range(..=position).next_back().expect("the start is always kept").1
    }

    /// If there are then too many, the one goes that leaves the shortest stretch with none.
    fn keep_present(&mut self) {
        self.kept.insert(self.present.position, self.present.clone());
        let most = (BUDGET_BYTES / self.present.simulation.estimated_bytes().max(1))
            .clamp(*FORKS.start(), *FORKS.end());
        while self.kept.len() > most {
            let kept = Vec::from_iter(self.kept.values());
            let cheapest = kept.windows(3).min_by_key(|three| three[2].work.saturating_sub(three[0].work));
            let position = cheapest.expect("several are kept")[1].position;
            self.kept
                .remove(&position)
                .into_iter()
                .for_each(|old| self.present.simulation.release(old.simulation));
        }
    }

    fn nearest(&self, position: u64) -> &State {
        let at_hand = self.previous.iter().chain([&self.present]).filter(|state| state.position <= position);
        [self.kept_by(position)]
            .into_iter()
            .chain(at_hand)
            .max_by_key(|state| state.position)
            .expect("one is kept")
    }

    /// It must have come that far.
    pub fn state_at(&self, position: u64) -> State {
        let mut state = self.nearest(position).clone();
        while state.position < position {
            self.replay(&mut state, &mut (), &mut []);
        }
        state
    }

    /// Patience counts only beyond the furthest position.
    pub fn seek(&mut self, position: u64, patience: &Patience) {
        if self.nearest(position).position != self.present.position {
            self.present = self.nearest(position).clone();
        }
        while self.present.position < position
            && self.present.stop.is_none()
            && (self.present.position < self.furthest || !patience.is_over())
        {
            self.advance(self.present.position + 1 == position, &mut ());
        }
    }

    /// What was to come after the present is forgotten.
    pub fn edit(&mut self, agent: &str, edit: Edit) -> Result<(), Errors> {
        let (mut changed, position) = (self.present.clone(), self.present.position);
        changed.apply(agent, &edit)?;
        self.dismiss_witness();
        self.kept.split_off(&position);
        self.edits.split_off(&(position + 1));
        self.edits.entry(position).or_default().push((agent.into(), edit));
        self.series.forget_after(position);
        (self.present, self.furthest, self.last) = (changed, position, None);
        self.previous.take_if(|previous| previous.position >= position);
        self.keep_present();
        Ok(())
    }

    /// Tells it how the run stands at its furthest.
    pub fn dismiss_witness(&mut self) {
        let Some(mut witness) = self.witness.take() else { return };
        let State { mut simulation, position, stop, mut output, .. } = self.state_at(self.furthest);
        let listeners: &mut [&mut dyn Observer] = &mut [&mut *witness];
        // A run that has ended finds the same reason again.
        let moves = if stop.is_some() { u64::MAX } else { 0 };
        let summary = simulation.run(&mut Scribe {
            position,
            output: &mut output,
            ear: &mut (),
            listeners,
            moves,
            measures_all: false,
        });
        witness.conclude(&summary, &simulation);
    }
}
