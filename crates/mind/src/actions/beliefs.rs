//! Changing beliefs and raising events. Their plans run as intentions of their own.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Usage, changes};
use mopsus_logic::{Annots, Call, Literal, Term, atom};
use mopsus_syntax::TriggerKind;

use super::{Run, Scope, trigger_argument};
use crate::bdi::{Alarm, Event, Trigger, after, believe};

pub(super) static BELIEFS: Family<Run> = Family {
    title: "Beliefs",
    builtins: &[
        Builtin {
            usage: Usage::of(".abolish(Literal)"),
            doc: "Removes every fact that unifies with `Literal`, whatever its source. Its events have no annotations.",
            example: ("+cup(1)[source(ann)]; +cup(2); .abolish(cup(_)); .print(.count(cup(_)))", "0"),
            run: |scope, call, args| {
                let (bindings, memory) = call.split();
                for id in changes::facts_like(&args[0], &memory.store, bindings)? {
                    let Some(row) = memory.store.abolish(id) else { continue };
                    scope.mind.note_removal(&row.annots);
                    scope.mind.announce(
                        TriggerKind::FORGET,
                        Literal { pred: id.pred(), term: row.term, annots: Annots::None },
                    );
                }
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".asserta(Belief)"),
            doc: "Adds a fact or a rule before the others. Unlike `+`, it can be part of a condition.",
            example: ("+cup(1); .asserta(cup(2)); .findall(N, cup(N), L); .print(L)", "[2,1]"),
            run: |scope, call, args| assert(scope, call, &args[0], false),
        },
        Builtin {
            usage: Usage::of(".assertz(Belief)"),
            doc: "Adds a fact or a rule after the others.",
            example: ("+cup(1); .assertz(cup(2)); .findall(N, cup(N), L); .print(L)", "[1,2]"),
            run: |scope, call, args| assert(scope, call, &args[0], true),
        },
        Builtin {
            usage: Usage::of(".signal(Trigger, Kind?)"),
            doc: "Raises an event without changing any belief. If `Kind` is `type_signal`, it has the annotation `signal`.",
            example: (".signal({ +whistle }). +whistle : not whistle <- .print(heard)", "heard"),
            run: |scope, call, args| {
                let mut event = event(call, &args[0])?;
                if args.get(1) == Some(atom!("type_signal")) {
                    event.trigger.literal.annots.insert(atom!("signal").clone());
                }
                event.trigger.literal.annots = event.trigger.literal.annots.or_own_source();
                scope.mind.post(event);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".at(When, Trigger)"),
            doc: "Raises an event later. `When` is `\"now +N unit\"`, with `ms` (the default), `s`, `m`, `h` or `d`, \
                  or one of those written out.",
            example: (r#".at("now +3 minutes", { +!pour }). +!pour <- .time(_, M, _); .print(M)"#, "3"),
            run: |scope, call, args| {
                let delay = delay(args[0].need_string()?)
                    .ok_or_else(|| Fault::expected("a time such as \"now +3 s\"", &args[0]))?;
                let event = event(call, &args[1])?;
                scope.mind.agenda.set_alarm(after(call.memory.now, delay), Alarm::Raise(event));
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".perceive"),
            doc: "Does nothing: an agent's percepts are always up to date.",
            example: (".perceive; .print(done)", "done"),
            run: |_, _, _| Ok(true),
        },
    ],
};

fn assert(scope: &mut Scope, call: &mut Call, belief: &Term, at_end: bool) -> Outcome {
    if !belief.is_literal() && belief.as_rule().is_none() {
        return Err(Fault::expected("a literal or a rule", belief));
    }
    let mut literal = Literal::new(&call.export(belief, 0), &call.memory.store.predicates);
    if belief.as_rule().is_none() {
        literal.annots = literal.annots.or_own_source();
    }
    if believe(&mut call.memory.store, &mut literal, at_end) {
        scope.mind.announce(TriggerKind::BELIEVE, literal);
    }
    Ok(true)
}

fn event(call: &mut Call, trigger: &Term) -> Result<Event, Box<Fault>> {
    let (kind, literal) = trigger_argument(call, trigger)?;
    if !literal.is_literal() {
        return Err(Fault::expected("a literal in the trigger", &literal));
    }
    Ok(Event::external(Trigger::of(kind, &call.export(&literal, 0), &call.memory.store.predicates)))
}

/// In milliseconds.
fn delay(when: &str) -> Option<f64> {
    let rest = when.trim().strip_prefix("now")?.trim_start().strip_prefix('+')?.trim_start();
    let (number, unit) =
        rest.split_at(rest.find(|next: char| !next.is_ascii_digit() && next != '.').unwrap_or(rest.len()));
    let scale = match unit.trim() {
        "" | "ms" | "millisecond" | "milliseconds" => 1,
        "s" | "second" | "seconds" => 1000,
        "m" | "minute" | "minutes" => 60_000,
        "h" | "hour" | "hours" => 3_600_000,
        "d" | "day" | "days" => 86_400_000,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * f64::from(scale))
}
