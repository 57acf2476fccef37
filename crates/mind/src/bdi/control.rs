//! Dropping, ending, suspending and resuming goals, wherever their intentions are.

use mopsus_logic::{Term, atom};
use mopsus_syntax::{Change, Prefix, TriggerKind};

use super::event::Sequel;
use super::failure::Failure;
use super::intention::Return;
use super::{Alarm, Awaited, Event, Intention, Trigger, Turn, Wait};
use crate::Message;

/// What an internal action asks for that changes intentions. Goals are portable patterns.
#[derive(Debug)]
pub(crate) enum Command {
    /// The step is not over until this is.
    Wait(Wait),
    DropIntention(u32),
    DropIntentions(Term),
    DropEvents(Term),
    /// Drops the intentions whose current plan has this goal among its steps.
    DropFuture(Term),
    /// All but this one, which asked.
    DropAllIntentions(Option<u32>),
    DropAllEvents {
        only_goals: bool,
    },
    Succeed(Term),
    /// Ends the frame of an intention at this depth.
    Done(u32, usize),
    Fail(Term),
    SuspendIntention(u32),
    Suspend(Term),
    Resume(Term),
    /// Does what a message asks, as the agent would with no plans for mail.
    Handle(Message),
}

/// Where a goal was found.
enum Found {
    /// In the frame at this depth.
    Frame(Box<Intention>, usize),
    /// Still waiting for a plan.
    Event(Event),
}

impl Turn<'_> {
    /// Ends a step whose internal action left commands. They treat its intention like any other.
    #[cold]
    pub(super) fn obey_step(&mut self, mut intention: Box<Intention>) {
        if let Some(Command::Wait(wait)) =
            self.desk.commands.pop_if(|command| matches!(command, Command::Wait(_)))
        {
            return self.wait(intention, wait);
        }
        let id = intention.id;
        intention.advance();
        self.make_ready(intention);
        self.obey();
        let own = self
            .mind
            .agenda
            .running
            .edit(|running| running.remove(running.iter().rposition(|intention| intention.id == id)?));
        if let Some(intention) = own {
            self.proceed(intention);
        }
    }

    #[cold]
    pub(super) fn obey(&mut self) {
        for command in std::mem::take(&mut self.desk.commands) {
            match command {
                Command::Wait(_) => {}
                Command::DropIntention(id) => self.drop_intentions(|intention| intention.id == id),
                Command::DropIntentions(goal) => self.drop_goals(&goal, true, false),
                Command::DropEvents(goal) => self.drop_goals(&goal, false, true),
                Command::DropFuture(goal) => self.drop_future(&goal),
                Command::DropAllIntentions(spared) => {
                    self.drop_intentions(|intention| Some(intention.id) != spared);
                    self.mind.agenda.cancel_alarms(|alarm| matches!(alarm, Alarm::Raise(_)));
                }
                Command::DropAllEvents { only_goals } => {
                    self.sweep(
                        |_, _| None,
                        |_, trigger, _| !only_goals || trigger.kind.is_goal(),
                        Self::discard,
                    );
                }
                Command::Succeed(goal) => self.sweep_goals(&goal, true, true, Self::succeed),
                Command::Done(id, depth) => self.end_frame(id, depth),
                Command::Fail(goal) => {
                    self.fail_in_queue(&goal);
                    self.fail_goals(&goal, None, || Failure::Ordered);
                }
                Command::SuspendIntention(id) => self.sweep(
                    |_, intention| (intention.id == id).then_some(0),
                    |_, _, _| false,
                    Self::suspend,
                ),
                Command::Suspend(goal) => self.suspend_goals(&goal),
                Command::Resume(goal) => self.resume(&goal),
                Command::Handle(message) => self.handle(message),
            }
        }
    }

    /// Takes out each intention in which `in_frames` finds a frame, and each other event that `in_event`
    /// accepts, and hands it to `then`. A running intention that is queued again keeps its place.
    fn sweep(
        &mut self,
        mut in_frames: impl FnMut(&mut Self, &Intention) -> Option<usize>,
        mut in_event: impl FnMut(&mut Self, &Trigger, Option<&Intention>) -> bool,
        mut then: impl FnMut(&mut Self, Found),
    ) {
        let mut found = Vec::new();
        let mut sift = |turn: &mut Self, event: Event| {
            match event.intention.as_ref().and_then(|intention| in_frames(turn, intention)) {
                Some(depth) => found.extend(event.intention.map(|intention| Found::Frame(intention, depth))),
                None if in_event(turn, &event.trigger, event.intention.as_deref()) => {
                    found.push(Found::Event(event))
                }
                None => return Some(event),
            }
            None
        };
        for event in self.mind.agenda.events.take_all() {
            sift(self, event).into_iter().for_each(|kept| self.mind.agenda.events.push_back(kept));
        }
        let held = std::mem::take(&mut self.mind.agenda.parked_mut().held);
        self.mind.agenda.parked_mut().held = held.into_iter().filter_map(|event| sift(self, event)).collect();

        let waiting = std::mem::take(&mut self.mind.agenda.parked_mut().waiting);
        let hits: Vec<_> = waiting
            .values()
            .filter_map(|intention| Some((intention.id, in_frames(self, intention)?)))
            .collect();
        self.mind.agenda.parked_mut().waiting = waiting;
        found.extend(
            hits.into_iter()
                .filter_map(|(id, depth)| Some(Found::Frame(self.mind.agenda.unpark(id)?, depth))),
        );

        let (running, mut places) = (self.mind.agenda.running.take_all(), Vec::new());
        for intention in running {
            places.push(intention.id);
            match in_frames(self, &intention) {
                Some(depth) => found.push(Found::Frame(intention, depth)),
                None => self.mind.agenda.running.push_back(intention),
            }
        }
        let untouched = self.mind.agenda.running.len();
        // Of the branches of one fork that end together, only one goes on.
        let mut ended_forks = Vec::new();
        for mut found in found {
            if let Found::Frame(intention, depth) = &mut found {
                let shared = intention
                    .branches
                    .iter()
                    .filter(|branch| branch.depth >= *depth)
                    .map(|branch| branch.fork)
                    .next();
                if shared.is_some_and(|fork| {
                    ended_forks.contains(&fork) && !self.mind.agenda.parked_mut().forks.contains_key(&fork)
                }) {
                    continue;
                }
                ended_forks.extend(shared);
            }
            then(self, found);
        }
        if self.mind.agenda.running.len() > untouched {
            let places: rustc_hash::FxHashMap<u32, usize> = places.into_iter().zip(0..).collect();
            let place = |intention: &Intention| {
                (!intention.is_urgent, places.get(&intention.id).copied().unwrap_or(usize::MAX))
            };
            self.mind
                .agenda
                .running
                .edit(|running| running.make_contiguous().sort_by_key(|intention| place(intention)));
        }
    }

    /// The lowest frame that pursues a goal which unifies with `pattern`.
    fn frame_with_goal(&mut self, intention: &Intention, pattern: &Term) -> Option<usize> {
        (0..intention.frames.len()).find(|&depth| {
            intention.occasion(depth).may_be_goal(pattern) && {
                let mut session = self.machine.session(&[]);
                let (pattern, goal) = (session.import(pattern), intention.goal(depth, &mut session));
                session.unify(pattern, goal)
            }
        })
    }

    fn is_goal(&mut self, trigger: &Trigger, pattern: &Term) -> bool {
        trigger.may_be_goal(pattern) && self.machine.unifiable(pattern, &trigger.literal.to_term())
    }

    fn sweep_goals(
        &mut self,
        goal: &Term,
        in_frames: bool,
        in_events: bool,
        then: impl FnMut(&mut Self, Found),
    ) {
        self.sweep(
            |turn, intention| in_frames.then(|| turn.frame_with_goal(intention, goal))?,
            |turn, trigger, _| in_events && turn.is_goal(trigger, goal),
            then,
        );
    }

    pub(super) fn drop_goals(&mut self, goal: &Term, in_frames: bool, in_events: bool) {
        self.sweep_goals(goal, in_frames, in_events, Self::discard);
    }

    pub(super) fn drop_intentions(&mut self, doomed: impl Fn(&Intention) -> bool) {
        self.sweep(|_, intention| doomed(intention).then_some(0), |_, _, _| false, Self::discard);
    }

    fn drop_future(&mut self, goal: &Term) {
        let will_adopt = |turn: &mut Self, intention: &Intention| {
            let mut steps = intention.top().plan().parts().body.steps().filter_map(Term::as_step);
            let adopts = |(prefix, operand, _)| {
                matches!(prefix, Prefix::Achieve | Prefix::AchieveApart)
                    && turn.machine.unifiable(operand, goal)
            };
            steps.any(adopts).then_some(0)
        };
        self.sweep(will_adopt, |_, _, _| false, Self::discard);
    }

    fn discard(&mut self, found: Found) {
        let (Found::Frame(intention, _) | Found::Event(Event { intention: Some(intention), .. })) = found
        else {
            return;
        };
        for depth in (0..intention.frames.len())
            .rev()
            .filter(|&depth| intention.frames[depth].heading.kind.adopts_goal())
        {
            self.goal_finished(&intention, depth, Some("dropped"));
        }
        self.recycle(intention);
    }

    /// The goal ends with no results, and whatever called it goes on.
    fn succeed(&mut self, found: Found) {
        let mut intention = match found {
            Found::Frame(intention, depth)
                if intention.reacts_for.is_some_and(|(_, owner)| depth <= owner) =>
            {
                return;
            }
            Found::Frame(mut intention, depth) => {
                self.goal_finished(&intention, depth, Some("achieved"));
                self.leave_forks(&mut intention, depth, false);
                let left =
                    intention.frames[depth].returns().and_then(|returns| returns.depth).unwrap_or(depth);
                intention.truncate(left);
                intention
            }
            Found::Event(Event { trigger, intention, .. }) => {
                ["achieved", "finished"]
                    .into_iter()
                    .for_each(|state| self.mind.goal_changed(&trigger, state, None));
                let Some(intention) = intention else { return };
                intention
            }
        };
        (intention.wait, intention.is_suspended) = (None, false);
        intention.advance();
        self.proceed(intention);
    }

    /// Ends a frame as achieved, and with it the reactions that its sub-plans started.
    pub(super) fn end_frame(&mut self, id: u32, depth: usize) {
        self.drop_intentions(|intention| {
            intention.reacts_for.is_some_and(|(parent, owner)| parent == id && owner >= depth)
        });
        let is_there = |intention: &Intention| intention.id == id && depth < intention.frames.len();
        self.end_frames(|intention| is_there(intention).then_some(depth));
    }

    /// Ends as achieved each frame that `depth_in` finds.
    pub(crate) fn end_frames(&mut self, depth_in: impl Fn(&Intention) -> Option<usize>) {
        self.sweep(|_, intention| depth_in(intention), |_, _, _| false, Self::succeed);
    }

    /// An event for the goal keeps its place in the queue, as one for its failure plan, if it has such a plan.
    fn fail_in_queue(&mut self, goal: &Term) {
        let (removal, nobody) = (TriggerKind::ACHIEVE.with(Change::Removed), Intention::default());
        for mut event in self.mind.agenda.events.take_all() {
            let intention = event.intention.as_deref().unwrap_or(&nobody);
            if self.is_goal(&event.trigger, goal)
                && self.frame_with_goal(intention, goal).is_none()
                && self.has_plans(removal, event.trigger.literal.pred, intention)
            {
                let returns = Return { answer: None, depth: Some(intention.frames.len()) };
                self.mind.goal_changed(&event.trigger, "failed", Some(Failure::Ordered.reason()));
                (event.trigger.kind, event.sequel) = (removal, Sequel::Recovery(Box::new(returns)));
            }
            self.mind.agenda.events.push_back(event);
        }
    }

    /// Fails the goal in every intention, or only in the one named.
    pub(super) fn fail_goals(&mut self, goal: &Term, only: Option<u32>, failure: fn() -> Failure) {
        let is_meant =
            |intention: Option<&Intention>| only.is_none() || only == intention.map(|intention| intention.id);
        self.sweep(
            |turn, intention| is_meant(Some(intention)).then(|| turn.frame_with_goal(intention, goal))?,
            |turn, trigger, intention| is_meant(intention) && turn.is_goal(trigger, goal),
            |turn, found| match found {
                Found::Frame(mut intention, depth) => {
                    (intention.wait, intention.is_suspended) = (None, false);
                    turn.fail_from(intention, depth, failure());
                }
                Found::Event(event) => turn.fail_event(event, failure()),
            },
        );
    }

    fn suspend_goals(&mut self, goal: &Term) {
        let is_hit = |turn: &mut Self, event: &Event| {
            turn.is_goal(&event.trigger, goal)
                || event.intention.as_ref().is_some_and(|own| turn.frame_with_goal(own, goal).is_some())
        };
        for mut event in self.mind.agenda.events.take_all() {
            if !is_hit(self, &event) {
                self.mind.agenda.events.push_back(event);
                continue;
            }
            event.intention.iter_mut().for_each(|intention| intention.is_suspended = true);
            self.mind.goal_changed(&event.trigger, "suspended", Some(atom!("suspend_ia").clone()));
            self.mind.agenda.parked_mut().held.push(event);
        }
        self.sweep(
            |turn, intention| (!intention.is_suspended).then(|| turn.frame_with_goal(intention, goal))?,
            |_, _, _| false,
            Self::suspend,
        );
    }

    fn suspend(&mut self, found: Found) {
        let Found::Frame(mut intention, _) = found else { return };
        intention.is_suspended = true;
        self.top_changed(&intention, "suspended", || Some(atom!("suspend_ia").clone()));
        if intention.wait.is_some() {
            self.mind.agenda.park(intention)
        } else {
            self.hold(intention, Awaited::Resumption)
        }
    }

    fn resume(&mut self, goal: &Term) {
        let resumed = || Some(atom!("resume_ia").clone());
        for mut event in std::mem::take(&mut self.mind.agenda.parked_mut().held) {
            if self.is_goal(&event.trigger, goal)
                || event.intention.as_ref().is_some_and(|own| self.frame_with_goal(own, goal).is_some())
            {
                event.intention.iter_mut().for_each(|intention| intention.is_suspended = false);
                self.mind.goal_changed(&event.trigger, "resumed", resumed());
                self.mind.post(event);
            } else {
                self.mind.agenda.parked_mut().held.push(event);
            }
        }
        let is_parked = |intention: &Intention| intention.is_suspended && intention.wait.is_some();
        self.sweep(
            |turn, intention| is_parked(intention).then(|| turn.frame_with_goal(intention, goal))?,
            |_, _, _| false,
            |turn, found| {
                let Found::Frame(mut intention, _) = found else { return };
                intention.is_suspended = false;
                turn.top_changed(&intention, "resumed", resumed);
                let wait = intention
                    .wait
                    .take_if(|wait| matches!(wait.awaited, Awaited::Resumption | Awaited::ResumptionToFail));
                match wait.map(|wait| wait.awaited) {
                    Some(Awaited::ResumptionToFail) => turn.fail(intention, Failure::Timeout),
                    Some(_) => {
                        turn.top_changed(&intention, "executing", || None);
                        turn.make_ready(intention);
                    }
                    None => {
                        turn.top_changed(&intention, "waiting", || {
                            intention.wait.as_ref().map(|wait| wait.reason(intention.id))
                        });
                        turn.mind.agenda.park(intention);
                    }
                }
            },
        );
    }
}
