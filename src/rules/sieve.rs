//! Finds the rules that may fire in a state without trying each.
//!
//! A condition on one small variable is tried once for each of its values, ahead of time. What is
//! left is a table of the rules that each value allows, and a state's rules are the intersection.

use std::sync::Arc;

use super::code::{Code, Slot};
use super::machine::compile;
use crate::puzzle::{Field, State};

const MOST_VALUES: usize = 64;
/// Bounds the tables' memory, and the work of filling them.
const MOST_WORDS: usize = 4_000_000;
const MOST_TRIALS: usize = 20_000_000;

struct Table {
    field: Field,
    base: i64,
    /// For each value, one bit for each rule.
    allowed: Vec<u64>,
}

pub struct Sieve {
    /// One bit for each rule.
    everything: Vec<u64>,
    tables: Vec<Table>,
    words_left: usize,
    trials_left: usize,
}

/// The one slot that the code reads, and the code's size.
fn only_slot(code: &Code) -> Option<(usize, usize)> {
    let (mut slot, mut is_alone, mut size) = (None, true, 0);
    code.walk(0, &mut |code, _| {
        size += 1;
        match *code {
            Code::Read(read) => is_alone &= *slot.get_or_insert(read) == read,
            Code::Element(..) => is_alone = false,
            _ => {}
        }
    });
    Some((slot.filter(|_| is_alone)?, size))
}

impl Sieve {
    pub fn new(rules: usize) -> Self {
        let everything = (0..rules)
            .step_by(64)
            .map(|first| u64::MAX >> (64 - (rules - first).min(64)))
            .collect();
        Self {
            everything,
            tables: Vec::new(),
            words_left: MOST_WORDS,
            trials_left: MOST_TRIALS,
        }
    }

    /// Takes over what it can of a rule's condition, and returns the rest. `state` is scratch.
    pub fn absorb(
        &mut self,
        rule: usize,
        condition: Code,
        slots: &Arc<[Slot]>,
        state: &mut State,
    ) -> Code {
        let parts = match condition {
            Code::Junction { decisive: 0, parts } => parts,
            other => vec![other],
        };
        Code::all(
            parts
                .into_iter()
                .filter(|part| self.tabulate(rule, part, slots, state).is_none()),
        )
    }

    fn tabulate(
        &mut self,
        rule: usize,
        part: &Code,
        slots: &Arc<[Slot]>,
        state: &mut State,
    ) -> Option<()> {
        let (slot, size) = only_slot(part)?;
        let Slot {
            field,
            ref domain,
            base,
        } = slots[slot];
        let (values, words) = (
            Some(domain.len()).filter(|&values| values <= MOST_VALUES)?,
            self.everything.len(),
        );
        self.trials_left = self
            .trials_left
            .checked_sub(values * size + self.tables.len() / 8)?;
        let test = compile(part, slots);
        let holds = |position: usize| {
            field.set(state, base + position as i64);
            test(state).ok()
        };
        // A part that can fail stays in its place, behind whatever guards it.
        let verdicts = (0..values).map(holds).collect::<Option<Vec<_>>>()?;
        if self.tables.iter().all(|table| table.field != field) {
            self.words_left = self.words_left.checked_sub(values * words)?;
            self.tables.push(Table {
                field,
                base,
                allowed: self.everything.repeat(values),
            });
        }
        let table = self.tables.iter_mut().find(|table| table.field == field)?;
        for position in (0..values).filter(|&position| verdicts[position] == 0) {
            table.allowed[position * words + rule / 64] &= !(1 << (rule % 64));
        }
        Some(())
    }

    /// Calls `visit` on each rule that the state allows, in order.
    #[inline]
    pub fn each<E>(
        &self,
        state: &State,
        mut visit: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let words = self.everything.len();
        for (word, &all) in self.everything.iter().enumerate() {
            let allows = |table: &Table| {
                table.allowed[(table.field.get(state) - table.base) as usize * words + word]
            };
            let mut rules = self
                .tables
                .iter()
                .fold(all, |rules, table| rules & allows(table));
            while rules != 0 {
                visit(word * 64 + rules.trailing_zeros() as usize)?;
                rules &= rules - 1;
            }
        }
        Ok(())
    }
}
