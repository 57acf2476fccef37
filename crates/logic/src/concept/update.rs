//! Brings concepts up to date with the store's journal.
//!
//! A concept over few facts is simply worked out again. Otherwise each changed fact names a region of the ledger,
//! and only that is derived again. In a circle of concepts, an instance that loses any derivation goes first, with
//! all that rests on it, and what still has a derivation then comes back (Gupta, Mumick and Subrahmanian's DRed).

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::clause::FIRST_KEY;
use super::{Concept, Concepts, Stratum, reward_among, reward_of};
use crate::{Annots, Asker, Inquiry, Kind, Literal, Notice, Row, RowId, Store, Term};

/// Up to this many facts read, a ledger never pays.
const FEW: usize = 24;
/// Up to this many, it does not when a third of them change at once.
const MANY: usize = 512;
/// What a change counts for against the memory limit.
const CHANGE_BYTES: usize = 400;

const MOST_REVERSALS: usize = 1000;

type Reward = Option<f64>;

/// Empty between updates.
#[derive(Default)]
pub(crate) struct Scratch {
    found: IndexMap<Term, (Reward, bool), FxBuildHasher>,
    answers: Vec<Term>,
    rows: Vec<RowId>,
    /// Each is the place of a concept in its stratum, and a region; then which dependency named that, if it has keys.
    regions: IndexMap<(usize, Term), Option<usize>, FxBuildHasher>,
    /// Instances that may have come or gone, each with the place of its concept.
    doubtful: IndexSet<(usize, Term), FxBuildHasher>,
}

struct Update<'a, 'b> {
    concepts: &'a Concepts,
    asker: &'a mut Asker<'b>,
    scratch: &'a mut Scratch,
}

impl Concepts {
    pub(crate) fn settle(&self, asker: &mut Asker, scratch: &mut Scratch) {
        let (mut update, mut reversals) = (Update { concepts: self, asker, scratch }, 0);
        let mut from = update.store().settled();
        // What may read anything may read itself, so it starts again from nothing, as does all that rests on it.
        if self.strata.iter().any(|stratum| update.is_wild(stratum)) {
            update.retract_wild();
            update.pass(from, false);
            from = from.map(|_| update.store().journal().len());
        }
        // It may also have read a concept that was not yet up to date.
        while let Some(wild) = update.pass(from, true) {
            let news = self.news_since(update.store(), wild, |_| true);
            let is_monotone = news.removed.is_empty() && news.reward == 0.0;
            if is_monotone && news.added.is_empty() || update.is_too_large() {
                break;
            }
            (from, reversals) = (Some(wild), reversals + usize::from(!is_monotone));
            if reversals > self.strata.len() + MOST_REVERSALS {
                update.warn("the concepts never settle: one depends on its own negation, through a variable or a built-in".into());
                break;
            }
        }
        asker.memory.store.mark_settled();
    }

    /// Makes the ledgers that many small changes would each make, and undo again. The concepts must be settled.
    pub(crate) fn prepare(&self, asker: &mut Asker, scratch: &mut Scratch) {
        let mut update = Update { concepts: self, asker, scratch };
        for stratum in self.strata.iter().filter(|stratum| !stratum.is_wild) {
            if update.size(stratum) > FEW && update.store().size(stratum.concepts[0].ledger) == 0 {
                update.revise(stratum, None);
            }
        }
        asker.memory.store.mark_settled();
    }
}

fn greater(one: Reward, other: Reward) -> Reward {
    if other > one { other } else { one }
}

impl Update<'_, '_> {
    #[inline(always)]
    fn store(&self) -> &Store {
        &self.asker.memory.store
    }

    #[cold]
    fn warn(&mut self, text: String) {
        self.asker.machine.notices.push(Notice::Warning(text));
    }

    fn size(&self, stratum: &Stratum) -> usize {
        stratum.sources.iter().map(|&pred| self.store().size(pred)).sum()
    }

    #[inline]
    fn is_wild(&self, stratum: &Stratum) -> bool {
        stratum.is_wild || self.store().new_rules() & stratum.bits != 0
    }

    #[cold]
    fn retract_wild(&mut self) {
        for stratum in &self.concepts.strata {
            for concept in stratum.concepts.iter().filter(|_| self.is_wild(stratum)).collect::<Vec<_>>() {
                let facts: Vec<Term> =
                    self.store().rows(concept.pred).map(|(_, row)| row.term.clone()).collect();
                facts.iter().for_each(|fact| self.state(concept, fact, None));
            }
        }
    }

    fn is_too_large(&mut self) -> bool {
        let machine = &mut *self.asker.machine;
        if self.asker.memory.store.journal().len() * CHANGE_BYTES > machine.limits.memory_bytes() {
            machine.exceed(machine.limits.too_large());
        }
        machine.exceeded.is_some()
    }

    /// Takes in the journal `from` that length on, or without that, starts from nothing. Gives its length when the
    /// first stratum that may read anything began.
    fn pass(&mut self, from: Option<usize>, includes_wild: bool) -> Option<usize> {
        let (mut changed, mut seen, mut first_wild) = (0, from.unwrap_or(0), None);
        for stratum in &self.concepts.strata {
            let journal = self.store().journal();
            changed = journal[seen..].iter().fold(changed, |bits, change| bits | change.pred().bit());
            seen = journal.len();
            let is_wild = self.is_wild(stratum);
            first_wild = first_wild.or(is_wild.then_some(seen));
            if if is_wild { includes_wild } else { from.is_none() || changed & stratum.bits != 0 } {
                self.update(stratum, from.filter(|_| !is_wild), is_wild);
            }
        }
        first_wild
    }

    fn update(&mut self, stratum: &Stratum, from: Option<usize>, is_wild: bool) {
        let (concept, size) = (&stratum.concepts[0], self.size(stratum));
        let has_a_third_changed = |from: usize| {
            let mut changes = self.store().journal()[from..]
                .iter()
                .filter(|change| change.pred().bit() & stratum.bits != 0);
            changes.nth(size.saturating_sub(1) / 3).is_some()
        };
        let is_sweeping = || size <= MANY && from.is_none_or(has_a_third_changed);
        let has_ledger = self.store().size(concept.ledger) > 0;
        if stratum.is_recursive || !(is_wild || size <= FEW || is_sweeping()) {
            return self.revise(stratum, from.filter(|_| has_ledger));
        }
        if has_ledger {
            let store = &mut self.asker.memory.store;
            self.scratch.rows.extend(store.rows(concept.ledger).map(|(id, _)| id));
            self.scratch.rows.drain(..).for_each(|id| drop(store.remove(id)));
        }
        self.recompute(concept);
    }

    /// There are none once a limit is passed, as the run is about to end.
    fn collect(&mut self, inquiry: &Inquiry, given: &[&Term], answers: &mut Vec<Term>) {
        self.asker.collect(inquiry, given, answers);
        if self.asker.machine.exceeded.is_some() {
            answers.clear();
        }
    }

    /// Tells whether an answer can be kept.
    #[inline]
    fn is_sound(&mut self, instance: &Term, reward: Option<&Term>) -> bool {
        let is_number = |reward: &&Term| reward.as_number().is_some_and(f64::is_finite);
        match reward.filter(|reward| !is_number(reward)) {
            _ if instance.is_open() => {
                self.warn(format!("the concept `{instance}` is left out, as it has an unbound variable"))
            }
            Some(reward) => self.warn(format!(
                "the concept `{instance}` is left out, as its reward `{reward}` is not a number"
            )),
            None => return true,
        }
        false
    }

    fn recompute(&mut self, concept: &Concept) {
        let mut answers = std::mem::take(&mut self.scratch.answers);
        for clause in &concept.clauses {
            self.collect(&clause.instances, &[], &mut answers);
            for answer in answers.drain(..) {
                let (instance, reward) = match answer.as_cons().filter(|_| clause.has_reward) {
                    Some((instance, reward)) => (instance.clone(), Some(reward)),
                    None => (answer.clone(), None),
                };
                if self.is_sound(&instance, reward) {
                    let (best, _) = self.scratch.found.entry(instance).or_default();
                    *best = greater(*best, reward.and_then(Term::as_number));
                }
            }
        }
        self.scratch.answers = answers;
        let (Scratch { found, rows, .. }, store) = (&mut *self.scratch, &mut self.asker.memory.store);
        for (id, row) in store
            .rows(concept.pred)
            .filter(|(_, row)| row.rule.is_none() && self.concepts.is_instance(&row.annots))
        {
            match found.get_mut(&row.term).filter(|(reward, _)| *reward == reward_of(&row.annots)) {
                Some((_, is_there)) => *is_there = true,
                None => rows.push(id),
            }
        }
        rows.drain(..).for_each(|id| self.concepts.retract(store, id));
        for (term, (reward, _)) in found.drain(..).filter(|(_, (_, is_there))| !is_there) {
            store.add(&mut Literal { pred: concept.pred, term, annots: self.concepts.marks(reward) }, true);
        }
    }

    /// Updates a stratum through its ledgers.
    fn revise(&mut self, stratum: &Stratum, from: Option<usize>) {
        let mut is_losing = stratum.is_recursive;
        match from {
            Some(from) => self.gather(stratum, from, true),
            None => self.doubt_all(stratum),
        }
        let mut seen = self.store().journal().len();
        for (place, instance) in self.scratch.doubtful.clone().iter().take_while(|_| is_losing) {
            self.state(&stratum.concepts[*place], instance, None);
        }
        while !(self.scratch.regions.is_empty() && self.scratch.doubtful.is_empty()) {
            let length = self.store().journal().len();
            if self.scratch.regions.is_empty() && (length == seen || !stratum.is_recursive) {
                is_losing = false;
                for (place, instance) in std::mem::take(&mut self.scratch.doubtful) {
                    self.restate(&stratum.concepts[place], &instance);
                }
            }
            for ((place, region), dependency) in std::mem::take(&mut self.scratch.regions) {
                self.derive(&stratum.concepts[place], place, &region, dependency, is_losing);
            }
            let length = self.store().journal().len();
            if self.is_too_large() {
                return *self.scratch = Scratch::default();
            }
            if stratum.is_recursive {
                self.gather(stratum, std::mem::replace(&mut seen, length), false);
            }
        }
    }

    fn doubt_all(&mut self, stratum: &Stratum) {
        let store = &mut self.asker.memory.store;
        for (place, concept) in stratum.concepts.iter().enumerate() {
            store.add(
                &mut Literal { pred: concept.ledger, term: concept.seal.clone(), annots: Annots::None },
                true,
            );
            self.scratch
                .regions
                .extend(concept.clauses.iter().map(|clause| ((place, clause.whole.clone()), None)));
            let facts = store.rows(concept.pred).filter(|(_, row)| row.rule.is_none());
            self.scratch.doubtful.extend(facts.map(|(_, row)| (place, row.term.clone())));
        }
    }

    /// Notes the regions that the changes `from` there on bear on. Those that are `foreign` may be to instances.
    fn gather(&mut self, stratum: &Stratum, from: usize, are_foreign: bool) {
        for entry in from..self.store().journal().len() {
            let change = &self.store().journal()[entry];
            if change.pred().bit() & stratum.bits == 0 {
                continue;
            }
            let (pred, fact) = (change.pred(), change.fact.clone());
            // Such a value unifies with others than itself, so it is no key.
            let is_keyless = fact.depth() > 1 && fact.subterms().any(|part| part.kind() == Kind::Annotated);
            for (place, concept) in stratum.concepts.iter().enumerate() {
                if are_foreign && concept.pred == pred {
                    self.scratch.doubtful.insert((place, fact.clone()));
                }
                for clause in &concept.clauses {
                    for (number, dependency) in
                        clause.dependencies.iter().enumerate().filter(|(_, read)| read.pred == pred)
                    {
                        let Some(region) = self.asker.first(&dependency.region, &[&fact]) else { continue };
                        match dependency.derivations.is_none() || is_keyless {
                            true => self.scratch.regions.insert((place, clause.whole.clone()), None),
                            false => self.scratch.regions.insert((place, region), Some(number)),
                        };
                    }
                }
            }
        }
    }

    /// Puts what can now be derived in a region of the ledger in the place of what is there.
    fn derive(
        &mut self,
        concept: &Concept,
        place: usize,
        region: &Term,
        dependency: Option<usize>,
        is_losing: bool,
    ) {
        let (store, wanted) = (&self.asker.memory.store, region.args());
        let clause = &concept.clauses[wanted[0].as_number().unwrap_or_default() as usize];
        let is_inside = |(_, row): &(RowId, &Row)| {
            wanted.iter().zip(row.term.args()).all(|(wanted, value)| wanted.is_variable() || wanted == value)
        };
        // An index on the clause alone would be no use, and slow to undo.
        let args = if dependency.is_some() { wanted } else { &[] };
        let mut rows = std::mem::take(&mut self.scratch.rows);
        rows.extend(store.matching(concept.ledger, args).filter(is_inside).map(|(id, _)| id));
        let mut answers = std::mem::take(&mut self.scratch.answers);
        let keyed = dependency.and_then(|number| clause.dependencies[number].derivations.as_ref());
        self.collect(keyed.unwrap_or(&clause.derivations), &[region], &mut answers);
        for id in rows.drain(..) {
            let instance = self.asker.memory.store.remove(id).term.args()[1].clone();
            if is_losing {
                self.state(concept, &instance, None);
            }
            self.scratch.doubtful.insert((place, instance));
        }
        for term in answers.drain(..) {
            let [_, instance, reward] = &term.args()[..FIRST_KEY] else {
                unreachable!("a ledger has these columns")
            };
            if self.is_sound(instance, clause.has_reward.then_some(reward)) && !term.is_open() {
                self.scratch.doubtful.insert((place, instance.clone()));
                self.asker.memory.store.insert(
                    concept.ledger,
                    Row { term, annots: Annots::None, rule: None },
                    false,
                );
            }
        }
        (self.scratch.rows, self.scratch.answers) = (rows, answers);
    }

    /// Makes an instance agree with the ledger.
    fn restate(&mut self, concept: &Concept, instance: &Term) {
        let wanted = [Term::variable(crate::Variable::anonymous(0)), instance.clone()];
        let rows = self
            .store()
            .matching(concept.ledger, &wanted)
            .map(|(_, row)| row.term.args())
            .filter(|args| args[1] == *instance);
        let is_varied = concept.clauses.iter().any(|clause| clause.has_varying_reward);
        let best =
            rows.take(if is_varied { usize::MAX } else { 1 }).map(|args| args[2].as_number()).reduce(greater);
        self.state(concept, instance, best);
    }

    /// Makes it an instance with this reward, or no instance.
    fn state(&mut self, concept: &Concept, instance: &Term, reward: Option<Reward>) {
        let (store, mut fact) = (
            &mut self.asker.memory.store,
            Literal { pred: concept.pred, term: instance.clone(), annots: Annots::None },
        );
        match store.find(&fact).filter(|&id| self.concepts.is_instance(&store.row(id).annots)) {
            Some(id) if Some(reward_of(&store.row(id).annots)) == reward => return,
            Some(id) => self.concepts.retract(store, id),
            None => {}
        }
        if let Some(reward) = reward {
            fact.annots = self.concepts.marks(reward);
            store.add(&mut fact, true);
        }
    }
}

impl Concepts {
    /// The row stays if it has another source.
    fn retract(&self, store: &mut Store, id: RowId) {
        let own: smallvec::SmallVec<[Term; 2]> =
            self.mark.iter().chain(reward_among(&store.row(id).annots)).cloned().collect();
        store.withdraw(id, &own);
    }
}
