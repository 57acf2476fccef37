//! The syntax tree of an agent file. Names borrow from the text.

use crate::{Arithmetic, Prefix, Relation, Span, TriggerKind};

#[derive(Debug)]
pub enum Clause<'s> {
    Belief(Literal<'s>),
    Rule(Rule<'s>),
    Goal(Literal<'s>),
    Plan(Box<Plan<'s>>),
    /// `keyword head : condition <- body.` The head stands as the trigger of a belief.
    Declaration {
        keyword: Name<'s>,
        plan: Box<Plan<'s>>,
    },
    /// `{ head }`, or `{ begin head } block { end }`.
    Directive {
        head: Literal<'s>,
        block: Option<Vec<Clause<'s>>>,
    },
}

#[derive(Debug)]
pub struct Rule<'s> {
    pub head: Literal<'s>,
    pub body: Expr<'s>,
}

#[derive(Debug)]
pub struct Plan<'s> {
    /// The name is empty in `@[atomic]`.
    pub label: Option<Literal<'s>>,
    pub trigger: Trigger<'s>,
    pub context: Option<Expr<'s>>,
    pub goal_condition: Option<Expr<'s>>,
    pub body: Vec<Step<'s>>,
    pub subplans: Vec<Plan<'s>>,
    /// The label or, without one, the trigger.
    pub start: Span,
}

#[derive(Debug)]
pub struct Trigger<'s> {
    pub kind: TriggerKind,
    pub literal: Literal<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Step<'s> {
    pub kind: StepKind<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub enum StepKind<'s> {
    Simple(Prefix, Expr<'s>),
    If {
        condition: Expr<'s>,
        then: Vec<Step<'s>>,
        otherwise: Option<Vec<Step<'s>>>,
    },
    For {
        condition: Expr<'s>,
        body: Vec<Step<'s>>,
    },
    While {
        condition: Expr<'s>,
        body: Vec<Step<'s>>,
    },
    /// `|&|` if `all` is set, else `|||`.
    Fork {
        all: bool,
        branches: Vec<Vec<Step<'s>>>,
    },
}

#[derive(Debug)]
pub struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind<'s> {
    Number(f64),
    String(String),
    /// Atoms, structures and variables.
    Literal(Box<Literal<'s>>),
    List(List<'s>),
    Arithmetic(Arithmetic, Vec<Expr<'s>>),
    Relation(Relation, Box<[Expr<'s>; 2]>),
    Not(Box<Expr<'s>>),
    And(Vec<Expr<'s>>),
    Or(Vec<Expr<'s>>),
    Body(Vec<Step<'s>>),
    Trigger(Box<Trigger<'s>>),
    Plan(Box<Plan<'s>>),
    Rule(Box<Rule<'s>>),
}

#[derive(Debug, Default)]
pub struct List<'s> {
    pub items: Vec<Expr<'s>>,
    pub tail: Option<Box<Expr<'s>>>,
}

#[derive(Debug)]
pub struct Literal<'s> {
    /// What stands before `::`. A bare `::` is `this_ns`.
    pub namespace: Option<Name<'s>>,
    pub negated: bool,
    pub name: Name<'s>,
    pub args: Vec<Expr<'s>>,
    pub annots: List<'s>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

impl Name<'_> {
    pub fn is_variable(&self) -> bool {
        self.text.starts_with(|first: char| first == '_' || first.is_ascii_uppercase())
    }

    /// It names an internal action or a function: it has a dot, and no quotes.
    pub fn is_dotted(&self) -> bool {
        !self.text.starts_with('\'') && self.text.contains('.')
    }
}

impl<'s> Expr<'s> {
    pub fn as_literal(&self) -> Option<&Literal<'s>> {
        match &self.kind {
            ExprKind::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    pub fn as_string(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::String(text) => Some(text),
            _ => None,
        }
    }

    /// The operands of the outermost `&`, or the expression itself.
    pub fn conjuncts(&self) -> &[Expr<'s>] {
        match &self.kind {
            ExprKind::And(conjuncts) => conjuncts,
            _ => std::slice::from_ref(self),
        }
    }
}
