//! Pictures of a search after some of its steps.

use std::ops::RangeInclusive;

use super::Tracer;
use super::moment::Moment;
use super::steps::MOST_SHOWN;
use crate::draw::{Drawing, Figure, draw_steps};
use crate::error::{Result, over_limit};
use crate::message::say;
use crate::model::{Diagram, Frame, Inset, Kind, OpenList};
use crate::puzzle::tr;
use crate::search::{Recording, Score, Trace};
use crate::shape::rough_width;

/// The most nodes or cells on all pages together.
const MOST_ON_ALL_PAGES: u64 = 1_000_000;

/// A picture in which every step of a search has room, so that nothing moves between them.
pub(crate) struct Stage<'a> {
    pub(super) tracer: &'a Tracer<'a>,
    pub(super) whole: &'a Trace,
    /// What all frames are placed by.
    pub(super) plan: Diagram,
    pub(super) paint: Box<dyn Fn(Moment) -> Result<Painted> + 'a>,
}

/// What can be seen at one moment, and where its nodes and its edges are in the plan.
type Painted = (Diagram, Vec<usize>, Vec<usize>);

impl Stage<'_> {
    /// The most steps that get a page each.
    pub const MOST_STEPS: usize = 500;

    /// `entries` are the first of `length`, each a state's label with its g, h and f.
    fn open_list(
        &self,
        entries: impl Iterator<Item = (String, [String; 3])>,
        length: usize,
    ) -> OpenList {
        let (tracer, search) = (self.tracer, self.whole.search);
        let lang = tracer.lang;
        let columns = match search.strategy().score {
            Some(Score::H) => 1..2,
            Some(Score::Sum) => 0..3,
            Some(Score::G) | None => 0..1 + usize::from(tracer.uses_h(search)),
        };
        let header = (tr!(lang, "state", "状态"), ["g", "h", "f"].map(String::from));
        let rows = [header].into_iter().chain(entries.take(MOST_SHOWN));
        OpenList {
            title: tr!(lang, "OPEN", "OPEN 表"),
            rows: rows
                .map(|(label, scores)| [&[label], &scores[columns.clone()]].concat())
                .collect(),
            footer: match length {
                0 => tr!(lang, "empty", "空"),
                _ => tracer.more(length.saturating_sub(MOST_SHOWN)).unwrap_or_default(),
            },
        }
    }

    /// The room that OPEN gets in every step.
    fn largest_open_list(&self) -> OpenList {
        let (presenter, whole) = (&self.tracer.presenter, self.whole);
        let nodes = self.plan.graph.node_weights();
        let labels = nodes.map(|node| presenter.labeler.label(&node.state_words));
        let walls = self.plan.maze.iter().map(|maze| &maze.walls);
        let last_cell = walls.map(|walls| format!("({},{})", walls.rows - 1, walls.columns - 1));
        let sums = whole.order.iter().map(|node| node.h.saturating_add_unsigned(node.g));
        // What waits in OPEN may score a digit more than what is expanded.
        let score = widest(sums.map(|sum| format!("{}0", presenter.amount(sum))));
        let entry = (widest(labels.chain(last_cell)), [0; 3].map(|_| score.clone()));
        self.open_list(std::iter::repeat_n(entry, whole.largest_open), whole.largest_open)
    }

    fn frames(&self, numbers: RangeInclusive<u64>) -> Result<Vec<Frame>> {
        let (tracer, search) = (self.tracer, self.whole.search);
        let trace = &tracer.run(search, Recording::after(numbers.clone()))?;
        let frame = |number| {
            let moment = Moment::new(trace, number);
            let (mut diagram, nodes, edges) = (self.paint)(moment)?;
            diagram.subtitle = tracer.step_in_words(moment);
            for node in diagram.graph.node_weights_mut() {
                // The label stays where it will stand once there is a number under it.
                if let (Kind::Safe, Inset::None) = (node.look.kind, &node.inset) {
                    node.inset = Inset::Text("\n".to_owned());
                }
            }
            let entries = moment.open().iter().map(|&node| {
                (
                    tracer.label(trace, node),
                    tracer.amounts(search, node).map(|amount| amount.to_string()),
                )
            });
            Ok(Frame { diagram, nodes, edges, open: self.open_list(entries, moment.open().len()) })
        };
        numbers.map(frame).collect()
    }

    /// These steps with no heading and no OPEN, for a page that shows those itself.
    pub fn bare(&self, numbers: RangeInclusive<u64>) -> Result<Vec<(Frame, Drawing)>> {
        let frames = self.frames(numbers)?;
        let drawings = draw_steps(&self.plan, None, &frames)?;
        Ok(frames.into_iter().zip(drawings).collect())
    }

    /// With a page for each of these numbers of steps.
    pub fn figure(self, numbers: RangeInclusive<u64>) -> Result<Figure> {
        let steps = numbers.end() - numbers.start();
        let on_a_page = match &self.plan.maze {
            Some(maze) => maze.walls.is_wall.len(),
            None => self.plan.graph.node_count(),
        };
        let most = (Self::MOST_STEPS as u64).min(MOST_ON_ALL_PAGES / on_a_page as u64);
        if steps > most {
            let error = over_limit!(
                "one PDF holds at most {most} steps of this picture, not {steps}",
                "这幅图在一个 PDF 中最多画 {most} 步，而现在有 {steps} 步"
            );
            return Err(error.remedy(match most {
                0 => say!("draw one step at a time", "请每次只画一步"),
                _ => Tracer::fewer_steps(),
            }));
        }
        let mut frames = self.frames(numbers)?;
        let mut pages = draw_steps(&self.plan, Some(&self.largest_open_list()), &frames)?;
        let mut drawing = pages.remove(0);
        drawing.later_pages = pages;
        // A key to the states lists those of this diagram, so one step must not have them all.
        Ok(Figure::drawn(if steps == 0 { frames.remove(0).diagram } else { self.plan }, drawing))
    }
}

fn widest(texts: impl Iterator<Item = String>) -> String {
    texts.max_by(|a, b| rough_width(a, 1.0).total_cmp(&rough_width(b, 1.0))).unwrap_or_default()
}
