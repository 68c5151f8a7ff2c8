//! The plain value that every reader gives: what a file says, with nothing assumed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::numbers::is_a_cost;
use crate::error::{Error, Result, invalid, over_limit};
use crate::message::{Message, Place, say};
use crate::puzzle::{Text, plain};

const MAX_NODES: usize = 1_000_000;
const MAX_EDGES: usize = 2_000_000;
const LONGEST_NAME: usize = 2_000;
/// More details than this would bury the note on how the file was read.
const MOST_DETAILS: usize = 20;

#[derive(Clone, Default)]
pub struct Node {
    pub name: String,
    /// Where it is first named.
    pub row: usize,
    /// As it is written, in this file or in another.
    pub estimate: Option<(String, Place)>,
    /// The same as a number, once the graph is settled.
    pub h: Option<f64>,
    pub is_goal: bool,
    pub unsafe_reason: Option<String>,
    pub position: Option<[f64; 2]>,
    /// Those that the state had in the puzzle that it was exported from.
    pub fields: Vec<(String, serde_json::Value)>,
}

/// What the file says of an edge's direction. A settled graph has only the first two.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Forth,
    Both,
    /// Among a node's neighbours, or under `from` and `to`. It goes one way, unless the file hints otherwise.
    Listed,
    /// An arrow that is drawn without its head.
    Headless,
    Unsaid,
}

/// What the notation makes of something that stands beside an edge.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Cost,
    /// A label with a number in it, or Graphviz's `len`.
    PerhapsCost,
    /// Only its heading can tell.
    Column,
}

#[derive(Clone, PartialEq)]
pub struct Attribute {
    /// Empty where only its place names it.
    pub heading: Rc<str>,
    pub text: Rc<str>,
    pub role: Role,
}

impl Attribute {
    pub fn cost(text: &str) -> Self {
        Self { role: Role::Cost, ..Self::column(&"".into(), text) }
    }

    pub fn column(heading: &Rc<str>, text: &str) -> Self {
        Self { heading: heading.clone(), text: plain(text).into(), role: Role::Column }
    }
}

#[derive(Clone, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub way: Way,
    pub row: usize,
    pub attributes: Vec<Attribute>,
    /// Taken from the attributes when the graph is settled.
    pub cost: Option<f64>,
    pub label: Option<String>,
    /// On the path that a figure of ours marks, whose arrows point one way even if it can be undone.
    pub is_marked: bool,
}

impl Edge {
    pub fn new(from: usize, to: usize, way: Way, row: usize) -> Self {
        Self {
            from,
            to,
            way,
            row,
            attributes: Vec::new(),
            cost: None,
            label: None,
            is_marked: false,
        }
    }

    pub fn with(mut self, attributes: impl IntoIterator<Item = Attribute>) -> Self {
        self.attributes.extend(attributes);
        self
    }

    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
    }

    pub fn is_two_way(&self) -> bool {
        self.way == Way::Both
    }
}

/// What a file is read as.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A graph to search.
    Puzzle,
    /// A diagram of such a graph. Costs do not count, and a node may be drawn twice.
    DiagramOfNodes,
    /// The same for a puzzle whose states are values, which may look like costs or hold commas.
    DiagramOfStates,
}

#[derive(Default)]
pub struct ParsedGraph {
    pub file: String,
    pub title: Option<Text>,
    pub nodes: Vec<Node>,
    pub index_of: FxHashMap<String, i64>,
    pub edges: Vec<Edge>,
    pub start: Option<usize>,
    /// The starts and the goals that remarks name.
    pub hinted_ends: [Vec<usize>; 2],
    /// What a statement such as `directed = false` says of all the edges.
    pub is_two_way: Option<bool>,
    pub is_matrix: bool,
    /// Whether the estimates are the straight lines between the nodes' positions.
    pub has_straight_lines: bool,
    /// Whether the notation has no sign for thousands, as Python has none.
    pub has_exact_numbers: bool,
    /// Whether this program wrote the file. Then it has no slips, and no edge is listed twice.
    pub is_own: bool,
    /// In the graph of somebody's functions, the name of each of a state's values.
    pub model_names: Option<Vec<String>>,
    /// Whether it is known that no goal can be reached.
    pub is_unsolvable: bool,
    /// The first thing that has the form of a node or an edge, but seems to be something else.
    pub doubt: Option<Error>,
    /// For the note on how the file was read: "a list of edges", say.
    pub format: Text,
    /// The rest of that note, such as what was left out.
    pub details: Vec<Message>,
}

pub enum Parsed {
    Graph(Box<ParsedGraph>),
    Maze(super::readers::maze::Cells),
}

impl From<ParsedGraph> for Parsed {
    fn from(graph: ParsedGraph) -> Self {
        Self::Graph(Box::new(graph))
    }
}

pub fn comment_it_out() -> Message {
    say!("put # before a line that is no edge", "不是边的行，请在行首加上 #")
}

pub fn unused(name: &str) -> Message {
    say!("'{name}' is not used", "未使用“{name}”")
}

impl ParsedGraph {
    pub fn new(file: &str, format: Text) -> Self {
        Self { file: file.to_owned(), format, ..Self::default() }
    }

    pub fn place(&self, row: usize) -> Place {
        Place::row(&self.file, row)
    }

    pub fn name(&self, node: usize) -> &str {
        &self.nodes[node].name
    }

    pub fn add_detail(&mut self, detail: Message) {
        if self.details.len() < MOST_DETAILS && !self.details.contains(&detail) {
            self.details.push(detail);
        }
    }

    pub fn leave_out(&mut self, row: usize) {
        self.add_detail(say!("row {row} is no edge, and is left out", "第 {row} 行不是边，已略去"));
    }

    pub fn doubt(&mut self, row: usize, doubt: Error) {
        let place = self.place(row);
        self.doubt.get_or_insert_with(|| doubt.at(place));
    }

    /// Whether every edge has no cost, and leads from a word to a number.
    pub fn leads_to_numbers(&self) -> bool {
        let is_number = |node| is_a_cost(self.name(node));
        let is_one =
            |edge: &Edge| edge.attributes.is_empty() && !is_number(edge.from) && is_number(edge.to);
        !self.edges.is_empty() && self.edges.iter().all(is_one)
    }

    /// How many edges touch each node.
    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.nodes.len()];
        for edge in &self.edges {
            degrees[edge.from] += 1;
            degrees[edge.to] += 1;
        }
        degrees
    }

    /// The first of the edges that `is_meant` picks whose way back the file does not give.
    pub fn first_without_way_back(&self, is_meant: impl Fn(&Edge) -> bool) -> Option<&Edge> {
        let ways: rustc_hash::FxHashSet<_> =
            self.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        self.edges.iter().find(|edge| is_meant(edge) && !ways.contains(&(edge.to, edge.from)))
    }

    /// The node of this name, which must be there already.
    pub fn known(&self, name: &str) -> Result<usize> {
        let names = self.nodes.iter().map(|node| node.name.as_str());
        let found = self.index_of.get(&plain(name)).map(|&index| index as usize);
        found.ok_or_else(|| Error::unknown(["node", "节点"], &plain(name), names))
    }

    /// The node of this name, new or known.
    pub fn node(&mut self, name: &str, row: usize) -> Result<usize> {
        let key = plain(name);
        if let Some(&index) = self.index_of.get(&key) {
            return Ok(index as usize);
        } else if key.is_empty() {
            return Err(invalid!("a node's name is missing", "缺少节点名").at(self.place(row)));
        } else if self.nodes.len() >= MAX_NODES || name.len() > LONGEST_NAME {
            return Err(over_limit!(
                "a graph has at most {MAX_NODES} nodes, and a name {LONGEST_NAME} bytes",
                "图最多有 {MAX_NODES} 个节点，名称最长 {LONGEST_NAME} 字节"
            )
            .at(self.place(row)));
        }
        self.index_of.insert(key, self.nodes.len() as i64);
        let name = name.trim().replace(char::is_control, " ");
        self.nodes.push(Node { name, row, ..Node::default() });
        Ok(self.nodes.len() - 1)
    }

    pub fn add(&mut self, edge: Edge) -> Result<()> {
        if self.edges.len() >= MAX_EDGES {
            let error =
                over_limit!("a graph has at most {MAX_EDGES} edges", "图最多有 {MAX_EDGES} 条边");
            return Err(error.at(self.place(edge.row)));
        }
        self.edges.push(edge);
        Ok(())
    }

    pub fn set_start(&mut self, node: usize) -> Result<()> {
        if self.start.replace(node).is_some_and(|other| other != node) {
            return Err(invalid!("a graph has only one start", "一个图只能有一个起点"));
        }
        Ok(())
    }

    pub fn set_estimate(&mut self, node: usize, typed: &str, place: Place) -> Result<()> {
        let Node { name, estimate, .. } = &mut self.nodes[node];
        let differs = |(earlier, _): (String, _)| {
            super::numbers::amount(&earlier) != super::numbers::amount(typed)
        };
        if plain(typed).is_empty() {
            return Err(invalid!("{name} has no estimate", "{name} 没有估计值 h").at(place));
        } else if estimate.replace((plain(typed), place.clone())).is_some_and(differs) {
            return Err(invalid!("{name} already has another estimate", "{name} 已有另一个估计值")
                .at(place));
        }
        Ok(())
    }

    /// Keeps the nodes that are their own `substitute`. The others' edges and names go to theirs.
    pub fn merge_nodes(&mut self, substitute: &[usize]) {
        let mut index_of_kept = Vec::new();
        for (index, node) in std::mem::take(&mut self.nodes).into_iter().enumerate() {
            index_of_kept.push(self.nodes.len());
            self.nodes.extend((substitute[index] == index).then_some(node));
        }
        let renumbered = |index: usize| index_of_kept[substitute[index]];
        for edge in &mut self.edges {
            (edge.from, edge.to) = (renumbered(edge.from), renumbered(edge.to));
        }
        for index in self.index_of.values_mut() {
            *index = renumbered(*index as usize) as i64;
        }
        self.start = self.start.map(renumbered);
        self.hinted_ends.iter_mut().flatten().for_each(|node| *node = renumbered(*node));
    }
}
