//! Breadth-first exploration. The arena of states is the queue, so edges arrive grouped by source.

use super::store::Store;
use super::{Adjacency, Progress, StateGraph};
use crate::error::{Error, Result};
use crate::puzzle::{Lang, Moves, Notation, Puzzle, State, Status};

/// Keeps ids and edge offsets, at ten transitions a state, within `u32`.
const LARGEST_MAX_STATES: usize = 400_000_000;
const TRANSITIONS_PER_STATE: usize = 10;
/// A state of more words than this counts as several, so that the limit bounds memory too.
const WORDS_PER_STATE: usize = 4;
/// Moves gathered before their states are looked up together.
const MOVES_PER_BATCH: usize = 512;

/// Where exploration starts and stops.
#[derive(Clone, Debug)]
pub struct ExploreOptions {
    pub(crate) start: Option<Vec<u64>>,
    pub(crate) goal: Option<Vec<u64>>,
    pub(crate) stop_at_goal: bool,
    pub(crate) max_states: usize,
    pub(crate) progress: Progress,
}

impl Default for ExploreOptions {
    fn default() -> Self {
        let progress = Progress::default();
        Self {
            start: None,
            goal: None,
            stop_at_goal: false,
            max_states: Self::DEFAULT_MAX_STATES,
            progress,
        }
    }
}

impl ExploreOptions {
    pub(crate) const DEFAULT_MAX_STATES: usize = 20_000_000;

    /// Starts here instead of at the puzzle's own start.
    #[must_use]
    pub fn start(self, state: Vec<u64>) -> Self {
        Self {
            start: Some(state),
            ..self
        }
    }

    /// Makes this the only goal.
    #[must_use]
    pub fn goal(self, state: Vec<u64>) -> Self {
        Self {
            goal: Some(state),
            ..self
        }
    }

    /// Leaves goal states unexpanded. By default exploration goes on through them.
    #[must_use]
    pub fn stop_at_goal(self, stop_at_goal: bool) -> Self {
        Self {
            stop_at_goal,
            ..self
        }
    }

    /// Fails past this many states, or ten times as many transitions. The default is 20,000,000,
    /// and the most is 400,000,000.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self {
            max_states: max_states.min(LARGEST_MAX_STATES),
            ..self
        }
    }

    /// The puzzle's verdict on a state, under the chosen goal.
    #[inline]
    pub(crate) fn status(&self, puzzle: &dyn Puzzle, state: &State) -> Result<Status> {
        Ok(match (puzzle.status(state)?, &self.goal) {
            (Status::Unsafe, _) => Status::Unsafe,
            (_, Some(goal)) if state == goal => Status::Goal,
            (_, Some(_)) => Status::Safe,
            (status, None) => status,
        })
    }

    fn check_size(&self, states: usize, transitions: usize, width: usize) -> Result<()> {
        let most_states = self.max_states / width.div_ceil(WORDS_PER_STATE);
        let most_transitions = self.max_states * TRANSITIONS_PER_STATE;
        let excess = if states > most_states {
            format!("{most_states} states")
        } else if transitions > most_transitions {
            format!("{most_transitions} transitions")
        } else {
            return Ok(());
        };
        Err(Error::limit(format!(
            "the graph has more than {excess}; try smaller parameters, or raise --max-states"
        )))
    }
}

/// Refuses a start or goal that no solution could contain.
pub(crate) fn check_endpoint(puzzle: &dyn Puzzle, role: &str, state: &State) -> Result<()> {
    let schema = puzzle.schema();
    if state.len() != schema.width()
        || schema.pack(&schema.unpack(state)) != state
        || !schema
            .fields
            .iter()
            .all(|info| info.range.contains(&info.field.get(state)))
    {
        return Err(Error::input(format!(
            "the {role} does not fit the puzzle's schema"
        )));
    }
    let fault = match puzzle.course().malformed(state) {
        Some(why) => format!("is impossible: {why}"),
        None if puzzle.status(state)? == Status::Unsafe => {
            format!("is unsafe: {}", puzzle.unsafe_reason(state, Lang::En))
        }
        None => return Ok(()),
    };
    let label = schema.label(state, Notation::Tuple, Lang::En);
    Err(Error::input(format!("the {role} {label} {fault}")))
}

impl<'p> StateGraph<'p> {
    /// Builds the graph: the start, and every state one move away from a safe state in it.
    /// Time and memory are linear in its size.
    ///
    /// Fails where the start or goal is unsafe, the puzzle fails, or a limit is reached.
    pub fn explore(puzzle: &'p dyn Puzzle, options: &ExploreOptions) -> Result<Self> {
        let start = options.start.clone().unwrap_or_else(|| puzzle.start());
        check_endpoint(puzzle, "start", &start)?;
        if let Some(goal) = &options.goal {
            check_endpoint(puzzle, "goal", goal)?;
        }
        let width = puzzle.schema().width();
        let mut store = Store::new(width);
        store.intern(&start, &mut Vec::new());
        let (mut edges, mut moves) = (Adjacency::new(), Moves::default());
        let (mut statuses, mut level_ends) = (Vec::new(), Vec::new());

        while statuses.len() < store.len() {
            let level_end = store.len();
            level_ends.push(level_end as u32);
            while statuses.len() < level_end {
                moves.clear();
                while statuses.len() < level_end && moves.actions.len() < MOVES_PER_BATCH {
                    let state = store.state(statuses.len());
                    let status = options.status(puzzle, state)?;
                    if status == Status::Safe || (status == Status::Goal && !options.stop_at_goal) {
                        puzzle.moves(state, &mut moves)?;
                    }
                    statuses.push(status);
                    edges
                        .offsets
                        .push((edges.targets.len() + moves.actions.len()) as u32);
                }
                if !moves.costs.is_empty() {
                    edges.costs.resize(edges.targets.len(), 1);
                    edges.costs.extend(&moves.costs);
                }
                store.intern(&moves.states, &mut edges.targets);
                options.check_size(store.len(), edges.targets.len(), width)?;
                options.progress.set(store.len());
            }
        }
        if edges.is_weighted() {
            edges.costs.resize(edges.targets.len(), 1);
        }
        let options = options.clone();
        Ok(Self {
            puzzle,
            options,
            words: store.words,
            width,
            statuses,
            level_ends,
            edges,
        })
    }
}
