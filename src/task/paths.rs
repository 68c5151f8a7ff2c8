//! `paths`: lists or counts the simple paths.

use std::io::Write;

use super::{ExportOptions, Job};
use crate::analysis::{Analysis, Count, PathOrder, Paths};
use crate::error::Result;
use crate::export::Output;
use crate::export::text::Printed;
use crate::message::{Notice, NoticeKind};
use crate::named::setters;
use crate::present::{Presenter, listing};
use crate::problem::Problem;
use crate::puzzle::tr;

/// Which paths are listed or counted.
#[derive(Clone, Debug, Default)]
pub struct PathOptions {
    order: PathOrder,
    shortest: bool,
    max_length: Option<usize>,
    limit: Option<u64>,
    count: bool,
}

impl PathOptions {
    pub(crate) const USUAL_LIMIT: u64 = 10_000;

    setters! {
        /// The order in which they are listed.
        order(PathOrder) => order;
        /// Only the shortest paths.
        shortest(bool) => shortest;
        /// Only paths of at most this many moves.
        max_length(usize) => max_length;
        /// Cuts the list after this many. The default is 10,000.
        limit(u64) => limit;
        /// Gives only their exact number.
        count(bool) => count;
    }
}

impl Problem {
    /// The solutions that repeat no state, or their number, as text. The list is written as it is found.
    pub fn paths(&self, wanted: &PathOptions, options: &ExportOptions) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let presenter = job.whole()?;
            let count = wanted
                .count
                .then(|| presenter.analysis.count_within(wanted.shortest, wanted.max_length))
                .transpose()?;
            let is_yes = match wanted.max_length {
                None => presenter.analysis.shortest_cost().is_some(),
                Some(_) => wanted.paths(presenter.analysis).next().is_some(),
            };
            let wanted = wanted.clone();
            let mut printed = Printed::new(job.stem() + "-paths", move |out| match &count {
                Some(count) => Ok(writeln!(out, "{count}")?),
                None => wanted.write(&presenter, out),
            });
            printed.is_yes = is_yes;
            Ok(printed)
        })
    }
}

impl PathOptions {
    fn paths<'a>(&self, analysis: &'a Analysis) -> Paths<'a> {
        if self.shortest {
            analysis.shortest_paths_within(self.max_length)
        } else {
            analysis.simple_paths(self.order, self.max_length)
        }
    }

    fn total(&self, analysis: &Analysis) -> Option<Count> {
        match (self.max_length, self.shortest) {
            (Some(_), _) => None,
            (None, true) => Some(analysis.shortest_path_count()).filter(Count::is_known),
            (None, false) => analysis.quick_path_count().cloned(),
        }
    }

    fn write(&self, presenter: &Presenter, out: &mut dyn Write) -> Result<()> {
        let analysis = presenter.analysis;
        let listing = listing::write_paths(
            presenter,
            self.paths(analysis),
            self.limit.unwrap_or(Self::USUAL_LIMIT),
            out,
        )?;
        match (self.max_length, analysis.shortest_cost()) {
            (_, None) => writeln!(out, "{}", presenter.no_solution())?,
            (Some(most), _) if listing.count == 0 && !listing.is_cut => {
                let moves = presenter.moves(most as u64);
                writeln!(
                    out,
                    "{}",
                    tr!(presenter.lang, "No solution of at most {moves}", "没有不超过 {moves}的解")
                )?;
            }
            _ => presenter.notify(Notice::new(
                NoticeKind::Summary,
                listing.with_way_to_more(|| self.total(analysis)),
            )),
        }
        Ok(())
    }
}
