//! Finds a state that satisfies the rules and the obligations, by trying choices in order and undoing those that fail.

use indexmap::{IndexMap, IndexSet};
use mopsus_logic::{Asker, Exceeded, Inquiry, Kind, Term};
use mopsus_syntax::{Diagnostic, with_stack};

use super::future::Future;
use super::{Declared, State, momentary};
use crate::policy::Done;

/// How many states foresight has to choose from.
const MOST_STATES: usize = 16;
/// How many calls of the limit on steps one formula counts for.
const CALLS: u64 = 300;

/// A formula's place in the queue for being satisfied: lower is older.
type Age = usize;

/// A state in the making. Its truths are in the store meanwhile.
#[derive(Clone, Default)]
struct Draft {
    /// Every formula that it has taken on.
    seen: IndexSet<Term>,
    truths: Vec<Term>,
    /// Denials, which a later truth may break.
    denials: Vec<Term>,
    choices: Vec<(Term, Age)>,
    /// What is left for the next state. With each goes what would release it from that, by holding in this one.
    carried: IndexMap<Term, (Age, Option<Term>)>,
}

struct Search<'a, 'b> {
    asker: &'a mut Asker<'b>,
    declared: &'a Declared,
    states: Vec<State>,
    most: usize,
    visits: u64,
}

/// Best first. There is at most one unless it `wants_more`.
pub(super) fn states(
    asker: &mut Asker,
    declared: &Declared,
    obligations: Vec<Term>,
    wants_more: bool,
) -> Done<Vec<State>> {
    asker.tentatively(|asker| {
        let most = if wants_more { MOST_STATES } else { 1 };
        let mut search = Search { asker, declared, states: Vec::new(), most, visits: 0 };
        search.extend(Draft::default(), obligations).map(|()| search.states)
    })
}

impl Search<'_, '_> {
    fn holds(&mut self, condition: &Term) -> bool {
        self.asker.solution(condition).is_some()
    }

    /// Adds the states that follow from a draft that takes on `formulas`.
    fn extend(&mut self, mut draft: Draft, formulas: Vec<Term>) -> Done<()> {
        if self.states.len() >= self.most || self.asker.machine.exceeded.is_some() {
            return Ok(());
        }
        let mark = self.asker.memory.mark();
        let done = match self.propagate(&mut draft, formulas) {
            Ok(true) => with_stack(|| self.choose(draft)),
            failed => failed.map(drop),
        };
        self.asker.memory.undo_to(mark);
        done
    }

    /// Draws every conclusion that needs no choice. Tells whether they agree.
    fn propagate(&mut self, draft: &mut Draft, mut formulas: Vec<Term>) -> Done<bool> {
        loop {
            for formula in formulas {
                if !self.take_on(draft, &formula)? {
                    return Ok(false);
                }
            }
            formulas = self.declared.early.iter().flat_map(|rule| self.fire(rule, draft)).collect();
            if formulas.is_empty() {
                return Ok(draft.denials.iter().all(|denial| self.holds(denial)));
            }
        }
    }

    /// What a rule calls for that is new. It need look no further than a contradiction.
    fn fire(&mut self, rule: &Inquiry, draft: &Draft) -> Vec<Term> {
        let mut called = Vec::new();
        self.asker.each(rule, &[], |formula| {
            let is_false = formula == Term::truth(false);
            called.extend((!draft.seen.contains(&formula)).then_some(formula));
            !is_false
        });
        called
    }

    /// Tells whether the formula can still hold.
    fn take_on(&mut self, draft: &mut Draft, formula: &Term) -> Done<bool> {
        let (machine, (age, is_new)) = (&mut *self.asker.machine, draft.seen.insert_full(formula.clone()));
        self.visits += 1;
        if self.visits > machine.limits.steps / CALLS {
            let bound = machine.limits.steps / CALLS;
            machine.exceed(Exceeded { what: "formulas tried for one state", bound, flag: "--max-steps" });
            return Ok(false);
        }
        match Future::of(formula) {
            _ if !is_new => {}
            Future::Both(parts) => {
                return Ok(with_stack(|| self.take_on(draft, &parts[0]))?
                    && with_stack(|| self.take_on(draft, &parts[1]))?);
            }
            Future::Either | Future::Until { .. } => draft.choices.push((formula.clone(), age)),
            Future::Next(later) => draft.carried.entry(later.clone()).or_insert((age, None)).1 = None,
            Future::Always(kept) => {
                // It goes behind the eventualities that it gives rise to, which thus keep their ages.
                draft.carried.insert(formula.clone(), (Age::MAX, None));
                return with_stack(|| self.take_on(draft, kept));
            }
            Future::Now if formula.kind() == Kind::Not => draft.denials.push(formula.clone()),
            Future::Now if !self.declared.owns(formula) => return Ok(self.holds(formula)),
            Future::Now if formula.is_open() => {
                let error = Diagnostic::error(format!(
                    "`{formula}` cannot be made true, as it has an unbound variable"
                ));
                return Err(error
                    .at(self.declared.span, "in a rule of this mind")
                    .hint("its condition must bind it")
                    .into());
            }
            Future::Now if self.holds(&crate::knowledge::opposite(formula)) => return Ok(false),
            Future::Now => {
                let store = &mut self.asker.memory.store;
                store.add(&mut momentary(formula, store), true);
                draft.truths.push(formula.clone());
            }
        }
        Ok(true)
    }

    /// Eventualities go first, the oldest of them first, then other choices, and then the late rules one by one.
    fn choose(&mut self, mut draft: Draft) -> Done<()> {
        let urgency = |(formula, age): &(Term, Age)| {
            (!matches!(Future::of(formula), Future::Until { is_weak: false, .. }), *age)
        };
        let Some(place) = (0..draft.choices.len()).min_by_key(|&place| urgency(&draft.choices[place])) else {
            let late = self.declared.late.iter().find_map(|rule| self.fire(rule, &draft).into_iter().next());
            if let Some(formula) = late {
                return self.extend(draft, vec![formula]);
            }
            self.finish(draft);
            return Ok(());
        };
        let (formula, age) = draft.choices.swap_remove(place);
        // Each is a formula, and what to wait for if it only puts this one off.
        let mut ways: Vec<(&Term, Option<&Term>)> = match Future::of(&formula) {
            Future::Until { kept, awaited, is_weak } if is_weak && !self.holds(awaited) => {
                vec![(kept, Some(awaited)), (awaited, None)]
            }
            Future::Until { kept, awaited, .. } => vec![(awaited, None), (kept, Some(awaited))],
            _ => formula.operands(Kind::Or).map(|disjunct| (disjunct, None)).collect(),
        };
        if formula.kind() == Kind::Or {
            ways.sort_by_cached_key(|(disjunct, _)| !self.holds(disjunct));
        }
        for (way, awaited) in ways {
            let mut draft = draft.clone();
            if awaited.is_some() {
                draft.carried.entry(formula.clone()).or_insert((age, awaited.cloned()));
            }
            self.extend(draft, vec![way.clone()])?;
        }
        Ok(())
    }

    fn finish(&mut self, Draft { truths, mut carried, .. }: Draft) {
        carried.retain(|_, (_, release)| !release.as_ref().is_some_and(|awaited| self.holds(awaited)));
        carried.sort_by_key(|_, (age, _)| *age);
        let history = self.declared.tables.iter().flat_map(|table| self.asker.all(table, &[])).collect();
        let state = State { truths, obligations: carried.into_keys().collect(), history };
        self.states.extend((!self.states.contains(&state)).then_some(state));
    }
}
