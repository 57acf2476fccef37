//! Ranks the plans for an event, and takes one of them.

use std::sync::Arc;

use mopsus_logic::{Term, atom};
use mopsus_syntax::{Diagnostic, TriggerKind};

use super::{Aim, Dilemma, Outlook, Ranked};
use crate::Effect;
use crate::bdi::failure::Failure;
use crate::bdi::select::Course;
use crate::bdi::{Event, Intention, Library, Plan, Turn};

/// Mail and tests are handled by goals too, which are not the program's to foresee.
fn is_scaffolding(plan: &Plan) -> bool {
    plan.is_built_in() && plan.rank.is_none()
        || plan.label().annots().contains(atom!("test"))
        || plan.trigger_span().source().is_some_and(|source| source.url.starts_with('$'))
}

impl Turn<'_> {
    /// How the agent is to look ahead, as its beliefs now stand.
    pub(in crate::bdi) fn outlook(&mut self) -> Option<Outlook> {
        let Library { declared, strategy, is_strategy_forced, .. } = *self.mind.library;
        let minds = if is_strategy_forced { &[][..] } else { &declared.foresight.minds };
        let Some((head, span)) = self.settings(minds) else { return strategy.map(Outlook::of) };
        Outlook::read(&head, span).map_err(|error| self.emit(Effect::Broken(error))).ok()
    }

    /// Gives the event back if no plan applies.
    #[inline(never)]
    pub(in crate::bdi) fn adopt_with_foresight(&mut self, event: Event) -> Option<Event> {
        let (kind, pred) = (event.trigger.kind, event.trigger.literal.pred);
        let Some(outlook) = self.outlook() else { return self.adopt_first_plan(event) };
        let (plans, aim) = (
            self.mind.library.candidates(kind, pred),
            event.intention.as_ref().and_then(|own| own.live_aim()),
        );
        let is_outermost = || {
            // What a mind insists on has been foreseen already.
            let first = event
                .intention
                .as_ref()
                .filter(|own| own.is_of_policy())
                .map(|own| &own.frames[0].heading.name);
            first.is_none_or(|name| name.stem() != atom!("insist"))
                && outlook.foresees(&event.trigger.literal.term)
                && !plans.iter().any(|plan| is_scaffolding(plan))
        };
        if kind == TriggerKind::ACHIEVE
            && (aim.is_some() && outlook.strategy != super::Strategy::None || is_outermost())
        {
            return self.pause(event, aim, outlook);
        }
        if !self.mind.library.uses.subplans && plans.iter().all(|plan| plan.rank.is_none()) {
            return self.adopt_first_plan(event);
        }
        let Some(best) = self.rank(&event).into_iter().next() else { return Some(event) };
        self.adopt(event, best.course, None);
        None
    }

    pub(super) fn pause(&mut self, event: Event, aim: Option<Aim>, outlook: Outlook) -> Option<Event> {
        // A context can ask about the future only within a cycle.
        let options = (!self.society.is_imagined() || self.desk.may_ask).then(|| self.rank(&event));
        if options.as_ref().is_some_and(Vec::is_empty) {
            return Some(event);
        }
        let foresight = self.mind.foresight();
        foresight.last_aim += u32::from(aim.is_none());
        foresight.dilemma = Some(Dilemma {
            goal: event.trigger.literal.term.clone(),
            aim: aim.map_or(foresight.last_aim, |aim| aim.serial),
            is_outermost: aim.is_none(),
            outlook,
            options: options.map(Arc::from),
        });
        self.mind.agenda.events.push_front(event);
        self.emit(Effect::Ponder);
        self.desk.ends_turn = true;
        None
    }

    /// By preference plus cost, and then in the order of the plans and of their solutions.
    pub(in crate::bdi) fn rank(&mut self, event: &Event) -> Vec<Ranked> {
        let (mut frame, nobody) = (Vec::new(), Intention::default());
        let heading = event.trigger.clone().lay_out(&mut frame);
        let courses = self.courses(&heading, &frame, event.intention.as_deref().unwrap_or(&nobody));
        let mut ranked: Vec<Ranked> = courses.into_iter().map(|course| self.rate(course)).collect();
        ranked.sort_by(|one, other| (one.preference + one.cost).total_cmp(&(other.preference + other.cost)));
        // A context may have several proofs of one solution.
        ranked.dedup_by(|one, other| {
            one.course.choice.plan.is(&other.course.choice.plan) && one.course.slots == other.course.slots
        });
        ranked
    }

    fn rate(&mut self, course: Course) -> Ranked {
        let mut numbers = [0.0, 1.0];
        for (number, value) in numbers.iter_mut().zip(course.rank.iter().flatten()) {
            match value.as_number().filter(|value| !value.is_nan()) {
                Some(value) => *number = value,
                None => {
                    let warning = Diagnostic::warning(format!(
                        "a plan's preference and cost are numbers, and `{value}` is not"
                    ));
                    self.report(warning.at(course.choice.plan.start(), format!("{number} stands for it")));
                }
            }
        }
        Ranked { preference: numbers[0], cost: numbers[1], course }
    }

    /// `aim` is the serial number of the goal, if it is an outermost one.
    fn adopt(&mut self, mut event: Event, course: Course, aim: Option<u32>) {
        let fresh = || Box::new(Intention { id: self.mind.agenda.new_id(), ..Intention::default() });
        let mut intention = event.intention.take().unwrap_or_else(fresh);
        let base = intention.slots.len();
        let heading = event.trigger.lay_out(&mut intention.slots);
        let pred = heading.pred;
        intention.slots.splice(base.., course.slots);
        self.push_frame(&mut intention, base, course.choice, heading, event.sequel);
        let depth = intention.frames.len() as u32 - 1;
        intention.aim =
            aim.map(|serial| Aim { serial, depth, pred, since: self.memory.now }).or(intention.aim);
        self.make_ready(intention);
    }

    pub(super) fn options(&mut self) -> Arc<[Ranked]> {
        let mut dilemma = self.mind.foresight().dilemma.take().expect("it has a dilemma");
        let options = dilemma.options.get_or_insert_with(|| {
            let event = self.mind.agenda.events.pop_front().expect("a dilemma has its event");
            let ranked = self.rank(&event);
            self.mind.agenda.events.push_front(event);
            ranked.into()
        });
        let options = options.clone();
        self.mind.foresight().dilemma = Some(dilemma);
        options
    }

    fn take_dilemma(&mut self) -> (Dilemma, Event) {
        self.mind
            .foresight()
            .dilemma
            .take()
            .zip(self.mind.agenda.events.pop_front())
            .expect("it has a dilemma")
    }

    pub(super) fn choose(&mut self, option: usize) {
        let options = self.options();
        let (dilemma, event) = self.take_dilemma();
        if let Some(chosen) = options.get(option) {
            return self.adopt(event, chosen.course.clone(), dilemma.is_outermost.then_some(dilemma.aim));
        }
        let aimed = event.intention.as_ref().and_then(|own| Some((own, own.live_aim()?)));
        if aimed.is_none_or(|(own, aim)| own.stands_for(aim, own.frames.len(), event.trigger.literal.pred)) {
            self.record_failure(dilemma.aim, "no_applicable");
        }
        self.fail_for_want_of_plan(event);
    }

    pub(super) fn give_up(&mut self, failure: Failure) {
        let (_, mut event) = self.take_dilemma();
        let Some(aim) = event.intention.as_ref().and_then(|own| own.live_aim()) else {
            return self.fail_event(event, failure);
        };
        self.fail_from(event.intention.take().expect("it has the aim"), aim.depth as usize, failure);
    }

    fn record_failure(&mut self, aim: u32, error: &str) {
        if self.society.is_imagined() {
            let error = Term::atom(if error.is_empty() { "fail_goal" } else { error });
            self.mind.foresight().failures.push((aim, Term::structure(atom!("failure"), [error])));
            self.desk.ends_turn = true;
        }
    }

    /// A plan of the intention has failed, and the failure plan for the frame `handled` is to run. One for a
    /// subgoal is a way to the goal like any other, but one for the goal itself means that the goal has failed.
    #[cold]
    pub(in crate::bdi) fn note_failure(
        &mut self,
        intention: &mut Intention,
        handled: Option<usize>,
        failure: &Failure,
    ) {
        let Some(aim) = intention.live_aim() else { return };
        let inner = handled.filter(|&depth| depth > aim.depth as usize);
        if inner.is_none_or(|depth| intention.stands_for(aim, depth, intention.frames[depth].heading.pred)) {
            self.record_failure(aim.serial, failure.describe(&Term::nil()).0);
        }
        intention.aim = inner.and(intention.aim);
    }

    /// The intention is about to have only `left` frames. What it does after its aim is no part of that future.
    #[inline(never)]
    pub(in crate::bdi) fn note_return(&mut self, intention: &mut Intention, left: usize) {
        if intention.aim.take_if(|aim| left <= aim.depth as usize).is_some() && self.society.is_imagined() {
            self.desk.ends_turn = true;
        }
    }
}
