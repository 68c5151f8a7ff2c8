//! Places vertices so that distances in the plane follow those in the graph: pivot MDS (Brandes
//! and Pich), then sparse stress (Ortmann, Klimenta and Brandes). In a small graph every vertex is
//! a pivot. It uses only arithmetic that IEEE 754 fixes, so the result is the same on any machine.

use std::collections::BTreeSet;

use kurbo::{Point, Rect, Vec2};

use crate::graph::{Adjacency, UNREACHED};
use crate::model::Diagram;

const ALL_PIVOTS_UP_TO: usize = 400;
/// The terms that all rounds together may work through.
const BUDGET: usize = 350_000_000;
const LANES: usize = 8;

pub struct Stress {
    neighbours: Adjacency,
    pivots: Vec<u32>,
    /// A row for each vertex, with an entry for each pivot, padded to whole lanes.
    distances: Vec<f32>,
    weights: Vec<f32>,
    stride: usize,
    /// The first three principal coordinates.
    axes: [Vec<f64>; 3],
}

/// Each pivot is the vertex furthest from those before it. Returns them, and their distances.
fn choose_pivots(neighbours: &Adjacency, count: usize) -> (Vec<u32>, Vec<Vec<u32>>) {
    let mut nearest = vec![u32::MAX; neighbours.vertex_count()];
    let (mut pivots, mut rows) = (Vec::new(), Vec::new());
    while pivots.len() < count {
        let pivot =
            neighbours.vertices().rev().max_by_key(|&vertex| nearest[vertex as usize]).unwrap_or(0);
        let hops = neighbours.hops_from(&[pivot]);
        // What cannot be reached stands a little further off than anything that can.
        let beyond =
            hops.iter().filter(|&&hops| hops != UNREACHED).max().map_or(0, |most| most / 2) + 2;
        let row: Vec<_> =
            hops.iter().map(|&hops| if hops == UNREACHED { beyond } else { hops } as u32).collect();
        nearest.iter_mut().zip(&row).for_each(|(least, &hops)| *least = hops.min(*least));
        pivots.push(pivot);
        rows.push(row);
    }
    (pivots, rows)
}

fn principal_axes(rows: &[Vec<u32>]) -> [Vec<f64>; 3] {
    let count = rows[0].len();
    let mut centred: Vec<Vec<f32>> = Vec::new();
    for row in rows {
        let squares = row.iter().map(|&hops| f64::from(hops) * f64::from(hops));
        let mean = squares.clone().sum::<f64>() / count as f64;
        centred.push(squares.map(|square| (square - mean) as f32).collect());
    }
    for vertex in 0..count {
        let mean = centred.iter().map(|row| row[vertex]).sum::<f32>() / rows.len() as f32;
        centred.iter_mut().for_each(|row| row[vertex] -= mean);
    }
    // A sample of the vertices shows the axes well enough.
    let step = count.div_ceil(4_000);
    let product = |a: &[f32], b: &[f32]| {
        a.iter().zip(b).step_by(step).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>()
    };
    let gram: Vec<Vec<f64>> =
        centred.iter().map(|a| centred.iter().map(|b| product(a, b)).collect()).collect();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut random = fastrand::Rng::with_seed(1);
    let mut found: Vec<Vec<f64>> = Vec::new();
    std::array::from_fn(|_| {
        let mut vector: Vec<_> = rows.iter().map(|_| random.f64() - 0.5).collect();
        for _ in 0..60 {
            vector = gram.iter().map(|row| dot(row, &vector)).collect();
            for earlier in &found {
                let share = dot(earlier, &vector);
                vector
                    .iter_mut()
                    .zip(earlier)
                    .for_each(|(value, earlier)| *value -= share * earlier);
            }
            let length = dot(&vector, &vector).sqrt().max(1e-12);
            vector.iter_mut().for_each(|value| *value /= length);
        }
        let axis = (0..count)
            .map(|vertex| {
                centred.iter().zip(&vector).map(|(row, share)| f64::from(row[vertex]) * share).sum()
            })
            .collect();
        found.push(vector);
        axis
    })
}

/// The nearest point that lies at this distance from the other.
#[inline(always)]
fn wanted([x, y]: [f32; 2], other: [f32; 2], distance: f32) -> [f32; 2] {
    let (dx, dy) = (x - other[0], y - other[1]);
    let stretch = distance / (dx * dx + dy * dy + 1e-9).sqrt();
    [other[0] + dx * stretch, other[1] + dy * stretch]
}

/// The weighted sums of x, y and 1 over the pivots, by lane. The terms go through a buffer, since
/// only that plain loop is compiled to vector instructions.
#[inline(never)]
fn pulls(
    point: [f32; 2],
    [xs, ys]: &[Vec<f32>; 2],
    distances: &[f32],
    weights: &[f32],
) -> [[f32; LANES]; 3] {
    const BLOCK: usize = 8 * LANES;
    let mut sums = [[0.0; LANES]; 3];
    let (mut terms_x, mut terms_y) = ([0.0; BLOCK], [0.0; BLOCK]);
    for (((xs, ys), distances), weights) in xs
        .chunks(BLOCK)
        .zip(ys.chunks(BLOCK))
        .zip(distances.chunks(BLOCK))
        .zip(weights.chunks(BLOCK))
    {
        let count = weights.len().min(BLOCK);
        let (xs, ys, distances) = (&xs[..count], &ys[..count], &distances[..count]);
        for at in 0..count {
            let [x, y] = wanted(point, [xs[at], ys[at]], distances[at]);
            (terms_x[at], terms_y[at]) = (weights[at] * x, weights[at] * y);
        }
        for (sum, terms) in sums.iter_mut().zip([&terms_x[..count], &terms_y[..count], weights]) {
            for terms in terms.as_chunks::<LANES>().0 {
                *sum = std::array::from_fn(|lane| sum[lane] + terms[lane]);
            }
        }
    }
    sums
}

impl Stress {
    pub fn new(diagram: &Diagram) -> Self {
        let count = diagram.graph.node_count();
        let mut lists = vec![BTreeSet::new(); count];
        for (from, to, _) in diagram.links().filter(|(from, to, _)| from != to) {
            lists[from].insert(to as u32);
            lists[to].insert(from as u32);
        }
        let neighbours = Adjacency::from_lists(lists);
        let (pivots, rows) = choose_pivots(
            &neighbours,
            if count <= ALL_PIVOTS_UP_TO { count } else { (3_000_000 / count).clamp(40, 200) },
        );
        // A pivot stands in for the vertices of its region that are nearer to it than to the one pulled.
        let mut within: Vec<Vec<f32>> = rows
            .iter()
            .map(|row| vec![0.0; row.iter().max().map_or(1, |&most| most as usize + 1)])
            .collect();
        for vertex in 0..count {
            let (hops, pivot) = rows.iter().map(|row| row[vertex]).zip(0..).min().unwrap_or((0, 0));
            within[pivot][hops as usize] += 1.0;
        }
        for counts in &mut within {
            (1..counts.len()).for_each(|hops| counts[hops] += counts[hops - 1]);
        }
        let stride = pivots.len().next_multiple_of(LANES);
        let (mut distances, mut weights) = (vec![0.0; count * stride], vec![0.0; count * stride]);
        for vertex in 0..count {
            for (pivot, hops) in
                rows.iter().map(|row| row[vertex]).enumerate().filter(|&(_, hops)| hops > 1)
            {
                distances[vertex * stride + pivot] = hops as f32;
                weights[vertex * stride + pivot] =
                    within[pivot][hops as usize / 2] / (hops as f32 * hops as f32);
            }
        }
        Self { neighbours, axes: principal_axes(&rows), pivots, distances, weights, stride }
    }

    /// Starts from two of the three principal axes. Another `seed` may find another minimum.
    pub fn solve(&self, [first, second]: [usize; 2], seed: u64) -> Vec<Point> {
        let count = self.neighbours.vertex_count();
        let rough: Vec<_> = self.axes[first]
            .iter()
            .zip(&self.axes[second])
            .map(|(&x, &y)| Vec2::new(x, y))
            .collect();
        let (mut drawn, mut wanted) = (1e-9, 1.0);
        for (vertex, &at) in rough.iter().enumerate() {
            drawn += (at - rough[0]).hypot();
            wanted += f64::from(self.distances[vertex * self.stride]);
        }
        // The jitter parts the vertices that are alike.
        let mut random = fastrand::Rng::with_seed(seed);
        let mut jitter = || (random.f32() - 0.5) * (0.3 + seed as f32 * 0.4);
        let scaled = rough.iter().map(|&at| at * (wanted / drawn));
        let mut points: Vec<_> =
            scaled.map(|at| [at.x as f32 + jitter(), at.y as f32 + jitter()]).collect();
        let mut anchors = [vec![0.0; self.stride], vec![0.0; self.stride]];
        let mut place_of = vec![None; count];
        for (place, &pivot) in self.pivots.iter().enumerate() {
            place_of[pivot as usize] = Some(place);
            [anchors[0][place], anchors[1][place]] = points[pivot as usize];
        }
        for _ in 0..(BUDGET / (count * self.stride)).clamp(20, 200) {
            for vertex in 0..count {
                points[vertex] = self.moved(vertex, &points, &anchors);
                if let Some(place) = place_of[vertex] {
                    [anchors[0][place], anchors[1][place]] = points[vertex];
                }
            }
        }
        points.into_iter().map(|[x, y]| Point::new(x.into(), y.into())).collect()
    }

    /// The weighted mean of where each pivot and neighbour would have the vertex.
    #[inline]
    fn moved(&self, vertex: usize, points: &[[f32; 2]], anchors: &[Vec<f32>; 2]) -> [f32; 2] {
        let point = points[vertex];
        let row = vertex * self.stride..(vertex + 1) * self.stride;
        let mut sums = pulls(point, anchors, &self.distances[row.clone()], &self.weights[row]);
        for &neighbour in self.neighbours.successors(vertex as u32) {
            let [x, y] = wanted(point, points[neighbour as usize], 1.0);
            sums[0][0] += x;
            sums[1][0] += y;
            sums[2][0] += 1.0;
        }
        let [x, y, weight] = sums.map(|lanes| lanes.iter().sum::<f32>());
        if weight > 0.0 { [x / weight, y / weight] } else { point }
    }
}

pub fn bounds(points: &[Point]) -> Rect {
    points.iter().fold(Rect::from_points(points[0], points[0]), |all, &point| all.union_pt(point))
}

/// Turns the points so that their long axis runs down the page, or across it, with the start
/// first. A round figure gets the start at the top.
pub fn upright(points: &mut [Point], is_tall: bool) {
    let middle =
        points.iter().fold(Vec2::ZERO, |sum, point| sum + point.to_vec2()) / points.len() as f64;
    let [xx, xy, yy] = points
        .iter()
        .map(|point| point.to_vec2() - middle)
        .fold([0.0; 3], |[xx, xy, yy], v| [xx + v.x * v.x, xy + v.x * v.y, yy + v.y * v.y]);
    let spread = ((xx - yy) * (xx - yy) + 4.0 * xy * xy).sqrt();
    let from_start = middle - points[0].to_vec2();
    let is_round = spread < 0.12 * (xx + yy);
    let long = if xx > yy {
        Vec2::new(xx - yy + spread, 2.0 * xy)
    } else {
        Vec2::new(2.0 * xy, yy - xx + spread)
    };
    let axis = if is_round {
        from_start
    } else if long.dot(from_start) < 0.0 {
        -long
    } else {
        long
    };
    if axis.hypot() > 1e-9 {
        let axis = axis.normalize();
        for point in points {
            let (along, across) = (point.to_vec2().dot(axis), point.to_vec2().cross(axis));
            *point = if is_tall || is_round {
                Point::new(across, along)
            } else {
                Point::new(along, -across)
            };
        }
    }
}
