//! Places the cells along their rows, and the ends of arrows along each node.

use kurbo::Rect;

use super::isotonic::{Target, settle};
use super::rows::{Occupant, Rows, Segment};
use super::{LayoutGraph, Variant};

const ROUNDS: usize = 40;
/// A weight that nothing else outpulls.
const FIXED: f64 = 1e7;
const PORT_SPACING: f64 = 0.7;

/// The centre of each cell. `extents` are their boxes with their stacks, around their centres.
pub fn centres(problem: &LayoutGraph, rows: &Rows, extents: &[Rect], variant: Variant) -> Vec<f64> {
    let is_node = |cell: usize| rows.cells[cell].is_node();
    let is_marked = |segment: &Segment| problem.links[segment.link].is_marked;
    let distance = |left: usize, right: usize| {
        let joining = rows.cells[left].links_to(right);
        let label = joining.map(|link| problem.links[link].label.width + 1.7).fold(0.0, f64::max);
        let has_stack = |cell: usize| !rows.cells[cell].leaves.is_empty();
        let room = match (is_node(left), is_node(right)) {
            (true, true) if has_stack(left) || has_stack(right) => variant.spacing.min(1.5),
            (true, true) => variant.spacing,
            (false, false) => 0.4 + variant.spacing * 0.25,
            _ => 0.6 + variant.spacing * 0.3,
        };
        // A long link's label stands near its first bend.
        let beside_bend =
            rows.segments_at(left).filter(|segment| segment.is_first && !is_node(left));
        let label = beside_bend
            .map(|segment| problem.links[segment.link].label.width + 1.0)
            .fold(label, f64::max);
        extents[left].x1 + room.max(label) - extents[right].x0
    };
    let spaced = |cells: Vec<usize>| -> Vec<_> {
        let rest = cells.windows(2).map(|pair| (pair[1], distance(pair[0], pair[1])));
        [(cells[0], 0.0)].into_iter().chain(rest).collect()
    };
    let lines: Vec<_> = rows.order.iter().map(|row| spaced(row.concat())).collect();
    let on_path = |cell: usize| rows.segments_at(cell).any(is_marked);
    let is_straight = variant.straight
        && lines.iter().all(|line| line.iter().filter(|(cell, _)| on_path(*cell)).count() <= 1);
    let pinned: Vec<_> = (0..rows.cells.len()).map(|cell| is_straight && on_path(cell)).collect();

    let mut centres = vec![0.0; rows.cells.len()];
    for round in 0..ROUNDS {
        for step in 0..lines.len() {
            let line = &lines[if round % 2 == 0 { lines.len() - 1 - step } else { step }];
            let places = settle(line.iter().map(|&(cell, after)| {
                // A slight pull to the middle keeps a long graph from drifting sideways.
                let (mut sum, mut weight) = (0.0, if pinned[cell] { FIXED } else { 0.002 });
                for segment @ &Segment { upper, lower, .. } in rows.segments_at(cell) {
                    let pull = if is_marked(segment) || !(is_node(upper) || is_node(lower)) {
                        3.0
                    } else {
                        1.0
                    };
                    sum += pull * centres[upper + lower - cell];
                    weight += pull;
                }
                Target { at: sum / weight, weight, after }
            }));
            for (&(cell, _), place) in line.iter().zip(places) {
                centres[cell] = place;
            }
        }
    }
    centres
}

/// Where each segment meets its upper and its lower cell.
pub fn ports(
    problem: &LayoutGraph,
    rows: &Rows,
    centres: &[f64],
    bodies: &[Rect],
) -> Vec<[f64; 2]> {
    let mut ports = vec![[0.0; 2]; rows.segments.len()];
    for (index, cell) in rows.cells.iter().enumerate() {
        let (centre, body) = (centres[index], bodies[index]);
        // The start is a pill, whose straight part is shorter.
        let corner = if index == 0 { body.height().min(body.width()) * 0.36 } else { 0.3 };
        let reach = (body.x1 - corner).max(0.0);
        for (end, segments) in [&cell.down, &cell.up].into_iter().enumerate() {
            let other = |segment: usize| {
                centres[rows.segments[segment].upper + rows.segments[segment].lower - index]
            };
            let mut segments = segments.clone();
            segments.sort_by(|&a, &b| other(a).total_cmp(&other(b)));
            let gaps = segments.len().saturating_sub(1).max(1) as f64;
            let after = if cell.content == Occupant::Turn {
                2.0 * reach
            } else {
                PORT_SPACING.min(2.0 * reach / gaps)
            };
            let places = settle(segments.iter().map(|&segment| {
                let lean = (other(segment) - centre) * 0.16 * body.width().max(3.0) / 3.0;
                let weight =
                    if problem.links[rows.segments[segment].link].is_marked { 1e3 } else { 1.0 };
                Target { at: lean.clamp(-reach, reach), weight, after }
            }));
            for (rank, (&segment, place)) in segments.iter().zip(places).enumerate() {
                let (before, behind) =
                    (rank as f64 * after, (segments.len() - 1 - rank) as f64 * after);
                ports[segment][end] = centre + place.max(before - reach).min(reach - behind);
            }
        }
    }
    ports
}
