//! The conventions that a search follows, in words.

use serde_json::{Value, json};

use super::Tracer;
use crate::named::Named;
use crate::puzzle::{Lang, tr};
use crate::search::{GoalTest, Keeps, OpenList, Prune, Reopens, Rounds, Score, Search, Ties};

pub(crate) fn search_name(search: Search, lang: Lang) -> &'static str {
    let [en, zh] = search.strategy().title;
    lang.pick(en, zh)
}

impl Tracer<'_> {
    /// The rule for the goal, and what the totals count.
    pub fn counting_rule(&self) -> String {
        let counts = self.lang.pick(
            " Expanded counts the nodes whose children were made; generated counts all those \
             children, repeated and unsafe ones too.",
            "扩展数是生成过子节点的节点数；生成数是这些子节点的总数，含重复和不安全的。",
        );
        self.goal_rule() + counts
    }

    /// When the goal is tested, and whatever else was chosen.
    pub fn goal_rule(&self) -> String {
        let lang = self.lang;
        let when = match self.conventions.goal_test {
            GoalTest::Taken => lang.pick("taken from OPEN", "从 OPEN 表取出"),
            GoalTest::Generated => lang.pick("generated", "生成"),
        };
        let mut rule =
            tr!(lang, "The goal is tested when a node is {when}.", "节点{when}时做目标测试。");
        if let Some(order) = self.move_order_rule() {
            rule += &tr!(lang, " {order}", "{order}");
        }
        if let Some(depth) = self.conventions.max_depth {
            rule += &tr!(
                lang,
                " Nodes at depth {depth} are not expanded.",
                "深度为 {depth} 的节点不再扩展。"
            );
        }
        rule
    }

    pub fn move_order_rule(&self) -> Option<String> {
        let lang = self.lang;
        let names = self.problem.options.move_order.as_ref()?.names.join(lang.pick(", ", "、"));
        Some(tr!(lang, "Moves are tried in the order {names}.", "算符按 {names} 的顺序使用。"))
    }

    /// How a search orders OPEN and treats a state that it has met before.
    pub fn tie_rule(&self, search: Search) -> String {
        let lang = self.lang;
        let strategy = search.strategy();
        // Under a limit, a deep way to a state must not hide a shallow one.
        let is_limited =
            strategy.reopens == Reopens::UnderALimit && self.conventions.max_depth.is_some();
        let has_depth_rounds = strategy.rounds == Rounds::Depth;
        let repeats = match self.conventions.prune_in(search) {
            // Its h falls with every step, so it meets no state twice.
            _ if search.keeps() == Some(Keeps::OneIfBetter) => return self.order_rule(search),
            Prune::Generated if is_limited => lang.pick(
                "A state met before is kept only at a smaller depth.",
                "遇到过的状态，只在深度更小时才再次加入。",
            ),
            Prune::Generated if has_depth_rounds => lang.pick(
                "Within a round, a state met before is kept only at a smaller depth.",
                "同一轮中遇到过的状态，只在深度更小时才再次加入。",
            ),
            Prune::Generated if strategy.score == Some(Score::G) => lang.pick(
                "A state met before is kept only at a smaller g.",
                "遇到过的状态，只在 g 更小时才更新。",
            ),
            Prune::Generated if strategy.reopens == Reopens::IfCheaper => lang.pick(
                "A state met before is reopened at a smaller g.",
                "遇到过的状态，在 g 更小时重新放入 OPEN 表。",
            ),
            Prune::Generated => lang.pick(
                "A state already in OPEN or CLOSED is dropped.",
                "已在 OPEN 或 CLOSED 表中的状态不再加入。",
            ),
            Prune::Expanded => {
                let scope =
                    if has_depth_rounds { lang.pick(" in one round", "在一轮中") } else { "" };
                &tr!(
                    lang,
                    "A state joins OPEN again unless it is in CLOSED, and is dropped when it is \
                     taken if it has been expanded since. No state is expanded twice{scope}.",
                    "不在 CLOSED 表中的状态可以再次加入 OPEN 表；取出时若已扩展过，则丢弃。\
                     每个状态{scope}至多扩展一次。"
                )
            }
            Prune::Path if search.keeps_only_its_path() => lang.pick(
                "CLOSED is the current path, and only a state on it is dropped as repeated.",
                "CLOSED 表即当前路径，只有路径上的状态才算重复。",
            ),
            Prune::Path => lang.pick(
                "A child is left out only if its state is on its own path.",
                "子节点的状态已出现在它自己的路径上时，才不加入。",
            ),
            Prune::None => lang.pick(
                "No child is left out for being repeated: this is tree search.",
                "不检查重复状态，即树搜索。",
            ),
        };
        [&self.order_rule(search), repeats].join(lang.pick(" ", ""))
    }

    /// For one search among several.
    pub fn named_rule(&self, search: Search) -> String {
        [search_name(search, self.lang), &self.tie_rule(search)].join(self.lang.pick(": ", "："))
    }

    pub fn order_rule(&self, search: Search) -> String {
        let (lang, strategy) = (self.lang, search.strategy());
        let (ranked, order) = match self.conventions.ties_in(search) {
            Ties::Oldest => {
                lang.pick(("to the older node", "by move order"), ("先加入的优先", "按算符顺序"))
            }
            Ties::Newest => lang.pick(
                ("to the newer node", "against move order"),
                ("后加入的优先", "按算符的逆序"),
            ),
            Ties::Name => lang.pick(("by name", "by name"), ("按名称排序", "按名称顺序")),
            Ties::Path => lang.pick(
                ("by the names along the whole path", "by name"),
                ("按整条路径上的名称排序", "按名称顺序"),
            ),
            Ties::Estimate => lang.pick(
                (
                    "to the smaller h, then to the older node",
                    "to the smaller h, then by move order",
                ),
                (" h 小的优先，再相同时先加入的优先", "按 h 从小到大（相同时按算符顺序）"),
            ),
        };
        match (strategy.open, strategy.rounds) {
            (OpenList::Queue, _) => tr!(
                lang,
                "Children join the back of OPEN; ties go {order}.",
                "子节点{order}放入 OPEN 表末端。"
            ),
            (OpenList::Stack, Rounds::One) => tr!(
                lang,
                "Children join the front of OPEN; ties go {order}.",
                "子节点{order}放入 OPEN 表前端。"
            ),
            (OpenList::Stack, Rounds::Depth) => tr!(
                lang,
                "Depth-first search with limits 0, 1, 2, …; ties go {order}.",
                "深度界限依次取 0、1、2……，每轮{order}做深度优先搜索。"
            ),
            (OpenList::Ranked, _) => {
                let key = match strategy.score {
                    Some(Score::H) => "f = h",
                    Some(Score::Sum) => "f = g + h",
                    Some(Score::G) | None => "g",
                };
                tr!(
                    lang,
                    "OPEN is ordered by {key}; ties go {ranked}.",
                    "OPEN 表按 {key} 排序，相同时{ranked}。"
                )
            }
            (OpenList::Levels(Keeps::OneIfBetter), _) => tr!(
                lang,
                "It moves to the child of least h, and stops if that is no lower than the node's \
                 own; ties go {ranked}. It never turns back.",
                "每步走到 h 最小的子节点，相同时{ranked}；若该子节点的 h 不比当前节点小，则停止，不回溯。"
            ),
            (OpenList::Levels(Keeps::Width), _) => {
                let width = self.conventions.width();
                tr!(
                    lang,
                    "Level by level, only the best {width} by h are kept, and taken in that \
                     order; ties go {ranked}.",
                    "逐层搜索，每层只保留 h 最小的 {width} 个节点，并依次取出，相同时{ranked}。"
                )
            }
            (OpenList::Stack, Rounds::Bound) => tr!(
                lang,
                "Depth-first search that prunes where f = g + h is over a bound; ties go \
                 {order}. The next bound is the least f pruned.",
                "每轮{order}做深度优先搜索，剪去 f = g + h 超过阈值的节点；\
                 下一轮的阈值是被剪去的最小 f。"
            ),
        }
    }

    pub fn conventions_json(&self, search: Search) -> Value {
        json!({
            "ties": self.conventions.ties.map(Ties::name),
            "goal_test": self.conventions.goal_test.name(),
            "prune": self.conventions.prune_in(search).name(),
            "max_depth": self.conventions.max_depth,
            "width": (search.keeps() == Some(Keeps::Width)).then(|| self.conventions.width()),
            "move_order": self.problem.options.move_order.as_ref().map(|order| &order.names),
        })
    }
}
