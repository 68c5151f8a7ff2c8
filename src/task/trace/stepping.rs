//! A search for the page, a few steps at a time.

use super::pictures::tree_ends;
use super::{Canvas, TraceOptions};
use crate::error::{Error, ErrorKind, Result};
use crate::export::screen;
use crate::message::{Notice, NoticeKind};
use crate::model::{Frame, Standing};
use crate::present::trace::Painter;
use crate::puzzle::tr;
use crate::screen::{Picture, Steps};
use crate::search::{Prune, Recording, Rounds, Search};
use crate::task::Job;

/// The steps that are drawn together, and the cells that their mazes may have in all.
const WINDOW: u64 = 10;
const MOST_CELLS: u64 = 20_000;
/// A tree is laid out with room for a multiple of this many steps, so it seldom moves.
const TREE_ROOM: u64 = 3 * WINDOW;
/// The rounds that begin among these first steps are marked.
const STEPS_WITH_ROUNDS: usize = 2_000;

impl Job<'_> {
    /// The steps around `step`, and what holds for all of them. A step past the end is the last.
    pub(in crate::task) fn steps_around(
        &self,
        search: Search,
        wanted: &TraceOptions,
        step: u64,
    ) -> Result<Steps> {
        let tracer = &self.tracer(wanted)?;
        let whole = tracer.run(search, Recording::first(STEPS_WITH_ROUNDS))?;
        let count = whole.step_count;
        let walls = self.problem.puzzle().art().walls();
        let window = match walls.filter(|_| wanted.on == Canvas::Graph) {
            Some(walls) => (MOST_CELLS / walls.is_wall.len() as u64).clamp(1, WINDOW),
            None => WINDOW,
        };
        let first = step.min(count) / window * window;
        let last = (first + window - 1).min(count);
        let mut moments = tracer.moments(search, first..=last)?;

        let options = &self.tree_options();
        let warn = |error: Error| {
            self.notices.add(Notice { kind: NoticeKind::Warning, ..error.notice().clone() })
        };
        let room = last.max(1).next_multiple_of(TREE_ROOM).min(wanted.most_steps() as u64);
        if wanted.on == Canvas::Tree && last > room {
            warn(tree_ends(room, "N"));
        }
        let draw = || match wanted.on {
            _ if count == 0 => Ok(Vec::new()),
            Canvas::Graph => tracer.graph_stage(&whole, options)?.bare(first..=last),
            Canvas::Tree if first > room => Ok(Vec::new()),
            Canvas::Tree => {
                let trace = &tracer.run(search, Recording::first(room as usize))?;
                Painter { tracer, trace, repeats: wanted.repeats, options }
                    .stage()?
                    .bare(first..=last.min(room))
            }
        };
        match draw() {
            // OPEN and CLOSED need no figure.
            Err(error) if error.kind() == ErrorKind::Limit => warn(error),
            drawn => {
                for (moment, (Frame { diagram, .. }, drawing)) in moments.iter_mut().zip(drawn?) {
                    let picture =
                        screen::figure(&diagram, &drawing, tracer.presenter.typed_nodes(&diagram))?;
                    let taken = diagram
                        .graph
                        .node_weights()
                        .position(|node| node.look.standing == Standing::Taken);
                    moment.figure = Some(Picture { taken, ..picture });
                }
            }
        }
        let mut rules = vec![tracer.tie_rule(search), tracer.goal_rule()];
        rules.extend(tracer.heuristic_in_words(&[search])?);
        let mut cheapest = None;
        if last == count
            && let Some(best) = Error::unless_limited(self.problem.solution())?
            && let Some(least) = best.shortest_cost()
            && whole.goal().is_none_or(|goal| goal.g > least)
        {
            let least = tracer.presenter.amount(least);
            cheapest = Some(tr!(
                tracer.lang,
                "The cheapest solution costs {least}.",
                "最优解的代价是 {least}。"
            ));
        }
        let may_pass = search.strategy().rounds == Rounds::Depth
            || wanted.conventions.prune == Some(Prune::Expanded)
            || wanted.conventions.max_depth.is_some();
        Ok(Steps {
            count,
            first,
            moments,
            rounds: tracer.rounds(&whole),
            rules,
            cheapest,
            may_pass,
        })
    }
}
