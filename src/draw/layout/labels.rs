//! Puts each label where it is nearer to its own arrow than to any other.

use kurbo::{Line, Point, Rect, Size, Vec2};

use super::collide::{gap, length, point_gap, reach};
use super::space::{Space, pieces};
use super::{LayoutGraph, Placed};

const BESIDE: f64 = 0.2;
/// A reader must see at a glance which arrow is nearer.
const MARGIN: f64 = 0.18;
const ALONG: [f64; 15] =
    [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.15, 0.85, 0.1, 0.9];

/// How far a label in this box would be in doubt, or `None` if it would be covered or misread.
pub fn doubt(space: &Space, link: usize, own: &[Line], rect: Rect, margin: f64) -> Option<f64> {
    let distance = own.iter().map(|&piece| gap(piece, rect)).fold(f64::INFINITY, f64::min);
    let from_centre =
        own.iter().map(|&piece| point_gap(piece, rect.center())).fold(f64::INFINITY, f64::min);
    let is_on_line = distance == 0.0;
    let reach = distance + 1.0;
    let mut ends = space.ends.near(rect, reach);
    if space.is_taken(link, rect, reach, margin)
        || (is_on_line && ends.any(|(_, (at, _))| rect.inflate(0.4, 0.4).contains(at)))
    {
        return None;
    }
    let mut doubt = 0.0_f64;
    for (_, piece) in space.pieces.near(rect, reach).filter(|&(other, _)| other != link) {
        let lead = gap(piece, rect) - distance;
        if lead <= margin {
            return None;
        }
        let is_nearer = point_gap(piece, rect.center()) < from_centre;
        doubt = doubt.max((0.9 - lead).max(0.0) + if is_nearer { 1.5 } else { 0.0 });
    }
    Some(doubt)
}

/// The point at a share of the way, and the unit normal there.
pub fn along(pieces: &[Line], share: f64) -> (Point, Vec2) {
    let mut left = length(pieces) * share;
    for piece in pieces.iter().filter(|piece| piece.length() > 0.0) {
        let way = (piece.p1 - piece.p0) / piece.length();
        if left <= piece.length() {
            return (piece.p0 + way * left, way.turn_90());
        }
        left -= piece.length();
    }
    (pieces.first().map_or(Point::ZERO, |piece| piece.p0), Vec2::new(1.0, 0.0))
}

fn best_box(space: &Space, link: usize, own: &[Line], size: Size) -> Option<Rect> {
    let mut best = (f64::INFINITY, None);
    for share in ALONG {
        let (point, normal) = along(own, share);
        let reach = reach(size, normal) + BESIDE;
        for side in [1.0, -1.0, 0.0] {
            let rect = Rect::from_center_size(point + normal * (side * reach), size);
            let price = 2.0 * (share - 0.5_f64).abs() + if side == 0.0 { 0.8 } else { 0.0 };
            if price < best.0
                && (side == 0.0 || own.iter().all(|&piece| gap(piece, rect) >= BESIDE / 2.0))
                && let Some(doubt) = doubt(space, link, own, rect, MARGIN)
                && price + doubt < best.0
            {
                best = (price + doubt, Some(rect));
            }
        }
    }
    best.1
}

/// Places the labels of these links, and leaves the others where they are.
pub fn place(problem: &LayoutGraph, layout: &mut Placed, mut links: Vec<usize>) {
    links.retain(|&index| problem.links[index].label.area() > 0.0);
    let lines: Vec<_> = layout.routes.iter().map(pieces).collect();
    // A short arrow has the fewest places.
    links.sort_by_key(|&index| (length(&lines[index]) * 10.0) as u64);
    let old: Vec<_> =
        links.iter().map(|&index| std::mem::take(&mut layout.routes[index].label)).collect();
    let mut space = Space::of(problem, layout);
    for (index, old) in links.into_iter().zip(old) {
        let (own, size) = (&lines[index], problem.links[index].label);
        let on_line = |share| Rect::from_center_size(along(own, share).0, size);
        let is_free = |&rect: &Rect| !space.is_taken(index, rect, 0.0, MARGIN);
        let best = if problem.work.is_spent() { None } else { best_box(&space, index, own, size) };
        // A label that has no clear place can still be read, unless another covers it.
        let label = best
            .or((old.area() > 0.0).then_some(old))
            .or_else(|| ALONG.into_iter().map(on_line).find(is_free))
            .unwrap_or(on_line(0.5));
        layout.routes[index].label = label;
        space.labels.add(index, label, label);
    }
}
