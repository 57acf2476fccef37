//! What a piece of a world's code may go on to run, going by the names in it.

use mopsus_logic::builtins::CLOCKS;
use mopsus_logic::reading::Clauses;
use mopsus_logic::{Kind, Predicates, Term, atom};
use mopsus_syntax::Prefix;
use rustc_hash::FxHashMap;

use crate::laws::agent_fact;

pub(crate) struct Reach<'a> {
    clauses: &'a Clauses,
    /// The rules and plans, by the atom in their heads.
    code: FxHashMap<&'a Term, Vec<&'a Term>>,
}

impl<'a> Reach<'a> {
    pub fn new(clauses: &'a Clauses) -> Reach<'a> {
        let rules = clauses.beliefs.iter().filter_map(|(rule, _)| Some((rule.as_rule()?.0, rule)));
        let plans = clauses
            .plans
            .iter()
            .filter_map(|(plan, _)| Some((plan.as_plan()?.trigger.as_trigger()?.1, plan)));
        let mut code = FxHashMap::<_, Vec<_>>::default();
        rules.chain(plans).for_each(|(head, clause)| code.entry(head.stem()).or_default().push(clause));
        Reach { clauses, code }
    }

    /// The bodies of all plans and declarations.
    pub fn all_code(&self) -> impl Iterator<Item = &'a Term> {
        let plans = self.clauses.plans.iter().filter_map(|(plan, _)| plan.as_plan());
        plans
            .chain(self.clauses.declarations.iter().map(|declaration| declaration.parts()))
            .map(|parts| parts.body)
    }

    /// The bodies that run after the start.
    pub fn running_code(&self) -> Vec<&'a Term> {
        self.from(self.clauses.declarations.iter().map(|declaration| declaration.parts().body))
    }

    /// Every subterm of `roots`, and of the rules and plans that they name.
    fn from<'t>(&self, roots: impl Iterator<Item = &'t Term>) -> Vec<&'t Term>
    where
        'a: 't,
    {
        let (mut found, mut unvisited) =
            (roots.flat_map(Term::subterms).collect::<Vec<_>>(), self.code.clone());
        for next in 0.. {
            let Some(term) = found.get(next) else { break };
            found.extend(unvisited.remove(term).into_iter().flatten().flat_map(Term::subterms));
        }
        found
    }

    /// The bits of the predicates that can be seen to change after the start.
    pub fn changeable(&self, predicates: &mut Predicates) -> u64 {
        let changed = |term: &'a Term| match term.kind() {
            Kind::Step(Prefix::None) => {
                term.parts()[0].args_of::<1>(atom!(".abolish")).map(|[pattern]| pattern)
            }
            Kind::Step(Prefix::Achieve | Prefix::AchieveApart | Prefix::Test) => None,
            Kind::Step(_) => Some(&term.parts()[0]),
            _ => None,
        };
        let agents = predicates.intern(&agent_fact(Term::nil(), Term::nil())).bit();
        let facts = self.running_code().into_iter().filter_map(changed).filter(|fact| !fact.name().is_open());
        facts.fold(agents, |bits, fact| bits | predicates.intern(fact).bit())
    }

    pub fn reads_time(&self) -> bool {
        let acting = self
            .clauses
            .declarations
            .iter()
            .filter(|declaration| matches!(declaration.keyword, "action" | "event" | "percept"));
        let code = acting.flat_map(|declaration| {
            [declaration.head(), declaration.parts().context, declaration.parts().body]
        });
        self.from(code)
            .iter()
            .any(|term| term.as_atom().is_some_and(|name| name == ".tick" || CLOCKS.contains(&name)))
    }

    /// The atoms that the `draw` declarations come to.
    pub fn drawn(&self) -> Vec<Term> {
        let drawings = self.clauses.declarations.iter().filter(|declaration| declaration.keyword == "draw");
        let terms = self.from(drawings.map(|drawing| drawing.parts().context));
        terms.into_iter().filter(|term| term.as_atom().is_some()).cloned().collect()
    }

    /// It may draw a number that a second try would draw differently.
    pub fn draws_numbers(&self, condition: &Term) -> bool {
        let draws = |term: &&Term| matches!(term.as_atom(), Some(".random" | ".shuffle" | "math.random"));
        self.from([condition].into_iter()).iter().any(draws)
    }

    /// Some `occluded` declaration may hide this percept.
    pub fn occludes(&self, percept: &Term) -> bool {
        let mut occlusions =
            self.clauses.declarations.iter().filter(|declaration| declaration.keyword == "occluded");
        occlusions.any(|occlusion| percept.name().is_open() || occlusion.head().is_like(percept))
    }

    /// Where a rule, or a fact with variables, has the name and arity of `literal`.
    pub fn rule_like(&self, literal: &Term) -> Option<mopsus_syntax::Span> {
        let general = self
            .clauses
            .beliefs
            .iter()
            .filter(|(belief, _)| belief.as_rule().is_some() || !belief.is_ground());
        let mut heads =
            general.map(|(belief, span)| (belief.as_rule().map_or(belief, |(head, _)| head), *span));
        heads.find(|(head, _)| head.is_like(literal)).map(|(_, span)| span)
    }
}
