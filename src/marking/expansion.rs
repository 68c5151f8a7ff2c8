//! Compares an order of expansion with what a search did.

use crate::search::{Node, Outcome, Trace};

/// One way to list the nodes that a search went through. It ends with the goal, if one was found.
struct Listing {
    /// Each with its step, if that was recorded.
    nodes: Vec<(Node, Option<usize>)>,
    /// Whether the search went on for longer.
    is_cut: bool,
}

pub struct Expansion {
    pub trace: Trace,
    expanded: Listing,
    /// Many courses list the nodes at the depth limit too, though they are not expanded.
    visited: Option<Listing>,
}

pub struct Comparison {
    /// Unknown where the order goes on past all that the trace holds.
    pub is_right: Option<bool>,
    /// How many states agree before the first difference.
    pub agreed: usize,
    /// What the search has next, with its step if that was recorded.
    pub next: Option<(Node, Option<usize>)>,
    pub lists_the_limit: bool,
}

impl Expansion {
    pub fn new(trace: Trace) -> Self {
        let steps = || trace.steps.iter().enumerate();
        let mut recorded = steps()
            .filter(|(_, step)| matches!(step.outcome, Outcome::Expanded | Outcome::Goal))
            .map(|(at, _)| at);
        let expanded = Listing {
            nodes: trace.order.iter().map(|&node| (node, recorded.next())).collect(),
            is_cut: trace.is_order_cut,
        };
        let meets_a_limit = steps().any(|(_, step)| step.outcome == Outcome::AtDepthLimit);
        let visited = meets_a_limit.then(|| {
            let taken = steps().filter(|(_, step)| step.outcome != Outcome::Repeated);
            let mut nodes: Vec<_> = taken.map(|(at, step)| (step.node, Some(at))).collect();
            let is_cut = (trace.steps.len() as u64) < trace.step_count;
            let is_goal_taken = steps().any(|(_, step)| step.outcome == Outcome::Goal);
            let generated = trace.goal().filter(|_| !is_cut && !is_goal_taken);
            nodes.extend(generated.map(|goal| (goal, None)));
            Listing { nodes, is_cut }
        });
        Self { trace, expanded, visited }
    }

    fn compare_with(
        &self,
        nodes: &[(Node, Option<usize>)],
        is_cut: bool,
        order: &[Vec<u64>],
    ) -> Comparison {
        let pairs = nodes.iter().zip(order);
        let agreed =
            pairs.take_while(|((node, _), state)| self.trace.state(*node) == *state).count();
        let optional = usize::from(self.trace.goal().is_some());
        Comparison {
            is_right: if is_cut {
                (agreed < nodes.len()).then_some(false)
            } else {
                Some(agreed == order.len() && agreed + optional >= nodes.len())
            },
            agreed,
            next: nodes.get(agreed).copied(),
            lists_the_limit: false,
        }
    }

    /// With the listing that it follows further.
    pub fn compare(&self, order: &[Vec<u64>]) -> Comparison {
        let compared = |listing: &Listing| self.compare_with(&listing.nodes, listing.is_cut, order);
        let rank = |found: &Comparison| (found.is_right == Some(true), found.agreed);
        let usual = compared(&self.expanded);
        match self.visited.as_ref().map(compared) {
            Some(other) if rank(&other) > rank(&usual) => {
                Comparison { lists_the_limit: true, ..other }
            }
            _ => usual,
        }
    }

    /// Whether the order is right for the last of several rounds.
    pub fn is_last_round(&self, order: &[Vec<u64>]) -> bool {
        [&self.expanded].into_iter().chain(&self.visited).any(|Listing { nodes, is_cut }| {
            let last = nodes.iter().rposition(|(node, _)| node.depth == 0);
            last.filter(|&last| last > 0 && !is_cut).is_some_and(|last| {
                self.compare_with(&nodes[last..], false, order).is_right == Some(true)
            })
        })
    }

    pub fn is_the_path(&self, order: &[Vec<u64>]) -> bool {
        let is_it = |path: &Vec<Node>| path.iter().map(|&node| self.trace.state(node)).eq(order);
        self.trace.solution.as_ref().is_some_and(is_it)
    }
}
