//! A maze as a puzzle: the start and the goal that its marks give.

mod walk;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use walk::PARAMETERS;

use super::scale::Scale;
use crate::error::{Error, Result, invalid};
use crate::graph::ExploreOptions;
use crate::import::Input;
use crate::import::graph::numbers::places;
use crate::import::graph::readers::maze::{Cell, Cells, GOALS, STARTS, WALLS};
use crate::message::{Message, Notice, option, option_at, say};
use crate::puzzle::plain;
use crate::shape::Walls;

fn label([row, column]: Cell) -> String {
    format!("({row},{column})")
}

/// The start or the goal, as far as the file tells it.
struct End {
    cell: Cell,
    /// A note or a question. It holds only if the user names no cell of their own.
    caveat: Option<Result<Notice>>,
}

/// A maze whose parameters are still open.
pub struct Maze {
    pub stem: String,
    walls: Arc<Walls>,
    /// The different costs of entering a cell, cheapest first.
    costs: Vec<f64>,
    /// The decimals that they need.
    places: u32,
    start: End,
    goal: End,
    /// The letters that mark only one cell each.
    marks: Vec<(char, Cell)>,
}

/// What sets the start apart from the goal.
struct Role {
    /// The English one is also its option's.
    name: [&'static str; 2],
    letters: &'static str,
    corner: [&'static str; 2],
}

const START: Role =
    Role { name: ["start", "起点"], letters: STARTS, corner: ["top left", "左上角"] };
const GOAL: Role =
    Role { name: ["goal", "终点"], letters: GOALS, corner: ["bottom right", "右下角"] };

impl Role {
    fn in_doubt(&self, cell: Cell, error: Error, cells: &Cells) -> End {
        let (letter, flag) = (&self.letters[..1], option_at(self.name[0], "ROW,COL"));
        let remedy = if cells.is_benchmark {
            say!(
                "give a scenario's y and then its x, as {flag}",
                "请先写场景中的 y，再写 x：{flag}",
                flag = flag
            )
        } else {
            say!(
                "mark one cell with {letter}, or name it with {flag}",
                "请只用 {letter} 标出一个格子，或指定 {flag}",
                flag = flag
            )
        };
        End { cell, caveat: Some(Err(error.remedy(remedy).at(cells.place(cell)))) }
    }

    fn marked(&self, cells: &Cells) -> Option<End> {
        let mut marks = cells.holding(self.letters);
        let cell = marks.next()?;
        let Some(second) = marks.next() else {
            return Some(End { cell, caveat: None });
        };
        let [name, zh] = self.name;
        let [first, other] = [cell, second].map(|at| format!("{} {}", cells.at(at), label(at)));
        let error =
            invalid!("both {first} and {other} mark a {name}", "{first} 和 {other} 都是{zh}的标记");
        Some(self.in_doubt(second, error, cells))
    }

    fn assumed(&self, cell: Cell, cells: &Cells) -> End {
        let Self { name: [name, zh], corner: [corner, zh_corner], .. } = *self;
        let (at, wall) = (label(cell), cells.at(cell));
        if WALLS.contains(wall) {
            let error = invalid!(
                "the maze marks no {name}, and its {corner} corner {at} is {wall}, a wall",
                "迷宫没有标出{zh}，而{zh_corner} {at} 是 {wall}，即墙"
            );
            return self.in_doubt(cell, error, cells);
        }
        let note = say!(
            "the maze marks no {name}, so the {corner} corner {at} is taken; choose \
                 another with {flag}",
            "迷宫没有标出{zh}，暂取{zh_corner} {at}；要更换，请用 {flag}",
            flag = option(name)
        );
        End { cell, caveat: Some(Ok(Notice::note(note))) }
    }
}

fn goal(cells: &Cells) -> End {
    let has = |signs| cells.holding(signs).next().is_some();
    let dots: Vec<_> = cells.holding(".").take(2).collect();
    match (GOAL.marked(cells), &dots[..]) {
        (Some(End { cell, caveat: None }), &[dot, ..])
            if cells.at(cell) == 'G' && has("P") && has(" ") =>
        {
            let question = invalid!(
                "the G at {} may be the goal, or a ghost of a Pacman layout",
                "{} 的 G 可能是终点，也可能是吃豆人地图中的幽灵",
                label(cell)
            );
            let question = question
                .reading(option_at("goal", "G"), say!("it is the goal", "它是终点"))
                .reading(
                    option_at("goal", format!("{},{}", dot[0], dot[1])),
                    say!("the first dot is", "第一个豆子是终点"),
                );
            End { cell, caveat: Some(Err(question.at(cells.place(cell)))) }
        }
        (Some(end), _) => end,
        (None, &[cell]) => End { cell, caveat: None },
        // These dots may be food, all of which Pacman must eat.
        (None, &[_, second]) if has(STARTS) || has(" ") => {
            let error = invalid!(
                "the maze has several dots and no G, B or E, so its goal is in doubt",
                "迷宫中有多个“.”而没有 G、B 或 E，无法确定终点"
            );
            GOAL.in_doubt(second, error, cells)
        }
        (None, _) => GOAL.assumed(cells.size().map(|count| count - 1), cells),
    }
}

/// Each cost has a shade of its own, unless there are more costs than shades.
fn grades(costs: &[f64]) -> Vec<(usize, RangeInclusive<f64>)> {
    let groups = costs.chunks(costs.len().div_ceil(Walls::WATER).max(1));
    let steps = groups.len().max(2) - 1;
    let grade = |(rank, group): (usize, &[f64])| {
        (rank * (Walls::WATER - 1) / steps, group[0]..=group[group.len() - 1])
    };
    groups.enumerate().map(grade).collect()
}

pub fn new(cells: Cells, file: &Input) -> (Maze, Notice) {
    let only = |letter: char| {
        let sign = letter.to_string();
        let mut marked = cells.holding(&sign);
        Some((letter, marked.next()?)).filter(|_| marked.next().is_none())
    };
    let marks = STARTS.chars().chain(GOALS.chars()).filter_map(only).collect();
    let start = START.marked(&cells).unwrap_or_else(|| START.assumed([0, 0], &cells));
    let (goal, [rows, columns]) = (goal(&cells), cells.size());
    let mut costs: Vec<_> = cells.costs.iter().copied().filter(|cost| !cost.is_nan()).collect();
    costs.sort_by(f64::total_cmp);
    costs.dedup();
    let places = costs.iter().copied().map(places).max().unwrap_or(0);

    let mut note = vec![say!(
        "read {} as a maze of {rows} × {columns} cells, with (row,col) counted from 0",
        "已把 {} 读作 {rows} 行 {columns} 列的迷宫，坐标 (行,列) 从 0 数起",
        file.name
    )];
    if cells.is_benchmark {
        note.push(say!(
            "it is a Moving AI map, so a scenario's x and y are the cell (y,x)",
            "这是 Moving AI 地图，场景中的 x 和 y 对应格子 (y,x)"
        ));
    } else if let Some(wall) = cells.holding(WALLS).next() {
        note.push(say!("{} is a wall", "{} 是墙", cells.at(wall)));
    }
    if let Some((least, &most)) = costs.first().zip(costs.last()) {
        note.push(say!(
            "entering a cell costs its number, from {least} to {most}, or 1 if it has none",
            "走进一格的代价是格中的数（{least} 到 {most}），没有数的为 1"
        ));
        note.extend(Scale::new(places, most, false).rounding());
    }
    for (end, [name, zh]) in [(&start, START.name), (&goal, GOAL.name)] {
        let (sign, at) = (cells.at(end.cell), label(end.cell));
        let clause = say!("'{sign}' marks the {name} at {at}", "“{sign}”标出{zh} {at}");
        note.extend(end.caveat.is_none().then_some(clause));
    }
    let walls = Arc::new(Walls {
        rows,
        columns,
        is_wall: cells.mask(WALLS),
        is_water: if cells.is_benchmark { cells.mask("W") } else { Vec::new() },
        grades: grades(&costs),
        costs: cells.costs,
    });
    let maze = Maze { stem: file.stem().to_owned(), walls, costs, places, start, goal, marks };
    (maze, Notice::note(note.into_iter().reduce(Message::and).unwrap_or_default()))
}

impl Maze {
    /// The cell that this letter marks.
    pub fn marked_by(&self, typed: &str) -> Option<String> {
        let is_typed =
            |(letter, _): &&(char, Cell)| plain(typed).eq_ignore_ascii_case(&letter.to_string());
        self.marks.iter().find(is_typed).map(|&(_, cell)| label(cell))
    }

    /// What there is to tell of the ends that the user did not name. It fails where one is in doubt.
    pub fn caveats(&self, options: &ExploreOptions) -> Result<Vec<Notice>> {
        let start = self.start.caveat.iter().filter(|_| options.start.is_none());
        let goal = self.goal.caveat.iter().filter(|_| options.goal.is_none());
        start.chain(goal).cloned().collect()
    }
}
