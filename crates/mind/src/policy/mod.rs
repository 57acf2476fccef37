//! What the minds without goals share. Each ranks actions; the plans in `policy.asl` take one, and ask again.

use std::sync::Arc;

use mopsus_logic::builtins::{Builtin, Family, Fault, Outcome, Usage};
use mopsus_logic::{Asker, Call, Digest, Notice, Term, atom};
use mopsus_syntax::{Diagnostic, Prefix, Source, Span, TriggerKind};

use crate::actions::{Run, Scope};
use crate::bdi::{Alarm, Desk, Mind};
use crate::lookahead::Effort;
use crate::skills::{Route, Skills};
use crate::{Agent, Decision, Effect};

/// A mind lets the agent's plans finish what they are doing first, but for no more cycles than this.
const PATIENCE: u32 = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    /// Best first.
    options: Vec<Proposal>,
    cycles_waited: u32,
    /// The last option taken, and the beliefs at the time.
    taken: Option<(Proposal, Digest)>,
    /// It rests for as long as the beliefs are those under which that failed.
    is_stalled: bool,
    net_utility: f64,
    pub effort: Effort,
    pub skills: Skills,
}

/// An action that a mind has rated.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub action: Term,
    pub score: f64,
    /// Of this step alone.
    pub utility: f64,
    /// The milliseconds that finding it took.
    pub price: f64,
    /// Of the declaration that it comes from.
    pub span: Span,
    /// If it is a skill's.
    pub route: Option<Arc<Route>>,
}

pub(crate) fn source() -> &'static Source {
    Source::new("policy.asl", "policy.asl", include_bytes!("policy.asl"))
}

pub(crate) static POLICY: Family<Run> = Family {
    title: "Minds without goals",
    builtins: &[
        Builtin {
            usage: Usage::of(".deliberate"),
            doc: "Has a mind such as [lookahead](lookahead.md) rank its actions. Fails if it has none, or if the agent's \
                  plans have work to do first. The mind calls this and the next three for itself. Not in Jason.",
            example: ("if (not .deliberate) { .print(\"no mind\") }", "no mind"),
            run: |scope, call, _| deliberate(scope, call),
        },
        Builtin {
            usage: Usage::of(".option(Action, Regret)"),
            doc: "Each action that the mind last ranked, best first, with how far the least score so far is below the best. Not in Jason.",
            example: (
                ".wait(1); .stopMAS. mind lookahead([2]). operator nap[value(1)]. operator sip[value(3)]. \
                 +!sip <- .findall([A, R], .option(A, R), L); .print(L); .wait(9)",
                "[[sip,0],[nap,2]]",
            ),
            run: |scope, call, args| {
                let options = scope.mind.policy.as_ref().map_or(&[][..], |policy| &policy.options);
                let pairs = options.iter().scan(0.0, |regret: &mut f64, option| {
                    *regret = regret.max(options[0].score - option.score);
                    Some(Term::cons(option.action.clone(), Term::number(*regret)))
                });
                let pairs = Term::list(pairs.collect::<Vec<_>>());
                call.each(&Term::cons(args[0].clone(), args[1].clone()), pairs)
            },
        },
        Builtin {
            usage: Usage::of(".take(Action, Steps)").step_only(),
            doc: "Commits the mind to one of its options, and gives the steps that carry it out. Not in Jason.",
            example: (".take(nap, _). -!main <- .print(\"no such option\")", "no such option"),
            run: take,
        },
        Builtin {
            usage: Usage::of(".setback(Annotations)").step_only(),
            doc: "Tells the mind that its last option failed, with the annotations of the failure. Not in Jason.",
            example: (".setback([]); .print(noted)", "noted"),
            run: setback,
        },
    ],
};

impl Mind {
    pub fn policy(&mut self) -> &mut Policy {
        self.policy.get_or_insert_default()
    }

    fn is_quiet(&self) -> bool {
        self.agenda.events.is_empty() && self.agenda.running.is_empty() && self.mailbox.is_empty()
    }
}

impl Agent {
    /// What its mind counts, by the names of the measures.
    pub fn counts(&self) -> Vec<(&'static str, f64)> {
        let Some(policy) = &self.mind.policy else { return Vec::new() };
        let (declared, Effort { nodes, imagined }) = (self.mind.library.declared, policy.effort);
        let of_lookahead =
            [("net_utility", policy.net_utility), ("nodes", nodes as f64), ("imagined", imagined as f64)];
        let of_skills =
            (!declared.skills.decompositions.is_empty()).then_some(("reward", policy.skills.total));
        of_lookahead.into_iter().filter(|_| !declared.lookahead.minds.is_empty()).chain(of_skills).collect()
    }
}

impl Scope<'_> {
    /// Puts queries to the beliefs. Whatever else they do to the agent, or print, is lost. A limit is blamed on `whole`,
    /// unless on some part.
    pub(crate) fn muse<R>(
        &mut self,
        call: &mut Call,
        whole: Span,
        musing: impl FnOnce(&mut Asker) -> R,
    ) -> R {
        let (mut mind, mut desk) = (self.mind.clone(), Desk::default());
        let mut copy =
            Scope { mind: &mut mind, desk: &mut desk, society: self.society, intention: None, event: None };
        let (result, exceeded) = call.ask(&mut copy, |asker| {
            let result = musing(asker);
            asker.machine.notices.retain(|notice| matches!(notice, Notice::Warning(_)));
            asker.machine.notices.truncate(1);
            (result, asker.machine.exceeded.take().map(|limit| (limit, asker.machine.blame.span)))
        });
        if let Some((limit, span)) = exceeded {
            self.emit(Effect::Exceeded(Box::new((limit, if span.file == 0 { whole } else { span }))));
            self.desk.ends_turn = true;
        }
        result
    }

    pub(crate) fn note_decision(&mut self, decision: impl FnOnce() -> Decision) {
        if self.society.is_recorded() {
            self.emit(Effect::Decision(decision().into()));
        }
    }
}

fn deliberate(scope: &mut Scope, call: &mut Call) -> Outcome {
    let (is_quiet, Some(policy)) = (scope.mind.is_quiet(), &mut scope.mind.policy) else { return Ok(false) };
    policy.cycles_waited += 1;
    policy.is_stalled =
        policy.is_stalled && policy.taken.as_ref().is_some_and(|(_, then)| *then == call.memory.digest());
    if policy.is_stalled {
        return Ok(false);
    }
    if !is_quiet && policy.cycles_waited < PATIENCE {
        // Events that have no plan take no cycle, so the agent might otherwise fall asleep here.
        scope.mind.agenda.set_alarm(0, Alarm::Nudge);
        return Ok(false);
    }
    let options = crate::skills::options(scope, call)
        .and_then(|own| if own.is_empty() { crate::lookahead::options(scope, call) } else { Ok(own) });
    let options = options.unwrap_or_else(|error| {
        scope.emit(Effect::Broken(error));
        Vec::new()
    });
    let policy = scope.mind.policy();
    (policy.cycles_waited, policy.options) = (0, options);
    Ok(!policy.options.is_empty())
}

fn take(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let unknown = || Fault::expected("one of the mind's options", &args[0]);
    let (declared, policy) = (scope.mind.library.declared, scope.mind.policy.as_mut().ok_or_else(unknown)?);
    let option = policy.options.iter().find(|option| option.action == args[0]).ok_or_else(unknown)?.clone();
    policy.net_utility += option.utility;
    policy.taken = Some((option.clone(), call.memory.digest()));
    let Proposal { action, score, utility, price, span, route } = option;
    let error = route.as_ref().and_then(|route| policy.skills.commit(route, &declared.skills));
    scope.note_decision(|| {
        let detail =
            if route.is_some() { error.map(|error| ("error", error)) } else { Some(("utility", utility)) };
        let (sequel, numbers) = (
            route.iter().flat_map(|route| route.skills()).collect(),
            [("score", score)].into_iter().chain(detail).collect(),
        );
        Decision { kind: "take", subject: action.clone(), sequel, numbers }
    });
    let plans =
        scope.mind.library.candidates(TriggerKind::ACHIEVE, call.memory.store.predicates.find(&action));
    let slots: Vec<Option<Term>> = action.args().iter().cloned().map(Some).collect();
    let prefix = if plans.iter().any(|plan| plan.pred.is_some() && !plan.head.clashes_with(&slots)) {
        Prefix::Achieve
    } else {
        Prefix::None
    };
    let doing = Term::step(prefix, action, Term::nil(), Term::origin(span));
    let thinking = (price > 0.0).then(|| Term::structure(atom!(".wait"), [Term::number(price)]));
    let steps = thinking
        .into_iter()
        .fold(doing, |rest, wait| Term::step(Prefix::None, wait, rest, Term::origin(span)));
    call.give(&args[1], steps)
}

/// A world may refuse an action by chance or for a while, so that is tried again. Nothing else would go otherwise.
fn setback(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let given = |name: &Term| args[0].items().find_map(|annot| annot.args_of::<1>(name)).map(|[value]| value);
    let is_refusal = given(atom!("error")) == Some(atom!("action_failed")) && scope.society.board().is_some();
    let Some(policy) = &mut scope.mind.policy else { return Ok(true) };
    let Some((Proposal { action, span, .. }, then)) = policy.taken.clone() else { return Ok(true) };
    let is_unchanged = then == call.memory.digest();
    policy.is_stalled = is_unchanged && !is_refusal;
    if is_unchanged || !is_refusal {
        let why = given(atom!("error_msg"))
            .and_then(Term::text)
            .filter(|why| !why.is_empty())
            .unwrap_or("a step of its plan failed");
        let warning = Diagnostic::warning(format!("the mind chose `{action}`, which failed")).at(span, why);
        scope.emit(Effect::Report(warning.hint(match (is_unchanged, is_refusal) {
            (true, true) => "no belief has changed, so it may be chosen again; does the condition here ask for all that the world does?",
            (true, false) => "the mind rests until a belief changes; an action needs a world, or a plan for the goal of its name",
            _ => "a failure plan for the goal of its name would handle this",
        }).into()));
    }
    Ok(true)
}
