//! A plan, compiled.

use std::sync::Arc;

use mopsus_logic::{Compiler, Head, Operand, PlanParts, Pred, Predicates, Query, Shared, Term, atom};
use mopsus_syntax::{Diagnostic, Span, TriggerKind};

use super::body::Body;
use crate::catalog;

#[derive(Debug)]
pub(crate) struct Plan {
    /// The plan as a term, whose variables are numbered by their slots.
    pub source: Term,
    pub kind: TriggerKind,
    /// `None` if the trigger's name is not fixed, as in `+!G`.
    pub pred: Option<Pred>,
    pub head: Head,
    pub context: Option<Arc<Query>>,
    pub goal_condition: Option<Query>,
    pub body: Body,
    pub slots: u32,
    pub is_atomic: bool,
    /// It may be possible to tell whether it applies without the machine.
    pub may_be_direct: bool,
    /// Its `preference` and `cost`, if its label gives either.
    pub rank: Option<Box<[Operand; 2]>>,
    pub subplans: Vec<Shared<Plan>>,
    pub is_subplan: bool,
    /// For a sub-plan, each slot of its parent that it shares, with its own.
    pub inherited: Box<[(u32, u32)]>,
}

/// What compiling plans for one agent, or one program, needs and finds.
pub(crate) struct PlanCompiler<'a> {
    pub predicates: &'a mut Predicates,
    /// The plans come from a program's files, and are never freed.
    pub immortal: bool,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl PlanCompiler<'_> {
    /// `None` if `term` is not a plan with a trigger.
    pub fn compile(&mut self, term: &Term) -> Option<Shared<Plan>> {
        self.compile_within(term.unbraced(), false)
    }

    fn compile_within(&mut self, term: &Term, is_subplan: bool) -> Option<Shared<Plan>> {
        let (kind, literal) = term.as_plan()?.trigger.as_trigger()?;
        let pred = (!literal.name().is_open()).then(|| self.predicates.intern(literal));
        let mut compiler = Compiler::new(self.predicates, catalog(), 0);
        let head = compiler.head(literal);
        let source = compiler.renumber(term);
        let parts = source.as_plan()?;
        let context =
            (parts.context != atom!("true")).then(|| Arc::new(compiler.conjunction(parts.conjuncts())));
        let goal_condition =
            (!parts.goal_condition.is_nil()).then(|| compiler.condition(parts.goal_condition));
        let body = Body::compile(parts.body, &mut compiler);

        let mut inherited: Vec<_> =
            compiler.numbering().iter().filter(|_| is_subplan).map(|(&outer, &own)| (outer, own)).collect();
        inherited.sort_unstable();
        let slots = compiler.slots();
        self.warnings.append(&mut compiler.warnings);
        let subplans =
            parts.subplans.items().map(|sub| mopsus_syntax::with_stack(|| self.compile_within(sub, true)));
        let subplans = subplans.collect::<Option<_>>()?;
        let is_atomic = parts.label.annots().contains(atom!("atomic"));
        let given = |name: &Term| {
            parts
                .label
                .annots()
                .iter()
                .find_map(|annot| annot.args_of::<1>(name))
                .map(|[value]| value.clone())
        };
        let rank = match [given(atom!("preference")), given(atom!("cost"))] {
            [None, None] => None,
            [preference, cost] => Some(Box::new(
                [preference.unwrap_or(Term::count(0)), cost.unwrap_or(Term::count(1))].map(Operand::new),
            )),
        };
        let inherited = inherited.into();
        let plan = Plan {
            may_be_direct: head.may_be_direct(context.as_deref()),
            source,
            kind,
            pred,
            head,
            context,
            goal_condition,
            body,
            slots,
            is_atomic,
            rank,
            subplans,
            is_subplan,
            inherited,
        };
        Some(Shared::new(plan, self.immortal))
    }
}

impl Plan {
    /// Steps that were the value of a variable, to run among the `slots` variables of their frame.
    pub fn inserted(steps: &Term, slots: u32, predicates: &mut Predicates) -> Plan {
        let head = Compiler::new(predicates, catalog(), 0).head(atom!("true"));
        let mut compiler = Compiler::new(predicates, catalog(), slots);
        let body = Body::compile(steps, &mut compiler);
        Plan {
            source: Term::nil(),
            kind: TriggerKind::ACHIEVE,
            pred: None,
            head,
            context: None,
            goal_condition: None,
            body,
            slots: compiler.slots(),
            is_atomic: false,
            may_be_direct: false,
            rank: None,
            subplans: Vec::new(),
            is_subplan: false,
            inherited: Box::default(),
        }
    }

    pub fn parts(&self) -> PlanParts<'_> {
        self.source.as_plan().expect("it was compiled from a plan")
    }

    pub fn label(&self) -> &Term {
        self.parts().label
    }

    pub fn start(&self) -> Span {
        self.origin(0)
    }

    pub fn trigger_span(&self) -> Span {
        self.origin(1)
    }

    fn origin(&self, position: usize) -> Span {
        self.source
            .as_plan()
            .and_then(|plan| plan.origins.items().nth(position))
            .map(Term::span)
            .unwrap_or_default()
    }

    /// It is one of the plans for mail, or for a mind without goals.
    pub fn is_built_in(&self) -> bool {
        [atom!("kqml"), atom!("mopsus")].contains(&self.label().namespace())
    }

    /// This plan and all its sub-plans.
    pub fn family(&self) -> Vec<&Plan> {
        let mut family = vec![self];
        for next in 0.. {
            let Some(&plan) = family.get(next) else { break };
            family.extend(plan.subplans.iter().map(|sub| &**sub));
        }
        family
    }
}
