//! The steps of a plan's body.

use super::clause::missing_full_stop;
use super::{Parsed, Parser};
use crate::ast::{Expr, ExprKind, Step, StepKind};
use crate::token::Kind;
use crate::{Diagnostic, Prefix, Span};

impl<'s> Parser<'s> {
    pub(super) fn body(&mut self) -> Parsed<Vec<Step<'s>>> {
        let mut steps = Vec::new();
        // Where a line ended with no `;`, which Jason 2 allowed.
        let mut omission = None;
        loop {
            let (start, before) = (self.position, self.previous());
            let is_statement = self.at_statement();
            let after_new_line = !steps.is_empty() && self.peek().starts_line;
            steps.extend(if is_statement { vec![self.statement()?] } else { self.fork(false)? });
            let was_a_head = matches!(self.peek().kind, Kind::Colon | Kind::Arrow | Kind::Neck);
            if was_a_head && after_new_line {
                self.position = start;
                return Err(missing_full_stop(before));
            }
            if let Some(span) = omission.take() {
                let warning =
                    Diagnostic::warning("a `;` is missing between two steps").at(span, "put `;` after this");
                self.diagnostics.push(warning.hint("if the plan ends here, put `.` instead"));
            }
            let separated = self.eat(Kind::Semicolon) || is_statement;
            if !self.at_step() || !(separated || self.peek().starts_line) {
                return Ok(steps);
            }
            omission = (!separated).then(|| self.previous());
        }
    }

    fn at_step(&self) -> bool {
        use Kind::*;
        let starts_step = matches!(
            self.peek().kind,
            Atom | Variable | Number | String | Not | Open | OpenList | OpenBrace | Scope | Tilde
        ) || matches!(self.peek().kind, Bang | DoubleBang | Question | Plus | Minus);
        starts_step && !self.at_declaration() && !self.at_plan()
    }

    fn at_statement(&self) -> bool {
        ["if", "for", "while"].iter().any(|word| self.at_word(word))
    }

    fn statement(&mut self) -> Parsed<Step<'s>> {
        let keyword = self.take().span;
        let opening = self.expect(Kind::Open, "`(` and a condition")?;
        let condition = self.nested(Self::formula)?;
        let span = keyword.to(self.close(Kind::Close, "`)`", opening)?);
        let body = self.block()?;
        let kind = match self.text_of(keyword) {
            "for" => StepKind::For { condition, body },
            "while" => StepKind::While { condition, body },
            _ => StepKind::If { condition, then: body, otherwise: self.otherwise()? },
        };
        Ok(Step { kind, span })
    }

    fn otherwise(&mut self) -> Parsed<Option<Vec<Step<'s>>>> {
        if self.at_word("else") {
            self.take();
            if !self.at_word("if") {
                return self.block().map(Some);
            }
        } else if !self.at_word("elif") {
            return Ok(None);
        }
        Ok(Some(vec![self.nested(Self::statement)?]))
    }

    fn block(&mut self) -> Parsed<Vec<Step<'s>>> {
        let opening = self.expect(Kind::OpenBrace, "`{`")?;
        let steps = if self.at(Kind::CloseBrace) { Vec::new() } else { self.nested(Self::body)? };
        self.close(Kind::CloseBrace, "`;` or `}`", opening)?;
        Ok(steps)
    }

    /// Branches joined by `|&|` if `all` is set, else by `|||`, which binds less tightly.
    fn fork(&mut self, all: bool) -> Parsed<Vec<Step<'s>>> {
        let start = self.peek().span;
        let mut branches = if all {
            self.separated(Kind::ForkAll, Self::simple_steps)?
        } else {
            self.separated(Kind::ForkAny, |parser| parser.fork(true))?
        };
        if branches.len() == 1 {
            return Ok(branches.remove(0));
        }
        Ok(vec![Step { kind: StepKind::Fork { all, branches }, span: start.to(self.previous()) }])
    }

    /// One step, or several in parentheses.
    fn simple_steps(&mut self) -> Parsed<Vec<Step<'s>>> {
        let start = self.peek().span;
        if self.at(Kind::Open) && !self.steps_are_formulas && self.parentheses_hold_steps() {
            self.take();
            let steps = self.nested(Self::body)?;
            self.close(Kind::Close, "`)`", start)?;
            return Ok(steps);
        }
        let prefix = self.prefix();
        let outer = self.step_nesting.replace(self.nesting);
        let operand = match prefix {
            Prefix::Achieve | Prefix::AchieveApart => self.literal_expr(),
            _ => self.formula(),
        };
        self.step_nesting = outer;
        let operand = operand?;
        let span = start.to(self.previous());
        self.diagnostics.extend(check_step(prefix, &operand, span)?.filter(|_| !self.steps_are_formulas));
        Ok(vec![Step { kind: StepKind::Simple(prefix, operand), span }])
    }

    /// Tells `(!a; b)` from `(X + 1) > 2`, by whether an operator follows.
    fn parentheses_hold_steps(&self) -> bool {
        use Kind::*;
        let mut open = 0;
        let closing = self.tokens[self.position..].iter().position(|token| {
            open += i32::from(token.kind == Open) - i32::from(token.kind == Close);
            open == 0 || token.kind == Stop
        });
        let after = self.ahead(closing.map_or(0, |closing| closing + 1));
        let continues = matches!(after.kind, Plus | Minus | Star | DoubleStar | Slash | Div | Mod);
        !(continues && !after.starts_line || super::expr::relation(after.kind).is_some())
    }

    fn prefix(&mut self) -> Prefix {
        let (prefix, length) = match (self.peek().kind, self.ahead(1).kind) {
            (Kind::Bang, _) => (Prefix::Achieve, 1),
            (Kind::DoubleBang, _) => (Prefix::AchieveApart, 1),
            (Kind::Question, _) => (Prefix::Test, 1),
            (Kind::Plus, Kind::Plus) => (Prefix::AddApart, 2),
            (Kind::Plus, Kind::Less) => (Prefix::Add, 2),
            (Kind::Plus, Kind::Greater) => (Prefix::AddLast, 2),
            (Kind::Plus, _) => (Prefix::Add, 1),
            (Kind::Minus, Kind::Plus) => (Prefix::Replace, 2),
            (Kind::Minus, Kind::Minus) => (Prefix::DeleteApart, 2),
            (Kind::Minus, _) => (Prefix::Delete, 1),
            _ => (Prefix::None, 0),
        };
        self.position += length;
        prefix
    }
}

/// Gives a warning for a step that Jason loads, but cannot run.
fn check_step(prefix: Prefix, operand: &Expr, span: Span) -> Parsed<Option<Diagnostic>> {
    use ExprKind::{And, Literal, Not, Or, Plan, Relation, Rule};
    let hint = match (prefix, &operand.kind) {
        (Prefix::None, Literal(_) | Relation(..)) => return Ok(None),
        (_, Literal(literal)) if literal.name.is_dotted() => "an internal action takes no sign before it",
        (_, Literal(_) | Rule(_)) => return Ok(None),
        (Prefix::Test, Relation(..) | And(_) | Or(_) | Not(_)) => return Ok(None),
        (Prefix::Add | Prefix::AddLast | Prefix::Delete, Plan(_)) => return Ok(None),
        (Prefix::None, And(_) | Or(_) | Not(_)) => {
            let warning = Diagnostic::warning("this step is a condition").at(span, "it is run as a test");
            return Ok(Some(
                warning.hint("to test a condition, write `?( ... )`; steps are separated by `;`"),
            ));
        }
        _ => "a step is an action, `!goal`, `?belief`, `+belief`, `-belief` or a relation such as `X = 1`",
    };
    Err(Diagnostic::error("this cannot be a step of a plan").at(span, "").hint(hint).into())
}
