//! A maze's rows as a rectangle of cells, however they are parted and indented.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{Cell, GOALS, STARTS, WALLS};
use crate::error::{Error, Result, invalid, over_limit};
use crate::import::graph::list::Line;
use crate::import::signs::excerpt;
use crate::message::{Message, Place, option, say};
use crate::puzzle::counted;

pub const LONGEST_SIDE: usize = 2_000;
/// Between semicolons, a comma stands before decimals.
const DELIMITERS: [char; 3] = [';', ',', '\t'];
/// A space, or an empty cell of a table.
const BLANK: char = ' ';

struct Row {
    line: usize,
    cells: Vec<char>,
}

impl Row {
    fn refuse<T>(&self, error: Error) -> Result<T> {
        Err(error.at_row(self.line))
    }
    /// The columns from its first cell that is not blank to its last.
    fn span(&self) -> Option<Range<usize>> {
        let is_drawn = |cell: &char| !cell.is_whitespace();
        Some(self.cells.iter().position(is_drawn)?..self.cells.iter().rposition(is_drawn)? + 1)
    }

    fn drawn(&self) -> &[char] {
        &self.cells[self.span().unwrap_or_default()]
    }
}

/// What stands between two cells of a row. Most rows decide, so that a stray line takes the blame itself.
fn delimiter(lines: &[Line], has_floor_sign: bool) -> Option<char> {
    let rows = lines.iter().map(|(_, text)| text.trim());
    let rows: Vec<_> = rows.filter(|text| !text.is_empty()).collect();
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * rows.iter().filter(|text| test(text)).count() > rows.len()
    };
    let is_apart =
        |text: &str| text.len() > 1 && text.split_whitespace().all(|word| word.len() == 1);
    // Spaces can part cells only where something else is the floor.
    let is_spaced = || {
        if has_floor_sign || rows.iter().any(|text| text.contains('0')) {
            return most(&|text| text.contains(' '));
        }
        rows.concat().matches('.').count() > 1
            && (rows.iter().all(|text| is_apart(text))
                || most(&|text| is_apart(text) && !text.contains("  ")))
    };
    DELIMITERS
        .into_iter()
        .find(|&c| most(&|text| text.contains(c)))
        .or_else(|| is_spaced().then_some(BLANK))
}

fn words(text: &str, delimiter: Option<char>) -> Vec<&str> {
    let words: Vec<_> = match delimiter {
        None => return text.split_inclusive(|_| true).collect(),
        Some(BLANK) => text.split_whitespace().collect(),
        _ if text.trim_matches(BLANK).is_empty() => Vec::new(),
        Some(delimiter) => text.split(delimiter).collect(),
    };
    words.iter().map(|word| word.trim().trim_matches('"').trim()).collect()
}

/// Without full-width signs. `plain` would also trim the floor off the row's ends.
pub fn narrow(row: &str) -> String {
    if row.is_ascii() { row.to_owned() } else { row.nfkc().collect() }
}

pub fn narrowed(lines: &[Line]) -> Vec<Line> {
    lines.iter().map(|(line, text)| (*line, narrow(text))).collect()
}

fn legend() -> Message {
    say!(
        "keep only the maze's rows, with one of #, % and 1 for a wall, a space or a dot for floor \
         (0 beside 1), S, A or P for the start, and G, B or E for the goal",
        "请只保留迷宫的各行：墙统一用 #、% 或 1，通路用空格或“.”（墙是 1 时用 0），起点用 S、A 或 P，\
         终点用 G、B 或 E"
    )
}

fn no_cell(word: &str) -> Error {
    let word = excerpt(word).escape_debug().to_string();
    invalid!("'{word}' is no cell of a maze", "“{word}”不是迷宫中的一格").remedy(legend())
}

fn fill_the_floor() -> Message {
    say!(
        "fill in the floor with dots, or with 0 if the walls are 1",
        "请把通路写成“.”（墙是 1 时写成 0）"
    )
}

/// Once it is trimmed, at least one row, and all of one length.
pub struct Cells {
    file: String,
    rows: Vec<Row>,
    delimiter: Option<char>,
    /// Of terrain, row by row. A wall's is no number.
    pub costs: Vec<f64>,
    pub is_benchmark: bool,
}

impl Cells {
    /// `sign` is given each word that is not blank. A space is no cell if the grid `has_floor_sign`.
    pub fn cut<'a>(
        file: &str,
        lines: &'a [Line],
        has_floor_sign: bool,
        mut sign: impl FnMut(&'a str) -> Result<char>,
    ) -> Result<Self> {
        let delimiter = delimiter(lines, has_floor_sign);
        let mut rows = Vec::new();
        for (line, text) in lines {
            let cell = |word: &'a str| match word.chars().next().unwrap_or(BLANK) {
                blank if blank.is_whitespace() => Ok(blank),
                _ => sign(word).map_err(|error| error.at_row(*line)),
            };
            let cells = words(text, delimiter).into_iter().map(cell).collect::<Result<_>>()?;
            rows.push(Row { line: *line, cells });
        }
        Ok(Self { file: file.to_owned(), rows, delimiter, costs: Vec::new(), is_benchmark: false })
    }

    pub fn read(file: &str, lines: &[Line], is_margin_sure: bool) -> Result<Self> {
        let sign = |word: &str| word.parse().map_err(|_| no_cell(word));
        let mut cells = Self::cut(file, &narrowed(lines), false, sign)?;
        cells.check_signs()?;
        let blank_is_floor = cells.holding("0").next().is_none()
            && (cells.holding(".").nth(1).is_none()
                || cells.rows.iter().any(|row| row.drawn().contains(&BLANK)));
        cells.trim(blank_is_floor, is_margin_sure)?;
        cells.check_not_spaced().map(|()| cells)
    }

    /// Signs of two kinds of maze do not mix: among `#`, a 1 may be a cost or a ghost.
    fn check_signs(&self) -> Result<()> {
        const CLASHES: [[char; 2]; 6] =
            [['#', '%'], ['#', '1'], ['#', '0'], ['%', '1'], ['%', '0'], ['.', '0']];
        let mut seen = Vec::new();
        for row in &self.rows {
            for &sign in row.drawn() {
                if seen.contains(&sign) {
                    continue;
                }
                if !["#%1 .0", STARTS, GOALS].concat().contains(sign) {
                    return row.refuse(no_cell(&sign.to_string()));
                }
                let clashes = |&&other: &&char| {
                    CLASHES.contains(&[sign, other]) || CLASHES.contains(&[other, sign])
                };
                if let Some(other) = seen.iter().find(clashes) {
                    let error = invalid!(
                        "the maze has both '{other}' and '{sign}'",
                        "迷宫中既有“{other}”又有“{sign}”"
                    );
                    return row.refuse(error.remedy(legend()));
                }
                seen.push(sign);
            }
        }
        Ok(())
    }

    /// Cuts off the blank margins, unless they may be floor that joins the maze's own.
    pub fn trim(&mut self, blank_is_floor: bool, is_margin_sure: bool) -> Result<()> {
        let is_drawn = |row: &Row| row.span().is_some();
        let (Some(top), Some(bottom)) =
            (self.rows.iter().position(is_drawn), self.rows.iter().rposition(is_drawn))
        else {
            return Err(invalid!("{} holds no maze", "{} 中没有迷宫", self.file));
        };
        let spans = || self.rows.iter().filter_map(Row::span);
        let left = spans().map(|span| span.start).min().unwrap_or_default();
        let right = spans().map(|span| span.end).max().unwrap_or_default();
        let rows = &self.rows[top..=bottom];
        if let Some(row) =
            rows.get(LONGEST_SIDE).or(rows.first().filter(|_| right - left > LONGEST_SIDE))
        {
            let error = over_limit!(
                "a maze has at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns",
                "迷宫最多有 {LONGEST_SIDE} 行、{LONGEST_SIDE} 列"
            );
            return row.refuse(error);
        }
        self.check_whole(rows, left..right, blank_is_floor)?;

        let is_open = |cell: &char| blank_is_floor && !WALLS.contains(*cell);
        let open_at = |column: usize| rows.iter().find(|row| is_open(&row.cells[column]));
        let beside = |blank: Option<usize>, edge: usize| {
            self.rows.get(blank?).filter(|blank| {
                blank.cells.len() >= right && self.rows[edge].cells[left..right].iter().any(is_open)
            })
        };
        let doubts = [
            open_at(left).filter(|_| left > 0),
            open_at(right - 1).filter(|_| rows.iter().all(|row| row.cells.len() > right)),
            beside(top.checked_sub(1), top),
            beside(Some(bottom + 1), bottom),
        ];
        if let Some(row) = doubts.into_iter().flatten().find(|_| !is_margin_sure) {
            let error = invalid!(
                "the blanks along the maze's edge may be floor, or only a margin",
                "迷宫边上的空白可能是通路，也可能只是留白"
            );
            let margin = say!("they are a margin", "它们只是留白");
            return row
                .refuse(error.remedy(fill_the_floor()).reading(option("as-written"), margin));
        }
        self.rows.truncate(bottom + 1);
        self.rows.drain(..top);
        for row in &mut self.rows {
            row.cells = row.cells[left..right].to_vec();
        }
        Ok(())
    }

    /// Sees that every row has a cell in each of the columns.
    fn check_whole(&self, rows: &[Row], columns: Range<usize>, blank_is_floor: bool) -> Result<()> {
        let width = |row: &Row| row.cells.len().min(columns.end).saturating_sub(columns.start);
        let mut widths: Vec<_> = rows.iter().map(width).collect();
        widths.sort_unstable();
        let usual = widths[widths.len() / 2];
        if let Some(row) = rows.iter().find(|row| width(row) != usual) {
            let count = width(row);
            let cells = counted(count, "cell", "cells");
            let error = invalid!(
                "this row has {cells}, but others have {usual}",
                "这一行有 {count} 格，而其他行有 {usual} 格"
            );
            let stripped = say!(
                "if an editor strips the spaces off their ends, {fill}",
                "如果编辑器会删去行尾的空格，{fill}",
                fill = fill_the_floor()
            );
            return row.refuse(error.remedy(blank_is_floor.then_some(stripped)));
        }
        let is_gap = |&cell: &char| cell.is_whitespace() && !(cell == BLANK && blank_is_floor);
        for row in rows {
            if let Some(column) = row.cells[columns.clone()].iter().position(is_gap) {
                let error = invalid!(
                    "this row has nothing in column {column}, counted from 0",
                    "这一行的第 {column} 列（从 0 数起）是空的"
                );
                return row.refuse(error.remedy(fill_the_floor()));
            }
        }
        Ok(())
    }

    fn check_not_spaced(&self) -> Result<()> {
        let is_spaced = |step: usize| {
            let mut cells = self.rows.iter().flat_map(|row| row.cells.iter().enumerate());
            cells.all(|(column, &cell)| column % step == 0 || cell == BLANK)
        };
        if self.delimiter.is_none() && self.size()[1] > 1 && (is_spaced(2) || is_spaced(3)) {
            let error = invalid!(
                "blank columns stand between all the others, so the spaces may be floor, \
                 or only part the cells",
                "各列之间都隔着整列的空格，这些空格可能是通路，也可能只是格子之间的间隔"
            );
            return self.rows[0].refuse(error.remedy(fill_the_floor()));
        }
        Ok(())
    }

    /// The rows and the columns.
    pub fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.rows[0].cells.len()]
    }

    pub fn at(&self, [row, column]: Cell) -> char {
        self.rows[row].cells[column]
    }

    pub fn place(&self, [row, _]: Cell) -> Place {
        Place::row(&self.file, self.rows[row].line)
    }

    /// The cells that hold one of the signs, row by row.
    pub fn holding(&self, signs: &str) -> impl Iterator<Item = Cell> {
        self.rows.iter().zip(0..).flat_map(move |(row, index)| {
            let cells = row.cells.iter().zip(0..);
            let found = cells.filter(move |&(&cell, _)| signs.contains(cell));
            found.map(move |(_, column)| [index, column])
        })
    }

    /// For each cell, row by row, whether it holds one of the signs.
    pub fn mask(&self, signs: &str) -> Vec<bool> {
        self.rows.iter().flat_map(|row| &row.cells).map(|&cell| signs.contains(cell)).collect()
    }
}
