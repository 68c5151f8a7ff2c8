//! The counts, each with a few words on what it counts.

use super::Presenter;
use crate::analysis::{Count, possible};
use crate::model::Cell;
use crate::puzzle::{Labeler, Lang};

/// In a larger graph, finding dead ends would take longer than exploring did.
const MOST_TRANSITIONS_TO_DISSECT: usize = 500_000;
/// In a larger graph, the distances to a goal would take much of the time and the memory.
const MOST_STATES_TO_MEASURE: usize = 500_000;

/// `None` is no solution, or too much work.
#[derive(Clone, Default)]
pub(crate) struct Counts {
    states: usize,
    unsafe_states: usize,
    transitions: usize,
    pub shortest_length: Option<usize>,
    pub shortest_cost: Option<Cell<'static>>,
    shortest_paths: Option<Cell<'static>>,
    pub has_goal: bool,
    pub simple_paths: Option<Cell<'static>>,
    census: Option<possible::StateCounts>,
    dead_ends: Option<usize>,
    bottlenecks: Option<usize>,
    has_costs: bool,
    is_given_graph: bool,
}

/// How far a graph reaches. The default stands for one that was too large to measure.
#[derive(Clone, Default)]
pub(crate) struct Extremes {
    pub goals: Option<usize>,
    greatest_depth: Option<usize>,
    greatest_distance: Option<Cell<'static>>,
    hardest_start: Option<String>,
}

pub(crate) struct Stat {
    pub key: &'static str,
    /// These are in English and Chinese.
    name: [&'static str; 2],
    meaning: [&'static str; 2],
    absent: [&'static str; 2],
    pub value: Cell<'static>,
    /// Whether it tells anything about the puzzle at hand. Text for people leaves out the others.
    pub is_telling: bool,
}

fn stat(
    key: &'static str,
    name: [&'static str; 2],
    meaning: [&'static str; 2],
    value: impl Into<Cell<'static>>,
) -> Stat {
    Stat {
        key,
        name,
        meaning,
        absent: ["not counted", "未统计"],
        value: value.into(),
        is_telling: true,
    }
}

impl Stat {
    fn telling_if(self, is_telling: bool) -> Self {
        Self { is_telling, ..self }
    }

    pub fn name(&self, lang: Lang) -> &'static str {
        lang.pick(self.name[0], self.name[1])
    }

    pub fn meaning(&self, lang: Lang) -> &'static str {
        lang.pick(self.meaning[0], self.meaning[1])
    }

    /// As `shown`, but a count too long for a cell is given by its length.
    pub fn short(&self, lang: Lang) -> String {
        let value = self.shown(lang);
        match value.len() {
            digits @ 21.. => crate::puzzle::tr!(lang, "{digits} digits", "{digits} 位数"),
            _ => value,
        }
    }

    /// The value, or why there is none.
    pub fn shown(&self, lang: Lang) -> String {
        match &self.value {
            Cell::Empty => lang.pick(self.absent[0], self.absent[1]).to_owned(),
            value => value.text().into_owned(),
        }
    }
}

impl Counts {
    pub fn stats(&self) -> Vec<Stat> {
        let has_unsafe = self.unsafe_states > 0;
        let has_illegal = self.census.map_or(has_unsafe, |all| all.legal < all.possible);
        let is_solved = self.shortest_length.is_some();
        let of_solution = |stat| Stat { absent: ["none", "无解"], ..stat };
        vec![
            stat(
                "states",
                ["States", "状态数"],
                if has_unsafe {
                    [
                        "the start, and every state one move from a safe one",
                        "初始状态及安全状态一步可达的全部状态",
                    ]
                } else {
                    ["reachable from the start", "从初始状态可达的全部状态"]
                },
                self.states,
            ),
            stat(
                "safe_states",
                ["Safe states", "安全状态数"],
                ["reachable, and within the rules", "可达且满足约束的状态"],
                self.states - self.unsafe_states,
            )
            .telling_if(has_unsafe),
            stat(
                "unsafe_states",
                ["Unsafe states", "不安全状态数"],
                ["reached by a move, but never expanded", "违反约束、不再扩展的状态"],
                self.unsafe_states,
            )
            .telling_if(has_unsafe),
            stat(
                "transitions",
                ["Transitions", "转移数"],
                if has_unsafe {
                    [
                        "directed moves, those into unsafe states too",
                        "有向边数，含通向不安全状态的边",
                    ]
                } else {
                    ["moves, with each direction counted", "有向边数，往返各算一条"]
                },
                self.transitions,
            ),
            of_solution(stat(
                "shortest_length",
                ["Shortest length", "最优解步数"],
                if self.has_costs {
                    ["moves in the cheapest solution", "代价最小的解包含的操作数"]
                } else {
                    ["moves in the optimal solution", "最优解包含的操作数"]
                },
                self.shortest_length,
            ))
            .telling_if(self.has_goal),
            of_solution(stat(
                "shortest_cost",
                ["Shortest cost", "最优解代价"],
                ["the total cost of those moves", "最优解各步代价之和"],
                self.shortest_cost.clone(),
            ))
            .telling_if(self.has_costs && is_solved),
            stat(
                "shortest_paths",
                ["Shortest paths", "最优解个数"],
                if self.has_costs {
                    ["solutions of the least cost", "代价最小的解"]
                } else {
                    ["solutions of the fewest moves", "步数最少的解"]
                },
                self.shortest_paths.clone(),
            )
            .telling_if(self.has_goal),
            stat(
                "simple_paths",
                ["Simple paths", "简单路径数"],
                ["solutions that repeat no state", "不重复经过任何状态的解"],
                self.simple_paths.clone(),
            )
            .telling_if(self.has_goal),
            stat(
                "possible_states",
                ["Possible states", "可能状态数"],
                ["well-formed, reachable or not", "状态空间中的全部状态，不论是否可达"],
                self.census.map(|census| census.possible),
            )
            .telling_if(!self.is_given_graph),
            stat(
                "legal_states",
                ["Legal states", "合法状态数"],
                ["possible and safe, reachable or not", "可能状态中满足约束的状态"],
                self.census.map(|census| census.legal),
            )
            .telling_if(has_illegal && !self.is_given_graph),
            stat(
                "dead_ends",
                ["Dead ends", "死路状态数"],
                if has_unsafe {
                    [
                        "safe, but in a blind alley or beyond a goal",
                        "在死胡同里或须经过目标才能到达的安全状态",
                    ]
                } else {
                    ["in a blind alley or beyond a goal", "在死胡同里或须经过目标才能到达的状态"]
                },
                self.dead_ends,
            )
            .telling_if(is_solved),
            stat(
                "bottlenecks",
                ["Bottlenecks", "必经状态数"],
                ["on every solution, between start and goal", "每个解都要经过的中间状态"],
                self.bottlenecks,
            )
            .telling_if(is_solved),
        ]
    }
}

impl Extremes {
    pub fn stats(&self) -> [Stat; 4] {
        let has_goal = self.goals != Some(0);
        [
            stat(
                "goals",
                ["Goals", "目标状态数"],
                ["goal states that can be reached", "可达的目标状态"],
                self.goals,
            ),
            stat(
                "greatest_depth",
                ["Greatest depth", "最大深度"],
                [
                    "the fewest moves from the start to the deepest state",
                    "从初始状态到最深一层所需的最少步数",
                ],
                self.greatest_depth,
            ),
            stat(
                "greatest_distance",
                ["Greatest distance", "最大距离"],
                [
                    "to a goal, of the states that can reach one",
                    "各状态到目标距离的最大值，不计到不了目标的状态",
                ],
                self.greatest_distance.clone(),
            )
            .telling_if(has_goal),
            stat(
                "hardest_start",
                ["Hardest start", "最难的初始状态"],
                ["the first reachable state at that distance", "第一个达到该距离的可达状态"],
                self.hardest_start.clone(),
            )
            .telling_if(has_goal),
        ]
    }
}

/// A large graph is measured only if `is_full`. The labeler writes the hardest start.
pub fn extremes(presenter: &Presenter, labeler: Labeler, is_full: bool) -> Extremes {
    let graph = presenter.graph;
    if graph.state_count() > MOST_STATES_TO_MEASURE && !is_full {
        return Extremes::default();
    }
    let hardest = presenter.analysis.hardest_start();
    Extremes {
        goals: Some(graph.goals().count()),
        greatest_depth: graph.ids().next_back().map(|last| graph.depth(last)),
        greatest_distance: hardest.map(|(_, distance)| presenter.amount(distance)),
        hardest_start: hardest.map(|(id, _)| labeler.label(graph.state(id))),
    }
}

pub fn counts(presenter: &Presenter) -> Counts {
    let Presenter { graph, analysis, .. } = *presenter;
    let digits = |count: &Count| {
        (count.is_known() && analysis.has_goal()).then(|| Cell::Count(count.to_string()))
    };
    let is_cheap = graph.transition_count() <= MOST_TRANSITIONS_TO_DISSECT;
    Counts {
        states: graph.state_count(),
        unsafe_states: graph.unsafe_count(),
        transitions: graph.transition_count(),
        shortest_length: analysis.optimal_path().map(|path| path.length()),
        shortest_cost: analysis.shortest_cost().map(|cost| presenter.amount(cost)),
        shortest_paths: digits(&analysis.shortest_path_count()),
        has_goal: analysis.has_goal(),
        simple_paths: analysis.quick_path_count().and_then(digits),
        census: possible::census(graph),
        dead_ends: is_cheap.then(|| graph.ids().filter(|&id| analysis.is_dead_end(id)).count()),
        bottlenecks: is_cheap.then(|| analysis.bottlenecks().len()),
        has_costs: presenter.has_costs(),
        is_given_graph: presenter.is_given_graph(),
    }
}

pub fn stats(presenter: &Presenter) -> Vec<Stat> {
    counts(presenter).stats()
}
