//! The record of a sweep, kept beside its results. Each row is added as it comes, so a sweep that is killed loses none,
//! and the record tells whose files those are.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use mopsus_sim::{Errors, write_whole};
use serde_json::{Map, Value, json};

use crate::{Format, Plan, Results, Row, hash, refusal};

const FORMAT: &str = "mopsus-sweep";
const VERSION: u64 = 1;

/// Where the results go.
#[derive(Clone, Debug)]
pub struct Files {
    pub table: PathBuf,
    pub series: Option<PathBuf>,
    pub plot: Option<PathBuf>,
}

#[derive(Debug, Default)]
pub struct Ledger {
    /// There are none for a sweep whose results stay in memory.
    files: Option<(Files, File)>,
    rows: BTreeMap<usize, Row>,
    /// By path, the hash of each file that any of its runs has read.
    sources: BTreeMap<String, String>,
    /// The hashes of the files that it has written.
    outputs: HashSet<String>,
}

fn unwritable(file: &Path, why: impl std::fmt::Display) -> Errors {
    mopsus_syntax::Diagnostic::error(format!("cannot write {}: {why}", file.display())).into()
}

impl Files {
    fn ledger(&self) -> PathBuf {
        let mut name = self.table.clone().into_os_string();
        name.push(".runs");
        name.into()
    }

    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.table].into_iter().chain(&self.series).chain(&self.plot)
    }

    fn check(&self) -> Result<(), Errors> {
        if let Some(file) =
            [&self.table].into_iter().chain(&self.series).find(|file| Format::of(file).is_none())
        {
            return Err(unwritable(file, "the name of a table ends with `.csv` or `.parquet`"));
        }
        if let Some(file) =
            self.plot.iter().find(|file| file.extension().is_none_or(|own| !own.eq_ignore_ascii_case("svg")))
        {
            return Err(unwritable(file, "the name of a plot ends with `.svg`"));
        }
        let mut names = HashSet::new();
        self.all().try_for_each(|file| {
            match Path::new(".").join(file).parent().and_then(|folder| folder.canonicalize().ok()) {
                None => Err(unwritable(file, "its folder does not exist")),
                Some(folder) if !names.insert((folder.clone(), file.file_name())) => {
                    Err(unwritable(file, "it is named for two outputs"))
                }
                Some(_) => Ok(()),
            }
        })
    }

    fn conflict(&self, what: String) -> Errors {
        let (table, ledger) = (self.table.display(), self.ledger());
        refusal(
            what,
            &format!("name another file or, to start again, remove {table} and {}", ledger.display()),
        )
    }
}

impl Ledger {
    /// Takes up where the same sweep left off. `code` stands for whatever else the rows depend on.
    pub fn open(plan: &Plan, files: Files, code: &str) -> Result<Ledger, Errors> {
        files.check()?;
        let (path, mut ledger, mut text) = (files.ledger(), Ledger::default(), Vec::new());
        if !path.exists() {
            ledger.check_outputs(&files)?;
        }
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(|error| unwritable(&path, error))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(unwritable(&files.table, "another sweep is at work on it"));
        }
        file.read_to_end(&mut text).map_err(|error| unwritable(&path, error))?;
        let mut description = plan.description();
        description.insert("piece of Python".into(), code.into());
        let header = json!({ "format": FORMAT, "version": VERSION, "plan": description });
        // A sweep that finished no run has nothing to lose, so a corrected command may take its place.
        if serde_json::from_slice::<Value>(&text).is_ok_and(|only| only["format"] == FORMAT) {
            text.clear();
        }
        // A kill may have cut the last line short.
        let whole = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if whole > 0 || !header.to_string().as_bytes().starts_with(&text) {
            ledger
                .read(&text[..whole], &description, plan)
                .map_err(|why| files.conflict(format!("{} {why}", path.display())))?;
        }
        ledger.check_sources(plan).map_err(|why| files.conflict(why))?;
        ledger.check_outputs(&files)?;
        file.set_len(whole as u64).map_err(|error| unwritable(&path, error))?;
        ledger.files = Some((files, file));
        if whole == 0 {
            ledger.append(&header)?;
        }
        Ok(ledger)
    }

    fn read(&mut self, text: &[u8], description: &Map<String, Value>, plan: &Plan) -> Result<(), String> {
        let mut lines = text.split_inclusive(|&byte| byte == b'\n').map(serde_json::from_slice::<Value>);
        let header = lines.next().and_then(Result::ok).filter(|header| header["format"] == FORMAT);
        let header = header.ok_or("is not the record of a sweep")?;
        if header["version"] != VERSION {
            return Err(format!("is of version {}, and this Mopsus reads {VERSION}", header["version"]));
        }
        if let Some((what, _)) = description.iter().find(|(what, value)| header["plan"][what] != **value) {
            return Err(format!("is the record of another experiment, with another {what}"));
        }
        for (number, line) in (2..).zip(lines) {
            let damaged = |_| format!("is damaged at line {number}");
            let line = line.map_err(damaged)?;
            match line["output"].as_str() {
                Some(output) => drop(self.outputs.insert(output.into())),
                None => {
                    let mut row: Row = serde_json::from_value(line).map_err(damaged)?;
                    self.sources.extend(row.sources.drain(..));
                    self.rows.extend((row.run < plan.runs()).then_some((row.run, row)));
                }
            }
        }
        Ok(())
    }

    /// Those that are read only during a run are read now.
    fn check_sources(&self, plan: &Plan) -> Result<(), String> {
        let is_new =
            |(path, _): &&(String, String)| !self.sources.is_empty() && !self.sources.contains_key(path);
        let added = plan.sources(0).iter().find(is_new).map(|(path, _)| path.clone());
        let is_same = |path: &str, known: &str| {
            plan.project.source_at(path).is_some_and(|source| hash(source.text.as_bytes()) == known)
        };
        let changed =
            self.sources.iter().find(|(path, known)| !is_same(path, known)).map(|(path, _)| path.clone());
        changed
            .or(added)
            .map_or(Ok(()), |path| Err(format!("the source {path} has changed since this sweep began")))
    }

    fn check_outputs(&self, files: &Files) -> Result<(), Errors> {
        let is_own =
            |file: &PathBuf| std::fs::read(file).is_ok_and(|bytes| self.outputs.contains(&hash(&bytes)));
        let foreign = files.all().find(|file| file.symlink_metadata().is_ok() && !is_own(file));
        foreign.map_or(Ok(()), |file| {
            Err(refusal(
                format!("{} exists, and is not as this sweep wrote it", file.display()),
                "name another file, or remove that one",
            ))
        })
    }

    fn append(&mut self, line: &impl serde::Serialize) -> Result<(), Errors> {
        let Some((files, file)) = &mut self.files else { return Ok(()) };
        let line = serde_json::to_string(line).expect("its keys are strings") + "\n";
        file.write_all(line.as_bytes()).map_err(|error| unwritable(&files.ledger(), error))
    }

    /// The runs that have no row yet.
    pub fn pending(&self, plan: &Plan) -> Vec<usize> {
        (0..plan.runs()).filter(|run| !self.rows.contains_key(run)).collect()
    }

    pub fn add(&mut self, mut row: Row) -> Result<(), Errors> {
        for (path, hash) in std::mem::take(&mut row.sources) {
            match self.sources.get(&path) {
                Some(known) if *known == hash => {}
                Some(_) => {
                    return Err(refusal(
                        format!("the source {path} has changed during the sweep"),
                        "put it back to go on",
                    ));
                }
                None => row.sources.push((path, hash)),
            }
        }
        self.append(&row)?;
        self.sources.extend(row.sources.drain(..));
        self.rows.insert(row.run, row);
        Ok(())
    }

    /// Writes the files, each whole or not at all.
    pub fn finish<'a>(&'a mut self, plan: &'a Plan) -> Result<Results<'a>, Errors> {
        if let Some(files) = self.files.as_ref().map(|(files, _)| files.clone()) {
            self.check_outputs(&files)?;
            for (place, file) in files.all().enumerate() {
                let results = Results { plan, rows: &self.rows };
                let bytes = match Format::of(file) {
                    Some(format) if place == 0 => results.table().to_bytes(format),
                    Some(format) => results.series().to_bytes(format),
                    None => results.plot().map(String::into_bytes).map_err(std::io::Error::other),
                };
                let bytes = bytes.map_err(|error| unwritable(file, error))?;
                if self.outputs.insert(hash(&bytes)) {
                    self.append(&json!({ "output": hash(&bytes) }))?;
                }
                write_whole(file, &bytes).map_err(|error| unwritable(file, error))?;
            }
        }
        Ok(Results { plan, rows: &self.rows })
    }
}
