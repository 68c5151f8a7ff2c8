//! What the reader needs to know of a puzzle: its start, its boat, and who crosses.

use super::sense::{Sense, Word};
use crate::error::Result;
use crate::graph::{StateGraph, StateId};
use crate::puzzle::{FieldInfo, Member, Schema, State, Status};

/// Moves looked at to find the field that every move turns over.
const MOVES_TO_SAMPLE: usize = 500;

pub struct PuzzleInfo<'a> {
    /// At least its beginning.
    pub graph: &'a StateGraph<'a>,
    pub schema: &'a Schema,
    pub start: Vec<i64>,
    /// The two-valued field that every move turns over.
    pub boat: Option<usize>,
    /// The one field that no move changes, as that of the banana's place. Textbooks leave it out.
    pub constant: Option<usize>,
    /// Those who cross between two banks, each with its field.
    pub members: Vec<(usize, &'a Member)>,
    pub has_costs: bool,
    /// Whether answers are lists of states, and no paths.
    pub reads_lists: bool,
}

/// A crossing leaves out its boat instead, and of two values one alone is no state.
fn only_constant(graph: &StateGraph) -> Option<usize> {
    let schema = graph.puzzle().schema();
    if !graph.is_whole || schema.sides.is_some() || schema.fields.len() <= 2 {
        return None;
    }
    let mut constants = (0..schema.fields.len()).filter(|&field| {
        let value = |id| schema.fields[field].field.get(graph.state(id));
        graph.ids().all(|id| value(id) == value(StateId::START))
    });
    constants.next().filter(|_| constants.next().is_none())
}

impl<'a> PuzzleInfo<'a> {
    pub fn new(graph: &'a StateGraph<'a>, reads_lists: bool) -> Self {
        let schema = graph.puzzle().schema();
        let turns_over = |info: &FieldInfo| {
            let value = |id| info.field.get(graph.state(id));
            let moves =
                graph.ids().flat_map(|from| graph.successors(from).map(move |to| (from, to)));
            info.range == (0..=1)
                && moves.take(MOVES_TO_SAMPLE).all(|(from, to)| value(from) != value(to))
        };
        let has_a_boat = graph.transition_count() > 0 && schema.fields.len() > 1;
        let field_of = |member: &'a Member| {
            Some((schema.fields.iter().position(|info| info.field == member.field)?, member))
        };
        let sides = schema.sides.iter().filter(|sides| sides.places.len() == 2);
        Self {
            graph,
            constant: only_constant(graph),
            schema,
            start: schema.unpack(graph.state(StateId::START)),
            boat: schema.fields.iter().rposition(turns_over).filter(|_| has_a_boat),
            members: sides.flat_map(|sides| &sides.members).filter_map(field_of).collect(),
            has_costs: graph.edges.is_weighted() || graph.puzzle().cost_scale() > 1,
            reads_lists,
        }
    }

    pub fn start_state(&self) -> &'a State {
        self.graph.state(StateId::START)
    }

    /// What the puzzle cannot judge, such as a board with no blank, counts as unsafe.
    pub fn status(&self, state: &State) -> Status {
        let puzzle = self.graph.puzzle();
        let status = puzzle
            .known_facts()
            .malformed(state)
            .is_none()
            .then(|| self.graph.options.status(puzzle, state));
        status.and_then(Result::ok).unwrap_or(Status::Unsafe)
    }

    pub fn member(&self, field: Option<usize>) -> Option<&'a Member> {
        self.members.iter().find(|member| Some(member.0) == field).map(|member| member.1)
    }

    pub fn is_a_crowd(&self, field: Option<usize>) -> bool {
        self.member(field).is_some_and(|member| member.crowd.is_some())
    }

    pub fn has_crowds(&self) -> bool {
        self.members.iter().any(|member| member.1.crowd.is_some())
    }

    pub fn is_a_crossing(&self) -> bool {
        self.boat.is_some() && !self.members.is_empty()
    }

    /// Whether some parameter has the word as its value, or as one of them.
    pub fn is_a_setting(&self, word: &Word) -> bool {
        let mut values = self.schema.parameters.iter().flat_map(|setting| setting.value.split(','));
        values.any(|value| value == word.key)
    }

    /// Whether one word could be a whole state, if only with a slip in it.
    pub fn may_be_a_state(&self, word: &Word) -> bool {
        word.is_value
            && match (&self.schema.names, &self.schema.fields[..]) {
                (Some(names), _) => word.sense != Sense::Number || names.contains_key(word.text),
                (None, [only]) => {
                    word.whole_number().is_none_or(|number| only.range.contains(&number))
                }
                (None, fields) => {
                    word.sense == Sense::Number
                        && word.text.len() == fields.len()
                        && self.schema.is_compact()
                }
            }
    }

    /// A field's value, also from a word for a bank or a truth value.
    pub fn value(&self, field: usize, word: &Word) -> Result<i64> {
        let info = &self.schema.fields[field];
        let typed = info.read(word.text).or_else(|_| info.read(word.key));
        typed.or_else(|error| {
            // A start that was chosen may have some on each bank.
            let left = || info.field.get(&self.graph.puzzle().start());
            let value = match word.sense {
                Sense::Left => Some(left()),
                Sense::Right | Sense::Across => Some(1_i64.wrapping_sub(left())),
                Sense::True => Some(1),
                Sense::False | Sense::Negation => Some(0),
                _ => word.whole_number().filter(|digit| (0..=1).contains(digit)),
            };
            value.filter(|_| info.range == (0..=1)).ok_or(error)
        })
    }
}
