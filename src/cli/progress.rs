//! A spinner on the terminal for work that takes over a second.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, Once};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

use crate::Work;

const QUIET_FOR: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

static DONE: AtomicU64 = AtomicU64::new(0);
static IS_SWEEP: AtomicBool = AtomicBool::new(false);
/// `None` once the terminal is needed for something else.
static SPINNER: LazyLock<Mutex<Option<ProgressBar>>> =
    LazyLock::new(|| Mutex::new(io::stderr().is_terminal().then(ProgressBar::new_spinner)));

fn spin() {
    let tick = |spinner: &ProgressBar| {
        spinner.set_message(format!(
            "{} ({} s)",
            HumanCount(DONE.load(Ordering::Relaxed)),
            spinner.elapsed().as_secs() + 1
        ));
        spinner.tick();
    };
    std::thread::sleep(QUIET_FOR);
    while SPINNER.lock().is_ok_and(|spinner| spinner.as_ref().map(tick).is_some()) {
        std::thread::sleep(REFRESH);
    }
}

pub fn stop() {
    if let Some(spinner) = SPINNER.lock().ok().and_then(|mut spinner| spinner.take()) {
        spinner.finish_and_clear();
    }
}

/// Ends the spinner before it writes.
pub struct Quieting<W>(pub W);

impl<W: Write> Write for Quieting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        stop();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn show(work: Work, done: u64) -> ControlFlow<()> {
    static BEGAN: Once = Once::new();
    BEGAN.call_once(|| drop(io::stderr().is_terminal().then(|| std::thread::spawn(spin))));
    if work == Work::Sweeping {
        IS_SWEEP.store(true, Ordering::Relaxed);
    }
    if work == Work::Sweeping || !IS_SWEEP.load(Ordering::Relaxed) {
        DONE.store(done, Ordering::Relaxed);
    }
    ControlFlow::Continue(())
}
