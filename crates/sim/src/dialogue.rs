//! The user's questions and told facts, which reach an agent as mail from `user`.

use mopsus_logic::{Term, atom};
use mopsus_mind::{AgentId, Message, Society, knowledge};
use mopsus_syntax::Diagnostic;

use crate::{Errors, Simulation};

/// What came of telling a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    News,
    AlreadyBelieved,
    /// It contradicts the world, so the agent was not told.
    Refused,
}

impl Simulation {
    /// Puts a question to an agent: a literal, perhaps with `not`, `~` or variables. The agent comes to believe
    /// `wants(user, answer(Question))`, and answers if and when it chooses to.
    pub fn ask(&mut self, agent: &str, question: &Term) -> Result<(), Errors> {
        let (id, request) = (self.id_of(agent)?, knowledge::request(&proposition(question)?));
        self.population.deliver(id, Message::tell(atom!("user").clone(), request));
        Ok(())
    }

    /// How many of the user's questions the agent has heard and not yet answered.
    pub fn unanswered(&self, agent: &str) -> Result<usize, Errors> {
        Ok(self.query(agent, "wants(user, answer(_))")?.len())
    }

    /// Tells an agent a ground literal, which takes the place of its opposite. The world must have been set up, as by
    /// `step(0)`. It can contradict only what it has a predicate for.
    pub fn tell(&mut self, agent: &str, fact: &Term) -> Result<Told, Errors> {
        let (id, literal) = (self.id_of(agent)?, proposition(fact)?);
        let open = || {
            Diagnostic::error(format!("`{fact}` has a variable, so it is not a fact"))
                .hint("start a name with a lower-case letter")
        };
        let fact = Term::list([literal])
            .calculated()
            .and_then(|list| list.items().next().cloned())
            .ok_or_else(open)?;
        let atom = fact.with_negation(false);
        if self.world.as_ref().is_some_and(|world| world.speaks_of(&atom))
            && self.solutions_in_world(&atom)?.is_empty() != fact.is_negated()
        {
            return Ok(Told::Refused);
        }
        if !self.solutions_of(id, &fact)?.is_empty() {
            return Ok(Told::AlreadyBelieved);
        }
        self.population.wake(id).into_iter().for_each(|agent| agent.disbelieve(&knowledge::opposite(&fact)));
        self.population.deliver(id, Message::tell(atom!("user").clone(), fact));
        Ok(Told::News)
    }

    pub(crate) fn id_of(&self, agent: &str) -> Result<AgentId, Errors> {
        Ok(self
            .roster
            .find(&Term::atom(agent))
            .ok_or_else(|| Diagnostic::error(format!("there is no agent `{agent}`")))?)
    }
}

fn proposition(term: &Term) -> Result<Term, Errors> {
    let wrong = |_| {
        Diagnostic::error(format!("`{term}` is not a literal"))
            .hint("write one such as `at(piano, home)`, perhaps after `not`")
    };
    Ok(knowledge::proposition(term.clone()).map_err(wrong)?)
}
