//! Places nodes by their distances in the graph, stretched to the page and pushed apart.

use std::f64::consts::TAU;

use kurbo::{Affine, Line, ParamCurve, ParamCurveNearest, Point, Rect, Size, Vec2};

use super::collide::{nearest_in, reach};
use super::untangle::{crossings, untangled};
use super::{LayoutGraph, Placed};
use crate::draw::stress::{Stress, bounds, upright};

/// A figure is stretched by at most this much to take the page's shape.
const MOST_STRETCH: f64 = 1.8;
const BETWEEN_NODES: f64 = 0.9;
const FOR_AN_ARROW: f64 = 2.0;
/// In a larger graph, comparing every arrow with every other or with every node takes too long.
const MOST_LINKS_TO_POLISH: usize = 500;

/// Of several minima of the stress, the one with the fewest crossings.
fn sketch(problem: &LayoutGraph) -> Vec<Point> {
    let stress = Stress::new(problem.diagram);
    if problem.links.len() > MOST_LINKS_TO_POLISH {
        return stress.solve([0, 1], 0);
    }
    let tries = [[0, 1], [0, 2], [0, 1], [1, 2], [0, 2], [0, 1], [0, 1], [0, 2]];
    let mut best = (usize::MAX, Vec::new());
    for (axes, seed) in tries.into_iter().zip(0..) {
        let points = stress.solve(axes, seed);
        match crossings(problem, &points) {
            0 => return points,
            count if count < best.0 => best = (count, points),
            _ => {}
        }
    }
    best.1
}

/// Scales the points into the room. A small graph takes only what its arrows need.
fn fitted(
    problem: &LayoutGraph,
    points: &[Point],
    room: Size,
    text_points: f64,
    most_stretch: f64,
) -> Vec<Point> {
    let largest = problem.largest_node();
    let span = bounds(points);
    let scale = |room: f64, span: f64| (room / span.max(1e-6)).max(1e-6);
    let across = scale(room.width - largest.width, span.width());
    let down = scale(room.height - largest.height, span.height());
    let stretch =
        Affine::scale_non_uniform(across.min(down * most_stretch), down.min(across * most_stretch));
    let stretched: Vec<_> =
        points.iter().map(|&point| stretch * (point - span.origin()).to_point()).collect();
    let ample = (largest.width + problem.largest_label().width + 5.0) * (12.0 / text_points);
    let shrink = Affine::scale((ample / problem.mean_length(&stretched).max(1e-6)).min(1.0));
    stretched.into_iter().map(|point| shrink * point).collect()
}

/// The points at the first scale that is clean.
pub fn scaled(problem: &LayoutGraph, points: &[Point], most_stretch: f64) -> Placed {
    problem.first_clean(|size, text| {
        problem.connect(fitted(problem, points, size, text, most_stretch))
    })
}

/// Moves two nodes apart, along the line between them, until their boxes are `clearance` apart.
fn part(points: &mut [Point], sizes: &[Size], [a, b]: [usize; 2], clearance: Size, strength: f64) {
    let need = (sizes[a] + sizes[b]) / 2.0 + clearance;
    let way = points[b] - points[a];
    // The tilt parts nodes that stand in a line, or on one spot.
    let way = way + Vec2::new(0.011, 0.007) * if (a + b) % 2 == 0 { 1.0 } else { -1.0 };
    let share = (way.x.abs() / need.width).max(way.y.abs() / need.height);
    if share < 1.0 {
        let push = way * ((1.0 - share) / share.max(0.01) * strength / 2.0);
        points[a] -= push;
        points[b] += push;
    }
}

/// Moves a node off an arrow that is not its own.
fn clear_arrows(problem: &LayoutGraph, points: &mut [Point]) {
    for link in &problem.links {
        let line = Line::new(points[link.from], points[link.to]);
        let normal = ((line.p1 - line.p0) / line.length().max(1e-6)).turn_90();
        let span = Rect::from_points(line.p0, line.p1);
        for (node, &size) in problem.sizes.iter().enumerate() {
            if link.meets(node) || !span.inflate(size.width, size.height).contains(points[node]) {
                continue;
            }
            let along = line.nearest(points[node], 0.1).t;
            let off = (points[node] - line.eval(along)).dot(normal);
            let lack = reach(size, normal) + 0.7 - off.abs();
            if lack > 0.0 && (0.05..0.95).contains(&along) {
                let push = normal * (lack * 0.12).copysign(off);
                points[node] += push;
                points[link.from] -= push * (1.0 - along);
                points[link.to] -= push * along;
            }
        }
    }
}

fn spread(problem: &LayoutGraph, points: &mut [Point], room: Size) {
    let sizes = &problem.sizes;
    let (largest, span) = (problem.largest_node(), bounds(points));
    let frame = Rect::from_center_size(span.center(), room);
    // Crowded parts swell into the empty ones.
    let elbow = ((span.area() / points.len() as f64).sqrt() * 0.62 - largest.height)
        .clamp(BETWEEN_NODES, 6.0);
    let mut order: Vec<_> = (0..points.len()).collect();
    let is_polished = problem.links.len() <= MOST_LINKS_TO_POLISH;
    let rounds = if is_polished { 160 } else { 60 };
    for round in 0..rounds {
        let is_settling = round >= rounds * 3 / 4;
        let (along_links, by_elbow) = if is_settling { (0.2, 0.0) } else { (0.4, 0.08) };
        if !is_settling && is_polished {
            clear_arrows(problem, points);
        }
        for link in &problem.links {
            let for_label =
                if link.label.area() > 0.0 { link.label + Size::new(1.4, 1.4) } else { Size::ZERO };
            let clearance = for_label.max(Size::new(FOR_AN_ARROW, FOR_AN_ARROW));
            part(points, sizes, [link.from, link.to], clearance, along_links);
        }
        order.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
        for (at, &a) in order.iter().enumerate() {
            for &b in &order[at + 1..] {
                if points[b].x - points[a].x > largest.width + elbow + 1.0 {
                    break;
                }
                // One large node, such as a hub, brings all the others within the sweep's reach.
                let (way, need) = (points[b] - points[a], (sizes[a] + sizes[b]) / 2.0);
                if (way.x.abs() - need.width).max(way.y.abs() - need.height) > elbow + 0.1 {
                    continue;
                }
                part(points, sizes, [a, b], Size::new(elbow, elbow), by_elbow);
                part(points, sizes, [a, b], Size::new(BETWEEN_NODES, BETWEEN_NODES), 0.9);
            }
        }
        for (point, size) in points.iter_mut().zip(sizes) {
            *point = nearest_in(frame.inflate(-size.width / 2.0, -size.height / 2.0), *point);
        }
    }
}

/// No node of a ring stands among the lines. It takes what its labels need, as far as the page allows.
fn ring(problem: &LayoutGraph) -> Placed {
    let (count, node) = (problem.sizes.len() as f64, problem.largest_node().max_side());
    let on_page =
        (problem.surround.room_at(problem.legible_points()).min_side() - node) / 2.0 - FOR_AN_ARROW;
    let radius = problem.least_area().sqrt().min(on_page).max(count * (node + BETWEEN_NODES) / TAU);
    let place = |at| (Vec2::from_angle(TAU * (at as f64 / count - 0.25)) * radius).to_point();
    problem.connect((0..problem.sizes.len()).map(place)).cropped()
}

/// The places that the puzzle itself knows for its states are only scaled.
pub fn layout(problem: &LayoutGraph) -> Placed {
    if let Some(points) = problem.diagram.ideal_places() {
        return scaled(problem, &points, 1.0);
    }
    let ring = problem.is_dense().then(|| ring(problem));
    if let Some(ring) =
        ring.filter(|ring| problem.least_points.is_none() || problem.is_legible(ring))
    {
        return ring;
    }
    let mut points = sketch(problem);
    if problem.is_as_in_a_book {
        points = untangled(problem, points);
    }
    let page = problem.surround.room_at(9.0);
    upright(&mut points, page.height > page.width);
    problem.first_clean(|size, text| {
        let mut centres = fitted(problem, &points, size, text, MOST_STRETCH);
        spread(problem, &mut centres, size);
        problem.connect(centres)
    })
}
