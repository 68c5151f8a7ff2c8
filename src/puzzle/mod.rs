//! What a puzzle is: a schema of fields, a start, the moves from each state, and whether a state is
//! safe or a goal.
//!
//! A state is a few packed words. The [`Schema`] reads and writes it, so nothing else depends on
//! how it is packed.

mod art;
mod facts;
mod goal;
mod heuristic;
mod known_facts;
mod lesson;
mod moves;
mod notation;
mod schema;
mod settings;
mod sides;

pub(crate) use art::Art;
pub(crate) use facts::Fact;
pub use goal::Goal;
pub use heuristic::Heuristic;
pub(crate) use known_facts::{KnownFacts, Tiles};
pub(crate) use lesson::{Exposition, Followed, Lesson, Operator, Remark, Sheet, Topic};
pub use moves::{Action, Moves};
pub use notation::Notation;
pub(crate) use notation::{Labeler, Numbering, tokens};
pub(crate) use schema::{Choice, FieldInfo};
pub use schema::{Field, Namer, Schema, State};
pub(crate) use settings::{Setting, Settings, same_name, whole_number};
pub(crate) use sides::{Member, Sides};

use crate::error::Result;
pub(crate) use crate::text::{Lang, Text, counted, plain, text, tr};

/// A puzzle's verdict on one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Safe, and no goal.
    Safe,
    /// Safe, and a goal.
    Goal,
    /// Kept in the graph as a leaf, but never expanded and never on a solution.
    Unsafe,
}

/// A puzzle. The [crate's front page](crate) defines one.
pub trait Puzzle: Sync {
    /// The fields of a state.
    fn schema(&self) -> &Schema;

    /// The start, packed by [`Schema::pack`].
    fn start(&self) -> Vec<u64>;

    /// Adds every move out of a safe `state`, those into unsafe states too. Asked twice, it must
    /// give the same moves in the same order: that order breaks every tie.
    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()>;

    /// Whether `state` is safe, a goal or unsafe.
    fn status(&self, state: &State) -> Result<Status>;

    /// The short label on the move's arrow.
    fn move_label(&self, from: &State, action: Action, lang: Lang) -> String;

    /// The puzzle's name, which heads its figures.
    fn title(&self, lang: Lang) -> String {
        tr!(lang, "State graph", "状态空间图")
    }

    /// Why an unsafe `state` is unsafe.
    fn unsafe_reason(&self, _state: &State, lang: Lang) -> String {
        tr!(lang, "breaks the puzzle's rules", "违反约束条件")
    }

    /// The move as a phrase, for tables of steps.
    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        self.move_label(from, action, lang)
    }

    /// A label that is true of both this move and the one that undoes it. Without one, a
    /// two-headed arrow carries both labels where they differ.
    fn two_way_label(&self, _from: &State, _action: Action, _lang: Lang) -> Option<String> {
        None
    }

    /// The heuristic for reaching `goal` or, without one, the puzzle's own goal.
    fn heuristic(&self, _goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        None
    }

    /// How many units of cost make 1: a power of ten. With 100, a cost of 250 is shown as 2.5.
    /// Estimates are in the same units.
    fn cost_scale(&self) -> u64 {
        1
    }

    #[doc(hidden)]
    fn lesson(&self) -> &dyn Lesson {
        &()
    }

    #[doc(hidden)]
    fn known_facts(&self) -> &dyn KnownFacts {
        &()
    }

    #[doc(hidden)]
    fn art(&self) -> &dyn Art {
        &()
    }
}

/// A puzzle that can move to another thread.
pub(crate) type OwnedPuzzle = Box<dyn Puzzle + Send>;
