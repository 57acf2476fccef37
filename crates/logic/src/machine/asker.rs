//! Runs inquiries.

use super::choice::Pc;
use super::{Bindings, Blame, Host, Machine};
use crate::term::Word;
use crate::{Inquiry, Memory, Term};

/// All that it takes to run an [`Inquiry`]. What is given and what comes back are portable.
pub struct Asker<'a> {
    pub machine: &'a mut Machine,
    pub memory: &'a mut Memory,
    pub host: &'a mut dyn Host,
}

impl Asker<'_> {
    /// Undoes whatever `work` does to the memory. Meanwhile the store has a journal.
    pub fn tentatively<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let (trial, was_real) =
            (self.memory.begin_trial(), std::mem::replace(&mut self.machine.is_real, false));
        let result = work(self);
        self.machine.is_real = was_real;
        self.memory.end_trial(trial);
        result
    }

    /// Hands over each answer, for as long as `wants_more` is true.
    #[inline]
    pub fn each(&mut self, inquiry: &Inquiry, given: &[&Term], mut wants_more: impl FnMut(Term) -> bool) {
        let machine = &mut *self.machine;
        machine.session(&[]);
        machine.grow(inquiry.slots);
        machine.blame = Blame::default();
        for (slot, value) in given.iter().enumerate() {
            let imported = value.is_open().then(|| Bindings(machine).import(value));
            machine.stacks.cells[slot] =
                Some(imported.map_or(Word::of(value), |imported| machine.keep(imported)));
        }
        let (mut start, mut bytes) = (Some(Pc::start(&inquiry.query)), 0);
        while machine.run(start.take(), 0, self.memory, self.host)
            && wants_more(Bindings(machine).export_operand(&inquiry.answer, 0))
        {
            bytes += 128;
            if bytes > machine.limits.memory_bytes() {
                machine.exceed(machine.limits.too_large());
            }
            if machine.exceeded.is_some() {
                break;
            }
        }
        machine.drop_choices();
        machine.session(&[]);
    }

    pub fn first(&mut self, inquiry: &Inquiry, given: &[&Term]) -> Option<Term> {
        let mut first = None;
        self.each(inquiry, given, |answer| {
            first = Some(answer);
            false
        });
        first
    }

    pub fn holds(&mut self, inquiry: &Inquiry, given: &[&Term]) -> bool {
        self.first(inquiry, given).is_some()
    }

    pub fn all(&mut self, inquiry: &Inquiry, given: &[&Term]) -> Vec<Term> {
        let mut all = Vec::new();
        self.collect(inquiry, given, &mut all);
        all
    }

    pub fn collect(&mut self, inquiry: &Inquiry, given: &[&Term], answers: &mut Vec<Term>) {
        self.each(inquiry, given, |answer| {
            answers.push(answer);
            true
        });
    }

    /// The first solution of a portable condition that is not compiled, as the condition with its bindings.
    pub fn solution(&mut self, condition: &Term) -> Option<Term> {
        let unbound = vec![None; condition.variable_span() as usize];
        let mut session = self.machine.session(&unbound);
        session.solve_term(condition.clone(), self.memory, self.host).then(|| session.export(condition, 0))
    }

    /// Each as the condition with its bindings.
    pub fn solutions(&mut self, condition: &Term) -> Vec<Term> {
        self.answers(condition, condition)
    }

    /// `answer`, with the bindings of each solution of a portable condition that is not compiled.
    pub fn answers(&mut self, answer: &Term, condition: &Term) -> Vec<Term> {
        let span = condition.variable_span();
        let list = Term::variable(crate::Variable::anonymous(span));
        let goal = Term::structure(crate::atom!(".findall"), [answer, condition, &list].map(Term::clone));
        let unbound = vec![None; span as usize + 1];
        let mut session = self.machine.session(&unbound);
        session.solve_term(goal, self.memory, self.host);
        session.export(&list, 0).items().cloned().collect()
    }
}
