//! A loaded project, and the options of its runs.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use mopsus::{Loader, Options};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::callbacks::{PyEnvironment, run_action};
use crate::terms::{to_term, to_value};
use crate::wrong;

#[pyclass(module = "mopsus._native", frozen)]
pub struct Project(pub mopsus::Project);

#[pymethods]
impl Project {
    #[new]
    fn new(
        paths: Vec<PathBuf>,
        world: Option<PathBuf>,
        environment: Option<Py<PyAny>>,
        actions: Vec<(String, Py<PyAny>)>,
        blanks: Vec<String>,
    ) -> PyResult<Project> {
        let loader =
            blanks.iter().fold(world.into_iter().fold(Loader::default(), Loader::world), |loader, kind| {
                loader.blank(kind)
            });
        let loader = environment.into_iter().map(PyEnvironment::new).fold(loader, Loader::environment);
        let add = |loader: Loader, (usage, adapter): (String, Py<PyAny>)| {
            loader.action(&usage, move |call, args| run_action(&adapter, call, args))
        };
        actions.into_iter().fold(loader, add).load(&paths).map(Project).map_err(wrong)
    }

    fn with_params(&self, params: &Bound<PyDict>) -> PyResult<Project> {
        let mut project = self.0.clone();
        for (name, value) in params {
            project.set(&name.extract::<String>()?, to_term(&value)?).map_err(wrong)?;
        }
        Ok(Project(project))
    }

    fn params<'py>(&self, py: Python<'py>) -> PyResult<Vec<(String, Bound<'py, PyAny>)>> {
        self.0.params().into_iter().map(|(name, value)| Ok((name, to_value(py, &value)?))).collect()
    }

    fn agents(&self) -> Vec<(&str, usize)> {
        self.0.agents().collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().map(ToString::to_string).collect()
    }

    fn folder(&self) -> PathBuf {
        self.0.folder().into()
    }

    fn sources(&self) -> Vec<(String, &'static str)> {
        self.0.sources(0).into_iter().map(|(path, source)| (path, &*source.text)).collect()
    }
}

/// The keys are the flags of the command. One whose value is `None` is left out.
pub fn options(given: &Bound<PyDict>) -> PyResult<Options> {
    let mut options = Options::default();
    for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        let mut set = || -> PyResult<()> {
            match &*name {
                "seed" => options.seed = value.extract()?,
                "ticks" => options.ticks = Some(value.extract()?),
                "threads" => {
                    options.threads = Some(
                        value.extract::<NonZeroUsize>()?.min(NonZeroUsize::new(1024).expect("it is not 0")),
                    )
                }
                "until" => {
                    options.until = Some(
                        Duration::try_from_secs_f64(value.extract()?)
                            .map_err(|error| PyValueError::new_err(error.to_string()))?,
                    )
                }
                "max_steps" => options.limits.steps = value.extract()?,
                "max_depth" => options.limits.depth = value.extract()?,
                "max_term_depth" => options.limits.term_depth = value.extract::<u16>()?.clamp(1, 65_000),
                "max_mailbox" => options.limits.mailbox = value.extract()?,
                "max_memory" => options.limits.memory = value.extract()?,
                "max_agents" => options.max_agents = value.extract()?,
                _ => return Err(PyTypeError::new_err("there is no such option")),
            }
            Ok(())
        };
        set().map_err(|error| {
            PyValueError::new_err(format!("`{name}` cannot be {value:?}: {}", error.value(given.py())))
        })?;
    }
    Ok(options)
}
