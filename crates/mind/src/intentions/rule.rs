//! `intention` and `mind intentions` declarations, compiled.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Kind, Term, Variable, atom};
use mopsus_syntax::{Diagnostic, Span};

use crate::layers::Architecture;
use crate::policy::Done;

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Each answers with its head. The first whose condition holds counts.
    pub minds: Vec<Inquiry>,
    pub rules: Vec<Rule>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub goal: Term,
    pub(super) layer: Term,
    /// It answers with the goal, and then the bindings that the motive and the rating need.
    pub adoption: Inquiry,
    /// Given that, it tests the motive, and answers with the rating.
    pub(super) rating: Inquiry,
    /// Given the goal.
    pub(super) achieved: Inquiry,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Temper {
    /// The actions between two deliberations. Without one, it deliberates whenever a belief changes.
    pub boldness: Option<u64>,
    /// The ticks that one takes.
    pub price: u64,
    pub is_alert: bool,
}

impl Declared {
    pub const FORM: Form = Form {
        keyword: "intention",
        annots: &["motive(Condition)", "rating(Number)", "layer(Layer)"],
        has_body: false,
        may_be_wild: false,
    };
    pub const MIND: Form = Form {
        keyword: "mind",
        annots: &["boldness(Actions)", "price(Ticks)", "alert", "layer(Layer)"],
        has_body: false,
        may_be_wild: false,
    };

    pub fn add_rule(&mut self, declaration: &Declaration, inquiries: &mut Inquiries) {
        let (goal, span, zero) = (declaration.head().bare(), declaration.span(), Term::count(0));
        let motive = declaration.option("motive").unwrap_or(atom!("true"));
        let rating = declaration.option("rating").unwrap_or(&zero);
        let bound = Term::list([motive, rating].map(Term::clone)).variable_tuple();
        let adopted = Term::structure(atom!("adopted"), [std::slice::from_ref(goal), bound.args()].concat());
        // The goal is matched as it was adopted, with its arithmetic done.
        let unused = declaration.parts().to_term().variable_span();
        let [any, namespace] = [unused, unused + 1].map(|index| Term::variable(Variable::anonymous(index)));
        let any = if goal.is_foreign() { any.scoped(&namespace) } else { any };
        let pattern = Term::structure(atom!("adopted"), [&[any], bound.args()].concat());
        let args = (0..goal.args().len() as u32).map(|index| Term::variable(Variable::anonymous(index)));
        let general = Term::structure(goal.name(), args);
        self.rules.push(Rule {
            goal: goal.clone(),
            layer: Architecture::Intentions.layer_of(declaration),
            adoption: inquiries.condition(&[], declaration.parts().conjuncts(), &adopted, span),
            rating: inquiries.condition(
                &[&pattern],
                motive.operands(Kind::And).map(|part| (part, span)),
                rating,
                span,
            ),
            achieved: inquiries.condition(&[&general], [(&general, span)], &Term::nil(), span),
        });
    }

    pub fn add_mind(&mut self, mind: &Declaration, inquiries: &mut Inquiries) -> Done<()> {
        mind.check_bare("mind intentions[boldness(3)].")?;
        Temper::read(mind.head().annots().iter().filter(|annot| !annot.is_open()), mind.span())?;
        self.minds.push(inquiries.condition(&[], mind.parts().conjuncts(), mind.head(), mind.span()));
        Ok(())
    }
}

impl Temper {
    /// From the annotations of a declaration at `span`.
    pub fn read<'a>(annots: impl Iterator<Item = &'a Term>, span: Span) -> Done<Temper> {
        let mut temper = Temper::default();
        for annot in annots {
            let count = |least: f64| {
                let count =
                    annot.args()[0].as_number().filter(|count| *count >= least && count.fract() == 0.0);
                let wrong = || {
                    Diagnostic::error(format!("`{annot}` needs a whole number from {least} up")).at(span, "")
                };
                count.map(|count| count.min(u32::MAX.into()) as u64).ok_or_else(|| Box::new(wrong()))
            };
            match annot.functor() {
                Some("boldness") => temper.boldness = Some(count(1.0)?),
                Some("price") => temper.price = count(0.0)?,
                name => temper.is_alert |= name == Some("alert"),
            }
        }
        // What has a price cannot be done at every change.
        temper.boldness = temper.boldness.or((temper.price > 0).then_some(1));
        Ok(temper)
    }
}
