//! The sheets of an XLSX, XLSB, XLS or ODS workbook, with cells as a spreadsheet shows them.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetVisible, Sheets, Style, Xlsx};

use super::parts::{Area, BOOK, Parts};
use super::{Grid, MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS, Row, rounded, too_large};
use crate::error::{Error, Result, invalid, over_limit};
use crate::import::Input;
use crate::message::say;

const MAX_UNPACKED_BYTES: u64 = 200_000_000;
const LONGEST_ID: usize = 30;

fn broken(file: &Input, cause: impl std::fmt::Display) -> Error {
    invalid!("not a workbook that can be read ({cause})", "不是可以读取的工作簿")
        .remedy(say!("save it as XLSX or CSV", "请另存为 XLSX 或 CSV"))
        .context(file.name.as_str())
}

/// The sizes that a zip states may be missing or false, so the bytes themselves are counted.
fn check_unpacked_size(file: &Input) -> Result<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(&file.bytes[..])) else {
        return Ok(());
    };
    let mut room = MAX_UNPACKED_BYTES + 1;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| broken(file, error))?;
        room -= io::copy(&mut entry.take(room), &mut io::sink())
            .map_err(|error| broken(file, error))?;
        if room == 0 {
            return Err(over_limit!(
                "the workbook unpacks to more than the limit of 200 MB",
                "工作簿解压后超过了 200 MB 的上限"
            )
            .context(file.name.as_str()));
        }
    }
    Ok(())
}

fn shown(value: &Data, style: Option<&Style>) -> String {
    let code = style
        .and_then(|style| style.number_format.as_ref())
        .map_or("", |format| &format.format_code);
    match *value {
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        Data::Float(share) if code.ends_with('%') => format!("{}%", rounded(share * 100.0)),
        Data::Float(number) if number.fract() == 0.0 => {
            // An ID that is shown as `007` may be the number 7 in the format `000`.
            let zeros = code.split(['_', ';']).next().unwrap_or_default();
            let is_padded = zeros.len() <= LONGEST_ID && zeros.bytes().all(|byte| byte == b'0');
            format!("{number:0digits$}", digits = if is_padded { zeros.len() } else { 0 })
        }
        Data::Float(number) => rounded(number).to_string(),
        ref other => other.to_string(),
    }
}

fn put(grid: &mut Grid, (row, column): (u32, u32), text: &str, file: &Input) -> Result<()> {
    let number = row as usize + 1;
    if text.is_empty() {
        return Ok(());
    } else if column as usize >= MAX_COLUMNS || grid.rows.len() > MAX_ROWS {
        return Err(too_large(file, number));
    }
    let mut row =
        grid.rows.pop_if(|last| last.number == number).unwrap_or(Row { number, cells: Vec::new() });
    row.set(column as usize, text);
    if !row.cells.is_empty() {
        grid.rows.push(row);
    }
    Ok(())
}

/// The first row with a formula but no value. Programs that write a formula leave the value out, or
/// put 0 and ask for the workbook to be calculated when it is opened.
fn uncalculated(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, is_stale: bool) -> Option<usize> {
    let mut cells = book.worksheet_cells_reader(sheet).ok()?;
    let lacks_value =
        |value: &DataRef| *value == DataRef::Empty || (is_stale && *value == DataRef::Float(0.0));
    std::iter::from_fn(|| cells.next_cell_with_formula().ok()?)
        .find(|cell| cell.formula.is_some() && lacks_value(&cell.value))
        .map(|cell| cell.pos.0 as usize + 1)
}

pub fn sheets(file: &Input) -> Result<Vec<Grid>> {
    file.check_size(MAX_MEGABYTES)?;
    check_unpacked_size(file)?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&file.bytes[..]))
        .map_err(|error| broken(file, error))?;
    let settings = Parts::open(&file.bytes).and_then(|mut parts| parts.text(BOOK));
    let is_stale = settings.is_ok_and(|xml| xml.contains("fullCalcOnLoad=\"1\""));
    let mut grids = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        let (name, is_hidden) = (&sheet.name, sheet.visible != SheetVisible::Visible);
        let mut grid = Grid { sheet: Some(name.clone()), is_hidden, ..Grid::default() };
        // A chart has no cells. Those of XLSX are read one by one, since a range would fill its gaps.
        if let Sheets::Xlsx(book) = &mut book {
            grid.uncalculated = uncalculated(book, name, is_stale);
            let Ok(mut cells) = book.worksheet_cells_reader(name) else {
                continue;
            };
            while let Some((cell, style)) =
                cells.next_cell_with_style_id().map_err(|error| broken(file, error))?
            {
                let text = shown(&cell.get_value().clone().into(), cells.styles().get(style));
                put(&mut grid, cell.get_position(), &text, file)?;
            }
        } else if let Ok(range) = book.worksheet_range(name) {
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                let at = (top + row as u32, left + column as u32);
                put(&mut grid, at, &shown(value, None), file)?;
            }
        }
        let merges = match &mut book {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name).ok(),
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(name).ok(),
            _ => None,
        };
        grid.merges.extend(merges.into_iter().flatten().map(|Dimensions { start, end }| Area {
            rows: start.0 as usize + 1..end.0 as usize + 2,
            columns: start.1 as usize..end.1 as usize + 1,
        }));
        grids.push(grid);
    }
    Ok(grids)
}
