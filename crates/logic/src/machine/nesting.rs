//! Queries within a query, each on a machine of its own.

use super::{Asker, Host, Machine};
use crate::concept::Scratch;
use crate::{Concepts, Exceeded, Memory};

/// How many levels of the depth limit one machine counts for.
const LEVELS: u32 = 5_000;

impl Machine {
    /// What the inner machine reads and says counts as this one's.
    pub(super) fn nest<R>(&mut self, work: impl FnOnce(&mut Machine) -> R) -> R {
        let mut inner = self.inner.take().unwrap_or_else(|| Box::new(Machine::new(self.limits, self.epoch)));
        (inner.nesting, inner.is_settling, inner.reads) = (self.nesting + 1, self.is_settling, 0);
        inner.is_real = self.is_real;
        let deepest = (self.limits.depth / LEVELS).max(8);
        // With no steps allowed, each query fails at once.
        inner.limits.steps =
            if inner.nesting > deepest || self.exceeded.is_some() { 0 } else { self.limits.steps };
        if inner.nesting > deepest {
            self.exceed(Exceeded {
                what: "nested uses of built-ins that reason",
                bound: deepest.into(),
                flag: "--max-depth",
            });
        }
        let result = mopsus_syntax::with_stack(|| work(&mut inner));
        self.reads |= inner.reads;
        self.is_fleeting |= std::mem::take(&mut inner.is_fleeting);
        self.notices.append(&mut inner.notices);
        if let Some(limit) = inner.exceeded.take() {
            self.blame.span = inner.blame.span;
            self.exceed(limit);
        }
        self.inner = Some(inner);
        result
    }

    /// For the middle of a query, which then has read nothing more.
    #[inline(never)]
    pub(super) fn settle_within(&mut self, memory: &mut Memory, host: &mut dyn Host) {
        if !self.is_settling && !memory.store.is_settled() {
            let reads = self.reads;
            self.nest(|machine| Asker { machine, memory, host }.settle());
            self.reads = reads;
        }
    }
}

impl Asker<'_> {
    /// Brings the concepts up to date. A query does that for itself before it reads one.
    #[inline]
    pub fn settle(&mut self) {
        if !self.memory.store.is_settled() {
            self.update_concepts(Concepts::settle);
        }
    }

    /// As [`Asker::settle`], before many small changes that are each undone.
    pub fn settle_for_search(&mut self) {
        self.settle();
        self.update_concepts(Concepts::prepare);
    }

    fn update_concepts(&mut self, update: fn(&Concepts, &mut Asker, &mut Scratch)) {
        let Some(concepts) = self.memory.store.concepts().filter(|_| !self.machine.is_settling) else {
            return;
        };
        let mut scratch = self.machine.scratch.take().unwrap_or_default();
        self.machine.is_settling = true;
        update(concepts, self, &mut scratch);
        (self.machine.is_settling, self.machine.scratch) = (false, Some(scratch));
    }
}
