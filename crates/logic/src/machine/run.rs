//! The loop that runs instructions, and goes back to a choice when one fails.

use std::sync::Arc;

use mopsus_syntax::{Relation, Span};

use super::choice::{Alternative, Choice, Pc, Place};
use super::rows::Site;
use super::{Blame, Host, Machine};
use crate::compile::Op;
use crate::store::clash;
use crate::term::Word;
use crate::{Compiler, Kind, Memory, Query, Term};

/// How many steps pass between looks at the limits.
const REFUEL: u64 = 1 << 16;

/// Lends out a copy of `at`, so that the loop's own never needs an address and stays in registers.
#[inline(always)]
fn aside(at: &mut Place, work: impl FnOnce(&mut Place) -> bool) -> bool {
    let mut lent = Place { ..*at };
    let holds = work(&mut lent);
    *at = lent;
    holds
}

impl Machine {
    /// Runs a query from `start`, in a clause whose slots begin at `env`, or else from the latest choice.
    /// It stops at the next solution.
    pub(super) fn run(
        &mut self,
        start: Option<Pc>,
        env: u32,
        memory: &mut Memory,
        host: &mut dyn Host,
    ) -> bool {
        self.granted = REFUEL.min(self.limits.steps);
        self.fuel = self.granted as u32;
        let mut at = Place { pc: start.unwrap_or(Pc::NOWHERE), env, caller: 0 };
        let mut holds = start.is_some();
        loop {
            if !holds {
                match self.backtrack(memory, host) {
                    Some(place) => at = place,
                    None => return false,
                }
            }
            let (here, env) = (at.pc, at.env);
            at.pc = here.plus(1);
            holds = match here.op() {
                Op::Call { pred, args, annotated, last } => {
                    let site = Site { pred: *pred, annotated: annotated.as_ref(), last: *last };
                    self.step() && self.call(site, args, env, &mut at, &memory.store)
                }
                Op::CallTerm(goal) => {
                    self.step() && aside(&mut at, |at| self.call_term(goal, at, memory, host))
                }
                Op::Perform(body) => self.step() && aside(&mut at, |at| self.perform(body, at, memory, host)),
                Op::Blame { span, is_cause } => self.assign_blame(*span, *is_cause),
                Op::Reach(span) => {
                    self.blame.span = self.blame.span.max(*span);
                    true
                }
                Op::Builtin(call) => self.step() && self.start_builtin(call, at, memory, host),
                Op::Fault { fault, is_step } => self.report(fault.clone(), *is_step),
                Op::Compare(relation, left, right) => {
                    let (left, right) = (self.operand::<true>(left, env), self.operand::<true>(right, env));
                    relates(*relation, &left, &right, memory)
                }
                Op::Unify(left, right) => {
                    let right = self.operand::<false>(right, env);
                    self.unify(left, env, &right, 0)
                }
                Op::Or(offset) => {
                    self.offer(Place { pc: here.plus(*offset), ..at }, Alternative::Branch);
                    self.step()
                }
                Op::Guard(offset) => {
                    self.offer(Place { pc: here.plus(*offset), ..at }, Alternative::Guard);
                    true
                }
                Op::Commit => {
                    self.cut_to_guard();
                    true
                }
                Op::Jump(offset) => {
                    at.pc = here.plus(*offset);
                    true
                }
                Op::Settle => {
                    self.settle_within(memory, host);
                    true
                }
                Op::Fail => false,
                Op::Gather(offset) => {
                    self.offer(Place { pc: here.plus(*offset), ..at }, Alternative::Branch);
                    self.open_bag();
                    true
                }
                Op::Collect(aggregate, template) => {
                    self.collect(*aggregate, template, env);
                    false
                }
                Op::Finish(aggregate, result) => self.close_bag(*aggregate, result, env),
                Op::Proceed if at.caller == 0 => return true,
                Op::Proceed => {
                    at = self.leave_clause(at.caller);
                    true
                }
            };
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, memory: &mut Memory, host: &mut dyn Host) -> Option<Place> {
        loop {
            let (mut at, alternative) = self.take_choice()?;
            let holds = match alternative {
                Alternative::Branch | Alternative::Guard => true,
                Alternative::Rows { goal, row, rank } => {
                    self.resume_rows(goal, row, rank, &mut at, &memory.store)
                }
                Alternative::LiveRows(rows) => {
                    aside(&mut at, |at| self.resume_live_rows(*rows, at, &memory.store))
                }
                Alternative::Subsets(subsets) => self.try_subsets(subsets, at),
                Alternative::Predicates { literal, next } => {
                    aside(&mut at, |at| self.try_predicates(literal, next, at, &memory.store))
                }
                Alternative::Members { pattern, list } => self.try_members(pattern, list, at),
                Alternative::Retry { args, state } => {
                    self.step() && self.retry_builtin(args, state, at, memory, host)
                }
            };
            if holds {
                return Some(at);
            }
        }
    }

    /// Counts a step. Once a limit is passed, it drops every choice and fails.
    #[inline(always)]
    fn step(&mut self) -> bool {
        if self.fuel == 0 && !self.refuel() {
            return false;
        }
        self.fuel -= 1;
        true
    }

    #[cold]
    fn refuel(&mut self) -> bool {
        let stacks = &self.stacks;
        let gathered: usize = stacks.bags.iter().map(|bag| bag.items.len()).sum();
        let in_stacks =
            stacks.cells.len() * 8 + stacks.trail.len() * 4 + stacks.choices.len() * size_of::<Choice>();
        let held_back = self.notices.last().map_or(0, |last| self.notices.len() * (64 + last.text().len()));
        // A vector may take twice what it holds, and a term about 64 bytes.
        if 2 * in_stacks + held_back + 64 * (stacks.kept.len() + gathered) + 1024 * stacks.code.len()
            > self.limits.memory_bytes()
        {
            self.exceed(self.limits.too_large());
        } else if self.granted >= self.limits.steps {
            self.exceed(self.limits.too_many_steps());
        }
        if self.exceeded.is_some() {
            let step = |choice: Choice| {
                if let Op::Blame { span, .. } = choice.place.pc.op() { Some(*span) } else { None }
            };
            let innermost = self.stacks.choices.drain(..).rev().filter_map(step).find(|span| span.file != 0);
            self.blame.span = innermost.unwrap_or(self.blame.span);
            return false;
        }
        self.fuel = REFUEL.min(self.limits.steps - self.granted) as u32;
        self.granted += u64::from(self.fuel);
        true
    }

    /// Moves `at` into a clause, which returns to where `at` was, or to its caller if `last` is set.
    #[inline(always)]
    pub(super) fn enter_clause(&mut self, pc: Pc, env: u32, last: bool, at: &mut Place) {
        if !last {
            self.stacks.returns.push(*at);
            at.caller = self.stacks.returns.len() as u32;
            if at.caller > self.limits.depth {
                self.exceed(self.limits.too_deep());
            }
        }
        (at.pc, at.env) = (pc, env);
    }

    #[inline(always)]
    fn leave_clause(&mut self, caller: u32) -> Place {
        let stacks = &mut self.stacks;
        let place = stacks.returns[caller as usize - 1];
        if stacks.choices.last().is_none_or(|choice| choice.returns < caller) {
            stacks.returns.truncate(caller as usize - 1);
        }
        place
    }

    /// Anything but a plain literal is compiled on the spot.
    #[inline(never)]
    fn call_term(&mut self, goal: &Term, at: &mut Place, memory: &mut Memory, host: &mut dyn Host) -> bool {
        let goal = self.resolve(goal, at.env);
        if goal.name().is_open() && (goal.is_literal() || goal.stem().is_variable()) {
            self.reads = u64::MAX;
            return self.try_predicates(goal, 0, at, &memory.store);
        }
        if goal.is_literal() && !goal.is_internal_action() && !goal.is_truth_value() {
            return self.call_literal(goal, at, &memory.store);
        }
        self.enter_new_code(at, memory, host, |compiler| compiler.condition(&goal))
    }

    #[inline(never)]
    fn perform(&mut self, body: &Term, at: &mut Place, memory: &mut Memory, host: &mut dyn Host) -> bool {
        let body = self.resolve(body, at.env);
        self.enter_new_code(at, memory, host, |compiler| compiler.resolved_steps(&body))
    }

    fn enter_new_code(
        &mut self,
        at: &mut Place,
        memory: &mut Memory,
        host: &mut dyn Host,
        compile: impl FnOnce(&mut Compiler) -> Query,
    ) -> bool {
        let cells = self.stacks.cells.len() as u32;
        let mut compiler = Compiler::new(&mut memory.store.predicates, host.catalog(), cells);
        let query = Arc::new(compile(&mut compiler));
        self.grow(compiler.slots() - cells);
        self.enter_clause(Pc::start(&query), 0, false, at);
        self.stacks.code.push(query);
        true
    }

    /// Always fails.
    #[cold]
    fn assign_blame(&mut self, span: Span, is_cause: bool) -> bool {
        if is_cause || self.blame.span == Span::default() {
            self.blame = Blame { span, fault: self.fault.take() };
        }
        false
    }

    #[inline(never)]
    fn try_members(&mut self, pattern: Word, list: Word, at: Place) -> bool {
        let mut hopeful =
            list.suffixes().filter(|rest| rest.as_cons().is_some_and(|(item, _)| !clash(&pattern, item)));
        let Some((item, rest)) = hopeful.next().and_then(Term::as_cons) else { return false };
        if rest.as_cons().is_some() {
            self.offer(at, Alternative::Members { pattern, list: Word::of(rest) });
        }
        self.unify(&pattern, 0, item, 0)
    }
}

#[inline(always)]
pub(super) fn relates(relation: Relation, left: &Term, right: &Term, memory: &Memory) -> bool {
    let (Some(left), Some(right)) = (left.as_number(), right.as_number()) else {
        return compare_terms(relation, Word::of(left), Word::of(right), memory);
    };
    // As in Jason, NaN is not equal to, below or above anything, yet it is "at most" and "at least".
    let (below, above) = (left < right, left > right);
    match relation {
        Relation::Equal => left == right,
        Relation::Different => left != right,
        Relation::Less => below,
        Relation::Greater => above,
        Relation::AtMost => !above,
        _ => !below,
    }
}

#[inline(never)]
fn compare_terms(relation: Relation, left: Word, right: Word, memory: &Memory) -> bool {
    let (left, right): (&Term, &Term) = (&left, &right);
    let equal = || match (left.kind(), right.kind()) {
        (Kind::Object, Kind::Object) => memory.snapshot(left) == memory.snapshot(right),
        _ => left == right,
    };
    match relation {
        Relation::Equal => equal(),
        Relation::Different => !equal(),
        Relation::Less => left < right,
        Relation::Greater => left > right,
        Relation::AtMost => left <= right,
        _ => left >= right,
    }
}
