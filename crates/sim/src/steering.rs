//! What a program that embeds a run can do to its agents between steps.

use mopsus_logic::Term;
use mopsus_mind::Agent;
use mopsus_syntax::{Diagnostic, Prefix};
use mopsus_world::{Doer, Environment};

use crate::{Errors, Simulation};

/// The ticket of an action that no intention waits for.
pub(crate) const FROM_OUTSIDE: u64 = u64::MAX;

impl Simulation {
    fn waken(&mut self, agent: &str) -> Result<&mut Agent, Errors> {
        let id = self.id_of(agent)?;
        Ok(self.population.wake(id).expect("it is on the roster"))
    }

    /// Adds a ground belief at once, as `+belief` would.
    pub fn believe(&mut self, agent: &str, belief: &Term) -> Result<(), Errors> {
        self.waken(agent)?.believe(belief);
        Ok(())
    }

    /// Removes at once each belief that matches, whatever its source. Gives how many there were.
    pub fn forget(&mut self, agent: &str, pattern: &Term) -> Result<usize, Errors> {
        let mut worker = self.worker();
        Ok(self.waken(agent)?.abolish(pattern, worker.machine()))
    }

    /// Gives an agent a goal, which it takes up when the run goes on.
    pub fn achieve(&mut self, agent: &str, goal: &Term) -> Result<(), Errors> {
        self.perform(
            agent,
            &Term::step(Prefix::AchieveApart, goal.clone(), Term::nil(), Term::nil()).braced(),
        )
    }

    /// Has an agent take steps, such as `{ !goal; +belief }`, in a new intention.
    pub fn perform(&mut self, agent: &str, steps: &Term) -> Result<(), Errors> {
        let (mut worker, roster) = (self.worker(), self.roster.clone());
        self.waken(agent)?.perform(steps, &mut worker, &*roster);
        Ok(())
    }

    /// Queues an action in an agent's name, of which the agent knows nothing.
    pub fn attempt(&mut self, agent: &str, action: &Term) -> Result<(), Errors> {
        let doer = Doer { agent: self.id_of(agent)?, name: Term::atom(agent), ticket: FROM_OUTSIDE };
        self.outcomes.remove(&doer.agent);
        self.world
            .as_mut()
            .ok_or_else(|| Diagnostic::error("the project has no world to act in"))?
            .attempt(doer, action.clone());
        Ok(())
    }

    /// How the last such action ended, unless it goes on. The error says why it failed.
    pub fn outcome(&self, agent: &str) -> Result<Option<&Result<(), String>>, Errors> {
        Ok(self.outcomes.get(&self.id_of(agent)?))
    }

    /// Its world, if that is written in Rust, and of this type.
    pub fn environment<E: Environment>(&self) -> Option<&E> {
        (self.world.as_ref()?.environment()? as &dyn std::any::Any).downcast_ref()
    }

    /// Puts another in the place of its world written in Rust.
    pub fn set_environment(&mut self, environment: impl Environment) {
        self.world
            .as_mut()
            .into_iter()
            .zip([environment])
            .for_each(|(world, own)| world.set_environment(Box::new(own)));
    }
}
