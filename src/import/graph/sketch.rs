//! Somebody's diagram, before its nodes are read as states.

use rustc_hash::FxHashSet;

use super::value::{Attribute, Edge, Parsed, ParsedGraph, Purpose};
use super::{GraphFile, choose, settle};
use crate::error::{Result, invalid};
use crate::message::{Notice, Place, say};
use crate::puzzle::{Schema, plain};

/// What the graph of somebody's functions tells, and a drawing does not.
#[derive(Clone)]
pub struct ModelClaims {
    /// Whether each node is a goal.
    pub goals: Vec<bool>,
    /// Those of a state's values, if they have any.
    pub names: Vec<String>,
}

#[derive(Clone)]
pub struct Sketch {
    /// What each node shows, and where it is first named. Two may show the same.
    pub nodes: Vec<(String, Place)>,
    pub links: Vec<Edge>,
    /// The different texts that were taken for the names of moves, where the format left a doubt.
    pub captions: Vec<(String, Place)>,
    /// The node that is marked as the start, or else the first.
    pub start: usize,
    /// Whether the file does not say that its edges go only one way.
    pub may_mean_two_way: bool,
    /// Whether this program wrote the file.
    pub is_own: bool,
    pub model: Option<ModelClaims>,
    pub notices: Vec<Notice>,
}

/// A spreadsheet saves the state `010` as the number 10.
fn restore_zeros(graph: &mut ParsedGraph, schema: &Schema) {
    let width = schema.fields.len();
    let names = || graph.nodes.iter().map(|node| &node.name);
    let is_a_number =
        |name: &String| name.parse::<u128>().is_ok_and(|number| number.to_string() == *name);
    if schema.is_compact()
        && names().all(is_a_number)
        && names().map(String::len).max() == Some(width)
        && names().any(|name| name.len() < width)
    {
        for node in &mut graph.nodes {
            node.name = format!("{:0>width$}", node.name);
        }
        graph.add_detail(say!(
            "the zeros that a spreadsheet drops before a number are put back",
            "已补上被电子表格去掉的前导零"
        ));
    }
}

impl Sketch {
    /// The text of the node that a reader may take for the start, and then that of every node.
    pub fn texts(&self, first: usize) -> Vec<&str> {
        [&self.nodes[first]].into_iter().chain(&self.nodes).map(|(text, _)| text.as_str()).collect()
    }
}

impl GraphFile {
    /// As somebody's diagram of a puzzle with this schema.
    pub(crate) fn sketch(&self, schema: &Schema) -> Result<Sketch> {
        let file = &self.file.name;
        let has_states = schema.names.is_none();
        let purpose = if has_states { Purpose::DiagramOfStates } else { Purpose::DiagramOfNodes };
        let parsed = choose::read(self, purpose).map_err(|error| error.in_file(file))?;
        let Parsed::Graph(mut graph) = parsed else {
            return Err(invalid!("a maze is no state diagram", "迷宫不是状态图").about("read-as"));
        };
        if graph.nodes.is_empty() {
            return Err(invalid!("{file} holds no graph", "{file} 中没有图"));
        } else if self.file.is_workbook() || self.file.extension() == "csv" {
            restore_zeros(&mut graph, schema);
        }
        let may_mean_two_way = settle::direction::apply(&mut graph, &self.answers)?;
        let (mut captions, mut seen) = (Vec::new(), FxHashSet::default());
        for edge in graph.edges.iter().filter(|_| has_states && !graph.is_matrix && !graph.is_own) {
            for Attribute { heading, text, .. } in &edge.attributes {
                if heading.is_empty() && seen.insert(text) {
                    captions.push((text.to_string(), graph.place(edge.row)));
                }
            }
        }
        Ok(Sketch {
            nodes: graph
                .nodes
                .iter()
                .map(|node| (plain(&node.name), graph.place(node.row)))
                .collect(),
            captions,
            start: graph.start.unwrap_or(0),
            may_mean_two_way,
            is_own: graph.is_own,
            model: graph.model_names.take().map(|names| ModelClaims {
                goals: graph.nodes.iter().map(|node| node.is_goal).collect(),
                names,
            }),
            notices: vec![settle::summary(&graph, false)],
            links: graph.edges,
        })
    }
}
