//! Routes the arrows between two rows, and finds how near the rows can come.
//!
//! Arrows and labels stay between the two rows' centre lines, and nothing in a row reaches past
//! the next row's centre line, so each gap can be settled on its own.

use kurbo::{BezPath, Rect, Size, Vec2};

use super::strand::{Gap, Row, Strand, swerve};
use super::{Route, band};
use crate::draw::layout::collide::{Polyline, reach};
use crate::draw::layout::labels::along;
use crate::shape::polyline;

/// With more arrows than this, a search for room would be slow and would seldom succeed.
const MOST_STRANDS: usize = 40;
/// Blemishes, each as the share of text size that it is worth giving up to avoid it.
const BEND_BLEMISH: f64 = 0.004;
const STEP: f64 = 0.25;
/// A label is nearer to its own arrow than to any other.
const OWN_CLEARANCE: f64 = 0.24;
const OTHER_CLEARANCE: f64 = 0.34;
/// Spots this far from every other arrow are tried first.
const UNMISTAKABLE: f64 = 0.9;
const LABEL_TRIALS: usize = 2_000;

pub fn settle(upper: &Row, lower: &Row, strands: &[Strand], shortest_arrow: f64) -> Gap {
    let banded = band::route(upper, lower, strands);
    if strands.len() > MOST_STRANDS {
        return banded;
    }
    let needed = |strand: &Strand| {
        let run = (strand.to.x - strand.from.x).abs();
        strand.from.y - strand.to.y + shortest_arrow.max((run / 4.5).min(run.sqrt()))
    };
    let nearest = strands.iter().map(needed).fold(upper.bottom.max(-lower.top) + 0.3, f64::max);
    let distances =
        (0..).map(|step| nearest + STEP * f64::from(step) * (1.0 + f64::from(step) / 16.0));
    let mut distances = distances.take_while(|&distance| distance < banded.distance + 4.0);
    distances.find_map(|distance| route(upper, lower, strands, distance)).unwrap_or(banded)
}

fn route(upper: &Row, lower: &Row, strands: &[Strand], distance: f64) -> Option<Gap> {
    let down = Vec2::new(0.0, distance);
    let mut boxes: Vec<_> = lower.boxes.iter().map(|&(rect, cell)| (rect + down, cell)).collect();
    let touches_lower = |(rect, _): &(Rect, _)| {
        boxes.iter().any(|(other, _)| rect.inflate(0.4, 0.4).overlaps(*other))
    };
    if upper.bottom + 0.4 > distance + lower.top && upper.boxes.iter().any(touches_lower) {
        return None;
    }
    boxes.extend(&upper.boxes);
    let (mut routes, mut lines, mut bent) = (Vec::new(), Vec::new(), 0.0);
    for strand in strands {
        let is_clear = |(line, _): &(Polyline, BezPath)| {
            boxes.iter().all(|(rect, cell)| {
                cell.is_some_and(|cell| strand.cells.contains(&cell))
                    || !line.meets(rect.inflate(0.25, 0.25))
            })
        };
        let shapes = shapes(strand, down, upper.bottom + 0.1, distance + lower.top - 0.1);
        let (line, path) = shapes.map(|path| (Polyline::new(&path), path)).find(is_clear)?;
        bent += f64::from(strand.may_slant && line.pieces.len() > 1);
        routes.push(Route { path, label: Rect::ZERO });
        lines.push(line);
    }
    let mut spots = Vec::new();
    for (index, strand) in strands.iter().enumerate() {
        let is_near = |spot: &Rect, other: usize, clearance: f64| {
            lines[other].meets(spot.inflate(clearance, clearance * 0.6))
        };
        let near_another = |spot: &Rect, clearance| {
            (0..lines.len()).any(|other| other != index && is_near(spot, other, clearance))
        };
        let is_free = |spot: &Rect| {
            spot.y0 > 0.2
                && spot.y1 < distance - 0.2
                && boxes.iter().all(|(rect, _)| !spot.inflate(0.25, 0.12).overlaps(*rect))
                && !near_another(spot, OTHER_CLEARANCE)
                && !is_near(spot, index, OWN_CLEARANCE * 0.6)
        };
        if strand.label.area() > 0.0 {
            let mut free: Vec<_> =
                label_spots(&lines[index], strand.label).filter(is_free).collect();
            free.sort_by_cached_key(|spot| near_another(spot, UNMISTAKABLE));
            free.first()?;
            spots.push((index, free));
        }
    }
    spots.sort_by_key(|(_, free)| free.len());

    for ((index, _), spot) in spots.iter().zip(choose(&spots)?) {
        routes[*index].label = spot;
    }
    Some(Gap { distance, routes, blemishes: bent * BEND_BLEMISH })
}

/// The ways to draw a strand, plainest first. The last keeps out of both rows altogether.
fn shapes(
    strand: &Strand,
    down: Vec2,
    below_upper: f64,
    above_lower: f64,
) -> impl Iterator<Item = BezPath> {
    let (from, to) = (strand.from, strand.to + down);
    let straight = strand.may_slant.then(|| polyline(&[from, to]));
    let halfway = ((from.y + below_upper) / 2.0, (to.y + above_lower) / 2.0);
    let turns = [
        (from.y, to.y),
        (halfway.0, to.y),
        (from.y, halfway.1),
        halfway,
        (below_upper, to.y),
        (from.y, above_lower),
        (below_upper, above_lower),
    ];
    let has_room =
        move |(leave, arrive): &(f64, f64)| arrive - leave > ((to.x - from.x).abs() / 7.0).max(0.8);
    let curved = turns.into_iter().filter(has_room);
    straight.into_iter().chain(curved.map(move |(leave, arrive)| swerve(from, leave, arrive, to)))
}

/// Places beside a line, from its middle outwards.
fn label_spots(line: &Polyline, label: Size) -> impl Iterator<Item = Rect> {
    let shares = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.11, 0.89];
    shares.into_iter().flat_map(move |share| {
        let (at, normal) = along(&line.pieces, share);
        let normal = -normal;
        // Text has blank space above and below it, but none at its ends.
        let aside =
            normal * (reach(label, normal) + OWN_CLEARANCE * (0.75 + 0.9 * normal.x.powi(4)));
        let upper_side = if normal.y > 0.05 { -aside } else { aside };
        [upper_side, -upper_side].map(|aside| Rect::from_center_size(at + aside, label))
    })
}

/// One spot for each label, with no two touching, by bounded backtracking.
fn choose(spots: &[(usize, Vec<Rect>)]) -> Option<Vec<Rect>> {
    let (mut chosen, mut next): (Vec<(usize, Rect)>, usize) = (Vec::new(), 0);
    for _ in 0..LABEL_TRIALS {
        let Some((_, free)) = spots.get(chosen.len()) else {
            return Some(chosen.into_iter().map(|(_, spot)| spot).collect());
        };
        let is_clear = |&at: &usize| {
            chosen.iter().all(|(_, other)| !free[at].inflate(0.5, 0.05).overlaps(*other))
        };
        if let Some(at) = (next..free.len()).find(is_clear) {
            chosen.push((at, free[at]));
            next = 0;
        } else {
            next = chosen.pop()?.0 + 1;
        }
    }
    None
}
