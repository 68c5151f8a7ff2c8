//! The search for a vertex order with a narrow frontier. The count's work grows exponentially with
//! the frontier, so the order decides whether it takes a millisecond or a year.

use super::Budget;
use super::candidates::candidates;
use super::frontier::SLOTS;
use crate::graph::Adjacency;

/// What it costs to move one vertex across a `Cut`, for each of its links.
const STEPS_PER_LINK: usize = 4;
/// The steps that the count takes for each unit of an order's estimated work.
const STEPS_PER_WORK: f64 = 30.0;

/// Local search seldom lowers the estimate by more than this factor.
const USUAL_GAIN: f64 = 8.0;

/// The boundary between the vertices already passed and the rest.
struct Cut<'a> {
    neighbours: &'a Adjacency,
    passed: Vec<bool>,
    /// For each vertex, its neighbours not yet passed.
    ahead: Vec<u32>,
    /// The sum of the passed vertices' weights.
    width: usize,
    /// The estimated number of patterns at each width.
    patterns: Vec<f64>,
}

/// A vertex on the frontier weighs this much, or one less while only one of its links is decided
/// or only one undecided: it then takes fewer roles.
const WEIGHT: usize = 4;

impl<'a> Cut<'a> {
    fn new(neighbours: &'a Adjacency) -> Self {
        let ahead = neighbours
            .vertices()
            .map(|vertex| neighbours.successors(vertex).len() as u32)
            .collect();
        let patterns =
            std::iter::successors(Some(1.0), |patterns| Some(patterns * 1.32)).take(400).collect();
        Self {
            neighbours,
            passed: vec![false; neighbours.vertex_count()],
            ahead,
            width: 0,
            patterns,
        }
    }

    #[inline]
    fn weight(&self, vertex: u32) -> usize {
        let ahead = self.ahead[vertex as usize] as usize;
        let behind = self.neighbours.edge_range(vertex).len() - ahead;
        match (self.passed[vertex as usize], ahead) {
            (false, _) | (_, 0) => 0,
            _ => WEIGHT - usize::from(ahead == 1 || behind <= 1),
        }
    }

    /// Moves a vertex to the other side.
    fn flip(&mut self, vertex: u32) {
        self.width -= self.weight(vertex);
        let passing = !self.passed[vertex as usize];
        self.passed[vertex as usize] = passing;
        self.width += self.weight(vertex);
        for &next in self.neighbours.successors(vertex) {
            self.width -= self.weight(next);
            let ahead = &mut self.ahead[next as usize];
            *ahead = if passing { *ahead - 1 } else { *ahead + 1 };
            self.width += self.weight(next);
        }
    }

    fn flip_all(&mut self, vertices: &[u32]) {
        vertices.iter().for_each(|&vertex| self.flip(vertex));
    }

    fn work(&self) -> f64 {
        let last = self.patterns.len() - 1;
        self.patterns[self.width.min(last)] + self.width as f64
    }
}

struct Rated {
    order: Vec<u32>,
    /// The estimated work at the cut after each vertex.
    work_after: Vec<f64>,
    work: f64,
    widest: usize,
}

impl Rated {
    fn new(neighbours: &Adjacency, order: Vec<u32>) -> Self {
        let (mut cut, mut widest) = (Cut::new(neighbours), 0);
        let mut pass = |&vertex: &u32| {
            cut.flip(vertex);
            widest = widest.max(cut.width);
            cut.work()
        };
        let work_after: Vec<_> = order.iter().map(&mut pass).collect();
        Self { work: work_after.iter().sum(), work_after, order, widest }
    }

    /// Moves each vertex in turn to its best place within `reach` places.
    fn sift(&mut self, neighbours: &Adjacency, reach: usize) {
        let Self { order, work_after, .. } = self;
        let mut cut = Cut::new(neighbours);
        for at in 0..order.len() {
            let (vertex, mut best) = (order[at], (0.0, at));
            let later = at + 1..order.len().min(at + 1 + reach);
            let mut change = 0.0;
            for place in later.clone() {
                cut.flip(order[place]);
                change += cut.work() - work_after[place - 1];
                // Ties move too, which lets the search cross level ground.
                if change <= best.0 {
                    best = (change, place);
                }
            }
            cut.flip_all(&order[later]);
            cut.flip(vertex);
            let earlier = at.saturating_sub(reach)..at;
            change = 0.0;
            for place in earlier.clone().rev() {
                cut.flip(order[place]);
                change += cut.work() - work_after[place];
                if change < best.0 {
                    best = (change, place);
                }
            }
            cut.flip_all(&order[earlier]);

            let (first, last) = (at.min(best.1), at.max(best.1));
            cut.flip_all(&order[first..=at]);
            order[first..=last].rotate_left(if best.1 > at { 1 } else { last - first });
            for place in first..=last {
                cut.flip(order[place]);
                work_after[place] = cut.work();
            }
            cut.flip_all(&order[at + 1..=last]);
        }
        *self = Self::new(neighbours, std::mem::take(order));
    }
}

/// An order under which the count is likely to be cheap, or `None` where none is in sight.
pub(super) fn narrow_order(
    neighbours: &Adjacency,
    fields: &[Vec<i64>],
    budget: &mut Budget,
) -> Option<Vec<u32>> {
    let pass = neighbours.targets.len() * STEPS_PER_LINK;
    let mut rated = Vec::new();
    for order in candidates(neighbours, fields) {
        budget.spend(pass * 12)?;
        let reversed = order.iter().rev().copied().collect();
        rated.extend([order, reversed].map(|order| Rated::new(neighbours, order)));
    }
    let by_work = |a: &Rated, b: &Rated| a.work.total_cmp(&b.work);
    rated.sort_by(by_work);
    let degree = neighbours.targets.len() as f64 / neighbours.vertex_count() as f64;
    let steps = |work: f64| work * degree * STEPS_PER_WORK;
    let affordable = budget.steps as f64 * budget.optimism;
    if rated[0].widest > 3 * SLOTS * WEIGHT || steps(rated[0].work) > affordable * USUAL_GAIN {
        return None;
    }
    // Searching is worth a fraction of what the count would cost with the best order so far.
    let (mut spent, mut least, most) = (0, rated[0].work, budget.steps as f64 / 4.0);
    for candidate in &mut rated {
        let (mut reach, mut stale) = (6, 0);
        while stale < 3 {
            let (before, sweep) = (candidate.work, pass * reach * 4);
            if (spent + sweep) as f64 > (steps(least) / 8.0).min(most) {
                break;
            }
            spent += sweep;
            candidate.sift(neighbours, reach);
            least = least.min(candidate.work);
            if candidate.work > before * 0.97 {
                (reach, stale) = (reach * 2, stale + 1);
            }
        }
    }
    budget.spend(spent)?;
    rated
        .into_iter()
        .min_by(by_work)
        .filter(|best| steps(best.work) <= affordable)
        .map(|best| best.order)
}
