//! The logic-based agent of Wooldridge's chapter: it does what it can prove that it should, or else what it cannot
//! prove that it should not.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Term, Variable, atom};
use mopsus_syntax::{Diagnostic, Span};

use crate::bdi::Turn;
use crate::layers::Architecture;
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
    pub const MIND: Form =
        Form { keyword: "mind", annots: &["layer(Layer)"], has_body: false, may_be_wild: false };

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
        _ => Err(Diagnostic::error(format!("`{head}` needs a list in which each item is an action"))
            .at(span, "")
            .hint("write `mind deduction([suck, forward, turn]).`")
            .into()),
    }
}

pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let declared = &turn.mind.library.declared.deduction;
    let (Some((head, span)), Some([prescribed, forbidden])) =
        (turn.settings_in(&declared.minds, Architecture::Deduction, moment.layer), &declared.proofs)
    else {
        return Ok(Offer::default());
    };
    // With each action's score: 1 if it is prescribed, and 0 if it is only not forbidden.
    let (actions, mut found) = (actions(&head, span)?, indexmap::IndexMap::<Term, f64>::new());
    turn.ask(span, |asker| {
        for action in actions.clone() {
            if moment.wants_all || found.is_empty() {
                asker.each(prescribed, &[action], |proved| {
                    found.insert(proved, 1.0);
                    moment.wants_all
                });
            }
        }
        for action in actions.filter(|action| !action.is_open()) {
            if (moment.wants_all || found.is_empty()) && !asker.holds(forbidden, &[action]) {
                found.entry(action.clone()).or_insert(0.0);
            }
        }
    });
    if let Some(open) = found.keys().find(|action| action.is_open()) {
        let error = Diagnostic::error(format!("the action `{open}` has an unbound variable"));
        return Err(error.at(span, "").hint("the proof of `do` must bind it").into());
    }
    Ok(Offer::of(
        found.into_iter().map(|(action, score)| moment.propose(action, Deed::Deduced, score, span)).collect(),
    ))
}

pub(crate) const PRESCRIBED: &str = "`do` of it is provable";
pub(crate) const ALLOWED: &str = "neither `do` nor `~do` of it is provable";
pub(crate) const FORBIDDEN: &str = "`~do` of it is provable, and `do` is not";

/// Each action that is written out, with where, and what can be proved of it.
pub(crate) fn proofs(turn: &mut Turn) -> Vec<(Term, Span, &'static str)> {
    let Declared { proofs: Some(proofs), actions, .. } = &turn.mind.library.declared.deduction else {
        return Vec::new();
    };
    let prove = |(action, span): &(Term, Span)| {
        let proof =
            match proofs.each_ref().map(|proof| turn.ask(*span, |asker| asker.first(proof, &[action]))) {
                [Some(proved), _] => return (proved, *span, PRESCRIBED),
                [None, Some(_)] => FORBIDDEN,
                [None, None] => ALLOWED,
            };
        (action.clone(), *span, proof)
    };
    actions.iter().map(prove).collect()
}
