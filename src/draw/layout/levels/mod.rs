//! Places nodes in rows by their distance from the start, and routes arrows and labels between.
//!
//! Everything here grows downwards; a figure that grows to the right is mirrored in its diagonal
//! before and after. A small graph is laid out in several ways, and the one that gives the largest
//! text on the page is kept.

mod assemble;
mod band;
mod fan;
mod folded;
mod gap;
mod isotonic;
mod order;
mod rows;
mod spread;
mod strand;

use kurbo::{Affine, Point, Size};

use crate::error::Result;
pub use folded::{Folded, MANY_LINKS};
use rows::Rows;

use super::{LayoutGraph, Placed, Route};

/// One way to lay a graph out.
#[derive(Clone, Copy)]
struct Variant {
    /// The least room between two nodes of a row.
    spacing: f64,
    /// More leaves than this are shared between both sides of their parent.
    tallest_stack: usize,
    /// Whether the marked path is one straight line.
    straight: bool,
    /// The least room between two nodes that an arrow joins across a gap.
    shortest_arrow: f64,
}

const USUAL: Variant =
    Variant { spacing: 1.6, tallest_stack: 3, straight: false, shortest_arrow: 2.3 };
/// Longer arrows run straighter; the shortest has room for two heads and little else.
const OTHER_ARROWS: [f64; 3] = [3.3, 4.5, 1.75];

/// Larger text than this, in points, is worth no ugliness.
const AMPLE: f64 = 10.5;
/// Graphs with more pieces of arrow than this fit no page, so one way to lay them out will do.
const MOST_SEGMENTS_TO_VARY: usize = 250;

const MIRROR: Affine = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);

fn mirrored(size: Size) -> Size {
    Size::new(size.height, size.width)
}

impl Placed {
    /// Puts the nodes that no link reaches in a grid below the rest.
    fn with_loose_nodes(mut self, problem: &LayoutGraph) -> Self {
        let loose: Vec<_> =
            (0..self.nodes.len()).filter(|&node| self.nodes[node].is_zero_area()).collect();
        if loose.is_empty() {
            return self;
        }
        let cell = loose.iter().map(|&node| problem.sizes[node]).fold(Size::ZERO, Size::max)
            + Size::new(0.7, 0.6);
        let width = self.size.width.max((cell.area() * loose.len() as f64).sqrt());
        let columns = ((width / cell.width) as usize).clamp(1, loose.len());
        let corner = Point::new(
            (self.size.width - cell.width * columns as f64) / 2.0,
            self.size.height + 1.0,
        );
        for (index, &node) in loose.iter().enumerate() {
            let (column, row) = ((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5);
            let centre = corner + (column * cell.width, row * cell.height);
            self.nodes[node] = problem.rect(node, centre);
        }
        self.cropped()
    }
}

fn variants(rows: &Rows) -> Vec<Variant> {
    let has_leaves = rows.cells.iter().any(|cell| cell.leaves.len() > 1);
    let stacks: &[usize] = if has_leaves { &[2, 1, 3, 4, 6] } else { &[2] };
    let mut all = Vec::new();
    for straight in [true, false] {
        for spacing in [3.0, 4.5, 2.0, 1.0] {
            for &tallest_stack in stacks {
                all.push(Variant { spacing, tallest_stack, straight, ..USUAL });
            }
        }
    }
    all
}

pub fn layout(mut problem: LayoutGraph, rightwards: bool) -> Result<Placed> {
    if rightwards {
        problem.sizes.iter_mut().for_each(|size| *size = mirrored(*size));
        problem.links.iter_mut().for_each(|link| link.label = mirrored(link.label));
    }
    let upright = |size| if rightwards { mirrored(size) } else { size };
    let mut best = (f64::MIN, Placed::empty(&problem));
    let mut consider = |layout: Placed, blemishes: f64| {
        let layout = layout.cropped().with_loose_nodes(&problem);
        let merit = problem.surround.label_points(upright(layout.size)).min(AMPLE).ln() - blemishes;
        let is_better = merit > best.0 + 0.004;
        if is_better {
            best = (merit, layout);
        }
        is_better
    };
    if let Some(folded) = Folded::of(&problem) {
        for columns in 1..=problem.sizes.len().min(80) {
            consider(folded.fold(&problem, columns), 0.0);
        }
    } else {
        let mut rows = Rows::new(&problem)?;
        order::reduce_crossings(&mut rows);
        let mut improves = |variant: &Variant| {
            let (layout, blemishes) = assemble::assemble(&problem, &rows, *variant);
            let crooked = if variant.straight { 0.0 } else { 0.03 };
            let cramped = if variant.shortest_arrow < USUAL.shortest_arrow { 0.03 } else { 0.0 };
            consider(layout, blemishes + crooked + cramped)
        };
        if rows.segments.len() > MOST_SEGMENTS_TO_VARY {
            improves(&USUAL);
        } else if let Some(chosen) =
            variants(&rows).into_iter().filter(&mut improves).reduce(|_, better| better)
        {
            for shortest_arrow in OTHER_ARROWS {
                improves(&Variant { shortest_arrow, ..chosen });
            }
        }
    }
    let mut layout = best.1;
    if rightwards {
        layout.transform(MIRROR);
        layout.size = mirrored(layout.size);
    }
    Ok(layout)
}
