//! A workbook with typed cells, one sheet for each table. Rows are compressed as they come, so it
//! needs neither a temporary file nor the whole table in memory.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::package::{Package, RELATIONSHIPS};
use super::xml::Escaped;
use crate::error::{Error, Result, over_limit};
use crate::message::{option_at, say};
use crate::model::{Cell, Mark, Table};

/// Excel's limits. One row is the header.
const MAX_ROWS: usize = 1_048_575;
pub(super) const MAX_COLUMNS: usize = 16_384;
const MAX_TEXT: usize = 32_767;
const EXACT_DIGITS: usize = 15;
const WIDEST_COLUMN: usize = 80;
/// Widths come before the rows, so this many are held back and measured.
const ROWS_MEASURED: usize = 5_000;
/// In a wider table, tinting the empty cells would be most of the work.
const MOST_COLUMNS_TINTED: usize = 40;
const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/// A cell's number format. Each comes in the three tints of [`Mark`], after the header's style.
#[derive(Clone, Copy)]
enum Shown {
    General,
    /// Excel would show 12 or more digits in scientific form.
    Whole,
    /// Keeps `010` as it is when the cell is edited.
    Text,
    /// Without a format of its own, LibreOffice prints most FALSE cells as 0.
    Flag,
}

fn styles() -> String {
    let font = |(face, color)| {
        format!(r#"<font>{face}<sz val="11"/><color rgb="FF{color}"/><name val="Calibri"/></font>"#)
    };
    let fill = |color| {
        format!(
            r#"<fill><patternFill patternType="solid"><fgColor rgb="FF{color}"/></patternFill></fill>"#
        )
    };
    let fonts = [("", "000000"), ("<b/>", "000000"), ("<i/>", "B3261E"), ("<b/>", "FFFFFF")]
        .map(font)
        .concat();
    let fills = ["DBE9FB", "FDF0EE", "14509E"].map(fill).concat();
    // Aligned right, a number would stand away from its header and against the next column's text.
    let style = |number: usize, font: usize| {
        let fill = if font == 0 { 0 } else { font + 1 };
        format!(
            r#"<xf numFmtId="{number}" fontId="{font}" fillId="{fill}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="left"/></xf>"#
        )
    };
    let cells: String = [0, 1, 49, 164]
        .into_iter()
        .flat_map(|number| [0, 1, 2].map(|font| style(number, font)))
        .collect();
    let plain = r#"<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>"#;
    format!(
        r#"<styleSheet xmlns="{MAIN}"><numFmts count="1"><numFmt numFmtId="164" formatCode="{}"/></numFmts><fonts count="4">{fonts}</fonts><fills count="5"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>{fills}</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders><cellStyleXfs count="1">{plain}</cellStyleXfs><cellXfs count="14">{plain}{}{cells}</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"#,
        Escaped(r#""TRUE";"TRUE";"FALSE""#),
        style(0, 3)
    )
}

/// `A` for 0.
pub(super) fn column_name(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Cut to what Excel holds, which it counts in UTF-16 units, and with its own escapes.
fn cell_text(text: &str) -> String {
    const SIGN: &str = "… (cut)";
    let is_cut = text.len() > MAX_TEXT && text.encode_utf16().count() > MAX_TEXT;
    let (mut kept, mut units) = (String::with_capacity(text.len()), SIGN.len());
    for (at, c) in text.char_indices() {
        units += c.len_utf16();
        let looks_escaped =
            c == '_' && text[at..].starts_with("_x") && text.as_bytes().get(at + 6) == Some(&b'_');
        if is_cut && units > MAX_TEXT {
            return kept + SIGN;
        } else if looks_escaped || (c < ' ' && c != '\n') {
            kept += &format!("_x{:04X}_", u32::from(c));
        } else {
            kept.push(c);
        }
    }
    kept
}

/// What kind of cell it becomes.
fn shown(cell: &Cell) -> Shown {
    match cell {
        Cell::Number(_) | Cell::Count(_) => match cell.text().trim_start_matches('-').len() {
            digits if digits <= super::DIGITS_SHOWN => Shown::General,
            ..=EXACT_DIGITS => Shown::Whole,
            _ => Shown::Text,
        },
        Cell::Empty | Cell::Decimal(_) => Shown::General,
        Cell::Flag(_) => Shown::Flag,
        Cell::Text(_) => Shown::Text,
    }
}

pub(super) fn write_cell(
    cell: &Cell,
    place: &str,
    style: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r#"<c r="{place}" s="{style}""#)?;
    match (cell, shown(cell)) {
        (Cell::Empty, _) => write!(out, "/>"),
        (&Cell::Flag(flag), _) => write!(out, r#" t="b"><v>{}</v></c>"#, u8::from(flag)),
        (_, Shown::Text) => write!(
            out,
            r#" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
            Escaped(&cell_text(&cell.text()))
        ),
        _ => write!(out, "><v>{cell}</v></c>"),
    }
}

fn too_large(table: &Table) -> Error {
    over_limit!(
        "the {} table is past Excel's limit of 1,048,576 rows and 16,384 columns",
        "{} 表超过了 Excel 的上限：1,048,576 行、16,384 列",
        table.name
    )
    .remedy(say!("use {format}", "请改用 {format}", format = option_at("format", "csv")))
}

/// What comes before the rows. `slack` is room for those that were not measured.
fn write_head(widths: &[usize], slack: usize, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        r#"<worksheet xmlns="{MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>"#
    )?;
    for (width, number) in widths.iter().zip(1..) {
        let width = (width + slack).min(WIDEST_COLUMN) as f64 * 1.1 + 2.2;
        write!(out, r#"<col min="{number}" max="{number}" width="{width:.1}" customWidth="1"/>"#)?;
    }
    write!(out, "</cols><sheetData>")
}

/// A cell's place in [`styles`]. The header has no mark.
fn style(cell: &Cell, mark: Option<Mark>) -> usize {
    let format = match shown(cell) {
        // Excel shows long text in the text format as a row of # signs.
        Shown::Text if cell.text().len() > 255 => Shown::General,
        format => format,
    };
    mark.map_or(1, |mark| 2 + 3 * format as usize + mark as usize)
}

/// Returns the corner of the cells that it fills.
fn write_sheet(table: &Table, out: &mut dyn Write) -> Result<(String, usize)> {
    let columns = Vec::from_iter((0..table.columns.len()).map(column_name));
    // The filter's button takes some of the header's room.
    let mut widths = Vec::from_iter(table.columns.iter().map(|name| name.width() + 3));
    let (mut held, mut rows) = (Vec::new(), 0);
    let mut add = |cells: &[Cell], mark| {
        if rows > MAX_ROWS {
            return Err(too_large(table));
        }
        rows += 1;
        let is_tinted = mark != Some(Mark::Plain) && columns.len() <= MOST_COLUMNS_TINTED;
        write!(held, r#"<row r="{rows}">"#)?;
        for ((cell, column), width) in cells.iter().zip(&columns).zip(&mut widths) {
            if *cell != Cell::Empty || is_tinted {
                write_cell(cell, &format!("{column}{rows}"), style(cell, mark), &mut held)?;
            }
            if rows <= ROWS_MEASURED {
                *width = cell.text().width().max(*width);
            }
        }
        held.extend(b"</row>");
        if rows == ROWS_MEASURED {
            write_head(&widths, 3, out)?;
        }
        if rows >= ROWS_MEASURED {
            out.write_all(held.drain(..).as_slice())?;
        }
        Ok(())
    };
    add(&table.header(), None)?;
    table.each_row(&mut |cells, mark| add(cells, Some(mark)))?;
    if rows < ROWS_MEASURED {
        write_head(&widths, 0, out)?;
        out.write_all(&held)?;
    }
    let last = column_name(columns.len() - 1);
    write!(out, r#"</sheetData><autoFilter ref="A1:{last}{rows}"/></worksheet>"#)?;
    Ok((last, rows))
}

pub fn write(tables: &[Table], out: &mut dyn Write) -> Result<()> {
    if let Some(table) = tables
        .iter()
        .find(|table| table.length > Some(MAX_ROWS) || table.columns.len() > MAX_COLUMNS)
    {
        return Err(too_large(table));
    }
    let mut package = Package::new();
    let (mut sheets, mut filters, mut links) = (String::new(), String::new(), Vec::new());
    for (index, table) in tables.iter().enumerate() {
        let (name, number) = (table.name, index + 1);
        let part = format!("worksheets/sheet{number}.xml");
        let fill = |out: &mut dyn Write| {
            let (column, row) = write_sheet(table, out)?;
            filters += &format!(
                r#"<definedName name="_xlnm._FilterDatabase" localSheetId="{index}" hidden="1">{name}!$A$1:${column}${row}</definedName>"#
            );
            Ok(())
        };
        package.streamed_part(&format!("xl/{part}"), "spreadsheetml.worksheet", fill)?;
        sheets += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
        links.push(("worksheet", part));
    }
    links.push(("styles", "styles.xml".to_owned()));
    links.push(super::theme::add(&mut package, "xl")?);
    package.links("xl/_rels/workbook.xml.rels", &links)?;
    package.part("xl/styles.xml", "spreadsheetml.styles", &styles())?;
    let workbook = format!(
        r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>{sheets}</sheets><definedNames>{filters}</definedNames></workbook>"#
    );
    package.part("xl/workbook.xml", "spreadsheetml.sheet.main", &workbook)?;
    package.finish("xl/workbook.xml", out)
}
