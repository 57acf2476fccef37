//! Finds and runs `@[test]` plans.
//!
//! The library that does the work is AgentSpeak, in this folder. It has the goals and messages of Jason's,
//! so that any of its files can be swapped for Jason's own.

use std::path::Path;

use mopsus_logic::builtins::Extensions;
use mopsus_logic::reading::Files;
use mopsus_logic::{Term, atom};
use mopsus_mind::{Launch, Program};
use mopsus_syntax::{Diagnostic, Source};

use crate::files::{ProjectFiles, files_below};
use crate::outline::{Entry, Outline, has_extension, project_files_in};
use crate::{Errors, Loader, Observer, Options, Project, Simulation, Stop};

const MANAGER: &str = "test_manager";

const LIBRARY: [(&str, &str); 5] = [
    ("mock_agent.asl", include_str!("mock_agent.asl")),
    ("test_assert.asl", include_str!("test_assert.asl")),
    ("test_manager.asl", include_str!("test_manager.asl")),
    ("test_performance.asl", include_str!("test_performance.asl")),
    ("tester_agent.asl", include_str!("tester_agent.asl")),
];

pub(crate) fn library_file(name: &str) -> Option<&'static Source> {
    let (_, text) = LIBRARY.iter().find(|(known, _)| *known == name)?;
    let path = format!("$jasonJar/test/jason/inc/{name}");
    Some(Source::new(&path, &path, text.as_bytes()))
}

/// Assertions, and tests that did not get to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
}

/// The projects to run for the tests in `paths`.
///
/// `.asl` files run together. So do a project's agents, if any has tests. Each other file with tests, in
/// or below a folder, runs alone.
pub fn find(paths: &[impl AsRef<Path>]) -> Result<Vec<Project>, Errors> {
    let (agents, places): (Vec<&Path>, Vec<&Path>) = paths
        .iter()
        .map(AsRef::as_ref)
        .partition(|path| has_extension(path, "asl") || has_extension(path, "world"));
    let mut outlines = Vec::new();
    if !agents.is_empty() {
        outlines.push(Outline::of(&agents)?);
    }
    for place in places {
        outlines.extend(outlines_in(place)?);
    }
    outlines.into_iter().map(compile).collect()
}

fn outlines_in(place: &Path) -> Result<Vec<Outline>, Errors> {
    let is_loose = place.is_dir() && project_files_in(place).len() != 1;
    let project = (!is_loose).then(|| Outline::of(&[place])).transpose()?;
    let files =
        project.as_ref().map_or_else(|| ProjectFiles::in_folder(place), |project| project.files.clone());
    let tested_files = |source| {
        Program::load(&[source], &files, Extensions::default(), &mut Vec::new())
            .plans_marked(atom!("test"))
            .into_iter()
            .filter_map(|span| span.source())
    };

    let entries = project.iter().flat_map(|project| &project.entries);
    let covered: Vec<&Source> = entries.clone().flat_map(|entry| tested_files(entry.source)).collect();
    if entries.clone().any(|entry| entry.name == MANAGER) {
        return Ok(project.into_iter().collect());
    }
    let world = project.as_ref().and_then(|project| project.world.clone());
    let mut outlines: Vec<Outline> = project.filter(|_| !covered.is_empty()).into_iter().collect();
    for path in files_below(&files.folder).filter(|path| has_extension(path, "asl")) {
        let entry = Entry::of_file(&path, &files)?;
        let is_this = |source: &Source| source.text == entry.source.text;
        // A test that has a syntax error must be reported, not passed over.
        let mentions_test = || ["[test", "test]"].iter().any(|mark| entry.source.text.contains(mark));
        let is_broken = || mopsus_syntax::parse_agent(entry.source).1.iter().any(Diagnostic::is_error);
        if !covered.iter().copied().any(is_this)
            && (tested_files(entry.source).any(is_this) || mentions_test() && is_broken())
        {
            outlines.push(Outline {
                files: files.clone(),
                entries: vec![entry],
                world: world.clone(),
                diagnostics: Vec::new(),
            });
        }
    }
    Ok(outlines)
}

/// Adds the manager, and gives each agent with tests the plans that run them, unless they are there.
fn compile(mut outline: Outline) -> Result<Project, Errors> {
    let library = |name: &str| library_file(name).expect("it is in the library");
    if outline.entries.iter().all(|entry| entry.name != MANAGER) {
        let launch = Launch { verbosity: mopsus_logic::Verbosity::Quiet, ..Launch::default() };
        outline.entries.push(Entry {
            name: MANAGER.into(),
            count: 1,
            source: library("test_manager.asl"),
            launch,
        });
    }
    Loader::default().compile(outline, |source, files: &dyn Files, diagnostics| {
        let alone = Program::load(&[source], files, Extensions::default(), &mut Vec::new());
        let needs_runner =
            !alone.plans_marked(atom!("test")).is_empty() && !alone.has_plan_for(atom!("execute_test_plans"));
        let sources: Vec<_> =
            [source].into_iter().chain(needs_runner.then(|| library("tester_agent.asl"))).collect();
        Program::load(&sources, files, Extensions::default(), diagnostics)
    })
}

/// Runs one of the projects from [`find`]. The error is what stopped it: a limit, or its world.
pub fn run(project: &Project, options: Options, observer: &mut dyn Observer) -> Result<Tally, Stop> {
    let mut simulation = Simulation::new(project, options);
    let stop = simulation.run(observer).stop;
    if matches!(stop, Stop::Limit(_) | Stop::Broken(_)) {
        return Err(stop);
    }
    let beliefs = simulation
        .id_of(MANAGER)
        .ok()
        .and_then(|id| simulation.population.get(id))
        .into_iter()
        .flat_map(|agent| agent.beliefs().all_rows());
    let beliefs: Vec<&Term> = beliefs.map(|(_, row)| &row.term).collect();
    let entries = |name: &'static Term, status: &'static Term| {
        beliefs
            .iter()
            .filter_map(move |belief| belief.args_of::<3>(name))
            .filter(move |[found, ..]| found == status)
    };
    let mut tally = Tally {
        passed: entries(atom!("test_statistics"), atom!("passed")).count(),
        failed: entries(atom!("test_statistics"), atom!("failed")).count(),
    };
    for [_, test, agent] in entries(atom!("plan_statistics"), atom!("launched")) {
        if !entries(atom!("plan_statistics"), atom!("achieved"))
            .any(|[_, done, by]| done == test && by == agent)
        {
            let why = if matches!(stop, Stop::Requested(_)) && !beliefs.contains(&atom!("concluded")) {
                "the run was stopped first"
            } else {
                "it, or a test before it, waits for ever"
            };
            observer.log(&agent.to_string(), &format!("{test} did not finish: {why}"));
            tally.failed += 1;
        }
    }
    if tally == Tally::default() && stop != Stop::Requested(0) {
        observer.log(MANAGER, "the run ended before any test did");
        tally.failed += 1;
    }
    Ok(tally)
}
