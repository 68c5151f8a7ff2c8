//! A state told as who stands where: `[3M 1C | 2C boat]`.

use super::facts::{read_rest, write_rest};
use super::{Field, FieldInfo, Lang, Schema, State, Text, plain, tokens};
use crate::error::{Error, Result, invalid};

/// The places of a crossing and those who move between them.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    /// Each place's name and the field value that means it, in the order written.
    pub places: Vec<(Text, i64)>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub field: Field,
    pub name: Text,
    /// For a crowd, its size: the field then counts those at the first of two places.
    pub crowd: Option<i64>,
}

impl Sides {
    /// The members at a place: each one's index and name and, for a crowd, how many of it.
    pub fn present(
        &self,
        place: usize,
        state: &State,
        lang: Lang,
    ) -> impl Iterator<Item = (usize, &str, Option<i64>)> {
        self.members.iter().enumerate().filter_map(move |(index, member)| {
            let held = member.field.get(state);
            let count = member.crowd.map(|size| if place == 0 { held } else { size - held });
            let is_here = count.map_or(held == self.places[place].1, |count| count > 0);
            is_here.then(|| (index, member.name.get(lang), count))
        })
    }

    /// Who is at each place.
    pub fn groups(&self, state: &State, lang: Lang) -> Vec<String> {
        let group = |place| {
            let present = self.present(place, state, lang);
            let names: Vec<_> = present
                .map(|(_, name, count)| count.map_or(name.into(), |count| format!("{count}{name}")))
                .collect();
            if names.is_empty() { "∅".to_owned() } else { names.join(" ") }
        };
        (0..self.places.len()).map(group).collect()
    }

    /// The fields that say something other than where a member is. They follow a semicolon.
    pub fn other_fields<'a>(&self, schema: &'a Schema) -> Vec<&'a FieldInfo> {
        let is_member = |info: &FieldInfo| self.members.iter().any(|m| m.field == info.field);
        schema.fields.iter().filter(|info| !is_member(info)).collect()
    }

    pub fn label(&self, schema: &Schema, state: &State, lang: Lang) -> String {
        let groups = self.groups(state, lang).join(" | ");
        format!("[{groups}{}]", write_rest(&self.other_fields(schema), state))
    }

    pub fn parse(&self, schema: &Schema, text: &str) -> Result<Vec<u64>> {
        let (groups, others) = text.split_once(';').unwrap_or((text, ""));
        let groups: Vec<_> = groups.split('|').collect();
        if groups.len() != self.places.len() {
            let places = self.places.len();
            return Err(invalid!(
                "expected {places} places, separated by '|'",
                "应有 {places} 个位置，用“|”隔开"
            ));
        }
        let mut state = schema.pack(&[]);
        let mut seen = vec![0_i64; self.members.len()];
        for (place, group) in groups.iter().enumerate() {
            for token in tokens(group).into_iter().filter(|token| !["∅", "-"].contains(token)) {
                let (index, count) = self.member(token)?;
                seen[index] = seen[index].saturating_add(count);
                let Member { field, crowd, .. } = self.members[index];
                match crowd {
                    None => field.set(&mut state, self.places[place].1),
                    Some(_) if place == 0 => field.set(&mut state, seen[index]),
                    Some(_) => {}
                }
            }
        }
        for (member, seen) in self.members.iter().zip(seen) {
            let [name, zh] = member.name.both();
            let size = member.crowd.unwrap_or(1);
            if seen != size {
                return Err(invalid!(
                    "expected {size} of '{name}', found {seen}",
                    "“{zh}”应有 {size} 个，这里有 {seen} 个"
                ));
            }
        }
        read_rest(&self.other_fields(schema), others, state)
    }

    /// The member that a token such as `goat` or `2M` names, and how many.
    fn member(&self, token: &str) -> Result<(usize, i64)> {
        let find = |name: &str| {
            let by = |same: fn(&str, &str) -> bool| {
                let is_named = |m: &Member| m.name.both().iter().any(|n| same(&plain(n), name));
                self.members.iter().position(is_named)
            };
            by(|a, b| a == b).or_else(|| by(str::eq_ignore_ascii_case))
        };
        let name = token.trim_start_matches(|c: char| c.is_ascii_digit());
        let counted = || Some((find(name)?, token[..token.len() - name.len()].parse().ok()?));
        find(token).map(|index| (index, 1)).or_else(counted).ok_or_else(|| {
            Error::unknown(
                ["name", "名称"],
                token,
                self.members.iter().map(|m| m.name.get(Lang::En)),
            )
        })
    }
}
