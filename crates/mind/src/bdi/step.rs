//! Rule ExecInt: runs one step of an intention, and passes the intention on to wherever it goes next.

use mopsus_logic::{Annots, Literal, Pred, Query, Session, Shared, Term, Unsure};
use mopsus_syntax::{Prefix, TriggerKind};

use super::body::{Action, Step, Subject};
use super::failure::Failure;
use super::{Intention, Plan, Turn, scope};

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn step(&mut self, mut intention: Box<Intention>) {
        let code = intention.top().code.clone();
        let Some(step) = code.body.steps.get(intention.top().pc as usize) else {
            return self.proceed(intention);
        };
        match &step.action {
            Action::Achieve { goal, apart: false } => match (&goal.fixed, &goal.args) {
                (Some((pred, annots)), Some(args)) if self.is_undisturbed() => {
                    self.call_at_once(intention, goal.operand.template.name(), *pred, annots, args, step)
                }
                _ => self.call_goal(intention, TriggerKind::ACHIEVE, goal, step),
            },
            Action::Achieve { goal, apart: true } => self.start_goal(intention, goal, step),
            Action::Test { query, goal } => match self.solve(&mut intention, query) {
                true => self.proceed_to(intention, step.next),
                false => self.ask_plans(intention, goal.as_ref(), step),
            },
            Action::Add { belief, at_end, apart } => {
                self.add_belief(intention, belief, *at_end, *apart, step)
            }
            Action::Delete { belief, apart } => self.delete_belief(intention, belief, *apart, step),
            Action::Replace(belief) => self.replace_belief(intention, belief, step),
            Action::Internal(query) => match self.solve_on_machine(&mut intention, query) {
                true if self.desk.commands.is_empty() => self.proceed_to(intention, step.next),
                true => self.obey_step(intention),
                false => {
                    let failure = self.machine.take_fault().map_or(Failure::Action, Failure::Fault);
                    self.fail(intention, failure);
                }
            },
            Action::Constraint(query) => match self.solve(&mut intention, query) {
                true => self.proceed_to(intention, step.next),
                false => self.fail(intention, Failure::Constraint),
            },
            Action::If { condition, then } => {
                let holds = self.solve(&mut intention, condition);
                self.proceed_to(intention, if holds { *then } else { step.next });
            }
            Action::While { .. } | Action::For { .. } => self.start_loop(intention, step),
            Action::Repeat(start) => self.repeat(intention, &code.body.steps[*start as usize]),
            Action::Fork { all, branches } => self.fork(intention, *all, branches),
            Action::Join => self.join(intention),
            Action::External(action) => self.act_on_world(intention, action),
            Action::Variable(variable) => self.insert_steps(intention, variable, step),
        }
        self.relay(|| step.source.span());
    }

    /// Keeps the bindings of the query's first solution in the top frame.
    #[inline(never)]
    pub(super) fn solve(&mut self, intention: &mut Intention, query: &Query) -> bool {
        let (base, env) = (intention.top().base as usize, intention.top().env);
        query
            .solve_directly(&mut intention.slots[base..], env, self.memory)
            .unwrap_or_else(|Unsure| self.solve_on_machine(intention, query))
    }

    #[inline(always)]
    fn solve_on_machine(&mut self, intention: &mut Intention, query: &Query) -> bool {
        let (base, env) = (intention.top().base as usize, intention.top().env);
        let mut session = self.machine.session(&intention.slots[base..]);
        let solved = session.solve(query, env, self.memory, scope!(self, Some(&*intention), None));
        if solved {
            session.save();
            self.machine.commit(&mut intention.slots, base);
        }
        solved
    }

    /// Builds the literal that a step is about, and hands it to `then` with the session that made it. Unless it is
    /// to be `PORTABLE`, it is in the frame's own variables.
    #[inline(always)]
    pub(super) fn with_literal<const PORTABLE: bool, R>(
        &mut self,
        intention: &Intention,
        subject: &Subject,
        then: impl FnOnce(Literal, &mut Session, &mut mopsus_logic::Memory) -> R,
    ) -> Result<R, Failure> {
        let env = intention.top().env;
        let mut session = self.machine.session(intention.top_slots());
        if let Some(prelude) = &subject.prelude {
            session.solve(prelude, env, self.memory, scope!(self, Some(intention), None));
        }
        let mut term = if PORTABLE {
            session.export_operand(&subject.operand, env)
        } else {
            session.resolve_operand(&subject.operand, env)
        };
        if subject.runs_deferred_calls && term.has_deferred_call() {
            let resolved = session.resolve(&subject.operand.template, env);
            let scope = scope!(self, Some(intention), None);
            let settled = session.run_deferred_calls(&resolved, self.memory, scope);
            term = if PORTABLE { session.export(&settled, 0) } else { session.resolve(&settled, 0) };
        }
        let literal = match &subject.fixed {
            Some((pred, annots)) => Literal { pred: *pred, term, annots: annots.clone() },
            None => computed_literal(term, self.memory)?,
        };
        Ok(then(literal, &mut session, self.memory))
    }

    /// A test goal that the beliefs do not answer goes to the `+?` plans, if there are any.
    #[inline(never)]
    fn ask_plans(&mut self, intention: Box<Intention>, goal: Option<&Subject>, step: &Step) {
        let Some(goal) = goal else { return self.fail(intention, Failure::Test) };
        let pred = match &goal.fixed {
            Some((pred, _)) => Ok(*pred),
            None => self.with_literal::<true, _>(&intention, goal, |literal, _, _| literal.pred),
        };
        match pred {
            Ok(pred) if self.has_plans(TriggerKind::TEST, pred, &intention) => {
                self.call_goal(intention, TriggerKind::TEST, goal, step)
            }
            _ => self.fail(intention, Failure::Test),
        }
    }

    /// Compiles the value of a variable, and runs its first step in the same cycle.
    #[inline(never)]
    fn insert_steps(&mut self, mut intention: Box<Intention>, variable: &Term, step: &Step) {
        let (size, env) = (intention.top_slots().len() as u32, intention.top().env);
        let value = self.machine.session(intention.top_slots()).resolve(variable, env);
        let steps = Term::step(Prefix::None, value.clone(), Term::nil(), Term::origin(step.source.span()));
        if steps.as_step().is_some_and(|(prefix, first, _)| {
            prefix == Prefix::None && (first.stem().is_variable() || !is_doable(first))
        }) {
            return self.fail(intention, Failure::NotLiteral(value));
        }
        let code = Plan::inserted(&steps, size, &mut self.memory.store.predicates);
        intention.slots.resize(intention.slots.len() + (code.slots - size) as usize, None);
        let (frame, entry) = (intention.top_mut(), code.body.entry);
        let outer = std::mem::replace(&mut frame.code, Shared::new(code, false));
        frame.extra.get_or_insert_default().interrupted.push((outer, step.next, env));
        frame.env = 0;
        frame.go_to(entry);
        if steps.is_nil() {
            self.proceed(intention)
        } else {
            mopsus_syntax::with_stack(|| self.step(intention))
        }
    }
}

fn is_doable(step: &Term) -> bool {
    step.is_literal() || matches!(step.kind(), mopsus_logic::Kind::Relation(_))
}

#[inline(never)]
fn computed_literal(term: Term, memory: &mopsus_logic::Memory) -> Result<Literal, Failure> {
    if term.as_rule().is_some() {
        return Ok(Literal { pred: Pred::UNKNOWN, term, annots: Annots::None });
    }
    if !term.is_literal() {
        return Err(Failure::NotLiteral(term));
    }
    let literal = Literal::new(&term, &memory.store.predicates);
    Ok(Literal { annots: literal.annots.or_own_source(), ..literal })
}
