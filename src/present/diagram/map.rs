//! A large graph as a map.

use std::collections::BTreeSet;

use super::Builder;
use crate::error::{Result, over_limit};
use crate::graph::StateId;
use crate::message::{Message, option_at};
use crate::model::{Diagram, Edge, Look, Node, Shades};
use crate::present::{Presenter, legend};
use crate::puzzle::{Status, tr};

pub const MOST_MAP_STATES: usize = 200_000;
/// Of more goals than this, only the one that ends the marked path has a ring.
const MOST_RINGS: usize = 40;

pub(super) fn map(builder: Builder) -> Result<Diagram> {
    let Builder { presenter, options, selection, path, mut diagram, .. } = builder;
    let Presenter { graph, lang, .. } = *presenter;
    let count = selection.states.len();
    if count > MOST_MAP_STATES {
        return Err(over_limit!(
            "a map holds {MOST_MAP_STATES} states, and there are {count}",
            "概览图最多容纳 {MOST_MAP_STATES} 个状态，而这里有 {count} 个"
        )
        .remedy(Message::try_one_of([option_at("layout", "chart"), option_at("depth", "N")])));
    }
    let tells = options.highlight > 0;
    let path = if tells { path } else { &[] };
    let ids = selection.states.iter().map(|&(id, _)| id);
    let is_goal = |&id: &StateId| graph.status(id) == Status::Goal;
    let rings_all = ids.clone().filter(is_goal).count() <= MOST_RINGS;
    let mut node_of = vec![None; graph.state_count()];
    for &(id, level) in &selection.states {
        let is_goal = is_goal(&id) && (rings_all || path.last() == Some(&id));
        let look = Look { is_start: id == StateId::START, is_goal, ..Look::PLAIN };
        let ideal = presenter.puzzle.art().ideal_place(graph.state(id));
        let node = Node { look, level, state: Some(id.0), ideal, ..Node::default() };
        node_of[id.index()] = Some(diagram.graph.add_node(node));
    }
    for (id, from) in ids.clone().zip(diagram.graph.node_indices()) {
        for to in graph.successors(id) {
            let two_way = graph.successors(to).any(|back| back == id);
            if let Some(target) = node_of[to.index()].filter(|_| !two_way || id < to) {
                diagram.graph.add_edge(from, target, Edge { two_way, ..Edge::default() });
            }
        }
    }
    let distance = |id| presenter.analysis.distance_to_goal(id).filter(|_| tells && graph.is_whole);
    let furthest = ids.clone().filter_map(distance).max();
    let share = |distance: u64| distance as f64 / furthest.unwrap_or(1).max(1) as f64;
    let ticks: BTreeSet<_> = (0..=4).filter_map(|quarter| Some(furthest? * quarter / 4)).collect();
    let shades = Shades {
        caption: tr!(lang, "Distance to a goal", "到目标的距离"),
        ticks: ticks
            .into_iter()
            .map(|tick| (share(tick), presenter.amount(tick).to_string()))
            .collect(),
        shares: ids.map(|id| distance(id).map(share)).collect(),
        path: path.iter().map_while(|id| Some(node_of[id.index()]?.index())).collect(),
    };
    if options.legend {
        let mut legend = legend::of_nodes(lang, &diagram, "");
        if shades.path.len() > 1 {
            legend.add_arrow(Look::MARKED, legend::marked_name(lang, options.highlight));
        }
        if furthest.is_some() && shades.shares.contains(&None) {
            legend.add_node(Look::PLAIN, lang.pick("no way to a goal", "无法到达目标"));
        }
        legend.notes.push(tr!(lang, "Each dot is a state", "每个点是一个状态"));
        diagram.legend = legend;
    }
    Ok(Diagram { shades: Some(shades), ..diagram })
}
