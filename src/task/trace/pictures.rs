//! Which picture of a search is drawn, in which formats it can be, and what the files are called.

use std::rc::Rc;

use super::{TraceOptions, Traced};
use crate::draw::Figure;
use crate::error::{Error, Result, invalid, over_limit};
use crate::export::{Content, Format, Part};
use crate::message::{Message, option, option_at, say};
use crate::model::{Page, Table};
use crate::named::{Named, named};
use crate::present::DiagramOptions;
use crate::present::trace::{Painter, Stage, Tracer};
use crate::puzzle::{Sheet, counted};
use crate::search::{Recording, Trace};
use crate::task::{Job, once};

/// What a search is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Canvas {
    /// Its own tree, in which a state may stand many times.
    #[default]
    Tree,
    /// The state graph, or the maze.
    Graph,
}

named!(Canvas: Tree "tree", Graph "graph");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Steps {
    After(u64),
    Every,
}

impl Steps {
    pub fn mention(self) -> Message {
        match self {
            Self::After(step) => option_at("step", step),
            Self::Every => option_at("step", "all"),
        }
    }
}

impl TraceOptions {
    /// The usual format of the picture that they ask for, if they ask for one.
    pub(crate) fn picture_format(&self) -> Option<Format> {
        match (self.steps, self.on) {
            (Some(Steps::Every), _) => Some(Format::Pdf),
            (None, Canvas::Tree) => None,
            _ => Some(Format::Svg),
        }
    }

    pub(super) fn is_whole_tree(&self) -> bool {
        self.on == Canvas::Tree && self.steps.is_none()
    }

    pub(super) fn check_step(&self, trace: &Trace) -> Result<()> {
        let Some(steps) = self.steps else { return Ok(()) };
        let fault = match (steps, trace.step_count) {
            (_, 0) => invalid!(
                "no goal can be reached, so the search was not run",
                "目标不可达，所以没有运行搜索"
            ),
            (Steps::After(step), count) if step > count => {
                let steps = counted(count, "step", "steps");
                invalid!("the search ends after {steps}", "搜索在第 {count} 步就结束了")
            }
            _ => return Ok(()),
        };
        Err(fault.context(steps.mention()).about("step"))
    }
}

/// `limit` is one that would give it more.
pub(super) fn tree_ends(room: u64, limit: impl ToString) -> Error {
    over_limit!(
        "the tree has room for only the first {room} steps",
        "搜索树只为前 {room} 步留了位置"
    )
    .remedy(Message::try_one_of([option_at("limit", limit), option_at("on", "graph")]))
}

impl Job<'_> {
    /// A board shows its state, so it needs no label.
    pub(super) fn tree_options(&self) -> DiagramOptions {
        let options = self.options.diagram_options(DiagramOptions::MAX_NODES);
        let has_boards = self.problem.puzzle().lesson().sheet() == Sheet::Boards;
        DiagramOptions { bare_boards: options.pictures && has_boards, ..options }
    }

    /// The format or the engine, if it would lay a figure out anew.
    pub(super) fn foreign_layout(&self, format: Format) -> Option<Message> {
        match format.needs() {
            Part::Diagram => Some(format.name().into()),
            Part::Drawing if self.options.rendering.through_graphviz => {
                Some(option_at("engine", "dot"))
            }
            _ => None,
        }
    }
}

pub(super) fn own_layout() -> Message {
    say!(
        "svg, png, pdf and tikz can, with the built-in engine",
        "可改用内置引擎，并输出 svg、png、pdf 或 tikz"
    )
}

impl Content for Traced<'_> {
    fn check_format(&self, format: Format) -> Result<()> {
        let error = match (self.wanted.steps, self.job.foreign_layout(format)) {
            (Some(Steps::Every), _) if format != Format::Pdf => {
                invalid!(
                    "{mention} writes a page for each step, so it needs {format}",
                    "{mention} 每一步画一页，所以需要 {format}",
                    mention = Steps::Every.mention(),
                    format = option_at("format", "pdf")
                )
            }
            (Some(_), Some(culprit)) => invalid!(
                "{culprit} cannot keep the nodes in their places for {step}",
                "{culprit} 不能固定节点的位置，无法使用 {step}",
                culprit = culprit,
                step = option("step")
            )
            .remedy(own_layout()),
            _ => return Ok(()),
        };
        Err(error.about("step"))
    }

    fn stem(&self, format: Format) -> String {
        let Self { job, wanted, .. } = self;
        let stem = format!("{}-{}{}", job.stem(), self.search.name(), wanted.suffix());
        let repeats = if wanted.on == Canvas::Tree && !wanted.repeats { "-no-repeats" } else { "" };
        let steps = match wanted.steps {
            Some(Steps::After(step)) => &format!("-step{step}"),
            Some(Steps::Every) => "-steps",
            None => "",
        };
        let picture = format!("{}{repeats}{steps}", wanted.on.name());
        match format.needs() {
            Part::Drawing | Part::Diagram => {
                format!("{stem}-{picture}{}", job.options.appearance_suffix())
            }
            Part::Document if !wanted.is_whole_tree() => format!("{stem}-trace-{picture}"),
            _ => format!("{stem}-trace"),
        }
    }

    fn attachments(&self, format: Format) -> Result<Vec<(String, Table<'_>)>> {
        if !matches!(format.needs(), Part::Drawing | Part::Diagram) {
            return Ok(Vec::new());
        }
        let key = self.tracer.presenter.key(&self.picture(format)?.diagram, true);
        Ok(Vec::from_iter(key.map(|key| (self.stem(format) + "-key", key))))
    }

    fn advice(&self, _format: Format) -> Option<Message> {
        let is_narrow = self.wanted.steps.is_some() && self.job.options.diagram.page != Page::Slide;
        let slide = is_narrow.then(|| option_at("page", "slide"));
        match (self.wanted.on, slide) {
            (Canvas::Tree, None) => Some(Tracer::fewer_steps()),
            (Canvas::Tree, Some(slide)) => Message::try_one_of([slide, option_at("limit", "N")]),
            (Canvas::Graph, slide) => Message::try_one_of(slide),
        }
    }
}

impl Traced<'_> {
    pub(super) fn picture(&self, format: Format) -> Result<&Rc<Figure>> {
        let Self { job, wanted, .. } = self;
        let (mut options, is_own) = (job.tree_options(), job.foreign_layout(format).is_none());
        options.bare_boards &= is_own;
        let may_be_maze =
            wanted.on == Canvas::Graph && is_own && options.shows_maze(job.problem.puzzle());
        once(&self.figures[usize::from(may_be_maze || options.bare_boards)], || {
            let mut presenter = self.tracer.presenter.clone();
            // A figure may number states that are too long for its nodes.
            if presenter.graph.is_whole && job.options.notation.is_none() {
                presenter = presenter.abridged();
            }
            let (tracer, options) =
                (&Tracer::new(presenter, job.problem, wanted.conventions), &options);
            Ok(Rc::new(match (wanted.steps, wanted.on) {
                (Some(steps), _) => self.frames(tracer, steps, options)?,
                (None, Canvas::Graph) => tracer.on_graph(self.search, options, may_be_maze)?.into(),
                (None, Canvas::Tree) => {
                    let trace = &tracer.run_for_tree(self.search, wanted.most_steps())?;
                    self.noting_cut(trace);
                    Painter { tracer, trace, repeats: wanted.repeats, options }.tree()?.into()
                }
            }))
        })
    }

    fn frames(&self, tracer: &Tracer, steps: Steps, options: &DiagramOptions) -> Result<Figure> {
        let TraceOptions { limit, repeats, on, .. } = self.wanted;
        let trace =
            &tracer.run(self.search, Recording::first(limit.unwrap_or(Stage::MOST_STEPS)))?;
        self.wanted.check_step(trace)?;
        let recorded = trace.steps.len() as u64;
        let numbers = match steps {
            Steps::After(step) => step..=step,
            Steps::Every if limit.is_some() => 0..=self.noting_cut(trace).steps.len() as u64,
            Steps::Every => 0..=trace.step_count,
        };
        let last = (*numbers.start()).max(1);
        let stage = match on {
            Canvas::Graph => tracer.graph_stage(trace, options),
            Canvas::Tree if last > recorded => {
                Err(tree_ends(recorded, last).context(steps.mention()))
            }
            Canvas::Tree => Painter { tracer, trace, repeats, options }.stage(),
        };
        stage?.figure(numbers)
    }
}
