//! The weights of agents' skills, to be carried from one run to another.

use std::collections::BTreeMap;

use mopsus_mind::Weights;
use mopsus_syntax::Diagnostic;

use crate::{Errors, Simulation};

impl Simulation {
    /// Of each living agent that has any, by its name.
    pub fn weights(&self) -> BTreeMap<String, Weights> {
        let agents = (0..self.population.next_id()).filter_map(|id| self.population.get(id));
        agents
            .map(|agent| (agent.name().to_string(), agent.weights()))
            .filter(|(_, weights)| !weights.is_empty())
            .collect()
    }

    /// Weights that are not given stay as they are. On an error, all do.
    pub fn set_weights(&mut self, agents: &BTreeMap<String, Weights>) -> Result<(), Errors> {
        let mut population = self.population.clone();
        for (name, weights) in agents {
            let agent = population.get_mut(self.id_of(name)?).expect("it is on the roster");
            agent
                .set_weights(weights)
                .map_err(|why| Diagnostic::error(format!("these are not weights for `{name}`: {why}")))?;
        }
        self.population = population;
        Ok(())
    }
}
