//! Tells a class list's header and totals from its students.

use std::ops::Range;

use super::asked::Asked;
use super::headings::{ANSWERS, IDENTITIES, KEYS, OTHERS, heads_answers, is_one_of, tells_who};
use crate::error::{Result, invalid};
use crate::import::sheet::{Grid, Row};
use crate::message::{option_at, say};
use crate::puzzle::plain;

/// A header lies within this many rows of the top.
pub const TOP: usize = 12;

const TOTALS: &str =
    "total totals average 合计 汇总 总计 小计 平均 平均分 平均值 人数 总人数 备注 说明";
/// Without a colon, these may be somebody's name.
const LABELS_OF_TOTALS: &str = "sum mean count note notes";

/// What is known of the list before it is read.
pub struct Clues<'a> {
    pub is_an_answer: &'a dyn Fn(&str) -> bool,

    /// The puzzle's parameters, and the column that was asked for.
    pub headings: Vec<String>,
    /// What each student was asked for.
    pub asked: &'a [Asked],
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

impl Clues<'_> {
    /// For a list that holds no answers.
    pub fn of_roster() -> Self {
        Self { is_an_answer: &|_| false, headings: Vec::new(), asked: &[] }
    }

    pub fn has_attempt(&self, row: &Row) -> bool {
        row.texts().any(|cell| self.is_an_attempt(cell))
    }

    pub fn is_an_attempt(&self, text: &str) -> bool {
        text.contains("->") || text.contains('→') || (self.is_an_answer)(text)
    }

    /// How many of a row's cells read as headings. A heading may show an example of an answer.
    fn hits(&self, row: &Row) -> usize {
        let is_heading = |cell: &&str| {
            // "Student 1" and "No. 7" are people.
            let is_usual = [IDENTITIES, OTHERS, KEYS].iter().any(|words| is_one_of(words, cell))
                || tells_who(cell);
            let is_short = cell.len() < 30 && !cell.contains([',', ':', '：', '>']);
            let is_known = is_one_of(ANSWERS, cell)
                || is_one_of("path 路径", cell)
                || (!has_digit(cell)
                    && (is_usual
                        || (is_short && heads_answers(cell) && !(self.is_an_answer)(cell))));
            is_known || self.headings.iter().any(|heading| heading == cell.trim())
        };
        let hits = row.texts().filter(is_heading).count();
        let is_a_student = hits == 1
            && self.has_attempt(row)
            && row.texts().filter(|cell| has_digit(cell)).count() != 1;
        if is_a_student { 0 } else { hits }
    }

    /// The row above the students that reads most like a header, and how much it does.
    pub fn headed(&self, grid: &Grid) -> Option<(usize, usize)> {
        let rows = grid.rows.iter().take(TOP).map(|row| (row, self.hits(row)));
        let above = rows.take_while(|(row, hits)| {
            *hits > 1
                || row.cells.len() < grid.rows[grid.rows.len() - 1].cells.len().min(2)
                || !self.has_attempt(row)
                || (*hits == 1 && row.number == grid.rows[0].number)
        });
        above
            .map(|(_, hits)| hits)
            .enumerate()
            .filter(|(_, hits)| *hits > 0)
            .min_by_key(|&(_, hits)| std::cmp::Reverse(hits))
    }

    /// The indices of the header's rows. Those before them are titles.
    pub fn header(&self, grid: &Grid, asked: Option<usize>) -> Result<Range<usize>> {
        let rows = &grid.rows;
        if asked == Some(0) {
            return Ok(0..0);
        } else if let Some(number) = asked {
            let at = rows.iter().position(|row| row.number == number).ok_or_else(|| {
                invalid!(
                    "row {number} is empty, so it is no header",
                    "第 {number} 行是空的，不能作表头"
                )
                .about("header")
            })?;
            return Ok(at..at + 1);
        }
        let Some((at, _)) = self.headed(grid) else {
            return self.by_contrast(grid);
        };
        let is_one_header = |upper: usize| {
            let (Some(upper), Some(lower)) = (rows.get(upper), rows.get(upper + 1)) else {
                return false;
            };
            let is_merged = grid.merges.iter().any(|merge| {
                merge.rows.contains(&upper.number) && merge.rows.contains(&lower.number)
            });
            is_merged
                || (self.hits(upper) > 0
                    && self.hits(lower) > 0
                    && !self.has_attempt(lower)
                    && lower.cell(upper.cells[0].0).is_empty())
        };
        Ok(if is_one_header(at) {
            at..at + 2
        } else if at > 0 && is_one_header(at - 1) {
            at - 1..at + 1
        } else {
            at..at + 1
        })
    }

    /// Without a known heading, a header shows by having no digits above a column of numbers.
    fn by_contrast(&self, grid: &Grid) -> Result<Range<usize>> {
        let rows = &grid.rows;
        let first = rows
            .iter()
            .position(|row| row.cells.len() >= grid.width().min(2) && self.has_attempt(row))
            .unwrap_or(0);
        if first == 0 || grid.width() == 1 {
            return Ok(0..0);
        }
        let students = || rows[first..].iter().take(TOP).filter(|row| self.has_attempt(row));
        let is_numbered = |&column: &usize| {
            students().all(|row| {
                has_digit(row.cell(column))
                    && !(self.is_an_answer)(row.cell(column))
                    && !row.cell(column).contains(['>', '→'])
            })
        };
        let numbered: Vec<_> = (0..grid.width()).filter(is_numbered).collect();
        let is_student = |row: &Row| {
            numbered.iter().any(|&column| {
                has_digit(row.cell(column))
                    && row.cell(column).len() <= 2 * rows[first].cell(column).len() + 2
            })
        };
        match rows[..first].iter().rposition(|row| !is_student(row)) {
            None => Ok(0..0),
            Some(at)
                if !numbered.is_empty()
                    && rows[at].cells.len() >= rows[first].cells.len().min(3)
                    && numbered.iter().all(|&column| !rows[at].cell(column).is_empty())
                    && !rows[..at].iter().any(is_student) =>
            {
                Ok(at..at + 1)
            }
            Some(_) => {
                let number = rows[..first]
                    .iter()
                    .rev()
                    .max_by_key(|row| row.cells.len())
                    .map_or(1, |row| row.number);
                Err(invalid!(
                    "row {number} may be a header or a student",
                    "无法判断第 {number} 行是表头还是学生"
                )
                .about("header")
                .reading(option_at("header", number), say!("it is the header", "它是表头"))
                .reading(option_at("header", 0), say!("the list has none", "名单没有表头")))
            }
        }
    }

    /// Whether a row at the foot of the list sums it up.
    pub fn is_a_total(&self, row: &Row) -> bool {
        let first = plain(row.texts().next().unwrap_or_default());
        let is_a_label = match first.split_once(':') {
            Some((label, _)) => is_one_of(TOTALS, label) || is_one_of(LABELS_OF_TOTALS, label),
            None => is_one_of(TOTALS, &first) && row.texts().skip(1).all(has_digit),
        };
        is_a_label && !self.has_attempt(row)
    }
}

impl Grid {
    /// Gives each row what a merged cell shows across it: in the header, to the right too.
    /// A row that only goes on with the student above it is dropped.
    pub fn unmerge(&mut self, header: Range<usize>) {
        let width = self.width();
        let is_identity = |column: &usize| {
            self.rows[header.clone()].iter().any(|row| is_one_of(IDENTITIES, row.cell(*column)))
        };
        let identities: Vec<_> = (0..width).filter(is_identity).collect();
        let mut inherited = vec![0; self.rows.len()];
        for merge in &self.merges {
            let Ok(top) = self.rows.binary_search_by_key(&merge.rows.start, |row| row.number)
            else {
                continue;
            };
            let left = merge.columns.start;
            let text = self.rows[top].cell(left).to_owned();
            if header.contains(&top) {
                (left..merge.columns.end.min(width))
                    .for_each(|column| self.rows[top].set(column, &text));
                continue;
            }
            for (row, count) in self.rows[top + 1..]
                .iter_mut()
                .zip(&mut inherited[top + 1..])
                .take_while(|(row, _)| merge.rows.contains(&row.number))
            {
                row.set(left, &text);
                *count += usize::from(identities.contains(&left));
            }
        }
        let mut kept: Vec<Row> = Vec::new();
        for (row, count) in std::mem::take(&mut self.rows).into_iter().zip(inherited) {
            match kept.last_mut().filter(|_| count > 0 && count == identities.len()) {
                Some(student) => student.append(&row),
                None => kept.push(row),
            }
        }
        self.rows = kept;
    }
}
