//! How a state is shown: the `show` line, and the key to abbreviations.

use super::{Elements, Grounder, Meaning};
use crate::puzzle::{Fact, Lang, Member, Sides, Text, plain, text};
use crate::rules::code::{Domain, Members, Type};
use crate::rules::lexer::is_name_part;
use crate::rules::problem::{Checked, problem};
use crate::rules::scene::Board;
use crate::rules::syntax::Name;

impl Grounder {
    /// What an element is shown as, and its full name, which is for when two would be shown alike.
    /// `joint` leads to its first index. `by_index` lets an index that is a symbol stand for it.
    fn names(&self, array: &Elements, slot: usize, joint: &str, by_index: bool) -> (Text, String) {
        let info = &self.vocabulary.schema.fields[slot];
        let full = info.name.replace('[', joint).replace([',', '-'], "_").replace(']', "");
        let (short, label) = match &array.indices[..] {
            [index] if by_index && index.kind == Type::Symbol => {
                let symbol =
                    &self.vocabulary.symbols[index.value(slot - array.slots.start) as usize];
                (&symbol.name, &symbol.label)
            }
            _ => (&full, &info.meaning),
        };
        // What is printed must read back, so a label is used only if it is one word.
        let [en, zh] = label.both().map(|label| {
            let is_a_word =
                label.starts_with(char::is_alphabetic) && label.chars().all(is_name_part);
            if is_a_word { label } else { short }
        });
        (Text::new(en, zh), full)
    }

    pub fn sides(&self, variables: &[Name], set: &Name) -> Checked<Sides> {
        let Meaning::Set(places @ Domain { kind: Type::Symbol, .. }) = self.lookup(set)? else {
            return Err(problem(
                set.span,
                text!(
                    "expected a set of places, such as: set Bank = left, right",
                    "这里应是位置的集合，如：set Bank = left, right"
                ),
            ));
        };
        let (mut members, mut full_names) = (Vec::new(), Vec::new());
        for name in variables {
            let array = self.variable(name)?;
            let joint =
                if let [Domain { kind: Type::Number, .. }] = array.indices[..] { "" } else { "_" };
            for index in array.slots.clone() {
                let slot = &self.vocabulary.slots[index];
                let crowd = match (slot.domain.kind, &slot.domain.members) {
                    _ if slot.domain == *places => None,
                    (Type::Number, &Members::Range(0, all)) if places.len() == 2 => Some(all),
                    _ => {
                        return Err(problem(
                            name.span,
                            text!("'{}' is not in {}", "“{}”的取值不是 {}", name.text, set.text),
                        )
                        .help(text!(
                            "a count from 0 can be shown too, between two places",
                            "只有两个位置时，也可以显示从 0 起的计数"
                        )));
                    }
                };
                let (name, full) = self.names(&array, index, joint, true);
                members.push(Member { field: slot.field, name, crowd });
                full_names.push(full);
            }
        }
        let clashes = |members: &[Member]| {
            let mut owners = rustc_hash::FxHashMap::default();
            members.iter().enumerate().any(|(index, member)| {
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
                .zip(full_names)
                .for_each(|(member, full)| member.name = full.as_str().into());
        }
        if clashes(&members) {
            return Err(problem(
                variables[0].span,
                text!(
                    "two of the things shown would have the same name",
                    "要显示的事物中有两个同名"
                ),
            ));
        }
        let labels =
            places.values().map(|value| self.vocabulary.symbols[value as usize].label.clone());
        Ok(Sides { places: labels.zip(0..).collect(), members })
    }

    pub fn board(&self) -> Option<Board> {
        self.variables.iter().find(|array| array.indices.len() == 2).map(|array| Board {
            cells: array.slots.clone(),
            rows: array.indices[0].len(),
            columns: array.indices[1].len(),
        })
    }

    /// The true-or-false variables that are `shown` or, if none is, all of them.
    pub fn facts(&self, shown: &[Name]) -> Checked<Vec<Fact>> {
        let mut chosen = Vec::new();
        for name @ Name { text, span } in shown {
            let array = self.variable(name)?;
            if array.sample.kind != Type::Truth {
                return Err(problem(
                    *span,
                    text!(
                        "'{text}' is not true or false, so it is no fact",
                        "“{text}”的取值不是真或假，不能作为事实显示"
                    ),
                )
                .help(text!(
                    "places are shown with: show {text} by Place",
                    "要按位置显示，请写：show {text} by Place"
                )));
            }
            chosen.push(array.slots.clone());
        }
        let mut facts = Vec::<Fact>::new();
        for array in self.variables.iter().filter(|array| array.sample.kind == Type::Truth) {
            for slot in
                array.slots.clone().filter(|_| shown.is_empty() || chosen.contains(&array.slots))
            {
                // The index alone says enough where the array is the whole state.
                let (name, full) = self.names(array, slot, "_", self.variables.len() == 1);
                let is_taken = facts
                    .iter()
                    .flat_map(|fact| fact.name.both())
                    .any(|word| name.both().contains(&word));
                let name = if is_taken { full.as_str().into() } else { name };
                facts.push(Fact { field: self.vocabulary.slots[slot].field, name });
            }
        }
        Ok(facts)
    }

    /// The fields' meanings where they say more than their names, then the abbreviations.
    pub fn state_key(&self, lang: Lang) -> String {
        let fields = &self.vocabulary.schema.fields;
        let mut meanings: Vec<_> = fields.iter().map(|info| info.meaning.get(lang)).collect();
        if fields.len() > 9 || fields.iter().map(|info| &info.name).eq(&meanings) {
            meanings.clear();
        }
        let mut letters = Vec::new();
        for choice in fields.iter().flat_map(|info| &info.choices) {
            let (symbol, name) = (&choice.symbol, choice.name.get(lang));
            let entry = format!("{symbol} = {name}");
            letters.extend(
                (symbol != name && letters.len() < 30 && !letters.contains(&entry))
                    .then_some(entry),
            );
        }
        let joint = if meanings.is_empty() || letters.is_empty() { "" } else { "; " };
        meanings.join(", ") + joint + &letters.join(", ")
    }
}
