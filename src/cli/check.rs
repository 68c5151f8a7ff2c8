//! `check`: judges typed paths.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use serde_json::json;

use super::choose::{PuzzleArgs, slug};
use super::class_list::{self, ClassList};
use super::output::OutputArgs;
use super::{Answer, Out, tell};
use crate::analysis::check::{Judge, Judgement};
use crate::error::{Error, Result};
use crate::export::{self, Format};
use crate::model::{Cell, Mark, Table};
use crate::present::Presenter;
use crate::puzzle::tr;

/// On a terminal, a longer cell of the list is shortened.
const WIDEST_CELL: usize = 28;

#[derive(clap::Args)]
pub struct Args {
    /// The path, in quotes; without it or --file, paths are read from stdin
    #[arg(value_name = "PATH", conflicts_with = "file")]
    path: Vec<String>,
    /// A text file with a path on each line, or a class list: CSV, TSV or XLSX
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The heading or number of the column that holds the paths
    #[arg(long, value_name = "NAME", conflicts_with = "path")]
    column: Option<String>,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

struct Marked<'a> {
    presenter: &'a Presenter<'a>,
    list: ClassList,
    judgements: Vec<Judgement>,
}

impl Marked<'_> {
    fn table(&self, for_terminal: bool) -> Table<'_> {
        let mut columns = self.list.headings.clone();
        for name in Presenter::VERDICT_COLUMNS {
            let free = (0..)
                .map(|tries| format!("{name}{}", "_".repeat(tries)))
                .find(|name| !columns.contains(name));
            columns.extend(free);
        }
        Table::new("answers", columns, move |sink| {
            self.list
                .rows
                .iter()
                .zip(&self.judgements)
                .try_for_each(|(row, judgement)| {
                    let cell = |column| match row.cell(column) {
                        "" => Cell::Empty,
                        text if for_terminal && text.chars().count() > WIDEST_CELL => text
                            .chars()
                            .take(WIDEST_CELL - 1)
                            .chain(['…'])
                            .collect::<String>()
                            .into(),
                        text => text.into(),
                    };
                    let mut verdict = self.presenter.verdict_cells(judgement);
                    if for_terminal {
                        verdict[0] = self.presenter.verdict_name(judgement)[1].into();
                    }
                    let cells: Vec<_> = (0..self.list.headings.len())
                        .map(cell)
                        .chain(verdict)
                        .collect();
                    sink(
                        &cells,
                        if judgement.is_right() {
                            Mark::Good
                        } else {
                            Mark::Bad
                        },
                    )
                })
        })
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let answers = self
            .list
            .rows
            .iter()
            .zip(&self.judgements)
            .map(|(row, judgement)| {
                let mut answer = export::json::object(
                    Presenter::VERDICT_COLUMNS
                        .into_iter()
                        .zip(self.presenter.verdict_cells(judgement)),
                );
                answer["length"] = judgement.is_right().then_some(judgement.length).into();
                answer["row"] = row.number.into();
                answer["path"] = row.cell(self.list.column).into();
                answer["cells"] = row.cells.clone().into();
                answer
            });
        export::json::write(
            &json!({ "columns": self.list.headings, "answers": answers.collect::<Vec<_>>() }),
            &[],
            out,
        )
    }

    fn write_one(&self, out: &mut Out) -> Result<()> {
        let (lang, judgement) = (self.presenter.lang, &self.judgements[0]);
        let [_, _, reason, reading] = self
            .presenter
            .verdict_cells(judgement)
            .map(|cell| cell.text().replace(char::is_control, " "));
        writeln!(
            out,
            "{}{}{reason}",
            self.presenter.verdict_name(judgement)[1],
            lang.pick(": ", "：")
        )?;
        if !reading.is_empty() {
            writeln!(
                out,
                "{}",
                tr!(lang, "Read as: {reading}", "读法：{reading}")
            )?;
        }
        Ok(())
    }
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let allowed = |format| matches!(format, Format::Csv | Format::Xlsx | Format::Json);
    let outputs = args
        .output
        .is_given()
        .then(|| args.output.open(Format::Csv, allowed))
        .transpose()?;
    let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if real(&args.file).is_some_and(|file| Some(file) == real(&args.output.output)) {
        return Err(Error::input(
            "-o names the file that is being checked; choose another name",
        ));
    }
    if args.path.is_empty() && args.file.is_none() && io::stdin().is_terminal() {
        return Err(Error::input(
            "give a path in quotes, as in \"331->310->321\", or a --file",
        ));
    }
    let file = args.file.clone().unwrap_or("-".into());
    let chosen = args.puzzle.choose()?;
    let grids = args
        .path
        .is_empty()
        .then(|| class_list::read(&file, args.puzzle.encoding))
        .transpose()?;
    chosen.present(|presenter| {
        let judge = Judge::new(presenter.analysis);
        let list = match grids {
            Some(grids) => {
                ClassList::find(grids, args.column.as_deref(), &|text| judge.is_a_path(text))?
            }
            None => ClassList::of_one(args.path.join(" ")),
        };
        list.notices
            .iter()
            .for_each(|notice| presenter.notify(notice.clone()));
        let judgements = list
            .rows
            .iter()
            .map(|row| judge.judge(row.cell(list.column)))
            .collect();
        let marked = Marked {
            presenter,
            list,
            judgements,
        };
        match outputs {
            Some(mut outputs) => {
                let parts = [
                    chosen.stem.clone(),
                    slug(
                        &args
                            .file
                            .as_ref()
                            .and_then(|file| file.file_stem())
                            .unwrap_or("answers".as_ref())
                            .to_string_lossy(),
                    ),
                ];
                let (stem, mark) = (parts.join("-") + "-checked", outputs.byte_order_mark);
                for format in outputs.formats.clone() {
                    outputs.write(&stem, format.extension(), out, |out| match format {
                        Format::Csv => export::csv::write(&marked.table(false), mark, out),
                        Format::Xlsx => export::xlsx::write(&[marked.table(false)], out),
                        _ => marked.write_json(out),
                    })?;
                }
                outputs.finish()?;
            }
            None if args.json => marked.write_json(out)?,
            None if args.path.is_empty() => export::text::write(&marked.table(true), out)?,
            None => marked.write_one(out)?,
        }
        let (right, all) = (
            marked
                .judgements
                .iter()
                .filter(|judgement| judgement.is_right())
                .count(),
            marked.judgements.len(),
        );
        if args.path.is_empty() {
            out.flush()?;
            tell(tr!(
                presenter.lang,
                "Right answers: {right} of {all}",
                "共 {all} 份答案，{right} 份正确"
            ));
        }
        Ok((right == all).into())
    })
}
