//! Value-driven skills (ICARUS, by Langley and others). Once a tick, the agent abandons and nominates skills by
//! their values, and walks the best of those that it intends from the top, down to an action.

mod cycle;
mod learning;
mod repair;
mod settings;
mod skill;
mod walk;

use std::sync::Arc;

pub(crate) use cycle::{offer, panel};
use learning::Learner;
pub use learning::Weights;
use mopsus_logic::builtins::{Builtin, Family, Fault, Usage};
use mopsus_logic::{Digest, Term};
pub(crate) use settings::Settings;
pub(crate) use skill::Declared;

use crate::actions::Run;
use crate::policy::Instant;

/// What a mind of skills keeps from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Skills {
    /// Its short-term skill memory, oldest first.
    intended: Vec<Intended>,
    /// Of the reward: a running average, and the sum over its ticks.
    average: f64,
    total: f64,
    last: Option<Cycle>,
    learner: Learner,
}

#[derive(Clone, Copy, Debug)]
struct Cycle {
    at: Instant,
    reward: f64,
    /// It found an action, or spent its tick on choosing a repair.
    is_busy: bool,
    /// The next may go otherwise, even if the beliefs stay.
    is_restless: bool,
}

#[derive(Clone, Debug)]
struct Intended {
    skill: Term,
    /// Each is to bring about what the one before it lacks, and the first what the skill does.
    repairs: Vec<Term>,
    /// It and those below it that are under way.
    begun: Vec<Begun>,
    /// For how many more ticks it is tried, whatever its value, in order to learn that.
    trial: u32,
}

#[derive(Clone, Debug)]
struct Begun {
    call: Term,
    /// There is none if a plan has waived the start.
    way: Option<Way>,
}

/// One way to carry out a skill, as things stand.
#[derive(Clone, Debug)]
struct Way {
    /// Its place in [`Declared::decompositions`].
    decomposition: usize,
    /// The head, and then the bindings of the start.
    started: Term,
    /// The head, the value or the features, and then each step.
    answer: Term,
    value: Option<f64>,
}

/// A path from an intended skill down to an action.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    intended: Term,
    /// From the top down.
    path: Vec<Begun>,
    action: Term,
    /// The chain of repairs that it belongs to, if that is not the present one.
    repairs: Option<Vec<Term>>,
    /// Of the lowest skill that has one.
    value: f64,
}

impl Way {
    fn head(&self) -> &Term {
        &self.answer.args()[0]
    }

    /// Its start is behind it, but its steps are still to be chosen.
    fn unchosen(&self) -> Way {
        Way {
            answer: Term::structure(self.answer.name(), [self.head().clone(), Term::nil()]),
            ..self.clone()
        }
    }

    fn steps(&self) -> &[Term] {
        &self.answer.args()[2..]
    }
}

impl Intended {
    fn new(skill: Term, way: Option<Way>) -> Intended {
        Intended { begun: vec![Begun { call: skill.clone(), way }], skill, repairs: Vec::new(), trial: 0 }
    }
}

impl Skills {
    /// The route is being taken, so its skills have begun. Gives the error of the values, if it learns.
    pub fn commit(&mut self, route: &Arc<Route>, declared: &Declared) -> Option<f64> {
        if let Some(intended) = self.intended.iter_mut().find(|intended| intended.skill == route.intended) {
            intended.begun.retain(|begun| route.path.iter().all(|step| step.call != begun.call));
            intended.begun.extend_from_slice(&route.path);
            route.repairs.iter().for_each(|repairs| intended.repairs.clone_from(repairs));
        }
        self.learner.learn(route, self.average, declared)
    }

    /// Of what it intends and has begun. Its numbers are left out, as they never quite repeat.
    pub fn digest(&self) -> Digest {
        let of_begun = |begun: &Begun| Digest::of(&begun.call).and_all(begun.way.iter().flat_map(Way::steps));
        let of_intended = |own: &Intended| {
            Digest::of(&own.skill)
                .and_all(own.repairs.iter())
                .and(own.begun.iter().map(of_begun).sum::<Digest>())
        };
        self.intended.iter().map(of_intended).fold(Digest::default(), Digest::and)
    }
}

impl Route {
    pub fn skills(&self) -> Vec<Term> {
        self.path.iter().map(|step| step.call.clone()).collect()
    }
}

pub(crate) static SKILLS: Family<Run> = Family {
    title: "Minds without goals",
    builtins: &[
        Builtin {
            usage: Usage::of(".nominate(Skill)").step_only(),
            doc: "Adds a ground instance of a [skill](skills.md) to those that the agent intends. Its `start` is waived. Not in Jason.",
            example: (
                ".nominate(sip). skill sip[start(false), objective(full)] <- drink. +!drink <- .print(ah); +full",
                "ah",
            ),
            run: |scope, _, args| {
                let skill = args[0].bare();
                if skill.is_open() || scope.mind.library.declared.skills.family(skill).is_none() {
                    return Err(Fault::expected("a skill with no unbound variable", skill));
                }
                scope.mind.policy().rethink();
                let skills = &mut scope.mind.policy().skills;
                skills.intended.retain(|intended| intended.skill != *skill);
                skills.intended.push(Intended::new(skill.clone(), None));
                skills.last.iter_mut().for_each(|last| last.is_restless = true);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".nominated(Skill)"),
            doc: "Each skill that the agent intends, oldest first. Not in Jason.",
            example: (
                ".wait(300); .nominated(S); .print(S). skill sip[objective(full)] <- drink. +!drink <- +full",
                "sip",
            ),
            run: |scope, call, args| {
                let intended = scope.mind.policy.iter().flat_map(|policy| &policy.skills.intended);
                call.each(&args[0], Term::list(intended.map(|intended| intended.skill.clone())))
            },
        },
    ],
};
