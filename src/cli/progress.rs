//! A spinner on the terminal, for work that takes over a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

use crate::graph::Progress;

const QUIET_FOR: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// `counter` is what the work keeps up to date, and the name of what it counts.
pub fn showing<T>(doing: &str, counter: Option<(&Progress, &str)>, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (spinner, mut wait) = (ProgressBar::new_spinner(), QUIET_FOR);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let count = counter
                    .map(|(done, what)| format!(": {} {what}", HumanCount(done.get() as u64)));
                spinner.set_message(format!(
                    "{doing}{} ({} s)",
                    count.unwrap_or_default(),
                    spinner.elapsed().as_secs()
                ));
                spinner.tick();
                wait = REFRESH;
            }
            spinner.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
