//! The counts, each with a few words on what it counts.

use super::Presenter;
use crate::analysis::{Count, possible};
use crate::model::Cell;
use crate::puzzle::{Labeler, Lang, tr};

/// In a larger graph, finding dead ends would take longer than exploring did.
const MOST_TRANSITIONS_TO_DISSECT: usize = 500_000;
/// In a larger graph, the distances to a goal would take much of the time and the memory.
const MOST_STATES_TO_MEASURE: usize = 500_000;

/// A key, its name in English and in Chinese, and its meaning in both.
type Words = [&'static str; 5];

pub const COUNTS: [Words; 12] = [
    ["states", "States", "状态数", "reachable from the start", "从初始状态可达的全部状态"],
    [
        "safe_states",
        "Safe states",
        "安全状态数",
        "reachable, and within the rules",
        "可达且满足约束的状态",
    ],
    [
        "unsafe_states",
        "Unsafe states",
        "不安全状态数",
        "reached by a move, but never expanded",
        "违反约束、不再扩展的状态",
    ],
    [
        "transitions",
        "Transitions",
        "转移数",
        "all moves, with each direction counted",
        "全部有向边数，往返各算一条",
    ],
    [
        "shortest_length",
        "Shortest length",
        "最优解步数",
        "moves in the cheapest solution",
        "代价最小的解包含的操作数",
    ],
    [
        "shortest_cost",
        "Shortest cost",
        "最优解代价",
        "the total cost of those moves",
        "最优解各步代价之和",
    ],
    [
        "shortest_paths",
        "Shortest paths",
        "最优解个数",
        "solutions that are optimal",
        "代价最小的解",
    ],
    [
        "simple_paths",
        "Simple paths",
        "简单路径数",
        "solutions that repeat no state",
        "不重复经过任何状态的解",
    ],
    [
        "possible_states",
        "Possible states",
        "可能状态数",
        "well-formed, reachable or not",
        "状态空间中的全部状态，不论是否可达",
    ],
    [
        "legal_states",
        "Legal states",
        "合法状态数",
        "possible and safe, reachable or not",
        "可能状态中满足约束的状态",
    ],
    [
        "dead_ends",
        "Dead ends",
        "死路状态数",
        "in a blind alley or beyond a goal",
        "在死胡同里或须经过目标才能到达的状态",
    ],
    [
        "bottlenecks",
        "Bottlenecks",
        "必经状态数",
        "on every solution, between start and goal",
        "每个解都要经过的中间状态",
    ],
];

/// How far a graph reaches.
pub const EXTREMES: [Words; 4] = [
    ["goals", "Goals", "目标状态数", "goal states that can be reached", "可达的目标状态"],
    [
        "greatest_depth",
        "Greatest depth",
        "最大深度",
        "the fewest moves from the start to the deepest state",
        "从初始状态到最深一层所需的最少步数",
    ],
    [
        "greatest_distance",
        "Greatest distance",
        "最大距离",
        "to a goal, of the states that can reach one",
        "各状态到目标距离的最大值，不计到不了目标的状态",
    ],
    [
        "hardest_start",
        "Hardest start",
        "最难的初始状态",
        "the first reachable state at that distance",
        "第一个达到该距离的可达状态",
    ],
];

#[derive(Clone)]
pub(crate) struct Stat {
    pub key: &'static str,
    words: &'static Words,
    /// Empty where there is no solution, or it was too much work.
    pub value: Cell<'static>,
    /// Whether it tells anything about the puzzle at hand. Text for people leaves out the others.
    pub is_telling: bool,
}

impl Stat {
    pub fn name(&self, lang: Lang) -> &'static str {
        lang.pick(self.words[1], self.words[2])
    }

    pub fn meaning(&self, lang: Lang) -> &'static str {
        lang.pick(self.words[3], self.words[4])
    }

    /// As `shown`, but a count too long for a cell is given by its length.
    pub fn short(&self, lang: Lang) -> String {
        let value = self.shown(lang);
        match value.len() {
            digits @ 21.. => tr!(lang, "{digits} digits", "{digits} 位数"),
            _ => value,
        }
    }

    /// The value, or why there is none.
    pub fn shown(&self, lang: Lang) -> String {
        match (&self.value, self.key) {
            (Cell::Empty, "shortest_length" | "shortest_cost") => tr!(lang, "none", "无解"),
            (Cell::Empty, _) => tr!(lang, "not counted", "未统计"),
            (value, _) => value.text().into_owned(),
        }
    }
}

/// `values` stand in the order of `words`, each with whether it is telling.
fn named<const N: usize>(
    words: &'static [Words; N],
    values: [(Cell<'static>, bool); N],
) -> Vec<Stat> {
    let stat = |(words, (value, is_telling)): (&'static Words, _)| Stat {
        key: words[0],
        words,
        value,
        is_telling,
    };
    words.iter().zip(values).map(stat).collect()
}

/// A large graph is measured only if `is_full`. The labeler writes the hardest start.
pub fn extremes(presenter: &Presenter, labeler: Labeler, is_full: bool) -> Vec<Stat> {
    let graph = presenter.graph;
    if graph.state_count() > MOST_STATES_TO_MEASURE && !is_full {
        return named(&EXTREMES, EXTREMES.map(|_| (Cell::Empty, true)));
    }
    let (goals, hardest) = (graph.goals().count(), presenter.analysis.hardest_start());
    named(
        &EXTREMES,
        [
            (goals.into(), true),
            (graph.ids().next_back().map(|last| graph.depth(last)).into(), true),
            (hardest.map(|(_, distance)| presenter.amount(distance)).into(), goals > 0),
            (hardest.map(|(id, _)| labeler.label(graph.state(id))).into(), goals > 0),
        ],
    )
}

pub fn counts(presenter: &Presenter) -> Vec<Stat> {
    let Presenter { graph, analysis, .. } = *presenter;
    let (states, unsafe_states) = (graph.state_count(), graph.unsafe_count());
    let (has_goal, cost) = (analysis.has_goal(), analysis.shortest_cost());
    let digits =
        |count: &Count| (count.is_known() && has_goal).then(|| Cell::Count(count.to_string()));
    let (census, is_puzzle) = (possible::census(graph), !presenter.is_given_graph());
    let has_illegal = census.map_or(unsafe_states > 0, |all| all.legal < all.possible);
    let is_cheap = graph.transition_count() <= MOST_TRANSITIONS_TO_DISSECT;
    let dead_ends = || graph.ids().filter(|&id| analysis.is_dead_end(id)).count();
    named(
        &COUNTS,
        [
            (states.into(), true),
            ((states - unsafe_states).into(), unsafe_states > 0),
            (unsafe_states.into(), unsafe_states > 0),
            (graph.transition_count().into(), true),
            (analysis.optimal_path().map(|path| path.length()).into(), has_goal),
            (
                cost.map(|cost| presenter.amount(cost)).into(),
                cost.is_some() && presenter.has_costs(),
            ),
            (digits(&analysis.shortest_path_count()).into(), has_goal),
            (analysis.quick_path_count().and_then(digits).into(), has_goal),
            (census.map(|all| all.possible).into(), is_puzzle),
            (census.map(|all| all.legal).into(), is_puzzle && has_illegal),
            (is_cheap.then(dead_ends).into(), cost.is_some()),
            (is_cheap.then(|| analysis.bottlenecks().len()).into(), cost.is_some()),
        ],
    )
}

/// The counts, and then the extremes.
pub fn all(presenter: &Presenter, is_full: bool) -> Vec<Stat> {
    // The distances take the most memory, so they are found before the shortest paths hold any.
    let extremes = extremes(presenter, presenter.labeler, is_full);
    [counts(presenter), extremes].concat()
}
