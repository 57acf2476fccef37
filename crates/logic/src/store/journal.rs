//! The store's record of its changes, for undoing them and for those who follow them.
//!
//! Invariant: after `undo_to(length)`, every table has the rows that it had when the journal was that
//! long, in the same order.

use super::table::Slot;
use super::{Annots, Pred, RowId, Store};
use crate::Term;

#[derive(Clone, Debug)]
pub struct Change {
    id: RowId,
    /// Without annotations.
    pub fact: Term,
    undo: Undo,
}

#[derive(Clone, Debug)]
pub(super) enum Undo {
    Remove,
    Restore(Slot),
    Annotate(Annots),
}

impl Change {
    pub fn pred(&self) -> Pred {
        self.id.pred()
    }

    pub fn is_addition(&self) -> bool {
        matches!(self.undo, Undo::Remove)
    }

    pub fn is_removal(&self) -> bool {
        matches!(self.undo, Undo::Restore(_))
    }
}

impl Store {
    /// Starts a new journal, and gives what the last one held.
    pub fn renew_journal(&mut self) -> Vec<Change> {
        std::mem::take(self.journal.get_or_insert_default())
    }

    /// Empty unless a journal has been started.
    #[inline]
    pub fn journal(&self) -> &[Change] {
        self.journal.as_ref().map_or(&[], |changes| changes)
    }

    #[inline(never)]
    pub(super) fn record(&mut self, id: RowId, fact: Term, undo: Undo) {
        self.journal.get_or_insert_default().push(Change { id, fact, undo });
    }

    pub fn undo_to(&mut self, length: usize) {
        while let Some(change) =
            self.journal.as_mut().filter(|all| all.len() > length).and_then(|all| all.pop())
        {
            let RowId(pred, place) = change.id;
            self.len = self.len + usize::from(change.is_removal()) - usize::from(change.is_addition());
            let table = self.table_mut(pred);
            match change.undo {
                Undo::Remove => drop(table.remove(place)),
                Undo::Restore(slot) => table.restore(place, slot),
                Undo::Annotate(annots) => *table.annots_mut(place) = annots,
            }
        }
    }
}
