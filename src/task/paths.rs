//! `paths`: lists or counts the simple paths.

use std::io::Write;

use serde_json::json;

use super::{ExportOptions, Job};
use crate::analysis::{Analysis, Count, PathOrder, Paths};
use crate::error::Result;
use crate::export::{Content, Format, HasParts, Json, Output, Parts};
use crate::host::Work;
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

struct Listed<'a> {
    job: Job<'a>,
    presenter: Presenter<'a>,
    wanted: PathOptions,
    /// Where only that is wanted.
    count: Option<Count>,
}

impl Problem {
    /// The solutions that repeat no state, or their number, as text or JSON. The text is written as it is found.
    pub fn paths(&self, wanted: &PathOptions, options: &ExportOptions) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let presenter = job.whole()?;
            let count = || presenter.analysis.count_within(wanted.shortest, wanted.max_length);
            Ok(Listed {
                count: wanted.count.then(count).transpose()?,
                wanted: wanted.clone(),
                presenter,
                job,
            })
        })
    }
}

impl Content for Listed<'_> {
    fn stem(&self, _format: Format) -> String {
        self.job.stem() + "-paths"
    }

    fn is_yes(&self) -> Result<bool> {
        let analysis = self.presenter.analysis;
        Ok(match self.wanted.max_length {
            None => analysis.shortest_cost().is_some(),
            Some(_) => self.wanted.paths(analysis).next().is_some(),
        })
    }
}

impl HasParts for Listed<'_> {
    const PARTS: Parts<Self> =
        Parts { text: Some(Self::text), json: Some(Self::json), ..Parts::NONE };
}

impl Listed<'_> {
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        match &self.count {
            Some(count) => Ok(writeln!(out, "{count}")?),
            None => self.wanted.write(&self.presenter, out),
        }
    }

    fn json(&self) -> Result<Json<'_>> {
        if let Some(count) = &self.count {
            return Ok(Json { head: json!({ "count": count.to_string() }), tables: Vec::new() });
        }
        let Self { presenter, wanted, .. } = self;
        let (mut found, mut paths) = (wanted.paths(presenter.analysis), Vec::new());
        for (number, path) in (0..wanted.limit.unwrap_or(u64::MAX)).zip(&mut found) {
            presenter.graph.options.host.report(Work::Listing, number)?;
            let states: Vec<_> = path.states().iter().map(|&id| presenter.label(id)).collect();
            let cost = presenter.amount(path.cost()).json();
            paths.push(json!({ "length": path.length(), "cost": cost, "states": states }));
        }
        let is_cut = Some(paths.len() as u64) == wanted.limit && found.next().is_some();
        let count = if is_cut {
            wanted.total(presenter.analysis).map(|total| total.to_string())
        } else {
            Some(paths.len().to_string())
        };
        Ok(Json {
            head: json!({ "count": count, "is_cut": is_cut, "paths": paths }),
            tables: Vec::new(),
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
