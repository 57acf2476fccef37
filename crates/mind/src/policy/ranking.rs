//! Asks each layer in turn what it offers, until one has an option.

use mopsus_logic::{Inquiry, Term, atom};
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
    /// Its best may be censored, or have failed before.
    pub may_refuse: bool,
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

    /// A layer that loses all its options leaves the say to the next.
    fn sift(&mut self, keep: impl FnMut(&Proposal) -> bool) {
        let had_options = !self.options.is_empty();
        self.options.retain(keep);
        self.is_final &= had_options != self.options.is_empty();
    }

    /// Only the highest rated runs, even if it is stuck, unless foresight finds that another must.
    fn keep_to_best_intention(&mut self, has_foresight: bool) {
        match self.options.first().map(|best| &best.deed) {
            Some(Deed::Intention { is_resting: true }) => *self = Offer::later(),
            Some(Deed::Intention { .. }) if !has_foresight => self.options.truncate(1),
            _ => {}
        }
    }

    /// To put off what takes no time would be no other way to go.
    fn keep_to_eager(&mut self) {
        if let Some(&Proposal { deed: Deed::Behaviour { is_eager: true, .. }, span, .. }) =
            self.options.first()
        {
            self.options.retain(|option| option.span == span);
            self.is_final = true;
        }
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

    /// As [`Turn::settings`], among those that are in a layer.
    pub(crate) fn settings_in(
        &mut self,
        minds: &[Inquiry],
        architecture: Architecture,
        layer: &Term,
    ) -> Option<(Term, Span)> {
        let mut holding = minds.iter().filter_map(|mind| self.settings(std::slice::from_ref(mind)));
        holding.find(|(head, _)| architecture.layer_in(head) == *layer)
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
        let is_restless = self.machine.take_reads().1 || offer.is_restless;
        if !offer.options.is_empty() {
            self.mind.policy().is_restless = is_restless;
        } else if is_restless {
            self.wake_in_next_tick();
        }
        offer.options
    }

    pub(super) fn wake_in_next_tick(&mut self) {
        self.mind.nudge((self.tick() + 1).saturating_mul(self.society.tick_length()));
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
        if policy.stalled.0 != now.beliefs {
            policy.stalled.1.clear();
        }
        let (stalled, is_spent) = (policy.stalled.1.clone(), policy.spent == Some(now.tick));
        let may_refuse = !stalled.is_empty() || declared.layers.has_censors();
        let mut whole = Offer { is_restless: is_spent, ..Offer::default() };
        for (layer, architecture) in self.open_layers(now.tick, &mut whole.is_restless)? {
            let rival = rival.filter(|rival| {
                whole.options.is_empty()
                    && rival.layer == *layer
                    && rival.deed.architecture() == *architecture
            });
            // Within a layer, only a behaviour cuts another short, and a commitment is carried out whole.
            if rival.is_some()
                && (*architecture != Architecture::Subsumption || layer == atom!("commitments"))
            {
                break;
            }
            let moment = Moment { now, layer, wants_all: has_foresight || may_refuse, may_refuse, is_spent };
            let mut offer = self.as_seen_by(layer, |turn| turn.offer(*architecture, &moment))?;
            offer.sift(|option| !may_refuse || !option.doings().any(|doing| self.is_censored(doing, layer)));
            offer.keep_to_best_intention(has_foresight);
            offer.sift(|option| {
                !stalled.iter().any(|[own, subject]| own == layer && *subject == option.subject)
            });
            offer.keep_to_eager();
            if rival.is_some_and(|rival| !offer.options.first().is_some_and(|best| best.inhibits(rival))) {
                break;
            }

            whole.is_restless |= offer.is_restless;
            whole.options.append(&mut offer.options);
            if offer.is_final || !has_foresight && !whole.options.is_empty() {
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
    pub(super) fn architecture(&self) -> Architecture {
        match self {
            Deed::Deduced => Architecture::Deduction,
            Deed::Operator { .. } => Architecture::Lookahead,
            Deed::Skill(_) => Architecture::Skills,
            Deed::Behaviour { .. } => Architecture::Subsumption,
            Deed::Intention { .. } => Architecture::Intentions,
            Deed::State(_) => Architecture::Temporal,
        }
    }
}

impl Proposal {
    /// What a censor may name: the propositions of a temporal state, the action of a commitment, or else its subject.
    fn doings(&self) -> impl Iterator<Item = &Term> {
        let is_commitment = self.subject.namespace() == atom!("mopsus");
        let (own, listed) = match (&self.deed, self.subject.args()) {
            (Deed::State(_), [truths]) => (None, Some(truths.items())),
            (_, [action]) if is_commitment => (Some(crate::commitments::innermost(action)), None),
            _ => (Some(&self.subject).filter(|_| !is_commitment), None),
        };
        own.into_iter().chain(listed.into_iter().flatten())
    }

    fn inhibits(&self, other: &Proposal) -> bool {
        matches!((&self.deed, &other.deed), (Deed::Behaviour { place, .. }, Deed::Behaviour { place: later, .. }) if place < later)
    }
}
