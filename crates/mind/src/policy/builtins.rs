//! What `policy.asl` and the libraries of architectures call.

use mopsus_logic::builtins::{Builtin, Family, Fault, Usage};
use mopsus_logic::{Call, Term};

use crate::actions::{Run, Scope};
use crate::bdi::Turn;

pub(crate) static POLICY: Family<Run> = Family {
    title: "Minds without goals",
    builtins: &[
        Builtin {
            usage: Usage::of(".now(Tick)"),
            doc: "The number of this tick. A mind whose condition reads it thinks again in each tick. Not in Jason.",
            example: (".wait(250); .now(T); .print(T)", "2"),
            run: |scope, call, args| {
                call.reads_fleeting();
                call.give(&args[0], Term::number((call.memory.now / scope.society.tick_length()) as f64))
            },
        },
        Builtin {
            usage: Usage::of(".due(Tick)"),
            doc: "That tick has come. If it has not, the agent wakes when it does. Not in Jason.",
            example: (".wait(.due(3)); .now(T); .print(T)", "3"),
            run: |scope, call, args| {
                let tick = args[0].as_number().ok_or_else(|| Fault::expected("a number", &args[0]))?;
                let time = (tick.ceil() as u64).saturating_mul(scope.society.tick_length()).min(u64::MAX / 2);
                if time > call.memory.now {
                    scope.mind.nudge(time);
                }
                Ok(time <= call.memory.now)
            },
        },
        Builtin {
            usage: Usage::of(".escalated(Layer, Subject)"),
            doc: "A lower [layer](layers.md) has failed at this, and passed control up. Not in Jason.",
            example: ("if (not .escalated(_, _)) { .print(calm) }", "calm"),
            run: |scope, call, args| {
                let failed = scope.mind.policy.iter().flat_map(|policy| policy.control.trouble());
                let pairs = Vec::from_iter(
                    failed.map(|failed| Term::cons(failed.layer.clone(), call.import(&failed.subject))),
                );
                call.each(&Term::cons(args[0].clone(), args[1].clone()), Term::list(pairs))
            },
        },
        Builtin {
            usage: Usage::of(".steps_for(Action, Steps)"),
            doc: "How a mind does an action: as a goal if the agent has a plan for that, and otherwise in the world. Not in Jason.",
            example: (".steps_for(nap, Steps); Steps. +!nap <- .print(zzz)", "zzz"),
            run: |scope, call, args| {
                let action = Some(&args[0]).filter(|action| action.is_literal());
                let action = action.ok_or_else(|| Fault::expected("an action", &args[0]))?;
                let span = scope.intention.map(|intention| intention.span()).unwrap_or_default();
                let steps = as_turn(scope, call, |turn| turn.doing(action, Term::nil(), span));
                call.give(&args[1], steps)
            },
        },
        Builtin {
            usage: Usage::of(".deliberate"),
            doc: "Has a mind such as [lookahead](lookahead.md) rank its options. Fails if it has none, or if the agent's \
                  plans have work to do first. The mind calls this and the next three for itself. Not in Jason.",
            example: ("if (not .deliberate) { .print(\"no mind\") }", "no mind"),
            run: |scope, call, _| {
                Ok(scope.mind.policy.is_some() && as_turn(scope, call, |turn| turn.find_options()))
            },
        },
        Builtin {
            usage: Usage::of(".option(Place, Subject, Regret)"),
            doc: "Each option that the mind last ranked, from the best at place 0, with how far the least score so far is \
                  below the best. Not in Jason.",
            example: (
                ".wait(1); .stopMAS. mind lookahead([2]). operator nap[value(1)]. operator sip[value(3)]. \
                 +!sip <- .findall([A, R], .option(_, A, R), L); .print(L); .wait(9)",
                "[[sip,0],[nap,2]]",
            ),
            run: |scope, call, args| {
                let options = scope.mind.policy.as_ref().map_or(&[][..], |policy| &policy.options);
                let (mut found, mut regret) = (Vec::with_capacity(options.len()), 0.0);
                for layer in options.chunk_by(|one, other| one.layer == other.layer) {
                    let before = regret;
                    for option in layer {
                        regret = f64::max(regret, before + layer[0].score - option.score);
                        let place = Term::count(found.len());
                        found.push(Term::list([place, call.import(&option.subject), Term::number(regret)]));
                    }
                }
                call.each(&Term::list(args.iter().cloned()), Term::list(found))
            },
        },
        Builtin {
            usage: Usage::of(".take(Place, Steps)").step_only(),
            doc: "Commits the mind to one of its options, and gives the steps that carry it out. Not in Jason.",
            example: (".take(0, _). -!main <- .print(\"no such option\")", "no such option"),
            run: |scope, call, args| {
                let count = scope.mind.policy.as_ref().map_or(0, |policy| policy.options.len());
                let place = args[0].as_number().filter(|place| (0.0..count as f64).contains(place));
                let place = place.ok_or_else(|| Fault::expected("the place of an option", &args[0]))?;
                let steps = as_turn(scope, call, |turn| turn.take(place as usize));
                steps.map(|steps| call.import(&steps)).map_or(Ok(false), |steps| call.give(&args[1], steps))
            },
        },
        Builtin {
            usage: Usage::of(".setback(Annotations)").step_only(),
            doc: "Tells the mind that its last option failed, with the annotations of the failure. Not in Jason.",
            example: (".setback([]); .print(noted)", "noted"),
            run: |scope, call, args| {
                as_turn(scope, call, |turn| turn.setback(&args[0]));
                Ok(true)
            },
        },
    ],
};

/// The architectures work alike within a step and between two.
fn as_turn<R>(scope: &mut Scope, call: &mut Call, work: impl FnOnce(&mut Turn) -> R) -> R {
    let Scope { mind, desk, society, .. } = scope;
    call.nest(|machine, memory| work(&mut Turn { memory, mind, machine, desk, society: *society }))
}
