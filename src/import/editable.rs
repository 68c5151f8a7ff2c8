//! A first look at a file of any kind, before a reader is chosen for it.

use std::io::{self, Write};

use super::Input;
use super::class_list::header::TOP;
use super::class_list::headings::{ANSWERS, IDENTITIES, is_one_of};
use super::class_list::{Asked, asked};
use super::graph::list::picture_of;
use super::graph::readers::{exported, maze, transitions};
use super::graph::statements::Stated;
use super::sheet::{self, Grid, Row};
use crate::error::Result;

/// Text that reads as the sheet does. Its rows keep their numbers.
fn as_text(rows: &[Row]) -> Result<String> {
    let picture = picture_of(rows);
    if maze::is_likely(&picture) {
        return Ok(picture.into_iter().map(|(_, line)| line + "\n").collect());
    }
    let columns = sheet::span(rows);
    let (mut text, mut lines) = (Vec::new(), 0);
    for row in rows {
        text.resize(text.len() + row.number.saturating_sub(lines + 1), b'\n');
        lines = row.number;
        // A line that was typed into the sheet must get no quotation marks.
        let typed = row.as_line();
        if columns.len() == 1 || Stated::parse(&typed, row.number).is_some() {
            writeln!(text, "{typed}")?;
        } else {
            let cells = columns.clone().map(|column| row.cell(column));
            csv::Writer::from_writer(&mut text).write_record(cells).map_err(io::Error::from)?;
        }
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// A table of nodes may have a name and a number too, but then it has no student and no answer.
fn is_class_header(row: &Row) -> bool {
    const OF_PEOPLE: &str = "student studentid studentname surname email 学号 姓名 学生";
    let has = |words| row.texts().any(|cell| is_one_of(words, cell));
    let has_answers =
        has(ANSWERS) || row.texts().any(|cell| asked::headed(cell) == Some(Asked::Order));
    row.cells.len() > 1 && (has(OF_PEOPLE) || (has(IDENTITIES) && has_answers))
}

fn is_class_list(grid: &Grid) -> bool {
    grid.rows.iter().take(TOP).any(is_class_header)
}

/// A file of text, or one sheet of a workbook.
pub(crate) struct Editable {
    /// The file's own, or one for the sheet as CSV.
    pub name: String,
    pub text: String,
    pub is_class_list: bool,
    /// The workbook's other sheets that may hold a puzzle.
    pub other_sheets: Vec<String>,
}

impl Input {
    /// A file of text has none.
    pub(crate) fn sheets(&self) -> Result<Vec<Grid>> {
        if self.is_workbook() { sheet::sheets(self) } else { Ok(Vec::new()) }
    }

    pub(crate) fn editable(&self, wanted: Option<&str>) -> Result<Editable> {
        self.editable_among(self.sheets()?, wanted)
    }

    /// Unless one of its `sheets` is named, it is a class list, else an exported table of
    /// transitions, else the only one.
    pub(crate) fn editable_among(
        &self,
        mut sheets: Vec<Grid>,
        wanted: Option<&str>,
    ) -> Result<Editable> {
        self.check_size(exported::MAX_MEGABYTES)?;
        if !self.is_workbook() {
            let (name, text) = (self.name.clone(), self.text()?);
            let is_class_list = sheet::delimiter_at_top(&text, TOP, is_class_list).is_some();
            return Ok(Editable { name, text, is_class_list, other_sheets: Vec::new() });
        }
        sheets.retain(Grid::is_shown);
        let has_several = sheets.len() > 1;
        let of_puzzles = sheets.iter().filter(|sheet| !is_class_list(sheet));
        let mut other_sheets: Vec<_> = of_puzzles.filter_map(|sheet| sheet.sheet.clone()).collect();
        let usual = [is_class_list, transitions::is_in]
            .iter()
            .find_map(|is_one| sheets.iter().position(is_one));
        let chosen = match usual.filter(|_| wanted.is_none()) {
            Some(at) => sheets.swap_remove(at),
            None => sheet::one_of(sheets, wanted, "graph-sheet", self)?,
        };
        other_sheets.retain(|name| Some(name) != chosen.sheet.as_ref());
        let name = match &chosen.sheet {
            Some(sheet) if has_several => format!("{}-{sheet}.csv", self.stem()),
            _ => format!("{}.csv", self.stem()),
        };
        let is_class_list = is_class_list(&chosen);
        let text = as_text(&if is_class_list { chosen.rows } else { chosen.calculated(self)? })?;
        Ok(Editable { name, text, is_class_list, other_sheets })
    }
}
