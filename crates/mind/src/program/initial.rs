//! The beliefs and goals that an agent starts with.

use mopsus_logic::builtins::{Catalog, Fault, Outcome};
use mopsus_logic::{
    Call, Compiler, Host, Kind, Limits, Literal, Machine, Memory, Notice, Pred, Predicates, Row, Store, Term,
    Variable, own_source,
};
use mopsus_syntax::{Diagnostic, Relation, Span, TriggerKind};

use crate::bdi::{Event, Mind, Trigger, believe};
use crate::catalog;

#[derive(Clone, Debug)]
pub(super) struct Initial {
    /// In the order that they are added, each before those already there.
    beliefs: Vec<Belief>,
    pub goals: Vec<(Value, Span)>,
}

#[derive(Clone, Debug)]
enum Belief {
    Fact(Value),
    Rule(Pred, Row),
}

#[derive(Clone, Debug)]
pub(super) struct Value {
    pub literal: Term,
    /// It calls a function that reads the agent's state.
    is_individual: bool,
}

impl Initial {
    /// `beliefs` are in the order in which queries are to find them.
    pub fn compile(
        beliefs: Vec<(Term, Span)>,
        goals: Vec<(Term, Span)>,
        predicates: &mut Predicates,
        immortal: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Initial {
        let lasting = |term: Term| if immortal { term.immortal() } else { term };
        let value =
            |literal: Term, span: Span, predicates: &mut Predicates, diagnostics: &mut Vec<Diagnostic>| {
                predicates.intern(&literal);
                let (calculated, is_individual, notices) =
                    calculate(&literal, &mut Memory::new(Store::default()));
                for notice in notices {
                    if let Notice::Warning(title) = notice {
                        diagnostics.push(Diagnostic::warning(title).at(span, ""));
                    }
                }
                Value { literal: lasting(if is_individual { literal } else { calculated }), is_individual }
            };
        let mut compiled = Vec::with_capacity(beliefs.len());
        for (belief, span) in beliefs {
            if belief.as_rule().is_none() && belief.is_ground() {
                compiled.push(Belief::Fact(value(belief, span, predicates, diagnostics)));
                continue;
            }
            // As in Jason, a belief with variables is a rule with nothing to prove, and raises no event.
            let (head, body) =
                belief.as_rule().map_or((&belief, Term::truth(true)), |(head, body)| (head, body.clone()));
            let own = (!head.annots().iter().any(Term::is_source)).then(|| own_source().clone());
            let rule = lasting(Term::compound(Kind::Rule, [head.annotated(own), body, Term::origin(span)]));
            let mut compiler = Compiler::new(predicates, catalog(), 0);
            let (pred, row) = compiler.row(&rule, immortal);
            diagnostics.append(&mut compiler.warnings);
            compiled.push(Belief::Rule(pred, row));
        }
        compiled.reverse();
        let goals = goals
            .into_iter()
            .map(|(goal, span)| (value(goal, span, predicates, diagnostics), span))
            .collect();
        Initial { beliefs: compiled, goals }
    }

    pub fn extend(&mut self, later: &Initial) {
        self.beliefs.extend_from_slice(&later.beliefs);
        self.goals.extend_from_slice(&later.goals);
    }

    pub fn is_individual(&self) -> bool {
        self.beliefs.iter().any(|belief| matches!(belief, Belief::Fact(fact) if fact.is_individual))
            || self.goals.iter().any(|(goal, _)| goal.is_individual)
    }

    pub fn adopt(&self, mind: &mut Mind, memory: &mut Memory) {
        for belief in &self.beliefs {
            match belief {
                Belief::Rule(pred, row) => memory.store.insert(*pred, row.clone(), false),
                Belief::Fact(fact) => {
                    let mut literal = fact.to_literal(memory);
                    if believe(&mut memory.store, &mut literal, false) {
                        mind.announce(TriggerKind::BELIEVE, literal);
                    }
                }
            }
        }
        for (goal, span) in &self.goals {
            mind.post(Event::apart(
                Trigger::new(TriggerKind::ACHIEVE, goal.to_literal(memory)),
                Term::origin(*span).immortal(),
            ));
        }
    }
}

impl Value {
    fn to_literal(&self, memory: &mut Memory) -> Literal {
        let term = if self.is_individual { calculate(&self.literal, memory).0 } else { self.literal.clone() };
        let literal = Literal::new(&term, &memory.store.predicates);
        Literal { annots: literal.annots.or_own_source(), ..literal }
    }
}

/// Does the arithmetic in a literal. Also tells whether that read any state, and what went wrong.
fn calculate(literal: &Term, memory: &mut Memory) -> (Term, bool, Vec<Notice>) {
    if !literal.is_open() {
        return (literal.clone(), false, Vec::new());
    }
    let result = Term::variable(Variable::anonymous(literal.variable_span()));
    let equation =
        Term::compound(Kind::Relation(Relation::Unify), [result.clone(), Term::list([literal.clone()])]);
    let (mut machine, unbound) =
        (Machine::new(Limits::default(), 0), vec![None; literal.variable_span() as usize + 1]);
    let mut session = machine.session(&unbound);
    session.solve_term(equation, memory, &mut Unborn);
    let calculated = session.export(&result, 0).items().next().unwrap_or(literal).clone();
    (calculated, session.reads() != 0, machine.notices)
}

/// The host for an agent that does not exist yet.
struct Unborn;

impl Host for Unborn {
    fn catalog(&self) -> &'static Catalog {
        catalog()
    }

    fn perform(&mut self, _: u32, _: &mut Call, _: &[Term]) -> Outcome {
        Err(Fault::failed("it cannot be part of an initial belief or goal"))
    }
}
