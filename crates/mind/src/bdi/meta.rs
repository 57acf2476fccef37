//! Meta-events, `^!goal[state(S)]`, which tell a program what becomes of its goals.

use mopsus_logic::{Literal, Term, atom};
use mopsus_syntax::Change;

use super::{Alarm, Event, Intention, Mind, Trigger, Turn};

impl Mind {
    /// The event is raised at the start of the next cycle.
    #[cold]
    pub(super) fn goal_changed(&mut self, goal: &Trigger, state: &str, reason: Option<Term>) {
        let kind = goal.kind.with(Change::State);
        if !kind.is_goal() || self.library.candidates(kind, goal.literal.pred).is_empty() {
            return;
        }
        let reason = Term::structure(atom!("reason"), [reason.unwrap_or_else(|| Term::string(""))]);
        let mut literal = goal.literal.clone();
        literal.annots.insert(Term::structure(atom!("state"), [Term::atom(state)]).annotated([reason]));
        self.agenda.set_alarm(0, Alarm::Meta(Trigger::new(kind, literal)));
    }

    /// Meta-events go before all others but an atomic one.
    pub(super) fn post_meta(&mut self, trigger: Trigger) {
        let events = &mut self.agenda.events;
        let place = events
            .iter()
            .take_while(|event| event.is_atomic() || event.trigger.kind.change() == Change::State)
            .count();
        events.edit(|events| events.insert(place, Event::external(trigger)));
    }
}

impl Turn<'_> {
    #[cold]
    pub(super) fn frame_changed(
        &mut self,
        intention: &Intention,
        depth: usize,
        state: &str,
        reason: Option<Term>,
    ) {
        let own = &intention.frames[depth].heading;
        let mut session = self.machine.session(&[]);
        let goal = intention.goal(depth, &mut session);
        let literal = Literal {
            pred: own.pred,
            ..Literal::new(&session.export(&goal, 0), &self.memory.store.predicates)
        };
        self.mind.goal_changed(&Trigger::new(own.kind, literal), state, reason);
    }

    /// The state of the intention's current goal has changed.
    #[inline]
    pub(super) fn top_changed(
        &mut self,
        intention: &Intention,
        state: &str,
        reason: impl FnOnce() -> Option<Term>,
    ) {
        if self.mind.library.uses.meta_events
            && intention.frames.last().is_some_and(|top| top.heading.kind.adopts_goal())
        {
            self.frame_changed(intention, intention.frames.len() - 1, state, reason());
        }
    }

    /// `outcome`, if there is one, then `finished`.
    pub(super) fn goal_finished(&mut self, intention: &Intention, depth: usize, outcome: Option<&str>) {
        if self.mind.library.uses.meta_events {
            outcome
                .into_iter()
                .chain(["finished"])
                .for_each(|state| self.frame_changed(intention, depth, state, None));
        }
    }
}
