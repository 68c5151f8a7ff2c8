//! Parsers for the values of flags.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::Result;
use crate::puzzle::{Lang, plain, whole_number};

/// The names of a flag's values.
pub type Names<T> = &'static [(&'static str, T)];

pub const LANGS: Names<Lang> = &[("en", Lang::En), ("zh", Lang::Zh)];

/// The public enums do not derive clap's traits, which would tie the library to its version.
pub fn one_of<T: Copy + Send + Sync>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|(name, _)| name)).map(move |typed| {
        names
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&typed))
            .unwrap_or(&names[0])
            .1
    })
}

pub fn name_of<T: PartialEq>(names: Names<T>, value: &T) -> &'static str {
    names
        .iter()
        .find(|(_, known)| known == value)
        .map_or("", |(name, _)| name)
}

pub fn number(range: RangeInclusive<i64>) -> impl Fn(&str) -> Result<usize> + Clone {
    move |typed| whole_number("it", &plain(typed), range.clone()).map(|number| number as usize)
}

pub fn at_least(least: i64) -> impl Fn(&str) -> Result<usize> + Clone {
    number(least..=i64::MAX)
}
