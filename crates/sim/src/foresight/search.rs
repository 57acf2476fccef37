//! The search for a way: the paper's `matrix` function, and its Algorithm 3 as its authors ran it.
//!
//! A *rollout* takes one option and then the preferred ones, until the goal or a problem. The options that
//! rollouts pass by wait in a queue, ordered by the cost of getting to them plus their own cost and preference.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mopsus_logic::{Digest, Term, atom};
use mopsus_mind::Strategy;
use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::futures::{BUDGET, CERTAINTY, End, Futures, HORIZON, problem};
use crate::Future;

/// An option of a node, and what it took to come there.
#[derive(Clone, Copy)]
struct Move {
    /// Its place in [`Search::moves`].
    before: Option<usize>,
    node: usize,
    option: usize,
    /// This move's own is included in the cost, and not in the others.
    cost: f64,
    certainty: f64,
    steps: u64,
}

/// The last move of a future, and how that ends.
pub(super) struct Path {
    last: usize,
    pub end: End,
}

pub(super) struct Search<'a> {
    pub futures: Futures<'a>,
    moves: Vec<Move>,
    /// Each is a priority, what breaks ties, and a place in `moves`.
    queue: BinaryHeap<Reverse<(OrderedFloat<f64>, i64, usize)>>,
    /// The best priority that each option has been queued with. It is minus infinity once that was tried.
    queued: FxHashMap<(usize, usize), f64>,
    /// The nodes whose preferred future is known to have this problem.
    doomed: FxHashMap<usize, Term>,
    /// Each future tried, if that is wanted.
    pub tried: Option<Vec<Future>>,
}

/// Which options a rollout queues.
#[derive(Clone, Copy, PartialEq)]
enum Branching {
    None,
    /// Those at each node, with costs weighted by this.
    Everywhere(f64),
    AtNextNode,
}

impl Path {
    /// It meets no problem, as far as it was followed.
    pub fn is_clear(&self) -> bool {
        self.end == End::Achieved || self.end == HORIZON
    }
}

impl<'a> Search<'a> {
    pub fn new(futures: Futures<'a>, is_recorded: bool) -> Search<'a> {
        let (moves, queue, queued, doomed) = Default::default();
        Search { futures, moves, queue, queued, doomed, tried: is_recorded.then(Vec::new) }
    }

    /// The preferred option of the present, but for its own cost.
    fn outset(&self) -> Move {
        Move { before: None, node: self.futures.present, option: 0, cost: 0.0, certainty: 1.0, steps: 0 }
    }

    fn first_move(&mut self, option: usize) -> usize {
        self.moves.push(self.paid(Move { option, ..self.outset() }, 1.0));
        self.moves.len() - 1
    }

    /// The future of the preferred options. The weight of its costs is all that tells the `solve` strategies
    /// apart: the lighter they are, the sooner the search tries leaving it late.
    pub fn preferred(&mut self) -> Path {
        let branching = match self.futures.outlook.strategy {
            Strategy::SolveP => Branching::Everywhere(1.0),
            Strategy::SolveM => Branching::Everywhere(0.7),
            Strategy::SolveF => Branching::Everywhere(0.0),
            _ => Branching::None,
        };
        for option in (1..self.futures.graph.nodes[self.futures.present].options.len())
            .filter(|_| branching != Branching::None)
        {
            let first = self.first_move(option);
            self.enqueue(first, 0);
        }
        self.queued.insert((self.futures.present, 0), f64::NEG_INFINITY);
        let first = self.first_move(0);
        self.roll_out(first, branching)
    }

    /// After [`Search::preferred`]. The error tells whether it is sure that there is no way.
    pub fn solve(&mut self) -> Result<Path, bool> {
        let mut is_sure = true;
        while let Some(Reverse((.., start))) = self.queue.pop() {
            let Move { node, option, steps, .. } = self.moves[start];
            if self.futures.is_full(self.moves.len()) {
                return Err(false);
            }
            is_sure &= steps < self.futures.outlook.horizon;
            if steps >= self.futures.outlook.horizon
                || self.queued.insert((node, option), f64::NEG_INFINITY) == Some(f64::NEG_INFINITY)
            {
                continue;
            }
            let path = self.roll_out(start, Branching::AtNextNode);
            match path.end {
                _ if path.is_clear() => return Ok(path),
                BUDGET => return Err(false),
                End::Problem(_) => {}
                _ => is_sure = false,
            }
        }
        Err(is_sure && self.futures.graph.is_sure)
    }

    /// Takes the options with these digests and then the preferred ones, if they are all there.
    pub fn retrace(&mut self, digests: impl Iterator<Item = Digest>) -> Option<Path> {
        let mut last = None::<Move>;
        for digest in digests {
            let next = match last {
                None => self.outset(),
                Some(_) => self.after(self.moves.len() - 1).ok()?,
            };
            let option = self.futures.graph.nodes[next.node]
                .options
                .iter()
                .position(|option| option.digest() == digest)?;
            last = Some(Move { option, ..next });
            self.moves.extend(last);
        }
        last.map(|_| self.roll_out(self.moves.len() - 1, Branching::None)).filter(Path::is_clear)
    }

    /// The move that takes the preferred option after the one at `place`, but for its own cost.
    fn after(&mut self, place: usize) -> Result<Move, End> {
        let (last, least) = (self.moves[place], self.futures.outlook.certainty);
        let edge = self.futures.follow(last.node, last.option);
        let (certainty, steps) = (last.certainty * edge.certainty, last.steps + edge.steps);
        match edge.end {
            _ if certainty < least => Err(CERTAINTY),
            End::Dilemma(node) => {
                Ok(Move { before: Some(place), node, option: 0, cost: last.cost, certainty, steps })
            }
            _ => Err(edge.end.clone()),
        }
    }

    /// It stays out if it has been tried, or has been queued with as good a priority.
    fn enqueue(&mut self, place: usize, lateness: u64) {
        let Move { node, option, cost, .. } = self.moves[place];
        let priority =
            cost + self.futures.graph.nodes[node].options.get(option).map_or(0.0, |option| option.preference);
        let best = self.queued.entry((node, option)).or_insert(f64::NAN);
        if best.is_nan() || priority < *best {
            *best = priority;
            self.queue.push(Reverse((priority.into(), -(lateness as i64), place)));
        }
    }

    fn branch(&mut self, reached: Move, options: std::ops::Range<usize>, weight: f64) {
        // With no weight, all that is left to say "late" is the breaking of ties.
        let lateness = if weight == 0.0 { reached.steps } else { 0 };
        for option in options {
            self.moves.push(self.paid(Move { option, ..reached }, weight));
            self.enqueue(self.moves.len() - 1, lateness);
        }
    }

    fn paid(&self, next: Move, weight: f64) -> Move {
        Move {
            cost: next.cost
                + self.futures.graph.nodes[next.node]
                    .options
                    .get(next.option)
                    .map_or(0.0, |option| weight * option.cost),
            ..next
        }
    }

    fn roll_out(&mut self, start: usize, mut branching: Branching) -> Path {
        let (mut last, mut passed, mut is_own_fault) = (start, Passed::default(), true);
        let (origin, may_skip) = (self.moves[start], branching == Branching::AtNextNode);
        let mut on_the_way = FxHashMap::<Digest, SmallVec<[usize; 1]>>::default();
        for each in self.back_from(start).skip(1) {
            on_the_way.entry(self.futures.graph.nodes[each.node].surroundings).or_default().push(each.node);
        }
        let end = loop {
            let next = match self.after(last) {
                Ok(next) => next,
                Err(end) => break end,
            };
            let (nodes, from) = (&self.futures.graph.nodes, self.moves[last].node);
            on_the_way.entry(nodes[from].surroundings).or_default().push(from);
            // All is as it was, and the intention has only grown. Such nodes would never run out.
            let mut alike = on_the_way.get(&nodes[next.node].surroundings).into_iter().flatten();
            if alike.any(|&earlier| earlier != next.node && self.repeats(earlier, next.node)) {
                is_own_fault = false;
                break self.futures.standstill(atom!("has_loop"));
            }
            let count = nodes[next.node].edges.len();
            match branching {
                Branching::Everywhere(weight) => self.branch(next, 1..count, weight),
                // With the preferred one too, so that each node is in time branched from, and no way is missed.
                Branching::AtNextNode => {
                    self.branch(next, 0..count, 1.0);
                    branching = Branching::None;
                }
                Branching::None => {}
            }
            let is_back_at_origin = self.repeats(origin.node, next.node);
            if passed.repeats(self, next.node) || is_back_at_origin {
                is_own_fault = !is_back_at_origin;
                // What has come round may be only what the agent can see, so going on may yet be a way.
                self.branch(next, 0..usize::from(branching != Branching::None), 1.0);
                break self.futures.standstill(atom!("has_loop"));
            }
            if let Some(known) = self.doomed.get(&next.node).filter(|_| may_skip) {
                break problem(known);
            }
            if next.steps - origin.steps >= self.futures.outlook.horizon {
                break HORIZON;
            }
            self.moves.push(
                self.paid(next, if let Branching::Everywhere(weight) = branching { weight } else { 1.0 }),
            );
            last = self.moves.len() - 1;
        };
        if let (End::Problem(found), true) = (&end, is_own_fault) {
            self.doomed.extend(passed.0.into_values().flatten().map(|node| (node, found.clone())));
        }
        let path = Path { last, end };
        let future = self.tried.is_some().then(|| self.describe(&path));
        self.tried.iter_mut().for_each(|tried| tried.extend(future.clone()));
        path
    }

    /// A loop: facts, beliefs and goal are as at the `earlier` node, and what was then left to do still is.
    fn repeats(&self, earlier: usize, now: usize) -> bool {
        let [earlier, now] = [earlier, now].map(|node| &self.futures.graph.nodes[node]);
        let (sequels, then) = (&now.standpoint.sequels, &earlier.standpoint.sequels);
        now.is_aimed
            && earlier.standpoint.situation == now.standpoint.situation
            && sequels.get(then.len() - 1) == then.last()
    }

    fn back_from(&self, last: usize) -> impl Iterator<Item = Move> {
        std::iter::successors(Some(self.moves[last]), |each| each.before.map(|place| self.moves[place]))
    }

    /// Each node and option of a path, from the first.
    pub fn moves_of(&self, path: &Path) -> Vec<(usize, usize)> {
        let mut moves: Vec<_> = self.back_from(path.last).map(|each| (each.node, each.option)).collect();
        moves.reverse();
        moves
    }

    pub fn describe(&self, path: &Path) -> Future {
        let (moves, nodes) = (self.moves_of(path), &self.futures.graph.nodes);
        let edges = || moves.iter().filter_map(|&(node, option)| nodes[node].edges[option].as_ref());
        let (end, problem) = match &path.end {
            End::Problem(found) => ("problem", Some(found.clone())),
            End::Unknown(what) => (*what, None),
            _ => ("achieved", None),
        };
        Future {
            plans: moves
                .iter()
                .filter_map(|&(node, option)| nodes[node].options.get(option))
                .map(|option| option.label().clone())
                .collect(),
            actions: edges().flat_map(|edge| edge.actions.iter().cloned()).collect(),
            certainty: edges().map(|edge| edge.certainty).product(),
            end,
            problem,
        }
    }

    /// One option of the present taken by chance, as the paper's authors do: mostly the preferred one. None that
    /// meets a problem before the next dilemma is taken, unless all do.
    pub fn guess(&mut self, random: &mut mopsus_logic::Random) -> Path {
        let all: Vec<usize> = (0..self.futures.graph.nodes[self.futures.present].edges.len()).collect();
        let safe: Vec<usize> = all
            .iter()
            .copied()
            .filter(|&option| {
                !matches!(self.futures.follow(self.futures.present, option).end, End::Problem(_))
            })
            .collect();
        let options = if safe.is_empty() { all } else { safe };
        let option = options[if random.fraction() < 0.7 { 0 } else { random.below(options.len()) }];
        Path { last: self.first_move(option), end: End::Unknown("unknown") }
    }
}

/// The nodes that a rollout has passed, by their situations.
#[derive(Default)]
struct Passed(FxHashMap<Digest, SmallVec<[usize; 1]>>);

impl Passed {
    /// Tells whether coming to `node` is a loop, and notes it.
    fn repeats(&mut self, search: &Search, node: usize) -> bool {
        let alike = self.0.entry(search.futures.graph.nodes[node].standpoint.situation).or_default();
        let is_loop = alike.iter().any(|&earlier| search.repeats(earlier, node));
        alike.push(node);
        is_loop
    }
}
