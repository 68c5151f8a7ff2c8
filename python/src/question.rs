//! One call of a method, as a request.

use pyo3::prelude::*;
use stategraph::files::Files;
use stategraph::request::{Command, Request, Terminal};
use stategraph::{ErrorKind, Input, Lang, Named, Notice};

use crate::keywords::as_keyword;
use crate::raised::{Error, LimitError};

/// An option's name, its value as it would be typed, and the content of its file if that is on no disk.
type Given = (String, String, Option<String>);

#[pyclass(frozen)]
pub struct Question {
    pub request: Request,
    pub files: Files,
    pub terminal: Terminal,
    lang: Lang,
}

impl Question {
    fn fill(&mut self, options: Vec<Given>) -> stategraph::Result<()> {
        for (name, typed, content) in options {
            match content {
                Some(content) => self.request.attach(&name, Input::new(&typed, content))?,
                None => self.files.give(&mut self.request, &name, &typed)?,
            }
        }
        self.files.find_domain(&mut self.request)?;
        self.terminal = self.request.plan()?.terminal;
        Ok(())
    }

    pub fn worded(&self, notice: &Notice) -> String {
        notice.worded(self.lang, as_keyword)
    }

    pub fn exception(&self, error: &stategraph::Error) -> PyErr {
        let message = self.worded(error.notice());
        if error.kind() == ErrorKind::Limit {
            LimitError::new_err(message)
        } else {
            Error::new_err(message)
        }
    }
}

#[pymethods]
impl Question {
    /// `call` is the Python that asks it, for a report to quote.
    #[new]
    fn new(command: &str, options: Vec<Given>, call: String) -> PyResult<Self> {
        let command = Command::named(command).map_err(|error| Error::new_err(error.to_string()))?;
        let mut request = Request::new(command);
        (request.wording, request.call) = (as_keyword, Some(call));
        let lang = options.iter().find(|(name, ..)| name == "lang");
        let lang = lang.and_then(|(_, typed, _)| Lang::named(typed).ok()).unwrap_or_default();
        let mut question =
            Self { request, files: Files::default(), terminal: Terminal::default(), lang };
        question.fill(options).map_err(|error| question.exception(&error))?;
        Ok(question)
    }
}
