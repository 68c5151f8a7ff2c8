//! Terrain: a grid of numbers, each the cost of entering its cell.

use rustc_hash::FxHashSet;

use super::cells::{Cells, narrowed};
use crate::error::{Result, invalid};
use crate::import::graph::list::{Line, List};
use crate::import::graph::settle::notation::NumberReader;
use crate::import::graph::value::Parsed;

fn read_rows(lines: &[Line], list: &List) -> Result<Parsed> {
    let (source, lines, mut words) = (list.source, narrowed(lines), Vec::new());
    let mut cells = Cells::cut(&source.file.name, &lines, true, |word| {
        words.push(word);
        Ok(match word {
            "#" | "inf" | "∞" => '#',
            "S" => 'S',
            "G" => 'G',
            _ => '0',
        })
    })?;
    cells.trim(false, true)?;
    let distinct = FxHashSet::from_iter(words.iter().copied());
    let mut reader = NumberReader::new(distinct.into_iter(), list.nested.is_some(), source.answers);
    for (word, cell) in words.into_iter().zip(cells.holding("#SG0").collect::<Vec<_>>()) {
        let cost = match cells.at(cell) {
            '#' => Ok(f64::NAN),
            // Most costs are whole numbers, which need none of the reader's slow care.
            '0' if word != "." => word.parse::<u32>().map(f64::from).or_else(|_| reader.read(word)),
            _ => Ok(1.0),
        };
        let cost = match cost {
            Ok(..0.0) => {
                Err(invalid!("a cost cannot be below 0; a wall is #", "代价不能小于 0；墙请写作 #"))
            }
            cost => cost,
        };
        cells.costs.push(cost.map_err(|error| error.at(cells.place(cell)))?);
    }
    Ok(Parsed::Maze(cells))
}

/// A first line such as `2 3` is the size only if it cannot be a row.
pub fn read(list: &List) -> Result<Parsed> {
    read_rows(&list.picture, list).or_else(|_| read_rows(super::below_size(&list.picture), list))
}
