//! Which states and moves a view shows.

use rustc_hash::FxHashMap;

use crate::analysis::{Analysis, Path};
use crate::graph::StateId;
use crate::named::named;
use crate::puzzle::Status;

/// The part of a graph that a diagram shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Everything.
    #[default]
    All,
    /// No unsafe states, no dead ends, and nothing that lies only beyond a goal.
    Solutions,
    /// The shortest solutions.
    Shortest,
    /// The optimal path.
    Path,
}

/// How a diagram shows unsafe states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnsafeStates {
    /// Repeated beside each state that leads to them.
    #[default]
    Leaves,
    /// Drawn once each.
    Once,
    /// Left out.
    Hide,
}

/// What stands on a diagram's arrows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// The move, and its cost where moves have one.
    #[default]
    Moves,
    /// Only the cost. Up to five kinds of move differ in colour and dash.
    Costs,
    /// Nothing. Up to five kinds of move differ in colour and dash.
    None,
}

named!(Labels: Moves "moves", Costs "costs", None "none");
named!(View: All "all", Solutions "solutions", Shortest "shortest", Path "path");
named!(UnsafeStates: Leaves "leaves", Once "once", Hide "hide");

/// What a view shows.
pub struct Selection<'a> {
    analysis: &'a Analysis<'a>,
    view: View,
    unsafe_states: UnsafeStates,
    next_on_path: FxHashMap<StateId, StateId>,
    /// The states that get a node of their own, breadth-first, each with its level.
    pub states: Vec<(StateId, usize)>,
    /// The places among those of the states whose moves lead past the last level.
    pub cut: Vec<usize>,
    /// The leaves that are drawn anew for each move into them.
    repeats: usize,
}

impl<'a> Selection<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        view: View,
        unsafe_states: UnsafeStates,
        depth: Option<usize>,
        path: Option<&Path>,
    ) -> Self {
        let pairs = path.iter().flat_map(|path| path.states().windows(2));
        let next_on_path = pairs.map(|pair| (pair[0], pair[1])).collect();
        let states = vec![(StateId::START, 0)];
        Self { analysis, view, unsafe_states, next_on_path, states, cut: Vec::new(), repeats: 0 }
            .grown(depth)
    }

    /// With repeated leaves and the marks of cuts.
    pub fn node_count(&self) -> usize {
        self.states.len() + self.repeats + self.cut.len()
    }

    pub fn shows(&self, from: StateId, to: StateId, cost: u64) -> bool {
        let is_safe = || self.analysis.graph().status(to) != Status::Unsafe;
        match self.view {
            View::All => self.unsafe_states != UnsafeStates::Hide || is_safe(),
            View::Solutions => is_safe() && !self.analysis.is_dead_end(to),
            View::Shortest => self.analysis.is_shortest_move(from, to, cost),
            View::Path => self.next_on_path.get(&from) == Some(&to),
        }
    }

    fn grown(mut self, depth: Option<usize>) -> Self {
        let graph = self.analysis.graph();
        let mut seen = vec![false; graph.state_count()];
        seen[0] = true;
        let mut next = 0;
        while let Some(&(from, level)) = self.states.get(next) {
            for edge in graph.edges.edge_range(from.0) {
                let to = StateId(graph.edges.targets[edge]);
                if seen[to.index()] || !self.shows(from, to, graph.edges.cost(edge)) {
                    continue;
                } else if Some(level) == depth {
                    self.cut.push(next);
                    break;
                } else if self.unsafe_states == UnsafeStates::Leaves
                    && graph.status(to) == Status::Unsafe
                {
                    self.repeats += 1;
                } else {
                    seen[to.index()] = true;
                    self.states.push((to, level + 1));
                }
            }
            next += 1;
        }
        self
    }
}
