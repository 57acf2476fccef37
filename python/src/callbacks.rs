//! Python that a run calls: internal actions and environments. Such a run keeps to one thread.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use mopsus::{Call, Environment, Fault, Outcome, Surroundings, Term};
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::terms::{PyTerm, to_literal, to_term, values};

thread_local! {
    /// What a callback has raised. No other runs until the run has stopped and passed this on.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub fn has_raised() -> bool {
    RAISED.with_borrow(Option::is_some)
}

pub fn take_raised() -> Option<PyErr> {
    RAISED.take()
}

pub fn calling<R>(work: impl FnOnce(Python) -> PyResult<R>) -> Option<R> {
    (!has_raised()).then(|| Python::attach(work).map_err(|error| RAISED.set(Some(error))).ok())?
}

/// `adapter` takes the arguments and whether this is real, and gives a truth or the values for the last argument.
pub fn run_action(adapter: &Py<PyAny>, call: &mut Call, args: &[Term]) -> Outcome {
    let (given, is_real) = (Vec::from_iter(args.iter().map(|arg| call.export(arg, 0))), call.is_real());
    let answer = calling(|py| {
        let answer = adapter.bind(py).call1((values(py, &given)?, is_real, call.random().is_imagined()))?;
        answer.cast::<PyBool>().map_or_else(|_| to_term(&answer).map(Err), |truth| Ok(Ok(truth.is_true())))
    });
    match (answer.ok_or_else(|| Fault::failed("Python has raised an exception"))?, args.last()) {
        (Err(results), Some(last)) => {
            let results = call.import(&results);
            call.each(last, results)
        }
        (answer, _) => Ok(answer == Ok(true)),
    }
}

/// The real run changes its bridge in place. A future, which is over before the run goes on, shares it until it acts.
#[derive(Clone)]
pub struct PyEnvironment {
    bridge: Arc<Py<PyAny>>,
    /// What agents perceive is to be asked again.
    is_stale: bool,
    changes_by_itself: bool,
}

/// Each agent's percepts, the measures, why it ends, and whether it changes by itself.
type Observation<'py> = (Vec<Vec<Bound<'py, PyAny>>>, Vec<(String, Bound<'py, PyAny>)>, Option<String>, bool);

impl PyEnvironment {
    pub fn new(bridge: Py<PyAny>) -> PyEnvironment {
        PyEnvironment { bridge: Arc::new(bridge), is_stale: false, changes_by_itself: false }
    }

    pub fn bridge(&self) -> &Py<PyAny> {
        &self.bridge
    }

    pub fn forked(&self, py: Python) -> PyResult<PyEnvironment> {
        Ok(PyEnvironment { bridge: Arc::new(self.bridge.call_method1(py, "copy", (false,))?), ..*self })
    }

    fn own<'py>(&mut self, py: Python<'py>, around: &mut Surroundings) -> PyResult<&Bound<'py, PyAny>> {
        if around.random().is_imagined() && Arc::get_mut(&mut self.bridge).is_none() {
            self.bridge = Arc::new(self.bridge.call_method1(py, "copy", (true,))?);
        }
        Ok(self.bridge.bind(py))
    }

    fn observe(&mut self, py: Python, around: &mut Surroundings) -> PyResult<()> {
        let agents = around.agents();
        let (percepts, measures, stop, is_active): Observation =
            self.bridge.bind(py).call_method1("observe", (&agents,))?.extract()?;
        for (agent, own) in agents.iter().zip(percepts) {
            around.set_percepts(agent, own.iter().map(to_literal).collect::<PyResult<Vec<_>>>()?);
        }
        for (name, value) in measures {
            around.set_measure(&name, to_term(&value)?);
        }
        stop.iter().for_each(|reason| around.stop(reason));
        (self.is_stale, self.changes_by_itself) = (false, is_active);
        Ok(())
    }
}

impl Environment for PyEnvironment {
    fn start(&mut self, around: &mut Surroundings) {
        calling(|py| {
            let seed = around.random().below(1 << 31);
            self.bridge = Arc::new(self.bridge.call_method1(py, "start", (around.agents(), seed))?);
            self.observe(py, around)
        });
    }

    fn act(&mut self, agent: &str, action: &Term, around: &mut Surroundings) -> bool {
        self.is_stale = true;
        calling(|py| {
            self.own(py, around)?
                .call_method1("act", (agent, PyTerm::from(action.bare().clone())))?
                .is_truthy()
        })
        .unwrap_or(false)
    }

    fn is_active(&self) -> bool {
        self.is_stale || self.changes_by_itself
    }

    fn tick(&mut self, around: &mut Surroundings) {
        calling(|py| {
            self.own(py, around)?.call_method0("tick").map(drop).and_then(|()| self.observe(py, around))
        });
    }
}

/// Foresight knows a state by this.
impl fmt::Debug for PyEnvironment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(
            &calling(|py| self.bridge.call_method0(py, "digest")?.extract::<String>(py)).unwrap_or_default(),
        )
    }
}
