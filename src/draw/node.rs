//! The size of a node, and its shapes.

use kurbo::{Point, Rect, Size};

use super::text::{CAPTION, LABEL, LINE};
use super::{Element, Group};
use crate::model::{Inset, Kind, Look, Node, Theme};
use crate::shape::{Color, Item, Scene, shifted};

/// Between a goal's two outlines.
const RING: f64 = 0.22;
const SCENE_MARGIN: f64 = 0.25;
const CORNER: f64 = 0.4;

/// A label stands beside a wide scene, which keeps the rows of a tall graph low. A storyboard has no such rows.
fn is_beside(node: &Node, scene: &Scene) -> bool {
    node.caption.is_empty() && scene.size.width > 2.8 * scene.size.height && label_width(node) < 3.5
}

fn label_width(node: &Node) -> f64 {
    // Scenes stand in grids, so their size must not depend on the marks.
    let style = match node.inset {
        Inset::Scene(_) => LABEL.bold(),
        _ => Theme::Color.node(node.look).label(),
    };
    style.width(&node.label)
}

pub fn size(node: &Node) -> Size {
    let label = label_width(node);
    let padding = match node.look {
        Look { is_start: true, .. } => Size::new(1.7, 0.65),
        Look { kind: Kind::Safe, .. } => Size::new(1.0, 0.5),
        _ => Size::new(0.6, 0.13),
    };
    let inner = match &node.inset {
        Inset::None => Size::new(label, LINE) + padding,
        Inset::Text(text) => {
            let text = CAPTION.block(text);
            Size::new(label.max(text.width), LINE + text.height) + padding
        }
        Inset::Scene(scene) => {
            let framed = scene.size + Size::new(2.0, 2.0) * SCENE_MARGIN;
            if is_beside(node, scene) {
                framed + Size::new(label + 0.5, 0.0)
            } else {
                Size::new(framed.width.max(label + 0.9), framed.height + LINE + 0.1)
            }
        }
    };
    if node.look.is_goal { inner + Size::new(2.0, 2.0) * RING } else { inner }
}

pub fn corner_radius(rect: Rect, is_start: bool) -> f64 {
    if is_start && rect.height() < 2.4 {
        rect.height() / 2.0
    } else {
        CORNER.min(rect.height() / 4.0)
    }
}

/// The outline alone: a pill for the start, a double line for a goal, square corners if unsafe.
pub fn frame(look: Look, rect: Rect, theme: Theme) -> Vec<Item> {
    let style = theme.node(look);
    let radius = match look {
        Look { kind: Kind::More, .. } => return Vec::new(),
        Look { kind: Kind::Unsafe, .. } => 0.0,
        _ => corner_radius(rect, look.is_start),
    };
    let outline = |rect: Rect, radius: f64, fill: Color| {
        if radius > 0.0 {
            Item::shape(rect.to_rounded_rect(radius), fill, style.outline)
        } else {
            Item::shape(rect, fill, style.outline)
        }
    };
    if look.is_goal {
        vec![
            outline(rect, radius + RING, Color::WHITE),
            outline(rect.inset(-RING), radius, style.fill),
        ]
    } else {
        vec![outline(rect, radius, style.fill)]
    }
}

pub fn paint(index: usize, node: &Node, rect: Rect, theme: Theme) -> Group {
    let style = theme.node(node.look);
    let mut items = frame(node.look, rect, theme);
    let inner = if node.look.is_goal { rect.inset(-RING) } else { rect };
    let (centre, top) = (inner.center(), inner.y0 + SCENE_MARGIN);
    let label_at = match &node.inset {
        Inset::None => centre,
        Inset::Text(text) => {
            items.extend(CAPTION.colored(style.text).lines(text, centre + (0.0, LINE / 2.0)));
            centre - (0.0, CAPTION.block(text).height / 2.0)
        }
        Inset::Scene(scene) if is_beside(node, scene) => {
            let left = inner.x1 - SCENE_MARGIN - scene.size.width;
            items.extend(shifted(backed(scene), (left, top)));
            Point::new((inner.x0 + left) / 2.0, centre.y)
        }
        Inset::Scene(scene) => {
            items.extend(shifted(backed(scene), (centre.x - scene.size.width / 2.0, top)));
            Point::new(centre.x, (top + scene.size.height + inner.y1) / 2.0)
        }
    };
    items.push(style.label().centred(&node.label, label_at));
    Group { part: Element::Node(index), tooltip: node.tooltip.clone(), items }
}

/// The scene's items, on white.
pub fn backed(scene: &Scene) -> Vec<Item> {
    [&[Item::filled(scene.size.to_rect(), Color::WHITE)], &scene.items[..]].concat()
}
