//! Where a maze's cells lie on the page, and the shades and costs of its floor.

use kurbo::{Line, Point, Rect};

use super::text::{LABEL, SMALL};
use crate::model::{Maze, Theme};
use crate::shape::{Color, Item, Stroke, Walls, joined};

/// TeX is slow with a longer path.
const RUNS_IN_A_PATH: usize = 200;
const SMALLEST_MARK: f64 = 0.5;
/// Costs are written in cells of at least this size.
const SMALLEST_PRICED_CELL: f64 = 2.0;
/// From cheap to dear, then water, then the walls among those. The dearest leaves ink legible.
const SHADES: [u32; Walls::ROCK + 1] = [
    0xfffdf6, 0xfaf0d6, 0xf4e3b8, 0xedd49c, 0xe5c484, 0xdcb370, 0xd1a15f, 0xc58f52, 0xb87e48,
    0xb5dcec, 0x39424c,
];

pub fn shade(index: usize, theme: Theme) -> Color {
    theme.neutral(Color(SHADES[index]))
}

/// A maze in its place.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub maze: &'a Maze,
    pub theme: Theme,
    pub corner: Point,
    pub cell: f64,
    /// The side of the square that the marks take in a cell.
    pub mark: f64,
}

impl Board<'_> {
    /// A cell's own top left corner has its row and column.
    pub fn point(self, row: f64, column: f64) -> Point {
        self.corner + (column * self.cell, row * self.cell)
    }

    pub fn centre(self, [row, column]: [usize; 2]) -> Point {
        self.point(row as f64 + 0.5, column as f64 + 0.5)
    }

    pub fn frame(self) -> Rect {
        Rect::from_origin_size(self.corner, self.maze.walls.size() * self.cell)
    }

    pub fn mark_radius(self) -> f64 {
        (0.38 * self.mark).max(SMALLEST_MARK)
    }

    /// Where the marks stand. On terrain they leave a cell's shade and its cost to be seen.
    pub fn for_marks(self) -> Self {
        let (shift, share) = match self.cell {
            _ if self.maze.walls.costs.is_empty() => return self,
            SMALLEST_PRICED_CELL.. => (0.12 * self.cell, 0.62),
            _ => (0.0, 0.66),
        };
        Self { corner: self.corner + (shift, shift), mark: share * self.cell, ..self }
    }

    /// Colours the cells whose indices pass the test. Each run of them is one wide line, which takes
    /// far fewer bytes than its squares. Its dashes are the marks, where those are smaller than cells.
    pub fn fill(self, color: Color, test: impl Fn(usize) -> bool) -> Vec<Item> {
        let Walls { rows, columns, .. } = *self.maze.walls;
        let gap = self.cell - self.mark;
        let line =
            |[from, to]: [Point; 2]| Line::new(from + (to - from).normalize() * gap / 2.0, to);
        let mut all = Vec::new();
        let mut is_drawn = vec![false; rows * columns];
        for row in 0..rows {
            for run @ [first, end] in runs(columns, |column| test(row * columns + column)) {
                if end - first > 1 {
                    is_drawn[row * columns..][first..end].fill(true);
                    all.push(line(run.map(|column| self.point(row as f64 + 0.5, column as f64))));
                }
            }
        }
        for column in 0..columns {
            for run in runs(rows, |row| test(row * columns + column)) {
                if (run[0]..run[1]).any(|row| !is_drawn[row * columns + column]) {
                    all.push(line(run.map(|row| self.point(row as f64, column as f64 + 0.5))));
                }
            }
        }
        // A little wider than a cell, so that no seam shows between two runs.
        let seamless = Stroke::solid(color, self.cell + (0.05 * self.cell).min(0.05));
        let dashed = Stroke::dashed(color, self.mark, [self.mark, gap]);
        lines(&all, if gap > 0.0 { dashed } else { seamless })
    }

    pub fn terrain(self) -> Vec<Item> {
        let Walls { is_water, costs, grades, .. } = &*self.maze.walls;
        let mut items =
            self.fill(shade(Walls::WATER, self.theme), |at| is_water.get(at) == Some(&true));
        for (index, range) in grades {
            items.extend(self.fill(shade(*index, self.theme), |at| range.contains(&costs[at])));
        }
        items
    }

    pub fn write_costs(self, items: &mut Vec<Item>) {
        let style = LABEL.bold().sized((0.31 * self.cell).min(SMALL));
        for (index, cost) in self.maze.walls.costs.iter().enumerate() {
            if self.cell >= SMALLEST_PRICED_CELL && !cost.is_nan() {
                let (text, [row, column]) = (cost.to_string(), self.maze.walls.cell(index));
                let at = self.point(row as f64 + 0.18, column as f64 + 0.06);
                items.push(style.fitted(&text, 0.9 * self.cell).starting(text, at));
            }
        }
    }
}

pub fn lines(lines: &[Line], stroke: Stroke) -> Vec<Item> {
    lines
        .chunks(RUNS_IN_A_PATH)
        .map(|some| Item::line(joined(some.iter().copied()), stroke))
        .collect()
}

/// The first index and the end of each run of indices that pass the test.
fn runs(count: usize, test: impl Fn(usize) -> bool) -> Vec<[usize; 2]> {
    let passed: Vec<_> = (0..count).filter(|&index| test(index)).collect();
    passed.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[0] + run.len()]).collect()
}
