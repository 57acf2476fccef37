//! The steps of a plan, compiled. Each takes one reasoning cycle, as in Jason; jumps take none.

use std::sync::Arc;

use mopsus_logic::{Annots, Compiler, Kind, Operand, Pred, Query, Statement, Term, atom};
use mopsus_syntax::{Prefix, with_stack};

/// The place of a step in its body.
pub(crate) type Pc = u32;
/// Past the last step.
pub(crate) const END: Pc = Pc::MAX;

#[derive(Debug)]
pub(crate) struct Body {
    pub steps: Box<[Step]>,
    pub entry: Pc,
}

#[derive(Debug)]
pub(crate) struct Step {
    pub action: Action,
    pub next: Pc,
    /// The step after it as written. Only an `if` has another as `next`.
    pub after: Pc,
    /// The body from this step on, as far as the end of its block.
    pub source: Term,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Action {
    /// `apart` steps start an intention of their own for their event.
    Achieve {
        goal: Subject,
        apart: bool,
    },
    /// `goal` is raised if the query fails, when it is one literal.
    Test {
        query: Query,
        goal: Option<Subject>,
    },
    Add {
        belief: Subject,
        at_end: bool,
        apart: bool,
    },
    Delete {
        belief: Subject,
        apart: bool,
    },
    Replace(Subject),
    Internal(Query),
    Constraint(Query),
    /// An action on the environment.
    External(Subject),
    /// A variable, which holds what to do.
    Variable(Term),
    /// `next` is the other branch.
    If {
        condition: Query,
        then: Pc,
    },
    /// The loop's body ends at a `Repeat`.
    While {
        condition: Query,
        body: Pc,
    },
    For {
        condition: Arc<Query>,
        body: Pc,
    },
    /// Goes round the loop that starts at this step again.
    Repeat(Pc),
    /// Each branch ends at a `Join`.
    Fork {
        all: bool,
        branches: Box<[Pc]>,
    },
    Join,
}

/// The literal that a step is about.
#[derive(Debug)]
pub(crate) struct Subject {
    /// Calls the functions in it that read state.
    pub prelude: Option<Query>,
    pub operand: Operand,
    /// The predicate and the annotations, if they are known now. The operand is then bare.
    pub fixed: Option<(Pred, Annots)>,
    /// The operand's arguments, if it is fixed and has neither a prelude nor annotations.
    pub args: Option<Box<[Operand]>>,
    /// Functions that came out of quoted code run now. Code that is written as a goal's argument stays quoted.
    pub runs_deferred_calls: bool,
}

impl Subject {
    fn compile(literal: &Term, is_belief: bool, compiler: &mut Compiler) -> Subject {
        let (template, prelude) = compiler.template(literal);
        let is_fixed = template.is_literal()
            && !template.name().is_open()
            && template.annots_tail().is_none()
            && !template.annots().iter().any(Term::is_open);
        if !is_fixed {
            let operand = Operand::new(template);
            return Subject { prelude, operand, fixed: None, args: None, runs_deferred_calls: true };
        }
        let fixed = Some((compiler.predicates.intern(&template), Annots::of(&template).or_own_source()));
        let is_simple = prelude.is_none() && template.annots().is_empty();
        let args = is_simple.then(|| template.args().iter().cloned().map(Operand::new).collect());
        let operand = Operand::new(template.bare().clone());
        Subject { prelude, operand, fixed, args, runs_deferred_calls: is_belief }
    }
}

impl Body {
    pub fn compile(body: &Term, compiler: &mut Compiler) -> Body {
        let mut builder = Builder { steps: Vec::new(), compiler };
        let entry = builder.block(body, END);
        Body { steps: builder.steps.into(), entry }
    }
}

struct Builder<'a, 'c> {
    steps: Vec<Step>,
    compiler: &'a mut Compiler<'c>,
}

impl Builder<'_, '_> {
    /// Compiles steps that go on to `after`, and gives the place of the first.
    fn block(&mut self, body: &Term, after: Pc) -> Pc {
        let (first, sources) = (self.steps.len(), body.steps().collect::<Vec<_>>());
        for (position, &source) in (1..).zip(&sources) {
            self.reserve(source, if position == sources.len() { after } else { (first + position) as Pc });
        }
        for (pc, source) in (first..).zip(&sources) {
            self.compiler.span = source.span();
            self.steps[pc].action = with_stack(|| self.action(source, pc as Pc));
        }
        if sources.is_empty() { after } else { first as Pc }
    }

    fn reserve(&mut self, source: &Term, next: Pc) -> Pc {
        self.steps.push(Step { action: Action::Join, next, after: next, source: source.clone() });
        self.steps.len() as Pc - 1
    }

    fn action(&mut self, source: &Term, pc: Pc) -> Action {
        let (prefix, operand, _) = source.as_step().expect("a block holds steps");
        let compiler = &mut *self.compiler;
        let is_belief =
            !matches!(prefix, Prefix::Achieve | Prefix::AchieveApart | Prefix::Test | Prefix::None);
        let mut subject = || Subject::compile(operand, is_belief, compiler);
        match prefix {
            Prefix::Achieve | Prefix::AchieveApart => {
                Action::Achieve { goal: subject(), apart: prefix == Prefix::AchieveApart }
            }
            Prefix::Add | Prefix::AddLast | Prefix::AddApart => Action::Add {
                belief: subject(),
                at_end: prefix == Prefix::AddLast,
                apart: prefix == Prefix::AddApart,
            },
            Prefix::Delete | Prefix::DeleteApart => {
                Action::Delete { belief: subject(), apart: prefix == Prefix::DeleteApart }
            }
            Prefix::Replace => Action::Replace(subject()),
            Prefix::Test => {
                let goal = (operand.is_literal() || operand.stem().is_variable()).then(subject);
                Action::Test { query: compiler.condition(operand), goal }
            }
            Prefix::None if operand.stem().is_variable() => Action::Variable(operand.clone()),
            Prefix::None if operand.is_internal_action() => self
                .statement(operand, pc)
                .unwrap_or_else(|| Action::Internal(self.compiler.action_step(operand))),
            Prefix::None if matches!(operand.kind(), Kind::Function(_)) => {
                let call = Term::structure(&operand.parts()[0], operand.parts()[1..].iter().cloned());
                Action::Internal(compiler.action_step(&call))
            }
            Prefix::None if operand.is_literal() && operand != atom!("true") => Action::External(subject()),
            Prefix::None => Action::Constraint(compiler.condition(operand)),
        }
    }

    fn statement(&mut self, call: &Term, pc: Pc) -> Option<Action> {
        let Step { next, ref source, .. } = self.steps[pc as usize];
        let source = source.clone();
        let looping = |this: &mut Self, condition: &Term, body: &Term| {
            let (condition, repeat) = (this.compiler.condition(condition), this.reserve(&source, next));
            this.steps[repeat as usize].action = Action::Repeat(pc);
            (condition, this.block(body, repeat))
        };
        Some(match Statement::of(call)? {
            Statement::If { condition, then, otherwise } => {
                let (condition, then) = (self.compiler.condition(condition), self.block(&then, next));
                self.steps[pc as usize].next =
                    otherwise.map_or(next, |otherwise| self.block(&otherwise, next));
                Action::If { condition, then }
            }
            Statement::While { condition, body } => {
                let (condition, body) = looping(self, condition, &body);
                Action::While { condition, body }
            }
            Statement::For { condition, body } => {
                let (condition, body) = looping(self, condition, &body);
                Action::For { condition: condition.into(), body }
            }
            Statement::Fork { all, branches } => {
                let join = self.reserve(&source, next);
                Action::Fork {
                    all,
                    branches: branches.iter().map(|branch| self.block(branch, join)).collect(),
                }
            }
        })
    }
}
