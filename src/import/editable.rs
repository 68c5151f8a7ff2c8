//! A first look at a file of any kind, before a reader is chosen for it.

use super::grid::{self, Grid, Row};
use super::header::{ANSWERS, IDENTITIES, ORDERS, TOP, is_one_of};
use super::{Input, exported};
use crate::error::{Error, Result};

/// The sheet's rows keep their numbers.
fn as_csv(sheet: &Grid) -> Result<String> {
    let (mut text, mut lines, width) = (Vec::new(), 0, sheet.width());
    for row in &sheet.rows {
        text.resize(text.len() + row.number.saturating_sub(lines + 1), b'\n');
        let mut writer = csv::Writer::from_writer(&mut text);
        let written = writer.write_record((0..width).map(|column| row.cell(column)));
        written.map_err(|error| Error::input(error.to_string()))?;
        writer.flush()?;
        lines = row.number;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// A table of nodes may have a name and a number too, but then it has no student and no answer.
fn is_class_header(row: &Row) -> bool {
    const OF_PEOPLE: &str = "student studentid studentname surname email 学号 姓名 学生";
    let has = |words| row.texts().any(|cell| is_one_of(words, cell));
    row.cells.len() > 1 && (has(OF_PEOPLE) || (has(IDENTITIES) && (has(ANSWERS) || has(ORDERS))))
}

impl Input {
    /// Its text or, of a workbook, the fullest sheet as CSV.
    pub(crate) fn editable_text(&self) -> Result<String> {
        self.check_size(exported::MAX_MEGABYTES)?;
        if !self.is_workbook() {
            return self.text();
        }
        let sheets = grid::sheets(self)?;
        let shown = sheets.iter().filter(|sheet| !sheet.is_hidden);
        let fullest = shown.rev().max_by_key(|sheet| sheet.rows.len());
        fullest.map_or(Ok(String::new()), as_csv)
    }

    /// Whether a row near the top heads a list of students.
    pub(crate) fn has_class_header(&self) -> Result<bool> {
        let grids = match self.is_workbook() {
            true => grid::sheets(self)?,
            false => {
                let top = self
                    .text()?
                    .lines()
                    .take(TOP)
                    .collect::<Vec<_>>()
                    .join("\n");
                b",;\t"
                    .map(|delimiter| Grid::cut_at(&top, delimiter))
                    .into()
            }
        };
        let mut tops = grids.iter().flat_map(|grid| grid.rows.iter().take(TOP));
        Ok(tops.any(is_class_header))
    }
}
