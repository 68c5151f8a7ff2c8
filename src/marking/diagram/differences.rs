//! What a diagram lacks, and what it has too much.

use rustc_hash::FxHashSet;

use crate::analysis::Analysis;
use crate::graph::{Adjacency, StateId, UNREACHED};
use crate::import::graph::Sketch;
use crate::import::graph::value::Edge;
use crate::puzzle::{State, Status};

/// Why a state or a move is no part of the true graph.
#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    /// The state is unsafe, and the diagram goes on from it.
    Unsafe,
    Unreachable,
    NoSuchMove,
}

/// What a model is wrong about, of a state. Other diagrams need not mark their ends.
#[derive(Clone, Copy, PartialEq)]
pub enum WrongEnd {
    FalseStart,
    FalseGoal,
    MissedGoal,
}

pub struct ExtraMove {
    pub from: Vec<u64>,
    pub to: Vec<u64>,
    pub excess: Excess,
}

/// What is missing is in the graph's order, and what is extra in the diagram's.
#[derive(Default)]
pub struct Differences {
    pub missing_states: Vec<StateId>,
    pub missing_moves: Vec<[StateId; 2]>,
    pub extra_states: Vec<(Vec<u64>, Excess)>,
    pub extra_moves: Vec<ExtraMove>,
    pub wrong_ends: Vec<(StateId, WrongEnd)>,
    /// The true states and moves that the diagram has.
    pub drawn_states: FxHashSet<StateId>,
    pub drawn_moves: FxHashSet<[StateId; 2]>,
}

/// One side of a comparison is the whole graph, and the other these nodes.
struct Comparison<'a> {
    analysis: &'a Analysis<'a>,
    states: &'a [Vec<u64>],
    ids: Vec<Option<StateId>>,
    true_moves: FxHashSet<[StateId; 2]>,
}

pub fn is_unsafe(analysis: &Analysis, state: &State) -> bool {
    let puzzle = analysis.graph().puzzle();
    // A rule file need not be able to judge a state that it never reaches.
    puzzle.known_facts().malformed(state).is_none()
        && puzzle.status(state).is_ok_and(|status| status == Status::Unsafe)
}

impl Comparison<'_> {
    fn true_move(&self, [from, to]: [usize; 2]) -> Option<[StateId; 2]> {
        Some([self.ids[from]?, self.ids[to]?]).filter(|ends| self.true_moves.contains(ends))
    }

    fn is_goal(&self, node: usize) -> bool {
        self.ids[node].is_some_and(|id| self.analysis.graph().status(id) == Status::Goal)
    }

    /// The moves that the links stand for. A line to a leaf that must be one only leads into it.
    fn moves(&self, links: &[Edge]) -> Vec<[usize; 2]> {
        let graph = self.analysis.graph();
        let mut neighbours = vec![FxHashSet::default(); self.states.len()];
        for link in links {
            neighbours[link.from].insert(&self.states[link.to]);
            neighbours[link.to].insert(&self.states[link.from]);
        }
        let is_an_end = |node: usize| {
            (self.is_goal(node) && graph.options.stop_at_goal)
                || (neighbours[node].len() == 1 && is_unsafe(self.analysis, &self.states[node]))
        };
        let mut moves = Vec::new();
        for link in links {
            let (forth, back) = ([link.from, link.to], [link.to, link.from]);
            match (link.is_two_way(), forth.map(is_an_end)) {
                (false, _) | (true, [false, true]) => moves.push(forth),
                (true, [true, false]) => moves.push(back),
                (true, _) => moves.extend([forth, back]),
            }
        }
        moves.extend(self.undoing(links));
        moves
    }

    /// Our own figures tell in their legends which moves of the marked path can be undone, unless
    /// they draw every move.
    fn undoing(&self, links: &[Edge]) -> Vec<[usize; 2]> {
        let marked = links.iter().filter(|link| link.is_marked);
        let one_way = marked.filter(|link| !link.is_two_way());
        let ways: FxHashSet<_> = one_way.map(|link| [link.from, link.to]).collect();
        let backs = ways.iter().map(|&[from, to]| [to, from]);
        if backs.clone().any(|back| ways.contains(&back)) {
            Vec::new()
        } else {
            backs.filter(|&back| self.true_move(back).is_some()).collect()
        }
    }

    /// Whether a search from the start can meet each node before it ends at a goal.
    fn before_goals(&self, start: usize, moves: &[[usize; 2]]) -> Vec<bool> {
        let mut onward = vec![Vec::new(); self.ids.len()];
        for &[from, to] in moves.iter().filter(|&&[from, _]| !self.is_goal(from)) {
            onward[from].push(to as u32);
        }
        let hops = Adjacency::from_lists(onward).hops_from(&[start as u32]);
        hops.into_iter().map(|hops| hops != UNREACHED).collect()
    }

    /// Only the nodes that `count` can be extra.
    fn find_extra(&self, moves: &[[usize; 2]], count: &[bool], found: &mut Differences) {
        let (mut seen, mut left) = (FxHashSet::default(), FxHashSet::default());
        for &ends in moves {
            let [from, to] = ends.map(|end| &self.states[end]);
            if let Some(ids) = self.true_move(ends) {
                found.drawn_moves.insert(ids);
            } else if seen.insert((from, to)) {
                left.extend((from != to).then_some(from));
                let excess = match self.ids[ends[0]] {
                    _ if is_unsafe(self.analysis, from) => Excess::Unsafe,
                    None => Excess::Unreachable,
                    Some(_) => Excess::NoSuchMove,
                };
                let (from, to) = (from.clone(), to.clone());
                found.extra_moves.push(ExtraMove { from, to, excess });
            }
        }
        let mut seen = FxHashSet::default();
        for node in (0..self.ids.len()).filter(|&node| count[node]) {
            let (state, id) = (&self.states[node], self.ids[node]);
            let excess = if is_unsafe(self.analysis, state) {
                left.contains(state).then_some(Excess::Unsafe)
            } else {
                id.is_none().then_some(Excess::Unreachable)
            };
            if let Some(excess) = excess.filter(|_| seen.insert(state)) {
                found.extra_states.push((state.clone(), excess));
            }
        }
    }

    /// A state that the true graph lacks is extra, whatever else is said of it.
    fn wrong_ends(&self, start: usize, goals: &[bool]) -> Vec<(StateId, WrongEnd)> {
        let start = self.ids[start].filter(|&id| id != StateId::START);
        let goals = self.ids.iter().enumerate().filter_map(|(node, &id)| {
            match (goals[node], self.is_goal(node)) {
                (true, false) => Some((id?, WrongEnd::FalseGoal)),
                (false, true) => Some((id?, WrongEnd::MissedGoal)),
                _ => None,
            }
        });
        start.map(|id| (id, WrongEnd::FalseStart)).into_iter().chain(goals).collect()
    }

    /// Goes through the safe states, and not on from a goal.
    fn find_missing(&self, found: &mut Differences) {
        let graph = self.analysis.graph();
        let (mut needed, mut next) = (vec![StateId::START], 0);
        let mut seen = FxHashSet::from_iter(needed.clone());
        let mut listed = found.drawn_moves.clone();
        while let Some(&from) = needed.get(next) {
            next += 1;
            if !found.drawn_states.contains(&from) {
                found.missing_states.push(from);
            }
            let counts = |to: &StateId| {
                graph.status(from) == Status::Safe && graph.status(*to) != Status::Unsafe
            };
            for to in graph.successors(from).filter(counts) {
                needed.extend(seen.insert(to).then_some(to));
                found.missing_moves.extend(listed.insert([from, to]).then_some([from, to]));
            }
        }
    }
}

impl Differences {
    /// `states` are those of the sketch's nodes.
    pub fn new(analysis: &Analysis, states: &[Vec<u64>], sketch: &Sketch) -> Self {
        let ids: Vec<_> = states.iter().map(|state| analysis.id_of(state)).collect();
        let mut found =
            Self { drawn_states: ids.iter().flatten().copied().collect(), ..Self::default() };
        let graph = analysis.graph();
        let moves_from = |from| graph.successors(from).map(move |to| [from, to]);
        let comparison = Comparison {
            analysis,
            states,
            ids,
            true_moves: graph.ids().flat_map(moves_from).collect(),
        };
        let mut moves = comparison.moves(&sketch.links);
        let mut count = vec![true; states.len()];
        if let Some(model) = &sketch.model {
            found.wrong_ends = comparison.wrong_ends(sketch.start, &model.goals);
            // No search minds what functions give beyond a goal, or that they give a state back as it is.
            count = comparison.before_goals(sketch.start, &moves);
            moves.retain(|&[from, to]| {
                let matters = from != to && count[from] && !comparison.is_goal(from);
                matters || comparison.true_move([from, to]).is_some()
            });
        }
        comparison.find_extra(&moves, &count, &mut found);
        comparison.find_missing(&mut found);
        found
    }

    pub fn counts(&self) -> [usize; 5] {
        [
            self.missing_states.len(),
            self.missing_moves.len(),
            self.extra_states.len(),
            self.extra_moves.len(),
            self.wrong_ends.len(),
        ]
    }

    pub fn count(&self) -> usize {
        self.counts().iter().sum()
    }
}
