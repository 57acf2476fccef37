//! Sub-plans, which apply only while the plan that holds them runs, and goal conditions, which say when it ends.

use mopsus_logic::{Bindings, Pred, Shared};
use mopsus_syntax::TriggerKind;

use super::event::Sequel;
use super::intention::Return;
use super::select::{Choice, Owner, slot};
use super::{Event, Intention, Plan, Trigger, Turn, scope};

fn fits(plan: &Plan, kind: TriggerKind, pred: Pred) -> bool {
    plan.kind == kind && plan.pred.is_none_or(|own| own == pred)
}

/// The frames whose sub-plans the top frame can see: itself, the one whose sub-plan it runs, and so on.
fn enclosing(intention: &Intention) -> impl Iterator<Item = usize> {
    std::iter::successors(intention.frames.len().checked_sub(1), |&inner| {
        let plan = intention.frames[inner].plan();
        let holds = |outer: &super::intention::Frame| outer.plan().subplans.iter().any(|sub| sub.is(plan));
        plan.is_subplan.then(|| intention.frames[..inner].iter().rposition(holds))?
    })
}

/// The sub-plans that may apply to an event of this intention, innermost first.
pub(super) fn in_scope(
    intention: &Intention,
    kind: TriggerKind,
    pred: Pred,
) -> Vec<(Shared<Plan>, Option<Owner>)> {
    let of_frame = |depth: usize| {
        let subplans = intention.frames[depth].plan().subplans.iter().filter(|sub| fits(sub, kind, pred));
        subplans.map(move |sub| (sub.clone(), Some(Owner { depth, as_at_entry: true })))
    };
    enclosing(intention).flat_map(of_frame).collect()
}

/// Gives a sub-plan, whose slots start at `env`, the values of the variables that it shares with its owner.
pub(super) fn inherit(
    bindings: &mut Bindings,
    plan: &Plan,
    env: u32,
    intention: &Intention,
    owner: Owner,
) -> bool {
    let first = match owner.as_at_entry {
        true => intention.load_entry(owner.depth, bindings),
        false => bindings.load(intention.slots_of(owner.depth).iter().map(Option::as_ref)),
    };
    let outer_env = first + intention.frames[owner.depth].plan_env();
    plan.inherited.iter().all(|&(outer, own)| bindings.unify(slot(env + own), slot(outer_env + outer)))
}

impl Turn<'_> {
    /// Some plan that the intention can see has this kind of trigger, with this name and arity.
    pub(super) fn has_plans(&self, kind: TriggerKind, pred: Pred, intention: &Intention) -> bool {
        let has_subplan =
            |depth: usize| intention.frames[depth].plan().subplans.iter().any(|sub| fits(sub, kind, pred));
        !self.mind.library.candidates(kind, pred).is_empty() || enclosing(intention).any(has_subplan)
    }

    /// A change of belief runs its own plan. Each sub-plan that reacts to it waits behind the other events.
    #[cold]
    pub(super) fn adopt_with_reactions(&mut self, event: Event) -> Option<Event> {
        for reaction in self.reactions(&event.trigger) {
            let (trigger, intention) = (event.trigger.clone(), Some(Box::new(reaction)));
            self.mind.post(Event { trigger, intention, sequel: Sequel::Reaction });
        }
        self.adopt_own_plan(event)
    }

    /// For each intention with a sub-plan for this change of belief, a copy of the intention that runs that.
    fn reactions(&mut self, trigger: &Trigger) -> Vec<Intention> {
        let subplans = |intention: &Intention| -> Vec<(usize, Shared<Plan>)> {
            let frames = intention.frames.iter().enumerate().rev();
            let all =
                frames.flat_map(|(depth, frame)| frame.plan().subplans.iter().map(move |sub| (depth, sub)));
            all.filter(|(_, sub)| fits(sub, trigger.kind, trigger.literal.pred))
                .map(|(depth, sub)| (depth, sub.clone()))
                .collect()
        };
        let originals = self
            .mind
            .agenda
            .intentions()
            .map(|(intention, _)| intention)
            .filter(|intention| intention.reacts_for.is_none());
        let interested = originals
            .map(|intention| (subplans(intention), intention))
            .filter(|(subplans, _)| !subplans.is_empty());
        let copies: Vec<_> =
            interested.map(|(subplans, intention)| (subplans, Box::new(intention.clone()))).collect();
        let mut reactions = Vec::new();
        for (subplans, mut copy) in copies {
            let base = copy.slots.len();
            let heading = trigger.clone().lay_out(&mut copy.slots);
            let mut attempt = |(depth, plan): (usize, Shared<Plan>)| {
                let bound = self.try_plan(
                    &plan,
                    &heading,
                    &mut copy,
                    base,
                    Some(Owner { depth, as_at_entry: false }),
                )?;
                Some((depth, Choice { plan, bound }))
            };
            let Some((depth, choice)) = subplans.into_iter().find_map(&mut attempt) else { continue };
            let (frames, slots, reacts_for) = (copy.frames, copy.slots, Some((copy.id, depth)));
            let mut reaction = Intention {
                id: self.mind.agenda.new_id(),
                frames,
                slots,
                reacts_for,
                ..Intention::default()
            };
            let ends_everything = Sequel::Recovery(Box::new(Return { answer: None, depth: Some(0) }));
            self.push_frame(&mut reaction, base, choice, heading, ends_everything);
            reactions.push(reaction);
        }
        reactions
    }

    /// Ends each goal whose condition holds. Tells whether there were any.
    #[cold]
    pub(super) fn end_satisfied_goals(&mut self) -> bool {
        let mut conditional = Vec::new();
        for (intention, _) in self.mind.agenda.intentions() {
            let first_own = intention.reacts_for.map_or(0, |(_, owner)| owner + 1);
            for (depth, frame) in intention
                .frames
                .iter()
                .enumerate()
                .skip(first_own)
                .filter(|(_, frame)| frame.plan().goal_condition.is_some())
            {
                let slots: Vec<_> = intention.entry_slots(depth).map(|value| value.cloned()).collect();
                conditional.push((intention.id, depth, frame.plan().clone(), frame.plan_env(), slots));
            }
        }
        let mut last_ended = None;
        for (id, depth, plan, env, slots) in conditional {
            let Some(condition) = plan.goal_condition.as_ref().filter(|_| last_ended != Some(id)) else {
                continue;
            };
            if self.machine.session(&slots).solve(condition, env, self.memory, scope!(self, None, None)) {
                self.end_frame(id, depth);
                last_ended = Some(id);
            }
            self.relay(|| plan.trigger_span());
        }
        last_ended.is_some()
    }
}
