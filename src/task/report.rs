//! `report`: a document, and the tables beside it.

use super::{ExportOptions, Job};
use crate::document::Document;
use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::export::{Content, Format, Output, Part};
use crate::model::Table;
use crate::named::{Named, setters};
use crate::present::report::{Attachments, DIAGRAM, STORYBOARD, report};
use crate::present::trace::Tracer;
use crate::present::{
    DiagramOptions, Presenter, TableKind, TableOptions, Tables, UnsafeStates, View,
};
use crate::problem::Problem;

/// No diagram of more nodes is legible on a page, so it is not even laid out.
const MOST_NODES: usize = 160;
const MOST_TRANSITIONS_TO_ATTACH: usize = 100_000;

/// What goes into a report.
#[derive(Clone, Debug, Default)]
pub struct ReportOptions {
    command: String,
}

impl ReportOptions {
    setters! {
        /// The command that makes this report, to be quoted at its end.
        command(String) => command;
    }
}

/// The first of these views whose labels can be read on a page.
fn first_legible(
    presenter: &Presenter,
    views: impl IntoIterator<Item = DiagramOptions>,
) -> Result<Option<(Figure, DiagramOptions)>> {
    for options in views {
        let figure = Error::unless_limited(presenter.diagram(&options))?.map(Figure::from);
        if let Some(figure) =
            figure.filter(|figure| figure.drawing().is_ok() && figure.illegibility().is_none())
        {
            return Ok(Some((figure, options)));
        }
    }
    Ok(None)
}

/// From the most telling to the least.
fn views(presenter: &Presenter, whole: &DiagramOptions) -> Vec<DiagramOptions> {
    let mut views = vec![
        whole.clone(),
        DiagramOptions {
            unsafe_states: UnsafeStates::Hide,
            ..whole.clone()
        },
    ];
    if presenter.analysis.shortest_cost().is_some() {
        let is_small = presenter.graph.transition_count() <= MOST_TRANSITIONS_TO_ATTACH;
        let narrower = [View::Solutions, View::Shortest, View::Path]
            .into_iter()
            .skip(usize::from(!is_small));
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

struct Reported<'a> {
    job: Job<'a>,
    document: Document,
    tables: Tables<'a>,
    kinds: Vec<TableKind>,
}

impl Problem {
    /// A lab report, with its figures and tables.
    pub fn report(&self, wanted: &ReportOptions, options: &ExportOptions) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let presenter = job.whole()?;
            let whole = DiagramOptions {
                max_nodes: MOST_NODES,
                ..DiagramOptions::default()
            };
            let diagram = first_legible(&presenter, views(&presenter, &whole))?;
            let frames = DiagramOptions {
                view: View::Path,
                pictures: true,
                ..whole
            };
            let storyboard = first_legible(
                &presenter,
                presenter.analysis.shortest_cost().map(|_| frames),
            )?;
            let is_small = presenter.graph.transition_count() <= MOST_TRANSITIONS_TO_ATTACH;
            let kinds: Vec<_> = TableKind::USUAL
                .into_iter()
                .filter(|kind| {
                    is_small || !matches!(kind, TableKind::States | TableKind::Transitions)
                })
                .collect();
            let attachments = Attachments {
                command: wanted.command.clone(),
                diagram: diagram.as_ref().map(|(_, options)| options.clone()),
                has_storyboard: storyboard.is_some(),
                tables: kinds
                    .iter()
                    .map(|&kind| (kind, format!("{}.csv", kind.name())))
                    .collect(),
            };
            let blocks = report(
                &Tracer::new(presenter.clone(), self, Default::default()),
                &attachments,
            )?;
            let figures = [(DIAGRAM, diagram), (STORYBOARD, storyboard)]
                .into_iter()
                .filter_map(|(name, figure)| Some((name, figure?.0)))
                .collect();
            Ok(Reported {
                job,
                document: Document { blocks, figures },
                tables: Tables::new(
                    presenter.labeler.spaced(),
                    presenter,
                    TableOptions::default(),
                ),
                kinds,
            })
        })
    }
}

impl Content for Reported<'_> {
    fn parts(&self) -> &'static [Part] {
        &[Part::Document]
    }

    fn stem(&self, _format: Format) -> String {
        self.job.stem() + "-report"
    }

    fn document(&self) -> Result<&Document> {
        Ok(&self.document)
    }

    fn attachments(&self, _format: Format) -> Result<Vec<(String, Table<'_>)>> {
        self.kinds
            .iter()
            .map(|&kind| Ok((kind.name().to_owned(), self.tables.get(kind)?)))
            .collect()
    }
}
