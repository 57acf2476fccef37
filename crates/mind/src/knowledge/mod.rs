//! Partial knowledge (Liu and Schubert, section 4): what is true, false or unknown to the agent, and what it
//! knows that it and others know.

mod answers;
mod english;

pub use answers::request;
use indexmap::IndexSet;
use mopsus_logic::builtins::{Builtin, Family, Fault, Outcome, Reliance, Usage};
use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Asker, Call, Inquiries, Inquiry, Kind, Term, Variable, atom};
use mopsus_syntax::{Diagnostic, with_stack};

use crate::actions::{Run, Scope};

/// The declarations of one program. Each is given a literal, but for `familiar`, which is given a subject.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    occluded: Vec<Inquiry>,
    closed: Vec<Inquiry>,
    familiar: Vec<Inquiry>,
    /// Each answers with a list of words.
    wordings: Vec<Inquiry>,
}

const fn form(keyword: &'static str, annots: &'static [&'static str]) -> Form {
    Form { keyword, annots, has_body: false, may_be_wild: true }
}

impl Declared {
    pub const FORMS: [Form; 4] =
        [form("occluded", &[]), form("closed", &[]), form("familiar", &[]), form("wording", &["as(Words)"])];

    pub fn add(
        &mut self,
        declaration: &Declaration,
        inquiries: &mut Inquiries,
    ) -> Result<(), Box<Diagnostic>> {
        let missing = || {
            declaration.error(
                "this wording has no list of words",
                r#"write `wording hunger(Who, N)[as([Who, "is hungry to degree", N])].`"#,
            )
        };
        let (list, answer) = match declaration.keyword {
            "occluded" => (&mut self.occluded, atom!("true")),
            "closed" => (&mut self.closed, atom!("true")),
            "familiar" => (&mut self.familiar, atom!("true")),
            _ => (
                &mut self.wordings,
                declaration
                    .option("as")
                    .filter(|words| words.is_list() || words.is_variable())
                    .ok_or_else(missing)?,
            ),
        };
        list.push(inquiries.condition(
            &[declaration.head().bare()],
            declaration.parts().conjuncts(),
            answer,
            declaration.span(),
        ));
        Ok(())
    }
}

pub(crate) static KNOWLEDGE: Family<Run> = Family {
    title: "Knowledge",
    builtins: &[
        Builtin {
            usage: Usage::of(".truth(Literal, Value)").relying_on(Reliance::AnyFacts),
            doc: "`Value` is `true`, `false` or `unknown`, by the [restricted closed world](knowledge.md). With variables in \
                  `Literal`, each instance that is believed or disbelieved. Not in Jason.",
            example: (
                ".truth(hungry(main), Mine); .truth(hungry(bo), His); .print(Mine, \" \", His)",
                "false unknown",
            ),
            run: |scope, call, args| {
                let literal = proposition(call.export(&args[0], 0))?;
                let judged = introspect(scope, call, |knower| {
                    let value = |truth: Option<bool>| truth.map_or(atom!("unknown").clone(), Term::truth);
                    let instances = knower.instances(&literal);
                    instances
                        .into_iter()
                        .map(|instance| (knower.truth(&instance), instance))
                        .map(|(truth, instance)| Term::cons(instance, value(truth)))
                        .collect::<Vec<_>>()
                });
                call.each(&Term::cons(proposition(args[0].clone())?, args[1].clone()), Term::list(judged))
            },
        },
        Builtin {
            usage: Usage::of(".knows(Agent, Attitude)").relying_on(Reliance::AnyFacts),
            doc: "`Agent` knows `that(Literal)` or `whether(Literal)`, as far as this agent can tell by \
                  [introspection](knowledge.md#knowing). Not in Jason.",
            example: (
                "+tired(bo); if (.knows(bo, that(tired(bo))) & not .knows(main, whether(sad(bo)))) { .print(yes) }",
                "yes",
            ),
            run: knows,
        },
        Builtin {
            usage: Usage::of(".answer(Question, Sentence)").relying_on(Reliance::AnyFacts),
            doc: "Each sentence of the agent's [answer](knowledge.md#questions) to a question: a literal, perhaps with variables. Not in Jason.",
            example: ("+at(main, home); for (.answer(at(_, home), S)) { .print(S) }", "I am at home."),
            run: |scope, call, args| {
                let question = proposition(answers::opened(&call.export(&args[0], 0)))?;
                let sentences = introspect(scope, call, |knower| knower.answer(&question));
                call.each(&args[1], Term::list(sentences.iter().map(|sentence| Term::string(sentence))))
            },
        },
    ],
};

/// A literal, with `not` as `~`.
pub fn proposition(term: Term) -> Result<Term, Box<Fault>> {
    match (term.kind(), term.parts()) {
        (Kind::Not, [denied]) => with_stack(|| proposition(denied.clone())).map(|denied| opposite(&denied)),
        _ if term.is_literal() && !term.is_internal_action() => Ok(term.bare().clone()),
        _ => Err(Fault::expected("a literal", &term)),
    }
}

pub fn opposite(literal: &Term) -> Term {
    literal.with_negation(!literal.is_negated())
}

fn knows(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let given = Term::structure(atom!("knows"), args.iter().cloned());
    let wanted = match attitude(&given) {
        Some((who, _, content)) => {
            Term::structure(given.name(), [who.clone(), Term::structure(args[1].name(), [content])])
        }
        None if args[1].is_variable() => given,
        None => return Err(Fault::expected("`that(Literal)` or `whether(Literal)`", &args[1])),
    };
    let portable = call.export(&wanted, 0);
    let known = introspect(scope, call, |knower| knower.knowings(&portable));
    call.each(&wanted, Term::list(known))
}

fn introspect<R>(scope: &mut Scope, call: &mut Call, work: impl FnOnce(&mut Knower) -> R) -> R {
    let (declared, name) = (&scope.mind.library.declared.knowledge, scope.mind.source.args()[0].clone());
    call.ask(scope, |asker| work(&mut Knower { asker, declared, name, clauses: 0 }))
}

/// Of `knows(Who, that(Content))` or `knows(Who, whether(Content))`. The flag is for `whether`.
fn attitude(literal: &Term) -> Option<(&Term, bool, Term)> {
    let [who, held] = literal.args_of(atom!("knows"))?;
    let is_whether = held.name() == atom!("whether");
    let [content] = held.args_of(if is_whether { atom!("whether") } else { atom!("that") })?;
    Some((
        who,
        is_whether,
        if content.is_variable() { content.clone() } else { proposition(content.clone()).ok()? },
    ))
}

fn knows_that(who: Term, content: Term) -> Term {
    Term::structure(atom!("knows"), [who, Term::structure(atom!("that"), [content])])
}

/// The agent, asking itself. Literals here are portable.
struct Knower<'a, 'b> {
    asker: &'a mut Asker<'b>,
    declared: &'a Declared,
    name: Term,
    /// Those of the sentence that it is wording, so far.
    clauses: u32,
}

impl Knower<'_, '_> {
    fn is_me(&self, who: &Term) -> bool {
        *who == self.name || who == atom!("self")
    }

    fn declares(&mut self, declarations: &[Inquiry], given: &Term) -> bool {
        declarations.iter().any(|declaration| self.asker.holds(declaration, &[given]))
    }

    /// The conditions that show a literal to be "in the state description". What anyone knows is true, and
    /// whoever knows that it is or is not knows whether it is.
    fn statements(literal: &Term) -> Vec<Term> {
        let mut statements = vec![
            literal.clone(),
            knows_that(Term::variable(Variable::anonymous(literal.variable_span())), literal.clone()),
        ];
        if let Some((who, true, content)) = attitude(literal).filter(|_| !literal.is_open()) {
            statements.extend([opposite(&content), content].map(|content| knows_that(who.clone(), content)));
        }
        statements
    }

    fn is_stated(&mut self, literal: &Term) -> bool {
        let alias = literal.args().first().filter(|subject| self.is_me(subject)).map(|subject| {
            let other = if *subject == self.name { atom!("self") } else { &self.name };
            Term::structure(literal.name(), [std::slice::from_ref(other), &literal.args()[1..]].concat())
        });
        Knower::statements(literal)
            .iter()
            .chain(&alias)
            .any(|statement| self.asker.solution(statement).is_some())
    }

    /// Its ground instances that are stated.
    fn stated(&mut self, literal: &Term) -> Vec<Term> {
        let statements = Knower::statements(literal);
        let mut found: IndexSet<Term> = self.asker.solutions(&statements[0]).into_iter().collect();
        found.extend(
            self.asker.solutions(&statements[1]).iter().map(|known| known.args()[1].args()[0].clone()),
        );
        found.into_iter().filter(|instance| !instance.is_open()).collect()
    }

    /// Itself if it is ground, or else the instances of which something is stated.
    fn instances(&mut self, literal: &Term) -> Vec<Term> {
        if !literal.is_open() || literal.is_variable() {
            return Vec::from_iter((!literal.is_open()).then(|| literal.clone()));
        }
        let (mut instances, denied) = (self.stated(literal), self.stated(&opposite(literal)));
        let denied: Vec<Term> =
            denied.iter().map(opposite).filter(|instance| !instances.contains(instance)).collect();
        instances.extend(denied);
        instances
    }

    /// The true instances of `knows(Who, Attitude)`, among those that something stated bears on.
    fn knowings(&mut self, pattern: &Term) -> Vec<Term> {
        let mut candidates: IndexSet<Term> = self.instances(pattern).into_iter().collect();
        if let Some((who, is_whether, content)) = attitude(pattern).filter(|_| pattern.is_open()) {
            let knowing = |who: &Term, content: Term| {
                Term::structure(
                    pattern.name(),
                    [who.clone(), Term::structure(pattern.args()[1].name(), [content])],
                )
            };
            for either in [opposite(&content), content.clone()].into_iter().filter(|_| is_whether) {
                let known = self.stated(&knows_that(who.clone(), either));
                candidates.extend(known.iter().map(|known| {
                    knowing(&known.args()[0], known.args()[1].args()[0].with_negation(content.is_negated()))
                }));
            }
            for instance in self.instances(&content) {
                let knowers = if who.is_open() {
                    [&self.name].into_iter().chain(instance.args().first()).collect()
                } else {
                    vec![who]
                };
                candidates.extend(knowers.into_iter().map(|who| knowing(who, instance.clone())));
            }
        }
        candidates.into_iter().filter(|candidate| self.truth(candidate) == Some(true)).collect()
    }

    /// Of a ground literal. `None` is unknown.
    fn truth(&mut self, literal: &Term) -> Option<bool> {
        let atom = literal.with_negation(false);
        let truth = match attitude(&atom) {
            _ if self.is_stated(&atom) => Some(true),
            _ if self.is_stated(&opposite(&atom)) => Some(false),
            Some((who, is_whether, content)) => {
                Some(with_stack(|| self.introspect(who, is_whether, &content)))
            }
            None => self.is_closed(&atom).then_some(false),
        };
        truth.map(|holds| holds != literal.is_negated())
    }

    /// The rest of Algorithm 1: the agent would know if this atom held.
    fn is_closed(&mut self, atom: &Term) -> bool {
        let (declared, subject) = (self.declared, atom.args().first());
        if self.declares(&declared.closed, atom) || subject.is_some_and(|subject| self.is_me(subject)) {
            return true;
        }
        let is_occluded =
            matches!(atom.functor(), Some("knows" | "wants")) || self.declares(&declared.occluded, atom);
        !is_occluded
            && subject.is_none_or(|subject| !subject.is_open() && self.declares(&declared.familiar, subject))
    }

    /// The rest of Algorithm 2. Others are taken to know about themselves what this agent knows about them.
    fn introspect(&mut self, who: &Term, is_whether: bool, content: &Term) -> bool {
        (self.is_me(who) || content.args().first() == Some(who))
            && self.truth(content).is_some_and(|holds| holds || is_whether)
    }
}
