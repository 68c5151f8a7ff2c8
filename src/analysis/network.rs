//! The part of a graph that solutions may use, with parallel moves folded into one link.

use crate::graph::{Adjacency, StateGraph, StateId};
use crate::puzzle::Status;

/// The start's vertex, which for any other state says that it has none.
const UNSEEN: u32 = 0;

/// Vertex 0 is the start. No link enters it, is a loop, leaves a goal or touches an unsafe state.
pub(crate) struct Network {
    pub states: Vec<StateId>,
    pub is_goal: Vec<bool>,
    pub links: Adjacency,
    /// By state.
    vertex_of: Vec<u32>,
}

impl Network {
    /// What the start reaches over the edges that `usable` accepts, by source and edge index.
    pub fn reached(graph: &StateGraph, usable: impl Fn(StateId, usize) -> bool) -> Self {
        let edges = &graph.edges;

        let mut network = Self {
            states: vec![StateId::START],
            is_goal: Vec::new(),
            links: Adjacency::new(),
            vertex_of: vec![UNSEEN; graph.state_count()],
        };
        let mut chosen = Vec::new();
        while let Some(&from) = network.states.get(network.is_goal.len()) {
            let is_goal = graph.status(from) == Status::Goal;
            network.is_goal.push(is_goal);
            chosen.clear();
            chosen.extend(edges.edge_range(from.0).filter(|&edge| {
                let to = StateId(edges.targets[edge]);
                !is_goal
                    && to != StateId::START
                    && to != from
                    && graph.status(to) != Status::Unsafe
                    && usable(from, edge)
            }));
            // Of parallel moves, a path takes the first of the cheapest.
            chosen.sort_unstable_by_key(|&edge| (edges.targets[edge], edges.cost(edge), edge));
            chosen.dedup_by_key(|edge| edges.targets[*edge]);
            chosen.sort_unstable();
            for &edge in &chosen {
                let to = StateId(edges.targets[edge]);
                if network.vertex_of[to.index()] == UNSEEN {
                    network.vertex_of[to.index()] = network.states.len() as u32;
                    network.states.push(to);
                }
                network.links.targets.push(network.vertex_of[to.index()]);
                network.links.costs.extend(edges.costs.get(edge));
            }
            network.links.close_vertex();
        }
        network
    }

    pub fn vertex(&self, id: StateId) -> Option<u32> {
        Some(self.vertex_of[id.index()]).filter(|&vertex| vertex != UNSEEN || id == StateId::START)
    }

    pub fn goals(&self) -> Vec<u32> {
        self.links.vertices().filter(|&vertex| self.is_goal[vertex as usize]).collect()
    }

    /// The fewest links from each vertex to a goal.
    pub fn hops_to_goal(&self) -> Vec<u64> {
        self.links.reversed().hops_from(&self.goals())
    }
}
