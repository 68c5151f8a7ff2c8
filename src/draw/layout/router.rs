//! Routes arrows between nodes that already stand: straight where that is clear, and otherwise
//! shifted or bowed as little as will do.

use kurbo::{Line, ParamCurve, Point, QuadBez, Rect, Shape};

use super::audit::HEADS_APART;
use super::collide::{crosses, gap, length, piece_meets, point_gap};
use super::space::{Space, ends, pieces};
use super::{LayoutGraph, Link, Placed, Route};
use crate::draw::node::corner_radius;

/// How far an arrow aims past the middle of its two nodes, in shares of their reach.
const SHIFTS: [[f64; 2]; 11] = [
    [0.0, 0.0],
    [0.4, 0.4],
    [-0.4, -0.4],
    [0.0, 0.6],
    [0.0, -0.6],
    [0.6, 0.0],
    [-0.6, 0.0],
    [0.8, 0.8],
    [-0.8, -0.8],
    [0.7, -0.7],
    [-0.7, 0.7],
];
/// How far it bows, in labels and in shares of its length.
const BOWS: [[f64; 2]; 7] =
    [[0.0, 0.0], [0.7, 0.03], [1.5, 0.05], [2.0, 0.1], [2.3, 0.17], [2.6, 0.26], [3.2, 0.38]];
/// What lies further from an arrow does not trouble it.
const CLEARANCE: f64 = 0.45;
const SHORTEST_SHAFT: f64 = 0.3;
/// A plain line ends under its node, so that no gap shows at a corner.
const TUCK: f64 = 0.15;
/// In a given graph, a bow costs more than many crossings, and less than touching a node.
const SHUNNED_BOW: f64 = 15.0;

/// The outline that an arrow ends at.
fn outline(nodes: &[Rect], node: usize, link: &Link) -> kurbo::RoundedRect {
    let rect = nodes[node].inset(if link.is_plain { -TUCK } else { 0.0 });
    rect.to_rounded_rect(corner_radius(rect, node == 0))
}

fn candidate(nodes: &[Rect], link: &Link, shifts: [f64; 2], bow: f64) -> Route {
    let [from, to] = [link.from, link.to].map(|node| nodes[node]);
    let normal =
        ((to.center() - from.center()) / from.center().distance(to.center()).max(1e-6)).turn_90();
    let aim = |rect: Rect, shift: f64| {
        let reach = (rect.width() / normal.x.abs().max(1e-6))
            .min(rect.height() / normal.y.abs().max(1e-6))
            / 2.0;
        rect.center() + normal * (shift * reach)
    };
    let (start, end) = (aim(from, shifts[0]), aim(to, shifts[1]));
    let curve = QuadBez::new(start, start.midpoint(end) + normal * (2.0 * bow), end);
    // Bisects for both ends at once and without a branch, since this is the router's inner loop.
    let [tail, tip] = [link.from, link.to].map(|node| outline(nodes, node, link));
    let (mut leaves, mut arrives, mut step) = (0.0, 1.0, 0.5);
    for _ in 0..18 {
        leaves += step * f64::from(tail.winding(curve.eval(leaves + step)));
        arrives -= step * f64::from(tip.winding(curve.eval(arrives - step)));
        step /= 2.0;
    }
    let visible = curve.subsegment(leaves..arrives);
    let path = if bow == 0.0 {
        Line::new(visible.p0, visible.p2).to_path(0.1)
    } else {
        visible.to_path(0.1)
    };
    Route { path, label: Rect::ZERO }
}

/// What it costs that a piece of an arrow runs through a node, or close by it.
fn grazing(space: &Space, link: &Link, piece: Line) -> f64 {
    let reach = piece.bounding_box().inflate(CLEARANCE, CLEARANCE);
    let mut nearest = CLEARANCE;
    space.nodes.near(reach, 0.0).for_each(|(node, rect)| {
        if link.meets(node) {
            if piece_meets(piece, rect.inset(-0.6)) {
                nearest = 0.0;
            }
        } else if reach.overlaps(rect) {
            nearest = nearest.min(gap(piece, rect));
        }
    });
    if nearest < 0.05 { 200.0 } else { 14.0 * (CLEARANCE - nearest) }
}

/// What it costs that it crosses another arrow, or runs along one.
fn tangling(space: &Space, piece: Line) -> f64 {
    let (length, way) = (piece.length(), piece.p1 - piece.p0);
    let (mut is_crossed, mut is_shadowed) = (false, false);
    space.pieces.near(piece.bounding_box(), CLEARANCE).any(|(_, line)| {
        is_crossed = is_crossed || crosses(piece, line);
        is_shadowed = is_shadowed
            || (way.cross(line.p1 - line.p0).abs() < 0.22 * length * line.length()
                && point_gap(line, piece.midpoint()) < 0.42);
        is_crossed && is_shadowed
    });
    f64::from(is_crossed) * 0.45 + f64::from(is_shadowed) * 1.6 * length
}

/// What is wrong with an arrow along these pieces. It gives up past `enough`.
fn trouble(space: &Space, link: &Link, own: &[Line], enough: f64, is_hasty: bool) -> f64 {
    let heads = if link.is_plain { 0.0 } else { 0.65 * (1.0 + f64::from(link.two_way)) };
    let mut sum = if length(own) < heads + SHORTEST_SHAFT { 6.0 } else { 0.0 };
    for (end, has_head) in ends(link, own) {
        for (_, (at, is_head)) in space.ends.near(Rect::from_points(end, end), 0.7) {
            let apart = at.distance(end);
            if has_head && is_head && apart < HEADS_APART + 0.04 {
                sum += 60.0;
            } else if (has_head || is_head) && apart < 0.62 {
                sum += 12.0 * (0.7 - apart);
            }
        }
    }
    // Nodes are fewer than arrows and cost more, so they rule most routes out sooner.
    let (mut least, mut grazes) = (sum, Vec::with_capacity(own.len()));
    for &piece in own {
        if least >= enough {
            return f64::INFINITY;
        }
        let graze = grazing(space, link, piece);
        least += graze;
        grazes.push(graze);
    }
    for (&piece, graze) in own.iter().zip(grazes) {
        if least >= enough {
            return f64::INFINITY;
        }
        let tangle = if is_hasty { 0.0 } else { tangling(space, piece) };
        least += tangle;
        sum = sum + graze + tangle;
    }
    sum
}

/// In a mesh, or once the work is spent, an arrow only bows to get round nodes and the ends of other arrows.
fn best_route(
    problem: &LayoutGraph,
    space: &Space,
    nodes: &[Rect],
    link: &Link,
    middle: Point,
) -> Route {
    let is_hasty = problem.work.is_spent() || problem.is_mesh();
    let bow_price = if problem.is_as_in_a_book { SHUNNED_BOW } else { 0.9 };
    let [from, to] = [link.from, link.to].map(|node| nodes[node].center());
    // Other things being equal, an arrow bows away from the middle of the figure.
    let outwards =
        if (to - from).turn_90().dot(from.midpoint(to) - middle) < 0.0 { -1.0 } else { 1.0 };
    let mut best = (f64::INFINITY, Route::default());
    for ([fixed, share], rank) in BOWS.into_iter().zip(0..) {
        for &(side, bias) in &[(outwards, 0.0), (-outwards, 0.3)][..if rank == 0 { 1 } else { 2 }] {
            for &shifts in &SHIFTS[..if is_hasty { 1 } else { SHIFTS.len() }] {
                let price = f64::from(rank) * 0.8
                    + f64::from(rank > 0) * bow_price
                    + bias
                    + 0.5 * (shifts[0].abs() + shifts[1].abs());
                if price >= best.0 {
                    continue;
                }
                let bow = side * (fixed + share * from.distance(to)) * 0.6;
                let route = candidate(nodes, link, shifts, bow);
                let price = price + trouble(space, link, &pieces(&route), best.0 - price, is_hasty);
                if price < best.0 {
                    best = (price, route);
                }
            }
        }
    }
    best.1
}

pub fn route(problem: &LayoutGraph, layout: &mut Placed) {
    let nodes = &layout.nodes;
    let middle = nodes.iter().copied().reduce(|a, b| a.union(b)).unwrap_or_default().center();
    let mut order: Vec<_> = (0..problem.links.len()).collect();
    order.sort_by_key(|&index| {
        let Link { from, to, is_marked, .. } = problem.links[index];
        (!is_marked, (nodes[from].center().distance(nodes[to].center()) * 10.0) as u64)
    });
    let mut space = Space::of(problem, layout);
    // The second time, each arrow sees all the others.
    for pass in 0..if order.len() > super::MOST_LINKS_TO_MEND { 1 } else { 2 } {
        for &index in &order {
            if pass > 0 && problem.work.is_spent() {
                break;
            }
            let (link, route) = (&problem.links[index], &mut layout.routes[index]);
            space.remove_arrow(index, link, &pieces(route));
            *route = best_route(problem, &space, nodes, link, middle);
            space.add_arrow(index, link, &pieces(route));
        }
    }
}
