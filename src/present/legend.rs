//! Legends. They explain only the marks that a diagram uses.

use petgraph::Direction::Incoming;

use super::{DiagramOptions, Labels, Presenter, View};
use crate::graph::StateGraph;
use crate::graph::{StateId, Transition};
use crate::model::{Diagram, Emphasis, Kind, Look, Sample};
use crate::puzzle::Lang;
use crate::puzzle::tr;

/// The start, the goal, and the kinds of state.
pub(super) fn node_marks(lang: Lang, diagram: &Diagram, faded: &str) -> Vec<(Sample, String)> {
    let plain = Look::default();
    let uses =
        |test: &dyn Fn(Look) -> bool| diagram.graph.node_weights().any(|node| test(node.look));
    // A plain box needs no words, except beside those of unsafe states.
    let has_unsafe = uses(&|look| look.kind == Kind::Unsafe);
    let kind = |kind, meaning: &str| {
        (
            uses(&|look| match kind {
                Kind::Safe => has_unsafe && look == plain,
                _ => look.kind == kind,
            }),
            Look { kind, ..plain },
            meaning.to_owned(),
        )
    };
    let marks = [
        (true, Look { is_start: true, ..plain }, tr!(lang, "start", "初始状态")),
        (
            uses(&|look| look.is_goal),
            Look { is_goal: true, ..plain },
            tr!(lang, "goal", "目标状态"),
        ),
        kind(Kind::Safe, lang.pick("safe state", "安全状态")),
        kind(Kind::Unsafe, lang.pick("unsafe state", "不安全状态")),
        kind(Kind::Faded, faded),
    ];
    marks
        .into_iter()
        .filter(|mark| mark.0)
        .map(|(_, look, meaning)| (Sample::Node(look), meaning))
        .collect()
}

pub(crate) fn key_notes(presenter: &Presenter, labels: Labels) -> Vec<String> {
    let lang = presenter.lang;
    let mut notes = Vec::new();
    if !presenter.puzzle.schema().is_just_a_name()
        || presenter.labeler.notation() == crate::puzzle::Notation::Number
    {
        notes.push(presenter.state_key());
    }
    let names_moves = labels == Labels::Moves && presenter.puzzle.art().names_moves();
    if let Some(key) = presenter.puzzle.lesson().move_key(lang).filter(|_| names_moves) {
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
pub(super) fn undoing(
    graph: &StateGraph,
    lang: Lang,
    steps: &[Transition],
    options: &DiagramOptions,
) -> Option<String> {
    let can_be_undone = |step: &Transition| {
        let edges = &graph.edges;
        edges
            .edge_range(step.to.0)
            .any(|edge| edges.targets[edge] == step.from.0 && edges.cost(edge) == step.cost)
    };
    let numbers = |wanted: bool| {
        steps
            .iter()
            .zip(1..)
            .filter(|(step, _)| can_be_undone(step) == wanted)
            .map(|(_, number): (_, usize)| number.to_string())
            .collect::<Vec<_>>()
    };
    let (yes, no) = (numbers(true), numbers(false));
    if options.highlight == 0
        || !options.merge_arrows
        || !matches!(options.view, View::All | View::Solutions)
        || !graph.is_whole
        || yes.is_empty()
    {
        return None;
    }
    let list = |numbers: &[String]| {
        let (noun, numbers) = (
            if numbers.len() == 1 { "step" } else { "steps" },
            lang.pick(lang.list(numbers), numbers.join("、")),
        );
        tr!(lang, "{noun} {numbers}", "第 {numbers} 步")
    };
    let path = match options.highlight {
        1 => tr!(lang, "The optimal path", "最优解"),
        rank => tr!(lang, "Solution {rank}", "第 {rank} 个解"),
    };
    Some(match (yes.len(), no.len()) {
        (_, 0) => tr!(lang, "{path} is reversible", "{path}的各步均可逆"),
        (_, 1..=6) if no.len() < yes.len() => {
            let steps = list(&no);
            tr!(lang, "{path} is reversible, except {steps}", "{path}除{steps}外各步均可逆")
        }
        (1..=6, _) => {
            let steps = list(&yes);
            tr!(lang, "{path} is reversible only at {steps}", "{path}中只有{steps}可逆")
        }
        (count, _) => {
            tr!(lang, "{path} has {count} reversible moves", "{path}中有 {count} 步可逆")
        }
    })
}

pub(super) fn with_storyboard_legend(
    presenter: &Presenter,
    mut diagram: Diagram,
    options: &DiagramOptions,
) -> Diagram {
    if options.legend {
        diagram.legend.notes.push(presenter.state_key());
    }
    diagram
}

pub(super) fn with_legend(
    presenter: &Presenter,
    mut diagram: Diagram,
    options: &DiagramOptions,
    kinds: Vec<(Sample, String)>,
    undoing: Option<String>,
) -> Diagram {
    if !options.legend {
        return diagram;
    }
    let (lang, graph, rank) = (presenter.lang, &diagram.graph, options.highlight);
    let mut marks =
        node_marks(presenter.lang, &diagram, lang.pick("unreachable state", "不可达状态"));
    let marked = marked_name(presenter.lang, rank);
    let shortest = if rank == 1 {
        tr!(lang, "other shortest path", "其他最短路径")
    } else {
        tr!(lang, "shortest path", "最短路径")
    };
    for (kind, emphasis, meaning) in [
        (Kind::Safe, Emphasis::Marked, marked),
        (Kind::Safe, Emphasis::Shortest, shortest),
        (Kind::More, Emphasis::Plain, tr!(lang, "branch cut off", "未画出的分支")),
    ] {
        if let Some(edge) = graph
            .edge_weights()
            .find(|edge| edge.look.kind == kind && edge.look.emphasis == emphasis)
        {
            marks.push((Sample::Arrow { look: edge.look, two_way: false }, meaning));
        }
    }
    marks.extend(kinds);
    let reversible = Sample::Arrow { look: Look::default(), two_way: true };
    if !diagram.is_undirected && diagram.has_arrow_like(reversible) {
        marks.push((reversible, tr!(lang, "reversible move", "可逆操作")));
    }
    let has_labels = graph.edge_weights().any(|edge| !edge.label.is_empty());
    let mut notes = key_notes(presenter, if has_labels { options.labels } else { Labels::None });
    let start = presenter.graph.state(StateId::START);
    if !options.pictures && presenter.estimate_shown(start).is_some() {
        notes.push(tr!(lang, "h: the estimated cost to a goal", "h：到目标的估计代价"));
    }
    let has_path = graph.edge_weights().any(|edge| edge.look.emphasis == Emphasis::Marked);
    notes.extend(undoing.filter(|_| has_path && !diagram.is_undirected));
    let mut states: Vec<_> = graph.node_weights().filter_map(|node| node.state).collect();
    states.sort_unstable();
    if states.windows(2).any(|pair| pair[0] == pair[1]) {
        notes.push(tr!(lang, "Unsafe states may repeat", "不安全状态可能重复画出"));
    }
    // The mark of an unreachable state is only for the safe ones.
    if graph.externals(Incoming).any(|node| graph[node].look.kind == Kind::Unsafe) {
        notes.push(tr!(lang, "A state that stands alone is unreachable", "孤立的状态不可达"));
    }
    diagram.legend = crate::model::Legend { marks, notes };
    diagram
}
