//! Settles the simplest heads and conditions on a frame where it lies, with no session.
//!
//! Most only look up a fact or two, compare numbers and bind ground values. Whatever would take more, such as a
//! rule, a second solution or a value with a variable in it, is [`Unsure`]: the frame is then as it was, and the
//! machine starts from the beginning.

use arrayvec::ArrayVec;

use super::arithmetic::evaluate;
use super::find;
use super::run::relates;
use crate::compile::{Op, Shape};
use crate::store::{END, Table, clash};
use crate::term::Word;
use crate::{Head, Kind, Memory, Operand, Query, Row, Term};

/// Only the machine can tell.
#[derive(Debug)]
pub struct Unsure;

type Verdict = Result<bool, Unsure>;

const MOST_ARGS: usize = 8;
const DEEPEST_PATTERN: u16 = 4;

impl Op {
    pub(crate) fn may_be_direct(&self) -> bool {
        let is_flat =
            |operand: &Operand| matches!(operand.shape, Shape::Constant | Shape::Slot(_) | Shape::Formula(_));
        match self {
            Op::Call { args, annotated, .. } => {
                annotated.is_none() && args.len() <= MOST_ARGS && args.iter().all(is_flat)
            }
            Op::Compare(_, left, right) => is_flat(left) && is_flat(right),
            Op::Unify(_, right) => is_flat(right),
            _ => matches!(self, Op::Guard(_) | Op::Commit | Op::Jump(_) | Op::Fail | Op::Proceed),
        }
    }
}

impl Operand {
    /// Its ground value, or the unbound variable of `frame` that it comes to.
    #[inline(always)]
    pub fn value_in(&self, frame: &[Option<Term>], env: u32) -> Result<Term, Unsure> {
        self.word_in(frame, env).map(Word::to_term)
    }

    #[inline(always)]
    fn word_in(&self, frame: &[Option<Term>], env: u32) -> Result<Word, Unsure> {
        let cells = Word::of_slots(frame);
        match &self.shape {
            Shape::Constant => Ok(Word::of(&self.template)),
            Shape::Slot(variable) => match find(cells, variable.index + env) {
                (cell, None) => Ok(Word::variable(variable.renumbered(cell))),
                (_, Some(value)) if value.is_open() => Err(Unsure),
                (_, Some(value)) => Ok(value),
            },
            Shape::Formula(formula) => {
                let value = evaluate(cells, formula, env);
                if value.is_nan() { Err(Unsure) } else { Ok(Word::number(value)) }
            }
            _ => Err(Unsure),
        }
    }
}

impl Query {
    /// Keeps the bindings of the first solution in `frame`.
    #[inline(always)]
    pub fn solve_directly(&self, frame: &mut [Option<Term>], env: u32, memory: &Memory) -> Verdict {
        if !self.may_be_direct {
            return Err(Unsure);
        }
        let mut direct = Direct::on(frame, env)?;
        let verdict = direct.prove(self.ops(), memory);
        direct.end(verdict).map(|bound| bound.is_some())
    }
}

impl Head {
    /// As [`super::Session::enter`] and then `context`, in a frame that has room for the plan's slots. If both
    /// hold, gives a bit for each slot bound.
    #[inline(always)]
    pub fn enter_directly(
        &self,
        context: Option<&Query>,
        annots: &[Term],
        frame: &mut [Option<Term>],
        env: u32,
        memory: &Memory,
    ) -> Result<Option<u64>, Unsure> {
        let mut direct = Direct::on(frame, env)?;
        let verdict = match (direct.enter(self, annots), context) {
            (Ok(true), Some(context)) => direct.prove(context.ops(), memory),
            (verdict, _) => verdict,
        };
        direct.end(verdict)
    }

    /// [`Head::enter_directly`] may be tried with it, on arguments that are all of the default namespace.
    pub fn may_be_direct(&self, context: Option<&Query>) -> bool {
        !self.is_wild && context.is_none_or(|context| context.may_be_direct)
    }
}

struct Direct<'a> {
    frame: &'a mut [Option<Term>],
    env: u32,
    /// A bit for each slot that it has bound.
    bound: u64,
}

/// Where to go on if what follows a `Guard` fails, and how things stood there.
struct Guard {
    otherwise: usize,
    bound: u64,
    has_choice: bool,
}

impl<'a> Direct<'a> {
    #[inline(always)]
    fn on(frame: &'a mut [Option<Term>], env: u32) -> Result<Self, Unsure> {
        if frame.len() > u64::BITS as usize { Err(Unsure) } else { Ok(Direct { frame, env, bound: 0 }) }
    }

    #[inline(always)]
    fn end(mut self, verdict: Verdict) -> Result<Option<u64>, Unsure> {
        if !matches!(verdict, Ok(true)) {
            self.undo_to(0);
        }
        verdict.map(|holds| holds.then_some(self.bound))
    }

    #[inline(always)]
    fn undo_to(&mut self, kept: u64) {
        while self.bound != kept {
            let slot = (self.bound ^ kept).trailing_zeros();
            self.frame[slot as usize] = None;
            self.bound ^= 1 << slot;
        }
    }

    #[inline(always)]
    fn enter(&mut self, head: &Head, annots: &[Term]) -> Verdict {
        for (slot, pattern) in &head.tests {
            let holds = match (find(Word::of_slots(self.frame), self.env + slot), &pattern.template) {
                ((_, Some(arg)), template) if !arg.is_open() => self.take_apart(template, &arg)?,
                ((cell, None), template) => self.fill(cell, template)?,
                _ => return Err(Unsure),
            };
            if !holds {
                return Ok(false);
            }
        }
        head.annotated.as_ref().map_or(Ok(true), |wanted| self.take_annotation(wanted, annots))
    }

    #[inline(never)]
    fn take_annotation(&mut self, literal: &Term, annots: &[Term]) -> Verdict {
        match (literal.annots(), literal.annots_tail(), annots) {
            ([wanted], None, [given]) if !given.is_open() => self.take_apart(wanted, given),
            _ => Err(Unsure),
        }
    }

    #[inline(always)]
    fn prove(&mut self, ops: &[Op], memory: &Memory) -> Verdict {
        let (mut next, mut has_choice, mut guard) = (0, false, None);
        loop {
            next += 1;
            let holds = match &ops[next - 1] {
                Op::Proceed => return Ok(true),
                Op::Call { pred, args, last, .. } => match memory.store.table(*pred) {
                    Some(table) => self.look_up(table, args, *last, &mut has_choice)?,
                    None => false,
                },
                Op::Compare(relation, left, right) => {
                    relates(*relation, &*self.ground(left)?, &*self.ground(right)?, memory)
                }
                Op::Unify(left, right) => self.take_apart(left, &*self.ground(right)?)?,
                Op::Guard(offset) if guard.is_none() => {
                    let (otherwise, has_choice) =
                        (next - 1 + *offset as usize, std::mem::take(&mut has_choice));
                    guard = Some(Guard { otherwise, bound: self.bound, has_choice });
                    true
                }
                Op::Commit => {
                    has_choice = guard.take().ok_or(Unsure)?.has_choice;
                    true
                }
                Op::Jump(offset) => {
                    next += *offset as usize - 1;
                    true
                }
                Op::Fail => false,
                _ => return Err(Unsure),
            };
            if !holds {
                if has_choice {
                    return Err(Unsure);
                }
                let Some(guard) = guard.take() else { return Ok(false) };
                self.undo_to(guard.bound);
                (next, has_choice) = (guard.otherwise, guard.has_choice);
            }
        }
    }

    /// Tries the first row that could match, and notes in `has_choice` if a failure might go back to another.
    #[inline(always)]
    fn look_up(&mut self, table: &Table, args: &[Operand], is_last: bool, has_choice: &mut bool) -> Verdict {
        if !table.is_plain {
            return Err(Unsure);
        }
        let row = match table.only() {
            Some(only) => only,
            None => {
                let Some((first, has_more)) = self.first_row(table, args, is_last)? else { return Ok(false) };
                *has_choice |= has_more;
                first
            }
        };
        for (arg, field) in args.iter().zip(row.term.args()) {
            let arg = arg.word_in(self.frame, self.env)?;
            let holds = match arg.as_variable() {
                Some(variable) => self.bind(variable.index, field),
                None => is_same(&arg, field)?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn first_row<'t>(
        &self,
        table: &'t Table,
        args: &[Operand],
        is_last: bool,
    ) -> Result<Option<(&'t Row, bool)>, Unsure> {
        let mut words = ArrayVec::<Word, MOST_ARGS>::new();
        for arg in args {
            words.push(arg.word_in(self.frame, self.env)?);
        }
        let search = table.search(Word::as_terms(&words));
        let first = search.first();
        let slot = (first != END).then(|| table.slot(first));
        Ok(slot.map(|slot| (&slot.row, is_last || search.after(first, slot) != END)))
    }

    #[inline(always)]
    fn ground(&self, operand: &Operand) -> Result<Word, Unsure> {
        operand
            .word_in(self.frame, self.env)
            .and_then(|word| if word.is_variable() { Err(Unsure) } else { Ok(word) })
    }

    /// Unifies a template with a ground value.
    #[inline(always)]
    fn take_apart(&mut self, template: &Term, value: &Term) -> Verdict {
        match template
            .as_variable()
            .map(|variable| find(Word::of_slots(self.frame), variable.index + self.env))
        {
            Some((cell, None)) => Ok(self.bind(cell, value)),
            Some((_, Some(held))) if held.is_open() => Err(Unsure),
            Some((_, Some(held))) => is_same(&held, value),
            None if template.is_open() => self.take_parts(template, value),
            None => is_same(template, value),
        }
    }

    #[inline(never)]
    fn take_parts(&mut self, template: &Term, value: &Term) -> Verdict {
        if clash(template, value) {
            return Ok(false);
        }
        let is_alike = matches!(
            (template.kind(), value.kind()),
            (Kind::Cons, Kind::Cons) | (Kind::Structure, Kind::Structure)
        );
        let is_short = || template.suffixes().nth(MOST_ARGS).is_none();
        if !is_alike || template.depth() > DEEPEST_PATTERN || !is_short() {
            return Err(Unsure);
        }
        for (part, field) in template.parts().iter().zip(value.parts()) {
            if !self.take_apart(part, field)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives an unbound cell the value of a template, if that is ground.
    #[inline(always)]
    fn fill(&mut self, cell: u32, template: &Term) -> Verdict {
        let held = |variable: crate::Variable| find(Word::of_slots(self.frame), variable.index + self.env).1;
        let value = template.as_variable().map_or(Some(Word::of(template)), held);
        value.filter(|value| !value.is_open()).map(|value| self.bind(cell, &value)).ok_or(Unsure)
    }

    #[inline(always)]
    fn bind(&mut self, cell: u32, value: &Term) -> bool {
        self.frame[cell as usize] = Some(value.clone());
        self.bound |= 1 << cell;
        !value.is_foreign()
    }
}

/// Ground terms that differ may still unify, by their annotations.
#[inline(always)]
fn is_same(one: &Term, other: &Term) -> Verdict {
    if clash(one, other) {
        Ok(false)
    } else if one == other {
        Ok(true)
    } else {
        Err(Unsure)
    }
}
