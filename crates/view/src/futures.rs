//! What an agent's foresight last tried, and where each future leads in the picture.

use std::time::Duration;

use mopsus_logic::{Machine, Term};
use mopsus_sim::Future;
use mopsus_world::{Doer, Happening, World};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::journal::{Cursor, Entry, Inquest, What};
use crate::picture::{Painter, Point};
use crate::session::Session;
use crate::timeline::Patience;

const MOST_SHOWN: usize = 300;
const FOR_TRAILS: Duration = Duration::from_millis(400);
/// How many ticks one action is followed for.
const LONGEST_ACTION: usize = 100;

pub(crate) struct Look {
    pub at: Cursor,
    pub goal: Term,
    pub tried: Vec<Future>,
    pub chosen: Future,
}

#[derive(Debug, Serialize)]
pub(crate) struct Futures {
    pub position: u64,
    pub goal: String,
    pub tried: Vec<Prospect>,
    pub count: usize,
    pub chosen: Prospect,
}

#[derive(Debug, Serialize)]
pub(crate) struct Prospect {
    pub actions: Vec<String>,
    pub end: &'static str,
    pub problem: Option<String>,
    certainty: f64,
    trail: Vec<Point>,
}

impl Session<'_> {
    pub(crate) fn last_look(&self, agent: &str, until: Option<Cursor>, patience: &Patience) -> Option<Look> {
        let is_choice = |entry: &Entry| matches!(entry.what, What::Chosen(..));
        let mut entries = self
            .timeline
            .recall(Inquest::of(agent), until, patience, |all| all.iter().any(is_choice))
            .entries;
        entries.truncate(entries.iter().rposition(is_choice)? + 1);
        let Entry { at, what: What::Chosen(goal, chosen) } = entries.pop()? else { return None };
        let tried = |entry: Entry| if let What::Tried(future) = entry.what { Some(future) } else { None };
        let mut tried = Vec::from_iter(entries.into_iter().rev().map_while(tried));
        tried.reverse();
        Some(Look { at, goal, tried, chosen })
    }

    pub(crate) fn futures(&self, agent: &str, patience: &Patience) -> Option<Futures> {
        let Look { at, goal, tried, chosen } = self.last_look(agent, self.cursor(), patience)?;
        let then = self.timeline.state_at(at.position).simulation;
        let doer = Doer { agent: then.id_of(agent).ok()?, name: Term::atom(agent), ticket: u64::MAX };
        let (mut worker, patience) = (then.worker(), Patience::default().at_most(FOR_TRAILS));
        let mut rehearsal =
            then.world().map(|world| Rehearsal::new(world.clone(), doer, &self.painter, worker.machine()));
        let mut show = |future: &Future| Prospect {
            actions: future.actions.iter().map(Term::to_string).collect(),
            end: future.end,
            problem: future.problem.as_ref().map(Term::to_string),
            certainty: future.certainty,
            trail: rehearsal
                .iter_mut()
                .flat_map(|rehearsal| rehearsal.trail(&future.actions, &patience))
                .collect(),
        };
        let goal = if goal.namespace() == mopsus_logic::atom!("mopsus") {
            "its next action".into()
        } else {
            goal.to_string()
        };
        let chosen = show(&chosen);
        Some(Futures {
            position: at.position,
            goal,
            chosen,
            count: tried.len(),
            tried: tried.iter().take(MOST_SHOWN).map(show).collect(),
        })
    }
}

/// Nothing says where an action leads, so each is done to a copy of the world, to see which shape it moves.
struct Rehearsal<'a> {
    doer: Doer,
    painter: &'a Painter,
    machine: &'a mut Machine,
    /// The first is the present. Each other has where a shape went from and to, if one did.
    stages: Vec<(World, Option<[Point; 2]>)>,
    sequels: FxHashMap<(usize, Term), usize>,
}

impl<'a> Rehearsal<'a> {
    fn new(mut world: World, doer: Doer, painter: &'a Painter, machine: &'a mut Machine) -> Self {
        world.imagine(doer.agent);
        Rehearsal { doer, painter, machine, stages: vec![(world, None)], sequels: FxHashMap::default() }
    }

    fn trail(&mut self, actions: &[Term], patience: &Patience) -> Vec<Point> {
        let (mut stage, mut trail) = (0, Vec::new());
        for action in actions {
            let key = (stage, action.clone());
            if !self.sequels.contains_key(&key) {
                if patience.is_over() {
                    return Vec::new();
                }
                let next = self.act(stage, action);
                self.sequels.insert(key.clone(), self.stages.len());
                self.stages.push(next);
            }
            stage = self.sequels[&key];
            trail.extend(self.stages[stage].1.iter().flatten().skip(usize::from(!trail.is_empty())));
        }
        trail
    }

    /// What would have changed without the action does not count.
    fn act(&mut self, stage: usize, action: &Term) -> (World, Option<[Point; 2]>) {
        let (mut acted, mut idle) = (self.stages[stage].0.clone(), self.stages[stage].0.clone());
        acted.attempt(self.doer.clone(), action.clone());
        for _ in 0..LONGEST_ACTION {
            let mut happenings = Vec::new();
            for world in [&mut idle, &mut acted] {
                world.advance(0, self.machine, &mut happenings);
                world.settle(self.machine, &mut happenings);
            }
            if happenings
                .iter()
                .any(|own| matches!(own, Happening::Acted { doer, .. } if doer.ticket == self.doer.ticket))
            {
                break;
            }
        }
        let [before, after] = [&idle, &acted].map(|world| self.painter.paint(world, self.machine));
        (acted, before.zip(after).and_then(|(before, after)| before.movement_to(&after)))
    }
}
