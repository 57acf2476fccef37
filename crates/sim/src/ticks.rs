//! A tick: the world acts, is measured and is perceived, and the agents learn how their actions ended.

use mopsus_logic::Term;
use mopsus_mind::Society;
use mopsus_syntax::{Diagnostic, Span};
use mopsus_world::{Doer, Happening, Prospect};

use crate::crew::Crew;
use crate::simulation::Who;
use crate::{Errors, Observer, Options, Project, Record, Simulation, Stop};

/// An action that is over, with why it failed if it did.
type Ended = (Doer, Result<(), String>);

impl Project {
    /// Finds what is wrong with the world's facts, spaces and maps, without running its initial goals.
    pub fn check_world(&self) -> Result<(), Errors> {
        let mut simulation = Simulation::new(self, Options::default());
        let mut crew = Crew::new(&simulation.options);
        let lay_out = |world: &mut mopsus_world::World| {
            world.lay_out(&self.params, &self.files, crew.own.machine(), &mut Vec::new())
        };
        Ok(simulation.world.as_mut().map_or(Ok(()), lay_out)?)
    }
}

impl Simulation {
    /// Tick 0.
    pub(crate) fn start(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        if let Some(world) = &mut self.world {
            let (machine, mut happenings) = (crew.own.machine(), Vec::new());
            let outcome = world.lay_out(&self.project.params, &self.project.files, machine, &mut happenings);
            let outcome = outcome.and_then(|()| world.set_up(machine, &mut happenings));
            self.take_in(happenings, crew, observer);
            self.stop = self.stop.take().or(outcome.err().map(Stop::Broken));
        }
        self.end_tick(Vec::new(), crew, observer);
    }

    pub(crate) fn tick(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        let mut happenings = Vec::new();
        self.world.iter_mut().for_each(|world| world.advance(self.now, crew.own.machine(), &mut happenings));
        self.ticks += 1;
        let ended = self.take_in(happenings, crew, observer);
        self.end_tick(ended, crew, observer);
    }

    fn end_tick(&mut self, mut ended: Vec<Ended>, crew: &mut Crew, observer: &mut dyn Observer) {
        self.settle_world(crew, observer);
        if self.stop.is_some() {
            return;
        }
        self.measure_tick(crew, observer);
        let mut happenings = Vec::new();
        let reason =
            self.world.as_mut().and_then(|world| world.reason_to_stop(crew.own.machine(), &mut happenings));
        self.take_in(happenings, crew, observer);
        self.update_percepts(crew, observer);
        // Agents lie in memory in the order of their numbers.
        ended.sort_unstable_by_key(|(doer, _)| doer.agent);
        for (doer, outcome) in ended {
            if doer.ticket == crate::steering::FROM_OUTSIDE {
                self.outcomes.insert(doer.agent, outcome);
            } else if let Some((agent, board)) = self.population.wake(doer.agent).zip(self.roster.board()) {
                agent.read_board(board);
                agent.end_action(doer.ticket, outcome, self.now);
            }
        }
        let worded = |reason: Term| reason.as_string().map_or_else(|| reason.to_string(), str::to_owned);
        self.stop = self.stop.take().or(reason.map(worded).map(Stop::Declared));
    }

    /// Plans for the changes of concepts may create and kill agents, which changes concepts again.
    pub(crate) fn settle_world(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        while let Some(world) =
            self.world.as_mut().filter(|world| !world.facts().is_settled() && self.stop.is_none())
        {
            let mut happenings = Vec::new();
            world.settle(crew.own.machine(), &mut happenings);
            self.take_in(happenings, crew, observer);
        }
    }

    /// No agent has anything to do. Tells whether the world has nothing either.
    pub(crate) fn is_idle(&mut self, crew: &mut Crew, observer: &mut dyn Observer) -> bool {
        let prospect = self.prospect(crew);
        if prospect == Prospect::Drifting && self.ticks == 0 && self.forgetful.is_empty() {
            let warning = Diagnostic::warning("percepts that read the time do not keep a run going");
            self.report(
                Who::World,
                warning.hint("to let ticks pass, declare a `stop` that reads `.tick`"),
                observer,
            );
        }
        prospect != Prospect::Busy
    }

    fn prospect(&mut self, crew: &mut Crew) -> Prospect {
        match self.world.as_mut().map_or(Prospect::Still, |world| world.prospect(crew.own.machine())) {
            Prospect::Still if !self.forgetful.is_empty() => Prospect::Drifting,
            prospect => prospect,
        }
    }

    /// No agent has anything to do before tick `next`. If the ticks until then could not show, they are only counted.
    pub(crate) fn skip_still_ticks(&mut self, next: u64, crew: &mut Crew, observer: &dyn Observer) {
        let skipped = next.saturating_sub(self.ticks + 1);
        // Finding out costs about as much as a tick, so a busy world is seldom asked.
        let is_worth_asking = skipped > 8 && self.ticks.is_multiple_of(8);
        if is_worth_asking
            && !observer.wants_measures()
            && !self.has_keyed_measures()
            && self.prospect(crew) == Prospect::Still
        {
            self.ticks += skipped;
            self.world.iter_mut().for_each(|world| world.skip(skipped));
        }
    }

    /// Carries out what the world did. Gives the actions that ended.
    pub(crate) fn take_in(
        &mut self,
        happenings: Vec<Happening>,
        crew: &mut Crew,
        observer: &mut dyn Observer,
    ) -> Vec<Ended> {
        self.take_in_from(Who::World, happenings, crew, observer)
    }

    pub(crate) fn take_in_from(
        &mut self,
        who: Who,
        happenings: Vec<Happening>,
        crew: &mut Crew,
        observer: &mut dyn Observer,
    ) -> Vec<Ended> {
        let mut ended = Vec::new();
        for happening in happenings {
            match happening {
                _ if matches!(self.stop, Some(Stop::Limit(_) | Stop::Broken(_))) => break,
                Happening::Output(notice) => self.output(who, notice, observer),
                Happening::Report(diagnostic) => self.report(who, *diagnostic, observer),
                Happening::Exceeded(exceeded) => self.exceed(exceeded.0, who, exceeded.1),
                Happening::Acted { doer, action, outcome } => {
                    let failure = outcome.as_ref().err().map(String::as_str);
                    self.record(observer, || Record::Outcome { agent: &doer.name, action: &action, failure });
                    ended.push((doer, outcome));
                }
                Happening::Born { name, kind, file, span } => self.bear(&name, &kind, &file, span, observer),
                Happening::Died(name) => {
                    self.roster.find(&name).into_iter().for_each(|id| self.bury(id, crew, observer))
                }
                Happening::Began { doer, action } => {
                    self.record(observer, || Record::Begin { agent: &doer.name, action: &action })
                }
                Happening::Fired(event) => self.record(observer, || Record::Event { event: &event }),
                Happening::Changed { fact, is_added } => {
                    self.record(observer, || Record::Fact { fact: &fact, is_added })
                }
                Happening::Perceived { agent, difference } => {
                    let agent = agent.and_then(|id| self.population.get(id)).map(|agent| agent.name());
                    self.record(observer, || Record::Percepts {
                        agent,
                        removed: &difference.removed,
                        added: &difference.added,
                    });
                }
            }
        }
        ended
    }

    fn bear(&mut self, name: &Term, kind: &Term, file: &Term, span: Span, observer: &mut dyn Observer) {
        match self.blueprint(file.text().map(str::to_owned), Who::World, observer) {
            Ok(blueprint) => {
                let name = name.text().unwrap_or_default();
                self.give_birth((Who::World, span), name, kind, observer, |id, name, seed| {
                    blueprint.spawn(id, name, seed)
                });
            }
            Err(fault) => {
                let error =
                    Diagnostic::error(format!("the world could not create `{name}`: {}", fault.message));
                self.stop = Some(Stop::Broken(error.at(span, "").into()));
            }
        }
    }
}
