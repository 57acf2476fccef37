//! What else an agent could have chosen, and why it did not. All this works on a copy of the agent.

use mopsus_logic::reading::Declaration;
use mopsus_logic::{PlanParts, Slots, Term, atom};
use mopsus_syntax::{Span, TriggerKind};

use crate::bdi::explain::abridged;
use crate::bdi::{Event, Intention, Occasion, Plan, PlanCompiler, Trigger, Turn};

#[derive(Clone, Debug)]
pub struct Alternative {
    /// What it would do.
    pub text: String,
    pub verdict: Verdict,
    pub reason: String,
    /// Of the conjunct that is false, or else of the plan or the declaration.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Chosen,
    /// It ranks before the one chosen, but foresight would not have it.
    Foreseen,
    Outranked,
    Inapplicable,
}

impl Verdict {
    /// For an option that applies, by its place and that of the one chosen.
    pub(crate) fn of(place: usize, chosen: usize) -> Verdict {
        [Verdict::Foreseen, Verdict::Chosen, Verdict::Outranked][(place.cmp(&chosen) as isize + 1) as usize]
    }
}

fn title(plan: &Plan, body: &Term) -> String {
    let label = Some(plan.label().bare()).filter(|_| plan.has_own_label()).map(|label| format!("@{label} "));
    let steps = Vec::from_iter(body.steps().take(4).filter_map(Term::as_step).map(|(prefix, operand, _)| {
        abridged(&Term::step(prefix, operand.clone(), Term::nil(), Term::nil()))
    }));
    let steps = steps.iter().map(|step| step.trim_matches(['{', '}', ' '])).collect::<Vec<_>>().join("; ");
    let more = if body.steps().nth(4).is_some() { "; ..." } else { "" };
    format!("{}{}{more}", label.unwrap_or_default(), if steps.is_empty() { "true" } else { &steps })
}

impl Turn<'_> {
    /// The plans for an event whose frame has been completed for the one `chosen`, if any is.
    pub(super) fn other_plans(
        &mut self,
        chosen: Option<&Plan>,
        intention: &Intention,
        occasion: Occasion,
    ) -> Vec<Alternative> {
        let (goal, plans) = (occasion.to_trigger(), self.plans_for(occasion.heading, intention));
        let ranked = chosen.filter(|chosen| {
            self.mind.library.uses.foresight && !chosen.is_subplan && self.outlook().is_some()
        });
        let mut found = ranked.map(|chosen| self.ranked_plans(&goal, chosen, occasion)).unwrap_or_default();
        let (is_listed, mut is_earlier) = (!found.is_empty(), true);
        for (plan, _) in plans.iter().filter(|(plan, _)| !plan.is_built_in()) {
            let (is_chosen, span) = (chosen.is_some_and(|chosen| plan.is(chosen)), plan.trigger_span());
            let obstacle = if is_chosen { None } else { self.obstacle(plan, &goal, intention.if_started()) };
            is_earlier &= !is_chosen;
            let (verdict, span, reason) = match obstacle {
                Some((span, reason)) => (Verdict::Inapplicable, span, reason),
                None if is_listed => continue,
                None if is_chosen => (Verdict::Chosen, span, "the first plan that applies".into()),
                None if is_earlier => (Verdict::Inapplicable, span, self.why_passed_over().into()),
                None => (Verdict::Outranked, span, "it applies too, but is written later".into()),
            };
            let body = if is_chosen { self.bound_body(plan, occasion) } else { plan.parts().body.clone() };
            found.push(Alternative { text: title(plan, &body), verdict, reason, span });
        }
        found
    }

    fn bound_body(&mut self, plan: &Plan, Occasion { heading, slots }: Occasion) -> Term {
        self.machine.session(slots).resolve(plan.parts().body, heading.env_for(plan))
    }

    /// There are none if `chosen` is not among them, as when its context draws a number.
    fn ranked_plans(&mut self, goal: &Trigger, chosen: &Plan, occasion: Occasion) -> Vec<Alternative> {
        let ranked = self.rank(&Event::external(goal.clone()));
        let is_taken =
            |plan: &Plan, slots: &Slots| std::ptr::eq(plan, chosen) && slots[..] == *occasion.slots;
        let taken = ranked.iter().position(|own| is_taken(&own.course.choice.plan, &own.course.slots));
        let describe = |(place, option): (usize, &crate::Ranked)| {
            let (plan, slots) = (&option.course.choice.plan, &option.course.slots);
            let [preference, cost, sum] =
                [option.preference, option.cost, option.preference + option.cost].map(super::portrait::brief);
            Some(Alternative {
                text: title(plan, &self.bound_body(plan, Occasion { slots, ..occasion })),
                verdict: Verdict::of(place, taken?),
                reason: format!("preference {preference} + cost {cost} = {sum}"),
                span: plan.trigger_span(),
            })
        };
        ranked.iter().enumerate().map_while(describe).collect()
    }

    /// The conjunct that keeps a declaration from holding, for any instance or for a `call` of it.
    pub(crate) fn obstacle_to(
        &mut self,
        declaration: &Declaration,
        call: Option<&Term>,
    ) -> Option<(Span, String)> {
        let head = call.map_or(atom!("true"), |_| declaration.head().bare());
        let trigger = &Term::trigger(TriggerKind::BELIEVE, head.clone());
        let plan = PlanParts { trigger, body: &Term::nil(), ..declaration.parts() }.to_term();
        let (predicates, warnings) = (&mut self.memory.store.predicates, &mut Vec::new());
        let plan = PlanCompiler { predicates, immortal: false, warnings }.compile(&plan)?;
        let goal = Trigger::of(TriggerKind::BELIEVE, call.unwrap_or(head), &self.memory.store.predicates);
        self.obstacle(&plan, &goal, None)
    }
}

impl Alternative {
    pub(crate) fn of(subject: &Term, verdict: Verdict, (span, reason): (Span, String)) -> Alternative {
        Alternative { text: abridged(subject), verdict, reason, span }
    }
}
