//! `skill` declarations, compiled. Each is one *decomposition*, and those of one name and arity are a *family*.

use std::sync::Arc;

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Kind, Statement, Term, atom};
use mopsus_syntax::{Diagnostic, Prefix, Span, closest, with_stack};
use rustc_hash::FxHashMap;

use super::Settings;
use super::repair::{Unfolding, is_akin, lenient, parts_of};
use crate::policy::Done;

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Each answers with its head. The first whose condition holds counts.
    pub minds: Vec<Inquiry>,
    pub decompositions: Vec<Decomposition>,
    families: FxHashMap<(Term, usize), Vec<usize>>,
    pub(super) unfoldings: Vec<Unfolding>,
}

#[derive(Debug)]
pub(crate) struct Decomposition {
    pub head: Term,
    pub span: Span,

    /// These are given a call, and answer with a [`super::Way::started`]. Only the first tests the start.
    pub(super) start: Inquiry,
    pub(super) entry: Inquiry,
    /// As `start`, with no call.
    pub(super) any_start: Inquiry,
    /// Given that and an instance of the head, it answers with both in one.
    pub(super) narrowed: Inquiry,
    /// Given the same, it tests the requirements, and answers with a [`super::Way::answer`].
    pub(super) requires: Inquiry,
    /// As `start` and `requires`, but a false conjunct is passed over. Each answers with `[Value | Missing]`.
    pub(super) start_survey: Inquiry,
    pub(super) survey: Inquiry,
    pub(super) objective: Option<Inquiry>,
    /// Some skill may bring about a conjunct of its requirements, and of its start.
    pub(super) may_be_repaired: [bool; 2],
    /// Each conjunct of the objective. Given that, an inquiry answers with the head, and one the other way round.
    pub(super) aims: Vec<(Term, [Inquiry; 2])>,
    pub(super) plan: Step,
    actions: Vec<(Term, Span)>,
    pub(super) valuation: Valuation,
    /// The first decomposition with the same head and start, which stand for each other once begun.
    pub(super) twin: usize,
    /// No skill has it as a step.
    pub(super) is_top: bool,
}

#[derive(Debug)]
pub(super) enum Valuation {
    None,
    Fixed,
    /// A list of features, with the weights that are written.
    Linear(Arc<[f64]>),
}

/// Each number is a place among [`super::Way::steps`].
#[derive(Debug)]
pub(super) enum Step {
    Action(usize),
    Skill(usize),
    Ordered(Vec<Step>),
    Unordered(Vec<Step>),
}

pub(super) fn conjuncts(condition: &Term, span: Span) -> impl Iterator<Item = (&Term, Span)> {
    condition.operands(Kind::And).map(move |conjunct| (conjunct, span))
}

impl Declared {
    pub const FORM: Form = Form {
        keyword: "skill",
        annots: &["start(Condition)", "objective(Condition)", "value(Value)", "weights(Numbers)"],
        has_body: true,
        may_be_wild: false,
    };

    /// The places of the decompositions with the name and arity of `call`.
    pub fn family(&self, call: &Term) -> Option<&[usize]> {
        self.families.get(&(call.name().clone(), call.args().len())).map(Vec::as_slice)
    }

    /// `concepts` are the program's, which a repair may unfold.
    pub fn add_all(&mut self, skills: &[&Declaration], concepts: &[Declaration], inquiries: &mut Inquiries) {
        let objectives: Vec<&Term> = skills
            .iter()
            .filter_map(|skill| skill.option("objective"))
            .flat_map(|objective| objective.operands(Kind::And))
            .collect();
        self.unfoldings = Unfolding::all(concepts, &objectives, inquiries);
        let is_within_reach = |condition: &Term| {
            let aims =
                || objectives.iter().copied().chain(self.unfoldings.iter().map(|unfolding| &unfolding.head));
            parts_of(condition).any(|part| aims().any(|aim| is_akin(aim, part)))
        };
        for skill in skills {
            match Decomposition::compile(skill, skills, inquiries) {
                Ok(mut compiled) => {
                    inquiries.diagnostics.extend(other_objective(skill, skills));
                    let written = |skill: &Declaration| {
                        format!("{} {:?}", skill.head().bare(), skill.option("start").map(Term::to_string))
                    };
                    compiled.twin =
                        skills.iter().position(|other| written(other) == written(skill)).unwrap_or_default();
                    compiled.may_be_repaired = [Some(skill.parts().context), skill.option("start")]
                        .map(|condition| condition.is_some_and(is_within_reach));
                    self.families
                        .entry((compiled.head.name().clone(), compiled.head.args().len()))
                        .or_default()
                        .push(self.decompositions.len());
                    self.decompositions.push(compiled);
                }
                Err(error) => inquiries.diagnostics.push(*error),
            }
        }
    }

    pub fn check_mind(&self, declaration: &Declaration) -> Done<()> {
        declaration.check_bare("mind skills[learn(0.05)].")?;
        let settings = Settings::read(
            declaration.head().annots().iter().filter(|annot| !annot.is_open()),
            declaration.span(),
        )?;
        let is_stray =
            |listed: &&Term| self.decompositions.iter().all(|known| !known.head.is_named_by(listed));
        let Some(stray) = settings.nominees.iter().flat_map(Term::items).find(is_stray) else {
            return Ok(());
        };
        let meant = closest(
            stray.functor().unwrap_or_default(),
            self.decompositions.iter().filter_map(|known| known.head.functor()),
        );
        Err(declaration.error(
            format!("there is no skill `{stray}`"),
            meant.map_or("list skills by name".into(), |meant| format!("did you mean `{meant}`?")),
        ))
    }

    /// The actions that are written out, each with where.
    pub fn actions(&self) -> impl Iterator<Item = (Term, Span)> {
        self.decompositions.iter().flat_map(|own| own.actions.iter().cloned())
    }
}

/// Turns a body into a tree, and lists its steps.
struct Planner<'a> {
    own: &'a Declaration,
    skills: &'a [&'a Declaration],
    steps: Vec<Term>,
    actions: Vec<(Term, Span)>,
    unreached: Vec<Span>,
}

impl Planner<'_> {
    fn body(&mut self, body: &Term) -> Done<Step> {
        let steps = body.steps().map(|step| with_stack(|| self.step(step))).collect::<Done<Vec<_>>>()?;
        let after_action =
            steps.iter().zip(body.steps().skip(1)).find(|(step, _)| matches!(step, Step::Action(_)));
        self.unreached.extend(after_action.map(|(_, next)| next.span()));
        Ok(Step::Ordered(steps))
    }

    fn step(&mut self, step: &Term) -> Done<Step> {
        let (prefix, operand, _) = step.as_step().expect("a body holds steps");
        if let Some(Statement::Fork { all: true, branches }) = Statement::of(operand) {
            return Ok(Step::Unordered(
                branches.iter().map(|branch| self.body(branch)).collect::<Done<_>>()?,
            ));
        }
        let is_skill = operand != self.own.head().bare()
            && self.skills.iter().any(|skill| skill.head().is_like(operand));
        let is_plain = operand.is_literal() && !operand.is_internal_action() && !operand.name().is_open();
        if !is_plain || prefix != Prefix::None && !(prefix == Prefix::Achieve && is_skill) {
            let error = Diagnostic::error("a skill's step is a skill or an action").at(step.span(), "");
            return Err(error.hint("join steps with `;` or `|&|`; for anything else, write a plan for the goal of an action's name").into());
        }
        self.steps.push(operand.bare().clone());
        self.actions.extend((!is_skill).then(|| (operand.clone(), step.span())));
        Ok(if is_skill { Step::Skill } else { Step::Action }(self.steps.len() - 1))
    }
}

fn valuation(skill: &Declaration) -> Done<Valuation> {
    let (value, weights) = (skill.option("value"), skill.option("weights"));
    let Some(features) = value.filter(|value| value.is_list()).map(|features| features.items().count())
    else {
        let stray = || {
            skill.error("`weights` need a list of features", "write `value([1, Speed]), weights([4.7, 1.6])`")
        };
        return weights
            .map_or(Ok(if value.is_some() { Valuation::Fixed } else { Valuation::None }), |_| Err(stray()));
    };
    let written = match weights {
        None => Some(vec![0.0; features]),
        Some(list) => list.calculated().and_then(|list| list.items().map(Term::as_number).collect()),
    };
    let written = written
        .filter(|numbers: &Vec<f64>| {
            numbers.len() == features && numbers.iter().all(|number| number.is_finite())
        })
        .map(|numbers| Valuation::Linear(numbers.into()));
    written.ok_or_else(|| {
        skill.error(
            "`weights` must be a list of finite numbers",
            format!("give one for each feature of `value`, {features} in all"),
        )
    })
}

/// Section 3.2 gives the decompositions of a skill one objective. They are compared by the names in them.
fn other_objective(skill: &Declaration, skills: &[&Declaration]) -> Option<Diagnostic> {
    let names = |own: &Declaration| {
        Some(std::collections::BTreeSet::from_iter(
            own.option("objective")?.subterms().filter_map(Term::functor).map(str::to_owned),
        ))
    };
    let first = skills.iter().find(|other| other.head().is_like(skill.head()) && names(other).is_some())?;
    let warning = Diagnostic::warning(format!(
        "the decompositions of `{}` have different objectives",
        skill.head().name()
    ));
    let warning = warning
        .at(skill.span(), "")
        .at(first.span(), "the first")
        .hint("it is satisfied if any of them holds");
    (names(skill)? != names(first)?).then_some(warning)
}

impl Decomposition {
    fn compile(
        skill: &Declaration,
        skills: &[&Declaration],
        inquiries: &mut Inquiries,
    ) -> Done<Decomposition> {
        let (parts, span, head) = (skill.parts(), skill.span(), skill.head().bare());
        if parts.body.is_nil() {
            return Err(skill.error(
                "this skill has no step",
                "after `<-`, give an action, or skills joined by `;` or `|&|`",
            ));
        }
        let mut planner =
            Planner { own: skill, skills, steps: Vec::new(), actions: Vec::new(), unreached: Vec::new() };
        let (plan, valuation) = (planner.body(parts.body)?, valuation(skill)?);
        inquiries.diagnostics.extend(planner.unreached.iter().map(|step| {
            Diagnostic::warning("this step is never reached")
                .at(*step, "the action before it is never satisfied")
                .hint("give that action a skill of its own, with an objective")
        }));
        let (start, objective) = (skill.option("start").unwrap_or(atom!("true")), skill.option("objective"));
        let value = skill.option("value").cloned().unwrap_or_else(Term::nil);
        let bound = Term::list([head, start].map(Term::clone)).variable_tuple();
        let started = Term::structure(atom!("started"), [std::slice::from_ref(head), bound.args()].concat());
        let answer =
            Term::structure(atom!("way"), [&[head.clone(), value.clone()], &planner.steps[..]].concat());
        let mut survey = |given: &Term, conjuncts: &mut dyn Iterator<Item = (&Term, Span)>| {
            let (tests, missing) = lenient(conjuncts, parts.to_term().variable_span());
            // The plain inquiries give the same warnings.
            let mut quiet =
                Inquiries { diagnostics: &mut Vec::new(), predicates: inquiries.predicates, ..*inquiries };
            quiet.condition(
                &[given],
                tests.iter().map(|(test, span)| (test, *span)),
                &Term::cons(value.clone(), missing),
                span,
            )
        };
        let (start_survey, survey) = (
            survey(head, &mut conjuncts(start, span).chain(parts.conjuncts())),
            survey(&started, &mut parts.conjuncts()),
        );
        let mut aim = |conjunct: &Term| {
            (
                conjunct.clone(),
                [(conjunct, head), (head, conjunct)]
                    .map(|(given, answer)| inquiries.condition(&[given], [], answer, span)),
            )
        };
        let aims = objective
            .iter()
            .flat_map(|objective| objective.operands(Kind::And))
            .filter(|conjunct| conjunct.is_literal() || conjunct.kind() == Kind::Not)
            .map(&mut aim)
            .collect();
        let is_step = |other: &&Declaration| {
            !other.head().is_like(head)
                && other
                    .parts()
                    .body
                    .subterms()
                    .any(|part| part.as_step().is_some_and(|(_, step, _)| step.is_like(head)))
        };
        Ok(Decomposition {
            head: head.clone(),
            span,
            any_start: inquiries.condition(&[], conjuncts(start, span), &started, span),
            may_be_repaired: [false; 2],
            start: inquiries.condition(&[head], conjuncts(start, span), &started, span),
            entry: inquiries.condition(&[head], [], &started, span),
            narrowed: inquiries.condition(&[&started, head], [], &started, span),
            requires: inquiries.condition(&[&started], parts.conjuncts(), &answer, span),
            start_survey,
            survey,
            objective: objective.map(|objective| {
                inquiries.condition(&[head], conjuncts(objective, span), &Term::nil(), span)
            }),
            aims,
            plan,
            actions: planner.actions,
            valuation,
            twin: 0,
            is_top: !skills.iter().any(is_step),
        })
    }
}
