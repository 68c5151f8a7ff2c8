//! A solution as numbered frames, read like a comic strip.

use kurbo::{Circle, Point, Rect, Size};

use super::text::{CAPTION, LINE, SMALL};
use super::{Body, Surround, node};
use crate::model::Node;
use crate::shape::{Color, Item};

const GUTTER: Size = Size::new(1.3, 1.1);
const NARROWEST_FRAME: f64 = 8.5;
const AMPLE_POINTS: f64 = 10.0;

/// Chooses the number of columns that fills the page best.
pub fn paint(surround: &Surround) -> Body {
    let frames: Vec<_> = surround.diagram.graph.node_weights().collect();
    let picture = frames.iter().copied().map(node::size).fold(Size::ZERO, Size::max);
    let badge = CAPTION.bold().width(&(frames.len() - 1).to_string()).max(0.8) + 0.6;
    let width = picture.width.max(NARROWEST_FRAME);
    let wrap = |frame: &&Node| CAPTION.wrap(&frame.caption, width - badge - 0.4);
    let captions: Vec<_> = frames.iter().map(wrap).collect();
    let lines = captions.iter().map(Vec::len).fold(1, usize::max);
    let width =
        captions.iter().map(|lines| CAPTION.widest(lines) + badge + 0.4).fold(width, f64::max);
    let cell = Size::new(width, picture.height + 0.6 + lines as f64 * SMALL * LINE + 0.2) + GUTTER;
    let size = |columns: usize| {
        let rows = frames.len().div_ceil(columns);
        Size::new(cell.width * columns as f64, cell.height * rows as f64) - GUTTER
    };
    let fit = |columns: usize| surround.label_points(size(columns));
    let choices = 1..=frames.len().min(60);
    let best = choices.clone().map(fit).fold(0.0, f64::max);
    // Slightly smaller frames may save a row, and even rows leave no frame alone.
    let enough = (0.9 * best).max(best.min(AMPLE_POINTS));
    let most = choices.rev().find(|&columns| fit(columns) >= enough);
    let rows = frames.len().div_ceil(most.unwrap_or(1));
    let columns = frames.len().div_ceil(rows);

    let groups = frames.iter().zip(captions).enumerate().map(|(index, (frame, caption))| {
        let corner = Point::new(
            (index % columns) as f64 * cell.width,
            (index / columns) as f64 * cell.height,
        );
        let rect =
            Rect::from_center_size(corner + (width / 2.0, picture.height / 2.0), node::size(frame));
        let mut group = node::paint(index, frame, rect, surround.diagram.theme);
        let left = corner.x + (width - badge - 0.4 - CAPTION.widest(&caption)) / 2.0;
        let number = Point::new(left + badge / 2.0, corner.y + picture.height + 1.0);
        let disc = Rect::from_center_size(number, (badge, 1.4));
        group.items.push(if badge > 1.45 {
            Item::filled(disc.to_rounded_rect(0.7), Color::INK)
        } else {
            Item::filled(Circle::new(number, 0.7), Color::INK)
        });
        group.items.push(CAPTION.bold().colored(Color::WHITE).centred(index, number));
        for (line, row) in caption.into_iter().zip(0..) {
            let at = (disc.x1 + 0.4, number.y + f64::from(row) * SMALL * LINE);
            group.items.push(CAPTION.starting(line, at));
        }
        group
    });
    (size(columns), groups.collect())
}
