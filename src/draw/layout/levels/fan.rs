//! Leaves stacked beside their parent, each at the end of a level line that carries its label.

use kurbo::{BezPath, Point, Rect, Size};

use super::{LayoutGraph, Route};

/// Between a label and its line.
const LIFT: f64 = 0.12;
const ARROWHEAD: f64 = 0.55;

/// The stacks beside a parent whose centre is the origin.
#[derive(Clone, Default)]
pub struct Fan {
    /// Each leaf's link, box and route.
    pub leaves: Vec<(usize, Rect, Route)>,
    /// Boxes that cover all of it.
    pub cover: Vec<Rect>,
}

impl Fan {
    /// Adds a stack on one `side`: 1 for the right and -1 for the left.
    pub fn add(&mut self, problem: &LayoutGraph, parent: Size, links: &[usize], side: f64) {
        if links.is_empty() {
            return;
        }
        let sizes =
            |&link: &usize| (problem.sizes[problem.links[link].to], problem.links[link].label);
        let (leaf, label) = links
            .iter()
            .map(sizes)
            .fold((Size::ZERO, Size::ZERO), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let pitch = (leaf.height + 0.22).max(label.height + 2.0 * LIFT + 0.1);
        let half_span = pitch * (links.len() - 1) as f64 / 2.0;
        let port_share = (parent.height / 2.0 - 0.45).clamp(0.0, half_span) / half_span.max(0.1);
        let edge = parent.width / 2.0;
        let level_from = edge + if links.len() == 1 { 0.35 } else { 0.7 + half_span.sqrt() * 0.55 };
        let tip = level_from + label.width + ARROWHEAD;
        let point = |x: f64, y: f64| Point::new(x * side, y);

        for (&link, index) in links.iter().zip(0..) {
            let (leaf, own_label) = sizes(&link);
            let y = f64::from(index) * pitch - half_span;
            let (port, middle) = (y * port_share, (edge + level_from) / 2.0);
            let mut path = BezPath::new();
            path.move_to(point(edge, port));
            if y != port {
                path.curve_to(point(middle, port), point(middle, y), point(level_from, y));
            }
            path.line_to(point(tip, y));
            let above = point(level_from + label.width / 2.0, y - LIFT - own_label.height / 2.0);
            let rect = Rect::from_center_size(point(tip + leaf.width / 2.0, y), leaf);
            self.leaves.push((link, rect, Route::new(path, above, own_label)));
        }
        let span = |x0, y0, x1, y1| Rect::from_points(point(x0, y0), point(x1, y1));
        let quarter = edge + ((level_from - edge) * 0.35).max(0.2);
        let low = half_span * (0.25 + 0.75 * port_share);
        let reach = half_span + leaf.height / 2.0;
        self.cover.extend([
            span(edge + 0.2, -low, quarter, low),
            span(quarter, -half_span, level_from, half_span),
            span(level_from, -half_span - LIFT - label.height, tip - ARROWHEAD, half_span),
            span(tip - ARROWHEAD, -reach, tip + leaf.width, reach),
        ]);
    }
}
