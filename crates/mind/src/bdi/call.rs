//! Steps that adopt a goal.

use arrayvec::ArrayVec;
use mopsus_logic::{Annots, Bindings, Operand, Pred, Term, Unsure, atom};
use mopsus_syntax::TriggerKind;

use super::body::{END, Step, Subject};
use super::event::Sequel;
use super::select::slot;
use super::{Alarm, Event, Heading, Intention, Occasion, Trigger, Turn};

/// The subgoal of `step` takes the place of the top frame.
#[inline(always)]
fn is_tail_call(intention: &Intention, step: &Step, pred: Pred, name: &Term, arity: usize) -> bool {
    let frame = intention.top();
    let own = &frame.heading;
    step.next == END
        && own.pred == pred
        && (pred != Pred::UNKNOWN || own.name == *name && own.arity as usize == arity)
        && own.kind.adopts_goal()
        && frame.extra.as_ref().is_none_or(|extra| extra.interrupted.iter().all(|(_, pc, _)| *pc == END))
}

/// How a subgoal's frame goes on the intention. If it replaces the top one, what that owes its own
/// caller is exported too, after the goal.
#[inline(always)]
fn sequel(intention: &Intention, is_tail_call: bool, bindings: &mut Bindings) -> Sequel {
    if !is_tail_call {
        return Sequel::Call;
    }
    let answer = super::finish::answer(intention, intention.frames.len() - 1);
    Sequel::TailCall(answer.map(|answer| bindings.export_more(&answer, 0)))
}

/// Starts a subgoal's frame, if each argument is ground or an unbound variable. Gives how many such variables there are.
#[inline(always)]
fn pass_directly(intention: &mut Intention, args: &[Operand], is_tail_call: bool) -> Result<u32, Unsure> {
    let (base, env, start) = (intention.top().base as usize, intention.top().env, intention.slots.len());
    let mut links = ArrayVec::<u32, 4>::new();
    for arg in args {
        let mut value = arg.value_in(&intention.slots[base..], env)?;
        if let Some(own) = value.as_variable() {
            let place = links.iter().position(|&known| known == own.index).unwrap_or(links.len());
            if place == links.len() {
                links.try_push(own.index).or(Err(Unsure))?;
            }
            value = Term::variable(own.renumbered(place as u32));
        }
        intention.slots.push(Some(value));
    }
    if is_tail_call && !super::finish::hands_on(intention, &links) {
        return Err(Unsure);
    }
    if !links.is_empty() {
        intention.grow_to(start + 2 * links.len() + args.len());
        let slots = &mut intention.slots[start..];
        (0..args.len()).rev().for_each(|arg| slots.swap(arg, arg + 2 * links.len()));
        slots.iter_mut().zip(&links).for_each(|(link, &own)| *link = Some(slot(own)));
        intention.top_mut().outputs = links.len() as u32;
    }
    Ok(links.len() as u32)
}

impl Turn<'_> {
    #[inline(never)]
    pub(super) fn call_goal(
        &mut self,
        intention: Box<Intention>,
        kind: TriggerKind,
        goal: &Subject,
        step: &Step,
    ) {
        let may_replace = self.mind.settings.tail_calls;
        let built = self.with_literal::<true, _>(&intention, goal, |literal, session, _| {
            let (outputs, term) = (session.exported().len() as u32, &literal.term);
            let replaces =
                may_replace && is_tail_call(&intention, step, literal.pred, term.name(), term.args().len());
            let sequel = sequel(&intention, replaces, session);
            (Trigger { kind, literal, variables: session.exported().len() as u32 }, outputs, sequel)
        });
        match built {
            Ok((trigger, outputs, sequel)) => {
                self.set_deadline(&trigger, Some(intention.id));
                self.await_event(intention, trigger, outputs, sequel);
            }
            Err(failure) => self.fail(intention, failure),
        }
    }

    /// As [`Turn::call_goal`] and then the next cycle's choice of a plan, when nothing can come between
    /// the two. The goal then never exists as a term or an event.
    #[inline(never)]
    pub(super) fn call_at_once(
        &mut self,
        mut intention: Box<Intention>,
        name: &Term,
        pred: Pred,
        annots: &Annots,
        args: &[Operand],
        step: &Step,
    ) {
        let (start, replaces) = (
            intention.slots.len(),
            self.mind.settings.tail_calls && is_tail_call(&intention, step, pred, name, args.len()),
        );
        let (variables, sequel) = match pass_directly(&mut intention, args, replaces) {
            Ok(variables) => (variables, if replaces { Sequel::TailCall(None) } else { Sequel::Call }),
            Err(Unsure) => {
                intention.slots.truncate(start);
                self.pass(&mut intention, args, replaces, step)
            }
        };
        let base = intention.slots.len() - args.len() - variables as usize;
        let heading = Heading {
            kind: TriggerKind::ACHIEVE,
            pred,
            name: name.clone(),
            arity: args.len() as u32,
            annots: annots.clone(),
            variables,
        };
        if let Some(choice) = self.choose_first(&heading, &mut intention, base) {
            self.push_frame(&mut intention, base, choice, heading, sequel);
            return self.make_ready(intention);
        }
        let trigger = Occasion { heading: &heading, slots: &intention.slots[base..] }.to_trigger();
        intention.slots.truncate(base);
        self.mind.post(Event { trigger, intention: Some(intention), sequel: Sequel::Refused });
    }

    /// Starts a subgoal's frame, and gives how many variables it has.
    #[inline(never)]
    fn pass(
        &mut self,
        intention: &mut Intention,
        args: &[Operand],
        is_tail_call: bool,
        step: &Step,
    ) -> (u32, Sequel) {
        let mut session = self.machine.session(intention.top_slots());
        session.export_all(args, intention.top().env, &mut self.desk.args);
        let outputs = session.exported().len() as u32;
        let sequel = sequel(intention, is_tail_call, &mut session);
        let variables = session.exported().len() as u32;
        self.relay(|| step.source.span());
        self.link_outputs(intention, outputs);
        intention.grow_to(intention.slots.len() + variables as usize);
        intention.slots.extend(self.desk.args.drain(..).map(Some));
        (variables, sequel)
    }

    /// The first `outputs` variables of the last export are to come back with values.
    #[inline(always)]
    fn link_outputs(&mut self, intention: &mut Intention, outputs: u32) {
        for &own in &self.machine.exported()[..outputs as usize] {
            intention.slots.push(Some(slot(own)));
        }
        intention.top_mut().outputs = outputs;
    }

    /// Makes `intention` wait for an event whose literal was the last export.
    #[inline(always)]
    pub(super) fn await_event(
        &mut self,
        mut intention: Box<Intention>,
        trigger: Trigger,
        outputs: u32,
        sequel: Sequel,
    ) {
        self.link_outputs(&mut intention, outputs);
        self.mind.post(Event { trigger, intention: Some(intention), sequel });
    }

    #[inline(never)]
    pub(super) fn start_goal(&mut self, intention: Box<Intention>, goal: &Subject, step: &Step) {
        match self.with_literal::<true, _>(&intention, goal, |literal, _, _| {
            Trigger::new(TriggerKind::ACHIEVE, literal)
        }) {
            Ok(trigger) => {
                self.set_deadline(&trigger, None);
                self.mind.post(Event::apart(trigger, step.source.parts()[2].clone()));
                self.proceed_to(intention, step.next);
            }
            Err(failure) => self.fail(intention, failure),
        }
    }

    #[inline(always)]
    fn set_deadline(&mut self, goal: &Trigger, intention: Option<u32>) {
        let Annots::Many(annots) = &goal.literal.annots else { return };
        let deadline =
            annots.iter().find_map(|annot| annot.args_of::<1>(atom!("hard_deadline"))?[0].as_number());
        if let Some(milliseconds) = deadline.filter(|_| goal.kind == TriggerKind::ACHIEVE) {
            let time = super::waiting::after(self.memory.now, milliseconds);
            self.mind.agenda.set_alarm(time, Alarm::Deadline(goal.literal.to_term(), intention));
        }
    }
}
