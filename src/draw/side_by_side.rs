//! Several searches of one maze, each in a panel of its own.

use kurbo::{Point, Size};

use super::board::Board;
use super::text::{CAPTION, LINE, NOTE};
use super::{Drawing, Surround, maze};
use crate::model::{Diagram, Maze};

const GAP: f64 = 1.2;

/// A search's name fits in this.
const NARROWEST_PANEL: f64 = 11.0;

/// The same maze several times, each under its caption, whose first line is a name.
pub(crate) fn draw_side_by_side(diagram: &Diagram, panels: &[(String, Maze)]) -> Drawing {
    let surround = Surround::new(diagram);
    let room = surround.room_at(maze::POINTS);
    let cells = panels.first().map_or(Size::new(1.0, 1.0), |(_, maze)| maze.walls.size());
    let Size { width: columns, height: rows } = cells;
    let most_lines = panels.iter().map(|(caption, _)| caption.lines().count());
    let above = most_lines.max().unwrap_or(0) as f64 * LINE + 0.3;
    let share = |length: f64, count: usize| (length + GAP) / count as f64 - GAP;
    let cell_with = |across: usize| {
        let height = share(room.height, panels.len().div_ceil(across)) - above;
        (share(room.width, across) / columns).min(height / rows).min(maze::LARGEST_CELL)
    };
    let across = (2..=panels.len())
        .filter(|&across| share(room.width, across) >= NARROWEST_PANEL)
        .chain([1])
        .max_by(|&a, &b| cell_with(a).total_cmp(&cell_with(b)).then(a.cmp(&b)))
        .unwrap_or(1);
    let cell = cell_with(across).max(1.0 / rows.max(columns));
    let panel = Size::new((cell * columns).max(NARROWEST_PANEL), above + cell * rows);
    let pitch = panel + Size::new(GAP, GAP);
    let paint = |(index, (caption, maze)): (usize, &(String, Maze))| {
        let middle = (index % across) as f64 * pitch.width + panel.width / 2.0;
        let top = (index / across) as f64 * pitch.height;
        let corner = Point::new(middle - cell * columns / 2.0, top + above);
        let board = Board { maze, theme: diagram.theme, corner, cell, mark: cell };
        let mut items = board.cells(Vec::new());
        for (line, number) in caption.lines().zip(0..) {
            let style = if number == 0 { CAPTION.bold() } else { NOTE };
            let at = (middle, top + (f64::from(number) + 0.5) * LINE);
            items.push(style.fitted(line, panel.width + GAP / 2.0).centred(line, at));
        }
        items.into()
    };
    let size = Size::new(
        across as f64 * pitch.width - GAP,
        panels.len().div_ceil(across) as f64 * pitch.height - GAP + 0.2,
    );
    surround.finish((size, panels.iter().enumerate().map(paint).collect()))
}
