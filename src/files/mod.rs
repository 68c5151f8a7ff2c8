//! The files of this computer, for the command line and for Python.
//!
//! A request's files are read here, and its result is written here. No file that was read, and none
//! that somebody has edited, is written over.

mod destination;
mod input;
mod ownership;
mod report;
mod staging;

use std::path::{Path, PathBuf};

pub use destination::formats;
pub use staging::{Staging, discard_unfinished_and};

/// Remembers the files that one request has read.
#[derive(Default)]
pub struct Files {
    inputs: Vec<PathBuf>,
}

impl Files {
    fn remember(&mut self, path: &Path) {
        self.inputs.extend(path.canonicalize());
    }

    fn is_input(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.inputs.contains(&real))
    }
}
