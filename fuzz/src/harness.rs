//! Loads and runs a fuzzer's input in a temporary folder, within small limits.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use mopsus_sim::{Errors, Observer, Options, Project, Simulation, Stop};
use mopsus_syntax::{Diagnostic, Source};
use regex_lite::Regex;

/// What inputs can include, or start agents from.
const NEIGHBOURS: [(&str, &str); 2] =
    [("helper.asl", "cups(1). +!greet <- .print(hello)."), ("helper.world", "action rest.")];

/// A busy agent has 1,000 reasoning cycles in each.
const MOST_ROUNDS: u32 = 20;

/// Every mention of something that opens a file, and then the forms that keep to the folder.
static FILE_WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"save_agent|list_files|include|create_agent|\bmodel\b|\bmap\b"));
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"^(map\.\w|map\(\[|create_agent\(\w+\)|(include\(|model\(|map\(|create_agent\(\w+, *)"\w[\w.]*"[,)])"#,
    )
});
/// Any word of a project file may be a path.
static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"[/\\]|\.\."));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid pattern")
}

fn keeps_to_folder(name: &str, bytes: &[u8]) -> bool {
    // Without its zero bytes, UTF-16 shows its words too.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    FILE_WORD.find_iter(&text).all(|word| HARMLESS.is_match(&text[word.start()..]))
        && !(name.ends_with(".mas2j") && PATH.is_match(&text))
}

/// For a parser alone, which opens no file and so can take any input.
pub fn source(bytes: &[u8]) -> &'static Source {
    Source::new("input", "file:input", bytes)
}

/// Wording a diagnostic cuts up the source by its spans, which can go wrong too.
pub fn word(diagnostic: &impl ToString) {
    black_box(diagnostic.to_string());
}

/// Loads `entries` from a folder that holds `files`, and gives the project to `then`. It does nothing if a
/// source might write a file, or read one outside the folder.
pub fn load(files: &[(&str, &[u8])], entries: &[&str], then: impl FnOnce(&Project)) -> Result<(), Errors> {
    if !files.iter().all(|(name, bytes)| keeps_to_folder(name, bytes)) {
        return Ok(());
    }
    let folder = tempfile::tempdir().expect("there is room for a temporary folder");
    let neighbours = NEIGHBOURS.map(|(name, text)| (name, text.as_bytes()));
    for (name, bytes) in neighbours.iter().chain(files) {
        fs::write(folder.path().join(name), bytes).expect("the temporary folder takes files");
    }
    // Sources are also looked for in the working folder, and libFuzzer needs its own back.
    let _return = WorkingFolder(env::current_dir().expect("there is a working folder"));
    env::set_current_dir(folder.path()).expect("the temporary folder exists");
    let project = Project::load(entries).inspect_err(word)?;
    project.warnings.iter().chain(&project.lint()).for_each(word);
    then(&project);
    Ok(())
}

struct WorkingFolder(PathBuf);

impl Drop for WorkingFolder {
    fn drop(&mut self) {
        env::set_current_dir(&self.0).expect("the working folder still exists");
    }
}

pub fn run(project: &Project) {
    let mut options = Options { threads: Some(NonZeroUsize::MIN), max_agents: 8, ..Options::default() };
    options.limits.steps = 2_000;
    options.limits.depth = 200;
    options.limits.term_depth = 100;
    options.limits.memory = 2;
    options.limits.mailbox = 100;
    let summary = Simulation::new(project, options).run(&mut Budget { rounds: 0 });
    if let Stop::Limit(diagnostic) | Stop::Broken(diagnostic) = summary.stop {
        word(&diagnostic);
    }
}

/// Counts rounds, because a bound on time would either stop at the first wait or let a busy agent go on.
struct Budget {
    rounds: u32,
}

impl Observer for Budget {
    fn report(&mut self, diagnostic: &Diagnostic) {
        word(diagnostic);
    }

    fn may_reach(&mut self, _time: Duration) -> bool {
        self.rounds += 1;
        self.rounds < MOST_ROUNDS
    }

    fn wants_records(&self) -> bool {
        true
    }

    fn wants_measures(&self) -> bool {
        true
    }
}
