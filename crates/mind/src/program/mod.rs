//! Programs: from source files to agents that are ready to run.

mod declarations;
mod initial;
mod lint;

pub(crate) use declarations::Declared;
use initial::Initial;
use mopsus_logic::builtins::Extensions;
use mopsus_logic::reading::{Clauses, Declaration, Files, Param, Params, Reading};
use mopsus_logic::{Inquiries, Memory, Predicates, Reader, Store, Term, Verbosity, atom, own_source};
use mopsus_syntax::{Diagnostic, Source, Span};

use triomphe::Arc;

use crate::bdi::{Library, Mind, PlanCompiler};
use crate::{Agent, AgentId, Settings, Strategy, catalog};

/// A source file with all that it includes, compiled once for any number of agents.
#[derive(Debug)]
pub struct Program {
    predicates: Predicates,
    library: Arc<Library>,
    initial: Initial,
    pub params: Vec<Param>,
    /// The files that its `mind` declarations name as models, each with where they do.
    pub models: Vec<(String, Span)>,
    /// Likely mistakes that do not stop it from running.
    singletons: Vec<Diagnostic>,
}

/// What a project file says about agents, beside their program.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub settings: Settings,
    pub verbosity: Verbosity,
    /// What its `agentClass` stands for.
    pub strategy: Option<Strategy>,
    pub beliefs: Vec<(Term, Span)>,
    pub goals: Vec<(Term, Span)>,
}

/// Makes agents that start alike, and share their beliefs until they change them.
#[derive(Debug)]
pub struct Blueprint {
    model: Agent,
    /// The initial beliefs and goals, if each agent must work them out: they may draw random numbers.
    individual: Option<Initial>,
}

impl Program {
    /// Compiles `sources` as one program. If any diagnostic is an error, it is not fit to run.
    pub fn load(
        sources: &[&'static Source],
        files: &dyn Files,
        extensions: Extensions,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Program {
        let mut reading = Reading::new(files, 0);
        let mut clauses = Clauses::default();
        for source in sources {
            reading.file(source, atom!("default").clone(), &mut clauses);
        }
        if clauses.declarations.iter().any(crate::commitments::is_own) {
            reading.file(crate::commitments::source(), atom!("default").clone(), &mut clauses);
        }
        let (mut predicates, mut library) = (Predicates::new(extensions), Library::default());
        diagnostics.append(&mut reading.diagnostics);
        let mut inquiries = Inquiries { predicates: &mut predicates, catalog: catalog(), diagnostics };

        library.declared = Box::leak(Box::new(Declared::compile(&mut clauses, &mut inquiries)));
        (library.uses.concepts, library.uses.foresight) =
            (predicates.concepts().is_some(), !library.declared.foresight.minds.is_empty());

        library.uses.preemption = library.declared.may_preempt();
        clauses
            .declarations
            .iter()
            .for_each(|declaration| library.uses.note_calls(&declaration.parts().to_term()));

        let kqml = Source::new("kqml.asl", "kqml.asl", include_bytes!("kqml.asl"));
        for source in [kqml].into_iter().chain(library.declared.has_policy().then(crate::policy::source)) {
            reading.file(source, atom!("default").clone(), &mut clauses);
        }
        diagnostics.append(&mut reading.diagnostics);
        let model = |declaration: &Declaration| {
            Some((declaration.option("model")?.as_string()?.to_owned(), declaration.span()))
        };
        let models = clauses.declarations.iter().filter_map(model).collect();
        let params = std::mem::take(&mut clauses.params);
        let initial = compile(clauses, &mut library, &mut predicates, true, diagnostics);
        predicates.share();
        Program {
            predicates,
            library: Arc::new(library),
            initial,
            params,
            models,
            singletons: reading.singletons,
        }
    }

    pub fn blueprint(
        &self,
        launch: &Launch,
        params: &Params,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Blueprint {
        let mut store = Store::default();
        store.predicates = self.predicates.clone();
        // Jason adds a project's beliefs first to last, and a file's last to first.
        let facts = self.params.iter().map(|param| (param.fact(params), param.span));
        let beliefs = facts.chain(launch.beliefs.iter().rev().cloned()).collect();
        let mut initial =
            Initial::compile(beliefs, launch.goals.clone(), &mut store.predicates, true, diagnostics);
        initial.extend(&self.initial);

        let mut model = Agent { memory: Memory::new(store), mind: Mind::new(self.library.clone()) };
        (model.mind.settings, model.memory.verbosity) = (launch.settings, launch.verbosity);
        model.mind.policy = self.library.declared.has_policy().then(Box::default);
        if launch.strategy.is_some() {
            let library = Arc::make_mut(&mut model.mind.library);
            (library.uses.foresight, library.strategy) = (true, launch.strategy);
        }
        let individual = initial.is_individual().then(|| initial.clone());
        if individual.is_none() {
            initial.adopt(&mut model.mind, &mut model.memory);
        }
        Blueprint { model, individual }
    }

    /// It has a plan for exactly this goal's name and arity.
    pub fn has_plan_for(&self, goal: &Term) -> bool {
        self.library
            .candidates(mopsus_syntax::TriggerKind::ACHIEVE, self.predicates.find(goal))
            .iter()
            .any(|plan| plan.pred.is_some())
    }

    /// Where each plan starts whose label has this annotation.
    pub fn plans_marked(&self, annot: &Term) -> Vec<Span> {
        self.library
            .plans()
            .filter(|plan| plan.label().annots().contains(annot))
            .map(|plan| plan.start())
            .collect()
    }
}

impl Blueprint {
    pub fn spawn(&self, id: AgentId, name: Term, seed: u64) -> Agent {
        let mut agent = self.model.clone();
        agent.christen(id, name, seed);
        self.individual.iter().for_each(|initial| initial.adopt(&mut agent.mind, &mut agent.memory));
        if agent.mind.library.uses.concepts {
            agent.memory.store.renew_journal();
        }
        agent
    }
}

impl Launch {
    /// Reads an option such as `beliefs="hot, cups(3)"`, which stands at `span`.
    pub fn literals(text: &str, span: Span) -> Result<Vec<(Term, Span)>, Box<Diagnostic>> {
        let wrong = |why: &str| Box::new(Diagnostic::error("this is not a list of literals").at(span, why));
        let terms = mopsus_syntax::parse_terms(text).map_err(|error| wrong(&error.title))?;
        let read = |term| {
            Some(Reader::default().term(term))
                .filter(Term::is_literal)
                .ok_or_else(|| wrong("as in \"hot, cups(3)\""))
        };
        terms.iter().map(|term| Ok((read(term)?, span))).collect()
    }
}

/// Loads a file into a running agent. `serial` sets its local namespaces apart from those of earlier loads.
pub(crate) fn include(
    mind: &mut Mind,
    memory: &mut Memory,
    source: &'static Source,
    namespace: Term,
    serial: u32,
    files: &dyn Files,
) -> Vec<Diagnostic> {
    let (mut reading, mut clauses) = (Reading::new(files, serial), Clauses::default());
    reading.file(source, namespace, &mut clauses);
    let mut diagnostics = reading.diagnostics;
    let declared = clauses
        .params
        .iter()
        .map(|param| param.span)
        .chain(clauses.declarations.iter().map(|declaration| declaration.span()));
    diagnostics.extend(declared.map(|span| {
        let error = Diagnostic::error("a running agent cannot take on a declaration").at(span, "");
        error.hint("include its file with `{ include(...) }`")
    }));
    if !diagnostics.iter().any(Diagnostic::is_error) {
        let library = Arc::make_mut(&mut mind.library);
        compile(clauses, library, &mut memory.store.predicates, false, &mut diagnostics).adopt(mind, memory);
    }
    diagnostics
}

fn compile(
    clauses: Clauses,
    library: &mut Library,
    predicates: &mut Predicates,
    immortal: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Initial {
    library.uses.select_option |= clauses.beliefs.iter().any(|(belief, _)| {
        belief.as_rule().map_or(belief, |(head, _)| head).args_of::<4>(atom!("select__option")).is_some()
    });
    clauses
        .beliefs
        .iter()
        .filter(|(belief, _)| belief.as_rule().is_some())
        .for_each(|(rule, _)| library.uses.note_calls(rule));
    let initial = Initial::compile(clauses.beliefs, clauses.goals, predicates, immortal, diagnostics);
    for (plan, span) in clauses.plans {
        let has_source = plan.as_plan().is_some_and(|plan| plan.label.annots().iter().any(Term::is_source));
        let url = span.source().map(|source| Term::structure(atom!("url"), [Term::string(&source.url)]));
        let annots: Vec<Term> = url.into_iter().chain((!has_source).then(|| own_source().clone())).collect();
        let added = library.add(
            &plan,
            &annots,
            false,
            &mut PlanCompiler { predicates, immortal, warnings: diagnostics },
        );
        if let Err(fault) = added {
            let other =
                plan.as_plan().and_then(|plan| library.labelled(plan.label)).map(|other| other.start());
            diagnostics.push(
                Diagnostic::error(fault.message)
                    .at(span, "")
                    .at(other.unwrap_or_default(), "the other")
                    .hint("rename one"),
            );
        }
    }
    initial
}
