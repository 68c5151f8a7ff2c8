//! What a search has done in a maze.

use kurbo::{Point, Rect};

use super::board::Board;
use super::text::{LABEL, SMALL};
use crate::model::Standing::{self, Closed, Forgotten, Open, OpenAndClosed, Taken, Unseen};
use crate::model::{Look, Theme};
use crate::shape::{Color, Item, Stroke};

/// What has an outline does not depend on colour.
fn is_outlined(standing: Standing) -> bool {
    matches!(standing, Open | OpenAndClosed | Taken)
}

/// The colour of a cell that is too small for a number or an outline.
fn solid(standing: Standing, theme: Theme) -> Color {
    let style = theme.node(standing.into());
    if is_outlined(standing) { style.outline.color } else { style.fill }
}

/// One cell, which the legend shows too.
pub fn square(standing: Standing, at: Point, side: f64, is_numbered: bool, theme: Theme) -> Item {
    let square = |side| Rect::from_center_size(at, (side, side));
    if !is_numbered || !is_outlined(standing) {
        return Item::filled(square(side), solid(standing, theme));
    }
    let style = theme.node(standing.into());
    let width = style.outline.width * side.min(1.0);
    Item::shape(square(side - width), style.fill, Stroke::solid(style.outline.color, width))
}

impl Board<'_> {
    /// The cells' colours. On terrain they have an edge, since a shade may be as grey as they are.
    pub fn shade_visits(self, items: &mut Vec<Item>) {
        let standings = &self.maze.visits.standings;
        if standings.is_empty() {
            return;
        } else if self.mark < self.cell {
            let edge = Board { mark: 1.08 * self.mark, ..self };
            items.extend(edge.fill(self.theme.neutral(Color::PLAIN), |at| standings[at] != Unseen));
        }
        for standing in [Forgotten, Closed, Open, OpenAndClosed, Taken] {
            items.extend(self.fill(solid(standing, self.theme), |at| standings[at] == standing));
        }
    }

    pub fn outline_visits(self, items: &mut Vec<Item>) {
        let Self { maze, theme, mark, .. } = self;
        for (index, &standing) in maze.visits.standings.iter().enumerate() {
            if maze.visits.numbers.is_some() && is_outlined(standing) {
                items.push(square(
                    standing,
                    self.centre(maze.walls.cell(index)),
                    mark,
                    true,
                    theme,
                ));
            }
        }
    }

    /// The number of the start or a goal stands under its letter.
    pub fn number_visits(self, items: &mut Vec<Item>) {
        let Self { maze, theme, mark, .. } = self;
        let floor = maze.walls.is_wall.iter().filter(|&&is_wall| !is_wall).count();
        let room = 0.86 * mark;
        let usual = LABEL.sized((0.42 * mark).min(SMALL)).fitted(&floor.to_string(), room).size;
        for (index, mut lines) in maze.visits.numbers.iter().flatten().cloned() {
            let cell = maze.walls.cell(index);
            let is_start = cell == maze.start;
            let (mut at, mut room, mut size) = (self.centre(cell), room, usual);
            if is_start || maze.goals.contains(&cell) {
                at.y += 0.2 * mark;
                (room, size, lines) = (0.66 * mark, usual.min(0.32 * mark), vec![lines.concat()]);
            }
            let style =
                LABEL.sized(size).colored(theme.node(Look { is_start, ..Look::PLAIN }).text);
            at.y -= (lines.len() - 1) as f64 * size / 2.0;
            for line in lines {
                items.push(style.fitted(&line, room).centred(line, at));
                at.y += size;
            }
        }
    }
}
