//! The shapes in which Python and JSON hold edges: a dict of neighbours, or a list of edges.

use rustc_hash::FxHashSet;

use crate::error::{Error, Result, invalid};
use crate::import::graph::headings::{ESTIMATE, FROM, Keywords, NODE, TO, are_directed};
use crate::import::graph::literal::{Literal, LiteralKind};
use crate::import::graph::numbers::{amount, is_a_cost};
use crate::import::graph::readers::comes_twice;
use crate::import::graph::statements;
use crate::import::graph::unread::or_python_package;
use crate::import::graph::value::{Attribute, Edge, ParsedGraph, Way};
use crate::message::say;

const NEIGHBOURS: Keywords =
    Keywords("neighbors neighbours edges children adj adjacent connections successors next");

fn unexpected(literal: &Literal) -> Error {
    invalid!("this is no node or edge in a form that is known", "这里的节点或边不是能识别的形式")
        .remedy(or_python_package(say!(
            "write a graph as in {{'S': [('A', 1)]}}, {{'S': {{'A': 1}}}} or [('S', 'A', 1)]",
            "图请写作 {{'S': [('A', 1)]}}、{{'S': {{'A': 1}}}} 或 [('S', 'A', 1)]"
        )))
        .at_row(literal.line)
}

/// A word, a number, or a tuple of them.
pub fn name_of(literal: &Literal) -> Result<String> {
    let tuple = || {
        let parts: Option<Vec<_>> = literal.items()?.iter().map(Literal::text).collect();
        parts.filter(|parts| parts.len() > 1).map(|parts| format!("({})", parts.join(",")))
    };
    literal.text().map(String::from).or_else(tuple).ok_or_else(|| unexpected(literal))
}

pub fn node_of(literal: &Literal, graph: &mut ParsedGraph) -> Result<usize> {
    graph.node(&name_of(literal)?, literal.line)
}

/// A number, or a dict of attributes. Those with the keys `ends` name the edge's nodes.
pub fn attributes(literal: &Literal, ends: &[Keywords]) -> Result<Vec<Attribute>> {
    let Some(entries) = literal.entries() else {
        return Ok(vec![Attribute::cost(literal.text().ok_or_else(|| unexpected(literal))?)]);
    };
    let mut all = Vec::new();
    for (key, value) in entries {
        let heading = key.text().ok_or_else(|| unexpected(key))?;
        match &value.value {
            _ if ends.iter().any(|words| words.has(heading)) => {}
            // Each of a multigraph's parallel edges has a dict of its own.
            LiteralKind::Dict(_) if key.is_number() && entries.len() > 1 => {
                return Err(unexpected(value));
            }
            LiteralKind::Dict(_) => all.extend(attributes(value, &[])?),
            LiteralKind::Truth(truth) => {
                all.push(Attribute::column(&heading.into(), &truth.to_string()))
            }
            _ => all.push(Attribute::column(&heading.into(), value.text().unwrap_or("…"))),
        }
    }
    Ok(all)
}

pub fn estimate(node: &str, h: &Literal, graph: &mut ParsedGraph) -> Result<()> {
    statements::estimate(node, h.text().unwrap_or("inf"), h.line, graph)
}

fn add(
    from: usize,
    to: &Literal,
    way: Way,
    attributes: Vec<Attribute>,
    graph: &mut ParsedGraph,
) -> Result<()> {
    let edge = Edge::new(from, node_of(to, graph)?, way, to.line).with(attributes);
    // A table of distances gives each node 0 to itself.
    if way == Way::Listed
        && edge.from == edge.to
        && matches!(&edge.attributes[..], [cost] if amount(&cost.text) == Some(0.0))
    {
        return Ok(());
    }
    graph.add(edge)
}

/// What the keys of a dict of neighbours are like, which tells a node from a cost.
struct Keys {
    has_numbers: bool,
    has_tuples: bool,
    count: usize,
}

impl Keys {
    fn read_neighbour(&self, from: usize, item: &Literal, graph: &mut ParsedGraph) -> Result<()> {
        let is_a_node = |node: &Literal| match node.items() {
            Some(parts) => self.has_tuples && parts.iter().all(|part| part.text().is_some()),
            None => node.text().is_some() && (self.has_numbers || !node.is_number()),
        };
        let is_a_price =
            |cost: &Literal| cost.entries().is_some() || cost.text().is_some_and(is_a_cost);
        let named = item.get(TO).or(item.get(NODE)).filter(|to| is_a_node(to));
        let (to, cost) = match (item.items(), item.entries(), named) {
            _ if is_a_node(item) => (item, Vec::new()),
            (Some([to]), ..) if is_a_node(to) => (to, Vec::new()),
            (Some([to, cost]), ..) | (Some([cost, to]), ..)
                if is_a_node(to) && is_a_price(cost) =>
            {
                (to, attributes(cost, &[])?)
            }
            (.., Some(to)) => (to, attributes(item, &[TO, NODE])?),
            (_, Some([(to, cost)]), None) if is_a_node(to) => (to, attributes(cost, &[])?),
            _ => return Err(unexpected(item)),
        };
        add(from, to, Way::Listed, cost, graph)
    }

    fn read_neighbours(&self, from: usize, all: &Literal, graph: &mut ParsedGraph) -> Result<()> {
        let entries = match &all.value {
            LiteralKind::Nothing => return Ok(()),
            LiteralKind::Dict(entries) => entries,
            _ => {
                let items = all.items().ok_or_else(|| unexpected(all))?;
                return items.iter().try_for_each(|item| self.read_neighbour(from, item, graph));
            }
        };
        check_keys(entries)?;
        for (to, cost) in entries {
            match &cost.value {
                LiteralKind::Nothing => {
                    node_of(to, graph)?;
                    graph.add_detail(say!("None and inf mean no edge", "None 和 inf 表示没有边"));
                }
                // A move's name, and where it leads.
                LiteralKind::Word(word) if !is_a_cost(word) => {
                    let label = to.text().map(String::from);
                    let edge = Edge::new(from, node_of(cost, graph)?, Way::Listed, to.line);
                    graph.add(Edge { label, ..edge })?;
                }
                _ => add(from, to, Way::Listed, attributes(cost, &[])?, graph)?,
            }
        }
        Ok(())
    }

    /// As in `{'h': 5, 'neighbors': […]}`.
    fn read_node(&self, key: &Literal, value: &Literal, graph: &mut ParsedGraph) -> Result<()> {
        let from = node_of(key, graph)?;
        let Some(neighbours) = value.get(NEIGHBOURS).filter(|inner| inner.length().is_some())
        else {
            return self.read_neighbours(from, value, graph);
        };
        for (name, part) in value.entries().unwrap_or_default() {
            match name.text() {
                Some(name) if ESTIMATE.has(name) => estimate(&name_of(key)?, part, graph)?,
                _ if std::ptr::eq(part, neighbours) => self.read_neighbours(from, part, graph)?,
                _ => return Err(unexpected(name)),
            }
        }
        Ok(())
    }

    /// `(4, 1)` is the node 4 at cost 1, unless only the other way round leads to the dict's nodes.
    fn check_order_of_pairs(
        &self,
        entries: &[(Literal, Literal)],
        graph: &ParsedGraph,
    ) -> Result<()> {
        let pairs = || {
            entries.iter().filter_map(|(_, all)| all.items()).flatten().filter_map(Literal::items)
        };
        let is_a_key =
            |name: &str| graph.index_of.get(name).is_some_and(|&at| (at as usize) < self.count);
        let is_swapped = |pair: &[Literal]| match pair {
            [cost, to] => cost.is_number() && to.is_number() && to.text().is_some_and(is_a_key),
            _ => false,
        };
        let are_swapped = !self.has_tuples && pairs().all(is_swapped);
        match pairs().next() {
            Some(pair) if are_swapped && graph.nodes.len() > self.count + 1 => Err(invalid!(
                "either number of a pair could be the node",
                "数对中的两个数都可能是节点"
            )
            .remedy(say!(
                "write the node first, and give each node a key",
                "请把节点写在前面，并为每个节点都写一个键"
            ))
            .at_row(pair[0].line)),
            _ => Ok(()),
        }
    }
}

/// Python would keep only the last of two entries with one key, which is seldom meant.
pub fn check_keys(entries: &[(Literal, Literal)]) -> Result<()> {
    let mut seen = FxHashSet::default();
    for (key, _) in entries {
        let name = name_of(key)?;
        if !seen.insert(name.clone()) {
            return Err(comes_twice(&name, key.line));
        }
    }
    Ok(())
}

pub fn read_dict(entries: &[(Literal, Literal)], graph: &mut ParsedGraph) -> Result<()> {
    check_keys(entries)?;
    if entries.iter().all(|(key, cost)| key.items().is_some() && cost.is_number()) {
        return entries.iter().try_for_each(|(key, cost)| match key.items() {
            Some([from, to]) => {
                add(node_of(from, graph)?, to, Way::Unsaid, attributes(cost, &[])?, graph)
            }
            _ => Err(unexpected(key)),
        });
    }
    entries.iter().try_for_each(|(key, _)| node_of(key, graph).map(drop))?;
    let keys = Keys {
        has_numbers: entries.iter().any(|(key, _)| key.text().is_some_and(is_a_cost)),
        has_tuples: entries.iter().any(|(key, _)| key.items().is_some()),
        count: graph.nodes.len(),
    };
    entries.iter().try_for_each(|(key, value)| keys.read_node(key, value, graph))?;
    keys.check_order_of_pairs(entries, graph)
}

pub fn read_edge(edge: &Literal, graph: &mut ParsedGraph) -> Result<()> {
    let is_word = |part: &Literal| part.text().is_some() && !part.is_number();
    let (from, to, cost) = match (edge.items(), edge.get(FROM).zip(edge.get(TO))) {
        (Some([pair, cost]), _) if cost.is_number() && !pair.is_number() => match pair.items() {
            Some([from, to]) => (from, to, Some(cost)),
            _ => return Err(unexpected(edge)),
        },
        (Some([from, to]), _) => (from, to, None),
        (Some([cost, from, to] | [from, cost, to]), _)
            if cost.is_number() && is_word(from) && is_word(to) =>
        {
            (from, to, Some(cost))
        }
        (Some([from, to, cost]), _) => (from, to, Some(cost)),
        (_, Some((from, to))) => {
            let key = |words| edge.entry(words).and_then(|(key, _)| key.text()).unwrap_or_default();
            let way = if are_directed(key(FROM), key(TO)) { Way::Listed } else { Way::Unsaid };
            return add(node_of(from, graph)?, to, way, attributes(edge, &[FROM, TO])?, graph);
        }
        _ => return Err(unexpected(edge)),
    };
    let cost = cost.map_or(Ok(Vec::new()), |cost| attributes(cost, &[]))?;
    add(node_of(from, graph)?, to, Way::Unsaid, cost, graph)
}
