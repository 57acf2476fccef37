//! A world as an agent imagines it: chance takes its likeliest course, and the world keeps count of how
//! likely that is.

use mopsus_logic::{Digest, Random, Store, Term};
use mopsus_syntax::Diagnostic;
use rustc_hash::FxHashSet;

use crate::stage::Stage;
use crate::{Laws, World};

#[derive(Clone, Copy, Debug)]
pub struct Certainty {
    /// The probability that things go as imagined, as far as that is known.
    pub degree: f64,
    /// Nothing was left to chance. A drawn fraction spoils this, though its `degree` cannot be told.
    pub is_sure: bool,
    pub(crate) imaginer: u32,
}

impl Certainty {
    /// Tells whether something with this probability is likelier to happen than not.
    pub(crate) fn take_likelier(&mut self, probability: f64) -> bool {
        let degree = probability.max(1.0 - probability).min(1.0);
        (self.degree, self.is_sure) = (self.degree * degree, self.is_sure && degree == 1.0);
        probability > 0.5
    }

    /// Takes in what an imagined stream has given, and starts that afresh.
    pub(crate) fn count_draws(&mut self, random: &mut Random) {
        if let Random::Likeliest { draws, odds } = std::mem::replace(random, Random::LIKELIEST) {
            (self.degree, self.is_sure) = (self.degree / f64::from(odds), self.is_sure && draws == 0);
        }
    }
}

impl Stage<'_> {
    /// What the world declares of the tick that is about to be imagined, in place of what it would count.
    pub fn stated_certainty(&mut self) -> Option<Certainty> {
        let (counted, laws) = (self.world.certainty?, self.world.laws.clone());
        let stated = laws.certainties.iter().find_map(|declared| self.first(declared, &[]))?;
        let degree = stated.args()[0].as_number()?.clamp(0.0, 1.0);
        Some(Certainty {
            degree: counted.degree * degree,
            is_sure: counted.is_sure && degree == 1.0,
            ..counted
        })
    }
}

impl Laws {
    /// Some `percept` may give a belief like this.
    pub fn perceives(&self, belief: &Term) -> bool {
        self.perceived.iter().any(|head| head.name().is_open() || head.is_like(belief))
    }
}

impl World {
    /// From here on, this is a future that the agent with this number imagines. Its stream is gone.
    pub fn imagine(&mut self, imaginer: u32) {
        self.certainty = Some(Certainty { degree: 1.0, is_sure: true, imaginer });
        (self.memory.random, self.is_traced) = (Random::LIKELIEST, false);
    }

    /// How certain the ticks since the last call were.
    pub fn take_certainty(&mut self) -> Option<Certainty> {
        let taken = self.certainty?;
        self.imagine(taken.imaginer);
        Some(taken)
    }

    /// Of its facts. Tallies and the tick are not part of that.
    pub fn digest(&self) -> Digest {
        let hidden = self.backstage.environment.iter().map(|environment| format!("{environment:?}"));
        hidden.fold(self.memory.digest(), |digest, state| digest.and_text(&state))
    }

    /// Of all else that its future depends on.
    pub fn hidden_digest(&self) -> Digest {
        self.attempts.iter().map(|attempt| attempt.digest()).sum::<Digest>().and(if self.laws.reads_time {
            self.tick
        } else {
            0
        })
    }

    /// An agent's model has only that agent in it, under the number that it has among `count`.
    pub fn enter_alone(&mut self, agent: u32, count: u32, name: &Term, kind: &Term) {
        for number in 0..count {
            if number == agent { self.enter(name, kind) } else { self.perception.pass_over() }
        }
    }

    /// Puts an agent's beliefs, without their annotations, in the place of the facts that are like them.
    pub fn suppose(&mut self, beliefs: &Store) -> Result<(), Box<Diagnostic>> {
        let mut replaced = FxHashSet::default();
        for (_, belief) in beliefs.all_rows().filter(|(_, row)| row.rule.is_none()) {
            let pred = self.memory.store.predicates.intern(&belief.term);
            if self.facts().concepts().is_some_and(|concepts| concepts.defines(pred)) {
                continue;
            }
            if let Some(why) = self.spaces.misplacement(pred, &belief.term) {
                return Err(Diagnostic::error(format!(
                    "a belief does not fit the model {}: {why}",
                    self.laws.name
                ))
                .into());
            }
            if replaced.insert(pred) {
                let own: Vec<_> =
                    self.facts().rows(pred).filter(|(_, row)| row.rule.is_none()).map(|(id, _)| id).collect();
                own.into_iter().for_each(|id| drop(self.memory.store.remove(id)));
            }
            let mut fact = self.literal(&belief.term);
            self.memory.store.add(&mut fact, true);
        }
        Ok(())
    }

    /// Starts afresh what one agent is attempting in another world.
    pub fn take_over(&mut self, other: &World, agent: u32) {
        for attempt in &other.attempts {
            let own = attempt.doers.iter().filter(|doer| doer.agent == agent);
            own.for_each(|doer| self.attempt(doer.clone(), attempt.action.clone()));
        }
    }
}
