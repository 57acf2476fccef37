//! `operator` declarations: the agent's own model of its actions.

use mopsus_logic::builtins::Action;
use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Term, Variable, atom};
use mopsus_syntax::{Diagnostic, Prefix};

use crate::catalog;

#[derive(Debug)]
pub(crate) struct Operator {
    pub head: Term,
    /// Each answer is a *start*: the action, its value, its chance, and the bindings that the effects need.
    pub condition: Inquiry,
    /// Given a start.
    pub effects: Inquiry,
    /// It is one outcome among several.
    pub has_chance: bool,
}

/// It is a goal, or is done to the world.
fn is_deed(step: &Term) -> bool {
    match step.as_step() {
        Some((Prefix::None, operand, _)) => {
            operand.is_literal() && !operand.is_internal_action() && operand != atom!("true")
        }
        other => matches!(other, Some((Prefix::Achieve | Prefix::AchieveApart, ..))),
    }
}

/// It is done to other agents, or to the agent's own goals.
fn is_in_vain(step: &Term) -> bool {
    let name = step.as_step().and_then(|(_, operand, _)| operand.functor());
    let is_outward = |action: &Action| {
        action.usage.is_step_only && action.family != "Beliefs"
            || matches!(action.usage.name, ".send" | ".broadcast")
    };
    catalog().actions().iter().any(|action| Some(action.usage.name) == name && is_outward(action))
}

impl Operator {
    pub const FORM: Form = Form {
        keyword: "operator",
        annots: &["value(Number)", "chance(Probability)"],
        has_body: true,
        may_be_wild: false,
    };

    pub fn compile(
        declaration: &Declaration,
        inquiries: &mut Inquiries,
    ) -> Result<Operator, Box<Diagnostic>> {
        let (parts, span, head) = (declaration.parts(), declaration.span(), declaration.head().bare());
        if let Some(deed) = parts.body.subterms().find(|step| is_deed(step)) {
            let error = Diagnostic::error(
                "an operator's effects are only imagined, so they cannot act or have goals",
            )
            .at(deed.span(), "");
            return Err(error.hint(format!("say how the beliefs change, with `+` and `-`; a plan for `+!{head}` can carry the action out")).into());
        }
        inquiries.diagnostics.extend(parts.body.subterms().find(|step| is_in_vain(step)).map(|step| {
            let warning =
                Diagnostic::warning("an operator's effects are only imagined, so this does nothing")
                    .at(step.span(), "");
            warning.hint(format!("a plan for `+!{head}` can carry the action out"))
        }));
        let (bound, needed) = (parts.context.variable_tuple(), parts.body.variable_tuple());
        let kept = || bound.args().iter().filter(|variable| needed.args().contains(variable)).cloned();
        let start = |first: [Term; 3]| {
            Term::structure(atom!("start"), first.into_iter().chain(kept()).collect::<Vec<_>>())
        };
        let [value, chance] = [("value", 0), ("chance", 1)]
            .map(|(name, default)| declaration.option(name).cloned().unwrap_or(Term::count(default)));
        let unused = parts.to_term().variable_span();
        let [namespace, action, others @ ..] =
            [0, 1, 2, 3].map(|skipped| Term::variable(Variable::anonymous(unused + skipped)));
        let action = if head.is_foreign() { action.scoped(&namespace) } else { action };
        let [first, second] = others;
        Ok(Operator {
            head: head.clone(),
            condition: inquiries.condition(
                &[],
                parts.conjuncts(),
                &start([head.clone(), value, chance]),
                span,
            ),
            effects: inquiries.body(&[&start([action, first, second])], parts.body, span),
            has_chance: declaration.annot("chance").is_some(),
        })
    }
}
