//! The control of layers while the agent runs.

use mopsus_logic::{Literal, Term, atom};
use mopsus_syntax::Diagnostic;

use super::Architecture;
use crate::Decision;
use crate::bdi::Turn;
use crate::policy::{Done, Proposal};

#[derive(Clone, Debug, Default)]
pub(crate) struct Control {
    /// The list that the declarations last gave.
    order: Option<Term>,
    pub is_vertical: bool,
    /// The layers that have had an action censored in this tick.
    silenced: (u64, Vec<Term>),
    pub escalation: Option<Escalation>,
    /// The one that the running option was taken for.
    pub answered: Option<Escalation>,
}

/// A failure that the layers above are to deal with.
#[derive(Clone, Debug)]
pub(crate) struct Escalation {
    pub layer: Term,
    pub subject: Term,
    /// For if none of them does.
    warning: Option<Diagnostic>,
}

impl Control {
    /// An option is taken. Tells whether it is for a failure below.
    pub fn answer(&mut self) -> bool {
        self.answered = self.escalation.take();
        self.answered.is_some()
    }

    pub fn trouble(&self) -> Option<&Escalation> {
        self.escalation.as_ref().or(self.answered.as_ref())
    }

    pub fn silence(&mut self, layer: Term, tick: u64) {
        self.silenced.1.retain(|_| self.silenced.0 == tick);
        self.silenced.0 = tick;
        self.silenced.1.push(layer);
    }

    /// Those that come after `layer`.
    fn above<'a>(&'a self, layer: &'a Term) -> impl Iterator<Item = &'a Term> {
        self.order.iter().flat_map(Term::items).skip_while(move |listed| *listed != layer).skip(1)
    }
}

impl Turn<'_> {
    /// The parts of the layers that are switched on, in order.
    pub(crate) fn listed_layers(&mut self) -> Done<Vec<&'static (Term, Architecture)>> {
        let declared = &self.mind.library.declared.layers;
        let mut parts: Vec<_> = declared.parts.iter().collect();
        if !declared.minds.is_empty() {
            let Some((head, span)) = self.settings(&declared.minds) else { return Ok(Vec::new()) };
            let (list, control) = (&head.args()[0], &mut self.mind.policy().control);
            declared.check_list(list, span)?;
            (control.order, control.is_vertical) =
                (Some(list.clone()), head.annots().contains(atom!("vertical")));
            let place = |layer: &Term| list.items().position(|listed| listed == layer);
            parts.retain(|(layer, _)| place(layer).is_some());
            parts.sort_by_key(|(layer, _)| place(layer));
        }
        Ok(parts)
    }

    /// Those of them to ask now. `is_restless` is set if one is left out only for this tick.
    pub(crate) fn open_layers(
        &mut self,
        tick: u64,
        is_restless: &mut bool,
    ) -> Done<Vec<&'static (Term, Architecture)>> {
        let mut parts = self.listed_layers()?;
        let control = &self.mind.policy().control;
        let silenced = if control.silenced.0 == tick { &control.silenced.1[..] } else { &[] };
        *is_restless |= !silenced.is_empty();
        let is_reached = |layer: &Term| {
            control
                .escalation
                .as_ref()
                .is_none_or(|failed| control.above(&failed.layer).any(|above| above == layer))
        };
        parts.retain(|(layer, _)| !silenced.contains(layer) && is_reached(layer));
        Ok(parts)
    }

    /// Does `work` without the beliefs that are kept from a layer. It must change no others.
    pub(crate) fn as_seen_by<R>(&mut self, layer: &Term, work: impl FnOnce(&mut Self) -> R) -> R {
        let (declared, mut hidden) = (&self.mind.library.declared.layers, Vec::new());
        for rule in &declared.suppressions {
            self.ask(rule.span, |asker| asker.collect(rule, &[layer], &mut hidden));
        }
        for (owner, rule) in &declared.knowledge {
            let sees = match &self.mind.policy().control.order {
                Some(order) => {
                    order.items().skip_while(|listed| *listed != owner).any(|later| later == layer)
                }
                None => declared
                    .parts
                    .iter()
                    .skip_while(|(listed, _)| listed != owner)
                    .any(|(later, _)| later == layer),
            };
            if !sees {
                self.ask(rule.span, |asker| asker.collect(rule, &[], &mut hidden));
            }
        }
        if hidden.is_empty() {
            return work(self);
        }
        let trial = self.memory.begin_trial();
        for belief in hidden {
            let store = &mut self.memory.store;
            store.find(&Literal::new(&belief, &store.predicates)).map(|id| store.abolish(id));
        }
        let result = work(self);
        self.memory.end_trial(trial);
        result
    }

    pub(crate) fn is_censored(&mut self, subject: &Term, layer: &Term) -> bool {
        let censors = &self.mind.library.declared.layers.censors;
        let is_censored =
            censors.iter().any(|rule| self.ask(rule.span, |asker| asker.holds(rule, &[layer, subject])));
        if is_censored {
            self.note_decision(|| Decision::about("censor", subject, [layer.clone()]));
        }
        is_censored
    }

    /// An option has failed. Passes control up if there is a layer above, and otherwise gives the warning.
    pub(crate) fn escalate(&mut self, option: &Proposal, warning: Option<Diagnostic>) -> bool {
        let (control, Proposal { layer, subject, .. }) = (&mut self.mind.policy().control, option);
        if !control.is_vertical || control.above(layer).next().is_none() {
            warning.into_iter().for_each(|warning| self.report(warning));
            return false;
        }
        control.escalation = Some(Escalation { layer: layer.clone(), subject: subject.clone(), warning });
        self.note_decision(|| Decision::about("escalate", subject, [layer.clone()]));
        true
    }

    /// No layer above has an option. Tells whether control had been passed to them.
    pub(crate) fn give_up_escalation(&mut self) -> bool {
        let Some(failed) = self.mind.policy().control.escalation.take() else { return false };
        failed.warning.into_iter().for_each(|warning| self.report(warning));
        true
    }
}
