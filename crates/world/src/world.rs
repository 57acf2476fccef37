//! A world in progress, and the parts of a tick.

use std::sync::Arc;

use mopsus_logic::{
    Asker, Difference, Exceeded, Inquiry, Machine, Measures, Memory, Notice, Random, Store, Term,
};
use mopsus_syntax::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use crate::action::{Attempt, Doer};
use crate::imagining::Certainty;
use crate::laws::{Laws, agent_fact};
use crate::percept::Perception;
use crate::scene::{Backstage, Scene};
use crate::space::Spaces;
use crate::stage::Stage;

/// A clone is an independent fork, which shares what neither changes.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) laws: Arc<Laws>,
    pub(crate) spaces: Arc<Spaces>,
    pub(crate) memory: Memory,
    pub(crate) backstage: Backstage,
    pub(crate) perception: Perception,
    /// In the order that they were made. Those under way come first.
    pub(crate) attempts: Vec<Attempt>,
    /// The agents that have left since actions were last applied.
    pub(crate) departed: FxHashSet<u32>,
    /// For each event and then each `stop`, what its condition read when it was found to have no
    /// solution, for as long as none of that has changed.
    pub(crate) quiet: Vec<Option<u64>>,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    /// How sure its tick so far is, if this is a future that an agent imagines.
    pub(crate) certainty: Option<Certainty>,
    /// It also tells of what only a trace needs.
    pub is_traced: bool,
}

/// What a world tells the run, in order.
#[derive(Debug)]
pub enum Happening {
    /// Never a warning: that comes as a report, with its place.
    Output(Notice),
    Report(Box<Diagnostic>),
    Exceeded(Box<(Exceeded, Span)>),
    /// An action is over. The error says why it failed.
    Acted {
        doer: Doer,
        action: Term,
        outcome: Result<(), String>,
    },
    /// The name and the kind are atoms, and `file` is a string.
    Born {
        name: Term,
        kind: Term,
        file: Term,
        span: Span,
    },
    Died(Term),
    /// An action goes on past its first tick. This and the rest are only for a trace.
    Began {
        doer: Doer,
        action: Term,
    },
    Fired(Term),
    Changed {
        fact: Term,
        is_added: bool,
    },
    /// By one agent, or by all.
    Perceived {
        agent: Option<u32>,
        difference: Difference,
    },
}

/// What further ticks would bring, if no agent did anything more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// An action, an event or a `stop` may come.
    Busy,
    /// Only percepts may change, as time passes.
    Drifting,
    Still,
}

impl World {
    pub fn facts(&self) -> &Store {
        &self.memory.store
    }

    /// Its code or its facts have the predicate of `literal`.
    pub fn speaks_of(&self, literal: &Term) -> bool {
        self.facts().predicates.find(literal) != mopsus_logic::Pred::UNKNOWN
    }

    /// How many facts, waiting actions and tallies it holds, for the estimate of memory.
    pub fn weight(&self) -> usize {
        self.memory.store.len() + self.attempts.len() + self.backstage.tallies.len()
    }

    /// An agent joins. Its number must be the next.
    pub fn enter(&mut self, name: &Term, kind: &Term) {
        if self.memory.store.add(&mut self.literal(&agent_fact(name.clone(), kind.clone())), true) {
            self.backstage.count_one(kind);
        }
        self.perception.enter(name, &self.laws.senses);
    }

    /// An agent is gone, and with it whatever it was attempting.
    pub fn leave(&mut self, agent: u32, name: &Term) {
        crate::builtins::strike(name, &mut self.memory.store);
        self.perception.leave(agent);
        self.departed.insert(agent);
    }

    /// The kind of a living agent.
    pub fn kind_of(&self, name: &Term) -> Option<&Term> {
        crate::builtins::find_agent(name, &self.memory.store)
            .map(|id| &self.memory.store.row(id).term.args()[1])
    }

    pub(crate) fn literal(&self, fact: &Term) -> mopsus_logic::Literal {
        mopsus_logic::Literal::new(fact, &self.memory.store.predicates)
    }

    /// Queues an action for the first tick at which the agent is free.
    pub fn attempt(&mut self, doer: Doer, action: Term) {
        self.attempts.push(Attempt::new(doer, self.laws.meant_by(action)));
    }

    /// The first part of a tick, which falls at `now` microseconds: actions, then events.
    pub fn advance(&mut self, now: u64, machine: &mut Machine, out: &mut Vec<Happening>) {
        self.memory.now = now;
        let mut stage = Stage::new(self, machine, out);
        stage.settle();
        let stated = stage.stated_certainty();
        stage.apply_actions();
        stage.fire_events();
        self.certainty = stated.or(self.certainty);
        self.tick += 1;
    }

    /// Brings the concepts up to date. This must come before the world is measured or perceived.
    pub fn settle(&mut self, machine: &mut Machine, out: &mut Vec<Happening>) {
        Stage::new(self, machine, out).settle();
    }

    /// For ticks that are known to bring nothing.
    pub fn skip(&mut self, ticks: u64) {
        self.tick += ticks;
    }

    /// The head of the first `stop` whose condition holds.
    pub fn reason_to_stop(&mut self, machine: &mut Machine, out: &mut Vec<Happening>) -> Option<Term> {
        let laws = self.laws.clone();
        let mut stage = Stage::new(self, machine, out);
        (laws.events.len()..)
            .zip(&laws.stops)
            .find_map(|(place, stop)| stage.solve_unless_quiet(place, stop, 1).0.pop())
    }

    pub fn prospect(&mut self, machine: &mut Machine) -> Prospect {
        self.attempts.retain(|attempt| attempt.doers.iter().any(|doer| !self.departed.contains(&doer.agent)));
        if !self.facts().is_settled() {
            return Prospect::Busy;
        }
        self.note_changes();
        if !self.attempts.is_empty() || self.perception.is_stale() {
            return Prospect::Busy;
        }
        // Looking ahead must not show, so it is done on a copy and what it says is dropped.
        let (mut copy, mut unheard) = (self.clone(), Vec::new());
        let mut stage = Stage::new(&mut copy, machine, &mut unheard);
        let conditions = self.laws.events.iter().map(|event| &event.condition).chain(&self.laws.stops);
        let may_come = conditions.enumerate().any(|(place, condition)| {
            let (solutions, is_fleeting) = stage.solve_unless_quiet(place, condition, 1);
            !solutions.is_empty() || is_fleeting || stage.is_halted
        });
        match may_come {
            true => Prospect::Busy,
            false if self.perception.drifts() => Prospect::Drifting,
            false => Prospect::Still,
        }
    }

    /// A stream for this tick alone, for what only reads the world.
    pub(crate) fn stream(&self, number: u64) -> Random {
        if self.certainty.is_some() {
            Random::LIKELIEST
        } else {
            Random::new(self.seed ^ self.tick.rotate_left(32), number)
        }
    }

    /// Reads the world and leaves it as it was. Randomness comes from a stream of its own.
    pub fn read<R>(&self, machine: &mut Machine, reading: impl FnOnce(&mut Asker) -> R) -> R {
        let mut memory = self.memory.clone();
        memory.random = self.stream(u64::MAX - 1);
        let was_real = std::mem::replace(&mut machine.is_real, false);
        let result = reading(&mut Asker { machine, memory: &mut memory, host: &mut Scene::reading(self) });
        machine.is_real = was_real;
        result
    }

    /// Some measure's names depend on its solutions.
    pub fn has_keyed_measures(&self) -> bool {
        self.laws.measures.iter().any(|measure| measure.name.is_none())
    }

    /// Enters the measures and the tallies, or only the measures whose names may change.
    pub fn measure(
        &self,
        only_keyed: bool,
        machine: &mut Machine,
        measures: &mut Measures,
        out: &mut Vec<Happening>,
    ) {
        for measure in self.laws.measures.iter().filter(|measure| !only_keyed || measure.name.is_none()) {
            self.read(machine, |asker| measure.read(asker, "", measures));
            crate::stage::relay(machine, measure.inquiry.span, false, out);
        }
        if !only_keyed {
            let mut tallies: Vec<_> = self.backstage.tallies.iter().collect();
            tallies.sort_unstable_by_key(|(name, _)| *name);
            for (name, amount) in tallies {
                measures
                    .entry(name.text().map_or_else(|| name.to_string(), str::to_owned))
                    .or_default()
                    .get_or_insert(Term::number(*amount));
            }
        }
    }

    /// The solutions of the `draw` declarations, from the back to the front.
    pub fn drawing(&self, machine: &mut Machine) -> Vec<Term> {
        let shapes = |drawing: &Inquiry| self.read(machine, |asker| asker.all(drawing, &[]));
        self.laws.drawings.iter().flat_map(shapes).collect()
    }
}
