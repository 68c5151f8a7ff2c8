//! Places nodes at their coordinates, with axes.

use kurbo::{Line, Point, Rect, Size};

use super::{LayoutGraph, Placed};
use crate::draw::text::{CAPTION, NOTE, TextStyle};
use crate::model::{Axes, Spot};
use crate::shape::{Color, Item, Stroke};

const RULE: Stroke = Stroke::solid(Color(0xe4e7eb), 0.05);
/// An axis with more values than this shows only those that are used.
const MOST_TICKS: f64 = 40.0;
/// The room that the axes take, to the left and below.
const GUTTER: Size = Size::new(4.5, 5.0);

/// The values along one axis, which stand at equal distances.
fn ticks(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut used: Vec<_> = values.collect();
    used.sort_by(f64::total_cmp);
    used.dedup();
    match used[..] {
        [first, .., last] if last - first < MOST_TICKS => {
            (0..=(last - first) as u32).map(|step| first + f64::from(step)).collect()
        }
        _ => used,
    }
}

/// Each scale has its values, and the distance from one to the next.
fn add_axes(
    placed: &mut Placed,
    [x_name, y_name]: &[String; 2],
    [(xs, across), (ys, up)]: [(&[f64], f64); 2],
) {
    let mut needed @ Rect { x0, y0, x1, y1 } = placed.bounds().inflate(0.5, 0.5);
    let mut write = |style: TextStyle, text: &str, centre: (f64, f64)| {
        needed = needed.union(Rect::from_center_size(centre, style.block(text)));
        style.centred(text, centre)
    };
    let mut items = Vec::new();
    for (at, value) in xs.iter().map(f64::to_string).enumerate() {
        let x = at as f64 * across;
        items.extend([
            Item::line(Line::new((x, y0), (x, y1)), RULE),
            write(NOTE, &value, (x, y1 + 0.8)),
        ]);
    }
    for (at, value) in ys.iter().map(f64::to_string).enumerate() {
        let (x, y) = (x0 - 0.4 - NOTE.width(&value) / 2.0, at as f64 * -up);
        items.extend([Item::line(Line::new((x0, y), (x1, y)), RULE), write(NOTE, &value, (x, y))]);
    }
    let axis = |end| Item::line(Line::new((x0, y1), end), Stroke::solid(Color::PLAIN, 0.07));
    let bold = CAPTION.bold();
    items.extend([
        axis((x1, y1)),
        axis((x0, y0)),
        write(bold, x_name, ((x0 + x1) / 2.0, y1 + 2.0)),
        write(bold, y_name, (x0 - 0.8 + bold.width(y_name) / 2.0, y0 - 0.8)),
    ]);
    placed.backdrop = (items, needed);
}

/// Whole numbers. The states that share a pair of them stand on a diagonal around its point.
pub fn layout(problem: &LayoutGraph, spots: &[Spot], axes: &Axes) -> Placed {
    let [xs, ys] = [0, 1].map(|axis| ticks(spots.iter().map(|spot| spot.at[axis])));
    let largest = problem.largest_node();
    let layers = axes.layers as f64;
    problem.first_clean(|size, text_points| {
        let ample = (largest.width + 7.0) * layers.sqrt() * (12.0 / text_points);
        let pitch = |room: f64, node: f64, count: usize| {
            ((room - node) / (count as f64 - 1.0 + (layers - 1.0) / layers).max(1.0))
                .min(ample)
                .max(node + 0.3)
        };
        let across = pitch(size.width - GUTTER.width, largest.width, xs.len());
        let up = pitch(size.height - GUTTER.height, largest.height, ys.len());
        let rank = |ticks: &[f64], value| ticks.partition_point(|&tick| tick < value) as f64;
        let mut placed = problem.connect(spots.iter().map(|&Spot { at: [x, y], layer }| {
            let aside = (layer as f64 - (layers - 1.0) / 2.0) / layers * 0.8;
            Point::new((rank(&xs, x) + aside) * across, (aside - rank(&ys, y)) * up)
        }));
        add_axes(&mut placed, &axes.names, [(&xs, across), (&ys, up)]);
        placed
    })
}
