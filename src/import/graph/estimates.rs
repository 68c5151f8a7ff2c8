//! A file of estimates: rows of `node, h` or `node, x, y`, lines such as `h(A) = 4` or `A: 4`, or a dict.

use super::Answers;
use super::headings::{ESTIMATE, Keywords, NODE};
use super::list::List;
use super::literal;
use super::readers::python;
use super::readers::table::{HeadedTable, headed};
use super::settle::notation::NumberReader;
use super::source::GraphSource;
use super::statements::estimate;
use super::unread;
use super::value::{ParsedGraph, Purpose};
use crate::error::{Result, invalid, over_limit};
use crate::import::{Input, sheet, signs};
use crate::message::say;

/// The squares of such coordinates fit 128 bits, with all their decimals.
const FARTHEST: f64 = 1e9;

/// They take the place of the graph's own positions.
fn read_positions(
    table: &HeadedTable,
    axes: [usize; 2],
    answers: &Answers,
    graph: &mut ParsedGraph,
) -> Result<()> {
    let all = table.rows.iter().flat_map(|row| axes.map(|axis| row.cell(axis)));
    let mut reader = NumberReader::new(all, false, answers);
    graph.nodes.iter_mut().for_each(|node| node.position = None);
    let mut read = |row: &sheet::Row| {
        let node = graph.known(row.cell(table.names[0]))?;
        let [x, y] = axes.map(|axis| reader.read(row.cell(axis)));
        let (at, node) = ([x?, y?], &mut graph.nodes[node]);
        if at.iter().any(|length| length.abs() > FARTHEST) {
            Err(over_limit!("a coordinate is at most ±{FARTHEST}", "坐标不能超出 ±{FARTHEST}"))
        } else if *node.position.get_or_insert(at) != at {
            Err(invalid!("{} already has another position", "{} 已有另一个坐标", node.name))
        } else {
            Ok(())
        }
    };
    table.rows.iter().try_for_each(|row| read(row).map_err(|error| error.at_row(row.number)))
}

fn read_table(list: &List, graph: &mut ParsedGraph) -> Result<()> {
    let table = HeadedTable::find(&list.rows, &[NODE]);
    let column_of = |words| headed(table.header.as_ref()?, words);
    let (h, axes) = (column_of(ESTIMATE), column_of(Keywords("x")).zip(column_of(Keywords("y"))));
    let column = h.unwrap_or(table.after_names());
    // A third axis would be part of the distance.
    graph.has_straight_lines = h.is_none() && axes.is_some() && column_of(Keywords("z")).is_none();
    let has_several = table.header.as_ref().is_some_and(|header| header.end() > column + 1);
    if h.is_none() && has_several && !graph.has_straight_lines {
        let error = invalid!("several columns could hold the estimates", "有几列都可能是估计值");
        let remedy = say!(
            "head that one 'h', or give only the coordinates 'x' and 'y'",
            "请把那一列的表头写作“h”，或只给出坐标“x”和“y”"
        );
        return Err(error.remedy(remedy).at_row(table.top));
    }
    table.check_width(column)?;
    list.leave_out_titles(table.top, graph)?;
    if let Some(axes) = axes {
        read_positions(&table, axes.into(), list.source.answers, graph)?;
    }
    for row in &table.rows {
        if !graph.has_straight_lines {
            estimate(row.cell(table.names[0]), row.cell(column), row.number, graph)?;
        }
    }
    Ok(())
}

/// Lines are like `A: 4` or `A = 4, B = 2`, or else the rows of a table.
fn read_list(list: &List, graph: &mut ParsedGraph) -> Result<()> {
    let parts = list.lines.iter().flat_map(|(row, line)| {
        signs::at_commas(line).into_iter().map(|part| Some((*row, part.rsplit_once([':', '='])?)))
    });
    match parts.collect::<Option<Vec<_>>>() {
        Some(pairs) => pairs
            .into_iter()
            .try_for_each(|(row, (name, h))| estimate(signs::unquoted(name), h, row, graph))?,
        None => read_table(list, graph)?,
    }
    list.stated.iter().try_for_each(|stated| stated.apply(graph))
}

fn read_any(source: &GraphSource, graph: &mut ParsedGraph) -> Result<()> {
    let file = source.file;
    if file.is_workbook() {
        let wanted = source.answers.estimates_sheet.as_deref();
        let sheet = sheet::one_of(file.sheets()?, wanted, "estimates-sheet", file)?;
        return read_list(&List::of_sheet(sheet, source)?, graph);
    }
    let text = sheet::text_of(file)?;
    if python::begins(&text, source) {
        return literal::parse(&text)?
            .iter()
            .try_for_each(|binding| python::read_estimates(&binding.value, graph));
    }
    read_list(&List::of_text(source)?, graph).map_err(|error| unread::heeding_python(error, &text))
}

/// They take the place of those that the graph's own file has.
pub fn read(file: &Input, answers: &Answers, graph: &mut ParsedGraph) -> Result<()> {
    let own: Vec<_> = graph.nodes.iter_mut().map(|node| node.estimate.take()).collect();
    // Its faults are in this file, and its titles are none of the graph's.
    let (graph_file, details) =
        (std::mem::replace(&mut graph.file, file.name.clone()), graph.details.clone());
    read_any(&GraphSource { file, answers, purpose: Purpose::Puzzle }, graph)?;
    (graph.file, graph.details) = (graph_file, details);
    if own.iter().any(Option::is_some) {
        let name = &file.name;
        graph.add_detail(say!(
            "the estimates of {name} replace its own",
            "{name} 的估计值取代了图中原有的"
        ));
    }
    if graph.has_straight_lines {
        graph.add_detail(say!(
            "the estimates are straight lines, and y points up",
            "估计值是直线距离，y 轴向上"
        ));
        return Ok(());
    } else if graph.nodes.iter().all(|node| node.estimate.is_none()) {
        return Err(invalid!("{} holds no estimates", "{} 中没有估计值", file.name));
    }
    for (node, own) in graph.nodes.iter_mut().zip(own) {
        node.estimate = node.estimate.take().or(own);
    }
    Ok(())
}
