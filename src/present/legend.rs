//! Legends. They explain only the marks that a diagram uses.

use petgraph::Direction::Incoming;

use super::{DiagramOptions, Presenter};
use crate::model::{Diagram, Emphasis, Kind, Look, Sample};
use crate::puzzle::tr;

impl Presenter<'_> {
    /// The start, the goal, and the kinds of state.
    pub(super) fn node_marks(&self, diagram: &Diagram, faded: &str) -> Vec<(Sample, String)> {
        let (lang, plain) = (self.lang, Look::default());
        let uses =
            |test: &dyn Fn(Look) -> bool| diagram.graph.node_weights().any(|node| test(node.look));
        let kind = |kind, meaning: &str| {
            (
                uses(&|look| look.kind == kind && (kind != Kind::Safe || look == plain)),
                Look { kind, ..plain },
                meaning.to_owned(),
            )
        };
        let has_unsafe = self.graph.unsafe_count() > 0;
        let marks = [
            (
                true,
                Look {
                    is_start: true,
                    ..plain
                },
                tr!(lang, "start", "初始状态"),
            ),
            (
                uses(&|look| look.is_goal),
                Look {
                    is_goal: true,
                    ..plain
                },
                tr!(lang, "goal", "目标状态"),
            ),
            kind(
                Kind::Safe,
                if has_unsafe {
                    lang.pick("safe state", "安全状态")
                } else {
                    lang.pick("state", "状态")
                },
            ),
            kind(Kind::Unsafe, lang.pick("unsafe state", "不安全状态")),
            kind(Kind::Faded, faded),
        ];
        marks
            .into_iter()
            .filter(|mark| mark.0)
            .map(|(_, look, meaning)| (Sample::Node(look), meaning))
            .collect()
    }

    pub(super) fn key_notes(&self) -> Vec<String> {
        let lang = self.lang;
        let mut notes = Vec::new();
        if self.puzzle.schema().names.is_none() {
            notes.push(self.state_key());
        }
        notes.extend(
            self.puzzle
                .lesson()
                .move_key(lang)
                .map(|key| tr!(lang, "Arrow: {key}", "箭头：{key}")),
        );
        if self.has_costs() && !self.puzzle.art().names_moves() {
            notes.push(tr!(lang, "Arrow: the cost", "箭头：代价"));
        } else if self.has_costs() {
            notes.push(tr!(
                lang,
                "A move's cost is in brackets",
                "括号内是该步的代价"
            ));
        }
        notes
    }

    pub(super) fn with_storyboard_legend(
        &self,
        mut diagram: Diagram,
        options: &DiagramOptions,
    ) -> Diagram {
        if options.legend {
            diagram.legend.notes.push(self.state_key());
        }
        diagram
    }

    pub(super) fn with_legend(&self, mut diagram: Diagram, options: &DiagramOptions) -> Diagram {
        if !options.legend {
            return diagram;
        }
        let (lang, graph, rank) = (self.lang, &diagram.graph, options.highlight);
        let mut marks = self.node_marks(&diagram, lang.pick("unreachable state", "不可达状态"));
        let marked = if rank == 1 {
            tr!(lang, "optimal path", "最优解")
        } else {
            tr!(lang, "solution {rank}", "第 {rank} 个解")
        };
        let shortest = if rank == 1 {
            tr!(lang, "other shortest path", "其他最短路径")
        } else {
            tr!(lang, "shortest path", "最短路径")
        };
        for (kind, emphasis, meaning) in [
            (Kind::Safe, Emphasis::Marked, marked),
            (Kind::Safe, Emphasis::Shortest, shortest),
            (
                Kind::More,
                Emphasis::Plain,
                tr!(lang, "branch cut off", "未画出的分支"),
            ),
        ] {
            let look = Look {
                kind,
                emphasis,
                ..Look::default()
            };
            if graph.edge_weights().any(|edge| edge.look == look) {
                marks.push((
                    Sample::Arrow {
                        look,
                        two_way: false,
                    },
                    meaning,
                ));
            }
        }
        if graph.edge_weights().any(|edge| edge.two_way) {
            marks.push((
                Sample::Arrow {
                    look: Look::default(),
                    two_way: true,
                },
                tr!(lang, "reversible move", "可逆操作"),
            ));
        }
        let mut notes = self.key_notes();
        let mut states: Vec<_> = graph.node_weights().filter_map(|node| node.state).collect();
        states.sort_unstable();
        if states.windows(2).any(|pair| pair[0] == pair[1]) {
            notes.push(tr!(
                lang,
                "An unsafe state is repeated beside each state that leads to it",
                "不安全状态在通向它的每个状态旁各画一次"
            ));
        }
        if graph.externals(Incoming).count() > 1 {
            notes.push(tr!(
                lang,
                "The states without arrows cannot be reached from the start",
                "没有箭头的状态从初始状态不可达"
            ));
        }
        diagram.legend = crate::model::Legend { marks, notes };
        diagram
    }
}
