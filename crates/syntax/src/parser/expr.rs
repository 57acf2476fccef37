//! Conditions, arithmetic and terms, from the loosest operator to the tightest.

use super::{Parsed, Parser};
use crate::ast::{Expr, ExprKind, List, Literal, Name, Rule, Step, StepKind};
use crate::token::{Kind, unquote};
use crate::{Arithmetic, Diagnostic, Prefix, Relation, Span};

impl<'s> Parser<'s> {
    pub(super) fn formula(&mut self) -> Parsed<Expr<'s>> {
        self.chain(Kind::Bar, Self::conjunction, ExprKind::Or)
    }

    fn conjunction(&mut self) -> Parsed<Expr<'s>> {
        self.chain(Kind::And, Self::negation, ExprKind::And)
    }

    fn chain(
        &mut self,
        operator: Kind,
        operand: fn(&mut Self) -> Parsed<Expr<'s>>,
        join: fn(Vec<Expr<'s>>) -> ExprKind<'s>,
    ) -> Parsed<Expr<'s>> {
        let first = operand(self)?;
        if !self.eat(operator) {
            return Ok(first);
        }
        let start = first.span;
        let mut operands = self.separated(operator, operand)?;
        operands.insert(0, first);
        Ok(self.ending_here(start, join(operands)))
    }

    fn ending_here(&self, start: Span, kind: ExprKind<'s>) -> Expr<'s> {
        Expr { kind, span: start.to(self.previous()) }
    }

    fn negation(&mut self) -> Parsed<Expr<'s>> {
        let start = self.peek().span;
        if self.eat(Kind::Not) {
            let denied = self.nested(Self::negation)?;
            return Ok(self.ending_here(start, ExprKind::Not(denied.into())));
        }
        let left = self.arithmetic(0)?;
        let Some(relation) = relation(self.peek().kind) else { return Ok(left) };
        self.take();
        let right = self.arithmetic(0)?;
        Ok(self.ending_here(start, ExprKind::Relation(relation, Box::new([left, right]))))
    }

    /// An expression whose operators bind at least as tightly as `floor`.
    fn arithmetic(&mut self, floor: u8) -> Parsed<Expr<'s>> {
        let mut left = self.signed()?;
        let mut length = 0;
        while let Some((operator, strength)) = binary(self.peek().kind) {
            if strength < floor || self.sign_starts_next_step() {
                break;
            }
            length += 1;
            self.check_nesting(length)?;
            self.take();
            let right = match operator {
                Arithmetic::Power => self.nested(|parser| parser.arithmetic(strength))?,
                _ => self.arithmetic(strength + 1)?,
            };
            left = self.operation(left.span, operator, vec![left, right])?;
        }
        Ok(left)
    }

    /// Tells `+belief` or `+!goal` on a new line from a sum that goes on there.
    fn sign_starts_next_step(&self) -> bool {
        if !self.peek().starts_line || !matches!(self.peek().kind, Kind::Plus | Kind::Minus) {
            return false;
        }
        let next = self.ahead(1);
        let changes_belief = match next.kind {
            Kind::Atom => !self.text_of(next.span).contains('.'),
            Kind::Plus | Kind::Minus => next.span.start == self.peek().span.end,
            Kind::Tilde | Kind::Greater | Kind::Less | Kind::OpenBrace | Kind::Scope => true,
            _ => false,
        };
        self.at_plan() || changes_belief && self.step_nesting.is_none_or(|start| start == self.nesting)
    }

    fn operation(&self, start: Span, operator: Arithmetic, operands: Vec<Expr<'s>>) -> Parsed<Expr<'s>> {
        if let Some(wrong) = operands.iter().find(|operand| !may_be_number(operand)) {
            let error = Diagnostic::error(format!("`{}` needs numbers", operator.symbol().trim()));
            let hint = match wrong.kind {
                ExprKind::String(_) | ExprKind::List(_) => "`.concat` joins strings and lists",
                _ => "variables start with a capital letter, and steps are separated by `;`",
            };
            return Err(error.at(wrong.span, "this is not a number").hint(hint).into());
        }
        Ok(self.ending_here(start, ExprKind::Arithmetic(operator, operands)))
    }

    fn signed(&mut self) -> Parsed<Expr<'s>> {
        let start = self.peek().span;
        if !self.eat(Kind::Minus) {
            self.eat(Kind::Plus);
            return self.primary();
        }
        match self.primary()? {
            Expr { kind: ExprKind::Number(value), .. } => {
                Ok(self.ending_here(start, ExprKind::Number(-value)))
            }
            operand => self.operation(start, Arithmetic::Negate, vec![operand]),
        }
    }

    fn primary(&mut self) -> Parsed<Expr<'s>> {
        let start = self.peek().span;
        let kind = match self.peek().kind {
            Kind::Number => {
                self.take();
                ExprKind::Number(self.text_of(start).parse().expect("the lexer accepts only numbers"))
            }
            Kind::String => {
                self.take();
                ExprKind::String(unquote(self.text_of(start)))
            }
            Kind::OpenList => ExprKind::List(self.list()?),
            Kind::Open => {
                self.take();
                let inner = self.nested(Self::formula)?;
                self.close(Kind::Close, "`)`", start)?;
                inner.kind
            }
            Kind::OpenBrace => {
                self.take();
                let inner = self.nested(Self::quoted_code)?;
                self.close(Kind::CloseBrace, "`}`", start)?;
                inner
            }
            Kind::Atom | Kind::Variable | Kind::Tilde | Kind::Scope => return self.literal_expr(),
            _ => return Err(self.unexpected("a term")),
        };
        Ok(self.ending_here(start, kind))
    }

    /// What braces can hold: a trigger, a plan, a rule or a body.
    fn quoted_code(&mut self) -> Parsed<ExprKind<'s>> {
        let start = self.position;
        if self.at(Kind::CloseBrace) {
            return Ok(ExprKind::Body(Vec::new()));
        }
        if !self.at_plan() {
            let mut steps = self.body()?;
            if steps.len() == 1 && self.at(Kind::Neck) {
                return self.quoted_rule(steps.remove(0));
            }
            if !matches!(self.peek().kind, Kind::Colon | Kind::Arrow | Kind::GoalCondition) {
                return Ok(ExprKind::Body(steps));
            }
            self.position = start;
        }
        let plan = self.plan_without_stop()?;
        let is_trigger = plan.label.is_none() && self.previous().end == plan.trigger.span.end;
        Ok(if is_trigger { ExprKind::Trigger(plan.trigger.into()) } else { ExprKind::Plan(plan.into()) })
    }

    fn quoted_rule(&mut self, head: Step<'s>) -> Parsed<ExprKind<'s>> {
        let StepKind::Simple(Prefix::None, Expr { kind: ExprKind::Literal(head), .. }) = head.kind else {
            return Err(Diagnostic::error("the head of a rule must be a literal").at(head.span, "").into());
        };
        self.take();
        Ok(ExprKind::Rule(Rule { head: *head, body: self.formula()? }.into()))
    }

    pub(super) fn list(&mut self) -> Parsed<List<'s>> {
        let opening = self.take().span;
        let list = self.nested(|parser| {
            let mut list = List::default();
            if !parser.at(Kind::CloseList) && !parser.at(Kind::Bar) {
                list.items = parser.separated(Kind::Comma, Self::conjunction)?;
            }
            if parser.eat(Kind::Bar) {
                if !parser.at(Kind::Variable) && !parser.at(Kind::OpenList) {
                    return Err(parser.unexpected("a variable or a list after `|`"));
                }
                list.tail = Some(parser.primary()?.into());
            }
            Ok(list)
        })?;
        self.close(Kind::CloseList, "`,` or `]`", opening)?;
        Ok(list)
    }

    pub(super) fn literal_expr(&mut self) -> Parsed<Expr<'s>> {
        let literal = self.literal()?;
        Ok(Expr { span: literal.span, kind: ExprKind::Literal(literal.into()) })
    }

    pub(super) fn literal(&mut self) -> Parsed<Literal<'s>> {
        let start = self.peek().span;
        let namespace = if self.at(Kind::Scope) {
            Some(Name { text: "this_ns", span: start })
        } else {
            (self.ahead(1).kind == Kind::Scope).then(|| self.name()).transpose()?
        };
        self.eat(Kind::Scope);
        let negated = self.eat(Kind::Tilde);
        let name = self.name()?;
        let mut args = Vec::new();
        if self.at(Kind::Open) {
            if name.is_variable() {
                let error = Diagnostic::error("a variable cannot have arguments").at(name.span, "");
                return Err(error.hint("start the name with a lower-case letter").into());
            }
            let opening = self.take().span;
            if self.at(Kind::Close) {
                return Err(self
                    .unexpected("an argument")
                    .hint("with no arguments, leave out the `()`")
                    .into());
            }
            args = self.nested(|parser| parser.separated(Kind::Comma, Self::formula))?;
            self.close(Kind::Close, "`,` or `)`", opening)?;
        }
        let annotated = self.at(Kind::OpenList) && !name.is_dotted();
        let annots = if annotated { self.list()? } else { List::default() };
        Ok(Literal { namespace, negated, name, args, annots, span: start.to(self.previous()) })
    }

    fn name(&mut self) -> Parsed<Name<'s>> {
        if !self.at(Kind::Atom) && !self.at(Kind::Variable) {
            return Err(self.unexpected("a name"));
        }
        let span = self.take().span;
        Ok(Name { text: self.text_of(span), span })
    }
}

fn may_be_number(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Arithmetic(..) => true,
        ExprKind::Literal(literal) => literal.name.is_variable() || literal.name.is_dotted(),
        _ => false,
    }
}

fn binary(kind: Kind) -> Option<(Arithmetic, u8)> {
    Some(match kind {
        Kind::Plus => (Arithmetic::Add, 0),
        Kind::Minus => (Arithmetic::Subtract, 0),
        Kind::Star => (Arithmetic::Multiply, 1),
        Kind::Slash => (Arithmetic::Divide, 1),
        Kind::Div => (Arithmetic::Quotient, 1),
        Kind::Mod => (Arithmetic::Remainder, 1),
        Kind::DoubleStar => (Arithmetic::Power, 2),
        _ => return None,
    })
}

pub(super) fn relation(kind: Kind) -> Option<Relation> {
    Some(match kind {
        Kind::Less => Relation::Less,
        Kind::AtMost => Relation::AtMost,
        Kind::Greater => Relation::Greater,
        Kind::AtLeast => Relation::AtLeast,
        Kind::Equal => Relation::Equal,
        Kind::Different => Relation::Different,
        Kind::Unify => Relation::Unify,
        Kind::Parts => Relation::Parts,
        _ => return None,
    })
}
