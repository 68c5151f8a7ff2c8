//! A flowchart in Mermaid.

mod chain;

use rustc_hash::FxHashSet;

use super::drawing::Drawing;
use super::drawing::markup::without_tags;
use super::{GraphSource, dot, unexpected};
use crate::error::{Error, Result, invalid};
use crate::import::graph::value::Parsed;
use crate::import::signs::{excerpt, single_spaced, without_entities};
use crate::message::say;
use crate::puzzle::{plain, text};

const FLOWCHARTS: [&str; 3] = ["graph", "flowchart", "flowchart-elk"];
const DIRECTIONS: [&str; 9] = ["TD", "TB", "BT", "LR", "RL", "<", ">", "^", "v"];
const OTHER_KINDS: [&str; 8] = [
    "sequenceDiagram",
    "stateDiagram",
    "stateDiagram-v2",
    "classDiagram",
    "erDiagram",
    "gitGraph",
    "mindmap",
    "block-beta",
];
const LINKS: [&str; 5] = ["-->", "---", "==>", "===", ".-"];

fn begins_with_link(text: &str) -> bool {
    LINKS.iter().any(|link| text.starts_with(link))
}

/// Without the blank lines, comments and directives that it begins with.
fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let after = if text.starts_with("%%{") {
            text.split_once("}%%").map(|(_, after)| after)
        } else {
            text.strip_prefix("%%").map(|rest| rest.trim_start_matches(|c| c != '\n'))
        };
        let Some(after) = after else {
            return text;
        };
        text = after;
    }
}

/// The front matter, the word that names the kind of diagram, and the rest.
fn opening(text: &str) -> (&str, &str, &str) {
    let fenced = text.trim_start().strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let (front, rest) = fenced.unwrap_or(("", text));
    let (kind, rest) = split_word(after_comments(rest));
    (front, kind, rest)
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len()))
}

fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() && c != '\n')
}

fn after_direction(text: &str) -> Option<&str> {
    let (word, rest) = split_word(after_spaces(text));
    DIRECTIONS.iter().any(|known| known.eq_ignore_ascii_case(word)).then_some(rest)
}

pub fn begins(text: &str, source: &GraphSource) -> bool {
    let (_, kind, rest) = opening(text);
    // A list of edges may have such a word for a title, or for a node.
    let is_alone = after_spaces(after_direction(rest).unwrap_or(rest)).starts_with(['\n', ';']);
    let has_link = || LINKS.iter().chain(&["->>"]).any(|link| rest.contains(link));
    match FLOWCHARTS.contains(&kind) {
        _ if ["mmd", "mermaid"].contains(&source.file.extension().as_str()) => true,
        true if kind == "graph" && dot::opens_with_a_brace(text) => false,
        true if after_direction(rest).is_some() => is_alone || has_link(),
        true => is_alone && has_link(),
        false => OTHER_KINDS.contains(&kind) && is_alone,
    }
}

/// The text of a label, without its quotes, Markdown, HTML and entity codes.
fn shown(typed: &str) -> String {
    let typed = typed.trim();
    let inner =
        |text, mark| str::strip_prefix(text, mark).and_then(|rest: &str| rest.strip_suffix(mark));
    let text = inner(typed, '"').unwrap_or(typed);
    let text =
        inner(text, '`').map_or_else(|| text.to_owned(), |markdown| markdown.replace('*', ""));
    single_spaced(&without_entities(&without_tags(&text.replace("\\n", " ")), &['&', '#']))
}

/// The first place outside quotes where `is_end` holds for the text from there on.
fn find_unquoted(text: &str, is_end: impl Fn(&str) -> bool) -> Option<usize> {
    let mut is_quoted = false;
    text.char_indices().find_map(|(at, c)| {
        is_quoted ^= c == '"';
        (!is_quoted && is_end(&text[at..])).then_some(at)
    })
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    row: usize,
    drawing: Drawing,
    /// The rows of the subgraphs that have not ended.
    open: Vec<usize>,
    subgraphs: Vec<(&'a str, usize)>,
    link_ids: FxHashSet<&'a str>,
    /// Nodes that were written as a word or a call in code might be: `pass`, `print(x)`.
    doubtful: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.row += taken.matches('\n').count();
        taken
    }

    fn move_to(&mut self, rest: &str) {
        self.take(self.rest.len() - rest.len());
    }

    fn eat(&mut self, sign: &str) -> bool {
        let rest = after_spaces(self.rest).strip_prefix(sign);
        rest.inspect(|rest| self.move_to(rest)).is_some()
    }

    fn unexpected(&self, wanted: &str, zh: &str) -> Error {
        unexpected("Mermaid", [wanted, zh], self.rest).at_row(self.row)
    }

    /// Passes the rest of a statement that only bears on the looks, and returns it.
    fn skip_looks(&mut self) -> Result<&'a str> {
        let is_end = |rest: &str| rest.starts_with(['\n', ';']);
        match find_unquoted(self.rest, |rest| is_end(rest) || begins_with_link(rest)) {
            Some(end) if is_end(&self.rest[end..]) => Ok(self.take(end)),
            None if self.rest.matches('"').count().is_multiple_of(2) => {
                Ok(self.take(self.rest.len()))
            }
            _ => Err(invalid!(
                "the line begins with a keyword of Mermaid, but holds a link or an open quotation",
                "这一行以 Mermaid 的关键字开头，却含有连线或未闭合的引号"
            )
            .at_row(self.row)),
        }
    }

    fn statement(&mut self) -> Result<()> {
        let (word, after) = split_word(self.rest);
        let row = self.row;
        match word.trim_end_matches([':', '{']) {
            "subgraph" => {
                self.move_to(after);
                let heading = self.skip_looks()?;
                self.subgraphs.push((heading.split('[').next().unwrap_or_default().trim(), row));
                self.open.push(row);
            }
            "end" if self.open.pop().is_some() => self.move_to(after),
            "direction" if after_direction(after).is_some() => {
                self.move_to(after_direction(after).unwrap_or(after))
            }
            "style" | "classDef" | "class" | "click" => _ = self.skip_looks()?,
            "linkStyle" => {
                const HIDING: [&str; 5] = [
                    "display:none",
                    "stroke:none",
                    "opacity:0",
                    "stroke-width:0",
                    "stroke:transparent",
                ];
                let styles = self.skip_looks()?.replace(": ", ":");
                if styles
                    .split([' ', ','])
                    .any(|style| HIDING.contains(&style.trim_end_matches("px")))
                {
                    return Err(invalid!("this style hides links", "这个样式隐藏了连线")
                        .remedy(say!(
                            "write a link that is no edge as ~~~",
                            "不算作边的连线请写作 ~~~"
                        ))
                        .at_row(self.row));
                }
            }
            "accTitle" | "accDescr" => {
                let is_block = word.ends_with('{') || after_spaces(after).starts_with('{');
                let end = if is_block {
                    self.rest.find('}').map(|end| end + 1)
                } else {
                    self.rest.find('\n').or(Some(self.rest.len()))
                };
                self.take(end.ok_or_else(|| self.unexpected("'}'", "“}”"))?);
            }
            _ if word.split_once("@{").is_some_and(|(id, _)| self.link_ids.contains(id)) => {
                self.id();
                self.eat("@{");
                self.label_in_properties()?;
            }
            _ => self.chain()?,
        }
        let rest = after_spaces(self.rest);
        if rest.is_empty() || rest.starts_with(['\n', ';']) || rest.starts_with("%%") {
            Ok(())
        } else {
            Err(self
                .unexpected("a link such as --> or the end of the line", "连线（如 -->）或换行"))
        }
    }

    fn flowchart(mut self, source: &GraphSource) -> Result<Parsed> {
        let is_own_figure = self.rest.contains("]:::words ~~~ n0");
        loop {
            self.move_to(after_comments(self.rest));
            if self.rest.is_empty() {
                break;
            } else if !self.eat(";") {
                self.statement()?;
            }
        }
        if is_own_figure {
            self.drawing.keep_own_graph(source)?;
        }
        let graph = &self.drawing.graph;
        if let Some(&row) = self.open.last() {
            return Err(
                invalid!("this subgraph has no 'end'", "这个 subgraph 没有对应的 end").at_row(row)
            );
        } else if let Some((id, row)) =
            self.subgraphs.iter().find(|(id, _)| graph.index_of.contains_key(&plain(id)))
        {
            return Err(invalid!(
                "the subgraph {id} is also used as a node",
                "子图 {id} 同时被用作节点"
            )
            .remedy(say!("link the nodes in it instead", "请改为连接其中的节点"))
            .at_row(*row));
        }
        self.drawing.doubt_loose_word(&self.doubtful, "%%");
        self.drawing.finish(source)
    }
}

pub fn read(text: &str, source: &GraphSource) -> Result<Parsed> {
    let mut drawing = Drawing::new(source, text!("a Mermaid flowchart", " Mermaid 流程图"));
    let (front, kind, rest) = opening(text);
    let row = 1 + text[..text.len() - rest.len()].matches('\n').count();
    if !kind.is_empty() && !FLOWCHARTS.contains(&kind) {
        let kind = excerpt(kind);
        return Err(invalid!(
            "of Mermaid's diagrams only flowcharts are read, not '{kind}'",
            "只能读取 Mermaid 的流程图，不能读取“{kind}”"
        )
        .remedy(say!(
            "begin with 'flowchart TD', and write edges as A -->|5| B",
            "请以 flowchart TD 开头，边写作 A -->|5| B"
        ))
        .at_row(row));
    }
    drawing.graph.title = front
        .lines()
        .find_map(|line| line.strip_prefix("title:"))
        .map(|title| shown(title).as_str().into());
    let rest = after_direction(rest).unwrap_or(rest);
    Parser { rest, row, drawing, ..Parser::default() }.flowchart(source)
}
