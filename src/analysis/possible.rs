//! The well-formed states, whether or not the start reaches them.

use rustc_hash::FxHashSet;

use crate::error::{Result, invalid, over_limit};
use crate::graph::{StateGraph, StateId};
use crate::puzzle::{State, Status};

const MOST_TO_GO_THROUGH: u64 = 5_000_000;

#[derive(Clone, Copy)]
pub struct StateCounts {
    pub possible: u64,
    pub legal: u64,
}

/// Visits the possible states in the order of their fields' values.
fn each(graph: &StateGraph, visit: &mut dyn FnMut(&State) -> Result<()>) -> Result<()> {
    let schema = graph.puzzle().schema();
    let census = graph.puzzle().known_facts();
    let count = census.count_if_all_legal().or(schema.combinations());
    let most = MOST_TO_GO_THROUGH / census.status_work();
    if count.is_none_or(|count| count > most) {
        return Err(over_limit!(
            "there are more than {most} possible states to go through",
            "要逐一检查的可能状态多于 {most} 个"
        ));
    }
    let (mut state, start) = (schema.pack(&[]), graph.state(StateId::START));
    let mut values: Vec<i64> = Vec::new();
    loop {
        if census.may_begin(&values, start) {
            if let Some(info) = schema.fields.get(values.len()) {
                values.push(*info.range.start());
                info.field.set(&mut state, *info.range.start());
                continue;
            }
            if census.malformed(&state).is_none() {
                visit(&state)?;
            }
        }
        loop {
            let Some(value) = values.pop() else {
                return Ok(());
            };
            let info = &schema.fields[values.len()];
            if value < *info.range.end() {
                values.push(value + 1);
                info.field.set(&mut state, value + 1);
                break;
            }
        }
    }
}

/// `None` where there are too many, or the puzzle cannot judge a state that it never reaches.
pub fn census(graph: &StateGraph) -> Option<StateCounts> {
    if let Some(count) = graph.puzzle().known_facts().count_if_all_legal() {
        return Some(StateCounts { possible: count, legal: count });
    }
    let mut census = StateCounts { possible: 0, legal: 0 };
    each(graph, &mut |state| {
        census.possible += 1;
        census.legal += u64::from(graph.puzzle().status(state)? != Status::Unsafe);
        Ok(())
    })
    .ok()?;
    Some(census)
}

/// The first few goals, whether or not the start reaches them.
pub fn goals(graph: &StateGraph, most: usize) -> Result<Vec<Vec<u64>>> {
    let mut goals = Vec::new();
    each(graph, &mut |state| {
        if goals.len() < most && graph.options.status(graph.puzzle(), state)? == Status::Goal {
            goals.push(state.to_vec());
        }
        Ok(())
    })?;
    Ok(goals)
}

/// The possible states that are not in the graph.
pub fn unreachable(graph: &StateGraph) -> Result<Vec<(Vec<u64>, Status)>> {
    if graph.puzzle().schema().namer().is_some() {
        return Err(invalid!(
            "a model tells only of the states that its start reaches",
            "自编模型只能给出从初始状态可达的状态"
        ));
    }
    let reached: FxHashSet<&State> = graph.ids().map(|id| graph.state(id)).collect();
    let mut missing = Vec::new();
    each(graph, &mut |state| {
        if !reached.contains(state) {
            missing.push((state.to_vec(), graph.options.status(graph.puzzle(), state)?));
        }
        Ok(())
    })?;
    Ok(missing)
}
