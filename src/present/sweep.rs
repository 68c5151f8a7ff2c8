//! The results of a sweep, as a table and as a grid.

use super::stats::STAT_KEYS;
use crate::error::Result;
use crate::model::{Cell, Heatmap, Mark, Table, Tile};
use crate::puzzle::{Lang, tr};

pub(crate) struct Sweep {
    /// The puzzle's name, without its parameters.
    pub name: String,
    pub lang: Lang,
    /// Each swept parameter and its values.
    pub axes: Vec<(String, Vec<i64>)>,
    /// The values of `stats` for each combination, the last parameter changing fastest.
    pub outcomes: Vec<Result<Vec<Cell<'static>>>>,
}

/// The parameters' values in one combination.
pub(crate) fn combination(axes: &[(String, Vec<i64>)], mut index: usize) -> Vec<i64> {
    let mut values = vec![0; axes.len()];
    for (value, (_, all)) in values.iter_mut().zip(axes).rev() {
        (*value, index) = (all[index % all.len()], index / all.len());
    }
    values
}

fn tile(outcome: &Result<Vec<Cell>>) -> Tile {
    let length = |stats: &Vec<Cell>| {
        STAT_KEYS
            .iter()
            .zip(stats)
            .find(|(key, _)| **key == "shortest_length")
            .and_then(|(_, cell)| cell.json().as_u64())
    };
    outcome.as_ref().map_or(Tile::Unknown, |stats| {
        length(stats).map_or(Tile::Unsolvable, Tile::Value)
    })
}

impl Sweep {
    /// Counts of more than `longest` digits are given by their length, to keep lines short.
    pub fn table(&self, longest: usize) -> Table<'_> {
        let columns = self
            .axes
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(STAT_KEYS)
            .chain(["error"]);
        Table::new("sweep", columns, move |sink| {
            self.outcomes
                .iter()
                .enumerate()
                .try_for_each(|(index, outcome)| {
                    let mut row: Vec<_> = combination(&self.axes, index)
                        .into_iter()
                        .map(Cell::Number)
                        .collect();
                    row.extend(
                        outcome
                            .iter()
                            .flatten()
                            .map(|cell| match cell.text().len() {
                                digits if digits > longest => {
                                    tr!(self.lang, "({digits} digits)", "（{digits} 位数）").into()
                                }
                                _ => cell.clone(),
                            }),
                    );
                    row.resize(self.axes.len() + STAT_KEYS.len(), Cell::Empty);
                    row.push(outcome.as_ref().err().map(ToString::to_string).into());
                    sink(
                        &row,
                        if matches!(tile(outcome), Tile::Value(_)) {
                            Mark::Plain
                        } else {
                            Mark::Bad
                        },
                    )
                })
        })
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
