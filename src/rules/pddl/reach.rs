//! Finds the actions and facts that could be reached if nothing were ever deleted. Only those are ground.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::declare::TOTAL_COST;
use super::ground::Grounder;
use super::task::{Action, Atom, Fact, Formula, Task, Term};
use crate::rules::ground::MAX_RULES;
use crate::rules::problem::{Checked, Span, limit};

const UNBOUND: u32 = u32::MAX;

/// An action's index, and its objects.
pub type Step = (usize, Vec<u32>);

#[derive(Default)]
pub struct Reached {
    /// In the order of the actions, and then of the objects.
    pub steps: BTreeSet<Step>,
    /// The facts and functions that can change, each with an effect that changes it.
    pub changing: BTreeMap<Fact, Span>,
}

#[derive(Default)]
struct Facts {
    all: FxHashSet<Fact>,
    /// By predicate, and by predicate with the object at one place. Place 0 is that of the predicate itself.
    index: FxHashMap<(u32, usize, u32), Vec<Fact>>,
}

impl Facts {
    fn add(&mut self, fact: &Fact) {
        if self.all.insert(fact.clone()) {
            for (place, &object) in fact.iter().enumerate() {
                self.index.entry((fact[0], place, object)).or_default().push(fact.clone());
            }
        }
    }

    /// The shortest list that has all the facts that may match.
    fn candidates(&self, atom: &Atom, bound: &[u32]) -> &[Fact] {
        let places = [atom.symbol]
            .into_iter()
            .chain(atom.terms.iter().map(|term| term.object(bound)))
            .enumerate();
        let lists = places.filter(|&(_, object)| object != UNBOUND).map(|(place, object)| {
            self.index.get(&(atom.symbol, place, object)).map_or(&[][..], Vec::as_slice)
        });
        lists.min_by_key(|list| list.len()).unwrap_or_default()
    }

    /// Calls `visit` with each way to bind the rest of the parameters so that all `atoms` are among the facts.
    fn join(
        &self,
        action: &Action,
        atoms: &[&Atom],
        grounder: &mut Grounder,
        visit: &mut dyn FnMut(&mut Grounder) -> Checked<()>,
    ) -> Checked<()> {
        grounder.spend(1 + 2 * atoms.len())?;
        let before = grounder.bound.clone();
        let (open, settled): (Vec<&Atom>, Vec<_>) = atoms
            .iter()
            .partition(|atom| atom.terms.iter().any(|term| term.object(&before) == UNBOUND));
        if !settled.iter().all(|atom| self.all.contains(&atom.fact(&before))) {
            return Ok(());
        }
        if let Some(atom) = open.iter().min_by_key(|atom| self.candidates(atom, &before).len()) {
            for fact in self.candidates(atom, &before) {
                grounder.spend(1)?;
                if atom
                    .terms
                    .iter()
                    .zip(&fact[1..])
                    .all(|(&term, &object)| unify(action, term, object, &mut grounder.bound))
                {
                    self.join(action, &open, grounder, visit)?;
                }
                grounder.bound.clone_from(&before);
            }
        } else if let Some(free) = before.iter().position(|&object| object == UNBOUND) {
            for &object in action.parameters[free].iter() {
                grounder.bound.clone_from(&before);
                grounder.bound[free] = object;
                self.join(action, &[], grounder, visit)?;
            }
        } else {
            visit(grounder)?;
        }
        Ok(())
    }
}

fn unify(action: &Action, term: Term, object: u32, bound: &mut [u32]) -> bool {
    if let Term::Variable(index) = term
        && bound[index] == UNBOUND
        && action.parameters[index].binary_search(&object).is_ok()
    {
        bound[index] = object;
    }
    term.object(bound) == object
}

pub fn reach(task: &Task) -> Checked<Reached> {
    let (mut facts, mut grounder) = (Facts::default(), Grounder::new(task, None));
    task.values.iter().filter(|(_, value)| **value == 1).for_each(|(fact, _)| facts.add(fact));
    let (mut tried, mut reached, mut known) = (FxHashSet::default(), Reached::default(), None);
    while known.replace(facts.all.len()) != Some(facts.all.len()) {
        for (index, action) in task.actions.iter().enumerate() {
            let needed = action.preconditions.iter();
            let atoms: Vec<_> = needed
                .filter_map(
                    |(_, part)| if let Formula::Atom(atom) = part { Some(atom) } else { None },
                )
                .collect();
            let mut added = Vec::new();
            (grounder.bound, grounder.span) =
                (vec![UNBOUND; action.parameters.len()], action.name.span);
            facts.join(action, &atoms, &mut grounder, &mut |grounder| {
                let step = (index, grounder.bound.clone());
                if !tried.insert(step.clone()) || grounder.all(&action.preconditions)?.is(0) {
                    return Ok(());
                }
                for (fact, change) in grounder.changes(&action.effects)? {
                    let symbol = task.symbol(&fact);
                    let is_a_cost =
                        symbol.name == TOTAL_COST || task.metric.as_ref() == Some(&fact);
                    let opposite =
                        if task.initial(&fact) == Some(1) { &change.deletes } else { &change.adds };
                    if !opposite.is_empty()
                        || (symbol.is_function && (symbol.is_read || !is_a_cost))
                    {
                        reached.changing.insert(fact.clone(), change.span);
                    }
                    added.extend((!change.adds.is_empty()).then_some(fact));
                }
                reached.steps.insert(step);
                limit(
                    reached.steps.len(),
                    MAX_RULES,
                    ["ground actions", "实例化后的动作数"],
                    action.name.span,
                )
            })?;
            added.iter().for_each(|fact| facts.add(fact));
        }
    }
    Ok(reached)
}
