//! The futures of one look, as a graph: a node is a dilemma, and an edge is what follows from one option.
//!
//! Each edge is simulated once, and states that are alike are one node. Most rollouts soon come to a state
//! that an earlier one passed, and from there they only walk the graph. If the next look starts from one of its
//! nodes, it goes on with the same graph.

use std::sync::Arc;

use mopsus_logic::{Digest, Term, atom};
use mopsus_mind::{AgentId, Outlook, Ranked, Standpoint};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Aims;
use crate::crew::Crew;
use crate::population::Job;
use crate::{Simulation, Stop};

/// What a node, and an option or a move, count for against a quarter of the memory limit.
const NODE_BYTES: usize = 4000;
const OPTION_BYTES: usize = 200;

/// A larger graph is not kept for the next look, since each fork of the run may come to hold one.
const MOST_NODES_KEPT: usize = 1000;

pub(super) struct Futures<'a> {
    crew: &'a mut Crew,
    jobs: Vec<Job>,
    agent: AgentId,
    pub outlook: &'a Outlook,
    aims: &'a Aims,
    pub graph: Graph,
    /// The node that the look starts from.
    pub present: usize,
    /// The steps of the edges that this look has followed.
    pub simulated: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(super) nodes: Vec<Node>,
    by_identity: FxHashMap<Digest, usize>,
    /// Nothing that was simulated was left to chance.
    pub(super) is_sure: bool,
    /// By an estimate, how much more the search may hold.
    spare_bytes: usize,
    /// Of all its edges.
    steps: u64,
    /// How many looks have used it before the present one, and what for.
    looks: u32,
    purpose: (AgentId, Outlook, Aims),
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// It goes once every option has been simulated.
    state: Option<Box<Simulation>>,
    /// With the world's facts in its situation.
    pub standpoint: Standpoint,
    /// Of the whole run, but for the sequels of the standpoint.
    pub surroundings: Digest,
    /// How the real run will know that it has come here.
    pub landmark: Digest,
    /// The dilemma is on the way to a goal that the look is for.
    pub is_aimed: bool,
    pub options: Arc<[Ranked]>,
    /// One for each option. With no option, there is one for the failure.
    pub edges: Vec<Option<Edge>>,
}

#[derive(Clone, Debug)]
pub(super) struct Edge {
    /// The last look that followed it.
    look: u32,
    pub end: End,
    pub steps: u64,
    pub certainty: f64,
    pub actions: SmallVec<[Term; 1]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    Dilemma(usize),
    /// Or the run ends.
    Achieved,
    Problem(Term),
    /// What ran out.
    Unknown(&'static str),
}

pub(super) const HORIZON: End = End::Unknown("horizon");
pub(super) const CERTAINTY: End = End::Unknown("certainty");
pub(super) const BUDGET: End = End::Unknown("budget");

pub(super) fn problem(name: &Term) -> End {
    End::Problem(name.clone())
}

impl Simulation {
    /// Where an agent with a dilemma stands, and its landmark. A model's facts are not the real run's, so
    /// with one they are left out of that.
    pub(super) fn locate(&self, id: AgentId) -> Option<(Standpoint, Digest)> {
        let agent = self.population.get(id)?;
        let (is_modelled, mut standpoint) = (agent.dilemma()?.outlook.model.is_some(), agent.standpoint());
        let (believed, sequel) = (standpoint.situation, *standpoint.sequels.last()?);
        standpoint.situation = self.world.iter().fold(believed, |digest, world| digest.and(world.digest()));
        let landmark = if is_modelled { believed } else { standpoint.situation };
        Some((standpoint, landmark.and(sequel)))
    }

    /// Moves an imagined future on by a round or a tick. Gives the steps that this counts for.
    pub(super) fn imagine_on(&mut self, jobs: &mut Vec<Job>, crew: &mut Crew) -> (u64, Option<Stop>) {
        let ticks = self.ticks;
        let stop = self
            .stop
            .clone()
            .or_else(|| self.proceed(None, jobs, crew, &mut ()))
            .or_else(|| self.stop.clone());
        let thought = self.imagination.as_mut().map_or(0, |own| std::mem::take(&mut own.thought));
        (u64::from(self.ticks > ticks) + thought, stop)
    }
}

/// The states that a future has passed through, for loops that meet no dilemma, as a `while` does not.
#[derive(Default)]
pub(super) struct Trail {
    passed: FxHashSet<Digest>,
    ticks: u64,
}

impl Trail {
    /// A tick may change nothing, so its state is never the same as that of the round before it.
    pub fn is_back_at(&mut self, state: &Simulation) -> bool {
        let is_tick = std::mem::replace(&mut self.ticks, state.ticks) != state.ticks;
        !self.passed.insert(state.identity().and(is_tick))
    }
}

impl Graph {
    /// Where it has the only node of `fresh`. An identity leaves out the order of beliefs, which may order options.
    fn place_of(&self, fresh: &Graph) -> Option<usize> {
        let place = *self.by_identity.get(fresh.by_identity.keys().next()?)?;
        let [known, now] =
            [&self.nodes[place], &fresh.nodes[0]].map(|node| node.options.iter().map(Ranked::digest));
        (self.purpose == fresh.purpose && known.eq(now)).then_some(place)
    }
}

impl<'a> Futures<'a> {
    /// `agent` has a dilemma in `present`, which is imagined. `earlier` is what its last look explored.
    pub fn new(
        present: Simulation,
        agent: AgentId,
        outlook: &'a Outlook,
        aims: &'a Aims,
        earlier: Option<Arc<Graph>>,
        crew: &'a mut Crew,
    ) -> Futures<'a> {
        let graph = Graph {
            nodes: Vec::new(),
            by_identity: FxHashMap::default(),
            is_sure: true,
            spare_bytes: present.options.limits.memory_bytes() / 4,
            steps: 0,
            looks: 0,
            purpose: (agent, outlook.clone(), aims.clone()),
        };
        let mut futures =
            Futures { crew, jobs: Vec::new(), agent, outlook, aims, graph, present: 0, simulated: 0 };
        futures.node_of(Box::new(present));
        if let Some((place, earlier)) =
            earlier.and_then(|earlier| Some((earlier.place_of(&futures.graph)?, earlier)))
        {
            (futures.present, futures.graph) = (place, Arc::unwrap_or_clone(earlier));
            futures.graph.looks += 1;
        }
        futures
    }

    /// Its graph, if the next look could use that and still keep to its budget.
    pub fn keep(self) -> Option<Arc<Graph>> {
        let is_small = self.graph.nodes.len() <= MOST_NODES_KEPT && self.graph.steps < self.outlook.budget;
        (is_small && self.outlook.deadline.is_none() && !self.is_full(0)).then(|| Arc::new(self.graph))
    }

    fn node_of(&mut self, mut state: Box<Simulation>) -> usize {
        let surroundings = state.identity();
        let (standpoint, landmark) = state.locate(self.agent).expect("it has a dilemma");
        let identity =
            surroundings.and(landmark).and(if self.outlook.deadline.is_some() { state.ticks } else { 0 });
        let place = *self.graph.by_identity.entry(identity).or_insert(self.graph.nodes.len());
        if place == self.graph.nodes.len() {
            let (aim, options) = state
                .with_agent(self.agent, self.crew, |agent, worker, society| {
                    (agent.dilemma().map(|own| own.aim), agent.options(worker, society))
                })
                .expect("it has a dilemma");
            self.graph.is_sure &= state.take_certainty().1;
            let (is_aimed, edges) =
                (aim.is_some_and(|aim| self.aims.include(aim)), vec![None; options.len().max(1)]);
            self.graph.spare_bytes =
                self.graph.spare_bytes.saturating_sub(NODE_BYTES + options.len() * OPTION_BYTES);
            self.graph.nodes.push(Node {
                state: Some(state),
                standpoint,
                surroundings,
                landmark,
                is_aimed,
                options,
                edges,
            });
        }
        place
    }

    /// For a future that gets no further.
    pub fn standstill(&self, name: &Term) -> End {
        if matches!(self.aims, Aims::Survival(_)) { End::Achieved } else { problem(name) }
    }

    /// With this many moves of a search. Running out of room is as running out of budget.
    pub fn is_full(&self, moves: usize) -> bool {
        moves * OPTION_BYTES >= self.graph.spare_bytes
    }

    /// What comes of an option, as far as the next dilemma.
    pub fn follow(&mut self, node: usize, option: usize) -> &Edge {
        if self.graph.nodes[node].edges[option].is_none() {
            let Node { state, edges, .. } = &mut self.graph.nodes[node];
            let is_last = edges.iter().filter(|edge| edge.is_none()).count() == 1;
            let mut state = if is_last { state.take() } else { state.clone() }.expect("it has options left");
            state.with_agent(self.agent, self.crew, |agent, worker, society| {
                agent.choose(option, worker, society)
            });
            self.graph.nodes[node].edges[option] = Some(self.simulate(state));
        }
        let edge = self.graph.nodes[node].edges[option].as_mut().expect("it was just simulated");
        if std::mem::replace(&mut edge.look, self.graph.looks) != self.graph.looks {
            self.simulated += edge.steps;
        }
        edge
    }

    fn simulate(&mut self, mut state: Box<Simulation>) -> Edge {
        let mut edge =
            Edge { look: self.graph.looks, end: BUDGET, steps: 0, certainty: 1.0, actions: SmallVec::new() };
        let mut trail = Trail::default();
        while self.simulated + edge.steps < self.outlook.budget && !self.is_full(0) {
            let (steps, stop) = state.imagine_on(&mut self.jobs, self.crew);
            let (certainty, is_sure) = state.take_certainty();
            (edge.steps, edge.certainty, self.graph.is_sure) =
                (edge.steps + steps, edge.certainty * certainty, self.graph.is_sure && is_sure);
            self.take_actions(&mut state, &mut edge.actions);
            let is_pondering =
                state.population.get(self.agent).is_some_and(|agent| agent.dilemma().is_some());
            let is_back = !is_pondering && steps > 0 && edge.steps > 2 && trail.is_back_at(&state);
            edge.end = match self.outcome(is_back, &mut state, stop) {
                _ if edge.certainty < self.outlook.certainty => CERTAINTY,
                Some(end) => end,
                None if is_pondering => End::Dilemma(self.node_of(state)),
                None if edge.steps >= self.outlook.horizon => HORIZON,
                None => continue,
            };
            edge.steps = edge.steps.max(1);
            break;
        }
        self.simulated += edge.steps;
        self.graph.steps += edge.steps;
        edge
    }

    fn take_actions(&self, state: &mut Simulation, actions: &mut SmallVec<[Term; 1]>) {
        let (Some(imagination), Some(agent)) = (&mut state.imagination, state.population.get(self.agent))
        else {
            return;
        };
        let is_aimed = |(ticket, _): &(u64, Term)| {
            agent.aim_of_action(*ticket).is_some_and(|aim| self.aims.include(aim))
        };
        actions.extend(imagination.actions.drain(..).filter(is_aimed).map(|(_, action)| action));
    }

    /// How the future ends here, if it does.
    fn outcome(&mut self, is_back: bool, state: &mut Simulation, stop: Option<Stop>) -> Option<End> {
        if matches!(stop, Some(Stop::Limit(_) | Stop::Broken(_))) {
            return Some(End::Unknown("limit"));
        }
        let Some(agent) = state.population.get(self.agent) else { return Some(problem(atom!("death"))) };
        if let Some((_, failure)) = agent.failures().iter().find(|(aim, _)| self.aims.include(*aim)) {
            return Some(problem(failure));
        }
        let oldest = agent
            .aims()
            .filter(|(aim, _)| self.aims.include(*aim))
            .map(|(_, since)| since / state.tick_length)
            .min();
        let is_over =
            oldest.is_none() && (*self.aims != Aims::All || agent.goals_in_waiting(self.outlook) == 0);
        let is_late = oldest
            .zip(self.outlook.deadline)
            .is_some_and(|(since, deadline)| state.ticks.saturating_sub(since) > deadline);
        let declared = state
            .with_agent(self.agent, self.crew, |agent, worker, society| {
                agent.sighting(is_over || stop.is_some(), worker, society)
            })
            .flatten();
        match stop {
            _ if declared.is_some() => declared.map(End::Problem),
            _ if is_late => Some(problem(atom!("deadline"))),
            _ if is_over => Some(End::Achieved),
            Some(Stop::Idle | Stop::Until) => Some(self.standstill(atom!("stuck"))),
            Some(_) => Some(End::Achieved),
            None => is_back.then(|| self.standstill(atom!("has_loop"))),
        }
    }
}
