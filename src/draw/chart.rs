//! Panels of bars side by side, each bar with its exact count.

use kurbo::{Line, Point, Rect, Size};

use super::Body;
use super::text::{CAPTION, LABEL, NOTE};
use crate::model::{Bar, Kind, Panel};
use crate::shape::{Color, Item, Stroke, polyline};

const SAFE: Color = Color(0x5b8fd0);
const APART: Color = Color(0xb8bfc6);
const ROW: f64 = 1.15;
const THICKNESS: f64 = 0.85;
/// The height of a panel's title and headings.
const HEAD: f64 = 3.0;
const BETWEEN_PANELS: f64 = 2.0;
const GAP: f64 = 0.4;
const POINTER: f64 = 0.55;
/// So that even one state among millions leaves a trace.
const SHORTEST_BAR: f64 = 0.06;
const WIDEST_PANEL: f64 = 30.0;

/// Unsafe states are hollow, so that they differ in a grey print too.
pub(super) fn block(centre: impl Into<Point>, length: f64, kind: Kind) -> Item {
    let rect = Rect::from_center_size(centre, (length, THICKNESS));
    match kind {
        Kind::Unsafe => Item::shape(rect, Color(0xfdf0ee), Stroke::solid(Color::DANGER, 0.05)),
        Kind::Safe => Item::filled(rect, SAFE),
        Kind::Faded | Kind::More => Item::filled(rect, APART),
    }
}

/// Adds what follows a bar whose end is at `(x, y)`, and returns where that ends.
fn caption(bar: &Bar, (mut x, y): (f64, f64), items: &mut Vec<Item>) -> f64 {
    x += GAP;
    let mut write = |text: String, color| {
        items.push(CAPTION.colored(color).starting(&text, (x, y)));
        x += CAPTION.width(&text) + 0.25;
    };
    if bar.safe > 0 || bar.unsafe_states == 0 {
        write(bar.safe.to_string(), Color::INK);
    }
    if bar.unsafe_states > 0 {
        let plus = if bar.safe > 0 { "+ " } else { "" };
        write(format!("{plus}{}", bar.unsafe_states), Color::DANGER);
    }
    if let Some(tag) = &bar.tag {
        let base = x + 0.1 + POINTER;
        let mut pointer = polyline(&[(x + 0.1, y), (base, y - 0.3), (base, y + 0.3)]);
        pointer.close_path();
        x += POINTER + GAP;
        items.extend([Item::filled(pointer, Color::INK), CAPTION.bold().starting(tag, (x, y))]);
        x += CAPTION.bold().width(tag);
    }
    x
}

fn labels_width(panel: &Panel) -> f64 {
    NOTE.widest(panel.bars.iter().map(|bar| &*bar.label).chain([panel.headings[0]]))
}

/// Adds a panel whose bars are `unit` long for each state, and returns its far corner.
fn paint_panel(panel: &Panel, left: f64, unit: f64, items: &mut Vec<Item>) -> Size {
    let axis = left + labels_width(panel) + GAP;
    items.extend([
        LABEL.bold().starting(panel.title, (left, 0.8)),
        NOTE.ending(panel.headings[0], (axis - GAP, HEAD - 0.7)),
        NOTE.starting(panel.headings[1], (axis + GAP, HEAD - 0.7)),
    ]);
    let (mut right, mut bottom) = (left + LABEL.bold().width(panel.title), HEAD);
    for bar in &panel.bars {
        let (pitch, kind) = if bar.is_apart { (ROW + GAP, Kind::Faded) } else { (ROW, Kind::Safe) };
        bottom += pitch;
        let (mut x, y) = (axis, bottom - ROW / 2.0);
        items.push(NOTE.ending(&bar.label, (axis - GAP, y)));
        for (count, kind) in [(bar.safe, kind), (bar.unsafe_states, Kind::Unsafe)] {
            if count > 0 {
                let length = (count as f64 * unit).max(SHORTEST_BAR);
                items.push(block((x + length / 2.0, y), length, kind));
                x += length;
            }
        }
        right = right.max(caption(bar, (x, y), items));
    }
    items.push(Item::line(
        Line::new((axis, HEAD - ROW), (axis, bottom)),
        Stroke::solid(Color::PLAIN, 0.04),
    ));
    Size::new(right, bottom)
}

/// All the panels share one scale: the largest at which each bar and its caption fit.
pub(super) fn paint(panels: &[Panel], room: Size) -> Body {
    let width =
        ((room.width + BETWEEN_PANELS) / panels.len() as f64 - BETWEEN_PANELS).min(WIDEST_PANEL);
    let mut unit = width / 6.0;
    for panel in panels {
        let room = width - labels_width(panel) - GAP;
        for bar in &panel.bars {
            let length = (room - caption(bar, (0.0, 0.0), &mut Vec::new())).max(4.0);
            unit = unit.min(length / (bar.safe + bar.unsafe_states).max(1) as f64);
        }
    }
    let (mut items, mut size, mut left) = (Vec::new(), Size::ZERO, 0.0);
    for panel in panels {
        size = size.max(paint_panel(panel, left, unit, &mut items));
        left = size.width + BETWEEN_PANELS;
    }
    (size, vec![items.into()])
}
