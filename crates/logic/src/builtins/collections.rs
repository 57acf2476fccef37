//! Sets, maps and queues. What goes into one is a portable copy.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use triomphe::Arc;

use super::{Builtin, Family, Fault, Outcome, Pure, Usage, import_all};
use crate::collection::Collection::{self, Map, PriorityQueue, Queue, Set};
use crate::{Call, Term};

pub(super) static COLLECTIONS: Family<Pure> = Family {
    title: "Sets, maps and queues",
    builtins: &[
        Builtin {
            usage: Usage::of(".set.create(Set)"),
            doc: "A new, empty set. The other `.set` actions also make one when `Set` is unbound.",
            example: (".set.create(S); .print(S)", "{}"),
            run: |call, args| create(call, &args[0], Set(BTreeSet::new())),
        },
        Builtin {
            usage: Usage::of(".set.add(Set, Item)"),
            doc: "Adds an item.",
            example: (".set.add(S, tea); .set.add(S, milk); .set.add(S, tea); .print(S)", "{milk,tea}"),
            run: |call, args| {
                let item = call.export(&args[1], 0);
                set(call, &args[0])?.insert(item);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".set.add_all(Set, Items)"),
            doc: "Adds the items of a list or a set.",
            example: (".set.add_all(S, [b, a]); .print(S)", "{a,b}"),
            run: |call, args| change_set(call, args, |set, items| set.extend(items)),
        },
        Builtin {
            usage: Usage::of(".set.union(Set, Items)"),
            doc: "The same as `.set.add_all`.",
            example: (".set.add(S, a); .set.union(S, [b]); .print(S)", "{a,b}"),
            run: |call, args| change_set(call, args, |set, items| set.extend(items)),
        },
        Builtin {
            usage: Usage::of(".set.intersection(Set, Items)"),
            doc: "Keeps only the items that are also in a list or a set.",
            example: (".set.add_all(S, [a, b]); .set.intersection(S, [b, c]); .print(S)", "{b}"),
            run: |call, args| {
                change_set(call, args, |set, items| {
                    *set = items.into_iter().filter(|item| set.contains(item)).collect()
                })
            },
        },
        Builtin {
            usage: Usage::of(".set.difference(Set, Items)"),
            doc: "Removes the items of a list or a set.",
            example: (".set.add_all(S, [a, b]); .set.difference(S, [b, c]); .print(S)", "{a}"),
            run: |call, args| {
                change_set(call, args, |set, items| items.iter().for_each(|item| drop(set.take(item))))
            },
        },
        Builtin {
            usage: Usage::of(".set.remove(Set, Item)"),
            doc: "Removes an item, if it is there.",
            example: (".set.add_all(S, [a, b]); .set.remove(S, a); .print(S)", "{b}"),
            run: |call, args| {
                set(call, &args[0])?.remove(&args[1]);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".set.clear(Set)"),
            doc: "Removes every item.",
            example: (".set.add(S, a); .set.clear(S); .print(S)", "{}"),
            run: |call, args| set(call, &args[0]).map(BTreeSet::clear).map(|()| true),
        },
        Builtin {
            usage: Usage::of(".set.copy(Set, Copy)"),
            doc: "An independent copy.",
            example: (".set.add(S, a); .set.copy(S, T); .set.add(T, b); .print(S, T)", "{a}{a,b}"),
            run: copy,
        },
        Builtin {
            usage: Usage::of(".set.to_list(Set, List)"),
            doc: "The items, sorted.",
            example: (".set.add_all(S, [b, a]); .set.to_list(S, L); .print(L)", "[a,b]"),
            run: to_list,
        },
        Builtin {
            usage: Usage::of(".map.create(Map)"),
            doc: "A new, empty map. `.map.put` also makes one when `Map` is unbound.",
            example: (".map.create(M); .print(M)", "{}"),
            run: |call, args| create(call, &args[0], Map(BTreeMap::new())),
        },
        Builtin {
            usage: Usage::of(".map.put(Map, Key, Value)"),
            doc: "Sets the value of a key.",
            example: (".map.put(M, tea, 1); .map.put(M, tea, 2); .print(M)", "{tea->2}"),
            run: |call, args| {
                let (key, value) = (call.export(&args[1], 0), call.export(&args[2], 0));
                map(call, &args[0])?.insert(key, value);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".map.get(Map, Key, Value, Default?)"),
            doc: "The value of a key. If there is none, it gives `Default`, or fails without one.",
            example: (
                ".map.put(M, tea, 2); .map.get(M, tea, T); .map.get(M, milk, K, 0); .print(T, K)",
                "20",
            ),
            run: |call, args| match (map(call, &args[0])?.get(&args[1]).cloned(), args.get(3)) {
                (None, Some(default)) => call.give(&args[2], default.clone()),
                (found, _) => Ok(found.is_some_and(|value| call.matches(&args[2], &value))),
            },
        },
        Builtin {
            usage: Usage::of(".map.remove(Map, Key, Value)"),
            doc: "Removes a key, and gives its value. Fails if it is not there.",
            example: (".map.put(M, tea, 2); .map.remove(M, tea, V); .print(V, M)", "2{}"),
            run: |call, args| {
                Ok(map(call, &args[0])?.remove(&args[1]).is_some_and(|value| call.matches(&args[2], &value)))
            },
        },
        Builtin {
            usage: Usage::of(".map.key(Map, Key)"),
            doc: "Each key, sorted.",
            example: (".map.put(M, b, 1); .map.put(M, a, 2); for (.map.key(M, K)) { .print(K) }", "a\nb"),
            run: |call, args| {
                let map = map(call, &args[0])?;
                if !args[1].is_open() {
                    return Ok(map.contains_key(&args[1]));
                }
                let keys = map.keys().cloned().collect();
                let keys = import_all(call, keys);
                call.each(&args[1], keys)
            },
        },
        Builtin {
            usage: Usage::of(".map.value(Map, Value)"),
            doc: "Each value, in the order of the keys.",
            example: (".map.put(M, b, 1); .map.put(M, a, 2); for (.map.value(M, V)) { .print(V) }", "2\n1"),
            run: |call, args| {
                let values = map(call, &args[0])?.values().cloned().collect();
                let values = import_all(call, values);
                call.each(&args[1], values)
            },
        },
        Builtin {
            usage: Usage::of(".map.clear(Map)"),
            doc: "Removes every key.",
            example: (".map.put(M, a, 1); .map.clear(M); .print(M)", "{}"),
            run: |call, args| map(call, &args[0]).map(BTreeMap::clear).map(|()| true),
        },
        Builtin {
            usage: Usage::of(".map.copy(Map, Copy)"),
            doc: "An independent copy.",
            example: (".map.put(M, a, 1); .map.copy(M, N); .map.put(N, a, 2); .print(M, N)", "{a->1}{a->2}"),
            run: copy,
        },
        Builtin {
            usage: Usage::of(".queue.create(Queue, Order?)"),
            doc: "A new queue: first in, first out or, if `Order` is `priority`, least first.",
            example: (
                ".queue.create(Q, priority); .queue.add_all(Q, [5, 2]); .queue.head(Q, H); .print(H)",
                "2",
            ),
            run: |call, args| match args.get(1).and_then(Term::as_atom) {
                Some("priority") => create(call, &args[0], PriorityQueue(Default::default())),
                _ => create(call, &args[0], Queue(Default::default())),
            },
        },
        Builtin {
            usage: Usage::of(".queue.add(Queue, Item)"),
            doc: "Adds an item.",
            example: (".queue.create(Q); .queue.add(Q, b); .queue.add(Q, a); .print(Q)", "[b, a]"),
            run: |call, args| {
                let item = call.export(&args[1], 0);
                enqueue(call, &args[0], [item])
            },
        },
        Builtin {
            usage: Usage::of(".queue.add_all(Queue, Items)"),
            doc: "Adds the items of a list, in order.",
            example: (".queue.create(Q); .queue.add_all(Q, [b, a]); .print(Q)", "[b, a]"),
            run: |call, args| portable_items(call, &args[1]).and_then(|items| enqueue(call, &args[0], items)),
        },
        Builtin {
            usage: Usage::of(".queue.head(Queue, Item)"),
            doc: "The next item. Fails if the queue is empty.",
            example: (
                ".queue.create(Q); .queue.add_all(Q, [b, a]); .queue.head(Q, H); .print(H, Q)",
                "b[b, a]",
            ),
            run: |call, args| {
                let head = match queue(call, &args[0])? {
                    Queue(queue) => queue.front().cloned(),
                    heap => heap.items().next().cloned(),
                };
                Ok(head.is_some_and(|head| call.matches(&args[1], &head)))
            },
        },
        Builtin {
            usage: Usage::of(".queue.remove(Queue, Item)"),
            doc: "Takes out the next item. Fails if the queue is empty.",
            example: (
                ".queue.create(Q); .queue.add_all(Q, [b, a]); .queue.remove(Q, H); .print(H, Q)",
                "b[a]",
            ),
            run: |call, args| {
                let head = match queue(call, &args[0])? {
                    Queue(queue) => queue.pop_front(),
                    PriorityQueue(heap) => heap.pop().map(|Reverse(least)| least),
                    _ => None,
                };
                Ok(head.is_some_and(|head| call.matches(&args[1], &head)))
            },
        },
        Builtin {
            usage: Usage::of(".queue.clear(Queue)"),
            doc: "Removes every item.",
            example: (".queue.create(Q); .queue.add(Q, a); .queue.clear(Q); .print(Q)", "[]"),
            run: |call, args| {
                match queue(call, &args[0])? {
                    PriorityQueue(heap) => heap.clear(),
                    queue => *queue = Queue(Default::default()),
                }
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".queue.copy(Queue, Copy)"),
            doc: "An independent copy.",
            example: (".queue.create(Q); .queue.copy(Q, R); .queue.add(R, a); .print(Q, R)", "[][a]"),
            run: copy,
        },
        Builtin {
            usage: Usage::of(".queue.to_list(Queue, List)"),
            doc: "The items, with the next one first.",
            example: (
                ".queue.create(Q); .queue.add_all(Q, [b, a]); .queue.to_list(Q, L); .print(L)",
                "[b,a]",
            ),
            run: to_list,
        },
    ],
};

fn create(call: &mut Call, result: &Term, contents: Collection) -> Outcome {
    let handle = call.memory.new_collection(Arc::new(contents));
    Ok(result.is_variable() && call.give(result, handle)?)
}

/// The contents of `handle`, which is first bound to `empty` if it is unbound.
fn open<'c>(
    call: &'c mut Call,
    handle: &Term,
    empty: Option<Collection>,
) -> Result<Option<&'c mut Collection>, Box<Fault>> {
    call.reads_anything();
    let size = call.memory.collection(handle).map_or(0, |collection| collection.len());
    call.reserve(size * 16)?;
    if let Some(empty) = empty.filter(|_| handle.is_variable()) {
        create(call, handle, empty)?;
        let made = call.resolve(handle, 0);
        return Ok(call.memory.collection_mut(&made));
    }
    Ok(call.memory.collection_mut(handle))
}

fn set<'c>(call: &'c mut Call, handle: &Term) -> Result<&'c mut BTreeSet<Term>, Box<Fault>> {
    match open(call, handle, Some(Set(BTreeSet::new())))? {
        Some(Set(set)) => Ok(set),
        _ => Err(Fault::expected("a set", handle)),
    }
}

fn map<'c>(call: &'c mut Call, handle: &Term) -> Result<&'c mut BTreeMap<Term, Term>, Box<Fault>> {
    match open(call, handle, Some(Map(BTreeMap::new())))? {
        Some(Map(map)) => Ok(map),
        _ => Err(Fault::expected("a map", handle)),
    }
}

fn queue<'c>(call: &'c mut Call, handle: &Term) -> Result<&'c mut Collection, Box<Fault>> {
    let queue = open(call, handle, None)?.filter(|found| matches!(found, Queue(_) | PriorityQueue(_)));
    queue.ok_or_else(|| Fault::expected("a queue", handle))
}

fn enqueue(call: &mut Call, handle: &Term, items: impl IntoIterator<Item = Term>) -> Outcome {
    match queue(call, handle)? {
        Queue(queue) => queue.extend(items),
        PriorityQueue(heap) => items.into_iter().for_each(|item| heap.push(Reverse(item))),
        _ => {}
    }
    Ok(true)
}

fn portable_items(call: &mut Call, items: &Term) -> Result<Vec<Term>, Box<Fault>> {
    match call.memory.collection(items) {
        Some(collection) => Ok(collection.items().cloned().collect()),
        None if items.is_list() => Ok(items.items().map(|item| call.export(item, 0)).collect()),
        None => Err(Fault::expected("a list or a set", items)),
    }
}

fn change_set(call: &mut Call, args: &[Term], change: fn(&mut BTreeSet<Term>, Vec<Term>)) -> Outcome {
    let items = portable_items(call, &args[1])?;
    change(set(call, &args[0])?, items);
    Ok(true)
}

fn contents(call: &mut Call, handle: &Term) -> Result<Arc<Collection>, Box<Fault>> {
    call.reads_anything();
    call.memory.collection(handle).cloned().ok_or_else(|| Fault::expected("a set, map or queue", handle))
}

fn copy(call: &mut Call, args: &[Term]) -> Outcome {
    let contents = contents(call, &args[0])?;
    let copy = call.memory.new_collection(contents);
    call.give(&args[1], copy)
}

fn to_list(call: &mut Call, args: &[Term]) -> Outcome {
    let items = contents(call, &args[0])?.items().cloned().collect();
    let list = import_all(call, items);
    call.give(&args[1], list)
}
