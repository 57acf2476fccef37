//! Proves a literal from the rows of the store.

use smallvec::SmallVec;

use super::Machine;
use super::choice::{Alternative, Pc, Place};
use super::unify::Annotations;
use crate::store::{END, Table, clash};
use crate::term::Word;
use crate::{Annots, Head, Lookup, Operand, Pred, Row, Rule, Shared, Store, Term, Variable};

/// What is known of a call before its arguments are built. See [`crate::compile::Op::Call`].
pub(super) struct Site<'a> {
    pub pred: Pred,
    pub annotated: Option<&'a Term>,
    pub last: bool,
}

/// A call in progress. Its arguments are the cells from `args` to the top of the stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pred: Pred,
    args: u32,
    /// The whole literal, if it has annotations, and the start of its clause's slots.
    annotated: Option<Word>,
    env: u32,
    last: bool,
}

/// Where a `for` loop is in a table that may change under it.
///
/// Jason reads one row ahead. It thus visits that row even if it is then deleted, and sees rows added
/// at the end unless there was no row to read.
#[derive(Clone, Debug)]
pub(super) struct LiveRows {
    goal: Goal,
    /// The rank of the last row tried.
    rank: i64,
    /// The place and rank of the next row that could match.
    candidate: Option<(u32, i64)>,
    read_ahead: Option<(u32, i64, Row)>,
}

/// The ways to pick, from a fact's annotations, as many as a goal asks for.
#[derive(Clone, Debug)]
pub(super) struct Subsets {
    literal: Word,
    env: u32,
    annots: Annots,
    /// The next places to pick, rising, and all below `end`.
    picks: SmallVec<[usize; 2]>,
    end: usize,
}

impl Subsets {
    fn advance(&mut self) -> bool {
        let count = self.picks.len();
        let Some(movable) = (0..count).rfind(|&at| self.picks[at] + count - at < self.end) else {
            return false;
        };
        let first = self.picks[movable] + 1;
        self.picks[movable..].iter_mut().zip(first..).for_each(|(pick, place)| *pick = place);
        true
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn call(
        &mut self,
        site: Site,
        args: &[Operand],
        env: u32,
        at: &mut Place,
        store: &Store,
    ) -> bool {
        let goal = self.start_goal(site, env);
        for arg in args {
            let arg = self.operand::<false>(arg, env);
            self.stacks.cells.push(Some(arg));
        }
        self.look_up(goal, at, store)
    }

    #[inline(always)]
    fn start_goal(&self, Site { pred, annotated, last }: Site, env: u32) -> Goal {
        Goal { pred, args: self.stacks.cells.len() as u32, annotated: annotated.map(Word::of), env, last }
    }

    #[inline(always)]
    fn look_up(&mut self, goal: Goal, at: &mut Place, store: &Store) -> bool {
        self.reads |= goal.pred.bit();
        if self.watched & goal.pred.bit() != 0 {
            self.note_lookup(goal.pred, goal.args);
        }
        let Some(table) = store.table(goal.pred) else { return false };
        self.try_rows(goal, table, None, at)
    }

    #[inline(never)]
    fn note_lookup(&mut self, pred: Pred, args: u32) {
        let lookup = Lookup::new(pred, self.args(args));
        // A long query would otherwise fill the memory with repeats.
        if self.lookups.len() == self.lookups.capacity() && self.lookups.len() > 1000 {
            self.lookups.sort_unstable();
            self.lookups.dedup();
            self.lookups.reserve(self.lookups.len());
        }
        self.lookups.push(lookup);
    }

    /// `literal` is resolved, and its name is fixed.
    #[inline(never)]
    pub(super) fn call_literal(&mut self, literal: Word, at: &mut Place, store: &Store) -> bool {
        let pred = store.predicates.find(&literal);
        if pred == Pred::UNKNOWN {
            self.reads = u64::MAX;
        }
        let annotated = (literal.bare() != &*literal).then_some(&*literal);
        let goal = self.start_goal(Site { pred, annotated, last: false }, 0);
        self.stacks.cells.extend(literal.args().iter().map(|arg| Some(Word::of(arg))));
        self.look_up(goal, at, store)
    }

    pub(super) fn try_predicates(
        &mut self,
        literal: Word,
        next: usize,
        at: &mut Place,
        store: &Store,
    ) -> bool {
        let Some(pred) = store.preds().find(|pred| pred.index() >= next) else { return false };
        self.offer(*at, Alternative::Predicates { literal, next: pred.index() + 1 });
        let (name, arity) = store.predicates.describe(pred);
        let first = self.grow(arity as u32);
        let general = Term::structure(
            name,
            (first..first + arity as u32).map(|cell| Term::variable(Variable::anonymous(cell))),
        );
        let general = self.keep(general);
        self.unify(literal.bare(), 0, &general, 0) && {
            let literal = self.resolve(&literal, 0);
            self.call_literal(literal, at, store)
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn args(&self, first: u32) -> &[Term] {
        // SAFETY: arguments are pushed as values, and stay on top until a row has been chosen. No cell
        // that was pushed with a value is ever emptied, since only those that were empty are trailed.
        unsafe { Word::of_full_cells(&self.stacks.cells[first as usize..]) }
    }

    /// Tries `row` or, without one, the first that could match. No choice is left after the last such row.
    #[inline(always)]
    fn try_rows(&mut self, goal: Goal, table: &Table, row: Option<u32>, at: &mut Place) -> bool {
        // A lone row leaves no choice, so there is nothing to search for.
        let chosen = match (row, table.only()) {
            (None, Some(only)) => Some(only),
            _ => self.choose_row(goal, table, row, *at),
        };
        let Some(chosen) = chosen else { return false };
        self.try_row(goal, chosen, at)
    }

    #[inline(always)]
    fn choose_row<'t>(
        &mut self,
        goal: Goal,
        table: &'t Table,
        row: Option<u32>,
        at: Place,
    ) -> Option<&'t Row> {
        let search = table.search(self.args(goal.args));
        let row = match row {
            Some(row) => row,
            None => search.first(),
        };
        if row == END {
            return None;
        }
        let slot = table.slot(row);
        let next = search.after(row, slot);
        if self.stacks.is_live {
            self.offer_live_rows(goal, table, row, next, at);
        } else if next != END {
            self.offer(at, Alternative::Rows { goal, row: next, rank: table.slot(next).rank });
        }
        Some(&slot.row)
    }

    #[inline(always)]
    pub(super) fn resume_rows(
        &mut self,
        goal: Goal,
        row: u32,
        rank: i64,
        at: &mut Place,
        store: &Store,
    ) -> bool {
        let Some(table) = store.table(goal.pred) else { return false };
        let row = if table.slot(row).rank == rank {
            row
        } else {
            table.search(self.args(goal.args)).after_rank(rank)
        };
        self.try_rows(goal, table, Some(row), at)
    }

    #[inline(never)]
    fn offer_live_rows(&mut self, goal: Goal, table: &Table, row: u32, next: u32, at: Place) {
        let (rank, ahead) = (table.slot(row).rank, table.slot(row).next());
        if ahead != END {
            let candidate = (next != END).then(|| (next, table.slot(next).rank));
            let read_ahead = Some((ahead, table.slot(ahead).rank, table.slot(ahead).row.clone()));
            self.offer(at, Alternative::LiveRows(Box::new(LiveRows { goal, rank, candidate, read_ahead })));
        }
    }

    #[inline(never)]
    pub(super) fn resume_live_rows(&mut self, mut rows: LiveRows, at: &mut Place, store: &Store) -> bool {
        let goal = rows.goal;
        let Some(table) = store.table(goal.pred) else { return false };
        let is_there = |row: u32, rank: i64| table.slot(row).rank == rank;
        if let Some((.., deleted)) = rows.read_ahead.take_if(|(row, rank, _)| !is_there(*row, *rank)) {
            self.offer(*at, Alternative::LiveRows(Box::new(rows)));
            return self.try_row(goal, &deleted, at);
        }
        let row = match rows.candidate {
            Some((row, rank)) if is_there(row, rank) => row,
            _ => table.search(self.args(goal.args)).after_rank(rows.rank),
        };
        self.try_rows(goal, table, Some(row), at)
    }

    #[inline(always)]
    fn try_row(&mut self, goal: Goal, row: &Row, at: &mut Place) -> bool {
        match &row.rule {
            Some(rule) => self.try_rule(goal, rule, &row.annots, at),
            None => self.try_fact(goal, row, *at),
        }
    }

    #[inline(always)]
    fn try_fact(&mut self, goal: Goal, fact: &Row, at: Place) -> bool {
        let mut is_borrowed = false;
        for (cell, field) in (goal.args as usize..).zip(fact.term.args()) {
            match self.stacks.cells[cell] {
                Some(arg) if arg != Word::of(field) => {
                    is_borrowed |= field.is_counted();
                    if !self.unify(&arg, 0, field, 0) {
                        return false;
                    }
                }
                _ => {}
            }
        }
        if is_borrowed {
            self.keep(fact.term.clone());
        }
        goal.annotated.is_none_or(|literal| self.try_annots(literal, goal.env, &fact.annots, at))
    }

    #[inline(always)]
    fn try_rule(&mut self, goal: Goal, rule: &Shared<Rule>, annots: &Annots, at: &mut Place) -> bool {
        if let Shared::Counted(counted) = rule {
            self.stacks.code.push(counted.clone());
        }
        let (rule, env): (&Rule, _) = (rule, goal.args);
        if !self.match_head::<false>(&rule.head, rule.slots, env) {
            return false;
        }
        if let Some(literal) = goal.annotated
            && !self.try_all_annots(Annotations::of(&literal, goal.env), annots, env)
        {
            return false;
        }
        self.enter_clause(Pc::start(&rule.body), env, goal.last, at);
        true
    }

    /// Makes the arguments from cell `env` on the first of a clause's slots, adds the others, and matches
    /// its head but for annotations.
    #[inline(always)]
    pub(super) fn match_head<const IS_LEFT: bool>(&mut self, head: &Head, slots: u32, env: u32) -> bool {
        let args = &self.stacks.cells[env as usize..];
        for (slot, arg) in (0..).zip(args) {
            if arg.is_some_and(|arg| arg.is_foreign()) && !head.tests_slot(slot) {
                return false;
            }
        }
        self.grow(slots - args.len() as u32);
        for (slot, pattern) in &head.tests {
            let Some(arg) = self.stacks.cells[(env + slot) as usize] else { return false };
            if !self.match_pattern::<IS_LEFT>(pattern, env, arg) {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn try_annots(&mut self, literal: Word, env: u32, annots: &Annots, at: Place) -> bool {
        let wanted = Annotations::of(&literal, env);
        if wanted.tail.is_some() || annots.len() <= wanted.items.len() {
            return self.try_all_annots(wanted, annots, 0);
        }
        let (mut first, mut end) = (0, annots.len());
        if let [only] = wanted.items {
            // Whatever matches a ground annotation is that, perhaps with annotations of its own.
            let only = self.resolve(only, env);
            if !only.is_open() && only.depth() <= 1 {
                first = annots.partition_point(|annot| annot < &*only);
                end = first + annots[first..].iter().take_while(|annot| !clash(annot, &only)).count();
            }
        }
        let picks = (first..first + wanted.items.len()).collect();
        first < end
            && self.try_subsets(Box::new(Subsets { literal, env, annots: annots.clone(), picks, end }), at)
    }

    fn try_all_annots(&mut self, wanted: Annotations, annots: &[Term], env: u32) -> bool {
        for annot in annots {
            self.keep(annot.clone());
        }
        self.unify_annots(wanted, Annotations::listed(annots, env), 0)
    }

    #[inline(never)]
    pub(super) fn try_subsets(&mut self, mut subsets: Box<Subsets>, at: Place) -> bool {
        let (literal, env) = (subsets.literal, subsets.env);
        let picked: SmallVec<[Term; 2]> =
            subsets.picks.iter().map(|&place| subsets.annots[place].clone()).collect();
        if subsets.advance() {
            self.offer(at, Alternative::Subsets(subsets));
        }
        let picked: SmallVec<[Word; 2]> = picked.into_iter().map(|annot| self.keep(annot)).collect();
        self.unify_annots(Annotations::of(&literal, env), Annotations::listed(Word::as_terms(&picked), 0), 0)
    }
}
