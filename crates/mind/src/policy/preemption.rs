//! An option that takes several steps gives way to a better one: before each of its actions, and while it waits.

use mopsus_logic::{Term, atom};

use super::{Deed, Instant, Offer, Taken};
use crate::bdi::{Awaited, Intention, Turn};
use crate::{Decision, intentions, temporal};

/// On an action that an option has come to.
pub(crate) enum Verdict {
    Go,
    /// The agent first deliberates until this time.
    Pause(u64),
    Abandon,
}

impl Intention {
    /// The frame of the goal that an option has come down to.
    pub fn depth_of_option(&self) -> Option<usize> {
        let is_loop = |name: &Term| {
            name.namespace() == atom!("mopsus") && matches!(name.functor(), Some("act" | "insist"))
        };
        let depth = self.frames.iter().rposition(|frame| is_loop(&frame.heading.name))? + 1;
        Some(depth).filter(|&depth| depth < self.frames.len())
    }
}

impl Turn<'_> {
    /// Once a cycle, before any step. Tells whether it cut an option short.
    #[inline(never)]
    pub(crate) fn watch_option(&mut self) -> bool {
        let now = self.instant();
        self.think(|turn| intentions::attend(turn, now).map(|()| Offer::default()));
        let is_doubtful = |taken: &&Taken| taken.is_running && taken.confirmed != now;
        if self.mind.policy().taken.as_ref().filter(is_doubtful).is_none() {
            return false;
        }
        let mut own = self
            .mind
            .agenda
            .intentions()
            .filter(|(own, _)| own.depth_of_option().is_some() && !own.is_atomic());
        let Some(awaited) = own.next().map(|(own, _)| own.wait.as_ref().map(|wait| &wait.awaited)) else {
            return false;
        };
        let (is_waiting, is_acting) = (awaited.is_some(), matches!(awaited, Some(Awaited::Action(..))));
        drop(own);
        // An action cannot be called back.
        let is_over = !is_acting && (self.is_superseded(false) || is_waiting && self.is_outranked(now));
        if is_over {
            self.abandon_option();
        }
        is_over
    }

    /// An intention is about to wait. If it runs an option, time alone may be enough to outrank that.
    #[inline(never)]
    pub(crate) fn note_wait(&mut self, intention: &Intention) {
        if intention.depth_of_option().is_some() && self.mind.policy().is_restless {
            self.wake_in_next_tick();
        }
    }

    /// The intention of the policy is about to act.
    #[inline(never)]
    pub(crate) fn judge_action(&mut self, action: &Term, is_atomic: bool) -> Verdict {
        let Some(Taken { option, .. }) = self.mind.policy().taken.clone() else { return Verdict::Go };
        let now = self.instant();
        if self.is_censored(action, &option.layer) {
            let policy = self.mind.policy();
            policy.control.silence(option.layer, now.tick);
            policy.spent = None;
            return Verdict::Abandon;
        }
        if is_atomic {
            return Verdict::Go;
        }
        if self.is_outranked(now) {
            return Verdict::Abandon;
        }
        let is_intention = matches!(option.deed, Deed::Intention { .. });
        let Some(price) = is_intention.then(|| self.mind.policy().intentions.count_action()).flatten() else {
            return Verdict::Go;
        };
        self.think(|turn| intentions::revise_all(turn, now).map(|()| Offer::default()));
        match price {
            _ if self.is_superseded(true) => Verdict::Abandon,
            0 => {
                self.mind.policy().intentions.count_action();
                Verdict::Go
            }
            _ => Verdict::Pause((now.tick + price).saturating_mul(self.society.tick_length())),
        }
    }

    fn is_superseded(&mut self, has_deliberated: bool) -> bool {
        let taken = self
            .mind
            .policy()
            .taken
            .as_ref()
            .filter(|taken| matches!(taken.option.deed, Deed::Intention { .. }));
        let goals = taken.map(|taken| (taken.option.subject.clone(), taken.favourite.clone()));
        goals.is_some_and(|(goal, favourite)| {
            intentions::is_superseded(self, &goal, &favourite, has_deliberated)
        })
    }

    /// If it is, the better options are kept for the next deliberation.
    fn is_outranked(&mut self, now: Instant) -> bool {
        let taken = self.mind.policy().taken.as_mut().filter(|taken| taken.confirmed != now);
        let Some(taken) = taken else { return false };
        taken.confirmed = now;
        let rival = taken.option.clone();
        let has_list = self.mind.library.declared.layers.has_list();
        if has_list
            && self.listed_layers().is_ok_and(|listed| listed.iter().all(|(layer, _)| *layer != rival.layer))
        {
            return true;
        }
        if self.mind.policy().control.is_vertical {
            return false;
        }
        temporal::open_state(self);
        let now = self.instant();
        let options = self.think(|turn| turn.rank_layers(now, Some(&rival)));
        let is_outranked = !options.is_empty();
        if is_outranked {
            self.keep_options(options, now);
        }
        is_outranked
    }

    /// Its goal ends where it stands, and the mind chooses again.
    pub(crate) fn abandon_option(&mut self) {
        let Some(taken) = &mut self.mind.policy().taken else { return };
        taken.is_running = false;
        let subject = taken.option.subject.clone();
        self.mind.policy().control.answered = None;
        self.note_decision(|| Decision::about("interrupt", &subject, []));
        self.end_frames(Intention::depth_of_option);
    }
}
