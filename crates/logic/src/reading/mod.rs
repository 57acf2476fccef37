//! Reads a file's clauses as terms, and carries out its directives.

mod declaration;
mod patterns;

pub use declaration::{Declaration, Form, Param, Params};
use mopsus_syntax::ast::{Clause, Literal};
use mopsus_syntax::{Diagnostic, Source, Span, closest, with_stack};
use patterns::PATTERNS;

use crate::{Reader, Term};

const REGISTER_FUNCTION: &str = r#"register_function("my.name", 2, "predicate")"#;

pub trait Files {
    /// Finds and reads a source, looking also beside the file that includes it.
    fn source(&self, path: &str, includer: Option<&Source>) -> Result<&'static Source, Box<Diagnostic>>;

    /// Every file below a folder, sorted, each as `folder/rest`.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// Each is a portable term, with where it was written.
#[derive(Default)]
pub struct Clauses {
    pub beliefs: Vec<(Term, Span)>,
    pub goals: Vec<(Term, Span)>,
    pub plans: Vec<(Term, Span)>,
    pub params: Vec<Param>,
    /// All but `param`.
    pub declarations: Vec<Declaration>,
}

pub struct Reading<'a> {
    files: &'a dyn Files,
    /// The files being read, each included by the one before.
    open: Vec<&'static Source>,
    /// Makes the names of local and generated namespaces unique.
    serial: (u32, u32),
    pub diagnostics: Vec<Diagnostic>,
    pub singletons: Vec<Diagnostic>,
}

type Done = Result<(), Box<Diagnostic>>;

impl<'a> Reading<'a> {
    pub fn new(files: &'a dyn Files, serial: u32) -> Self {
        Reading {
            files,
            open: Vec::new(),
            serial: (serial, 0),
            diagnostics: Vec::new(),
            singletons: Vec::new(),
        }
    }

    pub fn file(&mut self, source: &'static Source, namespace: Term, out: &mut Clauses) {
        let (clauses, diagnostics) = mopsus_syntax::parse_agent(source);
        self.diagnostics.extend(diagnostics);
        self.open.push(source);
        self.block(&clauses, &mut Reader::in_namespace(namespace), out);
        self.open.pop();
    }

    fn block(&mut self, clauses: &[Clause<'static>], reader: &mut Reader, out: &mut Clauses) {
        for clause in clauses {
            match clause {
                Clause::Belief(belief) => {
                    self.keep_named(reader.literal(belief), belief.span, &mut out.beliefs)
                }
                Clause::Rule(rule) => self.keep_named(reader.rule(rule), rule.head.span, &mut out.beliefs),
                Clause::Goal(goal) => self.keep_named(reader.literal(goal), goal.span, &mut out.goals),
                Clause::Plan(plan) => out.plans.push((reader.plan(plan), plan.start)),
                Clause::Declaration { keyword, plan } => {
                    let declaration = Declaration::new(keyword.text, reader.declaration(plan));
                    self.diagnostics.extend(declaration.file_in(out).err().map(|error| *error));
                }
                Clause::Directive { head, block } => {
                    let done = with_stack(|| self.directive(head, block.as_deref(), reader, out));
                    self.diagnostics.extend(done.err().map(|error| *error));
                }
            }
            let joins_variables = match clause {
                // A space's variables only mark which arguments are positions.
                Clause::Declaration { keyword, .. } => keyword.text != "space",
                _ => matches!(clause, Clause::Plan(_) | Clause::Rule(_)),
            };
            let singletons = reader.end_clause().filter(|_| joins_variables);
            self.singletons.extend(singletons.map(|(name, span)| {
                let warning = Diagnostic::warning(format!("`{name}` appears only once")).at(span, "");
                warning.hint("check its spelling, or write `_` if its value does not matter")
            }));
        }
    }

    fn keep_named(&mut self, clause: Term, span: Span, out: &mut Vec<(Term, Span)>) {
        if clause.as_rule().map_or(&clause, |(head, _)| head).name().is_open() {
            let error = Diagnostic::error("this namespace cannot be a variable").at(span, "");
            return self.diagnostics.push(error.hint("start its name with a lower-case letter"));
        }
        out.push((clause, span));
    }

    fn next_serial(&mut self) -> String {
        self.serial.1 += 1;
        if self.serial.0 == 0 {
            self.serial.1.to_string()
        } else {
            format!("{}_{}", self.serial.0, self.serial.1)
        }
    }

    fn directive(
        &mut self,
        head: &Literal,
        block: Option<&[Clause<'static>]>,
        reader: &mut Reader,
        out: &mut Clauses,
    ) -> Done {
        let args: Vec<Term> = head.args.iter().map(|arg| reader.term(arg)).collect();
        drop(reader.end_clause());
        let usage = |form: &str| {
            Box::new(
                Diagnostic::error(format!("`{}` is not used like this", head.name.text))
                    .at(head.span, "")
                    .hint(format!("write `{{ {form} }}`")),
            )
        };
        match (head.name.text, &args[..]) {
            ("include", [file, namespace @ ..]) if file.as_string().is_some() && namespace.len() <= 1 => {
                let namespace = match namespace.first() {
                    None => reader.namespace.clone(),
                    Some(given) if given.as_atom().is_some() => given.clone(),
                    Some(_) => Term::atom(&format!("ns{}", self.next_serial())),
                };
                self.include(file.text().unwrap_or_default(), namespace, head.span, out)
            }
            ("include", _) => Err(usage("include(\"file.asl\")")),
            ("namespace", [name, reach @ ..]) if name.as_atom().is_some() && reach.len() <= 1 => {
                match reach.first().map(Term::as_atom) {
                    Some(Some("local")) => reader.make_local(name, &self.next_serial()),
                    Some(Some("global")) => reader.make_global(name),
                    Some(_) => return Err(usage("namespace(name, local)")),
                    None => {}
                }
                let outer = std::mem::replace(&mut reader.namespace, name.clone());
                self.block(block.unwrap_or_default(), reader, out);
                reader.namespace = outer;
                Ok(())
            }
            ("namespace", _) => Err(usage("begin namespace(name)")),
            ("register_function", [name, arity, predicate]) => {
                let (Some(name), Some(arity), Some(predicate)) =
                    (name.as_string(), arity.as_number(), predicate.as_string())
                else {
                    return Err(usage(REGISTER_FUNCTION));
                };
                reader.define_function(name, arity as usize, predicate);
                Ok(())
            }
            ("register_function", [class]) => {
                let error =
                    Diagnostic::error(format!("the function {class} is a Java class")).at(head.span, "");
                Err(error
                    .hint(format!("write it as a rule, and name that: `{{ {REGISTER_FUNCTION} }}`"))
                    .into())
            }
            ("register_function", _) => Err(usage(REGISTER_FUNCTION)),
            (name, _) if PATTERNS.contains(&name) => {
                let mut inner = Clauses::default();
                self.block(block.unwrap_or_default(), reader, &mut inner);
                patterns::apply(name, &args, head.span, &mut inner)
                    .ok_or_else(|| usage(&format!("begin {name}(goal, ...)")))?;
                out.beliefs.append(&mut inner.beliefs);
                out.goals.append(&mut inner.goals);
                out.plans.append(&mut inner.plans);
                out.params.append(&mut inner.params);
                out.declarations.append(&mut inner.declarations);
                Ok(())
            }
            (name, _) => {
                let known = ["include", "namespace", "register_function"].into_iter().chain(PATTERNS);
                let hint = closest(name, known)
                    .map_or("Mopsus does not run directives written in Java".into(), |meant| {
                        format!("did you mean `{meant}`?")
                    });
                Err(Diagnostic::error(format!("there is no directive `{name}`"))
                    .at(head.name.span, "")
                    .hint(hint)
                    .into())
            }
        }
    }

    fn include(&mut self, path: &str, namespace: Term, span: Span, out: &mut Clauses) -> Done {
        let source = match self.files.source(path, self.open.last().copied()) {
            Ok(source) => source,
            // Editors put JaCaMo's templates in every new agent, and Jason runs on without them.
            Err(_) if ["$jacamo", "$moise"].iter().any(|package| path.starts_with(package)) => {
                let warning = Diagnostic::warning(format!("`{path}` is part of JaCaMo, and is left out"));
                self.diagnostics.push(warning.at(span, "").hint("remove this line"));
                return Ok(());
            }
            Err(error) => return Err(error.at(span, "").into()),
        };
        if let Some(first) = self.open.iter().position(|open| open.text == source.text) {
            let circle: Vec<&str> =
                self.open[first..].iter().chain([&source]).map(|file| &*file.name).collect();
            let error = Diagnostic::error(format!("{} includes itself", source.name))
                .at(span, circle.join(" includes "));
            return Err(error.hint("move what they share to a file that includes neither").into());
        }
        self.file(source, namespace, out);
        Ok(())
    }
}

/// A file's name without its folders and its extension.
pub fn stem_of(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
