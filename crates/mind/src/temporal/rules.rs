//! `temporal` and `mind temporal` declarations, compiled.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Kind, Term, atom};
use mopsus_syntax::{Prefix, Span};

use super::future::{normal, propositions};
use super::past::{Historian, all, started};
use crate::policy::Done;

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Of the first of them.
    pub(super) span: Span,
    /// Each answers with what it calls for. Those that are `late` deny something that a state may yet make true.
    pub(super) early: Vec<Inquiry>,
    pub(super) late: Vec<Inquiry>,
    /// Each answers with rows for the next state to recall.
    pub(super) tables: Vec<Inquiry>,
    /// The names that it accepts, sends and does.
    interface: [Vec<Term>; 3],
    /// The propositions that it can make true.
    own: Vec<Term>,
}

impl Declared {
    pub const FORM: Form = Form { keyword: "temporal", annots: &[], has_body: true, may_be_wild: false };
    pub const MIND: Form = Form {
        keyword: "mind",
        annots: &["accepts(Messages)", "sends(Messages)", "does(Actions)", "layer(Layer)"],
        has_body: false,
        may_be_wild: false,
    };

    pub(super) fn accepts(&self, message: &Term) -> bool {
        is_among(message, &self.interface[0])
    }

    pub(super) fn sends(&self, proposition: &Term) -> bool {
        is_among(proposition, &self.interface[1])
    }

    pub(super) fn does(&self, proposition: &Term) -> bool {
        is_among(proposition, &self.interface[2])
    }

    pub(super) fn owns(&self, proposition: &Term) -> bool {
        self.sends(proposition)
            || self.does(proposition)
            || self.own.iter().any(|own| own.is_like(proposition))
    }

    /// The actions that its rules call for.
    pub fn actions(&self) -> impl Iterator<Item = (Term, Span)> {
        self.own.iter().filter(|own| self.does(own)).map(|action| (action.clone(), self.span))
    }

    /// `derived` has the heads of the program's rules and concepts.
    pub fn compile(
        declarations: &[&Declaration],
        derived: &[Term],
        inquiries: &mut Inquiries,
    ) -> Done<Declared> {
        let Some(first) = declarations.first() else { return Ok(Declared::default()) };
        let mut declared = Declared { span: first.span(), ..Declared::default() };
        let (minds, rules): (Vec<&Declaration>, _) =
            declarations.iter().partition(|own| own.keyword == "mind");
        minds.into_iter().try_for_each(|mind| declared.add_interface(mind))?;
        rules.iter().try_for_each(|rule| check_operators(rule))?;
        let futures = rules.iter().map(|rule| future_of(rule)).collect::<Done<Vec<_>>>()?;
        let called_for = futures.iter().flat_map(propositions);
        declared.own =
            called_for.filter(|own| !declared.accepts(own) || declared.owns(own)).cloned().collect();

        let mut tables = vec![(started(), Term::truth(true))];
        declared.tables.push(inquiries.condition(&[], [], &started(), declared.span));
        for (rule, future) in rules.into_iter().zip(&futures) {
            let (past, span, known) = (rule.parts().context, rule.span(), tables.len());
            let whole = Term::list([past.clone(), future.clone()]);
            let past =
                Historian { rule: &whole, tables: &mut tables }.condition(past).map_err(|endless| {
                    rule.error(
                        format!("`{}` could be anything at all in the past", Term::variable(endless)),
                        "bind it inside the operator, as in `last(car(X) & not parked(X))`",
                    )
                })?;
            let mut compile = |condition: &Term, answer: &Term| {
                inquiries.condition(&[], condition.operands(Kind::And).map(|part| (part, span)), answer, span)
            };
            declared.tables.extend(tables[known..].iter().map(|(row, update)| compile(update, row)));
            for part in future.operands(Kind::And) {
                // As a constraint, a denial covers the bindings that only it can give.
                let (condition, called) = match part.kind() {
                    Kind::Not if part.parts()[0].is_literal() && !part.parts()[0].is_internal_action() => {
                        (all([part.parts()[0].clone(), past.clone()]), atom!("false"))
                    }
                    _ => (past.clone(), part),
                };
                let may_change =
                    |denied: &Term| declared.owns(denied) || derived.iter().any(|head| head.is_like(denied));
                let mut denials = condition.subterms().filter(|part| part.kind() == Kind::Not);
                let is_late = denials.any(|denial| denial.subterms().any(may_change));
                (if is_late { &mut declared.late } else { &mut declared.early })
                    .push(compile(&condition, called));
            }
        }
        Ok(declared)
    }

    fn add_interface(&mut self, mind: &Declaration) -> Done<()> {
        mind.check_bare("mind temporal[accepts([ask]), sends([give])].")?;
        if mind.parts().context != atom!("true") {
            return Err(mind.error("an interface has no condition", "put it in the rules"));
        }
        for (name, names) in ["accepts", "sends", "does"].into_iter().zip(&mut self.interface) {
            let Some(list) = mind.option(name) else { continue };
            if !list.is_list() || !list.items().all(Term::is_literal) {
                return Err(mind.error(
                    format!("`{name}` needs a list of names"),
                    format!("write `{name}([one, other])`"),
                ));
            }
            names.extend(list.items().map(|listed| listed.scoped(mind.head().namespace())));
        }
        Ok(())
    }
}

fn is_among(literal: &Term, names: &[Term]) -> bool {
    names.iter().any(|listed| literal.is_named_by(listed))
}

fn future_of(rule: &Declaration) -> Done<Term> {
    let formula = |step: &Term| match step.as_step() {
        Some((Prefix::None, formula, _)) if !formula.subterms().any(Term::is_body) => {
            Ok(normal(formula, true))
        }
        _ => Err(rule.error(
            "what follows `<-` here is a formula, and has no steps",
            "write a proposition `p`, and a plan for `+p` that does the rest",
        )),
    };
    Ok(all(rule.parts().body.steps().map(formula).collect::<Done<Vec<_>>>()?))
}

/// A misplaced operator would otherwise pass for a proposition.
fn check_operators(rule: &Declaration) -> Done<()> {
    const PAST: &[(&str, usize)] =
        &[("last", 1), ("weak_last", 1), ("once", 1), ("always", 1), ("since", 2), ("weak_since", 2)];
    const FUTURE: &[(&str, usize)] =
        &[("next", 1), ("sometime", 1), ("always", 1), ("until", 2), ("unless", 2)];
    let futures =
        rule.parts().body.steps().filter_map(Term::as_step).map(|(_, formula, _)| (formula, FUTURE));
    let mut unvisited = Vec::from_iter(futures.chain([(rule.parts().context, PAST)]));
    while let Some((formula, fitting)) = unvisited.pop() {
        let (name, count) = (formula.functor().unwrap_or_default(), formula.args().len());
        if matches!(formula.kind(), Kind::And | Kind::Or | Kind::Not) {
            unvisited.extend(formula.parts().iter().map(|part| (part, fitting)));
        } else if fitting.contains(&(name, count)) {
            unvisited.extend(formula.args().iter().map(|operand| (operand, fitting)));
        } else if [PAST, FUTURE].concat().contains(&(name, count)) {
            let side = if fitting == PAST { "the future" } else { "the past" };
            return Err(rule.error(
                format!("`{name}` is about {side}"),
                "the past goes before `<-`, and the future after it",
            ));
        } else if let Some((_, wanted)) = fitting.iter().find(|(known, _)| *known == name && count > 0) {
            return Err(rule.error(
                format!("`{formula}` has the wrong number of operands, as `{name}` takes {wanted}"),
                "a proposition needs another name",
            ));
        }
    }
    Ok(())
}
