//! Writing a state, and reading one as people type it.

use std::fmt::Write;

use super::schema::FieldInfo;
use super::{Lang, Schema, State, plain};
use crate::error::{Error, Result, invalid};
use crate::named::named;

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
    /// `S0`, `S1`, …: the ids of the table of states. Gives way to tuples where there is no graph.
    Number,
    /// `{wet, soaped}`. Gives way to tuples in a puzzle without true-or-false variables.
    Facts,
}

named!(Notation: Compact "compact", Tuple "tuple", Banks "banks", Number "number", Facts "facts");

/// Knows the ids of a graph's states.
pub(crate) trait Numbering {
    fn number(&self, state: &State) -> Option<usize>;
}

const BLANKS: [&str; 7] = ["*", "_", "-", "x", "X", "#", "□"];

/// Writes the states of one schema in one notation.
#[derive(Clone, Copy)]
pub(crate) struct Labeler<'a> {
    schema: &'a Schema,
    notation: Notation,
    lang: Lang,
    numbering: Option<&'a dyn Numbering>,
    pub(super) separator: &'static str,
}

impl<'a> Labeler<'a> {
    pub fn new(schema: &'a Schema, wanted: Notation, lang: Lang) -> Self {
        let notation = match wanted {
            Notation::Compact if !schema.is_compact() => Notation::Tuple,
            Notation::Banks if schema.sides.is_none() => Notation::Tuple,
            Notation::Facts if schema.facts.is_empty() => Notation::Tuple,
            possible => possible,
        };
        Self { schema, notation, lang, numbering: None, separator: "," }
    }

    /// The form that a spreadsheet leaves alone: it would drop the zero of `010`, and read
    /// `(4,3)` as -4.3 under a decimal comma.
    pub fn spaced(self) -> Self {
        let notation = match self.notation {
            Notation::Compact => Notation::Tuple,
            other => other,
        };
        Self { notation, separator: ", ", ..self }
    }

    pub fn numbered_by(self, numbering: &'a dyn Numbering) -> Self {
        Self { numbering: Some(numbering), ..self }
    }

    pub fn notation(self) -> Notation {
        self.notation
    }

    pub fn label(self, state: &State) -> String {
        if self.notation == Notation::Number
            && let Some(number) = self.numbering.and_then(|numbering| numbering.number(state))
        {
            return format!("S{number}");
        }
        let mut label = String::with_capacity(24);
        match (self.notation, &self.schema.sides) {
            (Notation::Facts | Notation::Number, _) if !self.schema.facts.is_empty() => {
                return self.schema.label_facts(state, self.lang);
            }
            _ if self.schema.is_just_a_name() => return self.schema.fields[0].symbol(state),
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
        if self.choices.is_empty() {
            *self.range.start() >= 0 && *self.range.end() <= 9
        } else {
            self.choices.iter().all(|choice| choice.symbol.chars().count() == 1)
        }
    }

    pub(crate) fn read(&self, token: &str) -> Result<i64> {
        let name = &self.name;
        if self.has_blank && BLANKS.contains(&token) {
            return Ok(0);
        }
        if self.choices.is_empty() {
            let (min, max) = (self.range.start(), self.range.end());
            return token.parse().ok().filter(|value| self.range.contains(value)).ok_or_else(
                || {
                    invalid!(
                        "{name} is a whole number from {min} to {max}, not '{token}'",
                        "{name} 应是 {min} 到 {max} 的整数，而不是“{token}”"
                    )
                },
            );
        }
        let exact = self.choices.iter().position(|choice| choice.symbol == token);
        let loose = || {
            self.choices.iter().position(|choice| {
                let spellings = [choice.symbol.as_str()].into_iter().chain(choice.name.both());
                spellings
                    .chain(choice.alias)
                    .chain(choice.unabridged.as_deref())
                    .any(|spelling| spelling.eq_ignore_ascii_case(token))
            })
        };
        exact.or_else(loose).map(|index| index as i64).ok_or_else(|| {
            let symbols: Vec<_> = self.choices.iter().map(|c| c.symbol.as_str()).collect();
            invalid!(
                "{name} is one of {}, not '{token}'",
                "{name} 应是 {} 之一，而不是“{token}”",
                symbols.join(", ")
            )
        })
    }
}

/// The values in a typed state, without its brackets, quotes and separators.
pub(crate) fn tokens(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || ",;、/()[]{}<>【】〈〉《》'\"‘’“”".contains(c))
        .filter(|token| !token.is_empty())
        .collect()
}

/// One token for each of `fields`, whether they were typed apart or run together.
pub(super) fn split_values<'a>(fields: &[&FieldInfo], tokens: &[&'a str]) -> Result<Vec<&'a str>> {
    if tokens.len() == fields.len() {
        return Ok(tokens.to_vec());
    }
    // Runs of one length are the rows of a board; `10,1` is no way to write three values.
    let even = tokens.windows(2).all(|pair| pair[0].chars().count() == pair[1].chars().count());
    let characters: Vec<_> =
        tokens.iter().flat_map(|token| token.split_inclusive(|_| true)).collect();
    if even && characters.len() == fields.len() {
        return Ok(characters);
    }
    let names: Vec<_> = fields.iter().map(|info| info.name.as_str()).collect();
    Err(invalid!("expected {} values: ({})", "应有 {} 个值：({})", names.len(), names.join(", ")))
}

pub(crate) fn read_values(fields: &[&FieldInfo], tokens: &[&str]) -> Result<Vec<i64>> {
    fields.iter().zip(split_values(fields, tokens)?).map(|(info, token)| info.read(token)).collect()
}

impl Schema {
    pub(crate) fn is_compact(&self) -> bool {
        self.fields.iter().all(FieldInfo::fits_one_character)
    }

    pub(crate) fn is_just_a_name(&self) -> bool {
        self.names.is_some() || self.namer().is_some()
    }

    /// Writes `state` in `notation`.
    pub fn label(&self, state: &State, notation: Notation, lang: Lang) -> String {
        Labeler::new(self, notation, lang).label(state)
    }

    /// Reads a state in any [`Notation`], or as people type one: `331`, `3,3,1`, `（3，3，1）`.
    pub fn parse(&self, typed: &str) -> Result<Vec<u64>> {
        let text = plain(typed);
        if let Some(namer) = self.namer() {
            let unknown = || invalid!("the model has no such state", "模型中没有这个状态");
            return Ok(self.pack(&[namer.find(typed).ok_or_else(unknown)?.into()]));
        } else if let Some(names) = &self.names {
            let known = self.fields[0].choices.iter().map(|choice| choice.symbol.as_str());
            let exact = names.get(&text).copied();
            let loose = || {
                known
                    .clone()
                    .position(|name| name.to_lowercase() == text.to_lowercase())
                    .map(|at| at as i64)
            };
            let value = exact
                .or_else(loose)
                .ok_or_else(|| Error::unknown(["node", "节点"], &text, known.clone()))?;
            return Ok(self.pack(&[value]));
        }
        let fields: Vec<_> = self.fields.iter().collect();
        let by_fields = match &self.sides {
            Some(sides) if text.contains('|') => sides.parse(self, &text),
            _ => read_values(&fields, &tokens(&text)).map(|values| self.pack(&values)),
        };
        if !self.facts.is_empty() && text.starts_with('{') {
            return self.parse_facts(&text).or_else(|error| by_fields.map_err(|_| error));
        }
        by_fields
    }
}
