//! A maze, in layers: lines between its cells, walls, numbers along two sides, a path and its ends.

use kurbo::{Circle, Line, Point, Rect, Size};

use super::board::{Board, lines, shade};
use super::text::{NOTE, SMALL};
use super::{Body, Element, Group, visits};
use crate::model::{Diagram, Look, Maze, Node, Sample, Standing, Theme};
use crate::shape::{Color, Item, Stroke, Walls, polyline};

/// The size of text, in points, for which a maze is given its room.
pub const POINTS: f64 = 10.0;
/// The numbers of rows and columns shrink to this, which is still legible at that size.
const TINY: f64 = 0.68;
pub const LARGEST_CELL: f64 = 2.2;
/// Lines between smaller cells would only grey the floor.
const SMALLEST_RULED_CELL: f64 = 0.45;

const WALL: Color = Color(0x8591a0);
const RULE: Color = Color(0xd3d9df);
/// A path under numbers.
const BAND: Color = Color(0x7fb2f0);

fn path_stroke(theme: Theme, width: f64) -> Stroke {
    Stroke::solid(theme.marked_path().color, width)
}

/// The start or a goal, with room under its letter if it has a number.
fn end(look: Look, at: Point, radius: f64, is_numbered: bool, theme: Theme) -> Vec<Item> {
    let style = theme.node(look);
    let (rise, size, line) = if is_numbered { (0.38, 0.9, 0.08) } else { (0.0, 1.36, 0.15) };
    let outline = path_stroke(theme, line * radius);
    let letter = if look.is_start { "S" } else { "G" };
    vec![
        Item::shape(Circle::new(at, radius), style.fill, outline),
        style.label().sized(size * radius).centred(letter, at - (0.0, rise * radius)),
    ]
}

/// The marks of the start, a goal, a wall and the path, which the legend shows too.
pub fn mark(sample: Sample, at: Point, radius: f64, theme: Theme) -> Vec<Item> {
    match sample {
        Sample::Node(look) if look.is_an_end() => end(look, at, radius, false, theme),
        Sample::Node(look) if look.standing != Standing::Unseen => {
            vec![visits::square(look.standing, at, 1.8 * radius, look.is_among_numbers, theme)]
        }
        Sample::Node(look) => {
            // A shade is wider than a search's mark, which may be as grey as it is.
            let (width, fill, edge) = match look.hue {
                Some(index) => (3.4, shade(index, theme), Some(Stroke::solid(RULE, 0.04))),
                None => (1.8, WALL, None),
            };
            vec![Item::shape(
                Rect::from_center_size(at, (width * radius, 1.8 * radius)),
                fill,
                edge,
            )]
        }
        Sample::Arrow { look, .. } => {
            let line = Line::new(at - (1.0, 0.0), at + (1.0, 0.0));
            let stroke = if look.is_among_numbers {
                Stroke::solid(BAND, 0.7)
            } else {
                path_stroke(theme, 0.3)
            };
            vec![Item::line(line, stroke)]
        }
    }
}

impl Board<'_> {
    fn draw_walls(self, items: &mut Vec<Item>) {
        let walls = &self.maze.walls;
        if self.cell >= SMALLEST_RULED_CELL {
            let Size { width, height } = walls.size();
            let across =
                |row| Line::new(self.point(row as f64, 0.0), self.point(row as f64, width));
            let down = |at| Line::new(self.point(0.0, at as f64), self.point(height, at as f64));
            let rules: Vec<_> =
                (1..walls.rows).map(across).chain((1..walls.columns).map(down)).collect();
            items.extend(lines(&rules, Stroke::solid(RULE, 0.04)));
        }
        let color = if walls.costs.is_empty() { WALL } else { shade(Walls::ROCK, self.theme) };
        items.extend(self.fill(color, |index| walls.is_wall[index]));
        items.push(Item::line(self.frame(), Stroke::solid(WALL, 0.08)));
    }

    /// Every row and column has its number where there is room, and otherwise every 2nd, 5th, 10th, ….
    fn rulers(self) -> Vec<Item> {
        let Walls { rows, columns, .. } = *self.maze.walls;
        let style = NOTE.sized((0.6 * self.cell).clamp(TINY, SMALL));
        let width = |index: usize| style.width(&index.to_string());
        let needed = 1.2 * width(rows.max(columns) - 1).max(style.size);
        let mut steps = (0..4).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let step = steps.find(|&step| step as f64 * self.cell >= needed).unwrap_or(usize::MAX);
        let across = |at| style.centred(at, (self.centre([0, at]).x, self.corner.y - 0.65));
        let down = |at| {
            style.centred(at, (self.corner.x - 0.35 - width(at) / 2.0, self.centre([at, 0]).y))
        };
        (0..columns).step_by(step).map(across).chain((0..rows).step_by(step).map(down)).collect()
    }

    /// The path and its ends.
    fn draw_path(self, items: &mut Vec<Item>) {
        let Maze { walls, start, goals, path, visits } = self.maze;
        let (stroke, radius) = match visits.numbers {
            Some(_) => (Stroke::solid(BAND, 0.6 * self.mark), 0.46 * self.mark),
            None => {
                (path_stroke(self.theme, (0.3 * self.cell).clamp(0.17, 0.4)), self.mark_radius())
            }
        };
        if let [first, .., last] = path[..] {
            // A point only where it turns.
            let is_turn = |three: &&[[usize; 2]]| {
                (0..2).any(|axis| three[0][axis] + three[2][axis] != 2 * three[1][axis])
            };
            let turns = path.windows(3).filter(is_turn).map(|three| three[1]);
            let corners =
                [first].into_iter().chain(turns).chain([last]).map(|cell| self.centre(cell));
            items.push(Item::line(polyline(&Vec::from_iter(corners)), stroke));
        }
        for (&cell, look) in
            goals.iter().map(|goal| (goal, Look::GOAL)).chain([(start, Look::START)])
        {
            let has_number = visits.numbers.iter().flatten().any(|(at, _)| walls.cell(*at) == cell);
            items.extend(end(look, self.centre(cell), radius, has_number, self.theme));
        }
    }

    /// The walls and all that is marked between them. The marks may overlap the `rulers`.
    pub fn cells(self, rulers: Vec<Item>) -> Vec<Item> {
        let (marks, mut items) = (self.for_marks(), self.terrain());
        marks.shade_visits(&mut items);
        self.draw_walls(&mut items);
        items.extend(rulers);
        marks.outline_visits(&mut items);
        marks.draw_path(&mut items);
        marks.number_visits(&mut items);
        self.write_costs(&mut items);
        items
    }

    /// For the page on which a maze is played: a dot to tap in each cell, and an unseen line for each
    /// move, along which the page lays its trail.
    fn add_playable(self, diagram: &Diagram, groups: &mut Vec<Group>) {
        let centre = |node: &Node| {
            let [x, y] = node.spot.map_or([0.0; 2], |spot| spot.at);
            self.point(0.5 - y, 0.5 + x)
        };
        let centres: Vec<_> = diagram.graph.node_weights().map(centre).collect();
        for (index, (from, to, _)) in diagram.links().enumerate() {
            let line = Item::shape(Line::new(centres[from], centres[to]), None, None);
            groups.push(Element::Edge(index).group(vec![line]));
        }
        for (index, node) in diagram.graph.node_weights().enumerate() {
            groups.push(Element::Node(index).group(if node.look.is_an_end() {
                end(node.look, centres[index], self.mark_radius(), false, self.theme)
            } else {
                vec![Item::filled(Circle::new(centres[index], 0.22 * self.mark), RULE)]
            }));
        }
    }
}

/// As large as there is room for.
pub fn paint(diagram: &Diagram, maze: &Maze, room: Size) -> Body {
    let (walls, size) = (&maze.walls, maze.walls.size());
    let corner = Point::new(NOTE.width(&(walls.rows - 1).to_string()) + 0.35, 1.15);
    let fitting =
        ((room.width - corner.x) / size.width).min((room.height - corner.y) / size.height);
    // A cell of terrain holds its cost too.
    let cell = fitting.min(if walls.costs.is_empty() { LARGEST_CELL } else { 1.5 * LARGEST_CELL });
    let board = Board { maze, theme: diagram.theme, corner, cell, mark: cell };
    let frame = board.frame();
    let mut groups = vec![Element::Maze(frame).group(board.cells(board.rulers()))];
    // On top, where nothing else takes a tap.
    board.for_marks().add_playable(diagram, &mut groups);
    // A mark or a number at the edge of a large maze stands out past it.
    (Size::new(frame.x1 + 0.5, frame.y1 + 0.2), groups)
}
