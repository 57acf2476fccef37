//! Words a failure that no plan handled.

use mopsus_logic::{Compiler, Term, own_source};
use mopsus_syntax::{Diagnostic, Span, closest};

use super::failure::Failure;

use super::{Intention, Occasion, Plan, Trigger, Turn, scope};
use crate::catalog;

const MOST_PLANS: usize = 8;
const MOST_GOALS: usize = 8;
const MOST_CHARACTERS: usize = 200;

/// A term as a programmer would write it, cut short if it is long.
pub(crate) fn abridged(term: &Term) -> String {
    struct Short(String);
    impl std::fmt::Write for Short {
        fn write_str(&mut self, more: &str) -> std::fmt::Result {
            self.0.extend(more.chars().take(MOST_CHARACTERS));
            if self.0.len() > MOST_CHARACTERS { Err(std::fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Short(String::new());
    let is_whole = std::fmt::write(&mut text, format_args!("{term}")).is_ok();
    let bare = text.0.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(&text.0);
    format!("{bare}{}", if is_whole { "" } else { "..." })
}

fn shown(term: &Term) -> String {
    format!("`{}`", abridged(term))
}

/// An annotation that a programmer would not have written.
pub(super) fn is_noise(annot: &Term) -> bool {
    annot == own_source()
        || annot.functor().is_some_and(|name| name.starts_with("code") || name == "error_msg")
}

fn shown_trigger(trigger: &Trigger) -> String {
    shown(&Term::trigger(trigger.kind, trigger.literal.to_term().retain_annots(|annot| !is_noise(annot))))
}

fn shown_frame(intention: &Intention, depth: usize) -> String {
    shown_trigger(&intention.occasion(depth).to_trigger())
}

impl Turn<'_> {
    #[cold]
    pub(super) fn report_failure(&mut self, intention: Option<&Intention>, span: Span, failure: &Failure) {
        if self.society.has_heard_enough(span) {
            return self.report(Diagnostic::warning("").at(span, ""));
        }
        let code = intention.map_or_else(Term::nil, |intention| self.failed_code(intention, failure));
        let goal =
            intention.map_or("a goal".into(), |intention| shown_frame(intention, intention.frames.len() - 1));
        let failed =
            |label: String| Diagnostic::warning(format!("the plan for {goal} failed")).at(span, label);
        let mut report = match failure {
            Failure::NoPlan { goal, .. } => self.explain_no_plan(goal, intention, span),
            Failure::Action => failed(format!("{} is false", shown(&code))),
            Failure::Constraint => failed(format!("{} does not hold", shown(&code))),
            Failure::Test => {
                failed(format!("{} is not believed, and there is no `+?` plan for it", shown(&code)))
            }
            Failure::Timeout => failed("its time ran out".into()),
            Failure::Deadline => failed("its `hard_deadline` passed here".into()),
            Failure::Refused(why) => failed(format!("{} failed in the world", shown(&code))).note(why),
            Failure::Foreseen(issue) => {
                Diagnostic::warning(format!("foresight finds no way round {}", shown(issue)))
                    .at(span, "the goal fails here, before it leads to that").hint(match issue.as_atom() {
Some("has_loop" | "stuck") => "if the goal is not meant to end, list only the others: `mind foresight(...)[goals([...])]`",
_ => "a failure plan with `[error(future_issue(Problem))]` would handle this",
})
            }
            Failure::NoWorld => {
                let dotted = format!(".{}", code.functor().unwrap_or_default());
                let is_internal = catalog().actions().iter().any(|action| action.usage.name == dotted);
                let hint = if is_internal {
                    format!("the internal action is `{dotted}`, with a dot")
                } else {
                    "a goal has `!` before it".into()
                };
                failed(format!("{} is an action, and the project has no environment", shown(&code)))
                    .hint(hint)
            }
            _ => failed(failure.describe(&code).1),
        };
        let frames = intention.map_or(&[][..], |intention| &intention.frames);
        for (intention, (depth, frame)) in intention.into_iter().cycle().zip(
            frames
                .iter()
                .enumerate()
                .rev()
                .take(MOST_GOALS)
                .filter(|(_, frame)| frame.heading.name.namespace() != mopsus_logic::atom!("mopsus")),
        ) {
            let span = frame.step().map(|step| step.source.span()).unwrap_or_default();
            let place =
                span.source().zip(span.line()).map(|(source, line)| format!(", at {}:{line}", source.name));
            report =
                report.note(format!("in {}{}", shown_frame(intention, depth), place.unwrap_or_default()));
        }
        if frames.len() > MOST_GOALS {
            report = report.note(format!("and in {} more", frames.len() - MOST_GOALS));
        }
        let innermost = frames.iter().map(|frame| &frame.heading).rfind(|heading| heading.kind.is_goal());
        if let (None, Some(goal)) = (&report.hint, innermost) {
            let name = goal.name.functor().unwrap_or_default();
            report = report.hint(match goal.kind.adopts_goal() {
                true => format!("the intention is dropped; a plan for `-!{name}` would handle the failure"),
                false => format!("the intention is dropped, because the plan that handles `{name}` failed"),
            });
        }
        self.report(report);
    }

    fn explain_no_plan(&mut self, goal: &Trigger, intention: Option<&Intention>, span: Span) -> Diagnostic {
        let nobody = Intention::default();
        let mut plans: Vec<_> =
            super::subplans::in_scope(intention.unwrap_or(&nobody), goal.kind, goal.literal.pred)
                .into_iter()
                .map(|(plan, _)| plan)
                .collect();
        plans.extend(
            self.mind
                .library
                .candidates(goal.kind, goal.literal.pred)
                .iter()
                .filter(|plan| !plan.is_built_in())
                .cloned(),
        );
        if plans.is_empty() {
            let hint = self.mind.library.hint_for_missing(goal.kind, &goal.literal.term);
            return Diagnostic::warning(format!("there is no plan for {}", shown_trigger(goal)))
                .at(span, "")
                .hint(hint);
        }
        let label = if goal.kind.adopts_goal() { "the goal was adopted here" } else { "this failed" };
        let mut report = Diagnostic::warning(format!("no plan applies to {}", shown_trigger(goal)));
        if span.file != 0 {
            report = report.at(span, label);
        }

        for plan in plans.iter().take(MOST_PLANS) {
            let obstacle = self.on_copy(|copy| copy.obstacle(plan, goal, intention));
            let (span, why) =
                obstacle.unwrap_or_else(|| (plan.trigger_span(), self.why_passed_over().into()));
            report = report.at(span, why);
        }
        if plans.len() > MOST_PLANS {
            report = report.note(format!("{} more plans do not apply either", plans.len() - MOST_PLANS));
        }
        report.hint("add a plan for this case, or one with no context after the others")
    }

    /// The first conjunct of a plan's context that no solution gets past.
    pub(super) fn obstacle(
        &mut self,
        plan: &Plan,
        goal: &Trigger,
        intention: Option<&Intention>,
    ) -> Option<(Span, String)> {
        let mut frame = Vec::new();
        let heading = goal.clone().lay_out(&mut frame);
        let occasion = Occasion { heading: &heading, slots: &frame };
        let (env, conjuncts) = (heading.env_for(plan), plan.parts().conjuncts().collect::<Vec<_>>());
        let mut blamed = (plan.trigger_span(), "this does not match".to_owned());
        let random = self.memory.random;
        for count in 0..=conjuncts.len() {
            let mut compiler = Compiler::new(&mut self.memory.store.predicates, catalog(), plan.slots);
            let (query, slots) = (compiler.conjunction(conjuncts[..count].iter().copied()), compiler.slots());
            let mut session = self.machine.session(&frame);
            let holds = occasion.enter(plan, slots, &mut session)
                && session.solve(&query, env, self.memory, scope!(self, intention, Some(occasion)));
            if self.memory.random != random {
                return Some((blamed.0, "this depends on chance, so it cannot be tested again".into()));
            }
            if !holds {
                return Some(blamed);
            }
            if let Some((next, span)) = conjuncts.get(count) {
                blamed = (*span, format!("{} is false", shown(&session.resolve(next, env))));
            }
        }
        None
    }

    /// For a plan that applies, and yet gave way to a later one or to none.
    pub(super) fn why_passed_over(&self) -> &'static str {
        match self.mind.library.uses.select_option {
            true => "this applies, but `select__option` refused it",
            false => "this was not chosen, though it applies now",
        }
    }
}

impl super::Library {
    /// What to try when no plan has the name and arity of `goal`.
    pub fn hint_for_missing(&self, kind: mopsus_syntax::TriggerKind, goal: &Term) -> String {
        let of_kind = self.plans().filter(|plan| plan.kind == kind);
        let heads: Vec<&Term> =
            of_kind.filter_map(|plan| Some(plan.parts().trigger.as_trigger()?.1.bare())).collect();
        let name = goal.functor().unwrap_or_default();
        let meant = closest(name, heads.iter().filter_map(|head| head.functor()));
        match heads.iter().find(|head| head.functor() == meant && meant.is_some()) {
            Some(head) if head.name() == goal.name() => {
                format!("there is one with another number of arguments: `{}{head}`", kind.symbol())
            }
            Some(head) => format!("did you mean `{head}`?"),
            None => format!("write one, as in `{}{} <- ... .`", kind.symbol(), goal.bare()),
        }
    }
}
