//! Numbers for predicates, so that compiled code finds tables and plans by indexing.

use std::hash::{Hash, Hasher};

use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;
use triomphe::Arc;

use crate::builtins::Extensions;
use crate::{Concepts, Term};

/// A name, with its namespace and negation, and an arity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pred(pub(crate) u32);

impl Pred {
    /// For a literal that no code or fact has mentioned.
    pub const UNKNOWN: Pred = Pred(u32::MAX);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Its bit in a 64-bit summary of a set of predicates.
    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

type Numbering = IndexSet<(Term, usize), FxBuildHasher>;

/// The program's predicates are shared by all who run it. Those met later are numbered on from there.
#[derive(Clone, Debug, Default)]
pub struct Predicates {
    shared: Arc<Numbering>,
    own: Option<Arc<Numbering>>,
    /// They are here because whoever compiles, now or while running, has the predicates.
    pub(crate) extensions: Extensions,
    pub(crate) concepts: Option<&'static Concepts>,
}

struct Key<'a>(&'a Term, usize);

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0, self.1).hash(state);
    }
}

impl Equivalent<(Term, usize)> for Key<'_> {
    #[inline]
    fn equivalent(&self, (name, arity): &(Term, usize)) -> bool {
        self.1 == *arity && self.0 == name
    }
}

impl Predicates {
    pub fn new(extensions: Extensions) -> Predicates {
        Predicates { extensions, ..Predicates::default() }
    }

    #[inline]
    pub fn find(&self, literal: &Term) -> Pred {
        self.find_name(literal.name(), literal.args().len())
    }

    #[inline]
    fn find_name(&self, name: &Term, arity: usize) -> Pred {
        let key = Key(name, arity);
        let own = || Some(self.shared.len() + self.own.as_ref()?.get_index_of(&key)?);
        self.shared.get_index_of(&key).or_else(own).map_or(Pred::UNKNOWN, |place| Pred(place as u32))
    }

    pub fn intern(&mut self, literal: &Term) -> Pred {
        self.intern_name(literal.name(), literal.args().len())
    }

    pub(crate) fn intern_name(&mut self, name: &Term, arity: usize) -> Pred {
        let known = self.find_name(name, arity);
        if known != Pred::UNKNOWN {
            return known;
        }
        let own = Arc::make_mut(self.own.get_or_insert_default());
        Pred((self.shared.len() + own.insert_full((name.clone(), arity)).0) as u32)
    }

    pub fn concepts(&self) -> Option<&'static Concepts> {
        self.concepts
    }

    /// The name and arity that `pred` stands for.
    pub fn describe(&self, pred: Pred) -> (&Term, usize) {
        let own = || self.own.as_ref()?.get_index(pred.index() - self.shared.len());
        let (name, arity) = self.shared.get_index(pred.index()).or_else(own).expect("it was numbered here");
        (name, *arity)
    }

    /// Makes all predicates so far part of what clones share.
    pub fn share(&mut self) {
        if let Some(own) = self.own.take() {
            Arc::make_mut(&mut self.shared).extend(own.iter().cloned());
        }
    }
}
