//! Failure: finds the nearest goal that has a failure plan, and raises its event.
//!
//! The failed frames stay under the failure plan's, where programs can look at them, and go when it ends.

use mopsus_logic::builtins::{Fault, source_annots};
use mopsus_logic::{Literal, Term, atom};
use mopsus_syntax::{Change, Span};

use super::event::Sequel;
use super::intention::Return;
use super::{Event, Heading, Intention, Trigger, Turn};

#[derive(Debug)]
pub(crate) enum Failure {
    /// An internal action was false.
    Action,
    Fault(Box<Fault>),
    Constraint,
    Test,
    /// A variable stood for a step or a literal, and held this.
    NotLiteral(Term),
    Timeout,
    /// This answer did not unify with the one that the question expected.
    Answer(Term),
    NoWorld,
    /// The world failed an action, for this reason.
    Refused(String),
    /// `error` is `no_relevant`, `no_applicable` or `no_option`.
    NoPlan {
        goal: Trigger,
        error: &'static str,
    },
    /// By `.fail_goal`.
    Ordered,
    Deadline,
    /// Foresight found this problem, and no way round it.
    Foreseen(Term),
}

impl Failure {
    /// The arguments of `error` and `error_msg`. Programs match on both, so they are Jason's.
    pub(super) fn describe(&self, code: &Term) -> (&'static str, String) {
        match self {
            Failure::Action => ("ia_failed", String::new()),
            Failure::Fault(fault) => (fault.error, fault.message.clone()),
            Failure::Constraint => ("constraint_failed", format!("Constraint {code} was not satisfied")),
            Failure::Test => ("test_goal_failed", format!("Failed to test '{code}'")),
            Failure::NotLiteral(value) if value.stem().is_variable() => {
                ("body_var_without_value", format!("`{value}` has no value"))
            }
            Failure::NotLiteral(value) => ("body_var_not_literal", format!("`{value}` is not a literal")),
            Failure::Timeout => ("wait_timeout", "timeout in .wait".into()),
            Failure::Answer(answer) => {
                ("ask_failed", format!("the answer `{answer}` does not unify with the fourth argument"))
            }
            Failure::Refused(why) => ("action_failed", why.clone()),
            Failure::NoWorld => ("action_failed", "no environment configured!".into()),
            Failure::NoPlan { goal, error } => (
                error,
                format!("Found a goal for which there is no {} plan: {}", &error[3..], goal.to_term()),
            ),
            Failure::Foreseen(issue) => ("future_issue", format!("the goal's future has a problem: {issue}")),
            Failure::Ordered => ("", String::new()),
            Failure::Deadline => ("deadline_reached", String::new()),
        }
    }

    fn annots(&self, code: &Term, span: Span) -> Vec<Term> {
        let (error, message) = self.describe(code);
        let issue = if let Failure::Foreseen(issue) = self { Some(issue.clone()) } else { None };
        let error = Term::structure(atom!("error"), [Term::structure(&Term::atom(error), issue)]);
        let mut annots = vec![error, Term::structure(atom!("error_msg"), [Term::string(&message)])];
        match self {
            Failure::Ordered => return Vec::new(),
            Failure::Deadline => return annots,
            Failure::NoWorld => annots.push(atom!("noenv").clone()),
            Failure::Fault(fault) => annots.extend(fault.annots.iter().cloned()),
            _ => {}
        }
        let place = source_annots(span).into_iter().chain([Term::structure(atom!("code"), [code.clone()])]);
        let unsaid: Vec<Term> =
            place.filter(|new| annots.iter().all(|given| given.name() != new.name())).collect();
        [annots, unsaid].concat()
    }

    /// The `reason` of its meta-event.
    pub(super) fn reason(&self) -> Term {
        Term::atom(&match self {
            Failure::Fault(_) => "ia_failed".into(),
            Failure::Ordered | Failure::Deadline => "drop_by_fail_goal".into(),
            Failure::NoPlan { error, .. } if *error != "no_option" => format!("{error}_plan"),
            _ => self.describe(&Term::nil()).0.to_owned(),
        })
    }
}

impl Turn<'_> {
    /// The current step of the intention has failed.
    #[cold]
    pub(super) fn fail(&mut self, intention: Box<Intention>, failure: Failure) {
        let depth = intention.frames.len() - 1;
        self.fail_from(intention, depth, failure);
    }

    /// The plan at `depth` has failed.
    pub(super) fn fail_from(&mut self, mut intention: Box<Intention>, depth: usize, failure: Failure) {
        self.relay(|| intention.span());
        let handled = self.find_handler(&intention, depth);
        let is_alone = self.leave_forks(&mut intention, handled.unwrap_or(0), true);
        let handled = handled.filter(|_| is_alone);
        if is_alone && intention.aim.is_some() {
            self.note_failure(&mut intention, handled, &failure);
        }
        if self.mind.library.uses.meta_events {
            self.announce_failure(&intention, depth, &failure, handled.is_some());
        }
        let Some(handled) = handled else {
            if is_alone && !matches!(failure, Failure::Ordered) {
                self.report_failure(Some(&intention), intention.span(), &failure);
            }
            return self.recycle(intention);
        };
        let code = self.failed_code(&intention, &failure);
        let mut session = self.machine.session(&[]);
        let annots: Vec<Term> =
            failure.annots(&code, intention.span()).iter().map(|annot| session.import(annot)).collect();
        let (env, failed) = (intention.load_entry(handled, &mut session), &intention.frames[handled].heading);
        let goal = session.resolve(&intention.occasion(handled).literal(), env).annotated(annots);
        let literal = Literal::new(&session.export(&goal, 0), &self.memory.store.predicates);
        let answer =
            super::finish::answer(&intention, handled).map(|answer| session.export_more(&answer, env));
        let trigger = Trigger {
            kind: failed.kind.with(Change::Removed),
            literal,
            variables: session.exported().len() as u32,
        };
        if matches!(failure, Failure::Ordered | Failure::Deadline) {
            intention.truncate(depth);
        }
        let sequel = Sequel::Recovery(Box::new(Return { answer, depth: Some(handled) }));
        let intention = if intention.frames.is_empty() { None } else { Some(intention) };
        self.mind.post(Event { trigger, intention, sequel });
    }

    /// The nearest frame, from `depth` down, whose goal has a failure plan.
    fn find_handler(&self, intention: &Intention, mut depth: usize) -> Option<usize> {
        loop {
            let frame = &intention.frames[depth];
            if let Some(failed) = frame.returns().and_then(|returns| returns.depth) {
                // A failure plan failed. Its goal, and any that only repeat it, have had their chance.
                let goal = |depth: usize| intention.occasion(depth).literal().bare().clone();
                let own = goal(depth);
                depth = (0..failed).rfind(|&below| goal(below) != own)?;
                continue;
            }
            let Heading { kind, pred, .. } = frame.heading;
            if kind.change() != Change::State && self.has_plans(kind.with(Change::Removed), pred, intention) {
                // As in Jason, the search also ends at a belief that has a plan for its removal.
                return kind.adopts_goal().then_some(depth);
            }
            depth = depth.checked_sub(1)?;
        }
    }

    /// The step that failed, or the goal that had no plan, as a portable term.
    pub(super) fn failed_code(&mut self, intention: &Intention, failure: &Failure) -> Term {
        match (failure, intention.top().step().and_then(|step| step.source.as_step())) {
            (Failure::NoPlan { goal, .. }, _) => goal.literal.to_term(),
            (_, Some((_, operand, _))) => {
                let slots = intention.slots_of(intention.frames.len() - 1);
                let said = self.machine.notices.len();
                let code = self.machine.session(slots).export(operand, intention.top().env);
                self.machine.notices.truncate(said);
                code
            }
            (_, None) => atom!("no_code").clone(),
        }
    }

    /// No plan applies to a goal, or to the failure of one.
    #[cold]
    pub(super) fn fail_for_want_of_plan(&mut self, event: Event) {
        if self.desk.is_watched && event.trigger.kind.adopts_goal() {
            self.tell_of_impasse(&event);
        }
        let Trigger { kind, ref literal, .. } = event.trigger;
        let nobody = Intention::default();
        let is_known = self.has_plans(kind, literal.pred, event.intention.as_deref().unwrap_or(&nobody));
        let error = match is_known {
            false => "no_relevant",
            true if self.mind.library.uses.select_option => "no_option",
            true => "no_applicable",
        };
        let failure = Failure::NoPlan { goal: event.trigger.clone(), error };
        self.fail_event(event, failure);
    }

    /// The goal of an event fails before it has a plan.
    pub(super) fn fail_event(&mut self, event: Event, failure: Failure) {
        let Event { trigger, intention, sequel } = event;
        let span = match (&sequel, &intention) {
            (Sequel::Apart(origin), _) => origin.span(),
            (_, intention) => intention.as_ref().map(|intention| intention.span()).unwrap_or_default(),
        };
        let (removal, nobody) = (trigger.kind.with(Change::Removed), Intention::default());
        let is_goal = trigger.kind.adopts_goal();
        let is_handled =
            is_goal && self.has_plans(removal, trigger.literal.pred, intention.as_deref().unwrap_or(&nobody));
        if is_goal && self.mind.library.uses.meta_events {
            self.mind.goal_changed(&trigger, "failed", Some(failure.reason()));
        }
        if is_goal
            && self.mind.library.uses.meta_events
            && !matches!(failure, Failure::Ordered | Failure::Deadline)
        {
            let is_handled_below = intention.as_deref().is_some_and(|intention| {
                let top = intention.frames.len().checked_sub(1);
                top.and_then(|top| self.find_handler(intention, top)).is_some()
            });
            let (state, reason) = if is_handled || is_handled_below {
                ("executing", Some(atom!("has_failure_plan").clone()))
            } else {
                ("finished", None)
            };
            self.mind.goal_changed(&trigger, state, reason);
        }
        match intention {
            _ if is_handled => {
                let goal = trigger.literal.to_term();
                let goal = goal.annotated(failure.annots(&goal, span));
                let depth = Some(intention.as_ref().map_or(0, |intention| intention.frames.len()));
                let trigger = Trigger {
                    kind: removal,
                    literal: Literal::new(&goal, &self.memory.store.predicates),
                    ..trigger
                };
                self.mind.post(Event {
                    trigger,
                    intention,
                    sequel: Sequel::Recovery(Box::new(Return { answer: None, depth })),
                });
            }
            Some(intention) if is_goal => self.fail(intention, failure),
            _ if matches!(failure, Failure::Ordered) => {}
            mut intention => {
                self.report_failure(intention.as_deref(), span, &failure);
                if let Some(intention) = &mut intention {
                    self.leave_forks(intention, 0, true);
                }
            }
        }
    }

    fn announce_failure(&mut self, intention: &Intention, depth: usize, failure: &Failure, is_handled: bool) {
        let is_own = !matches!(failure, Failure::NoPlan { .. });
        let is_goal = intention.frames[depth].heading.kind.is_goal();
        if is_own && is_goal {
            self.frame_changed(intention, depth, "failed", Some(failure.reason()));
            match failure {
                _ if !is_handled => self.goal_finished(intention, depth, None),
                Failure::Ordered | Failure::Deadline => {}
                _ => {
                    self.frame_changed(intention, depth, "executing", Some(atom!("has_failure_plan").clone()))
                }
            }
        }
        // As in Jason, the goals below hear nothing if a belief's plan failed, or if the failure was ordered.
        if is_handled || is_own && !is_goal || matches!(failure, Failure::Ordered | Failure::Deadline) {
            return;
        }
        for below in (0..depth + usize::from(!is_own)).rev() {
            self.goal_finished(intention, below, Some("failed"));
        }
    }
}
