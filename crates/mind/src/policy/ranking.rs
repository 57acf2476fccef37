//! Asks each layer in turn what it offers, until one has an option.

use mopsus_logic::{Inquiry, Term};
use mopsus_syntax::Span;

use super::{Deed, Done, Instant, Proposal};
use crate::bdi::Turn;
use crate::layers::Architecture;
use crate::{Decision, Effect, deduction, intentions, lookahead, skills, subsumption, temporal};

/// A mind lets the agent's plans finish what they are doing first, but for no more cycles than this.
const PATIENCE: u32 = 1000;

/// What an architecture is asked with.
pub(crate) struct Moment<'a> {
    pub now: Instant,
    pub layer: &'a Term,
    /// More than its best option.
    pub wants_all: bool,
    /// Only what takes no time may still be chosen in this tick.
    pub is_spent: bool,
}

/// What it answers.
#[derive(Default)]
pub(crate) struct Offer {
    /// Best first.
    pub options: Vec<Proposal>,
    /// The layers after it get no say.
    pub is_final: bool,
    /// It may have more in the next tick, even if the beliefs stay.
    pub is_restless: bool,
}

impl Moment<'_> {
    pub fn propose(&self, subject: Term, deed: Deed, score: f64, span: Span) -> Proposal {
        Proposal { subject, deed, layer: self.layer.clone(), score, price: 0.0, span }
    }
}

impl Offer {
    pub fn of(options: Vec<Proposal>) -> Offer {
        Offer { options, ..Offer::default() }
    }

    /// Nothing is to be done before the next tick.
    pub fn later() -> Offer {
        Offer { options: Vec::new(), is_final: true, is_restless: true }
    }
}

impl Turn<'_> {
    pub(crate) fn tick(&self) -> u64 {
        self.memory.now / self.society.tick_length()
    }

    pub(crate) fn instant(&self) -> Instant {
        Instant { tick: self.tick(), beliefs: self.memory.digest() }
    }

    /// The head of the first of these `mind` declarations that holds, and where that is.
    pub(crate) fn settings(&mut self, minds: &[Inquiry]) -> Option<(Term, Span)> {
        minds.iter().find_map(|mind| Some((self.ask(mind.span, |asker| asker.first(mind, &[]))?, mind.span)))
    }

    pub(crate) fn note_decision(&mut self, decision: impl FnOnce() -> Decision) {
        if self.society.is_recorded() {
            self.emit(Effect::Decision(decision().into()));
        }
    }

    /// Ends the run on an error. If `thought` read the time or chance, or is restless, the next tick has a cycle.
    pub(super) fn think(&mut self, thought: impl FnOnce(&mut Self) -> Done<Offer>) -> Vec<Proposal> {
        self.machine.take_reads();
        let offer = thought(self).map_err(|error| self.emit(Effect::Broken(error))).unwrap_or_default();
        if (self.machine.take_reads().1 || offer.is_restless) && offer.options.is_empty() {
            self.mind.nudge((self.tick() + 1).saturating_mul(self.society.tick_length()));
        }
        offer.options
    }

    /// For `.deliberate`. Tells whether there are any.
    pub(super) fn find_options(&mut self) -> bool {
        self.end_option();
        let (agenda, has_mail) = (&self.mind.agenda, !self.mind.mailbox.is_empty());
        let is_busy = has_mail || !agenda.events.is_empty() || !agenda.running.is_empty();
        let policy = self.mind.policy();
        policy.cycles_waited += 1;
        if is_busy && policy.cycles_waited < PATIENCE {
            // Events that have no plan take no cycle, so the agent might otherwise fall asleep here.
            self.mind.nudge(0);
            return false;
        }
        policy.cycles_waited = 0;
        temporal::open_state(self);
        let now = self.instant();
        if self.mind.policy().ranked != Some(now) {
            let options = self.think(|turn| turn.rank_layers(now, None));
            self.keep_options(options, now);
        }
        !self.mind.policy().options.is_empty()
    }

    pub(super) fn keep_options(&mut self, options: Vec<Proposal>, now: Instant) {
        let policy = self.mind.policy();
        (policy.options, policy.ranked) = (options, Some(now));
    }

    /// With a `rival` that is running, there are options only if the best goes before that.
    pub(super) fn rank_layers(&mut self, now: Instant, rival: Option<&Proposal>) -> Done<Offer> {
        let (declared, has_foresight) = (self.mind.library.declared, self.mind.library.uses.foresight);
        let policy = self.mind.policy();
        let stalled = if policy.stalled.0 == now.beliefs { policy.stalled.1.clone() } else { Vec::new() };
        let is_spent = policy.spent == Some(now.tick);
        let wants_all = has_foresight || !stalled.is_empty() || declared.layers.has_censors();
        let mut whole = Offer { is_restless: is_spent, ..Offer::default() };
        for (layer, architecture) in self.open_layers(now.tick, &mut whole.is_restless)? {
            let rival = rival.filter(|rival| {
                whole.options.is_empty()
                    && rival.layer == *layer
                    && rival.deed.architecture() == *architecture
            });
            if rival.is_some() && *architecture != Architecture::Subsumption {
                break;
            }
            let moment = Moment { now, layer, wants_all, is_spent };
            let mut offer = self.as_seen_by(layer, |turn| turn.offer(*architecture, &moment))?;
            let had_options = !offer.options.is_empty();
            offer.options.retain(|option| {
                !stalled.contains(&option.subject) && !self.is_censored(&option.subject, layer)
            });
            if rival.is_some_and(|rival| !offer.options.first().is_some_and(|best| best.inhibits(rival))) {
                break;
            }
            let is_final = offer.is_final && had_options != offer.options.is_empty();
            whole.is_restless |= offer.is_restless;
            whole.options.append(&mut offer.options);
            if is_final || !has_foresight && !whole.options.is_empty() {
                break;
            }
        }
        if whole.options.is_empty() && self.give_up_escalation() {
            return self.rank_layers(now, rival);
        }
        Ok(whole)
    }

    fn offer(&mut self, architecture: Architecture, moment: &Moment) -> Done<Offer> {
        match architecture {
            Architecture::Subsumption => subsumption::offer(self, moment),
            _ if moment.is_spent => Ok(Offer::default()),
            Architecture::Temporal => temporal::offer(self, moment),
            Architecture::Deduction => deduction::offer(self, moment),
            Architecture::Skills => skills::offer(self, moment),
            Architecture::Intentions => intentions::offer(self, moment),
            Architecture::Lookahead => lookahead::offer(self, moment),
        }
    }
}

impl Deed {
    fn architecture(&self) -> Architecture {
        match self {
            Deed::Deduced => Architecture::Deduction,
            Deed::Operator { .. } => Architecture::Lookahead,
            Deed::Skill(_) => Architecture::Skills,
            Deed::Behaviour { .. } => Architecture::Subsumption,
            Deed::Intention => Architecture::Intentions,
            Deed::State(_) => Architecture::Temporal,
        }
    }
}

impl Proposal {
    fn inhibits(&self, other: &Proposal) -> bool {
        matches!((&self.deed, &other.deed), (Deed::Behaviour { place, .. }, Deed::Behaviour { place: later, .. }) if place < later)
    }
}
