//! The graph and its solutions as tables for spreadsheets and programs.

mod solutions;
mod states;
mod words;

use std::cell::OnceCell;

pub(super) use states::key;
pub(crate) use words::table_in_words;

use super::{Listing, Presenter, Stat, stats};
use crate::error::{Error, Result};
use crate::graph::StateId;
use crate::message::{option_at, say};
use crate::model::{Cell, Mark, Table};
use crate::named::named;

use crate::puzzle::{Labeler, Status};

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
    /// The number of states at each depth.
    Levels,
}

named!(TableKind: States "states", Transitions "transitions", Solution "solution", Paths "paths", Operators "operators", Summary "summary", Matrix "matrix", Levels "levels");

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

pub(crate) struct TableOptions {
    /// Replaces the default bounds on the table of paths.
    pub path_limit: Option<u64>,
    pub unreachable: bool,
    pub is_full: bool,
    pub max_nodes: usize,
}

/// Makes the tables of one graph, with states written by one labeler.
pub(crate) struct Tables<'a> {
    presenter: Presenter<'a>,
    options: TableOptions,
    listing: OnceCell<Listing>,
}

fn mark(is_unsafe: bool, is_best: bool) -> Mark {
    match (is_unsafe, is_best) {
        (true, _) => Mark::Bad,
        (_, true) => Mark::Good,
        _ => Mark::Plain,
    }
}

impl<'a> Tables<'a> {
    pub fn new(labeler: Labeler<'a>, presenter: Presenter<'a>, options: TableOptions) -> Self {
        Self { presenter: Presenter { labeler, ..presenter }, options, listing: OnceCell::new() }
    }

    pub fn get(&self, kind: TableKind) -> Result<Table<'_>> {
        let mut table = match kind {
            TableKind::States => self.states()?,
            TableKind::Transitions => self.transitions(),
            TableKind::Solution => self.solution(),
            TableKind::Paths => self.paths(),
            TableKind::Operators => self.operators(),
            TableKind::Summary => self.summary(),
            TableKind::Matrix => self.matrix()?,
            TableKind::Levels => self.levels(),
        };
        if self.presenter.puzzle.cost_scale() > 1 {
            let is_decimal =
                |&at: &usize| ["cost", "distance_to_goal", "h"].contains(&&*table.columns[at]);
            table.decimal_columns = (0..table.columns.len()).filter(is_decimal).collect();
        }
        Ok(table)
    }

    fn levels(&self) -> Table<'_> {
        let graph = self.presenter.graph;
        Table::new(
            "levels",
            ["depth", "states", "safe_states", "unsafe_states", "goals"],
            move |sink| {
                (0..graph.level_count()).try_for_each(|depth| {
                    let level = graph.level(depth);
                    let [bad, goals] = [Status::Unsafe, Status::Goal].map(|status| {
                        level.clone().filter(|&id| graph.status(StateId(id)) == status).count()
                    });
                    sink(
                        &[depth, level.len(), level.len() - bad, bad, goals].map(Cell::from),
                        Mark::Plain,
                    )
                })
            },
        )
        .with_length(graph.level_count())
    }

    fn transitions(&self) -> Table<'_> {
        let presenter @ Presenter { graph, analysis, .. } = &self.presenter;
        let columns =
            ["from", "to", "from_state", "to_state", "move", "cost", "to_safe", "on_shortest_path"];
        Table::new("transitions", columns, move |sink| {
            for from in presenter.safe_ids() {
                let from_state = presenter.label(from);
                for step in graph.transitions(from)? {
                    let is_unsafe = presenter.is_unsafe(step.to);
                    let is_best = analysis.is_shortest_move(from, step.to, step.cost);
                    let row = [
                        from.index().into(),
                        step.to.index().into(),
                        from_state.as_str().into(),
                        presenter.label(step.to).into(),
                        presenter.move_label(&step).into(),
                        presenter.amount(step.cost),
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
        let Presenter { puzzle, lang, .. } = self.presenter;
        Table::new("operators", ["name", "condition", "effect"], move |sink| {
            puzzle
                .lesson()
                .operators(lang)
                .try_for_each(|operator| sink(&operator.row().map(Cell::from), Mark::Plain))
        })
    }

    /// The parameters, and where the search began and was to end.
    pub fn parameters(&self) -> Vec<(&str, Cell<'_>)> {
        let (presenter, options) = (&self.presenter, &self.presenter.graph.options);
        let value = |typed: &str| {
            typed.parse().map_or_else(|_| typed.replace(',', ", ").into(), Cell::Number)
        };
        let parameters = presenter.schema().parameters.iter();
        let mut rows = Vec::from_iter(parameters.map(|own| (&*own.name, value(&own.value))));
        rows.push(("start", presenter.start_label().into()));
        rows.extend(presenter.goal_label().map(|goal| ("goal", goal.into())));
        rows.extend(
            options.move_order.as_ref().map(|own| ("move_order", own.names.join(", ").into())),
        );
        rows.extend(options.stop_at_goal.then_some(("stop_at_goal", true.into())));
        rows
    }

    fn summary(&self) -> Table<'_> {
        Table::new("summary", ["key", "value"], move |sink| {
            let (presenter, pair) = (&self.presenter, |stat: Stat| (stat.key, stat.value));
            let mut rows = vec![("puzzle", presenter.title().into())];
            rows.extend(self.parameters());
            rows.extend(stats::counts(presenter).into_iter().map(pair));
            if self.options.path_limit != Some(u64::MAX) {
                let Listing { count, is_cut } = match self.listing.get() {
                    Some(&listing) => listing,
                    None => self.each_path(&mut |_, _| Ok(()))?,
                };
                rows.extend([("paths_listed", count.into()), ("paths_cut", is_cut.into())]);
            }
            rows.extend(
                stats::extremes(presenter, presenter.labeler, self.options.is_full)
                    .into_iter()
                    .map(pair),
            );
            rows.into_iter().try_for_each(|(key, value)| sink(&[key.into(), value], Mark::Plain))
        })
    }

    fn matrix(&self) -> Result<Table<'_>> {
        let presenter = &self.presenter;
        let safe = Vec::from_iter(presenter.safe_ids());
        let (count, most) = (safe.len(), self.options.max_nodes);
        if count > most {
            let message = say!(
                "the matrix has {count} rows, more than {max_nodes}",
                "矩阵有 {count} 行，超过了 {max_nodes}",
                max_nodes = option_at("max-nodes", most)
            );
            return Err(Error::limit(message).remedy(say!(
                "{table} holds any graph",
                "{table} 能容纳任意大的图",
                table = option_at("table", "transitions")
            )));
        }
        let columns =
            ["state".to_owned()].into_iter().chain(safe.iter().map(|&id| presenter.label(id)));
        Ok(Table::new("matrix", Vec::from_iter(columns), move |sink| {
            safe.iter().try_for_each(|&from| {
                let mut row = vec![Cell::Number(0); count + 1];
                row[0] = presenter.label(from).into();
                for place in
                    presenter.graph.successors(from).filter_map(|to| safe.binary_search(&to).ok())
                {
                    row[place + 1] = Cell::Number(1);
                }
                sink(&row, Mark::Plain)
            })
        }))
    }
}
