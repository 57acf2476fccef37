//! `if`, `for`, `while` and the forks, which as terms are internal actions whose arguments are bodies.

use mopsus_syntax::Prefix;

use crate::{Term, atom};

#[derive(Debug)]
pub enum Statement<'a> {
    If {
        condition: &'a Term,
        then: Term,
        otherwise: Option<Term>,
    },
    While {
        condition: &'a Term,
        body: Term,
    },
    For {
        condition: &'a Term,
        body: Term,
    },
    /// `|&|` if `all` is set, else `|||`.
    Fork {
        all: bool,
        branches: Vec<Term>,
    },
}

impl Statement<'_> {
    pub fn of(call: &Term) -> Option<Statement<'_>> {
        let (condition, blocks) = call.args().split_first()?;
        let blocks: Vec<Term> = blocks.iter().map(as_block).collect::<Option<_>>()?;
        Some(match (call.functor()?, &blocks[..]) {
            (".if_then_else", [then, otherwise @ ..]) if otherwise.len() <= 1 => {
                Statement::If { condition, then: then.clone(), otherwise: otherwise.first().cloned() }
            }
            (".loop", [body]) => Statement::While { condition, body: body.clone() },
            (".foreach", [body]) => Statement::For { condition, body: body.clone() },
            (".fork", [_, ..]) => Statement::Fork { all: condition == atom!("and"), branches: blocks },
            _ => return None,
        })
    }
}

/// A variable in the place of a body is a body of that one step.
fn as_block(arg: &Term) -> Option<Term> {
    match arg.is_variable() {
        true => Some(Term::step(Prefix::None, arg.clone(), Term::nil(), Term::nil())),
        false => arg.is_body().then(|| arg.clone()),
    }
}
