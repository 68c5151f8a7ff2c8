//! Turns the chosen states and their moves into nodes and arrows.

use std::collections::VecDeque;

use petgraph::graph::{EdgeIndex, NodeIndex};
use rustc_hash::FxHashMap;

use crate::error::{Result, over_limit};
use crate::graph::{StateId, Transition};
use crate::message::{Message, option_at};
use crate::model::{Diagram, Edge, Emphasis, Inset, Kind, Look, Node};
use crate::present::selection::Selection;
use crate::present::{DiagramOptions, Presenter, View, diagram};
use crate::puzzle::tr;

/// Past this many arrows for each node allowed, a diagram is refused too.
const EDGES_PER_NODE: usize = 25;

/// Adds the nodes and edges of one view.
pub struct Builder<'a> {
    pub presenter: &'a Presenter<'a>,
    pub options: &'a DiagramOptions,
    pub selection: Selection<'a>,
    /// The states of the marked path.
    pub path: &'a [StateId],
    /// The move that it takes out of each of them.
    pub steps: FxHashMap<StateId, Transition>,
    pub diagram: Diagram,
}

impl Builder<'_> {
    fn is_on_path(&self, step: &Transition) -> bool {
        self.steps.get(&step.from) == Some(step)
    }

    /// Whether it takes back a move of the marked path, which must point one way.
    fn undoes_path(&self, step: &Transition) -> bool {
        self.options.highlight > 0
            && self
                .steps
                .get(&step.to)
                .is_some_and(|forth| forth.to == step.from && forth.cost == step.cost)
    }

    fn node(&self, id: StateId, level: usize) -> Node {
        let Presenter { graph, analysis, .. } = self.presenter;
        let mut node =
            diagram::node(self.presenter, graph.state(id), graph.status(id), self.options.pictures);
        if let (Some(h), Inset::None) =
            (self.presenter.estimate_shown(graph.state(id)), &node.inset)
        {
            node.inset = Inset::Text(format!("h = {}", self.presenter.amount(h)));
        }
        node.look.is_start = id == StateId::START;
        let is_marked = self.steps.contains_key(&id) || self.path.last() == Some(&id);
        node.look.emphasis = self.emphasis(is_marked, analysis.is_on_shortest_path(id));
        Node { state: Some(id.0), level, ..node }
    }

    fn emphasis(&self, is_marked: bool, is_shortest: bool) -> Emphasis {
        match (is_marked, is_shortest && self.presenter.graph.is_whole) {
            _ if self.options.highlight == 0 => Emphasis::Plain,
            (true, _) => Emphasis::Marked,
            (false, true) => Emphasis::Shortest,
            (false, false) => Emphasis::Plain,
        }
    }

    /// A frame for each state of the path, as far as it is shown.
    pub fn add_frames(&mut self) {
        let presenter = self.presenter;
        let mut caption = tr!(presenter.lang, "start", "初始状态");
        for &(id, level) in &self.selection.states {
            let mut frame = Node { caption: caption.clone(), ..self.node(id, level) };
            frame.look.emphasis = Emphasis::Plain;
            self.diagram.graph.add_node(frame);
            if let Some(step) = self.steps.get(&id) {
                caption = presenter.with_cost_in_words(presenter.move_description(step), step.cost);
            }
        }
    }

    fn shows(&self, step: &Transition) -> bool {
        (self.options.view != View::Path || self.is_on_path(step))
            && self.selection.shows(step.from, step.to, step.cost)
            && !(self.options.merge_arrows && self.undoes_path(step))
    }

    pub fn add_graph(&mut self) -> Result<()> {
        let mut index_of = FxHashMap::default();
        for &(id, level) in &self.selection.states {
            index_of.insert(id, self.diagram.graph.add_node(self.node(id, level)));
        }
        // By their ends and their cost, the arrows that a later move back may turn into two-headed ones.
        let mut one_way: FxHashMap<_, VecDeque<(EdgeIndex, Transition)>> = FxHashMap::default();
        for &(from, level) in &self.selection.states {
            for step in self.presenter.graph.transitions(from)? {
                let target = match index_of.get(&step.to) {
                    _ if !self.shows(&step) => continue,
                    Some(&target) => target,
                    None if Some(level) == self.options.depth => continue,
                    None => self.diagram.graph.add_node(self.node(step.to, level + 1)),
                };
                let edge = self.edge(&step);
                let waiting = one_way.get_mut(&(step.to, from, step.cost));
                if let Some((index, forth)) = waiting.and_then(VecDeque::pop_front) {
                    let label = self.two_way_label(&forth, &step);
                    let merged = &mut self.diagram.graph[index];
                    merged.look.emphasis = merged.look.emphasis.max(edge.look.emphasis);
                    (merged.label, merged.two_way) = (label, true);
                    merged.actions.push(step.action.0);
                    continue;
                }
                let may_merge = self.options.merge_arrows
                    && edge.look.kind == Kind::Safe
                    && edge.look.emphasis != Emphasis::Marked
                    && target > index_of[&from];
                let index = self.diagram.graph.add_edge(index_of[&from], target, edge);
                if may_merge {
                    one_way.entry((from, step.to, step.cost)).or_default().push_back((index, step));
                }
            }
            let most = self.options.max_nodes.saturating_mul(EDGES_PER_NODE);
            if self.diagram.graph.edge_count() > most {
                return Err(over_limit!(
                    "the diagram has more than {most} arrows",
                    "图中的箭头多于 {most} 个"
                )
                .remedy(Message::try_one_of([
                    option_at("layout", "map"),
                    option_at("view", "path"),
                ])));
            }
        }
        for &from in &self.selection.cut {
            let (look, level) = (Look::of(Kind::More), self.diagram.node(from).level + 1);
            let graph = &mut self.diagram.graph;
            let more =
                graph.add_node(Node { label: "…".to_owned(), look, level, ..Node::default() });
            graph.add_edge(NodeIndex::new(from), more, Edge { look, ..Edge::default() });
        }
        Ok(())
    }

    fn edge(&self, step: &Transition) -> Edge {
        let Presenter { graph, analysis, .. } = self.presenter;
        let is_shortest = analysis.is_shortest_move(step.from, step.to, step.cost);
        let emphasis = self.emphasis(self.is_on_path(step), is_shortest);
        let look = Look { emphasis, ..Look::of(diagram::kind(graph.status(step.to))) };
        let label = diagram::step_label(self.presenter, step, self.options.labels);
        Edge { label, two_way: false, look, actions: vec![step.action.0] }
    }

    fn two_way_label(&self, forth: &Transition, back: &Transition) -> String {
        let Presenter { graph, puzzle, lang, .. } = *self.presenter;
        let shared =
            |step: &Transition| puzzle.two_way_label(graph.state(step.from), step.action, lang);
        let (there, home) = (self.presenter.move_label(forth), self.presenter.move_label(back));
        let label = match shared(forth) {
            _ if there == home => there,
            Some(label) if shared(back).as_ref() == Some(&label) => label,
            _ => either(&there, &home),
        };
        diagram::arrow_label(self.presenter, label, forth.cost, self.options.labels)
    }
}

/// Two labels as one. Where they begin with the same words for the most part, those stand once.
fn either(there: &str, home: &str) -> String {
    let shared = there
        .rmatch_indices(' ')
        .map(|(at, _)| at + 1)
        .find(|&end| home.starts_with(&there[..end]));
    match shared.filter(|&end| 2 * end >= there.len() && !there.starts_with('(')) {
        Some(end) => format!("{}\n{} / {}", there[..end].trim_end(), &there[end..], &home[end..]),
        None => format!("{there} /\n{home}"),
    }
}
