//! Exceptions: our own, and those that Python raises while the engine works.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::create_exception;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use stategraph::Work;

create_exception!(
    stategraph,
    Error,
    PyException,
    "A name, a value or a file was wrong, or a file could not be written."
);
create_exception!(stategraph, LimitError, Error, "A stated limit stopped the work.");

/// Looking for Ctrl-C takes the interpreter from its other threads.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Keeps the first exception while the engine unwinds, so that it comes back as it is.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    fn kept(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check(&self) -> stategraph::Result<()> {
        self.kept().as_ref().map_or(Ok(()), |_| Err(stategraph::Error::cancelled()))
    }

    /// After an exception nothing more is called.
    pub fn guard<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> stategraph::Result<T> {
        self.check()?;
        Python::attach(call).map_err(|exception| {
            *self.kept() = Some(exception);
            stategraph::Error::cancelled()
        })
    }

    pub fn pass_on(&self) -> PyResult<()> {
        self.kept().take().map_or(Ok(()), Err)
    }

    /// Stops the work at Ctrl-C, which only Python's main thread can see.
    pub fn watcher(self) -> impl Fn(Work, u64) -> ControlFlow<()> {
        thread_local!(static LAST_LOOK: std::cell::Cell<Instant> = Instant::now().into());
        move |_, _| {
            if LAST_LOOK.get().elapsed() > BETWEEN_LOOKS {
                let _kept = self.guard(|py| py.check_signals());
                LAST_LOOK.set(Instant::now());
            }
            self.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
        }
    }
}
