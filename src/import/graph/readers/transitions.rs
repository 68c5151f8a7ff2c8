//! The table of transitions that `export` writes, with the table of states where a workbook has it.

use rustc_hash::FxHashMap;

use super::{GraphSource, exported};
use crate::error::{Result, invalid};
use crate::import::graph::numbers::is_a_cost;
use crate::import::graph::value::{Attribute, Edge, Parsed, ParsedGraph, Way};
use crate::import::sheet::{Grid, Row};
use crate::message::say;
use crate::puzzle::{plain, text};

const TRANSITIONS: [&str; 6] =
    ["from", "to", "from_state", "to_state", "to_safe", "on_shortest_path"];
const STATES: [&str; 5] = ["state", "safe", "reason", "start", "goal"];

struct TransitionTable<'a> {
    header: &'a Row,
    rows: &'a [Row],
}

/// So that a heading may be retyped as "From state".
fn letters(heading: &str) -> impl Iterator<Item = char> {
    heading.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

impl<'a> TransitionTable<'a> {
    /// The table with these columns. Titles of one cell may stand above it.
    fn find(grid: &'a Grid, columns: &[&str]) -> Option<Self> {
        let at = grid.rows.iter().position(|row| row.cells.len() > 1)?;
        let table = Self { header: &grid.rows[at], rows: &grid.rows[at + 1..] };
        columns.iter().all(|name| table.column(name).is_some()).then_some(table)
    }

    fn column(&self, name: &str) -> Option<usize> {
        let cells = || self.header.cells.iter();
        let exact = cells().find(|(_, text)| text == name);
        exact
            .or_else(|| cells().find(|(_, text)| letters(text).eq(letters(name))))
            .map(|&(column, _)| column)
    }

    /// Without the apostrophe that keeps a spreadsheet from taking it for a formula or a number.
    fn cell(&self, row: &'a Row, name: &str) -> &'a str {
        let text = self.column(name).map_or("", |column| row.cell(column)).trim();
        let is_at_risk = |rest: &&str| {
            rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@＝＋－＠(.$".contains(c))
                && !rest.ends_with('\'')
        };
        text.strip_prefix('\'').filter(is_at_risk).unwrap_or(text)
    }

    fn flag(&self, row: &'a Row, name: &str) -> Result<bool> {
        match self.cell(row, name).to_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(exported::lacking(name, row.number)),
        }
    }
}

pub fn is_in(grid: &Grid) -> bool {
    TransitionTable::find(grid, &TRANSITIONS).is_some()
}

fn read_states(table: &TransitionTable, graph: &mut ParsedGraph) -> Result<()> {
    for row in table.rows {
        let index = graph.node(table.cell(row, "state"), row.number)?;
        if table.flag(row, "start")? {
            graph.start = Some(index);
        }
        let node = &mut graph.nodes[index];
        node.is_goal = table.flag(row, "goal")?;
        node.unsafe_reason =
            (!table.flag(row, "safe")?).then(|| table.cell(row, "reason").to_owned());
        // In a puzzle that is no user's graph, `h` would be one of its fields.
        let h = table.cell(row, "h");
        if table.column("node").is_some() && is_a_cost(h) {
            graph.set_estimate(index, h, graph.place(row.number))?;
        }
    }
    Ok(())
}

/// Returns the edges that are on a shortest path.
fn read_transitions(
    table: &TransitionTable,
    cost_column: &str,
    graph: &mut ParsedGraph,
) -> Result<Vec<usize>> {
    let heading = table.column(cost_column).map(|_| cost_column.into());
    let (mut by_id, mut ids, mut marked) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
    for row in table.rows {
        let mut end = |id_column, name_column| {
            let id: u64 = table
                .cell(row, id_column)
                .trim_end_matches(".0")
                .parse()
                .map_err(|_| exported::lacking(id_column, row.number))?;
            let name = table.cell(row, name_column);
            let index = graph.node(name, row.number)?;
            if *by_id.entry(id).or_insert(index) != index || *ids.entry(index).or_insert(id) != id {
                let error = invalid!(
                    "another row pairs the state {name} or the id {id} differently",
                    "状态 {name} 与编号 {id} 的对应和其他行不一致"
                );
                return Err(error.at_row(row.number));
            }
            Ok(index)
        };
        let (from, to) = (end("from", "from_state")?, end("to", "to_state")?);
        if !table.flag(row, "to_safe")? {
            graph.nodes[to].unsafe_reason.get_or_insert_default();
        }
        if table.flag(row, "on_shortest_path")? {
            marked.push(graph.edges.len());
        }
        let cost = heading
            .as_ref()
            .map(|heading| Attribute::column(heading, table.cell(row, cost_column)));
        graph.add(
            exported::transition([from, to], table.cell(row, "move"), row.number, graph).with(cost),
        )?;
    }
    graph.start = graph.start.or(by_id.get(&0).copied());
    // A state may also be named without the spaces that the table gives it, or by its id.
    let unspaced = graph.nodes.iter().map(|node| plain(&node.name).replace(' ', "")).zip(0..);
    for (name, index) in
        unspaced.chain(by_id.into_iter().map(|(id, index)| (id.to_string(), index)))
    {
        graph.index_of.entry(name).or_insert(index as i64);
    }
    Ok(marked)
}

/// The shortest paths end at the nearest goals, and the table tells of no others.
fn infer_goals(marked: &[usize], graph: &mut ParsedGraph) -> Result<()> {
    let marked = || marked.iter().map(|&index| &graph.edges[index]);
    marked().for_each(|edge| graph.nodes[edge.to].is_goal = true);
    if let Some(edge) =
        marked().find(|edge| !graph.nodes[edge.from].is_goal && Some(edge.from) != graph.start)
    {
        let error = invalid!(
            "no move on a shortest path leads to this one, so rows are missing and the \
             goal is unknown",
            "最短路径在这一行之前断开了，说明表中缺行，无法确定终点"
        );
        return Err(error.at_row(edge.row));
    }
    marked().for_each(|edge| graph.nodes[edge.from].is_goal = false);
    if let Some(goal) = graph.nodes.iter().find(|node| node.is_goal) {
        graph.add_detail(say!(
            "the goals are where its shortest paths end, as at {}; it does not tell of \
             farther goals, estimates, or why a state is unsafe",
            "以最短路径的末端（如 {}）为终点；表中没有更远的终点、估计值和状态不安全的原因",
            goal.name
        ));
    }
    Ok(())
}

pub fn read(grids: &[Grid], source: &GraphSource) -> Result<Parsed> {
    let mut graph =
        source.graph(text!("an exported table of transitions", "导出的 transitions 表"));
    let tables: Vec<_> =
        grids.iter().filter_map(|grid| TransitionTable::find(grid, &TRANSITIONS)).collect();
    let [table] = &tables[..] else {
        return Err(invalid!(
            "{} must hold exactly one table of transitions",
            "{} 中应当恰好有一张 transitions 表",
            graph.file
        ));
    };
    (graph.is_own, graph.has_exact_numbers) = (true, true);
    // A diagram may lack any row, and only its states and moves count.
    if source.is_diagram() {
        for row in table.rows {
            let [from, to] =
                ["from_state", "to_state"].map(|end| graph.node(table.cell(row, end), row.number));
            graph.add(Edge::new(from?, to?, Way::Forth, row.number))?;
        }
        return Ok(graph.into());
    }
    let cost_column = source.answers.cost_column.as_deref().unwrap_or("cost");
    if let Some(states) = grids.iter().find_map(|grid| TransitionTable::find(grid, &STATES)) {
        read_states(&states, &mut graph)?;
        graph.add_detail(say!(
            "the start and the goals are from its table of states",
            "起点和终点取自 states 表"
        ));
        read_transitions(table, cost_column, &mut graph)?;
    } else {
        infer_goals(&read_transitions(table, cost_column, &mut graph)?, &mut graph)?;
    }
    // Tables do not tell a puzzle with no way to its goal from a graph that was given none.
    graph.is_unsolvable = source.answers.as_written;
    Ok(graph.into())
}
