//! Rated intentions (Wooldridge and Vandekerckhove's MYWORLD), and how boldly an agent keeps to them (Kinny and
//! Georgeff). Rules adopt goals, and the plans for the highest rated run.

mod revision;
mod rule;

use mopsus_logic::{Digest, Term};
pub(crate) use revision::{attend, revise_all};
pub(crate) use rule::Declared;
use rule::Temper;

use crate::bdi::Turn;
use crate::bdi::inspection::{Panel, brief};
use crate::policy::{Deed, Done, Instant, Moment, Offer, Proposal};

/// What a mind of intentions keeps from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intentions {
    /// By rule and goal. The highest rated is first, and of equals the one that was first before.
    held: indexmap::IndexMap<(usize, Term), Held, rustc_hash::FxBuildHasher>,
    revised: Option<Instant>,
    /// There is none while the mind is switched off.
    temper: Option<Temper>,
    /// Since it last deliberated.
    actions: u64,
    /// The tick at whose start an action last ended.
    pub acted: Option<u64>,
}

#[derive(Clone, Debug)]
struct Held {
    /// Each is the goal, and then bindings that it was adopted with.
    reasons: Vec<Term>,
    rating: f64,
    /// The first tick in which its plan may start.
    resumes: u64,
}

impl Intentions {
    pub fn begin(&mut self) {
        (self.actions, self.acted) = (0, None);
    }

    /// The plan for `goal` has ended. One whose last action ended with the tick before has had its tick.
    pub fn end(&mut self, goal: &Term, tick: u64) {
        let resumes = tick + u64::from(self.acted != Some(tick));
        self.held.iter_mut().filter(|((_, own), _)| own == goal).for_each(|(_, held)| held.resumes = resumes);
    }

    /// An action is to come. If it is time to deliberate first, gives the ticks that this takes.
    pub fn count_action(&mut self) -> Option<u64> {
        let temper = self.temper?;
        let is_time = self.actions >= temper.boldness?;
        self.actions = if is_time { 0 } else { self.actions + 1 };
        is_time.then_some(temper.price)
    }

    pub fn panel(&self, running: Option<&Term>, declared: &Declared) -> Panel {
        let mut panel = Panel::new("Rated intentions", &["Goal", "Rating", "Layer"]);
        for ((rule, goal), held) in &self.held {
            panel.add(
                0,
                goal,
                [brief(held.rating), declared.rules[*rule].layer.to_string()],
                running == Some(goal),
            );
        }
        panel
    }

    pub fn digest(&self, tick: u64) -> Digest {
        let of_held =
            |digest: Digest, held: &Held| digest.and_all(held.reasons.iter()).and(held.resumes > tick);
        self.held.values().fold(Digest::default().and(self.actions), of_held)
    }
}

pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let (rules, tick_length) = (&turn.mind.library.declared.intentions.rules, turn.society.tick_length());
    let most = if moment.wants_all { usize::MAX } else { 1 };
    let policy = turn.mind.policy();
    if policy.intentions.revised != Some(moment.now) || policy.control.escalation.is_some() {
        revision::revise(turn, moment.layer)?;
    }
    let Intentions { held, temper: Some(temper), .. } = &turn.mind.policy().intentions else {
        return Ok(Offer::default());
    };
    let own = held.iter().filter(|((rule, _), _)| rules[*rule].layer == *moment.layer);
    let propose = |((rule, goal), held): (&(usize, Term), &Held)| Proposal {
        price: temper.price as f64 * tick_length as f64 / 1000.0,
        ..moment.propose(
            goal.clone(),
            Deed::Intention { is_resting: held.resumes > moment.now.tick },
            held.rating,
            rules[*rule].adoption.span,
        )
    };
    Ok(Offer::of(own.take(most).map(propose).collect()))
}

/// The plan for `goal` should end: it is no longer intended, or another is rated higher than it and the `favourite`.
/// Between deliberations, a bold agent sees only that it has achieved the goal or, if it is alert, lost the motive.
pub(crate) fn is_superseded(turn: &mut Turn, goal: &Term, favourite: &Term, has_deliberated: bool) -> bool {
    let rules = &turn.mind.library.declared.intentions.rules;
    let Intentions { held, temper: Some(temper), .. } = &turn.mind.policy().intentions else { return true };
    let Some((&(rule, _), own)) = held.iter().find(|((_, own), _)| own == goal) else { return true };
    if has_deliberated || temper.boldness.is_none() {
        let layer = &rules[rule].layer;
        let higher = held
            .iter()
            .take_while(|(_, held)| held.rating > own.rating)
            .filter(|((other, _), _)| rules[*other].layer == *layer);
        let higher = Vec::from_iter(higher.map(|((_, goal), _)| goal.clone()));
        return higher
            .iter()
            .find(|goal| !turn.is_censored(goal, layer))
            .is_some_and(|best| best != favourite);
    }
    let (rule, reasons, is_alert) = (&rules[rule], own.reasons.clone(), temper.is_alert);
    turn.ask(rule.adoption.span, |asker| {
        asker.holds(&rule.achieved, &[goal])
            || is_alert && !reasons.iter().any(|reason| asker.holds(&rule.rating, &[reason]))
    })
}

/// Each goal that is intended, with where its rule is, and its rating.
pub(crate) fn ratings(turn: &mut Turn) -> Vec<(Term, mopsus_syntax::Span, f64)> {
    let rules = &turn.mind.library.declared.intentions.rules;
    let held = turn.mind.policy().intentions.held.iter();
    held.map(|((rule, goal), held)| (goal.clone(), rules[*rule].adoption.span, held.rating)).collect()
}
