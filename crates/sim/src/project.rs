//! A project: its agents' programs and its world, each compiled once, and its parameters.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use mopsus_logic::builtins::{Extensions, Outcome};
use mopsus_logic::reading::{Files, Param, Params};
use mopsus_logic::{Call, Term};
use mopsus_mind::{Blueprint, Launch, Program};
use mopsus_syntax::{Diagnostic, Source, closest};
use mopsus_world::{Environment, Laws};

use crate::files::{self, ProjectFiles};
use crate::foresight::Models;
use crate::outline::{Entry, Outline};

const DEFAULT_TICK: Duration = Duration::from_millis(100);

/// A project that is fit to run. It can start any number of simulations, and a clone shares its code.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) files: ProjectFiles,
    pub(crate) groups: Vec<Group>,
    /// One for each file that the world creates agents from, under that file's name.
    pub(crate) offspring: Vec<Group>,
    pub(crate) laws: Option<Arc<Laws>>,
    pub(crate) environment: Option<Box<dyn Environment>>,
    pub(crate) models: Models,
    pub(crate) extensions: Extensions,
    /// What has been set.
    pub(crate) params: Params,
    /// What is wrong with it, though it can run.
    pub warnings: Vec<Diagnostic>,
}

/// The agents of one line of a project file.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    pub count: usize,
    pub blueprint: Arc<Blueprint>,
    program: Arc<Program>,
    launch: Launch,
}

/// Everything found wrong with a project that cannot run, warnings included.
#[derive(Clone, Debug)]
pub struct Errors(pub Vec<Diagnostic>);

impl fmt::Display for Errors {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|diagnostic| writeln!(out, "{diagnostic}"))
    }
}

impl std::error::Error for Errors {}

impl From<Box<Diagnostic>> for Errors {
    fn from(error: Box<Diagnostic>) -> Errors {
        Errors(vec![*error])
    }
}

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Errors {
        Errors(vec![error])
    }
}

/// Loads a project with more than its files say: another world, or internal actions written in Rust.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    world: Option<PathBuf>,
    environment: Option<Box<dyn Environment>>,
    extensions: Extensions,
    blanks: Vec<String>,
}

impl Loader {
    /// Leaves a kind of agent with no program, to be [steered](crate::Simulation::attempt) from outside. If the project has
    /// no such kind, it gets one agent of it.
    pub fn blank(mut self, kind: &str) -> Loader {
        self.blanks.push(kind.into());
        self
    }

    /// Puts a `.world` file in the place of the project's environment.
    pub fn world(self, file: impl Into<PathBuf>) -> Loader {
        Loader { world: Some(file.into()), environment: None, ..self }
    }

    /// Puts a world written in Rust in the place of the project's environment.
    pub fn environment(self, environment: impl Environment + 'static) -> Loader {
        Loader { world: None, environment: Some(Box::new(environment)), ..self }
    }

    /// Adds an internal action, for agents and the world alike.
    ///
    /// `usage` gives its name, which has a dot, and its arity: `geo.distance(From, To, Kilometres)`. An
    /// argument with `?` after it is optional, and one with `...` stands for any number. `run` may be called
    /// on any thread, and not again for the same question, so its outcome must depend on its arguments alone,
    /// or on [`Call::random`].
    pub fn action(
        self,
        usage: &str,
        run: impl Fn(&mut Call, &[Term]) -> Outcome + Send + Sync + 'static,
    ) -> Loader {
        Loader { extensions: self.extensions.with(usage, run), ..self }
    }

    /// As [`Project::load`].
    pub fn load(&self, paths: &[impl AsRef<Path>]) -> Result<Project, Errors> {
        self.compile(Outline::of(paths)?, |source, files, diagnostics| {
            Program::load(&[source], files, self.extensions, diagnostics)
        })
    }

    pub(crate) fn compile(
        &self,
        outline: Outline,
        load: impl Fn(&'static Source, &dyn Files, &mut Vec<Diagnostic>) -> Program,
    ) -> Result<Project, Errors> {
        let Outline { files, mut entries, world, mut diagnostics } = outline;
        for kind in &self.blanks {
            match entries.iter_mut().find(|entry| entry.name == *kind) {
                Some(entry) => *entry = Entry { count: entry.count, ..Entry::blank(kind) },
                None => entries.push(Entry::blank(kind)),
            }
        }
        let given = self.world.as_ref().map(|file| files::read_anywhere(file));
        let world = given.or(self.environment.as_ref().map(|_| Ok(Laws::of_environment()))).or(world);
        let world = world.and_then(|found| found.map_err(|error| diagnostics.insert(0, *error)).ok());
        let laws = world.map(|source| {
            Arc::new(Laws::load(files.note(source), &files, self.extensions, &mut diagnostics))
        });
        let mut created = Vec::new();
        for (file, span) in laws.iter().flat_map(|laws| &laws.agent_files) {
            match files.source(file, None) {
                Ok(_) if self.blanks.iter().any(|kind| kind == mopsus_logic::reading::stem_of(file)) => {
                    created.push(Entry { count: 0, ..Entry::blank(file) })
                }
                Ok(source) => {
                    created.push(Entry { name: file.clone(), count: 0, source, launch: Launch::default() })
                }
                Err(error) => diagnostics.push(error.at(*span, "")),
            }
        }
        let mut programs = Vec::<(&Source, Arc<Program>)>::new();
        let [groups, offspring] = [entries, created].map(|entries| {
            let group = |Entry { name, count, source, launch }| {
                if programs.iter().all(|(known, _)| !std::ptr::eq(*known, source)) {
                    programs.push((source, Arc::new(load(files.note(source), &files, &mut diagnostics))));
                }
                let (_, program) = programs
                    .iter()
                    .find(|(known, _)| std::ptr::eq(*known, source))
                    .expect("it was just added");
                let blueprint = Arc::new(program.blueprint(&launch, &Params::new(), &mut diagnostics));
                Group { name, count, blueprint, program: program.clone(), launch }
            };
            entries.into_iter().map(group).collect()
        });
        let mut models = Models::default();
        for (file, span) in programs.iter().flat_map(|(_, program)| &program.models) {
            match files.source(file, span.source()) {
                Ok(source) => drop(models.entry(file.clone()).or_insert_with(|| {
                    Arc::new(Laws::load(source, &files, self.extensions, &mut diagnostics))
                })),
                Err(error) => diagnostics.push(error.at(*span, "")),
            }
        }
        let (environment, extensions) = (self.environment.clone(), self.extensions);
        let project = Project {
            files,
            groups,
            offspring,
            laws,
            environment,
            models,
            extensions,
            params: Params::new(),
            warnings: Vec::new(),
        };
        diagnostics.extend(project.checked_tick().err().map(|error| *error));
        let diagnostics = unique(diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            Err(Errors(diagnostics))
        } else {
            Ok(Project { warnings: diagnostics, ..project })
        }
    }
}

impl Project {
    /// `paths` is one `.mas2j` file, one folder that holds one, or `.asl` files, each of which is an agent.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Project, Errors> {
        Loader::default().load(paths)
    }

    /// One agent, `main`, with no program.
    pub fn blank() -> Project {
        let entries = vec![Entry::blank("main")];
        let outline = Outline {
            files: ProjectFiles::in_folder(Path::new(".")),
            entries,
            world: None,
            diagnostics: Vec::new(),
        };
        let load = |source, files: &dyn Files, found: &mut _| {
            Program::load(&[source], files, Extensions::default(), found)
        };
        Loader::default().compile(outline, load).expect("nothing has no errors")
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.groups.iter().chain(&self.offspring).map(|group| &*group.program)
    }

    fn declared(&self) -> impl Iterator<Item = &Param> {
        self.laws
            .iter()
            .chain(self.models.values())
            .flat_map(|laws| &laws.params)
            .chain(self.programs().flat_map(|program| &program.params))
    }

    /// The names of the parameters in the files that agents are seen to create others from.
    fn declared_by_children(&self) -> Vec<String> {
        let mut files: IndexSet<String> =
            self.programs().flat_map(Program::agent_files).map(str::to_owned).collect();
        let (mut names, mut read) = (Vec::new(), 0);
        while let Some(file) = files.get_index(read) {
            let source = self.files.source(file, None).ok();
            let program = Program::load(source.as_slice(), &self.files, self.extensions, &mut Vec::new());
            names.extend(program.params.iter().map(|param| param.name().to_owned()));
            files.extend(program.agent_files().map(str::to_owned));
            read += 1;
        }
        names
    }

    /// Sets a `param`, in every file that declares it, or how many agents of a kind there are.
    pub fn set(&mut self, name: &str, value: impl Into<Term>) -> Result<(), Errors> {
        let (given, mut changed) = (value.into(), self.clone());
        let refuse = |hint: &str| Diagnostic::error(format!("`{name}` cannot be `{given}`")).hint(hint);
        let value = given.calculated().ok_or_else(|| {
            refuse("a value has no variables: start a name with a lower-case letter, or put it in quotes")
        })?;
        let is_kind = self.groups.iter().any(|group| group.name == name);
        let is_tick = name == "tick" && self.laws.is_some();
        if !is_kind && !is_tick && self.declared().all(|param| param.name() != name) {
            self.find_among_children(name)?;
        }
        changed.params.insert(name.to_owned(), value.immortal());
        for group in changed.groups.iter_mut().chain(&mut changed.offspring) {
            if group.name == name {
                let count = value.as_number().filter(|count| *count >= 0.0 && count.fract() == 0.0);
                group.count = count
                    .ok_or_else(|| refuse("it is a number of agents: a whole number from 0 up"))?
                    as usize;
            }
            if group.program.params.iter().any(|param| param.name() == name) {
                group.blueprint =
                    Arc::new(group.program.blueprint(&group.launch, &changed.params, &mut Vec::new()));
            }
        }
        changed.checked_tick()?;
        *self = changed;
        Ok(())
    }

    fn find_among_children(&self, name: &str) -> Result<(), Box<Diagnostic>> {
        let children = self.declared_by_children();
        let params: IndexSet<&str> =
            self.declared().map(Param::name).chain(children.iter().map(String::as_str)).collect();
        if params.contains(name) {
            return Ok(());
        }
        let kinds: IndexSet<&str> = self.groups.iter().map(|group| &*group.name).collect();
        let list = |names: &IndexSet<&str>| {
            if names.is_empty() { "none".into() } else { Vec::from_iter(names.iter().copied()).join(", ") }
        };
        let error = Diagnostic::error(format!("there is no parameter or kind of agent `{name}`"))
            .note(format!("parameters: {}", list(&params)))
            .note(format!("kinds of agent: {}", list(&kinds)));
        let meant = closest(name, params.iter().chain(&kinds).copied());
        Err(error
            .hint(meant.map_or(format!("declare it with `param {name}(Default).`"), |meant| {
                format!("did you mean `{meant}`?")
            }))
            .into())
    }

    /// Each parameter with its value now.
    pub fn params(&self) -> Params {
        let declared = self
            .declared()
            .map(|param| (param.name().to_owned(), param.fact(&self.params).args()[0].clone()));
        declared.chain(self.params.clone()).collect()
    }

    /// Each kind of agent, with how many a run starts with.
    pub fn agents(&self) -> impl Iterator<Item = (&str, usize)> {
        self.groups.iter().map(|group| (&*group.name, group.count))
    }

    /// It has internal actions, or a world, from the program that loaded it.
    pub fn has_foreign_code(&self) -> bool {
        self.environment.is_some() || !self.extensions.is_empty()
    }

    pub fn folder(&self) -> &Path {
        &self.files.folder
    }

    /// Each file that it or any of its runs has read, but for the first `known`, with its path from the folder.
    pub fn sources(&self, known: usize) -> Vec<(String, &'static Source)> {
        self.files
            .read
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
            .iter()
            .skip(known)
            .cloned()
            .collect()
    }

    /// One of those, as it is now.
    pub fn source_at(&self, path: &str) -> Option<&'static Source> {
        files::read(&self.files.folder.join(path), path).ok()
    }

    /// The name of its world's file, if it has a world.
    pub fn world_name(&self) -> Option<&str> {
        self.laws.as_ref().map(|laws| laws.name)
    }

    /// The simulated time from one tick to the next.
    pub fn tick(&self) -> Duration {
        self.checked_tick().expect("it was checked when it was set")
    }

    fn checked_tick(&self) -> Result<Duration, Box<Diagnostic>> {
        let param = self.laws.iter().flat_map(|laws| &laws.params).find(|param| param.name() == "tick");
        let set = self.params.get("tick").filter(|_| self.laws.is_some());
        let Some(length) = set.or(param.map(|param| &param.default.args()[0])) else {
            return Ok(DEFAULT_TICK);
        };
        let microseconds = length.as_number().map(|milliseconds| (milliseconds * 1000.0).round());
        let wrong = || {
            Diagnostic::error(format!("a tick cannot last `{length}`"))
                .at(param.map(|param| param.span).unwrap_or_default(), "")
                .hint("it is in milliseconds, from 0.001 up")
        };
        Ok(Duration::from_micros(
            microseconds.filter(|length| (1.0..1e18).contains(length)).ok_or_else(wrong)? as u64,
        ))
    }

    /// Likely mistakes beyond [`Project::warnings`]: goals with no plan, actions that the world lacks, `-+` on
    /// several agents' facts, and variables used once.
    pub fn lint(&self) -> Vec<Diagnostic> {
        let is_taught = self.programs().any(Program::shares_plans);
        let mut found: Vec<Diagnostic> = self
            .programs()
            .flat_map(|program| {
                program.lint(is_taught, self.groups.iter().any(|group| group.launch.strategy.is_some()))
            })
            .collect();
        if let Some(laws) = &self.laws {
            found.extend_from_slice(&laws.lints);
            for (action, span) in
                self.programs().flat_map(Program::actions).filter(|(action, _)| !laws.has_action(action))
            {
                let warning = Diagnostic::warning(format!("the world has no action `{}`", action.bare()))
                    .at(span, "this will fail");
                found.push(warning.hint(laws.hint_for_action(&action)));
            }
        }
        let mut found = unique(found);
        found.retain(|warning| warning.span().source().is_none_or(|source| source.url.starts_with("file:")));
        found.sort_by_key(Diagnostic::span);
        found
    }
}

/// A file that several agents include would otherwise be reported for each.
fn unique(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    IndexSet::<_>::from_iter(diagnostics).into_iter().collect()
}
