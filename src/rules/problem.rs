//! What is wrong in a rule file, and how it is shown.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::Error;

/// A range of bytes in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }
}

#[derive(Debug)]
pub struct Problem {
    span: Span,
    message: String,
    help: Option<String>,
    is_limit: bool,
}

pub type Checked<T> = Result<T, Box<Problem>>;

pub fn problem(span: Span, message: impl Into<String>) -> Box<Problem> {
    Box::new(Problem {
        span,
        message: message.into(),
        help: None,
        is_limit: false,
    })
}

pub fn past_limit(span: Span, what: &str, limit: usize) -> Box<Problem> {
    Box::new(Problem {
        span,
        message: format!("past the limit of {limit} {what}"),
        help: None,
        is_limit: true,
    })
}

impl Problem {
    pub fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    /// Says where in the exploration the problem arose.
    pub fn within(mut self: Box<Self>, place: &str) -> Box<Self> {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Suggests the known name that `typed` is most like, if any is near.
    pub fn suggest<'a>(
        self: Box<Self>,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Box<Self> {
        let lower = typed.to_lowercase();
        let nearest = known
            .into_iter()
            .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
            .min();
        let length = typed.chars().count();
        match nearest.filter(|&(distance, _)| distance <= length.div_ceil(3) && distance < length) {
            Some((_, name)) => self.help(format!("did you mean '{name}'?")),
            None => self,
        }
    }
}

/// A rule file's name and text.
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    fn line_of(&self, span: Span) -> usize {
        self.text[..span.start].matches('\n').count() + 1
    }

    pub fn error(&self, problem: &Problem) -> Error {
        let shown = self.show(problem);
        if problem.is_limit {
            Error::limit(shown)
        } else {
            Error::input(shown)
        }
    }

    /// The message, its place as `file:line:column`, and the line with a caret.
    pub fn show(&self, problem: &Problem) -> String {
        let Span { start, end } = problem.span;
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let marked =
            AnnotationKind::Primary.span(start - line_start..(end - line_start).min(line.len()));
        let snippet = Snippet::source(line)
            .path(&self.name)
            .line_start(self.line_of(problem.span))
            .annotation(marked);
        let group = Level::ERROR
            .no_name()
            .primary_title(&problem.message)
            .element(snippet);
        Renderer::plain()
            .render(&[group.elements(problem.help.iter().map(|help| Level::HELP.message(help)))])
    }
}
