//! Paths as numbered lines of text, fast enough for millions.

use std::io::Write;

use super::Presenter;
use crate::analysis::{Count, Paths};
use crate::error::Result;
use crate::graph::StateId;
use crate::host::Work;
use crate::message::{Message, option, option_at};
use crate::puzzle::{Text, counted, text, tr};

/// How far a listing went.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub count: u64,
    pub is_cut: bool,
}

const PATHS_PER_REPORT: u64 = 4096;

/// Pieces are copied in blocks of this size, which takes no call and no branch on their length.
const BLOCK: usize = 16;

/// Text that is often put into a line. It is empty until it is first needed.
#[derive(Clone, Default)]
struct Piece {
    first: [u8; BLOCK],
    rest: Box<[[u8; BLOCK]]>,
    length: usize,
}

impl Piece {
    #[cold]
    fn new(text: String) -> Self {
        let mut blocks = text
            .as_bytes()
            .chunks(BLOCK)
            .map(|chunk| std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0)));
        Self {
            first: blocks.next().unwrap_or_default(),
            rest: blocks.collect(),
            length: text.len(),
        }
    }

    /// Writes the piece at `at`, and returns where it ends.
    #[inline(always)]
    fn put(&self, line: &mut Vec<u8>, at: usize) -> usize {
        let end = at + self.length;
        if line.len() < end + BLOCK {
            line.resize(2 * end + BLOCK, 0);
        }
        line[at..at + BLOCK].copy_from_slice(&self.first);
        for (block, number) in self.rest.iter().zip(1..) {
            line[at + number * BLOCK..][..BLOCK].copy_from_slice(block);
        }
        end
    }
}

/// Room for the digits of any path's number, at the start of a line.
const DIGITS: usize = 20;

/// Adds one to the number that ends at `DIGITS`, and returns the place of the last digit changed.
fn count_up(line: &mut [u8]) -> usize {
    let mut place = DIGITS - 1;
    while line[place] == b'9' {
        line[place] = b'0';
        place -= 1;
    }
    line[place] += 1;
    place
}

/// Only the part of each line that differs from the line before is put together anew.
pub fn write_paths(
    presenter: &Presenter,
    mut paths: Paths,
    limit: u64,
    out: &mut dyn Write,
) -> Result<Listing> {
    let mut line = format!("{:0DIGITS$}. {}", 0, presenter.label(StateId::START)).into_bytes();
    let (mut count, mut begin, vertices) = (0, DIGITS, paths.vertex_count());
    // Where each vertex of the path ends in the line.
    let mut ends = vec![line.len(); vertices];
    // For each vertex, its label after an arrow; for each length, a cost and its ending.
    let (mut links, mut endings) = (vec![Piece::default(); vertices], Vec::new());
    while let Some(path) = paths.advance() {
        if count == limit {
            return Ok(Listing { count, is_cut: true });
        } else if count % PATHS_PER_REPORT == 0 {
            presenter.graph.options.host.report(Work::Listing, count)?;
        }
        let shared = path.shared.max(1);
        let mut end = ends[shared - 1];
        for (&vertex, kept) in path.vertices[shared..].iter().zip(&mut ends[shared..]) {
            let link = &mut links[vertex as usize];
            if link.length == 0 {
                *link = Piece::new(format!(
                    "->{}",
                    presenter.label(path.network.states[vertex as usize])
                ));
            }
            end = link.put(&mut line, end);
            *kept = end;
        }
        let (length, cost) = (path.vertices.len() - 1, path.cost());
        if endings.get(length).is_none_or(|(known, _)| *known != cost) {
            endings.resize(endings.len().max(length + 1), (u64::MAX, Piece::default()));
            endings[length] = (cost, Piece::new(ending(presenter, length, cost)));
        }
        end = endings[length].1.put(&mut line, end);
        (count, begin) = (count + 1, begin.min(count_up(&mut line)));
        out.write_all(&line[begin..end])?;
    }
    Ok(Listing { count, is_cut: false })
}

fn ending(presenter: &Presenter, length: usize, cost: u64) -> String {
    let extent = presenter.extent(length, cost);
    if presenter.analysis.shortest_cost() == Some(cost) {
        tr!(presenter.lang, "  [{extent}, optimal]\n", "  [{extent}，最优]\n")
    } else {
        format!("  [{extent}]\n")
    }
}

impl Listing {
    /// How many paths were listed and, after a cut, how many there are where that is known.
    pub fn summary(self, total: impl FnOnce() -> Option<Count>) -> Text {
        let count = self.count;
        let paths = counted(count, "path", "paths");
        match self.is_cut.then(total) {
            None => text!("{paths} in all", "共 {count} 条路径"),
            Some(Some(total)) => text!(
                "The list is cut: {count} of {total} paths shown",
                "列表已截断：共 {total} 条路径，只列出前 {count} 条"
            ),
            Some(None) => text!(
                "The list is cut: {paths} shown, and there are more",
                "列表已截断：只列出前 {count} 条，还有更多路径"
            ),
        }
    }

    pub fn with_way_to_more(self, total: impl FnOnce() -> Option<Count>) -> Message {
        let summary = Message::from(self.summary(total));
        if self.is_cut {
            summary + " (" + option_at("limit", "N") + ", " + option("all") + ")"
        } else {
            summary
        }
    }
}
