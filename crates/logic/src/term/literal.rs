//! Literals, `namespace::~name(arguments)[annotations]`: taking them apart and putting them together.
//!
//! The constructors here keep one form for each literal, so that equal literals have equal parts.

use std::sync::LazyLock;

use super::{Kind, Term};
use crate::atom;

/// `source(self)`
#[inline]
pub fn own_source() -> &'static Term {
    static OWN: LazyLock<Term> = LazyLock::new(|| Term::source(atom!("self").clone()).immortal());
    &OWN
}

/// `source(percept)`
#[inline]
pub fn percept_source() -> &'static Term {
    static PERCEPT: LazyLock<Term> = LazyLock::new(|| Term::source(atom!("percept").clone()).immortal());
    &PERCEPT
}

impl Term {
    /// `name(args)`, or just `name` if there are none.
    pub fn structure(name: &Term, args: impl IntoIterator<Item = Term, IntoIter: ExactSizeIterator>) -> Term {
        let mut args = args.into_iter();
        if args.len() == 0 {
            return name.clone();
        }
        Term::build(Kind::Structure, args.len() + 1, |position| match position {
            0 => name.clone(),
            _ => args.next().expect("the iterator knows its length"),
        })
    }

    pub fn source(agent: Term) -> Term {
        Term::structure(atom!("source"), [agent])
    }

    /// An atom or a structure, with or without the rest. Variables are not literals.
    #[inline]
    pub fn is_literal(&self) -> bool {
        matches!(self.bare().kind(), Kind::Structure) || self.functor().is_some()
    }

    /// Without its annotations.
    #[inline(always)]
    pub fn bare(&self) -> &Term {
        if matches!(self.kind(), Kind::Annotated) { &self.parts()[0] } else { self }
    }

    /// Without its annotations and arguments.
    #[inline(always)]
    pub fn name(&self) -> &Term {
        let bare = self.bare();
        if matches!(bare.kind(), Kind::Structure) { &bare.parts()[0] } else { bare }
    }

    /// The atom or variable at the heart of its name.
    pub fn stem(&self) -> &Term {
        let mut name = self.name();
        while matches!(name.kind(), Kind::Scoped | Kind::Negated) {
            name = &name.parts()[name.parts().len() - 1];
        }
        name
    }

    pub fn functor(&self) -> Option<&str> {
        self.stem().as_atom()
    }

    #[inline(always)]
    pub fn args(&self) -> &[Term] {
        let bare = self.bare();
        if matches!(bare.kind(), Kind::Structure) { &bare.parts()[1..] } else { &[] }
    }

    /// Its arguments, if it is `name` with `N` of them.
    pub fn args_of<const N: usize>(&self, name: &Term) -> Option<&[Term; N]> {
        self.args().try_into().ok().filter(|_| self.name() == name)
    }

    /// It has the name and arity of `other`.
    #[inline]
    pub fn is_like(&self, other: &Term) -> bool {
        self.name() == other.name() && self.args().len() == other.args().len()
    }

    /// It is like `listed`, or that is its bare name, which stands for any arity.
    pub fn is_named_by(&self, listed: &Term) -> bool {
        listed == self.name() || listed.is_like(self)
    }

    pub fn is_source(&self) -> bool {
        self.bits() == own_source().bits() || self.args_of::<1>(atom!("source")).is_some()
    }

    /// Its name has a dot, as those of internal actions do.
    pub fn is_internal_action(&self) -> bool {
        self.functor().is_some_and(|name| name.contains('.') && !name.starts_with('\''))
    }

    #[inline(always)]
    pub fn annots(&self) -> &[Term] {
        if matches!(self.kind(), Kind::Annotated) { &self.parts()[2..] } else { &[] }
    }

    /// The variable after `|` among its annotations.
    pub fn annots_tail(&self) -> Option<&Term> {
        self.parts().get(1).filter(|tail| matches!(self.kind(), Kind::Annotated) && !tail.is_nil())
    }

    /// With these annotations beside its own. Only literals and variables take any.
    pub fn annotated(&self, annots: impl IntoIterator<Item = Term>) -> Term {
        self.annotated_with_tail(annots, &Term::nil())
    }

    /// As [`Term::annotated`], with the items and the open end of the list `tail` too.
    pub fn annotated_with_tail(&self, annots: impl IntoIterator<Item = Term>, tail: &Term) -> Term {
        if !matches!(self.bare().kind(), Kind::Atom | Kind::Structure) {
            if let (Kind::Rule, [head, body, origin]) = (self.unbraced().kind(), self.unbraced().parts()) {
                let head = head.annotated_with_tail(annots, tail);
                return Term::compound(Kind::Rule, [head, body.clone(), origin.clone()]).braced();
            }
            if !self.is_literal() && !self.stem().is_variable() {
                return self.clone();
            }
        }
        let mut all = smallvec::SmallVec::<[Term; 8]>::new();
        annots.into_iter().for_each(|annot| all.push(annot));
        self.annots().iter().for_each(|annot| all.push(annot.clone()));
        let mut rest = tail;
        while let Some((annot, others)) = rest.as_cons() {
            all.push(annot.clone());
            rest = others;
        }
        if all.len() > 1 {
            all.sort();
            all.dedup();
        }
        let end = Some(rest).filter(|end| end.is_variable()).or(self.annots_tail());
        if all.is_empty() && end.is_none() {
            return self.clone();
        }
        let all = &mut all[..];
        Term::build(Kind::Annotated, all.len() + 2, |position| match position {
            0 => self.bare().clone(),
            1 => end.cloned().unwrap_or_else(Term::nil),
            _ => std::mem::replace(&mut all[position - 2], Term::nil()),
        })
    }

    /// With only the annotations that `keep` accepts.
    pub fn retain_annots(&self, keep: impl Fn(&Term) -> bool) -> Term {
        if self.annots().iter().all(&keep) {
            return self.clone();
        }
        let tail = self.annots_tail().cloned().unwrap_or_else(Term::nil);
        self.bare().annotated_with_tail(self.annots().iter().filter(|annot| keep(annot)).cloned(), &tail)
    }

    pub fn namespace(&self) -> &Term {
        let name = self.name();
        if matches!(name.kind(), Kind::Scoped) { &name.parts()[0] } else { atom!("default") }
    }

    /// Moved to `namespace`, if it is a literal or a variable.
    pub fn scoped(&self, namespace: &Term) -> Term {
        self.map_name(|name| {
            let inner = unscoped(name).clone();
            if namespace == atom!("default") {
                inner
            } else {
                Term::compound(Kind::Scoped, [namespace.clone(), inner])
            }
        })
    }

    pub fn is_negated(&self) -> bool {
        matches!(unscoped(self.name()).kind(), Kind::Negated)
    }

    /// With or without `~`, if it is a literal or a variable.
    pub fn with_negation(&self, negated: bool) -> Term {
        self.map_name(|name| {
            let stem = name.stem().clone();
            let inner = if negated { Term::compound(Kind::Negated, [stem]) } else { stem };
            inner.scoped(name.namespace())
        })
    }

    fn map_name(&self, change: impl FnOnce(&Term) -> Term) -> Term {
        match self.kind() {
            Kind::Annotated | Kind::Structure => {
                let (first, rest) = (self.parts()[0].map_name(change), &self.parts()[1..]);
                Term::build(self.kind(), rest.len() + 1, |at| {
                    if at == 0 { first.clone() } else { rest[at - 1].clone() }
                })
            }
            Kind::Atom if self.is_truth_value() => self.clone(),
            Kind::Atom | Kind::Variable | Kind::Scoped | Kind::Negated => change(self),
            _ => self.clone(),
        }
    }

    pub(crate) fn is_truth_value(&self) -> bool {
        matches!(self.as_atom(), Some("true" | "false"))
    }
}

fn unscoped(name: &Term) -> &Term {
    if matches!(name.kind(), Kind::Scoped) { &name.parts()[1] } else { name }
}
