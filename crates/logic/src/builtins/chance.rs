//! Randomness, all of it from the caller's own stream.

use super::{Argument, Builtin, Family, Fault, Outcome, Pure, Reliance, Usage};
use crate::{Call, Random, Term};

pub(super) static CHANCE: Family<Pure> = Family {
    title: "Chance",
    builtins: &[
        Builtin {
            usage: Usage::of(".random(List?, Result, Times?)").relying_on(Reliance::More),
            doc: "A random item of `List` or, without one, a number from 0 up to 1. On backtracking it draws \
                  again, `Times` in all, or for ever if that is 0.",
            example: (
                ".findall(X, .random([tea], X, 3), L); .random(N); if (N < 1) { .print(L) }",
                "[tea,tea,tea]",
            ),
            run: random,
        },
        Builtin {
            usage: Usage::of(".shuffle(List, Shuffled)").relying_on(Reliance::More),
            doc: "The items in a random order.",
            example: (".shuffle([c, a, b], L); .sort(L, S); .print(S)", "[a,b,c]"),
            run: |call, args| {
                let mut items: Vec<Term> = args[0].need_list()?.items().cloned().collect();
                call.random().shuffle(&mut items);
                call.give(&args[1], Term::list(items))
            },
        },
        Builtin {
            usage: Usage::of(".imagining").relying_on(Reliance::More),
            doc: "This is a future that an agent is [simulating](foresight.md), and not the real run. Not in Jason.",
            example: ("if (not .imagining) { .print(real) }", "real"),
            run: |call, _| {
                call.reads_anything();
                Ok(call.memory.random.is_imagined())
            },
        },
        Builtin {
            usage: Usage::of(".set_random_seed(Seed)").relying_on(Reliance::More),
            doc: "Restarts the agent's random stream, which then gives the same numbers as Jason's.",
            example: (".set_random_seed(7); .random(X); .print(math.floor(X * 1000))", "730"),
            run: |call, args| {
                let seeded = Random::java(args[0].need_whole()?);
                if !call.random().is_imagined() {
                    *call.random() = seeded;
                }
                Ok(true)
            },
        },
    ],
};

/// The end of `.pick`: its arguments are the solutions, and the variables to give one to.
pub(crate) fn pick_one(call: &mut Call, args: &[Term]) -> Outcome {
    let count = args[0].items().count();
    let picked = (count > 0).then(|| args[0].items().nth(call.random().below(count))).flatten();
    picked.map_or(Ok(false), |solution| call.give(&args[1], solution.clone()))
}

fn random(call: &mut Call, args: &[Term]) -> Outcome {
    let (list, result, times) = match args {
        [list, result, times @ ..] if list.is_list() => (Some(list), result, times.first()),
        _ => (None, &args[0], args.get(1)),
    };
    if !result.is_variable() {
        return Err(Fault::expected("a variable for the result", result));
    }
    let (times, drawn) =
        (times.map_or(Ok(1), Term::need_whole)?, call.state().map_or(Ok(1), Term::need_whole)?);
    if times < 0 || list.is_some_and(Term::is_nil) {
        return Ok(false);
    }
    if drawn != times {
        call.retry_with(Term::number(drawn as f64 + 1.0));
    }
    let stream = call.random();
    let item = list.and_then(|list| list.items().nth(stream.below(list.items().count())).cloned());
    let value = item.unwrap_or_else(|| Term::number(stream.fraction()));
    call.give(result, value)
}
