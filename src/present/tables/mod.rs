//! The graph and its solutions as tables for spreadsheets and programs.

mod solutions;

use std::cell::OnceCell;

use super::{DiagramOptions, Listing, Presenter};
use crate::analysis::possible;
use crate::error::{Error, Result};
use crate::graph::StateId;
use crate::model::{Cell, Mark, Table};
use crate::puzzle::{FieldInfo, Labeler, State, Status};

/// One of the tables that describe a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableKind {
    /// Each state, with its fields and marks.
    States,
    /// Each directed move.
    Transitions,
    /// The steps of the optimal path.
    Solution,
    /// The simple paths, shortest first, up to 1,000 paths or 5 MB.
    Paths,
    /// The puzzle's operators.
    Operators,
    /// The parameters and the counts.
    Summary,
    /// The adjacency matrix of the safe states.
    Matrix,
}

impl TableKind {
    /// The tables written unless one is chosen.
    pub(crate) const USUAL: [Self; 6] = [
        Self::States,
        Self::Transitions,
        Self::Solution,
        Self::Paths,
        Self::Operators,
        Self::Summary,
    ];
}

#[derive(Clone, Debug)]
pub(crate) struct TableOptions {
    /// Replaces the default bounds on the table of paths.
    pub path_limit: Option<u64>,
    pub unreachable: bool,
    pub max_nodes: usize,
}

impl Default for TableOptions {
    fn default() -> Self {
        Self {
            path_limit: None,
            unreachable: false,
            max_nodes: DiagramOptions::MAX_NODES,
        }
    }
}

/// Makes the tables of one graph, with states written by one labeler.
pub(crate) struct Tables<'a> {
    presenter: &'a Presenter<'a>,
    labeler: Labeler<'a>,
    options: &'a TableOptions,
    listing: OnceCell<Listing>,
}

fn field_cell(info: &FieldInfo, state: &State) -> Cell<'static> {
    let is_plain_number = |symbol: &str| {
        symbol
            .parse::<i64>()
            .is_ok_and(|number| number.to_string() == symbol)
    };
    match info.choice(state) {
        None => Cell::Number(info.field.get(state)),
        Some(choice)
            if info
                .choices
                .iter()
                .all(|choice| is_plain_number(&choice.symbol)) =>
        {
            Cell::Number(choice.symbol.parse().unwrap_or_default())
        }
        Some(choice) => choice
            .unabridged
            .as_ref()
            .unwrap_or(&choice.symbol)
            .clone()
            .into(),
    }
}

fn mark(is_unsafe: bool, is_best: bool) -> Mark {
    match (is_unsafe, is_best) {
        (true, _) => Mark::Bad,
        (_, true) => Mark::Good,
        _ => Mark::Plain,
    }
}

impl<'a> Tables<'a> {
    pub fn new(
        presenter: &'a Presenter<'a>,
        labeler: Labeler<'a>,
        options: &'a TableOptions,
    ) -> Self {
        Self {
            presenter,
            labeler,
            options,
            listing: OnceCell::new(),
        }
    }

    pub fn get(&self, kind: TableKind) -> Result<Table<'_>> {
        Ok(match kind {
            TableKind::States => self.states()?,
            TableKind::Transitions => self.transitions(),
            TableKind::Solution => self.solution(),
            TableKind::Paths => self.paths(),
            TableKind::Operators => self.operators(),
            TableKind::Summary => self.summary(),
            TableKind::Matrix => self.matrix()?,
        })
    }

    fn label(&self, id: StateId) -> String {
        self.labeler.label(self.presenter.graph.state(id))
    }

    fn states(&self) -> Result<Table<'_>> {
        let Presenter {
            graph,
            analysis,
            puzzle,
            lang,
            ..
        } = *self.presenter;
        let fields = &puzzle.schema().fields;
        let mut columns = [
            "id",
            "state",
            "safe",
            "reason",
            "start",
            "goal",
            "depth",
            "distance_to_goal",
            "on_shortest_path",
        ]
        .map(String::from)
        .to_vec();
        columns.extend(self.options.unreachable.then(|| "reachable".to_owned()));
        for (index, info) in fields.iter().enumerate() {
            let mut name = info.name.clone();
            while columns.contains(&name) {
                name.push('_');
            }
            columns.insert(2 + index, name);
        }
        let missing = if self.options.unreachable {
            possible::unreachable(graph)?
        } else {
            Vec::new()
        };
        let length = graph.state_count() + missing.len();
        Ok(Table::new("states", columns, move |sink| {
            let reached = graph
                .ids()
                .map(|id| (graph.state(id), graph.status(id), Some(id)));
            let all = reached.chain(
                missing
                    .iter()
                    .map(|(state, status)| (&state[..], *status, None)),
            );
            all.enumerate()
                .try_for_each(|(number, (state, status, id))| {
                    let (is_unsafe, is_best) = (
                        status == Status::Unsafe,
                        id.is_some_and(|id| analysis.is_on_shortest_path(id)),
                    );
                    let mut row = vec![number.into(), self.labeler.label(state).into()];
                    row.extend(fields.iter().map(|info| field_cell(info, state)));
                    row.extend([
                        (!is_unsafe).into(),
                        is_unsafe.then(|| puzzle.unsafe_reason(state, lang)).into(),
                        (number == 0).into(),
                        (status == Status::Goal).into(),
                        id.map(|id| graph.depth(id)).into(),
                        id.and_then(|id| analysis.distance_to_goal(id)).into(),
                        is_best.into(),
                    ]);
                    row.extend(self.options.unreachable.then(|| Cell::from(id.is_some())));
                    sink(&row, mark(is_unsafe, is_best))
                })
        })
        .with_length(length))
    }

    fn transitions(&self) -> Table<'_> {
        let Presenter {
            graph, analysis, ..
        } = *self.presenter;
        let columns = [
            "from",
            "to",
            "from_state",
            "to_state",
            "move",
            "cost",
            "to_safe",
            "on_shortest_path",
        ];
        Table::new("transitions", columns, move |sink| {
            for from in graph.ids().filter(|&id| graph.status(id) != Status::Unsafe) {
                let from_state = self.label(from);
                for step in graph.transitions(from)? {
                    let is_unsafe = graph.status(step.to) == Status::Unsafe;
                    let is_best = analysis.is_shortest_move(from, step.to, step.cost);
                    let row = [
                        from.index().into(),
                        step.to.index().into(),
                        from_state.as_str().into(),
                        self.label(step.to).into(),
                        self.presenter.move_label(&step).into(),
                        step.cost.into(),
                        (!is_unsafe).into(),
                        is_best.into(),
                    ];
                    sink(&row, mark(is_unsafe, is_best))?;
                }
            }
            Ok(())
        })
        .with_length(graph.transition_count())
    }

    fn operators(&self) -> Table<'_> {
        let Presenter { puzzle, lang, .. } = *self.presenter;
        Table::new("operators", ["name", "condition", "effect"], move |sink| {
            puzzle.course().operators(lang).try_for_each(|operator| {
                sink(
                    &[operator.name, operator.condition, operator.effect].map(Cell::from),
                    Mark::Plain,
                )
            })
        })
    }

    /// The parameters, and where the search began and was to end.
    pub fn parameters(&self) -> Vec<(&str, Cell<'_>)> {
        let Presenter {
            graph, settings, ..
        } = *self.presenter;
        let mut rows: Vec<_> = settings
            .iter()
            .map(|setting| {
                (
                    setting.name.as_str(),
                    setting
                        .value
                        .parse()
                        .map_or_else(|_| setting.value.replace(',', ", ").into(), Cell::Number),
                )
            })
            .collect();
        rows.push(("start", self.label(StateId::START).into()));
        rows.extend(
            graph
                .options
                .goal
                .iter()
                .map(|goal| ("goal", self.labeler.label(goal).into())),
        );
        rows.extend(
            graph
                .options
                .stop_at_goal
                .then_some(("stop_at_goal", true.into())),
        );
        rows
    }

    fn summary(&self) -> Table<'_> {
        Table::new("summary", ["key", "value"], move |sink| {
            let mut rows = vec![("puzzle", self.presenter.title().into())];
            rows.extend(self.parameters());
            rows.extend(
                self.presenter
                    .stats()
                    .into_iter()
                    .map(|stat| (stat.key, stat.value)),
            );
            if self.options.path_limit != Some(u64::MAX) {
                let listing = self
                    .listing
                    .get()
                    .copied()
                    .map_or_else(|| self.each_path(&mut |_, _, _| Ok(())), Ok)?;
                rows.extend([
                    ("paths_listed", listing.count.into()),
                    ("paths_cut", listing.is_cut.into()),
                ]);
            }
            rows.into_iter()
                .try_for_each(|(key, value)| sink(&[key.into(), value], Mark::Plain))
        })
    }

    fn matrix(&self) -> Result<Table<'_>> {
        let graph = self.presenter.graph;
        let safe: Vec<_> = graph
            .ids()
            .filter(|&id| graph.status(id) != Status::Unsafe)
            .collect();
        let (count, most) = (safe.len(), self.options.max_nodes);
        if count > most {
            return Err(Error::limit(format!(
                "the matrix has {count} rows, more than --max-nodes {most}; --table transitions holds any graph"
            )));
        }
        let columns: Vec<_> = ["state".to_owned()]
            .into_iter()
            .chain(safe.iter().map(|&id| self.label(id)))
            .collect();
        Ok(Table::new("matrix", columns, move |sink| {
            safe.iter().try_for_each(|&from| {
                let mut row = vec![Cell::Number(0); count + 1];
                row[0] = self.label(from).into();
                for place in graph
                    .successors(from)
                    .filter_map(|to| safe.binary_search(&to).ok())
                {
                    row[place + 1] = Cell::Number(1);
                }
                sink(&row, Mark::Plain)
            })
        }))
    }
}
