//! Writing a state, and reading one as people type it.

use std::fmt::Write;

use super::schema::FieldInfo;
use super::{Lang, Schema, State, plain};
use crate::error::{Error, Result};

/// How a state is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `331`. Gives way to tuples once a field can need two characters.
    #[default]
    Compact,
    /// `(3,3,1)`.
    Tuple,
    /// Both banks spelt out. Gives way to tuples in a puzzle without banks.
    Banks,
}

/// Writes the states of one schema in one notation.
#[derive(Clone, Copy)]
pub(crate) struct Labeler<'a> {
    schema: &'a Schema,
    notation: Notation,
    lang: Lang,
    separator: &'static str,
}

impl<'a> Labeler<'a> {
    pub fn new(schema: &'a Schema, wanted: Notation, lang: Lang) -> Self {
        let notation = match wanted {
            Notation::Compact if !schema.is_compact() => Notation::Tuple,
            Notation::Banks if schema.sides.is_none() => Notation::Tuple,
            possible => possible,
        };
        Self {
            schema,
            notation,
            lang,
            separator: ",",
        }
    }

    /// The form that a spreadsheet leaves alone: it would drop the zero of `010`, and read
    /// `(4,3)` as -4.3 under a decimal comma.
    pub fn spaced(self) -> Self {
        let notation = match self.notation {
            Notation::Banks => Notation::Banks,
            _ => Notation::Tuple,
        };
        Self {
            notation,
            separator: ", ",
            ..self
        }
    }

    pub fn notation(self) -> Notation {
        self.notation
    }

    pub fn label(self, state: &State) -> String {
        let mut label = String::with_capacity(24);
        match (self.notation, &self.schema.sides) {
            (Notation::Banks, Some(sides)) => return sides.label(self.schema, state, self.lang),
            (Notation::Compact, _) => self.push_values(state, "", &mut label),
            _ => {
                label.push('(');
                self.push_values(state, self.separator, &mut label);
                label.push(')');
            }
        }
        label
    }

    fn push_values(self, state: &State, separator: &str, label: &mut String) {
        for (index, info) in self.schema.fields.iter().enumerate() {
            if index > 0 {
                label.push_str(separator);
            }
            match info.choice(state) {
                Some(choice) => label.push_str(&choice.symbol),
                None => write!(label, "{}", info.field.get(state)).unwrap_or_default(),
            }
        }
    }
}

impl FieldInfo {
    fn fits_one_character(&self) -> bool {
        match self.choices.is_empty() {
            true => *self.range.start() >= 0 && *self.range.end() <= 9,
            false => self
                .choices
                .iter()
                .all(|choice| choice.symbol.chars().count() == 1),
        }
    }

    pub(crate) fn read(&self, token: &str) -> Result<i64> {
        let name = &self.name;
        if self.choices.is_empty() {
            let (min, max) = (self.range.start(), self.range.end());
            return token
                .parse()
                .ok()
                .filter(|value| self.range.contains(value))
                .ok_or_else(|| {
                    Error::input(format!(
                        "{name} is a whole number from {min} to {max}, not '{token}'"
                    ))
                });
        }
        let exact = self
            .choices
            .iter()
            .position(|choice| choice.symbol == token);
        let loose = || {
            self.choices.iter().position(|choice| {
                let spellings = [choice.symbol.as_str()]
                    .into_iter()
                    .chain(choice.name.both());
                spellings
                    .chain(choice.alias)
                    .chain(choice.unabridged.as_deref())
                    .any(|spelling| spelling.eq_ignore_ascii_case(token))
            })
        };
        exact
            .or_else(loose)
            .map(|index| index as i64)
            .ok_or_else(|| {
                let symbols: Vec<_> = self.choices.iter().map(|c| c.symbol.as_str()).collect();
                Error::input(format!(
                    "{name} is one of {}, not '{token}'",
                    symbols.join(", ")
                ))
            })
    }
}

/// The values in a typed state, without its brackets, quotes and separators.
pub(crate) fn tokens(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || ",;、/()[]{}<>【】〈〉《》'\"‘’“”".contains(c))
        .filter(|token| !token.is_empty())
        .collect()
}

/// Reads one value for each of `fields`, whether they were typed apart or run together.
pub(crate) fn read_values(fields: &[&FieldInfo], tokens: &[&str]) -> Result<Vec<i64>> {
    if tokens.len() == fields.len() {
        return fields
            .iter()
            .zip(tokens)
            .map(|(info, token)| info.read(token))
            .collect();
    }
    // Runs of one length are the rows of a board; `10,1` is no way to write three values.
    let even = tokens
        .windows(2)
        .all(|pair| pair[0].chars().count() == pair[1].chars().count());
    let characters: Vec<char> = tokens.iter().flat_map(|token| token.chars()).collect();
    if even && characters.len() == fields.len() {
        let read = |(info, c): (&&FieldInfo, char)| info.read(c.encode_utf8(&mut [0; 4]));
        return fields.iter().zip(characters).map(read).collect();
    }
    let names: Vec<_> = fields.iter().map(|info| info.name.as_str()).collect();
    Err(Error::input(format!(
        "expected {} values: ({})",
        names.len(),
        names.join(", ")
    )))
}

impl Schema {
    pub(crate) fn is_compact(&self) -> bool {
        self.fields.iter().all(FieldInfo::fits_one_character)
    }

    /// Writes `state` in `notation`.
    pub fn label(&self, state: &State, notation: Notation, lang: Lang) -> String {
        Labeler::new(self, notation, lang).label(state)
    }

    /// Reads a state in any [`Notation`], or as people type one: `331`, `3,3,1`, `（3，3，1）`.
    pub fn parse(&self, typed: &str) -> Result<Vec<u64>> {
        let text = plain(typed);
        match &self.sides {
            Some(sides) if text.contains('|') => sides.parse(self, &text),
            _ => {
                let fields: Vec<_> = self.fields.iter().collect();
                Ok(self.pack(&read_values(&fields, &tokens(&text))?))
            }
        }
    }
}
