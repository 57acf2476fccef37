//! Chooses a plan for an event, and puts it on an intention.

use mopsus_logic::{Pred, Shared, Slots, Solutions, Term, Variable, atom};
use mopsus_syntax::TriggerKind;

use super::event::Sequel;
use super::intention::{Extra, Frame, Return};
use super::{Event, Intention, Plan, Trigger, Turn, scope};

/// A plan that applies, whose slots are the last of the intention's from `base` on.
pub(super) struct Choice {
    pub plan: Shared<Plan>,
    pub base: usize,
    pub bound: u64,
}

/// The frame whose sub-plan is being tried, and whether that sees only the bindings it began with.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub depth: usize,
    pub as_at_entry: bool,
}

impl Turn<'_> {
    /// Gives the event back if no plan applies.
    #[inline(always)]
    pub(super) fn adopt_plan(&mut self, mut event: Event) -> Option<Event> {
        if event.trigger.literal.pred == Pred::UNKNOWN {
            event.trigger.literal.pred = self.memory.store.predicates.find(&event.trigger.literal.term);
        }
        let uses = self.mind.library.uses;
        let Trigger { kind, ref literal, .. } = event.trigger;
        if !uses.subplans && self.mind.library.candidates(kind, literal.pred).is_empty() {
            return Some(event);
        }
        let is_new = event.intention.is_none();
        if uses.subplans && is_new && !kind.is_goal() {
            self.start_reactions(&event.trigger);
        }
        let mut intention =
            event.intention.take().unwrap_or_else(|| self.desk.spare.pop().unwrap_or_default());
        let choice = if uses.subplans || uses.select_option {
            self.choose_carefully(&event.trigger, &mut intention)
        } else {
            self.choose_first(&event.trigger, &mut intention)
        };
        let Some(choice) = choice else {
            if is_new {
                self.recycle(intention)
            } else {
                event.intention = Some(intention)
            }
            return Some(event);
        };
        if is_new {
            intention.id = self.mind.agenda.new_id();
        }
        self.push_frame(&mut intention, choice, event.trigger, event.sequel);
        self.make_ready(intention);
        None
    }

    /// Rule FindOp: the first plan whose trigger matches and whose context holds.
    #[inline(always)]
    fn choose_first(&mut self, trigger: &Trigger, intention: &mut Intention) -> Option<Choice> {
        // By position, because a context may change the library.
        let mut position = 0;
        loop {
            let plan =
                self.mind.library.candidates(trigger.kind, trigger.literal.pred).get(position)?.clone();
            if let Some(choice) = self.try_plan(plan, trigger, intention, None, true) {
                return Some(choice);
            }
            position += 1;
        }
    }

    #[inline(never)]
    fn choose_carefully(&mut self, trigger: &Trigger, intention: &mut Intention) -> Option<Choice> {
        let mut plans = super::subplans::in_scope(intention, trigger);
        plans.extend(
            self.mind
                .library
                .candidates(trigger.kind, trigger.literal.pred)
                .iter()
                .map(|plan| (plan.clone(), None)),
        );
        if !self.mind.library.uses.select_option {
            return plans
                .into_iter()
                .find_map(|(plan, owner)| self.try_plan(plan, trigger, intention, owner, true));
        }
        let mut options = Vec::new();
        for (plan, owner) in plans {
            options.extend(self.options(plan, trigger, intention, owner));
        }
        options.retain(|(plan, slots)| self.is_selected(plan, slots, trigger, intention));
        let (plan, slots) = options.into_iter().next()?;
        let bound = (0..)
            .zip(&slots)
            .fold(0, |bound, (slot, value)| bound | u64::from(value.is_some()).unbounded_shl(slot));
        let base = intention.slots.len();
        intention.slots.extend(slots);
        Some(Choice { plan, base, bound })
    }

    /// If the plan's trigger matches, and its context holds or is not `tested`, adds its slots to the intention's.
    #[inline(always)]
    pub(super) fn try_plan(
        &mut self,
        plan: Shared<Plan>,
        trigger: &Trigger,
        intention: &mut Intention,
        owner: Option<Owner>,
        tested: bool,
    ) -> Option<Choice> {
        let (env, base) = (trigger.variables, intention.slots.len());
        let mut session = self.machine.session(&[]);
        let applies = session.enter(&plan.head, plan.slots, &trigger.literal, env)
            && owner.is_none_or(|owner| super::subplans::inherit(&mut session, &plan, env, intention, owner))
            && plan.context.as_ref().filter(|_| tested).is_none_or(|context| {
                let started = (!intention.frames.is_empty()).then_some(&*intention);
                session.solve(context, env, self.memory, scope!(self, started, Some(trigger)))
            });
        let bound = applies.then(|| session.push_frame(&mut intention.slots));
        self.relay(|| plan.trigger_span());
        Some(Choice { bound: bound?, plan, base })
    }

    /// The slots for each solution of a plan's context.
    fn options(
        &mut self,
        plan: Shared<Plan>,
        trigger: &Trigger,
        intention: &mut Intention,
        owner: Option<Owner>,
    ) -> Vec<(Shared<Plan>, Slots)> {
        let Some(Choice { plan, base, .. }) = self.try_plan(plan, trigger, intention, owner, false) else {
            return Vec::new();
        };
        let relevant = intention.slots.split_off(base);
        let Some(context) = &plan.context else { return vec![(plan, relevant)] };
        let (mut solutions, mut options) =
            (Solutions::new(context, trigger.variables, &relevant), Vec::new());
        let started = (!intention.frames.is_empty()).then_some(&*intention);
        while solutions.next(self.machine, self.memory, scope!(self, started, Some(trigger))) {
            let mut slots = relevant.clone();
            self.machine.commit(&mut slots, 0);
            options.push((plan.clone(), slots));
            if options.len() * 1024 > self.machine.limits.memory_bytes() {
                self.machine.exceed(self.machine.limits.too_large());
                break;
            }
        }
        self.relay(|| plan.trigger_span());
        options
    }

    /// Asks the agent's `select__option(Event, Intention, Plan, Unifier)` rules.
    fn is_selected(&mut self, plan: &Plan, slots: &Slots, trigger: &Trigger, intention: &Intention) -> bool {
        let env = trigger.variables;
        let started = (!intention.frames.is_empty()).then_some(intention);
        let mut session = self.machine.session(slots);
        let id = Term::number(started.map_or(-1.0, |intention| intention.id.into()));
        let args = [
            trigger.to_term(),
            id,
            session.resolve(&plan.source, env),
            crate::actions::unifier(plan, env, &mut session),
        ];
        let question = Term::structure(atom!("select__option"), args);
        let selected = session.solve_term(&question, self.memory, scope!(self, started, Some(trigger)));
        self.relay(|| plan.trigger_span());
        selected
    }

    /// Rule AddIM.
    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        intention: &mut Intention,
        choice: Choice,
        trigger: Trigger,
        sequel: Sequel,
    ) {
        let Choice { plan, mut base, bound } = choice;
        let has_meta = self.mind.library.uses.meta_events;
        if has_meta && trigger.kind == TriggerKind::ACHIEVE {
            self.mind.goal_changed(&trigger, "executing", None);
        }
        let returns = match sequel {
            Sequel::Call | Sequel::Apart(_) => None,
            Sequel::Recovery(returns) => Some(*returns),
            Sequel::TailCall(answer) => {
                if has_meta {
                    self.goal_finished(intention, intention.frames.len() - 1, Some("achieved"));
                }
                let replaced = intention.top().base as usize;
                intention.frames.truncate(intention.frames.len() - 1);
                intention.slots.drain(replaced..base);
                base = replaced;
                answer.map(|answer| Return { answer: Some(answer), depth: None })
            }
        };
        let is_atomic = plan.is_atomic || intention.is_atomic();
        intention.frames.push(Frame {
            pc: plan.body.entry,
            code: plan,
            base: base as u32,
            env: trigger.variables,
            trigger,
            outputs: 0,
            bound_at_entry: bound,
            is_atomic,
            extra: returns.map(|returns| Box::new(Extra { returns, ..Extra::default() })),
        });
        if intention.frames.len() > self.machine.limits.depth as usize {
            self.machine.exceed(self.machine.limits.too_deep());
            self.relay(|| intention.span());
        }
    }
}

/// The variable in a slot.
#[inline]
pub(super) fn slot(index: u32) -> Term {
    Term::variable(Variable::anonymous(index))
}
