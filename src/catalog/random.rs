//! The puzzle `random`. It is made as a user's graph is, so it stands here and not in `builtin`.

use super::roads::Map;
use super::user_graph::UserGraph;
use crate::builtin::heuristic::Formula;
use crate::builtin::{Builtin, parameter};
use crate::error::Result;
use crate::import::graph::value::{Edge, ParsedGraph, Way};
use crate::puzzle::{OwnedPuzzle, Settings, text};

/// For the nodes between S and G. I and O would be taken for digits.
const LETTERS: &str = "ABCDEFHJKLMNPQRTUV";

pub const ENTRY: Builtin = Builtin {
    name: "random",
    aliases: &[],
    title: ["Random graph", "随机图"],
    parameters: &[
        parameter(
            "seed",
            "1",
            "which graph; a seed always gives the same one",
            "图的编号；同一个种子总是得到同一个图",
        )
        .label("Number of the graph (seed)", "图的编号（种子）"),
        parameter("nodes", "8", "nodes, from 5 to 20", "节点数，5 到 20")
            .label("Nodes (5 to 20)", "节点数（5 到 20）"),
    ],
    // In the order of `Map::estimates`.
    heuristics: &[
        Formula::admissible("consistent", "estimates that are consistent", "一致的估计值"),
        Formula::new(
            "inconsistent",
            "admissible ones, with which A* must reopen a node",
            "可采纳但不一致的估计值，A* 必须重新扩展某个节点",
        ),
        Formula::new(
            "inadmissible",
            "one is too high, so that A* misses the cheapest path",
            "有一个估计值过高，A* 找不到代价最小的路径",
        ),
    ],
    named_by: &["seed"],
    lab_asks: &[],
    build,
};

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let seed = settings.number("seed", 1, 0..=i64::MAX)?;
    let nodes = settings.number("nodes", 8, 5..=20)? as usize;
    let (chosen, _) = Formula::read(settings, ENTRY.heuristics)?;
    let kind = ENTRY.heuristics.iter().position(|&kind| kind == chosen);
    let mut map = Map::new(seed as u64, nodes);

    let mut graph = ParsedGraph {
        title: Some(text!("Random graph, seed {seed}", "随机图（种子 {seed}）")),
        start: Some(0),
        ..ParsedGraph::default()
    };
    let names: Vec<_> = format!("S{}G", &LETTERS[..nodes - 2]).chars().collect();
    for (node, name) in names.iter().enumerate() {
        graph.node(&name.to_string(), 0)?;
        let place = &mut graph.nodes[node];
        place.h = Some(map.estimates[kind.unwrap_or(0)][node] as f64);
        place.position = Some(map.places[node].map(|length| length as f64));
        place.is_goal = node + 1 == nodes;
    }
    // So each node's neighbours come in the order of the alphabet, which a sheet can state.
    map.roads.sort_by_key(|road| {
        let [one, other] = road.ends.map(|end| names[end]);
        (one.min(other), one.max(other))
    });
    for road in map.roads {
        let edge = Edge::new(road.ends[0], road.ends[1], Way::Both, 0);
        graph.add(Edge { cost: Some(road.cost as f64), ..edge })?;
    }
    Ok(Box::new(UserGraph::new(&mut graph, ENTRY.name)?.with_parameters(settings)))
}
