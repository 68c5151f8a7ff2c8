//! Paths as numbered lines of text, fast enough for millions.

use std::io::Write;

use super::Presenter;
use crate::analysis::{Count, Paths};
use crate::error::Result;
use crate::puzzle::{counted, tr};

/// How far a listing went.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub count: u64,
    pub is_cut: bool,
}

/// Adds one to a decimal number that is followed by ". ".
fn count_up(prefix: &mut Vec<u8>) {
    for digit in prefix.iter_mut().rev().skip(2) {
        *digit = if *digit == b'9' { b'0' } else { *digit + 1 };
        if *digit != b'0' {
            return;
        }
    }
    prefix.insert(0, b'1');
}

impl Presenter<'_> {
    /// Only the part of each line that differs from the line before is put together anew.
    pub fn write_paths(
        &self,
        mut paths: Paths,
        limit: Option<u64>,
        out: &mut impl Write,
    ) -> Result<Listing> {
        let mut listing = Listing {
            count: 0,
            is_cut: false,
        };
        let (mut prefix, mut chain, mut ends) = (b"0. ".to_vec(), Vec::new(), vec![0]);
        // For each vertex, its label after an arrow; for each length, a cost and its ending.
        let (mut links, mut endings) = (Vec::<Vec<u8>>::new(), Vec::<(u64, Vec<u8>)>::new());
        while let Some(path) = paths.advance() {
            if Some(listing.count) == limit {
                listing.is_cut = true;
                break;
            }
            listing.count += 1;
            links.resize(path.network.states.len(), Vec::new());
            ends.truncate(path.shared + 1);
            chain.truncate(ends[path.shared]);
            for &vertex in &path.vertices[path.shared..] {
                let link = &mut links[vertex as usize];
                if link.is_empty() {
                    let arrow = if vertex == 0 { "" } else { "->" };
                    *link = format!(
                        "{arrow}{}",
                        self.label(path.network.states[vertex as usize])
                    )
                    .into_bytes();
                }
                chain.extend_from_slice(link);
                ends.push(chain.len());
            }
            let (length, cost) = (path.vertices.len() - 1, path.cost());
            endings.resize(endings.len().max(length + 1), (u64::MAX, Vec::new()));
            if endings[length].0 != cost {
                endings[length] = (cost, self.ending(length, cost).into_bytes());
            }
            count_up(&mut prefix);
            out.write_all(&prefix)?;
            out.write_all(&chain)?;
            out.write_all(&endings[length].1)?;
        }
        Ok(listing)
    }

    fn ending(&self, length: usize, cost: u64) -> String {
        let extent = self.extent(length, cost);
        match self.analysis.shortest_cost() == Some(cost) {
            true => tr!(self.lang, "  [{extent}, optimal]\n", "  [{extent}，最优]\n"),
            false => format!("  [{extent}]\n"),
        }
    }

    /// How many paths were listed and, after a cut, how many there are where that is known.
    pub fn listing_summary(
        &self,
        listing: Listing,
        total: impl FnOnce() -> Option<Count>,
    ) -> String {
        let (lang, count) = (self.lang, listing.count);
        let paths = counted(count, "path", "paths");
        match listing.is_cut.then(total) {
            None => tr!(lang, "{paths} in all", "共 {count} 条路径"),
            Some(Some(total)) => tr!(
                lang,
                "The list is cut: {count} of {total} paths shown",
                "列表已截断：共 {total} 条路径，只列出前 {count} 条"
            ),
            Some(None) => tr!(
                lang,
                "The list is cut: {paths} shown, and there are more",
                "列表已截断：只列出前 {count} 条，还有更多路径"
            ),
        }
    }
}
