//! Internal actions that ask about the future.
//!
//! A query cannot pause while the run simulates. So a cycle that asks a new question is undone, and runs
//! again once the answer is there.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Usage};
use mopsus_logic::{Call, PlanParts, Term, atom};
use mopsus_syntax::{Prefix, TriggerKind};

use super::{Outlook, Strategy};
use crate::actions::{Run, Scope};
use crate::bdi::{Event, Trigger, Turn};
use crate::{Agent, Effect, Society, Worker};

/// Its terms are portable.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// To be answered with the condition, as it first holds.
    Will { condition: Term, ticks: Option<u64> },
    /// To be answered with a list of actions.
    PlanFor { goal: Term, strategy: Strategy, needs_certainty: bool, asker: u32 },
}

pub(crate) static FUTURE: Family<Run> = Family {
    title: "The future",
    builtins: &[
        Builtin {
            usage: Usage::of(".will(Condition, Ticks?)"),
            doc: "The agent will come to believe `Condition`, within `Ticks`, if things go on as they would were this \
                  false. It [simulates](foresight.md) the run to find out. Not in Jason.",
            example: (
                "if (.will(cups(N))) { .print(N, \" cups soon\") }; .wait(500); +cups(3)",
                "3 cups soon",
            ),
            run: |scope, call, args| {
                let ticks = args.get(1).map(Term::need_whole).transpose()?.map(|ticks| ticks.max(0) as u64);
                let answer = ask(scope, Question::Will { condition: call.export(&args[0], 0), ticks })?;
                Ok(answer.is_some_and(|answer| call.matches(&args[0], &answer)))
            },
        },
        Builtin {
            usage: Usage::of("jason.future.plan_for(Goal, Template, Plan, Strategy, Stop?)").step_only(),
            doc: "Searches for a way to `Goal`, and gives the plan `Template` with that way's actions after its body. \
                  If it cannot tell, the actions are those of one option taken by chance. Fails if there is no way. \
                  With `stop_cond(ag)`, the agent's required certainty counts.",
            example: (
                "jason.future.plan_for(rest, { +!rest <- .print(zzz) }, P, solve_m); .print(P). +!rest",
                "{ +!rest <- .print(zzz) }",
            ),
            run: plan_for,
        },
        Builtin {
            usage: Usage::of("jason.future.in_matrix(Ignored?)"),
            doc: "As `.imagining`.",
            example: ("if (not jason.future.in_matrix) { .print(real) }", "real"),
            run: |scope, _, _| Ok(scope.society.is_imagined()),
        },
    ],
};

/// A future that answers a question answers none in its turn, and no future searches for a plan.
fn ask(scope: &mut Scope, question: Question) -> Result<Option<Term>, Box<Fault>> {
    let is_search = matches!(question, Question::PlanFor { .. });
    if scope.society.is_imagined() && (is_search || !scope.desk.may_ask) {
        return Ok(None);
    }
    if !scope.desk.may_ask {
        return Err(Fault::failed(
            "only a plan or a rule that is written in the agent's program can ask about the future",
        ));
    }
    let foresight = scope.mind.foresight();
    let known =
        foresight.answers.iter().find(|(asked, _)| *asked == question).map(|(_, answer)| answer.clone());
    if known.is_none() {
        foresight.question.get_or_insert(question);
    }
    Ok(known.flatten())
}

fn plan_for(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let template = args[1].as_plan().ok_or_else(|| Fault::expected("a plan", &args[1]))?;
    let question = Question::PlanFor {
        goal: Some(call.export(&args[0], 0))
            .filter(Term::is_literal)
            .ok_or_else(|| Fault::expected("a goal", &args[0]))?,
        strategy: Strategy::of(&args[3]).map_err(Fault::wrong)?,
        needs_certainty: args.get(4).and_then(|stop| stop.args().first()) == Some(atom!("ag")),
        asker: scope.intention.map_or(0, |own| own.id),
    };
    let Some(actions) = ask(scope, question)? else { return Ok(false) };
    let actions: Vec<Term> = call.import(&actions).items().cloned().collect();
    let steps = actions
        .into_iter()
        .rfold(Term::nil(), |rest, action| Term::step(Prefix::None, action, rest, Term::nil()));
    call.give(
        &args[2],
        PlanParts { body: &Term::body(template.body.steps(), steps), ..template }.to_term().braced(),
    )
}

impl Turn<'_> {
    pub(super) fn cycle_that_may_ask(&mut self, requeued: &mut usize) -> bool {
        let (memory, mind, effects) = (self.memory.clone(), self.mind.clone(), self.desk.effects.len());
        let asked_at = self.mind.foresight().asked_at.take().unwrap_or(memory.now);
        (self.memory.now, self.desk.may_ask) = (asked_at, true);
        let happened = self.extended_cycle(requeued);
        (self.memory.now, self.desk.may_ask) = (memory.now, false);
        let Some(question) = self.mind.foresight().question.take() else {
            self.mind.foresight().answers.clear();
            return happened;
        };
        (*self.memory, *self.mind) = (memory, mind);
        self.desk.effects.truncate(effects);
        (self.mind.foresight().question, self.mind.foresight().asked_at) = (Some(question), Some(asked_at));
        self.emit(Effect::Ponder);
        self.desk.ends_turn = true;
        true
    }
}

impl Agent {
    /// What it waits to be told, and how it looks ahead.
    pub fn take_question(
        &mut self,
        worker: &mut Worker,
        society: &dyn Society,
    ) -> Option<(Question, Outlook)> {
        let question = self.mind.foresight.as_mut()?.question.take()?;
        Some((
            question,
            self.at_work(worker, society, |turn| turn.outlook()).unwrap_or(Outlook::of(Strategy::None)),
        ))
    }

    pub fn tell_answer(&mut self, question: Question, answer: Option<Term>) {
        self.mind.foresight().answers.push((question, answer));
    }

    /// In an imagined future, drops the intention that asked for a plan, and has a dilemma over `goal` instead.
    pub fn try_goal(
        &mut self,
        goal: &Term,
        asker: u32,
        outlook: Outlook,
        worker: &mut Worker,
        society: &dyn Society,
    ) {
        let library = triomphe::Arc::make_mut(&mut self.mind.library);
        (library.uses.foresight, library.is_strategy_forced, library.strategy) =
            (true, true, Some(Strategy::One));
        self.at_work(worker, society, |turn| {
            turn.drop_intentions(|intention| intention.id == asker);
            let mut trigger = Trigger::of(TriggerKind::ACHIEVE, goal, &turn.memory.store.predicates);
            trigger.literal.annots = trigger.literal.annots.or_own_source();
            turn.pause(Event::external(trigger), None, outlook);
        });
    }
}
