//! Parses assignments of Python's literals, of which JSON is a part. Nothing is run.
//!
//! The parsers of both that are at hand tell no value's line, and take no comments or `inf`.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::headings::{Keywords, is_an_end};
use super::unread::or_python_package;
use crate::error::{Error, Result, invalid, over_limit};
use crate::import::signs::{excerpt, find_unescaped};
use crate::message::say;

/// The parser recurses, as that of DOT does.
pub const MAX_NESTING: usize = 32;
const INFINITY: Keywords =
    Keywords("inf infinity infty mathinf npinf numpyinf sysmaxsize nan npnan");
/// Calls that only change the type of a container.
const CONVERSIONS: Keywords = Keywords(
    "list tuple set frozenset dict ordereddict array nparray numpyarray npmatrix float int",
);

#[derive(Clone)]
pub enum LiteralKind {
    Number(String),
    /// A string, or a name that has no value.
    Word(String),
    Truth(bool),
    /// `None`, or infinity.
    Nothing,
    /// A list or a set.
    List(Vec<Literal>),
    Tuple(Vec<Literal>),
    Dict(Vec<(Literal, Literal)>),
}

#[derive(Clone)]
pub struct Literal {
    pub line: usize,
    pub value: LiteralKind,
}

/// A value that stands alone has no name.
pub struct Binding {
    pub name: String,
    pub value: Literal,
}

pub fn is_a_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && text.chars().all(is_name_part)
}

/// The name before an `=`, without a type or a word such as `const`.
pub fn assigned_name(left: &str) -> Option<&str> {
    let left = left.split(':').next()?.trim();
    let name =
        ["const ", "let ", "var "].iter().fold(left, |name, word| name.trim_start_matches(word));
    is_a_name(name).then_some(name)
}

pub fn too_deep(row: usize) -> Error {
    over_limit!(
        "brackets nest deeper than the limit of {MAX_NESTING}",
        "括号的嵌套超过了 {MAX_NESTING} 层的上限"
    )
    .at_row(row)
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    line: usize,
    /// The numbers and strings that have names, and whether each has been used.
    constants: FxHashMap<&'a str, (LiteralKind, bool)>,
    is_undirected: bool,
}

impl<'a> Parser<'a> {
    fn advance(&mut self, length: usize) -> &'a str {
        let passed;
        (passed, self.rest) = self.rest.split_at(length);
        self.line += passed.matches('\n').count();
        passed
    }

    fn advance_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()))
    }

    /// The next sign, with a full-width one as its plain twin.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.advance_while(|c| c.is_whitespace() || c == '\\');
            if !self.rest.starts_with('#') && !self.rest.starts_with("//") {
                let next = self.rest.chars().next()?;
                return if "，：（）；＝".contains(next) {
                    next.nfkc().next()
                } else {
                    Some(next)
                };
            }
            self.advance_while(|c| c != '\n');
        }
    }

    fn take(&mut self, sign: char) -> bool {
        let is_there = self.peek() == Some(sign);
        if is_there {
            self.advance(self.rest.chars().next().map_or(0, char::len_utf8));
        }
        is_there
    }

    fn fault(&self) -> Error {
        let error = match excerpt(self.rest).as_str() {
            "" => invalid!(
                "the file ends before its brackets and quotation marks are closed",
                "括号或引号还没有闭合，文件就结束了"
            ),
            shown => invalid!("'{shown}' is not plain data", "“{shown}”不是单纯的数据").remedy(
                or_python_package(say!(
                    "nothing is run, so keep only dicts and lists, and check their commas \
             and brackets",
                    "本程序不运行代码，请只保留字典和列表，并检查逗号和括号"
                )),
            ),
        };
        error.at_row(self.line)
    }

    fn string(&mut self, open: char) -> Result<String> {
        let close = match open {
            '“' => '”',
            '‘' => '’',
            same => same,
        };
        let inner = &self.rest[open.len_utf8()..];
        let end = find_unescaped(inner, close).filter(|&end| !inner[..end].contains('\n'));
        let inner = &inner[..end.ok_or_else(|| self.fault())?];
        self.advance(open.len_utf8() + inner.len() + close.len_utf8());
        // Python's escapes are JSON's, but for the quotation marks.
        let as_json = || {
            format!("\"{}\"", inner.replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\""))
        };
        let unescaped = inner.contains('\\').then(|| serde_json::from_str(&as_json()).ok());
        Ok(unescaped.flatten().unwrap_or_else(|| inner.to_owned()))
    }

    /// What stands before `close`: the items, or the entries if they have keys.
    fn items(&mut self, close: char, depth: usize) -> Result<LiteralKind> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        while !self.take(close) {
            let item = self.value(depth + 1)?;
            // NumPy prints numbers and rows with no commas between them.
            let may_lack_comma = close == ']'
                && matches!(
                    item.value,
                    LiteralKind::Number(_) | LiteralKind::Nothing | LiteralKind::List(_)
                );
            if (close == '}' && self.take(':')) || (close == ')' && self.take('=')) {
                entries.push((item, self.value(depth + 1)?));
            } else {
                items.push(item);
            }
            let is_parted = self.take(',')
                || self.peek() == Some(close)
                || (may_lack_comma && self.starts_a_number_or_row());
            if !is_parted || (!items.is_empty() && !entries.is_empty()) {
                return Err(self.fault());
            }
        }
        Ok(match close {
            _ if !entries.is_empty() || (close == '}' && items.is_empty()) => {
                LiteralKind::Dict(entries)
            }
            ')' => LiteralKind::Tuple(items),
            _ => LiteralKind::List(items),
        })
    }

    fn starts_a_number_or_row(&self) -> bool {
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '[')
            || unsigned.starts_with("inf")
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<LiteralKind> {
        // The code of Russell and Norvig's book wraps its map in this.
        self.is_undirected |= name == "UndirectedGraph";
        Ok(match self.items(')', depth)? {
            LiteralKind::Tuple(items) if items.is_empty() => LiteralKind::List(items),
            LiteralKind::Tuple(mut items) if items.len() == 1 => match items.remove(0).value {
                LiteralKind::Word(word) if INFINITY.has(&word) => LiteralKind::Nothing,
                value => value,
            },
            LiteralKind::Tuple(_) => return Err(self.fault()),
            dict => dict,
        })
    }

    fn named(&mut self, depth: usize) -> Result<LiteralKind> {
        let before = self.rest;
        let name = self.advance_while(is_name_part);
        if self.rest.starts_with('(') {
            if !CONVERSIONS.has(name) && name != "UndirectedGraph" {
                self.rest = before;
                return Err(self.fault());
            }
            self.advance(1);
            return self.call(name, depth);
        }
        let is_a_key = self.rest.trim_start().starts_with('=');
        let constant =
            self.constants.get_mut(name).filter(|_| !is_a_key).map(|(value, is_used)| {
                *is_used = true;
                value.clone()
            });
        Ok(match name {
            "None" | "null" => LiteralKind::Nothing,
            "True" | "true" | "False" | "false" => LiteralKind::Truth(name.len() == 4),
            _ if INFINITY.has(name) => LiteralKind::Nothing,
            _ => constant.unwrap_or_else(|| LiteralKind::Word(name.to_owned())),
        })
    }

    fn value(&mut self, depth: usize) -> Result<Literal> {
        let first = self.peek().ok_or_else(|| self.fault())?;
        let line = self.line;
        let value = match first {
            _ if depth > MAX_NESTING => return Err(too_deep(line)),
            _ if self.take('[') => self.items(']', depth)?,
            _ if self.take('{') => self.items('}', depth)?,
            _ if self.take('(') => self.items(')', depth)?,
            _ if self.take('∞') => LiteralKind::Nothing,
            '"' | '\'' | '“' | '‘' => LiteralKind::Word(self.string(first)?),
            '0'..='9' | '-' | '.' => {
                let is_part = |c: char| c.is_ascii_alphanumeric() || ".-+_".contains(c);
                let length = self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len());
                let number = self.rest[..length].replace('_', "");
                number.parse::<f64>().map_err(|_| self.fault())?;
                self.advance(length);
                LiteralKind::Number(number)
            }
            _ if first.is_alphabetic() || first == '_' => self.named(depth)?,
            _ => return Err(self.fault()),
        };
        Ok(Literal { line, value })
    }

    /// Passes a docstring or an import, and says whether there was one.
    fn pass_preamble(&mut self) -> bool {
        let line = self.rest.lines().next().unwrap_or_default();
        let is_import =
            line.starts_with("import ") || (line.starts_with("from ") && line.contains(" import "));
        let docstring = ["\"\"\"", "'''"]
            .into_iter()
            .find_map(|marks| Some(self.rest.strip_prefix(marks)?.find(marks)? + 6));
        let length = docstring.or((is_import && !line.contains(';')).then_some(line.len()));
        length.map(|length| self.advance(length)).is_some()
    }

    /// Passes the left side of an assignment, and gives its name.
    fn target(&mut self) -> Option<&'a str> {
        let begin = self.rest.find(|c: char| c == '=' || c == '\n' || "{('\"".contains(c))?;
        let name =
            assigned_name(&self.rest[..begin]).filter(|_| self.rest[begin..].starts_with('='))?;
        self.advance(begin + 1);
        Some(name)
    }

    fn binding(&mut self) -> Result<Binding> {
        let name = self.target();
        let (before, line) = (self.rest, self.line);
        let value = self.value(0)?;
        let is_scalar = value.length().is_none();
        if name.is_none() && is_scalar {
            (self.rest, self.line) = (before, line);
            return Err(self.fault());
        }
        let end = self.line;
        let is_ended = self.take(';') || (name.is_none() && self.take(','));
        if !is_ended && self.peek().is_some() && self.line == end {
            return Err(self.fault());
        }
        if let Some(name) = name.filter(|_| is_scalar) {
            self.constants.insert(name, (value.value.clone(), false));
        }
        Ok(Binding { name: name.unwrap_or_default().to_owned(), value })
    }
}

/// The assignments, but for those of constants that others use.
pub fn parse(text: &str) -> Result<Vec<Binding>> {
    let mut parser = Parser { rest: text, line: 1, ..Parser::default() };
    let mut bindings = Vec::new();
    while parser.peek().is_some() {
        if !parser.pass_preamble() {
            bindings.push(parser.binding()?);
        }
    }
    let is_used = |name: &str| parser.constants.get(name).is_some_and(|(_, is_used)| *is_used);
    bindings.retain(|binding| !is_used(&binding.name) || is_an_end(&binding.name));
    if parser.is_undirected {
        let value = Literal { line: 1, value: LiteralKind::Truth(false) };
        bindings.push(Binding { name: "directed".to_owned(), value });
    }
    Ok(bindings)
}

/// One value, which stands on this line of a file.
pub fn parse_value(text: &str, line: usize) -> Result<Literal> {
    let mut parser = Parser { rest: text, line, ..Parser::default() };
    let value = parser.value(0)?;
    if parser.peek().is_none() { Ok(value) } else { Err(parser.fault()) }
}

impl Literal {
    /// Of a list, a set or a tuple.
    pub fn items(&self) -> Option<&[Self]> {
        match &self.value {
            LiteralKind::List(items) | LiteralKind::Tuple(items) => Some(items),
            _ => None,
        }
    }

    pub fn entries(&self) -> Option<&[(Self, Self)]> {
        match &self.value {
            LiteralKind::Dict(entries) => Some(entries),
            _ => None,
        }
    }

    /// Of any container.
    pub fn length(&self) -> Option<usize> {
        self.items().map(<[_]>::len).or(self.entries().map(<[_]>::len))
    }

    /// Of a number or a word.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            LiteralKind::Number(text) | LiteralKind::Word(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.value, LiteralKind::Number(_))
    }

    /// The first entry that has one of these keys.
    pub fn entry(&self, keys: Keywords) -> Option<&(Self, Self)> {
        self.entries()?.iter().find(|(key, _)| key.text().is_some_and(|key| keys.has(key)))
    }

    pub fn get(&self, keys: Keywords) -> Option<&Self> {
        Some(&self.entry(keys)?.1)
    }
}
