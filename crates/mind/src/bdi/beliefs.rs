//! Belief revision, and the events that it raises.

use mopsus_logic::{
    Bindings, Compiler, Kind, Literal, Pred, Row, Store, Term, builtins::without_sources, own_source,
};
use mopsus_syntax::TriggerKind;

use super::body::{Step, Subject};
use super::event::Sequel;
use super::failure::Failure;
use super::select::slot;
use super::{Event, Intention, Mind, Trigger, Turn};
use crate::{Unhandled, catalog};

/// Adds a fact or a rule. Tells whether that is an event, and leaves in `belief` what was new.
#[inline(always)]
pub(crate) fn believe(store: &mut Store, belief: &mut Literal, at_end: bool) -> bool {
    if belief.is_open() || matches!(belief.term.kind(), Kind::Braces | Kind::Rule) {
        return believe_general(store, belief, at_end);
    }
    store.add(belief, at_end)
}

#[inline(never)]
fn believe_general(store: &mut Store, belief: &mut Literal, at_end: bool) -> bool {
    let mut clause = belief.to_term();
    let head = clause.as_rule().map_or(&clause, |(head, _)| head);
    if head.name().is_open() {
        return false;
    }
    if !head.annots().iter().any(Term::is_source) {
        clause = clause.annotated([own_source().clone()]);
    }
    let (pred, row) = Compiler::new(&mut store.predicates, catalog(), 0).row(&clause, false);
    store.insert(pred, row, at_end);
    belief.pred = pred;
    clause.as_rule().is_none()
}

/// Removes annotations from a ground fact. Tells whether it had them all.
#[inline]
fn forget_fact(store: &mut Store, fact: &Literal) -> bool {
    store.holding(fact).map(|id| store.withdraw(id, &fact.annots)).is_some()
}

/// Removes the annotations of `pattern` from the first belief that unifies with it. As in Jason, a
/// pattern with variables makes an event only if the belief is then gone. Gives the event's literal.
pub(super) fn forget(store: &mut Store, pattern: Literal, bindings: &mut Bindings) -> Option<Literal> {
    if let Some((head, _)) = pattern.term.as_rule() {
        let mut canonical = |rule: &Term| {
            let own = bindings.import(&without_sources(rule));
            bindings.export(&own, 0)
        };
        let (wanted, mut rules) = (canonical(&pattern.term), store.rows(store.predicates.find(head)));
        let (id, _) = rules.find(|(_, row)| row.to_rule().is_some_and(|rule| canonical(&rule) == wanted))?;
        drop(rules);
        store.remove(id);
        return None;
    }
    if !pattern.is_open() {
        return (!store.is_derived(pattern.pred, &pattern.annots) && forget_fact(store, &pattern))
            .then_some(pattern);
    }
    let is_meant = |(_, row): &(_, &Row)| bindings.matches_row(&pattern.term, &pattern.annots, row);
    let (id, _) = match pattern.pred {
        Pred::UNKNOWN => store.candidates(&pattern.term).find(is_meant)?,
        pred => store.matching(pred, pattern.term.args()).find(is_meant)?,
    };
    let term = bindings.export(&pattern.term, 0);
    let annots = if pattern.annots.is_open() {
        pattern.annots.iter().map(|annot| bindings.export_more(annot, 0)).collect()
    } else {
        pattern.annots
    };
    (!store.is_derived(id.pred(), &annots)).then(|| store.withdraw(id, &annots))??;
    Some(Literal { pred: id.pred(), term, annots })
}

impl Mind {
    #[inline(always)]
    pub fn post(&mut self, event: Event) {
        if self.agenda.awaits_events() {
            self.agenda.parked_mut().unseen.push(event.trigger.clone());
        }
        if self.library.uses.meta_events && event.trigger.kind.adopts_goal() {
            self.goal_changed(
                &Trigger { kind: TriggerKind::ACHIEVE, ..event.trigger.clone() },
                "pending",
                None,
            );
        }
        self.agenda.push_event(event);
    }

    /// An event from outside that nothing could notice is passed over at no cost, so it need not be raised.
    #[inline(always)]
    pub fn would_notice(&self, kind: TriggerKind, pred: Pred) -> bool {
        let uses = self.library.uses;
        !self.library.candidates(kind, pred).is_empty()
            || uses.new_plans
            || uses.subplans
            || self.agenda.awaits_events()
            || self.settings.unhandled == Unhandled::Requeue
    }

    /// Raises an event for a belief, with no intention.
    #[inline(always)]
    pub fn announce(&mut self, kind: TriggerKind, belief: Literal) {
        if self.would_notice(kind, belief.pred) {
            self.post(Event::external(Trigger::new(kind, belief)));
        }
    }
}

impl Turn<'_> {
    #[inline(never)]
    pub(super) fn add_belief(
        &mut self,
        intention: Box<Intention>,
        belief: &Subject,
        at_end: bool,
        apart: bool,
        step: &Step,
    ) {
        match self.with_literal::<true, _>(&intention, belief, |literal, _, _| literal) {
            Ok(literal) => self.add_literal(intention, literal, at_end, apart, step),
            Err(failure) => self.fail(intention, failure),
        }
    }

    /// `belief` was the last export.
    #[inline(never)]
    fn add_literal(
        &mut self,
        intention: Box<Intention>,
        mut belief: Literal,
        at_end: bool,
        apart: bool,
        step: &Step,
    ) {
        if belief.pred == Pred::UNKNOWN && belief.term.name().is_open() && belief.term.as_rule().is_none() {
            return self.fail(intention, Failure::NotLiteral(belief.term));
        }
        if !believe(&mut self.memory.store, &mut belief, at_end) {
            return self.proceed_to(intention, step.next);
        }
        let variables = self.machine.exported().len() as u32;
        self.raise(
            intention,
            Trigger { kind: TriggerKind::BELIEVE, literal: belief, variables },
            variables,
            apart,
            step,
        );
    }

    /// Unless it is `apart`, the event's plan runs as a subgoal of the intention.
    #[inline(always)]
    fn raise(&mut self, intention: Box<Intention>, trigger: Trigger, outputs: u32, apart: bool, step: &Step) {
        if apart || !self.mind.settings.same_focus {
            self.mind.announce(trigger.kind, trigger.literal);
            self.proceed_to(intention, step.next);
        } else if self.is_undisturbed()
            && self.mind.library.candidates(trigger.kind, trigger.literal.pred).is_empty()
        {
            self.carry_on(intention);
        } else {
            self.await_event(intention, trigger, outputs, Sequel::Call);
        }
    }

    #[inline(never)]
    pub(super) fn delete_belief(
        &mut self,
        mut intention: Box<Intention>,
        belief: &Subject,
        apart: bool,
        step: &Step,
    ) {
        let binds = !apart && self.mind.settings.same_focus;
        let removed = self.with_literal::<false, _>(&intention, belief, |pattern, session, memory| {
            let is_open = pattern.is_open();
            let removed = forget(&mut memory.store, pattern, session);
            let is_saved = is_open && binds && removed.is_some();
            if is_saved {
                session.save();
            }
            (removed, is_saved)
        });
        match removed {
            Ok((Some(literal), is_saved)) => {
                self.mind.note_removal(&literal.annots);
                if is_saved {
                    let base = intention.top().base as usize;
                    self.machine.commit(&mut intention.slots, base);
                }
                self.raise(intention, Trigger::new(TriggerKind::FORGET, literal), 0, apart, step);
            }
            Ok((None, _)) => self.proceed_to(intention, step.next),
            Err(failure) => self.fail(intention, failure),
        }
    }

    /// `-+b(...)` forgets the first belief of that name and arity which has its annotations.
    #[inline(never)]
    pub(super) fn replace_belief(&mut self, intention: Box<Intention>, belief: &Subject, step: &Step) {
        let mut new = match self.with_literal::<true, _>(&intention, belief, |literal, _, _| literal) {
            Ok(new) => new,
            Err(failure) => return self.fail(intention, failure),
        };
        self.mind.note_removal(&new.annots);
        let is_unnoticed = self.is_undisturbed()
            && self.mind.settings.same_focus
            && self.mind.library.candidates(TriggerKind::BELIEVE, new.pred).is_empty()
            && !self.mind.would_notice(TriggerKind::FORGET, new.pred);
        let store = &mut self.memory.store;
        if is_unnoticed && store.replace_only(&mut new) {
            return self.carry_on(intention);
        }
        self.replace_generally(intention, new, step);
    }

    #[inline(never)]
    fn replace_generally(&mut self, intention: Box<Intention>, new: Literal, step: &Step) {
        let store = &mut self.memory.store;
        if new.term.args().is_empty() || new.annots.iter().any(Term::is_open) {
            self.forget_any_like(&new);
        } else if let Some(old) =
            store.first_with(new.pred, &new.annots).and_then(|id| store.withdraw(id, &new.annots))
            && self.mind.would_notice(TriggerKind::FORGET, new.pred)
        {
            self.mind.announce(
                TriggerKind::FORGET,
                Literal { pred: new.pred, term: old.term, annots: new.annots.clone() },
            );
        }
        self.add_literal(intention, new, false, false, step);
    }

    #[inline(never)]
    fn forget_any_like(&mut self, new: &Literal) {
        // The machine still holds the links of the new belief's variables, so this needs another.
        let mut machine = mopsus_logic::Machine::new(self.machine.limits, 0);
        let mut session = machine.session(&[]);
        let first = new.variable_span();
        let anything =
            Term::structure(new.term.name(), (first..first + new.term.args().len() as u32).map(slot));
        let pattern = session.import(&anything.annotated(new.annots.iter().cloned()));
        let pattern = Literal::new(&pattern, &self.memory.store.predicates);
        if let Some(old) = forget(&mut self.memory.store, pattern, &mut session) {
            self.mind.announce(TriggerKind::FORGET, old);
        }
    }
}
