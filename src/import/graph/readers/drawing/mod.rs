//! A graph as DOT and Mermaid state it, which is as a drawing: nodes and edges with attributes.
//! What those say of a graph is worked out once the whole file is known.

mod edges;
pub mod markup;
mod nodes;

use std::rc::Rc;

use super::GraphSource;
use crate::error::{Result, invalid, over_limit};
use crate::import::graph::headings::measure;
use crate::import::graph::value::{Edge, Parsed, ParsedGraph};
use crate::message::{option_at, say};
use crate::puzzle::Text;

/// A default is written once and may apply to millions, so the file's size is no bound.
const MAX_EXPANDED_MEGABYTES: usize = 100;
/// The key under which the attribute that the user chose for the costs is kept.
const ASKED: &str = "asked";
/// An edge's attributes that may be meant as its cost, but are not taken for it unasked.
const NEAR_COSTS: [&str; 4] = ["xlabel", "taillabel", "headlabel", "len"];
const KEYS: [&str; 12] = [
    "label",
    "style",
    "shape",
    "h",
    "start",
    "goal",
    "pos",
    "dir",
    "arrowhead",
    "arrowtail",
    "key",
    "group",
];

#[derive(Clone)]
pub struct AttributeValue {
    pub text: Rc<str>,
    pub row: usize,
}

/// Only those that can matter to a search, under Graphviz's names.
#[derive(Clone, Default)]
pub struct Attributes(Vec<(&'static str, AttributeValue)>);

impl Attributes {
    pub fn of(pairs: &[(&'static str, &str)], row: usize) -> Self {
        Self(
            pairs
                .iter()
                .map(|&(key, text)| (key, AttributeValue { text: text.trim().into(), row }))
                .collect(),
        )
    }

    pub fn extend(&mut self, later: &Self) {
        self.0.retain(|(key, _)| later.written(key).is_none());
        self.0.reserve_exact(later.0.len());
        self.0.extend_from_slice(&later.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn written(&self, key: &str) -> Option<&AttributeValue> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    /// An empty value takes a default back.
    pub fn get(&self, key: &str) -> Option<&AttributeValue> {
        self.written(key).filter(|value| !value.text.is_empty())
    }

    pub fn text(&self, key: &str) -> &str {
        self.get(key).map_or("", |value| &value.text)
    }

    fn is_invisible(&self) -> bool {
        self.text("style").contains("invis")
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|(_, value)| value.text.len()).sum()
    }
}

pub struct DrawnNode {
    pub attributes: Attributes,
    /// Whether the file does more than name it, as a word of prose is named.
    pub is_used: bool,
}

/// Until [`finish`](Self::finish), the graph's nodes are named by their ids, and its edges are bare.
#[derive(Default)]
pub struct Drawing {
    /// The attribute that the user chose for the costs.
    cost_column: Option<String>,
    pub graph: ParsedGraph,
    pub nodes: Vec<DrawnNode>,
    /// One for each of the graph's edges.
    pub edges: Vec<Rc<Attributes>>,
    expanded_bytes: usize,
}

impl Drawing {
    pub fn new(source: &GraphSource, format: Text) -> Self {
        Self {
            cost_column: source.answers.cost_column.clone(),
            graph: source.graph(format),
            ..Self::default()
        }
    }

    /// The key under which an attribute of this name is kept, if it can matter.
    pub fn key(&self, name: &str) -> Option<&'static str> {
        let is_named = |key: &&str| key.eq_ignore_ascii_case(name);
        let asked = self.cost_column.as_deref().filter(is_named).map(|_| ASKED);
        KEYS.into_iter().chain(NEAR_COSTS).find(is_named).or_else(|| measure(name)).or(asked)
    }

    /// Counts what the file stands for without spelling it out.
    pub fn expand(&mut self, bytes: usize, row: usize) -> Result<()> {
        self.expanded_bytes += bytes;
        if self.expanded_bytes > MAX_EXPANDED_MEGABYTES * 1_000_000 {
            let error = over_limit!(
                "with its defaults and groups written out, the file passes the limit of {MAX_EXPANDED_MEGABYTES} MB",
                "把默认值和分组展开后，文件超过了 {MAX_EXPANDED_MEGABYTES} MB 的上限"
            );
            return Err(error.at_row(row));
        }
        Ok(())
    }

    /// The node with this id. The defaults apply if it is new.
    pub fn node(&mut self, id: &str, defaults: &Attributes, row: usize) -> Result<usize> {
        let index = self.graph.node(id, row)?;
        if index == self.nodes.len() {
            self.expand(defaults.size(), row)?;
            self.nodes.push(DrawnNode { attributes: defaults.clone(), is_used: false });
        }
        Ok(index)
    }

    pub fn describe(&mut self, node: usize, attributes: &Attributes, row: usize) -> Result<()> {
        self.nodes[node].attributes.extend(attributes);
        self.expand(attributes.size(), row)
    }

    pub fn join(&mut self, edge: Edge, attributes: &Rc<Attributes>) -> Result<()> {
        self.nodes[edge.from].is_used = true;
        self.nodes[edge.to].is_used = true;
        self.expand(attributes.size(), edge.row)?;
        self.edges.push(attributes.clone());
        self.graph.add(edge)
    }

    /// Has the user say whether one of these nodes, which is only named, is a word of prose or code.
    pub fn doubt_loose_word(&mut self, nodes: &[usize], remark: &str) {
        let is_loose = |&&node: &&usize| {
            let id = self.graph.name(node);
            !self.nodes[node].is_used
                && id.matches(char::is_alphabetic).count() > 1
                && !id.contains(|c: char| c.is_ascii_digit())
        };
        let Some(&node) = nodes.iter().find(is_loose) else {
            return;
        };
        let (name, row) = (self.graph.name(node), self.graph.nodes[node].row);
        let doubt = invalid!(
            "'{name}' has no edge, and looks like prose or code rather than a node",
            "“{name}”没有任何边，看起来是说明文字或代码，而不是节点"
        );
        self.graph
            .doubt(row, doubt.remedy(say!("put {remark} before a remark", "注释前请加 {remark}")));
    }

    /// In a figure that stategraph drew, hides the heading and the legend. Only a diagram may be one.
    pub fn keep_own_graph(&mut self, source: &GraphSource) -> Result<()> {
        let is_a_dot = |node: &DrawnNode| node.attributes.text("shape") == "point";
        // A figure may leave states out or repeat them, and shows moves in place of costs.
        if !source.is_diagram() || self.nodes.iter().any(is_a_dot) {
            let file = &source.file.name;
            let error = invalid!(
                "{file} is a figure that stategraph drew, and a figure does not hold the whole graph",
                "{file} 是 stategraph 画的图示，其中没有完整的图"
            );
            let format = option_at("format", "json");
            return Err(error.remedy(say!(
                "export the graph again with {format}",
                "请重新导出，并使用 {format}",
                format = format
            )));
        }
        let hidden = Attributes::of(&[("style", "invis")], 0);
        for (node, vertex) in self.nodes.iter_mut().zip(&self.graph.nodes) {
            let stem = vertex.name.trim_end_matches(|c: char| c.is_ascii_digit());
            if ["heading", "legend", "notes", "key", "tail"].contains(&stem) {
                (node.attributes, node.is_used) = (hidden.clone(), true);
            }
        }
        self.graph.is_own = true;
        let is_marked = |end: usize| self.nodes[end].attributes.text("group") == "marked";
        for (drawn, edge) in self.edges.iter_mut().zip(&mut self.graph.edges) {
            edge.is_marked =
                drawn.text("style") == "bold" || (is_marked(edge.from) && is_marked(edge.to));
            if self.nodes[edge.from].attributes.is_invisible() {
                *drawn = Rc::new(hidden.clone());
            }
        }
        Ok(())
    }

    pub fn finish(mut self, source: &GraphSource) -> Result<Parsed> {
        edges::finish(&mut self.graph, &self.edges, source);
        nodes::finish(&mut self.graph, self.nodes, source)?;
        Ok(self.graph.into())
    }
}
