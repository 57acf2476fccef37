//! Facts that one owner posts and many stores copy: the percepts that all agents have.
//!
//! A reader with no rows of its own for a predicate takes the board's table whole, so a large board costs
//! little time or memory for each reader.

use crate::{Annots, Literal, Pred, Store, Term, percept_source};

/// How a set of ground literals changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    pub removed: Vec<Term>,
    pub added: Vec<Term>,
}

impl Difference {
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }

    pub fn clear(&mut self) {
        self.removed.clear();
        self.added.clear();
    }

    /// Adds what it takes to get from `old` to `new`, neither of which has repeats.
    pub fn between<'a>(
        &mut self,
        old: impl ExactSizeIterator<Item = &'a Term> + Clone,
        new: impl ExactSizeIterator<Item = &'a Term> + Clone,
    ) {
        if old.len().max(new.len()) <= 8 {
            self.removed.extend(old.clone().filter(|&term| new.clone().all(|other| other != term)).cloned());
            self.added.extend(new.filter(|&term| old.clone().all(|other| other != term)).cloned());
            return;
        }
        let mut gone: rustc_hash::FxHashSet<&Term> = old.clone().collect();
        self.added.extend(new.filter(|term| !gone.remove(term)).cloned());
        self.removed.extend(old.filter(|term| gone.contains(term)).cloned());
    }
}

/// One state of a board. Its rows have `source(percept)`.
#[derive(Clone, Debug, Default)]
pub struct Board {
    facts: Store,
    edition: u64,
    /// Since the edition before.
    news: Difference,
}

impl Store {
    /// A percept, taken apart.
    #[inline]
    pub fn perceived(&self, percept: &Term) -> Literal {
        let annots = match percept.annots() {
            [] => Annots::One(percept_source().clone()),
            others => others.iter().chain([percept_source()]).cloned().collect(),
        };
        Literal { pred: self.predicates.find(percept), term: percept.bare().clone(), annots }
    }

    /// Changes the rows with `source(percept)`. The additions are then found first, in their order.
    pub fn perceive(&mut self, Difference { removed, added }: &Difference) {
        if let ([old], [new]) = (&removed[..], &added[..])
            && old.is_like(new)
        {
            let mut literal = self.perceived(new);
            if self.rows(literal.pred).next().is_some_and(|(_, row)| row.term == *old)
                && self.replace_only(&mut literal)
            {
                return;
            }
        }
        for percept in removed {
            let literal = self.perceived(percept);
            if let Some(id) = self.holding(&literal) {
                self.withdraw(id, &literal.annots);
            }
        }
        for percept in added.iter().rev() {
            self.add(&mut self.perceived(percept), false);
        }
    }
}

impl Board {
    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn news(&self) -> &Difference {
        &self.news
    }

    /// The next edition.
    pub fn after(&self, news: Difference) -> Board {
        let mut facts = self.facts.clone();
        facts.perceive(&news);
        Board { facts, edition: self.edition + 1, news }
    }

    /// As they were posted.
    pub fn percepts(&self) -> impl Iterator<Item = Term> {
        self.facts.preds().flat_map(|pred| self.percepts_of(pred))
    }

    fn percepts_of(&self, pred: Pred) -> Vec<Term> {
        let posted = |head: Term| head.retain_annots(|annot| annot != percept_source());
        self.facts.rows(pred).map(|(_, row)| posted(row.head())).collect()
    }

    /// Brings `store` up to date from the earlier edition `last`. Gives the changes to the predicates that
    /// `matters` accepts.
    pub fn copy_to(&self, store: &mut Store, last: &Board, matters: impl Fn(Pred) -> bool) -> Difference {
        let mut noticed = Difference::default();
        for posted in self.facts.preds().filter(|&pred| !self.facts.shares_table(pred, &last.facts, pred)) {
            let (name, arity) = self.facts.predicates.describe(posted);
            let pred = store.predicates.intern_name(name, arity);
            // Concepts follow the journal, which a whole table passes by.
            let is_copy = store.shares_table(pred, &last.facts, posted)
                && !store.concepts().is_some_and(|concepts| concepts.follow(pred));
            let mut changes =
                if is_copy && !matters(pred) { Difference::default() } else { self.changes(posted, last) };
            if is_copy {
                store.adopt_table(pred, &self.facts, posted);
            } else {
                store.perceive(&changes);
            }
            if matters(pred) {
                noticed.removed.append(&mut changes.removed);
                noticed.added.append(&mut changes.added);
            }
        }
        noticed
    }

    fn changes(&self, pred: Pred, last: &Board) -> Difference {
        let mut changes = Difference::default();
        if last.edition + 1 == self.edition {
            let own = |all: &[Term]| {
                all.iter().filter(|term| self.facts.predicates.find(term) == pred).cloned().collect()
            };
            (changes.removed, changes.added) = (own(&self.news.removed), own(&self.news.added));
        } else {
            changes.between(last.percepts_of(pred).iter(), self.percepts_of(pred).iter());
        }
        changes
    }
}
