//! Writes formulas and effects out for given objects, as the code that rule files run on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::task::{Atom, Conditions, Effect, Fact, Formula, How, Objects, Task};
use crate::rules::code::{Code, Trouble, fault};
use crate::rules::ground;
use crate::rules::machine::folded;
use crate::rules::problem::{Checked, Span, limit};

/// Bounds the time of grounding. A piece of code counts for more than a look at a fact, since it is kept.
const MAX_STEPS: usize = 100_000_000;
const CODE_STEPS: usize = 20;

/// Each fact and function that can change, with its slot in a state.
pub type Slots = FxHashMap<Fact, usize>;

/// What an action does to one fact or function. Each part has its condition.
#[derive(Default)]
pub struct Change {
    pub adds: Vec<Code>,
    pub deletes: Vec<Code>,
    assignments: Vec<[Code; 2]>,
    increases: Vec<[Code; 2]>,
    pub span: Span,
}

pub type Changes = BTreeMap<Fact, Change>;

impl Change {
    pub fn increase(&self) -> Code {
        folded(Code::sum(self.increases.clone(), self.span))
    }

    /// Deletes apply before adds, and increases add up.
    pub fn effects(&self, slot: usize) -> Vec<ground::Effect<Code>> {
        let [adds, deletes] =
            [&self.adds, &self.deletes].map(|conditions| Code::any(conditions.clone()));
        let set = [Code::any([adds.clone(), deletes]), adds];
        let so_far = [Code::Constant(1), Code::Read(slot)];
        let increased = [
            Code::any(self.increases.iter().map(|[when, _]| when.clone())),
            Code::sum(self.increases.iter().cloned().chain([so_far]), self.span),
        ];
        let all = [set, increased].into_iter().chain(self.assignments.clone());
        all.filter(|[condition, _]| !condition.is(0))
            .map(|[condition, value]| ground::Effect {
                condition,
                slot: Code::Constant(slot as i64),
                value,
                span: self.span,
            })
            .collect()
    }
}

pub struct Grounder<'t> {
    task: &'t Task,
    /// Until they are known, all that an effect names may have any value.
    slots: Option<&'t Slots>,
    /// The variables' objects.
    pub bound: Vec<u32>,
    /// What is to blame if the work is too much.
    pub span: Span,
    steps: usize,
}

impl<'t> Grounder<'t> {
    pub fn new(task: &'t Task, slots: Option<&'t Slots>) -> Self {
        Self { task, slots, bound: Vec::new(), span: task.name.span, steps: 0 }
    }

    pub fn spend(&mut self, steps: usize) -> Checked<()> {
        self.steps += steps;
        limit(self.steps, MAX_STEPS, ["steps of grounding", "实例化的步数"], self.span)
    }

    /// Calls `visit` with each choice of objects bound to the next variables.
    fn for_each(
        &mut self,
        ranges: &[Objects],
        visit: &mut dyn FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let Some((objects, rest)) = ranges.split_first() else {
            return visit(self);
        };
        for &object in objects.iter() {
            self.spend(1)?;
            self.bound.push(object);
            self.for_each(rest, visit)?;
            self.bound.pop();
        }
        Ok(())
    }

    fn read(&self, atom: &Atom) -> Code {
        let fact = atom.fact(&self.bound);
        let unknown = self.task.symbol(&fact).changes.then_some(0);
        match self.slots.map_or(unknown, |slots| slots.get(&fact).copied()) {
            Some(slot) => Code::Read(slot),
            None => {
                let missing = Trouble::Plain(":init gives this no value", ":init 没有给它赋值");
                self.task.initial(&fact).ok_or_else(|| fault(atom.span, missing)).into()
            }
        }
    }

    /// The test that a condition has this truth. Only facts and comparisons are negated in it.
    /// A number is asked for as true, and gives its value.
    pub fn test(&mut self, formula: &Formula, truth: bool) -> Checked<Code> {
        self.spend(CODE_STEPS)?;
        let literal = |code: Code| if truth { code } else { code.negated() };
        Ok(match formula {
            &Formula::Number(number) => Code::Constant(number),
            Formula::Atom(atom) => literal(self.read(atom)),
            Formula::Same(terms) => {
                let [a, b] = terms.map(|term| term.object(&self.bound));
                literal(Code::Constant((a == b).into()))
            }
            Formula::Binary(operator, sides, span) => literal(Code::binary(
                *operator,
                self.test(&sides[0], true)?,
                self.test(&sides[1], true)?,
                *span,
            )),
            Formula::Not(formula) => self.test(formula, !truth)?,
            Formula::All(ranges, parts) => {
                let mut tests = Vec::new();
                self.for_each(ranges, &mut |grounder| {
                    parts.iter().try_for_each(|part| {
                        grounder.test(part, truth).map(|test| tests.push(test))
                    })
                })?;
                if truth { Code::all(tests) } else { Code::any(tests) }
            }
        })
    }

    pub fn all(&mut self, conditions: &Conditions) -> Checked<Code> {
        let parts = conditions.iter().map(|(_, formula)| self.test(formula, true));
        Ok(Code::all(parts.collect::<Checked<Vec<_>>>()?))
    }

    pub fn changes(&mut self, effects: &[Effect]) -> Checked<Changes> {
        let mut changes = Changes::new();
        self.collect(effects, &Code::Constant(1), &mut changes)?;
        Ok(changes)
    }

    fn collect(&mut self, effects: &[Effect], when: &Code, changes: &mut Changes) -> Checked<()> {
        if when.is(0) {
            return Ok(());
        }
        let mut size = 0;
        when.walk(0, &mut |_, _| size += CODE_STEPS);
        for effect in effects {
            self.spend(size)?;
            match effect {
                Effect::When(condition, effects) => {
                    let when = Code::all([when.clone(), self.test(condition, true)?]);
                    self.collect(effects, &when, changes)?;
                }
                Effect::ForAll(ranges, effects) => {
                    self.for_each(ranges, &mut |grounder| {
                        grounder.collect(effects, when, changes)
                    })?;
                }
                Effect::Change(atom, how) => {
                    let (change, when) =
                        (changes.entry(atom.fact(&self.bound)).or_default(), when.clone());
                    change.span = atom.span;
                    match how {
                        How::Add => change.adds.push(when),
                        How::Delete => change.deletes.push(when),
                        How::Assign(value) => {
                            change.assignments.push([when, self.test(value, true)?])
                        }
                        How::Increase(amount) => {
                            change.increases.push([when, self.test(amount, true)?])
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
