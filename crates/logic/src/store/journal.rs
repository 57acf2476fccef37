//! The store's record of its changes, for undoing them and for those who follow them.
//!
//! Invariant: after `undo_to(length)`, every table has the rows that it had when the journal was that
//! long, in the same order.

use super::table::Slot;
use super::{Annots, Pred, RowId, Store};
use crate::{Digest, Term, own_source, percept_source};

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    changes: Vec<Change>,
    bookmarks: Bookmarks,
    /// The [`Pred::bit`]s of the rules added or removed since the first journal began.
    new_rules: u64,
    /// Each change is going to be undone, so the tables' digests need not follow.
    is_tentative: bool,
}

/// How far the concepts have followed the journal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bookmarks {
    /// There is none until they have been worked out from nothing.
    settled: Option<usize>,
    told: usize,
}

#[derive(Clone, Debug)]
pub struct Change {
    id: RowId,
    /// Without annotations.
    pub fact: Term,
    undo: Undo,
    /// Of the annotations that came, less those that went. The usual sources are left out.
    remarks: Digest,
}

#[derive(Clone, Debug)]
pub(super) enum Undo {
    Remove,
    Restore(Slot),
    Annotate(Annots),
}

#[inline]
fn is_usual(annot: &Term) -> bool {
    [own_source(), percept_source()].iter().any(|source| source.bits() == annot.bits())
}

impl Change {
    pub fn pred(&self) -> Pred {
        self.id.pred()
    }

    /// Unless the row is new.
    pub fn annots_before(&self) -> Option<&Annots> {
        match &self.undo {
            Undo::Remove => None,
            Undo::Restore(slot) => Some(&slot.row.annots),
            Undo::Annotate(annots) => Some(annots),
        }
    }

    pub fn is_addition(&self) -> bool {
        matches!(self.undo, Undo::Remove)
    }

    pub fn is_removal(&self) -> bool {
        matches!(self.undo, Undo::Restore(_))
    }
}

impl Store {
    /// Starts a new journal, and gives what the last one held. Concepts that are not settled then start from nothing.
    pub fn renew_journal(&mut self) -> Vec<Change> {
        let settled = self.settled().filter(|_| self.is_settled()).map(|_| 0);
        let journal = self.journal.get_or_insert_default();
        journal.bookmarks = Bookmarks { settled, told: 0 };
        std::mem::take(&mut journal.changes)
    }

    /// Empty unless a journal has been started.
    #[inline]
    pub fn journal(&self) -> &[Change] {
        self.journal.as_ref().map_or(&[], |journal| &journal.changes)
    }

    #[inline(always)]
    pub(super) fn is_tentative(&self) -> bool {
        self.journal.as_ref().is_some_and(|journal| journal.is_tentative)
    }

    /// Starts a journal if there is none. Gives what [`Store::end_trial`] needs, once all changes have been undone.
    pub(crate) fn begin_trial(&mut self) -> Option<bool> {
        let before = self.journal.as_ref().map(|journal| journal.is_tentative);
        self.journal.get_or_insert_default().is_tentative = true;
        before
    }

    pub(crate) fn end_trial(&mut self, before: Option<bool>) {
        match before.zip(self.journal.as_mut()) {
            Some((was_tentative, journal)) => journal.is_tentative = was_tentative,
            None => self.journal = None,
        }
    }

    /// Of the net change to the facts since the journal had this length, whether they were perceived or not.
    #[inline]
    pub fn digest_since(&self, length: usize) -> Digest {
        let mut digest = Digest::default();
        for change in self.journal()[length..]
            .iter()
            .filter(|change| self.concepts().is_none_or(|concepts| !concepts.hides(change.pred())))
        {
            match change.undo {
                Undo::Remove => digest += Digest::of(&change.fact),
                Undo::Restore(_) => digest -= Digest::of(&change.fact),
                // A source of its own keeps a fact when the concept goes.
                Undo::Annotate(_)
                    if self.concepts().is_some_and(|concepts| concepts.defines(change.pred())) =>
                {
                    digest += Digest::of(&change.fact).and(1u64)
                }
                Undo::Annotate(_) => {}
            }
            digest += change.remarks;
        }
        digest
    }

    #[inline]
    pub(crate) fn bookmarks(&self) -> Bookmarks {
        self.journal.as_ref().map(|journal| journal.bookmarks).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn settled(&self) -> Option<usize> {
        self.bookmarks().settled
    }

    /// The concepts are up to date.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.concepts().is_none()
            || self
                .journal
                .as_ref()
                .is_none_or(|journal| journal.bookmarks.settled == Some(journal.changes.len()))
    }

    pub(crate) fn mark_settled(&mut self) {
        self.journal.iter_mut().for_each(|journal| journal.bookmarks.settled = Some(journal.changes.len()));
    }

    /// Gives the length that the journal had at the last call.
    pub(crate) fn tell_news(&mut self) -> usize {
        self.journal
            .as_mut()
            .map_or(0, |journal| std::mem::replace(&mut journal.bookmarks.told, journal.changes.len()))
    }

    pub(crate) fn new_rules(&self) -> u64 {
        self.journal.as_ref().map_or(0, |journal| journal.new_rules)
    }

    /// The change has just been made.
    #[inline(never)]
    pub(super) fn record(&mut self, id: RowId, undo: Undo) {
        let row = if let Undo::Restore(slot) = &undo { &slot.row } else { self.row(id) };
        let (fact, is_rule, mut remarks) = (row.term.clone(), row.rule.is_some(), Digest::default());
        if !row.annots.iter().all(is_usual)
            && self.concepts().is_none_or(|concepts| !concepts.defines(id.pred()))
            || matches!(undo, Undo::Annotate(_))
        {
            let of = |annots: &Annots| {
                annots
                    .iter()
                    .filter(|annot| !is_usual(annot))
                    .map(|annot| Digest::of(&fact).and_term(annot))
                    .sum()
            };
            match &undo {
                Undo::Remove => remarks += of(&row.annots),
                Undo::Restore(_) => remarks -= of(&row.annots),
                Undo::Annotate(before) => {
                    remarks += of(&row.annots);
                    remarks -= of(before);
                }
            }
        }
        let journal = self.journal.get_or_insert_default();
        journal.new_rules |= if is_rule { id.pred().bit() } else { 0 };
        journal.changes.push(Change { id, fact, undo, remarks });
    }

    /// `bookmarks` are those of when the journal had this length.
    pub(crate) fn undo_to(&mut self, length: usize, bookmarks: Bookmarks) {
        self.journal.iter_mut().for_each(|journal| journal.bookmarks = bookmarks);
        while let Some(change) = self
            .journal
            .as_mut()
            .filter(|journal| journal.changes.len() > length)
            .and_then(|journal| journal.changes.pop())
        {
            let RowId(pred, place) = change.id;
            self.len = self.len + usize::from(change.is_removal()) - usize::from(change.is_addition());
            match change.undo {
                Undo::Remove => drop(self.take_out(pred, place)),
                Undo::Restore(slot) => self.making_room(pred, &slot.row).restore(place, slot),
                Undo::Annotate(annots) => *self.table_mut(pred).annots_mut(place) = annots,
            }
        }
    }
}
