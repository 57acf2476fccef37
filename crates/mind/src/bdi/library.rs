//! An agent's plans. Agents of one source share one library until one of them changes it.

use mopsus_logic::builtins::{CLOCKS, Fault};
use mopsus_logic::{Digest, PlanParts, Pred, Shared, Term, atom};
use mopsus_syntax::{Change, Subject, TriggerKind};
use rustc_hash::FxHashMap;

use super::rivals::Rivals;
use super::{Plan, PlanCompiler};
use crate::Strategy;
use crate::program::Declared;

/// How the label of a plan that was written without one starts.
const NUMBERED_LABEL: &str = "p__";

#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    plans: Rivals,
    /// By predicate, then by kind of trigger. A list that has plans also has the wild ones, in order.
    by_trigger: Vec<Rivals>,
    /// By kind of trigger, the plans whose trigger has no fixed name.
    wild: [Rivals; TriggerKind::COUNT],
    by_label: FxHashMap<Term, Shared<Plan>>,
    labels_made: u32,
    /// Of the plans added and removed while running.
    pub edits: Digest,
    pub uses: Uses,
    pub declared: &'static Declared,
    /// For when no `mind foresight` declaration holds.
    pub strategy: Option<Strategy>,
    /// It holds even if one does.
    pub is_strategy_forced: bool,
}

/// What a program may do that most do not, so that the others need not pay for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uses {
    pub meta_events: bool,
    pub subplans: bool,
    pub goal_conditions: bool,
    /// `+jag_sleeping` or `+jag_awaking`
    pub dozing: bool,
    pub own_kqml: bool,
    /// A plan such as `+!G`, which takes the goals for mail too.
    pub catch_all: bool,
    /// It adds plans, which may then apply to events already raised.
    pub new_plans: bool,
    pub select_option: bool,
    /// It ranks its plans, and may simulate them.
    pub foresight: bool,
    /// It asks about its future, as with `.will`.
    pub questions: bool,
    pub clock: bool,
    pub concepts: bool,
    /// An option of its mind may have to give way before it ends.
    pub preemption: bool,
}

impl Uses {
    /// For a plan or a rule.
    pub fn note_calls(&mut self, code: &Term) {
        for name in code.subterms().filter_map(Term::as_atom) {
            self.questions |= matches!(name, ".will" | "jason.future.plan_for");
            self.clock |= CLOCKS.contains(&name) || matches!(name, ".now" | ".due");
        }
    }

    /// There is more to an event than finding the first plan that applies.
    #[inline(always)]
    pub fn watches_goals(self) -> bool {
        self.meta_events
            | self.subplans
            | self.goal_conditions
            | self.dozing
            | self.select_option
            | self.concepts
            | self.preemption
            | self.foresight
    }
}

impl Plan {
    pub fn has_own_label(&self) -> bool {
        !self.label().functor().is_some_and(|name| name.starts_with(NUMBERED_LABEL))
    }
}

impl Library {
    #[inline(always)]
    pub fn candidates(&self, kind: TriggerKind, pred: Pred) -> &Rivals {
        match self.by_trigger.get(pred.index().wrapping_mul(TriggerKind::COUNT).wrapping_add(kind.index())) {
            Some(plans) if !plans.is_empty() => plans,
            _ => &self.wild[kind.index()],
        }
    }

    /// The plans that the program or its user added.
    pub fn plans(&self) -> impl Iterator<Item = &Shared<Plan>> {
        self.plans.iter().filter(|plan| !plan.is_built_in())
    }

    pub fn labelled(&self, label: &Term) -> Option<&Shared<Plan>> {
        self.by_label.get(label.bare())
    }

    /// Adds a plan, with `annots` on its label. If it is there already it only gains them; a plan with a
    /// label of its own from a file counts as there only under that label.
    pub fn add(
        &mut self,
        term: &Term,
        annots: &[Term],
        first: bool,
        compiler: &mut PlanCompiler,
    ) -> Result<(), Box<Fault>> {
        let not_a_plan = || Fault::expected("a plan", term);
        let parts = term.as_plan().ok_or_else(not_a_plan)?;
        let mut label = parts.label.clone();
        // Each agent numbers its own plans, so another's number may be taken here.
        let is_numbered = label.functor().is_some_and(|name| name.starts_with(NUMBERED_LABEL));
        let is_taken = || self.labelled(&label).is_some_and(|known| known.source != *term.unbraced());
        if label.bare() == atom!("nolabel") || !label.is_literal() || is_numbered && is_taken() {
            label = self.new_label().annotated(label.annots().iter().cloned());
        }
        let labelled = PlanParts { label: &label.annotated(annots.iter().cloned()), ..parts }.to_term();
        let plan = compiler
            .compile(&if compiler.immortal { labelled.immortal() } else { labelled })
            .ok_or_else(not_a_plan)?;

        let rivals = plan.pred.map_or(&self.wild[plan.kind.index()], |pred| self.candidates(plan.kind, pred));
        let trigger = plan.parts().trigger;
        let is_equal =
            |known: &&Shared<Plan>| known.parts().trigger == trigger && known.source == plan.source;
        let equal = if compiler.immortal { None } else { rivals.iter().find(is_equal) };
        match equal.or_else(|| self.labelled(&label)).cloned() {
            None => {
                self.edits += if compiler.immortal { Digest::default() } else { Digest::of(&plan.source) };
                self.insert(plan, first);
            }
            Some(known) if known.source == plan.source => {
                let sources = annots.iter().filter(|annot| annot.is_source()).cloned();
                self.relabel(&known, &known.label().annotated(sources), compiler);
            }
            Some(_) => return Err(Fault::failed(format!("another plan has the label `{}`", label.bare()))),
        }
        Ok(())
    }

    fn new_label(&mut self) -> Term {
        loop {
            self.labels_made += 1;
            let label = Term::atom(&format!("{NUMBERED_LABEL}{}", self.labels_made));
            if !self.by_label.contains_key(&label) {
                return label;
            }
        }
    }

    /// Takes `source` from a plan, which goes with its last source.
    pub fn withdraw(&mut self, label: &Term, source: &Term, compiler: &mut PlanCompiler) {
        let Some(plan) = self.labelled(label).filter(|plan| plan.label().annots().contains(source)).cloned()
        else {
            return;
        };
        let left = plan.label().retain_annots(|annot| annot != source);
        if left.annots().iter().any(Term::is_source) {
            return self.relabel(&plan, &left, compiler);
        }
        self.by_label.remove(label.bare());
        self.edits -= Digest::of(&plan.source);
        self.lists_of(&plan).for_each(|plans| plans.retain(|other| !other.is(&plan)));
    }

    fn relabel(&mut self, old: &Plan, label: &Term, compiler: &mut PlanCompiler) {
        let changed =
            (old.label() != label).then(|| compiler.compile(&PlanParts { label, ..old.parts() }.to_term()));
        if let Some(new) = changed.flatten() {
            self.lists_of(old).flatten().filter(|plan| plan.is(old)).for_each(|plan| *plan = new.clone());
            self.by_label.insert(label.bare().clone(), new);
        }
    }

    fn insert(&mut self, plan: Shared<Plan>, first: bool) {
        self.note_uses(&plan);
        if let Some(pred) = plan.pred {
            let place = pred.index() * TriggerKind::COUNT + plan.kind.index();
            self.by_trigger.resize(self.by_trigger.len().max(place + 1), Rivals::default());
            if self.by_trigger[place].is_empty() {
                self.by_trigger[place] = self.wild[plan.kind.index()].clone();
            }
        }
        self.lists_of(&plan)
            .for_each(|plans| plans.insert(if first { 0 } else { plans.len() }, plan.clone()));
        self.by_label.insert(plan.label().bare().clone(), plan);
    }

    /// The lists that `plan` belongs in.
    fn lists_of(&mut self, plan: &Plan) -> impl Iterator<Item = &mut Vec<Shared<Plan>>> + use<'_> {
        let (kind, is_wild) = (plan.kind.index(), plan.pred.is_none());
        let first = plan.pred.map_or(0, Pred::index) * TriggerKind::COUNT + kind;
        let of_kind = self.by_trigger.iter_mut().skip(first).step_by(TriggerKind::COUNT);
        let named = of_kind
            .take(if is_wild { usize::MAX } else { 1 })
            .filter(move |plans| !is_wild || !plans.is_empty());
        named.chain(is_wild.then_some(&mut self.wild[kind])).chain([&mut self.plans]).map(Rivals::edit)
    }

    fn note_uses(&mut self, plan: &Plan) {
        let uses = &mut self.uses;
        for plan in plan.family().into_iter().filter(|plan| !plan.is_built_in()) {
            let trigger = plan.parts().trigger.as_trigger().map(|(_, literal)| literal);
            let name = trigger.and_then(Term::functor).unwrap_or_default();
            let mut calls = plan.body.steps.iter().filter_map(|step| step.source.as_step()?.1.functor());
            uses.meta_events |= plan.kind.change() == Change::State;
            uses.subplans |= !plan.subplans.is_empty();
            uses.goal_conditions |= plan.goal_condition.is_some();
            uses.dozing |=
                plan.kind.subject() == Subject::Belief && matches!(name, "jag_sleeping" | "jag_awaking");
            uses.note_calls(&plan.source);
            uses.own_kqml |= name == "kqml_received";
            uses.catch_all |= plan.kind == TriggerKind::ACHIEVE
                && trigger.is_some_and(|literal| literal.stem().is_variable());
            uses.new_plans |= calls.any(|name| matches!(name, ".add_plan" | ".include"));
        }
    }
}
