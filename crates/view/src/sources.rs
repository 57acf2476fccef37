//! The project's files: places in them, and whether they have been saved since they were read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mopsus_syntax::{Source, Span};
use serde::Serialize;

/// One line of a source, split round the part that is meant.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub(crate) file: &'static str,
    pub(crate) line: usize,
    pub(crate) before: &'static str,
    pub(crate) text: &'static str,
    pub(crate) after: &'static str,
}

fn is_file(source: &Source) -> bool {
    source.url.starts_with("file:")
}

/// It is in one of the user's files.
pub(crate) fn is_written(span: Span) -> bool {
    span.source().is_some_and(is_file)
}

impl Place {
    pub(crate) fn of(span: Span) -> Option<Place> {
        let source = span.source().filter(|source| is_file(source))?;
        let (earlier, later) = source.text.split_at_checked(span.start as usize)?;
        let (before, rest) = (earlier.rsplit('\n').next()?.trim_start(), later.split('\n').next()?);
        let (text, after) = rest.split_at_checked((span.end - span.start) as usize).unwrap_or((rest, ""));
        Some(Place { file: &source.name, line: span.line()?, before, text, after })
    }
}

/// When each file was last seen to be changed, and its length.
#[derive(Debug, Default)]
pub(crate) struct Stamps(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl Stamps {
    /// Tells whether any has changed. A project that does not load may lack a file, so its `folders` count too.
    pub fn renew(&mut self, folders: bool) -> bool {
        let files =
            Source::all().into_iter().filter(|source| is_file(source)).map(|source| Path::new(&source.name));
        let mut is_changed = false;
        for file in files {
            let folder = file.parent().map(|folder| Path::new(".").join(folder));
            for (path, counts) in [(Some(file.to_owned()), true), (folder, folders)] {
                let Some(path) = path else { continue };
                let stamp = path.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok();
                is_changed |= self.0.insert(path, stamp).is_some_and(|earlier| counts && earlier != stamp);
            }
        }
        is_changed
    }
}

/// Watching every agent is dear, so it is done for `[breakpoint]` only if some file has the word.
pub(crate) fn mention_breakpoints() -> bool {
    Source::all().into_iter().any(|source| is_file(source) && source.text.contains("breakpoint"))
}
