//! The top level of an agent file: beliefs, rules, goals, plans and directives.

use super::{Parsed, Parser};
use crate::ast::{Clause, Literal, Name, Plan, Rule, Trigger};
use crate::token::Kind;
use crate::{Change, Diagnostic, Span, Subject, TriggerKind};

/// After this many, the rest are most likely echoes, or the file is not a program.
const MAX_ERRORS: usize = 20;

impl<'s> Parser<'s> {
    pub(super) fn file(&mut self) -> Vec<Clause<'s>> {
        let mut clauses = self.clauses();
        while self.at_block_end() {
            let error = Diagnostic::error("this `{ end }` closes nothing").at(self.ahead(1).span, "");
            self.diagnostics.push(error.hint("open the block with `{ begin ... }`"));
            self.position += 3;
            clauses.extend(self.clauses());
        }
        clauses
    }

    fn at_block_end(&self) -> bool {
        self.at(Kind::OpenBrace)
            && self.text_of(self.ahead(1).span) == "end"
            && self.ahead(2).kind == Kind::CloseBrace
    }

    fn clauses(&mut self) -> Vec<Clause<'s>> {
        let mut clauses = Vec::new();
        while !self.at(Kind::End) && !self.at_block_end() {
            let start = self.position;
            match self.clause() {
                Ok(clause) => clauses.push(clause),
                Err(error) => {
                    self.diagnostics.push(*error);
                    self.recover(start);
                }
            }
        }
        clauses
    }

    /// Skips to where the next clause seems to begin.
    fn recover(&mut self, start: usize) {
        self.step_nesting = None;
        if self.diagnostics.iter().filter(|found| found.is_error()).count() >= MAX_ERRORS {
            self.position = self.tokens.len() - 1;
        }
        while !self.at(Kind::End) {
            let after_stop = self.position > start && self.tokens[self.position - 1].kind == Kind::Stop;
            if self.position > start
                && self.peek().starts_line
                && (after_stop || self.at_plan() || self.at_declaration())
            {
                return;
            }
            self.take();
        }
    }

    /// What comes next can only be a plan.
    pub(super) fn at_plan(&self) -> bool {
        match self.peek().kind {
            Kind::At | Kind::Caret => true,
            Kind::Plus | Kind::Minus => matches!(self.ahead(1).kind, Kind::Bang | Kind::Question),
            _ => false,
        }
    }

    /// Two words on one line start no clause or step of Jason's.
    pub(super) fn at_declaration(&self) -> bool {
        let next = self.ahead(1);
        self.at(Kind::Atom)
            && matches!(next.kind, Kind::Atom | Kind::Variable | Kind::Tilde)
            && !next.starts_line
            && !self.text_of(next.span).starts_with('.')
    }

    fn declaration(&mut self) -> Parsed<Clause<'s>> {
        let span = self.take().span;
        let (keyword, literal) = (Name { text: self.text_of(span), span }, self.literal()?);
        let trigger = Trigger { kind: TriggerKind::BELIEVE, span: literal.span, literal };
        self.steps_are_formulas = keyword.text == "temporal";
        let plan = self.after_trigger(span, None, trigger);
        self.steps_are_formulas = false;
        let plan = plan?;
        if self.at(Kind::Neck) || self.at(Kind::Unify) {
            let hint = "a declaration is like `percept seen(X) : near(X).` or `param size(30).`";
            return Err(self.unexpected("`:`, `<-` or `.`").hint(hint).into());
        }
        self.end_plan(&plan)?;
        Ok(Clause::Declaration { keyword, plan: plan.into() })
    }

    fn clause(&mut self) -> Parsed<Clause<'s>> {
        let clause = match self.peek().kind {
            Kind::OpenBrace => return self.directive(),
            Kind::Atom if self.at_declaration() => return self.declaration(),
            Kind::At | Kind::Plus | Kind::Minus | Kind::Caret => {
                return self.plan().map(|plan| Clause::Plan(plan.into()));
            }
            Kind::Bang => {
                self.take();
                Clause::Goal(self.head("goal")?)
            }
            Kind::Atom | Kind::Variable | Kind::Tilde | Kind::Scope => {
                let head = self.head("belief")?;
                if self.eat(Kind::Neck) {
                    Clause::Rule(Rule { head, body: self.formula()? })
                } else {
                    Clause::Belief(head)
                }
            }
            _ => return Err(self.unexpected("a belief, a rule, a goal or a plan")),
        };
        let hint = match (&clause, self.peek().kind) {
            (Clause::Rule(_), Kind::Comma) => "conditions are joined by `&`",
            (Clause::Belief(head), Kind::Colon) if matches!(head.name.text, "stop" | "event") => {
                "a name follows the keyword, as in `stop done : ...`"
            }
            (_, Kind::Arrow | Kind::Colon) => "a plan starts with a sign, as in `+!goal` or `+belief`",
            _ => "",
        };
        self.full_stop("`.`", hint)?;
        Ok(clause)
    }

    fn head(&mut self, role: &str) -> Parsed<Literal<'s>> {
        let head = self.literal()?;
        let (title, hint) = if head.name.is_variable() {
            (format!("a variable cannot be a {role}"), "start its name with a lower-case letter")
        } else if head.name.is_dotted() {
            (
                format!("an internal action cannot be a {role}"),
                "steps are separated by `;`, and `.` ends the plan",
            )
        } else {
            return Ok(head);
        };
        Err(Diagnostic::error(title).at(head.span, "").hint(hint).into())
    }

    fn full_stop(&mut self, wanted: &str, hint: &str) -> Parsed<()> {
        let next = self.peek();
        match next.kind {
            Kind::Stop => self.position += 1,
            // In `a(1).b(2).` the lexer sees the name `.b`.
            Kind::Atom
                if next.span.start == self.previous().end && self.text_of(next.span).starts_with('.') =>
            {
                self.tokens[self.position].span.start += 1;
            }
            _ if !hint.is_empty() => return Err(self.unexpected(wanted).hint(hint).into()),
            Kind::Invalid => return Err(self.unexpected(wanted)),
            _ if next.starts_line => return Err(missing_full_stop(self.previous())),
            _ => return Err(self.unexpected(wanted)),
        }
        Ok(())
    }

    fn directive(&mut self) -> Parsed<Clause<'s>> {
        let opening = self.take().span;
        let has_block = self.at_word("begin") && self.eat(Kind::Atom);
        let head = self.literal()?;
        self.close(Kind::CloseBrace, "`}`", opening)?;
        let mut block = None;
        if has_block {
            block = Some(self.nested(|parser| Ok(parser.clauses()))?);
            if !self.at_block_end() {
                let error = Diagnostic::error("this block is never closed").at(head.span, "");
                return Err(error.hint("end it with `{ end }`").into());
            }
            self.position += 3;
        }
        self.eat(Kind::Stop);
        Ok(Clause::Directive { head, block })
    }

    fn end_plan(&mut self, plan: &Plan) -> Parsed<()> {
        let (wanted, hint) = match (plan.body.is_empty(), self.peek().kind) {
            (true, Kind::Comma) => ("`<-` or `.`", "conditions are joined by `&`"),
            (true, Kind::Neck) => ("`<-` or `.`", "a plan's body follows `<-`; `:-` is for rules"),
            (true, _) => ("`<-` or `.`", ""),
            (false, Kind::Comma) => ("`;` or `.`", "steps are separated by `;`"),
            (false, _) => ("`;` or `.`", ""),
        };
        self.full_stop(wanted, hint)
    }

    pub(super) fn plan(&mut self) -> Parsed<Plan<'s>> {
        let mut plan = self.plan_without_stop()?;
        self.end_plan(&plan)?;
        let opens_plans = matches!(
            self.ahead(1).kind,
            Kind::At | Kind::Plus | Kind::Minus | Kind::Caret | Kind::CloseBrace
        );
        if self.at(Kind::OpenBrace) && opens_plans {
            let opening = self.take().span;
            while !self.at(Kind::CloseBrace) && !self.at(Kind::End) {
                plan.subplans.push(self.nested(Self::plan)?);
            }
            self.close(Kind::CloseBrace, "`}`", opening)?;
        }
        Ok(plan)
    }

    pub(super) fn plan_without_stop(&mut self) -> Parsed<Plan<'s>> {
        let start = self.peek().span;
        let label = self.eat(Kind::At).then(|| self.label()).transpose()?;
        let trigger = self.trigger()?;
        self.after_trigger(start, label, trigger)
    }

    fn after_trigger(
        &mut self,
        start: Span,
        label: Option<Literal<'s>>,
        trigger: Trigger<'s>,
    ) -> Parsed<Plan<'s>> {
        let context = self.eat(Kind::Colon).then(|| self.formula()).transpose()?;
        let goal_condition = self.eat(Kind::GoalCondition).then(|| self.formula()).transpose()?;
        let body = if self.eat(Kind::Arrow) { self.body()? } else { Vec::new() };
        Ok(Plan { label, trigger, context, goal_condition, body, subplans: Vec::new(), start })
    }

    fn label(&mut self) -> Parsed<Literal<'s>> {
        if !self.at(Kind::OpenList) {
            return self.literal();
        }
        let span = self.previous();
        let (name, annots) = (Name { text: "", span }, self.list()?);
        Ok(Literal { namespace: None, negated: false, name, args: Vec::new(), annots, span })
    }

    pub(super) fn trigger(&mut self) -> Parsed<Trigger<'s>> {
        let start = self.peek().span;
        let change = match self.peek().kind {
            Kind::Plus => Change::Added,
            Kind::Minus => Change::Removed,
            Kind::Caret => Change::State,
            _ => return Err(self.unexpected("a trigger, such as `+!goal` or `+belief`")),
        };
        self.take();
        let subject = if self.eat(Kind::Bang) {
            Subject::Goal
        } else if self.eat(Kind::Question) {
            Subject::Test
        } else {
            Subject::Belief
        };
        let literal = self.literal()?;
        Ok(Trigger { kind: TriggerKind::new(change, subject), span: start.to(literal.span), literal })
    }
}

pub(super) fn missing_full_stop(last: Span) -> Box<Diagnostic> {
    let error = Diagnostic::error("a full stop is missing").at(last, "put `.` after this");
    error.hint("every belief, rule, goal and plan ends with `.`").into()
}
