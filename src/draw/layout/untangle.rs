//! Takes crossings out of a small sketch, by moving one node at a time to its best place.

use kurbo::{Line, Point};

use super::LayoutGraph;
use super::collide::{crosses, point_gap};
use crate::draw::stress::bounds;

/// Every place is tried against every link, so the work grows fast.
const MOST_LINKS: usize = 40;
const ROUNDS: usize = 5;
/// The places that are tried, along each side of the sketch.
const PLACES: u32 = 20;

pub fn crossings(problem: &LayoutGraph, points: &[Point]) -> usize {
    let lines: Vec<_> = problem.lines(points).collect();
    (0..lines.len())
        .map(|at| lines[..at].iter().filter(|&&other| crosses(lines[at], other)).count())
        .sum()
}

/// Where the node suffers least from crossings, crowding, and links that are not `unit` long.
fn best_place(
    problem: &LayoutGraph,
    points: &[Point],
    node: usize,
    places: &[Point],
    unit: f64,
) -> Point {
    let (mut neighbours, mut others) = (Vec::new(), Vec::new());
    for (link, line) in problem.links.iter().zip(problem.lines(points)) {
        if link.meets(node) {
            neighbours.push(link.from + link.to - node);
        } else {
            others.push(line);
        }
    }
    let crowding = |gap: f64, wanted: f64| 25.0 * (wanted - gap / unit).max(0.0).powi(2);
    let rest = || (0..points.len()).filter(|&other| other != node);
    let mut best = (f64::INFINITY, points[node]);
    for &place in [points[node]].iter().chain(places) {
        let own = || neighbours.iter().map(|&end| (end, Line::new(place, points[end])));
        let stretch = own().map(|(_, line)| 0.4 * (line.length() / unit - 1.0).powi(2));
        let crossed = own().flat_map(|(_, line)| {
            others.iter().filter(move |&&other| crosses(line, other)).map(|_| 5.0)
        });
        let near_nodes = rest().map(|other| crowding(points[other].distance(place), 0.8));
        let near_links = others.iter().map(|&line| crowding(point_gap(line, place), 0.5));
        let in_the_way = own().flat_map(|(end, line)| {
            rest()
                .filter(move |&other| other != end)
                .map(move |other| crowding(point_gap(line, points[other]), 0.5))
        });
        // The cheapest terms come first, and rule most places out.
        let strain = stretch
            .chain(crossed)
            .chain(near_nodes)
            .chain(near_links)
            .chain(in_the_way)
            .try_fold(0.0, |sum, term| Some(sum + term).filter(|&sum| sum < best.0));
        best = strain.map_or(best, |strain| (strain, place));
    }
    best.1
}

/// The sketch stays as it is unless some crossing goes.
pub fn untangled(problem: &LayoutGraph, sketch: Vec<Point>) -> Vec<Point> {
    if problem.links.len().max(sketch.len()) > MOST_LINKS || crossings(problem, &sketch) == 0 {
        return sketch;
    }
    let unit = problem.mean_length(&sketch);
    let frame = bounds(&sketch).inflate(unit, unit);
    let step = frame.size() / f64::from(PLACES);
    let places: Vec<_> = (0..=PLACES)
        .flat_map(|column| (0..=PLACES).map(move |row| (f64::from(column), f64::from(row))))
        .map(|(column, row)| frame.origin() + (column * step.width, row * step.height))
        .collect();
    let mut points = sketch.clone();
    for node in (0..sketch.len()).cycle().take(ROUNDS * sketch.len()) {
        points[node] = best_place(problem, &points, node, &places, unit);
    }
    if crossings(problem, &points) < crossings(problem, &sketch) { points } else { sketch }
}
