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
pub(crate) use stats::{Counts, Extremes, Stat};
pub use tables::TableKind;
pub(crate) use tables::{TableOptions, Tables, table_in_words};

use crate::analysis::Analysis;
use crate::graph::{StateGraph, StateId, Transition};
use crate::message::{Mention, Message, Notice, Wording};
use crate::model::{Cell, Diagram, Kind, Node};
use crate::puzzle::{Labeler, Lang, Notation, Puzzle, State, counted, tr};
use crate::text::closed_up;

const LONGEST_IN_A_NODE: usize = 40;
const SAMPLED_STATES: usize = 100;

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

    pub fn in_notation(&self, notation: Notation) -> Self {
        Self {
            labeler: Labeler::new(self.puzzle.schema(), notation, self.lang)
                .numbered_by(self.analysis),
            ..self.clone()
        }
    }

    /// For a figure: with the states numbered, if a planning task's facts are too long for a node.
    pub fn abridged(self) -> Self {
        let is_long = |id| self.label(id).chars().count() > LONGEST_IN_A_NODE;
        if self.puzzle.lesson().has_plans() && self.graph.ids().take(SAMPLED_STATES).any(is_long) {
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
        let without_goal = self
            .graph
            .options
            .goal
            .as_ref()
            .and_then(|_| self.puzzle.lesson().title_without_goal(self.lang));
        without_goal.unwrap_or_else(|| self.puzzle.title(self.lang))
    }

    /// A cost or an estimate, from the puzzle's units.
    pub fn amount(&self, units: impl Into<i128>) -> Cell<'static> {
        Cell::scaled(units.into(), self.puzzle.cost_scale())
    }

    pub fn has_predicates(&self) -> bool {
        self.puzzle.lesson().predicates(self.graph.state(StateId::START)).is_some()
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
        let schema = self.puzzle.schema();
        let usual = schema.label(state, self.puzzle.lesson().notation(), self.lang);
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
        self.puzzle.lesson().has_costs().unwrap_or(in_graph)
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
        let (schema, lang) = (self.puzzle.schema(), self.lang);
        let in_words = |info: &crate::puzzle::FieldInfo| {
            (info.meaning.get(lang).to_owned(), info.words(state, lang))
        };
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
        let (schema, lang) = (self.puzzle.schema(), self.lang);
        let list = |items: Vec<&str>| match items[..] {
            [first, second, _, _, _, _, _, _, .., last] => format!("{first}, {second}, …, {last}"),
            _ => items.join(", "),
        };
        if self.labeler.notation() == Notation::Number {
            return tr!(
                lang,
                "S0, S1, …: the states, by their numbers in the key",
                "S0、S1……：状态的编号，见对照表"
            );
        }
        if self.labeler.notation() == Notation::Facts {
            let others: String = schema
                .fields_besides_facts()
                .iter()
                .map(|info| format!("; {}", info.meaning.get(lang)))
                .collect();
            return tr!(
                lang,
                "State: {{the facts that hold{others}}}",
                "状态：{{成立的事实{others}}}"
            );
        }
        if let (Notation::Banks, Some(sides)) = (self.labeler.notation(), &schema.sides) {
            let places: Vec<_> = sides.places.iter().map(|(name, _)| name.get(lang)).collect();
            let others = sides
                .other_fields(schema)
                .iter()
                .map(|info| format!("; {}", info.meaning.get(lang)))
                .collect::<String>();
            let places = places.join(" | ");
            return tr!(lang, "State: [{places}{others}]", "状态：[{places}{others}]");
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
        let start = self.graph.state(StateId::START);
        self.puzzle.art().position(start).is_some()
    }

    pub fn is_given_graph(&self) -> bool {
        self.puzzle.schema().names.is_some()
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
        let nodes = self.puzzle.schema().fields[0].choices.iter();
        closed_up(sentence, nodes.map(|node| node.name.get(self.lang)))
    }

    pub fn some_of(&self, ids: &[StateId], most: usize) -> String {
        self.some_labels(ids.iter().map(|&id| self.label(id)), most)
    }

    pub fn some_labels(&self, mut all: impl Iterator<Item = String>, most: usize) -> String {
        let lang = self.lang;
        let mut names: Vec<_> = all.by_ref().take(most).collect();
        if all.next().is_some() {
            return names.join(lang.pick(", ", "、")) + lang.pick(" and others", " 等");
        }
        let last = names.pop().unwrap_or_default();
        match names.join(lang.pick(", ", "、")).as_str() {
            "" => last,
            rest => tr!(lang, "{rest} and {last}", "{rest} 和 {last}"),
        }
    }
}

impl Presenter<'_> {
    /// The key of a diagram whose states go by numbers.
    pub fn key(&self, diagram: &Diagram, for_csv: bool) -> Option<crate::model::Table<'static>> {
        let labeler = self.in_notation(self.puzzle.lesson().notation()).labeler;
        diagram.is_numbered.then(|| {
            Tables::new(
                if for_csv { labeler.spaced() } else { labeler },
                self.clone(),
                TableOptions::default(),
            )
            .key(diagram)
        })
    }
}
