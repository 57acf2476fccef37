//! Concepts: facts that are the least fixpoint of their declarations.
//!
//! Invariant: all that is known of them is rows of the store. Undoing its journal, or forking it, thus takes the
//! concepts along. They are brought up to date from the journal, before one is read and whenever the owner asks.

mod clause;
mod compile;
mod reads;
mod update;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
pub(crate) use update::Scratch;

use crate::reading::Form;
use crate::{Annots, Literal, Pred, Row, RowId, Store, Term, atom};
use clause::Clause;

/// Those of one program.
#[derive(Debug)]
pub struct Concepts {
    /// Each reads only itself and those before it, as far as can be told.
    strata: Vec<Stratum>,
    /// By predicate.
    roles: Vec<Role>,
    /// What tells an instance from a fact that is there for another reason.
    mark: Annots,
    rewarded: Vec<Pred>,
}

/// Concepts that depend on each other.
#[derive(Debug)]
struct Stratum {
    concepts: Vec<Concept>,
    is_recursive: bool,
    /// It may read anything.
    is_wild: bool,
    /// What it is seen to read, and the bits of those and its own.
    sources: Vec<Pred>,
    bits: u64,
}

#[derive(Debug)]
struct Concept {
    pred: Pred,
    clauses: Vec<Clause>,
    /// A hidden table of derivations, so that a change finds those that it bears on. Each row is
    /// `(Clause, Instance, Reward, Keys...)`. It is kept only where that pays, and then has the row `seal` too.
    ledger: Pred,
    seal: Term,
}

#[derive(Clone, Copy, Debug, Default)]
struct Role {
    is_concept: bool,
    is_ledger: bool,
    is_read: bool,
}

/// How the instances have changed.
#[derive(Debug, Default)]
pub struct News {
    pub removed: Vec<Literal>,
    pub added: Vec<Literal>,
    pub reward: f64,
}

fn reward_among(annots: &[Term]) -> Option<&Term> {
    annots.iter().find(|annot| annot.args_of::<1>(atom!("reward")).is_some())
}

fn reward_of(annots: &[Term]) -> Option<f64> {
    reward_among(annots)?.args()[0].as_number()
}

impl Concepts {
    pub const FORM: Form =
        Form { keyword: "concept", annots: &["reward(Number)"], has_body: false, may_be_wild: false };

    #[inline]
    fn role(&self, pred: Pred) -> Role {
        self.roles.get(pred.index()).copied().unwrap_or_default()
    }

    pub fn defines(&self, pred: Pred) -> bool {
        self.role(pred).is_concept
    }

    /// Other facts can stand beside the instances.
    pub(crate) fn has_mark(&self) -> bool {
        !self.mark.is_empty()
    }

    pub fn preds(&self) -> impl Iterator<Item = Pred> {
        self.strata.iter().flat_map(|stratum| &stratum.concepts).map(|concept| concept.pred)
    }

    #[inline]
    pub fn hides(&self, pred: Pred) -> bool {
        self.role(pred).is_ledger
    }

    /// Its rows follow from others, so they say nothing more about the state.
    #[inline]
    pub fn derives(&self, pred: Pred) -> bool {
        self.role(pred).is_concept || self.hides(pred)
    }

    /// A change to its rows may change some concept.
    pub fn follow(&self, pred: Pred) -> bool {
        self.role(pred).is_read || self.defines(pred) || self.strata.iter().any(|stratum| stratum.is_wild)
    }

    #[inline]
    fn is_instance(&self, annots: &Annots) -> bool {
        self.mark.iter().all(|mark| annots.iter().any(|annot| annot == mark))
    }

    /// The sum over all instances.
    pub fn reward(&self, store: &Store) -> f64 {
        let rows = self.rewarded.iter().flat_map(|&pred| store.rows(pred));
        let rewards = rows
            .filter(|(_, row)| self.is_instance(&row.annots))
            .filter_map(|(_, row)| reward_of(&row.annots));
        rewards.fold(0.0, |sum, reward| sum + reward)
    }

    /// As [`Concepts::reward`], given that it was `earlier` when the journal had `length` entries.
    #[inline]
    pub fn reward_since(&self, store: &Store, length: usize, earlier: f64) -> f64 {
        match self.rewarded.iter().map(|&pred| store.size(pred)).sum::<usize>() {
            0..=16 => self.reward(store),
            _ => earlier + self.news_since(store, length, |pred| self.rewarded.contains(&pred)).reward,
        }
    }

    /// The net change since the journal had `length` entries.
    fn news_since(&self, store: &Store, length: usize, matters: impl Fn(Pred) -> bool) -> News {
        let (mut news, mut firsts) = (News::default(), IndexMap::<_, _, FxBuildHasher>::default());
        for change in store.journal()[length..]
            .iter()
            .filter(|change| self.defines(change.pred()) && matters(change.pred()))
        {
            firsts.entry(&change.fact).or_insert(change);
        }
        for change in firsts.into_values() {
            let mut fact = Literal { pred: change.pred(), term: change.fact.clone(), annots: Annots::None };
            let [before, after] = [change.annots_before(), store.find(&fact).map(|id| &store.row(id).annots)]
                .map(|annots| annots.filter(|annots| self.is_instance(annots)));
            let [old, new] = [before, after].map(|annots| annots.and_then(|annots| reward_of(annots)));
            news.reward += new.unwrap_or(0.0) - old.unwrap_or(0.0);
            if before.is_some() != after.is_some() {
                fact.annots = self.marks(new.or(old));
                if after.is_some() { &mut news.added } else { &mut news.removed }.push(fact);
            }
        }
        news
    }

    /// The annotations of an instance.
    fn marks(&self, reward: Option<f64>) -> Annots {
        let reward = reward.map(|reward| Term::structure(atom!("reward"), [Term::number(reward)]));
        match (reward, &self.mark) {
            (None, mark) => mark.clone(),
            (Some(reward), Annots::One(source)) => {
                Annots::Many(triomphe::Arc::new(vec![reward, source.clone()]))
            }
            (Some(reward), _) => Annots::One(reward),
        }
    }
}

impl Store {
    #[inline]
    pub fn concepts(&self) -> Option<&'static Concepts> {
        self.predicates.concepts
    }

    /// A row of `pred` with these annotations is an instance of a concept, which only its condition can remove.
    #[inline]
    pub fn is_derived(&self, pred: Pred, annots: &Annots) -> bool {
        self.concepts().is_some_and(|concepts| concepts.defines(pred) && concepts.is_instance(annots))
    }

    /// Removes a row and gives it, unless it is an instance of a concept. That only loses its other sources.
    pub fn abolish(&mut self, id: RowId) -> Option<Row> {
        let annots = &self.row(id).annots;
        let Some(concepts) = self.concepts().filter(|_| self.is_derived(id.pred(), annots)) else {
            return Some(self.remove(id));
        };
        let others: Vec<Term> = annots
            .iter()
            .filter(|annot| annot.is_source() && !concepts.mark.contains(annot))
            .cloned()
            .collect();
        Some(others).filter(|others| !others.is_empty()).and_then(|others| self.withdraw(id, &others))
    }

    /// How the concepts that `matters` accepts have changed since the last call. They must be settled.
    pub fn take_news(&mut self, matters: impl Fn(Pred) -> bool) -> News {
        let told = self.tell_news();
        self.concepts().map(|concepts| concepts.news_since(self, told, matters)).unwrap_or_default()
    }
}
