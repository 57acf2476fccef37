//! A sorted set of annotations. The usual one, `source(self)` alone, is a word with no allocation.

use triomphe::Arc;

use crate::{Term, own_source};

#[derive(Clone, Debug, Default)]
pub enum Annots {
    #[default]
    None,
    One(Term),
    Many(Arc<Vec<Term>>),
}

impl Annots {
    #[inline]
    pub fn own() -> Annots {
        Annots::One(own_source().clone())
    }

    /// From the annotations of a literal, which are sorted already.
    #[inline]
    pub fn of(literal: &Term) -> Annots {
        match literal.annots() {
            [] => Annots::None,
            [only] => Annots::One(only.clone()),
            several => Annots::Many(Arc::new(several.to_vec())),
        }
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        match self {
            Annots::None => false,
            Annots::One(only) => only.is_open(),
            Annots::Many(all) => all.iter().any(Term::is_open),
        }
    }

    #[inline]
    pub fn has_source(&self) -> bool {
        self.iter().any(Term::is_source)
    }

    /// Adds `source(self)` unless there is a source already.
    #[inline]
    pub fn or_own_source(mut self) -> Annots {
        if !self.has_source() {
            self.insert(own_source().clone());
        }
        self
    }

    #[inline]
    pub fn includes(&self, subset: &[Term]) -> bool {
        match (self, subset) {
            (Annots::One(only), [wanted]) => only == wanted,
            _ => subset.iter().all(|annot| self.binary_search(annot).is_ok()),
        }
    }

    /// Tells whether it was new.
    pub fn insert(&mut self, annot: Term) -> bool {
        let Err(place) = self.binary_search(&annot) else { return false };
        match self {
            Annots::None => *self = Annots::One(annot),
            Annots::One(only) => {
                let mut both = vec![only.clone(), annot];
                both.swap(1, place);
                *self = Annots::Many(Arc::new(both));
            }
            Annots::Many(all) => Arc::make_mut(all).insert(place, annot),
        }
        true
    }

    pub fn remove(&mut self, annot: &Term) {
        match (self.binary_search(annot), &mut *self) {
            (Ok(place), Annots::Many(all)) => drop(Arc::make_mut(all).remove(place)),
            (Ok(_), _) => *self = Annots::None,
            (Err(_), _) => {}
        }
    }
}

impl std::ops::Deref for Annots {
    type Target = [Term];

    #[inline(always)]
    fn deref(&self) -> &[Term] {
        match self {
            Annots::None => &[],
            Annots::One(only) => std::slice::from_ref(only),
            Annots::Many(all) => all,
        }
    }
}

impl FromIterator<Term> for Annots {
    fn from_iter<I: IntoIterator<Item = Term>>(annots: I) -> Annots {
        let mut all = Annots::None;
        for annot in annots {
            all.insert(annot);
        }
        all
    }
}
