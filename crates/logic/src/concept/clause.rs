//! One way to derive a concept, compiled once as it is written and once for each kind of fact that it reads.
//!
//! A *key* is a variable that a stored fact is the first to bind. Giving it its value beforehand selects among
//! the solutions and changes none, so a changed fact need only be followed to the solutions with its keys.

use indexmap::IndexSet;
use mopsus_syntax::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::reads::{Reads, is_anything};
use crate::{Inquiries, Inquiry, Kind, Pred, Term, Variable};

/// A condition with more alternatives than this keeps its `|`.
const MOST_ALTERNATIVES: usize = 16;
/// Of a ledger: the clause, the instance and the reward come first.
pub(super) const FIRST_KEY: usize = 3;

type Conjuncts = Vec<(Term, Span)>;

#[derive(Debug)]
pub(super) struct Clause {
    /// Answers with each instance, or with `[Instance | Reward]` if it `has_reward`.
    pub instances: Inquiry,
    pub has_reward: bool,
    /// Derivations of one instance may differ in their rewards.
    pub has_varying_reward: bool,
    /// A *region* is a row of the ledger with variables in it. Given one, this answers with its rows.
    pub derivations: Inquiry,
    pub whole: Term,
    pub dependencies: Vec<Dependency>,
}

#[derive(Debug)]
pub(super) struct Dependency {
    pub pred: Pred,
    pub is_denied: bool,
    /// Given a changed fact, it answers with the region that may change.
    pub region: Inquiry,
    /// As [`Clause::derivations`], in an order that starts from the keys. Without keys there is none.
    pub derivations: Option<Inquiry>,
}

/// A clause before it is compiled.
pub(super) struct Draft {
    pub head: Term,
    pub reward: Option<Term>,
    pub span: Span,
    conjuncts: Conjuncts,
    /// For each conjunct, whether it only looks up stored facts.
    are_plain: Vec<bool>,
    pub keys: IndexSet<Term>,
}

fn variables(term: &Term) -> impl Iterator<Item = Term> {
    term.variables().map(Term::variable)
}

/// The condition as conjunctions, any of which will do.
fn alternatives(condition: &Term, span: Span) -> Vec<Conjuncts> {
    let parts =
        |kind| condition.operands(kind).map(|part| mopsus_syntax::with_stack(|| alternatives(part, span)));
    let expanded: Vec<Conjuncts> = match condition.kind() {
        Kind::Or => parts(Kind::Or).flatten().collect(),
        Kind::And => conjoined(parts(Kind::And).zip(condition.operands(Kind::And).map(|part| (part, span)))),
        _ => Vec::new(),
    };
    if (1..=MOST_ALTERNATIVES).contains(&expanded.len()) {
        expanded
    } else {
        vec![vec![(condition.clone(), span)]]
    }
}

/// Each part comes as its alternatives, and as it is written.
fn conjoined<'a>(parts: impl Iterator<Item = (Vec<Conjuncts>, (&'a Term, Span))>) -> Vec<Conjuncts> {
    parts.fold(vec![Vec::new()], |starts, (ends, (whole, span))| {
        let ends = if starts.len() * ends.len() <= MOST_ALTERNATIVES {
            ends
        } else {
            vec![vec![(whole.clone(), span)]]
        };
        starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], end].concat())).collect()
    })
}

impl Draft {
    /// One for each alternative. `general` holds the rules, and the facts with variables.
    pub fn all<'a>(
        head: &Term,
        conjuncts: impl Iterator<Item = (&'a Term, Span)>,
        span: Span,
        general: &[&Term],
    ) -> Vec<Draft> {
        let is_plain = |goal: &Term| {
            goal.is_literal()
                && !goal.name().is_open()
                && (!goal.is_internal_action() || goal.functor() == Some(".agent"))
                && !goal.is_truth_value()
                && general.iter().all(|rule| !rule.as_rule().map_or(*rule, |(head, _)| head).is_like(goal))
        };
        let draft = |conjuncts: Conjuncts| {
            let are_plain: Vec<bool> = conjuncts.iter().map(|(goal, _)| is_plain(goal)).collect();
            let (mut seen, mut keys) = (IndexSet::new(), IndexSet::new());
            for ((goal, _), &is_plain) in conjuncts.iter().zip(&are_plain) {
                let unmatched =
                    goal.subterms().filter(|part| part.kind().is_evaluated()).chain(goal.annots());
                seen.extend(unmatched.flat_map(variables));
                keys.extend(variables(goal.bare()).filter(|variable| is_plain && !seen.contains(variable)));
                seen.extend(variables(goal));
            }
            let reward = super::reward_among(head.annots()).map(|reward| reward.args()[0].clone());
            Draft { head: head.bare().clone(), reward, span, conjuncts, are_plain, keys }
        };
        conjoined(conjuncts.map(|(goal, span)| (alternatives(goal, span), (goal, span))))
            .into_iter()
            .map(draft)
            .collect()
    }

    pub fn read(&self, reads: &mut Reads) {
        let known = |variable: &Term| self.keys.get(variable).cloned();
        self.conjuncts.iter().for_each(|(goal, _)| reads.goal(goal, &known, false));
        [&self.head].into_iter().chain(&self.reward).for_each(|term| reads.functions(term, &known));
    }

    /// An instance must have no variables.
    pub fn check(&self) -> Result<(), Box<Diagnostic>> {
        let bound: Vec<Term> = self
            .conjuncts
            .iter()
            .filter(|(goal, _)| goal.kind() != Kind::Not)
            .flat_map(|(goal, _)| variables(goal))
            .collect();
        let counted = |term: &Term| term.subterms().any(Term::calls_for_state);
        let mut needed =
            [&self.head].into_iter().chain(&self.reward).filter(|term| !counted(term)).flat_map(variables);
        let Some(unbound) = needed.find(|variable| !bound.contains(variable)) else { return Ok(()) };
        let error = Diagnostic::error(format!("nothing gives `{unbound}` a value")).at(self.span, "");
        Err(error.hint("a concept lists its instances, so its condition must bind each variable of its head; a rule need not").into())
    }

    /// The conjuncts, with each lookup that `bound` narrows moved as early as it may be.
    fn order_for(&self, mut bound: IndexSet<Term>) -> Vec<(&Term, Span)> {
        let (mut rest, mut order) = (Vec::from_iter(0..self.conjuncts.len()), Vec::new());
        while !rest.is_empty() {
            let narrowness = |&place: &usize| {
                let goal = &self.conjuncts[place].0;
                let may_move = self.are_plain[place]
                    && variables(goal).all(|variable| self.keys.contains(&variable))
                    && !goal.subterms().any(|part| part.kind().is_evaluated());
                let (known, all) = (
                    variables(goal).filter(|variable| bound.contains(variable)).count(),
                    variables(goal).count(),
                );
                if may_move { usize::from(known > 0) + usize::from(known == all) } else { 0 }
            };
            let next = rest
                .iter()
                .map(narrowness)
                .enumerate()
                .rev()
                .max_by_key(|(_, narrowness)| *narrowness)
                .map_or(0, |(next, _)| next);
            let (goal, span) = &self.conjuncts[rest.remove(next)];
            bound.extend(variables(goal));
            order.push((goal, *span));
        }
        order
    }

    /// `seal` gives the ledger's name and width.
    pub fn compile(
        &self,
        number: usize,
        has_rivals: bool,
        seal: &Term,
        patterns: &[(Term, bool)],
        inquiries: &mut Inquiries,
    ) -> Clause {
        let code = self.conjuncts.iter().map(|(goal, _)| goal).chain([&self.head]).chain(&self.reward);
        let mut next_variable = code.map(Term::variable_span).max().unwrap_or(0);
        let mut fresh = || {
            next_variable += 1;
            Variable::anonymous(next_variable)
        };
        let row = |instance: Term, reward: Term, key: &mut dyn FnMut(&Term) -> Term| {
            let mut args = vec![Term::count(number), instance, reward];
            args.extend(self.keys.iter().map(key));
            args.resize(seal.args().len(), Term::nil());
            Term::structure(seal.name(), args)
        };
        let derived = row(self.head.clone(), self.reward.clone().unwrap_or_else(Term::nil), &mut Term::clone);
        let given = row(Term::variable(fresh()), Term::variable(fresh()), &mut Term::clone);
        let written = || self.conjuncts.iter().map(|(goal, span)| (goal, *span));
        let answer =
            self.reward.iter().fold(self.head.clone(), |head, reward| Term::cons(head, reward.clone()));
        let instances = inquiries.condition(&[], written(), &answer, self.span);
        // The same warnings would come again.
        let inquiries =
            &mut Inquiries { diagnostics: &mut Vec::new(), predicates: inquiries.predicates, ..*inquiries };
        let mut dependency = |(pattern, is_denied): &(Term, bool)| {
            let pattern =
                pattern.map_variables(&mut |variable| if is_anything(variable) { fresh() } else { variable });
            let keys: IndexSet<Term> =
                variables(&pattern).filter(|variable| self.keys.contains(variable)).collect();
            Dependency {
                pred: inquiries.predicates.intern(&pattern),
                is_denied: *is_denied,
                region: inquiries.condition(&[&pattern], [], &given, self.span),
                derivations: (!keys.is_empty())
                    .then(|| inquiries.condition(&[&given], self.order_for(keys), &derived, self.span)),
            }
        };
        let dependencies = patterns.iter().map(&mut dependency).collect();
        let mut portable = FxHashMap::default();
        Clause {
            instances,
            has_reward: self.reward.is_some(),
            has_varying_reward: self.reward.as_ref().is_some_and(|reward| {
                has_rivals
                    || variables(reward).any(|variable| variables(&self.head).all(|own| own != variable))
            }),
            derivations: inquiries.condition(&[&given], written(), &derived, self.span),
            whole: given
                .map_variables(&mut |variable| {
                    let next = portable.len() as u32;
                    Variable::anonymous(*portable.entry(variable.index).or_insert(next))
                })
                .immortal(),
            dependencies,
        }
    }
}
