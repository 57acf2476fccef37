//! Templates, with their usual shapes worked out beforehand.

use mopsus_syntax::Arithmetic;

use crate::builtins::{FUNCTIONS, Function};
use crate::{Kind, Term, Variable};

/// Deeper templates are left to the machine's general walk, which guards the native stack.
pub(super) const SHALLOW: u16 = 24;

/// A term to be built.
#[derive(Debug)]
pub struct Operand {
    pub(crate) shape: Shape,
    pub template: Term,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Shape {
    Constant,
    Slot(Variable),
    /// Arithmetic that builds nothing, so long as it meets only numbers.
    Formula(Box<Formula>),
    Structure(Box<[Operand]>),
    Cons(Box<[Operand; 2]>),
    Other,
}

#[derive(Debug)]
pub(crate) struct Formula {
    pub operation: Operation,
    pub left: Factor,
    pub right: Factor,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Operation {
    Arithmetic(Arithmetic),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Factor {
    Number(f64),
    Slot(u32),
    Formula(Box<Formula>),
}

impl Operand {
    pub fn new(template: Term) -> Operand {
        let shape = match (template.kind(), template.parts()) {
            _ if !template.is_open() => Shape::Constant,
            _ if template.depth() > SHALLOW => Shape::Other,
            (Kind::Structure, parts) => Shape::Structure(parts.iter().cloned().map(Operand::new).collect()),
            (Kind::Cons, [head, tail]) if template.suffixes().nth(SHALLOW.into()).is_none() => {
                Shape::Cons(Box::new([head.clone(), tail.clone()].map(Operand::new)))
            }
            _ => template
                .as_variable()
                .map(Shape::Slot)
                .or_else(|| formula(&template).map(Shape::Formula))
                .unwrap_or(Shape::Other),
        };
        Operand { shape, template }
    }
}

fn formula(term: &Term) -> Option<Box<Formula>> {
    let (operation, operands) = match (term.kind(), term.parts()) {
        (Kind::Arithmetic(operator), operands) => (Operation::Arithmetic(operator), operands),
        (Kind::Function(function), [_, args @ ..]) => match (FUNCTIONS[usize::from(function)].run, args) {
            (Function::OfNumber(run), _) => (Operation::Unary(run), args),
            (Function::Extremum(pick), [_, _]) => (Operation::Binary(pick), args),
            _ => return None,
        },
        _ => return None,
    };
    let right = operands.get(1).map_or(Some(Factor::Number(0.0)), factor)?;
    Some(Box::new(Formula { operation, left: factor(operands.first()?)?, right }))
}

fn factor(term: &Term) -> Option<Factor> {
    match term.kind() {
        Kind::Number => term.as_number().map(Factor::Number),
        Kind::Variable => term.as_variable().map(|variable| Factor::Slot(variable.index)),
        Kind::Function(function) if term.parts().len() == 1 => {
            FUNCTIONS[usize::from(function)].run.apply(&[]).ok()?.map(Factor::Number)
        }
        _ => formula(term).map(Factor::Formula),
    }
}
