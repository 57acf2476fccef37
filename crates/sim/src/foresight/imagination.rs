//! A fork of the run that one agent imagines. It is silent, writes no file, and has no real random stream.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mopsus_logic::reading::Files;
use mopsus_logic::{Digest, Random, Term};
use mopsus_mind::{Agent, AgentId, Blueprint, Outlook, Society, Worker};
use mopsus_syntax::Diagnostic;
use mopsus_world::{Laws, World};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Simulation;
use crate::crew::{Crew, TURN};
use crate::population::{CHANNELS, Job};

/// The worlds that agents imagine instead of the true one, by their files' names.
pub(crate) type Models = imbl::OrdMap<String, Arc<Laws>>;

type Blueprints = FxHashMap<Option<String>, Arc<Blueprint>>;

#[derive(Clone, Debug)]
pub(crate) struct Imagination {
    pub imaginer: AgentId,
    /// Its dilemmas are left for a search. Those of the others are settled as they come.
    pub is_searching: bool,
    /// No agent has drawn a number since this was set.
    pub is_sure: bool,
    /// The imaginer's actions since these were taken, with their tickets.
    pub actions: Vec<(u64, Term)>,
    /// Steps other than ticks, since these were taken: rounds that were thought through to their end, and the
    /// futures of questions. Otherwise thinking for ever would cost nothing.
    pub thought: u64,
    /// In ticks.
    horizon: u64,
    /// Those who have had a turn, in order. The others are as they were.
    stirred: SmallVec<[AgentId; 4]>,
    /// All the futures of one look share these, so a file is compiled once.
    blueprints: Arc<Mutex<Blueprints>>,
}

impl Imagination {
    pub fn note_action(&mut self, agent: AgentId, ticket: u64, action: &Term) {
        self.actions.extend((agent == self.imaginer).then(|| (ticket, action.clone())));
    }

    /// The turns began at `start`.
    #[inline(never)]
    pub fn note_turns(&mut self, jobs: &[Job], start: u64) {
        self.thought += u64::from(jobs.iter().any(|job| job.agent.clock() >= start + u64::from(TURN)));
        let known = self.stirred.len();
        for job in jobs {
            if self.stirred[..known].binary_search(&job.id).is_err() {
                self.stirred.push(job.id);
            }
        }
        self.stirred.sort_unstable();
    }

    pub fn blueprints(&self) -> MutexGuard<'_, Blueprints> {
        self.blueprints.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Simulation {
    /// Does something to an agent between its turns. In an imagined future, whatever that emits is dropped.
    pub(super) fn with_agent<R>(
        &mut self,
        id: AgentId,
        crew: &mut Crew,
        work: impl FnOnce(&mut Agent, &mut Worker, &dyn Society) -> R,
    ) -> Option<R> {
        let (agent, effects) = (self.population.get_mut(id)?, crew.own.effects().len());
        if self.imagination.is_none() {
            return Some(work(agent, &mut crew.own, &*self.roster));
        }
        *agent.random() = Random::LIKELIEST;
        let result = work(agent, &mut crew.own, &*self.roster);
        let has_guessed = *agent.random() != Random::LIKELIEST;
        let is_cut_short = crew
            .own
            .effects()
            .drain(effects..)
            .any(|(_, effect)| matches!(effect, mopsus_mind::Effect::Exceeded(_)));
        self.imagination
            .iter_mut()
            .for_each(|imagination| imagination.is_sure &= !has_guessed && !is_cut_short);
        Some(result)
    }

    /// The future as `id` imagines it, with the other agents' dilemmas settled. It is for a search unless
    /// it is to answer whether a condition will hold. The error is in its model.
    pub(super) fn imagine(
        &mut self,
        id: AgentId,
        outlook: &Outlook,
        question: Option<&Term>,
        crew: &mut Crew,
    ) -> Result<Simulation, Box<Diagnostic>> {
        let model = outlook.model.as_ref().and_then(Term::text).map(|file| self.model(file)).transpose()?;
        let mut future = self.fork();
        (future.options.ticks, future.options.until, future.explored) = (None, None, None);
        (future.is_recorded, future.is_mail_recorded) = (false, false);
        let (actions, blueprints) = Default::default();
        future.imagination = Some(Imagination {
            imaginer: id,
            is_searching: question.is_none(),
            is_sure: true,
            thought: 0,
            horizon: outlook.horizon,
            actions,
            stirred: [id][..].into(),
            blueprints,
        });
        let roster = Arc::make_mut(&mut future.roster);
        (roster.is_imagined, roster.answers_questions) = (true, question.is_none());
        future.world.iter_mut().for_each(|world| world.imagine(id));
        model.map_or(Ok(()), |laws| future.enter_model(id, laws, crew))?;
        future.with_agent(id, crew, |agent, worker, society| agent.keep_vigil(question, worker, society));
        future.ponder(crew, &mut ());
        Ok(future)
    }

    fn model(&mut self, file: &str) -> Result<Arc<Laws>, Box<Diagnostic>> {
        if !self.models.contains_key(file) {
            let (files, mut diagnostics) = (&*self.roster.files, Vec::new());
            let laws =
                Laws::load(files.source(file, None)?, files, self.project.extensions, &mut diagnostics);
            diagnostics.into_iter().find(Diagnostic::is_error).map_or(Ok(()), Err)?;
            self.models.insert(file.to_owned(), Arc::new(laws));
        }
        Ok(self.models[file].clone())
    }

    /// Leaves `id` alone in a world that starts from its beliefs.
    fn enter_model(&mut self, id: AgentId, laws: Arc<Laws>, crew: &mut Crew) -> Result<(), Box<Diagnostic>> {
        let agent = self.population.get(id).expect("the imaginer is alive").clone();
        let (mut model, machine, mut happenings) =
            (World::new(laws.clone(), None, 0), crew.own.machine(), Vec::new());
        let kind = self.world.as_ref().and_then(|world| world.kind_of(agent.name())).unwrap_or(agent.name());
        model.imagine(id);
        model.skip(self.ticks);
        model.enter_alone(id, self.population.next_id(), agent.name(), kind);
        model.lay_out(&self.project.params, &self.project.files, machine, &mut happenings)?;
        model.suppose(agent.beliefs())?;
        model.set_up(machine, &mut happenings)?;
        model.take_certainty();
        self.world.iter().for_each(|real| model.take_over(real, id));
        self.population = self.population.only(id, model.shared_heads().count().min(CHANNELS));
        (self.world, self.pondering, self.forgetful, self.endings) =
            (Some(model), Default::default(), Vec::new(), Default::default());
        Arc::make_mut(&mut self.roster).board = None;
        self.take_in(happenings, crew, &mut ());
        self.population
            .get_mut(id)
            .into_iter()
            .for_each(|copy| copy.forget_percepts(|belief| laws.perceives(belief)));
        self.update_percepts(crew, &mut ());
        // The model's first percepts are what the agent believes already, and so are no news.
        self.with_agent(id, crew, |copy, _, society| {
            society.board().into_iter().for_each(|board| copy.read_board(board));
            copy.keep_agenda_of(&agent);
        });
        Ok(())
    }

    /// Of all that an imagined future depends on from here, but for what the imaginer has left to do after the goal
    /// of its dilemma.
    pub(super) fn identity(&self) -> Digest {
        let Imagination { imaginer, stirred, horizon, .. } =
            self.imagination.as_ref().expect("it is imagined");
        let of_agent = |&id: &AgentId| {
            let Some(agent) = self.population.get(id) else { return Digest::default().and(id) };
            let sequel = (id != *imaginer && agent.dilemma().is_some()).then(|| agent.standpoint().sequels);
            sequel.into_iter().flatten().fold(agent.digest(self.now, self.tick_length).and(id), Digest::and)
        };
        let in_sight = self
            .population
            .alarms()
            .map(|(time, id)| (time.saturating_sub(self.now) / self.tick_length, id))
            .take_while(|(ticks, _)| ticks <= horizon);
        let next_to_stir = in_sight
            .filter(|(_, id)| stirred.binary_search(id).is_err())
            .map(|(ticks, id)| Digest::default().and(ticks).and(id))
            .take(1);
        let world = self.world.iter().map(|world| world.digest().and(world.hidden_digest()));
        stirred
            .iter()
            .map(of_agent)
            .chain(next_to_stir)
            .chain(world)
            .fold(self.roster.directory_digest(), Digest::and)
    }

    /// How likely the imagined future has been since the last call, and whether it was sure.
    pub(super) fn take_certainty(&mut self) -> (f64, bool) {
        let is_sure = self
            .imagination
            .as_mut()
            .is_some_and(|imagination| std::mem::replace(&mut imagination.is_sure, true));
        self.world
            .as_mut()
            .and_then(World::take_certainty)
            .map_or((1.0, is_sure), |world| (world.degree, is_sure && world.is_sure))
    }
}
