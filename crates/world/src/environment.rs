//! Worlds written in Rust. They run under the laws in `environment.world`, so their ticks, percepts and
//! forks are those of any other world.

use std::fmt::Debug;

use dyn_clone::DynClone;
use mopsus_logic::builtins::{Builtin, Family, Outcome, Usage, changes};
use mopsus_logic::{Call, Random, Term, atom};
use mopsus_syntax::Source;

use crate::Laws;
use crate::builtins::Run;
use crate::laws::{agent_fact, fresh_for};
use crate::scene::Scene;

/// A world written in Rust.
///
/// A fork of a simulation clones it. For a run to be reproducible, it must take its randomness from
/// [`Surroundings::random`], and its time from [`Surroundings::tick`].
pub trait Environment: std::any::Any + DynClone + Debug + Send + Sync {
    /// Runs before tick 0.
    fn start(&mut self, _surroundings: &mut Surroundings) {}

    /// Does an agent's action, and tells whether it succeeded. If not, what it did to `surroundings` is
    /// undone; what it did to itself is not.
    fn act(&mut self, agent: &str, action: &Term, surroundings: &mut Surroundings) -> bool;

    /// It changes by itself. While it does, [`Environment::tick`] is called, and the run is not idle.
    fn is_active(&self) -> bool {
        false
    }

    /// Runs in each tick, after the actions.
    fn tick(&mut self, _surroundings: &mut Surroundings) {}
}

dyn_clone::clone_trait_object!(Environment);

/// What an [`Environment`] can see of a run, and do to it.
pub struct Surroundings<'a, 'c> {
    call: &'a mut Call<'c>,
    tick: u64,
    /// The first fault, which fails the action.
    outcome: Outcome,
}

impl Surroundings<'_, '_> {
    /// How many ticks are over.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The world's own stream.
    pub fn random(&mut self) -> &mut Random {
        self.call.random()
    }

    /// The names of the living agents, oldest first.
    pub fn agents(&self) -> Vec<String> {
        let anyone = agent_fact(fresh_for(&Term::nil(), 0), fresh_for(&Term::nil(), 1));
        self.call.memory.store.candidates(&anyone).map(|(_, row)| row.term.args()[0].to_string()).collect()
    }

    /// Replaces what one agent perceives. It gets events for the differences.
    pub fn set_percepts(&mut self, agent: &str, percepts: impl IntoIterator<Item = Term>) {
        self.set(atom!("percepts"), &[Term::atom(agent)], Term::list(Vec::from_iter(percepts)));
    }

    /// Replaces what every agent perceives beside its own percepts.
    pub fn set_shared_percepts(&mut self, percepts: impl IntoIterator<Item = Term>) {
        self.set(atom!("shared_percepts"), &[], Term::list(Vec::from_iter(percepts)));
    }

    pub fn set_measure(&mut self, name: &str, value: impl Into<Term>) {
        let name = Term::atom(name);
        self.set(atom!("measured"), std::slice::from_ref(&name), Term::structure(&name, [value.into()]));
    }

    /// Ends the run after this tick.
    pub fn stop(&mut self, reason: &str) {
        self.set(atom!("stopped"), &[], Term::atom(reason));
    }

    fn set(&mut self, name: &Term, keys: &[Term], value: Term) {
        let fact = |value: Term| [Term::structure(name, [keys, &[value]].concat())];
        let any = self.call.import(&fresh_for(&Term::nil(), 0));
        let outcome =
            changes::remove(self.call, &fact(any)).and_then(|_| changes::add_last(self.call, &fact(value)));
        self.outcome = std::mem::replace(&mut self.outcome, Ok(true)).and(outcome);
    }
}

impl crate::World {
    pub fn environment(&self) -> Option<&dyn Environment> {
        self.backstage.environment.as_deref()
    }

    /// Only in the place of another.
    pub fn set_environment(&mut self, environment: Box<dyn Environment>) {
        self.backstage.environment = self.backstage.environment.take().and(Some(environment));
    }
}

impl Laws {
    /// The source of the laws for an [`Environment`].
    pub fn of_environment() -> &'static Source {
        Source::new("the environment", "environment.world", include_bytes!("environment.world"))
    }
}

const fn bridge(usage: &'static str, run: Run) -> Builtin<Run> {
    Builtin { usage: Usage::of(usage), doc: "", example: ("", ""), run }
}

pub(crate) static BRIDGE: Family<Run> = Family {
    title: "",
    builtins: &[
        bridge(".environment_start", |scene, call, _| {
            consult(scene, call, |environment, around| {
                environment.start(around);
                true
            })
        }),
        bridge(".environment_act(Agent, Action)", |scene, call, args| {
            let action = call.export(&args[1], 0);
            consult(scene, call, |environment, around| {
                environment.act(args[0].text().unwrap_or_default(), &action, around)
            })
        }),
        bridge(".environment_is_active", |scene, call, _| {
            consult(scene, call, |environment, _| environment.is_active())
        }),
        bridge(".environment_tick", |scene, call, _| {
            consult(scene, call, |environment, around| {
                environment.tick(around);
                true
            })
        }),
    ],
};

fn consult(
    scene: &mut Scene,
    call: &mut Call,
    work: impl FnOnce(&mut dyn Environment, &mut Surroundings) -> bool,
) -> Outcome {
    call.reads_anything();
    let mut surroundings = Surroundings { call, tick: scene.tick, outcome: Ok(true) };
    let holds = scene
        .backstage()?
        .environment
        .as_deref_mut()
        .is_some_and(|environment| work(environment, &mut surroundings));
    surroundings.outcome.map(|_| holds)
}
