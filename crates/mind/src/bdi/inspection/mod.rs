//! What a debugger can see of an agent, and do to it. Nothing that looks changes how the agent runs.

mod alternatives;
mod portrait;
mod watching;

pub use alternatives::{Alternative, Verdict};
use mopsus_logic::{Machine, Term, atom};
use mopsus_syntax::TriggerKind;
pub(crate) use portrait::brief;
pub use portrait::{Panel, PlanInProgress, Portrait, Pursuit, Recipe};
pub use watching::{Glimpse, Sight, Watch};

use super::{Desk, PlanCompiler, Turn};
use crate::{Agent, Society, Worker};

impl Turn<'_> {
    /// Conditions may print, draw numbers or change beliefs, so whoever is only curious tries them on a copy.
    pub(crate) fn on_copy<R>(&self, work: impl FnOnce(&mut Turn) -> R) -> R {
        let (memory, mind, desk) = (&mut self.memory.clone(), &mut self.mind.clone(), &mut Desk::default());
        let machine = &mut Machine::new(self.machine.limits, self.machine.epoch);
        machine.is_real = false;
        work(&mut Turn { memory, mind, machine, desk, society: self.society })
    }
}

impl Agent {
    /// Starts an intention that takes these portable steps.
    pub fn perform(&mut self, steps: &Term, worker: &mut Worker, society: &dyn Society) {
        let name = atom!("console").scoped(atom!("mopsus"));
        if self.mind.library.labelled(&name).is_none() {
            let plan =
                "{ @mopsus::console +!mopsus::console(Steps) <- Steps }".parse().expect("it is a plan");
            let (predicates, warnings) = (&mut self.memory.store.predicates, &mut Vec::new());
            let compiler = &mut PlanCompiler { predicates, immortal: true, warnings };
            triomphe::Arc::make_mut(&mut self.mind.library)
                .add(&plan, &[], true, compiler)
                .expect("it is new");
        }
        self.at_work(worker, society, |turn| turn.start(&Term::structure(&name, [steps.clone()])));
    }

    /// The condition from which a belief follows, with its bindings, and where that is written.
    pub fn support(
        &self,
        belief: &Term,
        worker: &mut Worker,
        society: &dyn Society,
    ) -> Option<(Term, mopsus_syntax::Span)> {
        let (store, declared) = (&self.memory.store, self.mind.library.declared);
        let concepts =
            declared.written.iter().filter(|own| own.keyword == "concept" && own.head().is_like(belief));
        let concepts =
            concepts.map(|own| (own.head().bare().clone(), own.parts().context.clone(), own.span()));
        let rules = store.rows(store.predicates.find(belief)).filter_map(|(_, row)| {
            let rule = row.to_rule()?;
            let (head, body) = rule.as_rule()?;
            Some((head.bare().clone(), body.clone(), rule.parts().get(2).map(Term::span).unwrap_or_default()))
        });
        self.read(worker.machine(), society, |asker| {
            concepts.chain(rules).find_map(|(head, body, span)| {
                use mopsus_logic::Kind::{And, Relation};
                // Arithmetic in the head can be worked out only after the body, which may in turn need the head.
                let same = Term::compound(Relation(mopsus_syntax::Relation::Unify), [head, belief.clone()]);
                let head_first = asker.solution(&Term::compound(And, [same.clone(), body.clone()]));
                let found = head_first.map(|both| both.parts()[1].clone());
                let found = found
                    .or_else(|| Some(asker.solution(&Term::compound(And, [body, same]))?.parts()[0].clone()));
                found.map(|body| (body, span))
            })
        })
    }
}

/// A trigger as a programmer would write it.
fn plain(kind: TriggerKind, literal: &Term) -> Term {
    Term::trigger(kind, literal.retain_annots(|annot| !super::explain::is_noise(annot)))
}
