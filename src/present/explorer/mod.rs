//! The states, solutions and figures of the page for the browser.

mod words;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::Presenter;

use crate::error::Result;
use crate::graph::StateId;
use crate::model::{Diagram, Explorer, Layout, Node};
use crate::puzzle::{Status, tr};

/// A graph of at most this many states can be played whole, whatever part of it is drawn.
const PLAYABLE_WHOLE: usize = 2_000;
/// Bounds on the page's size: the states of all listed solutions, and all moves.
const MOST_SOLUTIONS: usize = 100;
const MOST_SOLUTION_STATES: usize = 10_000;
const MOST_MOVES: usize = 60_000;

/// The states on the page, numbered as they are met.
#[derive(Default)]
struct Roster {
    ids: Vec<StateId>,
    index_of: FxHashMap<StateId, usize>,
}

impl Roster {
    fn index(&mut self, id: StateId) -> usize {
        *self.index_of.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() - 1
        })
    }
}

/// The dots of a map cannot be tapped.
pub(super) fn tappable(diagram: &Diagram) -> impl Iterator<Item = &Node> {
    diagram.graph.node_weights().take_while(|_| diagram.layout != Layout::Map)
}

/// What each of them is called beside the figure, if it shows a state.
pub fn names(presenter: &Presenter, diagram: &Diagram) -> Vec<Option<String>> {
    let name = |node: &Node| (!node.state_words.is_empty()).then(|| presenter.name_beside(node));
    tappable(diagram).map(name).collect()
}

/// `highlight` is the rank of the path that the diagrams mark.
pub fn explorer(
    presenter: &Presenter,
    diagrams: &[&Diagram],
    highlight: usize,
) -> Result<Explorer> {
    let (lang, graph) = (presenter.lang, presenter.graph);
    let mut roster = Roster::default();
    roster.index(StateId::START);
    let nodes = diagrams.iter().copied().flat_map(tappable);
    nodes.filter_map(|node| node.state).for_each(|id| _ = roster.index(StateId(id)));
    if graph.state_count() <= PLAYABLE_WHOLE {
        graph.ids().for_each(|id| _ = roster.index(id));
    }
    // A page that marks no path may be a question, so it holds no answer.
    let tells = highlight > 0 && presenter.analysis.has_goal();
    let (solutions, note) =
        if tells { page_solutions(presenter, &mut roster, highlight) } else { Default::default() };
    let mut states = page_states(presenter, &mut roster, tells)?;
    let figures = page_figures(presenter, diagrams, &mut roster, &mut states)?;
    let scene = |&id| presenter.puzzle.art().scene(graph.state(id), lang);
    let words = words::WORDS.iter().map(|&[name, en, zh]| (name, lang.pick(en, zh)));
    Ok(Explorer {
        language: lang.pick("en", "zh-CN"),
        data: json!({
            "states": states,
            "figures": figures,
            "solutions": solutions,
            "chosen": highlight.clamp(1, solutions.len().max(1)) - 1,
            "hasCosts": presenter.has_costs(),
            "note": note,
            "tells": tells,
            "art": null,
            "words": Value::from_iter(words),
        }),
        scenes: roster.ids.iter().map_while(scene).collect(),
        theme: diagrams[0].theme,
    })
}

/// The shortest solutions that fit on the page, and a note on those that are missing.
fn page_solutions(
    presenter: &Presenter,
    roster: &mut Roster,
    highlight: usize,
) -> (Vec<Value>, String) {
    let lang = presenter.lang;
    let (mut solutions, mut listed_states, mut is_cut) = (Vec::new(), 0, false);
    for (path, rank) in presenter.paths().zip(1..) {
        listed_states += path.states().len();
        is_cut = rank > MOST_SOLUTIONS.max(highlight) || listed_states > MOST_SOLUTION_STATES;
        if is_cut {
            break;
        }
        let mut name = format!("{rank}. {}", presenter.extent(path.length(), path.cost()));
        if Some(path.cost()) == presenter.analysis.shortest_cost() {
            name += lang.pick(", optimal", "，最优");
        }
        let states: Vec<_> = path.states().iter().map(|&id| roster.index(id)).collect();
        solutions.push(json!({ "name": name, "states": states }));
    }
    let note = match (solutions.len(), is_cut) {
        (0, false) => presenter.no_solution(),
        (0, true) => {
            tr!(lang, "The solutions are too long for this page", "解太长，本页没有收录")
        }
        (count, true) => {
            tr!(lang, "Only the first {count} solutions are listed", "只列出前 {count} 个解")
        }
        (_, false) => String::new(),
    };
    (solutions, note)
}

/// The roster's states with their moves. The states that only a move leads to join it, but
/// their own moves are left out.
fn page_states(presenter: &Presenter, roster: &mut Roster, tells: bool) -> Result<Vec<Value>> {
    let graph = presenter.graph;
    let (playable, mut room, mut states) = (roster.ids.len(), MOST_MOVES, Vec::new());
    while let Some(&id) = roster.ids.get(states.len()) {
        let mut state = described(presenter, graph.state(id), graph.status(id));
        let distance = presenter.analysis.distance_to_goal(id).filter(|_| tells);
        state["distance"] = distance.map(|cost| presenter.amount(cost).json()).into();
        let needed = graph.edges.edge_range(id.0).len();
        if needed == 0 || (states.len() < playable && needed <= room) {
            room -= needed;
            let one = |step| {
                json!({
                    "words": presenter.with_cost(presenter.move_description(&step), step.cost),
                    "action": step.action.0.to_string(),
                    "cost": presenter.amount(step.cost).json(),
                    "to": roster.index(step.to),
                })
            };
            state["moves"] = graph.transitions(id)?.into_iter().map(one).collect();
        } else {
            state["moves"] = Value::Null;
        }
        states.push(state);
    }
    Ok(states)
}

/// The state of each node, and the moves of each arrow. A state that is drawn, though the start
/// cannot reach it, joins `states`.
fn page_figures(
    presenter: &Presenter,
    diagrams: &[&Diagram],
    roster: &mut Roster,
    states: &mut Vec<Value>,
) -> Result<Vec<Value>> {
    let (mut figures, mut apart) = (Vec::new(), FxHashMap::default());
    for diagram in diagrams {
        let mut shown = Vec::new();
        for node in tappable(diagram) {
            let words = &node.state_words;
            if node.state.is_none() && !words.is_empty() && !apart.contains_key(words) {
                let status = presenter.status(words)?;
                let mut state = described(presenter, words, status);
                state["isApart"] = true.into();
                apart.insert(words, states.len());
                states.push(state);
            }
            let reached = node.state.map(|id| roster.index(StateId(id)));
            shown.push(reached.or(apart.get(words).copied()));
        }
        let edges = if shown.is_empty() { Vec::new() } else { diagram.moves() };
        let names = names(presenter, diagram);
        figures.push(json!({ "nodes": shown, "names": names, "edges": edges }));
    }
    Ok(figures)
}

fn described(presenter: &Presenter, state: &[u64], status: Status) -> Value {
    let fields = &presenter.schema().fields;
    let values: Vec<_> = fields.iter().map(|info| info.symbol(state)).collect();
    let reason =
        (status == Status::Unsafe).then(|| presenter.puzzle.unsafe_reason(state, presenter.lang));
    json!({
        "label": presenter.labeler.label(state),
        "values": values.join(","),
        "goal": status == Status::Goal,
        "reason": reason,
        "fields": presenter.state_in_words(state),
        "distance": null,
        "moves": [],
    })
}
