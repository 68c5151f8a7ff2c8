//! Legends. They explain only the marks that a diagram uses.

use petgraph::Direction::Incoming;

use super::{DiagramOptions, Labels, Presenter, View};
use crate::graph::Transition;
use crate::model::{Diagram, Emphasis, Kind, Legend, Look, Sample};
use crate::puzzle::{Lang, Notation, tr};

const MOST_STEPS_NAMED: usize = 6;

/// The start, the goal, and the kinds of state.
pub(super) fn of_nodes(lang: Lang, diagram: &Diagram, faded: &str) -> Legend {
    let mut legend = Legend::default();
    legend.add_node(Look::START, lang.pick("start", "初始状态"));
    if diagram.has_node(|look| look.is_goal) {
        legend.add_node(Look::GOAL, lang.pick("goal", "目标状态"));
    }
    if diagram.has_node(|look| look.kind == Kind::Unsafe) {
        // A plain box needs no words, except beside those of unsafe states.
        if diagram.has_node(|look| look == Look::PLAIN) {
            legend.add_node(Look::PLAIN, lang.pick("safe state", "安全状态"));
        }
        legend.add_node(Look::of(Kind::Unsafe), lang.pick("unsafe state", "不安全状态"));
    }
    if diagram.has_node(|look| look.kind == Kind::Faded) {
        legend.add_node(Look::of(Kind::Faded), faded);
    }
    legend
}

pub(crate) fn key_notes(presenter: &Presenter, labels: Labels) -> Vec<String> {
    let lang = presenter.lang;
    let mut notes = Vec::new();
    if !presenter.schema().is_just_a_name() || presenter.labeler.notation() == Notation::Number {
        notes.push(presenter.state_key());
    }
    let names_moves = labels == Labels::Moves && presenter.puzzle.art().names_moves();
    if let Some(key) = presenter.lesson().move_key(lang).filter(|_| names_moves) {
        notes.push(tr!(lang, "Arrow: {key}", "箭头：{key}"));
    }
    if names_moves && presenter.has_costs() {
        notes.push(tr!(lang, "In brackets: the cost", "括号内：代价"));
    } else if labels == Labels::Costs || (labels == Labels::Moves && presenter.has_costs()) {
        notes.push(if presenter.is_given_graph() {
            tr!(lang, "Beside an edge: its cost", "边旁的数字：代价")
        } else {
            tr!(lang, "Arrow: the cost", "箭头：代价")
        });
    }
    notes
}

pub(super) fn marked_name(lang: Lang, rank: usize) -> String {
    match rank {
        1 => tr!(lang, "optimal path", "最优解"),
        _ => tr!(lang, "solution {rank}", "第 {rank} 个解"),
    }
}

/// Which moves of the marked path can be taken back, since its arrows do not show it.
fn undoing(presenter: &Presenter, steps: &[Transition], rank: usize) -> Option<String> {
    let (lang, edges) = (presenter.lang, &presenter.graph.edges);
    let (mut yes, mut no) = (Vec::new(), Vec::new());
    for (step, number) in steps.iter().zip(1..) {
        let is_back = |edge| edges.targets[edge] == step.from.0 && edges.cost(edge) == step.cost;
        let numbers = if edges.edge_range(step.to.0).any(is_back) { &mut yes } else { &mut no };
        numbers.push(number.to_string());
    }
    let has_exceptions = no.len() < yes.len();
    let named = if has_exceptions { no } else { yes };
    let noun = if named.len() == 1 { "step" } else { "steps" };
    let numbers = presenter.few(named, MOST_STEPS_NAMED);
    let path = match rank {
        1 => tr!(lang, "The optimal path", "最优解"),
        _ => tr!(lang, "Solution {rank}", "第 {rank} 个解"),
    };
    Some(match (has_exceptions, &numbers[..]) {
        (false, "") => return None,
        (true, "") => tr!(lang, "{path} is reversible", "{path}的各步均可逆"),
        (true, _) => tr!(
            lang,
            "{path} is reversible, except {noun} {numbers}",
            "{path}除第 {numbers} 步外各步均可逆"
        ),
        (false, _) => tr!(
            lang,
            "{path} is reversible only at {noun} {numbers}",
            "{path}中只有第 {numbers} 步可逆"
        ),
    })
}

/// `kinds` are the kinds of move that have hues, and `steps` those of the marked path.
pub(super) fn of_graph(
    presenter: &Presenter,
    diagram: &Diagram,
    options: &DiagramOptions,
    kinds: Vec<(Sample, String)>,
    steps: &[Transition],
) -> Legend {
    let (lang, graph, rank) = (presenter.lang, &diagram.graph, options.highlight);
    let mut legend = of_nodes(lang, diagram, lang.pick("unreachable state", "不可达状态"));
    let has_arrow = |look| graph.edge_weights().any(|edge| edge.look == look);
    let shortest = match rank {
        1 => tr!(lang, "other shortest path", "其他最短路径"),
        _ => tr!(lang, "shortest path", "最短路径"),
    };
    for (look, meaning) in [
        (Look::MARKED, marked_name(lang, rank)),
        (Look { emphasis: Emphasis::Shortest, ..Look::PLAIN }, shortest),
        (Look::of(Kind::More), tr!(lang, "branch cut off", "未画出的分支")),
    ] {
        if has_arrow(look) {
            legend.add_arrow(look, meaning);
        }
    }
    legend.marks.extend(kinds);
    let reversible = Sample::Arrow { look: Look::PLAIN, two_way: true };
    if !diagram.is_undirected && diagram.has_arrow_like(reversible) {
        legend.marks.push((reversible, tr!(lang, "reversible move", "可逆操作")));
    }
    let has_labels = graph.edge_weights().any(|edge| !edge.label.is_empty());
    let mut notes = key_notes(presenter, if has_labels { options.labels } else { Labels::None });
    if !options.pictures && presenter.estimate_shown(presenter.start()).is_some() {
        notes.push(tr!(lang, "h: the estimated cost to a goal", "h：到目标的估计代价"));
    }
    let hides_ways_back = options.merge_arrows
        && !diagram.is_undirected
        && matches!(options.view, View::All | View::Solutions);
    if hides_ways_back && presenter.graph.is_whole && has_arrow(Look::MARKED) {
        notes.extend(undoing(presenter, steps, rank));
    }
    if diagram.repeats_a_state() {
        notes.push(tr!(lang, "Unsafe states may repeat", "不安全状态可能重复画出"));
    }
    // The mark of an unreachable state is only for the safe ones.
    if graph.externals(Incoming).any(|node| graph[node].look.kind == Kind::Unsafe) {
        notes.push(tr!(lang, "A state that stands alone is unreachable", "孤立的状态不可达"));
    }
    Legend { notes, ..legend }
}
