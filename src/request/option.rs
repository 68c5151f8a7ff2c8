//! The declaration of an option: all that a front end or a message knows of it.

use std::ops::RangeInclusive;

use super::command::Command;
use super::plan::{Builder, Plan};
use crate::error::{Error, Result, invalid};
use crate::import::Input;
use crate::message::option;
use crate::named::Named;
use crate::puzzle::whole_number;
use crate::text::{Lang, Text, plain, tr};

/// The end of a range that has none.
pub(super) const ANY: i64 = i64::MAX;

/// What was given for an option. A switch has no text, and a file's text is its name.
#[derive(Clone)]
pub(super) struct Argument {
    pub text: String,
    pub file: Option<Input>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Switch,
    Text,
    /// Text of any length, which may have several lines.
    Passage,
    Number(RangeInclusive<i64>),
    Choice,
    /// A file that is read.
    File,
    /// A file or folder that is written.
    Path,
    /// A font's name or file.
    Font,
    /// A shipped puzzle's name, or a rule file.
    Puzzle,
    /// The value of a puzzle's parameter. Which ones there are depends on the puzzle.
    Parameter,
}

/// The heading under which an option stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Own,
    Puzzle,
    Output,
    Diagram,
    Appearance,
    Tables,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prominence {
    /// In sight on the page.
    First,
    /// In `-h`, and under "More" on the page.
    Second,
    /// In `--help` only, and under "More".
    Rare,
}

/// What an option is for, where the page must treat it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Plain,
    /// The page gives it by other means than a field, such as a file that is opened.
    Apart,
    /// The start or the goal.
    End,
    /// How a graph's file is read.
    Reading,
    Search,
    /// What differs between courses in a search.
    Convention,
    /// The reader's way of working, which outlasts a change of puzzle.
    Habit,
}

/// What holds where an option is not given.
#[derive(Clone, Debug)]
pub enum Usual {
    Nothing,
    /// Giving this value changes nothing.
    Value(String),
    /// It depends on other things, so no value says the same.
    Words(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Long,
    /// `--name`, for which this letter may be typed.
    LongOr(char),
    /// This letter, for which a longer name may be typed.
    Letter(char),
    /// The value alone.
    Position {
        is_required: bool,
    },
}

type Apply = dyn Fn(&mut Plan, &Argument) -> Result<()> + Send + Sync;

pub struct Declaration {
    pub name: &'static str,
    pub kind: Kind,
    /// The words that it takes, each with its label.
    pub choices: Vec<(&'static str, Text)>,
    pub usual: Usual,
    pub commands: &'static [Command],
    pub group: Group,
    pub role: Role,
    pub prominence: Prominence,
    pub label: Text,
    pub help: Text,
    pub spelling: Spelling,
    /// Stands for the value in `--help`.
    pub value_name: &'static str,
    /// A value that works, or what such a file holds.
    pub example: &'static str,
    /// Whether each value counts. Otherwise the last one holds.
    pub is_repeatable: bool,
    pub needs: Option<&'static str>,
    /// Stands in for the option that it needs.
    pub or_needs: Option<&'static str>,
    pub excludes: &'static [&'static str],
    pub(super) settles_problem: bool,
    /// Whether it leaves a result's content alone, so that a quoted command does without it.
    pub(super) is_incidental: bool,
    pub(super) address: Option<(Command, &'static str)>,
    pub(super) apply: Box<Apply>,
}

/// Every value of `T`, with its label.
pub(super) fn labelled<T: Named>(labels: &[(T, &str, &str)]) -> Vec<(&'static str, Text)> {
    let with_label = |value: &T| {
        let name = value.name();
        let found = labels.iter().find(|(known, ..)| known.name() == name);
        (name, found.map_or(name.into(), |&(_, en, zh)| Text::new(en, zh)))
    };
    T::ALL.iter().map(with_label).collect()
}

/// The page counts in 32 bits. No work gets further, so both front ends take more as that much.
pub(super) fn read_number(
    name: &'static str,
    typed: &str,
    range: RangeInclusive<i64>,
) -> Result<usize> {
    match whole_number("", &plain(typed), range) {
        Ok(number) => Ok(u32::try_from(number).unwrap_or(u32::MAX) as usize),
        Err(error) => Err(Error::invalid(option(name) + error.notice().message().clone())),
    }
}

/// The ways to declare one. `set` is the builder's method that takes its value.
impl Declaration {
    pub(super) fn new<B: Builder>(
        name: &'static str,
        kind: Kind,
        set: impl Fn(B, &Argument) -> Result<B> + Send + Sync + 'static,
    ) -> Self {
        let value_name = match kind {
            Kind::Number(_) | Kind::Parameter => "N",
            Kind::File => "FILE",
            Kind::Path => "PATH",
            _ => "NAME",
        };
        let apply = move |plan: &mut Plan, value: &Argument| {
            if let Some(builder) = B::within(plan) {
                *builder = set(builder.clone(), value)?;
            }
            Ok(())
        };
        Self {
            name,
            kind,
            choices: Vec::new(),
            usual: Usual::Nothing,
            commands: &[],
            group: Group::Own,
            role: Role::Plain,
            prominence: Prominence::Second,
            label: Text::default(),
            help: Text::default(),
            spelling: Spelling::Long,
            value_name,
            example: "",
            is_repeatable: false,
            needs: None,
            or_needs: None,
            excludes: &[],
            settles_problem: B::SETTLES_PROBLEM,
            is_incidental: false,
            address: None,
            apply: Box::new(apply),
        }
    }

    pub(super) fn switch<B: Builder>(name: &'static str, set: fn(B, bool) -> B) -> Self {
        Self::new(name, Kind::Switch, move |builder, _| Ok(set(builder, true)))
    }

    pub(super) fn text<B: Builder>(name: &'static str, set: fn(B, String) -> B) -> Self {
        Self::new(name, Kind::Text, move |builder, value| Ok(set(builder, value.text.clone())))
    }

    pub(super) fn number<B: Builder>(
        name: &'static str,
        range: RangeInclusive<i64>,
        set: fn(B, usize) -> B,
    ) -> Self {
        Self::new(name, Kind::Number(range.clone()), move |builder, value| {
            Ok(set(builder, read_number(name, &value.text, range.clone())?))
        })
    }

    pub(super) fn choice<B: Builder, T: Named>(
        name: &'static str,
        set: fn(B, T) -> B,
        labels: &[(T, &str, &str)],
    ) -> Self {
        let read = move |builder, value: &Argument| {
            let chosen = T::named(&value.text).map_err(|error| error.context(option(name)))?;
            Ok(set(builder, chosen))
        };
        Self::new(name, Kind::Choice, read).choices(labelled(labels))
    }

    pub(super) fn file<B: Builder>(name: &'static str, set: fn(B, Input) -> B) -> Self {
        Self::new(name, Kind::File, move |builder, value| match &value.file {
            Some(file) => Ok(set(builder, file.clone())),
            None => {
                Err(invalid!("{flag} needs a file", "{flag} 需要一个文件", flag = option(name)))
            }
        })
    }

    /// The encoding of the files of other options, which [`Request`](super::Request) applies.
    pub(super) fn encoding<B: Builder>(name: &'static str) -> Self {
        let check = |builder: B, value: &Argument| {
            Input::new("", []).encoding(&value.text).map(|_| builder)
        };
        Self::new(name, Kind::Text, check).example("gbk").role(Role::Apart)
    }
}

macro_rules! traits {
    ($($method:ident($($argument:ident: $type:ty),*) => $field:ident = $value:expr;)*) => {$(
        pub(super) fn $method(mut self, $($argument: $type),*) -> Self {
            self.$field = $value;
            self
        }
    )*};
}

impl Declaration {
    traits! {
        of(commands: &'static [Command]) => commands = commands;
        label(en: &str, zh: &str) => label = Text::new(en, zh);
        help(en: &str, zh: &str) => help = Text::new(en, zh);
        choices(choices: Vec<(&'static str, Text)>) => choices = choices;
        usual(value: impl ToString) => usual = Usual::Value(value.to_string());
        usually(en: &str, zh: &str) => usual = Usual::Words(Text::new(en, zh));
        role(role: Role) => role = role;
        first() => prominence = Prominence::First;
        rare() => prominence = Prominence::Rare;
        spelled(spelling: Spelling) => spelling = spelling;
        value_name(name: &'static str) => value_name = name;
        example(example: &'static str) => example = example;
        repeatable() => is_repeatable = true;
        needs(other: &'static str) => needs = Some(other);
        or_needs(other: &'static str) => or_needs = Some(other);
        excludes(others: &'static [&'static str]) => excludes = others;
        in_address(command: Command, key: &'static str) => address = Some((command, key));
    }

    /// Its key in the page's address, which the tabs share. Users have stored these.
    pub fn address_key(&self, command: Command) -> &'static str {
        match self.address {
            Some((own, key)) if own == command => key,
            _ => self.name,
        }
    }

    /// Whether someone who gives it twice probably wants both values, and must hear that one is lost.
    pub fn minds_repeats(&self) -> bool {
        self.settles_problem || self.name == "search"
    }

    /// With its choices, its limit and its default.
    pub fn full_help(&self, lang: Lang) -> String {
        let mut help = self.help.get(lang).to_owned();
        if self.is_repeatable && self.choices.is_empty() {
            help += lang.pick("; may be repeated", "；可以重复");
        }
        if !self.choices.is_empty() && !matches!(self.kind, Kind::Number(_)) {
            let names: Vec<_> = self.choices.iter().map(|(name, _)| *name).collect();
            let names = names.join(", ");
            help += &tr!(lang, " [possible values: {names}]", " [可选：{names}]");
        }
        if let Kind::Number(range) = &self.kind
            && *range.end() < i64::MAX
        {
            let most = range.end();
            help += &tr!(lang, " [at most {most}]", " [最大：{most}]");
        }
        let usual = match &self.usual {
            Usual::Nothing => return help,
            Usual::Value(value) => value,
            Usual::Words(words) => words.get(lang),
        };
        help + &tr!(lang, " [default: {usual}]", " [默认：{usual}]")
    }

    /// As it is written on a command line.
    pub fn flag(&self) -> Option<String> {
        match self.spelling {
            Spelling::Long | Spelling::LongOr(_) => Some(format!("--{}", self.name)),
            Spelling::Letter(letter) => Some(format!("-{letter}")),
            Spelling::Position { .. } => None,
        }
    }
}
