//! Calculation.

use mopsus_syntax::Arithmetic;

use super::{Machine, Notice};
use crate::builtins::{FUNCTIONS, Function};
use crate::{Kind, Term};

/// Deeper expressions take the slow way, which guards the native stack.
const SHALLOW: u16 = 64;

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
        Arithmetic::Power => left.powf(right),
        Arithmetic::Negate => -left,
    }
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

impl Machine {
    /// The value of a template, without building anything. NaN if it takes more than numbers to tell.
    #[inline(always)]
    pub(super) fn evaluate(&self, term: &Term, env: u32) -> f64 {
        if term.depth() > SHALLOW { f64::NAN } else { self.operand(term, env) }
    }

    #[inline(always)]
    fn operand(&self, term: &Term, env: u32) -> f64 {
        match term.as_variable() {
            Some(variable) => self.find(variable.index + env).1.as_number().unwrap_or(f64::NAN),
            None if term.is_open_node() => self.operation(term, env),
            None => term.as_number().unwrap_or(f64::NAN),
        }
    }

    fn operation(&self, term: &Term, env: u32) -> f64 {
        // NaN must spread, which it does not through `x ** 0`, `max` or `min`.
        let known = |left: f64, right: f64| (!left.is_nan() && !right.is_nan()).then_some((left, right));
        match (term.kind(), term.parts()) {
            (Kind::Arithmetic(operator), [left, right]) => {
                known(self.operand(left, env), self.operand(right, env))
                    .map_or(f64::NAN, |(left, right)| apply(operator, left, right))
            }
            (Kind::Arithmetic(operator), [operand]) => apply(operator, self.operand(operand, env), 0.0),
            (Kind::Function(function), [_, args @ ..]) => {
                match (FUNCTIONS[usize::from(function)].run, args) {
                    (Function::OfNumber(run), [arg]) => run(self.operand(arg, env)),
                    (Function::Extremum(pick), [left, right]) => {
                        known(self.operand(left, env), self.operand(right, env))
                            .map_or(f64::NAN, |(left, right)| pick(left, right))
                    }
                    _ => f64::NAN,
                }
            }
            _ => f64::NAN,
        }
    }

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
                    Some(operand) if operand.stem().is_variable() || operand.kind().is_evaluated() => term,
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
