//! `trace`: one search step by step, its tree, or all searches compared.

use std::io::Write;

use serde_json::{Value, json};

use super::choose::PuzzleArgs;
use super::figure_args::FigureArgs;
use super::output::{OutputArgs, Outputs};
use super::values::{Names, name_of, number, one_of};
use super::{Answer, Out, progress};
use crate::analysis::trace::{Recording, Search};
use crate::error::Result;
use crate::export::{self, Format};
use crate::present::trace::{Tracer, counting_rule};
use crate::publish::{Figure, check_format};

/// `None` is all of them.
const SEARCHES: Names<Option<Search>> = &{
    let mut all = [("all", None); Search::NAMES.len() + 1];
    let mut index = 0;
    while index < Search::NAMES.len() {
        all[index] = (Search::NAMES[index].0, Some(Search::NAMES[index].1));
        index += 1;
    }
    all
};

#[derive(clap::Args)]
pub struct Args {
    /// The search to follow, or all of them compared
    #[arg(long, value_parser = one_of(SEARCHES), ignore_case = true, default_value = "bfs")]
    search: std::option::Option<Search>,
    /// Show only the first N steps; the totals stay exact
    #[arg(long, value_name = "N", value_parser = number(1..=20_000), allow_negative_numbers = true, default_value_t = 200)]
    limit: usize,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

/// Puts the verdict on the heuristic, if there is one, before the other members.
fn with_soundness(tracer: &Tracer, mut rest: Value) -> Value {
    let mut document = tracer.soundness().map_or_else(|| json!({}), |soundness| {
        json!({ "admissible": soundness.admissible, "consistent": soundness.consistent, "heuristic": soundness.sentences })
    });
    if let (Some(document), Some(rest)) = (document.as_object_mut(), rest.as_object_mut()) {
        document.append(rest);
    }
    document
}

impl Args {
    fn write(
        &self,
        tracer: &Tracer,
        format: Format,
        mark: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let presenter = tracer.presenter;
        let Some(search) = self.search else {
            let table = tracer.comparison(false)?;
            return match format {
                Format::Csv => export::csv::write(&table, mark, out),
                Format::Xlsx => export::xlsx::write(&[table], out),
                _ => export::json::write(&with_soundness(tracer, json!({})), &[table], out),
            };
        };
        let trace = tracer.run(
            search,
            Recording {
                most_steps: self.limit,
                last_round_only: format.is_diagram(),
            },
        )?;
        if let Some(notice) = tracer.cut_notice(&trace) {
            presenter.notify(format!("{notice} (--limit N)"));
        }
        match format {
            Format::Csv => export::csv::write(
                &tracer.steps_table(search, &trace, presenter.labeler.spaced()),
                mark,
                out,
            ),
            Format::Xlsx => export::xlsx::write(
                &[tracer.steps_table(search, &trace, presenter.labeler)],
                out,
            ),
            Format::Json => export::json::write(
                &with_soundness(tracer, tracer.json(search, &trace)),
                &[],
                out,
            ),
            _ => {
                let figure = Figure::new(tracer.tree(search, &trace, &self.figure.options())?);
                figure.write(format, &self.figure.rendering(), out)?;
                figure.illegibility().into_iter().for_each(|warning| {
                    presenter.notify(format!("{warning}; draw fewer steps with --limit N"))
                });
                Ok(())
            }
        }
    }

    fn write_files(
        &self,
        tracer: &Tracer,
        stem: &str,
        mut outputs: Outputs,
        out: &mut Out,
    ) -> Result<()> {
        for format in outputs.formats.clone() {
            let suffix = if format.is_diagram() {
                format!("tree{}", self.figure.suffix())
            } else {
                "trace".to_owned()
            };
            let (stem, mark) = (
                format!("{stem}-{}-{suffix}", name_of(SEARCHES, &self.search)),
                outputs.byte_order_mark,
            );
            outputs.write(&stem, format.extension(), out, |out| {
                self.write(tracer, format, mark, out)
            })?;
        }
        outputs.finish()
    }

    fn print(&self, tracer: &Tracer, out: &mut Out) -> Result<()> {
        let presenter = tracer.presenter;
        if let Some(search) = self.search {
            let trace = progress::showing("searching", None, || {
                tracer.run(
                    search,
                    Recording {
                        most_steps: self.limit,
                        last_round_only: false,
                    },
                )
            })?;
            tracer.write_steps(search, &trace, out)?;
        } else {
            writeln!(out, "{}", presenter.title())?;
            export::text::write(
                &progress::showing("searching", None, || tracer.comparison(true))?,
                out,
            )?;
            let ties = presenter.lang.pick(
                "Ties go to the smaller h, then by move order and age.",
                "排序相同时，h 小的优先，其次按算符顺序和加入的先后。",
            );
            writeln!(out, "\n{}\n{ties}", counting_rule(presenter.lang))?;
        }
        Ok(tracer.soundness().map_or(Ok(()), |soundness| {
            writeln!(out, "{}", soundness.sentences.join("\n"))
        })?)
    }
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let allowed = |format: Format| {
        !matches!(format, Format::Html | Format::Graphml)
            && (args.search.is_some() || !format.is_diagram())
    };
    let default = if args.search.is_some() {
        Format::Svg
    } else {
        Format::Csv
    };
    let outputs = args
        .output
        .is_given()
        .then(|| args.output.open(default, allowed))
        .transpose()?;
    for &format in outputs.iter().flat_map(|outputs| &outputs.formats) {
        check_format(format, args.figure.pictures, &args.figure.rendering())?;
    }
    let chosen = args.puzzle.choose()?;
    chosen.present(|presenter| {
        let tracer = Tracer::new(presenter, args.search.is_none_or(Search::is_informed))?;
        match outputs {
            Some(outputs) => args.write_files(&tracer, &chosen.stem, outputs, out),
            None if args.json => args.write(&tracer, Format::Json, false, out),
            None => args.print(&tracer, out),
        }
    })?;
    Ok(Answer::Yes)
}
