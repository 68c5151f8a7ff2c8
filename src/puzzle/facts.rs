//! A state told as the facts that hold: `{wet, soaped}`.

use rustc_hash::FxHashSet;

use super::notation::{read_values, tokens};
use super::{Field, FieldInfo, Lang, Schema, State, Text, plain};
use crate::error::{Error, Result};

/// A field that is true or false, and the name that stands for its being true.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub field: Field,
    pub name: Text,
}

/// The fields that a notation has no other place for, after a semicolon.
pub(super) fn write_rest(fields: &[&FieldInfo], state: &State) -> String {
    let values: Vec<_> = fields.iter().map(|info| info.symbol(state)).collect();
    if values.is_empty() { String::new() } else { format!("; {}", values.join(",")) }
}

pub(super) fn read_rest(
    fields: &[&FieldInfo],
    text: &str,
    mut state: Vec<u64>,
) -> Result<Vec<u64>> {
    for (info, value) in fields.iter().zip(read_values(fields, &tokens(text))?) {
        info.field.set(&mut state, value);
    }
    Ok(state)
}

impl Schema {
    /// They follow a semicolon.
    pub(crate) fn fields_besides_facts(&self) -> Vec<&FieldInfo> {
        let facts: FxHashSet<_> = self.facts.iter().map(|fact| fact.field).collect();
        self.fields.iter().filter(|info| !facts.contains(&info.field)).collect()
    }

    /// The names of the facts that hold.
    pub(crate) fn holding(&self, state: &State, lang: Lang) -> Vec<&str> {
        let holding = self.facts.iter().filter(|fact| fact.field.get(state) == 1);
        holding.map(|fact| fact.name.get(lang)).collect()
    }

    pub(super) fn label_facts(&self, state: &State, lang: Lang) -> String {
        let holding = self.holding(state, lang).join(", ");
        format!("{{{holding}{}}}", write_rest(&self.fields_besides_facts(), state))
    }

    /// The state in which just these facts hold. Its other fields have their least values.
    pub(super) fn with_facts(&self, holding: &str) -> Result<Vec<u64>> {
        let mut state = self.pack(&[]);
        let mut typed = tokens(holding);
        typed.retain(|token| !["∅", "∧", "and"].contains(token));
        // A name may have several words, as `(on a b)` has.
        let names: Vec<_> = self
            .facts
            .iter()
            .flat_map(|fact| fact.name.both().map(|name| (plain(name), fact.field)))
            .collect();
        let names: Vec<_> = names.iter().map(|(name, field)| (tokens(name), field)).collect();
        let mut rest = &typed[..];
        while let Some(first) = rest.first() {
            let named = |same: fn(&str, &str) -> bool| {
                let begins = |words: &[&str]| {
                    (1..=rest.len()).contains(&words.len())
                        && words.iter().zip(rest).all(|(a, b)| same(a, b))
                };
                names
                    .iter()
                    .filter(|(words, _)| begins(words))
                    .min_by_key(|(words, _)| std::cmp::Reverse(words.len()))
            };
            let known = self.facts.iter().map(|fact| fact.name.get(Lang::En));
            let found = named(|a, b| a == b).or_else(|| named(str::eq_ignore_ascii_case));
            let (words, field) =
                found.ok_or_else(|| Error::unknown(["fact", "事实"], first, known))?;
            field.set(&mut state, 1);
            rest = &rest[words.len()..];
        }
        Ok(state)
    }

    pub(super) fn parse_facts(&self, text: &str) -> Result<Vec<u64>> {
        let (holding, others) = text.split_once(';').unwrap_or((text, ""));
        read_rest(&self.fields_besides_facts(), others, self.with_facts(holding)?)
    }
}
