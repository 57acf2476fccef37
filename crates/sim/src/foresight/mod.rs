//! Foresight: settles an agent's dilemmas, and answers its questions, by simulating the run on forks.
//!
//! A look finds a *way*: the option to take at each dilemma to come, with a landmark for each. While the
//! real run meets the landmarks, the agent follows the way at no cost. When it does not, the agent looks again.

mod futures;
mod imagination;
mod search;

use std::sync::Arc;

pub(crate) use futures::Graph;
use futures::{End, Futures, Trail};
pub(crate) use imagination::{Imagination, Models};
use mopsus_logic::{Digest, Term, atom};
use mopsus_mind::{AgentId, Dilemma, Outlook, Question, Strategy};
use mopsus_syntax::Diagnostic;
use search::{Path, Search};

use crate::crew::Crew;
use crate::{Future, Observer, Record, Simulation, Stop};

/// What the run keeps for an agent that has looked ahead.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seer {
    pub counts: Counts,
    way: Option<Way>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    simulated: u64,
    searches: u64,
    deviations: u64,
}

#[derive(Clone, Debug)]
struct Way {
    /// Each is a landmark, and the digest of the option to take there.
    turns: Arc<[(Digest, Digest)]>,
    next: usize,
    /// From this turn on, it sees too little ahead to be followed.
    stale_from: usize,
    aims: Aims,
}

/// The goals that a look is for, by their serial numbers.
#[derive(Clone, Debug, PartialEq)]
enum Aims {
    All,
    Only(Vec<u32>),
    /// That of a mind without goals which cannot reach a `stop`. To rest or to loop is then no problem.
    Survival(u32),
}

enum Verdict {
    Clear(Path),
    /// With the problem of the preferred future.
    NoWay(Term),
    Unknown,
}

impl Counts {
    pub fn named(self) -> [(&'static str, u64); 3] {
        [("simulated", self.simulated), ("searches", self.searches), ("deviations", self.deviations)]
    }
}

impl Aims {
    fn include(&self, aim: u32) -> bool {
        match self {
            Aims::All => true,
            Aims::Only(aims) => aims.contains(&aim),
            Aims::Survival(own) => *own == aim,
        }
    }
}

impl Search<'_> {
    /// The paper's Algorithms 2, 4 and 5. `earlier` is a way whose landmarks have been missed, but may still lead there.
    fn verdict(&mut self, earlier: Option<&Way>, counts: &mut Counts) -> Verdict {
        let path = self.preferred();
        let End::Problem(issue) = path.end else { return Verdict::Clear(path) };
        match self.futures.outlook.strategy {
            Strategy::None | Strategy::One => Verdict::NoWay(issue),
            Strategy::Random => Verdict::Unknown,
            Strategy::SolveP | Strategy::SolveM | Strategy::SolveF => {
                let retraced = earlier
                    .and_then(|way| self.retrace(way.turns[way.next..].iter().map(|(_, option)| *option)));
                counts.searches += u64::from(retraced.is_none());
                match retraced.map_or_else(|| self.solve(), Ok) {
                    Ok(path) => Verdict::Clear(path),
                    Err(true) => Verdict::NoWay(issue),
                    Err(false) => Verdict::Unknown,
                }
            }
        }
    }

    fn way(&self, path: &Path, aims: &Aims) -> Way {
        let turn = |(node, option): (usize, usize)| {
            Some((
                self.futures.graph.nodes[node].landmark,
                self.futures.graph.nodes[node].options.get(option)?.digest(),
            ))
        };
        let turns: Arc<[_]> = self.moves_of(path).into_iter().map_while(turn).collect();
        let stale_from = match path.end {
            End::Achieved => turns.len(),
            futures::HORIZON | futures::BUDGET => turns.len().div_ceil(2),
            _ => 1,
        };
        Way { turns, next: 1, stale_from, aims: aims.clone() }
    }
}

/// What one look comes to.
struct Finding {
    /// The first option and the way on from it, or the problem that there is no way round.
    outcome: Result<(usize, Way), Term>,
    is_clear: bool,
    chosen: Future,
}

type Done<T> = Result<T, Box<Diagnostic>>;

impl Simulation {
    /// Attends to those who wait for foresight, in order. Each sees what those before it have settled on.
    #[cold]
    pub(crate) fn ponder(&mut self, crew: &mut Crew, observer: &mut dyn Observer) {
        while let Some(id) = self.pondering.pop_front().filter(|_| self.stop.is_none()) {
            let done = match self.population.get(id).and_then(|agent| agent.dilemma()) {
                Some(_)
                    if self
                        .imagination
                        .as_ref()
                        .is_some_and(|own| own.is_searching && own.imaginer == id) =>
                {
                    Ok(())
                }
                Some(dilemma) => self.settle(id, &dilemma.clone(), crew, observer),
                None => self.answer_question(id, crew, observer),
            };
            self.stop = self.stop.take().or(done.err().map(Stop::Broken));
            for (agent, effect) in std::mem::take(crew.own.effects()) {
                self.apply(agent, effect, observer);
            }
        }
    }

    /// The option that the agent's way takes here, if the run has come where that expected.
    fn foreseen_option(&mut self, id: AgentId, crew: &mut Crew) -> Option<usize> {
        let way = self.seers.get(&id)?.way.as_ref()?;
        let &(landmark, option) =
            way.turns.get(way.next).filter(|_| way.next < way.stale_from || self.imagination.is_some())?;
        self.locate(id).filter(|(_, here)| *here == landmark)?;
        self.with_agent(id, crew, |agent, worker, society| agent.options(worker, society))?
            .iter()
            .position(|own| own.digest() == option)
    }

    fn settle(
        &mut self,
        id: AgentId,
        dilemma: &Dilemma,
        crew: &mut Crew,
        observer: &mut dyn Observer,
    ) -> Done<()> {
        let foreseen = self.foreseen_option(id, crew);
        let way = self.seers.get_mut(&id).and_then(|seer| seer.way.as_mut()).filter(|_| foreseen.is_some());
        let choice = match way {
            Some(way)
                if !dilemma.is_outermost || way.aims.include(dilemma.aim) || self.imagination.is_some() =>
            {
                way.next += 1;
                Ok(foreseen.unwrap_or(0))
            }
            // An imagined agent does not imagine in its turn.
            _ if self.imagination.is_some() => Ok(0),
            // A new goal must fit in with those that have their way already.
            Some(Way { aims: Aims::Only(aims), .. }) => {
                let aims = Aims::Only([&aims[..], &[dilemma.aim]].concat());
                self.look_ahead(id, dilemma, &[aims], crew, observer)?
            }
            _ => {
                let agent = self.population.get(id).expect("it has a dilemma");
                let has_others = agent.aims().any(|(aim, _)| aim != dilemma.aim)
                    || agent.goals_in_waiting(&dilemma.outlook) > usize::from(dilemma.is_outermost);
                let attempts = [
                    has_others.then_some(Aims::All),
                    Some(Aims::Only(vec![dilemma.aim])),
                    dilemma.is_goalless().then_some(Aims::Survival(dilemma.aim)),
                ];
                self.look_ahead(id, dilemma, &Vec::from_iter(attempts.into_iter().flatten()), crew, observer)?
            }
        };
        let is_spent =
            self.seers.get(&id).is_some_and(|seer| seer.counts.simulated > dilemma.outlook.allowance);
        let choice = if is_spent { Err(atom!("allowance").clone()) } else { choice };
        if choice.as_ref().is_ok_and(|&option| option > 0) {
            self.seers.entry(id).or_default().counts.deviations += 1;
        }
        self.with_agent(id, crew, |agent, worker, society| match choice {
            Ok(option) => agent.choose(option, worker, society),
            Err(issue) => agent.give_up(issue, worker, society),
        });
        Ok(())
    }

    /// Looks for a way for each set of goals in turn. Gives the option to take, or the problem.
    fn look_ahead(
        &mut self,
        id: AgentId,
        dilemma: &Dilemma,
        attempts: &[Aims],
        crew: &mut Crew,
        observer: &mut dyn Observer,
    ) -> Done<Result<usize, Term>> {
        let (present, mut found) = (self.imagine(id, &dilemma.outlook, None, crew)?, None);
        for (place, aims) in attempts.iter().enumerate() {
            let is_last = place + 1 == attempts.len();
            if found.as_ref().is_none_or(|found: &Finding| !found.is_clear) {
                found = Some(self.search(present.clone(), id, aims, is_last, crew, observer));
            }
        }
        let (option, way) = match found.expect("there is an attempt").outcome {
            Ok(way) => way,
            Err(issue) => return Ok(Err(issue)),
        };
        self.seers.entry(id).or_default().way = Some(way);
        Ok(Ok(option))
    }

    /// `id` has a dilemma in `present`, which is imagined. What is not clear is recorded as chosen only if it `is_last`.
    fn search(
        &mut self,
        present: Simulation,
        id: AgentId,
        aims: &Aims,
        is_last: bool,
        crew: &mut Crew,
        observer: &mut dyn Observer,
    ) -> Finding {
        let Dilemma { goal, outlook, .. } =
            present.population.get(id).and_then(|agent| agent.dilemma()).expect("it has a dilemma").clone();
        // An identity leaves out the agents that have not stirred, and the values that a mind has learned.
        let may_keep = self.roster.len() == 1
            && self.imagination.is_none()
            && self.population.get(id).is_some_and(|agent| !agent.has_policy());
        let futures =
            Futures::new(present, id, &outlook, aims, self.explored.take().filter(|_| may_keep), crew);
        let mut search = Search::new(futures, self.is_recorded);
        let Seer { counts, way } = self.seers.entry(id).or_default();
        let verdict = search.verdict(way.as_ref(), counts);
        let agent = self.population.get_mut(id).expect("it is alive");
        let is_clear = matches!(verdict, Verdict::Clear(_));
        let path = match verdict {
            Verdict::Clear(path) => Ok(path),
            Verdict::Unknown => Ok(search.guess(agent.random())),
            Verdict::NoWay(issue) => Err(issue),
        };
        counts.simulated += search.futures.simulated;
        let no_way = |issue: &Term| Future {
            plans: Vec::new(),
            actions: Vec::new(),
            end: "no_way",
            problem: Some(issue.clone()),
            certainty: 1.0,
        };
        let (chosen, name) =
            (path.as_ref().map_or_else(no_way, |path| search.describe(path)), agent.name().clone());
        for future in search.tried.iter().flatten() {
            self.record(observer, || Record::Tried { agent: &name, goal: &goal, future });
        }
        if is_clear || is_last {
            self.record(observer, || Record::Chosen { agent: &name, goal: &goal, future: &chosen });
        }
        let outcome = path.map(|path| (search.moves_of(&path)[0].1, search.way(&path, aims)));
        self.explored = search.futures.keep().filter(|_| may_keep);
        Finding { outcome, is_clear, chosen }
    }

    fn answer_question(&mut self, id: AgentId, crew: &mut Crew, observer: &mut dyn Observer) -> Done<()> {
        let asked = self.with_agent(id, crew, |agent, worker, society| agent.take_question(worker, society));
        let Some((question, mut outlook)) = asked.flatten().filter(|_| self.roster.answers_questions) else {
            return Ok(());
        };
        let answer = match &question {
            Question::Will { condition, ticks } => self.will(id, condition, *ticks, &outlook, crew)?,
            &Question::PlanFor { ref goal, strategy, needs_certainty, asker } => {
                (outlook.strategy, outlook.certainty) =
                    (strategy, if needs_certainty { outlook.certainty } else { 0.0 });
                let mut present = self.imagine(id, &outlook, None, crew)?;
                let aim = present.with_agent(id, crew, |agent, worker, society| {
                    agent.try_goal(goal, asker, outlook, worker, society);
                    agent.dilemma().map(|dilemma| dilemma.aim)
                });
                let found = self.search(
                    present,
                    id,
                    &Aims::Only(Vec::from_iter(aim.flatten())),
                    true,
                    crew,
                    observer,
                );
                found.outcome.is_ok().then(|| Term::list(found.chosen.actions))
            }
        };
        self.population.get_mut(id).expect("it is alive").tell_answer(question, answer);
        Ok(())
    }

    /// The condition as it first holds in the agent's future, unless that ends, repeats or runs out first.
    fn will(
        &mut self,
        id: AgentId,
        condition: &Term,
        ticks: Option<u64>,
        outlook: &Outlook,
        crew: &mut Crew,
    ) -> Done<Option<Term>> {
        let (mut future, mut jobs, mut trail) =
            (self.imagine(id, outlook, Some(condition), crew)?, Vec::new(), Trail::default());
        let (mut steps, mut certainty, last_tick) =
            (0, 1.0, self.ticks.saturating_add(ticks.unwrap_or(u64::MAX)));
        let answer = loop {
            let (taken, stop) = future.imagine_on(&mut jobs, crew);
            (steps, certainty) = (steps + taken, certainty * future.take_certainty().0);
            if certainty < outlook.certainty || future.ticks > last_tick {
                break None;
            }
            let answer =
                future.with_agent(id, crew, |agent, worker, society| agent.sighting(false, worker, society));
            let is_spent =
                steps >= outlook.horizon.min(outlook.budget) || taken > 0 && trail.is_back_at(&future);
            if !matches!(answer, Some(None)) || stop.is_some() || is_spent {
                break answer.flatten();
            }
        };
        self.seers.entry(id).or_default().counts.simulated += steps.max(1);
        self.imagination.iter_mut().for_each(|own| own.thought += steps);
        Ok(answer)
    }
}
