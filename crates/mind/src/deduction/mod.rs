//! The logic-based agent of Wooldridge's chapter: it does what it can prove that it should, or else what it cannot
//! prove that it should not.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Term, Variable, atom};
use mopsus_syntax::{Diagnostic, Span};

use crate::bdi::Turn;
use crate::policy::{Deed, Done, Moment, Offer};

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Each answers with its head. The first whose condition holds counts.
    minds: Vec<Inquiry>,
    /// Given an action, they prove `do` and `~do` of it, and answer with it.
    proofs: Option<[Inquiry; 2]>,
    /// Those that are written out, each with where.
    pub actions: Vec<(Term, Span)>,
}

impl Declared {
    pub const MIND: Form = Form { keyword: "mind", annots: &[], has_body: false, may_be_wild: false };

    pub fn add(&mut self, mind: &Declaration, inquiries: &mut Inquiries) -> Done<()> {
        let (head, span) = (mind.head(), mind.span());
        if head.args().len() != 1 || !head.args()[0].is_variable() {
            let written = actions(head, span)?.filter(|action| !action.is_variable());
            self.actions.extend(written.map(|action| (action.clone(), span)));
        }
        self.minds.push(inquiries.condition(&[], mind.parts().conjuncts(), head, span));
        let action = Term::variable(Variable::anonymous(0));
        self.proofs = Some([false, true].map(|is_negated| {
            let name = atom!("do").with_negation(is_negated).scoped(head.namespace());
            inquiries.condition(
                &[&action],
                [(&Term::structure(&name, [action.clone()]), span)],
                &action,
                span,
            )
        }));
        Ok(())
    }
}

fn actions(head: &Term, span: Span) -> Done<impl Iterator<Item = &Term> + Clone> {
    match head.args() {
        [list]
            if list.is_list() && list.items().all(|action| action.is_literal() || action.is_variable()) =>
        {
            Ok(list.items())
        }
        _ => Err(Diagnostic::error(format!("`{head}` has no list of actions"))
            .at(span, "")
            .hint("write `mind deduction([suck, forward, turn]).`")
            .into()),
    }
}

pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let declared = &turn.mind.library.declared.deduction;
    let (Some((head, span)), Some([prescribed, forbidden])) =
        (turn.settings(&declared.minds), &declared.proofs)
    else {
        return Ok(Offer::default());
    };
    // With each action's score: 1 if it is prescribed, and 0 if it is only not forbidden.
    let (actions, mut found) = (actions(&head, span)?, indexmap::IndexMap::<Term, f64>::new());
    turn.ask(span, |asker| {
        for action in actions.clone() {
            if moment.wants_all || found.is_empty() {
                asker.each(prescribed, &[action], |proved| {
                    found.extend((!proved.is_open()).then_some((proved, 1.0)));
                    moment.wants_all || found.is_empty()
                });
            }
        }
        for action in actions.filter(|action| !action.is_open()) {
            if (moment.wants_all || found.is_empty()) && !asker.holds(forbidden, &[action]) {
                found.entry(action.clone()).or_insert(0.0);
            }
        }
    });
    Ok(Offer::of(
        found.into_iter().map(|(action, score)| moment.propose(action, Deed::Deduced, score, span)).collect(),
    ))
}
