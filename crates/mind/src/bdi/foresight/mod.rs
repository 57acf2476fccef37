//! An agent's side of foresight (Hübner and others, on anticipatory BDI agents).
//!
//! The agent ranks its options. Where one is to be chosen for a foreseen goal, it leaves the event at the front
//! of its queue and ends its turn with a [`Dilemma`]. The run, which alone can fork the world, settles that.

mod choosing;
mod digests;
mod questions;
mod settings;
mod vigil;

use std::sync::Arc;

pub use digests::Standpoint;
use mopsus_logic::{Asker, Digest, Pred, Random, Term};
pub(crate) use questions::FUTURE;
pub use questions::Question;
pub(crate) use settings::Declared;
pub use settings::{Outlook, Strategy};

use super::failure::Failure;
use super::select::Course;
use super::{Intention, Mind, Turn, scope};
use crate::{Agent, Society, Worker};

#[derive(Clone, Debug, Default)]
pub(crate) struct Foresight {
    dilemma: Option<Dilemma>,
    last_aim: u32,
    /// In an imagined future, each aim that has failed, with why.
    failures: Vec<(u32, Term)>,
    question: Option<Question>,
    /// For the cycle that asked, when it runs again.
    answers: Vec<(Question, Option<Term>)>,
    /// When that cycle first ran. It runs again as at that time, so that it asks the same.
    asked_at: Option<u64>,
    vigil: Option<vigil::Vigil>,
}

/// The outermost foreseen goal of an intention.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    serial: u32,
    /// Its frame, which a last call of the same goal takes over.
    depth: u32,
    pred: Pred,
    /// When it was adopted.
    since: u64,
}

/// A plan is to be chosen on the way to a foreseen goal.
#[derive(Clone, Debug)]
pub struct Dilemma {
    pub goal: Term,
    /// The serial number of the outermost goal, which `is_outermost` says that this is.
    pub aim: u32,
    pub is_outermost: bool,
    pub outlook: Outlook,
    /// Best first. An imagined agent ranks them only if asked.
    options: Option<Arc<[Ranked]>>,
}

impl Dilemma {
    /// It is the choice of a mind without goals.
    pub fn is_goalless(&self) -> bool {
        self.goal.namespace() == mopsus_logic::atom!("mopsus")
    }
}

/// One option of a dilemma.
#[derive(Debug)]
pub struct Ranked {
    pub preference: f64,
    pub cost: f64,
    pub(super) course: Course,
}

impl Ranked {
    pub fn label(&self) -> &Term {
        self.course.choice.plan.label().bare()
    }

    /// Of the plan and its bindings.
    pub fn digest(&self) -> Digest {
        digests::of_slots(digests::of_plan(&self.course.choice.plan), &self.course.slots)
    }
}

impl Intention {
    /// A goal of `pred` at `depth` only goes on with the aim, as a last call does.
    fn stands_for(&self, aim: Aim, depth: usize, pred: Pred) -> bool {
        pred == aim.pred && self.frames[aim.depth as usize..depth].iter().all(digests::is_spent)
    }

    /// Unless that goal has ended.
    fn live_aim(&self) -> Option<Aim> {
        self.aim.filter(|aim| {
            self.frames
                .get(aim.depth as usize)
                .is_some_and(|frame| frame.heading.pred == aim.pred && frame.heading.kind.adopts_goal())
        })
    }
}

impl Mind {
    #[inline]
    pub(super) fn has_dilemma(&self) -> bool {
        self.foresight.as_ref().is_some_and(|foresight| foresight.dilemma.is_some())
    }

    /// It takes no step until the run has looked ahead for it.
    #[inline]
    pub(super) fn is_pondering(&self) -> bool {
        self.foresight
            .as_ref()
            .is_some_and(|foresight| foresight.dilemma.is_some() || foresight.question.is_some())
    }

    fn foresight(&mut self) -> &mut Foresight {
        self.foresight.get_or_insert_default()
    }

    fn aims(&self) -> impl Iterator<Item = (Aim, &Intention)> {
        self.agenda.intentions().filter_map(|(intention, _)| Some((intention.live_aim()?, intention)))
    }
}

impl Agent {
    pub fn has_foresight(&self) -> bool {
        self.mind.library.uses.foresight || self.mind.library.uses.questions
    }

    /// It has a mind without goals, whether or not it has plans too.
    pub fn has_policy(&self) -> bool {
        self.mind.policy.is_some()
    }

    pub fn dilemma(&self) -> Option<&Dilemma> {
        self.mind.foresight.as_ref()?.dilemma.as_ref()
    }

    /// For what is done between its turns.
    pub(super) fn at_work<R>(
        &mut self,
        worker: &mut Worker,
        society: &dyn Society,
        work: impl FnOnce(&mut Turn) -> R,
    ) -> R {
        let Worker { machine, desk } = worker;
        society.board().into_iter().for_each(|board| self.read_board(board));
        desk.is_watched = society.watch(self.mind.id).is_some();
        let result =
            work(&mut Turn { memory: &mut self.memory, mind: &mut self.mind, machine, desk, society });
        machine.session(&[]);
        result
    }

    /// Those of its dilemma, best first.
    pub fn options(&mut self, worker: &mut Worker, society: &dyn Society) -> Arc<[Ranked]> {
        self.at_work(worker, society, |turn| turn.options())
    }

    /// Settles its dilemma. If there is no such option, the goal fails as one with no plan does.
    pub fn choose(&mut self, option: usize, worker: &mut Worker, society: &dyn Society) {
        self.at_work(worker, society, |turn| turn.choose(option));
    }

    /// Settles its dilemma by failing the outermost goal with `future_issue(issue)`.
    pub fn give_up(&mut self, issue: Term, worker: &mut Worker, society: &dyn Society) {
        self.at_work(worker, society, |turn| turn.give_up(Failure::Foreseen(issue)));
    }

    /// Each goal that it pursues with foresight: its serial number, and when it was adopted.
    pub fn aims(&self) -> impl Iterator<Item = (u32, u64)> {
        self.mind.aims().map(|(aim, _)| (aim.serial, aim.since))
    }

    /// The aim of the intention that waits for the action with this ticket.
    pub fn aim_of_action(&self, ticket: u64) -> Option<u32> {
        self.mind
            .aims()
            .find(|(_, intention)| intention.id == (ticket >> 32) as u32)
            .map(|(aim, _)| aim.serial)
    }

    /// How many goals wait for a plan to start an intention, which `outlook` would foresee.
    pub fn goals_in_waiting(&self, outlook: &Outlook) -> usize {
        let is_new = |event: &&super::Event| {
            event.intention.as_ref().is_none_or(|intention| intention.live_aim().is_none())
        };
        let goals = self
            .mind
            .agenda
            .events
            .iter()
            .filter(is_new)
            .filter(|event| event.trigger.kind == mopsus_syntax::TriggerKind::ACHIEVE);
        goals.filter(|event| outlook.foresees(&event.trigger.literal.term)).count()
    }

    /// The aims that have failed in an imagined future, each with why.
    pub fn failures(&self) -> &[(u32, Term)] {
        self.mind.foresight.as_ref().map_or(&[], |foresight| &foresight.failures)
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.memory.random
    }

    /// Forgets what has happened to it since it was `earlier`, but for what it believes.
    pub fn keep_agenda_of(&mut self, earlier: &Agent) {
        self.mind.agenda = earlier.mind.agenda.clone();
    }
}

impl Turn<'_> {
    pub(crate) fn ask<R>(&mut self, span: mopsus_syntax::Span, asking: impl FnOnce(&mut Asker) -> R) -> R {
        let answer =
            asking(&mut Asker { machine: self.machine, memory: self.memory, host: scope!(self, None, None) });
        let blamed = self.machine.blame.span;
        self.relay(|| if span.file == 0 { blamed } else { span });
        answer
    }
}
