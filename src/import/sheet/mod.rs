//! Cuts a text file or a workbook into rows of cells, for graphs and class lists alike.
//!
//! Each row keeps the number that the spreadsheet shows, so that a message can point at it.

pub(crate) mod parts;
#[cfg(feature = "workbooks")]
mod workbook;

use super::{Input, signs};
use crate::error::{Error, Result, invalid, over_limit};
use crate::message::{Place, option_at, say};
use crate::puzzle::plain;

pub const MAX_MEGABYTES: u64 = 10;
const MAX_LINE_BYTES: usize = 1_000_000;
pub const MAX_ROWS: usize = 100_000;
pub const MAX_COLUMNS: usize = 200;
/// A header is looked for in this many rows.
pub const MOST_TITLES: usize = 10;

#[derive(Clone, Default)]
pub struct Row {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    /// Only those that hold something, by rising column.
    pub cells: Vec<(usize, String)>,
}

/// One way to see a file as rows: a sheet, or the text cut at one delimiter. Empty rows are left out.
#[derive(Default)]
pub struct Grid {
    pub sheet: Option<String>,
    pub is_hidden: bool,
    pub rows: Vec<Row>,
    pub merges: Vec<parts::Area>,
    /// The first row with a formula whose value the file does not hold.
    pub uncalculated: Option<usize>,
}

impl Row {
    pub fn new<'a>(number: usize, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut row = Self { number, cells: Vec::new() };
        cells.into_iter().enumerate().for_each(|(column, text)| row.set(column, text));
        row
    }

    pub fn set(&mut self, column: usize, text: &str) {
        let is_filled = text.bytes().any(|byte| byte.is_ascii_graphic()) || !plain(text).is_empty();
        if let (true, Err(at)) = (is_filled, self.find(column)) {
            self.cells.insert(at, (column, text.to_owned()));
        }
    }

    /// Adds what another row has and this one has not, on new lines of its cells.
    pub fn append(&mut self, other: &Self) {
        for (column, text) in &other.cells {
            match self.find(*column) {
                Ok(at) if self.cells[at].1 != *text => self.cells[at].1 += &format!("\n{text}"),
                _ => self.set(*column, text),
            }
        }
    }

    fn find(&self, column: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |cell| cell.0)
    }

    pub fn cell(&self, column: usize) -> &str {
        self.find(column).map_or("", |at| &self.cells[at].1)
    }

    /// The column after its last cell.
    pub fn end(&self) -> usize {
        self.cells.last().map_or(0, |(column, _)| column + 1)
    }

    pub fn as_line(&self) -> String {
        self.texts().collect::<Vec<_>>().join(", ").replace('\n', " ")
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|(_, text)| text.as_str())
    }
}

/// To the fifteen digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

pub fn too_large(file: &Input, row: usize) -> Error {
    over_limit!(
        "a list may have at most {MAX_ROWS} rows and {MAX_COLUMNS} columns, and 1 MB in a line",
        "列表最多有 {MAX_ROWS} 行、{MAX_COLUMNS} 列，每行最长 1 MB"
    )
    .at(Place::row(&file.name, row))
}

/// The line under the header of a table in Markdown, or a ruled line.
pub fn is_a_rule(line: &str) -> bool {
    (line.contains("--") || line.contains(":-")) && line.chars().all(|c| "-|:+ ".contains(c))
}

/// The columns that the rows use.
pub fn span(rows: &[Row]) -> std::ops::Range<usize> {
    let left = rows.iter().filter_map(|row| Some(row.cells.first()?.0)).min();
    left.unwrap_or(0)..rows.iter().map(Row::end).max().unwrap_or(0)
}

impl Grid {
    pub fn width(&self) -> usize {
        span(&self.rows).end
    }

    pub fn is_shown(&self) -> bool {
        !self.is_hidden && !self.rows.is_empty()
    }

    fn parted_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.cells.len() > 1).count()
    }

    /// The text, cut at the sign that parts most of its rows. `None` if no sign parts half of them.
    pub fn delimited(text: &str) -> Option<Self> {
        // The last wins a tie. The reader takes a quotation mark for text unless it follows the comma at once.
        let ways = [
            (text.to_owned(), b'|'),
            (text.replace(['，', '、'], ",").replace(", \"", ",\""), b','),
            (text.replace('；', ";"), b';'),
            (text.to_owned(), b'\t'),
        ];
        let cut = |(text, sign): (String, u8)| {
            let has_sign = |text: &str| text.as_bytes().contains(&sign);
            let grid = has_sign(&text).then(|| Self::cut_at(&text, sign))?;
            // A row of a matrix may hold nothing but its name.
            let is_everywhere = text.lines().all(|line| line.is_empty() || has_sign(line));
            let parted = grid.parted_rows();
            (parted > 0 && (2 * parted >= grid.rows.len() || is_everywhere)).then_some(grid)
        };
        ways.into_iter().filter_map(cut).max_by_key(Self::parted_rows)
    }

    pub fn cut_at_spaces(text: &str) -> Self {
        Self::cut_at(
            &text.lines().map(|line| signs::single_spaced(line) + "\n").collect::<String>(),
            b' ',
        )
    }

    /// The rows, unless a formula among them has no value.
    pub fn calculated(self, file: &Input) -> Result<Vec<Row>> {
        let Some(row) = self.uncalculated else {
            return Ok(self.rows);
        };
        let error = invalid!(
            "the workbook holds a formula here, but not its value",
            "工作簿在这里只存有公式，没有它的值"
        );
        let remedy = say!(
            "open it in Excel, WPS or LibreOffice, and save it once",
            "请用 Excel、WPS 或 LibreOffice 打开并保存一次"
        );
        Err(error.remedy(remedy).at(Place::row(&file.name, row)))
    }

    pub fn lines(text: &str) -> Self {
        let rows = text.lines().zip(1..).map(|(line, number)| Row::new(number, [line]));
        Self { rows: rows.filter(|row| !row.cells.is_empty()).collect(), ..Self::default() }
    }

    pub fn cut_at(text: &str, delimiter: u8) -> Self {
        // A table in Markdown has bars around its rows, and a rule under its header.
        let bare = |line: &str| {
            let inner = line
                .trim()
                .strip_prefix('|')
                .map_or(line, |rest| rest.strip_suffix('|').unwrap_or(rest));
            let cells = inner.split('|').map(str::trim).filter(|_| !is_a_rule(line));
            cells.collect::<Vec<_>>().join("|") + "\n"
        };
        let unframed = (delimiter == b'|').then(|| text.lines().map(bare).collect::<String>());
        let text = unframed.as_deref().unwrap_or(text);
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut grid, mut number) = (Self::default(), 0);
        for record in reader.records().flatten() {
            // The reader passes over empty lines, which a spreadsheet shows as rows.
            let begin = record.position().map_or(0, |position| position.byte() as usize);
            number +=
                1 + text.as_bytes()[begin..].iter().take_while(|&&byte| byte == b'\n').count();
            grid.rows.push(Row::new(number, record.iter().take(2 * MAX_COLUMNS)));
        }
        grid.rows.retain(|row| !row.cells.is_empty());
        grid
    }

    /// A quotation mark that is never closed would swallow the rows after it.
    pub fn check_quotes(&self, text: &str, file: &Input) -> Result<()> {
        let swallows =
            |row: &&Row| row.texts().last().is_some_and(|cell| cell.trim().contains('\n'));
        match self.rows.last().filter(swallows) {
            Some(row) if text.matches('"').count() % 2 == 1 => {
                Err(signs::never_closed("\"").at(Place::row(&file.name, row.number)))
            }
            _ => Ok(()),
        }
    }
}

/// The delimiter of plain CSV at which the first `lines` are a table that `fits`.
pub fn delimiter_at_top(text: &str, lines: usize, fits: fn(&Grid) -> bool) -> Option<u8> {
    let top: String = text.split_inclusive('\n').take(lines).collect();
    b",;\t".iter().copied().find(|&sign| fits(&Grid::cut_at(&top, sign)))
}

/// Text that was copied from a chat comes inside a code fence. The rows keep their numbers.
pub fn unfenced(text: String) -> String {
    let inner = text.trim_end().strip_suffix("```").filter(|_| text.starts_with("```"));
    inner.and_then(|inner| Some(inner[inner.find('\n')?..].to_owned())).unwrap_or(text)
}

/// The text of a list, within the limits.
pub fn text_of(file: &Input) -> Result<String> {
    file.check_size(MAX_MEGABYTES)?;
    let text = unfenced(file.text()?);
    let filled = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
    match filled.enumerate().find(|(at, (line, _))| *at == MAX_ROWS || line.len() > MAX_LINE_BYTES)
    {
        Some((_, (_, number))) => Err(too_large(file, number)),
        None => Ok(text),
    }
}

/// The sheet that is `wanted`, or the only one to be seen. Otherwise it asks for `option`.
pub fn one_of(
    mut sheets: Vec<Grid>,
    wanted: Option<&str>,
    option: &'static str,
    file: &Input,
) -> Result<Grid> {
    let name = |grid: &Grid| grid.sheet.clone().unwrap_or_default();
    if let Some(wanted) = wanted {
        let names: Vec<_> = sheets.iter().map(name).collect();
        let found = names.iter().position(|name| plain(name).eq_ignore_ascii_case(&plain(wanted)));
        let unknown =
            || Error::unknown(["sheet", "工作表"], wanted, names.iter().map(String::as_str));
        return found.map(|at| sheets.swap_remove(at)).ok_or_else(|| unknown().about(option));
    }
    sheets.retain(Grid::is_shown);
    if sheets.len() < 2 {
        return Ok(sheets.pop().unwrap_or_default());
    }
    let question = invalid!("{} has several sheets", "{} 有多个工作表", file.name);
    Err(sheets.iter().map(name).fold(question, |question, name| {
        question.reading(option_at(option, &name), say!("'{name}' is meant", "读取“{name}”"))
    }))
}

#[cfg(feature = "workbooks")]
pub use workbook::sheets;

#[cfg(not(feature = "workbooks"))]
pub fn sheets(file: &Input) -> Result<Vec<Grid>> {
    Err(invalid!(
        "{} is a workbook, and this build reads none",
        "{} 是工作簿，而此版本不能读取工作簿",
        file.name
    ))
}
