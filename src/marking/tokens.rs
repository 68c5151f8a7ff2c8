//! Cuts an answer into words and signs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{self, has};
use crate::puzzle::{Puzzle, plain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Open,
    Close,
    Comma,
    /// `:` or `=`.
    Colon,
    Bar,
    /// The end of a sentence.
    Stop,
    Line,
    /// A dash, or the part of an arrow before its label.
    Shaft,
    Arrow,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    /// In lower case, and one for all synonyms.
    pub key: &'t str,
    /// Where it begins in the text.
    pub at: usize,
    pub is_spaced: bool,
}

impl Token<'_> {
    pub fn says_something(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number)
    }

    pub fn is_link(&self) -> bool {
        matches!(self.kind, Kind::Shaft | Kind::Arrow)
    }

    pub fn is_in(&self, list: &str) -> bool {
        self.kind == Kind::Word && has(list, self.key)
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }
}

/// An answer in plain characters.
pub struct Typed {
    pub text: String,
    lower: String,
}

impl Typed {
    pub fn new(typed: &str) -> Self {
        // Made plain, a circled step number would run into the state after it.
        let text = if typed.is_ascii() {
            typed.trim().to_owned()
        } else {
            plain(&typed.replace(|c| matches!(c, '⓪' | '①'..='⒛'), "\n"))
        };
        Self {
            lower: text.to_ascii_lowercase(),
            text,
        }
    }

    pub fn points_left(&self) -> bool {
        self.text.contains(['<', '←', '⇐', '⟵', '⟸', '⬅']) && !self.text.contains(['>', '→'])
    }

    pub fn prompts(&self) -> usize {
        self.lower.matches(words::PROMPT).count()
    }

    pub fn under(&self, tokens: &[Token]) -> &str {
        match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => &self.text[first.at..last.at + last.text.len()],
            _ => "",
        }
    }

    /// For a message.
    pub fn quote(&self, tokens: &[Token]) -> String {
        let first = tokens.iter().position(Token::says_something).unwrap_or(0);
        let end = tokens
            .iter()
            .rposition(Token::says_something)
            .map_or(0, |last| last + 1);
        self.under(&tokens[first..end]).chars().take(40).collect()
    }
}

fn is_arrow_part(c: char) -> bool {
    is_dash(c)
        || matches!(c, '>' | '<' | '←'..='⇿' | '➔'..='➾' | '⟰'..='⟿' | '⤀'..='⥿' | '⬅'..='⬍' | '⮕' | '》' | '\u{fe0f}')
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '=' | '~' | '—' | '–' | '−' | '─')
}

/// Scripts from here on are written without spaces.
const FIRST_UNSPACED: char = '\u{2e80}';

/// The names of one puzzle, and the words of all.
#[derive(Default)]
pub struct Lexicon {
    keys: FxHashMap<String, String>,
    /// The lengths of the spellings that begin with each character, longest first.
    lengths: FxHashMap<char, Vec<usize>>,
    /// Signs that are values in this puzzle.
    signs: FxHashSet<char>,
    has_negatives: bool,
}

impl Lexicon {
    pub fn new(puzzle: &dyn Puzzle) -> Self {
        let (mut lexicon, schema) = (Self::default(), puzzle.schema());
        let lists = [
            words::FILLERS,
            words::LINKS,
            words::CLOSERS,
            words::STEPS,
            words::UNITS,
            words::MEASURES,
            words::NAMES_THE_START,
            words::NAMES_THE_GOAL,
            words::FAILURES,
            words::NEGATIONS,
        ];
        for word in lists
            .iter()
            .chain(&words::BANKS)
            .flat_map(|list| list.split(' '))
        {
            lexicon.add(word, word);
        }
        words::DENIALS
            .split(',')
            .for_each(|denial| lexicon.add(denial, "unsolvable"));
        lexicon.add(words::PROMPT, words::PROMPT);
        for (key, spellings) in words::SYNONYMS.iter().chain(puzzle.lesson().nicknames()) {
            spellings
                .split(' ')
                .for_each(|spelling| lexicon.add(spelling, key));
        }
        for info in &schema.fields {
            if schema.names.is_none() {
                lexicon.add(&info.name, &info.name);
            }
            lexicon.has_negatives |= *info.range.start() < 0;
            lexicon
                .signs
                .extend("*#□".chars().filter(|_| info.has_blank));
            for choice in &info.choices {
                let unabridged = choice.unabridged.as_deref();
                for name in [choice.symbol.as_str()]
                    .into_iter()
                    .chain(choice.name.both())
                    .chain(unabridged)
                {
                    lexicon.add(name, name);
                }
                lexicon.signs.extend(choice.symbol.parse::<char>());
            }
        }
        let members = schema
            .sides
            .iter()
            .flat_map(|sides| &sides.members)
            .map(|member| &member.name);
        for [en, zh] in members
            .chain(schema.facts.iter().map(|fact| &fact.name))
            .map(|name| name.both())
        {
            lexicon.add(zh, en);
            lexicon.add(en, en);
        }
        lexicon
    }

    fn add(&mut self, spelling: &str, key: &str) {
        let spelling = plain(spelling).to_ascii_lowercase();
        let Some(first) = spelling.chars().next() else {
            return;
        };
        let lengths = self.lengths.entry(first).or_default();
        if let Err(at) = lengths.binary_search_by(|length| spelling.len().cmp(length)) {
            lengths.insert(at, spelling.len());
        }
        self.keys.insert(spelling, plain(key).to_ascii_lowercase());
    }

    fn is_letter(&self, c: char) -> bool {
        c == '_' || (c.is_alphanumeric() && c < FIRST_UNSPACED) || self.signs.contains(&c)
    }

    /// The length and key of the longest name that `rest` begins with.
    fn longest(&self, rest: &str, first: char) -> Option<(usize, &str)> {
        self.lengths.get(&first)?.iter().find_map(|&length| {
            let (name, after) = rest.split_at_checked(length)?;
            let is_cut =
                name.ends_with(|c| self.is_letter(c)) && after.starts_with(|c| self.is_letter(c));
            if is_cut {
                None
            } else {
                Some((length, self.keys.get(name)?.as_str()))
            }
        })
    }

    pub fn tokens<'t>(&'t self, typed: &'t Typed) -> Vec<Token<'t>> {
        let (mut tokens, mut at, mut is_spaced) = (Vec::<Token>::new(), 0, false);
        while let Some(first) = typed.lower[at..].chars().next() {
            let rest = &typed.lower[at..];
            let run = |from: usize, is_part: &dyn Fn(char) -> bool| {
                rest[from..]
                    .find(|c| !is_part(c))
                    .map_or(rest.len(), |length| from + length)
            };
            let digit_at = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
            let before = tokens.last().map_or(Kind::Line, |token| token.kind);
            let is_sign = self.has_negatives
                && first == '-'
                && digit_at(1)
                && (is_spaced || !matches!(before, Kind::Word | Kind::Number | Kind::Close));
            let digits = run(0, &|c| c.is_ascii_digit());
            let is_decimal = digits > 0
                && before != Kind::Line
                && rest[digits..].starts_with('.')
                && digit_at(digits + 1);
            let name = self
                .longest(rest, first)
                .filter(|&(length, _)| !is_decimal || length > digits);
            let (kind, length) = match (name, first) {
                (Some((length, _)), _) => (Kind::Word, length),
                _ if is_sign || self.is_letter(first) => (
                    Kind::Word,
                    run(
                        if is_decimal {
                            digits + 1
                        } else {
                            first.len_utf8()
                        },
                        &|c| self.is_letter(c),
                    ),
                ),
                _ if is_arrow_part(first) => {
                    let length = run(0, &|c| is_arrow_part(c));
                    let length = length
                        - usize::from(
                            self.has_negatives
                                && length > 1
                                && rest[..length].ends_with('-')
                                && digit_at(length),
                        );
                    match &rest[..length] {
                        "=" => (Kind::Colon, length),
                        dashes if dashes.chars().all(is_dash) => (Kind::Shaft, length),
                        _ => (Kind::Arrow, length),
                    }
                }
                (_, '(' | '[' | '{' | '【' | '〈') => (Kind::Open, first.len_utf8()),
                (_, ')' | ']' | '}' | '】' | '〉') => (Kind::Close, first.len_utf8()),
                (_, ',' | '、' | '/' | '+' | '&') => (Kind::Comma, first.len_utf8()),
                (_, ':') => (Kind::Colon, 1),
                (_, '|') => (Kind::Bar, run(0, &|c| c == '|')),
                (_, '.' | '。' | ';' | '!' | '?') => (Kind::Stop, first.len_utf8()),
                (_, '\n' | '\r') => (Kind::Line, run(0, &|c| c == '\n' || c == '\r')),
                _ if first.is_alphanumeric() => (Kind::Word, first.len_utf8()),
                _ => {
                    (at, is_spaced) = (at + first.len_utf8(), true);
                    continue;
                }
            };
            let key = name.map_or(&rest[..length], |(_, key)| key);
            let kind = if kind == Kind::Word && key.parse::<i64>().is_ok() {
                Kind::Number
            } else {
                kind
            };
            let is_bullet =
                kind == Kind::Shaft && before == Kind::Line && rest[length..].starts_with(' ');
            if !is_bullet {
                tokens.push(Token {
                    kind,
                    text: &typed.text[at..at + length],
                    key,
                    at,
                    is_spaced,
                });
            }
            (at, is_spaced) = (at + length, false);
        }
        tokens
    }
}
