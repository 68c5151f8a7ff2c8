//! What a shipped puzzle says about itself in words. It is not exported, so it is free to change.

use super::{Action, Lang, Notation, State, Text};
use crate::error::Result;
use crate::message::Notice;

/// An operator as a textbook tabulates it.
pub struct Operator {
    pub name: String,
    pub condition: String,
    pub effect: String,
}

impl Operator {
    pub fn row(self) -> [String; 3] {
        [self.name, self.condition, self.effect]
    }

    pub fn remarks(self, lang: Lang) -> Vec<Remark> {
        let headings = lang.pick(["Operator", "Condition", "Effect"], ["算符", "条件", "动作"]);
        headings.map(String::from).into_iter().zip(self.row()).collect()
    }

    /// A step of STRIPS: the rule, its instance, and that one's preconditions, delete list and add list.
    pub fn strips_remarks(parts: [String; 5], lang: Lang) -> Vec<Remark> {
        let headings = lang.pick(
            ["Rule", "Operator", "Preconditions", "Delete list", "Add list"],
            ["规则", "算符", "前提条件", "删除表", "添加表"],
        );
        headings.map(String::from).into_iter().zip(parts).collect()
    }
}

/// A line of a derivation: a heading and what stands under it.
pub type Remark = (String, String);

/// How far a plan got.
pub struct Followed {
    /// The steps that it has, whether taken or not.
    pub length: usize,
    /// Each state with the cost so far.
    pub path: Vec<(Vec<u64>, u64)>,
    /// Why its next step cannot be taken.
    pub obstacle: Option<Text>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Problem,
    States,
    Operators,
}

#[derive(PartialEq)]
pub enum Exposition {
    Text(String),
    Listing(String),
    /// The sentence follows a reference to the table, and the first row is the header.
    Table {
        caption: String,
        sentence: Option<String>,
        rows: Vec<Vec<String>>,
    },
}

/// What the course's lab sheet for a puzzle is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Plain,
    Dialogue,
    OpenAndClosed,
    /// A search, whose states are best seen as boards.
    Boards,
}

pub trait Lesson {
    /// The notation used unless another is asked for.
    fn notation(&self) -> Notation {
        Notation::Compact
    }

    /// The title under another goal, where the usual one names the puzzle's own.
    fn title_without_goal(&self, _lang: Lang) -> Option<String> {
        None
    }

    /// The problem in words. Without `own_goal`, it must not say what the goal is.
    fn statement(&self, _own_goal: bool, _lang: Lang) -> Option<String> {
        None
    }

    /// The rules as their author tells them, where the statement quotes formulas too.
    fn story(&self, _lang: Lang) -> Option<&str> {
        None
    }

    /// A user's graph may name none. It is then neither solvable nor unsolvable.
    fn has_goal(&self) -> bool {
        true
    }

    /// Whether some move costs other than 1, where the puzzle knows better than the graph at hand.
    fn has_costs(&self) -> Option<bool> {
        None
    }

    /// The puzzle's own goal, where that is one state and known without exploring.
    fn only_goal(&self) -> Option<Vec<u64>> {
        None
    }

    /// A parameter's value as a phrase for a heading. Several parameters may share one.
    fn parameter_in_words(&self, _name: &str, _lang: Lang) -> Option<String> {
        None
    }

    /// A start as a phrase for a heading.
    fn start_in_words(&self, _start: &State, _lang: Lang) -> Option<String> {
        None
    }

    /// How to read the labels on arrows.
    fn move_key(&self, _lang: Lang) -> Option<String> {
        None
    }

    /// The few kinds into which moves fall, such as a rule file's rules.
    fn kinds(&self) -> Vec<Text> {
        Vec::new()
    }

    /// An index into `kinds`, where there are any.
    fn kind_of(&self, action: Action) -> usize {
        action.0 as usize
    }

    /// What else people call a move, besides its label and description.
    fn other_names(&self, _from: &State, _action: Action) -> Vec<String> {
        Vec::new()
    }

    /// How else an answer may tell of a move. What stands in square brackets may be left out.
    fn sayings(&self, _from: &State, _action: Action) -> Vec<String> {
        Vec::new()
    }

    /// Sayings that mix up the tile's direction with the blank's. An answer that does so
    /// throughout is not called wrong.
    fn rival_sayings(&self, _from: &State, _action: Action) -> Vec<String> {
        Vec::new()
    }

    /// A word of the puzzle's, in lower case, and what else people say for it. Spaces part the
    /// spellings, and `_` is a space within one. Those of "" say nothing, as "peg" does.
    /// After `?` or `@` the meaning is a guess, by which no answer is found wrong. `@box` is the
    /// value of the field `box` at the start.
    fn nicknames(&self) -> &[(&str, &str)] {
        &[]
    }

    /// What a state that is now just a name was made of, to be kept in tables.
    fn former_fields(&self, _state: &State) -> &[(String, serde_json::Value)] {
        &[]
    }

    /// Lazy, since a large boat has millions of loads.
    fn operators(&self, _lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(std::iter::empty())
    }

    /// The rule behind a move. Where this is empty, the changed fields are shown instead.
    fn explain(&self, _from: &State, _action: Action, _lang: Lang) -> Vec<Remark> {
        Vec::new()
    }

    /// Why no move leads from one state to another that differs from it.
    fn why_no_move(&self, _from: &State, _to: &State, _lang: Lang) -> Option<String> {
        None
    }

    /// A proof that no moves lead from one state to the other, with a paragraph on each line.
    fn why_unsolvable(&self, _start: &State, _goal: &State, _lang: Lang) -> Option<String> {
        None
    }

    /// The state as a conjunction of predicates.
    fn predicates(&self, _state: &State) -> Option<String> {
        None
    }

    /// The puzzle's own goal in predicates, for a game that begins at `start`.
    fn goal_formula(&self, _start: &State) -> Option<String> {
        None
    }

    /// What a report must explain beyond the statement, the fields and the table of operators.
    /// A table about the operators replaces that one.
    fn exposition(&self, _topic: Topic, _lang: Lang) -> Vec<Exposition> {
        Vec::new()
    }

    /// The statement and the operators, with the parameters as letters.
    fn in_general(&self, _lang: Lang) -> Option<(String, Vec<Operator>)> {
        None
    }

    /// Whether its moves' labels are the lines of a plan.
    fn has_plans(&self) -> bool {
        false
    }

    /// Takes the steps of a plan, unless the text is no plan at all.
    fn follow(&self, _start: &State, _plan: &str) -> Option<Result<Followed>> {
        None
    }

    fn sheet(&self) -> Sheet {
        Sheet::Plain
    }

    /// What exploring the whole graph has shown to be suspicious about the puzzle itself.
    fn warnings(&self) -> Vec<Notice> {
        Vec::new()
    }
}

impl Lesson for () {}
