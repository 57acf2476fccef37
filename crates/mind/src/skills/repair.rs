//! Section 4.5: finds what a failed skill lacks, and a skill whose objective would bring that about.

use mopsus_logic::reading::Declaration;
use mopsus_logic::{Inquiries, Inquiry, Kind, Term};

use super::Way;
use super::walk::{Lack, Status, Walk, Walker};

/// A survey has a solution for each way to satisfy a part of a condition. It looks at no more than these.
const MOST_SURVEYED: usize = 64;

/// One conjunct of a concept, which some skill has in its objective.
#[derive(Debug)]
pub(super) struct Unfolding {
    pub head: Term,
    /// Given an instance of the concept, it answers with the conjunct.
    conjunct: Inquiry,
    /// Given that instance and one of the conjunct, it tests the other conjuncts.
    others: Inquiry,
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
    pub fn all(concept: &Declaration, objectives: &[&Term], inquiries: &mut Inquiries) -> Vec<Unfolding> {
        let (head, span, parts) =
            (concept.head().bare(), concept.span(), Vec::from_iter(concept.parts().conjuncts()));
        let is_aimed_at = |conjunct: &Term| {
            conjunct.is_literal() && objectives.iter().any(|objective| objective.is_like(conjunct))
        };
        // The concept has had its warnings.
        let inquiries =
            &mut Inquiries { diagnostics: &mut Vec::new(), predicates: inquiries.predicates, ..*inquiries };
        let unfolding = |(place, (conjunct, _)): (usize, &(&Term, _))| Unfolding {
            head: head.clone(),
            conjunct: inquiries.condition(&[head], [], conjunct, span),
            others: inquiries.condition(
                &[head, conjunct],
                parts[..place].iter().chain(&parts[place + 1..]).copied(),
                &Term::nil(),
                span,
            ),
        };
        parts.iter().enumerate().filter(|(_, (conjunct, _))| is_aimed_at(conjunct)).map(unfolding).collect()
    }
}

/// A skill that would bring about what is `missing`.
pub(super) struct Repair {
    pub way: Way,
    pub missing: Term,
}

impl Walker<'_, '_> {
    /// Its value as far as that can be told, and its false conjuncts, where they are fewest. There are none if
    /// one is a comparison, which no skill names.
    pub fn survey(&mut self, lack: &Lack) -> (Option<f64>, Vec<Term>) {
        let (own, mut surveys) = (&self.declared.decompositions[lack.decomposition], Vec::new());
        self.asker.each(
            if lack.is_start { &own.start_survey } else { &own.survey },
            &[&lack.given],
            |survey| {
                surveys.push(survey);
                surveys.len() < MOST_SURVEYED
            },
        );
        let faults = |survey: &&Term| survey.items().skip(1).filter(|missing| !missing.is_nil()).count();
        let Some((value, missing)) = surveys.iter().min_by_key(faults).and_then(Term::as_cons) else {
            return (None, Vec::new());
        };
        let wanted = missing.items().flat_map(Term::items).cloned().collect();
        (self.learner.value(lack.decomposition, value, self.declared), wanted)
    }

    /// The best repair for the best of `lacks`, among those that can act or be repaired in turn. `chain` holds the
    /// skills that are waiting for it.
    pub fn repair(&mut self, lacks: &[Lack], chain: &mut Vec<Term>) -> Option<Repair> {
        let decompositions = &self.declared.decompositions;
        let hopeful = lacks
            .iter()
            .filter(|lack| decompositions[lack.decomposition].may_be_repaired[usize::from(lack.is_start)]);
        let mut surveys: Vec<_> = hopeful.map(|lack| self.survey(lack)).collect();
        surveys.sort_by(|(one, _), (other, _)| other.unwrap_or(0.0).total_cmp(&one.unwrap_or(0.0)));
        surveys.into_iter().flat_map(|(_, missing)| missing).find_map(|missing| {
            let mut ways = self.ways_to(&missing);
            ways.sort_by(|one, other| other.value.unwrap_or(0.0).total_cmp(&one.value.unwrap_or(0.0)));
            ways.into_iter().find(|way| self.is_feasible(way, chain)).map(|way| Repair { way, missing })
        })
    }

    fn is_feasible(&mut self, way: &Way, chain: &mut Vec<Term>) -> bool {
        if chain.contains(way.head()) || self.is_spent(chain.len()) {
            return false;
        }
        let mut walk = Walk::default();
        chain.push(way.head().clone());
        let is_feasible = self.walk(way.head(), &[], &mut walk) == Status::Acting
            || mopsus_syntax::with_stack(|| self.repair(&walk.lacks, chain)).is_some();
        chain.pop();
        is_feasible
    }

    /// The skills that have `missing` in their objectives or, if there are none, the one part of it that is false.
    fn ways_to(&mut self, missing: &Term) -> Vec<Way> {
        let mut ways: Vec<Way> = self.aiming_at(missing).into_iter().map(|(way, _)| way).collect();
        let is_unnamed = ways.is_empty();
        for unfolding in
            self.declared.unfoldings.iter().filter(|unfolding| is_unnamed && unfolding.head.is_like(missing))
        {
            let Some(conjunct) = self.asker.first(&unfolding.conjunct, &[missing]) else { continue };
            let found = self.aiming_at(&conjunct).into_iter();
            ways.extend(
                found
                    .filter(|(_, achieved)| self.asker.holds(&unfolding.others, &[missing, achieved]))
                    .map(|(way, _)| way),
            );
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
