//! The tables of the optimal solution and of all paths.

use crate::analysis::{Path, PathOrder};
use crate::error::Result;
use crate::host::Work;
use crate::message::{Notice, say};
use crate::model::{Cell, Mark, Table};
use crate::present::Listing;

use super::{Tables, mark};

const DEFAULT_PATHS: u64 = 1_000;
const DEFAULT_PATH_BYTES: usize = 5_000_000;

impl Tables<'_> {
    pub(super) fn solution(&self) -> Table<'_> {
        let presenter = &self.presenter;
        Table::new(
            "solution",
            ["step", "move", "from_state", "to_state", "description"],
            move |sink| {
                let Some(path) = presenter.analysis.optimal_path() else {
                    return Ok(());
                };
                presenter.analysis.steps(&path)?.iter().zip(1_usize..).try_for_each(
                    |(step, number)| {
                        let texts = [
                            presenter.move_label(step),
                            self.label(step.from),
                            self.label(step.to),
                            presenter.move_description(step),
                        ];
                        sink(
                            &[number.into()]
                                .into_iter()
                                .chain(texts.map(Cell::from))
                                .collect::<Vec<_>>(),
                            Mark::Plain,
                        )
                    },
                )
            },
        )
    }

    /// Goes through the paths that the table holds.
    pub(super) fn each_path(
        &self,
        visit: &mut dyn FnMut(u64, &Path, String) -> Result<()>,
    ) -> Result<Listing> {
        let mut listing = Listing { count: 0, is_cut: false };
        let mut bytes = 0;
        for path in self.presenter.analysis.simple_paths(PathOrder::ShortestFirst, None) {
            let chain = self.presenter.chain(self.labeler, path.states());
            // The row's other cells and its quotes take about this much more.
            bytes += chain.len() + 40;
            listing.is_cut = match self.options.path_limit {
                Some(limit) => listing.count >= limit,
                None => listing.count >= DEFAULT_PATHS || bytes > DEFAULT_PATH_BYTES,
            };
            if listing.is_cut {
                break;
            }
            listing.count += 1;
            self.presenter.graph.options.host.report(Work::Listing, listing.count)?;
            visit(listing.count, &path, chain)?;
        }
        Ok(*self.listing.get_or_init(|| listing))
    }

    pub(super) fn paths(&self) -> Table<'_> {
        let presenter = &self.presenter;
        let analysis = presenter.analysis;
        let table =
            Table::new("paths", ["rank", "length", "cost", "optimal", "path"], move |sink| {
                let listing = self.each_path(&mut |rank, path, chain| {
                    let is_best = Some(path.cost()) == analysis.shortest_cost();
                    sink(
                        &[
                            rank.into(),
                            path.length().into(),
                            presenter.amount(path.cost()),
                            is_best.into(),
                            chain.into(),
                        ],
                        mark(false, is_best),
                    )
                })?;
                if listing.is_cut {
                    let summary = listing.with_way_to_more(|| analysis.quick_path_count().cloned());
                    presenter.notify(Notice::note(say!(
                        "paths: {summary}",
                        "paths 表：{summary}",
                        summary = summary
                    )));
                }
                Ok(())
            });
        let known = self.options.path_limit.and_then(|limit| {
            Some(analysis.quick_path_count()?.to_u64().unwrap_or(u64::MAX).min(limit))
        });
        match known {
            Some(length) => table.with_length(length as usize),
            None => table,
        }
    }
}
