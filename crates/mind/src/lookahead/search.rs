//! The beam search. States are known by the digest of how they differ from the present, so each is imagined once,
//! and valued once for each level at which it is met.
//!
//! There is one store. It follows the path of the search only when a state there has yet to be expanded, and goes
//! back by its journal.

use std::ops::Range;

use mopsus_logic::{Asker, Digest, Mark, Term};
use mopsus_syntax::{Diagnostic, Span, with_stack};
use rustc_hash::FxHashMap;

use super::{Beam, Declared, Effort, Rated};
use crate::bdi::inspection::{Panel, brief};
use crate::policy::{Deed, Moment};

/// What an outcome or a value counts for against the memory limit.
const ENTRY_BYTES: usize = 250;
/// Scores that agree to this many digits tie, since sums differ with the order of their terms.
const PRECISION: f64 = 1e12;

/// The place of a state in [`Search::states`]. The present is 0.
type StateId = u32;
type Done<T> = Result<T, Box<Diagnostic>>;

struct State {
    digest: Digest,
    reward: f64,
}

/// An action in a state.
struct Choice {
    action: Term,
    outcomes: Range<usize>,
    /// Its expected value plus the next state's reward, and the same as the heuristics have it.
    utility: f64,
    score: f64,
    span: Span,
}

struct Outcome {
    /// The place of an operator, and its start. Without one, nothing changes.
    effects: Option<(usize, Term)>,
    chance: f64,
    state: StateId,
}

pub(super) struct Search<'a, 'b> {
    asker: &'a mut Asker<'b>,
    declared: &'a Declared,
    beam: &'a Beam,
    states: Vec<State>,
    by_digest: FxHashMap<Digest, StateId>,
    choices: Vec<Choice>,
    outcomes: Vec<Outcome>,
    /// By state and repertoire: the choices there, best score first.
    menus: FxHashMap<(StateId, u32), Range<usize>>,
    /// By state and level: the best sum of scores from there, and the choice that starts it.
    futures: FxHashMap<(StateId, u32), (f64, Option<usize>)>,
    /// The outcomes that lead to the state being searched, and a mark before each that the store has undergone.
    path: Vec<usize>,
    marks: Vec<Mark>,
    /// The place of an operator and a start, for the state being expanded.
    starts: Vec<(usize, Term)>,
    /// The actions weighed so far.
    nodes: u64,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(asker: &'a mut Asker<'b>, declared: &'a Declared, beam: &'a Beam) -> Self {
        asker.settle_for_search();
        let store = &asker.memory.store;
        let present = State {
            digest: Digest::default(),
            reward: store.concepts().map_or(0.0, |concepts| concepts.reward(store)),
        };
        let (choices, outcomes, menus, futures, path, marks, starts) = Default::default();
        let by_digest = FxHashMap::from_iter([(present.digest, 0)]);
        Search {
            asker,
            declared,
            beam,
            states: vec![present],
            by_digest,
            choices,
            outcomes,
            menus,
            futures,
            path,
            marks,
            starts,
            nodes: 0,
        }
    }

    /// The actions that apply now, best first, with their sequels only if it `wants_sequels`.
    pub fn run(mut self, moment: &Moment, wants_sequels: bool) -> Done<(Vec<Rated>, Effort)> {
        let (first, mut rated) = (self.beam.levels.first(), Vec::new());
        let menu = self.menu(0, first.map_or(0, |level| level.repertoire))?;
        for choice in menu.clone() {
            let is_expanded = first.is_some_and(|level| choice - menu.start < level.width);
            let score = if first.is_some() { self.total(choice, 0, is_expanded)? } else { 0.0 };
            let Choice { ref action, utility, span, .. } = self.choices[choice];
            let sequel = if wants_sequels && is_expanded { self.sequel(choice) } else { Vec::new() };
            rated.push((
                moment.propose(action.clone(), Deed::Operator { utility }, rounded(score), span),
                sequel,
            ));
        }
        rated.iter_mut().for_each(|(option, _)| option.price = self.beam.price * self.nodes as f64);
        rated.sort_by(|(one, _), (other, _)| other.score.total_cmp(&one.score));
        rated
            .chunk_by_mut(|(one, _), (other, _)| one.score == other.score)
            .for_each(|ties| self.asker.memory.random.shuffle(ties));
        Ok((rated, Effort { nodes: self.nodes, imagined: self.outcomes.len() as u64 }))
    }

    /// Adds a row for each action in `state`, best first, and goes on from the best few by their likeliest outcomes.
    pub fn draw(&mut self, state: StateId, level: usize, panel: &mut Panel) -> Done<()> {
        let Some(&super::beam::Level { width, repertoire }) = self.beam.levels.get(level) else {
            return Ok(());
        };
        let menu = if level == 0 {
            Some(self.menu(0, repertoire)?)
        } else {
            self.menus.get(&(state, repertoire as u32)).cloned()
        };
        let menu = menu.unwrap_or_default();
        let weigh = |choice: usize| Ok((self.total(choice, level, choice - menu.start < width)?, choice));
        let mut weighed = menu.clone().map(weigh).collect::<Done<Vec<_>>>()?;
        weighed.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        for (rank, (total, choice)) in weighed.into_iter().enumerate().take(if level == 0 { 30 } else { 3 }) {
            let Choice { action, score, .. } = &self.choices[choice];
            let is_on_best = rank == 0 && panel.rows.len() == level;
            panel.add(level, action, [brief(*score), brief(total)], is_on_best);
            let is_followed = choice - menu.start < width && (level == 0 || rank == 0) && level < 12;
            if let Some(next) = self.likeliest(choice).filter(|_| is_followed) {
                self.draw(next, level + 1, panel)?;
            }
        }
        Ok(())
    }

    fn likeliest(&self, choice: usize) -> Option<StateId> {
        let outcomes = self.outcomes[self.choices[choice].outcomes.clone()].iter();
        outcomes.max_by(|one, other| one.chance.total_cmp(&other.chance)).map(|outcome| outcome.state)
    }

    /// Of a choice at `level`, with the best that can follow it if it `is_expanded`.
    #[inline]
    fn total(&mut self, choice: usize, level: usize, is_expanded: bool) -> Done<f64> {
        self.nodes += 1;
        let Choice { score: mut total, ref outcomes, .. } = self.choices[choice];
        for outcome in outcomes.clone().take_while(|_| is_expanded && level + 1 < self.beam.levels.len()) {
            let Outcome { chance, state, .. } = self.outcomes[outcome];
            total += chance
                * match self.futures.get(&(state, level as u32 + 1)) {
                    Some((known, _)) => *known,
                    None => with_stack(|| self.future(outcome, level + 1))?,
                };
        }
        Ok(total)
    }

    /// The best sum of scores after an outcome. A sequence ends where no operator applies.
    fn future(&mut self, outcome: usize, level: usize) -> Done<f64> {
        let (state, super::beam::Level { width, repertoire }) =
            (self.outcomes[outcome].state, self.beam.levels[level]);
        self.path.push(outcome);
        let (menu, mut best) = (self.menu(state, repertoire)?, (0.0, None));
        for choice in menu.clone() {
            let total = self.total(choice, level, choice - menu.start < width)?;
            if best.1.is_none() || total > best.0 {
                best = (total, Some(choice));
            }
        }
        self.path.pop();
        self.marks
            .drain(self.path.len().min(self.marks.len())..)
            .for_each(|mark| self.asker.memory.undo_to(mark));
        self.futures.insert((state, level as u32), best);
        Ok(best.0)
    }

    /// The best actions after a choice of the present, by the likeliest outcomes.
    fn sequel(&self, mut choice: usize) -> Vec<Term> {
        let next = |level| {
            choice = self.futures.get(&(self.likeliest(choice)?, level))?.1?;
            Some(self.choices[choice].action.clone())
        };
        (1..).map_while(next).collect()
    }

    /// The choices in `state`, which is where the path leads.
    fn menu(&mut self, state: StateId, repertoire: usize) -> Done<Range<usize>> {
        let machine = &mut *self.asker.machine;
        if (self.outcomes.len() + self.futures.len()) * ENTRY_BYTES > machine.limits.memory_bytes() {
            machine.exceed(machine.limits.too_large());
        }
        if machine.exceeded.is_some() {
            return Ok(0..0);
        }
        if let Some(known) = self.menus.get(&(state, repertoire as u32)) {
            return Ok(known.clone());
        }
        while let Some(&outcome) = self.path.get(self.marks.len()) {
            self.marks.push(self.asker.memory.mark());
            if let Some((operator, start)) = &self.outcomes[outcome].effects {
                self.asker.holds(&self.declared.operators[*operator].effects, &[start]);
            }
        }
        self.asker.settle();
        let first = self.choices.len();
        self.expand(state, repertoire)?;
        let menu = &mut self.choices[first..];
        menu.sort_by(|one, other| other.score.total_cmp(&one.score));
        if self.beam.levels.iter().any(|level| level.width < menu.len()) {
            menu.chunk_by_mut(|one, other| one.score == other.score)
                .for_each(|ties| self.asker.memory.random.shuffle(ties));
        }
        self.menus.insert((state, repertoire as u32), first..self.choices.len());
        Ok(first..self.choices.len())
    }

    /// Adds a choice for each action that applies in the store as it is.
    fn expand(&mut self, state: StateId, repertoire: usize) -> Done<()> {
        let mut starts = std::mem::take(&mut self.starts);
        for &operator in &self.beam.repertoires[repertoire] {
            self.asker.each(&self.declared.operators[operator].condition, &[], |start| {
                starts.push((operator, start));
                true
            });
        }
        if self.asker.machine.exceeded.is_some() {
            return Ok(());
        }
        // The hash is the same on every machine, and brings the starts of one action together in their order.
        starts.sort_by(|(_, one), (_, other)| {
            let (one, other) = (&one.args()[0], &other.args()[0]);
            one.hash_code().cmp(&other.hash_code()).then_with(|| one.cmp(other))
        });
        for alike in starts.chunk_by(|(_, one), (_, other)| one.args()[0] == other.args()[0]) {
            self.weigh(state, alike)?;
        }
        starts.clear();
        self.starts = starts;
        Ok(())
    }

    /// Adds the choice for one action. Its first start that succeeds is its outcome or, if that has a chance, each
    /// start with one is.
    fn weigh(&mut self, state: StateId, starts: &[(usize, Term)]) -> Done<()> {
        let (operators, action) = (&self.declared.operators, &starts[0].1.args()[0]);
        let (first, span) = (self.outcomes.len(), operators[starts[0].0].condition.span);
        let mut choice =
            Choice { action: action.clone(), outcomes: first..first, utility: 0.0, score: 0.0, span };
        if action.is_open() {
            let error =
                Diagnostic::error(format!("the action `{action}` has an unbound variable")).at(span, "");
            return Err(error.hint("an operator's condition must bind each variable of its head").into());
        }
        let mut rest = 1.0;
        for (place, start) in starts {
            let (operator, is_first) = (&operators[*place], self.outcomes.len() == first);
            if !is_first && !operator.has_chance {
                continue;
            }
            let value = number(&start.args()[1], "value", f64::MIN..=f64::MAX, operator.condition.span)?;
            let chance =
                number(&start.args()[2], "chance", 0.0..=rest + 1.0 / PRECISION, operator.condition.span)?;
            if self.add_outcome(state, Some((*place, start.clone())), (value, chance), &mut choice)? {
                rest -= chance;
                if !operator.has_chance {
                    break;
                }
            }
        }
        if self.outcomes.len() > first {
            if rest > 1.0 / PRECISION {
                self.add_outcome(state, None, (0.0, rest), &mut choice)?;
            }
            self.choices.push(Choice { outcomes: first..self.outcomes.len(), ..choice });
        }
        Ok(())
    }

    /// Imagines the effects, counts them towards `choice`, and undoes them. Tells whether they succeeded.
    fn add_outcome(
        &mut self,
        before: StateId,
        effects: Option<(usize, Term)>,
        (value, chance): (f64, f64),
        choice: &mut Choice,
    ) -> Done<bool> {
        let (mark, operators) = (self.asker.memory.mark(), &self.declared.operators);
        let succeeded = effects
            .as_ref()
            .is_none_or(|(operator, start)| self.asker.holds(&operators[*operator].effects, &[start]));
        if succeeded {
            let state = self.state_after(before, mark.changes);
            let utility = value + self.states[state as usize].reward;
            let guess = self.declared.heuristics.iter().find_map(|heuristic| {
                Some((self.asker.first(heuristic, &[&choice.action])?, heuristic.span))
            });
            let score = guess
                .map_or(Ok(utility), |(score, span)| number(&score, "value", f64::MIN..=f64::MAX, span))?;
            (choice.utility, choice.score) =
                (choice.utility + chance * utility, choice.score + chance * score);
            self.outcomes.push(Outcome { effects, chance, state });
        } else if let Some(fault) =
            self.asker.machine.blame.fault.take().filter(|_| self.asker.machine.exceeded.is_none())
        {
            return Err(Diagnostic::error(fault.message)
                .at(self.asker.machine.blame.span, format!("in the effects of `{}`", choice.action))
                .into());
        }
        self.asker.memory.undo_to(mark);
        Ok(succeeded)
    }

    /// The state that the store is in, which was `before` when its journal had this length.
    fn state_after(&mut self, before: StateId, length: usize) -> StateId {
        let State { digest, reward } = self.states[before as usize];
        let (digest, next) =
            (digest + self.asker.memory.store.digest_since(length), self.states.len() as StateId);
        let state = *self.by_digest.entry(digest).or_insert(next);
        if state == next {
            self.asker.settle();
            let store = &self.asker.memory.store;
            self.states.push(State {
                digest,
                reward: store.concepts().map_or(0.0, |concepts| concepts.reward_since(store, length, reward)),
            });
        }
        state
    }
}

fn rounded(score: f64) -> f64 {
    let scale = PRECISION / 10f64.powf(score.abs().max(1.0).log10().floor());
    Some((score * scale).round() / scale + 0.0).filter(|rounded| rounded.is_finite()).unwrap_or(score)
}

#[inline]
fn number(given: &Term, annot: &str, range: std::ops::RangeInclusive<f64>, span: Span) -> Done<f64> {
    given.as_number().filter(|number| range.contains(number)).ok_or_else(|| {
        let hint = if annot == "chance" {
            "the chances of one action are from 0 to 1, and add up to 1 at most"
        } else {
            "it must be a number"
        };
        Diagnostic::error(format!("`{annot}` cannot be `{given}`")).at(span, "").hint(hint).into()
    })
}
