//! The textbook searches. They run straight on a puzzle, so that the graph need not exist.
//!
//! `strategy` has one row for each search, and [`Conventions`] holds what differs between courses.
//! A [`Trace`] may record only some of the steps, but its totals are always exact.

mod conventions;
mod frontier;
mod graph_search;
mod ida_star;
mod solve;
mod strategy;
mod tiles;

use std::ops::RangeInclusive;

pub(crate) use conventions::Conventions;
pub use conventions::{GoalTest, Prune, Ties};
pub(crate) use solve::first_shortest;
pub use strategy::Search;
pub(crate) use strategy::{Keeps, OpenList, Reopens, Rounds, Score};
pub(crate) use tiles::first_shortest as first_shortest_of_tiles;

use crate::error::{Error, ErrorKind, Result, invalid, over_limit};
use crate::graph::{ExploreOptions, Store};
use crate::host::Work;
use crate::message::{Message, option, option_at, say};
use crate::named::Named;
use crate::puzzle::{Action, Heuristic, Lang, Moves, Notation, Puzzle, State, Status};

/// The most entries of OPEN or CLOSED that one step records.
const LISTED: usize = 60;
/// Children that a search may generate by going over states again.
const MOST_REPEATED_WORK: u64 = 30_000_000;
/// The limit on states that gives IDA* as long as that.
pub(crate) const STATES_FOR_REPEATED_WORK: usize = MOST_REPEATED_WORK as usize / 10;
/// A search that keeps every way to a state holds them all in memory, and may never end.
const MOST_REPEATS_IN_A_TREE: u64 = 3_000_000;
/// The most states that the order of expansion holds.
const LONGEST_ORDER: usize = 10_000;
const STEPS_BETWEEN_REPORTS: u64 = 1 << 12;
const SKETCH_BITS: u32 = 12;

/// A state's place in the sketch of a path, which counts the states on it that have each hash.
#[inline(always)]
fn slot(state: &State) -> usize {
    let hash =
        state.iter().fold(0_u64, |hash, word| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (hash >> (u64::BITS - SKETCH_BITS)) as usize
}

/// A node of the search tree.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Tells it from the other nodes that were kept in its round.
    pub number: u64,
    /// In [`Trace::state`].
    state: u32,
    pub g: u64,
    pub h: i64,
    pub depth: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    Kept,
    /// Met before, but kept because this way to it is better.
    Improved,
    Repeated,
    Unsafe,
    /// Its f is over the round's bound, or its level was cut without it.
    Pruned,
}

impl Fate {
    pub fn joins_open(self) -> bool {
        matches!(self, Self::Kept | Self::Improved)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Expanded,
    Goal,
    AtDepthLimit,
    /// Its state has been expanded since it was generated, so it is dropped.
    Repeated,
}

impl Outcome {
    /// Whether the node has a place in the order of expansion.
    pub fn is_in_order(self) -> bool {
        matches!(self, Self::Expanded | Self::Goal)
    }
}

/// Why a search that drops nodes for good has found no goal. There may still be a solution.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    /// Every neighbour has a higher h.
    LocalMinimum(Node),
    /// The best neighbour has the same h.
    Plateau(Node),
    /// What it kept led nowhere.
    DeadEnd,
}

/// What limits one round of a search that has several.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Round {
    Only,
    Depth(u32),
    Bound(i64),
}

#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub node: Node,
    pub fate: Fate,
    pub action: Action,
}

/// Some entries of OPEN or CLOSED, and the list's whole length.
pub(crate) struct Excerpt {
    pub nodes: Vec<Node>,
    pub length: usize,
}

/// One node taken from OPEN, and the two lists after it.
pub(crate) struct Step {
    pub node: Node,
    pub round: Round,
    pub outcome: Outcome,
    pub children: Vec<Child>,
    /// The children of earlier steps that were cut from OPEN after it.
    pub cut: Vec<Node>,
    /// Its first entries.
    pub open: Excerpt,
    /// Its last entries.
    pub closed: Excerpt,
}

pub(crate) struct Trace {
    pub search: Search,
    pub recording: Recording,
    states: Store,
    /// The states expanded in the steps passed over, since the last round among them began.
    passed: Vec<u32>,
    pub steps: Vec<Step>,
    /// The steps that there were to record.
    pub step_count: u64,
    /// From the start to the goal.
    pub solution: Option<Vec<Node>>,
    /// The first nodes that were expanded, in all rounds, and then the goal.
    pub order: Vec<Node>,
    pub is_order_cut: bool,
    pub expanded: u64,
    pub generated: u64,
    pub largest_open: usize,
    /// Whether the greatest depth allowed kept a node from being expanded.
    pub met_max_depth: bool,
    pub stop: Option<Stop>,
}

impl Trace {
    pub fn empty(plan: &Plan) -> Self {
        Self {
            search: plan.search,
            recording: plan.recording,
            states: Store::new(plan.puzzle.schema().width()),
            passed: Vec::new(),
            steps: Vec::new(),
            step_count: 0,
            solution: None,
            order: Vec::new(),
            is_order_cut: false,
            expanded: 0,
            generated: 0,
            largest_open: 0,
            met_max_depth: false,
            stop: None,
        }
    }

    pub fn state(&self, node: Node) -> &State {
        self.states.state(node.state as usize)
    }

    pub fn passed(&self) -> impl Iterator<Item = &State> {
        self.passed.iter().map(|&id| self.states.state(id as usize))
    }

    fn begin_round(&mut self) {
        if self.recording.last_round_only {
            self.steps.clear();
            self.step_count = 0;
        }
        if Some(self.step_count) < self.recording.whole_after {
            self.passed.clear();
        }
        self.largest_open = self.largest_open.max(1);
    }

    /// Whether the step that has just been counted is passed over.
    #[inline]
    fn passes(&self) -> bool {
        Some(self.step_count) <= self.recording.whole_after
    }

    /// Whether the step that has just been counted is recorded.
    #[inline]
    fn records(&self) -> bool {
        self.steps.len() < self.recording.most_steps && !self.passes()
    }

    /// Whether the order has room for one more node. Otherwise it is cut from now on.
    #[inline]
    fn extends_order(&mut self) -> bool {
        self.is_order_cut = self.order.len() >= LONGEST_ORDER;
        !self.is_order_cut
    }

    /// Empty where there is no solution.
    pub fn path(&self) -> &[Node] {
        self.solution.as_deref().unwrap_or_default()
    }

    pub fn goal(&self) -> Option<Node> {
        self.path().last().copied()
    }
}

/// What to record. The totals are exact regardless.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recording {
    pub most_steps: usize,
    /// Forget the earlier rounds.
    pub last_round_only: bool,
    /// Passes over this many steps, and records OPEN and CLOSED whole for those that follow.
    pub whole_after: Option<u64>,
}

impl Recording {
    pub fn first(most_steps: usize) -> Self {
        Self { most_steps, ..Self::default() }
    }

    /// All that tells how the search stood after each of these numbers of steps.
    pub fn after(numbers: RangeInclusive<u64>) -> Self {
        let passed = numbers.start().saturating_sub(1);
        Self { whole_after: Some(passed), ..Self::first((numbers.end() - passed).max(1) as usize) }
    }

    /// The most entries of OPEN or CLOSED in a step.
    fn listed(self) -> usize {
        self.whole_after.map_or(LISTED, |_| usize::MAX)
    }
}

/// One search, ready to run.
pub(crate) struct Plan<'a> {
    pub puzzle: &'a dyn Puzzle,
    pub options: &'a ExploreOptions,
    pub search: Search,
    /// Without one, h is 0.
    pub heuristic: Option<&'a Heuristic<'a>>,
    pub conventions: Conventions,
    pub recording: Recording,
}

impl Plan<'_> {
    pub fn run(&self) -> Result<Trace> {
        let start = self.options.checked_start(self.puzzle)?;
        let prune = self.conventions.prune_in(self.search);
        let traced = match self.search.strategy().rounds {
            Rounds::Bound if !matches!(prune, Prune::Path | Prune::None) => {
                let choices = ["path", "none"].map(|prune| option_at("prune", prune));
                let error = invalid!(
                    "idastar keeps no CLOSED list, so it cannot use {prune}",
                    "idastar 没有 CLOSED 表，不能使用 {prune}",
                    prune = option_at("prune", prune.name())
                );
                return Err(error.remedy(Message::try_one_of(choices)).about("prune"));
            }
            // It may go round a cycle for ever, so it gets no longer than the others do.
            Rounds::Bound if prune == Prune::None => {
                let most = self.options.max_states.min(STATES_FOR_REPEATED_WORK);
                let options = &self.options.clone().max_states(most);
                ida_star::run(&Plan { options, ..*self }, &start)
            }
            Rounds::Bound => ida_star::run(self, &start),
            _ => graph_search::run(self, &start).map(|searcher| searcher.trace),
        };
        let mut trace = traced.map_err(|error| self.blame_repeats(error, prune))?;
        trace.stop = trace.stop.filter(|_| trace.solution.is_none());
        if let Some(goal) = trace.goal().filter(|_| trace.extends_order()) {
            trace.order.push(goal);
        }
        Ok(trace)
    }

    /// Says why a search that keeps repeated states has run into a limit.
    fn blame_repeats(&self, error: Error, prune: Prune) -> Error {
        let (limit, rule) = (error.notice().message.clone(), option_at("prune", prune.name()));
        let (error, stricter) = match prune {
            _ if error.kind() != ErrorKind::Limit => return error,
            Prune::None => (
                over_limit!(
                    "{limit}, since {rule} lets it go round the graph's cycles",
                    "{limit}，因为 {rule} 使它可以沿图中的环一直走下去",
                    limit = limit,
                    rule = rule
                ),
                "path",
            ),
            Prune::Path if !self.search.keeps_only_its_path() => (
                over_limit!(
                    "{limit}, since {rule} makes it try every way to each state",
                    "{limit}，因为 {rule} 使它要尝试通往每个状态的每一条路",
                    limit = limit,
                    rule = rule
                ),
                "expanded",
            ),
            _ => return error,
        };
        error.remedy(Message::try_one_of([
            option_at("prune", stricter),
            option_at("max-depth", "N"),
        ]))
    }

    #[inline]
    fn h(&self, state: &State) -> Result<i64> {
        match self.heuristic {
            Some(heuristic) if self.conventions.uses_h(self.search) => (heuristic.estimate)(state),
            _ => Ok(0),
        }
    }

    fn label(&self, state: &State) -> String {
        self.puzzle.schema().label(state, Notation::Compact, Lang::En)
    }

    fn name(&self, state: &State) -> String {
        self.label(state).to_lowercase()
    }

    /// Puts the children of one node in the order in which ties among them go.
    #[inline]
    fn order_children(&self, moves: &mut Moves, width: usize) -> Result<()> {
        match self.conventions.ties.filter(|_| !self.search.ranks_open()) {
            Some(Ties::Newest) => moves.sort_from(0, width, |index, _| std::cmp::Reverse(index)),
            Some(Ties::Name | Ties::Path) => {
                let names: Vec<_> =
                    moves.states.chunks(width).map(|state| self.name(state)).collect();
                moves.sort_from(0, width, |index, _| &names[index]);
            }
            Some(Ties::Estimate) => {
                // A heuristic is never asked about an unsafe state.
                let h = |state| match self.options.status(self.puzzle, state)? {
                    Status::Unsafe => Ok(i64::MAX),
                    Status::Safe | Status::Goal => self.h(state),
                };
                let estimates = moves.states.chunks(width).map(h).collect::<Result<Vec<_>>>()?;
                moves.sort_from(0, width, |index, _| estimates[index]);
            }
            Some(Ties::Oldest) | None => {}
        }
        Ok(())
    }

    #[inline]
    fn check_work(&self, trace: &Trace) -> Result<()> {
        // IDA* keeps only the states that it is to show.
        let keeps_states = !self.search.keeps_only_its_path();
        if (keeps_states && trace.states.len() > self.options.most_states(trace.states.width()))
            || trace.generated > self.options.most_transitions()
        {
            return Err(self.too_much_work(trace));
        }
        match trace.step_count % STEPS_BETWEEN_REPORTS {
            0 => self.options.host.report(Work::Searching, trace.generated),
            _ => Ok(()),
        }
    }

    #[cold]
    fn too_much_work(&self, trace: &Trace) -> Error {
        let error = match self.options.most_transitions() {
            most if trace.generated > most => too_many_nodes(most),
            _ => over_limit!(
                "the search met more than {} states",
                "搜索遇到的状态数超过了 {}",
                self.options.most_states(trace.states.width())
            ),
        };
        error.remedy(say!(
            "try smaller parameters, or raise {max_states}",
            "请改用较小的参数，或调高 {max_states}",
            max_states = option("max-states")
        ))
    }
}

fn too_many_nodes(most: u64) -> Error {
    over_limit!("the search generated more than {most} nodes", "搜索生成的节点数超过了 {most}")
}
