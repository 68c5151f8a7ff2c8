//! Counting simple paths without listing them.

mod candidates;
mod frontier;
mod layer;
mod order;

use num_bigint::BigUint;

use super::blocks::{Block, blocks};
use super::network::Network;
use crate::graph::StateGraph;

/// How much work a count may take. Work is counted in steps, not seconds, so that the same
/// question always gets the same answer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// A fraction of a second.
    Small,
    /// A few seconds.
    Full,
}

impl Effort {
    pub(super) fn most_transitions(self) -> usize {
        match self {
            Self::Small => 100_000,
            Self::Full => 8_000_000,
        }
    }

    fn budget(self) -> Budget {
        Budget(match self {
            Self::Small => 150_000_000,
            Self::Full => 5_000_000_000,
        })
    }
}

/// The work left, in steps of about a nanosecond.
struct Budget(u64);

impl Budget {
    #[must_use]
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps as u64)?;
        Some(())
    }
}

/// The number of simple paths through a network that has a solution, or `None` past the budget.
pub(super) fn simple_paths(
    graph: &StateGraph,
    network: &Network,
    effort: Effort,
) -> Option<BigUint> {
    let mut budget = effort.budget();
    let mut product = BigUint::from(1_u8);
    let any_goal = network.goals().first().copied()?;
    for block in blocks(network) {
        let values = |&vertex: &u32| {
            let id = network
                .states
                .get(vertex as usize)
                .unwrap_or(&network.states[any_goal as usize]);
            graph.puzzle().schema().unpack(graph.state(*id))
        };
        let fields: Vec<_> = block.vertices.iter().map(values).collect();
        let paths = through_block(&block, &fields, &mut budget)?;
        budget.spend((product.bits() / 64 * (1 + paths.bits() / 64)) as usize)?;
        product *= paths;
    }
    Some(product)
}

fn through_block(block: &Block, fields: &[Vec<i64>], budget: &mut Budget) -> Option<BigUint> {
    if block.vertices.len() == 2 {
        return Some(block.links.len().into());
    }
    let order = order::narrow_order(&block.neighbours(), fields, budget)?;
    frontier::count(block, &order, budget)
}
