//! A search's tree as a diagram, numbered in the order of expansion.

use rustc_hash::{FxHashMap, FxHashSet};

use super::DiagramOptions;
use super::trace::{Tracer, scores, search_name};
use crate::analysis::trace::{Fate, Node, Outcome, Search, Trace};
use crate::error::{Error, Result};
use crate::graph::StateId;
use crate::model::{self, Diagram, Edge, Emphasis, Inset, Kind, Look, Sample};
use crate::puzzle::tr;

impl Tracer<'_> {
    /// `trace` must hold the steps of one round only.
    pub fn tree(&self, search: Search, trace: &Trace, options: &DiagramOptions) -> Result<Diagram> {
        let (presenter, graph, lang) = (self.presenter, self.presenter.graph, self.presenter.lang);
        let count = 1 + trace
            .steps
            .iter()
            .map(|step| step.children.len())
            .sum::<usize>();
        if count > options.max_nodes {
            let most = options.max_nodes;
            return Err(Error::limit(format!(
                "the search tree has {count} nodes, more than --max-nodes {most}; draw fewer steps with --limit N"
            )));
        }
        let on_solution: FxHashSet<_> = trace
            .solution
            .iter()
            .flatten()
            .map(|node| node.number)
            .collect();
        let taken = trace
            .steps
            .iter()
            .filter(|step| step.outcome != Outcome::AtDepthLimit);
        let turn_of: FxHashMap<_, _> = taken.map(|step| step.node.number).zip(1..).collect();
        let drawn = |node: Node, fate: Fate| {
            let mut drawn = presenter.node(
                graph.state(node.state),
                graph.status(node.state),
                options.pictures,
            );
            if fate == Fate::Repeated {
                drawn.look = Look {
                    kind: Kind::Faded,
                    ..Look::default()
                };
            } else if fate != Fate::Unsafe {
                drawn.look.is_start = node.depth == 0;
                drawn.look.emphasis = if on_solution.contains(&node.number) {
                    Emphasis::Marked
                } else {
                    Emphasis::Plain
                };
                let turn = turn_of
                    .get(&node.number)
                    .map(|turn: &u32| format!("#{turn}"));
                let has_scores = search.is_informed() || search == Search::UniformCost;
                let note: Vec<_> = turn
                    .into_iter()
                    .chain(has_scores.then(|| scores(search, node)))
                    .collect();
                match drawn.inset {
                    _ if note.is_empty() => {}
                    Inset::None => drawn.inset = Inset::Text(note.join(" ")),
                    _ => drawn.label = format!("{}  {}", drawn.label, note.join(" ")),
                }
            }
            model::Node {
                level: node.depth as usize,
                ..drawn
            }
        };
        let mut diagram = presenter.blank_diagram(options);
        if options.title.is_none() {
            diagram.title = format!(
                "{}{}{}",
                diagram.title,
                lang.pick(": ", "："),
                search_name(search, lang)
            );
        }
        diagram.subtitle = [Some(self.result(trace)), self.cut_notice(trace)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n");
        let root = trace.steps.first().map_or_else(
            || {
                presenter.node(
                    graph.state(StateId::START),
                    graph.status(StateId::START),
                    false,
                )
            },
            |step| drawn(step.node, Fate::Kept),
        );
        let mut index_of = FxHashMap::from_iter([(0, diagram.graph.add_node(root))]);
        for step in &trace.steps {
            for (&(child, fate), transition) in step
                .children
                .iter()
                .zip(graph.transitions(step.node.state)?)
            {
                let node = drawn(child, fate);
                let look = Look {
                    kind: node.look.kind,
                    emphasis: node.look.emphasis,
                    ..Look::default()
                };
                let index = diagram.graph.add_node(node);
                if look.kind == Kind::Safe {
                    index_of.insert(child.number, index);
                }
                let label = presenter.with_cost(presenter.move_label(&transition), transition.cost);
                diagram.graph.add_edge(
                    index_of[&step.node.number],
                    index,
                    Edge {
                        label,
                        two_way: false,
                        look,
                    },
                );
            }
        }
        if options.legend {
            diagram.legend.marks =
                presenter.node_marks(&diagram, lang.pick("repeated state", "重复状态"));
            let arrow = Sample::Arrow {
                look: Look {
                    emphasis: Emphasis::Marked,
                    ..Look::default()
                },
                two_way: false,
            };
            diagram.legend.marks.extend(
                trace
                    .solution
                    .is_some()
                    .then(|| (arrow, tr!(lang, "solution found", "找到的解"))),
            );
            diagram.legend.notes = presenter.key_notes();
            diagram.legend.notes.push(
                match trace.steps.first().and_then(|step| step.depth_limit) {
                    Some(limit) => tr!(
                        lang,
                        "#: the order of expansion in the last round, with depth limit {limit}",
                        "#：最后一轮（深度界限 {limit}）中的扩展顺序"
                    ),
                    None => tr!(lang, "#: the order of expansion", "#：扩展顺序"),
                },
            );
        }
        Ok(diagram)
    }
}
