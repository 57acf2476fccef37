//! Likely mistakes that can be found without running a program.

use mopsus_logic::{Pred, Term, atom};
use mopsus_syntax::{Change, Diagnostic, Span, TriggerKind};

use super::Program;
use crate::bdi::{Action, Plan};

impl Program {
    /// `is_taught` says that other agents may send it plans, and `has_class` that an `agentClass` may give it foresight.
    pub fn lint(&self, is_taught: bool, has_class: bool) -> Vec<Diagnostic> {
        let mut warnings = self.singletons.clone();
        let unwatched = self
            .library
            .declared
            .foresight
            .problems
            .first()
            .filter(|_| !self.library.uses.foresight && !has_class);
        warnings.extend(unwatched.map(|problem| {
            Diagnostic::warning("no mind foresees this problem")
                .at(problem.span, "")
                .hint("add `mind foresight(solve_m).`")
        }));
        if !is_taught && !self.library.uses.new_plans {
            let intended =
                self.library.declared.intentions.rules.iter().map(|rule| (&rule.goal, rule.adoption.span));
            let initial = self.initial.goals.iter().map(|(goal, span)| (&goal.literal, *span));
            warnings.extend(
                initial
                    .chain(self.subgoals())
                    .chain(intended)
                    .filter_map(|(goal, span)| self.lacks_plan(goal, span)),
            );
        }
        warnings
    }

    /// It sends plans to other agents, or asks for theirs.
    pub fn shares_plans(&self) -> bool {
        let calls =
            self.all_plans().flat_map(|plan| &plan.body.steps).filter_map(|step| step.source.as_step());
        let mut args =
            calls.filter(|(_, call, _)| call.is_internal_action()).flat_map(|(_, call, _)| call.args());
        args.any(|arg| matches!(arg.as_atom(), Some("tellHow" | "askHow")))
    }

    /// Each action on the world that is written out in a plan or a declaration.
    pub fn actions(&self) -> impl Iterator<Item = (Term, Span)> {
        self.all_plans()
            .flat_map(|plan| &plan.body.steps)
            .filter_map(|step| match &step.action {
                Action::External(action) => Some((action.operand.template.clone(), step.source.span())),
                _ => None,
            })
            .chain(self.library.declared.actions().filter(|(action, _)| !self.has_plan_for(action)))
    }

    /// The files that its plans name in `.create_agent`.
    pub fn agent_files(&self) -> impl Iterator<Item = &str> {
        let calls =
            self.all_plans().flat_map(|plan| &plan.body.steps).filter_map(|step| step.source.as_step());
        calls
            .filter(|(_, call, _)| call.name() == atom!(".create_agent"))
            .filter_map(|(_, call, _)| call.args().get(1)?.as_string())
    }

    fn all_plans(&self) -> impl Iterator<Item = &Plan> {
        self.library.plans().flat_map(|plan| plan.family())
    }

    fn subgoals(&self) -> impl Iterator<Item = (&Term, Span)> {
        self.all_plans().flat_map(|plan| &plan.body.steps).filter_map(|step| match &step.action {
            Action::Achieve { goal, .. } if !goal.operand.template.name().is_open() => {
                Some((&goal.operand.template, step.source.span()))
            }
            _ => None,
        })
    }

    /// A goal that has only a failure plan may be meant to fail.
    fn lacks_plan(&self, goal: &Term, span: Span) -> Option<Diagnostic> {
        let pred = self.predicates.find(goal);
        let handles = |kind| {
            self.library
                .candidates(kind, pred)
                .iter()
                .any(|plan| kind == TriggerKind::ACHIEVE || plan.pred.is_some())
        };
        let has_subplan = || {
            self.library.uses.subplans
                && self.all_plans().any(|plan| plan.kind == TriggerKind::ACHIEVE && plan.pred == Some(pred))
        };
        if pred == Pred::UNKNOWN
            || handles(TriggerKind::ACHIEVE)
            || handles(TriggerKind::ACHIEVE.with(Change::Removed))
            || has_subplan()
        {
            return None;
        }
        let warning = Diagnostic::warning(format!("there is no plan for `+!{}`", goal.bare()))
            .at(span, "this will fail");
        Some(warning.hint(self.library.hint_for_missing(TriggerKind::ACHIEVE, goal)))
    }
}
