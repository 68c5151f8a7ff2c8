//! The values given for a puzzle's parameters.

use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;

use super::{Text, plain};
use crate::error::{Error, Result, invalid};

/// A parameter with the value that it ended up with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setting {
    pub name: String,
    pub value: String,
    pub is_default: bool,
    /// What a rule file calls it.
    pub label: Option<Text>,
    /// The words that it takes, if it takes only some, each with what a form calls it.
    pub choices: Vec<(String, Text)>,
}

/// What was asked for, and a record of what the puzzle made of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    given: Vec<(String, String)>,
    pub resolved: Vec<Setting>,
}

/// `Boat_Rule` and `boat-rule` name the same parameter.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let key = |name: &str| plain(name).to_lowercase().replace('_', "-");
    key(a) == key(b)
}

impl Settings {
    /// Where a name comes twice, the later value holds.
    pub fn new(given: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { given: given.into_iter().collect(), resolved: Vec::new() }
    }

    pub fn refuse_unknown(&self, known: &[&str]) -> Result<()> {
        match self.given.iter().find(|(name, _)| !known.iter().any(|k| same_name(k, name))) {
            Some((name, _)) => {
                Err(Error::unknown(["parameter", "参数"], name, known.iter().copied()).about(name))
            }
            None => Ok(()),
        }
    }

    /// Reads a parameter with `parse`, and records it as `show` writes it.
    pub fn read<T: PartialEq>(
        &mut self,
        name: &str,
        default: T,
        parse: impl FnOnce(&str) -> Result<T>,
        show: impl FnOnce(&T) -> String,
    ) -> Result<T> {
        let typed = self.given.iter().rev().find(|(given, _)| same_name(given, name));
        let given = typed
            .map(|(_, value)| parse(&plain(value)))
            .transpose()
            .map_err(|error| error.about(name))?;
        let is_default = given.as_ref().is_none_or(|value| *value == default);
        let value = given.unwrap_or(default);
        self.resolved.push(Setting {
            name: name.into(),
            value: show(&value),
            is_default,
            ..Setting::default()
        });
        Ok(value)
    }

    pub fn number(&mut self, name: &str, default: i64, range: RangeInclusive<i64>) -> Result<i64> {
        self.read(name, default, |text| whole_number(name, text, range), i64::to_string)
    }

    /// The index of one of `words`, of which the first is the default.
    pub fn choice(&mut self, name: &str, words: &[&str]) -> Result<usize> {
        let parse = |text: &str| {
            let typed = text.replace(' ', "").replace('−', "-");
            let index = words.iter().position(|word| same_name(word, &typed));
            index.ok_or_else(|| {
                Error::unknown([name, &format!(" {name} 取值")], text, words.iter().copied())
            })
        };
        let index = self.read(name, 0, parse, |&index| words[index].into())?;
        self.last().choices = words.iter().map(|&word| (word.into(), word.into())).collect();
        Ok(index)
    }

    /// The parameter that has just been read.
    pub fn last(&mut self) -> &mut Setting {
        let count = self.resolved.len();
        &mut self.resolved[count - 1]
    }
}

pub(crate) fn whole_number(name: &str, text: &str, range: RangeInclusive<i64>) -> Result<i64> {
    let (least, most) = (range.start(), range.end());
    let is_too_small = match text.parse::<i64>().as_ref().map_err(ParseIntError::kind) {
        Ok(value) if range.contains(value) => return Ok(*value),
        Ok(value) => value < least,
        Err(IntErrorKind::NegOverflow) => true,
        Err(IntErrorKind::PosOverflow) => false,
        Err(_) => {
            return Err(invalid!(
                "{name} must be a whole number, not '{text}'",
                "{name} 应是整数，而不是“{text}”"
            ));
        }
    };
    Err(if is_too_small {
        invalid!(
            "{name} must be at least {least}, not {text}",
            "{name} 至少是 {least}，不能是 {text}"
        )
    } else {
        invalid!("{name} must be at most {most}, not {text}", "{name} 最多是 {most}，不能是 {text}")
    })
}
