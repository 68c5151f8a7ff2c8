//! The searches that a report's design describes: their idea, their promise and their complexity.

use super::pseudocode::Method;
use super::{Experiments, Report};
use crate::document::Block;
use crate::present::Presenter;
use crate::present::trace::search_name;
use crate::puzzle::{Lang, tr};
use crate::search::{GoalTest, Keeps, OpenList, Prune, Rounds, Score, Search};

/// As it stands within a sentence.
pub(super) fn name_in_sentence(search: Search, lang: Lang) -> String {
    let name = search_name(search, lang);
    // A* keeps its capital, and a space before it in Chinese.
    if name.contains('*') { format!("{}{name}", lang.pick("", " ")) } else { name.to_lowercase() }
}

/// A name's own space is not needed after a Chinese comma.
pub(super) fn list_of(names: &[String], lang: Lang) -> String {
    lang.list(names).replace("、 ", "、")
}

impl Method {
    fn idea(&self) -> &'static str {
        let strategy = self.search.strategy();
        let [en, zh] = match strategy.score {
            None if strategy.open == OpenList::Queue => [
                "OPEN is a queue, so every node at depth d is taken before any at depth d + 1.",
                "OPEN 表是先进先出的队列，所以节点是逐层扩展的。",
            ],
            None if strategy.rounds == Rounds::One => [
                "OPEN is a stack, so the search follows one branch to its end before it turns back.",
                "OPEN 表是后进先出的栈，所以搜索总是沿一条分支深入，走不通时才回溯。",
            ],
            None => [
                "Each round is a depth-first search that goes one move deeper than the last.",
                "每一轮都是一次有界深度优先搜索，深度界限逐轮加 1。",
            ],
            Some(Score::G) => [
                "The cost of the path from the start to a node is g, and cheaper paths are \
                 extended first.",
                "g 是从初始节点到该节点的路径代价，代价小的路径总是先被扩展。",
            ],
            Some(Score::H) => [
                "The heuristic h estimates the cost from a node to a goal. The cost so far is ignored.",
                "启发函数 h 估计从该节点到目标的代价，搜索不考虑已经付出的代价。",
            ],
            Some(Score::Sum) => [
                "The cost of the path from the start to a node is g, and h estimates the \
                 cost from there to a goal, so f = g + h estimates the cost of a solution through it.",
                "估价函数 f = g + h 由两部分组成：g 是从初始节点到该节点的实际代价，\
                 启发函数 h 是从该节点到目标的估计代价。",
            ],
        };
        self.lang.pick(en, zh)
    }

    /// What can be said of the solution that it finds.
    fn promise(&self) -> String {
        let expands_once = self.prune() == Prune::Expanded;
        let tests_children = self.conventions.goal_test == GoalTest::Generated;
        let is_limited = self.conventions.max_depth.is_some();
        let strategy = self.search.strategy();
        let is_unsure = match (strategy.score, strategy.rounds) {
            (None, Rounds::One) => strategy.open != OpenList::Queue,
            (None, _) => expands_once,
            (Some(Score::G), _) => self.has_costs && (tests_children || is_limited),
            (Some(Score::H), _) => true,
            (Some(Score::Sum), Rounds::One) => tests_children || is_limited,
            (Some(Score::Sum), _) => self.has_costs && is_limited,
        };
        let lang = self.lang;
        let optimal = |en: &str, zh: &str| {
            tr!(lang, "{en} the first solution found is optimal.", "{zh}，最先找到的解就是最优解。")
        };
        match strategy.score {
            _ if self.search.keeps().is_some() => tr!(
                lang,
                "It may miss a solution, and one that it finds need not be optimal.",
                "它可能找不到本来存在的解，找到的解也不保证是最优解。"
            ),
            _ if is_unsure => tr!(
                lang,
                "The solution found is not guaranteed to be optimal.",
                "这样找到的解不保证是最优解。"
            ),
            None if self.has_costs => tr!(
                lang,
                "The solution found has the fewest moves, but need not be the cheapest.",
                "这样找到的解步数最少，但代价不一定最小。"
            ),
            None => optimal("All moves cost the same, so", "由于每一步的代价相同"),
            Some(Score::G) => optimal("No cost is negative, so", "由于每一步的代价都不为负"),
            Some(_) if expands_once => optimal("If h is consistent,", "只要 h 满足一致性"),
            Some(_) => optimal(
                "If h is admissible, that is, never above the true cost,",
                "只要 h 是可采纳的，即从不高估实际代价",
            ),
        }
    }

    fn complexity(&self) -> String {
        let (lang, strategy) = (self.lang, self.search.strategy());
        let depth = match (strategy.open, strategy.score) {
            (OpenList::Queue, _) => "d",
            (OpenList::Stack, None) if self.search.has_rounds() => "d",
            (_, Some(Score::G | Score::Sum)) if self.has_costs => "(1 + C/ε)",
            (_, Some(Score::G | Score::Sum)) => "d",
            _ => "m",
        };
        let (time, space) = match strategy.open {
            OpenList::Levels(Keeps::OneIfBetter) => ("bm".to_owned(), "b".to_owned()),
            OpenList::Levels(Keeps::Width) => ("kbm".to_owned(), "kb".to_owned()),
            OpenList::Stack => (format!("b^{depth}"), format!("b{depth}")),
            OpenList::Queue | OpenList::Ranked => (format!("b^{depth}"), format!("b^{depth}")),
        };
        let letters = [
            ('b', "b is the most children of a node", "b 是分支因子"),
            ('d', "d the depth of the shallowest goal", "d 是最浅的目标所在的深度"),
            ('m', "m the greatest depth that is reached", "m 是搜索的最大深度"),
            ('k', "k the width", "k 是束宽"),
            (
                'C',
                "C the least cost of a solution, and ε that of a move",
                "C 是最优解的代价，ε 是单步的最小代价",
            ),
        ];
        let used = letters.iter().filter(|(letter, ..)| time.contains(*letter));
        let key =
            Vec::from_iter(used.map(|&(_, en, zh)| lang.pick(en, zh))).join(lang.pick("; ", "，"));
        tr!(
            lang,
            "At worst it takes O({time}) time, and OPEN takes O({space}) space ({key}).",
            "最坏情况下，时间复杂度为 O({time})，OPEN 表的空间复杂度为 O({space})，其中 {key}。"
        )
    }
}

impl Report<'_> {
    pub(super) fn methods(&mut self) {
        for &search in &self.part.searches {
            self.heading(2, [search_name(search, self.lang); 2]);
            self.method(search);
        }
        if self.part.cases.iter().any(|case| case.shows_graph) {
            self.document.say(self.lang.pick(
                "To get the whole graph and all the solutions, a breadth-first search goes on \
 until OPEN is empty.",
                "为得到完整的状态空间图和全部的解，还要逐层扩展，直到 OPEN 表为空。",
            ));
        }
    }

    fn method(&mut self, search: Search) {
        let lang = self.lang;
        // One text serves every part, so it allows for all of them.
        let all = self.parts.iter().filter(|part| part.searches.contains(&search));
        let mut presenters = all.flat_map(Experiments::presenters);
        let method = Method {
            search,
            conventions: self.brief.conventions,
            has_costs: presenters.clone().any(Presenter::has_costs),
            has_unsafe_states: presenters.any(|own| own.graph.unsafe_count() > 0),
            lang,
        };
        let tracer = &self.current().tracer;
        if let Some((_, title)) = self.designed.iter().find(|(known, _)| *known == search) {
            let same = tr!(lang, "It is as for “{title}”.", "算法与“{title}”中的相同。");
            return self.say([same].into_iter().chain(tracer.move_order_rule()));
        }
        let lists = self.designed.is_empty().then(|| {
            tr!(
                lang,
                "A solution is a path from the start to a \
                 goal. OPEN holds the nodes that wait to be \
                 expanded, and CLOSED those that have been.",
                "求解就是寻找从初始状态到目标状态的路径。用 OPEN \
                 表存放待扩展的节点，CLOSED 表存放已考察过的节点。"
            )
        });
        self.designed.push((search, &self.part.title));
        self.say(lists.into_iter().chain([method.idea().to_owned()]));
        self.document.push(Block::Listing(method.pseudocode()));
        let mut sentences = vec![tracer.order_rule(search)];
        sentences.extend(tracer.move_order_rule());
        sentences.extend([method.promise(), method.complexity()]);
        if method.prune() == Prune::None && self.brief.conventions.max_depth.is_none() {
            sentences.push(tr!(
                lang,
                "In a graph with cycles, the search may never end.",
                "图中有环时，搜索可能无法结束。"
            ));
        }
        self.say(sentences);
    }
}
