//! A workbook with typed cells, one sheet for each table.

use std::io::Write;

use rust_xlsxwriter::{
    Color, DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result};
use crate::model::{Cell, Mark, Table};

/// Excel's limits. One row is the header.
const MAX_ROWS: usize = 1_048_575;
const MAX_TEXT: usize = 32_767;
const EXACT_BELOW: u64 = 1_000_000_000_000_000;
const WIDEST_COLUMN: usize = 80;

fn failure(error: XlsxError) -> Error {
    match error {
        XlsxError::RowColumnLimitError => Error::limit(
            "the table has more columns than Excel's limit of 16,384; use --format csv",
        ),
        other => Error::io(format!("cannot make the workbook: {other}")),
    }
}

fn too_long(table: &Table) -> Error {
    Error::limit(format!(
        "the {} table has more rows than Excel's limit of 1,048,576; use --format csv",
        table.name
    ))
}

/// Excel counts UTF-16 units.
fn fitted(text: &str) -> std::borrow::Cow<'_, str> {
    const SIGN: &str = "… (cut)";
    if text.len() <= MAX_TEXT || text.encode_utf16().count() <= MAX_TEXT {
        return text.into();
    }
    let mut units = SIGN.len();
    let kept = text.chars().take_while(|c| {
        units += c.len_utf16();
        units <= MAX_TEXT
    });
    kept.chain(SIGN.chars()).collect::<String>().into()
}

pub fn write(tables: &[Table], out: &mut dyn Write) -> Result<()> {
    if let Some(table) = tables.iter().find(|table| table.length > Some(MAX_ROWS)) {
        return Err(too_long(table));
    }
    let mut workbook = Workbook::new();
    // A fixed date, so that the same command gives the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1).map_err(failure)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    for table in tables {
        fill(
            workbook
                .add_worksheet_with_constant_memory()
                .map_err(failure)?,
            table,
        )?;
    }
    Ok(out.write_all(&workbook.save_to_buffer().map_err(failure)?)?)
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<()> {
    let tinted = |fill, text| {
        Format::new()
            .set_background_color(Color::RGB(fill))
            .set_font_color(Color::RGB(text))
    };
    let header = tinted(0x14509e, 0xffffff).set_bold();
    // Aligned right, a number would stand away from its header and against the next column's text.
    let formats = [
        Format::new(),
        tinted(0xdbe9fb, 0x000000).set_bold(),
        tinted(0xfdf0ee, 0xb3261e).set_italic(),
    ]
    .map(|format| format.set_align(FormatAlign::Left));
    // The text format keeps `010` as it is when the cell is edited.
    let text_formats = formats.clone().map(|format| format.set_num_format("@"));
    // Without this number format, LibreOffice prints most FALSE cells as 0.
    let flag_formats = formats
        .clone()
        .map(|format| format.set_num_format(r#""TRUE";"TRUE";"FALSE""#));
    sheet
        .set_name(table.name)
        .and_then(|sheet| sheet.set_freeze_panes(1, 0))
        .map_err(failure)?;
    for (name, column) in table.columns.iter().zip(0..=u16::MAX) {
        sheet
            .write_string_with_format(0, column, fitted(name), &header)
            .map_err(failure)?;
    }
    // The filter's button takes some of the header's room.
    let mut widths: Vec<_> = table.columns.iter().map(|name| name.width() + 3).collect();
    let mut row = 0;
    table.each_row(&mut |cells, mark: Mark| {
        row += 1;
        if row as usize > MAX_ROWS {
            return Err(too_long(table));
        }
        let format = &formats[mark as usize];
        for ((cell, width), column) in cells.iter().zip(&mut widths).zip(0..) {
            let text = cell.text();
            *width = text.width().max(*width);
            let number = match cell {
                Cell::Number(number) => Some(*number),
                Cell::Count(digits) => digits.parse().ok(),
                _ => None,
            };
            match (
                cell,
                number.filter(|number| number.unsigned_abs() < EXACT_BELOW),
            ) {
                (_, Some(number)) => {
                    sheet.write_number_with_format(row, column, number as f64, format)
                }
                (Cell::Empty, _) => sheet.write_blank(row, column, format),
                (Cell::Flag(flag), _) => sheet.write_boolean_with_format(
                    row,
                    column,
                    *flag,
                    &flag_formats[mark as usize],
                ),
                // Excel shows long text in the text format as a row of # signs.
                _ if text.len() > 255 => {
                    sheet.write_string_with_format(row, column, fitted(&text), format)
                }
                _ => {
                    sheet.write_string_with_format(row, column, text, &text_formats[mark as usize])
                }
            }
            .map_err(failure)?;
        }
        Ok(())
    })?;
    for (&width, column) in widths.iter().zip(0..) {
        sheet
            .set_column_width(column, width.min(WIDEST_COLUMN) as f64 * 1.1 + 1.5)
            .map_err(failure)?;
    }
    sheet
        .autofilter(0, 0, row, widths.len() as u16 - 1)
        .map(drop)
        .map_err(failure)
}
