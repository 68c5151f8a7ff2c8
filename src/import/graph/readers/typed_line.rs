//! One typed line of edges, cut into its parts: `S -> A: 1`, `S-A 1`, `S A {'weight': 1}` or `S: A(1), B(4)`.

use crate::import::graph::headings::names_a_cost;
use crate::import::graph::numbers::{is_a_cost, split_unit};
use crate::import::graph::value::{Edge, Way};
use crate::import::signs::{self, Joint, at_commas, has_joint, joints};

pub struct TypedEdge<'a> {
    pub from: &'a str,
    pub joint: Joint,
    /// With its cost, unless that stands apart.
    pub to: &'a str,
    pub cost: Option<&'a str>,
}

#[derive(Default)]
pub struct TypedLine<'a> {
    pub row: usize,
    pub text: &'a str,
    pub edges: Vec<TypedEdge<'a>>,
    /// A node with no edges out of it, as in `G:`.
    pub lone: Option<&'a str>,
    /// As in `1 -> 2, 3`, where the last number could be a node or a cost.
    pub is_in_doubt: bool,
}

/// The number in `3`, `(3)`, `: 3 km` or `[cost = 3]`.
fn cost_in(text: &str) -> Option<&str> {
    let is_filler = |c: char| c.is_whitespace() || ":=".contains(c);
    let text = text.trim_matches(is_filler);
    let text = signs::in_brackets(text).unwrap_or(text);
    let (word, number) = text.split_at(text.find(|c: char| !c.is_alphabetic() && !is_filler(c))?);
    let word = word.trim_matches(is_filler);
    let word = word.strip_prefix("with ").unwrap_or(word);
    let is_one = split_unit(number).is_some_and(|(digits, _)| !digits.contains(' '));
    (is_one && (word.is_empty() || word == "w" || (names_a_cost(word) && !word.contains(' '))))
        .then_some(number.trim())
}

/// A name, and the cost or the dict of attributes after it.
pub fn split_cost(text: &str) -> Option<(&str, &str)> {
    const MOST_WORDS: usize = 20;
    let text = text.trim();
    let breaks = signs::outside(text)
        .filter(|&(at, c)| at > 0 && (c.is_whitespace() || ":=([{".contains(c)));
    breaks.take(MOST_WORDS).find_map(|(at, _)| {
        let (name, rest) = text.split_at(at);
        let is_a_dict = rest.starts_with('{') && (rest.contains(':') || rest == "{}");
        is_a_dict.then_some(rest).or_else(|| cost_in(rest)).map(|cost| (name.trim(), cost))
    })
}

impl<'a> TypedLine<'a> {
    fn push(&mut self, from: &'a str, joint: Joint, to: &'a str, cost: Option<&'a str>) {
        self.edges.push(TypedEdge { from: from.trim(), joint, to: to.trim(), cost });
    }

    fn add(&mut self, from: &'a str, joint: Joint, to: &'a str) {
        // A pair, as in (A, 1), unless the nodes themselves are pairs.
        let pair = signs::in_parentheses(to).filter(|_| !from.trim().ends_with(')')).map(at_commas);
        match pair.as_deref() {
            Some(&[to, cost]) if !is_a_cost(to) || joint == Joint::Colon => {
                self.push(from, joint, to, Some(cost))
            }
            _ => self.push(from, joint, to, None),
        }
    }

    /// What follows the last joint: one node or several, each with or without a cost.
    fn add_targets(&mut self, from: &'a str, joint: Joint, text: &'a str) {
        let is_a_list = !from.trim().ends_with([']', '}']);
        let text = signs::in_list_brackets(text).filter(|_| is_a_list).unwrap_or(text);
        let parts = at_commas(text);
        match parts[..] {
            [to, cost] if is_a_cost(to) && is_a_cost(cost) && !to.trim().contains(' ') => {
                self.is_in_doubt = true
            }
            // A decimal comma.
            [to, digits]
                if digits.starts_with(|c: char| c.is_ascii_digit())
                    && split_cost(to).is_some()
                    && split_cost(digits).is_none() =>
            {
                return self.add(from, joint, text);
            }
            [to, cost] if cost_in(cost).is_some() => {
                return self.push(from, joint, to, cost_in(cost));
            }
            _ => {}
        }
        parts.into_iter().for_each(|to| self.add(from, joint, to));
    }

    /// As in `S: A B`, `S: A(1) B(4)` or `S: A 1 B 4`.
    fn add_spaced_targets(&mut self, from: &'a str, parts: Vec<&'a str>) {
        self.is_in_doubt =
            parts.len().is_multiple_of(2) && parts.iter().all(|part| is_a_cost(part));
        for part in parts {
            match self.edges.last_mut() {
                Some(last)
                    if !is_a_cost(last.to) && last.cost.is_none() && cost_in(part).is_some() =>
                {
                    last.cost = cost_in(part)
                }
                _ => self.add(from, Joint::Colon, part),
            }
        }
    }

    /// As in `S -3-> A` or `S -- 3 -- A`.
    fn add_labelled(&mut self, text: &'a str, all: &[(usize, usize, Joint)]) -> Option<()> {
        let &[(begin, after, first @ (Joint::Hyphen | Joint::Both)), (before, end, last)] = all
        else {
            return None;
        };
        let (from, label, to) = (&text[..begin], &text[after..before], &text[end..]);
        let is_spaced = from.ends_with(' ');
        let is_a_label = if is_a_cost(from) || is_a_cost(to) {
            is_spaced && !label.starts_with(' ') || (first == Joint::Both && last == Joint::Forth)
        } else {
            is_spaced || first == Joint::Both || last == Joint::Hyphen
        };
        let cost = Some(cost_in(label).filter(|_| is_a_label)?);
        let joint = if last == Joint::Hyphen { Joint::Both } else { last };
        self.push(from, joint, to, cost);
        Some(())
    }

    fn add_joined(&mut self, text: &'a str) {
        let mut all = joints(text);
        if self.add_labelled(text, &all).is_some() {
            return;
        }
        if has_joint(text) {
            all.retain(|&(.., joint)| joint != Joint::Hyphen);
        }
        let mut from = &text[..all[0].0];
        // In A-B-3 the last part is a cost, and in 1-2-3 it may be.
        if let [(_, after, joint), (before, end, _)] = all[..]
            && is_a_cost(&text[end..])
        {
            let to = text[after..before].trim();
            self.is_in_doubt = is_a_cost(from) && is_a_cost(to);
            if !is_a_cost(to) {
                return self.push(from, joint, to, Some(text[end..].trim()));
            }
        }
        let costs_may_follow = split_cost(from).is_none();
        for (&(_, end, joint), &(next, ..)) in all.iter().zip(&all[1..]) {
            let to = &text[end..next];
            self.add(from, joint, to);
            from = split_cost(to).filter(|_| costs_may_follow).map_or(to, |(name, _)| name);
        }
        let (_, end, joint) = all[all.len() - 1];
        self.add_targets(from, joint, &text[end..]);
    }

    /// `splits_at_hyphens` is for a file in which no other sign joins the names.
    pub fn parse(text: &'a str, splits_at_hyphens: bool, names_have_spaces: bool) -> Self {
        let mut line = Self { text, ..Self::default() };
        let is_joined =
            |text: &str| has_joint(text) || (splits_at_hyphens && !joints(text).is_empty());
        let parts = at_commas(text);
        if parts.iter().all(|part| is_joined(part)) {
            parts.into_iter().for_each(|part| line.add_joined(part));
        } else if is_joined(text) {
            line.add_joined(text);
        } else if let Some((from, rest)) = adjacency(text) {
            let spaced = signs::split(rest, char::is_whitespace);
            line.lone = Some(from);
            if names_have_spaces || spaced.len() < 2 || at_commas(rest).len() > 1 {
                line.add_targets(from, Joint::Colon, rest)
            } else {
                line.add_spaced_targets(from, spaced)
            }
        } else if let Some((at, _)) = signs::outside(text).find(|(_, c)| c.is_whitespace()) {
            line.add(&text[..at], Joint::Space, &text[at..]);
        }
        line
    }
}

/// The node before a colon, and the list after it. In `S A: 1` the colon stands before a cost.
pub fn adjacency(text: &str) -> Option<(&str, &str)> {
    signs::at_colon(text).filter(|(from, rest)| !(from.contains(' ') && is_a_cost(rest)))
}

/// Whether the name stands for no neighbour at all.
pub fn is_nobody(name: &str) -> bool {
    ["none", "null", "nil", "无", "空", "∅", "^"].contains(&&*name.trim().to_lowercase())
}

/// The edge that a joint makes between the names before and after it.
pub fn joined([before, after]: [usize; 2], joint: Joint, row: usize) -> Edge {
    let way = match joint {
        Joint::Back => return Edge::new(after, before, Way::Forth, row),
        Joint::Forth => Way::Forth,
        Joint::Both | Joint::Hyphen => Way::Both,
        Joint::Colon => Way::Listed,
        Joint::Space => Way::Unsaid,
    };
    Edge::new(before, after, way, row)
}

pub fn without_bullet(line: &str) -> &str {
    let is_bullet = |word: &str| {
        let number = word.strip_suffix(['.', ')']);
        ["-", "*", "•", "·"].contains(&word)
            || number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let line =
        line.split_once(' ').filter(|(first, _)| is_bullet(first)).map_or(line, |(_, rest)| rest);
    line.trim().trim_end_matches([';', ',', '。'])
}
