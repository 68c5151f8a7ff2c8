//! What a puzzle is, and what its start and goal can be picked from.

use std::collections::BTreeMap;

use super::Job;
use super::sketch::sketch;
use crate::error::Result;
use crate::graph::{StateId, Transition};
use crate::present::{Labels, Presenter, legend};
use crate::puzzle::{State, Status};
use crate::screen::{About, Tiles};
use crate::shape::Walls;

/// More names are typed, and more cells are not painted.
const MOST_NODES_LISTED: usize = 2_000;
const LONGEST_PAINTED_SIDE: usize = 60;
const MOVES_IN_AN_EXAMPLE: usize = 2;

fn painted(walls: &Walls) -> Option<Vec<String>> {
    let row = |cells: &[bool]| {
        let sign = |&is_wall: &bool| if is_wall { '#' } else { '.' };
        cells.iter().map(sign).collect()
    };
    // The painter would lose all but the walls.
    let is_plain = walls.costs.is_empty() && walls.is_water.is_empty();
    (is_plain && walls.rows.max(walls.columns) <= LONGEST_PAINTED_SIDE)
        .then(|| walls.is_wall.chunks(walls.columns).map(row).collect())
}

/// Text that this puzzle takes, for the options whose usual example it would not.
fn examples(presenter: &Presenter) -> Result<BTreeMap<String, String>> {
    let graph = presenter.graph;
    let mut walk = vec![StateId::START];
    for _ in 0..MOVES_IN_AN_EXAMPLE {
        let is_new = |next: &StateId| !presenter.is_unsafe(*next) && !walk.contains(next);
        walk.extend(graph.successors(walk[walk.len() - 1]).find(is_new));
    }
    let states: Vec<_> = walk.iter().map(|&id| presenter.typed(graph.state(id))).collect();
    let kinds =
        presenter.lesson().kinds().into_iter().map(|kind| kind.get(presenter.lang).to_owned());
    let mut moves: Vec<_> = kinds.collect();
    if moves.is_empty() {
        let name = |step: &Transition| {
            if presenter.is_given_graph() {
                presenter.label(step.to)
            } else {
                presenter.move_label(step)
            }
        };
        moves = graph.transitions(StateId::START)?.iter().map(name).collect();
    }
    moves.truncate(MOVES_IN_AN_EXAMPLE);
    moves.reverse();
    let fields = presenter.schema().fields.iter().rev();
    let examples = [
        ("state", states[states.len() - 1].clone()),
        ("answer", states.join(" -> ") + " -> …"),
        ("move-order", moves.join(", ")),
        ("fields", fields.map(|info| info.name.as_str()).collect::<Vec<_>>().join(",")),
    ];
    Ok(examples.map(|(name, text)| (name.to_owned(), text)).into())
}

impl Job<'_> {
    pub(super) fn about(&self) -> Result<About> {
        let presenter = self.presenter(self.problem.beginning()?);
        let Presenter { puzzle, graph, lang, .. } = presenter;
        let (schema, lesson, art) = (puzzle.schema(), puzzle.lesson(), puzzle.art());
        let (start, has_own_goal) = (presenter.start(), presenter.has_own_goal());
        let story = lesson.story(lang).filter(|_| has_own_goal).map(String::from);
        // The states of a graph that was given by its nodes, where they are few enough to list.
        let count = schema.names.as_ref().map(|_| schema.fields[0].choices.len());
        let count = count.filter(|&count| count <= MOST_NODES_LISTED).unwrap_or(0);
        let named = Vec::from_iter((0..count as i64).map(|node| schema.pack(&[node])));
        // There are none where the goal is a condition.
        let mut goals = Vec::from_iter(presenter.only_goal());
        if goals.is_empty() {
            for state in &named {
                if graph.options.status(puzzle, state)? == Status::Goal {
                    goals.push(state.clone());
                }
            }
        }
        let typed =
            |states: &[Vec<u64>]| states.iter().map(|state| presenter.typed(state)).collect();
        let tiles = |state: &State| schema.fields.iter().map(|info| info.symbol(state)).collect();
        let has_tiles = schema.fields.iter().all(|info| info.has_blank);
        let board = art.grid().filter(|_| has_tiles).map(|[_, columns]| Tiles {
            columns,
            start: tiles(start),
            goal: goals.first().map(|goal| tiles(goal)),
        });
        let has_start = self.problem.source.open_ends(&self.problem.options).start.is_none();
        let values = schema.parameters.iter().map(|set| (set.name.clone(), set.value.clone()));
        Ok(About {
            title: presenter.title(),
            rules: story.or_else(|| lesson.statement(has_own_goal, lang)),
            keys: legend::key_notes(&presenter, Labels::Moves),
            has_scenes: art.scene(start, lang).is_some(),
            start: if has_start { presenter.typed(start) } else { String::new() },
            goals: typed(&goals),
            nodes: typed(&named),
            board,
            is_maze: art.walls().is_some(),
            cells: art.walls().and_then(|walls| painted(walls)),
            sketch: sketch(&presenter, &named, has_start.then_some(&start.to_vec()))?,
            values: values.collect(),
            state_count: graph.is_whole.then(|| graph.state_count()),
            examples: examples(&presenter)?,
        })
    }
}
