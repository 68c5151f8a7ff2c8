//! The heuristics of sliding tiles.

use super::{MAX_SIDE, MOST_CELLS, Sliding};
use crate::builtin::heuristic::Formula;
use crate::puzzle::{Goal, Heuristic, State};

pub const MANHATTAN: Formula = Formula::admissible(
    "manhattan",
    "the sum of the tiles' distances from their places",
    "各数码到目标位置的曼哈顿距离之和",
);
pub const MISPLACED: Formula =
    Formula::new("misplaced", "the tiles that are out of place", "不在目标位置的数码个数");

pub const LINEAR_CONFLICT: Formula = Formula::new(
    "linear-conflict",
    "the Manhattan distance, plus 2 for each tile that must leave its row or column to let others pass",
    "曼哈顿距离，每有一个数码须离开所在的行或列给别的数码让路，再加 2",
);

/// Each tile's cell in the goal, unless the goal leaves that open.
type Homes = [Option<usize>; MOST_CELLS];

/// How many must step aside, so that the others stand in rising order.
fn in_the_way(homes: impl Iterator<Item = usize>) -> usize {
    // The least home that ends a rising run of each length.
    let (mut ends, mut longest, mut count) = ([0; MAX_SIDE as usize], 0, 0);
    for home in homes {
        let length = ends[..longest].partition_point(|&end| end < home);
        ends[length] = home;
        (longest, count) = (longest.max(length + 1), count + 1);
    }
    count - longest
}

impl Sliding {
    /// The tiles that must leave the row or column of their home and come back (Hansson, Mayer and Yung, 1992).
    fn conflicts(&self, state: &State, homes: &Homes) -> usize {
        let (count, cols) = (self.cells.len(), self.cols);
        let home = |cell: usize| homes[self.cells[cell].get(state) as usize];
        let in_row = |row: usize| {
            in_the_way(
                (row * cols..(row + 1) * cols).filter_map(home).filter(|home| home / cols == row),
            )
        };
        let in_col = |col: usize| {
            in_the_way(
                (col..count).step_by(cols).filter_map(home).filter(|home| home % cols == col),
            )
        };
        (0..self.rows).map(in_row).chain((0..cols).map(in_col)).sum()
    }

    pub(super) fn estimate(&self, goal: &Goal) -> Heuristic<'_> {
        let mut homes = [None; MOST_CELLS];
        for (home, &cell) in self.cells.iter().enumerate() {
            if let Some(tile @ 1..) = goal.value(cell) {
                homes[tile as usize] = Some(home);
            }
        }
        let cols = self.cols;
        let distance = |from: usize, to: usize| {
            (from / cols).abs_diff(to / cols) + (from % cols).abs_diff(to % cols)
        };
        let most = if self.heuristic == MISPLACED { 1 } else { usize::MAX };
        // What each tile adds in each cell.
        let charges: Vec<[u8; MOST_CELLS]> = (0..self.cells.len())
            .map(|at| homes.map(|home| home.map_or(0, |home| distance(at, home).min(most) as u8)))
            .collect();
        let has_conflicts = self.heuristic == LINEAR_CONFLICT;
        if !self.is_nibbles() || has_conflicts {
            let sum = move |state: &State| {
                let cells = self.cells.iter().zip(&charges);
                let distances: i64 =
                    cells.map(|(cell, charge)| i64::from(charge[cell.get(state) as usize])).sum();
                distances + if has_conflicts { 2 * self.conflicts(state, &homes) as i64 } else { 0 }
            };
            return self.heuristic.with(sum);
        }
        // A byte holds two cells, so eight look-ups cover the board.
        let charge = |at: usize, tile: usize| charges.get(at).map_or(0, |charge| charge[tile]);
        let pairs: [[u8; 256]; 8] = std::array::from_fn(|pair| {
            std::array::from_fn(|byte| {
                charge(2 * pair, byte & 15) + charge(2 * pair + 1, byte >> 4)
            })
        });
        let sum = move |state: &State| {
            pairs
                .iter()
                .zip(state[0].to_le_bytes())
                .map(|(charge, byte)| i64::from(charge[usize::from(byte)]))
                .sum()
        };
        self.heuristic.with(sum)
    }
}
