//! One simulation.

use std::num::NonZeroUsize;

use mopsus::{Simulation, Stop, Term};
use mopsus_experiment::{Series, json};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::callbacks::{PyEnvironment, take_raised};
use crate::listener::Listener;
use crate::project::{Project, options};
use crate::terms::{PyTerm, columns, from_json, to_code, to_literal, to_value, values};
use crate::{LimitError, particulars, wrong};

#[pyclass(module = "mopsus._native")]
pub struct Run {
    simulation: Simulation,
    is_quiet: bool,
}

fn check(stop: &Stop) -> PyResult<()> {
    match stop {
        Stop::Limit(error) => Err(LimitError::new_err(particulars(std::slice::from_ref(error)))),
        Stop::Broken(error) => Err(wrong(error.clone())),
        _ => Ok(()),
    }
}

/// What has been worked out is of no use if Python raised meanwhile.
fn unless_raised<R>(result: R) -> PyResult<R> {
    take_raised().map_or(Ok(result), Err)
}

impl Run {
    fn listening<R: Send>(
        &mut self,
        py: Python,
        series: Option<Series>,
        work: impl FnOnce(&mut Simulation, &mut Listener) -> R + Send,
    ) -> PyResult<(R, Option<Series>)> {
        let mut listener = Listener::new(self.is_quiet, series);
        let result = unless_raised(py.detach(|| work(&mut self.simulation, &mut listener)));
        listener.flush(py)?;
        Ok((result?, listener.series))
    }

    fn environment_now(&self) -> Option<&PyEnvironment> {
        self.simulation.environment()
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(py: Python, project: &Project, given: &Bound<PyDict>, is_quiet: bool) -> PyResult<Run> {
        let mut options = options(given)?;
        if project.0.has_foreign_code() {
            options.threads = Some(NonZeroUsize::MIN);
        }
        let mut run = Run { simulation: py.detach(|| Simulation::new(&project.0, options)), is_quiet };
        run.step(py, 0).map(|_| run)
    }

    fn step(&mut self, py: Python, ticks: u64) -> PyResult<Option<String>> {
        let (stop, _) = self.listening(py, None, |simulation, listener| simulation.step(ticks, listener))?;
        stop.map(|stop| check(&stop).map(|()| stop.to_string())).transpose()
    }

    fn run<'py>(&mut self, py: Python<'py>, ticks: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let (summary, _) =
            self.listening(py, None, |simulation, listener| simulation.run_for(ticks, listener))?;
        check(&summary.stop).and_then(|()| from_json(py, &json::summary(&summary)))
    }

    fn series<'py>(&mut self, py: Python<'py>, ticks: Option<u64>) -> PyResult<Bound<'py, PyDict>> {
        let mut series = Series::default();
        series.add(self.tick(), &self.simulation.measures());
        let (summary, series) =
            self.listening(py, Some(series), |simulation, listener| simulation.run_for(ticks, listener))?;
        check(&summary.stop).and_then(|()| columns(py, &series.unwrap_or_default().table()))
    }

    fn fork(&self, py: Python) -> PyResult<Run> {
        let mut simulation = self.simulation.fork();
        self.environment_now()
            .map(|own| own.forked(py))
            .transpose()?
            .into_iter()
            .for_each(|copy| simulation.set_environment(copy));
        Ok(Run { simulation, is_quiet: self.is_quiet })
    }

    fn bridge(&self, py: Python) -> Option<Py<PyAny>> {
        self.environment_now().map(|own| own.bridge().clone_ref(py))
    }

    #[getter]
    fn tick(&self) -> u64 {
        self.simulation.moment().tick
    }

    #[getter]
    fn time(&self) -> f64 {
        self.simulation.moment().time.as_secs_f64()
    }

    fn agents(&self) -> Vec<String> {
        self.simulation.agents()
    }

    fn measures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &json::measures(&unless_raised(self.simulation.measures())?).into())
    }

    fn query<'py>(
        &self,
        agent: Option<&str>,
        condition: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (py, condition) = (condition.py(), to_code(condition)?);
        let all = condition.variable_tuple();
        let named =
            |variable: &Term| Some(variable.as_variable()?.name()?).filter(|name| !name.starts_with('_'));
        let variables =
            Vec::from_iter(all.args().iter().filter(|variable| named(variable).is_some()).cloned());
        let answers =
            py.detach(|| self.simulation.answers(agent, &Term::list(variables.clone()), &condition));
        let bindings = |answer: Term| {
            let dict = PyDict::new(py);
            let mut pairs = variables.iter().zip(answer.items());
            pairs
                .try_for_each(|(variable, value)| dict.set_item(named(variable), to_value(py, value)?))
                .map(|()| dict)
        };
        unless_raised(answers)?.map_err(wrong)?.into_iter().map(bindings).collect()
    }

    fn beliefs(&self, agent: Option<&str>) -> PyResult<Vec<PyTerm>> {
        let facts =
            || Ok(self.simulation.world().into_iter().flat_map(|world| world.facts().contents()).collect());
        let all: Vec<Term> = unless_raised(agent.map_or_else(facts, |agent| self.simulation.beliefs(agent)))?
            .map_err(wrong)?;
        Ok(all.into_iter().filter(Term::is_literal).map(PyTerm::from).collect())
    }

    fn believe(&mut self, agent: &str, belief: &Bound<PyAny>) -> PyResult<()> {
        let belief = Some(to_literal(belief)?).filter(Term::is_ground);
        self.simulation
            .believe(agent, &belief.ok_or_else(|| PyValueError::new_err("a belief has no variables"))?)
            .map_err(wrong)
    }

    fn forget(&mut self, agent: &str, pattern: &Bound<PyAny>) -> PyResult<usize> {
        self.simulation.forget(agent, &to_literal(pattern)?).map_err(wrong)
    }

    fn achieve(&mut self, agent: &str, goal: &Bound<PyAny>) -> PyResult<()> {
        self.simulation.achieve(agent, &to_literal(goal)?).map_err(wrong)
    }

    fn attempt(&mut self, agent: &str, action: &Bound<PyAny>) -> PyResult<()> {
        self.simulation.attempt(agent, &to_literal(action)?).map_err(wrong)
    }

    fn outcome(&self, agent: &str) -> PyResult<Option<(bool, String)>> {
        let outcome = self.simulation.outcome(agent).map_err(wrong)?;
        Ok(outcome.map(|outcome| (outcome.is_ok(), outcome.clone().err().unwrap_or_default())))
    }

    fn drawing<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        values(py, &unless_raised(self.simulation.drawing())?)
    }

    fn svg(&self) -> PyResult<Option<String>> {
        unless_raised(mopsus_view::Picture::of(&self.simulation).map(|picture| picture.to_svg()))
    }
}
