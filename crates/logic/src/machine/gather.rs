//! Collects the solutions of a condition, for `.findall` and its kin.

use super::Machine;
use crate::builtins::Aggregate;
use crate::{Operand, Term};

#[derive(Clone, Debug)]
pub(super) struct Bag {
    pub items: Vec<Term>,
    count: usize,
    /// Variables from here up belong to one solution, so each item gets new ones: `fresh` so far.
    first_local: u32,
    fresh: u32,
}

impl Machine {
    pub(super) fn open_bag(&mut self) {
        let first_local = self.stacks.cells.len() as u32;
        self.stacks.bags.push(Bag { items: Vec::new(), count: 0, first_local, fresh: 0 });
    }

    #[inline]
    fn bag(&mut self) -> &mut Bag {
        self.stacks.bags.last_mut().expect("`Gather` opened a bag")
    }

    pub(super) fn count(&mut self, solutions: usize) {
        self.bag().count += solutions;
    }

    #[inline(never)]
    pub(super) fn collect(&mut self, aggregate: Aggregate, template: &Operand, env: u32) {
        if aggregate == Aggregate::Count {
            return self.count(1);
        }
        let &mut Bag { first_local, fresh, .. } = self.bag();
        self.copying.start_renumbering(first_local, first_local + fresh);
        let item = self.export_operand(template, env);
        self.bag().fresh += self.copying.renumbered.len() as u32;
        let items = &mut self.bag().items;
        match (aggregate, items.first_mut()) {
            (Aggregate::Least, Some(best)) if item < *best => *best = item,
            (Aggregate::Greatest, Some(best)) if item > *best => *best = item,
            (Aggregate::Least | Aggregate::Greatest, Some(_)) => {}
            _ => items.push(item),
        }
    }

    #[inline(never)]
    pub(super) fn close_bag(&mut self, aggregate: Aggregate, result: &Term, env: u32) -> bool {
        let Bag { mut items, count, fresh, .. } = self.stacks.bags.pop().expect("`Gather` opened a bag");
        self.grow(fresh);
        if aggregate == Aggregate::Set {
            items.sort();
            items.dedup();
        }
        let gathered = match aggregate {
            Aggregate::Count => Some(Term::count(count)),
            Aggregate::List | Aggregate::Set => Some(Term::list(items)),
            Aggregate::Least | Aggregate::Greatest => items.pop(),
        };
        gathered.is_some_and(|gathered| {
            let gathered = self.keep(gathered);
            self.unify(result, env, &gathered, 0)
        })
    }
}
