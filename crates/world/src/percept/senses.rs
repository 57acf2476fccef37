//! `percept` declarations, compiled.
//!
//! Declarations that could give the same belief make one *sense*, so that a belief goes only when none of
//! them gives it.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Kind, Pred, Term, atom};
use mopsus_syntax::{Relation, Span};

use crate::laws::fresh_for;
use crate::reach::Reach;

#[derive(Debug, Default)]
pub(crate) struct Senses {
    /// Each agent has a view of each of these, whose *seed* is its name.
    pub personal: Vec<Sense>,
    /// These are worked out once for all agents.
    pub shared: Vec<Sense>,
}

#[derive(Debug)]
pub(crate) struct Sense {
    pub sources: Vec<Source>,
    /// A shared sense whose condition starts with a fact of this predicate has a view for each such fact,
    /// with that as its seed. One fact's change then costs one view, however many there are.
    pub split: Option<Pred>,
    /// Of its first declaration.
    pub head: Term,
}

#[derive(Debug)]
pub(crate) struct Source {
    /// Given the seed, it answers with beliefs.
    pub solutions: Inquiry,
    /// Given the seed and a belief.
    pub forget: Option<Inquiry>,
}

fn hidden(fact: &Term, viewer: &Term) -> Term {
    Term::structure(atom!("'is occluded'"), [fact.clone(), viewer.clone()])
}

fn belief_of(declaration: &Declaration) -> Term {
    declaration.head().retain_annots(|annot| !matches!(annot.functor(), Some("to" | "forget")))
}

impl Senses {
    pub const FORM: Form = Form {
        keyword: "percept",
        annots: &["to(Agent)", "forget(Condition)", "..."],
        has_body: false,
        may_be_wild: true,
    };

    pub const OCCLUDED: Form = Form { keyword: "occluded", annots: &[], has_body: false, may_be_wild: false };

    /// The rule that an `occluded` declaration stands for. Nothing is hidden from its own subject.
    pub fn occlusion(declaration: &Declaration) -> Option<(Term, Span)> {
        let (parts, fact) = (declaration.parts(), declaration.head().bare());
        let viewer =
            (declaration.keyword == Senses::OCCLUDED.keyword).then(|| fresh_for(&parts.to_term(), 0))?;
        let is_other = |subject: &Term| {
            Term::compound(Kind::Relation(Relation::Different), [subject.clone(), viewer.clone()])
        };
        let body = fact
            .args()
            .first()
            .map(is_other)
            .into_iter()
            .fold(parts.context.clone(), |rest, test| Term::compound(Kind::And, [test, rest]));
        Some((
            Term::compound(Kind::Rule, [hidden(fact, &viewer), body, Term::origin(declaration.span())]),
            declaration.span(),
        ))
    }

    pub fn compile(
        declarations: &[Declaration],
        reach: &Reach,
        changeable: u64,
        inquiries: &mut Inquiries,
    ) -> Senses {
        let mut rest: Vec<&Declaration> =
            declarations.iter().filter(|declaration| declaration.keyword == Senses::FORM.keyword).collect();
        let is_wild = rest.iter().any(|declaration| declaration.head().name().is_open());
        let mut senses = Senses::default();
        while let Some(&first) = rest.first() {
            let rivals: Vec<&Declaration> =
                rest.extract_if(.., |other| is_wild || first.head().is_like(other.head())).collect();
            let mut whole = || Sense {
                sources: rivals
                    .iter()
                    .map(|declaration| Source::compile(declaration, None, reach, inquiries))
                    .collect(),
                split: None,
                head: first.head().bare().clone(),
            };
            if rivals.iter().any(|declaration| declaration.annot("to").is_some()) || is_wild {
                senses.personal.push(whole());
            } else if rivals.iter().any(|declaration| !declaration.head().annots().is_empty()) {
                senses.shared.push(whole());
            } else {
                senses.shared.extend(
                    rivals.iter().map(|declaration| Sense::split(declaration, reach, changeable, inquiries)),
                );
            }
        }
        senses
    }
}

impl Sense {
    fn split(declaration: &Declaration, reach: &Reach, changeable: u64, inquiries: &mut Inquiries) -> Sense {
        let is_fact = |first: &&Term| {
            first.is_literal()
                && !first.name().is_open()
                && !first.is_internal_action()
                && first.bare() == *first
                && !first.subterms().any(|part| part.kind().is_evaluated())
                && reach.rule_like(first).is_none()
        };
        let first = declaration.parts().conjuncts().map(|(conjunct, _)| conjunct).next().filter(is_fact);
        let first = first.filter(|first| {
            first.as_atom().is_none() && inquiries.predicates.intern(first).bit() & changeable != 0
        });
        Sense {
            split: first.map(|first| inquiries.predicates.intern(first)),
            sources: vec![Source::compile(declaration, first, reach, inquiries)],
            head: declaration.head().clone(),
        }
    }
}

impl Source {
    /// `first` is the first conjunct, if the seed is to stand for that.
    fn compile(
        declaration: &Declaration,
        first: Option<&Term>,
        reach: &Reach,
        inquiries: &mut Inquiries,
    ) -> Source {
        let (parts, span, belief) = (declaration.parts(), declaration.span(), belief_of(declaration));
        let anything = fresh_for(&parts.to_term(), 0);
        let seed = first.or(declaration.option("to")).unwrap_or(&anything);
        let is_hidden = hidden(belief.bare(), declaration.option("to").unwrap_or(&Term::nil()));
        let is_shown = reach.occludes(&belief).then(|| Term::compound(Kind::Not, [is_hidden]));
        let forget =
            |condition| inquiries.condition(&[seed, &belief], [(condition, span)], &Term::nil(), span);
        Source {
            forget: declaration.option("forget").map(forget),
            solutions: inquiries.condition(
                &[seed],
                parts
                    .conjuncts()
                    .skip(usize::from(first.is_some()))
                    .chain(is_shown.iter().map(|test| (test, span))),
                &belief,
                span,
            ),
        }
    }
}
