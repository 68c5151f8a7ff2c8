//! The signs that people type between names: arrows, dashes, commas, brackets and quotation marks.
//!
//! Graphs and answers are both cut by these rules. Nothing is cut within quotation marks or
//! brackets. Full-width forms are made narrow beforehand, by [`plain`](crate::puzzle::plain).

use std::ops::Range;

use crate::error::{Error, invalid};

const QUOTES: [[char; 2]; 4] = [['"', '"'], ['\'', '\''], ['“', '”'], ['‘', '’']];
const DASHES: &str = "-—–−─━═";
const HEADS_FORTH: &str = ">》→⇒⟶➔➜➡▶►⮕↔⇄⟷⇔";
const HEADS_BACK: &str = "<←⇐⟵⬅↔⇄⟷⇔";
const LONGEST_ENTITY: usize = 10;

/// What stands between two names.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    Forth,
    Back,
    /// A dash, or an arrow with two heads.
    Both,
    /// A hyphen with no spaces around it, which may be part of a name.
    Hyphen,
    Colon,
    Space,
}

/// Whether the sign can be the shaft of an arrow.
pub fn is_dash(c: char) -> bool {
    DASHES.contains(c) || matches!(c, '=' | '~')
}

pub fn is_arrow_part(c: char) -> bool {
    is_dash(c)
        || matches!(c, '>' | '<' | '》' | '▶' | '►' | '⮕' | '\u{fe0f}')
        || matches!(c, '←'..='⇿' | '➔'..='➾' | '⟰'..='⟿' | '⤀'..='⥿' | '⬅'..='⬍')
}

/// Each arrow and dash, with the byte where it begins and the byte after it.
pub fn joints(text: &str) -> Vec<(usize, usize, Joint)> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, c) in outside(text)
        .filter(|&(at, c)| is_arrow_part(c) && (c != '》' || text[..at].ends_with(is_dash)))
    {
        let begin = runs.pop_if(|run| run.end == at).map_or(at, |run| run.start);
        runs.push(begin..at + c.len_utf8());
    }
    let classify = |Range { start, end }: Range<usize>| {
        let run = &text[start..end];
        let has = |signs: &str| run.contains(|c| signs.contains(c));
        let is_spaced = text[..start].ends_with(' ') && text[end..].starts_with(' ');
        let joint = match (has(HEADS_FORTH), has(HEADS_BACK)) {
            (true, false) => Joint::Forth,
            (false, true) => Joint::Back,
            (false, false) if run.contains(|c| !DASHES.contains(c)) => return None,
            (false, false) if matches!(run, "-" | "−") && !is_spaced => Joint::Hyphen,
            _ => Joint::Both,
        };
        Some((start, end, joint))
    };
    runs.into_iter().filter_map(classify).collect()
}

/// Whether the text has an arrow, or a dash that is no hyphen.
pub fn has_joint(text: &str) -> bool {
    joints(text).iter().any(|&(.., joint)| joint != Joint::Hyphen)
}

/// `name` is all but the semicolon, as in `&gt` or `&#62`. Mermaid writes `#gt` and `#62`.
fn entity(name: &str) -> Option<char> {
    Some(match name.trim_start_matches(['&', '#']) {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => ' ',
        "rarr" => '→',
        "larr" => '←',
        _ => {
            let (_, code) = name.split_once('#')?;
            let (digits, radix) = code.strip_prefix(['x', 'X']).map_or((code, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
    })
}

/// Replaces HTML's entities, which begin with one of `marks`.
pub fn without_entities(mut rest: &str, marks: &[char]) -> String {
    let mut text = String::new();
    while let Some(at) = rest.find(marks) {
        text += &rest[..at];
        rest = &rest[at..];
        let end = rest.bytes().take(LONGEST_ENTITY + 1).position(|byte| byte == b';');
        let found = end.and_then(|end| Some((entity(&rest[..end])?, end)));
        let (meant, end) = found.unwrap_or((char::from(rest.as_bytes()[0]), 0));
        text.push(meant);
        rest = &rest[end + 1..];
    }
    text + rest
}

/// The characters that stand outside quotation marks and brackets, and the opening brackets.
pub fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut closing, mut follows_word) = (0_usize, None, false);
    text.char_indices().filter(move |&(_, c)| {
        let is_outside = depth == 0 && closing.is_none();
        // An apostrophe, as in Xi'an or S', opens nothing.
        let quote = QUOTES.iter().find(|[open, _]| *open == c && !follows_word);
        follows_word = c.is_alphanumeric() || (c == '\'' && follows_word);
        match (closing, quote, c) {
            (Some(end), ..) => closing = (c != end).then_some(end),
            (None, Some(&[_, end]), _) => closing = Some(end),
            (None, None, '(' | '[' | '{') => depth += 1,
            (None, None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_outside && closing.is_none()
    })
}

/// The parts that hold something, with the spaces around them.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut begin = 0;
    for (at, c) in outside(text).filter(|&(_, c)| is_separator(c)) {
        parts.push(&text[begin..at]);
        begin = at + c.len_utf8();
    }
    parts.push(&text[begin..]);
    parts.retain(|part| !part.trim().is_empty());
    parts
}

pub fn is_a_comma(c: char) -> bool {
    matches!(c, ',' | ';' | '、')
}

pub fn at_commas(text: &str) -> Vec<&str> {
    split(text, is_a_comma)
}

/// What stands between the marks, if the whole text is within one pair of them.
fn within<'a>(text: &'a str, pairs: &[[char; 2]]) -> Option<&'a str> {
    let text = text.trim();
    let inner =
        pairs.iter().find_map(|[open, close]| text.strip_prefix(*open)?.strip_suffix(*close))?;
    outside(text).all(|(at, _)| at == 0).then_some(inner)
}

pub fn in_quotes(text: &str) -> Option<&str> {
    within(text, &QUOTES)
}

pub fn in_parentheses(text: &str) -> Option<&str> {
    within(text, &[['(', ')']])
}

pub fn in_list_brackets(text: &str) -> Option<&str> {
    within(text, &[['[', ']'], ['{', '}']])
}

pub fn in_brackets(text: &str) -> Option<&str> {
    in_parentheses(text).or(in_list_brackets(text))
}

pub fn unquoted(text: &str) -> &str {
    in_quotes(text).unwrap_or(text.trim())
}

/// What stands before and after the first colon.
pub fn at_colon(text: &str) -> Option<(&str, &str)> {
    let (at, _) = outside(text).find(|&(_, c)| c == ':')?;
    Some((text[..at].trim(), text[at + 1..].trim()))
}

/// Where the first `mark` is that no backslash escapes.
pub fn find_unescaped(text: &str, mark: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|c| {
        let ends = c == mark && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    })
}

pub fn never_closed(mark: &str) -> Error {
    invalid!("this {mark} is never closed", "这里的 {mark} 没有闭合")
}

pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// As much of the first line as a message quotes.
pub fn excerpt(text: &str) -> String {
    text.lines().next().unwrap_or_default().trim().chars().take(60).collect()
}
