//! What the engine borrows from its surroundings. It touches no file, clock, thread or other
//! program but through a [`Host`].

mod font;
#[cfg(feature = "machine")]
mod machine;

use std::fmt;
use std::ops::{ControlFlow, Deref};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub use font::Font;
#[cfg(feature = "render")]
pub(crate) use font::draws;
#[cfg(feature = "machine")]
pub use machine::Machine;

use crate::error::{Error, Result, invalid};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// What long work is counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// The states of a graph.
    Exploring,
    /// The nodes that a search has generated.
    Searching,
    /// The combinations of a sweep.
    Sweeping,
    /// The paths of a list.
    Listing,
}

/// Lends the engine threads, fonts and Graphviz, hears of its progress, and may stop it.
/// By default a host lends nothing.
pub trait Host: Send + Sync {
    /// How many threads the engine may run at once. With 1, it starts none.
    fn threads(&self) -> usize {
        1
    }

    /// Called often during long work. `Break` ends it with [`Error::cancelled`].
    fn progress(&self, _work: Work, _done: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The faces that a user means by this name; none if it is unknown.
    fn fonts_named(&self, _name: &str) -> Vec<Font> {
        Vec::new()
    }

    /// Faces that may have a character which the engine's own fonts lack.
    fn fonts_for(&self, _character: char) -> Vec<Font> {
        Vec::new()
    }

    /// What Graphviz's `dot` writes, given this source and these arguments.
    fn graphviz(&self, _source: String, _arguments: &[String]) -> Result<Vec<u8>> {
        Err(invalid!("Graphviz cannot be run here", "这里无法运行 Graphviz"))
    }
}

/// The host that lends nothing.
#[derive(Clone, Copy, Debug)]
pub struct Bare;

impl Host for Bare {}

/// A host as options hold it. The default is the machine, where that is compiled in.
#[derive(Clone)]
pub(crate) struct SharedHost(Arc<dyn Host>);

impl SharedHost {
    /// Runs `job` on each of so many threads. This one goes on reporting, since a host may hear of Ctrl-C only here.
    pub fn in_parallel(
        &self,
        threads: usize,
        work: Work,
        done: &AtomicUsize,
        job: impl Fn() + Sync,
    ) -> Result<()> {
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let job = &job;
            for running in std::iter::repeat_n(running, threads) {
                scope.spawn(move || (job(), drop(running)));
            }
            while ended.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
                self.report(work, done.load(Ordering::Relaxed) as u64)?;
            }
            Ok(())
        })
    }

    pub fn report(&self, work: Work, done: u64) -> Result<()> {
        match self.progress(work, done) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::cancelled()),
        }
    }
}

impl Default for SharedHost {
    fn default() -> Self {
        #[cfg(feature = "machine")]
        return Self(Arc::new(Machine::default()));
        #[cfg(not(feature = "machine"))]
        Self(Arc::new(Bare))
    }
}

impl From<Arc<dyn Host>> for SharedHost {
    fn from(host: Arc<dyn Host>) -> Self {
        Self(host)
    }
}

impl Deref for SharedHost {
    type Target = dyn Host;

    fn deref(&self) -> &Self::Target {
        self.0.as_ref()
    }
}

impl fmt::Debug for SharedHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Host")
    }
}

// Options that hold a host stay usable across `catch_unwind`: the engine keeps no state in it.
impl std::panic::UnwindSafe for SharedHost {}
impl std::panic::RefUnwindSafe for SharedHost {}
