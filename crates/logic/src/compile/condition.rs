//! Instructions for each form of condition.

use mopsus_syntax::{Diagnostic, Relation, Span, with_stack};

use super::{BuiltinCall, Compiler, Op};
use crate::builtins::{
    Aggregate, Callee, FUNCTIONS, Fault, Function, Inline, Means, Mismatch, Reliance, count_rows, pick_one,
    relate_parts,
};
use crate::{Kind, Operand, Term};

impl Compiler<'_> {
    pub(super) fn goal(&mut self, goal: &Term) {
        with_stack(|| match (goal.kind(), goal.parts()) {
            (Kind::And, _) => goal.operands(Kind::And).for_each(|conjunct| self.goal(conjunct)),
            (Kind::Or, _) => self.alternatives(goal),
            (Kind::Not, [denied]) => self.branch(denied, |this| this.ops.push(Op::Fail), |_| {}),
            (Kind::Relation(relation), [left, right]) => {
                let (left, right) = (self.hoist(left), self.hoist(right));
                match relation {
                    Relation::Unify => self.ops.push(Op::Unify(left, Operand::new(right))),
                    Relation::Parts => {
                        self.builtin("=..", Callee::Pure(relate_parts), vec![left, right], false)
                    }
                    _ => self.ops.push(Op::Compare(relation, Operand::new(left), Operand::new(right))),
                }
            }
            _ if goal.as_atom() == Some("true") => {}
            _ if goal.as_atom() == Some("false") => self.ops.push(Op::Fail),
            _ if goal.is_internal_action() => self.action(goal, false),
            _ if goal.is_literal() || goal.stem().is_variable() => self.literal(goal),
            (Kind::Function(_), [name, args @ ..]) => {
                self.action(&Term::structure(name, args.iter().cloned()), false)
            }
            _ => self.refuse(Fault::wrong(format!("`{goal}` is not a condition")), "", None, false),
        })
    }

    fn literal(&mut self, literal: &Term) {
        let literal = self.hoist(literal);
        let is_named = !literal.name().is_open();
        if !is_named || self.is_concept(&literal) {
            self.settle();
        }
        let op = if !is_named || literal.annots_tail().is_some() {
            Op::CallTerm(literal)
        } else {
            let (pred, args) = (
                self.predicates.intern(&literal),
                literal.args().iter().cloned().map(Operand::new).collect(),
            );
            Op::Call { pred, args, annotated: (!literal.annots().is_empty()).then_some(literal), last: false }
        };
        self.ops.push(op);
    }

    pub(super) fn is_concept(&self, literal: &Term) -> bool {
        self.predicates.concepts.is_some_and(|concepts| concepts.defines(self.predicates.find(literal)))
    }

    /// What comes next may read a concept.
    pub(super) fn settle(&mut self) {
        self.ops.extend(self.predicates.concepts.map(|_| Op::Settle));
    }

    /// Emits an instruction whose offset [`Compiler::land`] fills in.
    pub(super) fn leap(&mut self, op: fn(u32) -> Op) -> usize {
        self.ops.push(op(0));
        self.ops.len() - 1
    }

    pub(super) fn land(&mut self, from: usize) {
        let distance = (self.ops.len() - from) as u32;
        if let Op::Or(offset) | Op::Guard(offset) | Op::Jump(offset) | Op::Gather(offset) =
            &mut self.ops[from]
        {
            *offset = distance;
        }
    }

    fn alternatives(&mut self, disjunction: &Term) {
        let mut exits = Vec::new();
        let mut rest = disjunction;
        while let (Kind::Or, [first, others]) = (rest.kind(), rest.parts()) {
            let retry = self.leap(Op::Or);
            self.goal(first);
            exits.push(self.leap(Op::Jump));
            self.land(retry);
            rest = others;
        }
        self.goal(rest);
        exits.into_iter().for_each(|exit| self.land(exit));
    }

    /// Goes on from the first solution of `condition`, if there is one.
    pub(super) fn branch(
        &mut self,
        condition: &Term,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.either(|this| this.goal(condition), then, otherwise);
    }

    /// As [`Compiler::branch`], for whatever `attempt` emits.
    pub(super) fn either(
        &mut self,
        attempt: impl FnOnce(&mut Self),
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let guard = self.leap(Op::Guard);
        attempt(self);
        self.ops.push(Op::Commit);
        then(self);
        let exit = self.leap(Op::Jump);
        self.land(guard);
        otherwise(self);
        self.land(exit);
    }

    pub(super) fn action(&mut self, call: &Term, is_step: bool) {
        let (name, args) = (call.functor().unwrap_or_default(), call.args());
        let action = match self.catalog.find(name, args.len(), self.predicates.extensions) {
            Ok(action) => action,
            Err(Mismatch { fault, hint }) => return self.refuse(fault, name, hint, is_step),
        };
        if action.usage.is_step_only && !is_step {
            let hint = "make it a step of the plan's body".to_owned();
            return self.refuse(
                Fault::wrong(format!("`{name}` cannot be part of a condition")),
                name,
                Some(hint),
                false,
            );
        }
        match action.means {
            Means::Inline(inline) => self.inline(inline, args),
            Means::Stored => self.literal(call),
            Means::Call(callee) => {
                let mut args: Vec<Term> = args.iter().map(|arg| self.hoist(arg)).collect();
                args.extend(action.usage.sees_variables.then(|| self.variables_by_name()));
                let reads_concept = match action.reliance() {
                    Reliance::Fact => args[0].name().is_open() || self.is_concept(&args[0]),
                    reliance => reliance == Reliance::AnyFacts,
                };
                if reads_concept {
                    self.settle();
                }
                self.builtin(action.usage.name, callee, args, is_step);
            }
        }
    }

    /// A list of `[name, variable]`.
    fn variables_by_name(&self) -> Term {
        let pair = |variable: &crate::Variable| {
            Some(Term::list([Term::string(variable.name()?), Term::variable(*variable)]))
        };
        Term::list(self.named.iter().filter_map(pair))
    }

    pub(super) fn builtin(&mut self, name: &'static str, callee: Callee, args: Vec<Term>, is_step: bool) {
        self.ops.push(Op::Builtin(Box::new(BuiltinCall {
            name,
            callee,
            args: args.into_iter().map(Operand::new).collect(),
            is_step,
        })));
    }

    /// Warns now of a call that will fail, underlining `name` in it.
    pub(super) fn refuse(&mut self, fault: Box<Fault>, name: &str, hint: Option<String>, is_step: bool) {
        let found = self.span.text().filter(|_| !name.is_empty()).and_then(|text| text.find(name));
        let start = found.map(|offset| self.span.start + offset as u32);
        let span =
            start.map_or(self.span, |start| Span { start, end: start + name.len() as u32, ..self.span });
        let warning = Diagnostic::warning(&fault.message).at(span, "this will fail");
        self.warnings.push(hint.into_iter().fold(warning, Diagnostic::hint));
        self.ops.push(Op::Fault { fault, is_step });
    }

    fn inline(&mut self, inline: Inline, args: &[Term]) {
        match (inline, args) {
            (Inline::Gather(aggregate), [template, condition, result]) => {
                self.gather(aggregate, template, condition, result)
            }
            (Inline::Gather(aggregate), [condition, result]) => {
                self.gather(aggregate, &Term::nil(), condition, result)
            }
            (Inline::Truth, [result, condition]) => {
                let answer = |holds| {
                    move |this: &mut Self| {
                        this.ops.push(Op::Unify(result.clone(), Operand::new(Term::truth(holds))))
                    }
                };
                self.branch(&Term::compound(Kind::Not, [condition.clone()]), answer(false), answer(true));
            }
            (Inline::Pick, [condition]) => {
                let (variables, solutions) = (condition.variable_tuple(), self.temporary());
                self.gather(Aggregate::List, &variables, condition, &solutions);
                self.builtin(".pick", Callee::Pure(pick_one), vec![solutions, variables], false);
            }
            _ => unreachable!("the catalog checks the arity"),
        }
    }

    fn gather(&mut self, aggregate: Aggregate, template: &Term, condition: &Term, result: &Term) {
        let result = self.hoist(result);
        let done = self.leap(Op::Gather);
        if aggregate == Aggregate::Count {
            self.count_whole_table(condition);
        }
        self.goal(condition);
        let template = self.hoist(template);
        self.ops.push(Op::Collect(aggregate, Operand::new(template)));
        self.land(done);
        self.ops.push(Op::Finish(aggregate, result));
    }

    /// Fails if it has counted the solutions of a literal such as `p(_, _)` without visiting them.
    fn count_whole_table(&mut self, literal: &Term) {
        let is_blank = |arg: &Term| {
            arg.as_variable().is_some_and(|variable| variable.name().is_none_or(|name| name == "_"))
        };
        if literal.kind() == Kind::Structure
            && !literal.name().is_open()
            && !literal.is_internal_action()
            && literal.args().iter().all(is_blank)
        {
            if self.is_concept(literal) {
                self.settle();
            }
            let args = [&[Term::count(self.predicates.intern(literal).index())], literal.args()].concat();
            self.builtin(".count", Callee::Pure(count_rows), args, false);
        }
    }

    /// Emits the calls of functions that read state, such as `math.random`, and gives `term` with
    /// their results in their place. Building a term then needs nothing but bindings.
    pub(super) fn hoist(&mut self, term: &Term) -> Term {
        if !reads_state(term) {
            return term.clone();
        }
        let (goal, args) = match (term.kind(), term.parts()) {
            (Kind::RuleFunction, [_, predicate, args @ ..]) => (predicate, args),
            (Kind::Function(function), [name, args @ ..]) => match FUNCTIONS[usize::from(function)].run {
                Function::OfAction => (name, args),
                Function::Stateful(run) => {
                    let mut args: Vec<Term> = args.iter().map(|arg| self.hoist(arg)).collect();
                    let result = self.temporary();
                    args.push(result.clone());
                    self.builtin(FUNCTIONS[usize::from(function)].usage.name, Callee::Pure(run), args, false);
                    return result;
                }
                _ => return term.map_parts(|part| self.hoist(part)),
            },
            _ => return term.map_parts(|part| self.hoist(part)),
        };
        let result = self.temporary();
        let goal = Term::structure(goal, [args, std::slice::from_ref(&result)].concat());
        self.branch(
            &goal,
            |_| {},
            |this| this.ops.push(Op::Unify(result.clone(), Operand::new(Term::number(f64::NAN)))),
        );
        result
    }
}

/// Quoted code does not: its functions run when it does.
fn reads_state(term: &Term) -> bool {
    match term.kind() {
        _ if !term.is_open_node() => false,
        Kind::Braces | Kind::Step(_) => false,
        _ if term.calls_for_state() => true,
        Kind::Cons => term.items().any(|item| with_stack(|| reads_state(item))),
        _ => term.parts().iter().any(|part| with_stack(|| reads_state(part))),
    }
}
