//! Adds columns to one sheet of somebody's workbook, and leaves every other byte of its parts alone.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::ops::Range;

use roxmltree::{Document, Node};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::xlsx::{column_name, write_cell};
use crate::error::{Error, Result, invalid};
use crate::model::Cell;

pub struct Appended<'a> {
    pub workbook: &'a [u8],
    pub sheet: &'a str,
    /// The new cells, by the row's number.
    pub rows: BTreeMap<usize, Vec<Cell<'a>>>,
    /// The row whose new cells take the look of their neighbour.
    pub header: Option<usize>,
    /// Of the new columns, in characters.
    pub widths: Vec<usize>,
}

type Edits = Vec<(Range<usize>, String)>;

fn broken(cause: impl std::fmt::Display) -> Error {
    invalid!(
        "columns cannot be added to this workbook ({cause})",
        "无法在这个工作簿中添加列（{cause}）"
    )
}

fn named<'a, 'i>(parent: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    parent
        .children()
        .filter(move |node| node.tag_name().name() == name)
}

/// From 0, for a reference such as `AB12`.
fn column_of(reference: &str) -> usize {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters
        .fold(0, |column, letter| {
            column * 26 + usize::from(letter - b'A') + 1
        })
        .saturating_sub(1)
}

/// A cell without a reference follows the one before it.
fn cells<'a, 'i>(row: Node<'a, 'i>) -> impl Iterator<Item = (usize, Node<'a, 'i>)> {
    named(row, "c").scan(0, |next, cell| {
        let column = cell.attribute("r").map_or(*next, column_of);
        *next = column + 1;
        Some((column, cell))
    })
}

impl Appended<'_> {
    fn edits(&self, sheet: Node) -> io::Result<Edits> {
        let rows = || named(sheet, "sheetData").flat_map(|data| named(data, "row"));
        let filled = rows()
            .flat_map(cells)
            .filter(|(_, cell)| cell.has_children())
            .map(|(column, _)| column);
        let merged = named(sheet, "mergeCells")
            .flat_map(|all| all.children())
            .filter_map(|merge| merge.attribute("ref")?.rsplit(':').next().map(column_of));
        let first = filled.chain(merged).max().map_or(0, |last| last + 1);
        let new = first..first + self.widths.len();
        // The sheet may write its namespace with a prefix.
        let space = sheet
            .tag_name()
            .namespace()
            .filter(|&space| sheet.lookup_namespace_uri(None) != Some(space))
            .map_or_else(String::new, |space| format!(r#" xmlns="{space}""#));
        let (mut edits, mut number) = (Edits::new(), 0);
        for row in rows() {
            number = row
                .attribute("r")
                .and_then(|number| number.parse().ok())
                .unwrap_or(number + 1);
            let (Some(values), Some((_, left))) = (
                self.rows.get(&number),
                cells(row).filter(|(column, _)| *column < first).last(),
            ) else {
                continue;
            };
            let mut added = Vec::new();
            for (column, value) in new.clone().zip(values) {
                let old = cells(row)
                    .find(|(other, _)| *other == column)
                    .map(|(_, cell)| cell);
                let style = old
                    .or(Some(left).filter(|_| self.header == Some(number)))
                    .and_then(|cell| cell.attribute("s")?.parse().ok());
                edits.extend(old.map(|cell| (cell.range(), String::new())));
                write_cell(
                    value,
                    &format!("{}{number}", column_name(column)),
                    style.unwrap_or(0),
                    &mut added,
                )?;
            }
            edits.push((
                left.range().end..left.range().end,
                String::from_utf8_lossy(&added).replace("<c ", &format!("<c{space} ")),
            ));
            edits.extend(
                row.attribute_node("spans")
                    .map(|spans| (spans.range(), String::new())),
            );
        }
        for extent in
            named(sheet, "dimension").filter_map(|dimension| dimension.attribute_node("ref"))
        {
            let last =
                column_of(extent.value().rsplit(':').next().unwrap_or_default()).max(new.end - 1);
            edits.push((
                extent.range_value(),
                format!(
                    "{}:{}{number}",
                    extent.value().split(':').next().unwrap_or("A1"),
                    column_name(last)
                ),
            ));
        }
        let widths: String = (first + 1..)
            .zip(&self.widths)
            .map(|(column, width)| {
                format!(
                    r#"<col{space} min="{column}" max="{column}" width="{width}" customWidth="1"/>"#
                )
            })
            .collect();
        match (
            named(sheet, "cols")
                .flat_map(|all| named(all, "col"))
                .last(),
            named(sheet, "sheetData").next(),
        ) {
            (Some(last), _)
                if last
                    .attribute("max")
                    .and_then(|max| max.parse::<usize>().ok())
                    .is_some_and(|max| max <= first) =>
            {
                edits.push((last.range().end..last.range().end, widths))
            }
            (None, Some(data)) => edits.push((
                data.range().start..data.range().start,
                format!("<cols{space}>{widths}</cols>"),
            )),
            _ => {}
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        Ok(edits)
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut archive = ZipArchive::new(Cursor::new(self.workbook)).map_err(broken)?;
        let mut part = |name: &str| -> Result<String> {
            let mut text = String::new();
            archive
                .by_name(name)
                .map_err(broken)?
                .read_to_string(&mut text)?;
            Ok(text)
        };
        let (book, links) = (
            part("xl/workbook.xml")?,
            part("xl/_rels/workbook.xml.rels")?,
        );
        let (book, links) = (
            Document::parse(&book).map_err(broken)?,
            Document::parse(&links).map_err(broken)?,
        );
        let entry = book.descendants().find(|node| {
            node.tag_name().name() == "sheet" && node.attribute("name") == Some(self.sheet)
        });
        let id = entry
            .and_then(|entry| {
                entry
                    .attributes()
                    .find(|attribute| attribute.name() == "id")
            })
            .map(|id| id.value());
        let target = links
            .descendants()
            .find(|link| id.is_some() && link.attribute("Id") == id)
            .and_then(|link| link.attribute("Target"))
            .ok_or_else(|| broken(self.sheet))?;
        let name = target
            .strip_prefix('/')
            .map_or_else(|| format!("xl/{target}"), String::from);
        let xml = part(&name)?;
        let (mut edited, mut done) = (String::new(), 0);
        for (range, text) in self.edits(Document::parse(&xml).map_err(broken)?.root_element())? {
            edited.extend([&xml[done..range.start], &text]);
            done = range.end;
        }
        edited += &xml[done..];

        let (mut zip, changed) = (
            ZipWriter::new(Cursor::new(Vec::new())),
            archive.index_for_name(&name),
        );
        for index in 0..archive.len() {
            if Some(index) == changed {
                zip.start_file(
                    &name,
                    SimpleFileOptions::DEFAULT
                        .compression_method(zip::CompressionMethod::Deflated)
                        .compression_level(Some(3)),
                )
                .map_err(broken)?;
                zip.write_all(edited.as_bytes())?;
            } else {
                zip.raw_copy_file(archive.by_index_raw(index).map_err(broken)?)
                    .map_err(broken)?;
            }
        }
        Ok(out.write_all(&zip.finish().map_err(broken)?.into_inner())?)
    }
}
