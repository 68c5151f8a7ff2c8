//! Foresees that paths are too many to count one by one, by Knuth's random probes of the search tree.

use super::network::Network;

const GROUPS: usize = 5;
const STEPS_PER_GROUP: usize = 400_000;

/// About how many simple paths have at most `max_length` moves. A group's mean is unbiased, but
/// usually low, so the median of several is hardly ever far too high. The seed is fixed.
pub fn foreseen_count(network: &Network, max_length: usize) -> f64 {
    let hops = network.hops_to_goal();
    let mut random = fastrand::Rng::with_seed(1);
    let mut last_visit = vec![0_u32; hops.len()];
    let (mut probe, mut choices) = (0, Vec::new());
    let steps_per_group = STEPS_PER_GROUP.min(hops.len() * 100);
    let mut means = [0.0; GROUPS].map(|mut sum| {
        let (first, mut steps) = (probe, 0);
        while steps < steps_per_group {
            probe += 1;
            let (mut vertex, mut weight) = (0, 1.0);
            for left in (0..max_length as u64).rev() {
                last_visit[vertex as usize] = probe;
                choices.clear();
                for &to in network.links.successors(vertex) {
                    match hops[to as usize] {
                        0 => sum += weight,
                        need if need <= left && last_visit[to as usize] != probe => {
                            choices.push(to)
                        }
                        _ => {}
                    }
                }
                let Some(&chosen) = random.choice(&choices) else {
                    break;
                };
                (vertex, weight) = (chosen, weight * choices.len() as f64);
                steps += 1;
            }
            steps += 1;
        }
        sum / f64::from(probe - first)
    });
    means.sort_by(f64::total_cmp);
    means[GROUPS / 2]
}
