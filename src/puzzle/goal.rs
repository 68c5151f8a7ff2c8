//! A goal that replaces a puzzle's own.

use super::notation::{split_values, tokens};
use super::{Field, Labeler, Lang, Schema, State, plain};
use crate::error::Result;

const OPEN: [&str; 2] = ["*", "?"];

/// The values that some or all of a state's fields must have, or several such sets, of which any will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Open fields hold their least value.
    pub(crate) state: Vec<u64>,
    /// The bits of the open fields; empty where there are none.
    open: Vec<u64>,
    others: Vec<Goal>,
    /// Its label, where it lists facts.
    facts: Option<String>,
}

impl Goal {
    pub(crate) fn exactly(state: Vec<u64>) -> Self {
        Self { state, open: Vec::new(), others: Vec::new(), facts: None }
    }

    pub(crate) fn or(mut self, other: Self) -> Self {
        if !self.each().any(|known| known == other) {
            self.others.push(other);
        }
        self
    }

    /// Each of the goals that will do, by itself.
    pub(crate) fn each(&self) -> impl Iterator<Item = Self> {
        let first = Self { others: Vec::new(), ..self.clone() };
        [first].into_iter().chain(self.others.iter().cloned())
    }

    /// As [`Schema::parse`], but `*` or `?` leaves a field open, unless it spells a value.
    pub(crate) fn parse(schema: &Schema, typed: &str) -> Result<Self> {
        let text = plain(typed);
        let whole = schema.parse(typed).map(Self::exactly);
        if schema.is_just_a_name() || !OPEN.iter().any(|sign| text.contains(sign)) {
            return whole;
        }
        // A `*` is a board's blank where nothing else is.
        let blanks =
            |goal: &Self| schema.unpack(&goal.state).iter().filter(|&&tile| tile == 0).count();
        if whole.as_ref().is_ok_and(|goal| blanks(goal) == 1) {
            return whole;
        }
        let fields: Vec<_> = schema.fields.iter().collect();
        let mut goal = Self { open: schema.pack(&[]), ..Self::exactly(schema.pack(&[])) };
        for (info, token) in fields.iter().zip(split_values(&fields, &tokens(&text))?) {
            if OPEN.contains(&token) {
                info.field.fill(&mut goal.open)
            } else {
                info.field.set(&mut goal.state, info.read(token)?)
            }
        }
        Ok(goal)
    }

    /// As in PDDL: these facts hold, whatever else does. Values after a `;` must be met too.
    pub(crate) fn of_facts(schema: &Schema, typed: &str) -> Result<Self> {
        let text = plain(typed);
        let has_values = text.contains(';');
        let state = if has_values { schema.parse_facts(&text) } else { schema.with_facts(&text) }?;
        let mut open = schema.pack(&[]);
        let numbers = schema
            .fields_besides_facts()
            .into_iter()
            .filter(|_| !has_values)
            .map(|info| info.field);
        let others =
            schema.facts.iter().map(|fact| fact.field).filter(|field| field.get(&state) == 0);
        others.chain(numbers).for_each(|field| field.fill(&mut open));
        let facts =
            Some(if has_values { text } else { schema.holding(&state, Lang::En).join(" ∧ ") });
        Ok(Self { open, facts, ..Self::exactly(state) })
    }

    /// Whether the state has every value that is asked for.
    #[inline]
    pub fn matches(&self, state: &State) -> bool {
        self.matches_first(state) || self.others.iter().any(|other| other.matches_first(state))
    }

    #[inline]
    fn matches_first(&self, state: &State) -> bool {
        if self.open.is_empty() {
            state.iter().eq(&self.state)
        } else {
            state
                .iter()
                .zip(&self.open)
                .map(|(word, open)| word & !open)
                .eq(self.state.iter().copied())
        }
    }

    /// The value that the field must have, unless it is left open or several goals differ in it.
    pub fn value(&self, field: Field) -> Option<i64> {
        let is_fixed = self.open.is_empty() || !field.is_filled(&self.open);
        let value = is_fixed.then(|| field.get(&self.state));
        value.filter(|_| self.others.iter().all(|other| other.value(field) == value))
    }

    /// The one state that it allows, if there is only one.
    pub(crate) fn only_state(&self) -> Option<&State> {
        (self.open.is_empty() && self.others.is_empty()).then_some(&self.state)
    }

    pub(crate) fn label(&self, schema: &Schema, labeler: Labeler) -> String {
        if !self.others.is_empty() {
            let labels: Vec<_> = self.each().map(|goal| goal.label(schema, labeler)).collect();
            return labels.join(" / ");
        }
        if let Some(facts) = &self.facts {
            return facts.clone();
        }
        if let Some(state) = self.only_state() {
            return labeler.label(state);
        }
        let values = schema.fields.iter().map(|info| match self.value(info.field) {
            Some(_) => info.symbol(&self.state),
            None => "*".to_owned(),
        });
        format!("({})", values.collect::<Vec<_>>().join(labeler.separator))
    }
}
