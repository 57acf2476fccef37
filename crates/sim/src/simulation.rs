//! A run in progress: its clock, and the rounds that move it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use mopsus_logic::{Exceeded, Store, Term, term_balance};
use mopsus_mind::{Agent, AgentId, Blueprint, Society};
use mopsus_syntax::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::crew::{Crew, TURN};
use crate::population::Population;
use crate::roster::Roster;
use crate::{Observer, Options, Project, Stop, Summary};

/// All the state of a run, as plain data. A clone runs on exactly as the original does.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) options: Options,
    /// Simulated microseconds.
    pub(crate) now: u64,
    pub(crate) population: Population,
    pub(crate) roster: Arc<Roster>,
    /// What `.kill_agent` and `.stopMAS` have put off, by time.
    pub(crate) endings: BTreeSet<(u64, Ending)>,
    /// For `.create_agent`, by the file's name as given.
    pub(crate) blueprints: FxHashMap<Option<String>, Arc<Blueprint>>,
    pub(crate) stop: Option<Stop>,
    pub(crate) repeated_warnings: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    Agent(AgentId),
    Run(i32),
}

impl Simulation {
    pub fn new(project: &Project, options: Options) -> Simulation {
        let count = project.groups.iter().fold(0, |count: usize, group| count.saturating_add(group.count));
        let fits = count <= options.max_agents;
        let mut simulation = Simulation {
            roster: Arc::new(Roster::new(project.files.clone(), if fits { count } else { 0 })),
            options,
            now: 0,
            population: Population::default(),
            endings: BTreeSet::new(),
            blueprints: FxHashMap::default(),
            stop: None,
            repeated_warnings: 0,
        };
        if !fits {
            simulation.exceed(simulation.too_many_agents(), None, Span::default());
            return simulation;
        }
        let mut name = String::new();
        for group in &project.groups {
            for number in 1..=group.count {
                name.clone_from(&group.name);
                if group.count > 1 {
                    write!(name, "{number}").expect("a string takes any text");
                }
                simulation.admit(&name, |id, name, seed| group.blueprint.spawn(id, name, seed));
            }
        }
        simulation
    }

    /// Runs until the end, or until the observer or [`Options::until`] says to stop.
    pub fn run(&mut self, observer: &mut dyn Observer) -> Summary {
        let (mut crew, mut jobs) = (Crew::new(&self.options), Vec::new());
        let until =
            self.options.until.map_or(u64::MAX, |time| time.as_micros().try_into().unwrap_or(u64::MAX));
        let mut balance = term_balance();
        let stop = loop {
            if let Some(stop) = &self.stop {
                break stop.clone();
            }
            let next_ending = self.endings.first().map(|(time, _)| self.now.max(*time));
            let Some(next) = self.population.next_activity(self.now).into_iter().chain(next_ending).min()
            else {
                break Stop::Idle;
            };
            if !observer.may_reach(Duration::from_micros(next.min(until))) {
                break Stop::Interrupted;
            }
            self.now = next.min(until).max(self.now);
            if next >= until {
                break Stop::Until;
            }
            if next_ending == Some(next) {
                self.carry_out_ending();
                continue;
            }

            self.population.start_round(self.now, &mut jobs);
            let cycles = (until - self.now).min(TURN.into()) as u32;
            // Turns count their own terms. These were made or freed between rounds.
            self.population.term_bytes += term_balance().wrapping_sub(balance);
            let effects = crew.take_turns(&mut jobs, self.now, cycles, &*self.roster);
            balance = term_balance();
            self.now = self.population.end_round(&mut jobs).max(self.now);
            for (agent, effect) in effects.drain(..) {
                self.apply(agent, effect, observer);
            }
            self.check_memory();
        };
        Summary {
            stop,
            seed: self.options.seed,
            time: Duration::from_micros(self.now),
            repeated_warnings: self.repeated_warnings,
        }
    }

    /// The beliefs of the agent with this name, if it is alive.
    pub(crate) fn beliefs(&self, agent: &str) -> Option<&Store> {
        self.population.get(self.roster.find(&Term::atom(agent))?).map(Agent::beliefs)
    }

    /// Adds an agent, and gives the name that it got.
    pub(crate) fn admit(&mut self, wanted: &str, make: impl FnOnce(AgentId, Term, u64) -> Agent) -> Term {
        let id = self.population.next_id();
        let name = Arc::make_mut(&mut self.roster).enrol(wanted, id);
        self.population.add(make(id, name.clone(), self.options.seed));
        name
    }

    fn carry_out_ending(&mut self) {
        match self.endings.pop_first() {
            Some((_, Ending::Run(status))) => self.stop = Some(Stop::Requested(status)),
            Some((_, Ending::Agent(id))) => {
                self.population
                    .remove(id)
                    .iter()
                    .for_each(|agent| Arc::make_mut(&mut self.roster).strike(agent.name()));
            }
            None => {}
        }
    }

    #[inline]
    pub(crate) fn check_memory(&mut self) {
        if self.population.estimated_bytes() > self.options.limits.memory_bytes() && self.stop.is_none() {
            let heaviest = self.population.heaviest();
            let span = heaviest.and_then(|id| self.population.get(id)).map(Agent::whereabouts);
            self.exceed(self.options.limits.too_large(), heaviest, span.unwrap_or_default());
        }
    }

    pub(crate) fn too_many_agents(&self) -> Exceeded {
        Exceeded { what: "agents", bound: self.options.max_agents as u64, flag: "--max-agents" }
    }

    #[cold]
    pub(crate) fn exceed(
        &mut self,
        Exceeded { what, bound, flag }: Exceeded,
        agent: Option<AgentId>,
        span: Span,
    ) {
        let who = agent
            .and_then(|id| self.population.get(id))
            .map_or("the project".into(), |agent| format!("`{}`", agent.name()));
        let error = Diagnostic::error(format!("{who} went past the limit of {bound} {what}")).at(span, "");
        let hint =
            format!("look for a loop or a recursion that never ends; if there is none, raise `{flag}`");
        self.stop.get_or_insert(Stop::Limit(error.hint(hint).into()));
    }
}
