//! Events: changes of beliefs and goals that wait for a plan.

use mopsus_logic::{Literal, Predicates, Term};
use mopsus_syntax::TriggerKind;

use super::Intention;

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub kind: TriggerKind,
    /// Portable, with this many `variables`.
    pub literal: Literal,
    pub variables: u32,
}

impl Trigger {
    #[inline]
    pub fn new(kind: TriggerKind, literal: Literal) -> Trigger {
        Trigger { kind, variables: literal.variable_span(), literal }
    }

    #[inline]
    pub fn of(kind: TriggerKind, literal: &Term, predicates: &Predicates) -> Trigger {
        Trigger::new(kind, Literal::new(literal, predicates))
    }

    pub fn to_term(&self) -> Term {
        Term::trigger(self.kind, self.literal.to_term())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub trigger: Trigger,
    /// The intention that waits for it. Without one, its plan starts a new intention.
    pub intention: Option<Box<Intention>>,
    pub sequel: Sequel,
}

/// How the frame for an event fits onto its intention.
#[derive(Clone, Debug)]
pub(crate) enum Sequel {
    /// It goes on top.
    Call,
    /// It replaces the top frame, and owes the caller this `answer`. See [`super::intention::Return`].
    TailCall(Option<Term>),
    /// It handles a failure.
    Recovery(Box<super::intention::Return>),
    /// There is no intention. This is the step, or the origin, that raised it.
    Apart(Term),
}

impl Event {
    #[inline]
    pub fn external(trigger: Trigger) -> Event {
        Event { trigger, intention: None, sequel: Sequel::Call }
    }

    /// `origin` says where it was raised, should no plan apply.
    #[inline]
    pub fn apart(trigger: Trigger, origin: Term) -> Event {
        Event { trigger, intention: None, sequel: Sequel::Apart(origin) }
    }

    #[inline]
    pub fn is_atomic(&self) -> bool {
        self.intention.as_ref().is_some_and(|intention| intention.is_atomic())
    }
}
