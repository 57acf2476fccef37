//! A run in progress: its clock, and the rounds and ticks that move it.

use std::collections::{BTreeSet, VecDeque};
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use mopsus_logic::{Exceeded, SharedMap, Term};
use mopsus_mind::{Agent, AgentId, Blueprint};
use mopsus_syntax::{Diagnostic, Span};
use mopsus_world::World;
use rustc_hash::FxHashMap;

use crate::crew::{Crew, TURN};
use crate::foresight::{Graph, Imagination, Models, Seer};
use crate::measures::Ledger;
use crate::population::{CHANNELS, Job, Population};
use crate::roster::Roster;
use crate::{Moment, Observer, Options, Project, Record, Stop, Summary};

/// All the state of a run, as plain data. A clone is a [fork](Simulation::fork).
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) project: Arc<Project>,
    pub(crate) options: Options,
    /// Simulated microseconds.
    pub(crate) now: u64,
    pub(crate) ticks: u64,
    pub(crate) tick_length: u64,
    pub(crate) is_started: bool,
    pub(crate) world: Option<World>,
    pub(crate) population: Population,
    pub(crate) roster: Arc<Roster>,
    /// The agents from this one on have not yet perceived.
    pub(crate) first_newcomer: AgentId,
    /// Those who have removed a percept since the last tick.
    pub(crate) forgetful: Vec<AgentId>,
    pub(crate) ledger: Ledger,
    /// Those who wait for a look at their future, in order.
    pub(crate) pondering: VecDeque<AgentId>,
    pub(crate) seers: SharedMap<AgentId, Seer>,
    /// The futures of the last look, which the next may go on with.
    pub(crate) explored: Option<Arc<Graph>>,
    /// If this is a future that an agent simulates.
    pub(crate) imagination: Option<Imagination>,
    pub(crate) models: Models,
    /// What `.kill_agent` and `.stopMAS` have put off, by time.
    pub(crate) endings: BTreeSet<(u64, Ending)>,
    /// For `.create_agent`, by the file's name as given.
    pub(crate) blueprints: FxHashMap<Option<String>, Arc<Blueprint>>,
    pub(crate) stop: Option<Stop>,
    pub(crate) repeated_warnings: u64,
    /// The present observer wants records.
    pub(crate) is_recorded: bool,
    pub(crate) is_mail_recorded: bool,
    pub(crate) may_write: bool,
    /// Of the actions that were attempted from outside.
    pub(crate) outcomes: SharedMap<AgentId, Result<(), String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    Agent(AgentId),
    Run(i32),
}

/// Whom a message is from, or about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Who {
    Agent(AgentId),
    World,
    Project,
}

impl Simulation {
    /// Nothing has run yet: the world is set up by the first [`Simulation::step`] or [`Simulation::run`].
    pub fn new(project: &Project, options: Options) -> Simulation {
        let world =
            project.laws.clone().map(|laws| World::new(laws, project.environment.clone(), options.seed));
        let mut simulation = Simulation {
            project: Arc::new(project.clone()),
            options,
            now: 0,
            ticks: 0,
            tick_length: project.tick().as_micros() as u64,
            is_started: false,
            population: Population::new(
                world.as_ref().map_or(0, |world| world.shared_heads().count().min(CHANNELS)),
            ),
            world,
            roster: Arc::new(Roster::new(project.files.clone(), project.tick().as_micros() as u64)),
            first_newcomer: 0,
            forgetful: Vec::new(),
            ledger: Ledger::default(),
            pondering: VecDeque::new(),
            seers: SharedMap::default(),
            explored: None,
            imagination: None,
            models: project.models.clone(),
            endings: BTreeSet::new(),
            blueprints: project
                .offspring
                .iter()
                .map(|group| (Some(group.name.clone()), group.blueprint.clone()))
                .collect(),
            stop: None,
            repeated_warnings: 0,
            is_recorded: false,
            is_mail_recorded: false,
            may_write: true,
            outcomes: SharedMap::default(),
        };
        if project.groups.iter().fold(0, |count: usize, group| count.saturating_add(group.count))
            > simulation.options.max_agents
        {
            simulation.exceed(simulation.too_many_agents(), Who::Project, Span::default());
            return simulation;
        }
        let mut name = String::new();
        for group in &project.groups {
            let kind = Term::atom(&group.name).immortal();
            for number in 1..=group.count {
                name.clone_from(&group.name);
                if group.count > 1 {
                    write!(name, "{number}").expect("a string takes any text");
                }
                simulation.admit(&name, &kind, |id, name, seed| group.blueprint.spawn(id, name, seed));
            }
        }
        simulation
    }

    /// An independent copy, which runs on exactly as this one does. The two share all that neither changes,
    /// so the cost follows what then changes, and not the size of the run.
    pub fn fork(&self) -> Simulation {
        self.clone()
    }

    /// Runs until the end, or until the observer, [`Options::ticks`] or [`Options::until`] says to stop.
    pub fn run(&mut self, observer: &mut dyn Observer) -> Summary {
        self.run_for(None, observer)
    }

    /// As [`Simulation::run`], for at most this many more ticks.
    pub fn run_for(&mut self, ticks: Option<u64>, observer: &mut dyn Observer) -> Summary {
        let last_tick =
            ticks.map(|more| self.ticks.saturating_add(more)).into_iter().chain(self.options.ticks).min();
        let stop = self.advance(last_tick, observer);
        let measures = self.last_measures(observer);
        // Reading a measure may pass a limit too.
        let stop = self.stop.clone().filter(|last| matches!(last, Stop::Limit(_))).unwrap_or(stop);
        let Moment { tick: ticks, time } = self.moment();
        Summary {
            stop,
            seed: self.options.seed,
            ticks,
            time,
            measures,
            repeated_warnings: self.repeated_warnings,
        }
    }

    /// Runs `ticks` more ticks, and says why if the run ends meanwhile. With 0, it only sets the world up.
    pub fn step(&mut self, ticks: u64, observer: &mut dyn Observer) -> Option<Stop> {
        let (wanted, allowed) = (self.ticks.saturating_add(ticks), self.options.ticks.unwrap_or(u64::MAX));
        Some(self.advance(Some(wanted.min(allowed)), observer))
            .filter(|stop| *stop != Stop::Ticks || allowed <= wanted)
    }

    /// How far it has come.
    pub fn moment(&self) -> Moment {
        Moment { tick: self.ticks, time: Duration::from_micros(self.now) }
    }

    pub(crate) fn advance(&mut self, last_tick: Option<u64>, observer: &mut dyn Observer) -> Stop {
        let (mut crew, mut jobs) = (Crew::new(&self.options), Vec::new());
        self.is_recorded = observer.wants_records();
        self.is_mail_recorded = self.is_recorded || observer.wants_mail();
        if (self.roster.is_recorded, self.roster.watch.as_deref()) != (self.is_recorded, observer.watch()) {
            let roster = Arc::make_mut(&mut self.roster);
            (roster.is_recorded, roster.watch) =
                (self.is_recorded, observer.watch().cloned().map(triomphe::Arc::new));
        }
        self.world.iter_mut().for_each(|world| world.is_traced = self.is_recorded);
        if !std::mem::replace(&mut self.is_started, true) && self.stop.is_none() {
            self.start(&mut crew, observer);
        }
        let stop = loop {
            if let Some(stop) =
                self.stop.clone().or_else(|| self.proceed(last_tick, &mut jobs, &mut crew, observer))
            {
                break stop;
            }
        };
        self.population.term_bytes += crew.take_growth();
        stop
    }

    /// Moves the clock to the next tick, ending or round, and carries that out.
    #[inline]
    pub(crate) fn proceed(
        &mut self,
        last_tick: Option<u64>,
        jobs: &mut Vec<Job>,
        crew: &mut Crew,
        observer: &mut dyn Observer,
    ) -> Option<Stop> {
        if last_tick.is_some_and(|last| self.ticks >= last) {
            return Some(Stop::Ticks);
        }
        let until =
            self.options.until.map_or(u64::MAX, |time| time.as_micros().try_into().unwrap_or(u64::MAX));
        let next_ending = self.endings.first().map(|(time, _)| self.now.max(*time));
        let activity = self.population.next_activity(self.now).into_iter().chain(next_ending).min();
        // With no world, ticks only mark time, and only if something asks for them.
        let has_ticks = self.world.is_some() || last_tick.is_some() || self.ledger.has_agents();
        let mut next_tick = if has_ticks { self.time_of(self.ticks + 1) } else { u64::MAX };
        match activity {
            None if next_tick == u64::MAX || self.is_idle(crew, observer) => return Some(Stop::Idle),
            Some(next) if next.min(until).saturating_sub(next_tick) > self.tick_length => {
                self.skip_still_ticks(
                    (next.min(until) / self.tick_length).min(last_tick.unwrap_or(u64::MAX)),
                    crew,
                    observer,
                );
                next_tick = self.time_of(self.ticks + 1);
            }
            _ => {}
        }
        let next = activity.map_or(next_tick, |next| next.min(next_tick));
        if !observer.may_reach(Duration::from_micros(next.min(until))) {
            return Some(Stop::Interrupted);
        }
        self.now = next.min(until).max(self.now);
        if next == next_tick && next <= until && next < u64::MAX {
            self.tick(crew, observer);
        } else if next >= until {
            return Some(Stop::Until);
        } else if next_ending == Some(next) {
            self.carry_out_ending(crew, observer);
        } else {
            self.round(if self.world.is_some() { until.min(next_tick) } else { until }, jobs, crew, observer);
        }
        self.check_memory();
        None
    }

    fn time_of(&self, tick: u64) -> u64 {
        tick.saturating_mul(self.tick_length)
    }

    /// Each agent that is awake takes a turn, which ends by `deadline`.
    #[inline]
    fn round(&mut self, deadline: u64, jobs: &mut Vec<Job>, crew: &mut Crew, observer: &mut dyn Observer) {
        self.population.start_round(self.now, jobs);

        self.population.term_bytes += crew.take_growth();
        let effects =
            crew.take_turns(jobs, self.now, (deadline - self.now).min(TURN.into()) as u32, &*self.roster);
        if let Some(imagination) = &mut self.imagination {
            imagination.note_turns(jobs, self.now);
        }
        self.now = self.population.end_round(jobs).max(self.now);
        for (agent, effect) in effects.drain(..) {
            self.apply(agent, effect, observer);
        }
        if self.first_newcomer < self.population.next_id() {
            self.greet_newcomers(crew, observer);
        }
        if !self.pondering.is_empty() {
            self.ponder(crew, observer);
        }
    }

    pub(crate) fn name_of(&self, who: Who) -> &str {
        match who {
            Who::Agent(id) => {
                self.population.get(id).and_then(|agent| agent.name().text()).unwrap_or_default()
            }
            Who::World | Who::Project => "world",
        }
    }

    #[inline]
    pub(crate) fn record<'a>(&self, observer: &mut dyn Observer, record: impl FnOnce() -> Record<'a>) {
        if self.is_recorded {
            observer.record(self.moment(), record());
        }
    }

    /// Adds an agent, and gives the name that it got.
    pub(crate) fn admit(
        &mut self,
        wanted: &str,
        kind: &Term,
        make: impl FnOnce(AgentId, Term, u64) -> Agent,
    ) -> Term {
        let id = self.population.next_id();
        let name = Arc::make_mut(&mut self.roster).enrol(wanted, id);
        let agent = make(id, name.clone(), self.options.seed);
        self.ledger.enter(id, &agent);
        self.population.add(agent);
        self.world.iter_mut().for_each(|world| world.enter(&name, kind));
        name
    }

    pub(crate) fn bury(&mut self, id: AgentId, crew: &mut Crew, observer: &mut dyn Observer) {
        self.keep_last_measures(id, crew, observer);
        if let Some(agent) = self.population.remove(id) {
            Arc::make_mut(&mut self.roster).strike(agent.name());
            self.seers.remove(&id);
            self.world.iter_mut().for_each(|world| world.leave(id, agent.name()));
            self.record(observer, || Record::Death { agent: agent.name() });
        }
    }

    fn carry_out_ending(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        match self.endings.pop_first() {
            Some((_, Ending::Run(status))) => self.stop = Some(Stop::Requested(status)),
            Some((_, Ending::Agent(id))) => self.bury(id, crew, observer),
            None => {}
        }
    }

    #[inline]
    pub(crate) fn check_memory(&mut self) {
        let facts = self.world.as_ref().map_or(0, World::weight);
        if self.population.estimated_bytes(facts) > self.options.limits.memory_bytes() && self.stop.is_none()
        {
            let is_mostly_world =
                self.population.estimated_bytes(0) < self.population.estimated_bytes(facts) / 2;
            let heaviest = self.population.heaviest().filter(|_| !is_mostly_world);
            let span = heaviest.and_then(|id| self.population.get(id)).map(Agent::whereabouts);
            self.exceed(
                self.options.limits.too_large(),
                heaviest.map_or(Who::World, Who::Agent),
                span.unwrap_or_default(),
            );
        }
    }

    pub(crate) fn too_many_agents(&self) -> Exceeded {
        Exceeded { what: "agents", bound: self.options.max_agents as u64, flag: "--max-agents" }
    }

    pub(crate) fn limit_error(
        &self,
        Exceeded { what, bound, flag }: Exceeded,
        who: Who,
        span: Span,
    ) -> Diagnostic {
        let who = match who {
            Who::Agent(id) if self.population.get(id).is_some() => format!("`{}`", self.name_of(who)),
            Who::World if self.world.is_some() => "the world".into(),
            _ => "the project".into(),
        };
        let error = Diagnostic::error(format!("{who} went past the limit of {bound} {what}")).at(span, "");
        error
            .hint(format!("look for a loop or a recursion that never ends; if there is none, raise `{flag}`"))
    }

    #[cold]
    pub(crate) fn exceed(&mut self, limit: Exceeded, who: Who, span: Span) {
        if !matches!(self.stop, Some(Stop::Limit(_))) {
            self.stop = Some(Stop::Limit(self.limit_error(limit, who, span).into()));
        }
    }
}
