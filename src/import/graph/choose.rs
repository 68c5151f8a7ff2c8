//! The one place that chooses a reader.

use std::cmp::Reverse;

use super::GraphFormat::{Dot, Edges, Json, Maze, Mermaid, Python};
use super::list::List;
use super::readers::{Claim, OF_LISTS, Reader, dot, exported, maze, mermaid, python, transitions};
use super::source::GraphSource;
use super::value::{Parsed, Purpose};
use super::{GraphFile, settle, unread};
use crate::error::{Result, invalid};
use crate::import::sheet;
use crate::message::{option, say};

/// The readers that may own the list, the likeliest first. If some are sure, the others have no say.
fn claimants(list: &List) -> Vec<(&'static Reader, Claim)> {
    let claim = |reader: &Reader| match list.source.answers.format {
        Some(asked) if asked == reader.format => Claim::Sure,
        Some(Edges) if reader.lists_edges() => (reader.claim)(list),
        None | Some(Python | Json) => (reader.claim)(list),
        Some(_) => Claim::No,
    };
    let mut all: Vec<_> = OF_LISTS.iter().map(|reader| (reader, claim(reader))).collect();
    all.sort_by_key(|&(_, claim)| Reverse(claim));
    let least = if all[0].1 == Claim::Sure { Claim::Sure } else { Claim::Maybe };
    all.retain(|&(_, claim)| claim >= least);
    all
}

fn read_list(list: &List) -> Result<Parsed> {
    let (mut clean, mut others) = (Vec::new(), Vec::new());
    for (reader, claim) in claimants(list) {
        match (reader.read)(list).and_then(|value| list.complete(value)) {
            Ok(Parsed::Graph(graph)) if graph.doubt.is_some() => {
                others.push((claim, Ok(Parsed::Graph(graph))))
            }
            Ok(value) => clean.push((value, reader)),
            fault => others.push((claim, fault)),
        }
    }
    clean.dedup_by(|(a, _), (b, _)| match (a, b) {
        (Parsed::Graph(a), Parsed::Graph(b)) => a.edges == b.edges && a.index_of == b.index_of,
        _ => false,
    });
    if clean.len() > 1 {
        let question = invalid!(
            "the rows from here on have several readings",
            "从这一行起的内容有不止一种读法"
        )
        .at_row(list.top());
        return Err(clean.iter().fold(question, |question, (_, reader)| reader.offer(question)));
    } else if let Some((value, _)) = clean.pop() {
        return Ok(value);
    }
    // Of equal claims, a value that the user can accept goes before a fault.
    let likeliest = others.into_iter().min_by_key(|(claim, value)| {
        (value.is_err() && list.source.answers.as_written, Reverse(*claim), value.is_err())
    });
    match likeliest {
        Some((_, value)) => value,
        None => Err(invalid!("this is no list of edges", "这不是边的列表").at_row(list.top())),
    }
}

fn read_workbook(source: &GraphSource) -> Result<Parsed> {
    let (file, answers) = (source.file, source.answers);
    let sheets = file.sheets()?;
    if answers.sheet.is_none() && source.may_be(Edges) && sheets.iter().any(transitions::is_in) {
        return transitions::read(&sheets, source);
    } else if matches!(answers.format, Some(Mermaid | Dot | Python | Json)) {
        return Err(invalid!(
            "a workbook holds only edges, a matrix or a maze",
            "工作簿只能存放边的列表、矩阵或迷宫"
        )
        .about("read-as"));
    }
    let option = if source.is_diagram() { "diagram-sheet" } else { "graph-sheet" };
    let sheet = sheet::one_of(sheets, answers.sheet.as_deref(), option, file)?;
    if transitions::is_in(&sheet) {
        return transitions::read(&[sheet], source);
    }
    let lines = sheet.sheet.iter().cloned().chain(sheet.rows.iter().map(sheet::Row::as_line));
    let text = lines.collect::<Vec<_>>().join("\n");
    finished(read_list(&List::of_sheet(sheet, source)?)?, &text, source)
}

fn read_text(text: &str, source: &GraphSource) -> Result<Parsed> {
    let file = source.file;
    if source.may_be(Json) && exported::is_one(text) {
        return exported::read(text, source);
    }
    file.check_size(sheet::MAX_MEGABYTES)?;
    unread::refuse_xml(text)?;
    if source.may_be(Maze) && maze::benchmark::begins(text) {
        return maze::benchmark::read(text, &file.name);
    }
    // An export's cells may hold `、` or `|`, which part typed lists.
    if source.may_be(Edges)
        && let Some(sign) =
            sheet::delimiter_at_top(text, sheet::MOST_TITLES + 1, transitions::is_in)
    {
        return transitions::read(&[sheet::Grid::cut_at(text, sign)], source);
    }
    let is_in = |format, begins: fn(&str, &GraphSource) -> bool| {
        source.answers.format.map_or_else(|| begins(text, source), |asked| asked == format)
    };
    // Python and JSON hold lists, so any format of a list may be asked of them.
    let is_asked = matches!(source.answers.format, Some(Python | Json));
    let value = if is_in(Mermaid, mermaid::begins) {
        mermaid::read(text, source)
    } else if is_in(Dot, dot::begins) {
        dot::read(text, source)
    } else if is_asked || python::begins(text, source) || file.extension() == "json" {
        return finished(python::read(text, source, read_list)?, text, source);
    } else {
        let value =
            List::of_text(source).and_then(|list| finished(read_list(&list)?, text, source));
        return value.map_err(|error| unread::naming_the_kind(error, text));
    };
    finished(value.map_err(|error| unread::heeding_python(error, text))?, text, source)
}

/// Heeds the remarks of the `text`. A value with a doubt in it holds only if the user says so.
fn finished(mut value: Parsed, text: &str, source: &GraphSource) -> Result<Parsed> {
    if let Parsed::Graph(graph) = &mut value {
        if let Some(doubt) = graph.doubt.take().filter(|_| !source.answers.as_written) {
            return Err(
                doubt.reading(option("as-written"), say!("it is meant as it stands", "按原样读取"))
            );
        } else if !graph.is_own {
            settle::direction::heed_remarks(graph, text);
            settle::ends::heed_remarks(graph, text);
        }
    }
    Ok(value)
}

pub fn read(graph_file: &GraphFile, purpose: Purpose) -> Result<Parsed> {
    let GraphFile { file, answers } = graph_file;
    let source = GraphSource { file, answers, purpose };
    file.check_size(exported::MAX_MEGABYTES)?;
    if file.is_workbook() {
        return read_workbook(&source);
    }
    read_text(&sheet::unfenced(file.text()?), &source)
}
