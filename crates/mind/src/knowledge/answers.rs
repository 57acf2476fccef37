//! Answers to yes/no questions, which are ground, and to wh-questions, which have variables.

use mopsus_logic::{Term, Variable, atom};

use super::{Knower, attitude, opposite};

/// The belief that the user wants a portable question answered. Each variable becomes `what(Number)`, since a
/// belief with variables would match other questions.
pub fn request(question: &Term) -> Term {
    fn grounded(term: &Term) -> Term {
        match term.as_variable() {
            Some(variable) => Term::structure(atom!("what"), [Term::count(variable.index as usize)]),
            None => term.map_parts(grounded),
        }
    }
    Term::structure(
        atom!("wants"),
        [atom!("user").clone(), Term::structure(atom!("answer"), [grounded(question)])],
    )
}

/// Undoes what [`request`] does to a question.
pub(super) fn opened(question: &Term) -> Term {
    fn open(term: &Term, first: u32) -> Term {
        match term
            .args_of(atom!("what"))
            .and_then(|[number]| number.as_number())
            .filter(|number| (0.0..1000.0).contains(number))
        {
            Some(number) => Term::variable(Variable::anonymous(first + number as u32)),
            None => term.map_parts(|part| open(part, first)),
        }
    }
    question.map_parts(|part| open(part, question.variable_span()))
}

fn sentence(clause: String) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl Knower<'_, '_> {
    pub(super) fn answer(&mut self, question: &Term) -> Vec<String> {
        let atom = question.with_negation(false);
        let clauses =
            if atom.is_open() { self.list(&atom, question.is_negated()) } else { vec![self.judge(&atom)] };
        clauses.into_iter().map(sentence).collect()
    }

    fn judge(&mut self, atom: &Term) -> String {
        let truth = self.truth(atom);
        self.verdict(atom, truth)
    }

    fn verdict(&mut self, atom: &Term, truth: Option<bool>) -> String {
        match truth {
            Some(holds) => self.clause(&atom.with_negation(!holds)),
            None => format!("I do not know whether {}", self.clause(atom)),
        }
    }

    /// Those that are so are also the answer to which are not: all the others.
    fn list(&mut self, atom: &Term, is_denied: bool) -> Vec<String> {
        let holding = if attitude(atom).is_some() { self.knowings(atom) } else { self.stated(atom) };
        let denied = if is_denied { self.stated(&opposite(atom)) } else { Vec::new() };
        let mut clauses: Vec<String> =
            denied.iter().chain(&holding).map(|instance| self.clause(instance)).collect();
        let is_closed = self.is_closed(atom);
        match (clauses.is_empty(), is_denied) {
            (true, _) => clauses.push(self.verdict(atom, is_closed.then_some(false))),
            (false, true) => clauses.push(
                if is_closed { "it is so for nothing else" } else { "I know nothing more of that" }.into(),
            ),
            (false, false) => {}
        }
        clauses
    }
}
