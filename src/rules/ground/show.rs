//! How a state is shown: the `show` line, and the key to abbreviations.

use super::{Grounder, Meaning};
use crate::puzzle::{Lang, Member, Sides, Text, plain};
use crate::rules::code::{Members, Type};
use crate::rules::lexer::is_name_part;
use crate::rules::problem::{Checked, problem};
use crate::rules::syntax::Show;
use crate::text::text;

impl Grounder {
    pub fn sides(&self, show: &Show) -> Checked<Sides> {
        let places = match self.lookup(&show.places)? {
            Meaning::Set(places) if places.kind == Type::Symbol => places,
            _ => {
                return Err(problem(
                    show.places.span,
                    text!(
                        "expected a set of places, such as: set Bank = left, right",
                        "这里应是位置的集合，如：set Bank = left, right"
                    ),
                ));
            }
        };
        let vocabulary = &self.vocabulary;
        // Each member, and its name with its variable's in front.
        let mut members: Vec<(Member, String)> = Vec::new();
        for name in &show.variables {
            let (array, first) = self.variable(name)?;
            for offset in 0..array.elements.len() {
                let (slot, info) = (
                    &vocabulary.slots[first + offset],
                    &vocabulary.schema.fields[first + offset],
                );
                let crowd = match (slot.domain.kind, &slot.domain.members) {
                    _ if slot.domain == *places => None,
                    (Type::Number, &Members::Range(0, all)) if places.len() == 2 => Some(all),
                    _ => {
                        return Err(problem(
                            name.span,
                            text!(
                                "'{}' is not in {}",
                                "“{}”的取值不是 {}",
                                name.text,
                                show.places.text
                            ),
                        )
                        .help(text!(
                            "a count from 0 can be shown too, between two places",
                            "只有两个位置时，也可以显示从 0 起的计数"
                        )));
                    }
                };
                let joint = if array.indices.iter().all(|index| index.kind == Type::Number)
                    && array.indices.len() == 1
                {
                    ""
                } else {
                    "_"
                };
                let full = info
                    .name
                    .replace('[', joint)
                    .replace([',', '-'], "_")
                    .replace(']', "");
                let (short, label) = match &array.indices[..] {
                    [index] if index.kind == Type::Symbol => {
                        let symbol = &vocabulary.symbols[index.value(offset) as usize];
                        (&symbol.name, &symbol.label)
                    }
                    _ => (&full, &info.meaning),
                };
                // What is printed must read back, so a label is used only if it is one word.
                let word = |lang| {
                    Some(label.get(lang))
                        .filter(|label| {
                            label.starts_with(char::is_alphabetic)
                                && label.chars().all(is_name_part)
                        })
                        .unwrap_or(short)
                };
                members.push((
                    Member {
                        field: slot.field,
                        name: Text::new(word(Lang::En), word(Lang::Zh)),
                        crowd,
                    },
                    full,
                ));
            }
        }
        let clashes = |members: &[(Member, String)]| {
            let mut owners = rustc_hash::FxHashMap::default();
            members.iter().enumerate().any(|(index, (member, _))| {
                member
                    .name
                    .both()
                    .iter()
                    .any(|name| *owners.entry(plain(name)).or_insert(index) != index)
            })
        };
        if clashes(&members) {
            members
                .iter_mut()
                .for_each(|(member, full)| member.name = full.as_str().into());
        }
        if clashes(&members) {
            return Err(problem(
                show.variables[0].span,
                text!(
                    "two of the things shown would have the same name",
                    "要显示的事物中有两个同名"
                ),
            ));
        }
        let place = |(value, position): (i64, i64)| {
            (vocabulary.symbols[value as usize].label.clone(), position)
        };
        Ok(Sides {
            places: places.values().zip(0..).map(place).collect(),
            members: members.into_iter().map(|(member, _)| member).collect(),
        })
    }

    /// The fields' meanings where they say more than their names, then the abbreviations.
    pub fn state_key(&self) -> Text {
        let fields = &self.vocabulary.schema.fields;
        let key = |lang: Lang| {
            let is_telling = fields.len() <= 9
                && fields
                    .iter()
                    .any(|info| info.meaning.get(lang) != info.name);
            let meanings = is_telling.then(|| {
                fields
                    .iter()
                    .map(|info| info.meaning.get(lang))
                    .collect::<Vec<_>>()
                    .join(", ")
            });
            let mut letters = Vec::new();
            for choice in fields
                .iter()
                .flat_map(|info| &info.choices)
                .filter(|choice| choice.symbol != choice.name.get(lang))
            {
                let entry = format!("{} = {}", choice.symbol, choice.name.get(lang));
                letters.extend((letters.len() < 30 && !letters.contains(&entry)).then_some(entry));
            }
            meanings
                .into_iter()
                .chain((!letters.is_empty()).then(|| letters.join(", ")))
                .collect::<Vec<_>>()
                .join("; ")
        };
        Text::new(key(Lang::En), key(Lang::Zh))
    }
}
