//! Actions that ask about the store.

use super::{
    Aggregate, Argument, Builtin, Family, Inline, Pure, Reliance, Usage, print_line, without_sources,
};
use crate::{Call, Term, atom};

pub(super) static AGGREGATES: Family<Inline> = Family {
    title: "Solutions",
    builtins: &[
        Builtin {
            usage: Usage::of(".findall(Term, Condition, List)").relying_on(Reliance::Condition(1)),
            doc: "Lists `Term` for each solution of `Condition`, in order.",
            example: (".findall(N * N, .range(N, 1, 3), L); .print(L)", "[1,4,9]"),
            run: Inline::Gather(Aggregate::List),
        },
        Builtin {
            usage: Usage::of(".setof(Term, Condition, List)").relying_on(Reliance::Condition(1)),
            doc: "As `.findall`, sorted and without repeats.",
            example: (".setof(X, .member(X, [tea, milk, tea]), L); .print(L)", "[milk,tea]"),
            run: Inline::Gather(Aggregate::Set),
        },
        Builtin {
            usage: Usage::of(".count(Condition, Number)").relying_on(Reliance::Condition(0)),
            doc: "Counts the solutions of `Condition`.",
            example: ("+cup(red); +cup(blue); .count(cup(_), N); .print(N)", "2"),
            run: Inline::Gather(Aggregate::Count),
        },
        Builtin {
            usage: Usage::of(".min(Term, Condition, Least)").relying_on(Reliance::Condition(1)),
            doc: "The least `Term` over the solutions of `Condition`. Fails if there are none.",
            example: (".min(N mod 5, .range(N, 6, 9), M); .print(M)", "1"),
            run: Inline::Gather(Aggregate::Least),
        },
        Builtin {
            usage: Usage::of(".max(Term, Condition, Greatest)").relying_on(Reliance::Condition(1)),
            doc: "The greatest `Term` over the solutions of `Condition`. Fails if there are none.",
            example: (".max(N mod 5, .range(N, 3, 6), M); .print(M)", "4"),
            run: Inline::Gather(Aggregate::Greatest),
        },
        Builtin {
            usage: Usage::of(".eval(Truth, Condition)").relying_on(Reliance::Condition(1)),
            doc: "`Truth` is `true` if `Condition` has a solution, and `false` if not.",
            example: (".eval(T, 2 > 3); .print(T)", "false"),
            run: Inline::Truth,
        },
        Builtin {
            usage: Usage::of(".pick(Condition)").relying_on(Reliance::More),
            doc: "One solution of `Condition`, chosen at random. Fails if there are none. Not in Jason.",
            example: ("+cup(red, 3); +cup(blue, 0); .pick(cup(C, N) & N > 0); .print(C)", "red"),
            run: Inline::Pick,
        },
    ],
};

pub(super) static BELIEFS: Family<Pure> = Family {
    title: "Beliefs",
    builtins: &[
        Builtin {
            usage: Usage::of(".belief(Literal)").relying_on(Reliance::Fact),
            doc: "Each stored fact that unifies with `Literal`. Rules are not used.",
            example: (
                "+wet(cat); +{ wet(dog) :- wet(cat) }; .findall(X, .belief(wet(X)), L); .print(L)",
                "[cat]",
            ),
            run: |call, args| {
                let rows = call.memory.store.candidates(args[0].need_pattern()?).map(|(_, row)| row);
                let facts =
                    rows.filter(|row| row.to_rule().is_none_or(|rule| rule.parts()[1] == *atom!("true")));
                let facts = facts.map(|row| row.head()).collect();
                let facts = import_all(call, facts);
                call.each(&args[0], facts)
            },
        },
        Builtin {
            usage: Usage::of(".reward(Sum)").relying_on(Reliance::AnyFacts),
            doc: "The sum of the rewards of all instances of [concepts](concepts.md). Not in Jason.",
            example: (
                "+cup(2); +cup(3); .reward(R); .print(R). concept full(N)[reward(10 * N)] : cup(N)",
                "50",
            ),
            run: |call, args| {
                call.reads_anything();
                let store = &call.memory.store;
                call.give(
                    &args[0],
                    Term::number(store.concepts().map_or(0.0, |concepts| concepts.reward(store))),
                )
            },
        },
        Builtin {
            usage: Usage::of(".relevant_rules(Head, Rules)").relying_on(Reliance::More),
            doc: "Lists the rules whose heads unify with `Head`.",
            example: (
                "+{ wet(X) :- swims(X) }; .relevant_rules(wet(_), L); .print(L)",
                "[{ wet(X) :- swims(X) }]",
            ),
            run: |call, args| {
                let rows = call.memory.store.candidates(args[0].need_pattern()?);
                let mut rules: Vec<Term> = rows.filter_map(|(_, row)| row.to_rule()).collect();
                rules.retain(|rule| call.could_match(&args[0], &rule.parts()[0]));
                let rules =
                    import_all(call, rules.iter().map(|rule| without_sources(rule).braced()).collect());
                call.give(&args[1], rules)
            },
        },
        Builtin {
            usage: Usage::of(".list_rules").relying_on(Reliance::More),
            doc: "Prints every rule.",
            example: ("+{ wet :- rain }; .list_rules", "wet[source(self)] :- rain"),
            run: |call, _| {
                let rules: Vec<Term> =
                    call.memory.store.all_rows().filter_map(|(_, row)| row.to_rule()).collect();
                rules.iter().for_each(|rule| print_line(call, rule.to_string()));
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".namespace(Name)").relying_on(Reliance::More),
            doc: "Each namespace that has held a belief.",
            example: ("+farm::goat; .findall(N, .namespace(N), L); .print(L)", "[default,farm]"),
            run: |call, args| {
                call.reads_anything();
                let store = &call.memory.store;
                let used = store.preds().map(|pred| store.predicates.describe(pred).0.namespace());
                let names: indexmap::IndexSet<&Term> = [atom!("default")].into_iter().chain(used).collect();
                let names = Term::list(names.into_iter().cloned());
                call.each(&args[0], names)
            },
        },
        Builtin {
            usage: Usage::of(".namespace_set_prop(Namespace, Key, Value)").relying_on(Reliance::More),
            doc: "Sets a property of a namespace.",
            example: (
                ".namespace_set_prop(farm, acres, 3); .namespace_get_prop(farm, acres, A); .print(A)",
                "3",
            ),
            run: |call, args| {
                let [namespace, key, value] = [0, 1, 2].map(|at| call.export(&args[at], 0));
                call.memory.set_property(namespace, key, value);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".namespace_get_prop(Namespace, Key, Value?, Default?)")
                .relying_on(Reliance::More),
            doc: "A property of a namespace, or `Default` if it is not set. An unbound `Key` takes each in turn.",
            example: (".namespace_get_prop(farm, owner, O, nobody); .print(O)", "nobody"),
            run: |call, args| {
                let (key, wanted) = (&args[1], Term::list(args[1..args.len().min(3)].iter().cloned()));
                let set =
                    call.memory.properties(&args[0]).filter(|(known, _)| key.is_variable() || *known == key);
                let found: Vec<Term> = set
                    .map(|(key, value)| Term::list([key, value].into_iter().take(args.len() - 1).cloned()))
                    .collect();
                if found.is_empty() && !key.is_variable() {
                    return args.get(3).map_or(Ok(true), |default| call.give(&args[2], default.clone()));
                }
                let found = import_all(call, found);
                call.each(&wanted, found)
            },
        },
    ],
};

/// Its arguments are the number of a predicate, and those of a call. It holds if the call must be made after all.
pub(crate) fn count_rows(call: &mut Call, args: &[Term]) -> super::Outcome {
    let (pred, args) = (crate::Pred(args[0].as_number().unwrap_or_default() as u32), &args[1..]);
    let is_free = |(place, arg): (usize, &Term)| arg.is_variable() && !args[..place].contains(arg);
    let table =
        call.memory.store.table(pred).filter(|table| table.is_plain && args.iter().enumerate().all(is_free));
    let Some(size) = table.map(|table| table.len()) else { return Ok(true) };
    call.looks_up(pred, args);
    call.count(size)
}

/// A list of portable terms, each with fresh variables.
pub fn import_all(call: &mut Call, portable: Vec<Term>) -> Term {
    call.reads_anything();
    Term::list(portable.iter().map(|term| call.import(term)).collect::<Vec<_>>())
}
