//! A puzzle with its parameters, start and goal. It explores only as far as a question needs, and
//! keeps what it has found.

mod explored;
mod setup;

use std::sync::{Arc, OnceLock};

pub(crate) use explored::Explored;
use rustc_hash::FxHashSet;
pub use setup::Setup;

use crate::analysis::Analysis;
use crate::catalog::{Origin, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{ExploreOptions, MoveOrder, Reach, StateGraph};
use crate::message::{Notice, option};
use crate::puzzle::{Goal, Labeler, Lang, Notation, Puzzle, Setting, Settings, State};
use crate::search::{first_shortest, first_shortest_of_tiles};

/// A graph of up to this many states is explored whole for any question, which takes no time worth saving.
pub(crate) const SMALL: usize = 200_000;
/// Of a graph known to be larger, this many states show what its moves are like.
const SAMPLE: usize = 2_000;

/// A puzzle with its parameters settled, which owns its graph once one is needed.
///
/// Each command is a method that returns an [`Output`](crate::Output).
pub struct Problem {
    pub(crate) source: Source,
    pub(crate) setup: Setup,
    puzzle: Arc<dyn Puzzle + Send>,
    pub(crate) options: ExploreOptions,
    /// About the start and the goal that were taken from the puzzle's file.
    caveats: Vec<Notice>,
    whole: OnceLock<Explored>,
    beginning: OnceLock<Explored>,
    outset: OnceLock<Explored>,
    solution: OnceLock<Explored>,
}

/// From a state to a goal.
#[derive(Clone, Copy)]
pub(crate) enum Distance {
    Cost(u64),
    NoWay,
    /// A small search cannot tell.
    Unknown,
}

impl Distance {
    /// `found` is the least cost if there is a way, unless the search gave up.
    pub fn of(found: Option<Option<u64>>) -> Self {
        found.map_or(Self::Unknown, |cost| cost.map_or(Self::NoWay, Self::Cost))
    }
}

/// A failure is not kept, so work that was cancelled can be asked for again.
fn kept(
    cell: &OnceLock<Explored>,
    explore: impl FnOnce() -> Result<Explored>,
) -> Result<&Analysis<'_>> {
    if let Some(explored) = cell.get() {
        return Ok(explored.analysis());
    }
    let explored = explore()?;
    Ok(cell.get_or_init(|| explored).analysis())
}

/// Keeps what is safe in a file name on every system.
pub(crate) fn slug(text: &str) -> String {
    let words =
        text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

impl Problem {
    /// Fails where a parameter, the start or the goal is wrong.
    pub fn new(source: &Source, setup: &Setup) -> Result<Self> {
        let puzzle = source.build(&mut Settings::new(setup.parameters.clone()))?;
        let blame = |name: &'static str, typed: &str| {
            let context = option(name) + format!(" '{typed}'").as_str();
            move |error: Error| error.context(context).about(name)
        };
        let mut options = setup.explore.clone();
        if let Some(typed) = &setup.start {
            options.start =
                Some(puzzle.schema().parse(&source.spelt(typed)).map_err(blame("start", typed))?);
        }
        for typed in &setup.goals {
            let read = if puzzle.lesson().has_plans() { Goal::of_facts } else { Goal::parse };
            let goal = read(puzzle.schema(), &source.spelt(typed)).map_err(blame("goal", typed))?;
            options.goal = options.goal.into_iter().chain([goal]).reduce(Goal::or);
        }
        let caveats = source.caveats(&options)?;
        options.checked_start(puzzle.as_ref())?;
        if let Some(typed) = &setup.move_order {
            let sample = StateGraph::explore_where(puzzle.as_ref(), &options, &|_, reach| {
                reach.size <= SAMPLE
            })?;
            options.move_order =
                Some(MoveOrder::new(typed, &sample).map_err(blame("move-order", typed))?);
        }
        Ok(Self {
            source: source.clone(),
            setup: setup.clone(),
            puzzle,
            options,
            caveats,
            whole: OnceLock::new(),
            beginning: OnceLock::new(),
            outset: OnceLock::new(),
            solution: OnceLock::new(),
        })
    }

    /// The same, with some parameters, the start or the goal set anew.
    pub(crate) fn varied(&self, settings: &[(String, String)]) -> Result<Self> {
        Self::new(
            &self.source,
            &settings
                .iter()
                .fold(self.setup.clone(), |setup, (name, value)| setup.varied(name, value)),
        )
    }

    /// The puzzle, with its parameters.
    pub fn puzzle(&self) -> &dyn Puzzle {
        self.puzzle.as_ref()
    }

    /// The whole graph and the answers about it. It is explored on the first call.
    ///
    /// It fails with a question where a user's graph has no start or no goal.
    pub fn analysis(&self) -> Result<&Analysis<'_>> {
        self.check_ends()?;
        self.whole_graph()
    }

    pub(crate) fn check_ends(&self) -> Result<()> {
        let open = self.source.open_ends(&self.options);
        open.start.or(open.goal).map_or(Ok(()), Err)
    }

    /// As [`analysis`](Self::analysis), for what needs neither a start nor a goal.
    pub(crate) fn whole_graph(&self) -> Result<&Analysis<'_>> {
        match self.beginning.get().map(Explored::analysis) {
            Some(beginning) if beginning.graph().is_whole => Ok(beginning),
            _ => kept(&self.whole, || {
                Explored::by(self.puzzle.clone(), |puzzle| {
                    StateGraph::explore(puzzle, &self.options)
                })
            }),
        }
    }

    pub(crate) fn start(&self) -> Vec<u64> {
        self.options.start.clone().unwrap_or_else(|| self.puzzle.start())
    }

    /// Whether the puzzle knows that it has more states than this.
    pub(crate) fn is_known_to_exceed(&self, states: usize) -> bool {
        self.puzzle.known_facts().reachable().is_some_and(|count| count > states as u64)
    }

    /// Whether a variable's range is too wide to be meant as part of the puzzle. Running past it
    /// is then no slip, and need not stop a question that is answered before.
    pub(crate) fn is_endless(&self) -> bool {
        let span = |info: &crate::puzzle::FieldInfo| info.range.end().abs_diff(*info.range.start());
        self.puzzle
            .schema()
            .fields
            .iter()
            .any(|info| span(info) > ExploreOptions::DEFAULT_MAX_STATES as u64)
    }

    fn part(
        &self,
        options: &ExploreOptions,
        expands: &dyn Fn(&State, Reach) -> bool,
    ) -> Result<Explored> {
        Explored::by(self.puzzle.clone(), |puzzle| {
            StateGraph::explore_where(puzzle, options, expands)
        })
    }

    /// The whole graph where it is small or already at hand, and otherwise its first states.
    pub(crate) fn beginning(&self) -> Result<&Analysis<'_>> {
        if let Some(whole) = self.whole.get() {
            return Ok(whole.analysis());
        }
        let size = if self.is_known_to_exceed(SMALL) || self.is_a_model() { SAMPLE } else { SMALL };
        let size = size.min(self.options.most_states(self.puzzle.schema().width()));
        // The last state expanded may carry it past a low limit, which must not end the question.
        let options = self.options.clone().max_states(usize::MAX);
        kept(&self.beginning, || match self.part(&options, &|_, reach| reach.size <= size) {
            Err(error) if error.kind() == ErrorKind::Input && self.is_endless() => {
                self.part(&options, &|_, reach| reach.depth == 0)
            }
            explored => explored,
        })
    }

    /// Its moves are somebody's functions, which may be slow and need never run out of states.
    fn is_a_model(&self) -> bool {
        self.puzzle.schema().namer().is_some()
    }

    /// The graph that a search is shown beside: the [beginning](Self::beginning), or a model's start alone.
    pub(crate) fn outset(&self) -> Result<&Analysis<'_>> {
        if self.is_a_model() {
            kept(&self.outset, || self.part(&self.options, &|_, _| false))
        } else {
            self.beginning()
        }
    }

    /// The whole graph, unless it is past the limit, has no end, or is that of a large model.
    pub(crate) fn analysis_if_any(&self) -> Result<Option<&Analysis<'_>>> {
        if self.is_a_model() {
            return Ok(Some(self.beginning()?).filter(|beginning| beginning.graph().is_whole));
        }
        match self.whole_graph() {
            Err(error) if error.kind() == ErrorKind::Input && self.is_endless() => Ok(None),
            other => Error::unless_limited(other),
        }
    }

    /// A graph that holds the optimal path if there is one.
    pub(crate) fn solution(&self) -> Result<&Analysis<'_>> {
        let beginning = self.outset()?;
        if beginning.graph().is_whole || self.options.is_hopeless(self.puzzle(), &self.start()) {
            return Ok(beginning);
        }
        kept(&self.solution, || {
            if let Some(path) =
                first_shortest_of_tiles(self.puzzle(), &self.options, &self.start())?
            {
                return self.around(None, &path);
            }
            match first_shortest(self.puzzle(), &self.options, &self.start())? {
                Some(solution) => self.around(None, &solution.states),
                None => self.part(&self.options, &|_, _| true),
            }
        })
    }

    /// The states to one move past `depth`, and the optimal path if a small search finds it.
    pub(crate) fn to_depth(&self, depth: usize) -> Result<Explored> {
        let options = self.options.clone().max_states(self.options.max_states.min(SMALL));
        let solution = match first_shortest(self.puzzle(), &options, &self.start()) {
            Err(error) if error.kind() != ErrorKind::Cancelled => None,
            found => found?,
        };
        self.around(Some(depth), &solution.map(|solution| solution.states).unwrap_or_default())
    }

    fn around(&self, depth: Option<usize>, path: &[Vec<u64>]) -> Result<Explored> {
        let passed: FxHashSet<&State> = path.iter().rev().skip(1).map(Vec::as_slice).collect();
        self.part(&self.options, &|state, reach| {
            Some(reach.depth) <= depth || passed.contains(state)
        })
    }

    pub(crate) fn distance(&self, state: &State) -> Result<Distance> {
        let analysis = self.beginning()?;
        let found = if analysis.graph().is_whole {
            analysis.id_of(state).map(|id| analysis.distance_to_goal(id))
        } else {
            let options = self.options.clone().max_states(self.options.max_states.min(10 * SMALL));
            Error::unless_limited(first_shortest(self.puzzle(), &options, state))?
                .map(|solution| solution.map(|solution| solution.cost))
        };
        Ok(Distance::of(found))
    }

    /// How far a goal is, and the next state on the best way there.
    pub(crate) fn way_on(&self, state: &State) -> Result<(Distance, Option<Vec<u64>>)> {
        let (puzzle, options) = (self.puzzle(), &self.options);
        if options.is_hopeless(puzzle, state) {
            return Ok((Distance::NoWay, None));
        }
        let search = || match first_shortest_of_tiles(puzzle, options, state)? {
            Some(path) => Ok(Some((path.len() as u64 - 1, path))),
            None => Ok(first_shortest(puzzle, options, state)?.map(|way| (way.cost, way.states))),
        };
        let found = Error::unless_limited(search())?;
        let distance = Distance::of(found.as_ref().map(|way| way.as_ref().map(|way| way.0)));
        let next = found.flatten().and_then(|(_, path)| path.into_iter().nth(1));
        Ok((distance, next))
    }

    /// How the puzzle's file was read, and what a whole graph has shown to be suspicious in it.
    pub(crate) fn notices(&self) -> Vec<Notice> {
        let mut notices = [&self.source.notices[..], &self.caveats].concat();
        let explored = [&self.whole, &self.beginning, &self.solution];
        if explored
            .iter()
            .filter_map(|cell| cell.get())
            .any(|explored| explored.analysis().graph().is_whole)
        {
            notices.extend(self.puzzle.lesson().warnings());
        }
        notices
    }

    /// Names its files, and tells apart whatever changes their content.
    pub(crate) fn stem(&self) -> String {
        let schema = self.puzzle.schema();
        let named_by = match self.source.origin {
            Origin::Builtin(entry) => entry.named_by,
            _ => &[],
        };
        let mut parts = vec![slug(self.source.name())];
        for Setting { name, value, is_default, .. } in &schema.parameters {
            if !is_default || named_by.contains(&name.as_str()) {
                let joint = if value.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "-" };
                parts.push(slug(&format!("{name}{joint}{}", value.replace('+', " plus "))));
            }
        }
        let labeler = Labeler::new(schema, Notation::Compact, Lang::En);
        if let Some(start) = &self.options.start {
            parts.push(format!("start-{}", slug(&labeler.label(start))));
        }
        if let Some(goal) = &self.options.goal {
            parts.push(format!("goal-{}", slug(&goal.label(schema, labeler).replace('*', "any"))));
        }
        if let Some(order) = &self.options.move_order {
            parts.push(format!("order-{}", slug(&order.names.join(" "))));
        }
        if self.options.stop_at_goal {
            parts.push("stop".to_owned());
        }
        parts.join("-")
    }
}
