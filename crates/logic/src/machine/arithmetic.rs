//! Calculation.

use mopsus_syntax::Arithmetic;

use super::{Machine, Notice, find};
use crate::builtins::FUNCTIONS;
use crate::compile::{Factor, Formula, Operation};
use crate::term::Word;
use crate::{Kind, Term};

#[inline(always)]
fn apply(operator: Arithmetic, left: f64, right: f64) -> f64 {
    match operator {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        Arithmetic::Divide => left / right,
        Arithmetic::Quotient => quotient(left, right),
        Arithmetic::Remainder => remainder(left, right),
        Arithmetic::Power if right == 2.0 => left * left,
        Arithmetic::Power => strictly(f64::powf, left, right),
        Arithmetic::Negate => -left,
    }
}

/// NaN must spread, which by itself it does not through `x ** 0`, `max` or `min`.
fn strictly(operation: fn(f64, f64) -> f64, left: f64, right: f64) -> f64 {
    if left.is_nan() || right.is_nan() { f64::NAN } else { operation(left, right) }
}

fn quotient(left: f64, right: f64) -> f64 {
    let (left, right) = (left.trunc(), right.trunc());
    (left - remainder(left, right)) / right
}

fn remainder(left: f64, right: f64) -> f64 {
    let (whole_left, whole_right) = (left as i64, right as i64);
    // Integer division is several times faster than `fmod`.
    let is_exact =
        whole_left as f64 == left && whole_right as f64 == right && whole_left.max(whole_right) < i64::MAX;
    whole_left
        .checked_rem(whole_right)
        .filter(|_| is_exact)
        .map_or_else(|| left % right, |whole| whole as f64)
}

/// NaN if a slot holds no number, as well as when that is the answer.
#[inline(always)]
pub(super) fn evaluate(cells: &[Option<Word>], formula: &Formula, env: u32) -> f64 {
    let (left, right) = (factor(cells, &formula.left, env), factor(cells, &formula.right, env));
    match formula.operation {
        Operation::Arithmetic(operator) => apply(operator, left, right),
        Operation::Unary(run) => run(left),
        Operation::Binary(run) => strictly(run, left, right),
    }
}

#[inline(always)]
fn factor(cells: &[Option<Word>], factor: &Factor, env: u32) -> f64 {
    match factor {
        Factor::Number(value) => *value,
        Factor::Slot(slot) => Word::number_or_nan(find(cells, slot + env).1),
        Factor::Formula(formula) => evaluate_nested(cells, formula, env),
    }
}

#[inline(never)]
fn evaluate_nested(cells: &[Option<Word>], formula: &Formula, env: u32) -> f64 {
    evaluate(cells, formula, env)
}

impl Machine {
    /// Calculates a term whose operands are resolved. As in Jason, it stays as it is while one is unbound.
    #[cold]
    pub(super) fn calculate(&mut self, term: Term) -> Term {
        match (term.kind(), term.parts()) {
            (Kind::Arithmetic(operator), operands) => {
                match operands.iter().find(|operand| !operand.is_number()) {
                    None => {
                        let value = |at: usize| operands.get(at).and_then(Term::as_number).unwrap_or(0.0);
                        Term::number(apply(operator, value(0), value(1)))
                    }
                    Some(operand) if operand.awaits_value() => term,
                    Some(operand) => {
                        self.notices.push(Notice::Warning(format!(
                            "`{term}` is NaN, because `{operand}` is not a number"
                        )));
                        Term::number(f64::NAN)
                    }
                }
            }
            (Kind::Function(function), [_, args @ ..]) if !args.iter().any(Term::is_open) => {
                match FUNCTIONS[usize::from(function)].run.apply(args) {
                    Ok(Some(value)) => Term::number(value),
                    Ok(None) => term,
                    Err(fault) => {
                        self.notices
                            .push(Notice::Warning(format!("`{term}` has no value: {}", fault.message)));
                        term
                    }
                }
            }
            _ => term,
        }
    }
}
