//! The one error type.
//!
//! An [`Error`] has a kind, which decides the exit status, and a notice in both languages. That may
//! name a place in the user's file, a remedy, and the readings to choose among.

use std::{fmt, io};

use crate::message::{Message, Notice, NoticeKind, Place, Reading, say};
use crate::text::{Lang, Text, text};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`ErrorKind::Input`] from an English and a Chinese format string.
macro_rules! invalid {
    ($($words:tt)*) => { $crate::error::Error::new($crate::error::ErrorKind::Input, $crate::message::say!($($words)*)) };
}

/// An [`ErrorKind::Limit`] from an English and a Chinese format string.
macro_rules! over_limit {
    ($($words:tt)*) => { $crate::error::Error::new($crate::error::ErrorKind::Limit, $crate::message::say!($($words)*)) };
}
pub(crate) use {invalid, over_limit};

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
    /// The [`Host`](crate::Host) stopped the work.
    Cancelled,
}

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    notice: Notice,
    setting: Option<String>,
}

/// A failure: its kind, and a [`Notice`] for the user. It displays in English.
// Boxed, so that the `Result` in the explorer's inner loop fits a register.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

impl Error {
    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, Text::from(message.into().as_str()))
    }

    /// An error of kind [`ErrorKind::Cancelled`].
    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, text!("cancelled", "已取消"))
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let notice = Notice::new(NoticeKind::Error, message);
        Self(Box::new(Details { kind, notice, setting: None }))
    }

    pub(crate) fn invalid(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// Answers an unknown name with the ones that exist. `what` is in English and Chinese.
    pub(crate) fn unknown<'a>(
        [what, zh]: [&str; 2],
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        const MOST_LISTED: usize = 40;
        let mut known: Vec<_> = known.into_iter().take(MOST_LISTED + 1).collect();
        if let Some(beyond) = known.get_mut(MOST_LISTED) {
            *beyond = "…";
        }
        invalid!("unknown {what} '{name}'", "未知的{zh}“{name}”").remedy(
            match known.join(", ").as_str() {
                "" => say!("there are none to choose from", "没有可选的项"),
                known => say!("choose from: {known}", "可选：{known}"),
            },
        )
    }

    pub(crate) fn too_large(name: &str, megabytes: u64) -> Self {
        over_limit!(
            "{name} is larger than the limit of {megabytes} MB",
            "{name} 超过了 {megabytes} MB 的上限"
        )
    }

    pub(crate) fn remedy(mut self, remedy: impl Into<Option<Message>>) -> Self {
        self.0.notice.remedy = remedy.into();
        self
    }

    /// Makes the error a question, or adds an answer to it. `meaning` reads well after "if".
    pub(crate) fn reading(mut self, choice: Message, meaning: Message) -> Self {
        self.0.notice.readings.push(Reading { meaning, choice });
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.notice.place = Some(place);
        self
    }

    /// For a reader, which need not know its file. Whoever opened that adds [`Self::in_file`].
    pub(crate) fn at_row(self, row: usize) -> Self {
        self.at(Place::row("", row))
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        if let Some(place) = &mut self.0.notice.place
            && place.file.is_empty()
        {
            place.file += file;
        }
        self
    }

    pub(crate) fn about(mut self, setting: &str) -> Self {
        self.0.setting = Some(setting.to_owned());
        self
    }

    /// Says what was being done when the error arose.
    pub(crate) fn context(mut self, context: impl Into<Message>) -> Self {
        let message = std::mem::take(&mut self.0.notice.message);
        self.0.notice.message = say!(
            "{context}: {message}",
            "{context}：{message}",
            context = context.into(),
            message = message
        );
        self
    }

    /// `None` where a limit stopped work that the caller can do without.
    pub(crate) fn unless_limited<T>(result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            other => other.map(Some),
        }
    }

    /// For a cell or a sentence, which has no front end to word it.
    pub(crate) fn in_words(&self, lang: Lang) -> String {
        self.notice().worded(lang, crate::message::Mention::plainly)
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the input has several readings. [`Notice::readings`] has the option that chooses each.
    pub fn is_question(&self) -> bool {
        !self.0.notice.readings.is_empty()
    }

    /// The message, its place in the user's file, and the remedy.
    pub fn notice(&self) -> &Notice {
        &self.0.notice
    }

    /// The parameter or option whose value is at fault, such as `n` or `start`.
    pub fn setting(&self) -> Option<&str> {
        self.0.setting.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notice().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind as Cause;
        let zh = match error.kind() {
            Cause::NotFound => "找不到文件或文件夹",
            Cause::PermissionDenied | Cause::ReadOnlyFilesystem => "没有权限",
            Cause::StorageFull | Cause::QuotaExceeded => "磁盘已满",
            Cause::IsADirectory => "这是一个文件夹",
            Cause::NotADirectory | Cause::AlreadyExists => "已有同名的文件",
            Cause::InvalidFilename => "文件名不合法",
            _ => "读写失败",
        };
        let code =
            error.raw_os_error().map(|code| format!("（系统错误 {code}）")).unwrap_or_default();
        let kind = match error.kind() {
            Cause::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::Io,
        };
        Self::new(kind, text!("{error}", "{zh}{code}"))
    }
}
