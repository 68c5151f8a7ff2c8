//! The one error type.

use std::{fmt, io};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, number, state or rule was wrong.
    Input,
    /// Reading or writing failed.
    Io,
    /// The reader of the output went away.
    ClosedPipe,
    /// A stated limit stopped the work.
    Limit,
}

/// A failure, with a message written for the person who ran the program.
// Boxed, so that the `Result` in the explorer's inner loop fits a register.
#[derive(Clone, Debug)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Input, message.into())))
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Limit, message.into())))
    }

    pub(crate) fn io(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Io, message.into())))
    }

    /// Answers an unknown name with the ones that exist.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        Self::input(match known.is_empty() {
            true => format!("unknown {what} '{name}'; there are none to choose from"),
            false => format!("unknown {what} '{name}'; choose from: {}", known.join(", ")),
        })
    }

    /// Says what was being done when the error arose.
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.1 = format!("{context}: {}", self.0.1);
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::Io,
        };
        Self(Box::new((kind, error.to_string())))
    }
}
