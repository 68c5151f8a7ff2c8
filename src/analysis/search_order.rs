//! Simple paths in depth-first order, in memory that does not grow with their number.
//!
//! A vertex from which the search found no path stays barred until a vertex that was in its way
//! leaves the path, as in Tarjan's listing of cycles. So no dead end is walked twice between two
//! paths, and the wait for the next one is polynomial.

use super::network::Network;
use crate::graph::Adjacency;

/// The `need` of a vertex that may not be entered at all.
const BARRED: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Frame {
    next_link: u32,
    end_link: u32,
    /// The length of `undo` when the vertex was entered.
    undo_mark: u32,
    /// The vertex's `need` before it was entered.
    need: u32,
}

pub(super) struct SearchOrder<'a> {
    network: &'a Network,
    max_length: Option<u32>,
    /// A lower bound on the moves from each vertex to a goal that avoid the current path.
    need: Vec<u32>,
    undo: Vec<(u32, u32)>,
    /// Both have room for the longest path. The goal has a place in `path`, but no frame.
    frames: Vec<Frame>,
    path: Vec<u32>,
    /// The frames in use.
    depth: usize,
}

impl<'a> SearchOrder<'a> {
    pub fn new(network: &'a Network, max_length: Option<usize>) -> Self {
        let mut need: Vec<_> = network
            .hops_to_goal()
            .into_iter()
            .map(|hops| hops.try_into().unwrap_or(BARRED))
            .collect();
        let count = need.len();
        // No simple path is longer than the network is large.
        let max_length = max_length.filter(|&most| most < count).map(|most| most as u32);
        let mut frames = vec![Frame::default(); count];
        frames[0].end_link = network.links.offsets[1];
        need[0] = BARRED;
        Self {
            network,
            max_length,
            need,
            undo: Vec::new(),
            frames,
            path: vec![0; count + 1],
            depth: 1,
        }
    }

    /// Moves to the next path, and returns it with the number of vertices that it shares with
    /// the last one. The start counts as shared even the first time.
    #[inline]
    pub fn advance(&mut self) -> Option<(usize, &[u32])> {
        let Adjacency { offsets, targets, .. } = &self.network.links;
        let (need, frames, path) = (&mut self.need[..], &mut self.frames[..], &mut self.path[..]);
        // The top frame stays in registers. `fruitful` frames lie on the path last given.
        let (mut depth, mut fruitful) = (self.depth, self.depth);
        let mut frame = frames[depth.checked_sub(1)?];
        loop {
            // A successor may be entered if it needs fewer moves than this.
            let bound = self.max_length.map_or(BARRED, |most| most + 1 - depth as u32);
            let untried = &targets[frame.next_link as usize..frame.end_link as usize];
            if let Some(skipped) = untried.iter().position(|&to| need[to as usize] < bound) {
                let to = untried[skipped] as usize;
                frame.next_link += skipped as u32 + 1;
                (frames[depth - 1], path[depth]) = (frame, to as u32);
                if need[to] == 0 {
                    self.depth = depth;
                    return Some((fruitful, &self.path[..=depth]));
                }
                let (undo_mark, need) =
                    (self.undo.len() as u32, std::mem::replace(&mut need[to], BARRED));
                frame =
                    Frame { next_link: offsets[to], end_link: offsets[to + 1], undo_mark, need };
                depth += 1;
                continue;
            }
            depth -= 1;
            let vertex = path[depth];
            if fruitful > depth {
                fruitful = depth;
                while self.undo.len() > frame.undo_mark as usize
                    && let Some((barred, before)) = self.undo.pop()
                {
                    need[barred as usize] = before;
                }
                need[vertex as usize] = frame.need;
            } else {
                self.undo.push((vertex, frame.need));
                need[vertex as usize] = bound.saturating_add(1);
            }
            if depth == 0 {
                self.depth = 0;
                return None;
            }
            frame = frames[depth - 1];
        }
    }
}
