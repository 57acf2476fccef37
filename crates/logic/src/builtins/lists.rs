//! Lists, and the actions that treat a string as a list of characters.

use std::collections::BTreeSet;

use super::strings::{chars_between, remove_matches};
use super::{Argument, Builtin, Family, Fault, Outcome, Pure, Usage};
use crate::collection::Collection;
use crate::{Call, Term};

pub(super) static LISTS: Family<Pure> = Family {
    title: "Lists",
    builtins: &[
        Builtin {
            usage: Usage::of(".length(Items, Size)"),
            doc: "The size of a list, string, set, map or queue. Fails on other terms.",
            example: (".length([tea, milk], N); .print(N)", "2"),
            run: |call, args| {
                size(call, &args[0]).map_or(Ok(false), |size| call.give(&args[1], Term::count(size)))
            },
        },
        Builtin {
            usage: Usage::of(".empty(Items)"),
            doc: "The list, string, set, map or queue has nothing in it.",
            example: (r#"if (.empty("") & not .empty([a])) { .print(yes) }"#, "yes"),
            run: |call, args| Ok(args[0].as_cons().is_none() && size(call, &args[0]) == Some(0)),
        },
        Builtin {
            usage: Usage::of(".member(Item, Items)"),
            doc: "Each item of a list, set or queue.",
            example: ("for (.member(cup(X), [cup(1), pot, cup(2)])) { .print(X) }", "1\n2"),
            run: member,
        },
        Builtin {
            usage: Usage::of(".nth(Index, Items, Item)"),
            doc: "The item of a list or string at `Index`, from 0. An unbound `Index` takes each in turn.",
            example: (r#".nth(1, [tea, milk], X); .nth(I, "pot", "t"); .print(X, I)"#, "milk2"),
            run: nth,
        },
        Builtin {
            usage: Usage::of(".range(Number, First, Last, Step?)"),
            doc: "Each whole number from `First` to `Last`. A bound `Number` is only checked to lie between them.",
            example: (".findall(N, .range(N, 9, 1, -4), L); .print(L)", "[9,5,1]"),
            run: range,
        },
        Builtin {
            usage: Usage::of(".concat(First, Others..., Whole)"),
            doc: "Joins lists into a list, or any other terms into a string.",
            example: (r#".concat([a], [b], L); .concat("cup", 2, S); .print(L, S)"#, "[a,b]cup2"),
            run: concat,
        },
        Builtin {
            usage: Usage::of(".delete(What, Items, Rest)"),
            doc: "Removes the item at an index, every item that unifies with a term, or from a string \
                  every match of a regular expression.",
            example: (
                r#".delete(0, [a, b], L); .delete(b, [b, c, b], M); .delete("o+", "spoon", S); .print(L, M, S)"#,
                "[b][c]spn",
            ),
            run: delete,
        },
        Builtin {
            usage: Usage::of(".delete(Start, End, Items, Rest)"),
            doc: "Removes the items of a list or string from index `Start` up to, but not including, `End`.",
            example: (r#".delete(1, 3, "spoon", S); .print(S)"#, "son"),
            run: |call, args| {
                call.give(&args[3], without_range(&args[2], args[0].need_whole()?, args[1].need_whole()?)?)
            },
        },
        Builtin {
            usage: Usage::of(".reverse(Items, Reversed)"),
            doc: "A list or string, backwards.",
            example: (r#".reverse([a, b], L); .reverse("top", S); .print(L, S)"#, "[b,a]pot"),
            run: |call, args| {
                let reversed = match args[0].as_string() {
                    Some(text) => Term::string(&text.chars().rev().collect::<String>()),
                    None => args[0]
                        .need_list()?
                        .items()
                        .fold(args[0].list_end().clone(), |rest, item| Term::cons(item.clone(), rest)),
                };
                call.give(&args[1], reversed)
            },
        },
        Builtin {
            usage: Usage::of(".sort(List, Sorted)"),
            doc: "Sorts, keeping repeats: numbers, strings, lists, literals, variables.",
            example: (r#".sort([tea, 2, "cup", [a], 2], L); .print(L)"#, r#"[2,2,"cup",[a],tea]"#),
            run: |call, args| {
                let mut items: Vec<&Term> = args[0].need_list()?.items().collect();
                items.sort();
                call.give(&args[1], Term::list(items.into_iter().cloned()))
            },
        },
        Builtin {
            usage: Usage::of(".min(List, Least)"),
            doc: "The first item in the order of `.sort`. Fails on the empty list.",
            example: (".min([bid(7, ann), bid(4, bo)], B); .print(B)", "bid(4,bo)"),
            run: |call, args| {
                args[0]
                    .need_list()?
                    .items()
                    .min()
                    .map_or(Ok(false), |least| call.give(&args[1], least.clone()))
            },
        },
        Builtin {
            usage: Usage::of(".max(List, Greatest)"),
            doc: "The last item in the order of `.sort`. Fails on the empty list.",
            example: (".max([3, 11, 5], N); .print(N)", "11"),
            run: |call, args| {
                args[0].need_list()?.items().max().map_or(Ok(false), |most| call.give(&args[1], most.clone()))
            },
        },
        Builtin {
            usage: Usage::of(".union(List, Other, Union)"),
            doc: "The items of either list, sorted and without repeats.",
            example: (".union([c, a], [b, a], L); .print(L)", "[a,b,c]"),
            run: |call, args| combine(call, args, |one, other| one | other),
        },
        Builtin {
            usage: Usage::of(".intersection(List, Other, Common)"),
            doc: "The items of both lists, sorted and without repeats.",
            example: (".intersection([c, a], [b, a], L); .print(L)", "[a]"),
            run: |call, args| combine(call, args, |one, other| one & other),
        },
        Builtin {
            usage: Usage::of(".difference(List, Other, Rest)"),
            doc: "The items of the first list only, sorted and without repeats.",
            example: (".difference([c, a], [b, a], L); .print(L)", "[c]"),
            run: |call, args| combine(call, args, |one, other| one - other),
        },
        Builtin {
            usage: Usage::of(".prefix(Prefix, Items)"),
            doc: "Each beginning of a list or string, longest first.",
            example: (".findall(P, .prefix(P, [a, b]), L); .print(L)", "[[a,b],[a],[]]"),
            run: |call, args| stretches(call, args, |turn, len, _| (turn <= len).then(|| (0, len - turn))),
        },
        Builtin {
            usage: Usage::of(".suffix(Suffix, Items)"),
            doc: "Each ending of a list or string, longest first.",
            example: (r#".findall(S, .suffix(S, "up"), L); .print(L)"#, r#"["up","p",""]"#),
            run: |call, args| stretches(call, args, |turn, len, _| (turn <= len).then_some((turn, len))),
        },
        Builtin {
            usage: Usage::of(".sublist(Part, List)"),
            doc: "Each run of consecutive items, with the empty one last.",
            example: (".findall(S, .sublist(S, [a, b]), L); .print(L)", "[[a,b],[a],[b],[]]"),
            run: |call, args| {
                stretches(call, args, |_, len, last| match last {
                    None => Some((0, len)),
                    Some((start, end)) if start == end => None,
                    Some((start, end)) => {
                        Some(if end - start > 1 { (start, end - 1) } else { (start + 1, len) })
                    }
                })
            },
        },
    ],
};

fn size(call: &mut Call, items: &Term) -> Option<usize> {
    match items.as_string() {
        Some(text) => Some(text.chars().count()),
        None if items.is_list() => Some(items.items().count()),
        None => {
            call.reads_anything();
            call.memory.collection(items).map(|collection| collection.len())
        }
    }
}

fn member(call: &mut Call, args: &[Term]) -> Outcome {
    let (item, items) = (&args[0], &args[1]);
    if items.is_list() {
        return call.each(item, items.clone());
    }
    call.reads_anything();
    match call.memory.collection(items).map(|collection| &**collection) {
        Some(Collection::Set(set)) if !item.is_open() => Ok(set.contains(item)),
        Some(Collection::Map(_)) | None => Err(Fault::expected("a list or a set", items)),
        Some(collection) => {
            let items = super::import_all(call, collection.items().cloned().collect());
            call.each(item, items)
        }
    }
}

fn characters(text: &str) -> Term {
    Term::list(text.chars().map(|character| Term::string(character.encode_utf8(&mut [0; 4]))))
}

fn nth(call: &mut Call, args: &[Term]) -> Outcome {
    let (index, items, item) = (&args[0], &args[1], &args[2]);
    let text = items.as_string();
    if text.is_none() && !items.is_list() {
        return Err(Fault::expected("a list or a string", items));
    }
    if index.is_variable() {
        // The state is the next index, before the items from there on.
        let start = || Term::cons(Term::count(0), text.map_or_else(|| items.clone(), characters));
        let state = call.state().cloned().unwrap_or_else(start);
        let (first, rest) = (state.parts()[0].need_whole()? as usize, &state.parts()[1]);
        let mut cells = (first..).zip(rest.suffixes().filter_map(Term::as_cons));
        let Some((at, (found, rest))) = cells.find(|(_, (found, _))| !crate::store::clash(item, found))
        else {
            return Ok(false);
        };
        call.retry_with(Term::cons(Term::count(at + 1), rest.clone()));
        return Ok(call.give(item, found.clone())? && call.give(index, Term::count(at))?);
    }
    let found = usize::try_from(index.need_whole()?).ok().and_then(|at| match text {
        Some(text) => chars_between(text, at, at + 1).map(Term::string),
        None => items.items().nth(at).cloned(),
    });
    let outside = |size: Option<usize>| {
        Fault::failed(format!("there is no index {index} among {} items", size.unwrap_or(0)))
    };
    let found = found.ok_or_else(|| outside(size(call, items)))?;
    call.give(item, found)
}

fn range(call: &mut Call, args: &[Term]) -> Outcome {
    let (first, last) = (args[1].need_whole()?, args[2].need_whole()?);
    let step = args.get(3).map_or(Ok(1), Term::need_whole)?;
    if !args[0].is_variable() {
        return Ok((first..=last).contains(&args[0].need_whole()?));
    }
    let within = |number: i64| if step > 0 { number <= last } else { number >= last };
    let number = call.state().map_or(Ok(first), Term::need_whole)?;
    if let Some(next) = number.checked_add(step).filter(|&next| within(next)) {
        call.retry_with(Term::number(next as f64));
    }
    Ok(within(number) && call.give(&args[0], Term::number(number as f64))?)
}

fn concat(call: &mut Call, args: &[Term]) -> Outcome {
    let (whole, parts) = (&args[args.len() - 1], &args[..args.len() - 1]);
    if let [lists @ .., last] = parts
        && parts[0].is_list()
    {
        let mut items = Vec::new();
        for list in lists {
            items.extend(list.need_list()?.items());
        }
        call.reserve(items.len() * 16)?;
        return call.give(whole, Term::list_with_tail(items.into_iter().cloned(), last.need_list()?.clone()));
    }
    let mut text = String::new();
    for part in parts {
        match part.as_atom().and_then(|atom| atom.strip_prefix('\'')?.strip_suffix('\'')) {
            Some(unquoted) => text.push_str(unquoted),
            None => call.append_text(part, &mut text)?,
        }
    }
    if whole.is_variable() { call.give(whole, Term::string(&text)) } else { Ok(call.text(whole)? == text) }
}

fn delete(call: &mut Call, args: &[Term]) -> Outcome {
    let (what, items) = (&args[0], &args[1]);
    let is_textual =
        what.as_string().is_some() || (what.as_number().is_some() && items.as_string().is_some());
    if !items.is_list() && !is_textual {
        // Programs match on the kind of error, and Jason's is `internal_action` here.
        return Err(Fault::failed(format!("`{items}` is not a list")));
    }
    let rest = match (what.as_number(), what.as_string()) {
        (Some(index), _) => without_range(items, index as i64, (index as i64).saturating_add(1))?,
        (_, Some(pattern)) if !items.is_list() => remove_matches(pattern, &call.text(items)?)?,
        _ => {
            let is_kept =
                |item: &&Term| !call.tentatively(|bindings| bindings.unify(what.clone(), Term::clone(item)));
            Term::list(items.need_list()?.items().filter(is_kept).cloned().collect::<Vec<_>>())
        }
    };
    call.give(&args[2], rest)
}

fn without_range(items: &Term, start: i64, end: i64) -> Result<Term, Box<Fault>> {
    let is_kept = |at: &i64| !(start..end).contains(at);
    Ok(match items.as_string() {
        Some(text) if start < 0 || end > text.chars().count() as i64 => items.clone(),
        Some(text) => Term::string(
            &(0..).zip(text.chars()).filter(|(at, _)| is_kept(at)).map(|(_, kept)| kept).collect::<String>(),
        ),
        None => {
            let kept = (0..).zip(items.need_list()?.items()).filter(|(at, _)| is_kept(at));
            Term::list(kept.map(|(_, item)| item.clone()).collect::<Vec<_>>())
        }
    })
}

type Set<'a> = BTreeSet<&'a Term>;

fn combine<'a>(call: &mut Call, args: &'a [Term], operation: fn(&Set<'a>, &Set<'a>) -> Set<'a>) -> Outcome {
    let combined =
        operation(&args[0].need_list()?.items().collect(), &args[1].need_list()?.items().collect());
    call.give(&args[2], Term::list(combined.into_iter().cloned()))
}

/// A start and an end among items.
type Stretch = (usize, usize);

/// Unifies the first argument with each stretch of the second that `next` gives, from how many came
/// before, the number of items, and the last stretch.
fn stretches(
    call: &mut Call,
    args: &[Term],
    next: fn(usize, usize, Option<Stretch>) -> Option<Stretch>,
) -> Outcome {
    let (part, items) = (&args[0], &args[1]);
    let len = size(call, items).filter(|_| items.is_list() || items.as_string().is_some());
    let len = len.ok_or_else(|| Fault::expected("a list or a string", items))?;
    let state: Vec<usize> = call
        .state()
        .iter()
        .flat_map(|state| state.items())
        .filter_map(Term::as_number)
        .map(|at| at as usize)
        .collect();
    let (mut turn, mut last) =
        if let [turn, start, end] = state[..] { (turn, Some((start, end))) } else { (0, None) };
    let wanted = if part.is_variable() || part.list_end().is_variable() { None } else { size(call, part) };
    let cells = Vec::from_iter(items.items());
    let clashes = |start: usize| {
        part.items().zip(cells.iter().skip(start)).any(|(one, other)| crate::store::clash(one, other))
    };
    while let Some((start, end)) = next(turn, len, last) {
        (turn, last) = (turn + 1, Some((start, end)));
        if wanted.is_none_or(|wanted| wanted == end - start) && !clashes(start) {
            call.retry_with(Term::list([turn, start, end].map(Term::count)));
            let stretch = match items.as_string() {
                Some(text) => Term::string(chars_between(text, start, end).unwrap_or_default()),
                None => Term::list(cells[start..end].iter().copied().cloned()),
            };
            return call.give(part, stretch);
        }
    }
    Ok(false)
}
