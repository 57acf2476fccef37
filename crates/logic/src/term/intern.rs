//! The constants of programs, and the names of their variables.
//!
//! Both are kept once, for the life of the process, so loading a program again takes no more memory.

use std::sync::{LazyLock, Mutex, PoisonError, RwLock};

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Kind, Term, Variable, mix};

static CONSTANTS: Mutex<HashTable<Term>> = Mutex::new(HashTable::new());
static NAMES: LazyLock<RwLock<IndexSet<&'static str, FxBuildHasher>>> = LazyLock::new(RwLock::default);

impl Term {
    /// The same term, never freed and free to clone. For a program's constants only.
    pub fn immortal(&self) -> Term {
        intern(self, &mut CONSTANTS.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The constant that equals this atom, if there is one, because it is cheaper to copy and compare.
    pub(crate) fn or_constant(self) -> Term {
        let find = |_| {
            let constants = CONSTANTS.lock().unwrap_or_else(PoisonError::into_inner);
            constants.find(identity(&self), |known| *known == self).cloned()
        };
        self.as_atom().and_then(find).unwrap_or(self)
    }
}

fn intern(term: &Term, constants: &mut HashTable<Term>) -> Term {
    match term.kind() {
        _ if !term.is_counted() => term.clone(),
        Kind::Object => term.clone(),
        Kind::Cons => {
            let items: Vec<&Term> = term.items().collect();
            let end = intern(term.list_end(), constants);
            items.into_iter().rfold(end, |tail, item| {
                let head = mopsus_syntax::with_stack(|| intern(item, constants));
                intern_node(Term::cons(head, tail), constants)
            })
        }
        _ => intern_node(term.map_parts(|part| intern(part, constants)), constants),
    }
}

/// The parts of `node` are interned already, so they are the same only if their words are.
fn intern_node(node: Term, constants: &mut HashTable<Term>) -> Term {
    let words = |term| Term::parts(term).iter().map(Term::bits);
    let same = |known: &Term| {
        known.kind() == node.kind()
            && known.text() == node.text()
            && known.parts().iter().map(Term::bits).eq(words(&node))
    };
    let hash = identity(&node);
    match constants.find(hash, same) {
        Some(known) => known.clone(),
        None => constants.insert_unique(hash, node.leak(), identity).get().clone(),
    }
}

fn identity(term: &Term) -> u64 {
    let words = term.parts().iter().map(|part| (part.bits() ^ part.bits() >> 29) as u32);
    u64::from(words.fold(term.hash_code(), mix)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
}

impl Variable {
    /// Once 65,535 names are taken, further variables go without.
    pub fn named(index: u32, name: &str) -> Variable {
        let mut names = NAMES.write().unwrap_or_else(PoisonError::into_inner);
        let place = match names.get_index_of(name) {
            Some(place) => place,
            None if names.len() < usize::from(u16::MAX) => names.insert_full(name.to_owned().leak()).0,
            None => return Variable::anonymous(index),
        };
        Variable { index, name: place as u16 + 1 }
    }

    pub fn name(self) -> Option<&'static str> {
        let place = self.name.checked_sub(1)?;
        NAMES.read().unwrap_or_else(PoisonError::into_inner).get_index(place.into()).copied()
    }
}
