//! What the engine tells its user besides results. It names options, never a front end's flags.

use std::fmt;
use std::ops::{Add, Range, RangeInclusive};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::text::{Lang, Text, tr};

/// A [`Message`] from an English and a Chinese format string. A named argument is another message,
/// such as the mention of an option: `say!("raise {most}", "请调高 {most}", most = option("max-states"))`.
macro_rules! say {
    ($en:literal, $zh:literal $(, $name:ident = $part:expr)+ $(,)?) => {{
        let (parts, mut slots) = ([$($crate::message::Message::from($part)),+], $crate::message::SLOTS);
        $(let $name = slots.next().unwrap_or_default();)+
        $crate::message::Message::filled($crate::text::text!($en, $zh), &parts)
    }};
    ($($words:tt)*) => { $crate::message::Message::from($crate::text::text!($($words)*)) };
}
pub(crate) use say;

/// These stand for a message's parts while it is formatted. Unicode keeps them out of text for ever.
pub(crate) const SLOTS: RangeInclusive<char> = '\u{fdd0}'..='\u{fdef}';

/// An option that a message speaks of, with the value that it suggests or finds fault with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    option: &'static str,
    value: Option<String>,
}

/// How a front end writes a [`Mention`]: as a flag, say, or as the label of a field.
pub type Wording = fn(&Mention, Lang) -> String;

impl Mention {
    fn into_message(self) -> Message {
        Message([vec![Piece::Mention(self.clone())], vec![Piece::Mention(self)]])
    }

    /// The option's name, such as `max-nodes`.
    pub fn option(&self) -> &str {
        self.option
    }

    /// The value, where the message gives one. `N` stands for any number.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// The [`Wording`] of a caller that brings none.
    pub(crate) fn plainly(&self, _lang: Lang) -> String {
        let option = self.option.replace('-', "_");
        match &self.value {
            Some(value) => format!("{option} = {value}"),
            None => option,
        }
    }
}

pub(crate) fn option(option: &'static str) -> Message {
    Mention { option, value: None }.into_message()
}

pub(crate) fn option_at(option: &'static str, value: impl ToString) -> Message {
    Mention { option, value: Some(value.to_string()) }.into_message()
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Words(String),
    Mention(Mention),
}

/// A sentence in both languages, whose mentions of options the front end words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message([Vec<Piece>; 2]);

impl Message {
    /// Puts each part where the text has its slot.
    pub(crate) fn filled(text: Text, parts: &[Self]) -> Self {
        let part = |c| SLOTS.zip(parts).find(|(slot, _)| *slot == c).map(|(_, part)| part);
        let mut message = Self::default();
        for (lang, pieces) in message.0.iter_mut().enumerate() {
            for words in text.both()[lang].split_inclusive(|c| part(c).is_some()) {
                pieces.push(Piece::Words(words.trim_end_matches(|c| part(c).is_some()).to_owned()));
                pieces.extend(
                    words
                        .chars()
                        .next_back()
                        .and_then(part)
                        .into_iter()
                        .flat_map(|part| part.0[lang].clone()),
                );
            }
        }
        message
    }

    /// With a further clause.
    pub(crate) fn and(self, clause: Self) -> Self {
        self + Text::new("; ", "；") + clause
    }

    /// The sentence in one language.
    pub fn worded(&self, lang: Lang, wording: Wording) -> String {
        let word = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Mention(mention) => wording(mention, lang),
        };
        self.0[lang.pick(0, 1)].iter().map(word).collect()
    }

    /// The options that it speaks of.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.0[0].iter().filter_map(|piece| match piece {
            Piece::Mention(mention) => Some(mention),
            Piece::Words(_) => None,
        })
    }

    /// "try a or b". There is nothing to say without a choice.
    pub(crate) fn try_one_of(choices: impl IntoIterator<Item = Self>) -> Option<Self> {
        let choices = choices.into_iter().reduce(|all, next| {
            say!("{all} or {next}", "{all} 或 {next}", all = all, next = next)
        })?;
        Some(say!("try {choices}", "可改用 {choices}", choices = choices))
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Self {
        Self::filled(text, &[])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Text::from(text).into()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<Self>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, rest: T) -> Self {
        self.0.iter_mut().zip(rest.into().0).for_each(|(own, rest)| own.extend(rest));
        self
    }
}

/// A place in a user's file.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub(crate) file: String,
    line: usize,
    /// The line's text, and the bytes of it that are meant.
    excerpt: Option<(String, Range<usize>)>,
}

impl Place {
    pub(crate) fn row(file: &str, line: usize) -> Self {
        Self { file: file.to_owned(), line, excerpt: None }
    }

    /// The first line that `bytes` of `text` touch.
    pub(crate) fn within(file: &str, text: &str, bytes: Range<usize>) -> Self {
        let before = &text[..bytes.start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let [start, end] = [bytes.start, bytes.end].map(|at| (at - line_start).min(line.len()));
        Self {
            excerpt: Some((line.to_owned(), start..end)),
            ..Self::row(file, before.matches('\n').count() + 1)
        }
    }

    /// The file's name, as it was handed in.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, or the row of a table, from 1. It is 0 where the file has no rows.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The characters of the line that are meant, from 0, where it is not the whole line.
    pub fn columns(&self) -> Option<Range<usize>> {
        let (line, bytes) = self.excerpt.as_ref()?;
        Some(line[..bytes.start].chars().count()..line[..bytes.end].chars().count())
    }
}

/// How much a [`Notice`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// Sums a result up, as in "4 paths in all".
    Summary,
    /// Says what was cut, chosen or assumed.
    Note,
    /// Points at a likely slip in the user's file.
    Warning,
    /// The work stopped.
    Error,
}

/// One answer to a question: a way to read the user's file, and the options that choose it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) meaning: Message,
    pub(crate) choice: Message,
}

impl Reading {
    /// What the file is then taken to mean.
    pub fn meaning(&self) -> &Message {
        &self.meaning
    }

    /// The options to add.
    pub fn options(&self) -> impl Iterator<Item = &Mention> {
        self.choice.mentions()
    }
}

/// Something to tell the user: what happened, where, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub(crate) kind: NoticeKind,
    pub(crate) message: Message,
    pub(crate) place: Option<Place>,
    pub(crate) remedy: Option<Message>,
    pub(crate) readings: Vec<Reading>,
}

impl Notice {
    pub(crate) fn new(kind: NoticeKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), place: None, remedy: None, readings: Vec::new() }
    }

    pub(crate) fn note(message: impl Into<Message>) -> Self {
        Self::new(NoticeKind::Note, message)
    }

    pub(crate) fn with_remedy(self, remedy: impl Into<Option<Message>>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    /// How much it matters.
    pub fn kind(&self) -> NoticeKind {
        self.kind
    }

    /// What happened.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// Where, in the user's file.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&Message> {
        self.remedy.as_ref()
    }

    /// The answers to choose among, if this is a question.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// All of it as text. A place within a line is shown with a caret under it.
    pub fn worded(&self, lang: Lang, wording: Wording) -> String {
        let mut text = self.without_readings(lang, wording);
        text += match self.readings.len() {
            0 => "",
            1 => lang.pick("\nOtherwise give:", "\n否则请加上："),
            _ => lang.pick("\nChoose one:", "\n请选择一项："),
        };
        for Reading { meaning, choice } in &self.readings {
            let [meaning, choice] = [meaning, choice].map(|part| part.worded(lang, wording));
            text += &tr!(lang, "\n  {choice}  if {meaning}", "\n  {choice}  {meaning}");
        }
        text
    }

    fn without_readings(&self, lang: Lang, wording: Wording) -> String {
        let mut text = self.message.worded(lang, wording);
        let remedy = self.remedy.as_ref().map(|remedy| remedy.worded(lang, wording));
        if let Some(Place { file, line, excerpt }) = &self.place {
            if let Some((source, bytes)) = excerpt {
                let snippet = Snippet::source(source)
                    .path(file)
                    .line_start(*line)
                    .annotation(AnnotationKind::Primary.span(bytes.clone()));
                let help = remedy
                    .iter()
                    .map(|remedy| Level::HELP.with_name(lang.pick("help", "提示")).message(remedy));
                let group = Level::ERROR.no_name().primary_title(&text).element(snippet);
                return Renderer::plain().render(&[group.elements(help)]);
            }
            text = match line {
                0 => tr!(lang, "{file}: {text}", "{file}：{text}"),
                _ => tr!(lang, "{file}, row {line}: {text}", "{file} 第 {line} 行：{text}"),
            };
        }
        match remedy {
            Some(remedy) => tr!(lang, "{text}; {remedy}", "{text}；{remedy}"),
            None => text,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Lang::En, Mention::plainly))
    }
}
