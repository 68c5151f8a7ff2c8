//! What has been placed so far, indexed by where it is.

use kurbo::{Line, Point, Rect, Shape};
use rustc_hash::FxHashMap;

use super::collide::flattened;
use super::work::Work;
use super::{LayoutGraph, Link, Placed, Route};

const CELL: f64 = 2.5;
/// From an arrow's tip back to the middle of its head.
const HEAD_MIDDLE: f64 = 0.35;
/// Putting a thing in a cell takes as long as so many looks.
const STEPS_TO_ADD: usize = 20;

/// Things of one kind, each with the index of its node or link.
pub struct Index<'a, T> {
    cells: FxHashMap<(i32, i32), Vec<(usize, T)>>,
    work: &'a Work,
}

pub struct Space<'a> {
    pub nodes: Index<'a, Rect>,
    pub labels: Index<'a, Rect>,
    pub pieces: Index<'a, Line>,
    /// The middle of each arrow's head, or the like place at a plain end, and whether it is a head.
    pub ends: Index<'a, (Point, bool)>,
}

fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    // `floor` would be a call into a library, on most processors that we build for.
    let floor = |at: f64| (at as i32).saturating_sub(i32::from(at < f64::from(at as i32)));
    let [x0, y0, x1, y1] = [rect.x0, rect.y0, rect.x1, rect.y1].map(|at| floor(at / CELL));
    (x0..=x1).flat_map(move |x| (y0..=y1).map(move |y| (x, y)))
}

/// Pieces no longer than a cell, which therefore touch few.
pub fn pieces(route: &Route) -> Vec<Line> {
    let cut = |piece: Line| {
        let count = (piece.length() / CELL).ceil().max(1.0);
        let point = move |at: u32| piece.p0.lerp(piece.p1, f64::from(at) / count);
        (0..count as u32).map(move |at| Line::new(point(at), point(at + 1)))
    };
    let mut pieces = Vec::with_capacity(16);
    flattened(&route.path).for_each(|piece| pieces.extend(cut(piece)));
    pieces
}

/// The tail and the tip, each with whether it has a head.
pub fn ends(link: &Link, pieces: &[Line]) -> impl Iterator<Item = (Point, bool)> {
    let inwards =
        |piece: Line| piece.p0 + (piece.p1 - piece.p0) * (HEAD_MIDDLE / piece.length().max(1e-6));
    let tail = pieces.first().map(|&first| (inwards(first), link.two_way && !link.is_plain));
    let tip = pieces.last().map(|last| (inwards(last.reversed()), !link.is_plain));
    tail.into_iter().chain(tip)
}

impl<'a, T: Copy> Index<'a, T> {
    fn new(work: &'a Work) -> Self {
        Self { cells: FxHashMap::default(), work }
    }

    pub fn add(&mut self, owner: usize, bounds: Rect, thing: T) {
        for cell in cells(bounds) {
            self.work.add(STEPS_TO_ADD);
            self.cells.entry(cell).or_default().push((owner, thing));
        }
    }

    fn remove(&mut self, owner: usize, bounds: Rect) {
        for cell in cells(bounds) {
            if let Some(things) = self.cells.get_mut(&cell) {
                things.retain(|&(other, _)| other != owner);
            }
        }
    }

    /// All that may lie within `reach` of the box. A thing may come more than once.
    pub fn near(&self, rect: Rect, reach: f64) -> impl Iterator<Item = (usize, T)> {
        cells(rect.inflate(reach, reach))
            .flat_map(|cell| {
                let things = self.cells.get(&cell).map_or(&[][..], Vec::as_slice);
                self.work.add(1 + things.len());
                things
            })
            .copied()
    }
}

impl<'a> Space<'a> {
    pub fn of(problem: &'a LayoutGraph, layout: &Placed) -> Self {
        let work = &problem.work;
        let mut space = Self {
            nodes: Index::new(work),
            labels: Index::new(work),
            pieces: Index::new(work),
            ends: Index::new(work),
        };
        for (index, &rect) in layout.nodes.iter().enumerate() {
            space.nodes.add(index, rect, rect);
        }

        for (index, route) in layout.routes.iter().enumerate() {
            space.add_arrow(index, &problem.links[index], &pieces(route));
            if route.label.area() > 0.0 {
                space.labels.add(index, route.label, route.label);
            }
        }
        space
    }

    pub fn add_arrow(&mut self, owner: usize, link: &Link, pieces: &[Line]) {
        for &piece in pieces {
            self.pieces.add(owner, piece.bounding_box(), piece);
        }
        for end @ (at, _) in ends(link, pieces) {
            self.ends.add(owner, Rect::from_points(at, at), end);
        }
    }

    /// Whether a label in this box would lie on a node, or on the label of another link.
    pub fn is_taken(&self, link: usize, rect: Rect, reach: f64, margin: f64) -> bool {
        let covers = |other: Rect, aside: f64| {
            rect.inflate(aside, margin / 2.0).intersect(other).area() > 1e-6
        };
        self.nodes.near(rect, reach).any(|(_, node)| covers(node, margin))
            || self
                .labels
                .near(rect, reach)
                .any(|(other, label)| other != link && covers(label, 2.0 * margin))
    }

    pub fn remove_arrow(&mut self, owner: usize, link: &Link, pieces: &[Line]) {
        for piece in pieces {
            self.pieces.remove(owner, piece.bounding_box());
        }
        for (at, _) in ends(link, pieces) {
            self.ends.remove(owner, Rect::from_points(at, at));
        }
    }
}
