//! The cycle of sections 4.2 to 4.6: reward, abandonment, nomination, selection, and execution or repair.

use std::sync::Arc;

use mopsus_logic::{Asker, Call, Term};
use mopsus_syntax::Diagnostic;

use super::skill::{Declared, Valuation};
use super::walk::{Lack, Status, Walk, Walker};
use super::{Cycle, Intended, Route, Settings, Skills, Way};
use crate::Decision;
use crate::actions::Scope;
use crate::bdi::Alarm;
use crate::policy::Proposal;

/// A skill is abandoned when its value is this far below the average reward, as a fraction of that.
const SHORTFALL: f64 = 0.8;

/// The actions of the intended skills, best first. There are none but once a tick.
pub(crate) fn options(scope: &mut Scope, call: &mut Call) -> Result<Vec<Proposal>, Box<Diagnostic>> {
    let (declared, length) = (&scope.mind.library.declared.skills, scope.society.tick_length());
    let (tick, wants_all) = (call.memory.now / length, scope.mind.library.uses.foresight);
    let Some(first) = declared.decompositions.first() else { return Ok(Vec::new()) };
    let mut options = Ok(Vec::new());
    if scope.mind.policy().skills.last.is_none_or(|last| last.tick < tick) {
        let (mut skills, mut decisions) =
            (std::mem::take(&mut scope.mind.policy().skills), scope.society.is_recorded().then(Vec::new));
        options = scope
            .muse(call, first.span, |asker| skills.cycle(tick, wants_all, declared, asker, &mut decisions));
        scope.mind.policy().skills = skills;
        decisions.into_iter().flatten().for_each(|decision| scope.note_decision(|| decision));
    }
    let at_rest = scope.mind.policy().skills.last.and_then(|last| last.at_rest);
    if options.as_ref().is_ok_and(Vec::is_empty)
        && at_rest.is_none_or(|beliefs| beliefs != call.memory.digest())
    {
        let next = (tick + 1).saturating_mul(length);
        if !scope.mind.agenda.alarms().any(|(time, _)| time == next) {
            scope.mind.agenda.set_alarm(next, Alarm::Nudge);
        }
    }
    options
}

/// One cycle under way.
struct Thought<'a, 'b> {
    walker: Walker<'a, 'b>,
    settings: &'a Settings,
    average: f64,
    decisions: &'a mut Option<Vec<Decision>>,
    /// The next cycle may go otherwise, even if the beliefs stay.
    is_restless: bool,
}

/// An intended skill as it stands.
#[derive(Clone, Copy)]
struct Standing {
    is_satisfied: bool,
    value: Option<f64>,
}

impl Skills {
    fn cycle(
        &mut self,
        tick: u64,
        wants_all: bool,
        declared: &Declared,
        asker: &mut Asker,
        decisions: &mut Option<Vec<Decision>>,
    ) -> Result<Vec<Proposal>, Box<Diagnostic>> {
        asker.settle();
        let head = declared.minds.iter().find_map(|mind| Some((asker.first(mind, &[])?, mind.span)));
        let settings =
            head.map_or(Ok(Settings::default()), |(head, span)| Settings::read(head.annots().iter(), span))?;
        let reward =
            asker.memory.store.concepts().map_or(0.0, |concepts| concepts.reward(&asker.memory.store));
        self.take_in(tick, reward, &settings);

        let walker = Walker::new(asker, declared, &self.learner);
        let mut thought =
            Thought { walker, settings: &settings, average: self.average, decisions, is_restless: false };
        let mut standings = thought.abandon(&mut self.intended);
        thought.nominate(&mut self.intended, &mut standings, reward);
        let routes = thought.select(&mut self.intended, &standings, wants_all);
        if routes.is_empty() {
            let at_rest = (!thought.is_restless).then(|| asker.memory.digest());
            self.last = Some(Cycle { tick, reward, at_rest });
            self.learner.learn(None, self.average, declared);
        }
        let proposal = |route: Route| {
            let span = route
                .path
                .iter()
                .rev()
                .find_map(|step| Some(declared.decompositions[step.way.as_ref()?.decomposition].span))
                .unwrap_or_default();
            if route.action.is_open() {
                let error =
                    Diagnostic::error(format!("the action `{}` has an unbound variable", route.action))
                        .at(span, "");
                return Err(error.hint("a skill's head, start or requirements must bind it").into());
            }
            Ok(Proposal {
                action: route.action.clone(),
                score: route.value,
                utility: 0.0,
                price: 0.0,
                span,
                route: Some(Arc::new(route)),
            })
        };
        routes.into_iter().map(proposal).collect()
    }

    /// In the ticks since the last cycle, the reward is taken to have stayed as it was.
    fn take_in(&mut self, tick: u64, reward: f64, settings: &Settings) {
        let (skipped, earlier) =
            self.last.map_or((0.0, 0.0), |last| ((tick - last.tick - 1) as f64, last.reward));
        let drifted = earlier + (self.average - earlier) * settings.discount.powf(skipped);
        self.average = reward + (drifted - reward) * settings.discount;
        self.total += earlier * skipped + reward;
        self.learner.receive(skipped, earlier, reward, settings);
        self.last = Some(Cycle { tick, reward, at_rest: None });
    }
}

impl Thought<'_, '_> {
    fn note(
        &mut self,
        kind: &'static str,
        subject: &Term,
        value: Option<f64>,
        sequel: impl FnOnce() -> Vec<Term>,
    ) {
        if let Some(decisions) = self.decisions {
            let numbers = vec![("value", value.unwrap_or(f64::NAN)), ("average", self.average)];
            decisions.push(Decision { kind, subject: subject.clone(), sequel: sequel(), numbers });
        }
    }

    fn valuations(&self, skill: &Term) -> impl Iterator<Item = &Valuation> {
        self.walker.family(skill).map(|(_, own)| &own.valuation)
    }

    fn has_value(&self, skill: &Term) -> bool {
        self.valuations(skill).any(|valuation| !matches!(valuation, Valuation::None))
    }

    fn is_learned(&self, skill: &Term) -> bool {
        self.settings.rate > 0.0
            && self.valuations(skill).any(|valuation| matches!(valuation, Valuation::Linear(_)))
    }

    fn explores(&mut self) -> bool {
        self.settings.rate > 0.0 && self.walker.asker.memory.random.fraction() < self.settings.exploration
    }

    fn standing(&mut self, intended: &mut Intended) -> Standing {
        let is_satisfied = self.walker.is_satisfied(&intended.skill);
        if is_satisfied {
            (intended.repairs, intended.begun, intended.trial) = Default::default();
        }
        if !self.has_value(&intended.skill) {
            return Standing { is_satisfied, value: None };
        }
        let mut lacks = Vec::new();
        let best =
            self.walker.ways(&intended.skill, &intended.begun, &mut lacks).iter().find_map(|way| way.value);
        Standing {
            is_satisfied,
            value: best
                .or_else(|| lacks.iter().filter_map(|lack| self.walker.survey(lack).0).reduce(f64::max)),
        }
    }

    /// Section 4.6. A skill also goes when what its value is about has gone. Gives the standings of the others.
    fn abandon(&mut self, intended: &mut Vec<Intended>) -> Vec<Standing> {
        let (least, mut standings) =
            (self.average - SHORTFALL * self.average.abs(), Vec::with_capacity(intended.len() + 1));
        intended.retain_mut(|intended| {
            let standing = self.standing(intended);
            intended.trial = intended.trial.saturating_sub(1);
            let is_kept = match standing.value {
                Some(value) => self.settings.per_tick(value) >= least || intended.trial > 0,
                None => !self.has_value(&intended.skill),
            };
            if is_kept {
                standings.push(standing);
            } else {
                self.note("abandon", &intended.skill, standing.value, Vec::new);
            }
            is_kept
        });
        standings
    }

    /// The instances that may start, and that may be nominated.
    fn candidates(&mut self) -> Vec<Way> {
        let mut candidates = Vec::new();
        for (decomposition, own) in self.walker.declared.decompositions.iter().enumerate() {
            let is_listed = self
                .settings
                .nominees
                .as_ref()
                .map(|listed| listed.items().any(|listed| own.is_named_by(listed)));
            if is_listed.unwrap_or(own.is_top || !matches!(own.valuation, Valuation::None)) {
                self.walker.instances(decomposition, None, &mut candidates);
            }
        }
        candidates.retain(|way| way.value.is_some() || !self.has_value(way.head()));
        candidates
    }

    /// Section 4.3. A skill with no value needs no better reason than that it can start.
    fn nominate(&mut self, intended: &mut Vec<Intended>, standings: &mut Vec<Standing>, reward: f64) {
        let candidates = self.candidates();
        let place_of = |way: &Way| intended.iter().position(|intended| intended.skill == *way.head());
        let learned: Vec<&Way> = candidates.iter().filter(|way| self.is_learned(way.head())).collect();
        let is_trial =
            !learned.is_empty() && intended.iter().all(|intended| intended.trial == 0) && self.explores();
        let new = candidates.iter().filter(|way| place_of(way).is_none());
        let exceeds =
            |way: &&Way, level: f64| way.value.is_none_or(|value| self.settings.per_tick(value) > level);
        self.is_restless |= !learned.is_empty() && self.settings.exploration > 0.0
            || new.clone().any(|way| exceeds(&way, reward.min(self.average)));
        let nominee = match is_trial {
            true => Some(learned[self.walker.asker.memory.random.below(learned.len())]),
            false => new
                .filter(|way| exceeds(way, self.average))
                .rev()
                .max_by(|one, other| one.value.unwrap_or(0.0).total_cmp(&other.value.unwrap_or(0.0))),
        };
        let Some(way) = nominee else { return };
        let place = place_of(way).unwrap_or_else(|| {
            // Its start is now behind it, but its steps are still to be chosen.
            let unchosen = Way {
                answer: Term::structure(way.answer.name(), [way.head().clone(), Term::nil()]),
                ..way.clone()
            };
            intended.push(Intended::new(way.head().clone(), Some(unchosen)));
            standings.push(Standing { is_satisfied: false, value: way.value });
            intended.len() - 1
        });
        // Long enough for most of what a value sums to come in.
        intended[place].trial = if is_trial { (3.0 / self.settings.per_tick(1.0)).ceil() as u32 } else { 0 };
        self.note(if is_trial { "explore" } else { "nominate" }, way.head(), way.value, Vec::new);
    }

    /// Section 4.3. The routes of the best skill that has any, or of all if it `wants_all`.
    fn select(&mut self, intended: &mut [Intended], standings: &[Standing], wants_all: bool) -> Vec<Route> {
        let value = |place: usize| standings[place].value.unwrap_or(0.0);
        let mut order: Vec<usize> =
            (0..intended.len()).filter(|&place| !standings[place].is_satisfied).collect();
        order.sort_by(|&one, &other| value(other).total_cmp(&value(one)));
        // A skill on trial goes before all but those whose values are fixed.
        if let Some(tried) = order.iter().position(|&place| intended[place].trial > 0) {
            let is_rival =
                |&place: &usize| standings[place].value.is_none() || self.is_learned(&intended[place].skill);
            let first = order.iter().position(is_rival).unwrap_or(tried).min(tried);
            order[first..=tried].rotate_right(1);
        }
        let mut routes = Vec::new();
        for place in order {
            let Some(mut found) = self.pursue(&mut intended[place], routes.is_empty()) else { break };
            if found.len() > 1 && routes.is_empty() && self.explores() {
                let other = self.walker.asker.memory.random.below(found.len());
                found[..=other].rotate_right(1);
            }
            if let Some(best) = found.first().filter(|_| routes.is_empty()) {
                self.note("select", &intended[place].skill, standings[place].value, || best.skills());
            }
            routes.append(&mut found);
            if !routes.is_empty() && !wants_all {
                break;
            }
        }
        routes
    }

    /// Sections 4.4 and 4.5: the routes of the skill or, failing that, of the first repair for it that has any. If it
    /// `may_repair`, it can spend the cycle on choosing another repair instead.
    fn pursue(&mut self, intended: &mut Intended, may_repair: bool) -> Option<Vec<Route>> {
        let mut chain = [std::slice::from_ref(&intended.skill), &intended.repairs].concat();
        let mut walks: Vec<Walk> = Vec::new();
        for skill in &chain {
            let mut walk = Walk::default();
            match self.walker.walk(skill, &intended.begun, &mut walk) {
                Status::Satisfied => break,
                Status::Failed => walks.push(walk),
                Status::Acting => {
                    intended.repairs.truncate(walks.len());
                    intended.begun.retain(|begun| {
                        chain[..=walks.len()].contains(&begun.call)
                            || walks.iter().chain([&walk]).any(|walk| walk.going.contains(&begun.call))
                    });
                    return Some(walk.into_routes(&intended.skill));
                }
            }
        }
        // A skill that was satisfied waits for its start, which is no fault to be repaired.
        let is_dormant = |lack: &Lack| lack.is_start && lack.given == intended.skill;
        while let Some(mut walk) = walks.pop().filter(|_| may_repair) {
            chain.truncate(walks.len() + 1);
            intended.repairs.truncate(walks.len());
            walk.lacks.retain(|lack| !is_dormant(lack));
            if let Some(repair) = self.walker.repair(&walk.lacks, &mut chain) {
                let call = repair.way.head().clone();
                self.note("repair", &call, repair.way.value, || {
                    vec![chain[walks.len()].clone(), repair.missing]
                });
                intended.begun.retain(|begun| begun.call != call);
                intended.repairs.push(call);
                self.is_restless = true;
                return None;
            }
        }
        Some(Vec::new())
    }
}
