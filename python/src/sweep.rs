//! A sweep. Its rows are made here, or by a copy of it on another machine and brought back as JSON.

use std::path::PathBuf;

use mopsus_experiment::{Axis, Files, Ledger, Overseer, Plan};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::callbacks::take_raised;
use crate::project::{Project, options};
use crate::terms::{columns, to_term};
use crate::wrong;

#[pyclass(module = "mopsus._native")]
pub struct Sweep {
    plan: Plan,
    ledger: Ledger,
}

struct Exceptions;

impl Overseer for Exceptions {
    fn take_trouble(&self) -> Option<String> {
        take_raised().map(|error| error.to_string())
    }
}

type Outcome<'py> = (Bound<'py, PyDict>, Bound<'py, PyDict>, String, Vec<String>);

#[pymethods]
impl Sweep {
    #[new]
    fn new(
        project: &Project,
        axes: Vec<(String, Vec<Bound<PyAny>>)>,
        seeds: usize,
        given: &Bound<PyDict>,
        has_series: bool,
    ) -> PyResult<Sweep> {
        let axis = |(name, values): (String, Vec<Bound<PyAny>>)| {
            Ok(Axis { name, values: values.iter().map(to_term).collect::<PyResult<_>>()? })
        };
        let axes = axes.into_iter().map(axis).collect::<PyResult<_>>()?;
        let plan = Plan::new(project.0.clone(), axes, seeds, options(given)?, has_series).map_err(wrong)?;
        Ok(Sweep { plan, ledger: Ledger::default() })
    }

    fn open(
        &mut self,
        table: PathBuf,
        series: Option<PathBuf>,
        plot: Option<PathBuf>,
        code: &str,
    ) -> PyResult<()> {
        Ledger::open(&self.plan, Files { table, series, plot }, code)
            .map(|ledger| self.ledger = ledger)
            .map_err(wrong)
    }

    fn close(&mut self) {
        self.ledger = Ledger::default();
    }

    fn read_ahead(&self) {
        self.plan.read_ahead();
    }

    #[getter]
    fn runs(&self) -> usize {
        self.plan.runs()
    }

    fn pending(&self) -> Vec<usize> {
        self.ledger.pending(&self.plan)
    }

    fn run_here(&mut self, py: Python, progress: Py<PyAny>) -> PyResult<()> {
        let (pending, Sweep { plan, ledger }) = (self.pending(), self);
        let (mut news, mut told) = (0, std::time::Instant::now());
        py.detach(|| {
            plan.run(&pending, &Exceptions, |row| {
                news += usize::from(row.is_some());
                row.map_or(Ok(()), |row| ledger.add(row)).map_err(wrong)?;
                if told.elapsed().as_millis() < 40 {
                    return Ok(());
                }
                told = std::time::Instant::now();
                Python::attach(|py| {
                    progress.call1(py, (std::mem::take(&mut news),)).and_then(|_| py.check_signals())
                })
            })
        })?;
        progress.call1(py, (news,)).map(drop)
    }

    fn make_rows(&self, py: Python, runs: Vec<usize>) -> PyResult<Vec<String>> {
        let mut rows = Vec::new();
        let keep = |row: Option<_>| -> PyResult<()> {
            rows.extend(row.map(|row| serde_json::to_string(&row).expect("its keys are strings")));
            Ok(())
        };
        py.detach(|| self.plan.run(&runs, &Exceptions, keep)).map(|()| rows)
    }

    fn add_row(&mut self, row: &str) -> PyResult<()> {
        self.ledger
            .add(serde_json::from_str(row).map_err(|error| PyValueError::new_err(error.to_string()))?)
            .map_err(wrong)
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Outcome<'py>> {
        let results = self.ledger.finish(&self.plan).map_err(wrong)?;
        Ok((
            columns(py, &results.table())?,
            columns(py, &results.series())?,
            results.means(),
            results.troubles(),
        ))
    }
}
