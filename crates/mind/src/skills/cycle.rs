//! The cycle of sections 4.2 to 4.6: reward, abandonment, nomination, selection, and execution or repair.

use std::sync::Arc;

use mopsus_logic::{Asker, Term};
use mopsus_syntax::{Diagnostic, Span};

use super::skill::{Declared, Valuation};
use super::walk::{Status, Walk, Walker};
use super::{Cycle, Intended, Route, Settings, Skills, Way};
use crate::Decision;
use crate::bdi::Turn;
use crate::bdi::inspection::{Panel, brief};
use crate::policy::{Deed, Done, Moment, Offer, Proposal};

/// A skill is abandoned when its value is this far below the average reward, as a fraction of that.
const SHORTFALL: f64 = 0.8;

/// The actions of the intended skills, best first. There are none but once a tick.
pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let declared = &turn.mind.library.declared.skills;
    if let Some(last) = turn.mind.policy().skills.last.filter(|last| last.at.tick == moment.now.tick) {
        let is_same = last.at == moment.now && !last.is_busy;
        return Ok(if is_same {
            Offer { is_restless: last.is_restless, ..Offer::default() }
        } else {
            Offer::later()
        });
    }
    let settings = match turn.settings(&declared.minds) {
        Some((head, span)) => Settings::read(head.annots().iter(), span)?,
        None if declared.minds.is_empty() => Settings::default(),
        None => return Ok(Offer::default()),
    };
    let (mut skills, mut decisions) =
        (std::mem::take(&mut turn.mind.policy().skills), turn.society.is_recorded().then(Vec::new));
    let (routes, warnings) =
        turn.ask(Span::default(), |asker| skills.cycle(moment, &settings, declared, asker, &mut decisions));
    let (is_final, is_restless) =
        skills.last.map_or((false, false), |last| (last.is_busy && routes.is_empty(), last.is_restless));
    turn.mind.policy().skills = skills;
    warnings.into_iter().for_each(|warning| turn.report(warning));
    decisions.into_iter().flatten().for_each(|decision| turn.note_decision(|| decision));

    let propose = |route: Route| {
        let lowest = route.path.iter().rev().find_map(|step| step.way.as_ref());
        let span = lowest.map(|way| declared.decompositions[way.decomposition].span).unwrap_or_default();
        if route.action.is_open() {
            let error = Diagnostic::error(format!("the action `{}` has an unbound variable", route.action))
                .at(span, "");
            return Err(error.hint("a skill's head, start or requirements must bind it").into());
        }
        let (action, value) = (route.action.clone(), route.value);
        Ok(moment.propose(action, Deed::Skill(Arc::new(route)), value, span))
    };
    Ok(Offer { options: routes.into_iter().map(propose).collect::<Done<_>>()?, is_final, is_restless })
}

/// Each intended skill with its value now, above the path that it is on and its repairs.
pub(crate) fn panel(turn: &mut Turn, taken: Option<&Proposal>) -> Panel {
    let (declared, mut skills) = (&turn.mind.library.declared.skills, turn.mind.policy().skills.clone());
    let title = format!("Skills, at an average reward of {}", brief(skills.average));
    let mut panel = Panel::new(title, &["Skill", "Value", "State"]);
    let route = taken.and_then(|taken| if let Deed::Skill(route) = &taken.deed { Some(route) } else { None });
    turn.ask(Span::default(), |asker| {
        let (walker, settings) = (Walker::new(asker, declared, &skills.learner), &Settings::default());
        let mut thought = Thought::new(walker, settings, skills.average, None);
        for intended in &mut skills.intended {
            let Standing { is_satisfied, value } = thought.standing(intended);
            let state = if is_satisfied {
                "satisfied"
            } else if intended.trial > 0 {
                "on trial"
            } else {
                "intended"
            };
            let own = route.filter(|route| route.intended == intended.skill);
            panel.add(
                0,
                &intended.skill,
                [value.map(brief).unwrap_or_default(), state.into()],
                own.is_some(),
            );
            intended
                .repairs
                .iter()
                .for_each(|repair| panel.add(1, repair, [String::new(), "repair".into()], false));
            let Some(route) = own else { continue };
            let path = Vec::from_iter(route.path.iter().filter(|step| step.call != intended.skill));
            for (depth, step) in (1..).zip(&path) {
                let value = step.way.as_ref().and_then(|way| way.value).map(brief).unwrap_or_default();
                panel.add(depth, &step.call, [value, "under way".into()], true);
            }
            panel.add(path.len() + 1, &route.action, [brief(route.value), "last action".into()], true);
        }
    });
    panel
}

/// One cycle under way.
struct Thought<'a, 'b> {
    walker: Walker<'a, 'b>,
    settings: &'a Settings,
    average: f64,
    decisions: Option<&'a mut Vec<Decision>>,
    /// The next cycle may go otherwise, even if the beliefs stay.
    is_restless: bool,
    is_repairing: bool,
}

/// An intended skill as it stands.
#[derive(Clone, Copy)]
struct Standing {
    is_satisfied: bool,
    value: Option<f64>,
}

impl Skills {
    /// Gives the routes, and any warnings.
    fn cycle(
        &mut self,
        moment: &Moment,
        settings: &Settings,
        declared: &Declared,
        asker: &mut Asker,
        decisions: &mut Option<Vec<Decision>>,
    ) -> (Vec<Route>, Vec<Diagnostic>) {
        asker.settle();
        let reward =
            asker.memory.store.concepts().map_or(0.0, |concepts| concepts.reward(&asker.memory.store));
        self.take_in(moment.now.tick, reward, settings);

        let walker = Walker::new(asker, declared, &self.learner);
        let mut thought = Thought::new(walker, settings, self.average, decisions.as_mut());
        let mut standings = thought.abandon(&mut self.intended);
        thought.nominate(&mut self.intended, &mut standings, reward);
        let routes = thought.select(&mut self.intended, &standings, moment.wants_all);
        let Thought { walker, is_restless, is_repairing, .. } = thought;
        let is_busy = is_repairing || !routes.is_empty();
        self.last = Some(Cycle { at: moment.now, reward, is_busy, is_restless: is_restless || is_repairing });
        (routes, walker.warnings)
    }

    /// The sum of its reward over the ticks before `tick`, and this one if it has had its cycle.
    pub fn total(&self, tick: u64) -> f64 {
        self.total + self.last.map_or(0.0, |last| last.reward * tick.saturating_sub(last.at.tick + 1) as f64)
    }

    /// In the ticks since the last cycle, the reward is taken to have stayed as it was.
    fn take_in(&mut self, tick: u64, reward: f64, settings: &Settings) {
        let (skipped, earlier) =
            self.last.map_or((0.0, 0.0), |last| ((tick - last.at.tick - 1) as f64, last.reward));
        let drifted = earlier + (self.average - earlier) * settings.discount.powf(skipped);
        self.average = reward + (drifted - reward) * settings.discount;
        self.total += earlier * skipped + reward;
        self.learner.receive(skipped, earlier, reward, settings);
    }
}

impl<'a, 'b> Thought<'a, 'b> {
    fn new(
        walker: Walker<'a, 'b>,
        settings: &'a Settings,
        average: f64,
        decisions: Option<&'a mut Vec<Decision>>,
    ) -> Self {
        Thought { walker, settings, average, decisions, is_restless: false, is_repairing: false }
    }

    fn note(
        &mut self,
        kind: &'static str,
        subject: &Term,
        value: Option<f64>,
        sequel: impl FnOnce() -> Vec<Term>,
    ) {
        if let Some(decisions) = &mut self.decisions {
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
            (intended.repairs, intended.trial) = Default::default();
            // Its start stays behind it, for when it has to act again.
            intended.begun.retain(|begun| begun.call == intended.skill);
            intended.begun.iter_mut().flat_map(|begun| &mut begun.way).for_each(|way| *way = way.unchosen());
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
                None => {
                    self.valuations(&intended.skill).any(|valuation| matches!(valuation, Valuation::None))
                }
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
            let (first, has_value) = (candidates.len(), !matches!(own.valuation, Valuation::None));
            let listed = || {
                self.settings
                    .nominees
                    .iter()
                    .flat_map(Term::items)
                    .filter(|listed| own.head.is_named_by(listed))
            };
            if self.settings.nominees.as_ref().map_or(own.is_top || has_value, |_| listed().next().is_some())
            {
                self.walker.instances(decomposition, None, &mut candidates);
            }
            let is_barred = |way: &mut Way| {
                let mut names = |listed: &Term| {
                    listed.args().is_empty() || self.walker.asker.machine.unifiable(listed, way.head())
                };
                has_value && way.value.is_none()
                    || self.settings.nominees.is_some() && !listed().any(&mut names)
            };
            candidates.extract_if(first.., is_barred).for_each(drop);
        }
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
            intended.push(Intended::new(way.head().clone(), Some(way.unchosen())));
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
            let Some(mut found) = self.pursue(&mut intended[place], routes.is_empty(), wants_all) else {
                break;
            };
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
    fn pursue(&mut self, intended: &mut Intended, may_repair: bool, wants_all: bool) -> Option<Vec<Route>> {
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
                    let mut routes = walk.into_routes(&intended.skill);
                    if let Some(waiting) = walks.last().filter(|_| wants_all) {
                        routes.extend(self.walker.other_repairs(&waiting.lacks, &chain[..=walks.len()]));
                    }
                    return Some(routes);
                }
            }
        }
        while let Some(walk) = walks.pop().filter(|_| may_repair) {
            chain.truncate(walks.len() + 1);
            intended.repairs.truncate(walks.len());

            if let Some(repair) = self.walker.repairs(&walk.lacks, &mut chain, 1).pop() {
                let call = repair.way.head().clone();
                self.note("repair", &call, repair.way.value, || {
                    vec![chain[walks.len()].clone(), repair.missing]
                });
                intended.begun.retain(|begun| begun.call != call);
                intended.repairs.push(call);
                self.is_repairing = true;
                return None;
            }
        }
        Some(Vec::new())
    }
}
