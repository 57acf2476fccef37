//! Sets, maps and queues: the only values that change in place.
//!
//! Terms are immutable and shared between forks, so the term is just a handle with the contents that
//! it started with. Changes are kept in the [`Collections`] of whoever made them.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use std::fmt;
use std::sync::atomic::{self, AtomicU64};

use rustc_hash::FxHashMap;
use triomphe::Arc;

use crate::{Digest, Term};

#[derive(Clone, Debug)]
pub(crate) enum Collection {
    Set(BTreeSet<Term>),
    Map(BTreeMap<Term, Term>),
    Queue(VecDeque<Term>),
    PriorityQueue(BinaryHeap<Reverse<Term>>),
}

impl Collection {
    /// Its items, or a map's keys.
    pub fn items(&self) -> Box<dyn Iterator<Item = &Term> + '_> {
        match self {
            Collection::Set(set) => Box::new(set.iter()),
            Collection::Map(map) => Box::new(map.keys()),
            Collection::Queue(queue) => Box::new(queue.iter()),
            Collection::PriorityQueue(heap) => Box::new(heap.iter().map(|Reverse(item)| item)),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Collection::Set(set) => set.len(),
            Collection::Map(map) => map.len(),
            Collection::Queue(queue) => queue.len(),
            Collection::PriorityQueue(heap) => heap.len(),
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Collection::Set(_) => "set",
            Collection::Map(_) => "map",
            Collection::Queue(_) | Collection::PriorityQueue(_) => "queue",
        }
    }
}

#[derive(Debug)]
pub(crate) struct Object {
    /// Rises with each object made. Only its order within one owner can reach a result.
    identity: u64,
    /// Snapshots are equal if their contents are. Other objects are equal only to themselves.
    is_snapshot: bool,
    first_contents: Arc<Collection>,
}

impl Object {
    pub fn new_term(first_contents: Arc<Collection>, is_snapshot: bool) -> Term {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Term::object(Object {
            identity: NEXT.fetch_add(1, atomic::Ordering::Relaxed),
            is_snapshot,
            first_contents,
        })
    }
}

impl Ord for Object {
    fn cmp(&self, other: &Object) -> Ordering {
        if !self.is_snapshot || !other.is_snapshot {
            return (self.is_snapshot, self.identity).cmp(&(other.is_snapshot, other.identity));
        }
        mopsus_syntax::with_stack(|| match (&*self.first_contents, &*other.first_contents) {
            (Collection::Map(left), Collection::Map(right)) => left.cmp(right),
            (left, right) => {
                left.type_name().cmp(right.type_name()).then_with(|| left.items().cmp(right.items()))
            }
        })
    }
}

impl PartialOrd for Object {
    fn partial_cmp(&self, other: &Object) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Object {}

impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let join = |items: Vec<String>, separator| items.join(separator);
        let items = || self.first_contents.items().map(Term::to_string).collect();
        match &*self.first_contents {
            Collection::Map(map) => {
                write!(
                    out,
                    "{{{}}}",
                    join(map.iter().map(|(key, value)| format!("{key}->{value}")).collect(), ",")
                )
            }
            Collection::Set(_) => write!(out, "{{{}}}", join(items(), ",")),
            _ => write!(out, "[{}]", join(items(), ", ")),
        }
    }
}

/// The present contents of the collections that one owner has changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collections {
    changed: FxHashMap<u64, (Term, Arc<Collection>)>,
    sweep_at: usize,
}

impl Collections {
    pub fn get<'a>(this: Option<&'a Self>, handle: &'a Term) -> Option<&'a Arc<Collection>> {
        let object = handle.as_object()?;
        let changed = this.and_then(|this| this.changed.get(&object.identity));
        Some(changed.map_or(&object.first_contents, |(_, contents)| contents))
    }

    /// Of those that something still refers to.
    pub fn digest(&self) -> Digest {
        let of_contents = |contents: &Collection| match contents {
            Collection::Map(map) => Digest::default().and_all(map.keys()).and_all(map.values()),
            other => Digest::default().and_all(other.items()),
        };
        self.changed
            .values()
            .filter(|(handle, _)| !handle.is_unique())
            .map(|(_, contents)| of_contents(contents))
            .sum()
    }

    pub fn get_mut(&mut self, handle: &Term) -> Option<&mut Collection> {
        let object = handle.as_object()?;
        if self.changed.len() > self.sweep_at {
            self.changed.retain(|_, (handle, _)| !handle.is_unique());
            self.sweep_at = self.changed.len() * 2 + 4;
        }
        let entry = self.changed.entry(object.identity);
        Some(Arc::make_mut(&mut entry.or_insert_with(|| (handle.clone(), object.first_contents.clone())).1))
    }

    /// `term` with each collection in it replaced by a copy of its present contents.
    /// A collection inside itself keeps the contents that it started with.
    pub fn snapshot(&self, term: &Term, enclosing: &mut Vec<u64>) -> Term {
        let object = term.as_object().filter(|object| !enclosing.contains(&object.identity));
        let Some((object, contents)) = object.zip(Collections::get(Some(self), term)) else {
            return term.map_parts(|part| self.snapshot(part, enclosing));
        };
        enclosing.push(object.identity);
        let mut copy = |item: &Term| mopsus_syntax::with_stack(|| self.snapshot(item, enclosing));
        let contents = match &**contents {
            Collection::Set(set) => Collection::Set(set.iter().map(copy).collect()),
            Collection::Map(map) => {
                Collection::Map(map.iter().map(|(key, value)| (copy(key), copy(value))).collect())
            }
            Collection::Queue(queue) => Collection::Queue(queue.iter().map(copy).collect()),
            Collection::PriorityQueue(heap) => {
                Collection::PriorityQueue(heap.iter().map(|Reverse(item)| Reverse(copy(item))).collect())
            }
        };
        enclosing.pop();
        Object::new_term(Arc::new(contents), true)
    }
}
