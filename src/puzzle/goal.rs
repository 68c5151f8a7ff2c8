//! A goal that replaces a puzzle's own.

use super::notation::{split_values, tokens};
use super::{Field, Labeler, Schema, State, plain};
use crate::error::Result;

const OPEN: [&str; 2] = ["*", "?"];

/// The values that some or all of a state's fields must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Open fields hold their least value.
    pub(crate) state: Vec<u64>,
    /// The bits of the open fields; empty where there are none.
    open: Vec<u64>,
}

impl Goal {
    pub(crate) fn exactly(state: Vec<u64>) -> Self {
        Self {
            state,
            open: Vec::new(),
        }
    }

    /// As [`Schema::parse`], but `*` or `?` leaves a field open, unless it spells a value.
    pub(crate) fn parse(schema: &Schema, typed: &str) -> Result<Self> {
        let text = plain(typed);
        let whole = schema.parse(typed).map(Self::exactly);
        if schema.names.is_some() || !OPEN.iter().any(|sign| text.contains(sign)) {
            return whole;
        }
        // A `*` is a board's blank where nothing else is.
        let blanks = |goal: &Self| {
            schema
                .unpack(&goal.state)
                .iter()
                .filter(|&&tile| tile == 0)
                .count()
        };
        if whole.as_ref().is_ok_and(|goal| blanks(goal) == 1) {
            return whole;
        }
        let fields: Vec<_> = schema.fields.iter().collect();
        let mut goal = Self {
            state: schema.pack(&[]),
            open: schema.pack(&[]),
        };
        for (info, token) in fields.iter().zip(split_values(&fields, &tokens(&text))?) {
            match OPEN.contains(&token) {
                true => info.field.fill(&mut goal.open),
                false => info.field.set(&mut goal.state, info.read(token)?),
            }
        }
        Ok(goal)
    }

    /// Whether the state has every value that is asked for.
    #[inline]
    pub fn matches(&self, state: &State) -> bool {
        match self.open.is_empty() {
            true => state.iter().eq(&self.state),
            false => state
                .iter()
                .zip(&self.open)
                .map(|(word, open)| word & !open)
                .eq(self.state.iter().copied()),
        }
    }

    /// The value that the field must have, unless it is left open.
    pub fn value(&self, field: Field) -> Option<i64> {
        (self.open.is_empty() || !field.is_filled(&self.open)).then(|| field.get(&self.state))
    }

    /// The one state that it allows, if no field is open.
    pub(crate) fn only_state(&self) -> Option<&State> {
        self.open.is_empty().then_some(&self.state)
    }

    pub(crate) fn label(&self, schema: &Schema, labeler: Labeler) -> String {
        if let Some(state) = self.only_state() {
            return labeler.label(state);
        }
        let values = schema
            .fields
            .iter()
            .map(|info| match self.value(info.field) {
                Some(_) => info.symbol(&self.state),
                None => "*".to_owned(),
            });
        format!("({})", values.collect::<Vec<_>>().join(labeler.separator))
    }
}
