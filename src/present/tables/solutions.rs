//! The tables of the optimal solution and of all paths.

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
        let columns = ["step", "move", "from_state", "to_state", "description"];
        Table::new("solution", columns, move |sink| {
            let Some(path) = presenter.analysis.optimal_path() else {
                return Ok(());
            };
            for (step, number) in presenter.analysis.steps(&path)?.iter().zip(1_usize..) {
                let row = [
                    number.into(),
                    presenter.move_label(step).into(),
                    presenter.label(step.from).into(),
                    presenter.label(step.to).into(),
                    presenter.move_description(step).into(),
                ];
                sink(&row, Mark::Plain)?;
            }
            Ok(())
        })
    }

    /// Goes through the rows of the table of paths.
    pub(super) fn each_path(
        &self,
        sink: &mut dyn FnMut(&[Cell], Mark) -> Result<()>,
    ) -> Result<Listing> {
        let presenter = &self.presenter;
        let (mut listing, mut bytes) = (Listing { count: 0, is_cut: false }, 0);
        for path in presenter.paths() {
            let chain = presenter.chain(presenter.labeler, path.states());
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
            presenter.graph.options.host.report(Work::Listing, listing.count)?;
            let is_best = Some(path.cost()) == presenter.analysis.shortest_cost();
            let row = [
                listing.count.into(),
                path.length().into(),
                presenter.amount(path.cost()),
                is_best.into(),
                chain.into(),
            ];
            sink(&row, mark(false, is_best))?;
        }
        Ok(*self.listing.get_or_init(|| listing))
    }

    pub(super) fn paths(&self) -> Table<'_> {
        let total = || self.presenter.analysis.quick_path_count();
        let columns = ["rank", "length", "cost", "optimal", "path"];
        let mut table = Table::new("paths", columns, move |sink| {
            let listing = self.each_path(sink)?;
            if listing.is_cut {
                let summary = listing.with_way_to_more(|| total().cloned());
                self.presenter.notify(Notice::note(say!("paths: ", "paths 表：") + summary));
            }
            Ok(())
        });
        table.length = self
            .options
            .path_limit
            .and_then(|limit| Some(total()?.to_u64().unwrap_or(u64::MAX).min(limit) as usize));
        table
    }
}
