//! An adjacency matrix, with its names above, beside, both or nowhere.

use rustc_hash::FxHashSet;

use super::{Claim, comes_twice, table};
use crate::error::{Result, invalid};
use crate::import::graph::headings::{FROM, TO};
use crate::import::graph::list::List;
use crate::import::graph::numbers::{amount, is_a_cost};
use crate::import::graph::value::{Attribute, Edge, Parsed, Way};
use crate::import::sheet::{self, MAX_COLUMNS, MOST_TITLES, Row};
use crate::message::say;
use crate::puzzle::{plain, text};

const NO_EDGE: [&str; 15] = [
    "", "inf", "+inf", "infinity", "∞", "oo", "-", "—", "–", "/", "×", "nan", "none", "null",
    "无穷",
];

/// Whether the cell can only mean that there is no edge. A 0 may also be a cost.
fn is_no_edge(cell: &str) -> bool {
    NO_EDGE.contains(&plain(cell).to_lowercase().as_str()) || amount(cell) == Some(-1.0)
}

fn is_zero(cell: &str) -> bool {
    amount(cell) == Some(0.0)
}

fn is_an_entry(cell: &str) -> bool {
    is_a_cost(cell) || is_no_edge(cell)
}

/// The rows below the titles and a row that counts them. Each digit of a row such as `0110` gets a
/// cell, and what the user says stands for no edge becomes `inf`.
fn body(list: &List) -> Vec<Row> {
    if list.rows.len() > MAX_COLUMNS + MOST_TITLES {
        return Vec::new();
    }
    let is_run = |row: &Row| {
        row.cells.len() == 1 && row.cells[0].1.trim().chars().all(|c| matches!(c, '0' | '1'))
    };
    let mut rows = list.rows.clone();
    if rows.iter().all(is_run) {
        for row in &mut rows {
            *row = Row::new(row.number, row.as_line().trim().split_inclusive(['0', '1']));
        }
    }
    let (count, width) = (rows.len(), sheet::span(&rows).len());
    let is_a_title = |&(at, row): &(usize, &Row)| {
        let counts_rows =
            row.cells.len() == 2 && width > 2 && row.cell(0).trim().parse() == Ok(count - at - 1);
        counts_rows || (row.end() == 1 && width > 1)
    };
    let titles = rows.iter().enumerate().take(MOST_TITLES).take_while(is_a_title).count();
    for (_, cell) in rows.iter_mut().flat_map(|row| &mut row.cells) {
        if !is_a_cost(cell) && list.source.answers.is_no_edge(cell) {
            *cell = "inf".to_owned();
        }
    }
    rows.split_off(titles)
}

struct Matrix<'a> {
    /// Of the columns.
    names: Vec<String>,
    rows: &'a [Row],
    /// The column of the first entries.
    left: usize,
    /// The cell above the rows' names, where those and the columns' are both written.
    corner: Option<&'a str>,
    is_named: bool,
}

impl<'a> Matrix<'a> {
    /// It is found even with a slip in it, so that reading it can name the slip.
    fn named_both_ways(all: &'a [Row]) -> Option<Self> {
        let (header, rows) = all.split_first()?;
        let columns = Some(sheet::span(rows)).filter(|_| rows.len() < 2 * header.cells.len())?;
        let (left, width) = (columns.start, columns.len());
        let corner = header.cell(left);
        // Where spaces part the cells, a missing corner moves the names to the left.
        let labels: FxHashSet<_> = rows.iter().map(|row| plain(row.cell(left))).collect();
        let is_shifted = header.cells.len() < width && labels.contains(&plain(corner));
        let has_corner = !corner.is_empty() && !is_shifted;
        // A header may be in capitals where the rows' names are not.
        let as_a_label = |heading: &str| {
            let name = plain(heading);
            let is_alike = |label: &&String| label.to_lowercase() == name.to_lowercase();
            labels.get(&name).or_else(|| labels.iter().find(is_alike)).cloned().unwrap_or(name)
        };
        let names: Vec<_> = header.texts().skip(usize::from(has_corner)).map(as_a_label).collect();
        let matches = names.iter().filter(|name| labels.contains(*name)).count();
        let cells = || rows.iter().flat_map(|row| &row.cells).filter(|(column, _)| *column > left);
        let is_found = matches >= 2
            && 2 * matches > names.len().max(rows.len())
            && 2 * cells().filter(|(_, cell)| is_an_entry(cell)).count() > cells().count();
        is_found.then_some(Self {
            names,
            rows,
            left: left + 1,
            corner: Some(corner),
            is_named: true,
        })
    }

    /// One whose rows and columns have the same names, if it holds nothing but entries.
    fn named(names: Vec<String>, rows: &'a [Row], left: usize) -> Option<Self> {
        let matrix = Self { names, rows, left, corner: None, is_named: true };
        let is_numbers = matrix.entries().all(|(.., cell)| is_an_entry(cell));
        is_numbers.then_some(matrix)
    }

    /// One with no names.
    fn bare(rows: &'a [Row]) -> Option<Self> {
        let columns = Some(sheet::span(rows)).filter(|columns| columns.len() == rows.len())?;
        let numbers = (0..rows.len()).map(|number| number.to_string()).collect();
        Some(Self { is_named: false, ..Self::named(numbers, rows, columns.start)? })
    }

    fn find(all: &'a [Row]) -> Option<Self> {
        let ((top, below), columns) = (all.split_first()?, sheet::span(all));
        let named_above = || {
            let is_names = top.cells.len() == below.len() && !top.texts().any(is_an_entry);
            is_names.then(|| Self::named(top.texts().map(plain).collect(), below, columns.start))?
        };
        let named_beside = || {
            let names: Vec<_> = all.iter().map(|row| plain(row.cell(columns.start))).collect();
            let is_names = [all.len(), all.len() + 1].contains(&columns.len())
                && !names.iter().any(|name| is_an_entry(name));
            is_names.then(|| Self::named(names, all, columns.start + 1))?
        };
        Self::named_both_ways(all)
            .filter(|named| named.has_names(all) == Claim::Sure)
            .or_else(|| Self::bare(all))
            .or_else(named_above)
            .or_else(named_beside)
            .filter(|matrix| matrix.names.len() > 1)
    }

    /// Whether the first row and column, which agree, are names. They also agree in every symmetric
    /// matrix that has none. Its corner is then written like the rest of its diagonal, and its first
    /// row seldom rises by even steps.
    fn has_names(&self, all: &'a [Row]) -> Claim {
        let (corner, next) =
            (self.corner.unwrap_or_default().trim(), self.rows[0].cell(self.left).trim());
        let is_open = ["", "-", "/"].contains(&corner);
        let Some(numbers) = self.names.iter().map(|name| amount(name)).collect::<Option<Vec<_>>>()
        else {
            return Claim::Sure.when(!self.names.iter().all(|name| is_an_entry(name)), Claim::No);
        };
        if !is_an_entry(corner) || Self::bare(all).is_none() {
            return Claim::Sure
                .when(is_open || !is_an_entry(corner) || corner == self.names[0], Claim::No);
        }
        let step = numbers[1] - numbers[0];
        let rises = step > 0.0 && numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
        let are_distinct = self.names.iter().collect::<FxHashSet<_>>().len() == self.rows.len();
        let is_even = rises && (numbers.len() > 2 || (is_open && numbers[1] <= 2.0));
        if is_open && are_distinct {
            Claim::Sure.when(is_even || corner != next, Claim::Maybe)
        } else {
            Claim::Maybe.when(is_even, Claim::No)
        }
    }

    fn row_name(&self, at: usize) -> String {
        if self.corner.is_some() {
            plain(self.rows[at].cell(self.left - 1))
        } else {
            self.names[at].clone()
        }
    }

    /// Those that are filled, each with its row and its column.
    fn entries(&self) -> impl Iterator<Item = (usize, usize, &'a str)> {
        let left = self.left;
        self.rows.iter().enumerate().flat_map(move |(at, row)| {
            let cells = row.cells.iter().filter(move |(column, _)| *column >= left);
            cells.map(move |(column, cell)| (at, column - left, cell.as_str()))
        })
    }

    fn is_on_diagonal(&self, row: usize, column: usize) -> bool {
        self.names.get(column) == Some(&self.row_name(row))
    }

    /// The row of the first entry that would be a self-loop.
    fn first_loop(&self) -> Option<usize> {
        let diagonal =
            || self.entries().filter(|&(row, column, _)| self.is_on_diagonal(row, column));
        // A program's stand-in for infinity fills the diagonal too.
        let is_stand_in = |cell| {
            amount(cell) >= Some(99.0)
                && diagonal().filter(|&(.., other)| other == cell).count() == self.names.len()
        };
        let first = diagonal().find(|(.., cell)| !is_no_edge(cell) && !is_zero(cell));
        first.filter(|&(.., cell)| !is_stand_in(cell)).map(|(row, ..)| self.rows[row].number)
    }

    fn is_all(&self, is_such: fn(&str) -> bool) -> bool {
        self.entries().filter(|(.., cell)| is_such(cell)).count() == self.names.len().pow(2)
    }

    /// An unnamed square of 0 and 1 could be a maze.
    fn is_of_bits(&self) -> bool {
        !self.is_named && self.is_all(|cell| matches!(cell.trim(), "0" | "1"))
    }

    fn claim(&self) -> Claim {
        let could_be_two_edges = self.names.len() == 2 && self.is_all(is_a_cost);
        if self.corner.is_some() {
            Claim::Sure.when(
                self.first_loop().is_none() || !self.names.iter().any(|name| is_a_cost(name)),
                Claim::Likely,
            )
        } else if self.first_loop().is_none() {
            Claim::Sure.when(!could_be_two_edges && !self.is_of_bits(), Claim::Likely)
        } else {
            // With no gap at all, it is a grid of the costs of cells.
            Claim::No.when(
                self.is_all(|cell| is_a_cost(cell) && !is_zero(cell) && !is_no_edge(cell)),
                Claim::Maybe,
            )
        }
    }

    /// `has_gaps` says whether a cell can be empty. Between spaces, a short row has lost one.
    fn check_shape(&self, has_gaps: bool) -> Result<()> {
        let size = self.names.len();
        let mut seen = FxHashSet::default();
        for (at, row) in self.rows.iter().enumerate() {
            let name = self.row_name(at);
            let length = row.end().saturating_sub(self.left);
            let error = if !self.names.contains(&name) {
                invalid!(
                    "the row '{name}' has no column of that name",
                    "“{name}”这一行没有同名的列"
                )
            } else if !seen.insert(name.clone()) {
                comes_twice(&name, row.number)
            } else if length > size || (length < size && !has_gaps) {
                invalid!(
                    "the row has {length} entries, and the matrix {size} nodes",
                    "这一行有 {length} 个数，而矩阵有 {size} 个节点"
                )
            } else {
                continue;
            };
            return Err(error.at_row(row.number));
        }
        Ok(())
    }

    /// `top` is the number of its first row.
    fn read(&self, top: usize, list: &List) -> Result<Parsed> {
        let mut graph = list.source.graph(text!("an adjacency matrix", "邻接矩阵"));
        let size = self.names.len();
        if size > MAX_COLUMNS {
            return Err(sheet::too_large(list.source.file, top));
        }
        self.check_shape(list.has_delimiter)?;
        for (at, name) in self.names.iter().enumerate() {
            if graph.node(name, top)? != at {
                return Err(comes_twice(name, top));
            }
        }
        let apart: Vec<_> =
            self.entries().filter(|&(row, column, _)| !self.is_on_diagonal(row, column)).collect();
        let is_half = |is_above| apart.iter().all(|(row, column, _)| (column > row) == is_above);
        let is_triangle = (is_half(true) || is_half(false)) && self.rows.len() + 1 >= size;
        let has_blanks = apart.len() < size * (size - 1) / if is_triangle { 2 } else { 1 };
        let answers = list.source.answers;
        // A 0 is the sign for no edge, unless the matrix has another.
        let keeps_zeros = !list.source.is_diagram()
            && (has_blanks
                || apart.iter().any(|(.., cell)| is_no_edge(cell) || answers.is_no_edge(cell)));
        let way = if is_triangle { Way::Unsaid } else { Way::Forth };
        for (at, to, cell) in self.entries() {
            let (from, row) = (graph.known(&self.row_name(at))?, self.rows[at].number);
            if !is_no_edge(cell) && (!is_zero(cell) || (keeps_zeros && from != to)) {
                graph.add(Edge::new(from, to, way, row).with([Attribute::cost(cell)]))?;
            }
        }
        if let Some(row) = self.first_loop().filter(|_| {
            answers.format.is_none() && self.claim() == Claim::Maybe && !self.is_of_bits()
        }) {
            let doubt = invalid!(
                "as an adjacency matrix this has self-loops, so it may be a grid of the costs of cells",
                "作为邻接矩阵，它含有自环；它也可能是各格代价的网格"
            );
            graph.doubt(row, doubt);
        }
        graph.is_matrix = true;
        let axes = self.corner.and_then(|corner| corner.split_once(['\\', '/']));
        if axes.is_some_and(|(rows, columns)| TO.has(rows) && FROM.has(columns)) {
            graph.edges.iter_mut().for_each(Edge::reverse);
            graph
                .add_detail(say!("an edge leads from its column to its row", "边的方向是从列到行"));
        } else {
            graph
                .add_detail(say!("an edge leads from its row to its column", "边的方向是从行到列"));
        }
        if !self.is_named {
            graph.add_detail(say!("the nodes count from 0", "节点从 0 开始编号"));
        }
        list.leave_out_titles(top, &mut graph)?;
        Ok(graph.into())
    }
}

/// A program may list the names apart.
fn find<'a>(rows: &'a [Row], list: &List) -> Option<Matrix<'a>> {
    match list.nested.as_ref().and_then(|nested| nested.names.clone()) {
        Some(names) => Matrix::bare(rows)
            .filter(|_| names.len() == rows.len())
            .map(|bare| Matrix { names, is_named: true, ..bare }),
        None => Matrix::find(rows),
    }
}

fn read_found(
    find: for<'a> fn(&'a [Row], &List) -> Option<Matrix<'a>>,
    list: &List,
) -> Result<Parsed> {
    list.check_width()?;
    let rows = body(list);
    let error = invalid!(
        "a matrix has as many rows as columns, with a number or nothing in each cell",
        "矩阵的行数应与列数相同，且每一格只能是数或留空"
    );
    find(&rows, list).ok_or(error.at_row(list.top()))?.read(rows[0].number, list)
}

pub fn claim(list: &List) -> Claim {
    find(&body(list), list)
        .filter(|_| !table::has_edge_header(&list.rows))
        .map_or(Claim::No, |matrix| matrix.claim())
}

pub fn read(list: &List) -> Result<Parsed> {
    read_found(find, list)
}

/// It rivals the same matrix without names.
pub fn claim_named(list: &List) -> Claim {
    let rows = body(list);
    let is_in_doubt = Matrix::named_both_ways(&rows).is_some_and(|named| {
        named.has_names(&rows) == Claim::Maybe && named.first_loop().is_none()
    });
    claim(list).when(is_in_doubt && list.nested.is_none(), Claim::No)
}

pub fn read_named(list: &List) -> Result<Parsed> {
    read_found(|rows, _| Matrix::named_both_ways(rows), list)
}
