//! Section 4.4: executes a skill from the top, and finds every action that it comes to.

use mopsus_logic::{Asker, Exceeded, Term};
use mopsus_syntax::{Diagnostic, with_stack};

use super::learning::Learner;
use super::skill::{Declared, Decomposition, Step, Valuation};
use super::{Begun, Route, Way};

/// How many levels of the depth limit, and calls of the limit on steps, one skill counts for.
const LEVELS: u32 = 5_000;
const CALLS: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Satisfied,
    Failed,
    /// It has found a route.
    Acting,
}

/// A decomposition whose start or requirements are false.
pub(super) struct Lack {
    pub decomposition: usize,
    /// What its start gave or, if that is what is false, the call.
    pub given: Term,
    pub is_start: bool,
}

pub(super) struct Walker<'a, 'b> {
    pub asker: &'a mut Asker<'b>,
    pub declared: &'a Declared,
    pub learner: &'a Learner,
    visits: u64,
    pub warnings: Vec<Diagnostic>,
}

/// One walk from one skill.
#[derive(Default)]
pub(super) struct Walk {
    path: Vec<Begun>,
    /// The path to each action.
    pub routes: Vec<(Vec<Begun>, Term)>,
    pub lacks: Vec<Lack>,
    /// The calls that it found under way, and able to go on.
    pub going: Vec<Term>,
}

impl Walk {
    /// Best first.
    pub fn into_routes(self, intended: &Term) -> Vec<Route> {
        let route = |(path, action): (Vec<Begun>, Term)| {
            let value = path.iter().rev().find_map(|step| step.way.as_ref()?.value).unwrap_or(0.0);
            Route { intended: intended.clone(), path, action, repairs: None, value }
        };
        let mut routes: Vec<Route> = self.routes.into_iter().map(route).collect();
        routes.sort_by(|one, other| other.value.total_cmp(&one.value));
        routes
    }
}

impl<'a, 'b> Walker<'a, 'b> {
    pub fn new(asker: &'a mut Asker<'b>, declared: &'a Declared, learner: &'a Learner) -> Self {
        Walker { asker, declared, learner, visits: 0, warnings: Vec::new() }
    }

    pub fn family(&self, call: &Term) -> impl Iterator<Item = (usize, &'a Decomposition)> + use<'a> {
        let declared = self.declared;
        declared
            .family(call)
            .unwrap_or_default()
            .iter()
            .map(move |&place| (place, &declared.decompositions[place]))
    }

    pub fn is_satisfied(&mut self, call: &Term) -> bool {
        self.family(call)
            .filter_map(|(_, own)| own.objective.as_ref())
            .any(|objective| self.asker.holds(objective, &[call]))
    }

    /// Adds each way in which a decomposition meets its requirements. Tells whether there is one.
    pub fn add_ways(&mut self, decomposition: usize, started: &Term, ways: &mut Vec<Way>) -> bool {
        let (first, learner, declared) = (ways.len(), self.learner, self.declared);
        self.asker.each(&declared.decompositions[decomposition].requires, &[started], |answer| {
            let value = learner.value(decomposition, &answer.args()[1], declared);
            ways.push(Way { decomposition, started: started.clone(), answer, value });
            true
        });
        let own = &declared.decompositions[decomposition];
        if let Some(way) =
            ways[first..].iter().find(|way| way.value.is_none() && !matches!(own.valuation, Valuation::None))
        {
            self.warn(
                own,
                format!("the value of this skill is `{}`, which gives no number", way.answer.args()[1]),
            );
        }
        ways.len() > first
    }

    fn warn(&mut self, own: &Decomposition, title: String) {
        if self.warnings.is_empty() {
            self.warnings.push(Diagnostic::warning(title).at(own.span, "so it cannot be nominated"));
        }
    }

    /// The ways to go on with a call, or to begin it, best first.
    pub fn ways(&mut self, call: &Term, begun: &[Begun], lacks: &mut Vec<Lack>) -> Vec<Way> {
        let (begun, mut ways) =
            (begun.iter().find(|begun| begun.call == *call).map(|begun| &begun.way), Vec::new());
        for (decomposition, own) in self.family(call) {
            let (first, last) = (ways.len(), begun.and_then(Option::as_ref));
            let starts =
                match last.filter(|last| self.declared.decompositions[last.decomposition].twin == own.twin) {
                    Some(last) => vec![last.started.clone()],
                    None => self
                        .asker
                        .all(if matches!(begun, Some(None)) { &own.entry } else { &own.start }, &[call]),
                };
            lacks.extend(starts.is_empty().then(|| Lack {
                decomposition,
                given: call.clone(),
                is_start: true,
            }));
            for started in starts {
                if !self.add_ways(decomposition, &started, &mut ways) {
                    lacks.push(Lack { decomposition, given: started, is_start: false });
                }
            }
            // It keeps to the steps that it has chosen, for as long as they are open to it.
            let is_kept = |way: &Way| {
                last.is_some_and(|last| last.decomposition == decomposition && last.steps() == way.steps())
            };
            if let Some(kept) = ways[first..].iter().position(is_kept) {
                ways.swap(first, first + kept);
                ways.truncate(first + 1);
            }
        }
        ways.sort_by(|one, other| other.value.unwrap_or(0.0).total_cmp(&one.value.unwrap_or(0.0)));
        ways
    }

    /// Counts a visit at this depth, and tells whether a limit has been passed.
    pub fn is_spent(&mut self, depth: usize) -> bool {
        let machine = &mut *self.asker.machine;
        let (deepest, most) = ((machine.limits.depth / LEVELS).max(20), machine.limits.steps / CALLS);
        self.visits += 1;
        if depth > deepest as usize {
            machine.exceed(Exceeded { what: "nested skills", bound: deepest.into(), flag: "--max-depth" });
        } else if self.visits > most {
            machine.exceed(Exceeded { what: "skills tried in one tick", bound: most, flag: "--max-steps" });
        }
        machine.exceeded.is_some()
    }

    pub fn walk(&mut self, call: &Term, begun: &[Begun], walk: &mut Walk) -> Status {
        if self.is_satisfied(call) {
            return Status::Satisfied;
        }
        if self.is_spent(walk.path.len()) || walk.path.iter().any(|above| above.call == *call) {
            return Status::Failed;
        }
        let (ways, routes) = (self.ways(call, begun, &mut walk.lacks), walk.routes.len());
        self.follow(call, ways, begun, walk);
        // If its steps are all satisfied and it is not, there is nothing more that it can do.
        if walk.routes.len() > routes { Status::Acting } else { Status::Failed }
    }

    fn follow(&mut self, call: &Term, ways: Vec<Way>, begun: &[Begun], walk: &mut Walk) {
        walk.going.extend((!ways.is_empty()).then(|| call.clone()));
        for way in ways {
            let (plan, answer) = (&self.declared.decompositions[way.decomposition].plan, way.answer.clone());
            walk.path.push(Begun { call: call.clone(), way: Some(way) });
            with_stack(|| self.step(plan, &answer.args()[2..], begun, walk));
            walk.path.pop();
        }
    }

    fn step(&mut self, step: &Step, steps: &[Term], begun: &[Begun], walk: &mut Walk) -> Status {
        match step {
            Step::Action(place) => {
                walk.routes.push((walk.path.clone(), steps[*place].clone()));
                Status::Acting
            }
            Step::Skill(place) => self.walk(&steps[*place], begun, walk),
            Step::Ordered(parts) => {
                let mut statuses = parts.iter().map(|part| self.step(part, steps, begun, walk));
                statuses.find(|status| *status != Status::Satisfied).unwrap_or(Status::Satisfied)
            }
            Step::Unordered(parts) => parts
                .iter()
                .map(|part| self.step(part, steps, begun, walk))
                .max()
                .unwrap_or(Status::Satisfied),
        }
    }

    /// The instances of a decomposition that match `pattern`, that may start, and whose objectives are false. Those
    /// whose requirements are false too come with no steps.
    pub fn instances(&mut self, decomposition: usize, pattern: Option<&Term>, found: &mut Vec<Way>) {
        let (own, mut ways) = (&self.declared.decompositions[decomposition], Vec::new());
        for started in
            self.asker.all(if pattern.is_some() { &own.start } else { &own.any_start }, pattern.as_slice())
        {
            let head = &started.args()[0];
            if !head.is_open() && self.is_satisfied(head) {
                continue;
            }
            if !self.add_ways(decomposition, &started, &mut ways) && !head.is_open() {
                let value = self.survey(&Lack { decomposition, given: started.clone(), is_start: false }).0;
                let answer = Term::structure(started.name(), [head.clone(), Term::nil()]);
                ways.push(Way { decomposition, started: started.clone(), answer, value });
            }
            for mut way in ways.drain(..) {
                if way.head().is_open() {
                    self.warn(own, format!("nothing binds every variable of `{}`", way.head()));
                } else if !head.is_open() {
                    found.push(way);
                } else if !self.is_satisfied(way.head()) {
                    // The requirements have told which instance it is.
                    way.started =
                        self.asker.first(&own.narrowed, &[&started, way.head()]).unwrap_or(way.started);
                    found.push(way);
                }
            }
        }
    }
}
