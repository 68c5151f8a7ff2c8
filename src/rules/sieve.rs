//! Finds the rules that may fire in a state without trying each.
//!
//! A condition on one small variable is tried once for each of its values, ahead of time. What is
//! left is a table of the rules that each value allows, and a state's rules are the intersection.
//!
//! A variable with too many values for a table is often compared with a number. For each run of 64
//! rules, the range that those comparisons leave is kept, and outside it the run is passed over.

use std::ops::RangeInclusive;

use super::code::{Code, Members, Slot, Slots};
use super::machine::compile;
use super::syntax::Operator;
use crate::puzzle::{Field, State};

const MOST_VALUES: usize = 64;
/// Bounds the tables' memory, and the work of filling them.
const MOST_WORDS: usize = 4_000_000;
const MOST_TRIALS: usize = 20_000_000;

struct FieldMasks {
    field: Field,
    base: i64,
    /// For each value, one bit for each rule of the run.
    allowed: Vec<u64>,
}

/// Up to 64 rules that follow each other.
#[derive(Default)]
struct Run {
    /// One bit for each.
    rules: u64,
    tables: Vec<FieldMasks>,
    /// A field, and the values outside which none of the rules fires.
    guards: Vec<Guard>,
}

#[derive(Default)]
pub struct Sieve {
    runs: Vec<Run>,
    /// What has been used of the bounds.
    words: usize,
    trials: usize,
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

type Guard = (Field, RangeInclusive<i64>);

/// The values that a comparison of a variable with a number allows.
fn guard(part: &Code, slots: &[Slot]) -> Option<Guard> {
    let Code::Binary(operator, sides, _) = part else {
        return None;
    };
    let (slot, number, if_less, if_greater) = match **sides {
        [Code::Read(slot), Code::Constant(number)] => {
            (&slots[slot], number, i64::MIN..=number, number..=i64::MAX)
        }
        [Code::Constant(number), Code::Read(slot)] => {
            (&slots[slot], number, number..=i64::MAX, i64::MIN..=number)
        }
        _ => return None,
    };
    let allowed = match operator {
        Operator::Equal => number..=number,
        Operator::Less | Operator::AtMost => if_less,
        Operator::Greater | Operator::AtLeast => if_greater,
        _ => return None,
    };
    matches!(slot.domain.members, Members::Range(..)).then_some((slot.field, allowed))
}

impl Sieve {
    /// Takes over what it can of the next rule's condition, and returns the rest. `state` is scratch.
    pub fn absorb(
        &mut self,
        rule: usize,
        condition: Code,
        slots: &Slots,
        state: &mut State,
    ) -> Code {
        self.runs.resize_with(rule / 64 + 1, Run::default);
        let mut rest = condition.conjuncts();
        rest.retain(|part| self.tabulate(rule, part, slots, state).is_none());
        // Only the leading ones: a part before a comparison may fail, and must get to.
        let own: Vec<_> = rest.iter().map_while(|part| guard(part, slots)).collect();
        let run = &mut self.runs[rule / 64];
        if run.rules == 0 {
            run.guards.clone_from(&own);
        }
        run.rules |= 1 << (rule % 64);
        run.guards.retain_mut(|(field, hull)| {
            let Some((_, allowed)) = own.iter().find(|(other, _)| other == field) else {
                return false;
            };
            *hull = *hull.start().min(allowed.start())..=*hull.end().max(allowed.end());
            true
        });
        Code::all(rest)
    }

    fn tabulate(
        &mut self,
        rule: usize,
        part: &Code,
        slots: &Slots,
        state: &mut State,
    ) -> Option<()> {
        let (slot, size) = only_slot(part)?;
        let Slot { field, ref domain, base } = slots[slot];
        let values = Some(domain.len()).filter(|&values| values <= MOST_VALUES)?;
        let tables = &mut self.runs[rule / 64].tables;
        let trials = self.trials + values * size + tables.len() / 8;
        self.trials = (trials <= MOST_TRIALS).then_some(trials)?;
        let test = compile(part, slots);
        let holds = |position: usize| {
            field.set(state, base + position as i64);
            test(state).ok()
        };
        // A part that can fail stays in its place, behind whatever guards it.
        let verdicts = (0..values).map(holds).collect::<Option<Vec<_>>>()?;
        if tables.iter().all(|table| table.field != field) {
            self.words = Some(self.words + values).filter(|&words| words <= MOST_WORDS)?;
            tables.push(FieldMasks { field, base, allowed: vec![u64::MAX; values] });
        }
        let table = tables.iter_mut().find(|table| table.field == field)?;
        for position in (0..values).filter(|&position| verdicts[position] == 0) {
            table.allowed[position] &= !(1 << (rule % 64));
        }
        Some(())
    }

    /// Calls `visit` on each rule that the state allows, in order, until it gives something.
    #[inline]
    pub fn find_map<T>(
        &self,
        state: &State,
        mut visit: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        for (word, run) in self.runs.iter().enumerate() {
            if !run.guards.iter().all(|(field, hull)| hull.contains(&field.get(state))) {
                continue;
            }
            let allows =
                |table: &FieldMasks| table.allowed[(table.field.get(state) - table.base) as usize];
            let mut rules = run.tables.iter().fold(run.rules, |rules, table| rules & allows(table));
            while rules != 0 {
                if let Some(found) = visit(word * 64 + rules.trailing_zeros() as usize) {
                    return Some(found);
                }
                rules &= rules - 1;
            }
        }
        None
    }
}
