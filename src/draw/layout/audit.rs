//! Finds what makes a layout hard to read.

use kurbo::{Line, Rect, Shape};
use rustc_hash::FxHashSet;

use super::collide::{crosses, length, piece_meets, point_gap};
use super::space::{Space, ends, pieces};
use super::{LayoutGraph, Placed, labels};

/// Two heads whose middles are nearer than this run into each other.
pub const HEADS_APART: f64 = 0.42;
/// A shorter line is easily missed, when no head draws the eye to it.
const SHORTEST_PLAIN_LINE: f64 = 1.5;
/// Crossings only rank layouts, so in a thicket of arrows not all are counted.
const STEPS_TO_COUNT_CROSSINGS: usize = 2_000_000;

#[derive(Clone, Default)]
pub struct Audit {
    /// Overlapping nodes, arrows through nodes, piled heads and stubs, each by how much it misleads.
    pub clashes: usize,
    /// The links whose labels are covered, or as near to another arrow as to their own.
    pub unclear_labels: Vec<usize>,
    pub crossings: usize,
    /// The links that are not straight, in a given graph.
    pub bends: usize,
}

fn is_bent(pieces: &[Line]) -> bool {
    let [first, .., last] = pieces else {
        return false;
    };
    let chord = Line::new(first.p0, last.p1);
    pieces.iter().any(|piece| point_gap(chord, piece.p1) > 0.05)
}

impl Placed {
    pub(super) fn audited(self, problem: &LayoutGraph) -> Self {
        let space = Space::of(problem, &self);
        let mut audit = Audit::default();
        for (index, &rect) in self.nodes.iter().enumerate() {
            let overlaps = |(other, box_)| other < index && rect.inflate(0.1, 0.1).overlaps(box_);
            audit.clashes += 10 * usize::from(space.nodes.near(rect, 0.1).any(overlaps));
        }
        let enough = problem.work.done().saturating_add(STEPS_TO_COUNT_CROSSINGS);
        for (index, (link, route)) in problem.links.iter().zip(&self.routes).enumerate() {
            let own = pieces(route);
            let (mut crossed, mut is_through) = (FxHashSet::default(), false);
            for &piece in &own {
                for (node, rect) in space.nodes.near(piece.bounding_box(), 0.0) {
                    is_through |=
                        piece_meets(piece, rect.inset(if link.meets(node) { -0.6 } else { -0.01 }));
                }
                if problem.work.done() <= enough {
                    let near = space.pieces.near(piece.bounding_box(), 0.0);
                    let crossing =
                        near.filter(|&(other, line)| other < index && crosses(piece, line));
                    crossed.extend(crossing.map(|(other, _)| other));
                }
            }
            for (head, _) in ends(link, &own).filter(|&(_, is_head)| is_head) {
                let mut near = space.ends.near(Rect::from_points(head, head), HEADS_APART);
                audit.clashes += usize::from(near.any(|(other, (at, is_head))| {
                    is_head && other < index && at.distance(head) < HEADS_APART
                }));
            }
            audit.clashes += usize::from(link.is_plain && length(&own) < SHORTEST_PLAIN_LINE);
            audit.bends += usize::from(problem.is_as_in_a_book && is_bent(&own));
            audit.crossings += crossed.len();
            audit.clashes += 3 * usize::from(is_through);
            if route.label.area() > 0.0
                && labels::doubt(&space, index, &own, route.label, 0.0).is_none()
            {
                audit.unclear_labels.push(index);
            }
        }
        Self { audit, ..self }
    }
}
