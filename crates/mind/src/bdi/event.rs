//! Events: changes of beliefs and goals that wait for a plan.

use mopsus_logic::{Annots, Literal, Pred, Predicates, Session, Slots, Term};
use mopsus_syntax::TriggerKind;

use super::{Intention, Plan};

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

    pub fn may_be(&self, pattern: &Term) -> bool {
        may_be(pattern, self.literal.term.name(), self.literal.term.args())
    }

    pub fn may_be_goal(&self, pattern: &Term) -> bool {
        self.kind == TriggerKind::ACHIEVE && self.may_be(pattern)
    }

    /// Starts a frame with its variables and arguments. The heading takes its annotations.
    #[inline(always)]
    pub fn lay_out(&mut self, slots: &mut Slots) -> Heading {
        let Literal { pred, ref term, ref mut annots } = self.literal;
        (0..self.variables).for_each(|_| slots.push(None));
        term.args().iter().for_each(|arg| slots.push(Some(arg.clone())));
        let (name, arity) = (term.name().clone(), term.args().len() as u32);
        Heading {
            kind: self.kind,
            pred,
            name,
            arity,
            annots: std::mem::take(annots),
            variables: self.variables,
        }
    }
}

/// A trigger but for its arguments, which are in a frame's slots after its `variables`. A call of a
/// subgoal thus need not build a term.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub kind: TriggerKind,
    pub pred: Pred,
    pub name: Term,
    pub arity: u32,
    pub annots: Annots,
    pub variables: u32,
}

/// A quick look that rules out most triggers.
fn may_be<'a>(pattern: &Term, name: &Term, args: impl IntoIterator<Item = &'a Term>) -> bool {
    pattern.name().is_open() || name.is_open() || pattern.name() == name && !pattern.clashes_with(args)
}

impl Heading {
    /// Where a plan's slots start. The arguments are its first, unless it takes the literal whole.
    #[inline(always)]
    pub fn env_for(&self, plan: &Plan) -> u32 {
        if plan.pred.is_some() { self.variables } else { self.variables + self.arity }
    }
}

/// A heading with the slots of its frame.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub heading: &'a Heading,
    pub slots: &'a [Option<Term>],
}

impl<'a> Occasion<'a> {
    fn args(self) -> &'a [Option<Term>] {
        &self.slots[self.heading.variables as usize..][..self.heading.arity as usize]
    }

    pub fn may_be_goal(self, pattern: &Term) -> bool {
        self.heading.kind == TriggerKind::ACHIEVE
            && may_be(pattern, &self.heading.name, self.args().iter().flatten())
    }

    /// In the frame's variables.
    pub fn literal(self) -> Term {
        let Heading { name, annots, .. } = self.heading;
        let args = self.args().iter().map(|arg| arg.clone().unwrap_or_else(Term::nil));
        Term::structure(name, args).annotated(annots.iter().cloned())
    }

    pub fn to_trigger(self) -> Trigger {
        let (Heading { kind, pred, variables, ref annots, .. }, term) =
            (self.heading.clone(), self.literal().bare().clone());
        Trigger { kind, literal: Literal { pred, term, annots: annots.clone() }, variables }
    }

    /// Matches a plan's trigger, in a session that has just these slots, and makes room for `slots` of the plan's.
    #[inline(always)]
    pub fn enter(self, plan: &'a Plan, slots: u32, session: &mut Session<'a>) -> bool {
        if plan.pred.is_none() {
            session.push(self.literal());
        }
        session.enter(&plan.head, self.heading.env_for(plan), slots, &self.heading.annots)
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
    /// There is none: the plans have been tried already.
    Refused,
    /// It is there already: a sub-plan reacts, and only waits for its turn.
    Reaction,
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
