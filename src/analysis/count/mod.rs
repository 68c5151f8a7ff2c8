//! Counts the simple paths from the start to a goal without listing them.
//!
//! The count is exact. Its work is bounded in steps, and past the bound there is no count.

mod candidates;
mod frontier;
mod layer;
mod order;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::blocks::{Block, blocks};
use super::network::Network;
use crate::graph::{Adjacency, StateGraph};

/// How much work a count may take. Work is counted in steps, not seconds, so that the same
/// question always gets the same answer.
pub(super) struct Budget {
    /// A larger graph is not tried.
    pub most_transitions: usize,
    /// The work left, in steps of about a nanosecond.
    steps: u64,
    /// A count is begun only if its estimate is below this many times the steps left.
    optimism: f64,
}

impl Budget {
    /// A fraction of a second.
    pub const SMALL: Self = Self { most_transitions: 100_000, steps: 40_000_000, optimism: 2.5 };
    /// A few seconds.
    pub const FULL: Self =
        Self { most_transitions: 8_000_000, steps: 4_000_000_000, optimism: f64::INFINITY };
    #[must_use]
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps as u64)?;
        Some(())
    }
}

/// The number of simple paths through a network that has a solution, or `None` past the budget.
pub(super) fn simple_paths(
    graph: &StateGraph,
    network: &Network,
    mut budget: Budget,
) -> Option<BigUint> {
    let mut product = BigUint::from(1_u8);
    let any_goal = &network.states[*network.goals().first()? as usize];
    for block in blocks(network) {
        let values = |&vertex: &u32| {
            let id = network.states.get(vertex as usize).unwrap_or(any_goal);
            graph.puzzle().schema().unpack(graph.state(*id))
        };
        let fields: Vec<_> = block.vertices.iter().map(values).collect();
        let paths = through_block(&block, &fields, &mut budget)?;
        budget.spend((product.bits() / 64 * (1 + paths.bits() / 64)) as usize)?;
        product *= paths;
    }
    Some(product)
}

/// The same where all paths are shortest. Only moves of cost 0 can make a cycle, and so need a budget.
pub(super) fn shortest_paths(graph: &StateGraph, network: &Network) -> Option<BigUint> {
    let Some(order) = topological_order(&network.links) else {
        return simple_paths(graph, network, Budget::SMALL);
    };
    let is_goal = |vertex| network.is_goal[vertex as usize];
    walks(&network.links, order, is_goal, &mut Budget { steps: u64::MAX, ..Budget::SMALL })
}

/// Those from vertex 0 to a goal. Without a cycle, every walk is a simple path.
fn walks(
    links: &Adjacency,
    order: Vec<u32>,
    is_goal: impl Fn(u32) -> bool,
    budget: &mut Budget,
) -> Option<BigUint> {
    let (mut ways, mut total) = (FxHashMap::from_iter([(0, BigUint::from(1_u8))]), BigUint::ZERO);
    for vertex in order {
        // Only the current layer of big numbers is held.
        let (here, onward) = (ways.remove(&vertex).unwrap_or_default(), links.successors(vertex));
        budget.spend(onward.len() * (1 + here.bits() as usize / 64))?;
        onward.iter().for_each(|&next| *ways.entry(next).or_default() += &here);
        if is_goal(vertex) {
            total += here;
        }
    }
    Some(total)
}

fn through_block(block: &Block, fields: &[Vec<i64>], budget: &mut Budget) -> Option<BigUint> {
    let onward = block.onward();
    if let Some(order) = topological_order(&onward) {
        return walks(&onward, order, |vertex| vertex == Block::SINK, budget);
    }
    let order = order::narrow_order(&block.neighbours(), fields, budget)?;
    frontier::count(block, &order, budget)
}

/// `None` if there is a cycle.
fn topological_order(links: &Adjacency) -> Option<Vec<u32>> {
    let mut entering = vec![0_u32; links.vertex_count()];
    links.targets.iter().for_each(|&target| entering[target as usize] += 1);
    let mut order: Vec<_> =
        links.vertices().filter(|&vertex| entering[vertex as usize] == 0).collect();
    for done in 0..entering.len() {
        for &next in links.successors(*order.get(done)?) {
            entering[next as usize] -= 1;
            order.extend((entering[next as usize] == 0).then_some(next));
        }
    }
    Some(order)
}
