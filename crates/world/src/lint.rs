//! Likely mistakes in a world that can be found without running it.

use mopsus_logic::reading::{Clauses, Declaration};
use mopsus_logic::{Kind, Term};
use mopsus_syntax::{Diagnostic, Prefix, Span, closest};

use crate::reach::Reach;
use crate::space::{Layout, SPACES};

/// `-+` removes a relation's first fact, which may be another agent's.
pub(crate) fn replacements(clauses: &Clauses, reach: &Reach) -> Vec<Diagnostic> {
    let steps =
        reach.all_code().flat_map(Term::subterms).filter(|term| term.kind() == Kind::Step(Prefix::Replace));
    let warn = |step: &Term| {
        let fact = &step.parts()[0];
        let (evidence, label) = of_an_agent(fact, clauses).or_else(|| second_fact(fact, clauses))?;
        let title = format!("`-+` removes the first `{}` fact, whoever's that is", fact.name());
        let warning = Diagnostic::warning(title).at(step.span(), "").at(evidence, label);
        Some(warning.hint("remove the old fact by name, and then add the new: `-at(Me,_,_); +at(Me,X,Y)`"))
    };
    steps.filter_map(warn).collect()
}

/// A declaration uses the relation with its `by` or `to` variable as an argument.
fn of_an_agent(fact: &Term, clauses: &Clauses) -> Option<(Span, &'static str)> {
    let mut keyed = clauses.declarations.iter().filter(|declaration| {
        let parts = declaration.parts();
        let agent = declaration.option("by").or(declaration.option("to")).filter(|agent| agent.is_variable());
        let mut uses =
            parts.context.subterms().chain(parts.body.subterms()).filter(|term| term.is_like(fact));
        // With one argument, the relation may say whose turn it is.
        agent.is_some_and(|agent| fact.args().len() > 1 && uses.any(|literal| literal.args()[0] == *agent))
    });
    keyed.next().map(|declaration| (declaration.span(), "here it has a fact for each agent"))
}

fn second_fact(fact: &Term, clauses: &Clauses) -> Option<(Span, &'static str)> {
    let mut alike = clauses.beliefs.iter().filter(|(belief, _)| belief.is_literal() && belief.is_like(fact));
    alike.nth(1).map(|(_, span)| (*span, "it has several facts"))
}

/// Calls that name a space which nothing declares.
pub(crate) fn unknown_spaces(clauses: &Clauses) -> Vec<Diagnostic> {
    let spaces = clauses
        .declarations
        .iter()
        .filter(|declaration| declaration.keyword == Layout::FORM.keyword)
        .map(Declaration::head);
    let declarations: Vec<_> = clauses
        .declarations
        .iter()
        .map(|declaration| (declaration.parts().to_term(), declaration.span()))
        .collect();
    let asks_of_space =
        |call: &&Term| SPACES.builtins.iter().any(|builtin| call.functor() == Some(builtin.usage.name));
    let mut warnings = Vec::new();
    for (clause, span) in clauses.beliefs.iter().chain(&clauses.plans).chain(&declarations) {
        let named = clause
            .subterms()
            .filter(asks_of_space)
            .filter_map(|call| call.args().first())
            .filter(|named| !named.name().is_open());
        for named in
            named.filter(|named| !spaces.clone().any(|space| space.name() == *named || space.is_like(named)))
        {
            let known: Vec<String> = spaces.clone().map(|space| format!("`{}`", space.bare())).collect();
            let hint = if known.is_empty() {
                "declare it with `space`".into()
            } else {
                format!("the world has {}", known.join(", "))
            };
            warnings.push(
                Diagnostic::warning(format!("`{named}` is not a space"))
                    .at(*span, "in this clause")
                    .hint(hint),
            );
        }
    }
    warnings
}

pub(crate) fn hint_for_action<'a>(action: &Term, heads: impl Iterator<Item = &'a Term> + Clone) -> String {
    let meant = closest(action.functor().unwrap_or_default(), heads.clone().filter_map(Term::functor));
    match heads.into_iter().find(|head| meant.is_some() && head.functor() == meant) {
        Some(head) if head.name() == action.name() => {
            format!("the world has `{head}`, with another number of arguments")
        }
        Some(head) => format!("did you mean `{head}`?"),
        None => format!(
            "declare it in the world, as in `action {} <- ... .`, or put `!` before a goal",
            action.bare()
        ),
    }
}
