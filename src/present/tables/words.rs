//! The tables as people read them: with words for the keys and flags that programs read.

use crate::model::{Cell, Table};
use crate::present::stats::{COUNTS, EXTREMES};
use crate::puzzle::Lang;

/// Each key, in English and in Chinese. Those of the counts have names of their own.
const WORDS: &[[&str; 3]] = &[
    ["bottleneck", "On every solution", "必经状态"],
    ["condition", "Condition", "条件"],
    ["cost", "Cost", "代价"],
    ["dead_end", "Dead end", "死路"],
    ["depth", "Depth", "深度"],
    ["description", "In words", "说明"],
    ["distance_to_goal", "To the goal", "到目标的距离"],
    ["effect", "Effect", "动作"],
    ["from", "From no.", "起点编号"],
    ["from_state", "From", "原状态"],
    ["goal", "Goal", "目标状态"],
    ["id", "No.", "编号"],
    ["key", "What", "项目"],
    ["length", "Moves", "步数"],
    ["move", "Move", "操作"],
    ["move_order", "Order of moves", "算符顺序"],
    ["name", "Name", "名称"],
    ["number", "No.", "编号"],
    ["on_shortest_path", "On a shortest path", "在最短路径上"],
    ["optimal", "Optimal", "最优"],
    ["path", "Path", "路径"],
    ["paths_cut", "Some left out", "未全部列出"],
    ["paths_listed", "Solutions listed", "列出的解"],
    ["puzzle", "Puzzle", "问题"],
    ["rank", "No.", "序号"],
    ["reachable", "Reachable", "可达"],
    ["reason", "Why unsafe", "不安全的原因"],
    ["safe", "Safe", "安全"],
    ["start", "Start", "初始状态"],
    ["state", "State", "状态"],
    ["step", "Step", "步骤"],
    ["stop_at_goal", "Stop at goals", "到目标即停"],
    ["to", "To no.", "终点编号"],
    ["to_safe", "Leads to safety", "新状态安全"],
    ["to_state", "To", "新状态"],
    ["value", "Value", "值"],
];

fn in_words(key: &str, lang: Lang, own: &[(String, String)]) -> String {
    let counts = COUNTS.iter().chain(&EXTREMES).map(|&[key, en, zh, ..]| [key, en, zh]);
    let known = WORDS.iter().copied().chain(counts).map(|[key, en, zh]| (key, lang.pick(en, zh)));
    let mut all = known.chain(own.iter().map(|(key, words)| (&**key, &**words)));
    all.find(|&(known, _)| known == key).map_or(key, |(_, words)| words).to_owned()
}

/// `own` has the words for the puzzle's own keys.
pub(crate) fn table_in_words(
    table: Table<'_>,
    lang: Lang,
    own: Vec<(String, String)>,
) -> Table<'_> {
    // The other headings of a matrix are states.
    let keys = if table.name == "matrix" { 1 } else { usize::MAX };
    let heading = |(at, key): (usize, &String)| {
        if at < keys { in_words(key, lang, &own) } else { key.clone() }
    };
    let columns: Vec<_> = table.columns.iter().enumerate().map(heading).collect();
    Table::new(table.name, columns, move |sink| {
        table.each_row(&mut |cells, mark| {
            let mut row = Vec::from_iter(cells.iter().map(|cell| match cell {
                Cell::Flag(true) => lang.pick("yes", "是").into(),
                Cell::Flag(false) => lang.pick("no", "否").into(),
                _ => cell.clone(),
            }));
            if table.name == "summary" {
                row[0] = in_words(&row[0].text(), lang, &own).into();
            }
            sink(&row, mark)
        })
    })
}
