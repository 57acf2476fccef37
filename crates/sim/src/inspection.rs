//! What a debugger needs of a run.

use mopsus_logic::{Term, term_balance};
use mopsus_mind::{Agent, Portrait, Worker};
use mopsus_syntax::Span;
use mopsus_world::World;

use crate::{Errors, Observer, Simulation, Stop};

impl Simulation {
    /// As [`Simulation::run`], but it reads no measures at the end.
    pub fn go_on(&mut self, observer: &mut dyn Observer) -> Stop {
        self.advance(self.options.ticks, observer)
    }

    /// Without this, `.save_agent` does nothing: for a run that goes over old ground, or beside others.
    pub fn set_writing(&mut self, may_write: bool) {
        self.may_write = may_write;
    }

    /// Drops a fork. The terms that only it was keeping no longer count towards this run's limit of memory.
    pub fn release(&mut self, fork: Simulation) {
        let before = term_balance();
        drop(fork);
        self.population.term_bytes += term_balance().wrapping_sub(before);
    }

    /// By the estimate that the limit of memory uses.
    pub fn estimated_bytes(&self) -> usize {
        self.population.estimated_bytes(self.world.as_ref().map_or(0, World::weight))
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub fn worker(&self) -> Worker {
        Worker::new(self.options.limits, self.options.epoch)
    }

    fn agent(&self, name: &str) -> Result<&Agent, Errors> {
        Ok(self.population.get(self.id_of(name)?).expect("it is on the roster"))
    }

    /// The solutions of a portable condition, for an agent or the world.
    pub fn solutions(&self, agent: Option<&str>, condition: &Term) -> Result<Vec<Term>, Errors> {
        self.answers(agent, condition, condition)
    }

    /// An agent's beliefs with their annotations, and then its rules.
    pub fn beliefs(&self, agent: &str) -> Result<Vec<Term>, Errors> {
        Ok(self
            .agent(agent)?
            .read(self.worker().machine(), &*self.roster, |asker| asker.memory.store.contents()))
    }

    pub fn portrait(&self, agent: &str) -> Result<Portrait, Errors> {
        Ok(self.agent(agent)?.portrait(&mut self.worker(), &*self.roster))
    }

    /// The condition from which one of an agent's beliefs follows, with its bindings, and where that is written.
    pub fn support(&self, agent: &str, belief: &Term) -> Option<(Term, Span)> {
        self.agent(agent).ok()?.support(belief, &mut self.worker(), &*self.roster)
    }

    /// A fork to look at, in which an agent is as a close-up found it.
    pub fn with_close_up(&self, agent: Agent) -> Simulation {
        let mut fork = self.fork();
        self.id_of(agent.name().text().unwrap_or_default())
            .into_iter()
            .for_each(|id| fork.population.take_back(id, agent.clone().into()));
        fork
    }
}
