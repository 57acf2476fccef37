//! Terms, to and from Python's values.

use mopsus::Term;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};
use serde_json::Value;

use crate::wrong;

const DEEPEST: usize = 200;
const EXACT: f64 = (1u64 << 53) as f64;

/// A term that has no natural value in Python.
#[pyclass(name = "Term", module = "mopsus", frozen, eq, hash)]
#[derive(Clone, PartialEq, Hash)]
pub struct PyTerm(Term);

#[pymethods]
impl PyTerm {
    #[classattr]
    #[pyo3(name = "__match_args__")]
    const MATCHED: (&'static str, &'static str) = ("functor", "args");

    #[new]
    #[pyo3(signature = (functor, *args))]
    fn new(functor: &str, args: &Bound<PyTuple>) -> PyResult<PyTerm> {
        let name = Term::atom(functor.trim_start_matches('~')).with_negation(functor.starts_with('~'));
        let args = args.iter().map(|arg| to_term(&arg)).collect::<PyResult<Vec<_>>>()?;
        Ok(PyTerm(Term::structure(&name, args)))
    }

    #[staticmethod]
    fn parse(text: &str) -> PyResult<PyTerm> {
        text.parse().map(PyTerm).map_err(wrong)
    }

    #[getter]
    fn functor(&self) -> Option<String> {
        self.0.is_literal().then(|| {
            format!("{}{}", if self.0.is_negated() { "~" } else { "" }, self.0.functor().unwrap_or_default())
        })
    }

    #[getter]
    fn args<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, values(py, if self.0.is_literal() { self.0.args() } else { &[] })?)
    }

    #[getter]
    fn annotations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, values(py, self.0.annots())?)
    }

    #[getter]
    fn is_ground(&self) -> bool {
        self.0.is_ground()
    }

    fn __str__(&self) -> String {
        self.0.as_source()
    }

    fn __repr__(&self) -> String {
        self.0.as_source()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("mopsus.terms")?.getattr("parse")?, (self.0.as_source(),)))
    }
}

impl From<Term> for PyTerm {
    fn from(term: Term) -> PyTerm {
        PyTerm(term)
    }
}

fn text_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static TEXT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    TEXT.import(py, "mopsus.terms", "Text")
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

pub fn values<'py>(py: Python<'py>, terms: &[Term]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    terms.iter().map(|term| to_value(py, term)).collect()
}

pub fn to_value<'py>(py: Python<'py>, term: &Term) -> PyResult<Bound<'py, PyAny>> {
    match (term.as_number(), term.as_atom(), term.as_string()) {
        (Some(number), ..) if number.fract() == 0.0 && number.abs() <= EXACT => {
            (number as i64).into_bound_py_any(py)
        }
        (Some(number), ..) => number.into_bound_py_any(py),
        (_, Some(truth @ ("true" | "false")), _) => (truth == "true").into_bound_py_any(py),
        (_, Some(name), _) if is_name(name) => name.into_bound_py_any(py),
        (.., Some(text)) => text_class(py)?.call1((text,)),
        _ if term.is_list() && term.list_end().is_nil() && usize::from(term.depth()) < DEEPEST => {
            term.items().map(|item| to_value(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        _ => PyTerm(term.clone()).into_bound_py_any(py),
    }
}

pub fn to_term(value: &Bound<PyAny>) -> PyResult<Term> {
    convert(value, 0)
}

/// Where a belief, a goal or a condition is wanted, a string is its source.
pub fn to_code(value: &Bound<PyAny>) -> PyResult<Term> {
    match value.cast::<PyString>() {
        Ok(text) => text.to_cow()?.trim().trim_end_matches('.').parse().map_err(wrong),
        Err(_) => to_term(value),
    }
}

pub fn to_literal(value: &Bound<PyAny>) -> PyResult<Term> {
    let term = to_code(value)?;
    let term = term.calculated().unwrap_or(term);
    if term.is_literal() {
        Ok(term)
    } else {
        Err(PyValueError::new_err(format!("`{term}` is not a literal, such as `at(1, 2)`")))
    }
}

fn convert(value: &Bound<PyAny>, depth: usize) -> PyResult<Term> {
    let py = value.py();
    let list = |items: &Bound<PyAny>| -> PyResult<Term> {
        Ok(Term::list(
            items.try_iter()?.map(|item| convert(&item?, depth + 1)).collect::<PyResult<Vec<_>>>()?,
        ))
    };
    if depth > DEEPEST {
        Err(PyValueError::new_err("this value is nested too deeply to be a term, or holds itself"))
    } else if let Ok(term) = value.cast::<PyTerm>() {
        Ok(term.get().0.clone())
    } else if let Ok(truth) = value.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if let Ok(string) = value.cast::<PyString>() {
        let text = string.to_cow()?;
        Ok(if is_name(&text) && !value.is_instance(text_class(py)?)? {
            Term::atom(&text)
        } else {
            Term::string(&text)
        })
    } else if value.is_instance_of::<PyInt>() {
        let number: f64 = value.extract()?;
        if value.eq(number)? {
            Ok(number.into())
        } else {
            Err(PyValueError::new_err(format!("{value} has too many digits for a number in a term")))
        }
    } else if value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<pyo3::types::PyRange>()
    {
        list(value)
    } else if let Ok(dict) = value.cast::<PyDict>() {
        list(dict.items().as_any())
    } else if !value.is_instance_of::<pyo3::types::PyFloat>() && value.hasattr(intern!(py, "tolist"))? {
        convert(&value.call_method0(intern!(py, "tolist"))?, depth + 1)
    } else if let Ok(path) = value.extract::<std::path::PathBuf>().and_then(|path| {
        if value.is_instance_of::<PyBytes>() { Err(PyTypeError::new_err(())) } else { Ok(path) }
    }) {
        Ok(Term::string(&path.to_string_lossy()))
    } else {
        let unfit = |_| {
            PyTypeError::new_err(format!(
                "{value:?} cannot be a term: use a number, a bool, a str, a list or a Term"
            ))
        };
        value.extract::<f64>().map(Term::from).map_err(unfit)
    }
}

/// For summaries and tables, which are the same as in their files.
pub fn from_json<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            items.iter().map(|item| from_json(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(fields) => {
            let dict = PyDict::new(py);
            fields.iter().try_for_each(|(name, field)| dict.set_item(name, from_json(py, field)?))?;
            Ok(dict.into_any())
        }
    }
}

/// A list for each column.
pub fn columns<'py>(py: Python<'py>, table: &mopsus_experiment::Table) -> PyResult<Bound<'py, PyDict>> {
    let (dict, lists) = (PyDict::new(py), Vec::from_iter(table.columns.iter().map(|_| PyList::empty(py))));
    for row in table.rows() {
        lists.iter().zip(&row).try_for_each(|(list, value)| list.append(from_json(py, value)?))?;
    }
    table.columns.iter().zip(lists).try_for_each(|(name, list)| dict.set_item(name, list)).map(|()| dict)
}
