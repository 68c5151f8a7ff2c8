//! IDA*: depth-first rounds under a growing bound on f. OPEN is a stack, and CLOSED the current path.

use super::tiles::Sprint;
use super::{
    Child, Excerpt, Fate, GoalTest, Node, Outcome, Plan, Prune, Round, SKETCH_BITS, Step, Trace,
    slot,
};
use crate::error::Result;
use crate::puzzle::{Moves, State, Status};

#[derive(Clone, Copy)]
struct Entry {
    number: u64,
    g: u64,
    h: i64,
    depth: u32,
    is_goal: bool,
}

/// Entries with their states, which lie end to end.
#[derive(Default)]
struct Stack {
    entries: Vec<Entry>,
    words: Vec<u64>,
}

struct Searcher<'a> {
    plan: &'a Plan<'a>,
    trace: Trace,
    open: Stack,
    path: Stack,
    /// How many states on the path have each hash. Most children are thus known not to be on it.
    sketch: Box<[u32; 1 << SKETCH_BITS]>,
    bound: i64,
    next_bound: Option<i64>,
    moves: Moves,
    sprint: Option<Sprint<'a>>,
}

pub fn run(plan: &Plan, start: &State) -> Result<Trace> {
    let h = plan.h(start)?;
    let is_goal = plan.options.status(plan.puzzle, start)? == Status::Goal;
    let mut searcher = Searcher {
        plan,
        trace: Trace::empty(plan),
        open: Stack::default(),
        path: Stack::default(),
        sketch: Box::new([0; 1 << SKETCH_BITS]),
        bound: h,
        next_bound: Some(h),
        moves: Moves::default(),
        sprint: Sprint::new(plan),
    };
    while searcher.trace.solution.is_none()
        && let Some(bound) = searcher.next_bound.take()
    {
        searcher.bound = bound;
        searcher.trace.begin_round();
        searcher.open.entries.push(Entry { number: 0, g: 0, h, depth: 0, is_goal });
        searcher.open.words.extend(start);
        // A constant width lets the compiler drop the inner loops for one-word states.
        match start.len() {
            1 => searcher.round(1)?,
            width => searcher.round(width)?,
        }
    }
    Ok(searcher.trace)
}

impl Searcher<'_> {
    #[inline(always)]
    fn round(&mut self, width: usize) -> Result<()> {
        while let Some(entry) = self.descend(width) {
            self.trace.step_count += 1;
            let mut children = self.trace.records().then(Vec::new);
            let is_unseen = children.is_none() && self.trace.is_order_cut && !self.trace.passes();
            if is_unseen && !entry.is_goal && self.sprint.is_some() {
                if self.sprint_below(entry)? {
                    break;
                }
                continue;
            }
            let mut has_found = entry.is_goal;
            let outcome = if entry.is_goal {
                Outcome::Goal
            } else if self.plan.conventions.max_depth == Some(entry.depth as usize) {
                self.trace.met_max_depth = true;
                Outcome::AtDepthLimit
            } else {
                has_found = self.expand(entry, width, &mut children)?;
                Outcome::Expanded
            };
            if let Some(children) = children {
                self.record(outcome, children);
            } else if self.trace.passes() && outcome == Outcome::Expanded {
                let node = self.trace.node(entry, &self.path.words[entry.depth as usize * width..]);
                self.trace.passed.push(node.state);
            }
            if has_found {
                self.solve(entry);
                break;
            }
            self.plan.check_work(&self.trace)?;
        }
        Ok(())
    }

    /// Searches all below the end of the path at once, and tells whether a goal is there.
    fn sprint_below(&mut self, mut entry: Entry) -> Result<bool> {
        let Some(sprint) = &mut self.sprint else {
            return Ok(false);
        };
        let slack = self.bound - entry.h - entry.g as i64;
        let open = self.open.entries.len();
        let rest =
            sprint.run(&mut self.trace, &self.path.words, entry.h as i32, slack as i32, open)?;
        self.plan.check_work(&self.trace)?;
        // A move changes f by 0 or 2, and on a board that takes so long every round prunes some node.
        self.next_bound = Some(self.bound + 2);
        if rest.is_empty() {
            return Ok(false);
        }
        for &state in rest {
            // No step shows these nodes, so they need no numbers of their own.
            let (g, h) = (entry.g + 1, self.plan.h(&[state])?);
            entry = Entry { number: u64::MAX, g, h, depth: entry.depth + 1, is_goal: h == 0 };
            self.path.entries.push(entry);
            self.path.words.push(state);
        }
        self.solve(entry);
        Ok(true)
    }

    /// Moves the top of OPEN to the end of the path, after its parent.
    #[inline(always)]
    fn descend(&mut self, width: usize) -> Option<Entry> {
        let entry = self.open.entries.pop()?;
        let kept = entry.depth as usize;
        for left in self.path.words[kept * width..].chunks_exact(width) {
            self.sketch[slot(left)] -= 1;
        }
        self.path.entries.truncate(kept);
        self.path.words.truncate(kept * width);
        let state = &self.open.words[self.open.entries.len() * width..][..width];
        self.sketch[slot(state)] += 1;
        self.path.entries.push(entry);
        self.path.words.extend_from_slice(state);
        self.open.words.truncate(self.open.entries.len() * width);
        Some(entry)
    }

    /// Returns whether a child is a goal that ends the search. It is then the top of OPEN.
    #[inline(always)]
    fn expand(
        &mut self,
        parent: Entry,
        width: usize,
        children: &mut Option<Vec<Child>>,
    ) -> Result<bool> {
        let plan = self.plan;
        let from = &self.path.words[parent.depth as usize * width..][..width];
        self.moves.clear();
        plan.options.moves(plan.puzzle, from, &mut self.moves)?;
        plan.order_children(&mut self.moves, width)?;
        self.trace.expanded += 1;
        if self.trace.extends_order() {
            let node = self.trace.node(parent, from);
            self.trace.order.push(node);
        }
        let prunes = plan.conventions.prune != Some(Prune::None);
        let first = self.open.entries.len();
        let mut has_found = false;
        for (index, state) in self.moves.states.chunks_exact(width).enumerate() {
            self.trace.generated += 1;
            let mut entry = Entry {
                number: self.trace.generated,
                g: parent.g + self.moves.cost(index),
                h: 0,
                depth: parent.depth + 1,
                is_goal: false,
            };
            let is_on_path = self.sketch[slot(state)] > 0
                && prunes
                && self.path.words.rchunks_exact(width).any(|passed| passed.iter().eq(state));
            let fate = if is_on_path {
                Fate::Repeated
            } else {
                plan.assess(state, &mut entry, self.bound)?
            };
            if fate == Fate::Kept {
                self.open.entries.push(entry);
                self.open.words.extend_from_slice(&state[..width]);
            } else if fate == Fate::Pruned {
                let f = entry.h.saturating_add_unsigned(entry.g);
                self.next_bound = Some(self.next_bound.map_or(f, |least| least.min(f)));
            }
            if let Some(children) = children {
                children.push(Child {
                    node: self.trace.node(entry, state),
                    fate,
                    action: self.moves.actions[index],
                });
            }
            has_found = entry.is_goal
                && fate == Fate::Kept
                && plan.conventions.goal_test == GoalTest::Generated;
            if has_found {
                break;
            }
        }
        // The first child must lie on top.
        let last = self.open.entries.len() - usize::from(has_found);
        if last - first > 1 {
            self.open.entries[first..last].reverse();
            let words = &mut self.open.words[first * width..last * width];
            words.reverse();
            words.chunks_exact_mut(width).for_each(<[u64]>::reverse);
        }
        self.trace.largest_open = self.trace.largest_open.max(self.open.entries.len());
        Ok(has_found)
    }

    #[cold]
    fn solve(&mut self, last_taken: Entry) {
        if !last_taken.is_goal {
            self.descend(self.trace.states.width());
        }
        self.trace.solution = Some(self.trace.nodes(&self.path, 0));
    }

    #[cold]
    fn record(&mut self, outcome: Outcome, children: Vec<Child>) {
        let mut excerpt = |stack: &Stack| {
            let length = stack.entries.len();
            Excerpt {
                nodes: self.trace.nodes(stack, length.saturating_sub(self.plan.recording.listed())),
                length,
            }
        };
        let mut open = excerpt(&self.open);
        open.nodes.reverse();
        let closed = excerpt(&self.path);
        let node = closed.nodes[closed.nodes.len() - 1];
        self.trace.steps.push(Step {
            node,
            round: Round::Bound(self.bound),
            outcome,
            children,
            cut: Vec::new(),
            open,
            closed,
        });
    }
}

impl Plan<'_> {
    /// Fills in what the puzzle says of a child.
    #[inline(always)]
    fn assess(&self, state: &State, entry: &mut Entry, bound: i64) -> Result<Fate> {
        let status = self.options.status(self.puzzle, state)?;
        if status == Status::Unsafe {
            return Ok(Fate::Unsafe);
        }
        entry.is_goal = status == Status::Goal;
        entry.h = self.h(state)?;
        Ok(if entry.h.saturating_add_unsigned(entry.g) > bound { Fate::Pruned } else { Fate::Kept })
    }
}

impl Trace {
    #[cold]
    fn node(&mut self, Entry { number, g, h, depth, .. }: Entry, state: &State) -> Node {
        let mut id = Vec::new();
        self.states.intern(state, &mut id);
        Node { number, state: id[0], g, h, depth }
    }

    fn nodes(&mut self, stack: &Stack, skipped: usize) -> Vec<Node> {
        let all = stack.entries.iter().zip(stack.words.chunks_exact(self.states.width()));
        all.skip(skipped).map(|(&entry, state)| self.node(entry, state)).collect()
    }
}
