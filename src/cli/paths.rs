//! `paths`: lists or counts the simple paths.

use std::io::{self, IsTerminal, Write};

use super::choose::PuzzleArgs;
use super::values::{Names, at_least, one_of};
use super::{Answer, Out, progress, tell};
use crate::analysis::{PathOrder, Paths};
use crate::error::{Error, Result};
use crate::present::Presenter;
use crate::puzzle::tr;

const ORDERS: Names<PathOrder> = &[
    ("shortest", PathOrder::ShortestFirst),
    ("dfs", PathOrder::Search),
];
/// Paths of bounded length are counted one by one, up to this many.
const MOST_TO_COUNT_BY_LISTING: u64 = 20_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Shortest first, or as a depth-first search finds them
    #[arg(long, value_parser = one_of(ORDERS), ignore_case = true, default_value = "shortest")]
    order: PathOrder,
    /// Only the shortest paths
    #[arg(long)]
    shortest: bool,
    /// Only paths of at most N moves
    #[arg(long, value_name = "N", value_parser = at_least(0), allow_negative_numbers = true)]
    max_length: Option<usize>,
    /// Stop after N paths
    #[arg(long, value_name = "N", value_parser = at_least(0), allow_negative_numbers = true, default_value_t = 10_000)]
    limit: usize,
    /// List every path
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Print only the exact number of paths
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Args {
    fn paths<'a>(&self, presenter: &Presenter<'a>, order: PathOrder) -> Paths<'a> {
        match self.shortest {
            true => presenter.analysis.shortest_paths_within(self.max_length),
            false => presenter.analysis.simple_paths(order, self.max_length),
        }
    }

    fn count(&self, presenter: &Presenter) -> Result<String> {
        let analysis = presenter.analysis;
        let excludes_none = |most: usize| match self.shortest {
            true => analysis.shortest_cost() <= Some(most as u64),
            false => most >= presenter.graph.state_count() - presenter.graph.unsafe_count() - 1,
        };
        if self.max_length.is_none_or(excludes_none) {
            return Ok(if self.shortest {
                analysis.shortest_path_count()
            } else {
                analysis.simple_path_count()?
            }
            .to_string());
        }
        let mut paths = self.paths(presenter, PathOrder::Search);
        match (0..=MOST_TO_COUNT_BY_LISTING).find(|_| paths.advance().is_none()) {
            Some(count) => Ok(count.to_string()),
            None => Err(Error::limit(format!(
                "there are more than {MOST_TO_COUNT_BY_LISTING} such paths, and with --max-length they are counted one by one"
            ))),
        }
    }
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    args.puzzle.choose()?.present(|presenter| {
        if args.count {
            let count = progress::showing("counting", None, || args.count(presenter))?;
            writeln!(out, "{count}")?;
            return Ok((count != "0").into());
        }
        let (paths, limit) = (
            args.paths(presenter, args.order),
            (!args.all).then_some(args.limit as u64),
        );
        let listing = match io::stdout().is_terminal() {
            // Each line shows as soon as it is found.
            true => presenter.write_paths(paths, limit, out.get_mut())?,
            false => {
                progress::showing("listing", None, || presenter.write_paths(paths, limit, out))?
            }
        };
        out.flush()?;
        let total = || match (args.max_length, args.shortest) {
            (Some(_), _) => None,
            (None, true) => Some(presenter.analysis.shortest_path_count()),
            (None, false) => presenter.analysis.quick_path_count().cloned(),
        };
        let found = listing.count > 0 || listing.is_cut;
        match (args.max_length, presenter.analysis.shortest_cost()) {
            (_, None) => writeln!(out, "{}", presenter.no_solution())?,
            (Some(most), _) if !found => {
                let moves = presenter.moves(most as u64);
                writeln!(
                    out,
                    "{}",
                    tr!(
                        presenter.lang,
                        "No solution of at most {moves}",
                        "没有不超过 {moves}的解"
                    )
                )?;
            }
            _ if listing.is_cut => tell(format_args!(
                "{} (--limit N, --all)",
                presenter.listing_summary(listing, total)
            )),
            _ => tell(presenter.listing_summary(listing, total)),
        }
        Ok(found.into())
    })
}
