//! Simple paths in depth-first order, in memory that does not grow with their number.
//!
//! A vertex from which the search found no path stays barred until a vertex that was in its way
//! leaves the path, as in Tarjan's listing of cycles. So no dead end is walked twice between two
//! paths, and the wait for the next one is polynomial.

use super::network::Network;
use crate::graph::UNREACHED;

/// The `need` of a vertex that may not be entered at all.
const BARRED: u32 = u32::MAX;

#[derive(Clone, Copy)]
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
    frames: Vec<Frame>,
    /// How many frames, from the bottom, lie on a path already given.
    fruitful: usize,
    pub path: Vec<u32>,
}

impl<'a> SearchOrder<'a> {
    pub fn new(network: &'a Network, max_length: Option<usize>) -> Self {
        let need = |hops| {
            if hops == UNREACHED {
                BARRED
            } else {
                hops as u32
            }
        };
        let need = network.hops_to_goal().into_iter().map(need).collect();
        // No simple path is longer than the network is large.
        let max_length = max_length
            .filter(|&most| most < network.states.len())
            .map(|most| most as u32);
        let mut search = Self {
            network,
            max_length,
            need,
            undo: Vec::new(),
            frames: Vec::new(),
            fruitful: 0,
            path: Vec::new(),
        };
        search.enter(0);
        search
    }

    #[inline]
    fn enter(&mut self, vertex: u32) {
        let links = self.network.links.edge_range(vertex);
        self.frames.push(Frame {
            next_link: links.start as u32,
            end_link: links.end as u32,
            undo_mark: self.undo.len() as u32,
            need: std::mem::replace(&mut self.need[vertex as usize], BARRED),
        });
        self.path.push(vertex);
    }

    /// Moves to the next path, and says how many vertices it shares with the last one.
    pub fn advance(&mut self) -> Option<usize> {
        let targets = &self.network.links.targets;
        loop {
            let length = self.frames.len() as u32;
            let frame = self.frames.last_mut()?;
            // A successor may be entered if it needs fewer moves than this.
            let bound = self.max_length.map_or(BARRED, |most| most + 1 - length);
            let untried = &targets[frame.next_link as usize..frame.end_link as usize];
            if let Some(skipped) = untried
                .iter()
                .position(|&to| self.need[to as usize] < bound)
            {
                frame.next_link += skipped as u32 + 1;
                let to = untried[skipped];
                let is_goal = self.need[to as usize] == 0;
                self.enter(to);
                if is_goal {
                    return Some(std::mem::replace(&mut self.fruitful, self.frames.len()));
                }
                continue;
            }
            let frame = self.frames.pop()?;
            let vertex = self.path.pop()?;
            if self.fruitful > self.frames.len() {
                self.fruitful = self.frames.len();
                for (barred, need) in self.undo.drain(frame.undo_mark as usize..).rev() {
                    self.need[barred as usize] = need;
                }
                self.need[vertex as usize] = frame.need;
            } else {
                self.undo.push((vertex, frame.need));
                self.need[vertex as usize] = bound.saturating_add(1);
            }
        }
    }
}
