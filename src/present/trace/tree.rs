//! A search's tree as a diagram, numbered in the order of expansion.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Tracer;
use super::moment::first_round;
use crate::draw::Figure;
use crate::error::{Error, Result, invalid, over_limit};
use crate::message::{Message, option_at, say};
use crate::model::{self, Diagram, Edge, Emphasis, Inset, Kind, Layout, Look, Standing};
use crate::present::{DiagramOptions, diagram, legend};
use crate::puzzle::{Status, tr};
use crate::search::{Child, Fate, Node, Recording, Score, Search, Step, Trace};

/// Draws the trees of one trace.
#[derive(Clone, Copy)]
pub(crate) struct Painter<'a> {
    pub tracer: &'a Tracer<'a>,
    pub trace: &'a Trace,
    pub repeats: bool,
    pub options: &'a DiagramOptions,
}

/// What a tree says of its nodes, which go by their numbers.
#[derive(Default)]
pub(super) struct Marks {
    pub on_solution: FxHashSet<u64>,
    /// When each node was taken from OPEN.
    pub turn_of: FxHashMap<u64, usize>,
    /// Draws each node as large as it may become, with this number.
    pub turn_of_all: Option<usize>,
    /// For the nodes in OPEN and CLOSED, where the lists are shown.
    pub standings: Option<FxHashMap<u64, Standing>>,
    /// The nodes that proved to be repeated when they were taken, or were cut from OPEN.
    pub dropped: FxHashSet<u64>,
}

impl Marks {
    /// Numbers the nodes that these steps take, and marks a path.
    pub fn after(steps: &[Step], solution: &[Node]) -> Self {
        let taken = steps.iter().filter(|step| step.outcome.is_in_order());
        Self {
            on_solution: solution.iter().map(|node| node.number).collect(),
            turn_of: taken.map(|step| step.node.number).zip(1..).collect(),
            dropped: steps.iter().flat_map(|step| &step.cut).map(|node| node.number).collect(),
            ..Self::default()
        }
    }
}

/// For each of a round's first steps: the index in the tree of the node that it takes, and the
/// children that it adds. The nodes come in the order of generation.
pub(super) fn growth(steps: &[Step], repeats: bool) -> Vec<(usize, Vec<Child>)> {
    let (mut index_of, mut size) = (FxHashMap::from_iter([(0, 0)]), 1);
    let grow = |step: &Step| {
        let mut children = step.children.clone();
        children.retain(|child| repeats || child.fate != Fate::Repeated);
        for child in &children {
            index_of.extend(child.fate.joins_open().then_some((child.node.number, size)));
            size += 1;
        }
        (index_of[&step.node.number], children)
    };
    steps.iter().map(grow).collect()
}

impl Painter<'_> {
    fn node(self, node: Node, fate: Fate, marks: &Marks) -> Result<model::Node> {
        let Self { tracer, trace, options, .. } = self;
        let state = trace.state(node);
        let status = tracer.presenter.status(state)?;
        let mut drawn = diagram::node(&tracer.presenter, state, status, options.pictures);
        drawn.ideal = None;
        drawn.level = node.depth as usize;
        let mut note = Vec::new();
        let is_faded = match fate {
            Fate::Unsafe => return Ok(drawn),
            Fate::Repeated => true,
            // A later round may keep it.
            Fate::Pruned => marks.turn_of_all.is_none(),
            Fate::Kept | Fate::Improved => marks.dropped.contains(&node.number),
        };
        if is_faded {
            drawn.look = Look::of(Kind::Faded)
        } else {
            drawn.look.is_start = node.depth == 0;
            if marks.on_solution.contains(&node.number) {
                drawn.look.emphasis = Emphasis::Marked;
            }
            if let Some(standings) = &marks.standings {
                drawn.look.standing = *standings.get(&node.number).unwrap_or(&Standing::Forgotten);
            }
            let turn = marks.turn_of.get(&node.number).or(marks.turn_of_all.as_ref());
            note.extend(turn.map(|turn| format!("#{turn}")));
        }
        if fate != Fate::Repeated && tracer.shown_score(trace.search, node).is_some() {
            note.push(if options.bare_boards {
                tracer.score(trace.search, node).replace(' ', "")
            } else {
                tracer.scores(trace.search, node)
            });
        }
        let note = note.join(" ");
        match drawn.inset {
            _ if options.bare_boards => drawn.label = note,
            _ if note.is_empty() => {}
            Inset::None => drawn.inset = Inset::Text(note),
            _ => drawn.label += &format!("  {note}"),
        }
        Ok(drawn)
    }

    pub(super) fn check_size(self, count: usize) -> Result<()> {
        if count <= self.options.max_nodes {
            return Ok(());
        }
        let error = over_limit!(
            "the search tree has {count} nodes, more than {max_nodes}",
            "搜索树有 {count} 个节点，超过了 {max_nodes}",
            max_nodes = option_at("max-nodes", self.options.max_nodes)
        );
        Err(error.remedy(Tracer::fewer_steps()))
    }

    /// The tree of the first steps of one round, with no legend.
    pub(super) fn diagram(self, steps: &[Step], marks: &Marks) -> Result<Diagram> {
        let Self { tracer, trace, repeats, options } = self;
        if matches!(options.layout, Layout::Grid | Layout::Map | Layout::Chart) {
            return Err(invalid!(
                "a search tree takes {layout} or {other_layout}",
                "搜索树只能用 {layout} 或 {other_layout}",
                layout = option_at("layout", "levels"),
                other_layout = option_at("layout", "free")
            )
            .about("layout"));
        }
        let (presenter, growth) = (&tracer.presenter, growth(steps, repeats));
        self.check_size(growth.iter().fold(1, |size, (_, children)| size + children.len()))?;
        let mut tree = diagram::blank_diagram(presenter, options);
        tree.is_tree = true;
        tree.title = options.title.clone().unwrap_or_else(|| tracer.title(trace.search));
        tree.graph.add_node(match trace.steps.first() {
            Some(step) => self.node(step.node, Fate::Kept, marks)?,
            None => diagram::node(presenter, presenter.start(), Status::Safe, options.pictures),
        });
        for (step, (parent, children)) in steps.iter().zip(growth) {
            for Child { node, fate, action } in children {
                let drawn = self.node(node, fate, marks)?;
                let Look { kind, emphasis, .. } = drawn.look;
                let name = presenter.puzzle.move_label(trace.state(step.node), action, tracer.lang);
                let edge = Edge {
                    label: diagram::arrow_label(
                        presenter,
                        name,
                        node.g - step.node.g,
                        options.labels,
                    ),
                    look: Look { emphasis, ..Look::of(kind) },
                    actions: vec![action.0],
                    two_way: false,
                };
                let child = tree.graph.add_node(drawn);
                tree.graph.add_edge((parent as u32).into(), child, edge);
            }
        }
        Ok(tree)
    }

    pub(super) fn faded_name(self) -> &'static str {
        if self.trace.search.prunes() {
            self.tracer.lang.pick("pruned or repeated", "被剪枝或重复")
        } else {
            self.tracer.lang.pick("repeated state", "重复状态")
        }
    }

    /// The trace must hold the steps of one round only.
    pub fn tree(self) -> Result<Diagram> {
        let Self { tracer, trace, options, .. } = self;
        let (lang, search) = (tracer.lang, trace.search);
        let mut tree = self.diagram(&trace.steps, &Marks::after(&trace.steps, trace.path()))?;
        tree.subtitle = tracer.result(trace);
        tree.subtitle.extend(Tracer::cut(trace).map(|cut| format!("\n{}", cut.get(lang))));
        if options.legend {
            tree.legend = legend::of_nodes(lang, &tree, self.faded_name());
            tree.legend.marks.extend(tracer.legend_marks(search, [], trace.goal().is_some()));
            let notes = &mut tree.legend.notes;
            if !options.bare_boards {
                *notes = legend::key_notes(&tracer.presenter, options.labels);
            } else if search.strategy().score == Some(Score::Sum) {
                notes.push(tr!(lang, "Under a board: g + h = f", "棋盘下方：g + h = f"));
            }
            notes.push(tracer.order_note(search, "#", Some(first_round(trace))));
        }
        Ok(tree)
    }
}

impl Tracer<'_> {
    /// With the first steps of its last round, as its tree shows them.
    pub fn run_for_tree(&self, search: Search, steps: usize) -> Result<Trace> {
        self.run(search, Recording { last_round_only: true, ..Recording::first(steps) })
    }

    /// The tree of as many of the first steps as are legible on a page, and their number.
    pub fn legible_tree(
        &self,
        search: Search,
        mut steps: usize,
        options: &DiagramOptions,
    ) -> Result<Option<(Figure, usize)>> {
        while steps > 0 {
            let trace = &self.run_for_tree(search, steps)?;
            for repeats in [true, false].into_iter().skip(options.bare_boards.into()) {
                // The report's own words tell the result, and where the tree is cut.
                let tree = Error::unless_limited(
                    Painter { tracer: self, trace, repeats, options }.tree(),
                )?
                .map(|tree| Figure::from(Diagram { subtitle: String::new(), ..tree }));
                if let Some(tree) = tree.filter(Figure::is_legible) {
                    return Ok(Some((tree, trace.steps.len())));
                }
            }
            steps = trace.steps.len() * 2 / 3;
        }
        Ok(None)
    }

    pub fn fewer_steps() -> Message {
        say!(
            "draw fewer steps with {limit}",
            "要少画几步，请用 {limit}",
            limit = option_at("limit", "N")
        )
    }
}
