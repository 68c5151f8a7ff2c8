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
    let font = |face: &str, color: &str| {
        format!(r#"<font>{face}<sz val="11"/><color rgb="FF{color}"/><name val="Calibri"/></font>"#)
    };
    let fill = |color: &str| {
        format!(
            r#"<fill><patternFill patternType="solid"><fgColor rgb="FF{color}"/></patternFill></fill>"#
        )
    };
    let fonts = [
        font("", "000000"),
        font("<b/>", "000000"),
        font("<i/>", "B3261E"),
        font("<b/>", "FFFFFF"),
    ]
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

struct Sheet<'a> {
    out: &'a mut dyn Write,
    columns: Vec<String>,
    widths: Vec<usize>,
    /// The rows so far, until the widths are written.
    held: Option<Vec<u8>>,
    rows: usize,
}

impl Sheet<'_> {
    fn add(
        &mut self,
        cells: &[Cell],
        style: impl Fn(&Cell) -> usize,
        keeps_empty: bool,
    ) -> io::Result<()> {
        self.rows += 1;
        let is_measured = self.held.is_some();
        let out: &mut dyn Write = self.held.as_mut().map_or(self.out, |held| held);
        write!(out, r#"<row r="{}">"#, self.rows)?;
        for ((cell, column), width) in cells.iter().zip(&self.columns).zip(&mut self.widths) {
            if *cell != Cell::Empty || keeps_empty {
                write_cell(cell, &format!("{column}{}", self.rows), style(cell), out)?;
                *width = if is_measured { cell.text().width().max(*width) } else { *width };
            }
        }
        write!(out, "</row>")?;
        if self.rows == ROWS_MEASURED { self.begin(3) } else { Ok(()) }
    }

    /// `slack` is room for the rows that were not measured.
    fn begin(&mut self, slack: usize) -> io::Result<()> {
        let Some(held) = self.held.take() else {
            return Ok(());
        };
        write!(
            self.out,
            r#"<worksheet xmlns="{MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>"#
        )?;
        for (width, number) in self.widths.iter().zip(1..) {
            let width = (width + slack).min(WIDEST_COLUMN) as f64 * 1.1 + 2.2;
            write!(
                self.out,
                r#"<col min="{number}" max="{number}" width="{width:.1}" customWidth="1"/>"#
            )?;
        }
        write!(self.out, "</cols><sheetData>")?;
        self.out.write_all(&held)
    }
}

/// Returns the corner of the cells that it fills.
fn write_sheet(table: &Table, out: &mut dyn Write) -> Result<(String, usize)> {
    /// In a wider table, tinting the empty cells would be most of the work.
    const MOST_COLUMNS_TINTED: usize = 40;
    let count = table.columns.len();
    // The filter's button takes some of the header's room.
    let widths = table.columns.iter().map(|name| name.width() + 3).collect();
    let mut sheet = Sheet {
        out,
        columns: (0..count).map(column_name).collect(),
        widths,
        held: Some(Vec::new()),
        rows: 0,
    };
    sheet.add(&table.header(), |_| 1, true)?;
    table.each_row(&mut |cells, mark: Mark| {
        if sheet.rows > MAX_ROWS {
            return Err(too_large(table));
        }
        let style = |cell: &Cell| match cell {
            // Excel shows long text in the text format as a row of # signs.
            Cell::Text(_) | Cell::Count(_) if cell.text().len() > 255 => 2 + mark as usize,
            _ => 2 + 3 * shown(cell) as usize + mark as usize,
        };
        Ok(sheet.add(cells, style, mark != Mark::Plain && count <= MOST_COLUMNS_TINTED)?)
    })?;
    sheet.begin(0)?;
    let last = column_name(count - 1);
    write!(sheet.out, r#"</sheetData><autoFilter ref="A1:{last}{}"/></worksheet>"#, sheet.rows)?;
    Ok((last, sheet.rows))
}

pub fn write(tables: &[Table], out: &mut dyn Write) -> Result<()> {
    let is_too_large =
        |table: &&Table| table.length > Some(MAX_ROWS) || table.columns.len() > MAX_COLUMNS;
    if let Some(table) = tables.iter().find(is_too_large) {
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
