//! An option from when it is taken until it ends or fails.

use mopsus_logic::{Term, atom};
use mopsus_syntax::{Diagnostic, Prefix, Span, TriggerKind};

use super::{Deed, Proposal, Taken};
use crate::bdi::Turn;
use crate::{Decision, temporal};

impl Turn<'_> {
    /// The steps that carry an option out. It has none if it is a contradiction.
    pub(super) fn take(&mut self, place: usize) -> Option<Term> {
        let (declared, at) = (self.mind.library.declared, self.instant());
        if self.desk.is_watched {
            self.tell_of_choice(place);
        }
        let policy = self.mind.policy();
        let (option, favourite) = (policy.options[place].clone(), policy.options[0].subject.clone());
        policy.ranked = None;
        if policy.control.answer() {
            // What failed below is tried again once this has ended.
            policy.stalled.1.clear();
        }
        policy.taken = Some(Taken { option: option.clone(), at, favourite, is_running: true, confirmed: at });

        let Proposal { subject, deed, score, price, span, .. } = option;
        let step =
            |prefix, operand: &Term, rest| Term::step(prefix, operand.clone(), rest, Term::origin(span));
        let (mut detail, mut spends_tick) = (None, true);
        let steps = match &deed {
            Deed::Deduced => None,
            Deed::Operator { utility } => {
                policy.net_utility += utility;
                (detail, spends_tick) = (Some(("utility", *utility)), false);
                None
            }
            Deed::Skill(route) => {
                detail = policy.skills.commit(route, &declared.skills).map(|error| ("error", error));
                None
            }
            Deed::Behaviour { goal, is_eager, .. } => {
                spends_tick = !is_eager;
                goal.as_ref().map(|goal| step(Prefix::Achieve, goal, Term::nil()))
            }
            Deed::Intention { .. } => {
                policy.intentions.begin();
                spends_tick = false;
                Some(step(Prefix::Achieve, &subject, Term::nil()))
            }
            Deed::State(state) => {
                spends_tick = state.as_ref().is_some_and(|state| state.acts(&declared.temporal));
                Some(temporal::enter(self, state.as_deref(), span)?)
            }
        };
        let steps = steps.unwrap_or_else(|| self.doing(&subject, Term::nil(), span));
        let policy = self.mind.policy();
        policy.spent = spends_tick.then_some(at.tick).or(policy.spent);
        self.note_decision(|| {
            let sequel = if let Deed::Skill(route) = &deed { route.skills() } else { Vec::new() };
            Decision {
                kind: "take",
                subject,
                sequel,
                numbers: [("score", score)].into_iter().chain(detail).collect(),
            }
        });
        let later =
            || Term::structure(&atom!("after").scoped(atom!("mopsus")), [Term::number(price), steps.clone()]);
        Some(if price > 0.0 { step(Prefix::Achieve, &later(), Term::nil()) } else { steps })
    }

    /// A step for an action, before the `rest`: a goal if there is a plan for that.
    pub(crate) fn doing(&self, action: &Term, rest: Term, span: Span) -> Term {
        let plans =
            self.mind.library.candidates(TriggerKind::ACHIEVE, self.memory.store.predicates.find(action));
        let slots: Vec<Option<Term>> = action.args().iter().cloned().map(Some).collect();
        let has_plan = plans.iter().any(|plan| plan.pred.is_some() && !plan.head.clashes_with(&slots));
        Term::step(
            if has_plan { Prefix::Achieve } else { Prefix::None },
            action.clone(),
            rest,
            Term::origin(span),
        )
    }

    /// Whatever was running has come to its end.
    pub(super) fn end_option(&mut self) {
        let (tick, policy) = (self.tick(), self.mind.policy());
        let Some(taken) = policy.taken.as_mut().filter(|taken| taken.is_running) else { return };
        (taken.is_running, policy.control.answered) = (false, None);
        if matches!(taken.option.deed, Deed::Intention { .. }) {
            policy.intentions.end(&taken.option.subject, tick);
        }
    }

    /// A world may refuse an action by chance or for a while, so that is tried again. Nothing else would go otherwise.
    pub(super) fn setback(&mut self, annots: &Term) {
        let given =
            |name: &Term| annots.items().find_map(|annot| annot.args_of::<1>(name)).map(|[value]| value);
        let is_refusal =
            given(atom!("error")) == Some(atom!("action_failed")) && self.society.board().is_some();
        let Some(Taken { option, at, .. }) =
            self.mind.policy.as_ref().and_then(|policy| policy.taken.clone())
        else {
            return;
        };
        let (is_unchanged, policy) = (at.beliefs == self.memory.digest(), self.mind.policy());
        if is_unchanged && !is_refusal {
            policy.stalled.1.retain(|_| policy.stalled.0 == at.beliefs);
            policy.stalled.0 = at.beliefs;
            policy.stalled.1.push([option.layer.clone(), option.subject.clone()]);
        }
        let why = given(atom!("error_msg")).and_then(Term::text).filter(|why| !why.is_empty());
        let title = match (&option.deed, option.subject.args()) {
            (_, [action]) if option.layer == *atom!("commitments") => {
                format!("the commitment to `{action}` failed")
            }
            (Deed::State(_), _) => "an action that the temporal rules call for failed".into(),
            _ => format!("the mind chose `{}`, which failed", option.subject),
        };
        let mut warning =
            Diagnostic::warning(title).at(option.span, why.unwrap_or("a step of its plan failed"));
        if let (Some(code), Some(line)) = (given(atom!("code")), given(atom!("code_line"))) {
            warning = warning.note(format!(
                "the step was `{}`, on line {line}",
                code.text().map_or(code.to_string(), str::to_owned)
            ));
        }
        let hint = match (is_unchanged, is_refusal) {
            (false, true) => None,
            (true, true) => Some(
                "no belief has changed, so it may be chosen again; does the condition here ask for all that the world does?",
            ),
            (true, false) if given(atom!("error")) == Some(atom!("action_failed")) => Some(
                "it is not chosen again until a belief changes; an action needs a world, or a plan for the goal of its name",
            ),
            (true, false) => Some("it is not chosen again until a belief changes"),
            (false, false) => Some("a failure plan for a goal that its steps adopt would handle this"),
        };
        if self.escalate(&option, hint.map(|hint| warning.hint(hint))) {
            self.mind.policy().spent = None;
        }
    }
}
