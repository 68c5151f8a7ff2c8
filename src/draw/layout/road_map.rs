//! Places nodes at their own positions, as on a road map.

use std::f64::consts::TAU;

use kurbo::{Line, Point, Vec2};

use super::free::scaled;
use super::{LayoutGraph, Placed};
use crate::model::Spot;

/// Nodes nearer than this share of a usual link are at one position: no scale would part them.
const SAME_POSITION: f64 = 0.15;

/// The median length of the links that have one.
fn usual_length(problem: &LayoutGraph, points: &[Point]) -> f64 {
    let mut lengths: Vec<_> =
        problem.lines(points).map(Line::length).filter(|&length| length > 0.0).collect();
    lengths.sort_by(f64::total_cmp);
    lengths.get(lengths.len() / 2).copied().unwrap_or(1.0)
}

/// The sets of several nodes that lie within `reach` of the leftmost of them.
fn crowds(points: &[Point], reach: f64) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    let mut crowds: Vec<Vec<usize>> = Vec::new();
    for node in order {
        let near = crowds
            .iter_mut()
            .rev()
            .take_while(|crowd| points[node].x - points[crowd[0]].x < reach)
            .find(|crowd| points[node].distance(points[crowd[0]]) < reach);
        match near {
            Some(crowd) => crowd.push(node),
            None => crowds.push(vec![node]),
        }
    }
    crowds.retain(|crowd| crowd.len() > 1);
    crowds
}

/// Stands the nodes of one position in a ring around it, each on the side of its neighbours.
fn told_apart(problem: &LayoutGraph, points: &[Point]) -> Vec<Point> {
    let usual = usual_length(problem, points);
    let reach = usual * SAME_POSITION;
    let pull = |(node, links): (usize, Vec<(usize, usize)>)| {
        links.iter().fold(Vec2::ZERO, |sum, &(_, end)| sum + (points[end] - points[node])).atan2()
    };
    let pulls: Vec<_> = problem.around().into_iter().enumerate().map(pull).collect();
    let mut apart = points.to_vec();
    for mut crowd in crowds(points, reach) {
        let centre = points[crowd[0]];
        let clearing = points
            .iter()
            .map(|point| point.distance(centre))
            .filter(|&distance| distance >= reach)
            .fold(usual, f64::min);
        crowd.sort_by(|&a, &b| pulls[a].total_cmp(&pulls[b]));
        for (rank, &node) in crowd.iter().enumerate() {
            let angle = pulls[crowd[0]] + TAU * rank as f64 / crowd.len() as f64;
            apart[node] = centre + Vec2::from_angle(angle) * (clearing / 3.0);
        }
    }
    apart
}

/// The map keeps its proportions, unless it could then not be read.
pub fn layout(problem: &LayoutGraph, spots: &[Spot]) -> Placed {
    let points: Vec<_> = spots.iter().map(|spot| Point::new(spot.at[0], -spot.at[1])).collect();
    let points = told_apart(problem, &points);
    let stretched = |most| scaled(problem, &points, most);
    [1.0, 1.4]
        .into_iter()
        .map(stretched)
        .find(|placed| problem.is_readable(placed))
        .unwrap_or_else(|| stretched(2.0))
}
