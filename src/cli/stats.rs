//! `stats`: the counts.

use std::io::Write;

use super::choose::PuzzleArgs;
use super::{Answer, Out, progress};
use crate::error::Result;
use crate::export;
use crate::model::{Cell, Mark, Table};
use crate::puzzle::tr;

/// A longer number goes at the end of its line, where it cannot push the other lines apart.
const WIDEST_ALIGNED: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    args.puzzle.choose()?.present(|presenter| {
        let (stats, lang) = (
            progress::showing("counting", None, || presenter.stats()),
            presenter.lang,
        );
        if args.json {
            return export::json::write(
                &export::json::object(stats.into_iter().map(|stat| (stat.key, stat.value))),
                &[],
                out,
            );
        }
        if stats
            .iter()
            .any(|stat| stat.key == "simple_paths" && stat.value == Cell::Empty)
        {
            presenter.notify("`paths --count` tries harder to count the simple paths".to_owned());
        }
        let rows = stats.iter().map(|stat| {
            let (value, meaning) = (stat.shown(lang), stat.meaning);
            let cells = match value.len() {
                0..=WIDEST_ALIGNED => [value, meaning.to_owned()],
                digits => [
                    tr!(lang, "{digits} digits", "{digits} 位数"),
                    tr!(lang, "{meaning}: {value}", "{meaning}：{value}"),
                ],
            };
            (
                [stat.name.into()]
                    .into_iter()
                    .chain(cells.map(Cell::from))
                    .collect(),
                Mark::Plain,
            )
        });
        writeln!(out, "{}", presenter.title())?;
        export::text::write(&Table::held("stats", ["", "", ""], rows.collect()), out)
    })?;
    Ok(Answer::Yes)
}
