//! The true graph, with the differences marked.

use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::{Bfs, EdgeRef, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{diagram_verdict, end_reason, reason};

use crate::error::{Result, over_limit};
use crate::graph::StateId;
use crate::marking::diagram::{Differences, is_unsafe};
use crate::message::say;
use crate::model::{Diagram, Edge, Flaw, Inset, Kind, Layout, Legend, Look, Node};
use crate::present::{DiagramOptions, Labels, Presenter, UnsafeStates, diagram, legend};
use crate::puzzle::{State, Status, tr};

fn flawed(flaw: Flaw) -> Look {
    Look { flaw: Some(flaw), ..Look::PLAIN }
}

/// An unreadable diagram gets the true graph alone.
pub fn marked_diagram(
    presenter: &Presenter,
    judged: &Result<Differences>,
    asked: &DiagramOptions,
) -> Result<Diagram> {
    let most = asked.max_nodes;
    let extra = judged.as_ref().map_or(0, |found| found.extra_states.len());
    if presenter.graph.state_count() - presenter.graph.unsafe_count() + extra > most {
        return Err(over_limit!(
            "the figure would have more than {most} states",
            "图中的状态将多于 {most} 个"
        )
        .remedy(say!("write a table instead", "请改为输出表格")));
    }
    let options = DiagramOptions {
        unsafe_states: UnsafeStates::Hide,
        highlight: 0,
        max_nodes: most,
        theme: asked.theme,
        legend: asked.legend,
        ..DiagramOptions::default()
    };
    let mut diagram = diagram::unadvised_diagram(presenter, &options)?;
    let ([_, name], reason) = diagram_verdict(presenter, judged);
    diagram.subtitle =
        tr!(presenter.lang, "The diagram is {name}: {reason}", "状态图{name}：{reason}");
    if let Ok(found) = judged {
        mark_missing(presenter, &mut diagram, found)?;
        add_extra(presenter, &mut diagram, found);
    }
    // A line without heads would not tell which way a flaw goes.
    diagram.is_undirected &= diagram.graph.edge_weights().all(|edge| edge.two_way);
    if options.legend {
        diagram.legend = flaw_legend(
            presenter,
            &diagram,
            judged.as_ref().is_ok_and(|found| !found.wrong_ends.is_empty()),
        );
    }
    Ok(diagram)
}

fn mark_missing(presenter: &Presenter, diagram: &mut Diagram, found: &Differences) -> Result<()> {
    let graph = &mut diagram.graph;
    let id = |node: &Node| StateId(node.state.unwrap_or_default());
    let missing: FxHashSet<_> = found.missing_states.iter().collect();
    for node in graph.node_weights_mut() {
        node.inset = Inset::None;
        if missing.contains(&id(node)) {
            node.look.flaw = Some(Flaw::Missing);
            if node.look.is_start {
                node.inset = Inset::Text(tr!(presenter.lang, "start", "初始状态"));
            }
        } else if !found.drawn_states.contains(&id(node)) {
            node.look.kind = Kind::Faded;
        }
    }
    let missing: FxHashSet<_> = found.missing_moves.iter().collect();
    let look = |ends: [StateId; 2]| match missing.contains(&ends) {
        true => flawed(Flaw::Missing),
        false if found.drawn_moves.contains(&ends) => Look::PLAIN,
        false => Look::of(Kind::Faded),
    };
    for index in graph.edge_indices() {
        let (source, target) = graph.edge_endpoints(index).unwrap_or_default();
        let [from, to] = [source, target].map(|end| id(&graph[end]));
        let (forth, back) = (look([from, to]), look([to, from]));
        if !graph[index].two_way || forth == back {
            graph[index].look = forth;
        } else if forth.flaw.or(back.flaw).is_some() {
            let one_way = |from, to, look| -> Result<Edge> {
                let step = presenter.graph.transition(from, to)?;
                let label = diagram::step_label(presenter, &step, Labels::Moves);
                Ok(Edge { label, look, ..Edge::default() })
            };
            graph[index] = one_way(from, to, forth)?;
            if back.kind != Kind::Faded {
                graph.add_edge(target, source, one_way(to, from, back)?);
            }
        }
    }
    Ok(())
}

fn add_extra(presenter: &Presenter, diagram: &mut Diagram, found: &Differences) {
    let graph = &mut diagram.graph;
    let nodes = graph.node_indices();
    let mut index_of: FxHashMap<_, _> =
        nodes.map(|index| (graph[index].state_words.clone(), index)).collect();
    let mut node_of = |state: &State, graph: &mut petgraph::Graph<Node, Edge>| {
        *index_of.entry(state.to_vec()).or_insert_with(|| {
            let status =
                if is_unsafe(presenter.analysis, state) { Status::Unsafe } else { Status::Safe };
            graph.add_node(diagram::node(presenter, state, status, false))
        })
    };
    for (state, excess) in &found.extra_states {
        let index = node_of(state, graph);
        graph[index].look = flawed(Flaw::Extra);
        graph[index].inset = Inset::Text(reason(Some(*excess), presenter.lang)[1].to_owned());
    }
    for &(id, end) in &found.wrong_ends {
        let index = node_of(presenter.graph.state(id), graph);
        graph[index].look = flawed(Flaw::Extra);
        graph[index].inset = Inset::Text(end_reason(end, presenter.lang)[1].to_owned());
    }
    let mut one_way = FxHashMap::<_, EdgeIndex>::default();
    for extra in &found.extra_moves {
        let [from, to] = [&extra.from, &extra.to].map(|end| node_of(end, graph));
        if from == to {
            graph[from].inset = Inset::Text(tr!(presenter.lang, "extra loop", "多余的自环"));
        } else if let Some(&forth) = one_way.get(&(to, from)) {
            graph[forth].two_way = true;
        } else {
            let edge = Edge { look: flawed(Flaw::Extra), ..Edge::default() };
            one_way.insert((from, to), graph.add_edge(from, to, edge));
        }
    }
    // The true moves into the unsafe states that are shown.
    let mut moves = Vec::from_iter(&found.drawn_moves);
    moves.retain(|&&[_, to]| presenter.graph.status(to) == Status::Unsafe);
    moves.sort_unstable();
    for ends in moves {
        if let [Some(&from), Some(&to)] = ends.map(|end| index_of.get(presenter.graph.state(end))) {
            graph.add_edge(from, to, Edge::default());
        }
    }
    // Rows have no place for a node with arrows that none leads to from the start.
    let reached: FxHashSet<_> = Bfs::new(&*graph, NodeIndex::new(0)).iter(&*graph).collect();
    if graph.edge_references().any(|edge| !reached.contains(&edge.source())) {
        diagram.layout = Layout::Free;
    }
}

fn flaw_legend(presenter: &Presenter, diagram: &Diagram, has_wrong_ends: bool) -> Legend {
    let lang = presenter.lang;
    let optional = lang.pick("not drawn, and need not be", "未画出，可以不画");
    let mut legend = legend::of_nodes(lang, diagram, optional);
    for (flaw, name) in
        [(Flaw::Missing, lang.pick("missing", "缺少")), (Flaw::Extra, lang.pick("extra", "多余"))]
    {
        if diagram.has_node(|look| look.flaw == Some(flaw)) {
            let name = if has_wrong_ends && flaw == Flaw::Extra {
                lang.pick("wrong", "有误")
            } else {
                name
            };
            legend.add_node(flawed(flaw), tr!(lang, "{name} state", "{name}的状态"));
        }
        if diagram.graph.edge_weights().any(|edge| edge.look.flaw == Some(flaw)) {
            legend.add_arrow(flawed(flaw), tr!(lang, "{name} move", "{name}的转移"));
        }
    }
    legend.notes = legend::key_notes(presenter, Labels::Moves);
    if presenter.graph.unsafe_count() > 0 {
        legend.notes.push(tr!(
            lang,
            "An unsafe state is shown only where it is part of a mistake",
            "不安全状态只在与错误有关时画出"
        ));
    }
    legend
}
