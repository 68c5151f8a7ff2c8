//! `trace`: one search step by step, and its pictures.

mod compare;
mod pictures;
mod stepping;

use std::cell::OnceCell;
use std::io::Write;
use std::rc::Rc;

use serde_json::{Value, json};

pub use pictures::Canvas;
use pictures::Steps;

use super::options::{suffix, unusual};
use super::{ExportOptions, Job, once};
use crate::document::Document;
use crate::draw::Figure;
use crate::error::Result;
use crate::export::{Content, Destination, Format, HasParts, Json, Output, Part, Parts};
use crate::message::{Message, Notice, option_at};
use crate::model::Table;
use crate::named::{Named, setters};
use crate::present::trace::{Soundness, Tracer};
use crate::problem::Problem;
use crate::search::{Conventions, GoalTest, Prune, Recording, Search, Ties, Trace};

/// The conventions of a search, and how much of it is shown.
#[derive(Clone, Debug)]
pub struct TraceOptions {
    pub(super) conventions: Conventions,
    limit: usize,
    is_limit_given: bool,
    repeats: bool,
    on: Canvas,
    steps: Option<Steps>,
    compared: Vec<Search>,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self {
            conventions: Conventions::default(),
            limit: Self::USUAL_LIMIT,
            is_limit_given: false,
            repeats: true,
            on: Canvas::Tree,
            steps: None,
            compared: Search::SYSTEMATIC.to_vec(),
        }
    }
}

impl TraceOptions {
    pub(crate) const USUAL_LIMIT: usize = 200;

    /// Shows only this many steps; the totals stay exact. The default is 200, and for pictures of steps 500.
    #[must_use]
    pub fn limit(mut self, limit: usize) -> Self {
        (self.limit, self.is_limit_given) = (limit, true);
        self
    }

    setters! {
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
        /// What a figure draws the search on. By default it is its tree.
        on(Canvas) => on;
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
    fn tracer(&self, wanted: &TraceOptions) -> Result<Tracer<'a>> {
        Ok(Tracer::new(self.presenter(self.problem.outset()?), self.problem, wanted.conventions))
    }
}

/// As in a file's name.
pub(super) fn names(searches: &[Search]) -> String {
    let names: Vec<_> = searches.iter().map(|search| search.name()).collect();
    if searches == Search::SYSTEMATIC { "all".to_owned() } else { names.join("-") }
}

fn add_figure(document: &mut Document, figure: &Rc<Figure>) {
    let title = figure.diagram.title.clone();
    document.add_figure(String::new(), title, None, figure.clone());
}

fn soundness_json(soundness: Soundness) -> Value {
    json!({ "admissible": soundness.admissible, "consistent": soundness.consistent, "heuristic": soundness.sentences })
}

impl<'a> Traced<'a> {
    /// A figure may number states that are too long for its nodes.
    fn drawing_tracer(&self) -> Tracer<'a> {
        let own = self.tracer.presenter.clone();
        let may_number = own.graph.is_whole && self.job.options.notation.is_none();
        Tracer::new(
            if may_number { own.abridged() } else { own },
            self.job.problem,
            self.wanted.conventions,
        )
    }

    fn add_figure(&self, document: &mut Document, figure: &Rc<Figure>) -> Result<()> {
        add_figure(document, figure);
        let key = self.tracer.presenter.key(&figure.diagram, false);
        key.map_or(Ok(()), |key| {
            document.add_key(super::export::key_caption(self.job.options.lang), &key)
        })
    }

    fn steps(&self) -> Result<&Trace> {
        once(&self.steps, || {
            let trace = self.tracer.run(
                self.search,
                Recording { most_steps: self.wanted.limit, ..Recording::default() },
            )?;
            self.wanted.check_step(&trace).map(|()| trace)
        })
    }

    fn tell_of_cut(&self, trace: &Trace) {
        if let Some(cut) = self.tracer.cut_notice(trace) {
            self.job
                .notices
                .add(Notice::note(Message::from(cut) + " (" + option_at("limit", "N") + ")"));
        }
    }
}

pub(crate) fn offers(part: Part) -> bool {
    Traced::PARTS.has(part)
}

impl Content for Traced<'_> {
    fn check_format(&self, format: Format) -> Result<()> {
        self.check_picture(format)
    }

    fn stem(&self, format: Format) -> String {
        let stem = format!("{}-{}{}", self.job.stem(), self.search.name(), self.wanted.suffix());
        let picture = self.wanted.picture_suffix();
        match format.needs() {
            Part::Drawing | Part::Diagram => {
                stem + &picture + &self.job.options.appearance_suffix()
            }
            Part::Document if !self.wanted.is_whole_tree() => format!("{stem}-trace{picture}"),
            _ => format!("{stem}-trace"),
        }
    }

    fn attachments(&self, format: Format) -> Result<Vec<(String, Table<'_>)>> {
        if !matches!(format.needs(), Part::Drawing | Part::Diagram) {
            return Ok(Vec::new());
        }
        Ok(self
            .tracer
            .presenter
            .key(&self.figure(format)?.diagram, true)
            .map(|key| (self.stem(format) + "-key", key))
            .into_iter()
            .collect())
    }

    fn advice(&self, _format: Format) -> Option<Message> {
        self.picture_advice()
    }
}

impl HasParts for Traced<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        tables: Some(Self::tables),
        json: Some(Self::json),
        document: Some(Self::document),
        drawing: Some(Self::figure),
        diagram: Some(Self::figure),
        ..Parts::NONE
    };
}

impl Traced<'_> {
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let trace = self.steps()?;
        let soundness = self
            .wanted
            .conventions
            .uses_h(self.search)
            .then(|| self.tracer.soundness())
            .transpose()?;
        self.tracer.write_steps(self.search, trace, out)?;
        if let Some(soundness) = soundness {
            writeln!(out, "{}", soundness.sentences.join("\n"))?;
        }
        Ok(())
    }

    fn tables(&self, destination: Destination) -> Result<Vec<Table<'_>>> {
        let labeler = self.tracer.presenter.labeler;
        self.tell_of_cut(self.steps()?);
        Ok(vec![self.tracer.steps_table(
            self.search,
            self.steps()?,
            if destination == Destination::Workbook { labeler } else { labeler.spaced() },
        )])
    }

    fn json(&self) -> Result<Json<'_>> {
        let mut steps = self.tracer.json(self.search, self.steps()?);
        self.tell_of_cut(self.steps()?);
        let sizes = self.tracer.tree_sizes(self.steps()?, self.wanted.repeats);
        for (index, size) in sizes.into_iter().enumerate() {
            steps["steps"][index]["tree"] = size
                .filter(|_| self.wanted.is_whole_tree())
                .map(|(node, size)| json!({ "node": node, "size": size }))
                .into();
        }
        let mut head = if self.wanted.conventions.uses_h(self.search) {
            soundness_json(self.tracer.soundness()?)
        } else {
            json!({})
        };
        if let (Some(head), Some(steps)) = (head.as_object_mut(), steps.as_object_mut()) {
            head.append(steps);
        }
        Ok(Json { head, tables: Vec::new() })
    }

    fn figure(&self, format: Format) -> Result<&Rc<Figure>> {
        self.picture(format)
    }

    fn document(&self) -> Result<Rc<Document>> {
        let lang = self.job.options.lang;
        let mut document = Document::new(lang);
        if self.wanted.steps.is_some() {
            // The table would give the later steps away.
            self.add_figure(&mut document, self.picture(Format::Docx)?)?;
            return Ok(Rc::new(document));
        }
        document.say(
            [self.tracer.tie_rule(self.search), self.tracer.counting_rule()]
                .join(lang.pick(" ", "")),
        );
        self.tell_of_cut(self.steps()?);
        document.add_table(
            lang.pick("OPEN and CLOSED", "OPEN 表和 CLOSED 表"),
            None,
            self.tracer.rows_in_words(self.search, self.steps()?),
        );
        match self.figure(Format::Docx) {
            Ok(figure) => self.add_figure(&mut document, figure)?,
            Err(error) if error.kind() == crate::ErrorKind::Limit => self
                .job
                .notices
                .add(Notice { kind: crate::NoticeKind::Note, ..error.notice().clone() }),
            Err(error) => return Err(error),
        }
        Ok(Rc::new(document))
    }
}
