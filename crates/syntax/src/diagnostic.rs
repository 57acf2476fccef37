//! Errors and warnings as data, and their rendering beside the source.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Warning,
    Error,
}

/// What happened, where, and what to try.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub title: String,
    /// Places to underline. The first is the main one.
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub hint: Option<Box<str>>,
}

impl Diagnostic {
    pub fn error(title: impl Into<String>) -> Self {
        let title = title.into();
        Diagnostic { severity: Severity::Error, title, labels: Vec::new(), notes: Vec::new(), hint: None }
    }

    pub fn warning(title: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(title) }
    }

    pub fn at(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<Box<str>>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The main place, or nowhere.
    pub fn span(&self) -> Span {
        self.labels.first().map(|(span, _)| *span).unwrap_or_default()
    }

    /// The message with its source lines, coloured by ANSI escapes if `colour` is set.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.title));
        let mut files = Vec::new();
        for (span, label) in &self.labels {
            match span.source() {
                Some(_) if files.contains(&span.file) => {}
                Some(source) => {
                    files.push(span.file);
                    let here =
                        self.labels.iter().enumerate().filter(|(_, (other, _))| other.file == span.file);
                    let annotations = here.map(|(rank, (span, label))| {
                        let kind = if rank == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                        kind.span(span.range()).label((!label.is_empty()).then_some(label))
                    });
                    group = group
                        .element(Snippet::source(&source.text).path(&source.name).annotations(annotations));
                }
                None if label.is_empty() => {}
                None => group = group.element(Level::NOTE.message(label)),
            }
        }
        let group = group
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.hint.iter().map(|hint| Level::HELP.message(&**hint)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// The known name that `wrong` is most likely a misspelling of.
pub fn closest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |name: &str| strsim::damerau_levenshtein(&wrong.to_lowercase(), &name.to_lowercase());
    let (distance, name) = known
        .into_iter()
        .filter(|name| name.len().abs_diff(wrong.len()) <= wrong.len() / 3)
        .map(|name| (distance(name), name))
        .min()?;
    (distance <= wrong.len() / 3).then_some(name)
}
