//! A search marked on the state graph or the maze itself.

use std::collections::BTreeMap;

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::Tracer;
use super::frames::Stage;
use super::moment::{Moment, first_round};
use crate::error::{ErrorKind, Result, invalid, over_limit};
use crate::message::{option_at, say};
use crate::model::{Diagram, Emphasis, Inset, Kind, Layout, Node, Sample, Standing, Visits};
use crate::named::Named;
use crate::present::diagram::{self, maze};
use crate::present::{DiagramOptions, Presenter, View, fit};
use crate::puzzle::{State, tr};
use crate::search::{Prune, Recording, Round, Search, Trace};

/// The most numbers that a node shows, and a cell.
const TURNS_IN_A_NODE: usize = 4;
const TURNS_IN_A_CELL: usize = 2;
/// The most rows or columns of a maze whose cells have numbers: alone, and beside others.
const NUMBERED_ALONE: usize = 50;
const NUMBERED_BESIDE_OTHERS: usize = 10;

/// At most `most` of them, with their commas, and a sign if there are more.
fn listed(turns: &[usize], most: usize) -> Vec<String> {
    let entry = |(turn, count)| match count {
        _ if count == turns.len() => format!("{turn}"),
        _ if count == most => format!("{turn},…"),
        _ => format!("{turn},"),
    };
    turns.iter().zip(1..=most).map(entry).collect()
}

/// Writes its numbers before whatever else the node says under its label.
fn number(node: &mut Node, turns: &[usize]) {
    let numbers = format!("#{}", listed(turns, TURNS_IN_A_NODE).concat());
    match &mut node.inset {
        Inset::None => node.inset = Inset::Text(numbers),
        Inset::Text(text) if text.trim().is_empty() => *text = numbers,
        Inset::Text(text) => *text = format!("{numbers}  {text}"),
        Inset::Scene(_) => node.label += &format!("  {numbers}"),
    }
}

/// The graph or the maze, with no search on it yet.
pub(super) struct Ground<'a> {
    tracer: &'a Tracer<'a>,
    /// On the whole graph, unless a maze is drawn.
    presenter: Presenter<'a>,
    pub diagram: Diagram,
    options: DiagramOptions,
    /// Whether there is room for the order of expansion.
    is_numbered: bool,
}

impl Ground<'_> {
    pub fn marked(&self, moment: Moment, shows_taken: bool) -> Result<Diagram> {
        let (trace, mut diagram) = (moment.trace, self.diagram.clone());
        let nodes = self.diagram.graph.node_weights();
        let indices: FxHashMap<&State, usize> =
            nodes.map(|node| &node.state_words[..]).zip(0..).collect();
        let walls = self.diagram.maze.as_ref().map(|maze| &maze.walls);
        let cell = |state: &State| maze::cell(&self.presenter, state);
        let index_of = |state: &State| match walls {
            Some(walls) => Some(cell(state)[0] * walls.columns + cell(state)[1]),
            None => indices.get(state).copied(),
        };
        let count = walls.map_or(diagram.graph.node_count(), |walls| walls.is_wall.len());
        let mut standings = vec![Standing::Unseen; count];
        // Each one's numbers in the order.
        let mut turns = BTreeMap::<usize, Vec<usize>>::new();
        let path: Vec<_> = moment.solution().iter().map(|&node| trace.state(node)).collect();
        for (state, turn) in moment.order().zip(1..) {
            let Some(index) = index_of(state) else { continue };
            if path.last() != Some(&state) {
                standings[index] = Standing::Forgotten;
            }
            if self.is_numbered {
                let turns = turns.entry(index).or_default();
                turns.extend((turns.len() <= TURNS_IN_A_NODE).then_some(turn));
            }
        }
        let index_of = |&node| index_of(trace.state(node));
        for index in moment.closed().iter().filter_map(index_of) {
            standings[index] = Standing::Closed;
        }
        for index in moment.open().iter().filter_map(index_of) {
            standings[index] = match standings[index] {
                Standing::Closed | Standing::OpenAndClosed => Standing::OpenAndClosed,
                _ => Standing::Open,
            };
        }
        if shows_taken && let Some(index) = moment.step().and_then(|step| index_of(&step.node)) {
            standings[index] = Standing::Taken;
        }
        if let Some(maze) = &mut diagram.maze {
            let lines = turns.iter().map(|(&index, turns)| (index, listed(turns, TURNS_IN_A_CELL)));
            maze.visits = Visits { standings, numbers: self.is_numbered.then(|| lines.collect()) };
            maze.path = path.into_iter().map(cell).collect();
            return Ok(diagram);
        }
        for (index, node) in diagram.graph.node_weights_mut().enumerate() {
            node.look.standing = standings[index];
            if path.contains(&&node.state_words[..]) {
                node.look.emphasis = Emphasis::Marked;
            }
            if let Some(turns) = turns.get(&index) {
                number(node, turns);
            }
        }
        self.mark_moves(&mut diagram, moment)?;
        Ok(diagram)
    }

    /// Each arrow of the solution points its way, and names the move that is made.
    fn mark_moves(&self, diagram: &mut Diagram, moment: Moment) -> Result<()> {
        let presenter = &self.presenter;
        let mut moves = FxHashMap::default();
        for pair in moment.solution().windows(2) {
            let id = |node| presenter.analysis.id_of(moment.trace.state(node));
            if let (Some(from), Some(to)) = (id(pair[0]), id(pair[1])) {
                // Of parallel moves, its cost tells which.
                let mut steps = presenter.graph.transitions(from)?.into_iter();
                let made = steps.find(|step| step.to == to && step.cost == pair[1].g - pair[0].g);
                moves.extend(made.map(|step| ((Some(from.0), Some(to.0), step.action.0), step)));
            }
        }
        let graph = &self.diagram.graph;
        diagram.graph.clear_edges();
        for edge in graph.edge_references() {
            let (mut ends, mut arrow) = ((edge.source(), edge.target()), edge.weight().clone());
            let ways = [ends, (ends.1, ends.0)].into_iter().zip(&arrow.actions);
            let made: Vec<_> = ways
                .filter_map(|((from, to), &action)| {
                    Some(((from, to), moves.get(&(graph[from].state, graph[to].state, action))?))
                })
                .collect();
            if let [(way, step)] = made[..] {
                (ends, arrow.two_way) = (way, false);
                arrow.label = diagram::step_label(presenter, step, self.options.labels);
            }
            if !made.is_empty() {
                arrow.look.emphasis = Emphasis::Marked;
            }
            diagram.graph.add_edge(ends.0, ends.1, arrow);
        }
        Ok(())
    }

    /// Adds these marks, and the notes on the numbers, to a legend. `last` is the round shown, unless that varies.
    pub fn explain(
        &self,
        diagram: &mut Diagram,
        marks: Vec<(Sample, String)>,
        search: Search,
        last: Option<Round>,
    ) {
        if !self.options.legend {
            return;
        }
        let (tracer, is_maze) = (self.tracer, diagram.maze.is_some());
        let mut legend = diagram.legend.clone();
        // The solution may have taken the only arrows of some kind.
        legend.marks.retain(|&(sample, _)| {
            matches!(sample, Sample::Node(_)) || diagram.has_arrow_like(sample)
        });
        for (mut sample, meaning) in marks {
            let (Sample::Node(look) | Sample::Arrow { look, .. }) = &mut sample;
            look.is_among_numbers = is_maze && self.is_numbered;
            legend.marks.push((sample, meaning));
        }
        let (lang, notes) = (tracer.lang, &mut legend.notes);
        if self.is_numbered {
            let sign = if is_maze { lang.pick("Numbers", "数字") } else { "#" };
            notes.push(tracer.order_note(search, sign, last));
        } else {
            notes.push(tr!(
                lang,
                "The cells are too small for their numbers",
                "格子太小，未标出扩展顺序"
            ));
            if let Some(limit) = last.and_then(|round| tracer.round_limit(round)) {
                notes.push(tr!(
                    lang,
                    "The last round is shown, with {limit}",
                    "图中是最后一轮（{limit}）"
                ));
            }
        }
        diagram.legend = legend;
    }
}

/// Tells how a search stood at its end, if it is run again.
pub(super) fn end_of(whole: Trace) -> Recording {
    Recording::after(whole.step_count..=whole.step_count)
}

impl<'a> Tracer<'a> {
    /// For one search or, without one, for all side by side.
    /// A maze is drawn as itself if it `may_be_maze`, and the options allow it.
    pub(super) fn ground(
        &'a self,
        search: Option<Search>,
        options: &DiagramOptions,
        may_be_maze: bool,
    ) -> Result<Ground<'a>> {
        if matches!(options.layout, Layout::Map | Layout::Chart) {
            let error = invalid!(
                "{layout} cannot show a search",
                "{layout} 不能显示搜索过程",
                layout = option_at("layout", options.layout.name())
            );
            return Err(error.about("layout"));
        }
        let options =
            DiagramOptions { highlight: 0, view: View::All, depth: None, ..options.clone() };
        let mut presenter = self.presenter.clone();
        let maze = if may_be_maze { maze::maze(&presenter, &options, false)? } else { None };
        let tree = say!(
            "draw the search's tree with {on}",
            "可以改画搜索树：{on}",
            on = option_at("on", "tree")
        );
        let mut diagram = match maze {
            Some(maze) => maze,
            None if presenter.graph.state_count() > options.max_nodes => {
                return Err(over_limit!(
                    "the graph has more nodes than {max_nodes}",
                    "图中的节点数超过了 {max_nodes}",
                    max_nodes = option_at("max-nodes", options.max_nodes)
                )
                .remedy(tree));
            }
            None => {
                presenter.analysis = self.problem.analysis()?;
                presenter.graph = presenter.analysis.graph();
                fit::diagram(&presenter, &options).map_err(|error| match error.kind() {
                    ErrorKind::Limit => error.remedy(tree),
                    _ => error,
                })?
            }
        };
        if let Some(search) = search {
            diagram.title = options.title.clone().unwrap_or_else(|| self.title(search));
        }
        let most = search.map_or(NUMBERED_BESIDE_OTHERS, |_| NUMBERED_ALONE);
        let walls = diagram.maze.as_ref().map(|maze| &maze.walls);
        Ok(Ground {
            tracer: self,
            presenter,
            is_numbered: walls.is_none_or(|walls| walls.rows.max(walls.columns) <= most),
            diagram,
            options,
        })
    }

    /// The search as it ended.
    pub fn on_graph(
        &'a self,
        search: Search,
        options: &DiagramOptions,
        may_be_maze: bool,
    ) -> Result<Diagram> {
        let ground = self.ground(Some(search), options, may_be_maze)?;
        let trace = &self.run(search, end_of(self.totals(search)?))?;
        let mut diagram = ground.marked(Moment::new(trace, trace.step_count), false)?;
        diagram.subtitle = self.result(trace);
        let all = [Standing::Open, Standing::Closed, Standing::OpenAndClosed, Standing::Forgotten];
        let shown = all.into_iter().filter(|standing| match &diagram.maze {
            Some(maze) => maze.visits.standings.contains(standing),
            None => diagram.graph.node_weights().any(|node| node.look.standing == *standing),
        });
        let marks = self.legend_marks(search, shown, trace.goal().is_some());
        ground.explain(&mut diagram, marks, search, Some(first_round(trace)));
        Ok(diagram)
    }

    /// The graph or the maze, for the steps of this search. Every node has the same room for
    /// numbers, so that its size does not tell whether it will get any.
    pub fn graph_stage(&'a self, whole: &'a Trace, options: &DiagramOptions) -> Result<Stage<'a>> {
        let search = whole.search;
        let ground = self.ground(Some(search), options, true)?;
        let (mut longest, mut most_turns) = (1, 1);
        for round in whole.order.chunk_by(|_, next| next.depth > 0) {
            let mut counts = FxHashMap::default();
            for &node in round {
                let count = counts.entry(whole.state(node)).or_insert(0);
                *count += 1;
                most_turns = most_turns.max(*count);
            }
            longest = longest.max(round.len());
        }
        if whole.is_order_cut {
            (longest, most_turns) = (whole.step_count as usize, TURNS_IN_A_NODE + 1);
        }
        let mut plan = ground.diagram.clone();
        for node in plan.graph.node_weights_mut().filter(|node| node.look.kind == Kind::Safe) {
            number(node, &vec![longest; most_turns]);
        }
        let mut standings = vec![Standing::Taken, Standing::Open, Standing::Closed];
        let may_repeat = self.conventions.prune_in(search) != Prune::Generated;
        standings.extend(may_repeat.then_some(Standing::OpenAndClosed));
        standings.extend(search.keeps_only_its_path().then_some(Standing::Forgotten));
        ground.explain(&mut plan, self.legend_marks(search, standings, false), search, None);
        let (nodes, edges) = (0..plan.graph.node_count(), 0..plan.graph.edge_count());
        let paint = move |moment: Moment| {
            Ok((ground.marked(moment, true)?, nodes.clone().collect(), edges.clone().collect()))
        };
        Ok(Stage { tracer: self, whole, plan, paint: Box::new(paint) })
    }
}
