//! From declarations to concepts, in the order in which they are worked out.

use indexmap::IndexMap;
use mopsus_syntax::{Change, Diagnostic, Span, TriggerKind};
use petgraph::graph::{DiGraph, NodeIndex};

use super::clause::{Draft, FIRST_KEY};
use super::reads::Reads;
use super::{Concept, Concepts, Role, Stratum};
use crate::reading::{Clauses, Declaration};
use crate::{Annots, Inquiries, Pred, Term, atom};

/// A concept, whether it may read anything, and where it is declared.
type Node = (Option<Concept>, bool, Span);

impl Concepts {
    /// Compiles a program's concepts, if it has any, and gives them to its predicates. This must come before
    /// any other code is compiled. Facts that are `sourced` can stand beside instances; others become instances.
    pub fn declare(clauses: &mut Clauses, are_sourced: bool, inquiries: &mut Inquiries) {
        let is_concept = |declaration: &mut Declaration| declaration.keyword == Concepts::FORM.keyword;
        let mut declarations: Vec<Declaration> = clauses.declarations.extract_if(.., is_concept).collect();
        declarations.retain(|declaration| {
            declaration.check(&[&Concepts::FORM]).map_err(|error| inquiries.diagnostics.push(*error)).is_ok()
        });
        if declarations.is_empty() {
            return;
        }
        let is_general = |belief: &Term| belief.as_rule().is_some() || !belief.is_ground();
        let is_instance = |(fact, _): &mut (Term, Span)| {
            !are_sourced
                && !is_general(fact)
                && declarations.iter().any(|declaration| declaration.head().is_like(fact))
        };
        let facts: Vec<(Term, Span)> = clauses.beliefs.extract_if(.., is_instance).collect();
        let general: Vec<&Term> =
            clauses.beliefs.iter().map(|(belief, _)| belief).filter(|belief| is_general(belief)).collect();
        let stated =
            facts.iter().flat_map(|(fact, span)| Draft::all(fact, std::iter::empty(), *span, &general));
        let declared = declarations.iter().flat_map(|declaration| {
            Draft::all(declaration.head(), declaration.parts().conjuncts(), declaration.span(), &general)
        });
        let mut drafts = IndexMap::<Pred, Vec<Draft>>::new();
        for draft in stated.chain(declared) {
            inquiries.diagnostics.extend(draft.check().err().map(|error| *error));
            drafts.entry(inquiries.predicates.intern(&draft.head)).or_default().push(draft);
        }

        let mut graph = DiGraph::<Node, bool>::new();
        for (&pred, own) in &drafts {
            graph.add_node(compile(pred, own, &general, inquiries));
        }
        for reader in graph.node_indices() {
            let dependencies = graph[reader]
                .0
                .iter()
                .flat_map(|concept| &concept.clauses)
                .flat_map(|clause| &clause.dependencies);
            let edges: Vec<_> = dependencies
                .filter_map(|read| {
                    Some((reader, NodeIndex::new(drafts.get_index_of(&read.pred)?), read.is_denied))
                })
                .collect();
            graph.extend_with_edges(edges);
        }
        let mark = if are_sourced {
            Annots::One(Term::source(atom!("concept").clone()).immortal())
        } else {
            Annots::None
        };
        let strata = petgraph::algo::tarjan_scc(&graph)
            .into_iter()
            .map(|members| stratum(members, &mut graph, inquiries))
            .collect();
        inquiries.predicates.concepts = Some(Box::leak(Box::new(Concepts::of(strata, mark))));
    }

    fn of(strata: Vec<Stratum>, mark: Annots) -> Concepts {
        let (mut roles, mut rewarded) = (Vec::<Role>::new(), Vec::new());
        let mut assign = |pred: Pred, set: fn(&mut Role)| {
            roles.resize(roles.len().max(pred.index() + 1), Role::default());
            set(&mut roles[pred.index()]);
        };
        for stratum in &strata {
            stratum.sources.iter().for_each(|&pred| assign(pred, |role| role.is_read = true));
            for concept in &stratum.concepts {
                assign(concept.pred, |role| role.is_concept = true);
                assign(concept.ledger, |role| role.is_ledger = true);
                rewarded
                    .extend(concept.clauses.iter().any(|clause| clause.has_reward).then_some(concept.pred));
            }
        }
        Concepts { strata, roles, mark, rewarded }
    }
}

fn compile(pred: Pred, drafts: &[Draft], rules: &[&Term], inquiries: &mut Inquiries) -> Node {
    let width = FIRST_KEY + drafts.iter().map(|draft| draft.keys.len()).max().unwrap_or(0);
    // Listings leave out what is named by a trigger.
    let name = Term::trigger(TriggerKind::BELIEVE.with(Change::State), Term::count(pred.index()));
    let seal = Term::structure(&name, vec![Term::nil(); width]).immortal();
    let (mut clauses, mut is_wild) = (Vec::new(), false);
    for draft in drafts {
        let (catalog, predicates) = (inquiries.catalog, &*inquiries.predicates);
        let mut reads = Reads {
            rules,
            catalog,
            predicates,
            patterns: Default::default(),
            is_wild: false,
            untracked: None,
        };
        draft.read(&mut reads);
        inquiries.diagnostics.extend(reads.untracked.map(|name| {
            let error = Diagnostic::error(format!("a concept cannot depend on `{name}`")).at(draft.span, "");
            error.hint("it changes only when facts do; keep that value in a fact, or write a rule instead")
        }));
        is_wild |= reads.is_wild;
        let patterns = Vec::from_iter(reads.patterns);
        clauses.push(draft.compile(
            clauses.len(),
            drafts.iter().any(|other| other.reward != draft.reward || other.head != draft.head),
            &seal,
            &patterns,
            inquiries,
        ));
    }
    (
        Some(Concept { pred, clauses, ledger: inquiries.predicates.intern(&seal), seal }),
        is_wild,
        drafts[0].span,
    )
}

/// Takes its members out of the graph, whose edges say whether they are denials.
fn stratum(
    mut members: Vec<NodeIndex>,
    graph: &mut DiGraph<Node, bool>,
    inquiries: &mut Inquiries,
) -> Stratum {
    use petgraph::visit::EdgeRef;
    members.sort_unstable();
    let inner: Vec<_> = members
        .iter()
        .flat_map(|&member| graph.edges(member))
        .filter(|edge| members.contains(&edge.target()))
        .collect();
    if let Some(denial) = inner.iter().find(|edge| *edge.weight()) {
        let [(reader, here), (read, there)] = [denial.source(), denial.target()].map(|node| {
            (
                graph[node]
                    .0
                    .as_ref()
                    .map(|concept| inquiries.predicates.describe(concept.pred).0.to_string())
                    .unwrap_or_default(),
                graph[node].2,
            )
        });
        let error = Diagnostic::error(format!("`{reader}` depends on itself through `not` or a count"))
            .at(here, format!("this negates or counts `{read}`"));
        let error =
            if here == there { error } else { error.at(there, format!("and this depends on `{reader}`")) };
        inquiries
            .diagnostics
            .push(error.hint("a concept must be complete before it is negated or counted; break the circle"));
    }
    let (is_recursive, is_wild) = (!inner.is_empty(), members.iter().any(|&member| graph[member].1));
    let concepts: Vec<Concept> = members.iter().filter_map(|&member| graph[member].0.take()).collect();
    let mut sources: Vec<Pred> = concepts
        .iter()
        .flat_map(|concept| &concept.clauses)
        .flat_map(|clause| &clause.dependencies)
        .map(|read| read.pred)
        .collect();
    sources.sort_unstable();
    sources.dedup();
    let bits = sources
        .iter()
        .chain(concepts.iter().map(|concept| &concept.pred))
        .fold(0, |bits, pred| bits | pred.bit());
    Stratum { concepts, is_recursive, is_wild, sources, bits }
}
