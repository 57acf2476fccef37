//! The reasoning cycle. Each takes one message, one event and one step, as Jason's does.

use mopsus_logic::{Notice, atom};
use mopsus_syntax::{Change, Diagnostic, Span};

use super::{Event, Intention, Mind, Turn};
use crate::{Effect, Rest, Unhandled};

impl Turn<'_> {
    /// Reasons until there is nothing to do, a request ends the turn, or `cycles` have passed.
    pub fn run(mut self, cycles: u32) -> Rest {
        (self.desk.ends_turn, self.desk.is_watched) = (false, self.society.watch(self.mind.id).is_some());
        let uses = self.mind.library.uses;
        if uses.concepts {
            self.take_in_percepts();
        }
        let may_foresee = uses.questions || self.mind.foresight.is_some();
        if self.desk.is_watched {
            self.run_watched(
                cycles,
                if may_foresee { Self::cycle_with_foresight } else { Self::extended_cycle },
            )
        } else if may_foresee {
            self.run_cycles(cycles, Self::cycle_with_foresight)
        } else if uses.concepts || uses.foresight || uses.preemption {
            self.run_cycles(cycles, Self::extended_cycle)
        } else {
            self.run_cycles(cycles, Self::cycle::<false>)
        }
    }

    #[inline(always)]
    pub(super) fn run_cycles(
        mut self,
        cycles: u32,
        mut cycle: impl FnMut(&mut Self, &mut usize) -> bool,
    ) -> Rest {
        let (start, mut requeued) = (self.memory.now, 0);
        while self.memory.now - start < cycles.into() && !self.desk.ends_turn {
            if !(cycle(&mut self, &mut requeued) || self.mind.policy.is_some() && self.revive_policy()) {
                self.fall_asleep();
                return Rest::Asleep;
            }
            self.memory.now += 1;
        }
        Rest::Awake
    }

    /// A mind without goals outlasts `.drop_all_intentions`. Tells whether it had to start again.
    #[inline(never)]
    fn revive_policy(&mut self) -> bool {
        let agenda = &self.mind.agenda;
        let is_gone =
            agenda.events.is_empty() && !agenda.intentions().any(|(intention, _)| intention.is_of_policy());
        if is_gone {
            self.start(&atom!("start").scoped(atom!("mopsus")));
        }
        is_gone
    }

    #[inline(never)]
    pub(super) fn extended_cycle(&mut self, requeued: &mut usize) -> bool {
        self.cycle::<true>(requeued)
    }

    /// Tells whether anything happened. `requeued` counts the events put back since something last did.
    /// An agent that only uses Jason's language pays for none of what is `EXTENDED`.
    #[inline(always)]
    fn cycle<const EXTENDED: bool>(&mut self, requeued: &mut usize) -> bool {
        let uses = self.mind.library.uses;
        if uses.dozing {
            self.stir();
        }
        let sensed = !self.mind.mailbox.is_empty() && self.read_mail();
        if EXTENDED && sensed && uses.concepts {
            self.update_concepts();
        }
        let has_waits = self.mind.agenda.parked().is_some();
        let woke = has_waits && self.attend_to_waiting();
        let preempted = EXTENDED && uses.preemption && self.watch_option();
        let deliberated = self.deliberate();
        if EXTENDED && (uses.foresight || uses.questions) && self.mind.is_pondering() {
            return true;
        }
        let satisfied = uses.goal_conditions && self.end_satisfied_goals();
        let refused = has_waits
            && self.mind.agenda.parked().is_some_and(|parked| parked.refused.is_some())
            && self.refuse_action();
        let acted = self.act::<EXTENDED>();
        if !self.desk.commands.is_empty() {
            self.obey();
        }
        let derived = EXTENDED && uses.concepts && self.update_concepts();
        if sensed || derived || woke || preempted || deliberated || satisfied || refused || acted {
            *requeued = 0;
            return true;
        }
        // Once every unhandled event has gone round with no change, trying them again is no use.
        *requeued += 1;
        self.mind.settings.unhandled == Unhandled::Requeue && *requeued < self.mind.agenda.events.len()
    }

    /// Rules SelEv to AddIM: finds a plan for the next event. Events from outside that have none are
    /// passed over at no cost.
    #[inline(always)]
    fn deliberate(&mut self) -> bool {
        while let Some(event) = self.mind.agenda.next_event() {
            if let Some(delay) = &mut self.mind.mail_delay {
                *delay = delay.saturating_sub(1);
            }
            match self.consider(event) {
                None => return true,
                Some(unhandled) if self.mind.settings.unhandled == Unhandled::Requeue => {
                    self.mind.agenda.push_event(unhandled);
                    break;
                }
                Some(_) => {}
            }
        }
        // Mail that waited behind the events just passed over can now be read.
        self.mind.mail_delay == Some(0) && self.mind.agenda.atomic_waiting == 0
    }

    /// Deals with one event. Gives it back if it is from outside, and nothing comes of it.
    #[inline(never)]
    fn consider(&mut self, event: Event) -> Option<Event> {
        let mut unhandled = self.adopt_plan(event)?;
        let kind = unhandled.trigger.kind;
        if kind.is_goal() && kind.change() != Change::State {
            self.fail_for_want_of_plan(unhandled);
            return None;
        }
        let Some(intention) = unhandled.intention.take() else { return Some(unhandled) };
        self.carry_on(intention);
        None
    }

    /// An event raised by this step would be the next cycle's, and nothing could happen or look in between.
    /// It then need not go through the queue.
    #[inline(always)]
    pub(super) fn is_undisturbed(&self) -> bool {
        let Mind { agenda, mailbox, library, .. } = &*self.mind;
        let is_quiet =
            |_| !agenda.is_watched() && agenda.next_alarm().is_none_or(|time| time > self.memory.now + 1);
        agenda.events.is_empty()
            && mailbox.is_empty()
            && !library.uses.watches_goals()
            && agenda.parked().is_none_or(is_quiet)
    }

    /// Rules SelInt to ClrInt: runs one step of the next intention.
    #[inline(always)]
    fn act<const EXTENDED: bool>(&mut self) -> bool {
        let Some(intention) = self.mind.agenda.next_intention() else { return false };
        if EXTENDED && self.desk.is_watched {
            self.tell_of_step(&intention);
        }
        self.step(intention);
        true
    }

    /// Queues an intention, to be at its next step.
    #[inline(always)]
    pub(super) fn carry_on(&mut self, mut intention: Box<Intention>) {
        intention.advance();
        self.make_ready(intention);
    }

    #[inline(always)]
    pub(super) fn make_ready(&mut self, mut intention: Box<Intention>) {
        intention.is_urgent = intention.is_atomic();
        self.mind.agenda.push_running(intention);
    }

    #[inline(always)]
    pub(super) fn recycle(&mut self, mut intention: Box<Intention>) {
        if self.desk.spare.len() < 64 && intention.frames.capacity() <= 256 {
            intention.truncate(0);
            intention.branches.clear();
            intention.aim = None;
            (intention.wait, intention.is_suspended, intention.reacts_for) = (None, false, None);
            self.desk.spare.push(intention);
        }
    }

    #[inline(always)]
    pub(crate) fn emit(&mut self, effect: Effect) {
        self.desk.effects.push((self.mind.id, effect));
    }

    /// Passes on whatever the machine has had to say about the code at `span`.
    #[inline(always)]
    pub(crate) fn relay(&mut self, span: impl FnOnce() -> Span) {
        if !self.machine.notices.is_empty() || self.machine.exceeded.is_some() {
            self.relay_now(span());
        }
    }

    #[inline(never)]
    fn relay_now(&mut self, span: Span) {
        let mut notices = std::mem::take(&mut self.machine.notices);
        for notice in notices.drain(..) {
            match notice {
                Notice::Warning(_) if self.machine.exceeded.is_some() => {}
                Notice::Warning(title) => self.report(Diagnostic::warning(title).at(span, "")),
                output => self.emit(Effect::Output(output)),
            }
        }
        self.machine.notices = notices;
        if let Some(limit) = self.machine.exceeded.take() {
            self.emit(Effect::Exceeded(Box::new((limit, span))));
            self.desk.ends_turn = true;
        }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.emit(Effect::Report(diagnostic.into()));
    }
}
