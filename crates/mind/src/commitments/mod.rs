//! Shoham's AGENT0. Its loop is in `commitments.asl`; here its declarations become the rules that the loop reads.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Kind, Store, Term, atom};
use mopsus_syntax::{Source, Span};

use crate::Panel;
use crate::policy::Done;

pub(crate) const FORMS: [Form; 2] = [
    Form { keyword: "capability", annots: &[], has_body: false, may_be_wild: false },
    Form { keyword: "commit", annots: &["on(Messages)", "to(Agent)"], has_body: false, may_be_wild: true },
];

pub(crate) fn is_own(declaration: &Declaration) -> bool {
    FORMS.iter().any(|form| form.keyword == declaration.keyword)
}

pub(crate) fn source() -> &'static Source {
    Source::new("commitments.asl", "commitments.asl", include_bytes!("commitments.asl"))
}

pub(crate) fn rule(declaration: &Declaration) -> Done<(Term, Span)> {
    let (action, mental, span) = (declaration.head().bare(), declaration.parts().context, declaration.span());
    let action = if action.is_variable() { action.clone() } else { action.scoped(atom!("default")) };
    let committing = |name: &Term| {
        let to = declaration.option("to").unwrap_or(atom!("self"));
        Term::structure(&name.scoped(atom!("mopsus")), [to.clone(), action.clone()])
    };
    let (head, body) = match declaration.option("on") {
        _ if declaration.keyword == "capability" => {
            (Term::structure(atom!("can"), [action.clone()]), mental.clone())
        }
        None => (committing(atom!("moved")), mental.clone()),
        Some(messages) => (
            committing(atom!("prompted")),
            Term::compound(Kind::And, [received(messages, declaration)?, mental.clone()]),
        ),
    };
    Ok((Term::compound(Kind::Rule, [head, body, Term::origin(span)]), span))
}

/// A message condition, as a condition on the mail that is being read.
fn received(messages: &Term, declaration: &Declaration) -> Done<Term> {
    match (messages.kind(), messages.functor(), messages.args()) {
        (kind @ (Kind::And | Kind::Or | Kind::Not), ..) => {
            let parts =
                messages.parts().iter().map(|part| mopsus_syntax::with_stack(|| received(part, declaration)));
            Ok(Term::compound_of(kind, parts.collect::<Done<Vec<_>>>()?.into_iter()))
        }
        (_, Some("request" | "unrequest" | "inform"), [from, content]) => Ok(Term::structure(
            &atom!("received").scoped(atom!("mopsus")),
            [messages.name(), from, content].map(Term::clone),
        )),
        _ => Err(declaration.error(
            format!("`{messages}` is not a message"),
            "write `request(From, Action)`, `unrequest(From, Action)` or `inform(From, Fact)`",
        )),
    }
}

pub(crate) fn panel(store: &Store) -> Panel {
    let mut panel = Panel::new("Commitments", &["Action", "To"]);
    let any = Term::structure(atom!("committed"), [Term::nil(), Term::nil()]);
    for (_, row) in store.rows(store.predicates.find(&any)) {
        panel.add(0, &row.term.args()[1], [row.term.args()[0].to_string()], false);
    }
    panel
}

/// The action that is done in the end, without its time and its conditions.
pub(crate) fn innermost(mut action: &Term) -> &Term {
    while let (Some("do" | "when"), [_, inner]) = (action.functor(), action.args()) {
        action = inner;
    }
    action
}
