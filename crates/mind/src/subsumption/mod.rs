//! Brooks's subsumption: in each tick, the first behaviour whose condition holds inhibits all after it.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, PlanParts, Term, atom};
use mopsus_syntax::{Diagnostic, Prefix, Span, TriggerKind};

use crate::bdi::Turn;
use crate::layers::Architecture;
use crate::policy::{Deed, Done, Moment, Offer};

#[derive(Debug)]
pub(crate) struct Behaviour {
    /// It answers with the head, and then the goal for the body if there is one.
    condition: Inquiry,
    /// Its head, if that is all that it does.
    action: Option<Term>,
    layer: Term,
    /// It leaves the rest of the tick to the others.
    is_eager: bool,
}

impl Behaviour {
    pub const FORM: Form =
        Form { keyword: "behaviour", annots: &["layer(Layer)", "eager"], has_body: true, may_be_wild: false };

    /// Its body becomes one of `plans`. If it `is_callable`, it is also a plan for the goal of its head.
    pub fn compile(
        declaration: &Declaration,
        is_callable: bool,
        plans: &mut Vec<(Term, Span)>,
        inquiries: &mut Inquiries,
    ) -> Behaviour {
        let (parts, span, head) = (declaration.parts(), declaration.span(), declaration.head().bare());
        let bound = Term::list([head, parts.context].map(Term::clone)).variable_tuple();
        let is_used = |known: &&Term| parts.body.subterms().any(|part| part == *known);
        let args = [Term::count(plans.len())].into_iter().chain(bound.args().iter().filter(is_used).cloned());
        let goal = Term::structure(&head.stem().scoped(atom!("behaviour")), Vec::from_iter(args));

        let has_body = !parts.body.is_nil();
        let label = if head.namespace() == atom!("mopsus") { head.name() } else { parts.label };
        let mut add_plan = |goal: &Term, context, body| {
            let trigger = &Term::trigger(TriggerKind::ACHIEVE, goal.clone());
            plans.push((PlanParts { label, trigger, context, body, ..parts }.to_term(), span));
        };
        let itself = &Term::step(Prefix::None, head.clone(), Term::nil(), Term::origin(span));
        if has_body {
            add_plan(&goal, atom!("true"), parts.body);
        }
        if is_callable && label == parts.label {
            add_plan(head, parts.context, if has_body { parts.body } else { itself });
        }
        let answer = Term::structure(
            atom!("fired"),
            Vec::from_iter([head.clone()].into_iter().chain(has_body.then_some(goal))),
        );
        Behaviour {
            condition: inquiries.condition(&[], parts.conjuncts(), &answer, span),
            action: (!has_body).then(|| head.clone()),
            layer: Architecture::Subsumption.layer_of(declaration),
            is_eager: declaration.annot("eager").is_some(),
        }
    }

    pub fn action(&self) -> Option<(Term, Span)> {
        Some((self.action.clone()?, self.condition.span))
    }
}

pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let (behaviours, mut offer) = (&turn.mind.library.declared.behaviours, Offer::default());
    let is_asked = |own: &Behaviour| own.layer == *moment.layer && (own.is_eager || !moment.is_spent);
    for (place, Behaviour { condition, is_eager, .. }) in
        behaviours.iter().enumerate().filter(|(_, own)| is_asked(own))
    {
        let mut answers: indexmap::IndexSet<Term> = Default::default();
        turn.ask(condition.span, |asker| {
            asker.each(condition, &[], |answer| {
                answers.insert(answer);
                moment.wants_all
            })
        });
        let is_enough = !moment.wants_all || *is_eager && offer.options.is_empty() && !moment.may_refuse;
        for answer in answers {
            let (head, goal) = (answer.args()[0].clone(), answer.args().get(1).cloned());
            if goal.is_none() && head.is_open() {
                let error = Diagnostic::error(format!("the action `{head}` has an unbound variable"));
                return Err(error.at(condition.span, "").hint("the condition must bind it").into());
            }
            let deed = Deed::Behaviour { place, goal, is_eager: *is_eager };
            offer.options.push(moment.propose(head, deed, 0.0, condition.span));
        }
        if !offer.options.is_empty() && is_enough {
            break;
        }
    }
    Ok(offer)
}
