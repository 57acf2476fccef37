//! Carries percepts from the world to the agents.

use std::sync::Arc as Shared;

use mopsus_logic::Term;
use mopsus_mind::{Agent, Worker};
use mopsus_world::{Look, Viewer};
use triomphe::Arc;

use crate::crew::{Chore, Crew};
use crate::population::CHANNELS;
use crate::{Observer, Simulation};

/// One thread works out an agent's percepts, and changes its beliefs too.
struct Job {
    look: Look,
    agent: Option<Arc<Agent>>,
    is_stirred: bool,
}

impl Simulation {
    pub(crate) fn update_percepts(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        let Some(looks) = self.world.as_mut().map(|world| world.start_looks()) else { return };
        self.look(looks, crew, observer);
        self.post_board();
        let Some(world) = &self.world else { return };
        self.forgetful.dedup();
        for id in self.forgetful.drain(..) {
            if let Some(agent) = self.population.wake(id) {
                agent.read_board(world.board());
                agent.perceive_again(world.percepts_of(id).cloned().chain(world.board().percepts()));
            }
        }
    }

    /// An agent that another has made perceives before it first thinks.
    pub(crate) fn greet_newcomers(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        self.settle_world(crew, observer);
        let looks = self.world.as_mut().map(|world| world.start_first_looks(self.first_newcomer));
        self.look(looks.unwrap_or_default(), crew, observer);
    }

    fn look(&mut self, looks: Vec<Look>, crew: &mut Crew, observer: &mut dyn Observer) {
        self.first_newcomer = self.population.next_id();
        let Some(world) = self.world.as_mut().filter(|_| !looks.is_empty()) else { return };
        let job = |look: Look| Job {
            agent: look.agent().and_then(|id| self.population.lend(id)),
            look,
            is_stirred: false,
        };
        let mut jobs: Vec<Job> = looks.into_iter().map(job).collect();
        crew.work_through(&mut jobs, Chore::Looks, &|jobs: &mut [Job], worker: &mut Worker| {
            let mut viewer = Viewer::new(world, worker.machine());
            for Job { look, agent, is_stirred } in jobs {
                let difference = viewer.look(look);
                *is_stirred = !difference.is_empty()
                    && agent.as_mut().is_some_and(|agent| Arc::make_mut(agent).perceive(difference));
            }
        });
        let looks = jobs.into_iter().map(|Job { look, agent, is_stirred }| {
            if let Some((id, agent)) = look.agent().zip(agent) {
                self.population.take_back(id, agent);
                if is_stirred {
                    self.population.rouse(id);
                }
            }
            look
        });
        let mut happenings = Vec::new();
        world.end_looks(looks, &mut happenings);
        self.take_in(happenings, crew, observer);
    }

    /// Agents read the board when they take a turn, so only those who would notice its news need one now.
    fn post_board(&mut self) {
        let Some(world) = &self.world else { return };
        if self.roster.board.as_ref().is_some_and(|last| Arc::ptr_eq(last, world.board())) {
            return;
        }
        Shared::make_mut(&mut self.roster).board = Some(world.board().clone());
        let news = world.board().news();
        let has_news =
            |head: &Term| news.removed.iter().chain(&news.added).any(|percept| percept.is_like(head));
        for channel in 0..CHANNELS {
            let heads = || world.shared_heads().skip(channel).step_by(CHANNELS);
            if heads().any(has_news) {
                self.population.announce(channel, |agent| heads().any(|head| agent.would_notice(head)));
            }
        }
    }
}
