//! The plans for one trigger, in order. If they are many, they are indexed on the argument that best tells them apart.

use std::ops::Deref;
use std::sync::OnceLock;

use mopsus_logic::{Shared, Term};
use rustc_hash::FxHashMap;

use super::Plan;

/// Up to this many plans, scanning beats hashing.
const FEW: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rivals {
    plans: Vec<Shared<Plan>>,
    index: OnceLock<Box<Index>>,
}

/// Each list holds places among the plans, rising.
#[derive(Clone, Debug, Default)]
struct Index {
    column: usize,
    by_hash: FxHashMap<u32, Vec<usize>>,
    /// Those that have no constant in the column.
    others: Vec<usize>,
}

impl Index {
    fn on(column: usize, plans: &[Shared<Plan>]) -> Index {
        let mut index = Index { column, ..Index::default() };
        for (place, plan) in plans.iter().enumerate() {
            match plan.head.constant(column) {
                Some(constant) => index.by_hash.entry(constant.hash_code()).or_default().push(place),
                None => index.others.push(place),
            }
        }
        index
    }
}

impl Rivals {
    pub fn edit(&mut self) -> &mut Vec<Shared<Plan>> {
        self.index.take();
        &mut self.plans
    }

    /// The place of the first plan, from `start` on, that may take these arguments.
    #[inline(always)]
    pub fn next_for(&self, args: &[Option<Term>], mut start: usize) -> Option<usize> {
        loop {
            let place = if self.plans.len() > FEW { self.look_up(args, start)? } else { start };
            if !self.plans.get(place)?.head.clashes_with(args) {
                return Some(place);
            }
            start = place + 1;
        }
    }

    #[inline(never)]
    fn look_up(&self, args: &[Option<Term>], start: usize) -> Option<usize> {
        let index = self.index.get_or_init(|| {
            let indexes = (0..args.len()).rev().map(|column| Index::on(column, &self.plans));
            Box::new(indexes.max_by_key(|index| index.by_hash.len()).unwrap_or_default())
        });
        let Some(Some(arg)) = args
            .get(index.column)
            .filter(|arg| arg.as_ref().is_some_and(|arg| !arg.is_open()) && !index.by_hash.is_empty())
        else {
            return Some(start);
        };
        let first = |places: &Vec<usize>| places.get(places.partition_point(|&place| place < start)).copied();
        index.by_hash.get(&arg.hash_code()).into_iter().chain([&index.others]).filter_map(first).min()
    }
}

impl Deref for Rivals {
    type Target = [Shared<Plan>];

    #[inline(always)]
    fn deref(&self) -> &[Shared<Plan>] {
        &self.plans
    }
}
