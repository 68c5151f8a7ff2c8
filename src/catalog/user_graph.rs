//! The puzzle that a user's settled graph becomes.

use rustc_hash::FxHashSet;

use super::scale::{ROOT_PLACES, Scale};
use crate::error::{Result, invalid, over_limit};
use crate::import::graph::numbers::{MOST_PLACES, places};
use crate::import::graph::settle::ends::{self, OpenEnds};
use crate::import::graph::value::{Node, ParsedGraph};
use crate::message::say;
use crate::puzzle::{
    Action, Art, Choice, Field, Goal, Heuristic, Lang, Lesson, Moves, Puzzle, Schema, Settings,
    State, Status, Text, text, tr,
};
use crate::text::closed_up;

#[derive(Clone)]
struct Road {
    to: usize,
    cost: u32,
    label: Option<String>,
}

/// A state is a node, and an [`Action`] the place of a road among those out of it.
#[derive(Clone)]
pub struct UserGraph {
    pub stem: String,
    title: Text,
    schema: Schema,
    node: Field,
    nodes: Vec<Node>,
    roads: Vec<Vec<Road>>,
    /// To the file's own goals. Empty where there are none.
    estimates: Vec<i64>,
    has_straight_lines: bool,
    scale: Scale,
    names_moves: bool,
    start: usize,
    pub open_ends: OpenEnds,
}

fn scale(graph: &ParsedGraph) -> Scale {
    let costs = || graph.edges.iter().map(|edge| edge.cost.unwrap_or(1.0));
    let estimates = || graph.nodes.iter().filter_map(|node| node.h);
    let of_roots = graph.has_straight_lines.then_some(ROOT_PLACES);
    let needed = costs().chain(estimates()).map(places).chain(of_roots).max().unwrap_or(0);
    let has_estimates = graph.has_straight_lines || estimates().next().is_some();
    Scale::new(needed, costs().fold(0.0, f64::max), has_estimates)
}

/// In whole numbers, so that it is never rounded up, and an exact length stays exact.
fn straight_line(ends: [&Node; 2], scale: Scale) -> Option<i64> {
    let finest = 10_u32.pow(MOST_PLACES);
    let [from, to] = [ends[0].position?, ends[1].position?]
        .map(|at| at.map(|length| (length * f64::from(finest)).round() as i128));
    let square = (from[0] - to[0]).pow(2) + (from[1] - to[1]).pow(2);
    Some(square.isqrt() as i64 / i64::from(finest / scale.one()))
}

fn estimates(graph: &ParsedGraph, scale: Scale) -> Result<Vec<i64>> {
    let goals: Vec<_> = graph.nodes.iter().filter(|node| node.is_goal).collect();
    let one = |node: &Node| match node.h.map(|h| scale.units(h, f64::floor)) {
        _ if graph.has_straight_lines && node.position.is_some() => {
            Ok(goals.iter().filter_map(|goal| straight_line([node, goal], scale)).min())
        }
        None if node.is_goal && !graph.has_straight_lines => Ok(Some(0)),
        // No search ranks it.
        None if node.unsafe_reason.is_some() => Ok(Some(0)),
        None => Err(invalid!("{} has no estimate", "{} 没有估计值 h", node.name)
            .remedy(say!("give one for every node, or for none", "请给每个节点都写上，或都不写"))),
        Some(h) if h.abs() < 1e18 => Ok(Some(h as i64)),
        Some(_) => {
            Err(over_limit!("the estimate of {} is too large", "{} 的估计值太大", node.name))
        }
    };
    let nodes = graph.nodes.iter().filter(|_| scale.has_estimates);
    nodes
        .filter_map(|node| one(node).map_err(|error| error.at(graph.place(node.row))).transpose())
        .collect()
}

fn roads(graph: &ParsedGraph, scale: Scale) -> Result<Vec<Vec<Road>>> {
    let (mut roads, mut seen) = (vec![Vec::new(); graph.nodes.len()], FxHashSet::default());
    for edge in &graph.edges {
        let cost = scale
            .cost(edge.cost.unwrap_or(1.0))
            .map_err(|error| error.at(graph.place(edge.row)))?;
        let ways = [(edge.from, edge.to), (edge.to, edge.from)];
        for (from, to) in ways.into_iter().take(1 + usize::from(edge.is_two_way())) {
            // A road that is listed from both its ends is one road.
            if seen.insert((from, to, cost, &edge.label)) || graph.is_own {
                roads[from].push(Road { to, cost, label: edge.label.clone() });
            }
        }
    }
    Ok(roads)
}

impl UserGraph {
    /// What it had to round is added to the graph's details.
    pub fn new(graph: &mut ParsedGraph, stem: &str) -> Result<Self> {
        if graph.nodes.is_empty() {
            return Err(invalid!("{} holds no graph", "{} 中没有图", graph.file));
        }
        let (open_ends, scale) = (ends::settle(graph), scale(graph));
        graph.details.extend(scale.rounding());
        let mut schema = Schema::new();
        let choices = graph.nodes.iter().map(|node| Choice::plain(&node.name)).collect();
        let node = schema.named_choice("node", text!("node", "节点"), choices);
        schema.names = Some(std::mem::take(&mut graph.index_of));
        Ok(Self {
            stem: stem.to_owned(),
            title: graph.title.take().unwrap_or_else(|| stem.into()),
            schema,
            node,
            estimates: estimates(graph, scale)?,
            roads: roads(graph, scale)?,
            has_straight_lines: graph.has_straight_lines,
            scale,
            names_moves: graph.edges.iter().any(|edge| edge.label.is_some()),
            start: graph.start.unwrap_or(0),
            open_ends,
            nodes: graph.nodes.clone(),
        })
    }

    /// Records what a graph that was generated was made from.
    pub fn with_parameters(mut self, settings: &Settings) -> Self {
        self.schema.parameters = settings.resolved.clone();
        self
    }

    fn index(&self, state: &State) -> usize {
        self.node.get(state) as usize
    }

    fn road(&self, from: &State, action: Action) -> &Road {
        &self.roads[self.index(from)][action.0 as usize]
    }

    fn ends(&self, from: &State, action: Action) -> [&str; 2] {
        [self.index(from), self.road(from, action).to].map(|end| self.nodes[end].name.as_str())
    }
}

impl Puzzle for UserGraph {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[self.start as i64])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        for (road, index) in self.roads[self.index(state)].iter().zip(0..) {
            let mut next = state.to_vec();
            self.node.set(&mut next, road.to as i64);
            moves.add_to(Action(index), road.cost, &next)?;
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(match self.nodes[self.index(state)] {
            Node { unsafe_reason: Some(_), .. } => Status::Unsafe,
            Node { is_goal: true, .. } => Status::Goal,
            _ => Status::Safe,
        })
    }

    fn move_label(&self, from: &State, action: Action, _lang: Lang) -> String {
        self.road(from, action).label.clone().unwrap_or_else(|| self.ends(from, action).join("→"))
    }

    fn title(&self, lang: Lang) -> String {
        self.title.get(lang).to_owned()
    }

    fn unsafe_reason(&self, state: &State, _lang: Lang) -> String {
        self.nodes[self.index(state)].unsafe_reason.clone().unwrap_or_default()
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        let [here, there] = self.ends(from, action);
        self.road(from, action).label.clone().unwrap_or_else(|| {
            let words = tr!(lang, "from {here} to {there}", "从 {here} 到 {there}");
            closed_up(words, [here, there].into_iter())
        })
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        self.estimate_shown(&self.start(), goal)?;
        let description = if self.has_straight_lines {
            text!("the straight line to the nearest goal", "到最近终点的直线距离")
        } else {
            text!("the table of estimates", "给定的估计值表")
        };
        let goal = goal.cloned();
        Some(Heuristic::new(description, move |state| {
            Ok(self.estimate_shown(state, goal.as_ref()).unwrap_or(0))
        }))
    }

    fn cost_scale(&self) -> u64 {
        self.scale.one().into()
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}

impl Lesson for UserGraph {
    fn has_goal(&self) -> bool {
        self.open_ends.goal.is_none()
    }

    fn statement(&self, _own_goal: bool, lang: Lang) -> Option<String> {
        let nodes = self.nodes.len();
        let edges: usize = self.roads.iter().map(Vec::len).sum();
        Some(tr!(
            lang,
            "The task is to find the cheapest path from the start to a goal, in a graph of {nodes} nodes and {edges} directed edges.",
            "给定一个有 {nodes} 个节点、{edges} 条有向边的图，求从起点到终点代价最小的路径。"
        ))
    }

    fn former_fields(&self, state: &State) -> &[(String, serde_json::Value)] {
        &self.nodes[self.index(state)].fields
    }

    fn other_names(&self, from: &State, action: Action) -> Vec<String> {
        vec![self.ends(from, action)[1].to_owned()]
    }
}

impl Art for UserGraph {
    fn names_moves(&self) -> bool {
        self.names_moves
    }

    fn is_undirected(&self) -> bool {
        let ways: FxHashSet<_> = (self.roads.iter().enumerate())
            .flat_map(|(from, roads)| {
                roads.iter().map(move |road| (from, road.to, road.cost, &road.label))
            })
            .collect();
        ways.iter().all(|&(from, to, cost, label)| ways.contains(&(to, from, cost, label)))
    }

    fn estimate_shown(&self, state: &State, goal: Option<&Goal>) -> Option<i64> {
        let Some(goal) = goal.filter(|_| self.has_straight_lines) else {
            return self.estimates.get(self.index(state)).copied();
        };
        let node = |state: &State| &self.nodes[self.index(state)];
        goal.each()
            .filter_map(|goal| straight_line([node(state), node(&goal.state)], self.scale))
            .min()
    }

    fn position(&self, state: &State) -> Option<[f64; 2]> {
        self.nodes[self.index(state)].position
    }
}
