//! Searches in words and tables.

use std::io::Write;

use serde_json::{Value, json};

use super::Presenter;
use crate::analysis::heuristic::{estimates, overestimate, steep_move};
use crate::analysis::trace::{Fate, Node, Outcome, Recording, Search, Step, Trace, trace};
use crate::error::{ErrorKind, Result};
use crate::graph::StateId;
use crate::model::{Cell, Mark, Table};
use crate::puzzle::{Labeler, Lang, Status, tr};

/// Runs searches on one graph, and speaks about them.
pub(crate) struct Tracer<'a> {
    pub presenter: &'a Presenter<'a>,
    estimates: Vec<i64>,
}

/// Whether the heuristic is admissible and consistent, and the sentences that say why.
pub(crate) struct Soundness {
    pub admissible: bool,
    pub consistent: bool,
    pub sentences: [String; 3],
}

pub(super) fn search_name(search: Search, lang: Lang) -> &'static str {
    match search {
        Search::BreadthFirst => lang.pick("Breadth-first search", "宽度优先搜索"),
        Search::DepthFirst => lang.pick("Depth-first search", "深度优先搜索"),
        Search::IterativeDeepening => lang.pick("Iterative deepening", "迭代加深搜索"),
        Search::UniformCost => lang.pick("Uniform-cost search", "一致代价搜索"),
        Search::Greedy => lang.pick("Greedy best-first search", "贪婪最佳优先搜索"),
        Search::AStar => lang.pick("A* search", "A* 搜索"),
    }
}

fn fate_names(fate: Fate) -> [&'static str; 2] {
    match fate {
        Fate::Kept => ["kept", "保留"],
        Fate::Improved => ["improved", "更新"],
        Fate::Repeated => ["repeated", "重复"],
        Fate::Unsafe => ["unsafe", "不安全"],
    }
}

pub(super) fn scores(search: Search, node: Node) -> String {
    match search.is_informed() {
        true => format!("g={} h={} f={}", node.g, node.h, search.f(node)),
        false => format!("g={}", node.g),
    }
}

pub(crate) fn counting_rule(lang: Lang) -> &'static str {
    lang.pick(
        "The goal is tested when a node is taken from OPEN. Expanded counts the nodes whose children were made; generated counts all those children, repeated and unsafe ones too.",
        "节点从 OPEN 表取出时做目标测试。扩展数是生成过子节点的节点数；生成数是这些子节点的总数，含重复和不安全的。",
    )
}

pub(crate) fn tie_rule(search: Search, lang: Lang) -> &'static str {
    match search {
        Search::BreadthFirst => lang.pick("Children join the back of OPEN; ties go by move order. A state already in OPEN or CLOSED is dropped.", "子节点按算符顺序放入 OPEN 表末端；已在 OPEN 或 CLOSED 表中的状态不再加入。"),
        Search::DepthFirst => lang.pick("Children join the front of OPEN; ties go by move order. A state already in OPEN or CLOSED is dropped.", "子节点按算符顺序放入 OPEN 表前端；已在 OPEN 或 CLOSED 表中的状态不再加入。"),
        Search::IterativeDeepening => lang.pick("Depth-first search with limits 0, 1, 2, …; ties go by move order. Within a round, a state met before is kept only at a smaller depth.", "深度界限依次取 0、1、2……，每轮按算符顺序做深度优先搜索；同一轮中遇到过的状态，只在深度更小时才再次加入。"),
        Search::UniformCost => lang.pick("OPEN is ordered by g; ties go to the older node. A state met before is kept only at a smaller g.", "OPEN 表按 g 排序，相同时先加入的优先；遇到过的状态，只在 g 更小时才更新。"),
        Search::Greedy => lang.pick("OPEN is ordered by f = h; ties go to the older node. A state already in OPEN or CLOSED is dropped.", "OPEN 表按 f = h 排序，相同时先加入的优先；已在 OPEN 或 CLOSED 表中的状态不再加入。"),
        Search::AStar => lang.pick("OPEN is ordered by f = g + h; ties go to the smaller h, then to the older node. A state met before is reopened at a smaller g.", "OPEN 表按 f = g + h 排序，相同时 h 小的优先，再相同时先加入的优先；遇到过的状态，在 g 更小时重新放入 OPEN 表。"),
    }
}

impl<'a> Tracer<'a> {
    /// Without `informed`, only the blind searches may be run.
    pub fn new(presenter: &'a Presenter<'a>, informed: bool) -> Result<Self> {
        Ok(Self {
            presenter,
            estimates: if informed {
                estimates(presenter.graph)?
            } else {
                Vec::new()
            },
        })
    }

    pub fn run(&self, search: Search, recording: Recording) -> Result<Trace> {
        trace(self.presenter.graph, search, &self.estimates, recording)
    }

    pub fn soundness(&self) -> Option<Soundness> {
        let Presenter {
            graph,
            analysis,
            lang,
            puzzle,
            ..
        } = *self.presenter;
        self.estimates.first()?;
        let about = |id: StateId| (self.presenter.label(id), self.estimates[id.index()]);
        let too_high = overestimate(analysis, &self.estimates).map(|(id, distance)| {
            let (label, h) = about(id);
            tr!(
                lang,
                "It is not admissible: h({label}) = {h}, but the true distance is {distance}.",
                "它不是可采纳的：h({label}) = {h}，而实际距离是 {distance}。"
            )
        });
        let too_steep = steep_move(graph, &self.estimates).map(|(from, to, cost)| {
            let ((from, high), (to, low)) = (about(from), about(to));
            tr!(lang, "It is not consistent: a move of cost {cost} leads from h({from}) = {high} to h({to}) = {low}.", "它不是一致的：代价为 {cost} 的一步使 h({from}) = {high} 降到 h({to}) = {low}。")
        });
        let high_goal = graph
            .ids()
            .find(|&id| graph.status(id) == Status::Goal && self.estimates[id.index()] > 0)
            .map(about);
        let too_steep = too_steep.or(high_goal.map(|(goal, h)| {
            tr!(
                lang,
                "It is not consistent: h({goal}) = {h} at a goal.",
                "它不是一致的：目标状态的 h({goal}) = {h}。"
            )
        }));
        let name = puzzle.course().heuristic(lang).unwrap_or_else(|| {
            tr!(
                lang,
                "always 0, since the puzzle gives no estimate",
                "恒为 0（本题没有给出估计）"
            )
        });
        Some(Soundness {
            admissible: too_high.is_none(),
            consistent: too_steep.is_none(),
            sentences: [
                tr!(lang, "The heuristic is {name}.", "启发函数：{name}。"),
                too_high.unwrap_or_else(|| {
                    tr!(
                        lang,
                        "It is admissible: in no state is h above the true distance.",
                        "它是可采纳的：任何状态的 h 都不超过实际距离。"
                    )
                }),
                too_steep.unwrap_or_else(|| {
                    tr!(
                        lang,
                        "It is consistent: no move lowers h by more than its cost.",
                        "它是一致的：任何一步使 h 减少的量都不超过该步的代价。"
                    )
                }),
            ],
        })
    }

    /// The children, OPEN and CLOSED.
    fn lists(&self, search: Search, step: &Step, labeler: Labeler) -> [String; 3] {
        let Presenter { graph, lang, .. } = *self.presenter;
        let label = |node: &Node| labeler.label(graph.state(node.state));
        let list = |(nodes, count): &(Vec<Node>, usize), is_cut_at_end: bool| {
            let mut entries: Vec<_> = nodes
                .iter()
                .map(|node| format!("{} [{}]", label(node), scores(search, *node)))
                .collect();
            if let more @ 1.. = count - nodes.len() {
                entries.insert(
                    if is_cut_at_end { entries.len() } else { 0 },
                    tr!(lang, "… {more} more", "……另有 {more} 个"),
                );
            }
            if entries.is_empty() {
                "∅".to_owned()
            } else {
                entries.join("; ")
            }
        };
        let child = |(node, fate): &(Node, Fate)| {
            format!(
                "{} {}",
                label(node),
                lang.pick(fate_names(*fate)[0], fate_names(*fate)[1])
            )
        };
        let children = match step.outcome {
            Outcome::Goal => tr!(lang, "none: this is a goal", "无：已是目标状态"),
            Outcome::AtDepthLimit => tr!(lang, "none: at the depth limit", "无：已到深度界限"),
            Outcome::Expanded => step
                .children
                .iter()
                .map(child)
                .collect::<Vec<_>>()
                .join("; "),
        };
        [children, list(&step.open, true), list(&step.closed, false)]
    }

    pub fn cut_notice(&self, trace: &Trace) -> Option<String> {
        let (shown, all) = (trace.steps.len(), trace.step_count);
        ((shown as u64) < all).then(|| {
            tr!(
                self.presenter.lang,
                "The trace is cut: {shown} of {all} steps shown",
                "过程已截断：共 {all} 步，只显示前 {shown} 步"
            )
        })
    }

    pub fn result(&self, trace: &Trace) -> String {
        let (
            lang,
            Trace {
                expanded,
                generated,
                largest_open,
                ..
            },
        ) = (self.presenter.lang, trace);
        let found = match trace.solution.as_deref() {
            Some([.., goal]) => {
                let extent = self.presenter.extent(goal.depth as usize, goal.g);
                tr!(lang, "Solution: {extent}", "找到解：{extent}")
            }
            _ => tr!(lang, "No solution", "无解"),
        };
        tr!(
            lang,
            "{found}. Expanded {expanded}, generated {generated}, largest OPEN {largest_open}",
            "{found}；扩展 {expanded} 个节点，生成 {generated} 个，OPEN 表最长 {largest_open}"
        )
    }

    pub fn write_steps(&self, search: Search, trace: &Trace, out: &mut dyn Write) -> Result<()> {
        let (presenter, lang) = (self.presenter, self.presenter.lang);
        writeln!(
            out,
            "{}{}{}",
            presenter.title(),
            lang.pick(": ", "："),
            search_name(search, lang)
        )?;
        writeln!(out, "{}\n{}", tie_rule(search, lang), counting_rule(lang))?;
        for (step, number) in trace.steps.iter().zip(1..) {
            if let (Some(limit), 0) = (step.depth_limit, step.node.depth) {
                writeln!(
                    out,
                    "\n{}",
                    tr!(lang, "Depth limit {limit}", "深度界限 {limit}")
                )?;
            }
            let (label, scores) = (presenter.label(step.node.state), scores(search, step.node));
            let [children, open, closed] = self.lists(search, step, presenter.labeler);
            writeln!(
                out,
                "\n{}",
                tr!(
                    lang,
                    "Step {number}: take {label} [{scores}]",
                    "第 {number} 步：取出 {label} [{scores}]"
                )
            )?;
            writeln!(
                out,
                "  {}  {children}\n  OPEN      {open}\n  CLOSED    {closed}",
                lang.pick("children", "子节点  ")
            )?;
        }
        writeln!(out)?;
        self.cut_notice(trace)
            .map_or(Ok(()), |notice| writeln!(out, "{notice} (--limit N)"))?;
        writeln!(out, "{}", self.result(trace))?;
        if let Some(path) = &trace.solution {
            writeln!(
                out,
                "{}",
                presenter.chain(
                    presenter.labeler,
                    &path.iter().map(|node| node.state).collect::<Vec<_>>()
                )
            )?;
        }
        Ok(())
    }

    pub fn steps_table(
        &'a self,
        search: Search,
        trace: &'a Trace,
        labeler: Labeler<'a>,
    ) -> Table<'a> {
        let columns = [
            "step",
            "depth_limit",
            "state",
            "g",
            "h",
            "f",
            "children",
            "open",
            "closed",
        ];
        Table::new("steps", columns, move |sink| {
            trace
                .steps
                .iter()
                .zip(1_usize..)
                .try_for_each(|(step, number)| {
                    let (node, label) = (
                        step.node,
                        labeler.label(self.presenter.graph.state(step.node.state)),
                    );
                    let mut row = vec![
                        number.into(),
                        step.depth_limit.map(u64::from).into(),
                        label.into(),
                        node.g.into(),
                    ];
                    row.extend(
                        [node.h, search.f(node)].map(|value| {
                            search.is_informed().then_some(Cell::Number(value)).into()
                        }),
                    );
                    row.extend(self.lists(search, step, labeler).map(Cell::from));
                    sink(
                        &row,
                        if step.outcome == Outcome::Goal {
                            Mark::Good
                        } else {
                            Mark::Plain
                        },
                    )
                })
        })
    }

    pub fn json(&self, search: Search, trace: &Trace) -> Value {
        let entry = |node: &Node| json!({ "state": self.presenter.label(node.state), "g": node.g, "h": search.is_informed().then_some(node.h), "f": search.f(*node) });
        let step = |step: &Step| {
            let child = |(node, fate): &(Node, Fate)| json!({ "state": self.presenter.label(node.state), "fate": fate_names(*fate)[0] });
            let mut value = entry(&step.node);
            value["depth_limit"] = step.depth_limit.into();
            value["children"] = step.children.iter().map(child).collect();
            for (name, (nodes, count)) in [("open", &step.open), ("closed", &step.closed)] {
                value[name] = nodes.iter().map(entry).collect();
                value[format!("{name}_size")] = (*count).into();
            }
            value
        };
        let goal = trace.solution.as_ref().and_then(|path| path.last());
        json!({
            "search": Search::NAMES.iter().find(|(_, known)| *known == search).map(|(name, _)| name),
            "length": goal.map(|goal| goal.depth),
            "cost": goal.map(|goal| goal.g),
            "states": trace.solution.iter().flatten().map(|node| self.presenter.label(node.state)).collect::<Vec<_>>(),
            "expanded": trace.expanded,
            "generated": trace.generated,
            "largest_open": trace.largest_open,
            "step_count": trace.step_count,
            "cut": self.cut_notice(trace).is_some(),
            "steps": trace.steps.iter().map(step).collect::<Vec<_>>(),
        })
    }

    /// A row for each search. `in_words` gives the headings and names that people read.
    pub fn comparison(&self, in_words: bool) -> Result<Table<'static>> {
        let lang = self.presenter.lang;
        let mut rows = Vec::new();
        for &(key, search) in Search::NAMES {
            let mut row = vec![Cell::from(if in_words {
                search_name(search, lang)
            } else {
                key
            })];
            match self.run(search, Recording::default()) {
                Ok(trace) => {
                    let goal = trace.solution.as_ref().and_then(|path| path.last());
                    let missing = || Cell::from(in_words.then_some(lang.pick("none", "无解")));
                    row.extend(
                        [
                            goal.map(|goal| u64::from(goal.depth)),
                            goal.map(|goal| goal.g),
                        ]
                        .map(|value| value.map_or_else(missing, Cell::from)),
                    );
                    row.extend([
                        trace.expanded.into(),
                        trace.generated.into(),
                        trace.largest_open.into(),
                    ]);
                }
                Err(error) if error.kind() == ErrorKind::Limit => {
                    self.presenter.notify(format!("{key}: {error}"));
                    row.resize(6, in_words.then_some(lang.pick("gave up", "未完成")).into());
                }
                Err(error) => return Err(error),
            }
            rows.push((row, Mark::Plain));
        }
        let columns = match in_words {
            true => lang.pick(
                [
                    "Search",
                    "Length",
                    "Cost",
                    "Expanded",
                    "Generated",
                    "Largest OPEN",
                ],
                [
                    "搜索算法",
                    "步数",
                    "代价",
                    "扩展节点数",
                    "生成节点数",
                    "OPEN 表最大长度",
                ],
            ),
            false => [
                "search",
                "length",
                "cost",
                "expanded",
                "generated",
                "largest_open",
            ],
        };
        Ok(Table::held("searches", columns, rows))
    }
}
