//! The names, estimates and marks of a drawing's nodes.

use rustc_hash::FxHashMap;

use super::markup::without_tags;
use super::{Attributes, DrawnNode};
use crate::error::{Result, invalid};
use crate::import::graph::numbers::parse;
use crate::import::graph::source::GraphSource;
use crate::import::graph::value::{ParsedGraph, Purpose, Way};
use crate::import::signs::single_spaced;
use crate::message::say;
use crate::puzzle::plain;

/// A longer label is a caption rather than a name.
const LONGEST_LABEL: usize = 200;

fn position(typed: &str) -> Option<[f64; 2]> {
    let numbers = typed.trim_matches(['!', '(', ')', '[', ']']).split(',');
    let numbers =
        numbers.map(|part| part.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12));
    numbers.collect::<Option<Vec<_>>>()?.first_chunk().copied()
}

fn read_marks(graph: &mut ParsedGraph, index: usize, node: &Attributes) -> Result<()> {
    let mark = |key| {
        node.get(key)
            .filter(|value| !["false", "no", "0"].contains(&value.text.to_lowercase().as_str()))
    };
    graph.nodes[index].is_goal = mark("goal").is_some();
    if let Some(start) = mark("start") {
        graph.set_start(index).map_err(|error| error.at_row(start.row))?;
    }
    if let Some(h) = node.get("h") {
        graph.set_estimate(index, &h.text, graph.place(h.row))?;
    }
    if let Some(pos) = node.get("pos") {
        let wrong = || {
            invalid!("pos is two numbers, as in \"3,4\"", "pos 应是两个数，如 \"3,4\"")
                .at_row(pos.row)
        };
        graph.nodes[index].position = Some(position(&pos.text).ok_or_else(wrong)?);
    }
    Ok(())
}

/// Whether it shows no name, like the nodes that only anchor an arrow or steer the layout.
fn is_faceless(node: &Attributes, id: &str) -> bool {
    let is_blank = node.written("label").map_or(id == "\"\"", |label| label.text.is_empty());
    let has_no_outline = ["none", "plain", "plaintext"].contains(&node.text("shape"));
    let is_marked = ["h", "start", "goal"].iter().any(|key| node.get(key).is_some());
    !is_marked
        && (node.is_invisible() || node.text("shape") == "point" || (is_blank && has_no_outline))
}

/// Drops faceless nodes that have no edge, and one whose only arrow points out the start.
fn drop_helpers(graph: &mut ParsedGraph, drawn: &mut Vec<DrawnNode>, is_diagram: bool) {
    let faceless: Vec<_> = drawn
        .iter()
        .zip(&graph.nodes)
        .map(|(drawn, node)| is_faceless(&drawn.attributes, &node.name))
        .collect();
    let Some(shown) =
        faceless.iter().position(|is_faceless| !is_faceless).filter(|_| faceless.contains(&true))
    else {
        return;
    };
    let mut degrees = graph.degrees();
    let mut pointers = graph.edges.iter().enumerate().filter(|(_, edge)| {
        faceless[edge.from]
            && degrees[edge.from] == 1
            && !faceless[edge.to]
            && edge.attributes.is_empty()
            && edge.way != Way::Both
    });
    if let (Some((at, _)), None, None) = (pointers.next(), pointers.next(), graph.start) {
        let pointer = graph.edges.remove(at);
        (degrees[pointer.from], graph.start) = (0, Some(pointer.to));
        let id = graph.name(pointer.from);
        graph.add_detail(say!(
            "the arrow from {id} only marks the start",
            "从 {id} 出发的箭头只用来标明起点"
        ));
    }
    if let Some(joint) =
        (0..drawn.len()).find(|&node| faceless[node] && degrees[node] > 0 && !is_diagram)
    {
        let id = graph.name(joint);
        let doubt = invalid!(
            "{id} is drawn without a name, so it may be a node or only a bend in an edge",
            "{id} 在图上不显示名称，可能是节点，也可能只是边的转折点"
        );
        graph.doubt(graph.nodes[joint].row, doubt);
    }
    let is_helper = |node: usize| faceless[node] && degrees[node] == 0;
    graph.merge_nodes(&Vec::from_iter(
        (0..drawn.len()).map(|node| if is_helper(node) { shown } else { node }),
    ));
    let mut indices = 0..;
    drawn.retain(|_| indices.next().is_some_and(|node| !is_helper(node)));
}

/// Parts a label such as "A h=3" or "A (h(A) = 3)" into the name and the estimate.
fn split_estimate(label: &str) -> Option<(&str, &str)> {
    let (before, number) = label.rsplit_once(['=', ':', '：'])?;
    let h = Some(number.trim_end_matches([')', ']', '）'])).filter(|h| parse(h).is_ok())?;
    let before = before.trim_end();
    let name = match before.strip_suffix(')') {
        Some(call) => call.rsplit_once("h(")?.0,
        None => before.strip_suffix('h')?,
    };
    let bare = name.trim_end_matches([' ', ',', ';', ':', '(', '[', '|', '/', '，', '（']);
    (bare.len() < name.len() || name.is_empty()).then_some((bare, h))
}

/// Gives each node's label, or its id where it shows none, and takes the estimates out of the labels.
fn labels(graph: &mut ParsedGraph, drawn: &[DrawnNode], source: &GraphSource) -> Vec<String> {
    let (mut labels, mut estimates) = (Vec::new(), Vec::new());
    for (DrawnNode { attributes, .. }, node) in drawn.iter().zip(&graph.nodes) {
        let mut label = attributes.text("label").replacen("\\N", &node.name, 2);
        if attributes.text("shape").ends_with("record") {
            label = single_spaced(&without_tags(&label).replace(['{', '|', '}'], " "));
        }
        // A state may have a field that is called h.
        let split = split_estimate(&label).filter(|_| source.purpose != Purpose::DiagramOfStates);
        let name = split.map_or(&*label, |(name, _)| name);
        let is_name =
            (name.len() <= LONGEST_LABEL || source.is_diagram()) && !plain(name).is_empty();
        labels.push(if is_name { name.replace(char::is_control, " ") } else { node.name.clone() });
        estimates.push(split.map(|(_, h)| (plain(h), graph.place(node.row))));
    }
    if source.is_diagram() || estimates.iter().all(Option::is_none) {
        return labels;
    }
    let mut pairs = graph.nodes.iter().zip(&estimates);
    if let Some((node, _)) =
        pairs.find(|(node, h)| node.estimate.is_none() && h.is_none() && !node.is_goal)
    {
        let doubt = invalid!(
            "{} has no h, so the estimates in the other labels cannot be used",
            "{} 没有 h，因此不能使用其他标签中的估计值",
            node.name
        );
        graph.doubt(node.row, doubt);
    } else {
        for (node, h) in graph.nodes.iter_mut().zip(estimates) {
            node.estimate = node.estimate.take().or(h);
        }
        graph.add_detail(say!("estimates are read from the labels", "估计值取自标签"));
    }
    labels
}

/// Shows each node by its label. The ids still name the nodes, unless one is another node's label.
fn rename(graph: &mut ParsedGraph, labels: Vec<String>) {
    let mut uses = FxHashMap::<_, usize>::default();
    labels.iter().for_each(|label| *uses.entry(plain(label)).or_default() += 1);
    let mut ids = Vec::new();
    graph.index_of.clear();
    for ((node, label), index) in graph.nodes.iter_mut().zip(labels).zip(0..) {
        let id = std::mem::replace(&mut node.name, label);
        if uses[&plain(&node.name)] > 1 && node.name != id {
            node.name += &format!(" ({id})");
        }
        while *graph.index_of.entry(plain(&node.name)).or_insert(index) != index {
            node.name.push('\'');
        }
        ids.push((plain(&id), index));
    }
    if ids.iter().all(|(id, index)| graph.index_of.get(id).is_none_or(|named| named == index)) {
        graph.index_of.extend(ids);
    } else {
        graph.add_detail(say!(
            "nodes go by their labels, not their ids",
            "节点以标签而不是 id 称呼"
        ));
    }
}

pub fn finish(
    graph: &mut ParsedGraph,
    mut drawn: Vec<DrawnNode>,
    source: &GraphSource,
) -> Result<()> {
    for (index, node) in drawn.iter().enumerate() {
        read_marks(graph, index, &node.attributes)?;
    }
    drop_helpers(graph, &mut drawn, source.is_diagram());
    let labels = labels(graph, &drawn, source);
    if source.is_diagram() {
        graph.nodes.iter_mut().zip(labels).for_each(|(node, label)| node.name = label);
    } else {
        rename(graph, labels);
    }
    Ok(())
}
