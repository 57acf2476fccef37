//! A world file, compiled.

use indexmap::IndexMap;
use mopsus_logic::builtins::{Extensions, Usage};
use mopsus_logic::reading::{Clauses, Declaration, Files, Form, Param, Reading};
use mopsus_logic::{
    Compiler, Concepts, Inquiries, Inquiry, Kind, Measure, Pred, Predicates, Row, Term, atom, reacting,
};
use mopsus_syntax::{Change, Diagnostic, Prefix, Source, Span, TriggerKind};

use crate::action::ActionRule;
use crate::event::EventRule;
use crate::percept::Senses;
use crate::reach::Reach;
use crate::space::Layout;
use crate::{catalog, lint};

const STOP: Form = Form { keyword: "stop", annots: &[], has_body: false, may_be_wild: true };
const CERTAINTY: Form = Form { keyword: "certainty", annots: &[], has_body: false, may_be_wild: false };
const DRAW: Form = Form {
    keyword: "draw",
    annots: &["colour(Name)", "size(Cells)", "label(Text)", "heading(DX, DY)"],
    has_body: false,
    may_be_wild: false,
};
const SHAPES: [&str; 5] =
    ["square(X, Y)", "circle(X, Y)", "triangle(X, Y)", "text(X, Y, Text)", "line(X1, Y1, X2, Y2)"];
const FORMS: [&Form; 10] = [
    &Senses::OCCLUDED,
    &Concepts::FORM,
    &ActionRule::FORM,
    &Senses::FORM,
    &EventRule::FORM,
    &Measure::FORM,
    &STOP,
    &Layout::FORM,
    &DRAW,
    &CERTAINTY,
];

#[derive(Debug, Default)]
pub struct Laws {
    /// Of its file.
    pub name: &'static str,
    pub(crate) predicates: Predicates,
    pub params: Vec<Param>,
    pub(crate) rows: Vec<FirstRow>,
    /// For each predicate that has plans for its additions.
    pub(crate) reactions: Vec<(Pred, Inquiry)>,
    /// Runs the plans for the concepts' changes, if there are any.
    pub(crate) reacting: Option<Inquiry>,
    pub(crate) goals: Vec<Inquiry>,
    pub(crate) layouts: Vec<Layout>,
    pub(crate) actions: Vec<ActionRule>,
    pub(crate) events: Vec<EventRule>,
    pub(crate) senses: Senses,
    pub(crate) measures: Vec<Measure>,
    pub(crate) stops: Vec<Inquiry>,
    pub(crate) drawings: Vec<Inquiry>,
    /// The names that those use.
    pub(crate) drawn: Vec<Term>,
    pub(crate) certainties: Vec<Inquiry>,
    /// What its actions, events or percepts do may depend on the time.
    pub(crate) reads_time: bool,
    /// The heads of its percepts.
    pub(crate) perceived: Vec<Term>,
    /// The tallies that are written out, and so are 0 before they are first added to.
    pub(crate) tallies: Vec<Term>,
    /// The [`Pred::bit`]s of what actions and events are seen to change.
    pub(crate) changeable: u64,
    /// The files that it names in `.create_agent`, each with where it does.
    pub agent_files: Vec<(String, Span)>,
    /// Likely mistakes that do not stop it from running.
    pub lints: Vec<Diagnostic>,
}

/// What a world starts with, in the order in which queries find it.
#[derive(Debug)]
pub(crate) enum FirstRow {
    Fact(Term, Span),
    /// A body that adds a fact with arithmetic in it.
    Computed(Inquiry),
    Rule(Pred, Row),
}

/// The fact that stands for an agent.
pub(crate) fn agent_fact(name: Term, kind: Term) -> Term {
    Term::structure(atom!(".agent"), [name, kind])
}

/// A variable that `term` does not have.
pub(crate) fn fresh_for(term: &Term, skipped: u32) -> Term {
    Term::variable(mopsus_logic::Variable::anonymous(term.variable_span() + skipped))
}

/// What matches any literal of this name and arity, with any annotations.
fn general(literal: &Term) -> Term {
    let arity = literal.args().len() as u32;
    let any = Term::structure(literal.name(), (0..arity).map(|skipped| fresh_for(literal, skipped)));
    any.annotated_with_tail([], &fresh_for(literal, arity))
}

fn one_step(prefix: Prefix, operand: &Term, span: Span) -> Term {
    Term::step(prefix, operand.clone(), Term::nil(), Term::origin(span))
}

impl Laws {
    /// If any diagnostic is an error, the laws are not fit to run.
    pub fn load(
        source: &'static Source,
        files: &dyn Files,
        extensions: Extensions,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Laws {
        let (mut reading, mut clauses) = (Reading::new(files, 0), Clauses::default());
        reading.file(source, atom!("default").clone(), &mut clauses);
        diagnostics.append(&mut reading.diagnostics);
        clauses.declarations.retain(|declaration| {
            declaration.check(&FORMS).map_err(|error| diagnostics.push(*error)).is_ok()
        });

        let (mut laws, mut predicates) = (Laws::default(), Predicates::new(extensions));
        let mut inquiries = Inquiries { predicates: &mut predicates, catalog: catalog(), diagnostics };
        clauses.beliefs.extend(clauses.declarations.iter().filter_map(Senses::occlusion));
        Concepts::declare(&mut clauses, false, &mut inquiries);
        laws.compile_plans(&clauses.plans, &mut inquiries);
        laws.compile_start(&clauses, &mut inquiries);
        let reach = Reach::new(&clauses);
        (laws.reads_time, laws.drawn) = (reach.reads_time(), reach.drawn());
        let concepts = inquiries.predicates.concepts().into_iter().flat_map(Concepts::preds);
        laws.changeable =
            concepts.fold(reach.changeable(inquiries.predicates), |bits, pred| bits | pred.bit());
        for declaration in &clauses.declarations {
            let compiled = laws.compile(declaration, &reach, &mut inquiries);
            inquiries.diagnostics.extend(compiled.err().map(|error| *error));
        }
        laws.senses = Senses::compile(&clauses.declarations, &reach, laws.changeable, &mut inquiries);
        laws.note_calls(&reach, diagnostics);
        laws.lints =
            [reading.singletons, lint::replacements(&clauses, &reach), lint::unknown_spaces(&clauses)]
                .concat();
        predicates.share();
        Laws { name: &source.name, predicates, params: clauses.params, ..laws }
    }

    fn compile_plans(&mut self, plans: &[(Term, Span)], inquiries: &mut Inquiries) {
        let mut subroutines = IndexMap::<Pred, (TriggerKind, Term, Span, Vec<Term>)>::new();
        for (plan, span) in plans {
            let parts = plan.as_plan().expect("it was read as a plan");
            let (kind, literal) = parts.trigger.as_trigger().expect("a plan has a trigger");
            if literal.name().is_open()
                || kind.change() == Change::State
                || !parts.subplans.is_nil()
                || !parts.goal_condition.is_nil()
            {
                let error = Diagnostic::error("a world cannot have this kind of plan").at(*span, "");
                let hint =
                    "its plans run at once: each has a name, and none has `^`, `<:` or plans of its own";
                inquiries.diagnostics.push(error.hint(hint));
                continue;
            }
            let pred = inquiries.predicates.declare_subroutine(kind, literal);
            subroutines
                .entry(pred)
                .or_insert((kind, literal.clone(), *span, Vec::new()))
                .3
                .push(plan.immortal());
        }
        let is_concept = |literal: &Term| {
            inquiries
                .predicates
                .concepts()
                .is_some_and(|concepts| concepts.defines(inquiries.predicates.find(literal)))
        };
        let reactive =
            subroutines.values().filter(|(kind, literal, ..)| !kind.is_goal() && is_concept(literal));
        let (triggers, spans): (Vec<_>, Vec<_>) =
            reactive.map(|(kind, literal, span, _)| ((*kind, general(literal)), *span)).unzip();
        if let Some(&span) = spans.first() {
            let pred = inquiries.predicates.declare_subroutine(TriggerKind::ACHIEVE, reacting());
            self.rows.push(FirstRow::Rule(
                pred,
                Compiler::new(inquiries.predicates, catalog(), 0).reactions(&triggers),
            ));
            self.reacting = Some(inquiries.body(&[], &one_step(Prefix::Achieve, reacting(), span), span));
        }
        for (pred, (kind, literal, span, plans)) in subroutines {
            let mut compiler = Compiler::new(inquiries.predicates, catalog(), 0);
            self.rows.push(FirstRow::Rule(pred, compiler.subroutine(kind, &literal, &plans)));
            inquiries.diagnostics.append(&mut compiler.warnings);
            if kind == TriggerKind::BELIEVE {
                let any = general(&literal);
                self.reactions.push((inquiries.predicates.intern(&any), inquiries.reaction(&any, span)));
            }
        }
    }

    fn compile_start(&mut self, clauses: &Clauses, inquiries: &mut Inquiries) {
        inquiries.predicates.intern(&agent_fact(Term::nil(), Term::nil()));
        for (belief, span) in &clauses.beliefs {
            self.rows.push(if !belief.is_open() && belief.as_rule().is_none() {
                inquiries.predicates.intern(belief);
                FirstRow::Fact(belief.clone(), *span)
            } else if belief.is_ground() && belief.as_rule().is_none() {
                FirstRow::Computed(inquiries.condition(&[], [], belief, *span))
            } else {
                let mut compiler = Compiler::new(inquiries.predicates, catalog(), 0);
                let (pred, row) = compiler.row(&belief.immortal(), true);
                inquiries.diagnostics.append(&mut compiler.warnings);
                FirstRow::Rule(pred, row)
            });
        }
        let goals = clauses
            .goals
            .iter()
            .map(|(goal, span)| inquiries.body(&[], &one_step(Prefix::Achieve, goal, *span), *span));
        self.goals = goals.collect();
    }

    fn compile(
        &mut self,
        declaration: &Declaration,
        reach: &Reach,
        inquiries: &mut Inquiries,
    ) -> Result<(), Box<Diagnostic>> {
        let mut heads = || {
            inquiries.condition(&[], declaration.parts().conjuncts(), declaration.head(), declaration.span())
        };
        match declaration.keyword {
            "stop" => self.stops.push(heads()),
            "certainty" if declaration.head().args_of::<1>(atom!("tick")).is_some() => {
                self.certainties.push(heads())
            }
            "certainty" => {
                return Err(
                    declaration.error("`certainty` is not used like this", "write `certainty tick(0.95).`")
                );
            }
            "percept" => self.perceived.push(declaration.head().bare().clone()),
            "draw" => self.drawings.push(check_shape(declaration).map(|()| heads())?),
            "action" => self.actions.push(ActionRule::compile(declaration, inquiries)?),
            "event" => self.events.push(EventRule::compile(declaration, reach, inquiries)),
            "measure" => self.measures.push(Measure::compile(declaration, inquiries)?),
            "space" => self.layouts.push(Layout::compile(declaration, reach, inquiries)?),
            _ => {}
        }
        Ok(())
    }

    /// Finds the tallies and the agents' files that bodies name.
    fn note_calls(&mut self, reach: &Reach, diagnostics: &mut Vec<Diagnostic>) {
        for step in
            reach.all_code().flat_map(Term::subterms).filter(|term| term.kind() == Kind::Step(Prefix::None))
        {
            let call = &step.parts()[0];
            if let Some([_, file]) = call.args_of(atom!(".create_agent")) {
                self.agent_files.extend(file.as_string().map(|file| (file.to_owned(), step.span())));
            }
            let Some([name, _]) = call.args_of(atom!(".tally")).filter(|[name, _]| !name.is_open()) else {
                continue;
            };
            if let Some(measure) = self.measures.iter().find(|measure| measure.name == Some(name.to_string()))
            {
                let error =
                    Diagnostic::error(format!("`{name}` is both a tally and a measure")).at(step.span(), "");
                diagnostics.push(error.at(measure.inquiry.span, "the measure").hint("rename one"));
            }
            self.tallies.push(name.clone());
        }
    }

    /// Some `action` has this name and arity.
    pub fn has_action(&self, action: &Term) -> bool {
        let action = self.meant_by(action.clone());
        self.actions.iter().any(|rule| rule.is_named_like(&action))
    }

    /// A module's actions are in its namespace, which counts only if the world declares them there.
    pub(crate) fn meant_by(&self, action: Term) -> Term {
        let is_stray = action.is_foreign() && !self.actions.iter().any(|rule| rule.head.is_like(&action));
        if is_stray { action.scoped(atom!("default")) } else { action }
    }

    /// What to try when none has.
    pub fn hint_for_action(&self, action: &Term) -> String {
        lint::hint_for_action(action, self.actions.iter().map(|rule| &rule.head))
    }
}

fn check_shape(declaration: &Declaration) -> Result<(), Box<Diagnostic>> {
    let head = declaration.head();
    match SHAPES
        .map(Usage::of)
        .iter()
        .any(|shape| head.functor() == Some(shape.name) && shape.accepts(head.args().len()))
    {
        true => Ok(()),
        false => Err(declaration.error(
            format!("`{}` is not a shape", head.bare()),
            format!("the shapes are `{}`", SHAPES.join("`, `")),
        )),
    }
}
