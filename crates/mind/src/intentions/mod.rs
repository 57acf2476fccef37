//! Rated intentions (Wooldridge and Vandekerckhove's MYWORLD), and how boldly an agent keeps to them (Kinny and
//! Georgeff). Rules adopt goals, and the plans for the highest rated run.

mod revision;
mod rule;

use mopsus_logic::{Digest, Term};
pub(crate) use revision::{attend, revise_all};
pub(crate) use rule::Declared;
use rule::Temper;

use crate::bdi::Turn;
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
    /// The goal, and then the bindings that it was adopted with.
    adopted: Term,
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

    pub fn digest(&self, tick: u64) -> Digest {
        let of_held = |digest: Digest, held: &Held| digest.and_term(&held.adopted).and(held.resumes > tick);
        self.held.values().fold(Digest::default().and(self.actions), of_held)
    }
}

pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let (rules, tick_length) = (&turn.mind.library.declared.intentions.rules, turn.society.tick_length());
    // Only the highest rated runs, even if it is stuck, unless foresight finds that another must.
    let most = if turn.mind.library.uses.foresight { usize::MAX } else { 1 };
    let policy = turn.mind.policy();
    if policy.intentions.revised != Some(moment.now) || policy.control.escalation.is_some() {
        revision::revise(turn, moment.layer)?;
    }
    let Intentions { held, temper: Some(temper), .. } = &turn.mind.policy().intentions else {
        return Ok(Offer::default());
    };
    let mut own = held.iter().filter(|((rule, _), _)| rules[*rule].layer == *moment.layer).peekable();
    if own.peek().is_some_and(|(_, best)| best.resumes > moment.now.tick) {
        return Ok(Offer::later());
    }
    let propose = |((rule, goal), held): (&(usize, Term), &Held)| Proposal {
        price: temper.price as f64 * tick_length as f64 / 1000.0,
        ..moment.propose(goal.clone(), Deed::Intention, held.rating, rules[*rule].adoption.span)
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
        let best = held.iter().find(|((other, _), _)| rules[*other].layer == rules[rule].layer);
        return best.is_some_and(|((_, best), held)| held.rating > own.rating && best != favourite);
    }
    let (rule, adopted, is_alert) = (&rules[rule], own.adopted.clone(), temper.is_alert);
    turn.ask(rule.adoption.span, |asker| {
        asker.holds(&rule.achieved, &[goal]) || is_alert && !asker.holds(&rule.rating, &[&adopted])
    })
}
