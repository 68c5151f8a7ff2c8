//! A table of edges: its header, its columns and its rows.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::typed_line::split_cost;
use super::{Claim, python, strays};
use crate::error::{Result, invalid};
use crate::import::graph::headings::{FROM, INDEX, Keywords, TO, are_directed, names_a_cost};
use crate::import::graph::list::List;
use crate::import::graph::numbers::{is_a_cost, parse};
use crate::import::graph::value::{
    Attribute, Edge, Node, Parsed, ParsedGraph, Way, comment_it_out,
};
use crate::import::sheet::{self, MOST_TITLES, Row};
use crate::import::signs::{excerpt, has_joint};
use crate::message::say;
use crate::puzzle::text;

pub struct HeadedTable<'a> {
    /// The number of its first row. Those above are titles.
    pub top: usize,
    pub header: Option<Row>,
    pub rows: Vec<&'a Row>,
    /// The columns of the names.
    pub names: Vec<usize>,
}

pub fn headed(row: &Row, words: Keywords) -> Option<usize> {
    row.cells.iter().find(|(_, text)| words.has(text)).map(|&(column, _)| column)
}

fn is_same(a: &Row, b: &Row) -> bool {
    a.texts().map(str::trim).eq(b.texts().map(str::trim))
}

/// Whether no row below has any of the first one's cells in these columns.
fn is_unique(rows: &[Row], columns: impl IntoIterator<Item = usize>) -> bool {
    let own: Vec<_> = columns.into_iter().map(|column| rows[0].cell(column).trim()).collect();
    let others = rows[1..].iter().filter(|row| !is_same(row, &rows[0]));
    !others.flat_map(Row::texts).any(|text| own.contains(&text.trim()))
}

/// The row that has one of each kind of heading, and their columns.
fn named_header(rows: &[Row], wanted: &[Keywords]) -> Option<(usize, Vec<usize>)> {
    (0..rows.len().min(MOST_TITLES)).find_map(|at| {
        let columns: Vec<_> =
            wanted.iter().map(|&words| headed(&rows[at], words)).collect::<Option<_>>()?;
        // Nodes may be called u and v too, or start and end.
        let is_named_above = || {
            let is_an_edge = |row: &Row| {
                row.cells.len() == rows[at].cells.len()
                    && row.texts().any(|text| rows[at].texts().any(|own| own.trim() == text.trim()))
            };
            rows[..at].iter().any(is_an_edge)
        };
        let fills_them = |row: &Row| columns.iter().all(|&column| column < row.end());
        // "Format: from to cost" is a title, whose words stand a column too far to the right.
        let is_shifted = |below: &Row| {
            let last = rows[at].cells.last().filter(|(_, heading)| names_a_cost(heading));
            columns.iter().all(|&column| column > 0)
                && last.is_some_and(|(column, _)| below.cell(*column).is_empty())
        };
        let is_header = !rows[at].texts().any(is_a_cost)
            && rows.get(at + 1).map_or(at == 0, |below| fills_them(below) && !is_shifted(below))
            && is_unique(&rows[at..], columns.clone())
            && !is_named_above();
        is_header.then_some((at, columns))
    })
}

/// Whether the column counts the rows, as pandas's index does.
fn counts_rows(rows: &[Row], column: usize) -> bool {
    let number = |row: &Row| row.cell(column).trim().parse::<usize>().ok();
    let first = rows.first().and_then(number).filter(|&first| first <= 1);
    first.is_some_and(|first| {
        rows.iter().zip(first..).all(|(row, count)| number(row) == Some(count))
    })
}

fn is_numbers<'a>(rows: impl IntoIterator<Item = &'a Row>, column: usize) -> bool {
    let filled: Vec<_> =
        rows.into_iter().map(|row| row.cell(column)).filter(|text| !text.is_empty()).collect();
    2 * filled.iter().filter(|text| is_a_cost(text)).count() > filled.len()
}

/// A title has one cell, or other words than the table's and no number.
fn count_titles(rows: &[Row]) -> usize {
    let width = rows.last().map_or(0, |row| row.cells.len());
    let is_title = |at: &usize| {
        let row = &rows[*at];
        let columns = || row.cells.iter().map(|(column, _)| *column);
        let is_words = || {
            *at < MOST_TITLES && !row.texts().any(is_a_cost) && is_unique(&rows[*at..], columns())
        };
        row.cells.len() < 2 || (row.cells.len() != width && row.cells[0].0 == 0 && is_words())
    };
    (0..rows.len().saturating_sub(1)).take_while(is_title).count()
}

impl<'a> HeadedTable<'a> {
    /// `wanted` are the headings of the names' columns.
    pub fn find(all: &'a [Row], wanted: &[Keywords]) -> Self {
        let named = named_header(all, wanted);
        let rest = &all[named.as_ref().map_or_else(|| count_titles(all), |(at, _)| *at)..];
        let (left, nothing) = (sheet::span(rest).start, Row::default());
        let (top, below) = rest.split_first().unwrap_or((&nothing, &[]));
        // A number among the names could as well be half of 1,200.
        let is_indexed = |rows: &[Row]| {
            let is_named = |row: &Row| {
                row.cells.len() > wanted.len() && !is_a_cost(row.cell(left + wanted.len()))
            };
            counts_rows(rows, left) && rows.iter().all(is_named)
        };
        let has_blank_corner = top.cell(left).is_empty()
            && top.cells.len() >= wanted.len()
            && !below.is_empty()
            && below.iter().all(|row| !row.cell(left).is_empty());
        let is_index_headed = INDEX.has(top.cell(left))
            && top.cells.len() > wanted.len()
            && counts_rows(below, left)
            && wanted.len() > 1;
        let first = left
            + usize::from(
                has_blank_corner && is_numbers(below, left) || is_index_headed || is_indexed(rest),
            );
        let after = first + wanted.len();
        // A slip in the first row's number has digits, or names that other rows have too.
        let heading = top.cell(after);
        let heads_numbers = !heading.is_empty()
            && !heading.contains(|c: char| c.is_ascii_digit())
            && below.first().is_some_and(|row| is_a_cost(row.cell(after)))
            && !top.texts().any(is_a_cost)
            && is_unique(rest, first..=after);
        let has_header = named.is_some() || heads_numbers || (first > left && !is_indexed(rest));
        let mut names = named.map_or_else(|| (first..after).collect(), |(_, columns)| columns);
        let mut header = has_header.then(|| top.clone());
        // A printed data frame has no cell above its index.
        if let Some(header) = &mut header
            && header.cells[0].0 == left
            && is_indexed(below)
            && below.iter().all(|row| row.cells.len() == header.cells.len() + 1)
        {
            header.cells.iter_mut().for_each(|(column, _)| *column += 1);
            names.iter_mut().for_each(|column| *column += 1);
        }
        let rows = if has_header { below } else { rest };
        let rows = rows.iter().filter(|row| !(has_header && is_same(row, top)));
        Self { top: top.number, header, rows: rows.collect(), names }
    }

    pub fn after_names(&self) -> usize {
        self.names.iter().max().map_or(0, |last| last + 1)
    }

    /// Fails at a cell that has no place: any past `last` with no header, and a number under no heading.
    pub fn check_width(&self, last: usize) -> Result<()> {
        let end = self.header.as_ref().map_or(0, Row::end).max(last + 1);
        let is_stray = |(column, text): &(usize, String)| {
            *column >= end && (self.header.is_none() || is_a_cost(text))
        };
        let Some(row) = self.rows.iter().find(|row| row.cells.iter().any(is_stray)) else {
            return Ok(());
        };
        let count = self.names.len() + 1;
        let error = match self.header {
            Some(_) => invalid!("the row has more cells than the header", "这一行的列数比表头多"),
            None => invalid!("the row has more than {count} cells", "这一行多于 {count} 列"),
        };
        let remedy = say!(
            "put a name with spaces or commas in quotes, and write decimals with a point \
             and thousands with no comma",
            "含空格或逗号的名称请加引号；小数点请写作“.”，并去掉千位分隔符"
        );
        Err(error.remedy(remedy.and(comment_it_out())).at_row(row.number))
    }

    /// The columns beside the names, each with its heading. A column of costs may have none.
    fn other_columns(&self) -> Vec<(usize, Option<Rc<str>>)> {
        let (after, headed) =
            (self.after_names(), self.header.iter().flat_map(|header| &header.cells));
        let others = headed.filter(|(column, _)| !self.names.contains(column));
        let mut columns: Vec<_> =
            others.map(|(column, heading)| (*column, Some(heading.trim().into()))).collect();
        let is_unheaded = |header: &Row| {
            header.cell(after).is_empty()
                && !header.texts().any(names_a_cost)
                && is_numbers(self.rows.iter().copied(), after)
        };
        columns.extend(self.header.as_ref().is_none_or(is_unheaded).then_some((after, None)));
        columns
    }

    fn edges(&self, list: &List) -> Result<ParsedGraph> {
        let mut graph = list.source.graph(text!("a table of edges", "边的列表"));
        if self.rows.is_empty() {
            return Err(invalid!("{} has no edges", "{} 中没有边", graph.file));
        }
        let (columns, mut way) = (self.other_columns(), Way::Unsaid);
        let last = columns.iter().map(|(column, _)| *column).chain(self.names.clone()).max();
        list.check_width()?;
        self.check_width(last.unwrap_or(0))?;
        if let Some(header) = &self.header {
            let [from, to] = [0, 1].map(|end| header.cell(self.names[end]).trim());
            graph.add_detail(say!(
                "the nodes are under '{from}' and '{to}'",
                "节点取自“{from}”列和“{to}”列"
            ));
            way = if are_directed(from, to) { Way::Listed } else { way };
        }
        for row in &self.rows {
            if let [(_, only)] = &row.cells[..] {
                let only = excerpt(only.trim());
                let error = invalid!(
                    "'{only}' stands alone, and an edge has two ends",
                    "“{only}”单独成行，而一条边应有两端"
                );
                return Err(error.remedy(comment_it_out()).at_row(row.number));
            }
            let [from, to] = [0, 1].map(|end| graph.node(row.cell(self.names[end]), row.number));
            let mut edge = Edge::new(from?, to?, way, row.number);
            for (column, heading) in &columns {
                let text = row.cell(*column);
                if text.is_empty() {
                    continue;
                } else if let Some(heading) = heading {
                    edge.attributes.push(Attribute::column(heading, text));
                } else if is_a_cost(text)
                    || list.source.is_diagram()
                    || list.source.answers.is_no_edge(text)
                {
                    edge.attributes.push(Attribute::cost(text));
                } else {
                    parse(text)
                        .map_err(|error| error.remedy(comment_it_out()).at_row(row.number))?;
                }
            }
            graph.add(edge)?;
        }
        Ok(graph)
    }
}

pub fn has_header(rows: &[Row]) -> bool {
    HeadedTable::find(rows, &[FROM, TO]).header.is_some()
}

pub fn has_edge_header(rows: &[Row]) -> bool {
    named_header(rows, &[FROM, TO]).is_some()
}

/// Whether the name seems to be a whole edge, or a node with the first of its neighbours.
fn is_miscut(name: &str) -> bool {
    has_joint(name) || name.contains(':') || (name.contains('-') && split_cost(name).is_some())
}

pub fn claim(list: &List) -> Claim {
    if let Some(nested) = &list.nested {
        return python::claim_edges(nested);
    }
    let is_typed = |line: &str| {
        has_joint(line)
            || line.split_once(". ").is_some_and(|(bullet, _)| bullet.parse::<u8>().is_ok())
    };
    let has_joints = list.lines.iter().any(|(_, line)| is_typed(line));
    if has_joints && !list.has_delimiter {
        Claim::No
    } else if has_edge_header(&list.rows) && !has_joints {
        Claim::Sure
    } else {
        Claim::Likely.when(has_header(&list.rows), Claim::Maybe)
    }
}

pub fn read(list: &List) -> Result<Parsed> {
    if let Some(nested) = &list.nested {
        return python::read_edges(nested, list.source);
    }
    let table = HeadedTable::find(&list.rows, &[FROM, TO]);
    let mut graph = table.edges(list)?;
    list.leave_out_titles(table.top, &mut graph)?;
    if table.header.is_none()
        && graph.edges.iter().all(|edge| edge.attributes.is_empty())
        && let Some(Node { name, row, .. }) = graph.nodes.iter().find(|node| is_miscut(&node.name))
    {
        graph.doubt(
            *row,
            invalid!(
                "'{name}' looks like an edge rather than a name",
                "“{name}”像是一条边，而不是名称"
            ),
        );
    }
    strays::check(&mut graph, list, list.has_delimiter)?;
    Ok(graph.into())
}

/// The edges below a first row `n m`, `n m s` or `n m s t`, if that row counts them and their nodes.
/// The second row or the last may name two nodes.
fn counted<'a>(list: &'a List) -> Option<HeadedTable<'a>> {
    let mut table = HeadedTable::find(&list.rows, &[FROM, TO]);
    let (top, below) =
        table.rows.split_first().filter(|_| table.header.is_none() && list.nested.is_none())?;
    let counts: Vec<usize> =
        top.texts().map(|text| text.trim().parse().ok()).collect::<Option<_>>()?;
    let (&[nodes, edges], ends) = counts.split_first_chunk()?;
    let has_ends_first = matches!(below, [first, second, ..] if first.cells.len() < second.cells.len() && below.len() > edges);
    let (rows, rest) = below[usize::from(has_ends_first)..].split_at_checked(edges)?;
    let names: FxHashSet<_> =
        rows.iter().flat_map(|row| row.texts().take(2)).map(str::trim).collect();
    let is_past_the_last = |name: &&str| name.parse().is_ok_and(|number: usize| number > nodes);
    let fits = rows.iter().all(|row| row.cells.len() <= 3)
        && edges > 0
        && ends.len() <= 2
        && names.len() <= nodes
        && !names.iter().any(is_past_the_last);
    let has_only_ends = rest.len() <= 1 && rest.iter().all(|row| row.cells.len() == 2);
    (table.rows, table.names) = (rows.to_vec(), vec![top.cells[0].0, top.cells[0].0 + 1]);
    (fits && has_only_ends).then_some(table)
}

pub fn claim_counted(list: &List) -> Claim {
    let is_unlike_edges = |table: HeadedTable| {
        let top = list.rows.iter().find(|row| row.number == table.top);
        top.is_some_and(|top| table.rows.iter().all(|row| row.cells.len() != top.cells.len()))
    };
    counted(list).map_or(Claim::No, |table| Claim::Sure.when(is_unlike_edges(table), Claim::Maybe))
}

pub fn read_counted(list: &List) -> Result<Parsed> {
    let table = counted(list).ok_or_else(|| {
        invalid!(
            "this row does not count the nodes and edges below it",
            "这一行与下面的节点数和边数不符"
        )
        .at_row(list.top())
    })?;
    let mut graph = table.edges(list)?;
    let edges = table.rows[0].number..=table.rows[table.rows.len() - 1].number;
    list.leave_out_titles(table.top, &mut graph)?;
    graph.add_detail(say!(
        "row {} counts the nodes and edges",
        "第 {} 行是节点数和边数",
        table.top
    ));
    for row in &list.rows {
        if row.number > table.top && !edges.contains(&row.number) {
            graph.leave_out(row.number);
        }
    }
    Ok(graph.into())
}
