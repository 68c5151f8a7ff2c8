//! Judges a heuristic against the true distances, over the whole graph.

use super::Analysis;
use crate::error::Result;
use crate::graph::{StateGraph, StateId};
use crate::puzzle::{Heuristic, Status};

/// The puzzle's estimate for every state; 0 for the unsafe ones, which no search keeps.
pub fn estimates(graph: &StateGraph, heuristic: &Heuristic) -> Result<Vec<i64>> {
    let estimate = |id| match graph.status(id) {
        Status::Unsafe => Ok(0),
        _ => (heuristic.estimate)(graph.state(id)),
    };
    graph.ids().map(estimate).collect()
}

/// A state whose estimate is above its true distance, with that distance.
pub fn overestimate(analysis: &Analysis, estimates: &[i64]) -> Option<(StateId, u64)> {
    analysis.distances().find(|&(id, distance)| i128::from(estimates[id.index()]) > distance.into())
}

/// A move between safe states along which the estimate falls by more than the cost.
pub fn steep_move(graph: &StateGraph, estimates: &[i64]) -> Option<(StateId, StateId, u64)> {
    let edges = &graph.edges;
    let mut moves = graph.ids().flat_map(|from| {
        edges
            .edge_range(from.0)
            .map(move |edge| (from, StateId(edges.targets[edge]), edges.cost(edge)))
    });
    let at = |id: StateId| i128::from(estimates[id.index()]);
    moves.find(|&(from, to, cost)| {
        graph.status(to) != Status::Unsafe && at(from) - at(to) > cost.into()
    })
}
