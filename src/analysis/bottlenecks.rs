//! The states that every solution passes through, in linear time.

use super::network::Network;
use crate::graph::StateId;

/// Any one solution holds them all. One of its states is among them unless some detour from an
/// earlier state rejoins it later, or reaches a goal.
pub fn bottlenecks(network: &Network, solution: &[StateId]) -> Vec<StateId> {
    let place_of: rustc_hash::FxHashMap<_, _> = solution.iter().copied().zip(0..).collect();
    let mut is_seen = vec![false; network.states.len()];
    let (mut vertex, mut furthest, mut found) = (0, 0, Vec::new());
    for (place, pair) in solution.windows(2).enumerate() {
        if place > 0 && furthest == place {
            found.push(pair[0]);
        }
        let mut detours = vec![vertex];
        while let Some(from) = detours.pop() {
            for &to in network.links.successors(from) {
                let state = network.states[to as usize];
                if state == pair[1] {
                    vertex = to;
                }
                match place_of.get(&state) {
                    Some(&later) => furthest = furthest.max(later),
                    None if network.is_goal[to as usize] => furthest = solution.len(),
                    None if !std::mem::replace(&mut is_seen[to as usize], true) => detours.push(to),
                    None => {}
                }
            }
        }
    }
    found
}
