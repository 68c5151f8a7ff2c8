//! `trace`: one search step by step, and its pictures.

mod compare;
mod pictures;
mod stepping;

use std::cell::OnceCell;
use std::rc::Rc;

pub use pictures::Canvas;
use pictures::Steps;

use super::export::key_caption;
use super::options::{suffix, unusual};
use super::{ExportOptions, Job, once};
use crate::document::Document;
use crate::draw::Figure;
use crate::error::{ErrorKind, Result};
use crate::export::screen::Screen;
use crate::export::{Destination, Format, HasParts, Json, Output, Part, Parts};
use crate::message::{Notice, NoticeKind};
use crate::model::Table;
use crate::named::{Named, setters};
use crate::present::trace::Tracer;
use crate::problem::Problem;
use crate::search::{Conventions, GoalTest, Prune, Recording, Search, Ties, Trace};

/// The conventions of a search, and how much of it is shown.
#[derive(Clone, Debug)]
pub struct TraceOptions {
    pub(super) conventions: Conventions,
    limit: Option<usize>,
    repeats: bool,
    on: Canvas,
    /// Whether that was said, which asks for a picture.
    has_canvas: bool,
    steps: Option<Steps>,
    compared: Vec<Search>,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self {
            conventions: Conventions::default(),
            limit: None,
            repeats: true,
            on: Canvas::Tree,
            has_canvas: false,
            steps: None,
            compared: Search::SYSTEMATIC.to_vec(),
        }
    }
}

impl TraceOptions {
    pub(crate) const USUAL_LIMIT: usize = 200;

    setters! {
        /// Shows only this many steps; the totals stay exact. The default is 200, and for pictures of steps 500.
        limit(usize) => limit;
        /// Leaves the nodes at this depth unexpanded.
        max_depth(usize) => conventions.max_depth;
        /// How ties are broken. By default it is [`Ties::Oldest`], and for A* [`Ties::Estimate`].
        ties(Ties) => conventions.ties;
        /// When a node is tested for being a goal.
        goal_test(GoalTest) => conventions.goal_test;
        /// What becomes of a repeated state. By default it is [`Prune::Generated`], and for IDA* [`Prune::Path`].
        prune(Prune) => conventions.prune;
        /// How many nodes of each level beam search keeps. By default it is 2.
        width(usize) => conventions.width;
        /// The searches that [`Problem::compare_searches`] runs. By default they are the seven that
        /// drop no node for good.
        compared(Vec<Search>) => compared;
        /// Whether the tree shows repeated states, as it does by default.
        repeats(bool) => repeats;
    }

    /// What a figure draws the search on. By default it is its tree.
    #[must_use]
    pub fn on(self, on: Canvas) -> Self {
        Self { on, has_canvas: true, ..self }
    }

    /// Draws the search as it stood after this many steps, with OPEN beside it. Every step has the
    /// same layout. A tree keeps room for as many steps as the [`limit`](Self::limit).
    #[must_use]
    pub fn step(mut self, step: usize) -> Self {
        self.steps = Some(Steps::After(step as u64));
        self
    }

    /// Writes a page for each [`step`](Self::step), from 0 to the end or the [`limit`](Self::limit), into
    /// one PDF. More than 500 steps are refused.
    #[must_use]
    pub fn every_step(mut self) -> Self {
        self.steps = Some(Steps::Every);
        self
    }

    fn most_steps(&self) -> usize {
        self.limit.unwrap_or(Self::USUAL_LIMIT)
    }

    pub(super) fn suffix(&self) -> String {
        let Conventions { ties, goal_test, max_depth, prune, width } = self.conventions;
        suffix([
            width.map(|width| format!("width{width}")),
            max_depth.map(|depth| format!("depth{depth}")),
            ties.map(|ties| ties.name().to_owned()),
            unusual(goal_test, ""),
            prune.map(|prune| format!("prune-{}", prune.name())),
        ])
    }
}

struct Traced<'a> {
    job: Job<'a>,
    tracer: Tracer<'a>,
    search: Search,
    wanted: TraceOptions,
    steps: OnceCell<Trace>,
    /// For the formats that only hold nodes and arrows, and for those that can show a maze.
    figures: [OnceCell<Rc<Figure>>; 2],
}

impl Problem {
    /// One search: its steps with OPEN and CLOSED as text, a table or JSON, and as a figure its
    /// tree or its marks on the graph. Only the latter visits more than the search does.
    pub fn trace(
        &self,
        search: Search,
        wanted: &TraceOptions,
        options: &ExportOptions,
    ) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            Ok(Traced {
                tracer: job.tracer(wanted)?,
                job,
                search,
                wanted: wanted.clone(),
                steps: OnceCell::new(),
                figures: Default::default(),
            })
        })
    }
}

impl<'a> Job<'a> {
    pub(super) fn tracer(&self, wanted: &TraceOptions) -> Result<Tracer<'a>> {
        Ok(Tracer::new(self.presenter(self.problem.outset()?), self.problem, wanted.conventions))
    }
}

/// As in a file's name.
pub(super) fn names(searches: &[Search]) -> String {
    let names: Vec<_> = searches.iter().map(|search| search.name()).collect();
    if searches == Search::SYSTEMATIC { "all".to_owned() } else { names.join("-") }
}

pub(crate) fn offers(part: Part) -> bool {
    Traced::PARTS.has(part)
}

impl HasParts for Traced<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(|own, out| own.tracer.write_steps(own.steps()?, out)),
        tables: Some(Self::tables),
        json: Some(Self::json),
        document: Some(Self::document),
        screen: Some(Self::screen),
        drawing: Some(Self::picture),
        diagram: Some(Self::picture),
        ..Parts::NONE
    };
}

impl Traced<'_> {
    fn steps(&self) -> Result<&Trace> {
        once(&self.steps, || {
            let trace = self.tracer.run(self.search, Recording::first(self.wanted.most_steps()))?;
            self.wanted.check_step(&trace).map(|()| trace)
        })
    }

    /// For a format that cannot say itself that the trace is cut.
    fn noting_cut<'t>(&self, trace: &'t Trace) -> &'t Trace {
        if let Some(cut) = Tracer::cut_notice(trace) {
            self.job.notices.add(Notice::note(cut));
        }
        trace
    }

    fn tables(&self, destination: Destination) -> Result<Vec<Table<'_>>> {
        let labeler = self.tracer.presenter.labeler;
        let labeler = if destination == Destination::Workbook { labeler } else { labeler.spaced() };
        Ok(vec![self.tracer.steps_table(self.noting_cut(self.steps()?), labeler)])
    }

    fn json(&self) -> Result<Json<'_>> {
        let tree_repeats = self.wanted.is_whole_tree().then_some(self.wanted.repeats);
        let head = self.tracer.json(self.noting_cut(self.steps()?), tree_repeats)?;
        Ok(Json { head, tables: Vec::new() })
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        if self.wanted.has_canvas || self.wanted.steps.is_some() {
            return screen.picture(self.picture(Format::Svg)?);
        }
        let (tracer, trace) = (&self.tracer, self.steps()?);
        screen.plain_rows(&tracer.title(self.search), &tracer.rows_in_words(self.search, trace));
        tracer.ending(trace)?.iter().for_each(|line| screen.text(line));
        Ok(())
    }

    fn document(&self) -> Result<Rc<Document>> {
        let (tracer, lang) = (&self.tracer, self.tracer.lang);
        let mut document = Document::new(lang);
        // Beside one step, the table would give the later ones away.
        let has_table = self.wanted.steps.is_none();
        if has_table {
            document.say(
                [tracer.tie_rule(self.search), tracer.counting_rule()].join(lang.pick(" ", "")),
            );
            let rows = tracer.rows_in_words(self.search, self.noting_cut(self.steps()?));
            document.add_table(lang.pick("OPEN and CLOSED", "OPEN 表和 CLOSED 表"), None, rows);
        }
        match self.picture(Format::Docx) {
            Ok(figure) => {
                document.add_figure(String::new(), &figure.diagram.title, None, figure.clone());
                if let Some(key) = tracer.presenter.key(&figure.diagram, false) {
                    document.add_key(key_caption(lang), &key)?;
                }
            }
            Err(error) if has_table && error.kind() == ErrorKind::Limit => {
                self.job.notices.add(Notice { kind: NoticeKind::Note, ..error.notice().clone() });
            }
            Err(error) => return Err(error),
        }
        Ok(Rc::new(document))
    }
}
