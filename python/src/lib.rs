//! `stategraph._engine`: takes the Python package's requests to the library, and its results back.

mod keywords;
mod model;
mod question;
mod raised;

use std::ffi::OsString;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use stategraph::request::{Session, Terminal, sections};
use stategraph::{Format, Machine, Named, Notice, NoticeKind, Output, Source};

use model::PythonModel;
use question::Question;
use raised::{Error, LimitError, Raised};

/// What a result tells besides its content.
#[pyclass(frozen, get_all)]
struct Reply {
    /// Each with whether it is a warning.
    notes: Vec<(String, bool)>,
    formats: Vec<&'static str>,
    is_yes: bool,
}

/// Keeps one problem, and as much of its graph as has been explored.
#[pyclass]
struct Engine {
    session: Session,
    raised: Raised,
}

impl Engine {
    /// Other Python threads run meanwhile. `write` may add notices.
    fn answer<T: Send>(
        &mut self,
        py: Python,
        question: &Question,
        write: impl Fn(&Output, &mut Vec<Notice>) -> stategraph::Result<T> + Sync,
    ) -> PyResult<(T, Reply)> {
        let note =
            |notice: &Notice| (question.worded(notice), notice.kind() == NoticeKind::Warning);
        let reply = |output: &Output| {
            let mut notices = Vec::new();
            let written = write(output, &mut notices)?;
            let notes = output.notices().iter().chain(&notices).map(note).collect();
            let formats = output.formats().into_iter().map(Format::name).collect();
            Ok((written, Reply { notes, formats, is_yes: output.is_yes()? }))
        };
        let answered = py.detach(|| self.session.run_and(&question.request, reply));
        self.raised.pass_on()?;
        answered.map_err(|error| question.exception(&error))
    }
}

#[pymethods]
impl Engine {
    /// `question` is any about the problem. A model stands in for the puzzle that it names.
    #[new]
    fn new(question: &Question, model: Option<Py<PyAny>>) -> PyResult<Self> {
        let raised = Raised::default();
        // A model's functions run on the caller's thread, where Ctrl-C reaches them.
        let threads = model.as_ref().map_or(question.terminal.threads, |_| Some(1));
        let host = Arc::new(Machine::watched(threads, Box::new(raised.clone().watcher())));
        let mut session = match model {
            Some(model) => {
                Session::of_model(host, Arc::new(PythonModel::new(model, raised.clone())))
            }
            None => Session::new(host),
        };
        let checked = session.check(&question.request);
        raised.pass_on()?;
        checked.map_err(|error| question.exception(&error))?;
        Ok(Self { session, raised })
    }

    fn parameters(&self) -> Vec<String> {
        let known = self.session.latest_source().map(Source::parameters).unwrap_or_default();
        known.into_iter().map(|parameter| parameter.name.replace('-', "_")).collect()
    }

    /// The result in a format, or nothing where it lacks that format.
    fn write<'py>(
        &mut self,
        py: Python<'py>,
        question: &Question,
        format: &str,
    ) -> PyResult<(Bound<'py, PyBytes>, Reply)> {
        let (bytes, reply) = self.answer(py, question, |output, _| {
            let (format, mut bytes) = (Format::named(format)?, Vec::new());
            if output.formats().contains(&format) {
                output.write(format, &mut bytes)?;
            }
            Ok(bytes)
        })?;
        Ok((PyBytes::new(py, &bytes), reply))
    }

    /// The JSON of what a notebook shows.
    fn sections(&mut self, py: Python, question: &Question) -> PyResult<(String, Reply)> {
        self.answer(py, question, |output, _| Ok(sections(output)?.to_string()))
    }

    fn save(
        &mut self,
        py: Python,
        question: &Question,
        path: &str,
        formats: Vec<String>,
        force: bool,
    ) -> PyResult<Reply> {
        let raised = self.raised.clone();
        let saved = self.answer(py, question, |output, notices| {
            let terminal = Terminal {
                formats: formats
                    .iter()
                    .map(|name| Format::named(name))
                    .collect::<Result<_, _>>()?,
                output: Some(path.to_owned()),
                replaces_edited: force,
                ..question.terminal.clone()
            };
            let staging = question.files.stage(&question.request, output, &terminal)?;
            // A name that could not be had has left a gap in them, and a layout does not look for Ctrl-C.
            raised.guard(|py| py.check_signals())?;
            staging.finish(|notice| notices.push(notice))
        });
        saved.map(|((), reply)| reply)
    }
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| stategraph::run(words))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        Engine, Error, LimitError, Question, Reply, keywords::Keyword, keywords::commands, main,
    };
}
