//! `export`: diagrams and tables.

use super::choose::PuzzleArgs;
use super::figure_args::FigureArgs;
use super::output::OutputArgs;
use super::values::{Names, at_least, name_of, number, one_of};
use super::{Answer, Out};
use crate::error::{Error, Result};
use crate::export::Format;
use crate::present::{DiagramOptions, TableKind, TableOptions, UnsafeStates, View};
use crate::publish::{ExportOptions, Publisher, check_format};

/// DOT needs no layout here, so only memory bounds it.
const MAX_DOT_NODES: usize = 1_000_000;

const VIEWS: Names<View> = &[
    ("all", View::All),
    ("solutions", View::Solutions),
    ("shortest", View::Shortest),
    ("path", View::Path),
];
const UNSAFE_STATES: Names<UnsafeStates> = &[
    ("leaves", UnsafeStates::Leaves),
    ("once", UnsafeStates::Once),
    ("hide", UnsafeStates::Hide),
];
const ARROWS: Names<bool> = &[("merged", true), ("each", false)];
pub const TABLES: Names<TableKind> = &[
    ("states", TableKind::States),
    ("transitions", TableKind::Transitions),
    ("solution", TableKind::Solution),
    ("paths", TableKind::Paths),
    ("operators", TableKind::Operators),
    ("summary", TableKind::Summary),
    ("matrix", TableKind::Matrix),
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Everything; no unsafe states or dead ends; the shortest paths; the optimal path
    #[arg(long, help_heading = "Diagram", value_parser = one_of(VIEWS), ignore_case = true, default_value = "all")]
    view: View,
    /// Repeat an unsafe state beside each parent, draw it once, or leave it out
    #[arg(long = "unsafe", help_heading = "Diagram", value_name = "HOW", value_parser = one_of(UNSAFE_STATES), ignore_case = true, default_value = "leaves")]
    unsafe_states: UnsafeStates,
    /// One two-headed arrow for a reversible move, or one arrow for each transition
    #[arg(long, help_heading = "Diagram", value_parser = one_of(ARROWS), ignore_case = true, default_value = "merged", action = clap::ArgAction::Set)]
    arrows: bool,
    /// Draw only the states within N moves of the start
    #[arg(long, help_heading = "Diagram", value_name = "N", value_parser = at_least(0), allow_negative_numbers = true)]
    depth: Option<usize>,
    /// Mark the Nth path of `paths`
    #[arg(long, help_heading = "Diagram", value_name = "N", value_parser = number(1..=1_000_000), allow_negative_numbers = true, default_value_t = 1)]
    highlight: usize,
    /// Add the states that the start cannot reach, to the diagram and the states table
    #[arg(long, help_heading = "Diagram")]
    unreachable: bool,
    #[command(flatten)]
    figure: FigureArgs,
    /// Write only this table, as CSV or XLSX
    #[arg(long, help_heading = "Tables", value_name = "NAME", value_parser = one_of(TABLES), ignore_case = true)]
    table: Option<TableKind>,
    /// The most rows of the paths table [default: 1000, or 5 MB]
    #[arg(long, help_heading = "Tables", value_name = "N", value_parser = at_least(0), allow_negative_numbers = true)]
    limit: Option<usize>,
    /// Put every path in the paths table
    #[arg(long, help_heading = "Tables", conflicts_with = "limit")]
    all: bool,
}

impl Args {
    fn options(&self, formats: &[Format]) -> ExportOptions {
        let mut diagram = DiagramOptions {
            view: self.view,
            unsafe_states: self.unsafe_states,
            merge_arrows: self.arrows,
            depth: self.depth,
            highlight: self.highlight,
            unreachable: self.unreachable,
            ..self.figure.options()
        };
        let path_limit = if self.all {
            Some(u64::MAX)
        } else {
            self.limit.map(|limit| limit as u64)
        };
        let tables = TableOptions {
            path_limit,
            unreachable: self.unreachable,
            max_nodes: diagram.max_nodes,
        };
        if formats
            .iter()
            .all(|&format| format == Format::Dot || !format.is_diagram())
        {
            diagram.max_nodes = self.figure.max_nodes.unwrap_or(MAX_DOT_NODES);
        }
        ExportOptions {
            diagram,
            tables,
            rendering: self.figure.rendering(),
            ..ExportOptions::default()
        }
    }

    /// The part of a diagram's file name that tells this view from the default.
    fn view_suffix(&self) -> String {
        let parts = [
            (self.view != View::All).then(|| name_of(VIEWS, &self.view).to_owned()),
            (self.unsafe_states != UnsafeStates::Leaves)
                .then(|| format!("unsafe-{}", name_of(UNSAFE_STATES, &self.unsafe_states))),
            (!self.arrows).then(|| "arrows-each".to_owned()),
            self.depth.map(|depth| format!("depth{depth}")),
            (self.highlight != 1).then(|| format!("highlight{}", self.highlight)),
        ];
        parts
            .into_iter()
            .flatten()
            .map(|part| format!("-{part}"))
            .collect::<String>()
            + &self.figure.suffix()
    }
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let mut outputs = args.output.open(Format::Svg, |_| true)?;
    let formats = outputs.formats.clone();
    if args.table.is_some()
        && !formats
            .iter()
            .any(|format| matches!(format, Format::Csv | Format::Xlsx))
    {
        return Err(Error::input(
            "--table goes with --format csv or --format xlsx",
        ));
    }
    let options = args.options(&formats);
    formats
        .iter()
        .try_for_each(|&format| check_format(format, args.figure.pictures, &options.rendering))?;
    let chosen = args.puzzle.choose()?;
    let stem = format!(
        "{}{}",
        chosen.stem,
        if args.unreachable { "-unreachable" } else { "" }
    );
    chosen.present(|presenter| {
        let publisher = Publisher::new(presenter, &options);
        for format in formats {
            let tables = match (format, args.table) {
                (Format::Csv, None) if outputs.is_folder() => TableKind::USUAL.map(Some).to_vec(),
                (Format::Csv | Format::Xlsx, table) => vec![table],
                _ => vec![None],
            };
            for table in tables {
                let suffix = match table {
                    Some(table) => format!("-{}", name_of(TABLES, &table)),
                    None if format.is_diagram() => args.view_suffix(),
                    None => String::new(),
                };
                let mark = outputs.byte_order_mark;
                outputs.write(&format!("{stem}{suffix}"), format.extension(), out, |out| {
                    publisher.write(format, table, mark, out)
                })?;
            }
        }
        outputs.finish()
    })?;
    Ok(Answer::Yes)
}
