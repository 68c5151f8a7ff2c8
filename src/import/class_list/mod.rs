//! Finds the students and their answers in a text file, or in a class list as a spreadsheet saves
//! it.
//!
//! Where two sheets, columns or headers could be meant, it fails with a question. A row that it
//! leaves out gets a note.

mod answer_column;
pub mod asked;
pub(super) mod header;
pub(super) mod headings;
mod one_answer;
pub mod previous_marking;
mod students;

use std::ops::Range;

use self::answer_column::Columns;
pub use self::answer_column::headings_of;
pub use self::asked::Asked;
pub use self::header::Clues;
use self::headings::heads_answers;
pub use self::headings::is_usual_heading;
use self::one_answer::{is_a_dialogue, is_one_output};
use self::previous_marking::PreviousMarking;
pub use self::students::{Student, roster};
use super::Input;
use super::sheet::parts::Parts;
use super::sheet::{self, Grid, MAX_COLUMNS, Row};
use crate::error::{Error, Result, invalid};
use crate::message::{Notice, option, say};

/// The rows looked at to find the column of answers.
const SAMPLE: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// A column's heading or its number.
    pub column: Option<String>,
    /// The header's row, or 0 for none.
    pub header: Option<usize>,
    pub sheet: Option<String>,
}

/// Where a list lies in its file.
#[derive(Default)]
pub struct Place {
    pub sheet: Option<String>,
    /// The header's last row.
    pub header: Option<Row>,
    /// The numbers of the rows from the header to the last student.
    pub rows: Range<usize>,
    /// The column after the last heading.
    end: usize,
    /// The column of answers.
    pub answers: usize,
    pub earlier: PreviousMarking,
}

/// Its columns are those of the file, less those of an earlier marking.
#[derive(Default)]
pub struct ClassList {
    pub headings: Vec<String>,
    pub place: Place,
    pub rows: Vec<Row>,
    /// Those that hold the answers: one, or one for each thing asked.
    pub columns: Vec<usize>,
    /// How many answers each column holds.
    scores: Vec<usize>,
    /// What was passed over.
    pub notices: Vec<Notice>,
}

/// One way to see the file.
struct View {
    grid: Grid,
    /// How many answers each column holds.
    scores: Vec<usize>,
    /// The rows that hold one.
    answered: usize,
    /// The cells that read as headings.
    hits: usize,
}

impl View {
    fn new(grid: Grid, clues: &Clues) -> Self {
        let (mut scores, mut answered) = (vec![0; grid.width()], 0);
        let headed = clues.headed(&grid);
        for row in grid.rows.iter().skip(headed.map_or(0, |(at, _)| at + 1)).take(SAMPLE) {
            let answers = row.cells.iter().filter(|(_, text)| (clues.is_an_answer)(text));
            answered += answers.map(|&(column, _)| scores[column] += 1).count().min(1);
        }
        Self { grid, scores, answered, hits: headed.map_or(0, |(_, hits)| hits) }
    }

    /// Whether cutting left the answers whole: under a header, or in one column that none follows.
    fn is_a_table(&self) -> bool {
        self.scores.len() > 1
            && (self.hits > 0
                || self.scores.iter().position(|&score| score > 0) == Some(self.scores.len() - 1))
    }
}

/// The only sheet that may hold the list, or the one that is `wanted`.
fn chosen_sheet(file: &Input, wanted: Option<&str>, clues: &Clues) -> Result<Grid> {
    let mut sheets = sheet::sheets(file)?;
    // The settings of a key are no list.
    sheets
        .retain(|grid| !grid.rows.first().is_some_and(|row| row.texts().eq(["setting", "value"])));
    let may_hold_it = |grid: &Grid| {
        let Some((at, _)) = clues.headed(grid) else {
            return grid.rows.iter().take(SAMPLE).any(|row| clues.has_attempt(row));
        };
        let has_answers = || {
            grid.rows[at + 1..].iter().take(SAMPLE).any(|row| row.texts().any(clues.is_an_answer))
        };
        clues.asked.is_empty() || grid.rows[at].texts().any(heads_answers) || has_answers()
    };
    if wanted.is_none() && sheets.iter().any(|grid| !grid.is_hidden && may_hold_it(grid)) {
        sheets.retain(may_hold_it);
    }
    let option = if clues.asked.is_empty() { "roster-sheet" } else { "sheet" };
    sheet::one_of(sheets, wanted, option, file)
}

/// The likeliest way to see the file, unless it has no rows.
fn best_view(
    file: &Input,
    hints: &Hints,
    clues: &Clues,
    notices: &mut Vec<Notice>,
) -> Result<Option<View>> {
    if file.is_workbook() {
        let grid = chosen_sheet(file, hints.sheet.as_deref(), clues)?;
        return Ok((!grid.rows.is_empty()).then(|| View::new(grid, clues)));
    }
    if hints.sheet.is_some() {
        notices.push(Notice::note(say!(
            "{sheet} is not used, since the file is no workbook",
            "{sheet} 未起作用，因为该文件不是工作簿",
            sheet = option("sheet")
        )));
    }
    let (text, extension) = (sheet::text_of(file)?, file.extension());
    let is_table = ["csv", "tsv"].contains(&extension.as_str());
    let delimiters = if extension == "tsv" { *b"\t,;|" } else { *b",\t;|" };
    let mut views = Vec::new();
    for delimiter in delimiters {
        let is_usual = is_table && delimiter == delimiters[0];
        if !is_usual && !text.as_bytes().contains(&delimiter) {
            continue;
        }
        let view = View::new(Grid::cut_at(&text, delimiter), clues);
        let fits = match delimiter {
            _ if is_usual => view.grid.check_quotes(&text, file).map(|()| true)?,
            b'\t' => view.scores.len() > 1,
            b'|' => view.is_a_table() && view.hits > 1,
            _ => view.is_a_table(),
        };
        views.extend(fits.then_some(view));
    }
    views.push(View::new(Grid::lines(&text), clues));
    // Of equal views, the first is the likeliest.
    let best =
        views.into_iter().rev().filter(|view| !view.grid.rows.is_empty()).max_by_key(|view| {
            (view.hits > 1, view.hits > 0 && view.answered > 0, view.answered, view.is_a_table())
        });
    let is_one_answer = best.as_ref().is_some_and(|best| {
        best.hits == 0
            && ((best.answered == 0 && text.len() < 1_000_000 && (clues.is_an_answer)(&text))
                || (!is_table && is_a_dialogue(&text)))
    });
    let is_output = !is_one_answer && !is_table && is_one_output(&text, clues);
    if is_output {
        notices.push(Notice::note(say!(
            "the file is read as one answer, with labelled lines around it",
            "整个文件按一份答案读取，其余各行视为带标签的说明"
        )));
    }
    if is_one_answer || is_output {
        let whole = Grid { rows: vec![Row::new(1, [text.trim()])], ..Grid::default() };
        return Ok(Some(View::new(whole, clues)));
    }
    Ok(best)
}

fn no_answers() -> Error {
    invalid!("there are no answers to check", "没有可批改的答案")
}

fn heading(header: &[Row], column: usize, width: usize) -> String {
    let mut parts: Vec<_> =
        header.iter().map(|row| row.cell(column).trim()).filter(|part| !part.is_empty()).collect();
    parts.dedup();
    match parts[..] {
        [] if width == 1 => "path".to_owned(),
        [] => format!("column{}", column + 1),
        _ => parts.join(" "),
    }
}

impl ClassList {
    pub fn of_one(answer: &str) -> Self {
        Self {
            headings: vec!["path".to_owned()],
            rows: vec![Row::new(1, [answer])],
            columns: vec![0],
            ..Self::default()
        }
    }

    /// The list, before its answers are found.
    pub fn read(file: &Input, hints: &Hints, clues: &Clues) -> Result<Self> {
        let mut notices = Vec::new();
        let View { mut grid, scores, .. } =
            best_view(file, hints, clues, &mut notices)?.ok_or_else(no_answers)?;
        let width = grid.width();
        if width > MAX_COLUMNS {
            return Err(sheet::too_large(file, 1));
        }
        let place = clues.header(&grid, hints.header)?;
        grid.unmerge(place.clone());
        let mut rows = grid.rows.split_off(place.end.min(grid.rows.len()));
        let (titles, header) = grid.rows.split_at(place.start.min(grid.rows.len()));
        for Row { number, .. } in titles {
            notices.push(Notice::note(say!(
                "row {number} is above the header, and is left out",
                "第 {number} 行在表头之上，已略去"
            )));
        }
        // A printed list repeats its header on each page, but not what was added to the first.
        rows.retain(|row| {
            !header.iter().any(|heading| {
                heading.cells.starts_with(&row.cells)
                    && row.cells.len() >= heading.cells.len().min(2)
            })
        });
        // The tables of an XLSX sheet may sum up under any label.
        // One beside the list may end in a student's row.
        let tables =
            grid.sheet.as_ref().and_then(|sheet| Parts::open(&file.bytes).ok()?.totals(sheet).ok());
        let ends_a_table = |row: &mut Row| {
            let mut totals = tables.iter().flatten();
            totals.any(|total| {
                total.rows.start == row.number && total.columns.contains(&row.cells[0].0)
            }) && !clues.has_attempt(row)
        };
        let mut totals: Vec<_> = rows.extract_if(.., ends_a_table).collect();
        while let Some(row) = rows.pop_if(|row| width > 1 && clues.is_a_total(row)) {
            totals.push(row);
        }
        for Row { number, .. } in totals {
            notices.push(Notice::note(say!(
                "row {number} sums up the list, and is left out",
                "第 {number} 行是汇总行，已略去"
            )));
        }
        let top = header.iter().chain(&rows).next().map_or(1, |row| row.number);
        // The header's merged cells have been spread, so its last row may be shorter than its first.
        let end = header.iter().map(Row::end).max().unwrap_or(width);
        Ok(Self {
            headings: (0..width).map(|column| heading(header, column, width)).collect(),
            place: Place {
                header: header.last().cloned(),
                sheet: grid.sheet.clone(),
                rows: top..top,
                end,
                ..Place::default()
            },
            rows,
            columns: Vec::new(),
            scores,
            notices,
        })
    }

    /// Whether the row holds no answer.
    pub fn is_blank(&self, row: &Row) -> bool {
        self.columns.iter().all(|&column| row.cell(column).is_empty())
    }

    pub fn column_named(&self, wanted: &str) -> Result<usize> {
        Columns::named(&self.headings, wanted)
    }

    /// Commas that were not in quotes spread an answer over several cells. A sheet may have remarks further off.
    fn check_width(&self, file: &Input) -> Result<()> {
        let end = self.place.end;
        let is_last = self.columns.iter().any(|column| column + 1 == end);
        let is_too_wide = |row: &&Row| {
            if file.is_workbook() { is_last && !row.cell(end).is_empty() } else { row.end() > end }
        };
        match self.rows.iter().find(is_too_wide) {
            Some(row) => {
                Err(invalid!("the row has more cells than the header", "这一行的列数比表头多")
                    .remedy(say!(
                        "put an answer with commas in quotes, or give each column a heading",
                        "含逗号的答案请加引号，或给每一列都写上表头"
                    ))
                    .at(crate::message::Place::row(&file.name, row.number)))
            }
            None => Ok(()),
        }
    }

    pub fn find(file: &Input, hints: &Hints, clues: &Clues) -> Result<Self> {
        let mut list = Self::read(file, hints, clues)?;
        let (width, written) =
            (list.headings.len(), list.place.header.as_ref().map(|_| &list.headings[..]));
        let mut earlier = PreviousMarking::find(written, &list.rows, width, clues.asked);
        for (column, score) in list.scores.iter_mut().enumerate() {
            *score *= usize::from(!earlier.holds(column) && column < list.place.end);
        }
        let columns = Columns {
            headings: &list.headings[..list.place.end],
            scores: &list.scores,
            rows: &list.rows,
            clues,
        };
        let chosen = columns.choose(hints.column.as_deref());
        list.columns = chosen.clone().unwrap_or_default();
        list.check_width(file).and(chosen)?;
        if list.columns.iter().any(|&column| earlier.holds(column)) {
            earlier = PreviousMarking::find(None, &[], 0, clues.asked);
        }
        earlier.remove_from(&mut list.headings, &mut list.rows);
        if let Some((_, verdict)) = &earlier.columns[0] {
            list.notices.push(Notice::note(say!(
                "an earlier marking is replaced, but not what you typed into it; to keep \
                 it all, give the column '{verdict}' another heading",
                "上次的批改结果已被替换，你在其中写的内容仍然保留；若要全部保留，\
                 请给“{verdict}”列另起一个表头"
            )));
            list.rows.iter_mut().filter(|_| !file.is_workbook()).for_each(unguard);
        }
        let last = list.rows.last().ok_or_else(no_answers)?;
        (list.place.rows.end, list.place.answers) = (last.number + 1, list.columns[0]);
        list.columns.iter_mut().for_each(|column| *column = earlier.moved(*column));
        list.place.earlier = earlier;
        Ok(list)
    }
}

/// Our CSV puts `'` before what a spreadsheet would change, such as `007`.
fn unguard(row: &mut Row) {
    for (_, text) in &mut row.cells {
        if text.strip_prefix('\'').is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit() || "(+-".contains(c))
                && !rest.contains('\'')
        }) {
            text.remove(0);
        }
    }
}
