//! Makes a diagram of the state graph: it chooses the nodes and arrows to show, and their labels
//! and legend.
//!
//! Where they stand on the page is left to `draw`.

mod builder;
mod chart;
mod coordinates;
mod kinds;
mod map;
pub(crate) mod maze;

use builder::Builder;
pub(super) use map::MOST_MAP_STATES;

use super::selection::Selection;
use super::{Labels, Presenter, UnsafeStates, View};
use crate::analysis::{Analysis, Path, PathOrder, possible};
use crate::error::{Result, invalid, over_limit};
use crate::graph::{StateGraph, Transition};
use crate::message::{Message, option_at};
use crate::model::{Diagram, Direction, Inset, Kind, Layout, Look, Node, Page, Theme};
use crate::present::legend;
use crate::puzzle::{Lang, Notation, State, Status, counted, tr};

#[derive(Clone, Debug)]
pub(crate) struct DiagramOptions {
    pub view: View,
    pub unsafe_states: UnsafeStates,
    /// Whether the user chose that, so that fitting must keep it.
    pub keeps_unsafe_states: bool,
    pub merge_arrows: bool,
    pub depth: Option<usize>,
    /// The rank of the path to mark, from 1. With 0, the figure gives no answer away.
    pub highlight: usize,
    pub unreachable: bool,
    pub pictures: bool,
    /// Whether a search tree leaves the states' labels to their pictures.
    pub bare_boards: bool,
    pub direction: Direction,
    pub keeps_direction: bool,
    pub theme: Theme,
    pub title: Option<String>,
    pub legend: bool,
    pub max_nodes: usize,
    pub layout: Layout,
    pub labels: Labels,
    pub keeps_labels: bool,
    pub page: Page,
}

impl DiagramOptions {
    pub const MAX_NODES: usize = 2_000;

    pub(super) fn select<'a>(
        &self,
        presenter: &Presenter<'a>,
        path: Option<&Path>,
    ) -> Selection<'a> {
        Selection::new(presenter.analysis, self.view, self.unsafe_states, self.depth, path)
    }

    pub(super) fn showing(&self, unsafe_states: UnsafeStates) -> Self {
        Self { unsafe_states, ..self.clone() }
    }
}

impl Default for DiagramOptions {
    fn default() -> Self {
        Self {
            view: View::All,
            unsafe_states: UnsafeStates::Leaves,
            keeps_unsafe_states: false,
            merge_arrows: true,
            depth: None,
            highlight: 1,
            unreachable: false,
            pictures: false,
            bare_boards: false,
            direction: Direction::Down,
            keeps_direction: false,
            theme: Theme::Color,
            title: None,
            legend: true,
            max_nodes: Self::MAX_NODES,
            layout: Layout::Auto,
            labels: Labels::Moves,
            keeps_labels: false,
            page: Page::A4,
        }
    }
}

/// Past a limit, it does not look for views that would do.
pub(super) fn unadvised_diagram(
    presenter: &Presenter,
    options: &DiagramOptions,
) -> Result<Diagram> {
    let path = marked_path(presenter.analysis, options.highlight)?;
    let path = path.as_ref();
    if options.layout == Layout::Grid
        && coordinates::axes(presenter).is_none()
        && !presenter.has_positions()
    {
        return Err(invalid!(
            "{layout} needs two whole-number fields, or a graph whose nodes have pos",
            "{layout} 需要两个整数分量，或节点带有 pos 的图",
            layout = option_at("layout", "grid")
        )
        .remedy(Message::try_one_of([option_at("layout", "free")]))
        .about("layout"));
    }
    let options = &options.showing(match (options.layout, options.unsafe_states) {
        (Layout::Map, _) => UnsafeStates::Hide,
        // A state has one place in a grid, and is counted once.
        (Layout::Grid | Layout::Chart, UnsafeStates::Leaves) => UnsafeStates::Once,
        (_, asked) => asked,
    });
    let selection = options.select(presenter, path);
    let subtitle = subtitle(presenter, options, path, !selection.cut.is_empty());
    let steps = path.map_or(Ok(Vec::new()), |path| presenter.analysis.steps(path))?;
    let mut builder = Builder {
        presenter,
        options,
        selection,
        path: path.map_or(&[], Path::states),
        steps: steps.iter().map(|&step| (step.from, step)).collect(),
        diagram: Diagram { subtitle, ..blank_diagram(presenter, options) },
    };
    match options.layout {
        Layout::Map => return map::map(builder),
        Layout::Chart => return chart::chart(builder),
        _ => {}
    }
    let unreachable = unreachable_nodes(presenter, options, builder.selection.node_count())?;
    if options.pictures && options.view == View::Path && path.is_some() {
        builder.add_frames();
        builder.diagram.legend.notes.extend(options.legend.then(|| presenter.state_key()));
        return Ok(Diagram { is_storyboard: true, ..builder.diagram });
    }
    builder.add_graph()?;
    let mut diagram = builder.diagram;
    diagram.is_given_graph = presenter.is_given_graph();
    diagram.is_undirected = options.merge_arrows && presenter.puzzle.art().is_undirected();
    unreachable.into_iter().for_each(|node| _ = diagram.graph.add_node(node));
    let kinds = match options.labels {
        Labels::Moves => Vec::new(),
        _ => kinds::colour_kinds(presenter, &mut diagram),
    };
    if !diagram.repeats_a_state() {
        diagram.axes = coordinates::axes(presenter);
        diagram.has_positions = presenter.has_positions();
    }
    if options.legend {
        diagram.legend = legend::of_graph(presenter, &diagram, options, kinds, &steps);
    }
    Ok(diagram)
}

pub(super) fn unreachable_count(graph: &StateGraph) -> usize {
    possible::census(graph)
        .map_or(0, |census| (census.possible as usize).saturating_sub(graph.state_count()))
}

/// Fails if, with `others`, they are more than the diagram may hold.
fn unreachable_nodes(
    presenter: &Presenter,
    options: &DiagramOptions,
    others: usize,
) -> Result<Vec<Node>> {
    let all =
        if options.unreachable { possible::unreachable(presenter.graph)? } else { Vec::new() };
    let shown = all.iter().zip(presenter.graph.state_count()..).filter(|((_, status), _)| {
        *status != Status::Unsafe || options.unsafe_states != UnsafeStates::Hide
    });
    let count = others + shown.clone().count();
    if count > options.max_nodes {
        return Err(over_limit!(
            "the diagram has {count} nodes, more than {max_nodes}",
            "图中有 {count} 个节点，超过了 {max_nodes}",
            max_nodes = option_at("max-nodes", options.max_nodes)
        ));
    }
    let node = |((state, status), number): (&(Vec<u64>, Status), usize)| {
        let mut node = node(presenter, state, *status, options.pictures);
        if *status != Status::Unsafe {
            node.look.kind = Kind::Faded;
        }
        if presenter.labeler.notation() == Notation::Number {
            node.label = format!("S{number}");
        }
        node
    };
    Ok(shown.map(node).collect())
}

pub(super) fn blank_diagram(presenter: &Presenter, options: &DiagramOptions) -> Diagram {
    Diagram {
        title: options.title.clone().unwrap_or_else(|| presenter.title()),
        direction: options.direction,
        may_turn: options.page == Page::Slide && !options.keeps_direction,
        theme: options.theme,
        has_pictures: options.pictures,
        layout: options.layout,
        page: options.page,
        is_numbered: presenter.labeler.notation() == Notation::Number,
        ..Diagram::default()
    }
}

pub(crate) fn marked_path(analysis: &Analysis, rank: usize) -> Result<Option<Path>> {
    if rank <= 1 {
        return Ok(analysis.optimal_path());
    }
    let mut paths = analysis.simple_paths(PathOrder::ShortestFirst, None);
    let passed = (1..rank).take_while(|_| paths.advance().is_some()).count();
    let missing = || {
        let paths = counted(passed, "simple path", "simple paths");
        invalid!("this puzzle has {paths}", "本题只有 {passed} 条简单路径")
            .context(option_at("highlight", rank))
            .about("highlight")
    };
    paths.next().map(Some).ok_or_else(missing)
}

fn subtitle(
    presenter: &Presenter,
    options: &DiagramOptions,
    path: Option<&Path>,
    is_cut: bool,
) -> String {
    let Presenter { graph, analysis, lang, .. } = *presenter;
    let (states, bad, rank) = (graph.state_count(), graph.unsafe_count(), options.highlight);
    let mut parts = Vec::new();
    let hides_unsafe = hides_unsafe(graph, options);
    let counts = options.view == View::All && graph.is_whole && (path.is_some() || rank == 0);
    if counts {
        let all = counted(states, "state", "states");
        parts.push(match bad {
            0 => tr!(lang, "{all}", "共 {states} 个状态"),
            _ if hides_unsafe => tr!(
                lang,
                "{all} ({bad} unsafe, not shown)",
                "共 {states} 个状态（{bad} 个不安全，未画出）"
            ),
            _ => {
                tr!(lang, "{all}, {bad} of them unsafe", "共 {states} 个状态，其中 {bad} 个不安全")
            }
        });
    }
    let is_hopeless =
        || graph.is_whole || graph.options.is_hopeless(presenter.puzzle, presenter.start());
    parts.extend(match (path.map(|path| presenter.extent(path.length(), path.cost())), rank) {
        (_, 0) => None,
        (Some(extent), 1) => Some(tr!(lang, "Optimal solution: {extent}", "最优解：{extent}")),
        (Some(extent), _) => {
            Some(tr!(lang, "Solution {rank}: {extent}", "第 {rank} 个解：{extent}"))
        }
        (None, _) => (analysis.has_goal() && is_hopeless()).then(|| presenter.no_solution()),
    });
    if let (true, Some(depth)) = (is_cut, options.depth) {
        parts.push(tr!(lang, "Shown to depth {depth}", "只画到深度 {depth}"));
    }
    let is_chart = options.layout == Layout::Chart;
    parts.push(match options.view {
        // A drawing of paths shows what it holds, but bars do not.
        View::Shortest if is_chart => {
            tr!(lang, "Only shortest paths counted", "只统计最短路径上的状态")
        }
        View::Path if is_chart => tr!(lang, "Only one solution counted", "只统计一个解上的状态"),
        View::Solutions if graph.ids().any(|id| analysis.is_dead_end(id)) => {
            if hides_unsafe {
                tr!(lang, "Dead ends and unsafe states not shown", "死路和不安全状态未画出")
            } else {
                tr!(lang, "Dead ends not shown", "死路未画出")
            }
        }
        _ if hides_unsafe && !(counts && bad > 0) => {
            tr!(lang, "Unsafe states not shown", "不安全状态未画出")
        }
        _ => String::new(),
    });
    sentences(lang, parts)
}

fn sentences(lang: Lang, mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join(lang.pick(". ", "；"))
}

/// One path alone is not taken for the graph, so it hides nothing.
fn hides_unsafe(graph: &StateGraph, options: &DiagramOptions) -> bool {
    let leaves_out = match options.view {
        View::All => options.unsafe_states == UnsafeStates::Hide,
        View::Solutions | View::Shortest => true,
        View::Path => false,
    };
    let has_illegal = || possible::census(graph).is_some_and(|all| all.legal < all.possible);
    leaves_out && (graph.unsafe_count() > 0 || (options.unreachable && has_illegal()))
}

fn kind(status: Status) -> Kind {
    if status == Status::Unsafe { Kind::Unsafe } else { Kind::Safe }
}

pub(super) fn node(presenter: &Presenter, state: &State, status: Status, pictures: bool) -> Node {
    let Presenter { puzzle, lang, .. } = *presenter;
    let in_words = || {
        let line = |(name, value)| tr!(lang, "{name}: {value}", "{name}：{value}");
        Inset::Text(
            Vec::from_iter(presenter.state_in_words(state).into_iter().map(line)).join("\n"),
        )
    };
    let picture = || puzzle.art().scene(state, lang).map_or_else(in_words, Inset::Scene);
    Node {
        label: presenter.labeler.label(state),
        look: Look { is_goal: status == Status::Goal, ..Look::of(kind(status)) },
        inset: if pictures { picture() } else { Inset::None },
        tooltip: if status == Status::Unsafe {
            puzzle.unsafe_reason(state, lang)
        } else {
            String::new()
        },
        spot: coordinates::spot(presenter, state),
        ideal: puzzle.art().ideal_place(state),
        state_words: state.to_vec(),
        ..Node::default()
    }
}

pub(super) fn step_label(presenter: &Presenter, step: &Transition, labels: Labels) -> String {
    arrow_label(presenter, presenter.move_label(step), step.cost, labels)
}

pub(super) fn arrow_label(
    presenter: &Presenter,
    label: String,
    cost: u64,
    labels: Labels,
) -> String {
    match labels {
        Labels::Moves if presenter.puzzle.art().names_moves() => presenter.with_cost(label, cost),
        Labels::Moves if !presenter.has_costs() => String::new(),
        Labels::Moves | Labels::Costs => presenter.amount(cost).to_string(),
        Labels::None => String::new(),
    }
}
