//! How a result is shown.

use crate::analysis::Analysis;
use crate::error::{Result, invalid};
use crate::export::Rendering;
use crate::message::{Mention, Wording, option_at, say};
use crate::model::{Direction, Layout, Page, Theme};
use crate::named::{Named, setters};
use crate::present::{
    DiagramOptions, Labels, Notices, Presenter, TableKind, TableOptions, UnsafeStates, View,
};
use crate::problem::Problem;
use crate::puzzle::{Lang, Notation};

/// How a result is shown. The defaults are those of the command line, but for the byte-order mark.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    pub(crate) lang: Lang,
    pub(crate) notation: Option<Notation>,
    pub(crate) diagram: DiagramOptions,
    pub(crate) path_limit: Option<u64>,
    pub(crate) max_nodes: Option<usize>,
    pub(crate) table: Option<TableKind>,
    pub(crate) rendering: Rendering,
    pub(crate) fit: bool,
    pub(crate) full: bool,
    pub(crate) derivation: bool,
    wording: Option<Wording>,
}

impl ExportOptions {
    setters! {
        /// The language of labels and legends.
        lang(Lang) => lang;
        /// Adds the derivation of the solution: to that of [`Problem::solve`], or to a figure in Word.
        derivation(bool) => derivation;
        /// How states are written.
        notation(Notation) => notation;
        /// The one table of a CSV file or a workbook. Without it, CSV holds the transitions.
        table(TableKind) => table;
        /// The part of the graph that a diagram shows.
        view(View) => diagram.view;
        /// Whether a move and its move back share one arrow, as they do by default.
        merge_arrows(bool) => diagram.merge_arrows;
        /// Draws only the states within this many moves of the start.
        depth(usize) => diagram.depth;
        /// Marks the solution of this rank, from 1. With 0, the figure marks none and gives no answer away.
        highlight(usize) => diagram.highlight;
        /// How a diagram's states are placed.
        layout(Layout) => diagram.layout;
        /// The page that a figure is sized for.
        page(Page) => diagram.page;
        /// Chooses the layout, notation, labels and the showing of unsafe states, as far as they have
        /// not been set, so that no text on the page is under 7 pt.
        fit(bool) => fit;
        /// Adds the states that the start cannot reach, to the diagram and the table of states.
        unreachable(bool) => diagram.unreachable;
        /// A diagram's colours.
        theme(Theme) => diagram.theme;
        /// Draws each state as a scene or, where the puzzle has none, as its fields and values.
        pictures(bool) => diagram.pictures;
        /// Whether a diagram has a legend, as it does by default.
        legend(bool) => diagram.legend;
        /// Refuses a diagram or matrix of more nodes than this. The default is 2,000, and for DOT 1,000,000.
        max_nodes(usize) => max_nodes;
        /// The most rows of the table of paths. The default is 1,000, or 5 MB. A cut is among
        /// the [notices](crate::Output::notices).
        path_limit(u64) => path_limit;
        /// Counts the goals, and finds the greatest depth and distance and the hardest start, in a
        /// graph of over 500,000 states too.
        full(bool) => full;
        /// The resolution of a PNG. The default is 300.
        dpi(u32) => rendering.dpi;
        /// A font to try before the usual ones, by a name that the [`Host`](crate::Host) knows.
        font(String) => rendering.font;
        /// Has the host's Graphviz lay out and draw SVG, PNG and PDF.
        graphviz(bool) => rendering.through_graphviz;
        /// Begins a CSV file with the mark that Excel needs to read Chinese.
        byte_order_mark(bool) => rendering.byte_order_mark;
        /// How options are named where a result's own text speaks of them.
        wording(Wording) => wording;
    }

    /// How a diagram shows unsafe states.
    #[must_use]
    pub fn unsafe_states(mut self, unsafe_states: UnsafeStates) -> Self {
        self.diagram.unsafe_states = unsafe_states;
        self.diagram.keeps_unsafe_states = true;
        self
    }

    /// What stands on a diagram's arrows.
    #[must_use]
    pub fn labels(mut self, labels: Labels) -> Self {
        self.diagram.labels = labels;
        self.diagram.keeps_labels = true;
        self
    }

    /// The way in which a diagram grows. The default is down, or on a slide whichever way fills it.
    #[must_use]
    pub fn direction(mut self, direction: Direction) -> Self {
        self.diagram.direction = direction;
        self.diagram.keeps_direction = true;
        self
    }

    /// Replaces the puzzle's title.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.diagram.title = Some(title.into());
        self
    }

    pub(super) fn chosen_wording(&self) -> Wording {
        self.wording.unwrap_or(Mention::plainly)
    }

    pub(super) fn presenter<'a>(
        &self,
        analysis: &'a Analysis<'a>,
        notices: &Notices,
    ) -> Presenter<'a> {
        Presenter {
            notices: notices.clone(),
            wording: self.chosen_wording(),
            ..Presenter::new(analysis, self.lang, self.notation)
        }
    }

    pub(super) fn diagram_options(&self, usual_max_nodes: usize) -> DiagramOptions {
        DiagramOptions {
            max_nodes: self.max_nodes.unwrap_or(usual_max_nodes),
            ..self.diagram.clone()
        }
    }

    pub(super) fn table_options(&self) -> TableOptions {
        TableOptions {
            path_limit: self.path_limit,
            unreachable: self.diagram.unreachable,
            is_full: self.full,
            max_nodes: self.max_nodes.unwrap_or(DiagramOptions::MAX_NODES),
        }
    }

    pub(super) fn check_notation(&self, problem: &Problem) -> Result<()> {
        if self.notation == Some(Notation::Banks) && problem.puzzle().schema().sides.is_none() {
            return Err(invalid!(
                "{notation} needs banks, and {name} names none",
                "{notation} 需要两岸，而 {name} 没有",
                notation = option_at("notation", "banks"),
                name = problem.source.name().to_string()
            )
            .remedy(say!(
                "a rule file names them on a `show` line",
                "规则文件用 `show` 语句指明两岸"
            ))
            .about("notation"));
        }
        if self.notation == Some(Notation::Facts) && problem.puzzle().schema().facts.is_empty() {
            return Err(invalid!(
                "{notation} needs a rule file with variables in bool",
                "{notation} 需要含有 bool 变量的规则文件",
                notation = option_at("notation", "facts")
            )
            .about("notation"));
        }
        // Numbers are those of the whole graph.
        if self.notation == Some(Notation::Number) {
            problem.whole_graph()?;
        }
        Ok(())
    }

    /// The part of a file's name for the notation and the language.
    pub(super) fn language_suffix(&self) -> String {
        suffix([self.notation.map(|notation| notation.name().to_owned()), unusual(self.lang, "")])
    }

    pub(super) fn full_suffix(&self) -> &'static str {
        if self.full { "-full" } else { "" }
    }

    /// The part of a diagram's name that tells its view from the default.
    pub(super) fn view_suffix(&self) -> String {
        let diagram = &self.diagram;
        suffix([
            unusual(diagram.view, ""),
            telling(diagram.unsafe_states, self.fit && diagram.keeps_unsafe_states, "unsafe-"),
            (!diagram.merge_arrows).then(|| "arrows-each".to_owned()),
            diagram.depth.map(|depth| format!("depth{depth}")),
            match diagram.highlight {
                0 => Some("question".to_owned()),
                1 => None,
                rank => Some(format!("highlight{rank}")),
            },
            self.fit.then(|| "fit".to_owned()),
        ])
    }

    /// The part of a figure's name that tells its appearance from the default.
    pub(super) fn appearance_suffix(&self) -> String {
        let diagram = &self.diagram;
        suffix([
            diagram.pictures.then(|| "pictures".to_owned()),
            unusual(diagram.layout, ""),
            telling(diagram.labels, self.fit && diagram.keeps_labels, "labels-"),
            unusual(diagram.page, ""),
            telling(diagram.direction, diagram.keeps_direction && diagram.page == Page::Slide, ""),
            unusual(diagram.theme, ""),
            (!diagram.legend).then(|| "no-legend".to_owned()),
            self.rendering.through_graphviz.then(|| "graphviz".to_owned()),
        ])
    }
}

pub(super) fn unusual<T: Named + Default + PartialEq>(value: T, prefix: &str) -> Option<String> {
    telling(value, false, prefix)
}

/// Where the program would choose, even the default changes the figure when it is given.
fn telling<T: Named + Default + PartialEq>(
    value: T,
    is_forced: bool,
    prefix: &str,
) -> Option<String> {
    (is_forced || value != T::default()).then(|| format!("{prefix}{}", value.name()))
}

pub(super) fn suffix(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().map(|part| format!("-{part}")).collect()
}
