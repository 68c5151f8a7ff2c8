//! `report`: a folder with `report.md` and all that it links to.

use std::path::{Path, PathBuf};

use super::choose::{NOTATIONS, PuzzleArgs};
use super::export::TABLES;
use super::output::{DEFAULT_FOLDER, Outputs, shortened};
use super::values::{LANGS, name_of};
use super::{Answer, Out, progress};
use crate::error::{Error, ErrorKind, Result};
use crate::export::{self, Format};
use crate::graph::ExploreOptions;
use crate::present::report::{Attachments, DIAGRAM, STORYBOARD, report};
use crate::present::{DiagramOptions, Presenter, TableKind, UnsafeStates, View};
use crate::publish::{ExportOptions, Figure, Publisher, Rendering};

/// No diagram of more nodes is legible on a page, so it is not even laid out.
const MOST_NODES: usize = 160;
const MOST_TRANSITIONS_TO_ATTACH: usize = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write [default: one under output/]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Overwrite a report.md that differs from the new one
    #[arg(long)]
    force: bool,
    /// A font's family name or file, tried before the usual ones
    #[arg(long, value_name = "NAME")]
    font: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

/// The command, without the options that leave the text as it is.
fn command(args: &PuzzleArgs) -> String {
    let flags = [
        ("-p", Some(&args.problem)),
        ("-n", args.n.as_ref()),
        ("-c", args.c.as_ref()),
        ("--start", args.start.as_ref()),
        ("--goal", args.goal.as_ref()),
    ];
    let given = flags
        .into_iter()
        .filter_map(|(flag, value)| Some((flag, value?.as_str())));
    let mut pairs: Vec<_> = given
        .chain(args.set.iter().map(|pair| ("--set", pair.as_str())))
        .collect();
    pairs.extend(
        args.notation
            .map(|notation| ("--notation", name_of(NOTATIONS, &notation))),
    );
    pairs.extend(
        args.encoding
            .map(|encoding| ("--encoding", encoding.name())),
    );
    let max_states = args.max_states.to_string();
    pairs.extend(
        (args.max_states > ExploreOptions::DEFAULT_MAX_STATES)
            .then_some(("--max-states", max_states.as_str())),
    );
    pairs.push(("--lang", name_of(LANGS, &args.lang)));
    let word = |(flag, value): (&str, &str)| match value
        .chars()
        .all(|c| c.is_alphanumeric() || "-_=./+".contains(c))
    {
        true => format!(" {flag} {value}"),
        false => format!(" {flag} \"{value}\""),
    };
    format!(
        "stategraph report{}{}",
        pairs.into_iter().map(word).collect::<String>(),
        if args.stop_at_goal {
            " --stop-at-goal"
        } else {
            ""
        }
    )
}

/// The first of these views whose labels can be read on a page.
fn first_legible(
    presenter: &Presenter,
    views: impl IntoIterator<Item = DiagramOptions>,
) -> Result<Option<(Figure, DiagramOptions)>> {
    for options in views {
        match presenter.diagram(&options).map(Figure::new) {
            Ok(figure) if figure.drawing().is_ok() && figure.illegibility().is_none() => {
                return Ok(Some((figure, options)));
            }
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => {}
        }
    }
    Ok(None)
}

/// From the most telling to the least.
fn views(presenter: &Presenter) -> Vec<DiagramOptions> {
    let whole = DiagramOptions {
        max_nodes: MOST_NODES,
        ..DiagramOptions::default()
    };
    let safe = DiagramOptions {
        unsafe_states: UnsafeStates::Hide,
        ..whole.clone()
    };
    let mut views = vec![whole.clone(), safe];
    if presenter.analysis.shortest_cost().is_some() {
        let is_small = presenter.graph.transition_count() <= MOST_TRANSITIONS_TO_ATTACH;
        let narrower = is_small
            .then_some(View::Solutions)
            .into_iter()
            .chain([View::Shortest, View::Path]);
        views.extend(narrower.map(|view| DiagramOptions {
            view,
            ..whole.clone()
        }));
    }
    views.extend((1..=8).rev().map(|depth| DiagramOptions {
        depth: Some(depth),
        ..whole.clone()
    }));
    views
}

fn refuse_to_overwrite(path: &Path, text: &[u8]) -> Result<()> {
    match std::fs::read(path) {
        Ok(old) if old != text => Err(Error::input(format!(
            "{} exists and differs from the new report; choose another folder with -o, or overwrite it with --force",
            path.display()
        ))),
        Err(error) if path.exists() => {
            Err(Error::from(error).context(format_args!("cannot read {}", path.display())))
        }
        _ => Ok(()),
    }
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let chosen = args.puzzle.choose()?;
    let folder = args.output.clone().unwrap_or_else(|| {
        Path::new(DEFAULT_FOLDER).join(shortened(&format!("{}-report", chosen.stem)))
    });
    if folder == Path::new("-") {
        return Err(Error::input(
            "a report is a folder, and cannot go to stdout",
        ));
    }
    chosen.present(|presenter| {
        let diagram = first_legible(presenter, views(presenter))?;
        let frames = DiagramOptions {
            view: View::Path,
            pictures: true,
            max_nodes: MOST_NODES,
            ..DiagramOptions::default()
        };
        let storyboard = first_legible(
            presenter,
            presenter.analysis.shortest_cost().map(|_| frames),
        )?;
        let is_small = presenter.graph.transition_count() <= MOST_TRANSITIONS_TO_ATTACH;
        let tables = TableKind::USUAL
            .into_iter()
            .filter(|kind| is_small || !matches!(kind, TableKind::States | TableKind::Transitions));
        let attachments = Attachments {
            command: command(&args.puzzle),
            diagram: diagram.as_ref().map(|(_, options)| options.clone()),
            has_storyboard: storyboard.is_some(),
            tables: tables
                .map(|kind| (kind, format!("{}.csv", name_of(TABLES, &kind))))
                .collect(),
        };
        let mut text = Vec::new();
        export::markdown::write(
            &progress::showing("working", None, || report(presenter, &attachments))?,
            &mut text,
        )?;
        if !args.force {
            refuse_to_overwrite(&folder.join("report.md"), &text)?;
        }

        let mut outputs = Outputs::into_folder(folder);
        let rendering = Rendering {
            font: args.font.clone(),
            ..Rendering::default()
        };
        for (name, (figure, _)) in [(DIAGRAM, diagram), (STORYBOARD, storyboard)]
            .into_iter()
            .filter_map(|(name, figure)| Some((name, figure?)))
        {
            for format in [Format::Png, Format::Svg] {
                outputs.write(name, format.extension(), out, |out| {
                    figure.write(format, &rendering, out)
                })?;
            }
        }
        let options = ExportOptions::default();
        let publisher = Publisher::new(presenter, &options);
        for &(kind, _) in &attachments.tables {
            outputs.write(name_of(TABLES, &kind), "csv", out, |out| {
                publisher.write(Format::Csv, Some(kind), true, out)
            })?;
        }
        outputs.write("report", "md", out, |out| Ok(out.write_all(&text)?))?;
        outputs.finish()
    })?;
    Ok(Answer::Yes)
}
