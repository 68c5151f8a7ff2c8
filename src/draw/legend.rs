//! The legend: samples of the marks, then notes, flowed into a box.

use kurbo::{Point, Rect, Size};

use super::text::{CAPTION, LINE};
use super::{arrow, chart, map, maze, node};
use crate::model::{Diagram, Legend, Sample};
use crate::shape::{Color, Item, Scene, Stroke, polyline, shifted};

const PADDING: f64 = 0.6;
const SAMPLE: f64 = 2.3;
const MARK_LINE: f64 = 1.4;

/// The legend in a box about `width` wide, with its corner at the origin.
pub fn paint(legend: &Legend, width: f64, diagram: &Diagram) -> Scene {
    let theme = diagram.theme;
    if legend.is_empty() {
        return Scene::default();
    }
    let room = width - 2.0 * PADDING;
    let mut items = Vec::new();
    let (mut x, mut y, mut widest) = (0.0, 0.0, 0.0_f64);
    for (sample, meaning) in &legend.marks {
        let needed = SAMPLE + 0.4 + CAPTION.width(meaning);
        // A narrow legend reads better as one column.
        if x > 0.0 && (x + needed > room || room < 20.0) {
            (x, y) = (0.0, y + MARK_LINE);
        }
        let middle = y + MARK_LINE / 2.0;
        let centre = Point::new(x + SAMPLE / 2.0, middle);
        items.extend(match *sample {
            _ if diagram.shades.is_some() => map::mark(*sample, centre, theme),
            _ if diagram.maze.is_some() => maze::mark(*sample, centre, 0.55, theme),
            Sample::Node(look) if !diagram.panels.is_empty() => {
                vec![chart::block(centre, 2.0, look.kind)]
            }
            Sample::Node(look) => {
                node::frame(look, Rect::from_center_size(centre, (SAMPLE - 0.3, 1.05)), theme)
            }
            Sample::Arrow { look, two_way } => arrow::paint(
                &polyline(&[(x, middle), (x + SAMPLE, middle)]),
                look,
                two_way,
                diagram,
            ),
        });
        items.push(CAPTION.starting(meaning, (x + SAMPLE + 0.4, middle)));
        widest = widest.max(x + needed);
        x += needed + 1.2;
    }
    y += if legend.marks.is_empty() { 0.0 } else { MARK_LINE };
    for note in &legend.notes {
        y += 0.15;
        for line in CAPTION.wrap(note, room.max(widest)) {
            widest = widest.max(CAPTION.width(&line));
            items.push(CAPTION.starting(line, (0.0, y + LINE / 2.0)));
            y += LINE;
        }
    }
    let size = Size::new(widest + 2.0 * PADDING, y + 1.4 * PADDING);
    items = shifted(items, (PADDING, 0.7 * PADDING));
    items.push(Item::line(size.to_rounded_rect(0.3), Stroke::solid(Color(0xb8b8b8), 0.05)));
    Scene::of(size, items)
}
