//! The spellings that an answer may use: the word lists, and the puzzle's own names.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::puzzle_info::PuzzleInfo;
use super::sense::{Sense, Word};
use super::tokens::{Typed, is_letter};
use crate::puzzle::{Choice, Lang, Member, plain};

const WORD_LISTS: [&str; 3] =
    [include_str!("words/signs.txt"), include_str!("words/en.txt"), include_str!("words/zh.txt")];
const MOST_NODES_TO_SHORTEN: usize = 1_000;
const BLANKS: [&str; 5] = ["*", "_", "x", "#", "□"];

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub sense: Sense,
    pub key: String,
    pub is_value: bool,
    pub field: Option<usize>,
    pub is_a_guess: bool,
}

#[derive(Default)]
pub struct Lexicon {
    pub(super) entries: FxHashMap<String, Entry>,
    /// Those that the spellings have.
    lengths: BTreeSet<usize>,
    /// The values of one character, in their own case.
    pub(super) symbols: FxHashSet<char>,
    /// What may be added to a listed word.
    pub(super) endings: Vec<&'static str>,
}

fn lower(text: &str) -> String {
    plain(text).to_ascii_lowercase()
}

impl Lexicon {
    pub fn new(puzzle: &PuzzleInfo) -> Self {
        let mut lexicon = Self::default();
        lexicon.add_word_lists(puzzle);
        lexicon.add_names(puzzle);
        if puzzle.schema.names.is_some() {
            lexicon.add_short_names(&puzzle.schema.fields[0].choices);
        }
        for (name, spellings) in puzzle.graph.puzzle().lesson().nicknames() {
            let entry = match name.split_at_checked(1) {
                None if name.is_empty() => lexicon.entries["the"].clone(),
                Some(("@", field)) => {
                    let field = lexicon.entry(field).field.unwrap_or(0);
                    lexicon.name(&puzzle.schema.fields[field].symbol(puzzle.start_state())).clone()
                }
                Some(("?", name)) => lexicon.name(name).clone(),
                _ => lexicon.name(name).clone(),
            };
            for spelling in spellings.split_whitespace() {
                let known = lexicon.entry(&spelling.replace('_', " "));
                // `w` is the wolf among names, and the west bank among values.
                let is_also_a_value = known.is_value && entry.field.is_some();
                (known.key, known.field) = (entry.key.clone(), entry.field);
                known.is_a_guess = name.starts_with(['@', '?']);
                if !is_also_a_value {
                    (known.sense, known.is_value) = (entry.sense, entry.is_value);
                }
            }
        }
        lexicon
    }

    fn add_word_lists(&mut self, puzzle: &PuzzleInfo) {
        let has_banks = puzzle.boat.is_some() || !puzzle.members.is_empty();
        let fields = &puzzle.schema.fields;
        let has_truths =
            puzzle.schema.names.is_none() && fields.iter().any(|info| info.range == (0..=1));
        let lines = WORD_LISTS.iter().flat_map(|list| list.lines());
        for (name, spellings) in
            lines.filter_map(|line| line.split_once(' ')).filter(|line| line.0 != "#")
        {
            for spelling in spellings.split(' ') {
                if name == "ending" {
                    self.endings.push(spelling);
                    continue;
                }
                let sense = Sense::named(name).unwrap_or(Sense::Number);
                let is_value = match sense {
                    Sense::Left | Sense::Right => has_banks,
                    Sense::True | Sense::False => has_truths,
                    _ => false,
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
                    Sense::Boat => entry.field = puzzle.boat,
                    _ => {}
                }
            }
        }
    }

    fn add_names(&mut self, puzzle: &PuzzleInfo) {
        for (field, info) in puzzle.schema.fields.iter().enumerate() {
            if puzzle.schema.names.is_none() {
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
                    ..Entry::default()
                };
                self.symbols.extend(blank.chars());
            }
            for choice in &info.choices {
                let others = choice.name.both().into_iter().chain(choice.unabridged.as_deref());
                let spellings = others.chain([choice.symbol.as_str()]);
                for spelling in spellings.filter(|spelling| spelling.parse::<i64>().is_err()) {
                    let entry = self.entry(spelling);
                    let is_a_bank =
                        matches!(entry.sense, Sense::Left | Sense::Right | Sense::Across);
                    if !is_a_bank || puzzle.boat.is_none() {
                        entry.sense = Sense::Name;
                    }
                    entry.is_value = true;
                }
                self.symbols.extend(choice.symbol.parse::<char>());
            }
        }
        let initial = |member: &Member| {
            lower(member.name.get(Lang::En)).chars().next().filter(char::is_ascii_alphabetic)
        };
        for &(field, member) in &puzzle.members {
            let (en, own) = (member.name.get(Lang::En), initial(member));
            let namesakes = puzzle.members.iter().filter(|other| initial(other.1) == own);
            let letter = own.filter(|_| namesakes.count() == 1).map(String::from);
            self.symbols.extend(member.crowd.and(own));
            for spelling in member.name.both().into_iter().chain(letter.as_deref()) {
                let entry = self.entry(spelling);
                (entry.key, entry.field) = (lower(en), Some(field));
                if !entry.is_value && entry.sense != Sense::Boat {
                    entry.sense = Sense::Name;
                }
            }
        }
        for name in puzzle.schema.facts.iter().flat_map(|fact| fact.name.both()) {
            self.name(name);
        }
    }

    /// Makes the words of a move's name the puzzle's own. In a label, even everyday words are:
    /// there, "open" may be all that tells two moves apart.
    pub fn learn(&mut self, name: &str, is_a_label: bool, puzzle: &PuzzleInfo) {
        use Sense::*;
        let typed = Typed::new(name);
        let is_new = |word: &&Word| match word.sense {
            Unknown | Slip | Negation | Doubt | Failure | Harm | False => true,
            Left | Right | Nobody => !puzzle.is_a_crossing(),
            Number | Name | From | To | And => false,
            _ => {
                is_a_label && !puzzle.is_a_crossing() && word.text.starts_with(char::is_alphabetic)
            }
        };
        let words = self.words(&typed);
        let new: Vec<_> = words.iter().filter(is_new).map(|word| word.text.to_owned()).collect();
        for text in new {
            // `P02` teaches `P`, and so `P30` as well.
            for part in text.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty()) {
                self.name(part);
            }
        }
    }

    /// A node of a graph by its first word, by its words run together or, where all differ in it, by its initial.
    fn add_short_names(&mut self, nodes: &[Choice]) {
        let names = || {
            nodes.iter().map(|node| &node.symbol).filter(|_| nodes.len() <= MOST_NODES_TO_SHORTEN)
        };
        let initials: FxHashSet<_> = names()
            .filter_map(|name| name.chars().next())
            .filter(char::is_ascii_uppercase)
            .collect();
        let mut meant = FxHashMap::<_, Vec<_>>::default();
        for name in names().filter(|name| name.starts_with(char::is_alphabetic) && name.len() > 2) {
            let words: Vec<_> = name.split([' ', '_']).collect();
            let initial = (initials.len() == nodes.len()).then(|| &name[..1]);
            for spelling in [words[0], &words.concat()].into_iter().chain(initial) {
                meant.entry(lower(spelling)).or_default().push(name);
            }
        }
        for (spelling, names) in meant {
            let is_free = self
                .entries
                .get(&spelling)
                .is_none_or(|known| spelling.len() == 1 && !known.is_value);
            if let ([name], true) = (&names[..], is_free) {
                *self.entry(&spelling) = Entry { is_a_guess: true, ..self.entry(name).clone() };
            }
        }
    }

    fn name(&mut self, spelling: &str) -> &mut Entry {
        let entry = self.entry(spelling);
        entry.sense = Sense::Name;
        entry
    }

    fn entry(&mut self, spelling: &str) -> &mut Entry {
        let key = lower(spelling);
        self.lengths.insert(key.len());
        self.entries.entry(key.clone()).or_insert(Entry { key, ..Entry::default() })
    }

    pub(super) fn longest(&self, text: &str) -> Option<usize> {
        let is_known = |length: &usize| {
            text.split_at_checked(*length).is_some_and(|(name, after)| {
                !(name.ends_with(is_letter) && after.starts_with(is_letter))
                    && self.entries.contains_key(name)
            })
        };
        self.lengths.iter().rev().copied().find(is_known)
    }
}
