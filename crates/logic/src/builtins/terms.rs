//! Types of terms, their annotations and their parts.

use super::{Builtin, Family, Fault, Outcome, Pure, Usage};
use crate::{Call, Kind, PlanParts, Term, atom};

pub(super) static TERMS: Family<Pure> = Family {
    title: "Terms",
    builtins: &[
        Builtin {
            usage: Usage::of(".atom(Term)"),
            doc: "It is a name alone, with no arguments, annotations or `~`.",
            example: ("if (.atom(tea) & not .atom(tea(hot))) { .print(yes) }", "yes"),
            run: |_, args| Ok(is_atom(&args[0])),
        },
        Builtin {
            usage: Usage::of(".number(Term)"),
            doc: "It is a number.",
            example: ("if (.number(2 + 1)) { .print(yes) }", "yes"),
            run: |_, args| Ok(is_numeric(&args[0])),
        },
        Builtin {
            usage: Usage::of(".string(Term)"),
            doc: "It is a string.",
            example: (r#"if (.string("tea") & not .string(tea)) { .print(yes) }"#, "yes"),
            run: |_, args| Ok(args[0].as_string().is_some()),
        },
        Builtin {
            usage: Usage::of(".list(Term)"),
            doc: "It is a list.",
            example: ("if (.list([]) & .list([a | _])) { .print(yes) }", "yes"),
            run: |_, args| Ok(args[0].is_list()),
        },
        Builtin {
            usage: Usage::of(".literal(Term)"),
            doc: "It is an atom or a structure, perhaps negated or annotated, or it is code.",
            example: ("if (.literal(~wet(_)[k]) & not .literal([a])) { .print(yes) }", "yes"),
            run: |_, args| Ok(is_literal(&args[0])),
        },
        Builtin {
            usage: Usage::of(".structure(Term)"),
            doc: "It is a literal or a list.",
            example: ("if (.structure(cup(1)) & not .structure(1)) { .print(yes) }", "yes"),
            run: |_, args| Ok(is_literal(&args[0]) || args[0].is_list()),
        },
        Builtin {
            usage: Usage::of(".ground(Term)"),
            doc: "It holds no unbound variable.",
            example: ("if (not .ground(cup(X)) & X = 1 & .ground(cup(X))) { .print(yes) }", "yes"),
            run: |_, args| Ok(args[0].is_ground()),
        },
        Builtin {
            usage: Usage::of(".internal_action(Term)"),
            doc: "It is a call of an internal action.",
            example: ("if (.internal_action(.print(a))) { .print(yes) }", "yes"),
            run: |_, args| Ok(args[0].is_internal_action()),
        },
        Builtin {
            usage: Usage::of(".type(Term, Type)"),
            doc: "Each type that it has, of `number`, `atom`, `literal`, `string`, `list`, `set`, `map`, `queue`, \
                  `structure`, `rule`, `plan` (a body), `ground` and `free`.",
            example: (".findall(T, .type([tea], T), L); .print(L)", "[list,structure,ground]"),
            run: types,
        },
        Builtin {
            usage: Usage::of(".add_annot(Literals, Annotation, Result)"),
            doc: "Adds an annotation to a literal, or to each in a list.",
            example: (".add_annot([tea, milk], hot, L); .print(L)", "[tea[hot],milk[hot]]"),
            run: |call, args| {
                call.give(&args[2], each_item(&args[0], &|literal| literal.annotated([args[1].clone()])))
            },
        },
        Builtin {
            usage: Usage::of(".add_nested_source(Literals, Agent, Result)"),
            doc: "Makes `Agent` the source, with the earlier sources as its annotations.",
            example: (
                ".add_nested_source(rain[source(ann)], bo, B); .print(B)",
                "rain[source(bo)[source(ann)]]",
            ),
            run: |call, args| {
                call.give(&args[2], with_nested_source(&args[0], &Term::source(args[1].clone())))
            },
        },
        Builtin {
            usage: Usage::of(".remove_source_annot(Terms, Result)"),
            doc: "Removes the sources from a literal or a plan, or from each in a list.",
            example: (".remove_source_annot(rain[heavy, source(ann)], B); .print(B)", "rain[heavy]"),
            run: |call, args| call.give(&args[1], without_sources(&args[0])),
        },
        Builtin {
            usage: Usage::of(".copy_term(Term, Copy)"),
            doc: "The same term with new variables.",
            example: (".copy_term(pair(X, X), pair(1, Y)); X = 2; .print(X, Y)", "21"),
            run: copy,
        },
        Builtin {
            usage: Usage::of(".rename_apart(Term, Copy)"),
            doc: "The same as `.copy_term`.",
            example: (".rename_apart(cup(X), cup(1)); X = 2; .print(X)", "2"),
            run: copy,
        },
        Builtin {
            usage: Usage::of(".get_src_info(Step, Result)"),
            doc: "The literal of a body's first step, annotated with `code_src` and `code_line`. Any other \
                  literal gets `no_code` for both.",
            example: (".get_src_info({ !brew }, L[code_line(N)]); if (.number(N)) { .print(L) }", "brew"),
            run: |call, args| {
                let literal = args[0].as_step().map_or(&args[0], |(_, operand, _)| operand);
                Ok(literal.is_literal()
                    && call.give(&args[1], literal.annotated(source_annots(args[0].span())))?)
            },
        },
    ],
};

/// `code_src` and `code_line`.
pub fn source_annots(span: mopsus_syntax::Span) -> [Term; 2] {
    let known = |value: Option<Term>| [value.unwrap_or_else(|| atom!("no_code").clone())];
    [
        Term::structure(atom!("code_src"), known(span.source().map(|source| Term::string(&source.url)))),
        Term::structure(atom!("code_line"), known(span.line().map(Term::count))),
    ]
}

fn is_atom(term: &Term) -> bool {
    term.name() == term && term.is_literal() && !term.is_negated() && !term.is_internal_action()
}

fn is_numeric(term: &Term) -> bool {
    term.is_number() || term.kind().is_evaluated()
}

fn is_literal(term: &Term) -> bool {
    term.is_literal()
        || matches!(term.kind(), Kind::Relation(_) | Kind::And | Kind::Or | Kind::Not)
        || is_code(term)
}

fn is_code(term: &Term) -> bool {
    matches!(term.kind(), Kind::Braces | Kind::Trigger(_) | Kind::Step(_) | Kind::Plan | Kind::Rule)
}

fn types(call: &mut Call, args: &[Term]) -> Outcome {
    let term = &args[0];
    let collection = call.memory.collection(term).map(|collection| Term::atom(collection.type_name()));
    let tests = [
        (atom!("number"), is_numeric(term)),
        (atom!("atom"), is_atom(term)),
        (atom!("literal"), is_literal(term)),
        (atom!("string"), term.as_string().is_some()),
        (atom!("list"), term.is_list()),
        (atom!("structure"), (is_literal(term) || term.is_list()) && !is_atom(term)),
        (atom!("rule"), term.as_rule().is_some()),
        (atom!("plan"), term.is_body()),
        (atom!("ground"), term.is_ground()),
        (atom!("free"), term.stem().is_variable()),
    ];
    let held = tests.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.clone());
    call.each(&args[1], Term::list(collection.into_iter().chain(held)))
}

fn copy(call: &mut Call, args: &[Term]) -> Outcome {
    let portable = call.export(&args[0], 0);
    let copy = call.import(&portable);
    call.give(&args[1], copy)
}

/// Changes a term, or each item of a list, however deep.
fn each_item(term: &Term, change: &dyn Fn(&Term) -> Term) -> Term {
    match term.kind() {
        Kind::Cons => term.map_parts(|item| each_item(item, change)),
        Kind::Variable => term.clone(),
        _ => change(term),
    }
}

/// `source` is a whole annotation.
pub fn with_nested_source(term: &Term, source: &Term) -> Term {
    if matches!(term.kind(), Kind::Atom | Kind::Structure) {
        return term.annotated([source.clone()]);
    }
    each_item(term, &|literal| {
        let head = literal.as_rule().map_or(literal, |(head, _)| head);
        let earlier = head.annots().iter().filter(|annot| annot.is_source()).cloned();
        if literal.as_plan().is_some() {
            literal.clone()
        } else {
            without_sources(literal).annotated([source.annotated(earlier)])
        }
    })
}

pub fn without_sources(term: &Term) -> Term {
    each_item(term, &|item| match item.kind() {
        Kind::Annotated => item.retain_annots(|annot| !annot.is_source()),
        Kind::Braces => without_sources(item.unbraced()).braced(),
        // A plan's sources are on its label, and a rule's on its head.
        Kind::Plan | Kind::Rule => {
            let parts = item.parts();
            Term::build(item.kind(), parts.len(), |at| {
                if at == 0 { without_sources(&parts[0]) } else { parts[at].clone() }
            })
        }
        _ => item.clone(),
    })
}

/// `=..`: a literal is `[namespace, name, arguments, annotations]`, where the namespace may be left out,
/// and a plan is `[label, trigger, context, body]`.
pub(crate) fn relate_parts(call: &mut Call, args: &[Term]) -> Outcome {
    let (whole, list) = (&args[0], &args[1]);
    if whole.stem().is_variable() {
        let parts: Vec<&Term> = list.items().collect();
        let assembled = assemble(&parts)
            .ok_or_else(|| Fault::expected("a list of a literal's or a plan's parts", list))?;
        return call.give(whole, assembled);
    }
    let parts = match whole.as_plan() {
        Some(plan) => {
            let body = if plan.body.is_nil() { Term::nil().braced() } else { plan.body.clone() };
            vec![plan.label.clone(), plan.trigger.clone(), plan.context.clone(), body]
        }
        None if whole.is_literal() => {
            let name = whole.name().scoped(atom!("default"));
            let annots = Term::list_with_tail(
                whole.annots().iter().cloned(),
                whole.annots_tail().cloned().unwrap_or_else(Term::nil),
            );
            let parts = [whole.namespace().clone(), name, Term::list(whole.args().iter().cloned()), annots];
            parts[usize::from(list.items().count() == 3)..].to_vec()
        }
        None => return Err(Fault::expected("a literal or a plan", whole)),
    };
    Ok(call.unify(Term::list(parts), list.clone()))
}

fn assemble(parts: &[&Term]) -> Option<Term> {
    let nil = &Term::nil();
    match *parts {
        [label, trigger, context, body] if body.is_body() => {
            let (kind, literal) = trigger.as_trigger()?;
            let (trigger, body) = (&Term::trigger(kind, literal.clone()), body.unbraced());
            let context = context.as_step().map_or(context, |(_, condition, _)| condition);
            Some(
                PlanParts { label, trigger, context, body, goal_condition: nil, subplans: nil, origins: nil }
                    .to_term()
                    .braced(),
            )
        }
        [namespace, name, args, annots] => Some(assemble(&[name, args, annots])?.scoped(namespace)),
        [name, args, annots] if args.is_list() && annots.is_list() => {
            let name = Term::atom(name.stem().text()?).with_negation(name.is_negated());
            Some(
                Term::structure(&name, args.items().cloned().collect::<Vec<_>>())
                    .annotated_with_tail([], annots),
            )
        }
        [name, args] => assemble(&[name, args, nil]),
        [name] => assemble(&[name, nil, nil]),
        _ => None,
    }
}
