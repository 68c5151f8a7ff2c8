//! The shortest solutions, as the network that they form together.
//!
//! It has no cycle, unless moves of cost 0 make one.

use super::network::Network;
use super::{Path, PathOrder, Paths, blocks};
use crate::graph::{StateGraph, StateId, UNREACHED};
use crate::puzzle::Status;

pub(crate) struct Shortest {
    /// The first in move order.
    pub first: Path,
    /// Every path from its start to a goal is a shortest solution.
    pub network: Network,
    /// For each vertex, the cost still to go.
    to_go: Vec<u64>,
}

impl Shortest {
    /// Where every move costs 1, depth orders the graph, and one sweep upwards is enough.
    pub fn by_depth(graph: &StateGraph) -> Option<Self> {
        let length = graph.depth(graph.goals().next()?);
        let mut leads_on = vec![false; graph.state_count()];
        for id in graph.level(length) {
            leads_on[id as usize] = graph.status(StateId(id)) == Status::Goal;
        }
        for depth in (0..length).rev() {
            let level = graph.level(depth);
            for id in level.clone() {
                let onward = |&to: &u32| (to >= level.end) & leads_on[to as usize];
                leads_on[id as usize] = graph.edges.successors(id).iter().any(onward);
            }
        }
        let network = Network::reached(graph, |from, edge| {
            let to = StateId(graph.edges.targets[edge]);
            leads_on[to.index()] && graph.depth(to) > graph.depth(from)
        });
        Self::new(network, |id| (length - graph.depth(id)) as u64)
    }

    pub fn by_distance(graph: &StateGraph, to_goal: &[u64]) -> Option<Self> {
        if to_goal[0] == UNREACHED {
            return None;
        }
        let is_tight = |from: StateId, edge: usize| {
            let rest = to_goal[graph.edges.targets[edge] as usize];
            rest.checked_add(graph.edges.cost(edge)) == Some(to_goal[from.index()])
        };
        let mut network = Network::reached(graph, is_tight);
        if network.links.costs.contains(&0) {
            // A blind alley that costs nothing is on no solution.
            let is_useful = blocks::useful_states(graph, &network);
            network = Network::reached(graph, |from, edge| {
                is_tight(from, edge) && is_useful[graph.edges.targets[edge] as usize]
            });
        }
        Self::new(network, |id| to_goal[id.index()])
    }

    fn new(network: Network, to_go: impl Fn(StateId) -> u64) -> Option<Self> {
        let first = Paths::new(&network, PathOrder::Search, None).next()?;
        let to_go = network.states.iter().map(|&id| to_go(id)).collect();
        Some(Self { first, network, to_go })
    }

    pub fn has_state(&self, id: StateId) -> bool {
        self.network.vertex(id).is_some()
    }

    pub fn has_move(&self, from: StateId, to: StateId, cost: u64) -> bool {
        let [Some(tail), Some(head)] = [from, to].map(|id| self.network.vertex(id)) else {
            return false;
        };
        self.to_go[tail as usize] == self.to_go[head as usize] + cost
            && (cost > 0 || self.network.links.successors(tail).contains(&head))
    }
}
