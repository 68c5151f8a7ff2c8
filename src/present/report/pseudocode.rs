//! A search as pseudocode, under its conventions.

use crate::puzzle::{Lang, tr};
use crate::search::{
    Conventions, GoalTest, Keeps, OpenList, Prune, Reopens, Rounds, Score, Search,
};

pub(super) struct Method {
    pub search: Search,
    pub conventions: Conventions,
    pub has_costs: bool,
    pub has_unsafe_states: bool,
    pub lang: Lang,
}

impl Method {
    pub fn prune(&self) -> Prune {
        self.conventions.prune_in(self.search)
    }

    fn taking(&self) -> String {
        let strategy = self.search.strategy();
        let least = |key: &str| {
            tr!(
                self.lang,
                "take the node s with the least {key} from OPEN",
                "取出 OPEN 表中 {key} 最小的节点 s"
            )
        };
        match strategy.score.filter(|_| strategy.open == OpenList::Ranked) {
            Some(Score::Sum) => least("f = g + h"),
            Some(score) => least(score.letter()),
            None => tr!(self.lang, "take the first node s from OPEN", "取出 OPEN 表的第一个节点 s"),
        }
    }

    /// Whether a better way to a state takes the place of the one that was known.
    fn replaces(&self) -> bool {
        self.prune() == Prune::Generated
            && match self.search.strategy().reopens {
                Reopens::IfCheaper | Reopens::IfShallower => true,
                Reopens::UnderALimit => self.conventions.max_depth.is_some(),
                Reopens::Never => false,
            }
    }

    fn pruning(&self) -> Option<&'static str> {
        let [en, zh] = match self.prune() {
            Prune::Generated if self.search.counts_cost() => [
                "drop each child in OPEN or CLOSED, unless its g is now smaller",
                "舍去已在 OPEN 或 CLOSED 表中的子节点（g 变小的除外）",
            ],
            Prune::Generated if self.replaces() => [
                "drop each child in OPEN or CLOSED, unless it is now less deep",
                "舍去已在 OPEN 或 CLOSED 表中的子节点（深度变小的除外）",
            ],
            Prune::Generated => [
                "drop each child that is in OPEN or CLOSED",
                "舍去已在 OPEN 或 CLOSED 表中的子节点",
            ],
            Prune::Expanded => {
                ["drop each child that is in CLOSED", "舍去已在 CLOSED 表中的子节点"]
            }
            Prune::Path => [
                "drop each child that is on the path from the start to s",
                "舍去已在初始节点到 s 的路径上的子节点",
            ],
            Prune::None => return None,
        };
        Some(self.lang.pick(en, zh))
    }

    /// What is done for one node.
    fn step(&self) -> Vec<String> {
        let Self { search, conventions, lang, .. } = *self;
        let (strategy, prune) = (search.strategy(), self.prune());
        let tests_children = conventions.goal_test == GoalTest::Generated;
        let line = |is_so: bool, en: &str, zh: &str| is_so.then(|| lang.pick(en, zh).to_owned());
        let closing = |is_now| line(is_now, "put s in CLOSED", "把 s 放入 CLOSED 表");
        let limit = match strategy.rounds {
            Rounds::Depth => Some("limit".to_owned()),
            _ => conventions.max_depth.map(|depth| depth.to_string()),
        };
        let place = match strategy.open {
            OpenList::Queue | OpenList::Levels(_) => lang.pick("at the back of OPEN", "的末端"),
            OpenList::Ranked => lang.pick("in OPEN", ""),
            OpenList::Stack => lang.pick("at the front of OPEN", "的前端"),
        };
        let width = conventions.width();
        let lines = [
            Some(self.taking()),
            closing(prune == Prune::Generated),
            line(
                !tests_children,
                "if s is a goal: follow the parents back to the start; succeed",
                "if s 是目标节点: 沿父指针回溯得到解，成功退出",
            ),
            line(
                prune == Prune::Expanded,
                "if s is in CLOSED: continue",
                "if s 已在 CLOSED 表中: continue",
            ),
            limit.map(|limit| {
                tr!(
                    lang,
                    "if the depth of s is {limit}: continue",
                    "if s 的深度等于 {limit}: continue"
                )
            }),
            closing(prune != Prune::Generated && !search.keeps_only_its_path()),
            line(
                true,
                "expand s: each move that applies gives a child",
                "扩展 s，生成它的全部子节点",
            ),
            line(self.has_unsafe_states, "drop each child that is unsafe", "舍去不安全的子节点"),
            line(
                search.counts_cost(),
                "for each child t: g(t) := g(s) + cost(s, t)",
                "for 每个子节点 t: g(t) := g(s) + cost(s, t)",
            ),
            self.pruning().map(String::from),
            line(
                self.replaces(),
                "for each child that is kept: remove its older entry from OPEN or CLOSED",
                "for 每个保留的子节点: 若 OPEN 或 CLOSED 表中有它的旧记录，则删去",
            ),
            line(
                search.keeps_only_its_path(),
                "cut off each child whose f = g + h is over the bound",
                "剪去 f = g + h 大于 bound 的子节点",
            ),
            Some(tr!(
                lang,
                "make s the children's parent, and put them {place}",
                "令子节点的父指针指向 s，并把它们放入 OPEN 表{place}"
            )),
            line(
                tests_children,
                "if a child is a goal: follow the parents back; succeed",
                "if 子节点中有目标节点: 沿父指针回溯得到解，成功退出",
            ),
            search.keeps().map(|keeps| match keeps {
                Keeps::OneIfBetter => tr!(
                    lang,
                    "keep in OPEN only the node of least h, and only if its h < h(s)",
                    "OPEN 表只保留 h 最小的节点；若它的 h 不小于 h(s)，也舍去"
                ),
                Keeps::Width => tr!(
                    lang,
                    "if s was the last of its level: sort OPEN by h; keep the first {width}",
                    "if s 是本层最后一个节点: OPEN 表按 h 排序，只保留前 {width} 个"
                ),
            }),
        ];
        lines.into_iter().flatten().collect()
    }

    pub fn pseudocode(&self) -> String {
        let Self { search, conventions, lang, .. } = *self;

        let nested = |block: String| format!("\n{block}").replace('\n', "\n    ");
        let mut round = tr!(lang, "OPEN := [start]", "OPEN := [初始节点]");
        if !search.keeps_only_its_path() {
            round += "; CLOSED := []";
        }
        if search.counts_cost() {
            round += lang.pick("; g(start) := 0", "; g(初始节点) := 0");
        }
        round += lang.pick("\nwhile OPEN is not empty:", "\nwhile OPEN 表非空:");
        round += &nested(self.step().join("\n"));
        let fail = lang.pick("\nfail", "\n失败退出");
        let code = match search.strategy().rounds {
            Rounds::One => round + fail,
            Rounds::Depth => {
                round += match self.prune() {
                    Prune::Generated => lang.pick(
                        "\nif this round reached no new state: fail",
                        "\nif 本轮没有到达新的状态: 失败退出",
                    ),
                    _ => lang.pick(
                        "\nif no node was at the limit: fail",
                        "\nif 本轮没有节点达到深度界限: 失败退出",
                    ),
                };
                let round = nested(round);
                match conventions.max_depth {
                    Some(depth) => format!("for limit := 0 to {depth}:{round}{fail}"),
                    None => format!("for limit := 0, 1, 2, …:{round}"),
                }
            }
            Rounds::Bound => {
                round += lang.pick(
                    "\nif no child was cut off: fail\nbound := the least f that was cut off",
                    "\nif 本轮没有剪去节点: 失败退出\nbound := 被剪去的节点中最小的 f",
                );
                tr!(lang, "bound := h(start)\nrepeat:", "bound := h(初始节点)\nrepeat:")
                    + &nested(round)
            }
        };
        match conventions.goal_test {
            GoalTest::Generated => tr!(
                lang,
                "if the start is a goal: succeed\n{code}",
                "if 初始节点是目标节点: 成功退出\n{code}"
            ),
            GoalTest::Taken => code,
        }
    }
}
