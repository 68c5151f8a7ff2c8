//! A chain or a star, whose rows would be one long line, folded into columns.

use kurbo::{Line, Point, Rect, Size};

use super::{LayoutGraph, Placed, Route};
use crate::shape::polyline;

/// With more links than this, no other layout of these shapes is as large and as clear.
pub const MANY_LINKS: usize = 40;

pub struct Folded {
    /// An end of the chain, or the hub of the star.
    first: usize,
    /// Each of the other nodes, after the link that leads to it.
    rest: Vec<(usize, usize)>,
    is_star: bool,
}

impl Folded {
    pub fn of(problem: &LayoutGraph) -> Option<Self> {
        let (links, mut around) = (&problem.links, problem.around());
        let is_long = links.len() > MANY_LINKS;
        let is_tree = around.iter().filter(|own| !own.is_empty()).count() == links.len() + 1;
        // Lines that share a trunk cannot each show a head at the hub.
        let may_share = is_long && links.iter().all(|link| link.is_plain || !link.two_way);
        if let Some(first) = around.iter().position(|own| may_share && own.len() == links.len()) {
            return is_tree.then(|| Self { first, rest: around.swap_remove(first), is_star: true });
        }
        let first = around.iter().position(|own| is_tree && own.len() == 1)?;
        let onward = |&(link, node): &(usize, usize)| match around[node][..] {
            [a, b] => Some(if a.0 == link { b } else { a }),
            _ => None,
        };
        let rest: Vec<_> = std::iter::successors(Some(around[first][0]), onward).collect();
        let suits = is_long || (first == 0 && !problem.may_stack(rest.last()?.1));
        (suits && rest.len() == links.len()).then_some(Self { first, rest, is_star: false })
    }

    /// A chain runs down and up the columns in turn. A star's leaves branch from a trunk beside each.
    pub fn fold(&self, problem: &LayoutGraph, columns: usize) -> Placed {
        let (node, label) = (problem.largest_node(), problem.largest_label());
        let least = if self.rest.len() > MANY_LINKS { (1.7, 1.7) } else { (2.4, 2.2) };
        let gap = if self.is_star {
            Size::new(label.width + 2.4, (label.height - 0.8).max(0.5))
        } else {
            (label + Size::new(1.6, 1.2)).max(least.into())
        };
        let pitch = node + gap;
        let per_column = (self.rest.len() + usize::from(!self.is_star)).div_ceil(columns);
        let place = |step: usize| {
            let (column, row) = (step / per_column, step % per_column);
            let row =
                if self.is_star || column.is_multiple_of(2) { row } else { per_column - 1 - row };
            Point::new(column as f64 * pitch.width, row as f64 * pitch.height)
        };
        let mut layout = Placed::empty(problem);
        let above = Point::new(place(self.rest.len() - 1).x / 2.0, -node.height - 2.4);
        let mut from = self.first;
        layout.nodes[from] = problem.rect(from, if self.is_star { above } else { Point::ZERO });
        for (step, &(index, next)) in self.rest.iter().enumerate() {
            let link = &problem.links[index];
            let to = problem.rect(next, place(step + usize::from(!self.is_star)));
            let route = if self.is_star {
                branch(layout.nodes[from], to, node.width / 2.0 + gap.width - 0.7, link.label)
            } else {
                onward(layout.nodes[from], to, link.label, (step / per_column).is_multiple_of(2))
            };
            (layout.nodes[next], layout.routes[index]) = (to, route.reversed_if(link.to != next));
            from = if self.is_star { from } else { next };
        }
        layout
    }
}

/// By way of a trunk that runs `aside` of the leaf's centre.
fn branch(hub: Rect, leaf: Rect, aside: f64, label: Size) -> Route {
    let (x, y, bar, trunk) =
        (hub.center().x, leaf.center().y, hub.y1 + 1.2, leaf.center().x - aside);
    let path = polyline(&[(x, hub.y1), (x, bar), (trunk, bar), (trunk, y), (leaf.x0, y)]);
    Route { path, label: Rect::from_origin_size((trunk + 0.5, y - label.height - 0.1), label) }
}

fn onward(from: Rect, to: Rect, label: Size, runs_down: bool) -> Route {
    let Point { x, y } = from.center();
    let side = if runs_down { 1.0 } else { -1.0 };
    let (line, aside) = if to.x0 > from.x1 {
        // The label goes on the outside of the turn.
        (Line::new((from.x1, y), (to.x0, y)), (0.0, side * (label.height / 2.0 + 0.35)))
    } else {
        let (start, end) = if runs_down { (from.y1, to.y0) } else { (from.y0, to.y1) };
        (Line::new((x, start), (x, end)), (label.width / 2.0 + 0.45, 0.0))
    };
    Route::straight(line, aside, label)
}
