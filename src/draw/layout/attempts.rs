//! Lays a graph out again and again, with more room each time, until it is clean.

use std::cmp::min_by_key;

use kurbo::{Affine, Point, Size};

use super::{LayoutGraph, MOST_LINKS_TO_MEND, MOST_LINKS_TO_STRAIGHTEN, Placed, labels, levels};
use crate::draw::stress::bounds;
use crate::error::Result;

/// A state's label shrinks to this many points, and no further, for the sake of a better shape.
const COMFORTABLE: f64 = 8.0;
/// With more faults than this at one size of text, a figure is not clean at a larger one.
const FEW_FAULTS: usize = 10;

impl LayoutGraph<'_> {
    /// Tries ever smaller text, and so ever more room, until `attempt` gives a clean layout.
    pub(super) fn first_clean(&self, attempt: impl Fn(Size, f64) -> Placed) -> Placed {
        let (tries, shrink) =
            if self.links.len() > MOST_LINKS_TO_MEND / 3 { (3, 0.7) } else { (16, 0.9) };
        let room = |points| self.surround.room_at(points);
        let mut points = 12.0;
        while room(points).area() < self.least_area()
            && self.least_points.is_none_or(|least| points > least)
        {
            points *= 0.95;
        }
        let attempt = |points, share: f64| attempt(room(points) * share, points).cropped();
        self.work.begin();
        if self.is_trial {
            let least = self.legible_points();
            let roomiest = attempt(least, 1.0);
            let fills_page = self.points(&roomiest) * shrink < least;
            if fills_page && roomiest.faults() > FEW_FAULTS {
                return roomiest;
            }
        }
        if let Some(least) = self.least_points {
            // Arcs and labels reach past the nodes by an amount that only an attempt can tell.
            let (mut share, mut best) = (1.0, None::<Placed>);
            loop {
                points = points.max(least);
                let placed = attempt(points, share);
                let excess = least / self.points(&placed);
                let is_last = points == least && (excess <= 1.0 || share < 0.6);
                if excess <= 1.0 || is_last {
                    best = best.into_iter().chain([placed]).min_by_key(Placed::faults);
                }
                if let Some(best) = best.take_if(|best| is_last || best.is_clean()) {
                    return best;
                }
                share /= if points == least { excess * 1.01 } else { 1.0 };
                points *= shrink;
            }
        }
        let mut best = attempt(points, 1.0);
        for _ in 1..tries {
            let may_unbend = points * shrink >= COMFORTABLE;
            let flaws = |placed: &Placed| {
                (placed.faults(), if may_unbend { placed.audit.bends } else { 0 })
            };
            if flaws(&best) == (0, 0) || self.work.is_spent() {
                break;
            }
            points *= if points < 6.5 { shrink * shrink } else { shrink };
            let placed = attempt(points, 1.0);
            if self.is_trial && !self.is_legible(&placed) {
                break;
            }
            best = min_by_key(best, placed, flaws);
        }
        best
    }

    /// Connects the nodes of a layout anew, once that is made so much wider and taller.
    fn stretched(&self, centres: &[Point], (wider, taller): (f64, f64)) -> Placed {
        let stretch = Affine::scale_non_uniform(wider, taller);
        self.connect(centres.iter().map(|&centre| stretch * centre)).cropped()
    }

    /// Nodes in rows by their distance from the start.
    pub fn levels(&self, rightwards: bool) -> Result<Placed> {
        let mut placed = levels::layout(self.clone(), rightwards)?;
        if self.links.len() > MOST_LINKS_TO_MEND || self.is_folded() {
            return Ok(placed);
        }
        self.work.begin();
        placed = placed.audited(self);
        let unclear = placed.audit.unclear_labels.clone();
        if !unclear.is_empty() {
            labels::place(self, &mut placed, unclear);
            placed = placed.cropped().audited(self);
        }
        // Rows that are far too large for the page are not worth the work.
        let is_worth_straightening = self.is_as_in_a_book
            && self.links.len() <= MOST_LINKS_TO_STRAIGHTEN
            && self.points(&placed) >= COMFORTABLE / 2.0;
        Ok(if is_worth_straightening { self.straightened(placed) } else { placed })
    }

    /// Rows lead a link through the gaps between them, and by way of the next row if it joins two nodes
    /// of one. This keeps the rows, but sends each link the direct way.
    fn straightened(&self, in_gaps: Placed) -> Placed {
        let rank = |size, faults, bends| {
            let points = self.surround.label_points(size);
            (points < self.legible_points(), faults, points < COMFORTABLE, bends)
        };
        let flaws = |placed: &Placed| rank(placed.size, placed.faults(), placed.audit.bends);
        // However its links run, a figure is as large as its nodes stand apart.
        let centres = in_gaps.centres();
        let span = bounds(&centres).size();
        if self.is_trial && rank(span, 0, 0).0 {
            return in_gaps;
        }
        // Rows are as tight as can be, and costs are easier to read beside longer lines.
        let mut best = self.stretched(&centres, (1.25, 1.45));
        for stretch @ (wider, taller) in
            [(1.25, 1.9), (1.7, 1.45), (1.7, 1.9), (2.2, 2.4), (1.1, 1.45), (1.0, 1.2), (1.0, 1.0)]
        {
            let fewest = rank(Size::new(span.width * wider, span.height * taller), 0, 0);
            if flaws(&best) > fewest && !self.work.is_spent() {
                best = min_by_key(best, self.stretched(&centres, stretch), flaws);
            }
        }
        if self.is_readable(&in_gaps) && !self.is_readable(&best) { in_gaps } else { best }
    }

    /// Keeps the rows of a crowded layout, but routes its arrows anew, with as much room as they need.
    pub fn mended(&self, mut best: Placed) -> Placed {
        let (roomy, centres) = (self.with_room_for_arrows(), best.centres());
        roomy.work.begin();
        for stretch in [
            (1.0, 1.0),
            (1.15, 1.15),
            (1.35, 1.35),
            (1.6, 1.6),
            (2.0, 2.0),
            (1.6, 2.8),
            (2.8, 1.8),
            (2.6, 2.6),
            (3.5, 3.5),
            (3.0, 5.0),
            (6.0, 5.0),
        ] {
            if !best.is_clean() && !roomy.work.is_spent() {
                best = min_by_key(best, roomy.stretched(&centres, stretch), Placed::faults);
            }
        }
        best
    }
}
