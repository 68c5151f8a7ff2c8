//! The tokens of DOT.

use std::borrow::Cow;

use crate::error::{Error, Result, invalid};
use crate::import::graph::readers::drawing::markup::without_tags;
use crate::import::signs::{find_unescaped, never_closed, single_spaced, without_entities};
use crate::message::say;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Bare,
    Quoted,
    Html,
    /// A keyword, in small letters, or a sign.
    Syntax,
    #[default]
    End,
}

#[derive(Default)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without its quotes or outer brackets.
    pub text: Cow<'a, str>,
    pub row: usize,
    pub follows_space: bool,
}

impl Token<'_> {
    pub fn is(&self, syntax: &str) -> bool {
        self.kind == Kind::Syntax && self.text == syntax
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Bare | Kind::Quoted | Kind::Html)
    }

    /// As a node's id. An empty one is allowed, and often anchors the arrow to the start.
    pub fn id(&self) -> Cow<'_, str> {
        match self.kind {
            Kind::Bare => Cow::Borrowed(&self.text),
            _ if self.text.trim().is_empty() => "\"\"".into(),
            _ => self.text.replace("\\\"", "\"").replace("\\n", " ").into(),
        }
    }

    /// As a label shows it, on one line. `\N` is left for the node to fill in.
    pub fn shown(&self) -> Cow<'_, str> {
        let text = match self.kind {
            Kind::Html => without_tags(&self.text),
            Kind::Quoted => {
                let unescaped = |part: &str| {
                    part.replace("\\\"", "\"")
                        .replace("\\n", " ")
                        .replace("\\l", " ")
                        .replace("\\r", " ")
                };
                self.text.split("\\\\").map(unescaped).collect::<Vec<_>>().join("\\")
            }
            _ => return Cow::Borrowed(&self.text),
        };
        single_spaced(&without_entities(&text, &['&'])).into()
    }
}

#[derive(Default)]
pub struct Lexer<'a> {
    rest: &'a str,
    row: usize,
}

/// Wider than Graphviz, which splits `1a` in two and refuses `a.b`.
fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || (!c.is_ascii() && !c.is_whitespace())
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, row: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.row += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn unclosed(&self, mark: &str) -> Error {
        never_closed(mark).at_row(self.row)
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let blanks = |c: char| c.is_whitespace() || c == '\u{feff}';
            self.take(self.rest.len() - self.rest.trim_start_matches(blanks).len());
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.take(comment.find("*/").ok_or_else(|| self.unclosed("/*"))? + 4);
            } else {
                return Ok(());
            }
        }
    }

    /// With the strings that `+` joins to it.
    fn quoted(&mut self) -> Result<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        loop {
            let end = find_unescaped(&self.rest[1..], '"').ok_or_else(|| self.unclosed("\""))? + 1;
            match &self.take(end + 1)[1..end] {
                part if part.contains("\\\n") => text.to_mut().push_str(&part.replace("\\\n", "")),
                part => text += part,
            }
            let before = (self.rest, self.row);
            self.skip_blanks()?;
            if self.rest.starts_with('+') {
                self.take(1);
                self.skip_blanks()?;
                if self.rest.starts_with('"') {
                    continue;
                }
            }
            (self.rest, self.row) = before;
            return Ok(text);
        }
    }

    fn html(&mut self) -> Result<&'a str> {
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            depth == 0
        });
        let end = end.ok_or_else(|| self.unclosed("<"))?;
        Ok(&self.take(end + 1)[1..end])
    }

    fn bare(&mut self) -> Result<(Kind, Cow<'a, str>)> {
        let sign = usize::from(self.rest.starts_with('-'));
        let length =
            self.rest[sign..].find(|c| !is_name_part(c)).map_or(self.rest.len(), |at| at + sign);
        let word = self.take(length);
        // Graphviz would read `A-1` as the nodes A and -1.
        if self.rest.strip_prefix('-').is_some_and(|after| after.starts_with(is_name_part)) {
            return Err(invalid!(
                "a lone hyphen follows '{word}'",
                "“{word}”后面有一个单独的连字符"
            )
            .remedy(say!(
                "put a name with a hyphen in quotes, and write an edge as -> or --",
                "带连字符的名称请加引号，边请写作 -> 或 --"
            ))
            .at_row(self.row));
        }
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        Ok(keyword.map_or((Kind::Bare, word.into()), |keyword| (Kind::Syntax, keyword.into())))
    }

    pub fn token(&mut self) -> Result<Token<'a>> {
        let before = self.rest.len();
        self.skip_blanks()?;
        let (row, follows_space) = (self.row, self.rest.len() < before);
        let mut chars = self.rest.chars();
        let (kind, text) = match (chars.next(), chars.next()) {
            (None, _) => (Kind::End, "".into()),
            (Some('"'), _) => (Kind::Quoted, self.quoted()?),
            (Some('<'), next) if next != Some('-') => (Kind::Html, self.html()?.into()),
            (Some('-'), Some('>' | '-')) => (Kind::Syntax, self.take(2).into()),
            (Some(first), next)
                if is_name_part(first) || (first == '-' && next.is_some_and(is_name_part)) =>
            {
                self.bare()?
            }
            (Some(sign), _) => (Kind::Syntax, self.take(sign.len_utf8()).into()),
        };
        Ok(Token { kind, text, row, follows_space })
    }
}
