//! The searches that keep OPEN and CLOSED. They differ only in how OPEN is ordered and in when a
//! state met before is taken up again.

mod ancestry;
mod levels;

use super::frontier::{Frontier, Rank};
use super::{
    Child, Excerpt, Fate, GoalTest, MOST_REPEATED_WORK, MOST_REPEATS_IN_A_TREE, Node, OpenList,
    Outcome, Plan, Prune, Reopens, Round, Step, Ties, Trace, too_many_nodes,
};
use crate::error::Result;
use crate::puzzle::{Moves, State, Status};

const NONE: u32 = u32::MAX;

/// A node, in the twelve bytes that every one needs.
#[derive(Clone, Copy)]
struct PackedNode {
    state: u32,
    parent: u32,
    depth: u32,
}

/// What is known of a state. It lies together, since a large search mostly waits for memory.
#[derive(Clone, Copy)]
struct Facts {
    /// The best node that reached it in this round.
    best: u32,
    status: Status,
    is_closed: bool,
    was_ever_expanded: bool,
}

pub struct Searcher<'a> {
    plan: &'a Plan<'a>,
    prune: Prune,
    pub trace: Trace,
    links: Vec<PackedNode>,
    /// Each node's g. Empty for as long as that is its depth.
    costs: Vec<u64>,
    facts: Vec<Facts>,
    /// Under `Prune::Generated`, a node that is no longer its state's best stays in both lists, and is passed over.
    open: Frontier,
    closed: Vec<u32>,
    open_count: usize,
    closed_count: usize,
    repeated_work: u64,
    /// Whether the round's limit has kept a node from being expanded.
    is_cut_off: bool,
    moves: Moves,
    targets: Vec<u32>,
}

pub fn run<'a>(plan: &'a Plan<'a>, start: &State) -> Result<Searcher<'a>> {
    let mut searcher = Searcher {
        plan,
        prune: plan.conventions.prune_in(plan.search),
        trace: Trace::empty(plan),
        links: Vec::new(),
        costs: Vec::new(),
        facts: Vec::new(),
        open: Frontier::default(),
        closed: Vec::new(),
        open_count: 0,
        closed_count: 0,
        repeated_work: 0,
        is_cut_off: false,
        moves: Moves::default(),
        targets: Vec::new(),
    };
    searcher.moves.states.extend(start);
    searcher.meet_targets()?;
    if !plan.search.has_rounds() {
        searcher.round(Round::Only)?;
        return Ok(searcher);
    }
    let mut reached = 0;
    for limit in 0.. {
        searcher.round(Round::Depth(limit))?;
        // A deeper round that reaches no new state shows that there is none.
        let before = std::mem::replace(&mut reached, searcher.closed_count);
        let is_exhausted = match searcher.prune {
            Prune::Generated => reached <= before,
            _ => !searcher.is_cut_off,
        };
        if searcher.trace.solution.is_some()
            || is_exhausted
            || plan.conventions.max_depth == Some(limit as usize)
        {
            break;
        }
    }
    Ok(searcher)
}

impl Searcher<'_> {
    #[inline]
    fn g(&self, number: u32) -> u64 {
        self.costs
            .get(number as usize)
            .copied()
            .unwrap_or_else(|| self.links[number as usize].depth.into())
    }

    /// The least cost found to each state.
    pub fn least_costs(&self) -> impl Iterator<Item = u64> {
        self.facts
            .iter()
            .map(|&Facts { best, .. }| if best == NONE { u64::MAX } else { self.g(best) })
    }

    #[inline]
    fn state(&self, number: u32) -> &State {
        self.trace.states.state(self.links[number as usize].state as usize)
    }

    fn node(&self, number: u32) -> Result<Node> {
        let PackedNode { state, depth, .. } = self.links[number as usize];
        let h = self.plan.h(self.state(number))?;
        Ok(Node { number: number.into(), state, g: self.g(number), h, depth })
    }

    /// Numbers the states that `moves` lead to.
    #[inline]
    fn meet_targets(&mut self) -> Result<()> {
        self.targets.clear();
        self.trace.states.intern(&self.moves.states, &mut self.targets);
        for id in self.facts.len()..self.trace.states.len() {
            let status = self.plan.options.status(self.plan.puzzle, self.trace.states.state(id))?;
            self.facts.push(Facts {
                best: NONE,
                status,
                is_closed: false,
                was_ever_expanded: false,
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn rank(&mut self, number: u32, g: u64) -> Result<Rank> {
        let Plan { search, conventions, .. } = *self.plan;
        let (state, depth) = (self.state(number), self.links[number as usize].depth);
        Ok(match search.strategy().open {
            OpenList::Queue => (0, 0, None),
            OpenList::Stack => (-i64::from(depth), 0, None),
            OpenList::Ranked | OpenList::Levels(_) => {
                let h = self.plan.h(state)?;
                let ties = conventions.ties_in(search);
                let name = match ties {
                    Ties::Name => Some(self.plan.name(state).into()),
                    Ties::Path => Some(self.path_name(number)),
                    _ => None,
                };
                match search.keeps() {
                    Some(_) => (depth.into(), h, name),
                    None => (search.f(g, h), if ties == Ties::Estimate { h } else { 0 }, name),
                }
            }
        })
    }

    #[inline(always)]
    fn offer(&mut self, link: PackedNode, g: u64) -> Result<Fate> {
        let Plan { search, conventions, .. } = *self.plan;
        let state = link.state as usize;
        let earlier = self.facts[state].best;
        let replaces = earlier != NONE && self.prune == Prune::Generated;
        if replaces {
            let is_shallower = || link.depth < self.links[earlier as usize].depth;
            let is_better = match search.strategy().reopens {
                Reopens::IfCheaper => g < self.g(earlier),
                Reopens::IfShallower => is_shallower(),
                Reopens::UnderALimit => conventions.max_depth.is_some() && is_shallower(),
                Reopens::Never => false,
            };
            if !is_better {
                return Ok(Fate::Repeated);
            }
            if self.facts[state].is_closed { self.closed_count -= 1 } else { self.open_count -= 1 }
        } else if self.facts[state].status == Status::Unsafe {
            return Ok(Fate::Unsafe);
        } else if (self.prune == Prune::Expanded && self.facts[state].is_closed)
            || (self.prune == Prune::Path && self.is_on_own_path(link))
        {
            return Ok(Fate::Repeated);
        }
        let number = self.links.len() as u32;
        if g != u64::from(link.depth) || !self.costs.is_empty() {
            self.costs
                .extend(self.links[self.costs.len()..].iter().map(|link| u64::from(link.depth)));
            self.costs.push(g);
        }
        self.links.push(link);
        self.facts[state].best = number;
        self.facts[state].is_closed = false;
        let goes_first = search.ranks_open() && conventions.ties == Some(Ties::Newest);
        let rank = self.rank(number, g)?;
        self.open.push(rank, number, goes_first);
        self.open_count += 1;
        Ok(if replaces { Fate::Improved } else { Fate::Kept })
    }

    fn is_current(&self, number: u32) -> bool {
        self.prune != Prune::Generated
            || self.facts[self.links[number as usize].state as usize].best == number
    }

    fn round(&mut self, round: Round) -> Result<()> {
        for link in self.links.drain(..) {
            self.facts[link.state as usize].best = NONE;
            self.facts[link.state as usize].is_closed = false;
        }
        self.is_cut_off = false;
        self.costs.clear();
        self.closed.clear();
        self.closed_count = 0;
        self.trace.begin_round();
        self.offer(PackedNode { state: 0, parent: NONE, depth: 0 }, 0)?;
        while self.trace.solution.is_none()
            && let Some(number) = self.open.pop()
        {
            if self.is_current(number) {
                self.take(number, round)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, number: u32, round: Round) -> Result<()> {
        let link = self.links[number as usize];
        let facts = self.facts[link.state as usize];
        let is_at_max_depth = self.plan.conventions.max_depth == Some(link.depth as usize);
        let outcome = match facts.status {
            Status::Goal => Outcome::Goal,
            _ if self.prune == Prune::Expanded && facts.is_closed => Outcome::Repeated,
            _ if is_at_max_depth || round == Round::Depth(link.depth) => Outcome::AtDepthLimit,
            _ => Outcome::Expanded,
        };
        self.trace.step_count += 1;
        let (is_recorded, is_passed) = (self.trace.records(), self.trace.passes());
        if is_passed && outcome == Outcome::Expanded {
            self.trace.passed.push(link.state);
        }
        // Where a state has one node, CLOSED takes it in even if it is not expanded.
        if self.prune == Prune::Generated || outcome.is_in_order() {
            self.facts[link.state as usize].is_closed = true;
            self.closed_count += 1;
            self.closed.extend((is_recorded || is_passed).then_some(number));
        }
        self.open_count -= 1;
        let mut children = is_recorded.then(Vec::new);
        match outcome {
            Outcome::Goal => self.solve(number)?,
            Outcome::Repeated => {}
            Outcome::AtDepthLimit => {
                self.is_cut_off = true;
                self.trace.met_max_depth |= is_at_max_depth;
            }
            Outcome::Expanded => {
                self.check_for_loop(number)?;
                self.expand(number, &mut children)?;
            }
        }
        let cut = match self.plan.search.keeps() {
            Some(keeps) if self.trace.solution.is_none() => self.cut_next_level(number, keeps)?,
            _ => Vec::new(),
        };
        self.trace.largest_open = self.trace.largest_open.max(self.open_count);
        if let Some(children) = children {
            self.record(number, round, outcome, children, cut)?;
        }
        let most = match self.prune {
            Prune::Path | Prune::None => MOST_REPEATS_IN_A_TREE,
            _ => MOST_REPEATED_WORK,
        };
        if self.repeated_work > most {
            return Err(too_many_nodes(most));
        }
        self.plan.check_work(&self.trace)
    }

    fn expand(&mut self, parent: u32, children: &mut Option<Vec<Child>>) -> Result<()> {
        let plan = self.plan;
        let from = self.links[parent as usize];
        let cost_so_far = self.g(parent);
        self.moves.clear();
        plan.options.moves(
            plan.puzzle,
            self.trace.states.state(from.state as usize),
            &mut self.moves,
        )?;
        plan.order_children(&mut self.moves, self.trace.states.width())?;
        self.meet_targets()?;
        self.trace.expanded += 1;
        if self.trace.extends_order() {
            self.trace.order.push(self.node(parent)?);
        }
        if std::mem::replace(&mut self.facts[from.state as usize].was_ever_expanded, true) {
            self.repeated_work += self.targets.len() as u64;
        }
        for index in 0..self.targets.len() {
            let link = PackedNode { state: self.targets[index], parent, depth: from.depth + 1 };
            let g = cost_so_far + self.moves.cost(index);
            let number = self.links.len() as u32;
            let fate = self.offer(link, g)?;
            self.trace.generated += 1;
            if let Some(children) = children {
                let h = if fate == Fate::Unsafe {
                    0
                } else {
                    plan.h(self.trace.states.state(link.state as usize))?
                };
                let node =
                    Node { number: number.into(), state: link.state, g, h, depth: link.depth };
                children.push(Child { node, fate, action: self.moves.actions[index] });
            }
            if plan.conventions.goal_test == GoalTest::Generated
                && self.facts[link.state as usize].status == Status::Goal
            {
                return self.solve(number);
            }
        }
        Ok(())
    }

    fn solve(&mut self, goal: u32) -> Result<()> {
        let mut path =
            self.ancestry(goal).map(|number| self.node(number)).collect::<Result<Vec<_>>>()?;
        path.reverse();
        self.trace.solution = Some(path);
        Ok(())
    }

    fn record(
        &mut self,
        number: u32,
        round: Round,
        outcome: Outcome,
        mut children: Vec<Child>,
        mut cut: Vec<Node>,
    ) -> Result<()> {
        for child in children.iter_mut().filter(|child| child.fate == Fate::Kept) {
            if let Some(at) = cut.iter().position(|node| node.number == child.node.number) {
                cut.remove(at);
                child.fate = Fate::Pruned;
            }
        }
        let excerpt = |numbers: &mut dyn Iterator<Item = u32>, length| {
            let nodes = numbers
                .filter(|&number| self.is_current(number))
                .take(self.plan.recording.listed())
                .map(|number| self.node(number));
            nodes.collect::<Result<_>>().map(|nodes| Excerpt { nodes, length })
        };
        let open = excerpt(&mut self.open.iter(), self.open_count)?;
        let mut closed = excerpt(&mut self.closed.iter().rev().copied(), self.closed_count)?;
        closed.nodes.reverse();
        let step = Step { node: self.node(number)?, round, outcome, children, cut, open, closed };
        self.trace.steps.push(step);
        Ok(())
    }
}
