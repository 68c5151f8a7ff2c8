//! What is wrong in a rule file, and how it is shown.

use crate::error::{Error, over_limit};
use crate::message::{Message, Notice, NoticeKind, Place};
use crate::text::{Text, counted, text};

/// A range of bytes in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// An error whose place is not yet worked out.
pub struct Diagnostic {
    span: Span,
    error: Error,
}

pub type Checked<T> = Result<T, Diagnostic>;

pub fn problem(span: Span, message: Text) -> Diagnostic {
    Diagnostic { span, error: Error::invalid(message) }
}

/// `what` is in English and Chinese, here and below.
#[inline]
pub fn limit(count: usize, most: usize, [what, zh]: [&str; 2], span: Span) -> Checked<()> {
    if count <= most {
        return Ok(());
    }
    let error = over_limit!("past the limit of {most} {what}", "{zh}超过了上限 {most}");
    Err(Diagnostic { span, error })
}

pub fn unknown<'k>(
    span: Span,
    [what, zh]: [&str; 2],
    name: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Diagnostic {
    problem(span, text!("unknown {what} '{name}'", "未知的{zh}“{name}”")).suggest(name, known)
}

pub fn declared_twice(span: Span, name: &str) -> Diagnostic {
    problem(span, text!("'{name}' is already declared", "“{name}”已经声明过"))
}

pub fn mismatch(span: Span, wanted: Text, found: Text) -> Diagnostic {
    let ([wanted, zh_wanted], [found, zh_found]) = (wanted.both(), found.both());
    problem(span, text!("expected {wanted}, found {found}", "这里应是{zh_wanted}，却是{zh_found}"))
}

/// The singular, the plural and the Chinese.
pub const INDICES: [&str; 3] = ["index", "indices", "下标"];
pub const ARGUMENTS: [&str; 3] = ["argument", "arguments", "参数"];

/// Fails unless `name` was given as many as it takes.
pub fn takes(
    span: Span,
    name: &str,
    wanted: usize,
    [one, many, zh]: [&str; 3],
    found: usize,
) -> Checked<()> {
    if found == wanted {
        return Ok(());
    }
    let count = counted(wanted, one, many);
    Err(problem(
        span,
        text!(
            "'{name}' takes {count}, not {found}",
            "“{name}”应有 {wanted} 个{zh}，这里有 {found} 个"
        ),
    ))
}

impl Diagnostic {
    pub fn help(self, help: impl Into<Message>) -> Self {
        Self { error: self.error.remedy(help.into()), ..self }
    }

    /// Suggests the known name that `typed` is most like, if any is near.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let lower = typed.to_lowercase();
        let nearest = known
            .into_iter()
            .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
            .min();
        let length = typed.chars().count();
        match nearest.filter(|&(distance, _)| distance <= length.div_ceil(3) && distance < length) {
            Some((_, name)) => self.help(text!("did you mean '{name}'?", "是不是想写“{name}”？")),
            None => self,
        }
    }
}

/// A file's name and text.
pub struct SourceText {
    pub name: String,
    pub text: String,
    /// Where a second file begins in the text, and its name.
    second: Option<(usize, String)>,
}

impl SourceText {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            second: None,
        }
    }

    /// Returns where the other file begins.
    pub fn append(&mut self, other: Self) -> usize {
        let start = self.text.len() + 1;
        self.text = format!("{}\n{}", self.text, other.text);
        self.second = Some((start, other.name));
        start
    }

    pub fn error(&self, Diagnostic { span, error }: Diagnostic) -> Error {
        let second = self.second.as_ref().filter(|(start, _)| *start <= span.start);
        let (start, name) = second.map_or((0, &self.name), |(start, name)| (*start, name));
        error.at(Place::within(name, &self.text[start..], span.start - start..span.end - start))
    }

    pub fn warning(&self, problem: Diagnostic) -> Notice {
        Notice { kind: NoticeKind::Warning, ..self.error(problem).notice().clone() }
    }
}
