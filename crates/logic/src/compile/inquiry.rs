//! A condition or a body that stands alone, with terms to be given and a term to give back.

use mopsus_syntax::{Diagnostic, Span, TriggerKind};

use super::{Compiler, Op, Query};
use crate::builtins::Catalog;
use crate::{Operand, Predicates, Term, Variable};

/// An [`crate::Asker`] runs it.
#[derive(Debug)]
pub struct Inquiry {
    pub(crate) query: Query,
    pub(crate) answer: Operand,
    /// The first hold what is given.
    pub(crate) slots: u32,
    pub span: Span,
}

/// Compiles the inquiries of one program. The terms of one inquiry are portable, in one numbering.
pub struct Inquiries<'a> {
    pub predicates: &'a mut Predicates,
    pub catalog: &'static Catalog,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl Inquiries<'_> {
    /// Matches what is given with `patterns`, and then gives `answer` for each solution of the conjuncts.
    pub fn condition<'t>(
        &mut self,
        patterns: &[&Term],
        conjuncts: impl IntoIterator<Item = (&'t Term, Span)>,
        answer: &Term,
        span: Span,
    ) -> Inquiry {
        self.compile(patterns, answer, span, |compiler| {
            for (conjunct, span) in conjuncts {
                let conjunct = compiler.renumber(conjunct).immortal();
                compiler.span = span;
                compiler.ops.push(Op::Reach(span));
                compiler.goal(&conjunct);
            }
        })
    }

    /// Matches what is given with `patterns`, and runs the body at once. It has a solution if no step fails.
    pub fn body(&mut self, patterns: &[&Term], body: &Term, span: Span) -> Inquiry {
        self.compile(patterns, &Term::nil(), span, |compiler| {
            let body = compiler.renumber(body).immortal();
            compiler.block(&body);
        })
    }

    /// Runs the plans for the addition of a fact that is given, and that matches `pattern`.
    pub fn reaction(&mut self, pattern: &Term, span: Span) -> Inquiry {
        self.compile(&[pattern], &Term::nil(), span, |compiler| {
            let fact = compiler.renumber(pattern);
            compiler.call_subroutine(TriggerKind::BELIEVE, &fact);
        })
    }

    fn compile(
        &mut self,
        patterns: &[&Term],
        answer: &Term,
        span: Span,
        emit: impl FnOnce(&mut Compiler),
    ) -> Inquiry {
        let mut compiler = Compiler::new(self.predicates, self.catalog, patterns.len() as u32);
        for (slot, pattern) in (0..).zip(patterns) {
            match pattern.as_variable().filter(|variable| !compiler.renumbered.contains_key(&variable.index))
            {
                Some(variable) => compiler.assign(variable, slot),
                None => {
                    let pattern = compiler.renumber(pattern).immortal();
                    compiler
                        .ops
                        .push(Op::Unify(pattern, Operand::new(Term::variable(Variable::anonymous(slot)))));
                }
            }
        }
        emit(&mut compiler);
        compiler.span = span;
        let answer = compiler.renumber(answer);
        let answer = Operand::new(compiler.hoist(&answer).immortal());
        self.diagnostics.append(&mut compiler.warnings);
        Inquiry { query: compiler.finish(), answer, slots: compiler.slots, span }
    }
}
