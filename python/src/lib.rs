//! `mopsus._native`: the engine, for the Python package around it. `mopsus/_native.pyi` describes each name.

mod callbacks;
mod listener;
mod project;
mod run;
mod sweep;
mod terms;

use mopsus::{Diagnostic, Errors};
use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pyo3::import_exception!(mopsus.errors, InputError);
pyo3::import_exception!(mopsus.errors, LimitError);

/// The arguments of an exception: all that the command would print, and the title, file and line of the error.
fn particulars(diagnostics: &[Diagnostic]) -> (String, String, Option<String>, Option<usize>) {
    let first = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let (title, span) = first.map(|error| (error.title.clone(), error.span())).unwrap_or_default();
    let text = Errors(diagnostics.to_vec()).to_string();
    (text.trim_end().into(), title, span.source().map(|source| source.name.clone()), span.line())
}

fn wrong(errors: impl Into<Errors>) -> PyErr {
    InputError::new_err(particulars(&errors.into().0))
}

#[pyfunction]
fn main(py: Python, args: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| mopsus::cli::main(args))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{main, project::Project, run::Run, sweep::Sweep, terms::PyTerm};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
