//! Named, bounded fields, packed into words.

use std::fmt;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Lang, Setting, Sides, Text, text};

/// A packed state: as many words as its [`Schema`] needs. Read and write it through [`Field`]s.
pub type State = [u64];

/// Where one field of a [`Schema`] lies in a packed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    word: u32,
    shift: u32,
    mask: u64,
    min: i64,
}

impl Field {
    /// The field's value in `state`.
    #[inline]
    pub fn get(self, state: &State) -> i64 {
        let bits = (state[self.word as usize] >> self.shift) & self.mask;
        (bits as i64).wrapping_add(self.min)
    }

    /// Changes the field in `state`. The value must lie in the field's range.
    #[inline]
    pub fn set(self, state: &mut State, value: i64) {
        let bits = value.wrapping_sub(self.min) as u64 & self.mask;
        let word = &mut state[self.word as usize];
        *word = (*word & !(self.mask << self.shift)) | (bits << self.shift);
    }

    /// Sets all of the field's bits, to make a mask.
    pub(crate) fn fill(self, mask: &mut State) {
        mask[self.word as usize] |= self.mask << self.shift;
    }

    pub(crate) fn is_filled(self, mask: &State) -> bool {
        mask[self.word as usize] >> self.shift & 1 == 1
    }
}

/// Knows the names of states that are only numbers here.
pub trait Namer: Send + Sync + RefUnwindSafe {
    /// No two states have the same.
    fn name(&self, state: u32) -> String;

    /// The state of this name, if the name has been given out.
    fn find(&self, name: &str) -> Option<u32>;
}

impl fmt::Debug for dyn Namer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Namer")
    }
}

/// One value of a field that is not a plain number.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// How it is written in a state.
    pub symbol: String,
    /// What it is in words.
    pub name: Text,
    /// Another way in which people type it.
    pub alias: Option<&'static str>,
    /// The name that `symbol` is short for.
    pub unabridged: Option<String>,
}

impl Choice {
    pub fn plain(symbol: &str) -> Self {
        Self { symbol: symbol.to_owned(), name: symbol.into(), alias: None, unabridged: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FieldInfo {
    pub field: Field,
    pub name: String,
    pub meaning: Text,
    pub range: RangeInclusive<i64>,
    /// Empty for a number.
    pub choices: Vec<Choice>,
    /// Whether 0 is the blank of a board, which people type in many ways.
    pub has_blank: bool,
    /// Where the values cannot be listed beforehand.
    pub namer: Option<Arc<dyn Namer>>,
}

impl FieldInfo {
    pub fn choice(&self, state: &State) -> Option<&Choice> {
        self.choices.get(usize::try_from(self.field.get(state)).ok()?)
    }

    /// The value as it is written in a state.
    pub fn symbol(&self, state: &State) -> String {
        match (self.choice(state), &self.namer) {
            (Some(choice), _) => choice.symbol.clone(),
            (None, Some(namer)) => namer.name(self.field.get(state) as u32),
            (None, None) => self.field.get(state).to_string(),
        }
    }

    /// The value in words.
    pub fn words(&self, state: &State, lang: Lang) -> String {
        self.choice(state).map_or_else(|| self.symbol(state), |c| c.name.get(lang).to_owned())
    }
}

/// The fields that make up a puzzle's state, in the order in which they are written.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub(crate) fields: Vec<FieldInfo>,
    pub(crate) sides: Option<Sides>,
    pub(crate) facts: Vec<super::Fact>,
    /// How to read a state, where one sentence says it better than a list of the fields.
    pub(crate) key: Option<Text>,
    /// The parameters that the puzzle was made with.
    pub(crate) parameters: Vec<Setting>,
    /// Where a state is just a name: the value of the one field for each name, made plain.
    pub(crate) names: Option<FxHashMap<String, i64>>,
    last_word: u32,
    bits_in_last_word: u32,
}

impl Schema {
    /// A schema with no fields yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// One field, whose range says that nobody knows how many states there are.
    pub(crate) fn named_by(namer: Arc<dyn Namer>) -> (Self, Field) {
        let mut schema = Self::new();
        let field = schema.number("node", text!("state", "状态"), i64::MIN..=i64::MAX);
        schema.fields[0].namer = Some(namer);
        (schema, field)
    }

    /// That of a model, whose states are found by running somebody's functions.
    pub(crate) fn namer(&self) -> Option<&dyn Namer> {
        self.fields.first()?.namer.as_deref()
    }

    /// Adds a whole-number field. `name` heads its column in tables; `meaning` goes in legends.
    pub fn number(
        &mut self,
        name: &str,
        meaning: impl Into<Text>,
        range: RangeInclusive<i64>,
    ) -> Field {
        self.add(name, meaning.into(), range, Vec::new())
    }

    /// Adds a field whose values 0, 1, 2, … are written as `symbols`.
    pub fn choice(&mut self, name: &str, meaning: impl Into<Text>, symbols: &[&str]) -> Field {
        let choices = symbols.iter().map(|symbol| Choice::plain(symbol)).collect();
        self.named_choice(name, meaning.into(), choices)
    }

    pub(crate) fn named_choice(&mut self, name: &str, meaning: Text, all: Vec<Choice>) -> Field {
        self.add(name, meaning, 0..=all.len() as i64 - 1, all)
    }

    fn add(
        &mut self,
        name: &str,
        meaning: Text,
        range: RangeInclusive<i64>,
        choices: Vec<Choice>,
    ) -> Field {
        let min = *range.start();
        let max = min.max(*range.end());
        let bits = (u64::BITS - max.abs_diff(min).leading_zeros()).max(1);
        // A field never straddles two words, so that reading it is a shift and a mask.
        if self.bits_in_last_word + bits > u64::BITS {
            self.last_word += 1;
            self.bits_in_last_word = 0;
        }
        let field = Field {
            word: self.last_word,
            shift: self.bits_in_last_word,
            mask: u64::MAX >> (u64::BITS - bits),
            min,
        };
        self.bits_in_last_word += bits;
        let name = name.to_owned();
        self.fields.push(FieldInfo {
            field,
            name,
            meaning,
            range: min..=max,
            choices,
            has_blank: false,
            namer: None,
        });
        field
    }

    /// The number of words in a state.
    pub(crate) fn width(&self) -> usize {
        self.last_word as usize + 1
    }

    /// The number of ways to give every field a value.
    pub(crate) fn combinations(&self) -> Option<u64> {
        self.fields.iter().try_fold(1_u64, |product, info| {
            product.checked_mul(info.range.end().abs_diff(*info.range.start()).checked_add(1)?)
        })
    }

    /// The assignments that turn one state into another.
    pub(crate) fn changes(&self, from: &State, to: &State) -> String {
        let changed = self.fields.iter().filter(|info| info.field.get(from) != info.field.get(to));
        let assignment = |info: &FieldInfo| {
            let unabridged = info.choice(to).and_then(|choice| choice.unabridged.clone());
            format!("{} := {}", info.name, unabridged.unwrap_or_else(|| info.symbol(to)))
        };
        changed.map(assignment).collect::<Vec<_>>().join(", ")
    }

    /// The state with these values, given in field order. Fields left out take their least value.
    pub fn pack(&self, values: &[i64]) -> Vec<u64> {
        let mut state = vec![0; self.width()];
        for (info, &value) in self.fields.iter().zip(values) {
            info.field.set(&mut state, value);
        }
        state
    }

    /// The values of `state`, in field order.
    pub fn unpack(&self, state: &State) -> Vec<i64> {
        self.fields.iter().map(|info| info.field.get(state)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_every_value_across_words() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut schema = Schema::new();
            schema.number("all", "", i64::MIN..=i64::MAX);
            let mut values = vec![random.i64(..)];
            for _ in 0..random.usize(1..30) {
                let min = random.i64(-100..100);
                let range = min..=min + (random.i64(0..i64::MAX / 2) >> random.u32(0..63));
                values.push(random.i64(range.clone()));
                schema.number("field", "", range);
            }
            assert_eq!(schema.unpack(&schema.pack(&values)), values);
        }
    }
}
