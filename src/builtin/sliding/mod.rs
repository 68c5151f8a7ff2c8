//! Sliding tiles: the 8-puzzle and its relatives.

mod estimates;
mod parity;

use estimates::{LINEAR_CONFLICT, MANHATTAN, MISPLACED};

use super::heuristic::{Formula, ZERO};
use super::{Builtin, parameter};
use crate::error::Result;
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, Operator, OwnedPuzzle,
    Puzzle, Schema, Settings, Sheet, State, Status, Text, Tiles, text, tr,
};
use crate::shape::{Color, Scene};
use kurbo::Rect;

pub const ENTRY: Builtin = Builtin {
    name: "sliding",
    aliases: &["8-puzzle", "8puzzle", "eight-puzzle", "n-puzzle", "tiles", "八数码", "八数码问题"],
    title: ["Sliding tiles", "数码问题"],
    parameters: &[
        parameter("rows", "3", "rows", "行数"),
        parameter("cols", "3", "columns", "列数"),
    ],
    heuristics: &[MANHATTAN, MISPLACED, LINEAR_CONFLICT, ZERO],
    named_by: &["rows", "cols"],
    lab_asks: &["start"],
    build,
};

const MAX_SIDE: i64 = 8;
const MOST_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;

/// Where the blank goes, in move order. An `Action` is an index into this.
const DIRECTIONS: [[&str; 2]; 4] = [["up", "上"], ["down", "下"], ["left", "左"], ["right", "右"]];

struct Sliding {
    schema: Schema,
    heuristic: Formula,
    cells: Vec<Field>,
    /// For each cell, the cell in each direction.
    neighbours: Vec<[Option<usize>; 4]>,
    rows: usize,
    cols: usize,
    goal: Vec<u64>,
}

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let rows = settings.number("rows", 3, 1..=MAX_SIDE)? as usize;
    let cols = settings.number("cols", 3, 1..=MAX_SIDE)? as usize;
    let count = rows * cols;
    let (heuristic, mut schema) = Formula::read(settings, ENTRY.heuristics)?;
    let (mut cells, mut neighbours) = (Vec::new(), Vec::new());
    for cell in 0..count {
        let (row, col) = (cell / cols + 1, cell % cols + 1);
        let meaning = text!("row {row}, column {col}", "第 {row} 行第 {col} 列");
        cells.push(schema.number(&format!("r{row}c{col}"), meaning, 0..=count as i64 - 1));
        neighbours.push([
            (row > 1).then(|| cell - cols),
            (row < rows).then_some(cell + cols),
            (col > 1).then(|| cell - 1),
            (col < cols).then_some(cell + 1),
        ]);
    }
    schema.fields.iter_mut().for_each(|info| info.has_blank = true);
    schema.key = Some(text!("the tiles row by row; 0 is the blank", "逐行列出的数码，0 表示空格"));
    let goal = schema.pack(&(1..count as i64).collect::<Vec<_>>());
    Ok(Box::new(Sliding { schema, heuristic, cells, neighbours, rows, cols, goal }))
}

fn direction(action: Action, lang: Lang) -> &'static str {
    let [en, zh] = DIRECTIONS[action.0 as usize % DIRECTIONS.len()];
    lang.pick(en, zh)
}

/// The way that the tile slides.
fn opposite(action: Action) -> &'static str {
    direction(Action(action.0 ^ 1), Lang::En)
}

impl Sliding {
    /// Whether a state is one word with four bits for each cell, as from 3 × 3 to 4 × 4.
    #[inline]
    fn is_nibbles(&self) -> bool {
        (9..=16).contains(&self.cells.len())
    }

    #[inline]
    fn blank(&self, state: &State) -> usize {
        if self.is_nibbles() {
            const ONES: u64 = 0x1111_1111_1111_1111;
            // The lowest nibble that borrows is the first that is zero.
            return (state[0].wrapping_sub(ONES) & !state[0] & (ONES << 3)).trailing_zeros()
                as usize
                / 4;
        }
        // No early exit: the blank is anywhere, so a branch on it is mispredicted.
        self.cells
            .iter()
            .enumerate()
            .map(|(at, cell)| at * usize::from(cell.get(state) == 0))
            .fold(0, usize::max)
    }

    fn slide(&self, state: &mut State, blank: usize, tile: usize) {
        self.cells[blank].set(state, self.cells[tile].get(state));
        self.cells[tile].set(state, 0);
    }

    fn moved_tile(&self, from: &State, action: Action) -> i64 {
        let cell = self.neighbours[self.blank(from)][action.0 as usize % DIRECTIONS.len()];
        cell.map_or(0, |cell| self.cells[cell].get(from))
    }
}

impl Puzzle for Sliding {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    /// A scramble by legal moves, so it can be solved: the blank snakes over the board by rows to
    /// the top, then by columns back to the right.
    fn start(&self) -> Vec<u64> {
        let (mut state, mut blank) = (self.goal.clone(), self.cells.len() - 1);
        let (up, down, left, right) = (0, 1, 2, 3);
        for (mut along, across) in [(left, up), (down, left), (right, down)] {
            while let Some(tile) = self.neighbours[blank][along].or_else(|| {
                along ^= 1;
                self.neighbours[blank][across]
            }) {
                self.slide(&mut state, blank, tile);
                blank = tile;
            }
        }
        state
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let blank = self.blank(state);
        if let (&[word], true) = (state, self.is_nibbles()) {
            for (neighbour, direction) in self.neighbours[blank].iter().zip(0..) {
                if let Some(cell) = *neighbour {
                    let tile = word >> (4 * cell) & 15;
                    moves.add(Action(direction), &[word], |next| {
                        next[0] ^= tile << (4 * cell) | tile << (4 * blank)
                    })?;
                }
            }
            return Ok(());
        }
        for (neighbour, direction) in self.neighbours[blank].iter().zip(0..) {
            if let Some(tile) = *neighbour {
                moves.add(Action(direction), state, |next| self.slide(next, blank, tile))?;
            }
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(if state.iter().eq(&self.goal) { Status::Goal } else { Status::Safe })
    }

    fn move_label(&self, _from: &State, action: Action, lang: Lang) -> String {
        direction(action, lang).to_owned()
    }

    fn title(&self, lang: Lang) -> String {
        match (self.rows, self.cols) {
            (3, 3) => tr!(lang, "The 8-puzzle", "八数码问题"),
            (4, 4) => tr!(lang, "The 15-puzzle", "十五数码问题"),
            (rows, cols) => {
                tr!(lang, "Sliding tiles ({rows} × {cols})", "数码问题（{rows} × {cols}）")
            }
        }
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        let (tile, direction) = (self.moved_tile(from, action), direction(action, lang));
        tr!(
            lang,
            "the blank moves {direction}, past tile {tile}",
            "空格{direction}移，与 {tile} 交换"
        )
    }

    fn two_way_label(&self, from: &State, action: Action, lang: Lang) -> Option<String> {
        let tile = self.moved_tile(from, action);
        Some(tr!(lang, "tile {tile}", "移动 {tile}"))
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let heuristic = self.estimate(goal.unwrap_or(&Goal::exactly(self.goal.clone())));
        Some(Heuristic { is_manhattan: self.heuristic == MANHATTAN, ..heuristic })
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn known_facts(&self) -> &dyn KnownFacts {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}

impl Lesson for Sliding {
    fn only_goal(&self) -> Option<Vec<u64>> {
        Some(self.goal.clone())
    }

    fn sheet(&self) -> Sheet {
        Sheet::Boards
    }

    fn why_unsolvable(&self, start: &State, goal: &State, lang: Lang) -> Option<String> {
        self.differs_in_parity(start, goal).then(|| self.parity_proof(start, goal, lang))
    }

    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("blank", "space gap empty_tile blank_tile 空格 空白 空位"),
            ("tile", "piece 数码 数字"),
            ("up", "upward 上"),
            ("down", "downward 下"),
            ("left", "左"),
            ("right", "右"),
            ("swap", "exchange 交换"),
        ]
    }

    fn sayings(&self, from: &State, action: Action) -> Vec<String> {
        let (tile, way) = (self.moved_tile(from, action), direction(action, Lang::En));
        vec![
            format!("[blank] [0] {way}"),
            format!("[tile] {tile} [{}]", opposite(action)),
            format!("swap [blank] [tile] {tile}"),
        ]
    }

    fn rival_sayings(&self, from: &State, action: Action) -> Vec<String> {
        let (tile, way) = (self.moved_tile(from, action), direction(action, Lang::En));
        vec![opposite(action).to_owned(), format!("[tile] {tile} {way}")]
    }

    fn other_names(&self, _from: &State, action: Action) -> Vec<String> {
        vec![direction(action, Lang::En)[..1].to_owned()]
    }

    fn kinds(&self) -> Vec<Text> {
        DIRECTIONS.map(|[en, zh]| Text::new(en, zh)).to_vec()
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(
            lang,
            "the tile that slides, or the way that the blank moves",
            "被移动的数码，或空格移动的方向"
        ))
    }

    fn parameter_in_words(&self, name: &str, lang: Lang) -> Option<String> {
        let (rows, cols) = (self.rows, self.cols);
        ["rows", "cols"]
            .contains(&name)
            .then(|| tr!(lang, "a board of {rows} × {cols}", "{rows} × {cols} 的棋盘"))
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let (rows, cols) = (self.rows, self.cols);
        let aim = if own_goal {
            lang.pick(
                " The tiles must be put in order, with the blank last.",
                "要把数码按顺序排好，空格在最后。",
            )
        } else {
            ""
        };
        Some(tr!(
            lang,
            "A board of {rows} × {cols} cells holds numbered tiles and one blank. A tile next to the blank may slide into it.{aim}",
            "在 {rows} × {cols} 的棋盘上摆着若干数码，留有一个空格，与空格相邻的数码可以移入空格。{aim}"
        ))
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        let edges = lang.pick(
            ["top row", "bottom row", "first column", "last column"],
            ["第一行", "最后一行", "第一列", "最后一列"],
        );
        Box::new(edges.into_iter().zip(0..).map(move |(edge, index)| {
            let way = direction(Action(index), lang);
            Operator {
                name: way.to_owned(),
                condition: tr!(lang, "the blank is not in the {edge}", "空格不在{edge}"),
                effect: tr!(lang, "the blank moves one cell {way}", "空格向{way}移动一格"),
            }
        }))
    }
}

impl KnownFacts for Sliding {
    fn tiles(&self) -> Option<Tiles> {
        self.is_nibbles().then(|| Tiles { rows: self.rows, cols: self.cols, goal: self.goal[0] })
    }

    fn reachable(&self) -> Option<u64> {
        let (count, is_a_line) = (self.cells.len() as u64, self.rows == 1 || self.cols == 1);
        Some(if is_a_line { count } else { (3..=count).fold(1, u64::saturating_mul) })
    }

    fn is_hopeless(&self, state: &State, goal: Option<&Goal>) -> bool {
        let goal = goal.map_or(Some(&self.goal[..]), Goal::only_state);
        goal.is_some_and(|goal| self.differs_in_parity(state, goal))
    }

    fn malformed(&self, state: &State) -> Option<Text> {
        let tiles = self.schema.unpack(state);
        let missing = (0..tiles.len() as i64).find(|tile| !tiles.contains(tile))?;
        Some(text!(
            "each tile must come once, and {missing} is missing",
            "每个数码应恰好出现一次，这里缺少 {missing}"
        ))
    }

    fn may_begin(&self, values: &[i64], _start: &State) -> bool {
        values.split_last().is_none_or(|(last, before)| !before.contains(last))
    }

    fn count_if_all_legal(&self) -> Option<u64> {
        (1..=self.cells.len() as u64).try_fold(1, u64::checked_mul)
    }
}

impl Art for Sliding {
    fn grid(&self) -> Option<[usize; 2]> {
        Some([self.rows, self.cols])
    }

    fn scene(&self, state: &State, _lang: Lang) -> Option<Scene> {
        const TILE: f64 = 1.6;
        let edge = |cells: usize| TILE * cells as f64 + 0.1;
        let mut scene = Scene::blank(edge(self.cols) + 0.1, edge(self.rows) + 0.1);
        scene.patch(scene.size.to_rounded_rect(0.15), Color(0x52606d));
        for (at, tile) in
            self.schema.unpack(state).into_iter().enumerate().filter(|&(_, tile)| tile > 0)
        {
            let square =
                Rect::from_origin_size((edge(at % self.cols), edge(at / self.cols)), (TILE, TILE));
            scene.piece(tile, |scene| {
                scene.patch(square.inset(-0.05).to_rounded_rect(0.18), Color(0xfbf0d5));
                scene.write(tile, square.center(), 1.05);
            });
        }
        Some(scene)
    }
}
