//! `event` declarations: what happens in a world with no agent doing it.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Term, atom};
use mopsus_syntax::Diagnostic;

use crate::Happening;
use crate::laws::fresh_for;
use crate::reach::Reach;
use crate::stage::Stage;

#[derive(Debug)]
pub(crate) struct EventRule {
    /// Each answer is an *occasion*: the chance, and then the bindings.
    pub condition: Inquiry,
    /// These are given an occasion.
    still_holds: Inquiry,
    /// The conjuncts that may draw a number. Drawing again would make the event less likely than it was written.
    chancy: Vec<Inquiry>,
    head: Inquiry,
    body: Inquiry,
}

impl EventRule {
    pub const FORM: Form =
        Form { keyword: "event", annots: &["chance(Probability)"], has_body: true, may_be_wild: false };

    pub fn compile(declaration: &Declaration, reach: &Reach, inquiries: &mut Inquiries) -> EventRule {
        let (parts, span) = (declaration.parts(), declaration.span());
        let variables = parts.context.variable_tuple();
        let occasion =
            |chance: Term| Term::structure(atom!("occasion"), [&[chance], variables.args()].concat());
        let answer = occasion(declaration.option("chance").cloned().unwrap_or(Term::count(1)));
        let occasion = occasion(fresh_for(&parts.to_term(), 0));
        let (chancy, lasting): (Vec<_>, Vec<_>) =
            parts.conjuncts().partition(|(conjunct, _)| reach.draws_numbers(conjunct));
        EventRule {
            condition: inquiries.condition(&[], parts.conjuncts(), &answer, span),
            still_holds: inquiries.condition(&[&occasion], lasting, &Term::nil(), span),
            chancy: chancy
                .into_iter()
                .map(|conjunct| inquiries.condition(&[&occasion], [conjunct], &Term::nil(), span))
                .collect(),
            head: inquiries.condition(&[&occasion], [], declaration.head().bare(), span),
            body: inquiries.body(&[&occasion], parts.body, span),
        }
    }
}

impl Stage<'_> {
    pub fn fire_events(&mut self) {
        let laws = self.world.laws.clone();
        for (place, event) in laws.events.iter().enumerate() {
            let (occasions, _) = self.solve_unless_quiet(place, &event.condition, usize::MAX);
            let unchanged = self.world.facts().journal().len();
            for occasion in &occasions {
                let is_unchanged = self.world.facts().journal().len() == unchanged;
                if self.comes_up(event, &occasion.args()[0])
                    && (is_unchanged || self.still_holds(event, occasion))
                {
                    self.fire(event, occasion);
                }
            }
        }
    }

    fn still_holds(&mut self, event: &EventRule, occasion: &Term) -> bool {
        self.first(&event.still_holds, &[occasion]).is_some()
            && event.chancy.iter().all(|conjunct| self.may_hold(conjunct, &[occasion]))
    }

    fn fire(&mut self, event: &EventRule, occasion: &Term) {
        if let Err(failure) = self.run(&event.body, &[occasion]) {
            self.report(&failure);
        } else if self.world.is_traced {
            // The head is only for the trace, so a number that it draws must not count.
            let random = self.world.memory.random;
            let fired = self.first(&event.head, &[occasion]).map(Happening::Fired);
            self.world.memory.random = random;
            self.out.extend(fired);
        }
    }

    fn comes_up(&mut self, event: &EventRule, chance: &Term) -> bool {
        let Some(probability) = chance.as_number().filter(|number| !number.is_nan()) else {
            self.warn(
                Diagnostic::warning(format!("`chance` needs a number, and has `{chance}`"))
                    .at(event.condition.span, ""),
            );
            return false;
        };
        match &mut self.world.certainty {
            Some(certainty) => certainty.take_likelier(probability),
            None => probability >= 1.0 || self.world.memory.random.fraction() < probability,
        }
    }
}
