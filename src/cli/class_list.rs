//! Finds the answers in a text file or in a class list as a spreadsheet saves it.

use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Style, Xlsx};
use encoding_rs::Encoding;

use super::input;
use crate::error::{Error, Result};
use crate::puzzle::{plain, same_name};

const MAX_MEGABYTES: u64 = 10;
const MAX_UNPACKED_BYTES: u128 = 200_000_000;
const MAX_LINE_BYTES: usize = 1_000_000;
const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 200;
const LONGEST_ID: usize = 30;
/// The rows looked at to find the column of answers.
const SAMPLE: usize = 300;
const USUAL_HEADINGS: [&str; 7] = [
    "path",
    "answer",
    "solution",
    "procedure",
    "路径",
    "答案",
    "解",
];

pub struct Row {
    /// Its line or row in the file, from 1.
    pub number: u64,
    pub cells: Vec<String>,
}

/// One way to see the file as rows: a sheet, or the text cut at one delimiter.
pub struct Grid {
    sheet: Option<String>,
    rows: Vec<Row>,
    /// Each line is an answer, so there is no header.
    is_lines: bool,
}

pub struct ClassList {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// The column of answers.
    pub column: usize,
    /// What was passed over.
    pub notices: Vec<String>,
}

fn too_large() -> Error {
    Error::limit(format!(
        "a list may have at most {MAX_ROWS} rows and {MAX_COLUMNS} columns"
    ))
}

/// An ID that a spreadsheet shows as `007` may be the number 7 in the format `000`.
fn padded_to(style: &Style) -> Option<usize> {
    let code = &style.number_format.as_ref()?.format_code;
    let zeros = code.split(['_', ';']).next()?;
    (zeros.len() <= LONGEST_ID && zeros.bytes().all(|byte| byte == b'0')).then_some(zeros.len())
}

fn sheets(bytes: &[u8]) -> Result<Vec<Grid>> {
    let broken = |error: &dyn std::fmt::Display| {
        Error::input(format!(
            "not a workbook that can be read ({error}); save it as XLSX or CSV"
        ))
    };
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    if archive.decompressed_size() > Some(MAX_UNPACKED_BYTES) {
        return Err(Error::limit(
            "the workbook unpacks to more than the limit of 200 MB",
        ));
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    let mut grids = Vec::new();
    for name in book.sheet_names() {
        // A chart has no cells. Cells are read one by one, since a range would fill its gaps.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else {
            continue;
        };
        let mut rows: Vec<Row> = Vec::new();
        while let Some((cell, style)) = cells
            .next_cell_with_style_id()
            .map_err(|error| broken(&error))?
        {
            let (row, column) = cell.get_position();
            let text = match Data::from(cell.get_value().clone()) {
                Data::Empty => continue,
                Data::DateTime(date) => {
                    let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
                }
                Data::Float(number) if number.fract() == 0.0 => {
                    let digits = cells.styles().get(style).and_then(padded_to).unwrap_or(0);
                    format!("{number:0digits$}")
                }
                other => other.to_string(),
            };
            if column as usize >= MAX_COLUMNS || rows.len() > MAX_ROWS {
                return Err(too_large());
            }
            let number = u64::from(row) + 1;
            let mut row = rows.pop_if(|last| last.number == number).unwrap_or(Row {
                number,
                cells: Vec::new(),
            });
            row.cells
                .resize(row.cells.len().max(column as usize + 1), String::new());
            row.cells[column as usize] = text;
            rows.push(row);
        }
        grids.push(Grid {
            sheet: Some(name),
            rows,
            is_lines: false,
        });
    }
    Ok(grids)
}

fn cut_at(text: &str, delimiter: u8) -> Grid {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| Row {
        number: record.position().map_or(0, csv::Position::line),
        cells: record.iter().map(String::from).collect(),
    };
    Grid {
        sheet: None,
        rows: reader.records().flatten().map(row).collect(),
        is_lines: false,
    }
}

/// The ways to see the file, likeliest first.
pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<Grid>> {
    let bytes = input::bytes(path, MAX_MEGABYTES)?;
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if bytes.starts_with(b"PK\x03\x04")
        || ["xlsx", "xlsm", "xls", "et"].contains(&extension.as_str())
    {
        return sheets(&bytes).map_err(|error| error.context(path.display()));
    }
    let text = input::text(path, &bytes, encoding)?
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    if let Some(number) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        return Err(Error::limit(format!(
            "line {} of {} is longer than the limit of 1 MB",
            number + 1,
            path.display()
        )));
    }
    if text.lines().filter(|line| !line.is_empty()).count() > MAX_ROWS {
        return Err(too_large());
    }
    let is_table = ["csv", "tsv"].contains(&extension.as_str());
    let tables = if extension == "tsv" {
        *b"\t,;"
    } else {
        *b",\t;"
    }
    .map(|delimiter| cut_at(&text, delimiter));
    let swallows_the_rest = |row: &&Row| {
        text.matches('"').count() % 2 == 1
            && row
                .cells
                .last()
                .is_some_and(|cell| cell.trim().contains('\n'))
    };
    if let Some(row) = tables[0]
        .rows
        .last()
        .filter(|_| is_table)
        .filter(swallows_the_rest)
    {
        return Err(Error::input(format!(
            "a quotation mark on line {} of {} is never closed",
            row.number,
            path.display()
        )));
    }
    let lines = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.is_empty())
        .map(|(line, number)| Row {
            number,
            cells: vec![line.to_owned()],
        });
    let mut grids = Vec::from(tables);
    grids.insert(
        if is_table { grids.len() } else { 0 },
        Grid {
            sheet: None,
            rows: lines.collect(),
            is_lines: true,
        },
    );
    Ok(grids)
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| !plain(cell).is_empty())
            .count()
    }
}

impl Grid {
    fn width(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    /// How many paths each column holds.
    fn scores(&self, is_a_path: &dyn Fn(&str) -> bool) -> Vec<usize> {
        let score = |column| {
            self.rows
                .iter()
                .take(SAMPLE)
                .filter(|row| is_a_path(row.cell(column)))
                .count()
        };
        (0..self.width().min(MAX_COLUMNS)).map(score).collect()
    }

    /// The fullest row above the answers. A title row has fewer cells.
    fn header(&self, is_a_path: &dyn Fn(&str) -> bool) -> Option<usize> {
        let is_an_attempt =
            |cell: &String| cell.contains("->") || cell.contains('→') || is_a_path(cell);
        let above = self
            .rows
            .iter()
            .take(if self.is_lines { 0 } else { 10 })
            .take_while(|row| !row.cells.iter().any(is_an_attempt));
        above
            .enumerate()
            .min_by_key(|(_, row)| std::cmp::Reverse(row.filled()))
            .map(|(index, _)| index)
    }
}

impl ClassList {
    pub fn of_one(answer: String) -> Self {
        Self {
            headings: vec!["path".to_owned()],
            rows: vec![Row {
                number: 1,
                cells: vec![answer],
            }],
            column: 0,
            notices: Vec::new(),
        }
    }

    /// `wanted` is a column's heading or its number.
    pub fn find(
        mut grids: Vec<Grid>,
        wanted: Option<&str>,
        is_a_path: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        grids
            .iter_mut()
            .for_each(|grid| grid.rows.retain(|row| row.filled() > 0));
        let mut scored: Vec<_> = grids
            .into_iter()
            .filter(|grid| !grid.rows.is_empty())
            .map(|grid| (grid.scores(is_a_path), grid))
            .collect();
        scored.sort_by_key(|(scores, _)| std::cmp::Reverse(scores.iter().copied().max()));
        let mut scored = scored.into_iter();
        let (scores, mut grid) = scored
            .next()
            .ok_or_else(|| Error::input("there are no answers to check"))?;
        let others = scored
            .filter(|(scores, _)| scores.iter().any(|&score| score > 0))
            .filter_map(|(_, grid)| grid.sheet);
        let mut notices: Vec<_> = others
            .map(|sheet| format!("the sheet '{sheet}' has answers too, and was not checked"))
            .collect();
        let width = grid.width();
        if width > MAX_COLUMNS {
            return Err(too_large());
        }
        let header = grid.header(is_a_path);
        let mut above: Vec<_> = grid
            .rows
            .drain(..header.map_or(0, |header| header + 1))
            .collect();
        let header = above.pop();
        notices.extend(
            above
                .iter()
                .map(|row| format!("row {} is above the header, and is left out", row.number)),
        );
        let heading = |column: usize| match header.as_ref().map(|row| row.cell(column).trim()) {
            Some("") | None if width == 1 => "path".to_owned(),
            Some("") | None => format!("column{}", column + 1),
            Some(heading) => heading.to_owned(),
        };
        let headings: Vec<_> = (0..width).map(heading).collect();
        let column = choose_column(&headings, &scores, wanted)?;
        if grid.rows.is_empty() {
            return Err(Error::input("there are no answers to check, only a header"));
        }
        Ok(Self {
            headings,
            rows: grid.rows,
            column,
            notices,
        })
    }
}

fn choose_column(headings: &[String], scores: &[usize], wanted: Option<&str>) -> Result<usize> {
    let named = |name: &str| headings.iter().position(|heading| same_name(heading, name));
    if let Some(wanted) = wanted {
        let numbered = || {
            wanted
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&column| column < headings.len())
        };
        return named(wanted)
            .or_else(numbered)
            .ok_or_else(|| Error::unknown("column", wanted, headings.iter().map(String::as_str)));
    }
    let with_paths: Vec<_> = (0..scores.len())
        .filter(|&column| scores[column] > 0)
        .collect();
    let names = |columns: &mut dyn Iterator<Item = usize>| {
        columns
            .map(|column| headings[column].as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    match with_paths[..] {
        [only] => Ok(only),
        [] if headings.len() == 1 => Ok(0),
        [] => USUAL_HEADINGS.into_iter().find_map(named).ok_or_else(|| {
            Error::input(format!("no column holds paths of this puzzle; check -p, -n and -c, or give --column, one of: {}", names(&mut (0..headings.len()))))
        }),
        _ => Err(Error::input(format!("several columns hold paths; give --column, one of: {}", names(&mut with_paths.iter().copied())))),
    }
}
