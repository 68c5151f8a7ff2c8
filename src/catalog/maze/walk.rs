//! The puzzle of walking through a maze.

use std::sync::Arc;

use super::{Cell, Maze};
use crate::builtin::heuristic::{self, Formula, ZERO};
use crate::builtin::{Parameter, parameter};
use crate::catalog::scale::{ROOT_PLACES, Scale};
use crate::error::{Result, invalid};
use crate::import::graph::numbers;
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, Notation, Operator,
    OwnedPuzzle, Puzzle, Schema, Settings, State, Status, Text, text, tr,
};
use crate::shape::Walls;

const DIAGONAL: &str = "diagonal";
const NONE: &str = "none";

pub const PARAMETERS: &[Parameter] = &[parameter(
    DIAGONAL,
    NONE,
    "cost of a diagonal move, or none",
    "斜走一步的代价，none 表示不能斜走",
)];

const NO_WALLS: Formula =
    Formula::admissible("no-walls", "the cost if there were no walls", "没有墙时到终点的代价");
const MANHATTAN: Formula =
    Formula::new("manhattan", "the rows plus the columns to the goal", "到终点的曼哈顿距离");
const EUCLIDEAN: Formula =
    Formula::new("euclidean", "the straight line to the goal", "到终点的直线距离");

/// The square root of 2, as the benchmarks' scenarios count it.
const OCTILE: f64 = 1_414_213_562.0 / 1e9;

/// Each move's names, and what it adds to the row and the column. An `Action` is an index into this.
const DIRECTIONS: [([&str; 2], [i64; 2]); 8] = [
    (["up", "上"], [-1, 0]),
    (["down", "下"], [1, 0]),
    (["left", "左"], [0, -1]),
    (["right", "右"], [0, 1]),
    (["up-left", "左上"], [-1, -1]),
    (["up-right", "右上"], [-1, 1]),
    (["down-left", "左下"], [1, -1]),
    (["down-right", "右下"], [1, 1]),
];
const STRAIGHT_MOVES: usize = 4;

struct Walk {
    title: String,
    schema: Schema,
    /// The row and the column.
    fields: [Field; 2],
    walls: Arc<Walls>,
    start: Vec<u64>,
    goal: Vec<u64>,
    scale: Scale,
    /// Of entering a cell.
    least_cost: f64,
    /// How many times as much a diagonal move costs.
    diagonal: Option<f64>,
    heuristic: Formula,
}

fn read_diagonal(typed: &str) -> Result<Option<f64>> {
    if typed.eq_ignore_ascii_case(NONE) {
        return Ok(None);
    }
    match numbers::parse(typed)? {
        cost if cost > 0.0 => Ok(Some(cost)),
        _ => Err(invalid!(
            "{DIAGONAL} is a cost above 0, or {NONE}, not {typed}",
            "{DIAGONAL} 应是大于 0 的代价或 {NONE}，不能是 {typed}"
        )),
    }
}

impl Maze {
    pub(crate) fn build(&self, settings: &mut Settings) -> Result<OwnedPuzzle> {
        settings.refuse_unknown(&[DIAGONAL, heuristic::PARAMETER])?;
        let usual = (!self.walls.is_water.is_empty()).then_some(OCTILE);
        let show = |cost: &Option<f64>| cost.map_or(NONE.into(), |cost| cost.to_string());
        let diagonal = settings.read(DIAGONAL, usual, read_diagonal, show)?;
        let (heuristic, mut schema) =
            Formula::read(settings, &[NO_WALLS, MANHATTAN, EUCLIDEAN, ZERO])?;
        let mut places = self.places + diagonal.map_or(0, numbers::places);
        if heuristic == EUCLIDEAN {
            places = places.max(ROOT_PLACES);
        }
        let costs = if self.costs.is_empty() { &[1.0] } else { &self.costs[..] };
        let factor = diagonal.unwrap_or(1.0);
        let scale = Scale::new(places, costs[costs.len() - 1] * factor.max(1.0), false);
        for cost in costs {
            scale.cost(*cost)?;
            scale.cost(cost * factor).map_err(|error| error.about(DIAGONAL))?;
        }
        let fields = [
            ("row", text!("row", "行"), self.walls.rows),
            ("col", text!("column", "列"), self.walls.columns),
        ]
        .map(|(name, meaning, count)| schema.number(name, meaning, 0..=count as i64 - 1));
        schema.key = Some(text!(
            "a cell, counted from 0 at the top left",
            "格子所在的行和列，从左上角的 0 数起"
        ));
        let pack = |cell: Cell| schema.pack(&cell.map(|index| index as i64));
        Ok(Box::new(Walk {
            title: self.stem.clone(),
            fields,
            walls: self.walls.clone(),
            start: pack(self.start.cell),
            goal: pack(self.goal.cell),
            scale,
            least_cost: costs[0],
            diagonal,
            heuristic,
            schema,
        }))
    }
}

fn direction(action: Action, lang: Lang) -> &'static str {
    let ([en, zh], _) = DIRECTIONS[action.0 as usize];
    lang.pick(en, zh)
}

impl Walk {
    fn cell(&self, state: &State) -> [i64; 2] {
        self.fields.map(|field| field.get(state))
    }

    /// The cell's index, unless it is a wall or outside.
    fn floor(&self, [row, column]: [i64; 2]) -> Option<usize> {
        // A negative index wraps to one that is outside too.
        let (row, column, walls) = (row as usize, column as usize, &self.walls);
        let index =
            (row < walls.rows && column < walls.columns).then(|| row * walls.columns + column);
        index.filter(|&index| !walls.is_wall[index])
    }

    /// `None` for a wall. A move stays on land, or in water.
    fn is_wet(&self, cell: [i64; 2]) -> Option<bool> {
        Some(self.walls.is_water.get(self.floor(cell)?) == Some(&true))
    }

    fn units(&self, cost: f64) -> i64 {
        self.scale.units(cost, f64::round) as i64
    }

    fn directions(&self) -> &[([&str; 2], [i64; 2])] {
        if self.diagonal.is_some() { &DIRECTIONS } else { &DIRECTIONS[..STRAIGHT_MOVES] }
    }

    /// The least cost of going so many rows and columns over the cheapest floor. `None` is any number.
    fn cost_without_walls(&self, gaps: [Option<i64>; 2]) -> i64 {
        let [rows, columns] = gaps.map(Option::unwrap_or_default);
        let (short, long) = (rows.min(columns), rows.max(columns));
        let straight = self.units(self.least_cost);
        let diagonal =
            self.diagonal.map_or(2 * straight, |factor| self.units(self.least_cost * factor));
        if diagonal >= straight {
            return short * diagonal.min(2 * straight) + (long - short) * straight;
        }
        // A zigzag is then cheaper than a straight line, but it keeps to one colour of a chessboard.
        let changes_colour = !gaps.contains(&None) && (long - short) % 2 == 1;
        long * diagonal + i64::from(changes_colour) * (straight - diagonal)
    }
}

impl Puzzle for Walk {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let [row, column] = self.cell(state);
        let here = self.is_wet([row, column]);
        for (&(_, [down, right]), index) in self.directions().iter().zip(0..) {
            let (to_row, to_column) = (row + down, column + right);
            let passed = [[to_row, to_column], [to_row, column], [row, to_column]];
            let is_free = |_: &usize| passed.iter().all(|&cell| self.is_wet(cell) == here);
            let Some(entered) = self.floor(passed[0]).filter(is_free) else {
                continue;
            };
            let factor = self.diagonal.filter(|_| down != 0 && right != 0).unwrap_or(1.0);
            let cost = self.units(self.walls.costs.get(entered).unwrap_or(&1.0) * factor) as u32;
            moves.add_with_cost(Action(index), cost, state, |next| {
                self.fields[0].set(next, to_row);
                self.fields[1].set(next, to_column);
            })?;
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(if state.iter().eq(&self.goal) { Status::Goal } else { Status::Safe })
    }

    fn move_label(&self, _from: &State, action: Action, lang: Lang) -> String {
        direction(action, lang).to_owned()
    }

    fn title(&self, _lang: Lang) -> String {
        self.title.clone()
    }

    fn move_description(&self, _from: &State, action: Action, lang: Lang) -> String {
        let way = direction(action, lang);
        tr!(lang, "go {way}", "向{way}走")
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let target = self
            .fields
            .map(|field| goal.map_or(Some(field.get(&self.goal)), |goal| goal.value(field)));
        let squared = |factor: f64| i128::from(self.units(self.least_cost * factor)).pow(2);
        // The benchmarks' diagonal is a hair short of the root of 2, so the straight line shrinks with it.
        let side_squared =
            if self.diagonal == Some(OCTILE) { squared(OCTILE) / 2 } else { squared(1.0) };
        let estimate = move |state: &State| {
            let cell = self.cell(state);
            let gaps = [0, 1].map(|axis| target[axis].map(|index| (index - cell[axis]).abs()));
            let [rows, columns] = gaps.map(Option::unwrap_or_default);
            match self.heuristic {
                NO_WALLS => self.cost_without_walls(gaps),
                MANHATTAN => (rows + columns) * self.units(self.least_cost),
                // Rounded down, so that rounding alone never makes it overestimate.
                _ => (i128::from(rows * rows + columns * columns) * side_squared).isqrt() as i64,
            }
        };
        let mut heuristic = self.heuristic.with(estimate);
        if !self.walls.costs.is_empty() {
            let ([en, zh], least) = (heuristic.description.both(), self.least_cost);
            heuristic.description = text!(
                "{en}, with each cell at the least cost, {least}",
                "{zh}，每格按最小代价 {least} 计"
            );
        }
        Some(heuristic)
    }

    fn cost_scale(&self) -> u64 {
        self.scale.one().into()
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

impl Lesson for Walk {
    fn only_goal(&self) -> Option<Vec<u64>> {
        Some(self.goal.clone())
    }

    fn notation(&self) -> Notation {
        Notation::Tuple
    }

    fn statement(&self, _own_goal: bool, lang: Lang) -> Option<String> {
        let Walls { rows, columns, .. } = *self.walls;
        let [cost, times] = if self.walls.costs.is_empty() {
            ["1", ""]
        } else {
            lang.pick(
                ["the number of the cell that it enters", " times as much"],
                ["所进格子中的数", " 倍"],
            )
        };
        let mut further = self.diagonal.map_or(String::new(), |factor| {
            tr!(
                lang,
                " A diagonal move costs {factor}{times}, and may not cut the corner of a wall.",
                "也可以斜走一格，代价为 {factor}{times}，但不能擦过墙角。"
            )
        });
        if self.walls.is_water.contains(&true) {
            further += lang.pick(" No move joins land and water.", "陆地与水域互不相通。");
        }
        Some(tr!(
            lang,
            "A maze has {rows} × {columns} cells, each of them wall or floor. A move goes one cell up, down, left or right over the floor, and costs {cost}.{further} The task is to find the cheapest path from the start to the goal.",
            "迷宫有 {rows} 行 {columns} 列，每一格是墙或通路。每步可以沿通路向上、下、左、右走一格，代价为 {cost}。{further}求从起点到终点代价最小的路径。"
        ))
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(lang, "the way that the move goes", "移动的方向"))
    }

    fn kinds(&self) -> Vec<Text> {
        self.directions().iter().map(|&([en, zh], _)| Text::new(en, zh)).collect()
    }

    fn other_names(&self, _from: &State, action: Action) -> Vec<String> {
        let words: Vec<_> = direction(action, Lang::En).split('-').collect();
        let initials: Vec<_> = words.iter().map(|word| &word[..1]).collect();
        vec![words.join(" "), initials.join(" ")]
    }

    /// As one word, a diagonal's name is not cut into two moves at its hyphen.
    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("up", "north n"),
            ("down", "south s"),
            ("left", "west w"),
            ("right", "east e"),
            ("upleft", "up-left"),
            ("upright", "up-right"),
            ("downleft", "down-left"),
            ("downright", "down-right"),
        ]
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(self.directions().iter().map(move |&([en, zh], [down, right])| {
            let shift = |by: i64| ["-1", "", "+1"][(by + 1) as usize];
            let cell = |down, right| format!("(row{}, col{})", shift(down), shift(right));
            let (to, beside, other) = (cell(down, right), cell(down, 0), cell(0, right));
            Operator {
                name: lang.pick(en, zh).to_owned(),
                condition: if down == 0 || right == 0 {
                    tr!(lang, "{to} is floor", "{to} 是通路")
                } else {
                    tr!(
                        lang,
                        "{to}, {beside} and {other} are floor",
                        "{to}、{beside} 和 {other} 都是通路"
                    )
                },
                effect: format!("(row, col) := {to}"),
            }
        }))
    }

    fn why_no_move(&self, from: &State, to: &State, lang: Lang) -> Option<String> {
        let ([row, column], [to_row, to_column]) = (self.cell(from), self.cell(to));
        let is_diagonal = row.abs_diff(to_row) == 1 && column.abs_diff(to_column) == 1;
        let there = self.is_wet([to_row, to_column]);
        if there.is_none() {
            Some(tr!(lang, "({to_row},{to_column}) is a wall", "({to_row},{to_column}) 是墙"))
        } else if there != self.is_wet([row, column]) {
            Some(tr!(lang, "no move joins land and water", "陆地与水域互不相通"))
        } else if is_diagonal && self.diagonal.is_some() {
            Some(tr!(lang, "a diagonal move may not cut a corner", "斜走不能擦过墙角"))
        } else {
            None
        }
    }
}

impl KnownFacts for Walk {
    fn malformed(&self, state: &State) -> Option<Text> {
        self.floor(self.cell(state)).is_none().then(|| text!("that cell is a wall", "这一格是墙"))
    }

    fn count_if_all_legal(&self) -> Option<u64> {
        Some(self.walls.is_wall.iter().filter(|&&is_wall| !is_wall).count() as u64)
    }
}

impl Art for Walk {
    fn position(&self, state: &State) -> Option<[f64; 2]> {
        let [row, column] = self.cell(state);
        Some([column as f64, -row as f64])
    }

    fn walls(&self) -> Option<&Arc<Walls>> {
        Some(&self.walls)
    }
}
