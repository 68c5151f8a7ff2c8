//! What the words that `patterns/states.txt` matches say of a state.

use super::conventions::{Convention, Order};
use super::pattern::{Match, Text};
use super::puzzle_info::PuzzleInfo;
use super::sense::{Sense, Word, text_of};
use crate::error::{Result, invalid};
use crate::puzzle::State;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A graph's node, or a state in brackets as this program writes it.
    Whole,
    /// Values that are told apart by their order, in one of the puzzle's arrangements.
    Values(usize),
    Named,
    BothBanks,
    /// Those on one bank.
    Present,
}

impl Form {
    /// Whether it could hardly be anything but a state, and is one in our own order of the fields.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Whole | Self::Values(0) | Self::BothBanks)
    }

    /// Whether the states after the start may be in this form. A few names may as well be a move.
    pub fn may_follow(self, start: Option<Self>) -> bool {
        match (self, start) {
            (Self::Present, _) | (Self::Values(_), Some(Self::Values(_))) => Some(self) == start,
            _ => true,
        }
    }
}

/// Each field's value. Only the boat's may be left out.
pub type Fields = Vec<Option<i64>>;

pub enum Written<'t> {
    /// Their order is still to be settled.
    Values(Vec<Word<'t>>),
    Fields(Form, Fields),
}

impl PuzzleInfo<'_> {
    /// A node's name, or what this program prints.
    pub fn parsed<'t>(&self, words: &[Word]) -> Option<Written<'t>> {
        let state =
            self.schema.parse(&text_of(words)).or_else(|_| self.schema.parse(words[0].key)).ok()?;
        let form = if self.members.is_empty() { Form::Whole } else { Form::BothBanks };
        Some(Written::Fields(form, self.schema.unpack(&state).into_iter().map(Some).collect()))
    }

    pub fn values<'t>(&self, text: &Text<'t>, found: &Match) -> Written<'t> {
        let is_compact = self.schema.fields.len() > 1 && self.schema.is_compact();
        let digits = |word: &Word<'t>| {
            let Word { text, .. } = *word;
            if !is_compact
                || word.sense != Sense::Number
                || !text.bytes().all(|byte| byte.is_ascii_digit())
            {
                return vec![*word];
            }
            (0..text.len())
                .map(|at| Word { text: &text[at..=at], key: &text[at..=at], ..*word })
                .collect()
        };
        let cell = |&(role, at): &(&str, usize)| match role {
            "value" => digits(&text.words[at]),
            "blank" => vec![Word { text: "0", ..Word::default() }],
            _ => Vec::new(),
        };
        Written::Values(found.roles.iter().flat_map(cell).collect())
    }

    pub fn named<'t>(&self, text: &Text, found: &Match) -> Option<Written<'t>> {
        let mut fields = vec![None; self.schema.fields.len()];
        for (name, value) in found.places("field").zip(found.places("value")) {
            let field = text.words[name].field?;
            if fields[field].replace(self.value(field, &text.words[value]).ok()?).is_some() {
                return None;
            }
        }
        let is_given = |field: usize| {
            fields[field].is_some() || (Some(field) == self.boat && self.has_crowds())
        };
        (0..fields.len()).all(is_given).then_some(Written::Fields(Form::Named, fields))
    }

    pub fn arranged(&self, values: &[Word], order: &Order) -> Result<Fields> {
        let mut fields = vec![None; self.schema.fields.len()];
        for (&field, word) in order.iter().zip(values) {
            let (value, info) = (self.value(field, word)?, &self.schema.fields[field]);
            match fields[field] {
                None => fields[field] = Some(value),
                Some(first) if first.checked_add(value) == Some(*info.range.end()) => {}
                Some(_) => {
                    return Err(invalid!(
                        "the two banks do not add up for {}",
                        "两岸的 {} 加起来不对",
                        info.name
                    ));
                }
            }
        }
        if let Some(field) = self.constant {
            fields[field].get_or_insert(self.start[field]);
        }
        Ok(fields)
    }

    /// Each state that the words may be.
    pub fn readings(&self, written: &Written, convention: &Convention) -> Vec<(Form, Fields)> {
        let mut readings = match written {
            Written::Fields(form, fields) => vec![(*form, fields.clone())],
            Written::Values(values) => {
                let reading = |(index, order): (usize, &Order)| {
                    let fields =
                        (order.len() == values.len()).then(|| self.arranged(values, order))?;
                    Some((Form::Values(index), fields.ok()?))
                };
                convention.arrangements.iter().enumerate().filter_map(reading).collect()
            }
        };
        for (form, fields) in readings.iter_mut().filter(|_| convention.banks_swapped) {
            for (field, value) in fields.iter_mut().enumerate() {
                // A number among values counts those on the first bank, whatever that is called.
                let is_counted = self.is_a_crowd(Some(field)) && *form != Form::BothBanks;
                if Some(field) == self.boat || (self.member(Some(field)).is_some() && !is_counted) {
                    *value = value.map(|value| self.schema.fields[field].range.end() - value);
                }
            }
        }
        readings
    }

    pub fn describes(&self, fields: &Fields, state: &State) -> bool {
        fields
            .iter()
            .zip(&self.schema.fields)
            .all(|(value, info)| value.is_none_or(|value| value == info.field.get(state)))
    }

    /// The state one move from `other`: a boat that is left out has crossed.
    pub fn next_to(&self, fields: &Fields, other: &State) -> Vec<u64> {
        let values = fields
            .iter()
            .zip(&self.schema.fields)
            .map(|(value, info)| value.unwrap_or_else(|| 1 - info.field.get(other)));
        self.schema.pack(&values.collect::<Vec<_>>())
    }
}
