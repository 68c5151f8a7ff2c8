//! Vertex orders to start the search for a narrow one from.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::analysis::blocks::Block;
use crate::graph::Adjacency;

pub(super) fn candidates(
    neighbours: &Adjacency,
    fields: &[Vec<i64>],
) -> impl Iterator<Item = Vec<u32>> {
    let farthest = |from| breadth_first(neighbours, from).last().copied().unwrap_or(from);
    let remote = farthest(Block::SOURCE);
    let ends = [remote, farthest(remote), Block::SOURCE, Block::SINK];
    let mut by_fields = [0; 2].map(|_| Vec::from_iter(neighbours.vertices()));
    by_fields[0].sort_by_key(|&vertex| &fields[vertex as usize]);
    by_fields[1]
        .sort_by(|&a, &b| fields[a as usize].iter().rev().cmp(fields[b as usize].iter().rev()));
    let grown = ends
        .into_iter()
        .flat_map(move |end| [breadth_first(neighbours, end), greedy(neighbours, end)]);
    by_fields
        .into_iter()
        .chain(grown)
        .chain(std::iter::once_with(move || bisected(neighbours, remote)))
}

fn breadth_first(neighbours: &Adjacency, from: u32) -> Vec<u32> {
    use petgraph::visit::{Bfs, Walker};
    Bfs::new(neighbours, from).iter(neighbours).collect()
}

/// Always takes the vertex that cuts the fewest new links, and of those the one met last, so that
/// one branch of the graph is finished before the next is begun.
fn greedy(neighbours: &Adjacency, from: u32) -> Vec<u32> {
    let mut rank: Vec<_> = neighbours
        .vertices()
        .map(|v| (neighbours.successors(v).len() as i64, Reverse(0)))
        .collect();
    let mut placed = vec![false; rank.len()];
    let mut waiting = BTreeSet::from([(rank[from as usize], from)]);
    let mut order = Vec::new();
    while let Some((_, vertex)) = waiting.pop_first() {
        placed[vertex as usize] = true;
        order.push(vertex);
        for &next in neighbours.successors(vertex).iter().filter(|&&next| !placed[next as usize]) {
            let rank = &mut rank[next as usize];
            waiting.remove(&(*rank, next));
            *rank = (rank.0 - 2, Reverse(order.len()));
            waiting.insert((*rank, next));
        }
    }
    order
}

/// Splits the graph at the thinnest breadth-first cut near its middle, and each half likewise.
fn bisected(neighbours: &Adjacency, from: u32) -> Vec<u32> {
    const SMALLEST_PART: usize = 6;
    let mut order = breadth_first(neighbours, from);
    let mut position = vec![0; order.len()];
    let mut parts = Vec::new();
    parts.push(0..order.len());
    for (index, &vertex) in order.iter().enumerate() {
        position[vertex as usize] = index;
    }
    while let Some(part) = parts.pop() {
        // Order the part breadth-first within itself, by swapping each vertex met into place.
        let (mut met, mut cut, mut thinnest) = (part.start, 0_i64, (i64::MAX, part.start));
        for index in part.clone() {
            met = met.max(index + 1);
            for &next in neighbours.successors(order[index]) {
                let at = position[next as usize];
                if part.contains(&at) {
                    cut += if at < index { -1 } else { 1 };
                }
                if (met..part.end).contains(&at) {
                    position.swap(next as usize, order[met] as usize);
                    order.swap(at, met);
                    met += 1;
                }
            }
            if (part.len() / 4..part.len() * 3 / 4).contains(&(index - part.start)) {
                thinnest = thinnest.min((cut, index + 1));
            }
        }
        if part.len() > SMALLEST_PART {
            parts.extend([thinnest.1..part.end, part.start..thinnest.1]);
        }
    }
    order
}
