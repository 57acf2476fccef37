//! A recursive-descent parser. This file holds its cursor; the grammar is in the modules.

mod body;
mod clause;
mod expr;

use crate::ast::{Clause, Expr, Plan, Trigger};
use crate::token::{Kind, Token, explain_invalid, tokenize};
use crate::{Diagnostic, Source, Span, with_stack};

/// How deep brackets and operators may nest in source text.
const MAX_NESTING: u32 = 2_000;

pub(crate) type Parsed<T> = Result<T, Box<Diagnostic>>;

/// Parses an agent file. A clause with an error is left out, and parsing goes on after it.
pub fn parse_agent(source: &'static Source) -> (Vec<Clause<'static>>, Vec<Diagnostic>) {
    let mut parser = Parser::for_file(source);
    let clauses = parser.file();
    (clauses, parser.diagnostics)
}

pub fn parse_term(text: &str) -> Parsed<Expr<'_>> {
    Parser::whole(text, Parser::formula)
}

/// Parses any number of terms, with commas between them.
pub fn parse_terms(text: &str) -> Parsed<Vec<Expr<'_>>> {
    Parser::whole(text, |parser| {
        if parser.at(Kind::End) { Ok(Vec::new()) } else { parser.separated(Kind::Comma, Parser::formula) }
    })
}

/// Parses any number of plans.
pub fn parse_plans(text: &str) -> Parsed<Vec<Plan<'_>>> {
    Parser::whole(text, |parser| {
        std::iter::from_fn(|| (!parser.at(Kind::End)).then(|| parser.plan())).collect()
    })
}

pub fn parse_trigger(text: &str) -> Parsed<Trigger<'_>> {
    Parser::whole(text, Parser::trigger)
}

pub(crate) struct Parser<'s> {
    text: &'s str,
    tokens: Vec<Token>,
    position: usize,
    nesting: u32,
    /// The nesting at which the current step of a body began. Only there can a new line end it.
    step_nesting: Option<u32>,
    /// As they are in a `temporal` rule.
    steps_are_formulas: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'s> Parser<'s> {
    fn new(text: &'s str, file: u32, damaged: bool) -> Self {
        let tokens = tokenize(text, file, damaged);
        Parser {
            text,
            tokens,
            position: 0,
            nesting: 0,
            step_nesting: None,
            steps_are_formulas: false,
            diagnostics: Vec::new(),
        }
    }

    pub fn for_file(source: &'s Source) -> Self {
        Parser::new(&source.text, source.id, source.damaged)
    }

    fn whole<T>(text: &'s str, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut parser = Parser::new(text, 0, false);
        let parsed = rule(&mut parser)?;
        parser.expect(Kind::End, "the end")?;
        Ok(parsed)
    }

    pub fn peek(&self) -> Token {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub fn text_of(&self, span: Span) -> &'s str {
        &self.text[span.range()]
    }

    /// The span of the token last taken.
    pub fn previous(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    pub fn at(&self, kind: Kind) -> bool {
        self.peek().kind == kind
    }

    pub fn at_word(&self, word: &str) -> bool {
        self.text_of(self.peek().span) == word
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        self.position += usize::from(found && kind != Kind::End);
        found
    }

    pub fn expect(&mut self, kind: Kind, wanted: &str) -> Parsed<Span> {
        if self.at(kind) { Ok(self.take().span) } else { Err(self.unexpected(wanted)) }
    }

    /// Takes the bracket that closes the one at `opening`.
    fn close(&mut self, kind: Kind, wanted: &str, opening: Span) -> Parsed<Span> {
        let blame_bracket = !self.at(Kind::Invalid);
        self.expect(kind, wanted)
            .map_err(|error| if blame_bracket { error.at(opening, "to close this").into() } else { error })
    }

    pub fn unexpected(&self, wanted: &str) -> Box<Diagnostic> {
        let Token { kind, span, .. } = self.peek();
        let found = self.text_of(span);
        let error = match kind {
            Kind::Invalid => return explain_invalid(found, span).into(),
            Kind::End => {
                Diagnostic::error(format!("expected {wanted}, but the text ends")).at(self.previous(), "")
            }
            _ => Diagnostic::error(format!("expected {wanted}, found `{found}`")).at(span, ""),
        };
        let pair = Span { start: self.previous().start, ..span }.to(self.ahead(1).span);
        let nearby = self.text_of(pair);
        let borrowed =
            BORROWED_OPERATORS.iter().find(|(wrong, _)| nearby.contains(wrong) && wrong.contains(found));
        borrowed.into_iter().fold(error, |error, (_, hint)| error.hint(*hint)).into()
    }

    pub fn separated<T>(&mut self, separator: Kind, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.check_nesting(1)?;
        self.nesting += 1;
        let parsed = if self.nesting.is_multiple_of(8) { with_stack(|| rule(self)) } else { rule(self) };
        self.nesting -= 1;
        parsed
    }

    fn check_nesting(&self, more: u32) -> Parsed<()> {
        if self.nesting + more <= MAX_NESTING {
            return Ok(());
        }
        let error = Diagnostic::error(format!("this is nested more than {MAX_NESTING} levels deep"));
        Err(error.at(self.peek().span, "").hint("build it in parts, or use a list").into())
    }
}

/// Operators that people bring from other languages.
const BORROWED_OPERATORS: [(&str, &str); 7] = [
    ("!=", "\"not equal\" is written `\\==`"),
    ("\\=", "\"not equal\" is written `\\==`"),
    ("=<", "\"at most\" is written `<=`"),
    ("=>", "\"at least\" is written `>=`"),
    ("&&", "\"and\" is written `&`"),
    ("||", "\"or\" is written `|`"),
    ("->", "a plan's body follows `<-`"),
];
