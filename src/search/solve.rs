//! The first shortest solution in move order, found without the whole graph.

use super::{Conventions, Plan, Recording, Search, graph_search};
use crate::error::Result;
use crate::graph::ExploreOptions;
use crate::puzzle::{Heuristic, Moves, Puzzle, State, Status};

pub(crate) struct Solution {
    pub states: Vec<Vec<u64>>,
    pub cost: u64,
}

/// A* finds the least cost, with the puzzle's heuristic only if that is admissible. A depth-first
/// walk then finds the first path of that cost, entering a state only by its cheapest ways.
pub(crate) fn first_shortest(
    puzzle: &dyn Puzzle,
    options: &ExploreOptions,
    start: &State,
) -> Result<Option<Solution>> {
    if options.is_hopeless(puzzle, start) {
        return Ok(None);
    }
    let heuristic = options.heuristic(puzzle).filter(|heuristic| heuristic.is_admissible);
    // A negative estimate is admissible, but could put a dear goal before a cheap one.
    let heuristic =
        heuristic.map(|given| Heuristic::new("", move |state| Ok((given.estimate)(state)?.max(0))));
    let plan = Plan {
        puzzle,
        options,
        search: Search::AStar,
        heuristic: heuristic.as_ref(),
        conventions: Conventions::default(),
        recording: Recording::default(),
    };
    let searcher = graph_search::run(&plan, start)?;
    let Some(cost) = searcher.trace.goal().map(|goal| goal.g) else {
        return Ok(None);
    };
    // A state is entered only below this cost.
    let mut ceilings: Vec<_> =
        searcher.least_costs().map(|least| least.saturating_add(1)).collect();
    let mut trace = { searcher }.trace;
    let mut stack = vec![(0_u32, 0_u64, 0_usize)];
    let (mut path, mut moves, mut targets) = (Vec::new(), Moves::default(), Vec::new());
    while let Some((id, g, depth)) = stack.pop() {
        let state = trace.states.state(id as usize);
        let status = options.status(puzzle, state)?;
        if g >= ceilings[id as usize]
            || status == Status::Unsafe
            || plan.search.f(g, plan.h(state)?) as u64 > cost
        {
            continue;
        }
        path.truncate(depth);
        path.push(id as usize);
        if status == Status::Goal {
            break;
        }
        ceilings[id as usize] = g;
        moves.clear();
        targets.clear();
        options.moves(puzzle, state, &mut moves)?;
        trace.states.intern(&moves.states, &mut targets);
        ceilings.resize(trace.states.len(), u64::MAX);
        stack.extend(
            targets
                .iter()
                .enumerate()
                .rev()
                .map(|(index, &to)| (to, g + moves.cost(index), depth + 1)),
        );
        trace.step_count += 1;
        plan.check_work(&trace)?;
    }
    Ok(Some(Solution {
        states: path.iter().map(|&id| trace.states.state(id).to_vec()).collect(),
        cost,
    }))
}
