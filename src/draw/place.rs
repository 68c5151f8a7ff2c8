//! Chooses a diagram's layout.

use super::layout::{self, LayoutGraph, Placed, free, grid, road_map};
use super::page::Surround;
use crate::error::{Error, Result};
use crate::model::{Direction, Layout};

/// No layout of more nodes is legible on a page, and rows are the easiest to follow on a screen.
const MOST_NODES_TO_CHOOSE_FOR: usize = 400;

/// Text of no more points is not seen as text.
const SPECK: f64 = 2.0;

impl LayoutGraph<'_> {
    fn rows(&self) -> Result<Placed> {
        if !self.diagram.may_turn {
            return self.levels(self.diagram.direction == Direction::Right);
        }
        let fill = |placed: &Placed| (placed.is_clean(), self.points(placed));
        let (down, right) = (self.levels(false)?, self.levels(true)?);
        Ok(if fill(&right) > fill(&down) { right } else { down })
    }

    fn grid(&self) -> Option<Placed> {
        let spots: Vec<_> =
            self.diagram.graph.node_weights().map(|node| node.spot).collect::<Option<_>>()?;
        let placed = if self.diagram.has_positions {
            road_map::layout(&self.with_room_for_arrows(), &spots)
        } else {
            grid::layout(&self.with_room_for_arrows(), &spots, self.diagram.axes.as_ref()?)
        };
        Some(Placed { layout: Layout::Grid, ..placed })
    }

    fn free(&self) -> Placed {
        self.work.begin();
        Placed { layout: Layout::Free, ..free::layout(&self.with_room_for_arrows()) }
    }

    fn tangle(&self, placed: &Placed) -> f64 {
        (placed.audit.crossings + placed.audit.bends) as f64 / self.links.len().max(1) as f64
    }

    /// Legible comes first, then clean, then large and untangled. Off a page, clean comes before all.
    fn merit(&self, placed: &Placed) -> (bool, bool, bool, u64) {
        let bonus = match placed.layout {
            Layout::Grid if self.diagram.has_positions => 1.6,
            Layout::Grid => 1.25,
            Layout::Free if self.diagram.ideal_places().is_some() => 1.5,
            _ => 1.0,
        };
        // A book would rather draw a graph smaller than let its lines cross.
        let dislike = if self.is_as_in_a_book { 2.0 } else { 0.25 };
        let quality = self.points(placed).min(9.5) * bonus
            / (1.0 + dislike * self.tangle(placed))
            / (1.0 + 0.02 * placed.faults() as f64);
        let is_clean = placed.is_clean();
        (
            is_clean && self.least_points.is_none(),
            self.is_legible(placed),
            is_clean,
            (quality * 1e4) as u64,
        )
    }

    fn choose(&self) -> Result<Placed> {
        let diagram = self.diagram;
        let is_large = self.sizes.len() > MOST_NODES_TO_CHOOSE_FOR;
        let needs_rows = diagram.is_tree || diagram.direction == Direction::Right;
        let mut choices = Vec::new();
        let is_a_map = diagram.has_positions;
        if is_a_map
            && !is_large
            && !needs_rows
            && let Some(placed) = self.grid()
        {
            if self.is_readable(&placed) {
                return Ok(placed);
            }
            choices.push(placed);
        }
        let suits_rows = if is_large {
            diagram.ideal_places().is_none()
        } else {
            needs_rows || !self.is_dense()
        };
        if suits_rows && let Some(placed) = Error::unless_limited(self.rows())? {
            let tangle = self.tangle(&placed);
            let is_untangled = tangle == 0.0 || (tangle < 0.5 && !self.is_as_in_a_book);
            let is_fine = self.is_readable(&placed) && is_untangled;
            // Only rows keep so many links apart, though on no page.
            let is_crowded = diagram.graph.edge_count() > layout::MOST_LINKS_TO_MEND
                && self.least_points.is_none();
            let is_settled = !is_a_map && (is_crowded || self.is_folded());
            if is_fine || is_large || needs_rows || is_settled {
                return Ok(self.mended(placed));
            }
            // A given graph is wanted as a whole, however clean it would be under a lens.
            if !diagram.is_given_graph || self.points(&placed) > SPECK {
                choices.push(placed);
            }
        }
        let free = self.free();
        if !is_large && !is_a_map {
            // A grid is slow to route, and only a readable one can beat another that is.
            let is_trial = self.is_trial || self.is_readable(&free);
            choices.extend(Self { is_trial, ..self.clone() }.grid());
        }
        choices.push(free);
        Ok(choices.into_iter().max_by_key(|placed| self.merit(placed)).unwrap_or_default())
    }
}

pub(super) fn place(surround: &Surround, wanted: Layout) -> Result<Placed> {
    let problem = LayoutGraph::new(surround);
    let placed = match wanted {
        Layout::Auto => problem.choose()?,
        Layout::Levels => problem.mended(problem.rows()?),
        Layout::Grid => problem.grid().unwrap_or_else(|| problem.free()),
        _ => problem.free(),
    };
    Ok(placed.with_loops(surround.diagram))
}
