//! A subtree of IDA* of which no step is shown. It is searched and counted just as the plain search
//! would, but with the Manhattan distance updated by the move.

use super::board::{Board, slid, tile_at};
use crate::error::Result;
use crate::search::{GoalTest, Plan, Prune, SKETCH_BITS, STEPS_BETWEEN_REPORTS, Trace, slot};

/// A node on the way down.
#[derive(Clone, Copy, Default)]
struct Stride {
    state: u64,
    h: i32,
    blank: u8,
}

pub struct Sprint<'a> {
    plan: &'a Plan<'a>,
    board: Board,
    /// Each tile's distance from home, in each cell.
    distances: [[i8; 16]; 16],
    path: Vec<u64>,
    /// How many states on the path have each hash.
    sketch: Box<[u16; 1 << SKETCH_BITS]>,
    failure: Result<()>,
}

impl<'a> Sprint<'a> {
    /// None unless the search has its usual conventions.
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let conventions = plan.conventions;
        let is_usual = conventions.ties.is_none()
            && conventions.max_depth.is_none()
            && conventions.goal_test == GoalTest::Taken
            && conventions.prune_in(plan.search) == Prune::Path;
        let board = Board::of(plan.puzzle, plan.options).filter(|_| {
            is_usual && plan.heuristic.is_some_and(|heuristic| heuristic.is_manhattan)
        })?;
        let distances = std::array::from_fn(|tile| {
            std::array::from_fn(|cell| board.distance(cell, board.cell_of(board.goal, tile)) as i8)
        });
        Some(Self {
            plan,
            board,
            distances,
            path: Vec::new(),
            sketch: Box::new([0; 1 << SKETCH_BITS]),
            failure: Ok(()),
        })
    }

    /// Expands the last state of `path`, which is no goal, and all below it. `slack` is the bound
    /// less its f, and `open` the length of OPEN. Returns the states that lead on to a goal, if any do.
    pub fn run(
        &mut self,
        trace: &mut Trace,
        path: &[u64],
        h: i32,
        slack: i32,
        open: usize,
    ) -> Result<&[u64]> {
        let (above, state) = (&path[..path.len() - 1], path[path.len() - 1]);
        above.clone_into(&mut self.path);
        self.sketch.fill(0);
        above.iter().for_each(|&state| self.sketch[slot(&[state])] += 1);
        let root = Stride { state, h, blank: self.board.cell_of(state, 0) as u8 };
        self.expand(trace, &root, usize::MAX, slack, open);
        self.failure.clone().map(|()| self.path.get(path.len()..).unwrap_or_default())
    }

    #[inline(always)]
    fn is_on_path(&self, state: u64) -> bool {
        self.sketch[slot(&[state])] > 0 && self.path.contains(&state)
    }

    /// Whether the search ends below the node. The path then stays as it is.
    fn expand(
        &mut self,
        trace: &mut Trace,
        node: &Stride,
        came_from: usize,
        slack: i32,
        open: usize,
    ) -> bool {
        let blank = usize::from(node.blank & 15);
        let (mut kept, mut count) = ([Stride::default(); 4], 0);
        trace.expanded += 1;
        for cell in self.board.exits[blank].iter() {
            trace.generated += 1;
            let distances = &self.distances[tile_at(node.state, cell)];
            let change = i32::from(distances[blank] - distances[cell]);
            let state = slid(node.state, blank, cell);
            // No branch, since whether a child is within the bound cannot be foreseen.
            kept[count & 3] = Stride { state, h: node.h + change, blank: cell as u8 };
            let is_within = change < slack;
            count += usize::from(is_within & (cell != came_from) && !self.is_on_path(state));
        }
        trace.largest_open = trace.largest_open.max(open + count);
        if trace.step_count.is_multiple_of(STEPS_BETWEEN_REPORTS) {
            self.failure = self.plan.check_work(trace);
            if self.failure.is_err() {
                return true;
            }
        }
        if count == 0 {
            return false;
        }
        self.path.push(node.state);
        self.sketch[slot(&[node.state])] += 1;
        for (at, child) in kept[..count].iter().enumerate() {
            trace.step_count += 1;
            if child.h == 0 {
                self.path.push(child.state);
                return true;
            }
            let slack = slack - 1 - child.h + node.h;
            if self.expand(trace, child, blank, slack, open + count - at - 1) {
                return true;
            }
        }
        self.sketch[slot(&[node.state])] -= 1;
        self.path.pop();
        false
    }
}
