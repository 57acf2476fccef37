//! Terms: the data of the language, and its code too.

mod code;
mod display;
mod intern;
mod kind;
mod literal;
mod order;
mod word;

pub use code::PlanParts;
pub use kind::Kind;
pub use literal::{own_source, percept_source};
use mopsus_syntax::with_stack;
pub use word::{Term, term_balance};
pub(crate) use word::{Word, mix};

/// An atom that is looked up once, however often this line runs.
#[macro_export]
macro_rules! atom {
    ($text:literal) => {{
        static ATOM: std::sync::LazyLock<$crate::Term> =
            std::sync::LazyLock::new(|| $crate::Term::atom($text).immortal());
        &*ATOM
    }};
}

/// A variable is an index into whatever holds the bindings. Its name serves only for printing.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub index: u32,
    name: u16,
}

impl Variable {
    #[inline(always)]
    pub fn anonymous(index: u32) -> Variable {
        Variable { index, name: 0 }
    }

    #[inline(always)]
    pub fn renumbered(self, index: u32) -> Variable {
        Variable { index, ..self }
    }
}

impl From<f64> for Term {
    fn from(value: f64) -> Term {
        Term::number(value)
    }
}

impl From<i32> for Term {
    fn from(value: i32) -> Term {
        Term::number(value.into())
    }
}

impl From<usize> for Term {
    fn from(value: usize) -> Term {
        Term::count(value)
    }
}

impl From<bool> for Term {
    fn from(holds: bool) -> Term {
        Term::truth(holds)
    }
}

/// Reads a term as a program would, but does no arithmetic.
impl std::str::FromStr for Term {
    type Err = Box<mopsus_syntax::Diagnostic>;

    fn from_str(text: &str) -> Result<Term, Self::Err> {
        crate::Reader::parse(text)
    }
}

impl Term {
    pub fn atom(text: &str) -> Term {
        Term::from_text(Kind::Atom, text)
    }

    pub fn string(text: &str) -> Term {
        Term::from_text(Kind::String, text)
    }

    pub fn count(count: usize) -> Term {
        Term::number(count as f64)
    }

    pub fn truth(holds: bool) -> Term {
        if holds { atom!("true").clone() } else { atom!("false").clone() }
    }

    #[inline(always)]
    pub fn compound<const N: usize>(kind: Kind, parts: [Term; N]) -> Term {
        Term::compound_of(kind, parts.into_iter())
    }

    #[inline(always)]
    pub fn compound_of(kind: Kind, mut parts: impl ExactSizeIterator<Item = Term>) -> Term {
        Term::build(kind, parts.len(), |_| parts.next().expect("the iterator knows its length"))
    }

    #[inline]
    pub fn cons(head: Term, tail: Term) -> Term {
        Term::compound(Kind::Cons, [head, tail])
    }

    pub fn list(items: impl IntoIterator<Item = Term, IntoIter: DoubleEndedIterator>) -> Term {
        Term::list_with_tail(items, Term::nil())
    }

    pub fn list_with_tail(
        items: impl IntoIterator<Item = Term, IntoIter: DoubleEndedIterator>,
        tail: Term,
    ) -> Term {
        items.into_iter().rfold(tail, |rest, item| Term::cons(item, rest))
    }

    #[inline(always)]
    pub fn is_nil(&self) -> bool {
        self.bits() == Term::nil().bits()
    }

    #[inline]
    pub fn is_list(&self) -> bool {
        matches!(self.kind(), Kind::Cons | Kind::Nil)
    }

    pub fn as_string(&self) -> Option<&str> {
        self.text().filter(|_| matches!(self.kind(), Kind::String))
    }

    pub fn as_atom(&self) -> Option<&str> {
        self.text().filter(|_| matches!(self.kind(), Kind::Atom))
    }

    #[inline(always)]
    pub fn as_cons(&self) -> Option<(&Term, &Term)> {
        match (self.kind(), self.parts()) {
            (Kind::Cons, [head, tail]) => Some((head, tail)),
            _ => None,
        }
    }

    /// The list itself, then its tail, and so on to whatever ends it.
    pub fn suffixes(&self) -> impl Iterator<Item = &Term> + Clone {
        std::iter::successors(Some(self), |list| list.as_cons().map(|(_, tail)| tail))
    }

    /// The items of a list. Other terms have none.
    pub fn items(&self) -> impl Iterator<Item = &Term> + Clone {
        self.suffixes().map_while(|list| list.as_cons().map(|(head, _)| head))
    }

    /// What ends a list: nil, or an open tail.
    pub fn list_end(&self) -> &Term {
        self.suffixes().last().unwrap_or(self)
    }

    /// The term itself and all that it is made of, from left to right.
    pub fn subterms(&self) -> impl Iterator<Item = &Term> {
        let mut unvisited = vec![self];
        std::iter::from_fn(move || {
            unvisited.pop().inspect(|term| unvisited.extend(term.parts().iter().rev()))
        })
    }

    /// Its variables, once each, as the arguments of a structure.
    pub fn variable_tuple(&self) -> Term {
        let distinct: indexmap::IndexSet<Term> = self.variables().map(Term::variable).collect();
        Term::structure(atom!("variables"), distinct)
    }

    /// Every occurrence of a variable, from left to right.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        let mut unvisited = smallvec::SmallVec::<[&Term; 8]>::from_slice(&[self]);
        std::iter::from_fn(move || {
            loop {
                let term = unvisited.pop()?;
                if term.is_open_node() {
                    unvisited.extend(term.parts().iter().rev().filter(|part| part.is_open()));
                } else if term.is_variable() {
                    return term.as_variable();
                }
            }
        })
    }

    #[inline]
    pub fn is_ground(&self) -> bool {
        !self.is_open() || self.variables().next().is_none()
    }

    /// How many bindings it takes to hold its variables.
    #[inline]
    pub fn variable_span(&self) -> u32 {
        match self.as_variable() {
            Some(variable) => variable.index + 1,
            None if !self.is_open() => 0,
            None if self.depth() == 1 && self.kind() == Kind::Structure => {
                self.parts().iter().filter_map(Term::as_variable).fold(0, |span, own| span.max(own.index + 1))
            }
            None => self.variables().fold(0, |span, variable| span.max(variable.index + 1)),
        }
    }

    /// The same kind of term, with each part changed. A list counts each item, and its end, as a part.
    pub fn map_parts(&self, mut change: impl FnMut(&Term) -> Term) -> Term {
        let parts = self.parts();
        let mut map = || match self.kind() {
            _ if parts.is_empty() => self.clone(),
            Kind::Cons => {
                let items: Vec<Term> = self.items().map(&mut change).collect();
                Term::list_with_tail(items, change(self.list_end()))
            }
            kind => Term::build(kind, parts.len(), |position| change(&parts[position])),
        };
        if self.depth() < 4 && matches!(self.kind(), Kind::Structure | Kind::Annotated) {
            map()
        } else {
            with_stack(map)
        }
    }

    pub fn map_variables(&self, change: &mut impl FnMut(Variable) -> Variable) -> Term {
        match self.as_variable() {
            Some(variable) => Term::variable(change(variable)),
            None if self.is_open() => self.map_parts(|part| part.map_variables(change)),
            None => self.clone(),
        }
    }
}
