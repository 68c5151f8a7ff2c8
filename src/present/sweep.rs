//! The results of a sweep, as a table and as a grid.

use super::{Counts, Presenter};
use crate::error::Result;
use crate::message::Wording;
use crate::model::{Cell, Heatmap, Mark, Table, Tile};
use crate::puzzle::{Lang, tr};

/// The column of errors stands after this many counts. Columns are only ever added at the end.
const COUNTS_BEFORE_ERROR: usize = 10;

/// One combination, solved.
pub(crate) struct Instance {
    counts: Counts,
    solution: Option<String>,
}

impl Presenter<'_> {
    pub fn instance(&self) -> Instance {
        Instance {
            counts: self.counts(),
            solution: self
                .analysis
                .optimal_path()
                .map(|path| self.chain(self.labeler, path.states())),
        }
    }
}

pub(crate) struct Sweep {
    /// The puzzle's name, without its parameters.
    pub name: String,
    pub lang: Lang,
    pub wording: Wording,
    /// Each swept parameter and its values.
    pub axes: Vec<(String, Vec<i64>)>,
    /// One for each combination, the last parameter changing fastest.
    pub outcomes: Vec<Result<Instance>>,
}

/// The parameters' values in one combination.
pub(crate) fn combination(axes: &[(String, Vec<i64>)], mut index: usize) -> Vec<i64> {
    let mut values = vec![0; axes.len()];
    for (value, (_, all)) in values.iter_mut().zip(axes).rev() {
        (*value, index) = (all[index % all.len()], index / all.len());
    }
    values
}

fn tile(outcome: &Result<Instance>) -> Tile {
    outcome.as_ref().map_or(Tile::Unknown, |instance| {
        instance
            .counts
            .shortest_length
            .map_or(Tile::Unsolvable, |length| Tile::Value(length as u64))
    })
}

impl Sweep {
    /// Counts of more than `longest` digits are given by their length, and solutions are cut there, to keep lines short.
    pub fn table(&self, longest: usize) -> Table<'_> {
        let mut keys: Vec<_> = Counts::default()
            .stats()
            .iter()
            .map(|stat| stat.key)
            .collect();
        let count = keys.len();
        keys.insert(COUNTS_BEFORE_ERROR, "error");
        keys.extend(["solvable", "solution"]);
        let shortened = move |cell: Cell<'static>| match cell.text().len() {
            digits if digits > longest => {
                tr!(self.lang, "({digits} digits)", "（{digits} 位数）").into()
            }
            _ => cell,
        };
        Table::new(
            "sweep",
            self.axes.iter().map(|(name, _)| name.as_str()).chain(keys),
            move |sink| {
                for (index, outcome) in self.outcomes.iter().enumerate() {
                    let (mut cells, error) = match outcome {
                        Ok(instance) => (
                            instance
                                .counts
                                .stats()
                                .into_iter()
                                .map(|stat| shortened(stat.value))
                                .collect(),
                            Cell::Empty,
                        ),
                        Err(error) => (
                            vec![Cell::Empty; count],
                            error.notice().worded(self.lang, self.wording).into(),
                        ),
                    };
                    cells.insert(COUNTS_BEFORE_ERROR, error);
                    cells.extend(
                        outcome
                            .as_ref()
                            .map_or([Cell::Empty, Cell::Empty], |instance| {
                                let solution = instance
                                    .solution
                                    .as_deref()
                                    .unwrap_or(self.lang.pick("no solution", "无解"));
                                let cut = solution
                                    .char_indices()
                                    .nth(longest)
                                    .map(|(end, _)| format!("{}…", &solution[..end]).into());
                                [
                                    instance.solution.is_some().into(),
                                    cut.unwrap_or(solution.into()),
                                ]
                            }),
                    );
                    let row: Vec<_> = combination(&self.axes, index)
                        .into_iter()
                        .map(Cell::Number)
                        .chain(cells)
                        .collect();
                    sink(
                        &row,
                        if matches!(tile(outcome), Tile::Value(_)) {
                            Mark::Plain
                        } else {
                            Mark::Bad
                        },
                    )?;
                }
                Ok(())
            },
        )
    }

    /// The few columns that fit a page.
    pub fn table_in_words(&self) -> Table<'_> {
        let lang = self.lang;
        let chosen = |counts: &Counts| {
            counts.stats().into_iter().filter(|stat| {
                [
                    "states",
                    "safe_states",
                    "shortest_length",
                    "shortest_paths",
                    "simple_paths",
                ]
                .contains(&stat.key)
            })
        };
        let names: Vec<_> = chosen(&Counts::default())
            .map(|stat| stat.name(lang))
            .collect();
        let width = self.axes.len() + names.len();
        let row = |(index, outcome): (usize, &Result<Instance>)| {
            let mut row: Vec<_> = combination(&self.axes, index)
                .into_iter()
                .map(Cell::Number)
                .collect();
            row.extend(
                outcome
                    .iter()
                    .flat_map(|instance| chosen(&instance.counts))
                    .map(|stat| stat.short(lang).into()),
            );
            row.resize(width, "?".into());
            (row, Mark::Plain)
        };
        Table::held(
            "sweep",
            self.axes.iter().map(|(name, _)| name.as_str()).chain(names),
            self.outcomes.iter().enumerate().map(row).collect(),
        )
    }

    /// There is a grid only where two parameters are swept.
    pub fn heatmap(&self) -> Option<Heatmap> {
        let tiles: Vec<_> = self.outcomes.iter().map(tile).collect();
        let mut note = tr!(
            self.lang,
            "Moves in the optimal solution; × no solution",
            "最优解的步数；× 表示无解"
        );
        if tiles.contains(&Tile::Unknown) {
            note += self.lang.pick("; ? not worked out", "；? 表示未能算出");
        }
        Some(Heatmap {
            title: self.name.clone(),
            note,
            axes: self.axes.clone().try_into().ok()?,
            tiles,
        })
    }
}

impl Heatmap {
    pub fn table(&self) -> Table<'_> {
        let [(down_name, down), (across_name, across)] = &self.axes;
        let columns = [format!("{down_name} \\ {across_name}")]
            .into_iter()
            .chain(across.iter().map(i64::to_string));
        let cell = |&tile: &Tile| {
            if let Tile::Value(value) = tile {
                value.into()
            } else {
                tile.text().into()
            }
        };
        let row = |(&value, tiles): (&i64, &[Tile])| {
            (
                [Cell::Number(value)]
                    .into_iter()
                    .chain(tiles.iter().map(cell))
                    .collect(),
                Mark::Plain,
            )
        };
        Table::held(
            "grid",
            columns,
            down.iter()
                .zip(self.tiles.chunks(across.len()))
                .map(row)
                .collect(),
        )
    }
}
