//! Self-loops. The layouts know none, so each is added afterwards on the freest side of its node.

use kurbo::{BezPath, Point, Rect, Shape, Size, Vec2};

use super::collide::Polyline;
use super::{Placed, Route};
use crate::draw::arrow::label_style;
use crate::model::Diagram;

/// In the order of preference. A corner is used only if the sides are taken.
const SIDES: [(f64, f64); 8] =
    [(1., 0.), (-1., 0.), (0., -1.), (0., 1.), (1., -1.), (-1., -1.), (1., 1.), (-1., 1.)];
/// Half the gap between a loop's two ends.
const HALF_GAP: f64 = 0.3;

/// Where a ray from within the rectangle leaves it.
fn on_outline(node: Rect, from: Point, outward: Vec2) -> Point {
    let reach = |at: f64, low: f64, high: f64, step: f64| {
        ((if step < 0.0 { low } else { high }) - at).abs() / step.abs()
    };
    from + outward
        * reach(from.x, node.x0, node.x1, outward.x).min(reach(from.y, node.y0, node.y1, outward.y))
}

fn route(node: Rect, label: Size, (x, y): (f64, f64)) -> Route {
    let outward = Vec2::new(x, y).normalize();
    let across = outward.turn_90();
    let within =
        node.center() + Vec2::new(x * (node.width() - 1.0), y * (node.height() - 1.0)) / 2.0;
    let [tail, head] =
        [-HALF_GAP, HALF_GAP].map(|shift| on_outline(node, within + across * shift, outward));
    let mut path = BezPath::new();
    path.move_to(tail);
    path.curve_to(tail + outward * 1.9 - across * 1.1, head + outward * 1.9 + across * 1.1, head);
    let apex = tail.midpoint(head) + outward * 1.65;
    Route::new(path, apex + Vec2::new(x * label.width, y * label.height) / 2.0, label)
}

/// How many nodes, arrows and labels the route would run into.
fn clashes(route: &Route, own: usize, layout: &Placed) -> usize {
    let boxes = [route.path.bounding_box().inflate(0.1, 0.1), route.label];
    let meets = |rect: &Rect| rect.area() > 0.0 && boxes.iter().any(|own| own.overlaps(*rect));
    let is_in_the_way = |other: &&Route| {
        meets(&other.label)
            || boxes.iter().any(|own| {
                other.path.bounding_box().overlaps(*own) && Polyline::new(&other.path).meets(*own)
            })
    };
    let nodes =
        layout.nodes.iter().enumerate().filter(|&(index, rect)| index != own && meets(rect));
    3 * nodes.count() + layout.routes.iter().filter(is_in_the_way).count()
}

impl Placed {
    pub fn with_loops(mut self, diagram: &Diagram) -> Self {
        let count = self.routes.len();
        for (index, (node, _, edge)) in
            diagram.links().enumerate().filter(|(_, (from, to, _))| from == to)
        {
            let label = label_style(edge, diagram).block(&edge.label);
            let choices = SIDES.map(|side| route(self.nodes[node], label, side));
            let scored = choices.into_iter().map(|route| (clashes(&route, node, &self), route));
            let (clashes, route) = scored.min_by_key(|(clashes, _)| *clashes).unwrap_or_default();
            self.audit.unclear_labels.extend((clashes > 0).then_some(index));
            self.routes.insert(index, route);
        }
        if self.routes.len() > count { self.cropped() } else { self }
    }
}
