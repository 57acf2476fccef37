//! The fact store: a table for each predicate, shared between clones until one of them writes to it.

mod annots;
mod chain;
mod index;
mod journal;
mod lookup;
mod predicates;
mod table;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::{AddAssign, SubAssign};

pub use annots::Annots;
pub use chain::{Chain, END, Link};
pub(crate) use journal::Bookmarks;
pub use journal::Change;
use journal::{Journal, Undo};
pub use lookup::Lookup;
pub use predicates::{Pred, Predicates};
pub(crate) use table::{Table, clash};
pub use tiles::{Spot, Tiles, Tiling};
use triomphe::Arc;

use crate::{Digest, Kind, Rule, Shared, Term, unshare};

/// A literal taken apart, as the store and events hold it.
#[derive(Clone, Debug)]
pub struct Literal {
    pub pred: Pred,
    /// Without annotations.
    pub term: Term,
    pub annots: Annots,
}

impl Literal {
    #[inline]
    pub fn new(literal: &Term, predicates: &Predicates) -> Literal {
        Literal { pred: predicates.find(literal), term: literal.bare().clone(), annots: Annots::of(literal) }
    }

    pub fn to_term(&self) -> Term {
        self.term.annotated(self.annots.iter().cloned())
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.term.is_open() || self.annots.is_open()
    }

    /// How many bindings it takes to hold its variables.
    #[inline(always)]
    pub fn variable_span(&self) -> u32 {
        if self.is_open() {
            self.annots.iter().chain([&self.term]).map(Term::variable_span).fold(0, u32::max)
        } else {
            0
        }
    }
}

/// A ground fact, or the head of a rule. A fact with variables is a rule with nothing to prove.
#[derive(Clone, Debug)]
pub struct Row {
    pub term: Term,
    pub annots: Annots,
    pub rule: Option<Shared<Rule>>,
}

impl Row {
    /// The fact, or the rule's head as it was written, with its annotations.
    pub fn head(&self) -> Term {
        let written = self.rule.as_ref().map_or(&self.term, |rule| rule.source_head());
        written.annotated(self.annots.iter().filter(|annot| !annot.is_open()).cloned())
    }

    #[inline(never)]
    fn digest(&self) -> Digest {
        let written = self.rule.as_ref().map_or(&self.term, |rule| &rule.source);
        match &self.annots[..] {
            // The usual one, a plain source, is told well enough by its own hash.
            [only] if only.depth() == 1 && only.is_source() => Digest::of(written).and(only.hash_code()),
            annots => Digest::of(written).and_all(annots.iter()),
        }
    }

    /// The rule, unless this is a fact.
    pub fn to_rule(&self) -> Option<Term> {
        let source = &self.rule.as_ref()?.source;
        let (_, body) = source.as_rule()?;
        Some(Term::compound(Kind::Rule, [self.head(), body.clone(), Term::origin(source.span())]))
    }
}

/// Where a row is. It holds until that row is removed.
#[derive(Clone, Copy, Debug)]
pub struct RowId(Pred, u32);

impl RowId {
    pub fn pred(self) -> Pred {
        self.0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Store {
    pub predicates: Predicates,
    tables: Vec<Option<Arc<Table>>>,
    len: usize,
    /// The [`Pred::bit`]s of the tables changed since [`Store::take_changes`].
    changes: u64,
    /// Boxed, since few stores keep one.
    journal: Option<Box<Journal>>,
}

impl Store {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many rows a predicate has.
    #[inline]
    pub fn size(&self, pred: Pred) -> usize {
        self.table(pred).map_or(0, Table::len)
    }

    /// Of its rows, whatever their order. After the first time, the cost follows the changes.
    pub fn digest(&self) -> Digest {
        if self.is_tentative() {
            return self.all_rows().map(|(_, row)| row.digest()).sum();
        }
        let is_shown = |pred| self.concepts().is_none_or(|concepts| !concepts.hides(Pred(pred)));
        (0..)
            .zip(&self.tables)
            .filter_map(|(pred, table)| Some(table.as_ref().filter(|_| is_shown(pred))?.digest()))
            .sum()
    }

    /// A summary of the predicates changed since the last call, to compare with [`crate::Session::reads`].
    #[inline]
    pub fn take_changes(&mut self) -> u64 {
        std::mem::take(&mut self.changes)
    }

    #[inline(always)]
    pub(crate) fn table(&self, pred: Pred) -> Option<&Table> {
        self.tables.get(pred.index())?.as_deref()
    }

    #[inline(always)]
    fn table_entry(&mut self, pred: Pred) -> &mut Option<Arc<Table>> {
        self.changes |= pred.bit();
        if self.tables.len() <= pred.index() {
            self.tables.resize(pred.index() + 1, None);
        }
        &mut self.tables[pred.index()]
    }

    #[inline(always)]
    fn table_mut(&mut self, pred: Pred) -> &mut Table {
        #[cold]
        fn start(entry: &mut Option<Arc<Table>>) -> &mut Arc<Table> {
            entry.insert(Arc::default())
        }
        match self.table_entry(pred) {
            Some(table) => unshare(table),
            entry => unshare(start(entry)),
        }
    }

    /// The table for a row that is about to come.
    #[inline(always)]
    fn making_room(&mut self, pred: Pred, row: &Row) -> &mut Table {
        let (is_tentative, table) = (self.is_tentative(), self.table_mut(pred));
        if !is_tentative {
            table.count(row, Digest::add_assign);
        }
        table
    }

    #[inline(always)]
    fn take_out(&mut self, pred: Pred, place: u32) -> table::Slot {
        let (is_tentative, table) = (self.is_tentative(), self.table_mut(pred));
        let slot = table.remove(place);
        if !is_tentative {
            table.count(&slot.row, Digest::sub_assign);
        }
        slot
    }

    fn edit_annots<R>(&mut self, id @ RowId(pred, place): RowId, edit: impl FnOnce(&mut Annots) -> R) -> R {
        let before = self.journal.is_some().then(|| self.row(id).annots.clone());
        let result = edit(self.table_mut(pred).annots_mut(place));
        before.into_iter().for_each(|before| self.record(id, Undo::Annotate(before)));
        result
    }

    /// The predicates that have, or once had, facts or rules. Those of subroutines are left out.
    pub fn preds(&self) -> impl Iterator<Item = Pred> {
        let used = (0..).zip(&self.tables).filter_map(|(pred, table)| table.as_ref().map(|_| Pred(pred)));
        used.filter(|&pred| !matches!(self.predicates.describe(pred).0.kind(), Kind::Trigger(_)))
    }

    /// In order, the rows of `pred` that may unify with these arguments.
    #[inline]
    pub fn matching<'a>(&'a self, pred: Pred, args: &'a [Term]) -> impl Iterator<Item = (RowId, &'a Row)> {
        let mut rows = self.table(pred).map(|table| table.search(args).rows());
        std::iter::from_fn(move || rows.as_mut()?.next().map(|(place, row)| (RowId(pred, place), row)))
    }

    /// The facts of `pred` by where they are. The index is built when first asked for.
    #[inline]
    pub fn tiles(&self, pred: Pred, tiling: Tiling) -> Option<&Tiles> {
        self.table(pred).map(|table| table.tiles(tiling))
    }

    /// The rows of `pred` are the very table that `other` has for `theirs`, or neither has any.
    pub(crate) fn shares_table(&self, pred: Pred, other: &Store, theirs: Pred) -> bool {
        let address = |table: Option<&Table>| table.filter(|table| table.len() > 0).map(std::ptr::from_ref);
        address(self.table(pred)) == address(other.table(theirs))
    }

    /// Replaces the rows of `pred` by those that `other` has for `theirs`, without copying them.
    pub(crate) fn adopt_table(&mut self, pred: Pred, other: &Store, theirs: Pred) {
        self.len = self.len - self.size(pred) + other.size(theirs);
        *self.table_entry(pred) = other.tables.get(theirs.index()).cloned().flatten();
    }

    #[inline]
    pub fn rows(&self, pred: Pred) -> impl Iterator<Item = (RowId, &Row)> {
        self.table(pred).into_iter().flat_map(Table::rows).map(move |(place, row)| (RowId(pred, place), row))
    }

    pub fn all_rows(&self) -> impl Iterator<Item = (RowId, &Row)> {
        self.preds().flat_map(|pred| self.rows(pred))
    }

    /// What a user would take it to hold: the facts with their annotations, and then the rules.
    pub fn contents(&self) -> Vec<Term> {
        let is_own = |name: &Term| name.namespace() == crate::atom!("mopsus") || name.is_internal_action();
        let is_hidden = |pred| self.concepts().is_some_and(|concepts| concepts.hides(pred));
        let rows = || {
            self.all_rows()
                .filter(|(id, row)| !is_own(&row.term) && !is_hidden(id.pred()))
                .map(|(_, row)| row)
        };
        rows()
            .filter(|row| row.rule.is_none())
            .map(Row::head)
            .chain(
                rows()
                    .filter_map(Row::to_rule)
                    .filter(|rule| !rule.subterms().any(|part| part == crate::atom!("mopsus"))),
            )
            .collect()
    }

    /// In order, the rows that may unify with `pattern`: all that do, and perhaps others.
    pub fn candidates<'a>(&'a self, pattern: &'a Term) -> impl Iterator<Item = (RowId, &'a Row)> {
        let unnamed = pattern.name().is_open().then(|| self.all_rows()).into_iter().flatten();
        self.matching(self.predicates.find(pattern), pattern.args()).chain(unnamed)
    }

    /// The row of a ground fact, whatever its annotations.
    #[inline]
    pub fn find(&self, fact: &Literal) -> Option<RowId> {
        let mut rows = self.table(fact.pred)?.search(fact.term.args()).rows();
        let (place, _) = rows.find(|(_, row)| row.rule.is_none() && row.term == fact.term)?;
        Some(RowId(fact.pred, place))
    }

    /// The row of a ground fact, if it has all of the fact's annotations.
    #[inline]
    pub fn holding(&self, fact: &Literal) -> Option<RowId> {
        self.find(fact).filter(|&id| self.row(id).annots.includes(&fact.annots))
    }

    /// The first row of `pred` that has all of `annots`.
    #[inline]
    pub fn first_with(&self, pred: Pred, annots: &[Term]) -> Option<RowId> {
        let (place, _) = self.table(pred)?.rows().find(|(_, row)| row.annots.includes(annots))?;
        Some(RowId(pred, place))
    }

    #[inline]
    pub fn row(&self, RowId(pred, place): RowId) -> &Row {
        &self.table(pred).expect("a row has a table").slot(place).row
    }

    /// Adds a ground fact, or its annotations to the fact already there. Tells whether anything was
    /// new, and leaves in `fact` only the annotations that were.
    #[inline]
    pub fn add(&mut self, fact: &mut Literal, at_end: bool) -> bool {
        if fact.pred == Pred::UNKNOWN {
            fact.pred = self.predicates.intern(&fact.term);
        }
        let Some(id) = self.find(fact) else {
            self.insert(
                fact.pred,
                Row { term: fact.term.clone(), annots: fact.annots.clone(), rule: None },
                at_end,
            );
            return true;
        };
        if self.row(id).annots.includes(&fact.annots) {
            return false;
        }
        fact.annots = self.edit_annots(id, |known| {
            fact.annots.iter().filter(|&annot| known.insert(annot.clone())).cloned().collect()
        });
        true
    }

    /// The usual case of `-+`, in place: a ground fact takes the place of its predicate's only one, which
    /// has the same annotation. If so, `fact` is left as the old one.
    #[inline(always)]
    pub fn replace_only(&mut self, fact: &mut Literal) -> bool {
        !fact.term.is_open()
            && self.journal.is_none()
            && self.table(fact.pred).is_some()
            && self.table_mut(fact.pred).replace_only(&mut fact.term, &fact.annots)
    }

    /// Adds a row without looking for an equal one.
    #[inline]
    pub fn insert(&mut self, pred: Pred, row: Row, at_end: bool) {
        let id = RowId(pred, self.making_room(pred, &row).insert(row, at_end));
        self.len += 1;
        if self.journal.is_some() {
            self.record(id, Undo::Remove);
        }
    }

    /// Takes `annots`, which the row must have, from a row. If no source is left, the row goes too.
    #[inline]
    pub fn withdraw(&mut self, id: RowId, annots: &[Term]) -> Option<Row> {
        if self.row(id).annots.len() > annots.len() {
            self.edit_annots(id, |left| annots.iter().for_each(|annot| left.remove(annot)));
            if self.row(id).annots.has_source() {
                return None;
            }
        }
        Some(self.remove(id))
    }

    #[inline]
    pub fn remove(&mut self, id @ RowId(pred, place): RowId) -> Row {
        self.len -= 1;
        let slot = self.take_out(pred, place);
        if self.journal.is_some() {
            self.record(id, Undo::Restore(slot.clone()));
        }
        slot.row
    }
}
