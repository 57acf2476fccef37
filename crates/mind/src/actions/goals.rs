//! Waiting, failing, and changing the course of goals.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Usage};
use mopsus_logic::{Call, Term, atom};

use super::{Run, Scope, trigger_argument};
use crate::bdi::{Awaited, Command, Standing, Wait};

pub(super) static GOALS: Family<Run> = Family {
    title: "Controlling goals",
    builtins: &[
        Builtin {
            usage: Usage::of(".wait(What, Timeout?, Elapsed?)").step_only(),
            doc: "Waits some milliseconds, for an event such as `{ +b }`, or until a condition holds. It fails when \
                  `Timeout` runs out, unless `Elapsed` is there to take the time waited.",
            example: ("!!boil; .wait(hot, 900, T); .print(T). +!boil <- .wait(400); +hot", "400"),
            run: wait,
        },
        Builtin {
            usage: Usage::of(".fail(Annotations...)"),
            doc: "Fails. Its arguments become annotations of the failure.",
            example: (".fail(spilt(tea)). -!main[spilt(X)] <- .print(X)", "tea"),
            run: |_, call, args| {
                if args.is_empty() {
                    return Ok(false);
                }
                let mut fault = Fault::failed("fail");
                for annot in args {
                    match annot.args_of(atom!("error_msg")) {
                        Some([message]) => fault.message = call.text(message)?.into_owned(),
                        None => fault.annots.push(call.export(annot, 0)),
                    }
                }
                fault.is_worded = true;
                Err(fault)
            },
        },
        Builtin {
            usage: Usage::of(".succeed_goal(Goal)"),
            doc: "Ends each matching goal as achieved. Whatever called it goes on.",
            example: ("!brew; .print(next). +!brew <- .succeed_goal(brew); .print(never)", "next"),
            run: |scope, call, args| scope.order(Command::Succeed(goal(call, args)?)),
        },
        Builtin {
            usage: Usage::of(".fail_goal(Goal)"),
            doc: "Ends each matching goal as failed.",
            example: (
                "!!brew; .wait(1); .fail_goal(brew). +!brew <- .wait(99). -!brew <- .print(failed)",
                "failed",
            ),
            run: |scope, call, args| scope.order(Command::Fail(goal(call, args)?)),
        },
        Builtin {
            usage: Usage::of(".done(Goal?)"),
            doc: "Ends the current goal, or `Goal`, of this intention as achieved. In a sub-plan for a belief, it ends \
                  the goal that holds the sub-plan.",
            example: ("!boil; .print(over). +!boil <: false <- ++hot. { +hot <- .done. } +!unused", "over"),
            run: done,
        },
        Builtin {
            usage: Usage::of(".drop_intention(Goal?)"),
            doc: "Drops each intention that pursues a matching goal or, without one, this intention. Nothing fails.",
            example: (
                "!!nag; .wait(1); .drop_intention(nag); .print(quiet). +!nag <- .wait(9); .print(never)",
                "quiet",
            ),
            run: |scope, call, args| match (args, scope.intention) {
                ([], Some(own)) => scope.order(Command::DropIntention(own.id)),
                ([], None) => Ok(true),
                _ => scope.order(Command::DropIntentions(goal(call, args)?)),
            },
        },
        Builtin {
            usage: Usage::of(".drop_event(Goal)"),
            doc: "Drops each matching goal that has no plan yet, with the intention that waits for it.",
            example: (
                "!tidy. @[atomic] +!tidy <- !!nag; .drop_event(nag); .print(quiet). +!nag <- .print(never)",
                "quiet",
            ),
            run: |scope, call, args| scope.order(Command::DropEvents(goal(call, args)?)),
        },
        Builtin {
            usage: Usage::of(".drop_desire(Goal)"),
            doc: "Both `.drop_intention` and `.drop_event`.",
            example: ("!!nag; .drop_desire(nag); .print(quiet). +!nag <- .wait(9); .print(never)", "quiet"),
            run: |scope, call, args| {
                scope.order(Command::DropIntentions(goal(call, args)?))?;
                scope.order(Command::DropEvents(goal(call, args)?))
            },
        },
        Builtin {
            usage: Usage::of(".drop_future_intention(Goal)"),
            doc: "As `.drop_event`, and also drops each intention whose current plan has a matching goal among its steps.",
            example: (
                "!!plot; .wait(1); .drop_future_intention(nag); .print(quiet). +!plot <- .wait(9); !nag",
                "quiet",
            ),
            run: |scope, call, args| {
                scope.order(Command::DropFuture(goal(call, args)?))?;
                scope.order(Command::DropEvents(goal(call, args)?))
            },
        },
        Builtin {
            usage: Usage::of(".drop_all_intentions"),
            doc: "Drops every other intention, and cancels every `.at`.",
            example: (
                "!!nag; .wait(1); .drop_all_intentions; .print(quiet). +!nag <- .wait(9); .print(never)",
                "quiet",
            ),
            run: |scope, _, _| scope.order(Command::DropAllIntentions(scope.intention.map(|own| own.id))),
        },
        Builtin {
            usage: Usage::of(".drop_all_events"),
            doc: "Drops every event that has no plan yet.",
            example: (
                "!tidy. @[atomic] +!tidy <- ++dust; .drop_all_events; .print(quiet). +dust <- .print(never)",
                "quiet",
            ),
            run: |scope, _, _| scope.order(Command::DropAllEvents { only_goals: false }),
        },
        Builtin {
            usage: Usage::of(".drop_all_desires"),
            doc: "`.drop_all_intentions`, and drops every goal that has no plan yet.",
            example: (
                "!tidy. @[atomic] +!tidy <- !!nag; .drop_all_desires; .print(quiet). +!nag <- .print(never)",
                "quiet",
            ),
            run: |scope, _, _| {
                scope.order(Command::DropAllIntentions(scope.intention.map(|own| own.id)))?;
                scope.order(Command::DropAllEvents { only_goals: true })
            },
        },
        Builtin {
            usage: Usage::of(".suspend(Goal?)"),
            doc: "Suspends the intentions that pursue `Goal` or, without one, this intention. The first match binds \
                  `Goal`'s variables.",
            example: (
                "!!nag; .suspend(nag); .wait(50); .print(peace); .resume(nag). +!nag <- .wait(9); .print(nag)",
                "peace\nnag",
            ),
            run: |scope, call, args| match (args, scope.intention) {
                ([], Some(own)) => scope.order(Command::SuspendIntention(own.id)),
                ([], None) => Ok(true),
                _ => first_match(scope, call, args, |_| true)
                    .and_then(|goal| scope.order(Command::Suspend(goal))),
            },
        },
        Builtin {
            usage: Usage::of(".resume(Goal)"),
            doc: "Resumes the suspended intentions that pursue `Goal`. The first match binds `Goal`'s variables.",
            example: ("!!nap(1); !!nap(2); .wait(1); .resume(nap(_)). +!nap(N) <- .suspend; .print(N)", "1"),
            run: |scope, call, args| {
                let goal = first_match(scope, call, args, |standing| standing == Standing::Suspended)?;
                scope.order(Command::Resume(goal))
            },
        },
    ],
};

fn goal(call: &mut Call, args: &[Term]) -> Result<Term, Box<Fault>> {
    Ok(call.export(args[0].need_pattern()?, 0))
}

/// Programs rely on this to resume one waiting intention at a time.
fn first_match(
    scope: &Scope,
    call: &mut Call,
    args: &[Term],
    is_eligible: fn(Standing) -> bool,
) -> Result<Term, Box<Fault>> {
    let pattern = args[0].need_pattern()?;
    let intentions = scope.intentions().filter(|(_, standing)| is_eligible(*standing));
    let mut frames = intentions.flat_map(|(intention, _)| {
        super::inspect::goal_frames(intention, pattern).map(move |depth| (intention, depth))
    });
    let _ = frames.any(|(intention, depth)| {
        let goal = intention.goal(depth, call);
        let portable = call.export(&goal, 0);
        call.matches(pattern, &portable)
    });
    goal(call, args)
}

fn wait(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let (what, now) = (&args[0], call.memory.now);
    if let Some(time) = what.as_number() {
        return scope.order(Command::Wait(Wait::new(Awaited::Time(time)).with_timeout(now, Some(time))));
    }
    let awaited = match what {
        _ if what.as_trigger().is_some() || what.as_string().is_some() => {
            let (kind, literal) = trigger_argument(call, what)?;
            let is_written = what.as_string().is_none();
            Awaited::Event {
                trigger: Term::trigger(kind, if is_written { literal } else { call.export(&literal, 0) }),
                binds: is_written,
            }
        }
        _ if what.is_variable() || what.kind().is_evaluated() => {
            return Err(Fault::expected("a time, an event or a condition", what));
        }
        _ => Awaited::Condition { formula: what.clone(), query: None, reads: 0 },
    };
    let mut wait = Wait::new(awaited).with_timeout(now, args.get(1).map(Term::need_number).transpose()?);
    wait.elapsed = args.get(2).cloned();
    scope.order(Command::Wait(wait))
}

fn done(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let Some(own) = scope.intention else { return Ok(true) };
    let depth = match args.first() {
        None => Some(own.reacts_for.map_or(own.frames.len() - 1, |(_, owner)| owner)),
        Some(pattern) => super::inspect::goal_frames(own, pattern.need_pattern()?)
            .filter(|&depth| {
                let goal = own.goal(depth, call);
                call.tentatively(|trial| trial.unify(pattern.clone(), goal))
            })
            .last(),
    };
    let Some(depth) = depth else { return Ok(true) };
    let id = own.reacts_for.filter(|(_, owner)| depth <= *owner).map_or(own.id, |(parent, _)| parent);
    scope.order(Command::Done(id, depth))
}
