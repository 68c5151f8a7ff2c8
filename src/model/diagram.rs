//! A diagram before it is placed.

use petgraph::graph::DiGraph;

use crate::named::named;
use crate::shape::Scene;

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

/// All that decides how a node, or an arrow into it, is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub kind: Kind,
    pub emphasis: Emphasis,
    pub is_start: bool,
    pub is_goal: bool,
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
    /// The fewest arrows from the start.
    pub level: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edge {
    /// May hold line breaks.
    pub label: String,
    pub two_way: bool,
    pub look: Look,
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
    pub theme: Theme,
    /// The nodes are frames, in order, and there are no edges.
    pub is_storyboard: bool,
    pub has_pictures: bool,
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
