//! Section 4.5: finds what a failed skill lacks, and a skill whose objective would bring that about.

use mopsus_logic::reading::Declaration;
use mopsus_logic::{Inquiries, Inquiry, Kind, Term, Variable};
use mopsus_syntax::{Relation, Span, with_stack};

use super::walk::{Lack, Status, Walk, Walker};
use super::{Route, Way};

/// A survey has a solution for each way to satisfy a part of a condition. It looks at no more than these.
const MOST_SURVEYED: usize = 64;

/// A concept that the objectives of skills can bring about, through its parts.
#[derive(Debug)]
pub(super) struct Unfolding {
    pub head: Term,
    /// For each conjunct that an objective names. Given an instance of the concept, the first answers with the
    /// conjunct. Given that instance and one of the conjunct, the second tests the other conjuncts.
    conjuncts: Vec<[Inquiry; 2]>,
    /// Given an instance, it answers as a decomposition's survey does.
    survey: Inquiry,
}

/// The conjuncts of a condition, and the disjuncts of those.
pub(super) fn parts_of(condition: &Term) -> impl Iterator<Item = &Term> {
    condition.operands(Kind::And).flat_map(|conjunct| conjunct.operands(Kind::Or))
}

/// Conjuncts that always hold, and a list with an item for each: nil if it was true, and otherwise the parts of which
/// any would make it so, or `false` if no skill could name one.
pub(super) fn lenient<'a>(
    conjuncts: impl Iterator<Item = (&'a Term, Span)>,
    unused: u32,
) -> (Vec<(Term, Span)>, Term) {
    let each = |((conjunct, span), index): ((&Term, Span), u32)| {
        let missing = Term::variable(Variable::anonymous(index));
        let giving = |test: Term, value: Term| {
            Term::compound(
                Kind::And,
                [test, Term::compound(Kind::Relation(Relation::Unify), [missing.clone(), value])],
            )
        };
        let is_named =
            |part: &&Term| part.is_literal() && !part.is_internal_action() || part.kind() == Kind::Not;
        let wanted = Term::list(Vec::from_iter(
            conjunct.operands(Kind::Or).flat_map(parts_of).filter(is_named).cloned(),
        ));
        let either = [
            giving(conjunct.clone(), Term::nil()),
            giving(
                Term::compound(Kind::Not, [conjunct.clone()]),
                if wanted.is_nil() { Term::truth(false) } else { wanted },
            ),
        ];
        ((Term::compound(Kind::Or, either), span), missing)
    };
    let (tests, missing): (Vec<_>, Vec<_>) = conjuncts.zip(unused..).map(each).unzip();
    (tests, Term::list(missing))
}

/// Two conjuncts may unify, going by their names.
pub(super) fn is_akin(one: &Term, other: &Term) -> bool {
    match (one.kind(), other.kind()) {
        (Kind::Not, Kind::Not) => {
            one.parts()[0].kind() == other.parts()[0].kind()
                && (!one.parts()[0].is_literal() || one.parts()[0].is_like(&other.parts()[0]))
        }
        _ => one.is_literal() && one.is_like(other) || other.is_variable(),
    }
}

impl Unfolding {
    pub fn all(concepts: &[Declaration], objectives: &[&Term], inquiries: &mut Inquiries) -> Vec<Unfolding> {
        // The concepts have had their warnings.
        let inquiries =
            &mut Inquiries { diagnostics: &mut Vec::new(), predicates: inquiries.predicates, ..*inquiries };
        let (mut aims, mut rest, mut all) = (objectives.to_vec(), Vec::from_iter(concepts), Vec::new());
        let is_aimed_at = |part: &Term, aims: &[&Term]| aims.iter().any(|aim| is_akin(aim, part));
        while let Some(place) =
            rest.iter().position(|own| parts_of(own.parts().context).any(|part| is_aimed_at(part, &aims)))
        {
            let concept = rest.remove(place);
            aims.push(concept.head().bare());
            all.push(Unfolding::of(concept, objectives, inquiries));
        }
        all
    }

    fn of(concept: &Declaration, objectives: &[&Term], inquiries: &mut Inquiries) -> Unfolding {
        let (head, span, parts) =
            (concept.head().bare(), concept.span(), Vec::from_iter(concept.parts().conjuncts()));
        let is_aimed_at =
            |conjunct: &Term| conjunct.is_literal() && objectives.iter().any(|aim| aim.is_like(conjunct));
        let inquiries_of = |(place, (conjunct, _)): (usize, &(&Term, _))| {
            let others = parts[..place].iter().chain(&parts[place + 1..]).copied();
            [
                inquiries.condition(&[head], [], conjunct, span),
                inquiries.condition(&[head, conjunct], others, &Term::nil(), span),
            ]
        };
        let conjuncts = parts
            .iter()
            .enumerate()
            .filter(|(_, (conjunct, _))| is_aimed_at(conjunct))
            .map(inquiries_of)
            .collect();
        let (tests, missing) = lenient(parts.iter().copied(), concept.parts().to_term().variable_span());
        let tests = tests.iter().map(|(test, span)| (test, *span));
        Unfolding {
            head: head.clone(),
            conjuncts,
            survey: inquiries.condition(&[head], tests, &Term::cons(Term::nil(), missing), span),
        }
    }
}

/// A skill that would bring about what is `missing`.
pub(super) struct Repair {
    pub way: Way,
    pub missing: Term,
}

impl Walker<'_, '_> {
    /// Its value as far as that can be told, and what it is missing.
    pub fn survey(&mut self, lack: &Lack) -> (Option<f64>, Vec<Term>) {
        let own = &self.declared.decompositions[lack.decomposition];
        let Some((value, missing)) =
            self.missing(if lack.is_start { &own.start_survey } else { &own.survey }, &lack.given)
        else {
            return (None, Vec::new());
        };
        (self.learner.value(lack.decomposition, &value, self.declared), missing)
    }

    /// The value, and the false conjuncts where they are fewest. There are none if a test is false that no skill could
    /// name, unless for want of a binding.
    fn missing(&mut self, survey: &Inquiry, given: &Term) -> Option<(Term, Vec<Term>)> {
        let mut surveys = Vec::new();
        self.asker.each(survey, &[given], |survey| {
            surveys.push(survey);
            surveys.len() < MOST_SURVEYED
        });
        let faults = |survey: &&Term| survey.items().skip(1).filter(|missing| !missing.is_nil()).count();
        let (value, missing) = surveys.iter().min_by_key(faults)?.as_cons()?;
        let is_hopeless = missing.items().take_while(|part| !part.is_open()).any(|part| !part.is_list());
        Some((
            value.clone(),
            missing.items().filter(|_| !is_hopeless).flat_map(Term::items).cloned().collect(),
        ))
    }

    /// The `most` best repairs for the best of `lacks`, among those that can act or be repaired in turn. `chain` holds
    /// the skills that are waiting for them.
    pub fn repairs(&mut self, lacks: &[Lack], chain: &mut Vec<Term>, most: usize) -> Vec<Repair> {
        let (decompositions, mut found) = (&self.declared.decompositions, Vec::new());
        // The intended skill itself waits for its start.
        let hopeful = lacks.iter().filter(|lack| {
            decompositions[lack.decomposition].may_be_repaired[usize::from(lack.is_start)]
                && !(lack.is_start && lack.given == chain[0])
        });
        let mut surveys: Vec<_> = hopeful.map(|lack| self.survey(lack)).collect();
        surveys.sort_by(|(one, _), (other, _)| other.unwrap_or(0.0).total_cmp(&one.unwrap_or(0.0)));
        for missing in surveys.into_iter().flat_map(|(_, missing)| missing) {
            let mut ways = self.ways_to(&missing, &mut Vec::new());
            ways.sort_by(|one, other| other.value.unwrap_or(0.0).total_cmp(&one.value.unwrap_or(0.0)));
            let feasible =
                ways.into_iter().filter(|way| self.is_feasible(way, chain)).take(most - found.len());
            found.extend(feasible.map(|way| Repair { way, missing: missing.clone() }));
            if found.len() == most {
                break;
            }
        }
        found
    }

    /// For foresight: the routes of the repairs that could stand in for the last of `chain`.
    pub fn other_repairs(&mut self, lacks: &[Lack], chain: &[Term]) -> Vec<Route> {
        let mut routes = Vec::new();
        for Repair { way, .. } in self.repairs(lacks, &mut chain.to_vec(), MOST_SURVEYED) {
            let (mut walk, repairs) =
                (Walk::default(), [&chain[1..chain.len() - 1], &[way.head().clone()]].concat());
            self.walk(way.head(), &[], &mut walk);
            routes.extend(
                walk.into_routes(&chain[0])
                    .into_iter()
                    .map(|route| Route { repairs: Some(repairs.clone()), ..route }),
            );
        }
        routes
    }

    fn is_feasible(&mut self, way: &Way, chain: &mut Vec<Term>) -> bool {
        if chain.contains(way.head()) || self.is_spent(chain.len()) {
            return false;
        }
        let mut walk = Walk::default();
        chain.push(way.head().clone());
        let is_feasible = self.walk(way.head(), &[], &mut walk) == Status::Acting
            || !with_stack(|| self.repairs(&walk.lacks, chain, 1)).is_empty();
        chain.pop();
        is_feasible
    }

    /// The skills that have `missing` in their objectives. Failing that, those that would complete it as a concept,
    /// and then those that would bring about any part of it that is false. `unfolded` has the concepts tried so far.
    fn ways_to(&mut self, missing: &Term, unfolded: &mut Vec<Term>) -> Vec<Way> {
        let mut ways: Vec<Way> = self.aiming_at(missing).into_iter().map(|(way, _)| way).collect();
        if !ways.is_empty() || unfolded.contains(missing) || unfolded.len() >= MOST_SURVEYED {
            return ways;
        }
        unfolded.push(missing.clone());
        let unfoldings = self.declared.unfoldings.iter().filter(|unfolding| unfolding.head.is_like(missing));
        for [conjunct, others] in unfoldings.clone().flat_map(|unfolding| &unfolding.conjuncts) {
            let Some(conjunct) = self.asker.first(conjunct, &[missing]) else { continue };
            let found = self.aiming_at(&conjunct).into_iter();
            ways.extend(
                found
                    .filter(|(_, achieved)| self.asker.holds(others, &[missing, achieved]))
                    .map(|(way, _)| way),
            );
        }
        for unfolding in unfoldings.take(if ways.is_empty() { usize::MAX } else { 0 }) {
            let parts = self.missing(&unfolding.survey, missing).into_iter().flat_map(|(_, parts)| parts);
            ways.extend(parts.flat_map(|part| self.ways_to(&part, unfolded)));
        }
        ways
    }

    /// Each with the instance of `wanted` that it would achieve.
    fn aiming_at(&mut self, wanted: &Term) -> Vec<(Way, Term)> {
        let (mut found, mut ways) = (Vec::new(), Vec::new());
        for (decomposition, own) in self.declared.decompositions.iter().enumerate() {
            for (_, [to_head, to_conjunct]) in own.aims.iter().filter(|(aim, _)| is_akin(aim, wanted)) {
                let Some(pattern) = self.asker.first(to_head, &[wanted]) else { continue };
                self.instances(decomposition, Some(&pattern), &mut ways);
                found.extend(ways.drain(..).filter_map(|way| {
                    self.asker.first(to_conjunct, &[way.head()]).map(|achieved| (way, achieved))
                }));
            }
        }
        found
    }
}
