//! Makes the ranges that stand for the list take in its new columns, so that sorting cannot part a
//! student from their verdict.

use roxmltree::Node;

use super::sheet::{cells, rows};
use super::{Appended, Edits, Insertion, namespace};
use crate::export::xlsx::column_name;
use crate::export::xml::Escaped;
use crate::import::sheet::parts::{Area, named, number, overlap};
use crate::message::{Notice, say};

/// The ends of the names that Excel defines for a sheet, and for each of its custom views.
const FILTERS: [&str; 2] = ["_xlnm._FilterDatabase", ".wvu.FilterData"];
const PRINT_AREAS: [&str; 2] = ["_xlnm.Print_Area", ".wvu.PrintArea"];

/// `A1:C4` or `$A:$C`, with another right edge.
fn widened(reference: &str, end: usize) -> String {
    let (first, last) = reference.split_once(':').unwrap_or((reference, reference));
    let sign = if last.starts_with('$') { "$" } else { "" };
    let row = last[sign.len()..].trim_start_matches(|c: char| c.is_ascii_uppercase());
    format!("{first}:{sign}{}{row}", column_name(end - 1))
}

fn widen<'a, 'i: 'a>(nodes: impl Iterator<Item = Node<'a, 'i>>, end: usize) -> Edits {
    nodes
        .filter(|&node| Area::of(node).is_some_and(|area| area.columns.end < end))
        .filter_map(|node| node.attribute_node("ref"))
        .map(|old| (old.range_value(), widened(old.value(), end)))
        .collect()
}

fn filters<'a, 'i>(parent: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    named(parent, "autoFilter").chain(named(parent, "sortState"))
}

/// The areas of `'Class 1, A'!$A$1:$C$4,'Class 1, A'!$A$9:$C$12`, each after its sheet's name.
/// A formula has none.
fn areas(definition: &str) -> Option<Vec<(&str, &str, Area)>> {
    let mut is_quoted = false;
    let is_separator = |c| {
        is_quoted ^= c == '\'';
        c == ',' && !is_quoted
    };
    let pieces = definition.split(is_separator).map(|piece| {
        let (sheet, reference) = piece.rsplit_once('!')?;
        (sheet.ends_with('\'') || !sheet.contains(['(', '!'])).then_some(())?;
        Some((sheet, reference, Area::parse(reference)?))
    });
    pieces.collect()
}

impl Appended<'_> {
    /// One that begins to the right of the answers holds something else.
    fn is_of_the_list(&self, area: &Area) -> bool {
        overlap(&area.rows, &self.place.rows) && area.columns.start <= self.place.answers
    }

    pub(super) fn widen_filters(&self, sheet: Node, end: usize) -> Edits {
        let ours = filters(sheet)
            .filter(|&node| Area::of(node).is_some_and(|area| self.is_of_the_list(&area)));
        widen(ours.chain(named(sheet, "dimension")), end)
    }

    pub(super) fn widen_names(&self, book: Node, sheet: usize, end: usize) -> Edits {
        let widen = |name: Node| {
            let (text, name) = (name.first_child().filter(Node::is_text)?, name.attribute("name")?);
            let is = |endings: [&str; 2]| endings.iter().any(|ending| name.ends_with(ending));
            let areas = areas(text.text()?)?;
            let written = areas.iter().map(|(sheet, reference, area)| {
                let is_to_its_right = |(.., other): &(_, _, Area)| {
                    overlap(&other.rows, &area.rows) && other.columns.end > area.columns.end
                };
                let is_printed_last =
                    overlap(&area.rows, &self.place.rows) && !areas.iter().any(is_to_its_right);
                let grows = (is(FILTERS) && self.is_of_the_list(area))
                    || (is(PRINT_AREAS) && is_printed_last);
                if grows && area.columns.end < end {
                    format!("{sheet}!{}", widened(reference, end))
                } else {
                    format!("{sheet}!{reference}")
                }
            });
            let written = Vec::from_iter(written).join(",");
            (written != text.text()?).then(|| (text.range(), Escaped(&written).to_string()))
        };
        named(book, "definedName")
            .filter(|&name| number(name, "localSheetId") == Some(sheet))
            .filter_map(widen)
            .collect()
    }

    /// The name of each column that a table gains, and whether its header must be given that name.
    /// Excel calls a file damaged unless the two agree, and no two names are alike.
    fn new_names(
        &self,
        table: Node,
        added: &Area,
        sheet: Node,
        layout: &Insertion,
    ) -> Option<Vec<(String, bool)>> {
        let (top, has_header) = (added.rows.start, number(table, "headerRowCount") != Some(0));
        if has_header && self.rows.contains_key(&top) {
            return None;
        }
        let header = rows(sheet).filter(|&(at, _)| has_header && at == top);
        let filled: Vec<_> = header
            .flat_map(|(_, row)| cells(row))
            .filter(|(_, cell)| cell.has_children())
            .collect();
        let mut taken: Vec<_> = named(table, "tableColumn")
            .filter_map(|column| Some(column.attribute("name")?.to_lowercase()))
            .collect();
        let mut names = Vec::new();
        for column in added.columns.clone() {
            let ours = layout.columns.iter().position(|&ours| ours == column);
            let theirs = filled.iter().find(|old| old.0 == column && ours.is_none());
            let mut name = match (ours, theirs) {
                (Some(at), _) => self.headings[at].clone(),
                (_, Some((_, cell))) => {
                    let is_text = matches!(cell.attribute("t"), Some("s" | "inlineStr"));
                    let header = self.place.header.as_ref();
                    let name = header.filter(|row| row.number == top)?.cell(column);
                    (is_text && !name.is_empty() && !taken.contains(&name.to_lowercase()))
                        .then(|| name.replace('\r', "_x000d_").replace('\n', "_x000a_"))?
                }
                _ => format!("Column{}", column + 1),
            };
            while taken.contains(&name.to_lowercase()) {
                name.push('_');
            }
            taken.push(name.to_lowercase());
            names.push((name, has_header && theirs.is_none()));
        }
        Some(names)
    }

    /// The table takes in the new columns, and any that lie between.
    pub(super) fn widen_table<'a, 'i>(
        &self,
        table: Node,
        tables: &[Node<'a, 'i>],
        sheet: Node<'a, 'i>,
        layout: &mut Insertion,
    ) -> Edits {
        let is_short = |area: &Area| self.is_of_the_list(area) && area.columns.end < layout.end;
        let (Some(area), Some(last)) =
            (Area::of(table).filter(is_short), named(table, "tableColumn").last())
        else {
            return Edits::new();
        };
        let added = Area { columns: area.columns.end..layout.end, ..area };
        // No table may hold another, merged cells, a filter or a formula that fills several cells.
        let arrays = named(sheet, "f").filter(|formula| formula.attribute("t") == Some("array"));
        let obstacles = named(sheet, "mergeCell").chain(named(sheet, "autoFilter"));
        let mut obstacles =
            obstacles.chain(arrays).chain(tables.iter().copied()).filter_map(Area::of);
        // A query fills its table, and would have to know the columns too.
        let is_free = matches!(table.attribute("tableType"), None | Some("worksheet"))
            && !obstacles.any(|other| other.meets(&added));
        let names = self.new_names(table, &added, sheet, layout);
        let Some(names) = names.filter(|_| is_free) else {
            let name = table.attribute("displayName").unwrap_or_default();
            self.notices.add(Notice::note(say!(
                "the table '{name}' cannot take in the new columns, so sorting it would part the \
                 students from their verdicts",
                "表格“{name}”无法纳入新增的列，对它排序会使学生与批改结果错位"
            )));
            return Edits::new();
        };
        let old = || named(table, "tableColumn");
        let count = old().count() + names.len();
        let last_id = old().filter_map(|old| number(old, "id")).max().unwrap_or(0);
        let (mut xml, space) = (String::new(), namespace(table));
        for (((name, is_written), column), id) in
            names.into_iter().zip(added.columns).zip(last_id + 1..)
        {
            xml += &format!(r#"<tableColumn{space} id="{id}" name="{}"/>"#, Escaped(&name));
            if is_written {
                layout.put(added.rows.start, column, name.into());
            }
        }
        let mut edits = widen(filters(table).chain([table]), layout.end);
        edits.push((last.range().end..last.range().end, xml));
        let stated = last.parent().and_then(|all| all.attribute_node("count"));
        edits.extend(stated.map(|stated| (stated.range_value(), count.to_string())));
        edits
    }
}
