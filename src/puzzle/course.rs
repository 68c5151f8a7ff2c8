//! What the course's own puzzles say beyond the public trait. Nothing here is exported, so it is
//! free to change.

use super::{Action, Lang, Notation, State, tr};
use crate::error::Result;
use crate::shape::Scene;

/// An operator as a textbook tabulates it.
pub struct Operator {
    pub name: String,
    pub condition: String,
    pub effect: String,
}

impl Operator {
    pub fn remarks(self, lang: Lang) -> Vec<Remark> {
        vec![
            (tr!(lang, "Operator", "算符"), self.name),
            (tr!(lang, "Condition", "条件"), self.condition),
            (tr!(lang, "Effect", "动作"), self.effect),
        ]
    }
}

/// A line of a derivation: a heading and what stands under it.
pub type Remark = (String, String);

pub trait Course {
    /// The notation used unless another is asked for.
    fn notation(&self) -> Notation {
        Notation::Compact
    }

    /// How to read the labels on arrows.
    fn move_key(&self, _lang: Lang) -> Option<String> {
        None
    }

    /// Why values that are each in range make no state together.
    fn malformed(&self, _state: &State) -> Option<String> {
        None
    }

    /// Lazy, since a large boat has millions of loads.
    fn operators(&self, _lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(std::iter::empty())
    }

    /// Whether a possible state can begin with these values, in a game that begins at `start`.
    fn may_begin(&self, _values: &[i64], _start: &State) -> bool {
        true
    }

    /// The number of possible states, where a formula gives it and none of them is unsafe.
    fn count_if_all_legal(&self) -> Option<u64> {
        None
    }

    /// How many times the usual work it takes to judge one state.
    fn status_work(&self) -> u64 {
        1
    }

    /// All of a puzzle's scenes have one size.
    fn scene(&self, _state: &State) -> Option<Scene> {
        None
    }

    /// What exploring has shown to be suspicious about the puzzle itself.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The problem in words.
    fn statement(&self, _lang: Lang) -> Option<String> {
        None
    }

    /// The agent's performance measure, environment, actuators and sensors.
    fn peas(&self, _lang: Lang) -> Option<[&'static str; 4]> {
        None
    }

    /// Why no move leads from one state to another that differs from it.
    fn why_no_move(&self, _from: &State, _to: &State, _lang: Lang) -> Option<String> {
        None
    }

    /// What `estimate` works out, in words.
    fn heuristic(&self, _lang: Lang) -> Option<String> {
        None
    }

    /// A guess at the cost from a safe state to the puzzle's own goal, or to the `goal` given.
    fn estimate(&self, _state: &State, _goal: Option<&State>) -> Result<i64> {
        Ok(0)
    }

    /// The state as a conjunction of predicates.
    fn predicates(&self, _state: &State) -> Option<String> {
        None
    }

    /// The rule behind a move. Where this is empty, the changed fields are shown instead.
    fn explain(&self, _from: &State, _action: Action, _lang: Lang) -> Vec<Remark> {
        Vec::new()
    }
}

/// The course material of a puzzle that brings none.
pub(super) struct NoCourse;

impl Course for NoCourse {}
