//! Puts columns into one sheet of somebody's workbook. Its filter, tables and print area take them
//! in, and every other byte of its parts is left alone.

mod ranges;
mod sheet;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::ops::Range;

use roxmltree::{Document, Node};
use zip::ZipWriter;

use super::package::{COMPRESSED, write_sealed};
use crate::error::Result;
use crate::import::class_list::Place;
use crate::import::sheet::parts::{Area, BOOK, Parts, broken, named};
use crate::model::Cell;
use crate::present::Notices;

pub struct Appended<'a> {
    pub workbook: &'a [u8],
    pub sheet: &'a str,
    pub place: &'a Place,
    pub headings: Vec<String>,
    /// The cells under them, by the row's number.
    pub rows: BTreeMap<usize, Vec<Cell<'a>>>,
    pub notices: &'a Notices,
}

/// Bytes of a part, and what takes their place.
type Edits = Vec<(Range<usize>, String)>;

/// What goes into a sheet, and where.
#[derive(Default)]
struct Insertion<'a> {
    /// The column of each heading.
    columns: Vec<usize>,
    /// The column after the last of those.
    end: usize,
    /// By row, and then by column.
    cells: BTreeMap<usize, BTreeMap<usize, Cell<'a>>>,
}

impl<'a> Insertion<'a> {
    fn put(&mut self, row: usize, column: usize, cell: Cell<'a>) {
        self.cells.entry(row).or_default().insert(column, cell);
    }
}

fn edited(xml: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut done) = (String::new(), 0);
    for (range, text) in edits {
        // Only elements that are wrongly nested make edits overlap.
        if let Some(kept) = xml.get(done..range.start) {
            edited.extend([kept, &text]);
            done = range.end;
        }
    }
    edited + &xml[done..]
}

/// What a new element must declare where the part writes its namespace with a prefix.
fn namespace(root: Node) -> String {
    root.tag_name()
        .namespace()
        .filter(|&space| root.lookup_namespace_uri(None) != Some(space))
        .map_or_else(String::new, |space| format!(r#" xmlns="{space}""#))
}

impl Appended<'_> {
    /// The columns of an earlier marking are used again, and others follow all that the sheet holds.
    fn layout(&self, sheet: Node) -> Result<Insertion<'_>> {
        let Place { header, earlier, rows, .. } = self.place;
        let filled = sheet::rows(sheet)
            .flat_map(|(_, row)| sheet::cells(row))
            .filter(|(_, cell)| cell.has_children())
            .map(|(column, _)| column + 1);
        let merged = named(sheet, "mergeCell")
            .filter_map(Area::of)
            .filter(|merge| merge.rows.end > rows.start)
            .map(|merge| merge.columns.end);
        let taken = earlier.columns.iter().flatten().map(|(column, _)| column + 1);
        let mut free =
            filled.chain(merged).chain(taken).max().unwrap_or(0)..super::xlsx::MAX_COLUMNS;
        let mut layout = Insertion::default();
        for (at, heading) in self.headings.iter().enumerate() {
            let column = earlier.columns[at].as_ref().map(|old| old.0).or_else(|| free.next());
            let column = column.ok_or_else(|| sheet::no_room(self.sheet))?;
            layout.columns.push(column);
            layout.end = layout.end.max(column + 1);
            for &row in &earlier.deserted {
                layout.put(row, column, Cell::Empty);
            }
            if let Some(header) = header {
                layout.put(header.number, column, heading.as_str().into());
            }
            for (&row, cells) in &self.rows {
                layout.put(row, column, cells[at].clone());
            }
        }
        Ok(layout)
    }

    /// The new text of each part that changes.
    fn changed(&self, parts: &mut Parts) -> Result<Vec<(String, String)>> {
        let (position, part) = parts.sheet(self.sheet)?;
        let (xml, book, tables) = (parts.text(&part)?, parts.text(BOOK)?, parts.tables(&part)?);
        let parsed = |xml| Document::parse(xml).map_err(broken);
        let sheet = parsed(&xml)?;
        let sheet = sheet.root_element();
        let mut layout = self.layout(sheet)?;
        let documents: Vec<_> = tables.iter().map(|(_, xml)| parsed(xml)).collect::<Result<_>>()?;
        let roots: Vec<_> = documents.iter().map(Document::root_element).collect();
        let mut changed = Vec::new();
        for ((part, xml), &table) in tables.iter().zip(&roots) {
            let edits = self.widen_table(table, &roots, sheet, &mut layout);
            changed.push((part.clone(), edited(xml, edits)));
        }
        let names = self.widen_names(parsed(&book)?.root(), position, layout.end);
        changed.push((BOOK.to_owned(), edited(&book, names)));
        let edits = [
            self.widen_filters(sheet, layout.end),
            self.write_cells(sheet, &layout)?,
            sheet::show_columns(sheet, &layout),
        ];
        changed.push((part, edited(&xml, edits.concat())));
        Ok(changed)
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut parts = Parts::open(self.workbook)?;
        let changed = self.changed(&mut parts)?;
        let (Parts(mut archive), mut zip) = (parts, ZipWriter::new(Cursor::new(Vec::new())));
        for index in 0..archive.len() {
            let is_this = |name: &str| archive.index_for_name(name) == Some(index);
            if let Some((name, xml)) = changed.iter().find(|(name, _)| is_this(name)) {
                zip.start_file(name, COMPRESSED).map_err(broken)?;
                zip.write_all(xml.as_bytes())?;
            } else {
                zip.raw_copy_file(archive.by_index_raw(index).map_err(broken)?).map_err(broken)?;
            }
        }
        write_sealed(zip.finish().map_err(broken)?.into_inner(), out)
    }
}
