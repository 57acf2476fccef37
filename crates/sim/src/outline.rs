//! Finds a project's agents and its world, from the paths given and the project file.

use std::path::{Path, PathBuf};

use mopsus_logic::Verbosity;
use mopsus_logic::reading::Files;
use mopsus_mind::{Launch, Unhandled};
use mopsus_syntax::project::{Agents, Class, Value};
use mopsus_syntax::{Diagnostic, Source, Span, closest};

use crate::Errors;
use crate::files::{self, ProjectFiles, folder_of};

/// A project's agents, before their sources are compiled.
pub(crate) struct Outline {
    pub files: ProjectFiles,
    pub entries: Vec<Entry>,
    /// An error here does not count if another world is given.
    pub world: Option<Result<&'static Source, Box<Diagnostic>>>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub name: String,
    pub count: usize,
    pub source: &'static Source,
    pub launch: Launch,
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The project files directly in a folder, sorted.
pub(crate) fn project_files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut found: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| has_extension(path, "mas2j")).collect();
    found.sort();
    found
}

impl Outline {
    pub fn of(paths: &[impl AsRef<Path>]) -> Result<Outline, Errors> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let refuse = |title: String, hint: &str| Err(Errors(vec![Diagnostic::error(title).hint(hint)]));
        match paths[..] {
            [folder] if folder.is_dir() => match &project_files_in(folder)[..] {
                [file] => Outline::of_project_file(file),
                [] => refuse(
                    format!("there is no `.mas2j` file in {}", folder.display()),
                    "name a project file, or `.asl` files",
                ),
                several => {
                    let names: Vec<String> = several.iter().map(|file| file.display().to_string()).collect();
                    refuse(
                        format!("{} has several project files", folder.display()),
                        &format!("name one: {}", names.join(", ")),
                    )
                }
            },
            [file] if has_extension(file, "mas2j") => Outline::of_project_file(file),
            _ => match paths.iter().find(|path| !has_extension(path, "asl") && !has_extension(path, "world"))
            {
                None if paths.iter().filter(|path| has_extension(path, "world")).count() > 1 => {
                    refuse("a run has one world".into(), "name one `.world` file, which can include others")
                }
                None => Outline::of_loose_files(&paths),
                Some(path) if !path.exists() => {
                    refuse(format!("there is no file or folder {}", path.display()), "check its spelling")
                }
                Some(path) => refuse(
                    format!("{} is not an `.asl` file", path.display()),
                    "name one `.mas2j` file, one folder, or `.asl` files",
                ),
            },
        }
    }

    fn of_loose_files(paths: &[&Path]) -> Result<Outline, Errors> {
        let files = ProjectFiles::in_folder(paths.first().map_or(Path::new("."), |first| folder_of(first)));
        let (worlds, agents): (Vec<&Path>, Vec<&Path>) =
            paths.iter().partition(|path| has_extension(path, "world"));
        let entries = agents.iter().map(|path| Entry::of_file(path, &files)).collect::<Result<_, _>>()?;
        Ok(Outline {
            files,
            entries,
            world: worlds.first().map(|file| files::read_anywhere(file)),
            diagnostics: Vec::new(),
        })
    }

    fn of_project_file(path: &Path) -> Result<Outline, Errors> {
        let source = files::read(path, &path.display().to_string())?;
        let project = mopsus_syntax::project::parse(source)?;
        let source_paths = project.source_paths.iter().map(|folder| folder.text.replace('\\', "/")).collect();
        let files = ProjectFiles { source_paths, ..ProjectFiles::in_folder(folder_of(path)) };
        files.note(source);
        let mut outline = Outline {
            files,
            entries: Vec::new(),
            world: None,
            diagnostics: crate::java::refusals(&project).collect(),
        };
        outline.world = project.environment.as_ref().and_then(|environment| outline.world(environment));
        for agents in &project.agents {
            match outline.entry(agents) {
                Ok(entry) => outline.entries.push(entry),
                Err(error) => outline.diagnostics.push(*error),
            }
        }
        Ok(outline)
    }

    fn entry(&mut self, agents: &Agents) -> Result<Entry, Box<Diagnostic>> {
        let name = agents.name.text;
        if matches!(name, "self" | "percept") {
            let error =
                Diagnostic::error(format!("an agent cannot be named `{name}`")).at(agents.name.span, "");
            return Err(error.hint("that name is a source of every agent's beliefs").into());
        }
        let Value { text, span } =
            agents.file.clone().unwrap_or(Value { text: name.into(), span: agents.name.span });
        let file = if Path::new(&text).extension().is_some() { text } else { text + ".asl" };
        let source = self.files.source(&file, None).map_err(|error| error.at(span, ""))?;
        let strategy = agents.classes.iter().find_map(|(_, class)| crate::java::strategy_of(class));
        let mut launch = Launch { strategy, ..Launch::default() };
        for (option, value) in &agents.options {
            self.diagnostics
                .extend(set_option(&mut launch, option.text, option.span, value).err().map(|found| *found));
        }
        Ok(Entry { name: name.into(), count: agents.count, source, launch })
    }

    fn world(&self, environment: &Class) -> Option<Result<&'static Source, Box<Diagnostic>>> {
        let (file, Value { text, span }) = (crate::java::world_file(environment)?, &environment.name);
        Some(self.files.source(&file, None).map_err(|error| match *text == file {
            true => error.at(*span, "").into(),
            false => {
                let error = Diagnostic::error(format!("`{text}` needs Java, which Mopsus does not run"))
                    .at(*span, "");
                error.hint(format!("write the environment as `{file}`, beside the project file")).into()
            }
        }))
    }
}

impl Entry {
    /// One agent, with no program.
    pub fn blank(name: &str) -> Entry {
        Entry {
            name: name.into(),
            count: 1,
            source: Source::new("blank.asl", "blank.asl", b""),
            launch: Launch::default(),
        }
    }

    /// One agent, named after its file.
    pub fn of_file(path: &Path, files: &ProjectFiles) -> Result<Entry, Box<Diagnostic>> {
        let url = path.strip_prefix(&files.folder).unwrap_or(path).display().to_string().replace('\\', "/");
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Entry { name, count: 1, source: files::read(path, &url)?, launch: Launch::default() })
    }
}

/// Jason hands other options to Java code, so they are no mistake.
fn set_option(launch: &mut Launch, option: &str, span: Span, value: &Value) -> Result<(), Box<Diagnostic>> {
    let choice = |choices: &[&str]| {
        let wrong = || Diagnostic::error(format!("`{option}` cannot be `{}`", value.text)).at(value.span, "");
        choices
            .iter()
            .position(|choice| *choice == value.text)
            .ok_or_else(|| wrong().hint(format!("it is one of {}", choices.join(", "))))
    };
    match option {
        "beliefs" => launch.beliefs = Launch::literals(&value.text, value.span)?,
        "goals" => launch.goals = Launch::literals(&value.text, value.span)?,
        "verbose" => {
            launch.verbosity =
                Verbosity::of_level(value.text.parse().or_else(|_| choice(&["0", "1", "2"]).map(|_| 1))?)
        }
        "tro" => launch.settings.tail_calls = choice(&["true", "false"])? == 0,
        "intBels" => launch.settings.same_focus = choice(&["sameFocus", "newFocus"])? == 0,
        "events" if choice(&["discard", "requeue", "retrieve"])? == 1 => {
            launch.settings.unhandled = Unhandled::Requeue
        }
        _ => {
            let meant = closest(option, ["beliefs", "goals", "verbose", "intBels", "events"])
                .filter(|meant| *meant != option);
            if let Some(meant) = meant {
                let warning =
                    Diagnostic::warning(format!("the option `{option}` has no effect")).at(span, "");
                return Err(warning.hint(format!("did you mean `{meant}`?")).into());
            }
        }
    }
    Ok(())
}
