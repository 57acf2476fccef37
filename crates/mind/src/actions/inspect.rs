//! An agent's view of its own goals and intentions.

use mopsus_logic::builtins::{Argument, Builtin, Family, Outcome, Usage, source_annots};
use mopsus_logic::{Bindings, Call, Term, Variable, atom};

use super::{Run, Scope};
use crate::bdi::{Awaited, Intention, Plan, Standing};

pub(super) static INSPECT: Family<Run> = Family {
    title: "Inspecting goals",
    builtins: &[
        Builtin {
            usage: Usage::of(".intend(Goal, Intention?)"),
            doc: "Each goal that has a plan and is not suspended, with its intention's number.",
            example: (
                "!brew(tea). +!brew(_) <- .findall(G, .intend(G[source(_)]), L); .print(L)",
                "[brew(tea),main]",
            ),
            run: |scope, call, args| goals(scope, call, args, false),
        },
        Builtin {
            usage: Usage::of(".desire(Goal, Intention?)"),
            doc: "As `.intend`, with suspended goals and those that have no plan yet.",
            example: (
                "!!nap; .wait(1); if (.desire(nap) & not .intend(nap)) { .print(yes) }. +!nap <- .suspend",
                "yes",
            ),
            run: |scope, call, args| goals(scope, call, args, true),
        },
        Builtin {
            usage: Usage::of(".intention(Number, State, Stack?, Which?)"),
            doc: "Each intention or, if `Which` is `current`, this one. `State` is `running`, `waiting` or `suspended`. \
                  `Stack` lists `im(Label, Trigger, Body, Unifier)`, innermost first.",
            example: (
                ".intention(_, State, [im(_, Trigger, _, _)], current); .print(State, Trigger)",
                "running{ +!main[source(self)] }",
            ),
            run: intention,
        },
        Builtin {
            usage: Usage::of(".current_intention(Intention)"),
            doc: "This intention, as `intention(Number, Stack)`.",
            example: (".current_intention(intention(_, Stack)); .print(.length(Stack))", "1"),
            run: |scope, call, args| {
                let Some(own) = scope.intention else { return Ok(false) };
                let described =
                    Term::structure(atom!("intention"), [Term::number(own.id.into()), stack(own, call)]);
                call.give(&args[0], described)
            },
        },
        Builtin {
            usage: Usage::of(".suspended(Goal, Reason)"),
            doc: "An intention that pursues `Goal` is waiting or suspended, for this reason.",
            example: (
                "!!nap; .wait(1); .suspended(nap, wait(_)[time(T)]); .print(T). +!nap <- .wait(70)",
                "70",
            ),
            run: |scope, call, args| {
                let mut found = Vec::new();
                for intention in scope.mind.agenda.waiting() {
                    let is_acting = intention
                        .wait
                        .as_ref()
                        .is_some_and(|wait| matches!(wait.awaited, Awaited::Action(..)));
                    for depth in goal_frames(intention, args[0].need_pattern()?) {
                        let reason = if is_acting { atom!("act").clone() } else { reason(intention, call) };
                        found.push(Term::list([intention.goal(depth, call), reason]));
                    }
                }
                call.each(&Term::list(args.iter().cloned()), Term::list(found))
            },
        },
    ],
};

impl Scope<'_> {
    pub(super) fn intentions(&self) -> impl Iterator<Item = (&Intention, Standing)> {
        self.intention.map(|own| (own, Standing::Running)).into_iter().chain(self.mind.agenda.intentions())
    }
}

/// The frames whose goals may unify with `pattern`, innermost first.
pub(super) fn goal_frames(intention: &Intention, pattern: &Term) -> impl Iterator<Item = usize> {
    (0..intention.frames.len()).rev().filter(|&depth| intention.occasion(depth).may_be_goal(pattern))
}

fn goals(scope: &mut Scope, call: &mut Call, args: &[Term], with_unplanned: bool) -> Outcome {
    let pattern = args[0].need_pattern()?;
    let mut found = Vec::new();
    let mut note = |goal: Term, owner: Option<&Intention>| match (args.get(1), owner) {
        (None, _) => found.push(goal),
        (Some(any), owner) => {
            found.push(Term::cons(goal, owner.map_or(any.clone(), |owner| Term::number(owner.id.into()))))
        }
    };
    let agenda = &scope.mind.agenda;
    let queued =
        agenda.events.iter().chain(agenda.held()).map(|event| (&event.trigger, event.intention.as_deref()));
    let selected = scope.event.filter(|_| with_unplanned).map(|occasion| occasion.to_trigger());
    let events = selected.as_ref().map(|trigger| (trigger, scope.intention)).into_iter().chain(queued);
    for (trigger, owner) in
        events.take_while(|_| with_unplanned).filter(|(trigger, _)| trigger.may_be_goal(pattern))
    {
        note(call.import(&trigger.literal.to_term()), owner);
    }
    for (intention, _) in
        scope.intentions().filter(|(intention, _)| with_unplanned || !intention.is_suspended)
    {
        goal_frames(intention, pattern).for_each(|depth| note(intention.goal(depth, call), Some(intention)));
    }
    let wanted = args.get(1).map_or(pattern.clone(), |id| Term::cons(pattern.clone(), id.clone()));
    call.each(&wanted, Term::list(found))
}

fn intention(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let (wanted, is_current) = (&args[..args.len().min(3)], args.get(3) == Some(atom!("current")));
    let count = if is_current { usize::from(scope.intention.is_some()) } else { usize::MAX };
    let mut found = Vec::new();
    for (intention, standing) in scope.intentions().take(count) {
        let state = match (standing, intention.wait.as_ref().map(|wait| &wait.awaited)) {
            (Standing::Running, _) => atom!("running").clone(),
            (Standing::Suspended, _) => atom!("suspended").clone(),
            (Standing::Waiting, Some(Awaited::Action(..))) => {
                atom!("waiting").annotated([reason(intention, call)])
            }
            (Standing::Waiting, _) => {
                atom!("waiting").annotated([Term::structure(atom!("reason"), [reason(intention, call)])])
            }
        };
        let stack = wanted.get(2).map(|_| stack(intention, call));
        found.push(Term::list(
            [Term::number(intention.id.into()), state].into_iter().chain(stack).collect::<Vec<_>>(),
        ));
    }
    call.each(&Term::list(wanted.iter().cloned()), Term::list(found))
}

fn reason(intention: &Intention, bindings: &mut Bindings) -> Term {
    bindings.import(&intention.wait.as_ref().map_or_else(Term::nil, |wait| wait.reason(intention.id)))
}

fn stack(intention: &Intention, bindings: &mut Bindings) -> Term {
    let means = |depth: usize| {
        let (frame, plan) = (&intention.frames[depth], intention.frames[depth].plan());
        let label = bindings.import(&plan.label().annotated(source_annots(plan.start())));
        let trigger = Term::trigger(frame.heading.kind, intention.goal(depth, bindings)).braced();
        // As in Jason, the body is as written, with no bindings applied.
        let body =
            bindings.import(&Term::body(frame.remaining().map(|step| &step.source), Term::nil()).braced());
        let env = bindings.load(intention.slots_of(depth).iter().map(Option::as_ref)) + frame.plan_env();
        Term::structure(atom!("im"), [label, trigger, body, unifier(plan, env, bindings)])
    };
    Term::list((0..intention.frames.len()).rev().map(means).collect::<Vec<_>>())
}

/// A list of `map(Variable, Value)` for the bound variables of a plan whose slots start at `env`.
pub(crate) fn unifier(plan: &Plan, env: u32, bindings: &mut Bindings) -> Term {
    let mut variables: Vec<Variable> =
        plan.source.variables().filter(|variable| variable.name().is_some()).collect();
    variables.sort_by_key(|variable| variable.index);
    variables.dedup_by_key(|variable| variable.index);
    let pair = |variable: Variable| {
        let value =
            Some(bindings.resolve(&Term::variable(variable), env)).filter(|value| !value.is_variable())?;
        Some(Term::structure(atom!("map"), [bindings.import(&Term::variable(variable.renumbered(0))), value]))
    };
    Term::list(variables.into_iter().filter_map(pair).collect::<Vec<_>>())
}
