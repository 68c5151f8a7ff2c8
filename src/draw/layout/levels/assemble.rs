//! Builds one layout from ordered rows: stacks, places, then one gap after another.

use kurbo::{Affine, Line, PathEl, Point, Rect, Shape, Size, Vec2};

use super::fan::Fan;
use super::rows::{Cell, Occupant, Rows, Segment};
use super::strand::{Row, Strand};
use super::{LayoutGraph, Placed, Route, Variant, gap, spread};

const TURN: Size = Size::new(1.9, 1.6);
/// How far each of two level links between the same nodes lies from the centre line.
const LEVEL_OFFSET: f64 = 0.3;

/// Returns the layout, and the sum of its blemishes.
pub fn assemble(problem: &LayoutGraph, rows: &Rows, variant: Variant) -> (Placed, f64) {
    let body = |cell: &Cell| match cell.content {
        Occupant::Node(node) => problem.rect(node, Point::ZERO),
        Occupant::Bend => Rect::ZERO,
        Occupant::Turn => Rect::from_center_size(Point::ZERO, TURN),
    };
    let bodies: Vec<_> = rows.cells.iter().map(body).collect();
    let fans = fans(problem, rows, &bodies, variant);
    let extent = |(fan, &body): (&Fan, &Rect)| fan.cover.iter().fold(body, |a, &b| a.union(b));
    let extents: Vec<_> = fans.iter().zip(&bodies).map(extent).collect();
    let centres = spread::centres(problem, rows, &extents, variant);
    let ports = spread::ports(problem, rows, &centres, &bodies);

    let mut layout = Placed::empty(problem);
    let mut pieces = vec![Route::default(); rows.segments.len()];
    let (mut above, mut y, mut blemishes) = (Row::default(), 0.0, 0.0);
    for blocks in &rows.order {
        let cells = blocks.concat();
        let placed = |cell: usize, rect: Rect| rect + Vec2::new(centres[cell], 0.0);
        let mut row = Row::default();
        for &cell in &cells {
            row.add(placed(cell, bodies[cell]), Some(cell));
            fans[cell].cover.iter().for_each(|&rect| row.add(placed(cell, rect), None));
        }
        let mut level = Vec::new();
        for pair in cells.windows(2) {
            // One or two straight links may join neighbours.
            let [left, right] = [pair[0], pair[1]].map(|cell| placed(cell, bodies[cell]));
            let cell = &rows.cells[pair[0]];
            let offset = if cell.links_to(pair[1]).count() == 1 { 0.0 } else { LEVEL_OFFSET };
            for (index, side) in cell.links_to(pair[1]).zip([-1.0, 1.0]) {
                let link = &problem.links[index];
                let line = Line::new((left.x1, side * offset), (right.x0, side * offset));
                let aside = (0.0, side * (link.label.height / 2.0 + 0.2));
                let route = Route::straight(line, aside, link.label);
                row.add(route.label, None);
                row.add(line.bounding_box().inflate(-0.3, 0.1), None);
                level.push((index, route.reversed_if(cell.content != Occupant::Node(link.from))));
            }
        }

        let segments = cells.iter().flat_map(|&cell| &rows.cells[cell].up);
        let strand = |&index: &usize| {
            let Segment { upper, lower, link, is_first, .. } = rows.segments[index];
            Strand {
                cells: [upper, lower],
                from: Point::new(ports[index][0], bodies[upper].y1),
                to: Point::new(ports[index][1], bodies[lower].y0),
                label: if is_first { problem.links[link].label } else { Size::ZERO },
                may_slant: rows.cells[upper].is_node() && rows.cells[lower].is_node(),
            }
        };
        let strands: Vec<_> = segments.clone().map(strand).collect();
        if !strands.is_empty() {
            let gap = gap::settle(&above, &row, &strands, variant.shortest_arrow);
            for (&segment, route) in segments.zip(gap.routes) {
                pieces[segment] = route.transformed(Affine::translate((0.0, y)));
            }
            y += gap.distance;
            blemishes += gap.blemishes;
        }
        for (link, route) in level {
            layout.routes[link] = route.transformed(Affine::translate((0.0, y)));
        }
        for cell in cells {
            let offset = Vec2::new(centres[cell], y);
            if let Occupant::Node(node) = rows.cells[cell].content {
                layout.nodes[node] = bodies[cell] + offset;
            }
            for (link, rect, route) in &fans[cell].leaves {
                layout.nodes[problem.links[*link].to] = *rect + offset;
                layout.routes[*link] = route.transformed(Affine::translate(offset));
            }
        }
        above = row;
    }
    join(rows, pieces, &mut layout.routes);
    (layout, blemishes)
}

/// Each cell's stacks. They go on the side that faces out of the row, unless a link needs it.
fn fans(problem: &LayoutGraph, rows: &Rows, bodies: &[Rect], variant: Variant) -> Vec<Fan> {
    let mut fans = vec![Fan::default(); bodies.len()];
    for blocks in &rows.order {
        for (place, block) in blocks.iter().enumerate() {
            for (within, &cell) in block.iter().enumerate() {
                let leaves = &rows.cells[cell].leaves;
                let faces_left = 2 * place + 1 < blocks.len();
                let on_left = match block.len() {
                    2.. if within == 0 => leaves.len(),
                    2.. => 0,
                    _ if blocks.len() == 1 || leaves.len() > variant.tallest_stack => {
                        (leaves.len() + usize::from(faces_left)) / 2
                    }
                    _ if faces_left => leaves.len(),
                    _ => 0,
                };
                fans[cell].add(problem, bodies[cell].size(), &leaves[..on_left], -1.0);
                fans[cell].add(problem, bodies[cell].size(), &leaves[on_left..], 1.0);
            }
        }
    }
    fans
}

/// Strings each link's segments together, from its source to its target.
fn join(rows: &Rows, pieces: Vec<Route>, routes: &mut [Route]) {
    for (segment, piece) in rows.segments.iter().zip(pieces) {
        let piece = piece.reversed_if(!segment.descends);
        let route = &mut routes[segment.link];
        if segment.is_first {
            *route = piece;
            continue;
        }
        let end = route.path.elements().last().and_then(PathEl::end_point);
        if let (Some(end), Some(&PathEl::MoveTo(next))) = (end, piece.path.elements().first())
            && rows.cells[segment.lower].content == Occupant::Turn
        {
            let dip = Vec2::new(0.0, TURN.height * 0.6);
            route.path.curve_to(end + dip, next + dip, next);
        }
        route.path.extend(piece.path.iter().skip(1));
    }
}
