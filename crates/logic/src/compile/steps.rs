//! Bodies that run at once, as a world's do, compiled to the same instructions as conditions.
//!
//! Invariant: a step leaves no choice behind, so the failure of a later one fails the whole body. The plans
//! for one trigger become one rule, a *subroutine*, which is stored under the trigger as its name.

use mopsus_syntax::{Change, Diagnostic, Prefix, Relation, Span, TriggerKind, with_stack};

use super::{Compiler, Op, Query, Rule, Statement};
use crate::builtins::{Callee, Fault, Pure, changes};
use crate::{Annots, Kind, Operand, PlanParts, Pred, Predicates, Row, Shared, Term, Variable, atom};

/// The call of the subroutine for a trigger. Its last argument carries the annotations.
fn subroutine_call(kind: TriggerKind, literal: &Term) -> Term {
    let tail = literal.annots_tail().cloned().unwrap_or_else(Term::nil);
    let annots = atom!("annots").annotated_with_tail(literal.annots().iter().cloned(), &tail);
    Term::structure(&Term::trigger(kind, literal.name().clone()), [literal.args(), &[annots]].concat())
}

/// The goal whose subroutine runs the plans for what has become of the concepts.
pub fn reacting() -> &'static Term {
    atom!("'concepts have changed'")
}

fn may_change_facts(prefix: Prefix, operand: &Term) -> bool {
    match prefix {
        Prefix::Achieve | Prefix::AchieveApart | Prefix::Test => false,
        Prefix::None => operand.is_internal_action() || is_computed(operand),
        _ => true,
    }
}

impl Predicates {
    /// Numbers the subroutine for a trigger. Bodies call only those that were numbered before they compile.
    pub fn declare_subroutine(&mut self, kind: TriggerKind, literal: &Term) -> Pred {
        self.intern(&subroutine_call(kind, literal))
    }

    pub fn has_subroutine(&self, kind: TriggerKind, literal: &Term) -> bool {
        self.find(&subroutine_call(kind, literal)) != Pred::UNKNOWN
    }
}

impl Compiler<'_> {
    /// The rule for portable plans that have one kind of trigger, with one name and arity.
    pub fn subroutine(&mut self, kind: TriggerKind, literal: &Term, plans: &[Term]) -> Row {
        let call = subroutine_call(kind, literal);
        let args: Vec<Term> =
            (0..call.args().len() as u32).map(|slot| Term::variable(Variable::anonymous(slot))).collect();
        let term = Term::structure(call.name(), args.iter().cloned());
        let head = self.head(&term);
        let mut exits = Vec::new();
        for plan in plans {
            self.renumbered.clear();
            self.named.clear();
            let plan = self.renumber(plan);
            let parts = plan.as_plan().expect("they are plans");
            let guard = self.leap(Op::Guard);
            self.applies(parts, &args);
            self.ops.push(Op::Commit);
            self.block(parts.body);
            exits.push(self.leap(Op::Jump));
            self.land(guard);
        }
        // A change of fact needs no plan.
        self.ops.extend(kind.is_goal().then_some(Op::Blame { span: Span::default(), is_cause: true }));
        exits.into_iter().for_each(|exit| self.land(exit));
        let rule = Rule { source: term.clone(), head, body: self.finish(), slots: self.slots };
        Row { term, annots: Annots::None, rule: Some(Shared::new(rule, true)) }
    }

    /// The rule for [`reacting`], given each trigger of a concept that has plans, as a general literal.
    pub fn reactions(&mut self, triggers: &[(TriggerKind, Term)]) -> Row {
        let term = Term::structure(
            subroutine_call(TriggerKind::ACHIEVE, reacting()).name(),
            [Term::variable(Variable::anonymous(0))],
        );
        let (head, event) = (self.head(&term), self.temporary());
        self.settle();
        let handle = |this: &mut Self| {
            for (kind, literal) in triggers {
                this.renumbered.clear();
                let literal = this.renumber(literal);
                let is_this = Op::Unify(
                    Term::cons(Term::count(kind.index()), literal.clone()),
                    Operand::new(event.clone()),
                );
                this.either(
                    |this| this.ops.push(is_this),
                    |this| this.call_subroutine(*kind, &literal),
                    |_| {},
                );
            }
        };
        self.unless(|this| {
            this.builtin("concept", Callee::Pure(changes::each_news), vec![event.clone()], true);
            this.unless(handle);
        });
        let rule = Rule { source: term.clone(), head, body: self.finish(), slots: self.slots };
        Row { term, annots: Annots::None, rule: Some(Shared::new(rule, true)) }
    }

    fn applies(&mut self, plan: PlanParts, args: &[Term]) {
        let (kind, literal) = plan.trigger.as_trigger().expect("a plan has a trigger");
        for (pattern, arg) in subroutine_call(kind, literal).args().iter().zip(args) {
            self.ops.push(Op::Unify(pattern.clone(), Operand::new(arg.clone())));
        }
        for (conjunct, span) in plan.conjuncts() {
            self.span = span;
            self.goal(conjunct);
        }
    }

    pub(super) fn block(&mut self, body: &Term) {
        for step in body.steps() {
            with_stack(|| self.step(step));
            if self.predicates.has_subroutine(TriggerKind::ACHIEVE, reacting())
                && step.as_step().is_some_and(|(prefix, operand, _)| may_change_facts(prefix, operand))
            {
                self.adopt(TriggerKind::ACHIEVE, reacting());
            }
        }
    }

    /// Steps whose variables have been given their values.
    pub(crate) fn resolved_steps(&mut self, body: &Term) -> Query {
        match body.as_step().filter(|(_, operand, _)| is_computed(operand)) {
            Some((Prefix::Test, operand, _)) => self.once(true, |this| this.goal(operand)),
            Some((_, operand, _)) => {
                self.span = body.span();
                self.once(true, |this| this.refuse(Fault::expected("a literal", operand), "", None, true));
            }
            None => self.block(body),
        }
        self.finish()
    }

    /// Takes the first solution of what `attempt` emits, or fails with the blame on the current step.
    fn once(&mut self, is_cause: bool, attempt: impl FnOnce(&mut Self)) {
        let span = self.span;
        self.either(attempt, |_| {}, |this| this.ops.push(Op::Blame { span, is_cause }));
    }

    fn step(&mut self, source: &Term) {
        let (prefix, operand, _) = source.as_step().expect("a block holds steps");
        self.span = source.span();
        match prefix {
            _ if is_computed(operand) => {
                self.ops.push(Op::Perform(Term::body([source].into_iter(), Term::nil())))
            }
            Prefix::None => self.plain_step(operand),
            Prefix::Test
                if operand.is_literal() && self.predicates.has_subroutine(TriggerKind::TEST, operand) =>
            {
                self.branch(operand, |_| {}, |this| this.adopt(TriggerKind::TEST, operand))
            }
            Prefix::Test => self.once(true, |this| this.goal(operand)),
            _ if !operand.is_literal() => self.refuse_step(
                format!("`{operand}` is not a fact or a goal"),
                "rules and plans cannot be added or removed here",
            ),
            Prefix::Achieve | Prefix::AchieveApart => self.adopt(TriggerKind::ACHIEVE, operand),
            Prefix::Add | Prefix::AddApart => self.change(TriggerKind::BELIEVE, changes::add_first, operand),
            Prefix::AddLast => self.change(TriggerKind::BELIEVE, changes::add_last, operand),
            Prefix::Delete | Prefix::DeleteApart => {
                self.change(TriggerKind::FORGET, changes::remove, operand)
            }
            Prefix::Replace => {
                let any: Vec<Term> = operand.args().iter().map(|_| self.temporary()).collect();
                self.change(TriggerKind::FORGET, changes::remove, &Term::structure(operand.name(), any));
                self.change(TriggerKind::BELIEVE, changes::add_first, operand);
            }
        }
    }

    fn refuse_step(&mut self, message: String, hint: &str) {
        self.once(true, |this| this.refuse(Fault::failed(message), "", Some(hint.to_owned()), true));
    }

    fn plain_step(&mut self, operand: &Term) {
        match Statement::of(operand) {
            Some(statement) => self.statement(statement),
            None if operand.is_internal_action() => self.once(true, |this| this.action(operand, true)),
            None if operand.is_literal() && !operand.is_truth_value() => self.refuse_step(
                format!("`{operand}` is an action, and only agents act"),
                "a goal has `!` before it, a test `?`, and a new fact `+`",
            ),
            None => self.once(true, |this| this.goal(operand)),
        }
    }

    fn statement(&mut self, statement: Statement) {
        match statement {
            Statement::If { condition, then, otherwise } => self.branch(
                condition,
                |this| this.block(&then),
                |this| otherwise.iter().for_each(|body| this.block(body)),
            ),
            Statement::For { condition, body } => self.unless(|this| {
                this.goal(condition);
                this.unless(|this| this.block(&body));
            }),
            Statement::While { condition, body } => {
                self.once(false, |this| this.while_loop(condition, &body))
            }
            Statement::Fork { all: true, branches } => branches.iter().for_each(|branch| self.block(branch)),
            Statement::Fork { all: false, branches } => self.first_of(&branches),
        }
    }

    fn unless(&mut self, attempt: impl FnOnce(&mut Self)) {
        self.either(attempt, |this| this.ops.push(Op::Fail), |_| {});
    }

    /// Each pass ends by failing back to the start, which drops its bindings.
    fn while_loop(&mut self, condition: &Term, body: &Term) {
        let is_done = self.temporary();
        let end = |this: &mut Self, done| {
            this.ops.push(Op::Unify(is_done.clone(), Operand::new(Term::truth(done))))
        };
        let passes = |this: &mut Self| {
            this.ops.push(Op::Or(0));
            let pass = |this: &mut Self| {
                this.unless(|this| this.block(body));
                end(this, false);
            };
            this.branch(condition, pass, |this| end(this, true));
        };
        self.either(passes, |this| end(this, true), |_| {});
    }

    fn first_of(&mut self, branches: &[Term]) {
        match branches {
            [first, others @ ..] => {
                self.either(|this| this.block(first), |_| {}, |this| with_stack(|| this.first_of(others)))
            }
            [] => self.ops.push(Op::Fail),
        }
    }

    pub(super) fn call_subroutine(&mut self, kind: TriggerKind, literal: &Term) {
        let call = subroutine_call(kind, literal);
        let args = call.args().iter().cloned().map(Operand::new).collect();
        self.ops.push(Op::Call { pred: self.predicates.find(&call), args, annotated: None, last: false });
    }

    fn adopt(&mut self, kind: TriggerKind, goal: &Term) {
        let (goal, failure) = (self.hoist(goal), kind.with(Change::Removed));
        if !self.predicates.has_subroutine(kind, &goal) {
            let hint = format!("write one, as in `{}{} <- ... .`", kind.symbol(), goal.bare());
            return self
                .refuse_step(format!("there is no plan for `{}{}`", kind.symbol(), goal.bare()), &hint);
        }
        self.once(false, |this| match this.predicates.has_subroutine(failure, &goal) {
            false => this.call_subroutine(kind, &goal),
            true => {
                let why = [
                    (atom!("error"), atom!("plan_failed").clone()),
                    (atom!("error_msg"), Term::string("a step failed, or no plan applied")),
                ];
                let failed = goal.annotated(why.map(|(name, value)| Term::structure(name, [value])));
                this.either(
                    |this| this.call_subroutine(kind, &goal),
                    |_| {},
                    |this| this.call_subroutine(failure, &failed),
                );
            }
        });
    }

    /// `run` is one of [`changes`]. If it changes anything, the plans for that run.
    fn change(&mut self, kind: TriggerKind, run: Pure, fact: &Term) {
        if self.predicates.concepts.is_some_and(|concepts| !concepts.has_mark()) && self.is_concept(fact) {
            let error =
                Diagnostic::error(format!("`{}` is a concept, which no step can add or remove", fact.name()))
                    .at(self.span, "");
            return self.warnings.push(error.hint("change the facts that its condition reads"));
        }
        let fact = self.hoist(fact);
        let changed = self.predicates.has_subroutine(kind, &fact).then(|| self.temporary());
        let pred = Term::count(self.predicates.intern(&fact).index());
        let args = [fact.clone(), pred].into_iter().chain(changed.clone()).collect();
        self.once(true, |this| this.builtin(kind.symbol(), Callee::Pure(run), args, true));
        if let Some(changed) = changed {
            let has_changed = Term::compound(Kind::Relation(Relation::Equal), [changed, Term::truth(true)]);
            self.branch(&has_changed, |this| this.call_subroutine(kind, &fact), |_| {});
        }
    }
}

/// Its name is a variable, or in a namespace that is.
fn is_computed(operand: &Term) -> bool {
    operand.name().is_open() && (operand.is_literal() || operand.stem().is_variable())
}
