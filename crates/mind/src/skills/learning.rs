//! Learns the weights of linear values by SARSA(λ), along the path of skills that is executed.
//!
//! Each skill on a path predicts the same thing: the discounted reward from then on. What the next path's top
//! skill predicts stands for the rest of that.

use std::collections::BTreeMap;
use std::sync::Arc;

use mopsus_logic::Term;

use super::skill::{Declared, Valuation};
use super::{Route, Settings};
use crate::Agent;

/// Of one agent, for each decomposition with a linear value. `pass/3#2` names the second of the skill `pass/3`.
pub type Weights = BTreeMap<String, Vec<f64>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Learner {
    /// By decomposition, those that have been learned or loaded.
    weights: BTreeMap<usize, Vec<f64>>,
    /// By decomposition, how much each weight had to do with the predictions before the last.
    eligibility: BTreeMap<usize, Vec<f64>>,
    /// The route last taken, the discounted reward since, and the discount for what comes next.
    pending: Option<(Arc<Route>, f64, f64)>,
    settings: Settings,
}

fn numbers(features: &Term) -> impl Iterator<Item = Option<f64>> + Clone {
    features.items().map(|feature| feature.as_number().filter(|number| number.is_finite()))
}

impl Learner {
    /// A mind that starts from zero has none until it learns.
    fn weights<'a>(&'a self, decomposition: usize, written: &'a [f64]) -> &'a [f64] {
        self.weights
            .get(&decomposition)
            .map_or(if self.settings.is_from_zero { &[] } else { written }, Vec::as_slice)
    }

    /// `given` is what the annotation `value` came to.
    pub fn value(&self, decomposition: usize, given: &Term, declared: &Declared) -> Option<f64> {
        match &declared.decompositions[decomposition].valuation {
            Valuation::None => None,
            Valuation::Fixed => given.as_number().filter(|value| !value.is_nan()),
            Valuation::Linear(written) => {
                let weights = self.weights(decomposition, written).iter().chain(std::iter::repeat(&0.0));
                numbers(given)
                    .zip(weights)
                    .try_fold(0.0, |sum, (feature, weight)| Some(sum + feature? * weight))
            }
        }
    }

    /// A cycle begins, with this `reward`, after some `skipped` ticks with the `earlier` one.
    pub fn receive(&mut self, skipped: f64, earlier: f64, reward: f64, settings: &Settings) {
        if let Some((_, sum, discount)) = &mut self.pending {
            let fading = settings.discount.powf(skipped);
            *sum += *discount * (earlier * (1.0 - fading) / settings.per_tick(1.0) + fading * reward);
            *discount *= fading * settings.discount;
        }
        self.settings = settings.clone();
    }

    /// The decompositions on a route that have linear values: each with its features and its prediction.
    fn predictions(&self, route: &Route, declared: &Declared) -> Vec<(usize, Vec<f64>, f64)> {
        let linear = route.path.iter().flat_map(|step| &step.way).filter(|way| {
            matches!(declared.decompositions[way.decomposition].valuation, Valuation::Linear(_))
        });
        let predict = |way: &super::Way| {
            let features = &way.answer.args()[1];
            Some((
                way.decomposition,
                numbers(features).collect::<Option<_>>()?,
                self.value(way.decomposition, features, declared)?,
            ))
        };
        linear.filter_map(predict).collect()
    }

    /// The `next` route is taken. If that predicts nothing, the `average` reward is expected to go on.
    /// Gives the error of the last route's top prediction.
    pub fn learn(&mut self, next: &Arc<Route>, average: f64, declared: &Declared) -> Option<f64> {
        let Settings { rate, decay, .. } = self.settings;
        let pending = std::mem::replace(&mut self.pending, (rate > 0.0).then(|| (next.clone(), 0.0, 1.0)));
        let (route, reward, discount) = pending?;
        let expected = |route: &Route| {
            let top = self.predictions(route, declared).first().map(|(.., value)| *value);
            top.unwrap_or(average / self.settings.per_tick(1.0))
        };
        let (target, predictions) = (reward + discount * expected(next), self.predictions(&route, declared));
        let error = target - expected(&route);
        for (decomposition, eligibility) in std::mem::take(&mut self.eligibility) {
            self.adjust(decomposition, &eligibility, rate * error, declared);
            self.eligibility.insert(decomposition, eligibility);
        }
        for (decomposition, features, value) in &predictions {
            // Scaled, so that the rate is the fraction of an error that is made good, however large the features.
            let size = features.iter().map(|feature| feature * feature).sum::<f64>().max(1.0);
            let shares: Vec<f64> = features.iter().map(|feature| feature / size).collect();
            self.adjust(*decomposition, &shares, rate * (target - value), declared);
            let eligibility =
                self.eligibility.entry(*decomposition).or_insert_with(|| vec![0.0; shares.len()]);
            eligibility.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
        }
        self.eligibility.values_mut().flatten().for_each(|share| *share *= discount * decay);

        (!predictions.is_empty()).then_some(error)
    }

    fn adjust(&mut self, decomposition: usize, shares: &[f64], step: f64, declared: &Declared) {
        let mut weights = self.current(decomposition, declared).unwrap_or_default();
        weights.iter_mut().zip(shares).for_each(|(weight, share)| *weight += step * share);
        if weights.iter().all(|weight| weight.is_finite()) {
            self.weights.insert(decomposition, weights);
        }
    }

    /// If its value is linear.
    fn current(&self, decomposition: usize, declared: &Declared) -> Option<Vec<f64>> {
        let Valuation::Linear(written) = &declared.decompositions[decomposition].valuation else {
            return None;
        };
        let mut weights = self.weights(decomposition, written).to_vec();
        weights.resize(written.len(), 0.0);
        Some(weights)
    }
}

impl Declared {
    fn name_of(&self, decomposition: usize) -> String {
        let head = &self.decompositions[decomposition].head;
        let earlier =
            self.family(head).unwrap_or_default().iter().filter(|&&other| other < decomposition).count();
        format!("{}/{}#{}", head.name(), head.args().len(), earlier + 1)
    }
}

impl Agent {
    pub fn weights(&self) -> Weights {
        let declared = &self.mind.library.declared.skills;
        let of = |place| {
            Some((
                declared.name_of(place),
                self.mind.policy.as_ref()?.skills.learner.current(place, declared)?,
            ))
        };
        (0..declared.decompositions.len()).filter_map(of).collect()
    }

    /// Those that are not given stay as they are. The error says which does not fit, and nothing is then changed.
    pub fn set_weights(&mut self, weights: &Weights) -> Result<(), String> {
        let (own, declared) = (self.weights(), &self.mind.library.declared.skills);
        for (name, given) in weights {
            let wanted = own
                .get(name)
                .ok_or_else(|| {
                    let known = Vec::from_iter(own.keys().map(|known| format!("`{known}`"))).join(", ");
                    format!(
                        "it has no skill `{name}` with a list of features; it has {}",
                        if known.is_empty() { "none" } else { &known }
                    )
                })?
                .len();
            if given.len() != wanted || !given.iter().all(|weight| weight.is_finite()) {
                return Err(format!(
                    "`{name}` needs a finite number for each feature, {wanted} in all, and has {given:?}"
                ));
            }
        }
        for place in 0..declared.decompositions.len() {
            let given = weights.get(&declared.name_of(place)).map(|given| (place, given.clone()));
            self.mind.policy().skills.learner.weights.extend(given);
        }
        Ok(())
    }
}
