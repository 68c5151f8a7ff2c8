//! The counts, each with a few words on what it counts.

use super::Presenter;
use crate::analysis::possible;
use crate::model::Cell;
use crate::puzzle::Lang;

pub(crate) const STAT_KEYS: [&str; 10] = [
    "states",
    "safe_states",
    "unsafe_states",
    "transitions",
    "shortest_length",
    "shortest_cost",
    "shortest_paths",
    "simple_paths",
    "possible_states",
    "legal_states",
];

/// For each key: its name and its meaning in English, then in Chinese.
const WORDING: [[&str; 4]; 10] = [
    [
        "States",
        "the start, and every state one move from a safe one",
        "状态数",
        "初始状态及安全状态一步可达的全部状态",
    ],
    [
        "Safe states",
        "reachable, and within the rules",
        "安全状态数",
        "可达且满足约束的状态",
    ],
    [
        "Unsafe states",
        "reached by a move, but never expanded",
        "不安全状态数",
        "违反约束、不再扩展的状态",
    ],
    [
        "Transitions",
        "directed moves, those into unsafe states too",
        "转移数",
        "有向边数，含通向不安全状态的边",
    ],
    [
        "Shortest length",
        "moves in the optimal solution",
        "最优解步数",
        "最优解包含的操作数",
    ],
    [
        "Shortest cost",
        "the total cost of those moves",
        "最优解代价",
        "最优解各步代价之和",
    ],
    [
        "Shortest paths",
        "solutions of that cost",
        "最优解个数",
        "代价最小的解",
    ],
    [
        "Simple paths",
        "solutions that repeat no state",
        "简单路径数",
        "不重复经过任何状态的解",
    ],
    [
        "Possible states",
        "well-formed, reachable or not",
        "可能状态数",
        "状态空间中的全部状态，不论是否可达",
    ],
    [
        "Legal states",
        "possible and safe, reachable or not",
        "合法状态数",
        "可能状态中满足约束的状态",
    ],
];

pub(crate) struct Stat {
    pub key: &'static str,
    pub name: &'static str,
    pub meaning: &'static str,
    pub value: Cell<'static>,
}

impl Stat {
    /// The value, or why there is none.
    pub fn shown(&self, lang: Lang) -> String {
        match (&self.value, self.key) {
            (Cell::Empty, "shortest_length" | "shortest_cost") => {
                lang.pick("none", "无解").to_owned()
            }
            (Cell::Empty, _) => lang.pick("not counted", "未统计").to_owned(),
            (value, _) => value.text().into_owned(),
        }
    }
}

impl Presenter<'_> {
    pub fn stats(&self) -> Vec<Stat> {
        let (graph, analysis) = (self.graph, self.analysis);
        let (unsafe_count, census) = (graph.unsafe_count(), possible::census(graph));
        let values: [Cell; 10] = [
            graph.state_count().into(),
            (graph.state_count() - unsafe_count).into(),
            unsafe_count.into(),
            graph.transition_count().into(),
            analysis.optimal_path().map(|path| path.length()).into(),
            analysis.shortest_cost().into(),
            Cell::Count(analysis.shortest_path_count().to_string()),
            analysis
                .quick_path_count()
                .map(|count| Cell::Count(count.to_string()))
                .into(),
            census.map(|census| census.possible).into(),
            census.map(|census| census.legal).into(),
        ];
        let stat = |((key, [name, meaning, zh_name, zh_meaning]), value): ((_, [_; 4]), _)| Stat {
            key,
            name: self.lang.pick(name, zh_name),
            meaning: self.lang.pick(meaning, zh_meaning),
            value,
        };
        STAT_KEYS
            .into_iter()
            .zip(WORDING)
            .zip(values)
            .map(stat)
            .collect()
    }
}
