//! Source files, and positions in them.
//!
//! A file lives as long as the process, like the constants compiled from it, so a [`Span`] is enough
//! to find its text from anywhere. Reading the same file again takes no more memory.

use std::ops::Range;
use std::sync::{OnceLock, PoisonError, RwLock};

static SOURCES: RwLock<Vec<&'static Source>> = RwLock::new(Vec::new());

#[derive(Debug)]
pub struct Source {
    /// The name that diagnostics show.
    pub name: String,
    /// The name that programs see, in `code_src` and `url` annotations.
    pub url: String,
    pub text: String,
    /// Some bytes were not valid, and stand in `text` as U+FFFD.
    pub(crate) damaged: bool,
    pub(crate) id: u32,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// Decodes a file: UTF-8, or what its byte order mark says, with any line ends.
    pub fn new(name: &str, url: &str, bytes: &[u8]) -> &'static Source {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut sources = SOURCES.write().unwrap_or_else(PoisonError::into_inner);
        let same = |known: &&&Source| known.name == name && known.url == url && known.text == text;
        if let Some(known) = sources.iter().find(same) {
            return known;
        }
        let id = sources.len() as u32 + 1;
        let (name, url) = (name.to_owned(), url.to_owned());
        let source =
            Box::leak(Box::new(Source { name, url, text, damaged, id, line_starts: OnceLock::new() }));
        sources.push(source);
        source
    }

    /// All that this process has read.
    pub fn all() -> Vec<&'static Source> {
        SOURCES.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Where a part of its own text is.
    pub fn span_of(&self, part: &str) -> Span {
        let start = (part.as_ptr() as usize - self.text.as_ptr() as usize) as u32;
        Span { file: self.id, start, end: start + part.len() as u32 }
    }

    fn line_at(&self, offset: u32) -> usize {
        let starts = self
            .line_starts
            .get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at as u32 + 1).collect());
        starts.partition_point(|&start| start <= offset) + 1
    }
}

/// A stretch of a source file. The default is nowhere: text made while running has no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    pub fn source(self) -> Option<&'static Source> {
        let sources = SOURCES.read().unwrap_or_else(PoisonError::into_inner);
        sources.get(self.file.checked_sub(1)? as usize).copied()
    }

    /// The line where the span starts, counted from 1.
    pub fn line(self) -> Option<usize> {
        self.source().map(|source| source.line_at(self.start))
    }

    pub fn text(self) -> Option<&'static str> {
        self.source()?.text.get(self.range())
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
