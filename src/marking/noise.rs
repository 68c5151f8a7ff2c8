//! Takes step numbers and counts out of an answer, and finds the claim that there is no solution.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::words;

/// A number in a place where it may count steps, with the tokens that go with it.
fn counter(tokens: &[Token], at: usize, fields: usize) -> Option<(i64, Range<usize>)> {
    let kind = |at: usize| tokens.get(at).map_or(Kind::Line, |token| token.kind);
    let number = tokens[at]
        .text
        .parse()
        .ok()
        .filter(|_| tokens[at].text.len() == 1 || !tokens[at].text.starts_with('0'))?;
    let (before, after) = (kind(at.wrapping_sub(1)), kind(at + 1));
    let begins_line =
        before == Kind::Line || (before == Kind::Bar && kind(at.wrapping_sub(2)) == Kind::Line);
    let next = tokens.get(at + 1);
    let is_followed = kind(at + 2) != Kind::Line;
    let line = || {
        tokens[at..]
            .iter()
            .take_while(|token| token.kind != Kind::Line)
            .filter(|token| token.says_something())
    };
    match after {
        Kind::Close if before == Kind::Open => (fields > 1).then(|| (number, at - 1..at + 2)),
        Kind::Close if begins_line => Some((number, at..at + 2)),
        Kind::Stop | Kind::Colon if is_followed && next?.text != ";" => Some((number, at..at + 2)),
        Kind::Comma if begins_line && next?.text == "、" => Some((number, at..at + 2)),
        Kind::Bar if begins_line => Some((number, at..at + 2)),
        Kind::Open | Kind::Number | Kind::Word
            if begins_line
                && next?.is_spaced
                && (line().count() != fields || line().any(|token| token.text.len() >= fields)) =>
        {
            Some((number, at..at + 1))
        }
        _ => None,
    }
}

/// Such numbers are step numbers only where they count up.
fn counters(tokens: &[Token], fields: usize) -> Vec<Range<usize>> {
    let numbers = (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Number);
    let all: Vec<_> = numbers
        .filter_map(|at| counter(tokens, at, fields))
        .collect();
    let sign = |span: &Range<usize>| {
        (
            span.len(),
            (span.len() > 1).then(|| tokens[span.end - 1].text),
        )
    };
    let series = all.chunk_by(|a, b| a.0.checked_add(1) == Some(b.0) && sign(&a.1) == sign(&b.1));
    let counts_up = |series: &&[(i64, Range<usize>)]| match series {
        [(_, span)] => span.start == 0 && sign(span).1 == Some("."),
        _ => series[0].0 <= 1 && (series.len() > 2 || series[0].1.len() > 1),
    };
    series
        .filter(counts_up)
        .flatten()
        .map(|(_, span)| span.clone())
        .collect()
}

/// How many tokens from `at` on are a step's label or a count.
fn label_or_count(tokens: &[Token], at: usize, fields: usize) -> usize {
    let kind = |at: usize| tokens.get(at).map_or(Kind::Line, |token| token.kind);
    let is_in = |at: usize, list| tokens.get(at).is_some_and(|token| token.is_in(list));
    let with_colon = |length: usize| length + usize::from(kind(at + length) == Kind::Colon);
    let token = &tokens[at];
    let stem = token.key.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_amount = |at: usize| {
        tokens.get(at).is_some_and(|token| {
            token.key.starts_with(|c: char| c.is_ascii_digit())
                && (token.kind == Kind::Number || token.key.contains('.'))
        })
    };
    if token.key == "第" && kind(at + 1) == Kind::Number && is_in(at + 2, words::UNITS) {
        with_colon(3)
    } else if token.is_in(words::STEPS)
        && kind(at + 1) == Kind::Number
        && (kind(at + 2) == Kind::Colon || (fields > 1 && token.is_in("step 步骤")))
    {
        with_colon(2)
    } else if stem != token.key
        && (stem == "s" || words::has(words::STEPS, stem))
        && matches!(kind(at + 1), Kind::Open | Kind::Colon)
    {
        with_colon(1)
    } else if is_amount(at)
        && is_in(at + 1, words::UNITS)
        && kind(at + 2) != Kind::Colon
        && !matches!(kind(at.wrapping_sub(1)), Kind::Arrow)
    {
        2
    } else if token.is_in(words::MEASURES) && is_amount(at + with_colon(1)) {
        let end = at + with_colon(1) + 1;
        let goes_on = matches!(kind(end), Kind::Number | Kind::Arrow | Kind::Shaft)
            || (matches!(kind(end), Kind::Comma | Kind::Line)
                && kind(end + 1) == Kind::Number
                && token.is_in("steps moves states nodes"));
        if goes_on {
            0
        } else {
            end - at + usize::from(is_in(end, words::UNITS))
        }
    } else {
        0
    }
}

/// Each thing taken out leaves the end of a sentence.
pub fn without_numbering<'t>(tokens: &[Token<'t>], fields: usize) -> Vec<Token<'t>> {
    let mut counters = counters(tokens, fields).into_iter().peekable();
    let (mut kept, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while at < tokens.len() {
        while counters.next_if(|span| span.start < at).is_some() {}
        let length = counters
            .next_if(|span| span.start == at)
            .map_or_else(|| label_or_count(tokens, at, fields), |span| span.len());
        kept.push(if length == 0 {
            tokens[at]
        } else {
            Token {
                kind: Kind::Stop,
                ..tokens[at]
            }
        });
        at += length.max(1);
    }
    kept
}

pub fn denies_a_solution(tokens: &[Token]) -> bool {
    let mut sentences = tokens.split(|token| !token.says_something());
    sentences.any(|sentence| match sentence {
        [.., before, _] if before.is_in(words::NEGATIONS) => false,
        [only] if only.is_in(words::FAILURES) => true,
        _ => sentence.iter().any(|token| token.key == "unsolvable"),
    })
}
