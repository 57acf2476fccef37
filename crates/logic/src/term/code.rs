//! Code as terms: bodies, triggers and plans, and where they were written.

use mopsus_syntax::{Prefix, Span, TriggerKind};

use super::{Kind, Term};

/// The parts of a [`Kind::Plan`].
#[derive(Clone, Copy)]
pub struct PlanParts<'a> {
    /// A literal, or `nolabel`.
    pub label: &'a Term,
    pub trigger: &'a Term,
    pub context: &'a Term,
    pub body: &'a Term,
    /// Nil if there is none.
    pub goal_condition: &'a Term,
    pub subplans: &'a Term,
    /// A list: where the plan starts, its trigger, and each conjunct of its context.
    pub origins: &'a Term,
}

impl<'a> PlanParts<'a> {
    /// The conjuncts of the context, each with where it was written.
    pub fn conjuncts(self) -> impl Iterator<Item = (&'a Term, Span)> {
        let origins: Vec<Span> = self.origins.items().skip(1).map(Term::span).collect();
        // The last conjunct as written may be several in parentheses.
        let span =
            move |position: usize| origins.get(position + 1).or(origins.last()).copied().unwrap_or_default();
        self.context
            .operands(Kind::And)
            .enumerate()
            .map(move |(position, conjunct)| (conjunct, span(position)))
    }

    pub fn to_term(self) -> Term {
        let Self { label, trigger, context, body, goal_condition, subplans, origins } = self;
        let parts = [label, trigger, context, body, goal_condition, subplans, origins];
        Term::compound(Kind::Plan, parts.map(Term::clone))
    }
}

impl Term {
    pub fn origin(span: Span) -> Term {
        if span.file == 0 {
            return Term::nil();
        }
        Term::compound(
            Kind::Origin,
            [span.file, span.start, span.end].map(|field| Term::number(field.into())),
        )
    }

    /// Where an origin points, or where a step or rule was written.
    pub fn span(&self) -> Span {
        let field = |part: &Term| part.as_number().unwrap_or(0.0) as u32;
        match (self.kind(), self.parts()) {
            (Kind::Origin, [file, start, end]) => {
                Span { file: field(file), start: field(start), end: field(end) }
            }
            (Kind::Step(_) | Kind::Rule, [_, _, inner]) | (Kind::Braces, [inner]) => inner.span(),
            _ => Span::default(),
        }
    }

    pub fn braced(self) -> Term {
        if matches!(self.kind(), Kind::Braces) { self } else { Term::compound(Kind::Braces, [self]) }
    }

    #[inline]
    pub fn unbraced(&self) -> &Term {
        if matches!(self.kind(), Kind::Braces) { &self.parts()[0] } else { self }
    }

    pub fn as_plan(&self) -> Option<PlanParts<'_>> {
        match (self.unbraced().kind(), self.unbraced().parts()) {
            (Kind::Plan, [label, trigger, context, body, goal_condition, subplans, origins]) => {
                Some(PlanParts { label, trigger, context, body, goal_condition, subplans, origins })
            }
            _ => None,
        }
    }

    /// The head and body of a rule.
    pub fn as_rule(&self) -> Option<(&Term, &Term)> {
        match (self.unbraced().kind(), self.unbraced().parts()) {
            (Kind::Rule, [head, body, _]) => Some((head, body)),
            _ => None,
        }
    }

    pub fn trigger(kind: TriggerKind, literal: Term) -> Term {
        Term::compound(Kind::Trigger(kind), [literal])
    }

    /// `{+b}` and `{-b}` read as bodies, and serve as triggers too.
    pub fn as_trigger(&self) -> Option<(TriggerKind, &Term)> {
        match (self.unbraced().kind(), self.unbraced().parts()) {
            (Kind::Trigger(kind), [literal]) => Some((kind, literal)),
            (Kind::Step(Prefix::Add), [literal, rest, _]) if rest.is_nil() => {
                Some((TriggerKind::BELIEVE, literal))
            }
            (Kind::Step(Prefix::Delete), [literal, rest, _]) if rest.is_nil() => {
                Some((TriggerKind::FORGET, literal))
            }
            _ => None,
        }
    }

    /// A step followed by `rest`. If the operand is itself a body, its steps take the step's place.
    pub fn step(prefix: Prefix, operand: Term, rest: Term, origin: Term) -> Term {
        if prefix == Prefix::None && operand.is_body() {
            return Term::body(operand.steps(), rest);
        }
        Term::compound(Kind::Step(prefix), [operand, rest, origin])
    }

    /// A body of the first step of each of `steps`, followed by `rest`.
    pub fn body<'a>(steps: impl Iterator<Item = &'a Term>, rest: Term) -> Term {
        steps.collect::<Vec<_>>().into_iter().rfold(rest, |rest, step| {
            Term::compound(step.kind(), [step.parts()[0].clone(), rest, step.parts()[2].clone()])
        })
    }

    pub fn is_body(&self) -> bool {
        matches!(self.unbraced().kind(), Kind::Step(_))
            || matches!(self.kind(), Kind::Braces) && self.unbraced().is_nil()
    }

    /// The prefix and operand of a body's first step, and the rest of the body.
    pub fn as_step(&self) -> Option<(Prefix, &Term, &Term)> {
        match (self.unbraced().kind(), self.unbraced().parts()) {
            (Kind::Step(prefix), [operand, rest, _]) => Some((prefix, operand, rest)),
            _ => None,
        }
    }

    /// A body, then the body from its second step on, and so on.
    pub fn steps(&self) -> impl Iterator<Item = &Term> {
        std::iter::successors(Some(self.unbraced()), |body| body.as_step().map(|(.., rest)| rest))
            .filter(|body| body.as_step().is_some())
    }

    /// The operands of a chain of `&` or of `|`, as `kind` says.
    pub fn operands(&self, kind: Kind) -> impl Iterator<Item = &Term> {
        std::iter::successors(Some(self), move |chain| (chain.kind() == kind).then(|| &chain.parts()[1]))
            .map(move |chain| if chain.kind() == kind { &chain.parts()[0] } else { chain })
    }
}
