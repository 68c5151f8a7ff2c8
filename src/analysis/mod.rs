//! What can be worked out from a state graph: distances, shortest paths, and the number of simple
//! paths.
//!
//! Every figure is exact. Where counting would take too long, it says so and never estimates.

mod blocks;
mod bottlenecks;
mod count;
pub(crate) mod heuristic;
mod memoised;
mod network;
mod paths;
pub(crate) mod possible;
mod probe;
mod search_order;
mod shortest;
mod shortest_first;

use std::fmt;
use std::sync::OnceLock;

use num_bigint::BigUint;

use count::Budget;
use network::Network;
pub use paths::{Path, PathOrder, Paths};
use shortest::Shortest;

use crate::error::{Result, over_limit};
use crate::graph::{StateGraph, StateId, Transition, UNREACHED};
use crate::puzzle::{State, Status, counted};

/// Paths of bounded length are counted one by one, up to this many.
const MOST_TO_COUNT_BY_LISTING: u64 = 20_000_000;

/// An exact number of paths. It outgrows every integer type, so it is shown in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(Option<BigUint>);

impl Default for Count {
    fn default() -> Self {
        Self(Some(BigUint::ZERO))
    }
}

impl Count {
    /// The number, where it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(self.0.as_ref()?).ok()
    }

    /// Only a [count of shortest paths](Analysis::shortest_path_count) can be unknown. It is shown as `?`.
    pub fn is_known(&self) -> bool {
        self.0.is_some()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(number) => number.fmt(f),
            None => f.pad("?"),
        }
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
    is_useful: OnceLock<Vec<bool>>,
    /// Every id, in the order of its state.
    by_state: OnceLock<Vec<StateId>>,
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
            is_useful: OnceLock::new(),
            by_state: OnceLock::new(),
        }
    }

    /// The graph that is analysed.
    pub fn graph(&self) -> &'g StateGraph<'g> {
        self.graph
    }

    /// A user's graph may have been given none.
    pub(crate) fn has_goal(&self) -> bool {
        self.graph.options.goal.is_some() || self.graph.puzzle().lesson().has_goal()
    }

    fn to_goal(&self) -> &[u64] {
        self.to_goal.get_or_init(|| {
            let goals: Vec<_> = self.graph.goals().map(|goal| goal.0).collect();
            self.graph.edges.distances_to(&goals)
        })
    }

    fn shortest(&self) -> Option<&Shortest> {
        let find = || {
            if self.graph.edges.is_weighted() {
                Shortest::by_distance(self.graph, self.to_goal())
            } else {
                Shortest::by_depth(self.graph)
            }
        };
        self.shortest.get_or_init(find).as_ref()
    }

    fn solutions(&self) -> &Network {
        self.solutions.get_or_init(|| Network::reached(self.graph, |_, _| true))
    }

    /// The least cost from a state to a goal, where one can be reached.
    pub fn distance_to_goal(&self, id: StateId) -> Option<u64> {
        Some(self.to_goal()[id.index()]).filter(|&distance| distance != UNREACHED)
    }

    /// Each state that can reach a goal, with its distance.
    fn distances(&self) -> impl Iterator<Item = (StateId, u64)> {
        self.graph.ids().filter_map(|id| Some((id, self.distance_to_goal(id)?)))
    }

    /// The first of the states that can reach a goal and are furthest from one, and its distance.
    pub(crate) fn hardest_start(&self) -> Option<(StateId, u64)> {
        self.distances().min_by_key(|&(_, distance)| std::cmp::Reverse(distance))
    }

    /// The cost of a shortest solution, where there is one.
    pub fn shortest_cost(&self) -> Option<u64> {
        self.shortest().map(|shortest| shortest.first.cost)
    }

    /// The first shortest solution in move order.
    pub fn optimal_path(&self) -> Option<Path> {
        self.shortest().map(|shortest| shortest.first.clone())
    }

    /// The moves along a path of this graph.
    pub fn steps(&self, path: &Path) -> Result<Vec<Transition>> {
        path.states.windows(2).map(|pair| self.graph.transition(pair[0], pair[1])).collect()
    }

    /// Whether some shortest solution passes through the state.
    pub fn is_on_shortest_path(&self, id: StateId) -> bool {
        self.shortest().is_some_and(|shortest| shortest.has_state(id))
    }

    pub(crate) fn is_shortest_move(&self, from: StateId, to: StateId, cost: u64) -> bool {
        self.shortest().is_some_and(|shortest| shortest.has_move(from, to, cost))
    }

    /// All shortest solutions, in move order.
    pub fn shortest_paths(&self) -> Paths<'_> {
        self.shortest_paths_within(None)
    }

    pub(crate) fn shortest_paths_within(&self, max_length: Option<usize>) -> Paths<'_> {
        Paths::new(self.network(true), PathOrder::Search, max_length)
    }

    fn network(&self, only_shortest: bool) -> &Network {
        self.shortest()
            .filter(|_| only_shortest)
            .map_or_else(|| self.solutions(), |shortest| &shortest.network)
    }

    /// The number of shortest solutions, found without listing them.
    ///
    /// Where moves of cost 0 form cycles among them, it is as hard as counting simple paths, and
    /// may be [unknown](Count::is_known).
    pub fn shortest_path_count(&self) -> Count {
        let count =
            |shortest: &Shortest| Count(count::shortest_paths(self.graph, &shortest.network));
        self.shortest().map(count).unwrap_or_default()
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
        if let Some(count) = self.count(Budget::FULL) {
            return Ok(count);
        }
        let shortest = self.shortest_path_count();
        let length = self.optimal_path().map_or(0, |path| path.length());
        let states = self.graph.state_count();
        let paths = counted(&shortest, "shortest path", "shortest paths");
        Err(over_limit!(
            "the simple paths of this graph are out of reach of exact counting; what is known: {states} states, and {paths} of {length} moves",
            "无法精确数出这个图的简单路径；已知：{states} 个状态，{shortest} 条 {length} 步的最短路径"
        ))
    }

    /// The number of simple paths, or of shortest ones, with at most `max_length` moves.
    pub(crate) fn count_within(
        &self,
        only_shortest: bool,
        max_length: Option<usize>,
    ) -> Result<Count> {
        let safe = self.graph.state_count() - self.graph.unsafe_count();
        let longest = if only_shortest && !self.graph.edges.costs.contains(&0) {
            self.shortest_cost().unwrap_or(0)
        } else {
            safe as u64 - 1
        };
        let Some(most) = max_length.filter(|&most| (most as u64) < longest) else {
            return if only_shortest {
                Some(self.shortest_path_count()).filter(Count::is_known).ok_or_else(|| {
                    over_limit!(
                        "moves of cost 0 form so many cycles that \
                         the shortest paths cannot be counted",
                        "代价为 0 的操作构成的环太多，无法数出最短路径"
                    )
                })
            } else {
                self.simple_path_count()
            };
        };
        let network = self.network(only_shortest);
        let mut paths = Paths::new(network, PathOrder::Search, Some(most));
        let is_in_reach =
            probe::foreseen_count(network, most) < 1.5 * MOST_TO_COUNT_BY_LISTING as f64;
        let count = (0..=MOST_TO_COUNT_BY_LISTING)
            .take_while(|_| is_in_reach)
            .find(|_| paths.advance().is_none());
        count.map(|count| Count(Some(count.into()))).ok_or_else(|| {
            over_limit!(
                "such paths are counted one by one, and there seem to be \
                 more than {MOST_TO_COUNT_BY_LISTING}",
                "限定长度的路径要逐条计数，而它们看来多于 {MOST_TO_COUNT_BY_LISTING} 条"
            )
        })
    }

    /// The number of simple paths, where a small, fixed amount of work can tell.
    pub(crate) fn quick_path_count(&self) -> Option<&Count> {
        self.quick_count.get_or_init(|| self.count(Budget::SMALL)).as_ref()
    }

    fn count(&self, budget: Budget) -> Option<Count> {
        if self.shortest().is_none() {
            return Some(Count::default());
        }
        if self.graph.transition_count() > budget.most_transitions {
            return None;
        }
        count::simple_paths(self.graph, self.solutions(), budget).map(|count| Count(Some(count)))
    }

    /// Whether a state is safe, but of no use to a solution: it lies in a blind alley, or beyond a goal.
    pub fn is_dead_end(&self, id: StateId) -> bool {
        let find = || blocks::useful_states(self.graph, self.solutions());
        self.has_goal()
            && self.graph.status(id) != Status::Unsafe
            && !self.is_useful.get_or_init(find)[id.index()]
    }

    /// The states that every solution passes through, besides its first and last, in that order.
    pub fn bottlenecks(&self) -> Vec<StateId> {
        self.optimal_path()
            .map_or_else(Vec::new, |path| bottlenecks::bottlenecks(self.solutions(), path.states()))
    }

    pub(crate) fn id_of(&self, state: &State) -> Option<StateId> {
        let ids = self.by_state.get_or_init(|| {
            let mut ids: Vec<_> = self.graph.ids().collect();
            ids.sort_unstable_by_key(|&id| self.graph.state(id));
            ids
        });
        ids.binary_search_by_key(&state, |&id| self.graph.state(id)).ok().map(|at| ids[at])
    }
}

impl crate::puzzle::Numbering for Analysis<'_> {
    fn number(&self, state: &State) -> Option<usize> {
        self.id_of(state).map(StateId::index)
    }
}
