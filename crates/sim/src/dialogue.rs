//! The user's questions and told facts, which become beliefs with `source(user)`.

use mopsus_logic::{Term, atom};
use mopsus_mind::{AgentId, Society, knowledge};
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
        self.inform(id, &request);
        Ok(())
    }

    /// How many of the user's questions the agent has not yet answered.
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
        let fact = Some(literal).filter(|literal| !literal.is_open()).ok_or_else(open)?;
        let atom = fact.with_negation(false);
        if self.world.as_ref().is_some_and(|world| world.speaks_of(&atom))
            && self.solutions(None, &atom)?.is_empty() != fact.is_negated()
        {
            return Ok(Told::Refused);
        }
        if !self.solutions(Some(agent), &fact)?.is_empty() {
            return Ok(Told::AlreadyBelieved);
        }
        self.inform(id, &fact);
        Ok(Told::News)
    }

    fn inform(&mut self, id: AgentId, fact: &Term) {
        self.population.wake(id).into_iter().for_each(|agent| agent.hear(fact, atom!("user").clone()));
    }

    /// The number that an agent has in this run.
    pub fn id_of(&self, agent: &str) -> Result<AgentId, Errors> {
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
    let literal = knowledge::proposition(term.clone()).map_err(wrong)?;
    if literal.is_foreign() {
        return Err(Diagnostic::error(format!("`{term}` is in a namespace"))
            .hint("talk is of the default one")
            .into());
    }
    Ok(literal.map_parts(|part| part.calculated().unwrap_or_else(|| part.clone())))
}
