//! A text, a sheet or nested lists, as the rows that the readers of lists share.
//!
//! Remarks are gone, and statements such as `start = S` are set aside. Rows keep their numbers.

use super::literal::{Binding, Literal};
use super::numbers::is_a_cost;
use super::source::GraphSource;
use super::statements::Stated;
use super::value::{Parsed, ParsedGraph, Purpose, comment_it_out};
use crate::error::{Result, invalid};
use crate::import::sheet::{self, Grid, MAX_COLUMNS, MAX_ROWS, Row};
use crate::import::signs;
use crate::message::say;
use crate::puzzle::plain;

/// A line, and its number.
pub type Line = (usize, String);

/// The value that holds the graph, and the list of its nodes.
pub struct Nested<'a> {
    pub graph: &'a Binding,
    pub nodes: Option<&'a Literal>,
    pub names: Option<Vec<String>>,
}

pub struct List<'a> {
    pub source: &'a GraphSource<'a>,
    pub rows: Vec<Row>,
    /// Whether a sign parts the cells, so that one can be empty. Otherwise spaces do.
    pub has_delimiter: bool,
    /// The same rows, uncut.
    pub lines: Vec<Line>,
    /// The rows as a maze would have them, in which `#` is a wall and a blank may be floor.
    pub picture: Vec<Line>,
    pub stated: Vec<Stated>,
    /// The remarks that begin as `#1` does.
    hashed: Vec<Line>,
    /// The value that the rows are, if they come from Python or JSON.
    pub nested: Option<Nested<'a>>,
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|，、\":>→".contains(c);
    line.split(is_separator).map(|word| word.trim_matches('-')).filter(|word| !word.is_empty())
}

fn is_hash_name(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}

/// A remark after an edge has a space on both sides of its sign.
fn before_remark(line: &str) -> &str {
    let end = [" # ", " // ", "\t# "].iter().filter_map(|sign| line.find(sign)).min();
    let is_remark = |&end: &usize| {
        !line[..end].contains('"')
            && words_of(&line[..end]).count() > 1
            && !line[end..].contains([',', ';', '|'])
    };
    &line[..end.filter(is_remark).unwrap_or(line.len())]
}

/// A comma within brackets is part of a state. It becomes a small one, which `plain` turns back.
fn shielded(line: &str) -> String {
    let line = line.replace('（', "(").replace('）', ")");
    let mut outside = signs::outside(&line).map(|(at, _)| at).peekable();
    let shield = |(at, c)| {
        if outside.next_if_eq(&at).is_none() && ",，、".contains(c) { '﹐' } else { c }
    };
    line.char_indices().map(shield).collect()
}

/// Each row's cells with commas between. An empty cell or row is floor, and so may be those above
/// and left of all the others.
pub fn picture_of(rows: &[Row]) -> Vec<Line> {
    let columns = sheet::span(rows);
    let columns = columns.start.saturating_sub(1)..columns.end;
    let mut lines: Vec<Line> = Vec::new();
    // A sheet may have a million empty rows between two cells, and is then no maze.
    let is_compact = rows.last().is_some_and(|row| row.number <= MAX_ROWS / 10);
    for row in rows.iter().filter(|_| is_compact) {
        let skipped =
            lines.last().map_or(row.number.max(2) - 1, |(above, _)| above + 1)..row.number;
        lines.extend(skipped.map(|number| (number, ",".repeat(columns.len() - 1))));
        let cells: Vec<_> = columns.clone().map(|column| row.cell(column).trim()).collect();
        lines.push((row.number, cells.join(",")));
    }
    lines
}

/// A title may name a node, as in "Graph A" or "Roads from S to G". An edge has little else.
fn is_like_an_edge(title: &str, graph: &ParsedGraph) -> bool {
    let words = title.split(|c: char| !c.is_alphanumeric() && c != '.' && c != '*');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let nodes =
        words.iter().filter(|word| graph.index_of.contains_key(**word) && !is_a_cost(word)).count();
    let numbers = words.iter().filter(|word| is_a_cost(word)).count();
    match words.len() - nodes - numbers {
        0 => nodes > 0 && words.len() > 1,
        1 => nodes > 0 && (numbers > 0 || (words.len() == 2 && title.contains([':', '=', ',']))),
        _ => {
            words.len() == 3
                && title.rsplit_once([',', ';']).is_some_and(|(_, last)| is_a_cost(last))
        }
    }
}

/// The lines below `def f(s):` or `for n in graph:` are code too, though two words look like an edge.
fn opens_a_block(line: &str) -> bool {
    let words = ["def ", "class ", "for ", "while ", "if ", "with "];
    line.ends_with(':') && words.iter().any(|word| line.starts_with(word))
}

impl<'a> List<'a> {
    pub fn new(source: &'a GraphSource<'a>) -> Self {
        Self {
            source,
            rows: Vec::new(),
            has_delimiter: false,
            lines: Vec::new(),
            picture: Vec::new(),
            stated: Vec::new(),
            hashed: Vec::new(),
            nested: None,
        }
    }

    pub fn of_text(source: &'a GraphSource<'a>) -> Result<Self> {
        let (whole, mut list, mut text) =
            (sheet::text_of(source.file)?, Self::new(source), String::new());
        // Then `#1` is a name at the head of a line too.
        let has_hash_names = whole.lines().any(|line| {
            let mut words = words_of(line);
            words.next().is_some_and(|from| from != "#" && !from.starts_with("//"))
                && words.next().is_some_and(is_hash_name)
        });
        for (row, typed) in (1..).zip(whole.lines()) {
            let line = signs::without_entities(before_remark(typed), &['&']).replace('\n', " ");
            let begun = line.trim_start();
            let begins_with_name = is_hash_name(begun);
            if begun.starts_with('#') && !(begins_with_name && has_hash_names) {
                list.hashed.extend(begins_with_name.then(|| (row, line.clone())));
            } else if let Some(stated) = Stated::parse(&line, row) {
                list.stated.push(stated);
                text.push('\n');
                continue;
            } else if !(begun.is_empty()
                || begun.starts_with("//")
                || begun.starts_with("sep=")
                || sheet::is_a_rule(&line))
            {
                let has_states = source.purpose == Purpose::DiagramOfStates;
                text += &if has_states { shielded(&line) } else { line.clone() };
                list.lines.push((row, plain(&line.replace('\t', " "))));
            }
            list.picture.push((row, typed.to_owned()));
            text.push('\n');
        }
        let delimited = Grid::delimited(&text);
        list.has_delimiter = delimited.is_some();
        let grid = delimited.unwrap_or_else(|| Grid::cut_at_spaces(&text));
        grid.check_quotes(&text, source.file)?;
        list.rows = grid.rows;
        list.checked()
    }

    pub fn of_sheet(sheet: Grid, source: &'a GraphSource<'a>) -> Result<Self> {
        let mut list = Self { has_delimiter: true, ..Self::new(source) };
        for row in sheet.calculated(source.file)? {
            let line = row.as_line();
            if let Some(stated) = Stated::parse(&line, row.number) {
                list.stated.push(stated);
            } else if !row.cells[0].1.starts_with("# ") {
                list.lines.push((row.number, plain(&line)));
                list.rows.push(row);
            }
        }
        list.picture = picture_of(&list.rows);
        list.checked()
    }

    fn checked(self) -> Result<Self> {
        let name = &self.source.file.name;
        if self.stated.is_empty()
            && self.picture.iter().all(|(_, line)| line.trim().is_empty())
            && self.rows.is_empty()
        {
            return Err(invalid!("{name} is empty", "{name} 是空的"));
        }
        Ok(self)
    }

    /// A maze may be wider than any other list.
    pub fn check_width(&self) -> Result<()> {
        let too_wide = self.rows.iter().find(|row| row.end() > MAX_COLUMNS + 1);
        too_wide.map_or(Ok(()), |row| Err(sheet::too_large(self.source.file, row.number)))
    }

    pub fn top(&self) -> usize {
        let first = self.rows.first().map(|row| row.number);
        first.or(self.nested.as_ref().map(|nested| nested.graph.value.line)).unwrap_or(1)
    }

    /// Leaves out the lines above the row `top`, unless they seem to belong to the list.
    pub fn leave_out_titles(&self, top: usize, graph: &mut ParsedGraph) -> Result<()> {
        let (titles, listed) =
            self.lines.split_at(self.lines.partition_point(|(row, _)| *row < top));
        let is_no_title = |(_, line): &&Line| is_like_an_edge(line, graph) || opens_a_block(line);
        let misfit = match titles.iter().find(is_no_title) {
            _ if titles.len() > listed.len().max(1) => top,
            Some((row, _)) => *row,
            None => {
                titles.iter().for_each(|(row, _)| graph.leave_out(*row));
                return Ok(());
            }
        };
        let error = invalid!("this row is not written like the others", "这一行的写法与其他行不同");
        Err(error.remedy(comment_it_out()).at_row(misfit))
    }

    /// Adds what was set aside to a reader's value.
    pub fn complete(&self, mut value: Parsed) -> Result<Parsed> {
        for stated in &self.stated {
            stated.apply_to(&mut value)?;
        }
        if let Parsed::Graph(graph) = &mut value {
            for (row, line) in &self.hashed {
                let is_node = |word| graph.index_of.contains_key(word);
                if let [from, to, ref rest @ ..] = words_of(line).take(4).collect::<Vec<_>>()[..]
                    && is_node(to)
                    && !is_node(&from[1..])
                    && rest.iter().all(|word| is_a_cost(word))
                {
                    let doubt = invalid!(
                        "this is a remark, unless {from} is a node",
                        "这一行是注释，除非 {from} 是节点"
                    );
                    graph.doubt(
                        *row,
                        doubt.remedy(say!("put such a name in quotes", "这样的名称请加上引号")),
                    );
                }
            }
        }
        Ok(value)
    }
}
