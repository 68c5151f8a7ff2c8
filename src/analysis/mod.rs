//! Distances, solutions and counts.

mod blocks;
pub(crate) mod check;
mod count;
pub(crate) mod heuristic;
mod network;
mod paths;
pub(crate) mod possible;
mod reading;
mod remembering;
mod search_order;
mod shortest;
mod shortest_first;
pub(crate) mod trace;

use std::fmt;
use std::sync::OnceLock;

use num_bigint::BigUint;

pub(crate) use count::Effort;
use network::Network;
pub use paths::{Path, PathOrder, Paths};
use shortest::Shortest;

use crate::error::{Error, Result};
use crate::graph::{StateGraph, StateId, Transition, UNREACHED};

/// An exact number of paths. It outgrows every integer type, so it is shown in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(BigUint);

impl Count {
    /// The number, where it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Answers about one graph. Each is worked out when first asked for, and kept.
///
/// "Shortest" and "distance" go by total cost, which is the number of moves unless the puzzle
/// gives costs.
pub struct Analysis<'g> {
    graph: &'g StateGraph<'g>,
    to_goal: OnceLock<Vec<u64>>,
    shortest: OnceLock<Option<Shortest>>,
    solutions: OnceLock<Network>,
    quick_count: OnceLock<Option<Count>>,
}

impl<'g> Analysis<'g> {
    /// Does no work yet.
    pub fn new(graph: &'g StateGraph<'g>) -> Self {
        Self {
            graph,
            to_goal: OnceLock::new(),
            shortest: OnceLock::new(),
            solutions: OnceLock::new(),
            quick_count: OnceLock::new(),
        }
    }

    /// The graph that is analysed.
    pub fn graph(&self) -> &'g StateGraph<'g> {
        self.graph
    }

    fn to_goal(&self) -> &[u64] {
        self.to_goal.get_or_init(|| {
            let goals: Vec<_> = self.graph.goals().map(|goal| goal.0).collect();
            self.graph.edges.distances_to(&goals)
        })
    }

    fn shortest(&self) -> Option<&Shortest> {
        let find = || match self.graph.edges.is_weighted() {
            true => Shortest::by_distance(self.graph, self.to_goal()),
            false => Shortest::by_depth(self.graph),
        };
        self.shortest.get_or_init(find).as_ref()
    }

    fn solutions(&self) -> &Network {
        self.solutions
            .get_or_init(|| Network::reached(self.graph, |_, _| true))
    }

    /// The least cost from a state to a goal, where one can be reached.
    pub fn distance_to_goal(&self, id: StateId) -> Option<u64> {
        Some(self.to_goal()[id.index()]).filter(|&distance| distance != UNREACHED)
    }

    /// The cost of a shortest solution, where there is one.
    pub fn shortest_cost(&self) -> Option<u64> {
        self.shortest().map(|shortest| shortest.cost)
    }

    /// The first shortest solution in move order.
    pub fn optimal_path(&self) -> Option<Path> {
        self.shortest().map(|shortest| Path {
            states: shortest.first(),
            cost: shortest.cost,
        })
    }

    /// The moves along a path of this graph.
    pub fn steps(&self, path: &Path) -> Result<Vec<Transition>> {
        path.states
            .windows(2)
            .map(|pair| self.graph.transition(pair[0], pair[1]))
            .collect()
    }

    /// Whether some shortest solution passes through the state.
    pub fn is_on_shortest_path(&self, id: StateId) -> bool {
        self.shortest()
            .is_some_and(|shortest| shortest.has_state(id))
    }

    pub(crate) fn is_shortest_move(&self, from: StateId, to: StateId, cost: u64) -> bool {
        self.shortest()
            .is_some_and(|shortest| shortest.has_move(from, to, cost))
    }

    /// All shortest solutions, in move order.
    pub fn shortest_paths(&self) -> Paths<'_> {
        self.shortest_paths_within(None)
    }

    pub(crate) fn shortest_paths_within(&self, max_length: Option<usize>) -> Paths<'_> {
        let network = self
            .shortest()
            .map_or_else(|| self.solutions(), |shortest| &shortest.network);
        Paths::new(network, PathOrder::Search, max_length)
    }

    /// The number of shortest solutions, found without listing them.
    pub fn shortest_path_count(&self) -> Count {
        Count(self.shortest().map(Shortest::count).unwrap_or_default())
    }

    /// All solutions that repeat no state, or those of at most `max_length` moves.
    pub fn simple_paths(&self, order: PathOrder, max_length: Option<usize>) -> Paths<'_> {
        Paths::new(self.solutions(), order, max_length)
    }

    /// The exact number of simple paths, found without listing them.
    ///
    /// The problem is hard in general. Where a few seconds' work cannot tell, this fails with
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit).
    pub fn simple_path_count(&self) -> Result<Count> {
        self.count(Effort::Full).ok_or_else(|| {
            let shortest = self.shortest_path_count();
            let length = self.optimal_path().map_or(0, |path| path.length());
            Error::limit(format!(
                "the simple paths of this graph are out of reach of exact counting; what is known: \
                 {} states, and {} of {length} moves",
                self.graph.state_count(),
                crate::puzzle::counted(shortest, "shortest path", "shortest paths"),
            ))
        })
    }

    /// The number of simple paths, where a small, fixed amount of work can tell.
    pub(crate) fn quick_path_count(&self) -> Option<&Count> {
        self.quick_count
            .get_or_init(|| self.count(Effort::Small))
            .as_ref()
    }

    fn count(&self, effort: Effort) -> Option<Count> {
        if self.shortest().is_none() {
            return Some(Count::default());
        }
        if self.graph.transition_count() > effort.most_transitions() {
            return None;
        }
        count::simple_paths(self.graph, self.solutions(), effort).map(Count)
    }

    /// The states left once dead ends, and what lies only beyond a goal, are dropped.
    pub(crate) fn solution_states(&self) -> Vec<StateId> {
        let network = self.solutions();
        let useful = blocks::useful_vertices(network);
        network
            .states
            .iter()
            .zip(useful)
            .filter(|(_, useful)| *useful)
            .map(|(&id, _)| id)
            .collect()
    }
}
