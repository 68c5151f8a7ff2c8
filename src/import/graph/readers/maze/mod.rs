//! Mazes: rows of characters, or of 0 and 1.

pub mod benchmark;
mod cells;
pub mod terrain;

pub use cells::Cells;
use cells::{LONGEST_SIDE, narrow};

use super::Claim;
use crate::error::Result;
use crate::import::graph::list::{Line, List};
use crate::import::graph::value::Parsed;

/// The last three are those of a benchmark.
pub const WALLS: &str = "#%1@OT";
pub const STARTS: &str = "SAP";
pub const GOALS: &str = "GBE";
/// Also the signs that the reader refuses, so that it gets to say so.
const DRAWN: &str = "#%.*█■□X";

/// A row and a column.
pub type Cell = [usize; 2];

/// The row's cells, if each is one sign of a maze or a letter. Quotes are those of CSV.
fn signs_of(line: &str) -> Option<String> {
    let line = narrow(line).replace('"', "");
    let words: Vec<_> = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
    let signs = words.concat();
    let is_sign = |c: char| DRAWN.contains(c) || c.is_ascii_alphabetic() || matches!(c, '0' | '1');
    let has_numbers = signs.contains(['0', '1']) && words.len() > 1 && words.len() < signs.len();
    (signs.chars().all(is_sign) && !has_numbers).then_some(signs)
}

/// The lines below one that gives the maze's height and width.
fn below_size(lines: &[Line]) -> &[Line] {
    let is_filled = |(_, line): &&Line| !line.trim().is_empty();
    let top = lines.iter().take_while(|line| !is_filled(line)).count();
    let Some(((_, first), below)) = lines[top..].split_first() else {
        return lines;
    };
    let words = first.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let size: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
    let height = below.iter().filter(is_filled).count();
    let is_size = size.is_some_and(|size| size.len() <= 2 && size.contains(&height));
    let width = |line| signs_of(line).map(|signs| signs.len());
    let is_a_row =
        width(first).is_some() && width(first) == below.first().and_then(|(_, line)| width(line));
    if is_size && !is_a_row { below } else { lines }
}

/// How much the lines look like a maze, even a faulty one.
fn likeness(lines: &[Line]) -> Claim {
    let filled = below_size(lines)
        .iter()
        .filter(|(_, line)| !line.trim_matches([' ', '\t', ',', ';']).is_empty());
    // One more than a maze may have, so that a long list of edges is not gone through.
    let lines: Vec<_> = filled.take(LONGEST_SIDE + 1).collect();
    let rows: Vec<_> = lines.iter().filter_map(|(_, line)| signs_of(line)).collect();
    let signs = rows.concat();
    let bits = signs.matches(['0', '1']).count();
    let drawn = signs.matches(|c| DRAWN.contains(c)).count();
    let letters = signs.chars().count() - drawn - bits;
    let has_walls = drawn > 0 || (bits > 0 && (rows.len() > 1 || bits + letters > 3));
    if 2 * rows.len() <= lines.len() || !has_walls || (letters > 2 && 2 * letters >= drawn + bits) {
        return Claim::No;
    }
    // A rule or a remark has its signs at its ends. A square of bits could be a matrix.
    let is_telling = |row: &&String| row.trim_matches(['#', '%']).contains(|c| DRAWN.contains(c));
    let is_oblong = letters == 0
        && rows.len() > 2
        && rows[0].len() > 2
        && rows.iter().all(|row| row.len() != rows.len());
    let is_marked = (1..=2).contains(&letters) && rows.iter().all(|row| row.len() > 3);
    let strays = lines.len() - rows.len();
    let is_of_bits = drawn + strays == 0 && (is_oblong || is_marked);
    Claim::Sure.when(is_of_bits || rows.iter().filter(is_telling).count() > strays, Claim::Likely)
}

/// For an editor, which shows the text before it is read. Bits alone may be anything.
pub fn is_likely(lines: &[Line]) -> bool {
    likeness(lines) != Claim::No
        && lines
            .iter()
            .any(|(_, line)| line.contains(|c: char| DRAWN.contains(c) || c.is_alphabetic()))
}

pub fn claim(list: &List) -> Claim {
    let has_names = list.nested.as_ref().is_some_and(|nested| nested.names.is_some());
    Claim::No.when(list.source.is_diagram() || has_names, likeness(&list.picture))
}

pub fn read(list: &List) -> Result<Parsed> {
    Cells::read(&list.source.file.name, below_size(&list.picture), list.source.answers.as_written)
        .map(Parsed::Maze)
}
