//! Adopts, drops and rates intentions.

use mopsus_logic::Term;
use mopsus_syntax::Diagnostic;

use super::rule::{Rule, Temper};
use super::{Held, Intentions};
use crate::Decision;
use crate::bdi::Turn;
use crate::layers::Architecture;
use crate::policy::{Done, Instant};

/// Once a cycle: an agent that is not bold revises its intentions whenever its beliefs have changed.
pub(crate) fn attend(turn: &mut Turn, now: Instant) -> Done<()> {
    let Intentions { revised, temper, .. } = turn.mind.policy().intentions;
    if revised == Some(now) || temper.is_some_and(|temper| temper.boldness.is_some()) {
        return Ok(());
    }
    revise_all(turn, now)
}

pub(crate) fn revise_all(turn: &mut Turn, now: Instant) -> Done<()> {
    turn.mind.policy().intentions.revised = Some(now);
    if turn.mind.library.declared.intentions.rules.is_empty() {
        return Ok(());
    }
    let parts = turn.listed_layers()?.into_iter();
    parts
        .filter(|(_, architecture)| *architecture == Architecture::Intentions)
        .try_for_each(|(layer, _)| turn.as_seen_by(layer, |turn| revise(turn, layer)))
}

pub(super) fn revise(turn: &mut Turn, layer: &Term) -> Done<()> {
    let declared = &turn.mind.library.declared.intentions;
    let temper = match turn.settings(&declared.minds) {
        Some((head, span)) => Some(Temper::read(head.annots().iter(), span)?),
        None => declared.minds.is_empty().then(Temper::default),
    };
    turn.mind.policy().intentions.temper = temper;
    let before = std::mem::take(&mut turn.mind.policy().intentions.held);
    let mut held = before.clone();
    // Those that are adopted again have fresher bindings, and the others keep their own.
    let mut fresh = rustc_hash::FxHashSet::default();
    for (place, rule) in
        declared.rules.iter().enumerate().filter(|(_, rule)| rule.layer == *layer && temper.is_some())
    {
        for adopted in turn.ask(rule.adoption.span, |asker| asker.all(&rule.adoption, &[])) {
            let Some(rating) = rate(turn, rule, &adopted)? else { continue };
            let key = (place, adopted.args()[0].clone());
            let own = held.entry(key.clone()).or_insert(Held { reasons: Vec::new(), rating, resumes: 0 });
            if fresh.insert(key) {
                own.forget_reasons();
            }
            own.add_reason(adopted, rating);
        }
    }
    for (key @ (rule, goal), earlier) in &before {
        let rule = &declared.rules[*rule];
        if rule.layer == *layer && !fresh.contains(key) {
            held[key].forget_reasons();
            for reason in &earlier.reasons {
                rate(turn, rule, reason)?
                    .into_iter()
                    .for_each(|rating| held[key].add_reason(reason.clone(), rating));
            }
            if held[key].reasons.is_empty() {
                turn.note_decision(|| Decision::about("drop", goal, []));
            }
        }
    }
    for ((_, goal), Held { rating, .. }) in held.iter().skip(before.len()) {
        turn.note_decision(|| Decision {
            numbers: vec![("rating", *rating)],
            ..Decision::about("adopt", goal, [])
        });
    }
    held.retain(|_, own| !own.reasons.is_empty());
    held.sort_by(|_, one, _, other| other.rating.total_cmp(&one.rating));
    turn.mind.policy().intentions.held = held;
    Ok(())
}

impl Held {
    fn forget_reasons(&mut self) {
        self.reasons.clear();
        self.rating = f64::NEG_INFINITY;
    }

    fn add_reason(&mut self, reason: Term, rating: f64) {
        self.reasons.extend((self.reasons.last() != Some(&reason)).then_some(reason));
        self.rating = self.rating.max(rating);
    }
}

/// There is no rating if the goal is believed, or the motive is not.
fn rate(turn: &mut Turn, rule: &Rule, adopted: &Term) -> Done<Option<f64>> {
    let (goal, span) = (&adopted.args()[0], rule.adoption.span);
    let rating = turn.ask(span, |asker| match asker.holds(&rule.achieved, &[goal]) {
        true => None,
        false => asker.first(&rule.rating, &[adopted]),
    });
    let number = |rating: Term| {
        let wrong =
            || Diagnostic::error(format!("the rating of `{goal}` is `{rating}`, which is not a number"));
        rating.as_number().filter(|number| !number.is_nan()).ok_or_else(|| Box::new(wrong().at(span, "")))
    };
    rating.map(number).transpose()
}
