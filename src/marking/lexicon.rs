//! The spellings that an answer may use: the word lists, and the puzzle's own names.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cast::Cast;
use super::sense::{Sense, Word};
use super::tokens::{Typed, is_letter};
use crate::puzzle::{Lang, plain};

const WORD_LISTS: [&str; 3] = [
    include_str!("words/signs.txt"),
    include_str!("words/en.txt"),
    include_str!("words/zh.txt"),
];
const MOST_NODES_TO_SHORTEN: usize = 1_000;
const BLANKS: [&str; 5] = ["*", "_", "x", "#", "□"];

#[derive(Clone)]
pub(super) struct Entry {
    pub sense: Sense,
    pub key: String,
    pub is_value: bool,
    pub field: Option<usize>,
}

#[derive(Default)]
pub struct Lexicon {
    pub(super) entries: FxHashMap<String, Entry>,
    /// The lengths of the spellings that begin with each character, longest first.
    lengths: FxHashMap<char, Vec<usize>>,
    /// The values of one character, in their own case.
    pub(super) symbols: Vec<char>,
    remarks: FxHashSet<String>,
    /// The spellings whose meaning is only the likeliest one.
    guesses: FxHashSet<String>,
}

fn lower(text: &str) -> String {
    plain(text).to_ascii_lowercase()
}

impl Lexicon {
    pub fn new(cast: &Cast) -> Self {
        let mut lexicon = Self::default();
        lexicon.add_word_lists(cast);
        lexicon.add_names(cast);
        if cast.schema.names.is_some()
            && cast.schema.fields[0].choices.len() <= MOST_NODES_TO_SHORTEN
        {
            let choices = cast.schema.fields[0].choices.iter();
            lexicon.add_short_names(&Vec::from_iter(choices.map(|choice| choice.symbol.clone())));
        }
        for (name, spellings) in cast.graph.puzzle().lesson().nicknames() {
            let entry = match name.split_at_checked(1) {
                None if name.is_empty() => lexicon.entries["the"].clone(),
                Some(("@", field)) => lexicon.name(&cast.value_at_the_start(field)).clone(),
                Some(("?", name)) => lexicon.name(name).clone(),
                _ => lexicon.name(name).clone(),
            };
            if name.starts_with(['@', '?']) {
                lexicon
                    .guesses
                    .extend(spellings.split(' ').map(String::from));
            }
            for spelling in spellings.split_whitespace() {
                let known = lexicon.entry(&spelling.replace('_', " "));
                // `w` is the wolf among names, and the west bank among values.
                let is_also_a_value = known.is_value && entry.field.is_some();
                (known.key, known.field) = (entry.key.clone(), entry.field);
                if !is_also_a_value {
                    (known.sense, known.is_value) = (entry.sense, entry.is_value);
                }
            }
        }
        lexicon
    }

    fn add_word_lists(&mut self, cast: &Cast) {
        let has_banks = cast.boat.is_some() || !cast.members.is_empty();
        let fields = &cast.schema.fields;
        let has_truths =
            cast.schema.names.is_none() && fields.iter().any(|info| info.range == (0..=1));
        let lines = WORD_LISTS.iter().flat_map(|list| list.lines());
        for (name, spellings) in lines
            .filter_map(|line| line.split_once(' '))
            .filter(|line| line.0 != "#")
        {
            for spelling in spellings.split(' ') {
                if name == "remark" {
                    let key = self.entry(&spelling.replace('_', " ")).key.clone();
                    self.remarks.insert(key);
                    continue;
                }
                let sense = Sense::named(name).unwrap_or(Sense::Number);
                let is_value = match sense {
                    Sense::Left | Sense::Right => has_banks,
                    Sense::True | Sense::False => has_truths,
                    _ => has_truths && ["no", "否"].contains(&spelling),
                };
                if spelling.len() == 1
                    && spelling.starts_with(is_letter)
                    && !is_value
                    && sense != Sense::Filler
                {
                    continue;
                }
                let entry = self.entry(&spelling.replace('_', " "));
                (entry.sense, entry.is_value) = (sense, is_value);
                match sense {
                    Sense::Number => name.clone_into(&mut entry.key),
                    Sense::Boat => entry.field = cast.boat,
                    _ => {}
                }
            }
        }
    }

    fn add_names(&mut self, cast: &Cast) {
        for (field, info) in cast.schema.fields.iter().enumerate() {
            if cast.schema.names.is_none() {
                let entry = self.entry(&info.name);
                entry.field = Some(field);
                // The monkey's field `on` is an everyday word as well.
                if entry.sense == Sense::Unknown {
                    entry.sense = Sense::Name;
                }
            }
            for blank in BLANKS.iter().filter(|_| info.has_blank) {
                *self.entry(blank) = Entry {
                    sense: Sense::Number,
                    key: "0".into(),
                    is_value: true,
                    field: None,
                };
                self.symbols.extend(blank.chars());
            }
            for choice in &info.choices {
                let others = choice
                    .name
                    .both()
                    .into_iter()
                    .chain(choice.unabridged.as_deref());
                let spellings = others.chain([choice.symbol.as_str()]);
                for spelling in spellings.filter(|spelling| spelling.parse::<i64>().is_err()) {
                    let entry = self.entry(spelling);
                    let is_a_bank =
                        matches!(entry.sense, Sense::Left | Sense::Right | Sense::Across);
                    if !is_a_bank || cast.boat.is_none() {
                        entry.sense = Sense::Name;
                    }
                    entry.is_value = true;
                }
                self.symbols.extend(choice.symbol.parse::<char>());
            }
        }
        self.symbols.sort_unstable();
        self.symbols.dedup();
        let initial = |name: &str| lower(name).chars().next().filter(char::is_ascii_alphabetic);
        for &(field, member) in &cast.members {
            let en = member.name.get(Lang::En);
            let namesakes = cast
                .members
                .iter()
                .filter(|other| initial(other.1.name.get(Lang::En)) == initial(en));
            let letter = initial(en)
                .filter(|_| namesakes.count() == 1)
                .map(String::from);
            for spelling in member.name.both().into_iter().chain(letter.as_deref()) {
                let entry = self.entry(spelling);
                (entry.key, entry.field) = (lower(en), Some(field));
                if !entry.is_value && entry.sense != Sense::Boat {
                    entry.sense = Sense::Name;
                }
            }
        }
        for name in cast.schema.facts.iter().flat_map(|fact| fact.name.both()) {
            self.name(name);
        }
    }

    /// Makes the words of a move's name the puzzle's own. In a label, even everyday words are:
    /// there, "open" may be all that tells two moves apart.
    pub fn learn(&mut self, name: &str, is_a_label: bool, cast: &Cast) {
        use Sense::*;
        let typed = Typed::new(name);
        let is_new = |word: &&Word| match word.sense {
            Unknown | Slip | Negation | Doubt | Failure | Harm | False => true,
            Left | Right | Nobody => cast.boat.is_none(),
            Number | Name | From | To | And => false,
            _ => is_a_label && cast.boat.is_none() && word.text.starts_with(char::is_alphabetic),
        };
        let words = self.words(&typed);
        let new: Vec<_> = words
            .iter()
            .filter(is_new)
            .map(|word| word.text.to_owned())
            .collect();
        for text in new {
            // `P02` teaches `P`, and so `P30` as well.
            for part in text
                .split(|c: char| c.is_ascii_digit())
                .filter(|part| !part.is_empty())
            {
                let entry = self.name(part).clone();
                if let Some(stem) = part.strip_suffix('s').filter(|stem| stem.len() > 2) {
                    *self.entry(stem) = entry;
                }
            }
        }
    }

    /// A node of a graph by its first word, by its words run together or, where all differ in it, by its initial.
    fn add_short_names(&mut self, names: &[String]) {
        let mut meant = FxHashMap::<String, Vec<&String>>::default();
        let initials: FxHashSet<_> = names
            .iter()
            .filter_map(|name| name.chars().next())
            .filter(char::is_ascii_uppercase)
            .collect();
        for name in names {
            let words: Vec<_> = name.split([' ', '_']).collect();
            let mut spellings = if words.len() > 1 {
                vec![words[0].to_owned(), words.concat()]
            } else {
                Vec::new()
            };
            spellings.extend(
                (initials.len() == names.len() && name.len() > 2).then(|| name[..1].to_owned()),
            );
            for spelling in spellings
                .iter()
                .filter(|spelling| spelling.starts_with(char::is_alphabetic))
            {
                meant.entry(lower(spelling)).or_default().push(name);
            }
        }
        for (spelling, names) in meant {
            let is_free = self
                .entries
                .get(&spelling)
                .is_none_or(|known| spelling.len() == 1 && !known.is_value);
            if let ([name], true) = (&names[..], is_free) {
                *self.entry(&spelling) = self.entry(name).clone();
                self.guesses.insert(spelling);
            }
        }
    }

    pub fn marks_a_remark(&self, word: &Word) -> bool {
        word.sense != Sense::Name && self.remarks.contains(word.key)
    }

    pub fn is_a_guess(&self, word: &Word) -> bool {
        word.sense == Sense::Name && self.guesses.contains(&word.text.to_ascii_lowercase())
    }

    fn name(&mut self, spelling: &str) -> &mut Entry {
        let entry = self.entry(spelling);
        entry.sense = Sense::Name;
        entry
    }

    fn entry(&mut self, spelling: &str) -> &mut Entry {
        let key = lower(spelling);
        let lengths = self
            .lengths
            .entry(key.chars().next().unwrap_or(' '))
            .or_default();
        if let Err(at) = lengths.binary_search_by(|length| key.len().cmp(length)) {
            lengths.insert(at, key.len());
        }
        let unknown = Entry {
            sense: Sense::Unknown,
            key: key.clone(),
            is_value: false,
            field: None,
        };
        self.entries.entry(key).or_insert(unknown)
    }

    pub(super) fn longest(&self, text: &str) -> Option<usize> {
        let is_known = |length: &usize| {
            text.split_at_checked(*length).is_some_and(|(name, after)| {
                !(name.ends_with(is_letter) && after.starts_with(is_letter))
                    && self.entries.contains_key(name)
            })
        };
        self.lengths
            .get(&text.chars().next()?)?
            .iter()
            .copied()
            .find(is_known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_word_has_one_known_sense() {
        let mut senses = FxHashMap::default();
        for line in WORD_LISTS.iter().flat_map(|list| list.lines()) {
            let mut words = line.split(' ');
            let name = words.next().unwrap();
            if ["", "#", "remark"].contains(&name) {
                continue;
            }
            assert!(
                Sense::named(name).is_some() || name.parse::<u8>().is_ok(),
                "{name}"
            );
            for word in words {
                assert_eq!(senses.insert(word, name), None, "{word} is also {name}");
            }
        }
    }
}
