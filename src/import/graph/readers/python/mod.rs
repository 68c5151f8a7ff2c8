//! A graph in Python's literals or in JSON: which value is the graph, and what the others add to it.

mod edges;

use crate::import::graph::list::Nested;
use crate::import::graph::literal::{self, Binding, Literal, LiteralKind};
pub use edges::attributes;
use edges::{check_keys, estimate, name_of, node_of, read_dict, read_edge};
use rustc_hash::FxHashSet;

use super::{Claim, GraphSource};
use crate::error::{Result, invalid};
use crate::import::graph::headings::{
    ESTIMATE, FROM, GOAL, Keywords, NODE, ONE_WAY, START, TO, TWO_WAY, is_an_end,
};
use crate::import::graph::list::List;
use crate::import::graph::statements::{Stated, Statement};
use crate::import::graph::value::{Parsed, ParsedGraph, Purpose, unused};
use crate::import::sheet::Row;
use crate::import::signs;
use crate::message::say;
use crate::puzzle::text;

const GRAPH: Keywords =
    Keywords("graph edges links adjacency adj adjacencylist matrix adjacencymatrix maze grid 图");
const NODES: Keywords = Keywords("nodes vertices names labels cities states nodenames");

/// The values of a file, by what they are for.
#[derive(Default)]
struct Parts {
    graph: Option<Binding>,
    nodes: Option<Binding>,
    estimates: Option<Binding>,
    ends: Vec<Binding>,
    is_two_way: Option<bool>,
    unused: Vec<String>,
}

fn is_an_assignment(line: &str) -> bool {
    let Some((left, value)) = line.split_once('=') else {
        return false;
    };
    let is_a_call = value.trim().split_once('(').is_some_and(|(name, _)| literal::is_a_name(name));
    literal::assigned_name(left).is_some()
        && (value.trim().starts_with(['{', '[', '(']) || is_a_call)
        && Stated::parse(line, 0).is_none()
}

/// Whether the line is two states, which may look like a dict or like tuples.
fn is_a_move(line: &str) -> bool {
    let parts = signs::split(line, |c| signs::is_a_comma(c) || c.is_whitespace());
    let is_flat = |part: &&str| {
        signs::in_brackets(part).is_some_and(|inner| !inner.contains(['(', '[', '\'', '"']))
    };
    signs::has_joint(line) || parts.get(..2).is_some_and(|ends| ends.iter().all(is_flat))
}

/// Names of nodes may begin with a bracket too, as in `(0,1) (1,1) 4`.
pub fn begins(text: &str, source: &GraphSource) -> bool {
    let is_remark =
        |line: &&str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
    let lines = || text.lines().map(str::trim).filter(|line| !is_remark(line));
    let first = lines().next().unwrap_or_default();
    let is_nested = first
        .strip_prefix('[')
        .map(str::trim)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '(', '{', '"', '\'']));
    !(source.purpose == Purpose::DiagramOfStates && is_a_move(first))
        && (first.starts_with('{')
            || is_nested
            || lines().any(is_an_assignment)
            || (first.starts_with(['[', '(']) && literal::parse(text).is_ok()))
}

/// One object may hold all the parts, and rows may stand with no brackets around them all.
fn unwrapped(mut bindings: Vec<Binding>) -> Vec<Binding> {
    if bindings.len() > 1
        && bindings.iter().all(|binding| binding.name.is_empty() && binding.value.items().is_some())
    {
        let line = bindings[0].value.line;
        let value = LiteralKind::List(bindings.into_iter().map(|binding| binding.value).collect());
        return vec![Binding { name: String::new(), value: Literal { line, value } }];
    }
    let is_a_wrapper =
        |last: &mut Binding| last.value.get(GRAPH).is_some_and(|graph| graph.text().is_none());
    if let Some(LiteralKind::Dict(entries)) =
        bindings.pop_if(is_a_wrapper).map(|wrapper| wrapper.value.value)
    {
        for (key, value) in entries {
            bindings.push(Binding { name: key.text().unwrap_or_default().to_owned(), value });
        }
    }
    bindings
}

fn is_estimates(Binding { name, value }: &Binding, is_alone: bool) -> bool {
    let is_an_edge = |key: &Literal| {
        key.items().is_some_and(|ends| is_alone || ends.iter().any(|end| !end.is_number()))
    };
    match value.entries() {
        Some(entries) => entries.iter().all(|(key, h)| {
            (h.is_number() || matches!(h.value, LiteralKind::Nothing)) && !is_an_edge(key)
        }),
        None => ESTIMATE.has(name) && value.items().is_some(),
    }
}

/// Whether each inner list holds only the places of other inner lists, and nothing else says what it is.
fn could_list_neighbours(Binding { name, value }: &Binding) -> bool {
    let rows = value.items().unwrap_or_default();
    let is_one = |(at, row): (usize, &Literal)| {
        let LiteralKind::List(cells) = &row.value else {
            return false;
        };
        let places: Option<FxHashSet<usize>> =
            cells.iter().map(|cell| cell.text()?.parse().ok()).collect();
        places.is_some_and(|places| {
            places.len() == cells.len() && places.iter().all(|&to| to != at && to < rows.len())
        })
    };
    rows.len() > 2 && !name.to_lowercase().contains("edge") && rows.iter().enumerate().all(is_one)
}

fn sort(bindings: Vec<Binding>) -> Result<Parts> {
    let mut parts = Parts::default();
    let is_filled = |binding: &Binding| binding.value.length() > Some(0);
    let is_alone =
        bindings.iter().filter(|binding| is_filled(binding) && !is_an_end(&binding.name)).count()
            == 1;
    for binding in bindings {
        let (name, line) = (binding.name.as_str(), binding.value.line);
        let part = match binding.value.value {
            _ if is_an_end(name) => {
                parts.ends.push(binding);
                continue;
            }
            LiteralKind::Truth(truth) if ONE_WAY.has(name) || TWO_WAY.has(name) => {
                parts.is_two_way = Some(truth == TWO_WAY.has(name));
                continue;
            }
            _ if !is_filled(&binding) => {
                parts.unused.push(binding.name);
                continue;
            }
            _ if NODES.has(name) && binding.value.items().is_some() => &mut parts.nodes,
            _ if is_estimates(&binding, is_alone) => &mut parts.estimates,
            _ => &mut parts.graph,
        };
        if let Some(first) = part.replace(binding).map(|other| other.value.line) {
            return Err(invalid!(
                "this and the value on line {first} could each be the graph, or its estimates",
                "这个值和第 {first} 行的值都可能是图或它的估计值"
            )
            .remedy(say!(
                "keep one graph, and at most one dict of estimates",
                "请只保留一个图，以及至多一个估计值字典"
            ))
            .at_row(line));
        }
    }
    Ok(parts)
}

pub fn read_estimates(all: &Literal, graph: &mut ParsedGraph) -> Result<()> {
    if let Some(entries) = all.entries() {
        check_keys(entries)?;
        return entries.iter().try_for_each(|(node, h)| estimate(&name_of(node)?, h, graph));
    }
    let items = all.items().unwrap_or(std::slice::from_ref(all));
    items.iter().enumerate().try_for_each(|(at, item)| match item.items() {
        Some([node, h]) => estimate(&name_of(node)?, h, graph),
        // A list of numbers is indexed like a matrix, or by the numbers that name the nodes.
        _ if graph.is_matrix && at < graph.nodes.len() => {
            estimate(&graph.nodes[at].name.clone(), item, graph)
        }
        _ => estimate(&at.to_string(), item, graph),
    })
}

/// A list of numbers and signs, as a row of cells.
fn cells_of(row: &Literal) -> Option<Vec<&str>> {
    let cells = row.items()?.iter().map(|cell| match cell.value {
        LiteralKind::Truth(truth) => Some(if truth { "1" } else { "0" }),
        LiteralKind::Nothing => Some("inf"),
        _ => cell.text(),
    });
    cells.collect()
}

/// As `"goal": true` and `"type": "goal"` do.
fn marks(end: Keywords, key: &str, value: &Literal) -> bool {
    match &value.value {
        LiteralKind::Truth(truth) => *truth && end.has(key.trim_start_matches("is")),
        _ => {
            Keywords("type role kind 类型").has(key)
                && value.text().is_some_and(|text| end.has(text))
        }
    }
}

/// A list of names, or of objects such as `{"id": "S", "h": 4}`.
fn read_nodes(nodes: &Literal, source: &GraphSource, graph: &mut ParsedGraph) -> Result<()> {
    for node in nodes.items().unwrap_or_default() {
        let name = node.get(Keywords("id")).or(node.get(NODE)).unwrap_or(node);
        let index = node_of(name, graph)?;
        for (key, value) in node.entries().unwrap_or_default() {
            match key.text().unwrap_or_default() {
                _ if std::ptr::eq(value, name) => {}
                key if source.is_diagram() && Keywords("label state 状态").has(key) => {
                    graph.nodes[index].name = name_of(value)?
                }
                key if marks(START, key, value) => {
                    graph.set_start(index).map_err(|error| error.at_row(node.line))?
                }
                key if marks(GOAL, key, value) => graph.nodes[index].is_goal = true,
                key if ESTIMATE.has(key) => estimate(&name_of(name)?, value, graph)?,
                key => graph.add_detail(unused(key)),
            }
        }
    }
    Ok(())
}

/// Tuples of two or three are seldom the rows of anything else.
pub fn claim_edges(nested: &Nested) -> Claim {
    let is_an_edge =
        |item: &Literal| matches!(&item.value, LiteralKind::Tuple(parts) if parts.len() <= 3);
    Claim::Sure.when(
        nested.graph.value.items().is_none_or(|items| items.iter().all(is_an_edge)),
        Claim::Maybe,
    )
}

/// As in `{'source': […], 'target': […]}`.
fn could_be_columns(value: &Literal) -> bool {
    let length = |words| Some(value.get(words)?.items()?.len()).filter(|&length| length > 1);
    length(FROM).is_some() && length(FROM) == length(TO) && value.get(Keywords("u")).is_none()
}

pub fn read_edges(nested: &Nested, source: &GraphSource) -> Result<Parsed> {
    let is_json = source.file.extension() == "json";
    let mut graph =
        source.graph(if is_json { text!("JSON", " JSON") } else { text!("Python", " Python") });
    nested.nodes.map(|nodes| read_nodes(nodes, source, &mut graph)).transpose()?;
    let (listed, value) = (graph.nodes.len(), &nested.graph.value);
    if source.answers.format.is_none() && could_list_neighbours(nested.graph) {
        let doubt = invalid!(
            "these lists could be edges, or the neighbours of the nodes 0, 1, 2, …",
            "这些列表既可能是各条边，也可能是节点 0、1、2……的邻居"
        );
        let remedy = say!(
            "write neighbours as a dict, as in {{0: [1, 2]}}",
            "邻接表请写成字典，如 {{0: [1, 2]}}"
        );
        graph.doubt(value.line, doubt.remedy(remedy));
    } else if could_be_columns(value) {
        let doubt = invalid!(
            "these keys look like the headings of columns rather than nodes",
            "这些键像是各列的标题，而不是节点"
        );
        graph.doubt(value.line, doubt.remedy(say!("save the table as CSV", "请把表格另存为 CSV")));
    }
    let read = match value.entries() {
        Some(entries) => read_dict(entries, &mut graph),
        None => {
            value.items().into_iter().flatten().try_for_each(|edge| read_edge(edge, &mut graph))
        }
    };
    // Lists of neighbours are seldom all well-formed edges.
    read.map_err(|error| graph.doubt.take().unwrap_or(error))?;
    if let Some(stranger) = graph.nodes.get(listed).filter(|_| nested.nodes.is_some()) {
        let error = invalid!("{} is not in the list of nodes", "{} 不在节点列表中", stranger.name);
        return Err(error.at_row(stranger.row));
    }
    Ok(graph.into())
}

/// The start or the goals. A tuple is one node, if there is such a node.
fn stated_end(Binding { name, value }: &Binding, parsed: &Parsed) -> Result<Stated> {
    let is_one = matches!((name_of(value), parsed), (Ok(name), Parsed::Graph(graph)) if graph.known(&name).is_ok());
    let nodes = value.items().filter(|_| !is_one).unwrap_or(std::slice::from_ref(value));
    let statement = if START.has(name) { Statement::Start } else { Statement::Goal };
    let statements: Result<_> = nodes.iter().map(|node| name_of(node).map(statement)).collect();
    Ok(Stated { row: value.line, statements: statements?, has_colon: false })
}

pub fn read(
    text: &str,
    source: &GraphSource,
    read_list: fn(&List) -> Result<Parsed>,
) -> Result<Parsed> {
    let file = &source.file.name;
    let parts = sort(unwrapped(literal::parse(text)?))?;
    let Some(graph) = &parts.graph else {
        let error =
            invalid!("{file} holds no dict or list of edges", "{file} 中没有由边组成的字典或列表");
        return Err(error.at_row(parts.estimates.map_or(1, |estimates| estimates.value.line)));
    };
    let nodes = parts.nodes.as_ref().map(|nodes| &nodes.value);
    let name = |node: &Literal| name_of(node.get(NODE).unwrap_or(node)).ok();
    let names = nodes.and_then(|nodes| nodes.items()?.iter().map(name).collect());
    let (mut list, items) = (List::new(source), graph.value.items().unwrap_or_default());

    if let Some(rows) = items.iter().map(cells_of).collect::<Option<Vec<_>>>() {
        for (item, cells) in items.iter().zip(rows) {
            list.picture.push((item.line, cells.join(",")));
            list.rows.push(Row::new(item.line, cells));
        }
    } else {
        // A maze may be a list of strings.
        let string =
            |row: &Literal| Some((row.line, row.text().filter(|_| !row.is_number())?.to_owned()));
        list.picture = items.iter().map(string).collect::<Option<_>>().unwrap_or_default();
    }
    list.nested = Some(Nested { graph, nodes, names });
    let mut value = read_list(&list)?;
    if let Parsed::Graph(graph) = &mut value {
        (graph.is_two_way, graph.has_exact_numbers) = (parts.is_two_way, true);
        parts.unused.iter().for_each(|name| graph.add_detail(unused(name)));
        if let Some(Binding { value: estimates, .. }) = &parts.estimates {
            read_estimates(estimates, graph)?;
            graph.add_detail(say!(
                "the estimates are those on line {}",
                "估计值取自第 {} 行",
                estimates.line
            ));
        }
    }
    for end in &parts.ends {
        stated_end(end, &value)?.apply_to(&mut value)?;
    }
    Ok(value)
}
