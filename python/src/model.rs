//! The package's `Model`, as the library asks it.

use pyo3::prelude::*;
use stategraph::Result;
use stategraph::request::{Model, ModelMove, Namer};

use crate::raised::Raised;

pub struct PythonModel {
    // An exception leaves it whole.
    model: std::panic::AssertUnwindSafe<Py<PyAny>>,
    raised: Raised,
}

impl PythonModel {
    pub fn new(model: Py<PyAny>, raised: Raised) -> Self {
        Self { model: std::panic::AssertUnwindSafe(model), raised }
    }

    fn call<A, T>(&self, method: &str, argument: A) -> Result<T>
    where
        A: for<'py> IntoPyObject<'py>,
        T: for<'py> FromPyObjectOwned<'py>,
    {
        self.raised.guard(|py| {
            self.model.bind(py).call_method1(method, (argument,))?.extract().map_err(Into::into)
        })
    }
}

impl Namer for PythonModel {
    fn name(&self, state: u32) -> String {
        self.call("name", state).unwrap_or_default()
    }

    fn find(&self, name: &str) -> Option<u32> {
        self.call("find", name).unwrap_or_default()
    }
}

impl Model for PythonModel {
    fn moves(&self, state: u32) -> Result<Vec<ModelMove>> {
        self.call("moves", state)
    }

    fn is_goal(&self, state: u32) -> Result<bool> {
        self.call("is_goal", state)
    }

    fn danger(&self, state: u32) -> Result<Option<String>> {
        self.call("danger", state)
    }

    fn estimate(&self, state: u32) -> Result<Option<f64>> {
        self.call("estimate", state)
    }

    fn title(&self) -> Option<String> {
        self.raised.guard(|py| self.model.getattr(py, "title")?.extract(py)).unwrap_or_default()
    }

    fn label(&self, label: u32) -> String {
        self.call("label", label).unwrap_or_default()
    }
}
