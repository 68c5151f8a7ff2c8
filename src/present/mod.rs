//! Turns results into diagrams, tables and sentences. The language is chosen here and nowhere
//! below.
//!
//! A [`Presenter`] holds what they share: the analysis, the language, and how states and amounts
//! are written. Each file makes one kind of thing, from that or from the part of it that it needs.

pub(crate) mod diagram;
pub(crate) mod differences;
pub(crate) mod effort;
pub(crate) mod explorer;
pub(crate) mod fit;
pub(crate) mod legend;
pub(crate) mod listing;
mod notices;
pub(crate) mod report;
mod selection;
pub(crate) mod sheet;
pub(crate) mod solution;
pub(crate) mod stats;
pub(crate) mod sweep;
mod tables;
pub(crate) mod trace;
pub(crate) mod verdict;

pub(crate) use diagram::DiagramOptions;
pub(crate) use differences::Difference;
pub(crate) use fit::Fitted;
pub(crate) use listing::Listing;
pub(crate) use notices::Notices;
pub use selection::{Labels, UnsafeStates, View};
pub(crate) use stats::Stat;
pub use tables::TableKind;
pub(crate) use tables::{TableOptions, Tables, table_in_words};

use crate::analysis::{Analysis, PathOrder, Paths};
use crate::error::Result;
use crate::graph::{StateGraph, StateId, Transition};
use crate::message::{Mention, Message, Notice, Wording};
use crate::model::{Cell, Diagram, Kind, Node, Table};
use crate::puzzle::{
    FieldInfo, Labeler, Lang, Lesson, Notation, Puzzle, Schema, Sheet, State, Status, counted, tr,
};
use crate::text::closed_up;

const LONGEST_IN_A_NODE: usize = 40;
const SAMPLED_STATES: usize = 100;

/// The first `most` items, and a sign if there are more.
fn first_of(items: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    let mut items = items.into_iter();
    let mut first: Vec<_> = items.by_ref().take(most).collect();
    first.extend(items.next().map(|_| "…".to_owned()));
    first
}

/// Speaks about one analysed graph, in one language and notation.
#[derive(Clone)]
pub(crate) struct Presenter<'a> {
    pub analysis: &'a Analysis<'a>,
    pub graph: &'a StateGraph<'a>,
    pub puzzle: &'a dyn Puzzle,
    pub lang: Lang,
    pub labeler: Labeler<'a>,
    pub notices: Notices,
    pub wording: Wording,
}

impl<'a> Presenter<'a> {
    pub fn new(analysis: &'a Analysis<'a>, lang: Lang, notation: Option<Notation>) -> Self {
        let graph = analysis.graph();
        let puzzle = graph.puzzle();
        let labeler =
            Labeler::new(puzzle.schema(), notation.unwrap_or(puzzle.lesson().notation()), lang)
                .numbered_by(analysis);
        Self {
            analysis,
            graph,
            puzzle,
            lang,
            labeler,
            notices: Notices::default(),
            wording: Mention::plainly,
        }
    }

    pub fn lesson(&self) -> &'a dyn Lesson {
        self.puzzle.lesson()
    }

    pub fn schema(&self) -> &'a Schema {
        self.puzzle.schema()
    }

    pub fn start(&self) -> &'a State {
        self.graph.state(StateId::START)
    }

    pub fn start_label(&self) -> String {
        self.label(StateId::START)
    }

    pub fn has_own_goal(&self) -> bool {
        self.graph.options.goal.is_none()
    }

    /// The goal that was given in place of the puzzle's own.
    pub fn goal_label(&self) -> Option<String> {
        Some(self.graph.options.goal.as_ref()?.label(self.schema(), self.labeler))
    }

    /// The goal, where it is one state that is known without exploring.
    pub fn only_goal(&self) -> Option<Vec<u64>> {
        match &self.graph.options.goal {
            Some(goal) => goal.only_state().map(<[u64]>::to_vec),
            None => self.lesson().only_goal(),
        }
    }

    pub fn is_unsafe(&self, id: StateId) -> bool {
        self.graph.status(id) == Status::Unsafe
    }

    /// The state need not be in the graph.
    pub fn status(&self, state: &State) -> Result<Status> {
        self.graph.options.status(self.puzzle, state)
    }

    /// The first `most` of them, with commas.
    pub fn few(&self, items: impl IntoIterator<Item = String>, most: usize) -> String {
        first_of(items, most).join(self.lang.pick(", ", "、"))
    }

    pub fn safe_ids(&self) -> impl Iterator<Item = StateId> {
        self.graph.ids().filter(|&id| !self.is_unsafe(id))
    }

    /// The solutions that repeat no state, the best first.
    pub fn paths(&self) -> Paths<'a> {
        self.analysis.simple_paths(PathOrder::ShortestFirst, None)
    }

    pub fn has_boards(&self) -> bool {
        self.lesson().sheet() == Sheet::Boards
    }

    pub fn in_notation(&self, notation: Notation) -> Self {
        Self {
            labeler: Labeler::new(self.schema(), notation, self.lang).numbered_by(self.analysis),
            ..self.clone()
        }
    }

    /// For a figure: with the states numbered, if a planning task's facts are too long for a node.
    pub fn abridged(self) -> Self {
        let is_long = |id| self.label(id).chars().count() > LONGEST_IN_A_NODE;
        if self.lesson().has_plans() && self.graph.ids().take(SAMPLED_STATES).any(is_long) {
            self.in_notation(Notation::Number)
        } else {
            self
        }
    }

    pub fn notify(&self, notice: Notice) {
        self.notices.add(notice);
    }

    pub fn worded(&self, message: &Message) -> String {
        message.worded(self.lang, self.wording)
    }

    pub fn title(&self) -> String {
        let without_goal =
            self.lesson().title_without_goal(self.lang).filter(|_| !self.has_own_goal());
        without_goal.unwrap_or_else(|| self.puzzle.title(self.lang))
    }

    /// A cost or an estimate, from the puzzle's units.
    pub fn amount(&self, units: impl Into<i128>) -> Cell<'static> {
        Cell::scaled(units.into(), self.puzzle.cost_scale())
    }

    pub fn has_predicates(&self) -> bool {
        self.lesson().predicates(self.start()).is_some()
    }

    /// The last lines of the lab sheet's dialogue, spelt as the sheet spells them.
    pub fn lab_ending(&self) -> String {
        match self.analysis.optimal_path() {
            Some(best) => format!(
                "Optimal Procedure: {}\nSuccessed or Failed?: Successed",
                self.chain(self.labeler, best.states())
            ),
            None => "Successed or Failed?: Failed".to_owned(),
        }
    }

    pub fn label(&self, id: StateId) -> String {
        self.labeler.label(self.graph.state(id))
    }

    /// A state as the puzzle usually writes it, if that is read back as the same state.
    pub fn typed(&self, state: &State) -> String {
        let schema = self.schema();
        let usual = schema.label(state, self.lesson().notation(), self.lang);
        if schema.parse(&usual).is_ok_and(|read| read == state) {
            usual
        } else {
            schema.label(state, Notation::Compact, self.lang)
        }
    }

    /// The state of each node that can be tapped.
    pub fn typed_nodes(&self, diagram: &Diagram) -> Vec<Option<String>> {
        let one = |node: &Node| {
            let is_repeat = diagram.is_tree && node.look.kind == Kind::Faded;
            (!node.state_words.is_empty() && !is_repeat).then(|| self.typed(&node.state_words))
        };
        explorer::tappable(diagram).map(one).collect()
    }

    /// What a node's state is called beside the figure, which may have another name for it.
    pub fn name_beside(&self, node: &Node) -> String {
        match self.labeler.label(&node.state_words) {
            own if own == node.label => own,
            own => format!("{} = {own}", node.label),
        }
    }

    pub fn chain(&self, labeler: Labeler, states: &[StateId]) -> String {
        let labels: Vec<_> = states.iter().map(|&id| labeler.label(self.graph.state(id))).collect();
        labels.join("->")
    }

    pub fn move_label(&self, step: &Transition) -> String {
        self.puzzle.move_label(self.graph.state(step.from), step.action, self.lang)
    }

    pub fn move_description(&self, step: &Transition) -> String {
        self.puzzle.move_description(self.graph.state(step.from), step.action, self.lang)
    }

    pub fn has_costs(&self) -> bool {
        let in_graph = self.graph.edges.is_weighted() || self.puzzle.cost_scale() > 1;
        self.lesson().has_costs().unwrap_or(in_graph)
    }

    /// "11 moves", with the cost where moves have one.
    pub fn extent(&self, length: usize, cost: u64) -> String {
        let moves = self.moves(length as u64);
        if self.has_costs() {
            let cost = self.amount(cost);
            tr!(self.lang, "{moves}, cost {cost}", "{moves}，代价 {cost}")
        } else {
            moves
        }
    }

    pub fn moves(&self, count: u64) -> String {
        self.lang.pick(counted(count, "move", "moves"), format!("{count} 步"))
    }

    pub fn no_solution(&self) -> String {
        let known = self.puzzle.known_facts().reachable().filter(|&count| count < u64::MAX);
        let Some(count) = self.graph.is_whole.then_some(self.graph.state_count() as u64).or(known)
        else {
            return tr!(
                self.lang,
                "No solution: the goal cannot be reached",
                "无解：目标状态不可达"
            );
        };
        let states = counted(count, "reachable state", "reachable states");
        tr!(
            self.lang,
            "No solution: the goal is not among the {states}",
            "无解：{count} 个可达状态中没有目标状态"
        )
    }

    /// Each field's meaning and value, or who stands where.
    pub fn state_in_words(&self, state: &State) -> Vec<(String, String)> {
        let (schema, lang) = (self.schema(), self.lang);
        let in_words =
            |info: &FieldInfo| (info.meaning.get(lang).to_owned(), info.words(state, lang));
        match &schema.sides {
            None => schema.fields.iter().map(in_words).collect(),
            Some(sides) => {
                let places = sides.places.iter().map(|(name, _)| name.get(lang).to_owned());
                places
                    .zip(sides.groups(state, lang))
                    .chain(sides.other_fields(schema).into_iter().map(in_words))
                    .collect()
            }
        }
    }

    /// How to read a state's label.
    pub fn state_key(&self) -> String {
        let (schema, lang) = (self.schema(), self.lang);
        let list = |items: Vec<&str>| match items[..] {
            [first, second, _, _, _, _, _, _, .., last] => format!("{first}, {second}, …, {last}"),
            _ => items.join(", "),
        };
        let others = |fields: &[&FieldInfo]| {
            String::from_iter(fields.iter().flat_map(|info| ["; ", info.meaning.get(lang)]))
        };
        match (self.labeler.notation(), &schema.sides) {
            (Notation::Number, _) => {
                return tr!(
                    lang,
                    "S0, S1, …: the states, by their numbers in the key",
                    "S0、S1……：状态的编号，见对照表"
                );
            }
            (Notation::Facts, _) => {
                let others = others(&schema.fields_besides_facts());
                return tr!(
                    lang,
                    "State: {{the facts that hold{others}}}",
                    "状态：{{成立的事实{others}}}"
                );
            }
            (Notation::Banks, Some(sides)) => {
                let places = Vec::from_iter(sides.places.iter().map(|(name, _)| name.get(lang)));
                let all = places.join(" | ") + &others(&sides.other_fields(schema));
                return tr!(lang, "State: [{all}]", "状态：[{all}]");
            }
            _ => {}
        }
        let names = list(schema.fields.iter().map(|info| info.name.as_str()).collect());
        let meanings = list(schema.fields.iter().map(|info| info.meaning.get(lang)).collect());
        let key = schema.key.as_ref().map_or(meanings.as_str(), |key| key.get(lang));
        if key == names || key.is_empty() {
            tr!(lang, "State: ({names})", "状态：({names})")
        } else if lang == Lang::Zh && schema.fields.iter().any(|info| info.name.len() > 2) {
            // Letters serve in any language, but English words do not.
            format!("状态：{key}")
        } else {
            tr!(lang, "State ({names}): {key}", "状态 ({names})：{key}")
        }
    }

    pub fn estimate_shown(&self, state: &State) -> Option<i64> {
        self.puzzle.art().estimate_shown(state, self.graph.options.goal.as_ref())
    }

    pub fn has_positions(&self) -> bool {
        self.puzzle.art().position(self.start()).is_some()
    }

    pub fn is_given_graph(&self) -> bool {
        self.schema().names.is_some()
    }

    pub fn with_cost(&self, label: String, cost: u64) -> String {
        if self.has_costs() { format!("{label} ({})", self.amount(cost)) } else { label }
    }

    pub fn with_cost_in_words(&self, description: String, cost: u64) -> String {
        let cost = self.amount(cost);
        if self.has_costs() {
            tr!(self.lang, "{description} (cost {cost})", "{description}（代价 {cost}）")
        } else {
            description
        }
    }

    /// Other puzzles' labels keep their spaces, which part the fields.
    pub fn closed_up(&self, sentence: String) -> String {
        if !self.is_given_graph() {
            return sentence;
        }
        let nodes = self.schema().fields[0].choices.iter();
        closed_up(sentence, nodes.map(|node| node.name.get(self.lang)))
    }

    /// The key of a diagram whose states go by numbers.
    pub fn key(&self, diagram: &Diagram, for_csv: bool) -> Option<Table<'static>> {
        let labeler = self.in_notation(self.lesson().notation()).labeler;
        diagram
            .is_numbered
            .then(|| tables::key(diagram, if for_csv { labeler.spaced() } else { labeler }))
    }
}
