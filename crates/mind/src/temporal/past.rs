//! Turns the past operators of a condition into lookups in tables, so that no history is kept.
//!
//! Each operator is a `since(A, B)`, weak or not. It holds in the next state if `B` holds in this one, or if it and
//! `A` do. Its table lists the bindings for which it holds or, where those are endless, those for which it does not.

use mopsus_logic::{Kind, Term, Variable, atom};
use mopsus_syntax::{Relation, with_stack};

/// The row that every state but the first recalls.
pub(super) fn started() -> Term {
    atom!("started").scoped(atom!("mopsus"))
}

/// Reads the conditions of one rule.
pub(super) struct Historian<'a> {
    /// All of it, to tell which variables an operator shares.
    pub rule: &'a Term,
    /// Each row, with the condition on a state under which the next recalls it.
    pub tables: &'a mut Vec<(Term, Term)>,
}

/// The error is a variable that could have any value at all.
type Read = Result<Term, Variable>;

impl Historian<'_> {
    pub fn condition(&mut self, formula: &Term) -> Read {
        let mut read = |formula: &Term| with_stack(|| self.condition(formula));
        let (no, yes) = (Term::truth(false), Term::truth(true));
        let (kept, since, is_weak) = match (formula.kind(), formula.functor(), &operands(formula)[..]) {
            (Kind::And, ..) => {
                return Ok(all(formula.operands(Kind::And).map(read).collect::<Result<Vec<_>, _>>()?));
            }
            (Kind::Or, ..) => return Ok(any([read(&formula.parts()[0])?, read(&formula.parts()[1])?])),
            (Kind::Not, ..) => return Ok(Term::compound(Kind::Not, [read(&formula.parts()[0])?])),
            (_, Some("start"), []) => return Ok(not(&started())),
            (_, Some(name @ ("last" | "weak_last")), [since]) => (no, since.clone(), name != "last"),
            (_, Some("once"), [since]) => (yes, since.clone(), false),
            (_, Some("always"), [kept]) => (kept.clone(), no, true),
            (_, Some(name @ ("since" | "weak_since")), [kept, since]) => {
                (kept.clone(), since.clone(), name != "since")
            }
            _ => return Ok(formula.clone()),
        };
        let written = [&kept, &since];
        let present = [read(&kept)?, read(&since)?];
        let shared = written.map(|operand| self.shared(operand));
        self.table(&present[0], &present[1], is_weak, &shared.concat()).or_else(|endless| {
            // `since(not a(X), b)` holds for no X before `b`, and for all but a few after it.
            let once =
                self.table(&Term::truth(true), &present[1], false, &shared[1]).ok().filter(|_| !is_weak);
            Ok(all([once.ok_or(endless)?, self.table(&present[0], &present[1], true, &shared.concat())?]))
        })
    }

    fn shared(&self, operand: &Term) -> Vec<Variable> {
        let count =
            |term: &Term, one: &Variable| term.variables().filter(|other| other.index == one.index).count();
        operand.variables().filter(|own| count(self.rule, own) > count(operand, own)).collect()
    }

    /// The condition that stands for the operator.
    fn table(&mut self, kept: &Term, since: &Term, is_weak: bool, shared: &[Variable]) -> Read {
        let columns = Term::list(shared.iter().copied().map(Term::variable)).variable_tuple();
        let name = Term::atom(&format!("past{}", self.tables.len())).scoped(atom!("mopsus"));
        let row = Term::structure(&name, columns.args().iter().cloned());
        let at_first = |holds: bool| all([Term::truth(holds), not(&started())]);

        let holding = any([since.clone(), all([any([row.clone(), at_first(is_weak)]), kept.clone()])]);
        let failing = all([any([row.clone(), not(kept), at_first(!is_weak)]), not(since)]);
        let unbound = |update: &Term| shared.iter().copied().find(|variable| !binds(update, *variable));
        let (update, lookup) = match (unbound(&holding), unbound(&failing)) {
            (None, _) => (holding, any([row.clone(), at_first(is_weak)])),
            (_, None) => (failing, all([not(&row), not(&at_first(!is_weak))])),
            (Some(endless), _) => return Err(endless),
        };
        self.tables.push((row, update));
        Ok(lookup)
    }
}

/// The arguments of an operator, in the namespace that it was written in.
pub(super) fn operands(operator: &Term) -> Vec<Term> {
    fn within(formula: &Term, namespace: &Term) -> Term {
        match formula.kind() {
            Kind::And | Kind::Or | Kind::Not => {
                formula.map_parts(|part| with_stack(|| within(part, namespace)))
            }
            _ if !formula.is_literal()
                || formula.is_internal_action()
                || formula.namespace() != atom!("default") =>
            {
                formula.clone()
            }
            _ if matches!(formula.as_atom(), Some("true" | "false")) => formula.clone(),
            _ => formula.scoped(namespace),
        }
    }
    operator.args().iter().map(|operand| within(operand, operator.namespace())).collect()
}

/// Every solution gives the variable a value.
fn binds(formula: &Term, variable: Variable) -> bool {
    let in_part = |part: &Term| with_stack(|| binds(part, variable));
    match formula.kind() {
        Kind::And => formula.parts().iter().any(in_part),
        Kind::Or => formula.parts().iter().all(in_part),
        kind if formula.is_literal() || kind == Kind::Relation(Relation::Unify) => {
            formula == atom!("false") || formula.variables().any(|own| own.index == variable.index)
        }
        _ => false,
    }
}

/// What is denied goes last, when the rest has bound its variables.
pub(super) fn all(conjuncts: impl IntoIterator<Item = Term>) -> Term {
    let mut conjuncts: Vec<Term> =
        conjuncts.into_iter().flat_map(|part| Vec::from_iter(part.operands(Kind::And).cloned())).collect();
    conjuncts.sort_by_key(|conjunct| conjunct.kind() == Kind::Not);
    join(Kind::And, conjuncts, true)
}

fn any(disjuncts: impl IntoIterator<Item = Term>) -> Term {
    join(Kind::Or, disjuncts.into_iter().collect(), false)
}

fn join(kind: Kind, mut operands: Vec<Term>, unit: bool) -> Term {
    operands.retain(|operand| *operand != Term::truth(unit));
    if operands.contains(&Term::truth(!unit)) {
        return Term::truth(!unit);
    }
    operands
        .into_iter()
        .rev()
        .reduce(|rest, first| Term::compound(kind, [first, rest]))
        .unwrap_or(Term::truth(unit))
}

/// A denial that binds as much as it can.
fn not(formula: &Term) -> Term {
    let denials = |kind| Vec::from_iter(formula.operands(kind).map(|operand| with_stack(|| not(operand))));
    match formula.kind() {
        Kind::Not => formula.parts()[0].clone(),
        Kind::Or => all(denials(Kind::Or)),
        Kind::And if formula.operands(Kind::And).all(|part| part.kind() == Kind::Not) => {
            any(denials(Kind::And))
        }
        _ if matches!(formula.as_atom(), Some("true" | "false")) => Term::truth(formula != atom!("true")),
        _ => Term::compound(Kind::Not, [formula.clone()]),
    }
}
