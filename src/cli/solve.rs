//! `solve`: the optimal path.

use std::io::Write;

use serde_json::json;

use super::choose::PuzzleArgs;
use super::{Answer, Out};
use crate::analysis::Path;
use crate::error::Result;
use crate::export;
use crate::model::{Mark, Table};
use crate::present::Presenter;
use crate::puzzle::tr;

#[derive(clap::Args)]
pub struct Args {
    /// Add the derivation: each step's rule, conditions and effects
    #[arg(long)]
    explain: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    args.puzzle.choose()?.present(|presenter| {
        let path = presenter.analysis.optimal_path();
        match &path {
            _ if args.json => write_json(presenter, path.as_ref(), args.explain, out)?,
            None => writeln!(out, "{}\n{}", presenter.title(), presenter.no_solution())?,
            Some(path) => {
                let extent = presenter.extent(path.length(), path.cost());
                writeln!(out, "{}", presenter.title())?;
                writeln!(
                    out,
                    "{}",
                    tr!(
                        presenter.lang,
                        "Optimal solution: {extent}",
                        "最优解：{extent}"
                    )
                )?;
                writeln!(
                    out,
                    "{}\n",
                    presenter.chain(presenter.labeler, path.states())
                )?;
                export::text::write(&presenter.steps_table(path), out)?;
                if args.explain {
                    write_derivation(presenter, path, out)?;
                }
            }
        }
        Ok(path.is_some().into())
    })
}

pub fn write_derivation(presenter: &Presenter, path: &Path, out: &mut Out) -> Result<()> {
    for stage in presenter.derivation(path)? {
        writeln!(out, "\n{}", stage.heading)?;
        let rows = stage
            .remarks
            .into_iter()
            .map(|(name, text)| (vec![format!("  {name}").into(), text.into()], Mark::Plain));
        export::text::write(&Table::held("remarks", ["", ""], rows.collect()), out)?;
    }
    Ok(())
}

fn write_json(
    presenter: &Presenter,
    path: Option<&Path>,
    explain: bool,
    out: &mut Out,
) -> Result<()> {
    let steps = path
        .map(|path| presenter.analysis.steps(path))
        .transpose()?
        .unwrap_or_default();
    let mut document = json!({
        "solvable": path.is_some(),
        "length": path.map(Path::length),
        "cost": path.map(Path::cost),
        "states": path.into_iter().flat_map(Path::states).map(|&id| presenter.label(id)).collect::<Vec<_>>(),
        "moves": steps.iter().map(|step| presenter.move_label(step)).collect::<Vec<_>>(),
    });
    if let (true, Some(path)) = (explain, path) {
        let stages = presenter.derivation(path)?.into_iter();
        document["derivation"] = stages
            .map(|stage| json!({ "heading": stage.heading, "remarks": stage.remarks }))
            .collect();
    }
    export::json::write(&document, &[], out)
}
