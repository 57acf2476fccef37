//! Chooses a plan for an event, and puts it on an intention.
//!
//! The event's variables and arguments go on top of the intention's slots first. Each plan is tried on
//! those, and the one that applies adds the rest of its frame.

use mopsus_logic::{Pred, Shared, Slots, Term, Variable, atom};
use mopsus_syntax::TriggerKind;

use super::event::{Heading, Occasion, Sequel};
use super::intention::{Extra, Frame, Return};
use super::{Event, Intention, Plan, Turn, scope};

/// A plan that applies, whose frame is on top of the intention's slots.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub plan: Shared<Plan>,
    /// A bit for each slot that choosing it bound.
    pub bound: u64,
}

/// A plan that applies, with a frame of its own.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub choice: Choice,
    pub slots: Slots,
    /// The values of [`Plan::rank`].
    pub rank: Option<[Term; 2]>,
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
        let trigger = &mut event.trigger;
        if trigger.literal.pred == Pred::UNKNOWN {
            trigger.literal.pred = self.memory.store.predicates.find(&trigger.literal.term);
        }
        let (uses, is_new) = (self.mind.library.uses, event.intention.is_none());
        let is_hopeless =
            !uses.subplans && self.mind.library.candidates(trigger.kind, trigger.literal.pred).is_empty();
        if is_hopeless || matches!(event.sequel, Sequel::Refused) {
            return Some(event);
        }
        if uses.subplans && matches!(event.sequel, Sequel::Reaction) {
            self.make_ready(event.intention?);
            return None;
        }
        if uses.subplans && is_new && !trigger.kind.is_goal() {
            return self.adopt_with_reactions(event);
        }
        self.adopt_own_plan(event)
    }

    #[inline(always)]
    pub(super) fn adopt_own_plan(&mut self, event: Event) -> Option<Event> {
        if self.mind.library.uses.foresight {
            self.adopt_with_foresight(event)
        } else {
            self.adopt_first_plan(event)
        }
    }

    #[inline(always)]
    pub(super) fn adopt_first_plan(&mut self, mut event: Event) -> Option<Event> {
        let (uses, is_new, trigger) = (self.mind.library.uses, event.intention.is_none(), &mut event.trigger);
        let mut intention =
            event.intention.take().unwrap_or_else(|| self.desk.spare.pop().unwrap_or_default());
        let base = intention.slots.len();
        let heading = trigger.lay_out(&mut intention.slots);
        let choice = if uses.subplans || uses.select_option {
            self.choose_carefully(&heading, &mut intention, base)
        } else {
            self.choose_first(&heading, &mut intention, base)
        };
        let Some(choice) = choice else {
            intention.slots.truncate(base);
            trigger.literal.annots = heading.annots;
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
        self.push_frame(&mut intention, base, choice, heading, event.sequel);
        self.make_ready(intention);
        None
    }

    /// Rule FindOp: the first plan whose trigger matches and whose context holds.
    #[inline(always)]
    pub(super) fn choose_first(
        &mut self,
        heading: &Heading,
        intention: &mut Intention,
        base: usize,
    ) -> Option<Choice> {
        let (first_arg, end) = (base + heading.variables as usize, intention.slots.len());
        let is_domestic = !intention.slots[first_arg..].iter().flatten().any(Term::is_foreign);
        // By position, because a context may change the library.
        let mut position = 0;
        loop {
            let plans = self.mind.library.candidates(heading.kind, heading.pred);
            let plan = loop {
                position = plans.next_for(&intention.slots[first_arg..], position)? + 1;
                let plan = &plans[position - 1];
                let Plan { head, context, slots, may_be_direct, .. } = &**plan;
                if !(is_domestic && *may_be_direct) {
                    break plan.clone();
                }
                intention.grow_to(first_arg + *slots as usize);
                let (context, frame) = (context.as_deref(), &mut intention.slots[base..]);
                let verdict =
                    head.enter_directly(context, &heading.annots, frame, heading.variables, self.memory);
                if let Ok(Some(bound)) = verdict {
                    return Some(Choice { plan: plan.clone(), bound });
                }
                intention.slots.truncate(end);
                if verdict.is_err() {
                    break plan.clone();
                }
            };
            if let Some(bound) = self.try_plan(&plan, heading, intention, base, None) {
                return Some(Choice { plan, bound });
            }
        }
    }

    #[inline(never)]
    fn choose_carefully(
        &mut self,
        heading: &Heading,
        intention: &mut Intention,
        base: usize,
    ) -> Option<Choice> {
        if self.mind.library.uses.select_option {
            let Course { choice, slots, .. } =
                self.courses(heading, &intention.slots[base..], intention).into_iter().next()?;
            intention.slots.splice(base.., slots);
            return Some(choice);
        }
        let plans = self.plans_for(heading, intention);
        plans.into_iter().find_map(|(plan, owner)| {
            Some(Choice { bound: self.try_plan(&plan, heading, intention, base, owner)?, plan })
        })
    }

    pub(super) fn plans_for(
        &self,
        heading: &Heading,
        intention: &Intention,
    ) -> Vec<(Shared<Plan>, Option<Owner>)> {
        let mut plans = super::subplans::in_scope(intention, heading.kind, heading.pred);
        plans.extend(
            self.mind.library.candidates(heading.kind, heading.pred).iter().map(|plan| (plan.clone(), None)),
        );
        plans
    }

    /// If the plan's trigger matches, and its context holds, completes its frame and
    /// tells which slots that bound.
    #[inline(never)]
    pub(super) fn try_plan(
        &mut self,
        plan: &Plan,
        heading: &Heading,
        intention: &mut Intention,
        base: usize,
        owner: Option<Owner>,
    ) -> Option<u64> {
        let (env, occasion) = (heading.env_for(plan), Occasion { heading, slots: &intention.slots[base..] });
        let mut session = self.machine.session(occasion.slots);
        let mut applies = occasion.enter(plan, plan.slots, &mut session);
        if let (true, Some(owner)) = (applies, owner) {
            applies = super::subplans::inherit(&mut session, plan, env, intention, owner);
        }
        if let (true, Some(context)) = (applies, &plan.context) {
            applies = session.solve(
                context,
                env,
                self.memory,
                scope!(self, intention.if_started(), Some(occasion)),
            );
        }
        let mut bound = None;
        if applies {
            session.save();
            bound = Some(self.machine.commit(&mut intention.slots, base));
        }
        self.relay(|| plan.trigger_span());
        bound
    }

    /// Each solution of each plan's context, in order, for an event that is laid out in `frame`. A context that
    /// draws a number could go on for ever, so it gives only its first.
    pub(super) fn courses(
        &mut self,
        heading: &Heading,
        frame: &[Option<Term>],
        intention: &Intention,
    ) -> Vec<Course> {
        let (occasion, mut courses) = (Occasion { heading, slots: frame }, Vec::with_capacity(8));
        let most = self.machine.limits.memory_bytes() / 1024;
        for (plan, owner) in self.plans_for(heading, intention) {
            let (env, random, mut session) =
                (heading.env_for(&plan), self.memory.random, self.machine.session(frame));
            if occasion.enter(&plan, plan.slots, &mut session)
                && owner
                    .is_none_or(|owner| super::subplans::inherit(&mut session, &plan, env, intention, owner))
            {
                let (context, scope) =
                    ((plan.context.as_deref(), env), scope!(self, intention.if_started(), Some(occasion)));
                session.each_frame(context, frame, self.memory, scope, |slots, bound, bindings, memory| {
                    let rank = plan
                        .rank
                        .as_ref()
                        .map(|rank| rank.each_ref().map(|operand| bindings.export_operand(operand, env)));
                    courses.push(Course { choice: Choice { plan: plan.clone(), bound }, slots, rank });
                    courses.len() <= most && memory.random == random
                });
            }
            if courses.len() > most {
                self.machine.exceed(self.machine.limits.too_large());
            }
            self.relay(|| plan.trigger_span());
        }
        if self.mind.library.uses.select_option {
            courses.retain(|course| self.is_selected(&course.choice.plan, &course.slots, heading, intention));
        }
        courses
    }

    /// Asks the agent's `select__option(Event, Intention, Plan, Unifier)` rules.
    fn is_selected(&mut self, plan: &Plan, slots: &Slots, heading: &Heading, intention: &Intention) -> bool {
        let (env, occasion) = (heading.env_for(plan), Occasion { heading, slots });
        let mut session = self.machine.session(slots);
        let id = Term::number(intention.if_started().map_or(-1.0, |intention| intention.id.into()));
        let trigger = Term::trigger(heading.kind, occasion.literal());
        let args = [
            trigger,
            id,
            session.resolve(&plan.source, env),
            crate::actions::unifier(plan, env, &mut session),
        ];
        let question = Term::structure(atom!("select__option"), args);
        let selected =
            session.solve_term(question, self.memory, scope!(self, intention.if_started(), Some(occasion)));
        self.relay(|| plan.trigger_span());
        selected
    }

    /// Rule AddIM.
    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        intention: &mut Intention,
        mut base: usize,
        choice: Choice,
        heading: Heading,
        sequel: Sequel,
    ) {
        let Choice { plan, bound } = choice;
        if self.mind.library.uses.meta_events | self.desk.is_watched {
            self.announce_start(
                &plan,
                intention,
                Occasion { heading: &heading, slots: &intention.slots[base..] },
                &sequel,
            );
        }
        let extra = |returns: Return| Box::new(Extra { returns, ..Extra::default() });
        let extra = match sequel {
            Sequel::Call | Sequel::Apart(_) | Sequel::Refused | Sequel::Reaction => None,
            Sequel::Recovery(returns) => Some(extra(*returns)),
            Sequel::TailCall(answer) => {
                base = intention.drop_top_under(base);
                answer.map(|answer| extra(Return { answer: Some(answer), depth: None }))
            }
        };
        let (is_atomic, env) = (plan.is_atomic || intention.is_atomic(), heading.env_for(&plan));
        let (pc, base) = (plan.body.entry, base as u32);
        intention.frames.push(Frame {
            code: plan,
            heading,
            pc,
            base,
            env,
            outputs: 0,
            bound_at_entry: bound,
            is_atomic,
            extra,
        });
        if intention.frames.len() > self.machine.limits.depth as usize {
            self.machine.exceed(self.machine.limits.too_deep());
            self.relay(|| intention.span());
        }
    }

    #[cold]
    fn announce_start(&mut self, plan: &Plan, intention: &Intention, occasion: Occasion, sequel: &Sequel) {
        if self.desk.is_watched {
            self.tell_of_adoption(plan, intention, occasion, matches!(sequel, Sequel::TailCall(_)));
        }
        if !self.mind.library.uses.meta_events {
            return;
        }
        if occasion.heading.kind == TriggerKind::ACHIEVE {
            self.mind.goal_changed(&occasion.to_trigger(), "executing", None);
        }
        if matches!(sequel, Sequel::TailCall(_)) {
            self.goal_finished(intention, intention.frames.len() - 1, Some("achieved"));
        }
    }
}

/// The variable in a slot.
#[inline]
pub(super) fn slot(index: u32) -> Term {
    Term::variable(Variable::anonymous(index))
}
