//! The XML parts of an XLSX file, and the links that lead from the book to a sheet and its tables.

use std::io::{Cursor, Read};
use std::ops::Range;

use roxmltree::{Document, Node};
use zip::ZipArchive;

use crate::error::{Error, Result, invalid};

pub const BOOK: &str = "xl/workbook.xml";

pub fn broken(cause: impl std::fmt::Display) -> Error {
    invalid!(
        "columns cannot be added to this workbook ({cause})",
        "无法在这个工作簿中添加列（{cause}）"
    )
}

pub fn named<'a, 'i>(parent: Node<'a, 'i>, name: &str) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.descendants().filter(move |node| node.tag_name().name() == name)
}

pub fn number(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse::<u32>().ok()?.try_into().ok()
}

/// Cells as in `A1:C4`, `$A:$C` or `B2`. The columns count from 0, and the rows from 1.
#[derive(Clone)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Area {
    pub fn parse(reference: &str) -> Option<Self> {
        let corner = |corner: &str| {
            let corner = corner.replace('$', "");
            let digits = corner.trim_start_matches(|c: char| c.is_ascii_uppercase());
            let letters =
                corner.strip_suffix(digits).filter(|letters| (1..=3).contains(&letters.len()))?;
            let column = letters.bytes().fold(0, |sum, c| sum * 26 + usize::from(c - b'A') + 1);
            Some((column, if digits.is_empty() { None } else { Some(digits.parse().ok()?) }))
        };
        let (first, last) = reference.split_once(':').unwrap_or((reference, reference));
        let ((left, top), (right, bottom)) = (corner(first)?, corner(last)?);
        Some(Self {
            columns: left - 1..right,
            rows: top.unwrap_or(1)..bottom.unwrap_or(usize::MAX).saturating_add(1),
        })
    }

    pub fn of(node: Node) -> Option<Self> {
        Self::parse(node.attribute("ref")?)
    }

    pub fn meets(&self, other: &Self) -> bool {
        overlap(&self.columns, &other.columns) && overlap(&self.rows, &other.rows)
    }
}

pub struct Parts<'a>(pub ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Parts<'a> {
    pub fn open(workbook: &'a [u8]) -> Result<Self> {
        ZipArchive::new(Cursor::new(workbook)).map(Self).map_err(broken)
    }

    pub fn text(&mut self, part: &str) -> Result<String> {
        let mut text = String::new();
        let mut entry = self.0.by_name(part).map_err(broken)?;
        entry.read_to_string(&mut text)?;
        Ok(text)
    }

    /// The parts to which the wanted links of a part lead.
    fn linked(&mut self, part: &str, is_wanted: impl Fn(Node) -> bool) -> Result<Vec<String>> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let links = format!("{folder}/_rels/{file}.rels");
        if self.0.index_for_name(&links).is_none() {
            return Ok(Vec::new());
        }
        let links = self.text(&links)?;
        let links = Document::parse(&links).map_err(broken)?;
        let resolved = |target: &str| {
            let mut path: Vec<_> = folder.split('/').collect();
            for step in target.split('/') {
                match step {
                    "" => path.clear(),
                    "." => {}
                    ".." => drop(path.pop()),
                    _ => path.push(step),
                }
            }
            path.join("/")
        };
        let wanted = named(links.root(), "Relationship").filter(|&link| is_wanted(link));
        Ok(wanted.filter_map(|link| link.attribute("Target").map(resolved)).collect())
    }

    /// A sheet's place among the others, and its part.
    pub fn sheet(&mut self, name: &str) -> Result<(usize, String)> {
        let book = self.text(BOOK)?;
        let book = Document::parse(&book).map_err(broken)?;
        let found = named(book.root(), "sheet")
            .enumerate()
            .find(|(_, entry)| entry.attribute("name") == Some(name));
        let (place, entry) = found.ok_or_else(|| broken(name))?;
        let id = entry.attributes().find(|other| other.name() == "id").map(|id| id.value());
        let part = self.linked(BOOK, |link| link.attribute("Id") == id)?.pop();
        Ok((place, part.ok_or_else(|| broken(name))?))
    }

    /// The name and the text of each table's part.
    pub fn tables(&mut self, sheet_part: &str) -> Result<Vec<(String, String)>> {
        let is_table =
            |link: Node| link.attribute("Type").is_some_and(|kind| kind.ends_with("/table"));
        let parts = self.linked(sheet_part, is_table)?.into_iter();
        parts.map(|part| self.text(&part).map(|text| (part, text))).collect()
    }

    /// The totals row of each table of a sheet that has one.
    pub fn totals(&mut self, sheet: &str) -> Result<Vec<Area>> {
        let (_, part) = self.sheet(sheet)?;
        let mut totals = Vec::new();
        for (_, text) in self.tables(&part)? {
            let table = Document::parse(&text).map_err(broken)?;
            let table = table.root_element();
            if let (Some(1), Some(mut area)) = (number(table, "totalsRowCount"), Area::of(table)) {
                area.rows.start = area.rows.end - 1;
                totals.push(area);
            }
        }
        Ok(totals)
    }
}
