//! The states, solutions and words of the page for the browser.

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::Presenter;
use crate::analysis::PathOrder;
use crate::error::Result;
use crate::graph::StateId;
use crate::model::{Diagram, Explorer};
use crate::puzzle::{Status, tr};

/// A graph of at most this many states can be played whole, whatever part of it is drawn.
const PLAYABLE_WHOLE: usize = 2_000;
/// Bounds on the page's size: the states of all listed solutions, and all moves.
const MOST_SOLUTIONS: usize = 100;
const MOST_SOLUTION_STATES: usize = 10_000;
const MOST_MOVES: usize = 60_000;

/// Each name, in English and in Chinese. `#` stands for a number or a phrase.
const WORDS: &[[&str; 3]] = &[
    ["find", "Find a state", "查找状态"],
    ["notFound", "No such state on this page", "本页没有这个状态"],
    ["hideUnsafe", "Hide unsafe states", "隐藏不安全状态"],
    ["save", "Save SVG", "保存为 SVG"],
    ["zoomIn", "Zoom in", "放大"],
    ["zoomOut", "Zoom out", "缩小"],
    ["fit", "Fit", "全图"],
    [
        "graph",
        "State graph. Arrow keys pan; + and − zoom; 0 fits",
        "状态空间图。方向键平移，+ 和 − 缩放，0 显示全图",
    ],
    ["watch", "Solutions", "查看解"],
    ["playYourself", "Play it yourself", "自己试试"],
    ["back", "Back", "上一步"],
    ["next", "Next", "下一步"],
    ["play", "Play", "播放"],
    ["pause", "Pause", "暂停"],
    ["undo", "Undo", "撤销"],
    ["hint", "Hint", "提示"],
    ["restart", "Restart", "重新开始"],
    ["start", "start", "初始状态"],
    ["goal", "goal", "目标状态"],
    ["safe", "safe", "安全状态"],
    ["unsafe", "unsafe", "不安全状态"],
    ["moves", "Moves from here", "可用的操作"],
    ["distance", "To the goal: #", "到目标：#"],
    ["noWay", "no way there", "无法到达"],
    ["step", "Step #", "第 # 步"],
    ["made", "Moves made: #.", "已走 # 步。"],
    [
        "madeAtCost",
        "Moves made: #, at a cost of #.",
        "已走 # 步，代价 #。",
    ],
    ["won", "Solved!", "成功！"],
    ["best", "Nothing is better.", "这是最优解。"],
    ["notBest", "The best takes #.", "最优解只需 #。"],
    [
        "deadEnd",
        "No move is left. Undo, or restart.",
        "无路可走了，请撤销或重新开始。",
    ],
    [
        "youAreHere",
        "You are here. Choose a move.",
        "你就在这里，请选择下一步。",
    ],
    [
        "tooFar",
        "No single move leads from # to #.",
        "从 # 不能一步到达 #。",
    ],
    [
        "lost",
        "Unsafe: #. Undo that move.",
        "不安全：#。请撤销这一步。",
    ],
    ["try", "Try: #", "试试：#"],
    [
        "stuck",
        "The goal cannot be reached from here.",
        "从这里无法到达目标。",
    ],
    [
        "beyond",
        "The moves from here are not on this page.",
        "本页不含这个状态之后的操作。",
    ],
    ["offFigure", "Not in this figure", "图中未画出"],
    [
        "unreachable",
        "The start cannot reach this state.",
        "这个状态从初始状态不可达。",
    ],
];

/// The states on the page, numbered as they are met.
#[derive(Default)]
struct Roster {
    ids: Vec<StateId>,
    index_of: FxHashMap<StateId, usize>,
}

impl Roster {
    fn index(&mut self, id: StateId) -> usize {
        *self.index_of.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() - 1
        })
    }
}

impl Presenter<'_> {
    fn described(&self, state: &[u64], status: Status) -> Value {
        json!({
            "label": self.labeler.label(state),
            "values": self.puzzle.schema().fields.iter().map(|info| info.symbol(state)).collect::<Vec<_>>().join(","),
            "goal": status == Status::Goal,
            "reason": (status == Status::Unsafe).then(|| self.puzzle.unsafe_reason(state, self.lang)),
            "fields": self.state_in_words(state),
            "distance": null,
            "moves": [],
        })
    }

    /// `highlight` is the rank of the path that the diagrams mark.
    pub fn explorer(&self, diagrams: &[&Diagram], highlight: usize) -> Result<Explorer> {
        let (lang, graph) = (self.lang, self.graph);
        let mut roster = Roster::default();
        roster.index(StateId::START);
        // The dots of a map cannot be tapped.
        let nodes = |diagram: &&'_ Diagram| {
            if diagram.layout == crate::model::Layout::Map {
                0
            } else {
                diagram.graph.node_count()
            }
        };
        for node in diagrams
            .iter()
            .flat_map(|diagram| diagram.graph.node_weights().take(nodes(diagram)))
        {
            node.state
                .iter()
                .for_each(|&id| _ = roster.index(StateId(id)));
        }
        if graph.state_count() <= PLAYABLE_WHOLE {
            graph.ids().for_each(|id| _ = roster.index(id));
        }
        let (mut solutions, mut listed_states, mut is_cut) = (Vec::new(), 0, false);
        for (path, rank) in self
            .analysis
            .simple_paths(PathOrder::ShortestFirst, None)
            .zip(1..)
        {
            listed_states += path.states().len();
            is_cut = rank > MOST_SOLUTIONS.max(highlight) || listed_states > MOST_SOLUTION_STATES;
            if is_cut {
                break;
            }
            let extent = self.extent(path.length(), path.cost());
            let best = if Some(path.cost()) == self.analysis.shortest_cost() {
                lang.pick(", optimal", "，最优")
            } else {
                ""
            };
            let states: Vec<_> = path.states().iter().map(|&id| roster.index(id)).collect();
            solutions.push(json!({ "name": format!("{rank}. {extent}{best}"), "states": states }));
        }
        let count = solutions.len();
        let note = match (count, is_cut) {
            (0, false) => self.no_solution(),
            (0, true) => tr!(
                lang,
                "The solutions are too long for this page",
                "解太长，本页没有收录"
            ),
            (_, true) => tr!(
                lang,
                "Only the first {count} solutions are listed",
                "只列出前 {count} 个解"
            ),
            (_, false) => String::new(),
        };

        // The states that only a move leads to are shown, but their own moves are left out.
        let (playable, mut room, mut states) = (roster.ids.len(), MOST_MOVES, Vec::new());
        while let Some(&id) = roster.ids.get(states.len()) {
            let needed = graph.edges.edge_range(id.0).len();
            let mut moves = Value::Null;
            if needed == 0 || (states.len() < playable && needed <= room) {
                room -= needed;
                let one = |step| json!({ "words": self.with_cost(self.move_description(&step), step.cost), "action": step.action.0.to_string(), "cost": self.amount(step.cost).json(), "to": roster.index(step.to) });
                moves = graph.transitions(id)?.into_iter().map(one).collect();
            }
            let mut state = self.described(graph.state(id), graph.status(id));
            state["distance"] = self
                .analysis
                .distance_to_goal(id)
                .map(|cost| self.amount(cost).json())
                .into();
            state["moves"] = moves;
            states.push(state);
        }
        let mut figures = Vec::new();
        let mut apart = FxHashMap::default();
        for diagram in diagrams {
            let mut shown = Vec::new();
            for node in diagram.graph.node_weights().take(nodes(diagram)) {
                if node.state.is_none()
                    && !node.state_words.is_empty()
                    && !apart.contains_key(&node.state_words)
                {
                    let mut state = self.described(
                        &node.state_words,
                        graph.options.status(self.puzzle, &node.state_words)?,
                    );
                    state["isApart"] = true.into();
                    apart.insert(&node.state_words, states.len());
                    states.push(state);
                }
                shown.push(
                    node.state
                        .map(|id| roster.index(StateId(id)))
                        .or(apart.get(&node.state_words).copied()),
                );
            }
            let arrows = diagram
                .graph
                .edge_references()
                .filter(|_| !shown.is_empty());
            let edges: Vec<_> = arrows
                .map(|edge| {
                    json!([
                        edge.source().index(),
                        edge.target().index(),
                        edge.weight()
                            .actions
                            .iter()
                            .map(u64::to_string)
                            .collect::<Vec<_>>()
                    ])
                })
                .collect();
            figures.push(json!({ "nodes": shown, "edges": edges }));
        }
        let chosen = highlight.clamp(1, count.max(1)) - 1;
        Ok(Explorer {
            language: lang.pick("en", "zh-CN"),
            words: WORDS
                .iter()
                .map(|&[name, en, zh]| (name, lang.pick(en, zh)))
                .collect(),
            data: json!({ "states": states, "figures": figures, "solutions": solutions, "chosen": chosen, "hasCosts": self.has_costs(), "note": note }),
            scenes: roster
                .ids
                .iter()
                .map_while(|&id| self.puzzle.art().scene(graph.state(id), lang))
                .collect(),
            theme: diagrams[0].theme,
        })
    }
}
