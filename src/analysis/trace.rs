//! The textbook searches, recorded step by step. They differ only in how OPEN is ordered and in
//! when a state met before is taken up again.

use std::collections::BTreeMap;

use crate::error::{Error, Result};
use crate::graph::{StateGraph, StateId};
use crate::puzzle::Status;

/// The most entries of OPEN or CLOSED that one step records.
pub const LISTED: usize = 60;
/// Children that a search may generate beyond the graph's own moves, by going over states again.
const MOST_REPEATED_WORK: u64 = 30_000_000;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Search {
    BreadthFirst,
    DepthFirst,
    IterativeDeepening,
    UniformCost,
    Greedy,
    AStar,
}

impl Search {
    pub const NAMES: &[(&str, Self)] = &[
        ("bfs", Self::BreadthFirst),
        ("dfs", Self::DepthFirst),
        ("ids", Self::IterativeDeepening),
        ("ucs", Self::UniformCost),
        ("greedy", Self::Greedy),
        ("astar", Self::AStar),
    ];

    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar)
    }

    /// The value that the search ranks a node by, or the cost so far if it ranks by age.
    pub fn f(self, node: Node) -> i64 {
        if self == Self::Greedy {
            node.h
        } else {
            node.h.saturating_add_unsigned(node.g)
        }
    }
}

/// A node of the search tree.
#[derive(Clone, Copy)]
pub struct Node {
    /// Its number in the order in which this round's nodes entered OPEN.
    pub number: u32,
    pub state: StateId,
    pub g: u64,
    pub h: i64,
    pub depth: u32,
    parent: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Kept,
    /// Met before, but kept because this way to it is better.
    Improved,
    Repeated,
    Unsafe,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Expanded,
    Goal,
    AtDepthLimit,
}

/// One node taken from OPEN, and the two lists after it.
pub struct Step {
    pub node: Node,
    pub depth_limit: Option<u32>,
    pub outcome: Outcome,
    /// In move order.
    pub children: Vec<(Node, Fate)>,
    /// The first entries of OPEN and the last of CLOSED, each with the list's whole length.
    pub open: (Vec<Node>, usize),
    pub closed: (Vec<Node>, usize),
}

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// The steps that there were to record.
    pub step_count: u64,
    /// From the start to the goal.
    pub solution: Option<Vec<Node>>,
    pub expanded: u64,
    pub generated: u64,
    pub largest_open: usize,
}

/// What to record. The totals are exact regardless.
#[derive(Clone, Copy, Default)]
pub struct Recording {
    pub most_steps: usize,
    /// Forget the earlier rounds of iterative deepening.
    pub last_round_only: bool,
}

type Rank = (i64, i64, u32);

struct Searcher<'a> {
    graph: &'a StateGraph<'a>,
    search: Search,
    estimates: &'a [i64],
    recording: Recording,
    trace: Trace,
    nodes: Vec<Node>,
    /// For each state, the best node that reached it in this round.
    best: Vec<u32>,
    open: BTreeMap<Rank, u32>,
    /// In the order of expansion. Nodes that were reopened stay here, but are no longer the best.
    closed: Vec<u32>,
    closed_count: usize,
}

/// `estimates` are only read by the informed searches.
pub fn trace(
    graph: &StateGraph,
    search: Search,
    estimates: &[i64],
    recording: Recording,
) -> Result<Trace> {
    let (trace, nodes, open, closed) = Default::default();
    let best = vec![NONE; graph.state_count()];
    let mut searcher = Searcher {
        graph,
        search,
        estimates,
        recording,
        trace,
        nodes,
        best,
        open,
        closed,
        closed_count: 0,
    };
    let (mut depth_limit, mut reached) = ((search == Search::IterativeDeepening).then_some(0), 0);
    loop {
        searcher.round(depth_limit)?;
        // A deeper round that reaches no new state shows that there is none.
        let before = std::mem::replace(&mut reached, searcher.closed_count);
        match depth_limit {
            Some(limit) if searcher.trace.solution.is_none() && reached > before => {
                depth_limit = Some(limit + 1)
            }
            _ => return Ok(searcher.trace),
        }
    }
}

impl Searcher<'_> {
    fn rank(&self, node: Node) -> Rank {
        match self.search {
            Search::BreadthFirst => (0, 0, node.number),
            Search::DepthFirst | Search::IterativeDeepening => {
                (-i64::from(node.depth), 0, node.number)
            }
            _ => (self.search.f(node), node.h, node.number),
        }
    }

    fn node(&self, state: StateId, g: u64, depth: u32, parent: u32) -> Node {
        let h = if self.search.is_informed() {
            self.estimates[state.index()]
        } else {
            0
        };
        Node {
            number: self.nodes.len() as u32,
            state,
            g,
            h,
            depth,
            parent,
        }
    }

    fn offer(&mut self, node: Node) -> Fate {
        if self.graph.status(node.state) == Status::Unsafe {
            return Fate::Unsafe;
        }
        let earlier = self
            .nodes
            .get(self.best[node.state.index()] as usize)
            .copied();
        if let Some(earlier) = earlier {
            let is_better = match self.search {
                Search::IterativeDeepening => node.depth < earlier.depth,
                Search::UniformCost | Search::AStar => node.g < earlier.g,
                _ => false,
            };
            if !is_better {
                return Fate::Repeated;
            }
            self.closed_count -= usize::from(self.open.remove(&self.rank(earlier)).is_none());
        }
        self.best[node.state.index()] = node.number;
        self.open.insert(self.rank(node), node.number);
        self.nodes.push(node);
        self.trace.largest_open = self.trace.largest_open.max(self.open.len());
        if earlier.is_some() {
            Fate::Improved
        } else {
            Fate::Kept
        }
    }

    fn round(&mut self, depth_limit: Option<u32>) -> Result<()> {
        for node in self.nodes.drain(..) {
            self.best[node.state.index()] = NONE;
        }
        (self.closed, self.closed_count) = (Vec::new(), 0);
        if self.recording.last_round_only {
            (self.trace.steps, self.trace.step_count) = (Vec::new(), 0);
        }
        self.offer(self.node(StateId::START, 0, 0, NONE));
        let edges = &self.graph.edges;
        while self.trace.solution.is_none()
            && let Some((_, number)) = self.open.pop_first()
        {
            let node = self.nodes[number as usize];
            self.closed.push(number);
            self.closed_count += 1;
            self.trace.step_count += 1;
            let is_recorded = self.trace.steps.len() < self.recording.most_steps;
            let mut children = Vec::new();
            let outcome = if self.graph.status(node.state) == Status::Goal {
                let mut path: Vec<_> = std::iter::successors(Some(node), |node| {
                    self.nodes.get(node.parent as usize).copied()
                })
                .collect();
                path.reverse();
                self.trace.solution = Some(path);
                Outcome::Goal
            } else if Some(node.depth) == depth_limit {
                Outcome::AtDepthLimit
            } else {
                self.trace.expanded += 1;
                for edge in edges.edge_range(node.state.0) {
                    let child = self.node(
                        StateId(edges.targets[edge]),
                        node.g + edges.cost(edge),
                        node.depth + 1,
                        number,
                    );
                    let fate = self.offer(child);
                    self.trace.generated += 1;
                    children.extend(is_recorded.then_some((child, fate)));
                }
                Outcome::Expanded
            };
            if is_recorded {
                self.record(node, depth_limit, outcome, children);
            }
            if self.trace.generated > MOST_REPEATED_WORK + edges.targets.len() as u64 {
                return Err(Error::limit(format!(
                    "the search generated over {MOST_REPEATED_WORK} nodes without an end"
                )));
            }
        }
        Ok(())
    }

    fn record(
        &mut self,
        node: Node,
        depth_limit: Option<u32>,
        outcome: Outcome,
        children: Vec<(Node, Fate)>,
    ) {
        let by_number = |&number: &u32| self.nodes[number as usize];
        let open = (
            self.open.values().take(LISTED).map(by_number).collect(),
            self.open.len(),
        );
        let current = self
            .closed
            .iter()
            .rev()
            .map(by_number)
            .filter(|node| self.best[node.state.index()] == node.number);
        let mut closed: Vec<_> = current.take(LISTED).collect();
        closed.reverse();
        self.trace.steps.push(Step {
            node,
            depth_limit,
            outcome,
            children,
            open,
            closed: (closed, self.closed_count),
        });
    }
}
