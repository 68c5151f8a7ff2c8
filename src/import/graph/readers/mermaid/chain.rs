//! Nodes and the links between them, as in `A[Ely] -->|5| B & C`.

use std::rc::Rc;

use super::{Parser, after_comments, after_spaces, begins_with_link, find_unquoted, shown};
use crate::error::{Result, invalid};
use crate::import::graph::readers::drawing::Attributes;
use crate::import::graph::value::{Edge, Way};
use crate::import::signs::never_closed;
use crate::message::say;

/// What opens a node's text, and what may close it. The longer come first.
const SHAPES: [(&str, &[&str]); 13] = [
    ("(((", &[")))"]),
    ("((", &["))"]),
    ("([", &["])"]),
    ("(-", &["-)"]),
    ("[[", &["]]"]),
    ("[(", &[")]"]),
    ("[/", &["/]", "\\]"]),
    ("[\\", &["/]", "\\]"]),
    ("{{", &["}}"]),
    ("(", &[")"]),
    ("[", &["]"]),
    ("{", &["}"]),
    (">", &["]"]),
];

/// The length of a whole link of this line, such as `--->` or `.-`, if the text begins with one.
fn link_length(text: &str, line: char) -> Option<usize> {
    let dashed = text.strip_prefix('-').filter(|_| line == '.').unwrap_or(text);
    let after = dashed.trim_start_matches(line);
    let count = dashed.len() - after.len();
    let after = if line == '.' { after.strip_prefix('-').filter(|_| count > 0)? } else { after };
    let head = usize::from(line != '~' && after.starts_with(['>', 'o', 'x']));
    (line == '.' || (count > 1 && count + head > 2)).then_some(text.len() - after.len() + head)
}

impl<'a> Parser<'a> {
    pub(super) fn id(&mut self) -> &'a str {
        self.rest = after_spaces(self.rest);
        let is_part = |&(at, c): &(usize, char)| match c {
            '-' => at > 0 && self.rest[at + 1..].starts_with(char::is_alphanumeric),
            _ => c.is_alphanumeric() || "_.'".contains(c),
        };
        self.take(self.rest.char_indices().take_while(is_part).map(|(_, c)| c.len_utf8()).sum())
    }

    /// The text up to one of `closers`, which is passed too.
    fn text(&mut self, opener: &str, closers: &[&str]) -> Result<String> {
        let closes = |rest: &str| closers.iter().any(|closer| rest.starts_with(closer));
        // Else a bracket that is left open would swallow the nodes after it.
        let end = find_unquoted(self.rest, |rest| {
            closes(rest) || rest.starts_with(['\n', '(', ')', '[', ']', '{', '}'])
        });
        let Some(end) = end.filter(|&end| closes(&self.rest[end..])) else {
            let remedy = say!("put text that holds brackets in quotes", "含括号的文字请加上引号");
            return Err(never_closed(opener).remedy(remedy).at_row(self.row));
        };
        Ok(shown(&self.take(end + closers[0].len())[..end]))
    }

    /// The label in the rest of `@{ shape: circle, label: "A" }`.
    pub(super) fn label_in_properties(&mut self) -> Result<Option<String>> {
        let mut label = None;
        while !self.eat("}") {
            let end = find_unquoted(self.rest, |rest| rest.starts_with([',', '\n', '}']));
            let property = &self.rest[..end.unwrap_or(0)];
            match property.split_once(':').map(|(key, value)| (key.trim(), value)) {
                Some(("label", value)) => label = Some(shown(value.trim().trim_matches('\''))),
                Some((key, _)) if key.chars().all(char::is_alphanumeric) => {}
                None if end.is_some() && property.trim().is_empty() => {}
                _ => return Err(self.unexpected("a property or '}'", "属性或“}”")),
            }
            self.take(property.len());
            _ = self.eat(",") || self.eat("\n");
        }
        Ok(label)
    }

    fn node(&mut self) -> Result<usize> {
        let (id, row) = (self.id(), self.row);
        if id.is_empty() {
            return Err(self.unexpected("a node", "节点"));
        }
        let count = self.drawing.nodes.len();
        let node = self.drawing.node(id, &Attributes::default(), row)?;
        let shape = SHAPES.iter().find(|(opener, _)| self.eat(opener));
        let mut label = shape.map(|(opener, closers)| self.text(opener, closers)).transpose()?;
        if self.eat(":::") {
            self.id();
        }
        if self.eat("@{") {
            label = self.label_in_properties()?.or(label);
        } else if node == count && shape.is_none_or(|(opener, _)| *opener == "(") {
            self.doubtful.push(node);
        }
        if let Some(label) = label {
            // Mermaid has no invisible node, so a blank one anchors the arrow to the start.
            let shape = if label.is_empty() { "none" } else { "" };
            self.drawing.describe(
                node,
                &Attributes::of(&[("label", &label), ("shape", shape)], row),
                row,
            )?;
        }
        Ok(node)
    }

    /// `A` or `A & B`.
    fn nodes(&mut self) -> Result<Vec<usize>> {
        let mut nodes = vec![self.node()?];
        while self.eat("&") {
            nodes.push(self.node()?);
        }
        Ok(nodes)
    }

    /// The text inside a link such as `-- text -->`, and the length of the part that closes it.
    fn inner_text(&mut self, line: char) -> Result<(String, usize)> {
        let after = &self.rest[2..];
        let closer = format!("{line}{}", if line == '=' { '=' } else { '-' });
        let end = find_unquoted(after, |rest| rest.starts_with('\n') || rest.starts_with(&closer));
        let found = end.and_then(|end| Some((end, link_length(&after[end..], line)?)));
        let Some((end, length)) = found.filter(|&(end, _)| !after[..end].contains("; ")) else {
            return Err(self.unexpected(
                "a link such as -->, --- or -- 5 -->",
                "连线（如 -->、--- 或 -- 5 -->）",
            ));
        };
        let text = &self.take(2 + end)[2..];
        Ok((shown(if line == '.' { text.trim_end_matches('.') } else { text }), length))
    }

    /// A link may stand on the line after its tail.
    fn link(&mut self) -> Result<Option<Attributes>> {
        let mut start = after_comments(self.rest);
        let id_length = start.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(0);
        let id = start[id_length..].starts_with('@').then(|| &start[..id_length]);
        start = &start[id.map_or(0, |id| id.len() + 1)..];
        let is_on_new_line = self.rest[..self.rest.len() - start.len()].contains('\n');
        // At the start of a line, `x --> y` and `x-->y` name a node.
        let tail =
            start.chars().next().filter(|&c| c == '<' || (!is_on_new_line && "ox".contains(c)));
        start = &start[tail.map_or(0, char::len_utf8)..];
        let line = match start.as_bytes() {
            [b'-', b'.', ..] => '.',
            [b'-', b'-', ..] => '-',
            [b'=', b'=', ..] => '=',
            [b'~', b'~', b'~', ..] => '~',
            _ => return Ok(None),
        };
        self.link_ids.extend(id);
        self.move_to(start);
        let (mut label, length) = match link_length(start, line) {
            Some(length) => (String::new(), length),
            None => self.inner_text(line)?,
        };
        let head = self.take(length).chars().next_back().filter(|c| ">ox".contains(*c));
        let direction = match (tail, head) {
            (_, Some('o' | 'x')) if self.rest.starts_with(char::is_alphanumeric) => None,
            (None, None) | (Some('<'), Some('>')) => Some("both"),
            (None, Some(_)) => Some("forward"),
            _ => (tail == head).then_some("both"),
        };
        let Some(direction) = direction else {
            return Err(invalid!(
                "the ends of this link are in doubt",
                "无法确定这条连线两端的箭头"
            )
            .remedy(say!(
                "write -->, <--> or ---, with a space after it",
                "请写作 -->、<--> 或 ---，并在其后加空格"
            ))
            .at_row(self.row));
        };
        if label.is_empty() && self.eat("|") {
            label = self.text("|", &["|"])?;
        }
        let style = match line {
            '~' => "invis",
            '=' => "bold",
            _ => "",
        };
        Ok(Some(Attributes::of(
            &[("label", &label), ("dir", direction), ("style", style)],
            self.row,
        )))
    }

    pub(super) fn chain(&mut self) -> Result<()> {
        let mut tails = self.nodes()?;
        while let Some(attributes) = self.link()?.map(Rc::new) {
            let row = self.row;
            self.move_to(after_comments(self.rest));
            let heads = self.nodes()?;
            if self.row > row && begins_with_link(after_spaces(self.rest)) {
                return Err(invalid!("this link leads nowhere", "这条连线没有终点").at_row(row));
            }
            for &from in &tails {
                for &to in &heads {
                    self.drawing.join(Edge::new(from, to, Way::Forth, row), &attributes)?;
                }
            }
            tails = heads;
        }
        Ok(())
    }
}
