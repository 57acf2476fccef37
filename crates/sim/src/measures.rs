//! Reading a run without changing it: measures, queries and drawings.

use imbl::{OrdMap, OrdSet};
use mopsus_logic::{Asker, Machine, Measures, Reader, Term};
use mopsus_mind::{Agent, AgentId, Society};
use mopsus_syntax::{Diagnostic, Span};
use mopsus_world::{Happening, World, relay};

use crate::crew::Crew;
use crate::simulation::Who;
use crate::{Errors, Observer, Simulation, Stop};

/// Measures are read only when someone wants them. This holds what could not be found out by then.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// The living agents that have measures, and those of them with one whose names depend on its solutions.
    agents: OrdSet<AgentId>,
    keyed_agents: OrdSet<AgentId>,
    /// The last values of the dead, and each name that a keyed measure has had.
    past: OrdMap<String, Option<Term>>,
    has_had_agents: bool,
}

/// What reading had to say, each with who said it.
type Remarks = Vec<(Who, Vec<Happening>)>;

impl Ledger {
    pub fn enter(&mut self, id: AgentId, agent: &Agent) {
        if !agent.measures().is_empty() || agent.has_foresight() || !agent.counts(0).is_empty() {
            self.agents.insert(id);
            self.keyed_agents
                .extend(agent.measures().iter().any(|measure| measure.name.is_none()).then_some(id));
            self.has_had_agents = true;
        }
    }

    #[inline]
    pub fn has_agents(&self) -> bool {
        self.has_had_agents
    }
}

impl Simulation {
    /// Each measure's value now. An agent's is named `agent.name`, and keeps its last value when the agent dies.
    pub fn measures(&self) -> Measures {
        self.read_measures(false, &mut self.machine()).0
    }

    /// The names of the living agents, oldest first.
    pub fn agents(&self) -> Vec<String> {
        self.roster.names().iter().map(Term::to_string).collect()
    }

    /// The solutions of a condition among an agent's beliefs, each as the condition with its bindings.
    pub fn query(&self, agent: &str, condition: &str) -> Result<Vec<Term>, Errors> {
        self.solutions(Some(agent), &Reader::parse(condition)?)
    }

    /// As [`Simulation::query`], among the world's facts.
    pub fn query_world(&self, condition: &str) -> Result<Vec<Term>, Errors> {
        self.solutions(None, &Reader::parse(condition)?)
    }

    /// The shapes that the world's `draw` declarations give now, from the back to the front.
    pub fn drawing(&self) -> Vec<Term> {
        self.world.as_ref().map(|world| world.drawing(&mut self.machine())).unwrap_or_default()
    }

    fn machine(&self) -> Machine {
        Machine::new(self.options.limits, self.options.epoch)
    }

    /// `answer` with the bindings of each solution of a condition, for an agent or the world. Both are portable.
    pub fn answers(&self, agent: Option<&str>, answer: &Term, condition: &Term) -> Result<Vec<Term>, Errors> {
        let (mut machine, mut said, solve) =
            (self.machine(), Vec::new(), |asker: &mut Asker| asker.answers(answer, condition));
        let (who, solutions) = match agent.map(|agent| self.id_of(agent)).transpose()? {
            Some(id) => (
                Who::Agent(id),
                self.population.get(id).expect("it is on the roster").read(
                    &mut machine,
                    &*self.roster,
                    solve,
                ),
            ),
            None => (
                Who::World,
                self.world
                    .as_ref()
                    .ok_or_else(|| Diagnostic::error("the project has no world"))?
                    .read(&mut machine, solve),
            ),
        };
        relay(&mut machine, Span::default(), false, &mut said);
        match said.pop() {
            Some(Happening::Exceeded(exceeded)) => Err(self.limit_error(exceeded.0, who, exceeded.1).into()),
            Some(Happening::Report(warning)) => Err(Diagnostic::error(warning.title).into()),
            _ => Ok(solutions),
        }
    }

    fn measure_agent(
        &self,
        id: AgentId,
        machine: &mut Machine,
        measures: &mut Measures,
        remarks: &mut Remarks,
    ) {
        let Some(agent) = self.population.get(id) else { return };
        let (prefix, mut said) = (format!("{}.", agent.name()), Vec::new());
        agent.read(machine, &*self.roster, |asker| {
            for measure in agent.measures() {
                measure.read(asker, &prefix, measures);
                relay(asker.machine, measure.inquiry.span, false, &mut said);
            }
        });
        let foreseen = agent
            .has_foresight()
            .then(|| self.seers.get(&id).map(|seer| seer.counts).unwrap_or_default().named());
        for (name, count) in agent
            .counts(self.now / self.roster.tick_length())
            .into_iter()
            .chain(foreseen.into_iter().flatten().map(|(name, count)| (name, count as f64)))
        {
            measures.entry(format!("{prefix}{name}")).or_insert(Some(Term::number(count)));
        }
        remarks.extend((!said.is_empty()).then_some((Who::Agent(id), said)));
    }

    fn read_measures(&self, only_keyed: bool, machine: &mut Machine) -> (Measures, Remarks) {
        let (mut measures, mut said) = (Measures::new(), Vec::new());
        self.world.iter().for_each(|world| world.measure(only_keyed, machine, &mut measures, &mut said));
        let mut remarks = vec![(Who::World, said)];
        for &id in if only_keyed { &self.ledger.keyed_agents } else { &self.ledger.agents } {
            self.measure_agent(id, machine, &mut measures, &mut remarks);
        }
        for (name, value) in self.ledger.past.iter().take_while(|_| !only_keyed) {
            if !measures.contains_key(name) {
                measures.insert(name.clone(), value.clone());
            }
        }
        (measures, remarks)
    }

    fn take_remarks(&mut self, remarks: Remarks, crew: &mut Crew, observer: &mut dyn Observer) {
        remarks.into_iter().for_each(|(who, said)| drop(self.take_in_from(who, said, crew, observer)));
    }

    pub(crate) fn has_keyed_measures(&self) -> bool {
        !self.ledger.keyed_agents.is_empty() || self.world.as_ref().is_some_and(World::has_keyed_measures)
    }

    pub(crate) fn measure_tick(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        let (is_wanted, is_keyed) = (observer.wants_measures(), self.has_keyed_measures());
        if !is_wanted && !is_keyed || self.imagination.is_some() {
            return;
        }
        let (measures, remarks) = self.read_measures(!is_wanted, crew.own.machine());
        self.take_remarks(remarks, crew, observer);
        if is_wanted {
            observer.measured(self.moment(), &measures);
        }
        for name in measures.into_keys().take_while(|_| is_keyed) {
            self.ledger.past.entry(name).or_default();
        }
    }

    /// The agent is about to die.
    pub(crate) fn keep_last_measures(&mut self, id: AgentId, crew: &mut Crew, observer: &mut dyn Observer) {
        if self.imagination.is_none() && self.ledger.agents.remove(&id).is_some() {
            let (mut measures, mut remarks) = Default::default();
            self.measure_agent(id, crew.own.machine(), &mut measures, &mut remarks);
            self.take_remarks(remarks, crew, observer);
            self.ledger.keyed_agents.remove(&id);
            self.ledger.past.extend(measures);
        }
    }

    pub(crate) fn last_measures(&mut self, observer: &mut dyn Observer) -> Measures {
        if matches!(self.stop, Some(Stop::Broken(_))) {
            return Measures::new();
        }
        let mut crew = Crew::new(&self.options);
        let (measures, remarks) = self.read_measures(false, crew.own.machine());
        self.take_remarks(remarks, &mut crew, observer);
        measures
    }
}
