//! Runs programs on Mopsus and on a peer, and gives the marked lines that each printed.

use std::path::Path;
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use mopsus_fuzz::MARK;
use regex_lite::Regex;

use crate::Outcome;

/// Agents in one Jason project. Starting the JVM costs more than running them all.
const BATCH: usize = 100;

/// Jason never ends by itself, so a judge stops it when all are idle, or when one seems stuck.
const JUDGE: &str = "!watch. +!watch <- .wait(20000); .stopMAS.
    +idle[source(_)] : agents(N) & .count(idle[source(_)], N) <- .stopMAS.";
const REPORT: &str = "+jag_sleeping <- .send(judge, tell, idle).";

/// Jason makes up names for unbound variables, which is a listed difference.
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(_\d+)*_?V\d+(x\d|[a-d]\b)?|\b(_\d*)+").expect("it is a valid pattern"));

pub struct Interpreters {
    peer: Peer,
    mopsus: Vec<String>,
}

enum Peer {
    Jason(Vec<String>),
    Mopsus(Vec<String>),
}

#[derive(Clone, Default)]
pub struct Run {
    pub printed: Vec<String>,
    /// Warnings and errors, which are not compared.
    pub remarks: String,
}

impl Interpreters {
    pub fn from_environment() -> Outcome<Interpreters> {
        let command = |name: &str| {
            let words = env::var(name).ok().and_then(|line| shlex::split(&line));
            words.filter(|words| !words.is_empty()).ok_or(format!("{name} must hold a command"))
        };
        let peer = match command("OTHER_MOPSUS") {
            Ok(other) => Peer::Mopsus(other),
            Err(_) => Peer::Jason(command("JASON")?),
        };
        Ok(Interpreters { peer, mopsus: command("MOPSUS")? })
    }

    /// The peer's run and Mopsus's, for each source.
    pub fn run(&self, sources: &[String]) -> Outcome<Vec<[Run; 2]>> {
        let mut runs = Vec::new();
        for batch in sources.chunks(BATCH) {
            let folder = tempfile::tempdir()?;
            let each_on = |command| -> Outcome<Vec<Run>> {
                batch.iter().map(|source| on_mopsus(command, source, folder.path())).collect()
            };
            let theirs = match &self.peer {
                Peer::Jason(command) => on_jason(command, batch, folder.path())?,
                Peer::Mopsus(command) => each_on(command)?,
            };
            runs.extend(theirs.into_iter().zip(each_on(&self.mopsus)?).map(<[Run; 2]>::from));
        }
        Ok(runs)
    }
}

fn on_jason(command: &[String], sources: &[String], folder: &Path) -> Outcome<Vec<Run>> {
    let mut agents = String::new();
    for (place, source) in sources.iter().enumerate() {
        fs::write(folder.join(format!("a{place}.asl")), format!("{source}\n{REPORT}\n"))?;
        agents += &format!("a{place}; ");
    }
    fs::write(folder.join("judge.asl"), format!("agents({}). {JUDGE}", sources.len()))?;
    fs::write(folder.join("main.mas2j"), format!("MAS generated {{ agents: judge; {agents}}}"))?;
    let said = text_of(execute(command, &["main.mas2j"], folder)?);
    let mut runs = vec![Run::default(); sources.len()];
    let mut speaker = None;
    for line in said.lines() {
        if line.starts_with('[') {
            speaker = line.strip_prefix("[a").and_then(|rest| rest.split_once(']')?.0.parse::<usize>().ok());
        }
        if let Some(run) = speaker.and_then(|place| runs.get_mut(place)) {
            run.hear(line);
        }
    }
    if runs.iter().all(|run| run.printed.is_empty()) {
        return Err(format!("no agent on Jason printed a line that starts with `{MARK}`:\n{said}").into());
    }
    Ok(runs)
}

fn on_mopsus(command: &[String], source: &str, folder: &Path) -> Outcome<Run> {
    fs::write(folder.join("main.asl"), source)?;
    let output = execute(command, &["run", "main.asl", "--until", "1s"], folder)?;
    let (status, mut run) = (output.status, Run::default());
    text_of(output).lines().for_each(|line| run.hear(line));
    run.printed.extend((!status.success()).then(|| status.to_string()));
    Ok(run)
}

impl Run {
    fn hear(&mut self, line: &str) {
        match line.strip_prefix('[').and_then(|line| line.split_once("] ")) {
            Some((_, text)) if text.starts_with(MARK) => {
                self.printed.push(VARIABLE.replace_all(text, "_").trim_end().into())
            }
            _ => self.remarks += &format!("{line}\n"),
        }
    }
}

fn execute(command: &[String], arguments: &[&str], folder: &Path) -> Outcome<Output> {
    let output = Command::new(&command[0]).args(&command[1..]).args(arguments).current_dir(folder).output();
    Ok(output.map_err(|error| format!("cannot run {} (give its whole path): {error}", command[0]))?)
}

fn text_of(output: Output) -> String {
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}
