//! Reading and changing the plan library.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Usage, import_all, print_line};
use mopsus_logic::{Bindings, Call, Memory, PlanParts, Reader, Shared, Term, Variable, atom, own_source};
use triomphe::Arc;

use super::{Run, Scope, trigger_argument};
use crate::Effect;
use crate::bdi::{Mind, Plan, PlanCompiler};

pub(super) static PLANS: Family<Run> = Family {
    title: "Plans",
    builtins: &[
        Builtin {
            usage: Usage::of(".add_plan(Plans, Source?, Place?)"),
            doc: "Adds a plan, or a list of them, given as terms or strings. They go last unless `Place` is `begin`.",
            example: (".add_plan({ +!pour(X) <- .print(X) }); !pour(tea)", "tea"),
            run: |scope, call, args| {
                let (plans, first) = (call.export(&args[0], 0), args.get(2) == Some(atom!("begin")));
                add_plans(scope.mind, call.memory, &plans, &source(args), first).map(|()| true)
            },
        },
        Builtin {
            usage: Usage::of(".remove_plan(Labels, Source?)"),
            doc: "Takes a source from the plan with a label, or from each in a list. A plan goes with its last source.",
            example: (
                ".remove_plan(first); !pour. @first +!pour <- .print(tea). +!pour <- .print(milk)",
                "milk",
            ),
            run: |scope, call, args| {
                remove_plans(scope.mind, call.memory, &args[0], &source(args)).map(|()| true)
            },
        },
        Builtin {
            usage: Usage::of(".plan_label(Plan, Label)"),
            doc: "Relates a plan to its label. With both unbound, it takes each plan in turn.",
            example: (
                ".plan_label({ @_ +!Goal <- _ }, serve); .print(Goal). @serve +!pour <- .print(tea)",
                "pour",
            ),
            run: plan_label,
        },
        Builtin {
            usage: Usage::of(".relevant_plans(Trigger, Plans, Labels?)"),
            doc: "Lists the plans whose triggers unify with `Trigger`, and their labels.",
            example: (
                ".relevant_plans({ +!pour(tea) }, L); .print(.length(L)). +!pour(_). +!pour(milk)",
                "1",
            ),
            run: |scope, call, args| {
                let (bindings, memory) = call.split();
                let plans = relevant_plans(scope.mind, memory, &args[0], bindings)?;
                let terms = as_terms(call, plans.iter());
                let labels = Term::list(
                    terms.items().filter_map(|plan| Some(plan.as_plan()?.label.clone())).collect::<Vec<_>>(),
                );
                Ok(call.unify(terms, args[1].clone())
                    && args.get(2).is_none_or(|wanted| call.unify(labels, wanted.clone())))
            },
        },
        Builtin {
            usage: Usage::of(".relevant_plan(Trigger, Plan)"),
            doc: "Each plan whose trigger unifies with `Trigger` or, if that is unbound, the trigger of `Plan`.",
            example: (
                ".relevant_plan({ +!pour }, { @_ +!_ : C <- _ }); .print(C). +!pour : hot <- .print(tea)",
                "hot",
            ),
            run: |scope, call, args| {
                if let (true, Some(plan)) = (args[0].is_variable(), args[1].as_plan()) {
                    return call.give(&args[0], plan.trigger.clone());
                }
                let (bindings, memory) = call.split();
                let plans = relevant_plans(scope.mind, memory, &args[0], bindings)?;
                let terms = as_terms(call, plans.iter());
                call.each(&args[1], terms)
            },
        },
        Builtin {
            usage: Usage::of(".list_plans(Trigger?)"),
            doc: "Prints every plan, or those whose triggers unify with `Trigger`.",
            example: (
                ".add_plan({ @serve +!pour <- +full }); .list_plans({ +!pour })",
                "@serve[source(self)] +!pour <- +full.",
            ),
            run: |scope, call, args| {
                let (bindings, memory) = call.split();
                match args.first() {
                    None => print_line(call, listing(scope.mind, Term::to_string)),
                    Some(trigger) => {
                        let plans = relevant_plans(scope.mind, memory, trigger, bindings)?;
                        plans
                            .iter()
                            .for_each(|plan| print_line(call, as_text(&plan.source, Term::to_string)));
                    }
                }
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".include(File, Namespace?)"),
            doc: "Loads a file's beliefs, goals and plans, into a namespace if one is given. An unbound `Namespace` \
                  gets a new one.",
            example: (r#".include("helper.asl", tools); !tools::greet"#, "hello"),
            run: include,
        },
    ],
};

fn source(args: &[Term]) -> Term {
    args.get(1).map_or_else(|| own_source().clone(), |agent| Term::source(agent.clone()))
}

fn one_or_many(term: &Term) -> impl Iterator<Item = &Term> {
    term.items().chain((!term.is_list()).then_some(term))
}

fn as_terms<'p>(call: &mut Call, plans: impl Iterator<Item = &'p Shared<Plan>>) -> Term {
    import_all(call, plans.map(|plan| plan.source.clone().braced()).collect())
}

/// `plans` is portable.
pub(crate) fn add_plans(
    mind: &mut Mind,
    memory: &mut Memory,
    plans: &Term,
    source: &Term,
    first: bool,
) -> Result<(), Box<Fault>> {
    let mut compiler =
        PlanCompiler { predicates: &mut memory.store.predicates, immortal: false, warnings: &mut Vec::new() };
    for given in one_or_many(plans) {
        let parsed = given.as_string().map(mopsus_syntax::parse_plans).transpose();
        let parsed =
            parsed.map_err(|error| Fault::wrong(format!("{given} is not a plan: {}", error.title)))?;
        let read = |parsed: Vec<_>| parsed.iter().map(|plan| Reader::default().plan(plan)).collect();
        for plan in parsed.map_or_else(|| vec![given.clone()], read) {
            Arc::make_mut(&mut mind.library).add(
                &plan,
                std::slice::from_ref(source),
                first,
                &mut compiler,
            )?;
        }
    }
    Ok(())
}

pub(crate) fn remove_plans(
    mind: &mut Mind,
    memory: &mut Memory,
    labels: &Term,
    source: &Term,
) -> Result<(), Box<Fault>> {
    let mut compiler =
        PlanCompiler { predicates: &mut memory.store.predicates, immortal: false, warnings: &mut Vec::new() };
    for given in one_or_many(labels) {
        let label = match (given.as_plan(), given.as_string()) {
            (Some(plan), _) => plan.label.clone(),
            (_, Some(text)) => {
                Reader::parse(text.trim_start_matches('@')).map_err(|_| Fault::expected("a label", given))?
            }
            _ => given.need_pattern()?.clone(),
        };
        if mind.library.labelled(&label).is_some() {
            Arc::make_mut(&mut mind.library).withdraw(&label, source, &mut compiler);
        }
    }
    Ok(())
}

/// A plan with one more annotation on its label. Other terms stay as they are.
pub(crate) fn labelled_with(term: &Term, annot: &Term) -> Term {
    term.as_plan().map_or(term.clone(), |plan| {
        PlanParts { label: &plan.label.annotated([annot.clone()]), ..plan }.to_term().braced()
    })
}

/// The plans whose triggers unify with this one, whatever source they ask for.
pub(crate) fn relevant_plans(
    mind: &Mind,
    memory: &Memory,
    trigger: &Term,
    bindings: &mut Bindings,
) -> Result<Vec<Shared<Plan>>, Box<Fault>> {
    let (kind, mut literal) = trigger_argument(bindings, trigger)?;
    if !literal.annots().iter().any(Term::is_source) {
        literal = literal.annotated([bindings.import(&Term::source(Term::variable(Variable::anonymous(0))))]);
    }
    let named = mind.library.candidates(kind, memory.store.predicates.find(&literal));
    let plans: Vec<_> =
        if literal.name().is_open() { mind.library.plans().collect() } else { named.iter().collect() };
    let wanted = Term::trigger(kind, literal);
    let mut is_relevant = |plan: &Plan| {
        bindings.tentatively(|trial| {
            let own = trial.import(plan.parts().trigger);
            trial.unify(own, wanted.clone())
        })
    };
    Ok(plans.into_iter().filter(|plan| !plan.is_built_in() && is_relevant(plan)).cloned().collect())
}

fn plan_label(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let (plan, label) = (&args[0], &args[1]);
    if let (Some(given), true) = (plan.as_plan(), label.is_variable()) {
        return call.give(label, given.label.clone());
    }
    if !label.is_open() {
        let name = label.as_string().map_or(label.clone(), Term::atom);
        let Some(found) = scope.mind.library.labelled(&name) else { return Ok(false) };
        let found = call.import(&found.source).braced();
        return call.give(plan, found);
    }
    let plans = as_terms(call, scope.mind.library.plans());
    let pairs =
        plans.items().filter_map(|found| Some(Term::cons(found.as_plan()?.label.clone(), found.clone())));
    call.each(&Term::cons(label.clone(), plan.clone()), Term::list(pairs.collect::<Vec<_>>()))
}

/// As it would stand in a file.
fn as_text(plan: &Term, word: fn(&Term) -> String) -> String {
    let subplans: Vec<String> =
        plan.as_plan().iter().flat_map(|plan| plan.subplans.items()).map(|sub| as_text(sub, word)).collect();
    let plan = word(plan);
    if subplans.is_empty() { plan } else { format!("{plan} {{\n{}\n}}", subplans.join("\n")) }
}

/// Every plan, under the name of its file.
pub(super) fn listing(mind: &Mind, word: fn(&Term) -> String) -> String {
    let mut plans: Vec<_> =
        mind.library.plans().map(|plan| (plan.start().source().map(|source| &source.url), plan)).collect();
    plans.sort_by_key(|(file, _)| (file.is_none(), *file));
    let mut text = String::new();
    for group in plans.chunk_by(|one, other| one.0 == other.0) {
        text += &group[0]
            .0
            .map_or("\n\n// plans without file\n\n".into(), |file| format!("\n\n// plans from {file}\n\n"));
        text.extend(group.iter().map(|(_, plan)| as_text(&plan.source, word) + "\n"));
    }
    text + "\n"
}

fn include(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let serial = scope.mind.agenda.new_id();
    let namespace = match args.get(1) {
        None => atom!("default").clone(),
        Some(given) if given.is_variable() => Term::atom(&format!("ns{serial}")),
        Some(given) if given.as_atom().is_some() => given.clone(),
        Some(given) => return Err(Fault::expected("an atom for the namespace", given)),
    };
    let files = scope.society.files();
    let includer = scope.intention.and_then(|intention| intention.span().source());
    let source =
        files.source(args[0].need_string()?, includer).map_err(|error| Fault::failed(error.title))?;
    let diagnostics =
        crate::program::include(scope.mind, call.memory, source, namespace.clone(), serial, files);
    let failed = diagnostics.iter().any(|found| found.is_error());
    diagnostics.into_iter().for_each(|found| scope.emit(Effect::Report(found.into())));
    if failed {
        return Err(Fault::failed(format!("{} has errors", source.name)));
    }
    args.get(1).map_or(Ok(true), |given| call.give(given, namespace))
}
