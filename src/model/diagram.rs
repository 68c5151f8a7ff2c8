//! A diagram before it is placed.

use std::sync::Arc;

use petgraph::graph::DiGraph;

use super::{Panel, Standing, Visits};
use crate::named::named;
use crate::shape::{Scene, Walls};

/// The way in which a diagram grows from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// From top to bottom.
    #[default]
    Down,
    /// From left to right.
    Right,
}

/// The colours of a figure. Shapes and lines tell the marks apart in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// For screens and colour print.
    #[default]
    Color,
    /// Black, white and grey.
    Print,
}

/// How a diagram's states are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// `Levels` where that is legible and clean, and otherwise `Grid` or `Free`.
    #[default]
    Auto,
    /// In rows, by their distance from the start.
    Levels,
    /// At their coordinates: with axes, or as a road map where they have positions.
    Grid,
    /// By their distances from each other.
    Free,
    /// As dots, coloured by their distance to a goal.
    Map,
    /// Not one by one, but counted: bars for the states at each depth and each distance to a goal.
    Chart,
}

/// The page that a figure must fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// 15 × 22 cm.
    #[default]
    A4,
    /// 24 × 15 cm.
    A4Landscape,
    /// 31 × 16 cm, on a 16:9 slide.
    Slide,
}

named!(Layout: Auto "auto", Levels "levels", Grid "grid", Free "free", Map "map", Chart "chart");
named!(Page: A4 "a4", A4Landscape "a4-landscape", Slide "slide");
named!(Direction: Down "down", Right "right");
named!(Theme: Color "color", Print "print");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Safe,
    Unsafe,
    /// Safe, but no part of the graph or the search: unreachable, or met before.
    Faded,
    /// Stands for the states that were cut off.
    More,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emphasis {
    #[default]
    Plain,
    Shortest,
    /// On the one path that the figure marks.
    Marked,
}

/// How somebody's diagram differs from the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Missing,
    Extra,
}

/// All that decides how a node, or an arrow into it, is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub kind: Kind,
    pub emphasis: Emphasis,
    pub standing: Standing,
    pub flaw: Option<Flaw>,
    /// For a mark in a maze's legend, whether the cells have numbers, which it must leave legible.
    pub is_among_numbers: bool,
    pub is_start: bool,
    pub is_goal: bool,
    /// For an arrow without a label, its kind of move. The marked path does not show it.
    /// For a cell in a maze's legend, its shade.
    pub hue: Option<usize>,
}

impl Look {
    pub const PLAIN: Self = Self {
        kind: Kind::Safe,
        emphasis: Emphasis::Plain,
        standing: Standing::Unseen,
        flaw: None,
        is_among_numbers: false,
        is_start: false,
        is_goal: false,
        hue: None,
    };
    pub const START: Self = Self { is_start: true, ..Self::PLAIN };
    pub const GOAL: Self = Self { is_goal: true, ..Self::PLAIN };
    pub const MARKED: Self = Self { emphasis: Emphasis::Marked, ..Self::PLAIN };

    pub fn of(kind: Kind) -> Self {
        Self { kind, ..Self::PLAIN }
    }

    pub fn is_an_end(self) -> bool {
        self.is_start || self.is_goal
    }
}

impl From<Standing> for Look {
    fn from(standing: Standing) -> Self {
        Self { standing, ..Self::PLAIN }
    }
}

/// The number of kinds of move that can be told apart.
pub(crate) const HUES: usize = 5;

/// A state's coordinates, with y pointing up, and its rank among those that share them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub at: [f64; 2],
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Axes {
    pub names: [String; 2],
    pub layers: usize,
    /// Tells the layers apart, in the legend.
    pub note: Option<String>,
}

/// What colours a map.
#[derive(Clone, Debug)]
pub(crate) struct Shades {
    pub caption: String,
    /// Along the colour bar, each with its share of the way. There are none where there is no bar.
    pub ticks: Vec<(f64, String)>,
    /// Each node's place on the bar.
    pub shares: Vec<Option<f64>>,
    /// The nodes of the marked path.
    pub path: Vec<usize>,
}

/// A maze, and what is marked in it. A cell is its row and its column.
#[derive(Clone, Debug)]
pub(crate) struct Maze {
    pub walls: Arc<Walls>,
    pub start: [usize; 2],
    pub goals: Vec<[usize; 2]>,
    pub path: Vec<[usize; 2]>,
    pub visits: Visits,
}

/// What a node shows besides its label.
#[derive(Clone, Debug, Default)]
pub(crate) enum Inset {
    #[default]
    None,
    Scene(Scene),
    /// Lines of smaller text under the label.
    Text(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub label: String,
    pub look: Look,
    pub inset: Inset,
    pub tooltip: String,
    /// The words under a storyboard's frame.
    pub caption: String,
    /// The id of the state shown. Repeated leaves share one.
    pub state: Option<u32>,
    /// The state itself, packed.
    pub state_words: Vec<u64>,
    /// The fewest arrows from the start.
    pub level: usize,
    pub spot: Option<Spot>,
    /// Where the puzzle itself would draw it.
    pub ideal: Option<kurbo::Point>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edge {
    /// May hold line breaks.
    pub label: String,
    pub two_way: bool,
    pub look: Look,
    /// The codes of its move and, if it has two heads, of the move back.
    pub actions: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sample {
    Node(Look),
    Arrow { look: Look, two_way: bool },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    pub marks: Vec<(Sample, String)>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    pub title: String,
    /// The result in a sentence. That there is no solution is said even without a legend.
    pub subtitle: String,
    /// Node 0 is the start.
    pub graph: DiGraph<Node, Edge>,
    pub legend: Legend,
    pub direction: Direction,
    /// Whether rows may grow the other way, if that fills the page better.
    pub may_turn: bool,
    pub theme: Theme,
    /// The nodes are frames, in order, and there are no edges.
    pub is_storyboard: bool,
    pub has_pictures: bool,
    pub is_tree: bool,
    pub layout: Layout,
    pub page: Page,
    /// With this, no text is smaller on the page, even if the figure is then crowded.
    pub least_points: Option<f64>,
    /// It is thrown away unless it comes out legible and clean.
    pub is_trial: bool,
    pub axes: Option<Axes>,
    /// The nodes' spots are places, as on a road map, which has no axes.
    pub has_positions: bool,
    /// It was given as nodes and edges, not by rules, and so its lines are straight where they can be.
    pub is_given_graph: bool,
    /// No edge has a head.
    pub is_undirected: bool,
    /// Only a map has them.
    pub shades: Option<Shades>,
    /// Only a chart has them, and it has no nodes.
    pub panels: Vec<Panel>,
    /// It is drawn in place of the graph, whose nodes, if there are any, are its cells.
    pub maze: Option<Maze>,
    /// Whether states go by their numbers, and so need a key.
    pub is_numbered: bool,
}

impl Legend {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.notes.is_empty()
    }

    pub fn add_node(&mut self, look: Look, meaning: impl Into<String>) {
        self.marks.push((Sample::Node(look), meaning.into()));
    }

    pub fn add_arrow(&mut self, look: Look, meaning: impl Into<String>) {
        self.marks.push((Sample::Arrow { look, two_way: false }, meaning.into()));
    }
}

impl Diagram {
    /// Each edge, after the indices of its source and its target.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize, &Edge)> {
        self.graph
            .raw_edges()
            .iter()
            .map(|edge| (edge.source().index(), edge.target().index(), &edge.weight))
    }

    pub fn node(&self, index: usize) -> &Node {
        &self.graph.raw_nodes()[index].weight
    }

    /// For a page: each arrow's nodes, and the codes of its moves, which JavaScript cannot hold as numbers.
    pub fn moves(&self) -> Vec<(usize, usize, Vec<String>)> {
        let codes = |edge: &Edge| edge.actions.iter().map(u64::to_string).collect();
        self.links().map(|(from, to, edge)| (from, to, codes(edge))).collect()
    }

    pub fn ideal_places(&self) -> Option<Vec<kurbo::Point>> {
        self.graph.node_weights().map(|node| node.ideal).collect()
    }

    /// The title and the subtitle, for formats that lay out their own text.
    pub fn heading(&self) -> String {
        format!("{}\n{}", self.title, self.subtitle).trim_matches('\n').to_owned()
    }

    pub fn repeats_a_state(&self) -> bool {
        let mut states = rustc_hash::FxHashSet::default();
        self.graph.node_weights().filter_map(|node| node.state).any(|id| !states.insert(id))
    }

    pub fn has_node(&self, test: impl Fn(Look) -> bool) -> bool {
        self.graph.node_weights().any(|node| test(node.look))
    }

    pub fn has_arrow_like(&self, sample: Sample) -> bool {
        let Sample::Arrow { look, two_way } = sample else {
            return false;
        };
        let mut edges = self.graph.edge_weights();
        edges.any(|edge| edge.look == look && (edge.two_way || !two_way))
    }

    /// Whether it is a map whose dots must pile up into a blur. A plane has room for a few times
    /// r² states within r moves of the start.
    pub fn is_shapeless_map(&self) -> bool {
        const ROOM: u64 = 8;
        const FEW: u64 = 500;
        let depth = self.graph.node_weights().map(|node| node.level).max();
        let room = (depth.unwrap_or(0) as u64 + 1).pow(2) * ROOM;
        self.shades.is_some() && self.graph.node_count() as u64 > room.max(FEW)
    }
}

impl Node {
    /// The label, and the smaller text under it, for formats that lay out their own text.
    pub fn text(&self) -> String {
        match &self.inset {
            Inset::Text(more) => format!("{}\n{more}", self.label),
            _ => self.label.clone(),
        }
    }
}
