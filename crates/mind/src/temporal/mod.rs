//! Fisher's Concurrent MetateM: on the basis of the past, do the future.
//!
//! In each tick the agent builds one *state*: the propositions that its rules and obligations call for. Those, the
//! messages that it has accepted and what it recalls of the past are beliefs for that tick, so a rule's condition is
//! an ordinary one.

mod future;
mod past;
mod rules;
mod search;

use std::sync::Arc;

use indexmap::IndexSet;
use mopsus_logic::{Annots, Digest, Literal, Store, Term, atom};
use mopsus_syntax::{Diagnostic, Prefix, Span, TriggerKind};
pub(crate) use rules::Declared;

use crate::bdi::{Mind, Turn};
use crate::message::Performative;
use crate::policy::{Deed, Done, Moment, Offer};
use crate::{Effect, Message};

/// What a temporal mind keeps from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline {
    /// Each message, with the tick in which it came.
    inbox: Vec<(u64, Literal)>,
    /// The messages and propositions that are beliefs for now.
    present: Vec<Literal>,
    /// The rows of the past that are.
    recalled: IndexSet<Term>,
    /// The last state.
    last: State,
    /// Its tick, until the next one has been opened.
    closed: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    truths: Vec<Term>,
    /// What it leaves for the next state to satisfy, oldest first.
    obligations: Vec<Term>,
    /// What the next state recalls.
    history: IndexSet<Term>,
}

impl State {
    pub fn acts(&self, declared: &Declared) -> bool {
        self.truths.iter().any(|truth| declared.does(truth))
    }
}

impl Timeline {
    pub fn panel(&self) -> crate::Panel {
        let mut panel = crate::Panel::new("Temporal state", &["Formula", "Is"]);
        self.last
            .truths
            .iter()
            .for_each(|truth| panel.add(0, truth, ["true in the last state".into()], true));
        self.last.obligations.iter().for_each(|owed| panel.add(0, owed, ["owed to the next".into()], false));
        panel
    }

    pub fn digest(&self, tick: u64) -> Digest {
        let digest = Digest::default().and(self.closed == Some(tick)).and_all(self.last.obligations.iter());
        digest.and_all(self.last.history.iter()).and_all(self.inbox.iter().map(|(_, message)| &message.term))
    }
}

impl Mind {
    /// Takes a message that is in the temporal interface, for the state of the next tick. Tells whether it is.
    #[inline(never)]
    pub fn overhear(&mut self, message: &Message, tick: u64, store: &Store) -> bool {
        let Message { performative, content, source, .. } = message;
        let is_accepted = matches!(performative, Performative::Tell | Performative::Signal)
            && self.library.declared.temporal.accepts(content)
            && !content.is_open();
        if is_accepted {
            let (heard, policy) = (sourced(content.bare(), source, store), self.policy());
            policy.timeline.inbox.push((tick, heard));
            policy.rethink();
        }
        is_accepted
    }
}

fn sourced(fact: &Term, source: &Term, store: &Store) -> Literal {
    Literal { pred: store.predicates.find(fact), term: fact.clone(), annots: Annots::One(source.clone()) }
}

/// A source of their own keeps them apart from the same beliefs, held for other reasons.
fn momentary(fact: &Term, store: &Store) -> Literal {
    sourced(fact, &Term::source(atom!("temporal").clone()), store)
}

fn withdraw(fact: &Literal, store: &mut Store) {
    store.holding(fact).map(|id| store.withdraw(id, &Vec::from_iter(fact.annots.iter().cloned())));
}

/// If a tick has passed since the last state, makes the beliefs those that the next begins with.
pub(crate) fn open_state(turn: &mut Turn) {
    let tick = turn.tick();
    let (timeline, store) = (&mut turn.mind.policy().timeline, &mut turn.memory.store);
    if timeline.closed.take_if(|closed| *closed < tick).is_some() {
        timeline.present.drain(..).for_each(|fact| withdraw(&fact, store));
        let (recalled, history) = (&timeline.recalled, &timeline.last.history);
        recalled.difference(history).for_each(|row| withdraw(&momentary(row, store), store));
        for row in history.difference(recalled) {
            store.add(&mut momentary(row, store), true);
        }
        timeline.recalled.clone_from(history);
    }
    if timeline.closed.is_none() {
        let heard: Vec<_> = timeline.inbox.extract_if(.., |(came, _)| *came < tick).collect();
        heard.into_iter().for_each(|(_, message)| make_true(turn, message));
    }
}

fn make_true(turn: &mut Turn, fact: Literal) {
    turn.memory.store.add(&mut fact.clone(), true);
    turn.mind.policy().timeline.present.push(fact.clone());
    turn.mind.announce(TriggerKind::BELIEVE, fact);
}

pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let declared = &turn.mind.library.declared.temporal;
    let Timeline { closed: None, last, .. } = &turn.mind.policy().timeline else {
        return Ok(Offer { is_restless: true, ..Offer::default() });
    };
    let obligations = last.obligations.clone();
    let states =
        turn.ask(Span::default(), |asker| search::states(asker, declared, obligations, moment.wants_all))?;
    let Timeline { last, present, inbox, .. } = &turn.mind.policy().timeline;
    // The same state would follow for ever, and nobody would see it.
    if states.first() == Some(last) && last.truths.is_empty() && present.is_empty() {
        return Ok(Offer { is_restless: !inbox.is_empty(), ..Offer::default() });
    }
    let propose = |state: Option<State>| {
        let truths = Term::list(state.iter().flat_map(|state| state.truths.iter().cloned()));
        moment.propose(
            Term::structure(atom!("state"), [truths]),
            Deed::State(state.map(Arc::new)),
            0.0,
            declared.span,
        )
    };
    let contradiction = states.is_empty().then_some(None);
    let options = states.into_iter().map(Some).chain(contradiction).map(propose).collect();
    Ok(Offer { options, is_final: true, is_restless: true })
}

/// Makes a state the present one, and gives the steps that send its messages and do its actions.
pub(crate) fn enter(turn: &mut Turn, state: Option<&State>, span: Span) -> Option<Term> {
    let (declared, tick) = (&turn.mind.library.declared.temporal, turn.tick());
    let Some(state) = state else {
        // To foresight this is a failure, which another state before it may avoid.
        if !turn.society.is_imagined() {
            let owed = Term::list(turn.mind.policy().timeline.last.obligations.iter().cloned());
            let error = Diagnostic::error(format!("no state satisfies the temporal rules in tick {tick}"))
                .at(span, format!("earlier ticks left the obligations {owed}"))
                .hint("if an earlier choice led here, `mind foresight(solve_f).` finds another");
            turn.emit(Effect::Broken(error.into()));
        }
        return None;
    };
    state.truths.iter().for_each(|truth| make_true(turn, momentary(truth, &turn.memory.store)));
    let timeline = &mut turn.mind.policy().timeline;
    (timeline.last, timeline.closed) = (state.clone(), Some(tick));

    let step = |rest, call: Term| Term::step(Prefix::None, call, rest, Term::origin(span));
    let actions = state.truths.iter().filter(|truth| declared.does(truth));
    let doing =
        actions.rfold(step(Term::nil(), Term::truth(true)), |rest, action| turn.doing(action, rest, span));
    let messages = state.truths.iter().filter(|truth| declared.sends(truth));
    let broadcast =
        |message: &Term| Term::structure(atom!(".broadcast"), [atom!("signal"), message].map(Term::clone));
    Some(messages.map(broadcast).rfold(doing, step))
}
