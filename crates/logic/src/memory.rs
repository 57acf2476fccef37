//! Everything that a query can read or change. It is plain data: a clone is an independent fork.

use std::borrow::Cow;
use std::collections::BTreeMap;

use triomphe::Arc;

use crate::collection::{Collection, Collections, Object};
use crate::store::Bookmarks;
use crate::{Digest, Random, Store, Term};

#[derive(Clone, Debug)]
pub struct Memory {
    pub store: Store,
    pub random: Random,
    /// Simulated microseconds since the run began.
    pub now: u64,
    pub verbosity: Verbosity,
    /// Boxed, since few owners have any and there may be a million owners.
    seldom: Option<Box<Seldom>>,
}

#[derive(Clone, Debug, Default)]
struct Seldom {
    collections: Collections,
    /// By namespace and key.
    properties: BTreeMap<(Term, Term), Term>,
}

/// A state of a [`Memory`] to go back to.
#[derive(Debug)]
pub struct Mark {
    /// The length of the store's journal.
    pub changes: usize,
    bookmarks: Bookmarks,
    seldom: Option<Box<Seldom>>,
}

/// Jason's `verbose` levels 0, 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// Prints go out without the agent's name, and only warnings are logged.
    Quiet,
    #[default]
    Normal,
    Detailed,
}

impl Verbosity {
    pub fn of_level(level: i64) -> Verbosity {
        match level {
            0 => Verbosity::Quiet,
            2 => Verbosity::Detailed,
            _ => Verbosity::Normal,
        }
    }
}

impl Memory {
    pub fn new(store: Store) -> Memory {
        Memory { store, random: Random::new(0, 0), now: 0, verbosity: Verbosity::default(), seldom: None }
    }

    /// Of the store and the collections.
    pub fn digest(&self) -> Digest {
        self.seldom.as_ref().map_or(Digest::default(), |seldom| seldom.collections.digest())
            + self.store.digest()
    }

    /// The store must keep a journal.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            changes: self.store.journal().len(),
            bookmarks: self.store.bookmarks(),
            seldom: self.seldom.clone(),
        }
    }

    /// Whatever is done from here to [`Memory::end_trial`] is undone. Meanwhile the store has a journal.
    pub fn begin_trial(&mut self) -> (Option<bool>, Mark) {
        (self.store.begin_trial(), self.mark())
    }

    pub fn end_trial(&mut self, (before, mark): (Option<bool>, Mark)) {
        self.undo_to(mark);
        self.store.end_trial(before);
    }

    /// The random stream stays where it is, or an attempt that failed by chance would fail for ever.
    pub fn undo_to(&mut self, mark: Mark) {
        self.store.undo_to(mark.changes, mark.bookmarks);
        self.seldom = mark.seldom;
    }

    pub(crate) fn new_collection(&mut self, contents: Arc<Collection>) -> Term {
        self.seldom.get_or_insert_default();
        Object::new_term(contents, false)
    }

    pub(crate) fn collection<'a>(&'a self, handle: &'a Term) -> Option<&'a Arc<Collection>> {
        Collections::get(self.seldom.as_ref().map(|seldom| &seldom.collections), handle)
    }

    pub(crate) fn collection_mut(&mut self, handle: &Term) -> Option<&mut Collection> {
        self.seldom.get_or_insert_default().collections.get_mut(handle)
    }

    /// `term` as it stands now, fit to be printed or sent: later changes to its collections do not show.
    #[inline]
    pub fn snapshot<'a>(&self, term: &'a Term) -> Cow<'a, Term> {
        match &self.seldom {
            Some(seldom) if term.is_node() => Cow::Owned(seldom.collections.snapshot(term, &mut Vec::new())),
            _ => Cow::Borrowed(term),
        }
    }

    pub(crate) fn properties(&self, namespace: &Term) -> impl Iterator<Item = (&Term, &Term)> {
        let all = self.seldom.iter().flat_map(|seldom| &seldom.properties);
        all.filter(move |((owner, _), _)| owner == namespace).map(|((_, key), value)| (key, value))
    }

    pub(crate) fn set_property(&mut self, namespace: Term, key: Term, value: Term) {
        self.seldom.get_or_insert_default().properties.insert((namespace, key), value);
    }
}
