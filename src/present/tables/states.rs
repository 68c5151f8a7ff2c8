//! The table of states, and the key to numbered ones.

use rustc_hash::FxHashSet;

use super::{Tables, mark};
use crate::analysis::possible;
use crate::error::Result;
use crate::model::{Cell, Diagram, Kind, Node, Table, unused_name};
use crate::present::Presenter;
use crate::puzzle::{FieldInfo, Labeler, State, Status};

/// The puzzle's fields stand after the first two.
const COLUMNS: [&str; 9] = [
    "id",
    "state",
    "safe",
    "reason",
    "start",
    "goal",
    "depth",
    "distance_to_goal",
    "on_shortest_path",
];

fn field_cell(info: &FieldInfo, state: &State) -> Cell<'static> {
    if info.namer.is_some() {
        return info.symbol(state).into();
    }
    let Some(choice) = info.choice(state) else {
        return Cell::Number(info.field.get(state));
    };
    let plain =
        |symbol: &str| symbol.parse().ok().filter(|number: &i64| number.to_string() == symbol);
    match plain(&choice.symbol) {
        Some(number) if info.choices.iter().take(1_000).all(|own| plain(&own.symbol).is_some()) => {
            Cell::Number(number)
        }
        _ => choice.unabridged.as_ref().unwrap_or(&choice.symbol).clone().into(),
    }
}

impl Tables<'_> {
    pub(super) fn states(&self) -> Result<Table<'_>> {
        let presenter @ &Presenter { graph, analysis, puzzle, lang, .. } = &self.presenter;
        let (fields, lesson) = (&presenter.schema().fields, presenter.lesson());
        let (former, has_unreachable) =
            (lesson.former_fields(presenter.start()), self.options.unreachable);
        let mut columns = Vec::from(COLUMNS.map(String::from));
        columns.extend(has_unreachable.then(|| "reachable".to_owned()));
        let names = fields.iter().map(|info| &info.name).chain(former.iter().map(|(name, _)| name));
        for (name, at) in names.zip(2..) {
            columns.insert(at, unused_name(name, &columns));
        }
        for name in ["dead_end", "bottleneck"] {
            columns.push(unused_name(name, &columns));
        }
        columns.extend(presenter.estimate_shown(presenter.start()).map(|_| "h".to_owned()));

        let missing = if has_unreachable { possible::unreachable(graph)? } else { Vec::new() };
        let length = graph.state_count() + missing.len();
        let table = Table::new("states", columns, move |sink| {
            let bottlenecks = FxHashSet::from_iter(analysis.bottlenecks());
            let reached = graph.ids().map(|id| (graph.state(id), graph.status(id), Some(id)));
            let unreached = missing.iter().map(|(state, status)| (&state[..], *status, None));
            for (number, (state, status, id)) in reached.chain(unreached).enumerate() {
                let is_unsafe = status == Status::Unsafe;
                let is_best = id.is_some_and(|id| analysis.is_on_shortest_path(id));
                let distance = id.and_then(|id| analysis.distance_to_goal(id));
                let mut row = vec![number.into(), presenter.labeler.label(state).into()];
                row.extend(fields.iter().map(|info| field_cell(info, state)));
                row.extend(lesson.former_fields(state).iter().map(|(_, value)| {
                    value.as_i64().map_or_else(|| value.as_str().into(), Cell::Number)
                }));
                row.resize(2 + fields.len() + former.len(), Cell::Empty);
                row.extend([
                    (!is_unsafe).into(),
                    is_unsafe.then(|| puzzle.unsafe_reason(state, lang)).into(),
                    (number == 0).into(),
                    (status == Status::Goal).into(),
                    id.map(|id| graph.depth(id)).into(),
                    distance.map(|cost| presenter.amount(cost)).into(),
                    is_best.into(),
                ]);
                row.extend(has_unreachable.then(|| id.is_some().into()));
                row.push(id.is_some_and(|id| analysis.is_dead_end(id)).into());
                row.push(id.is_some_and(|id| bottlenecks.contains(&id)).into());
                row.extend(presenter.estimate_shown(state).map(|h| presenter.amount(h)));
                sink(&row, mark(is_unsafe, is_best))?;
            }
            Ok(())
        });
        Ok(table.with_length(length))
    }
}

/// What the numbers in a diagram stand for.
pub fn key(diagram: &Diagram, labeler: Labeler) -> Table<'static> {
    let mut nodes: Vec<_> =
        diagram.graph.node_weights().filter(|node| !node.state_words.is_empty()).collect();
    nodes.sort_by_key(|node| (node.label.len(), &node.label));
    nodes.dedup_by_key(|node| &node.label);
    let row = |node: &Node| {
        let is_unsafe = node.look.kind == Kind::Unsafe;
        let cells = vec![
            node.label.clone().into(),
            labeler.label(&node.state_words).into(),
            (!is_unsafe).into(),
            node.tooltip.clone().into(),
        ];
        (cells, mark(is_unsafe, false))
    };
    Table::held("key", ["number", "state", "safe", "reason"], nodes.into_iter().map(row).collect())
}
