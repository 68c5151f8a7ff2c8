//! Joins a presenter to the writers: which results each format takes.

use std::cell::OnceCell;
use std::io::Write;

use serde_json::json;

use crate::analysis::Analysis;
use crate::draw::{self, Drawing, LEGIBLE};
use crate::error::{Error, Result};
use crate::export::{self, Format};
use crate::model::{Diagram, Direction, Theme};
use crate::present::{
    DiagramOptions, Presenter, TableKind, TableOptions, Tables, UnsafeStates, View,
};
use crate::puzzle::{Lang, Notation};

/// About as many nodes as fit a page with legible labels.
const NODES_ON_A_PAGE: usize = 60;

/// How a figure is turned into bytes.
#[derive(Clone, Debug)]
pub(crate) struct Rendering {
    pub font: Option<String>,
    pub dpi: u32,
    pub through_graphviz: bool,
}

impl Default for Rendering {
    fn default() -> Self {
        Self {
            font: None,
            dpi: 300,
            through_graphviz: false,
        }
    }
}

impl Rendering {
    /// For the formats that only name their fonts.
    fn font_family(&self) -> Option<String> {
        self.font.as_deref().map(export::fonts::family_name)
    }
}

/// What [`export`] writes. The defaults are those of the command line.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    pub(crate) lang: Lang,
    pub(crate) notation: Option<Notation>,
    pub(crate) diagram: DiagramOptions,
    pub(crate) tables: TableOptions,
    pub(crate) table: Option<TableKind>,
    pub(crate) rendering: Rendering,
}

impl ExportOptions {
    /// The language of labels and legends.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// How states are written.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self {
            notation: Some(notation),
            ..self
        }
    }

    /// The one table of a CSV file or a workbook. Without it, CSV holds the transitions.
    #[must_use]
    pub fn table(self, table: TableKind) -> Self {
        Self {
            table: Some(table),
            ..self
        }
    }

    /// Replaces the puzzle's title.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.diagram.title = Some(title.into());
        self
    }

    /// The part of the graph that a diagram shows.
    #[must_use]
    pub fn view(mut self, view: View) -> Self {
        self.diagram.view = view;
        self
    }

    /// How a diagram shows unsafe states.
    #[must_use]
    pub fn unsafe_states(mut self, unsafe_states: UnsafeStates) -> Self {
        self.diagram.unsafe_states = unsafe_states;
        self
    }

    /// The way in which a diagram grows.
    #[must_use]
    pub fn direction(mut self, direction: Direction) -> Self {
        self.diagram.direction = direction;
        self
    }

    /// A diagram's colours.
    #[must_use]
    pub fn theme(mut self, theme: Theme) -> Self {
        self.diagram.theme = theme;
        self
    }

    /// Draws each state as a scene or, where the puzzle has none, as its fields and values.
    #[must_use]
    pub fn pictures(mut self, pictures: bool) -> Self {
        self.diagram.pictures = pictures;
        self
    }

    /// Refuses a diagram or matrix of more nodes than this. The default is 2,000.
    #[must_use]
    pub fn max_nodes(mut self, max_nodes: usize) -> Self {
        (self.diagram.max_nodes, self.tables.max_nodes) = (max_nodes, max_nodes);
        self
    }
}

/// Writes an analysed graph in one format. It makes many small writes, so buffer `out`.
pub fn export(
    analysis: &Analysis,
    format: Format,
    options: &ExportOptions,
    out: &mut dyn Write,
) -> Result<()> {
    let presenter = Presenter::new(analysis, options.lang, options.notation, &[]);
    Publisher::new(&presenter, options).write(format, options.table, false, out)
}

/// A diagram, laid out at most once however many formats it is written in.
pub(crate) struct Figure {
    pub diagram: Diagram,
    drawing: OnceCell<Result<Drawing>>,
}

impl Figure {
    pub fn new(diagram: Diagram) -> Self {
        Self {
            diagram,
            drawing: OnceCell::new(),
        }
    }

    pub fn drawing(&self) -> Result<&Drawing> {
        self.drawing
            .get_or_init(|| draw::draw(&self.diagram))
            .as_ref()
            .map_err(Error::clone)
    }

    /// What to tell the user, if the figure has been laid out and is too large for a page.
    pub fn illegibility(&self) -> Option<String> {
        let points = self.drawing.get()?.as_ref().ok()?.small_text_on_page();
        let shown = (points * 10.0).floor().max(1.0) / 10.0;
        (points < LEGIBLE).then(|| format!("on a 15 × 22 cm page this figure's labels are {shown} pt, under the {LEGIBLE} pt that can be read"))
    }

    pub fn write(&self, format: Format, rendering: &Rendering, out: &mut dyn Write) -> Result<()> {
        let family = rendering.font_family();
        let font = family.as_deref();
        match format {
            Format::Dot => Ok(export::dot::write(&self.diagram, font, out)?),
            Format::Mermaid => Ok(export::mermaid::write(&self.diagram, out)?),
            _ if rendering.through_graphviz => {
                export::dot::render(&self.diagram, font, format, rendering.dpi, out)
            }
            _ => write_drawing(self.drawing()?, format, rendering, out),
        }
    }
}

pub(crate) fn write_drawing(
    drawing: &Drawing,
    format: Format,
    rendering: &Rendering,
    out: &mut dyn Write,
) -> Result<()> {
    let font = rendering.font.as_deref();
    match format {
        Format::Svg => Ok(export::svg::write(
            drawing,
            rendering.font_family().as_deref(),
            out,
        )?),
        Format::Png => export::png::write(drawing, font, rendering.dpi, out),
        Format::Pdf => export::pdf::write(drawing, font, out),
        Format::Tikz => Ok(export::tikz::write(drawing, out)?),
        _ => Err(Error::input(format!(
            "this figure cannot be written as {}",
            format.name()
        ))),
    }
}

/// Refuses a format that the engine cannot write, or that cannot hold scenes.
pub(crate) fn check_format(format: Format, pictures: bool, rendering: &Rendering) -> Result<()> {
    if rendering.through_graphviz && matches!(format, Format::Tikz | Format::Html) {
        return Err(Error::input(format!(
            "--engine dot draws svg, png and pdf, not {}",
            format.name()
        )));
    }
    let culprit = match format {
        _ if !pictures || !format.is_diagram() => return Ok(()),
        Format::Dot | Format::Mermaid => format.name(),
        _ if rendering.through_graphviz => "--engine dot",
        _ => return Ok(()),
    };
    Err(Error::input(format!(
        "{culprit} cannot draw --pictures; svg, png, pdf, tikz and html can, with the built-in engine"
    )))
}

/// Writes one graph in any number of formats.
pub(crate) struct Publisher<'a> {
    presenter: &'a Presenter<'a>,
    options: &'a ExportOptions,
    figure: OnceCell<Result<Figure>>,
    tables: Tables<'a>,
    /// With states in the form that survives CSV.
    csv_tables: Tables<'a>,
}

impl<'a> Publisher<'a> {
    pub fn new(presenter: &'a Presenter<'a>, options: &'a ExportOptions) -> Self {
        let tables = |labeler| Tables::new(presenter, labeler, &options.tables);
        Self {
            presenter,
            options,
            figure: OnceCell::new(),
            tables: tables(presenter.labeler),
            csv_tables: tables(presenter.labeler.spaced()),
        }
    }

    fn figure(&self) -> Result<&Figure> {
        let make = || {
            self.presenter
                .diagram(&self.options.diagram)
                .map(Figure::new)
        };
        self.figure.get_or_init(make).as_ref().map_err(Error::clone)
    }

    pub fn write(
        &self,
        format: Format,
        table: Option<TableKind>,
        byte_order_mark: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (presenter, options) = (self.presenter, self.options);
        check_format(format, options.diagram.pictures, &options.rendering)?;
        let title = || {
            options
                .diagram
                .title
                .clone()
                .unwrap_or_else(|| presenter.title())
        };
        let graph = || {
            Ok::<_, Error>([
                self.tables.get(TableKind::States)?,
                self.tables.get(TableKind::Transitions)?,
            ])
        };
        match format {
            Format::Csv => export::csv::write(
                &self
                    .csv_tables
                    .get(table.unwrap_or(TableKind::Transitions))?,
                byte_order_mark,
                out,
            ),
            Format::Xlsx => {
                let kinds = if table.is_some() {
                    table.as_slice()
                } else {
                    &TableKind::USUAL
                };
                export::xlsx::write(
                    &kinds
                        .iter()
                        .map(|&kind| self.tables.get(kind))
                        .collect::<Result<Vec<_>>>()?,
                    out,
                )
            }
            Format::Json => {
                let stats = export::json::object(
                    presenter
                        .stats()
                        .into_iter()
                        .map(|stat| (stat.key, stat.value)),
                );
                let head = json!({ "title": title(), "parameters": export::json::object(self.tables.parameters()), "stats": stats });
                export::json::write(&head, &graph()?, out)
            }
            Format::Graphml => graph().and_then(|[states, transitions]| {
                export::graphml::write(&title(), &states, &transitions, out)
            }),
            _ => self.write_figure(format, out),
        }
    }

    fn write_figure(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let (presenter, figure) = (self.presenter, self.figure()?);
        if format == Format::Html {
            let explorer = presenter.explorer(&figure.diagram)?;
            let font = self.options.rendering.font_family();
            return Ok(export::html::write(
                &explorer,
                figure.drawing()?,
                font.as_deref(),
                out,
            )?);
        }
        figure.write(format, &self.options.rendering, out)?;
        let advice = || {
            let fewer = NODES_ON_A_PAGE.min(figure.diagram.graph.node_count() * 2 / 3);
            presenter
                .views_within(fewer, &self.options.diagram)
                .unwrap_or_else(|| "try another --view or --direction, or --format html".to_owned())
        };
        if format == Format::Mermaid
            && figure.diagram.graph.edge_count() > export::mermaid::MOST_EDGES
        {
            presenter.notify(format!(
                "most Mermaid viewers refuse more than {} arrows; {}",
                export::mermaid::MOST_EDGES,
                advice()
            ));
        }
        if let Some(warning) = figure.illegibility() {
            presenter.notify(format!("{warning}; {}", advice()));
        }
        Ok(())
    }
}
