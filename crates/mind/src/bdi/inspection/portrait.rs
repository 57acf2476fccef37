//! An agent's state, laid out to be read.

use mopsus_logic::{Term, atom};
use mopsus_syntax::Span;

use super::plain;
use crate::bdi::explain::abridged;
use crate::bdi::{Awaited, Intention, Plan, Standing, Turn};
use crate::{Agent, Message, Society, Worker};

/// Of a deep stack, or of a long queue, only this many are shown.
const MOST: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Portrait {
    pub events: Vec<Term>,
    pub mailbox: Vec<Message>,
    pub intentions: Vec<Pursuit>,
    pub panels: Vec<Panel>,
    pub plans: Vec<Recipe>,
    pub has_foresight: bool,
}

#[derive(Clone, Debug)]
pub struct Pursuit {
    pub id: u32,
    pub state: String,
    /// Innermost first.
    pub frames: Vec<PlanInProgress>,
    /// How many more there are.
    pub hidden: usize,
}

#[derive(Clone, Debug)]
pub struct PlanInProgress {
    /// The trigger, or the name of a behaviour.
    pub occasion: Term,
    /// Of the step that it is at.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub label: Term,
    pub trigger: Term,
    pub span: Span,
}

/// What one architecture keeps, as a table or a tree.
#[derive(Clone, Debug)]
pub struct Panel {
    pub title: String,
    pub columns: &'static [&'static str],
    /// Each has its depth, its cells, and whether it is the one in force.
    pub rows: Vec<(usize, Vec<String>, bool)>,
}

impl Panel {
    pub(crate) fn new(title: impl Into<String>, columns: &'static [&'static str]) -> Panel {
        Panel { title: title.into(), columns, rows: Vec::new() }
    }

    pub(crate) fn add<const N: usize>(
        &mut self,
        depth: usize,
        subject: &Term,
        rest: [String; N],
        is_chosen: bool,
    ) {
        self.rows.push((depth, [abridged(subject)].into_iter().chain(rest).collect(), is_chosen));
    }
}

/// A number with no more digits than a reader can use.
pub(crate) fn brief(number: f64) -> String {
    let rounded = Some((number * 1000.0).round() / 1000.0).filter(|rounded| rounded.is_finite());
    Term::number(rounded.unwrap_or(number)).to_string()
}

impl Plan {
    /// It is the body of a `behaviour`.
    pub(super) fn is_of_behaviour(&self) -> bool {
        self.parts().trigger.as_trigger().is_some_and(|(_, goal)| goal.namespace() == atom!("behaviour"))
    }
}

impl Agent {
    pub fn portrait(&self, worker: &mut Worker, society: &dyn Society) -> Portrait {
        Portrait {
            has_foresight: self.has_foresight(),
            ..self.clone().at_work(worker, society, |turn| turn.portrait())
        }
    }
}

impl Turn<'_> {
    fn portrait(&mut self) -> Portrait {
        self.desk.is_watched = false;
        self.ask(Span::default(), |asker| asker.settle());
        let (agenda, is_shown) =
            (self.mind.agenda.clone(), |term: &Term| term.namespace() != atom!("mopsus"));
        let events =
            agenda.events.iter().map(|event| &event.trigger).filter(|own| is_shown(&own.literal.term));
        let recipe = |plan: &Plan| Recipe {
            label: plan.label().clone(),
            trigger: plan.parts().trigger.clone(),
            span: plan.trigger_span(),
        };
        let mut portrait = Portrait {
            events: events.take(MOST).map(|own| plain(own.kind, &own.literal.to_term())).collect(),
            mailbox: self.mind.mailbox.iter().take(MOST).cloned().collect(),
            plans: self
                .mind
                .library
                .plans()
                .filter(|plan| !plan.is_of_behaviour())
                .map(|plan| recipe(plan))
                .collect(),
            ..Portrait::default()
        };
        for (intention, standing) in agenda.intentions().take(MOST) {
            let (frames, hidden) =
                (self.plans_in_progress(intention), intention.frames.len().saturating_sub(MOST));
            let state = self.state_of(intention, standing);
            portrait.intentions.extend((!frames.is_empty()).then_some(Pursuit {
                id: intention.id,
                state,
                frames,
                hidden,
            }));
        }
        portrait.intentions.sort_by_key(|pursuit| pursuit.id);
        Portrait { panels: self.panels(), ..portrait }
    }

    fn state_of(&mut self, intention: &Intention, standing: Standing) -> String {
        let Some(wait) = intention.wait.as_ref().filter(|_| standing == Standing::Waiting) else {
            return if standing == Standing::Running { "running" } else { "suspended" }.into();
        };
        let mut bound = |term| abridged(&self.machine.session(intention.top_slots()).resolve(term, 0));
        match &wait.awaited {
            Awaited::Action(action, _) => format!("doing {}", abridged(action)),
            Awaited::Time(_) => format!("waiting until {} ms", wait.deadline.unwrap_or_default() / 1000),
            Awaited::Event { trigger, .. } => format!("waiting for {}", abridged(trigger)),
            Awaited::Condition { formula, .. } => format!("waiting until {}", bound(formula)),
            Awaited::Answer(_) | Awaited::Service(_) => "waiting for an answer".into(),
            Awaited::GoalCondition => "waiting for its goal condition".into(),
            Awaited::Deliberation => "deliberating".into(),
            Awaited::Resumption | Awaited::ResumptionToFail => "suspended".into(),
        }
    }

    /// Those that the program has written, innermost first.
    pub(super) fn plans_in_progress(&mut self, intention: &Intention) -> Vec<PlanInProgress> {
        let frames = intention.frames.iter().enumerate().rev().take(MOST);
        let describe = |(depth, frame): (usize, &crate::bdi::intention::Frame)| {
            let occasion = match frame.plan().is_of_behaviour() {
                true => frame.heading.name.stem().clone(),
                false => plain(frame.heading.kind, &intention.goal(depth, &mut self.machine.session(&[]))),
            };
            let span = frame.step().map_or(frame.plan().trigger_span(), |step| step.source.span());
            PlanInProgress { occasion, span }
        };
        frames.filter(|(_, frame)| !frame.plan().is_built_in()).map(describe).collect()
    }
}
