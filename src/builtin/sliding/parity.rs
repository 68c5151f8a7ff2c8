//! Half of all boards cannot be reached from a given one, and the parity of inversions tells which.

use super::Sliding;
use crate::puzzle::{Lang, State, tr};

impl Sliding {
    /// For each tile in reading order, how many smaller ones come after it.
    fn inversions(&self, state: &State) -> Vec<(i64, usize)> {
        let mut tiles = self.schema.unpack(state);
        tiles.retain(|&tile| tile > 0);
        let smaller = |at: usize| tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
        (0..tiles.len()).map(|at| (tiles[at], smaller(at))).collect()
    }

    /// The blank's row from 1, where moves up and down change the parity of the inversions.
    fn telling_row(&self, state: &State) -> Option<usize> {
        self.cols.is_multiple_of(2).then(|| self.blank(state) / self.cols + 1)
    }

    /// A number whose parity no move changes.
    fn invariant(&self, state: &State) -> usize {
        let inversions: usize = self.inversions(state).iter().map(|(_, count)| count).sum();
        inversions + self.telling_row(state).unwrap_or(0)
    }

    pub(super) fn differs_in_parity(&self, start: &State, goal: &State) -> bool {
        (self.invariant(start) + self.invariant(goal)) % 2 == 1
    }

    fn reckoning(&self, name: &str, state: &State, lang: Lang) -> String {
        let inversions = self.inversions(state);
        let total: usize = inversions.iter().map(|(_, count)| count).sum();
        let (tiles, counts): (Vec<_>, Vec<_>) =
            inversions.iter().map(|(tile, count)| (tile.to_string(), count.to_string())).unzip();
        let tiles = tiles.join(" ");
        let sum = if total == 0 { "0".into() } else { format!("{} = {total}", counts.join(" + ")) };
        let invariant = self.invariant(state);
        let row = self.telling_row(state).map_or(String::new(), |row| {
            tr!(
                lang,
                "; with the blank's row, {row}, that makes {invariant}",
                "，加上空格的行号 {row} 得 {invariant}"
            )
        });
        let parity = lang.pick(["even", "odd"], ["偶数", "奇数"])[invariant % 2];
        tr!(
            lang,
            "The {name} reads {tiles}, and its inversions are {sum}{row}, which is {parity}.",
            "{name}的数码序列是 {tiles}，逆序数为 {sum}{row}，是{parity}。"
        )
    }

    pub(super) fn parity_proof(&self, start: &State, goal: &State, lang: Lang) -> String {
        let passed = self.cols - 1;
        let invariant = match self.telling_row(start) {
            None => lang.pick(
                "so the parity of the number of inversions never changes",
                "所以逆序数的奇偶性始终不变",
            ),
            Some(_) => lang.pick(
                "and the blank's row changes by one, so the parity of the inversions plus that row \
                 never changes",
                "同时空格的行号改变 1，所以逆序数与空格行号之和的奇偶性始终不变",
            ),
        };
        [
            tr!(
                lang,
                "Read the tiles row by row, without the blank. An inversion is a tile \
                 with a smaller one after it. A move left or right keeps the sequence. \
                 A move up or down takes one tile past {passed} others, each of which \
                 adds or removes one inversion, {invariant}.",
                "把数码逐行排成一列（不计空格），大数排在小数之前的对数称为逆序数。\
                 空格左右移动时序列不变；上下移动时，一个数码越过另外 {passed} 个，\
                 每越过一个，逆序数增加或减少 1，{invariant}。"
            ),
            self.reckoning(lang.pick("start", "初始状态"), start, lang),
            self.reckoning(lang.pick("goal", "目标状态"), goal, lang),
            tr!(
                lang,
                "The two parities differ, so no moves lead from the start to the goal.",
                "两者的奇偶性不同，所以无论怎样移动，都不能从初始状态到达目标状态。"
            ),
        ]
        .join("\n")
    }
}
