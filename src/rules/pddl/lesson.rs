//! What a planning task says about itself in words, and how it follows a plan.

use super::ground::Grounder;
use super::puzzle::PddlPuzzle;
use super::reach::Step;
use super::task::{self, Conditions};
use super::tree::{Tree, words};
use crate::error::{Error, Result, invalid};
use crate::message::Notice;
use crate::puzzle::{
    Action, Followed, Lang, Lesson, Notation, Operator, Puzzle, Remark, State, Text, counted, text,
    tr,
};
use crate::rules::code::Code;
use crate::rules::machine::compile;

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let all = parts.collect::<Vec<_>>().join(separator);
    if all.is_empty() { "∅".to_owned() } else { all }
}

fn conjunction(conditions: &Conditions, values: &[(&str, &str)]) -> String {
    joined(conditions.iter().map(|(tree, _)| tree.written(values)), " ∧ ")
}

fn heading(action: &task::Action) -> String {
    let variables: String = action.variables.iter().map(|name| format!(" {name}")).collect();
    format!("({}{variables})", action.name.word)
}

impl PddlPuzzle {
    fn grounder(&self, objects: &[u32]) -> Grounder<'_> {
        let mut grounder = Grounder::new(&self.task, Some(&self.slots));
        grounder.bound = objects.to_vec();
        grounder
    }

    fn holds(&self, code: &Code, state: &State) -> bool {
        compile(code, &self.rules.vocabulary.slots)(state).is_ok_and(|truth| truth == 1)
    }

    pub(super) fn first_unmet<'c>(
        &self,
        conditions: &'c Conditions,
        objects: &[u32],
        state: &State,
    ) -> Option<&'c Tree> {
        let is_met = |formula| {
            self.grounder(objects).test(formula, true).is_ok_and(|code| self.holds(&code, state))
        };
        conditions.iter().find(|(_, formula)| !is_met(formula)).map(|(written, _)| written)
    }

    /// Each parameter with its object.
    fn values(&self, (index, objects): &Step) -> Vec<(&str, &str)> {
        let names = objects.iter().map(|&object| &self.task.objects[object as usize][..]);
        self.task.actions[*index].variables.iter().map(String::as_str).zip(names).collect()
    }

    /// Actions with their objects, however they are bracketed or numbered. `None` unless it begins with one.
    fn steps_in(&self, plan: &str) -> Result<Option<Vec<Step>>> {
        let (task, plan) = (&self.task, plan.replace("->", " ").replace('→', " "));
        let mut words = words(&plan, 0).map(|tree| tree.word).filter(|word| !"()".contains(word));
        let actions = || task.actions.iter().map(|action| &action.name.word[..]);
        let hides_a_step = |line: &str| {
            line.split_once([';', '；']).is_some_and(|(before, comment)| {
                let first = comment
                    .split([' ', '(', ')'])
                    .find(|word| !word.is_empty())
                    .unwrap_or_default();
                !before.trim().is_empty() && actions().any(|name| name.eq_ignore_ascii_case(first))
            })
        };
        if plan.lines().any(hides_a_step) {
            return Err(invalid!(
                "a ; begins a comment, but an action follows it",
                "分号表示注释的开始，但它后面还有动作"
            ));
        }
        let mut steps = Vec::new();
        while let Some(name) = words.find(|word| word.contains(char::is_alphabetic)) {
            let Some(index) = actions().position(|known| known == name) else {
                return match steps.last() {
                    None => Ok(None),
                    Some(&(last, _)) if task.objects.contains(&name) => Err(self.miscounted(last)),
                    _ => Err(Error::unknown(["action", "动作"], &name, actions())),
                };
            };
            let object = |_| {
                let word = words.next().ok_or_else(|| self.miscounted(index))?;
                match task.objects.iter().position(|known| *known == word) {
                    Some(object) => Ok(object as u32),
                    None if actions().any(|known| known == word) => Err(self.miscounted(index)),
                    None => Err(Error::unknown(
                        ["object", "对象"],
                        &word,
                        task.objects.iter().map(String::as_str),
                    )),
                }
            };
            steps.push((
                index,
                task.actions[index].parameters.iter().map(object).collect::<Result<_>>()?,
            ));
        }
        // A plan of no steps has only its cost. Another comment may deny that there is a solution.
        Ok((!steps.is_empty() || plan.trim_start().starts_with("; cost")).then_some(steps))
    }

    fn miscounted(&self, index: usize) -> Error {
        let action = &self.task.actions[index];
        let (name, count) = (heading(action), action.parameters.len());
        let objects = counted(count, "object", "objects");
        invalid!("{name} takes {objects}", "{name} 应有 {count} 个对象")
    }

    /// Why the step cannot be taken.
    fn obstacle(&self, step: &Step, state: &State) -> Option<Text> {
        let (action, values) = (&self.task.actions[step.0], self.values(step));
        let name = self.task.applied(&action.name.word, &step.1);
        if let Some(at) = action
            .parameters
            .iter()
            .zip(&step.1)
            .position(|(range, object)| !range.contains(object))
        {
            let (variable, object) = values[at];
            return Some(text!(
                "in {name}, '{object}' is not of the type of {variable}",
                "{name} 中，“{object}”不是 {variable} 的类型"
            ));
        }
        let unmet = self.first_unmet(&action.preconditions, &step.1, state)?.written(&values);
        Some(text!("{name} needs {unmet}, which does not hold", "{name} 的前提条件 {unmet} 不成立"))
    }

    fn followed(&self, start: &State, steps: Vec<Step>) -> Result<Followed> {
        let (mut path, mut cost, length) = (vec![(start.to_vec(), 0)], 0, steps.len());
        for step in steps {
            let state = &path[path.len() - 1].0;
            let obstacle = self.obstacle(&step, state);
            let (None, Ok(rule)) = (&obstacle, self.steps.binary_search(&step)) else {
                return Ok(Followed { length, path, obstacle });
            };
            let (next, price) = self.rules.take(rule, state)?;
            cost += u64::from(price);
            path.push((next, cost));
        }
        Ok(Followed { length, path, obstacle: None })
    }
}

impl Lesson for PddlPuzzle {
    fn notation(&self) -> Notation {
        Notation::Facts
    }

    fn kinds(&self) -> Vec<Text> {
        self.rules.kinds()
    }

    fn kind_of(&self, action: Action) -> usize {
        self.rules.kind_of(action)
    }

    fn warnings(&self) -> Vec<Notice> {
        self.rules.warnings()
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let task::Task { domain, name, goals, constraints, .. } = &*self.task;
        let name = &name.word;
        let mut statement = tr!(
            lang,
            "This is the PDDL problem {name} of the domain {domain}. A state holds the facts that can change.",
            "本题是 PDDL 领域 {domain} 中的问题 {name}，状态由可以改变的事实组成。"
        );
        if own_goal {
            let goals = conjunction(goals, &[]);
            statement += &tr!(lang, " The goal is {goals}.", "目标是 {goals}。");
        }
        if !constraints.is_empty() {
            let all = conjunction(constraints, &[]);
            statement +=
                &tr!(lang, " A state is unsafe if it breaks {all}.", "违反 {all} 的状态不安全。");
        }
        Some(statement)
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(self.task.actions.iter().map(move |action| {
            let (mut deletes, mut adds, mut rest) = (Vec::new(), Vec::new(), String::new());
            for tree in action.written_effect.conjuncts() {
                if tree.head() == "not" {
                    deletes.push(tree.rest()[0].written(&[]));
                } else if tree.rest().iter().any(|part| part.word.is_empty()) {
                    rest += &format!("; {}", tree.written(&[]));
                } else {
                    adds.push(tree.written(&[]));
                }
            }
            let [deletes, adds] = [deletes, adds].map(|facts| joined(facts.into_iter(), ", "));
            Operator {
                name: heading(action),
                condition: conjunction(&action.preconditions, &[]),
                effect: tr!(
                    lang,
                    "delete {deletes}; add {adds}{rest}",
                    "删除 {deletes}；添加 {adds}{rest}"
                ),
            }
        }))
    }

    fn predicates(&self, state: &State) -> Option<String> {
        let schema = self.schema();
        let facts = schema.holding(state, Lang::En).into_iter();
        let values = schema
            .fields_besides_facts()
            .into_iter()
            .map(|info| format!("(= {} {})", info.name, info.symbol(state)));
        Some(joined(facts.map(String::from).chain(values), " ∧ "))
    }

    fn goal_formula(&self, _start: &State) -> Option<String> {
        Some(conjunction(&self.task.goals, &[]))
    }

    fn explain(&self, from: &State, taken: Action, lang: Lang) -> Vec<Remark> {
        let step = &self.steps[taken.0 as usize];
        let action = &self.task.actions[step.0];
        let changes = self.grounder(&step.1).changes(&action.effects).unwrap_or_default();
        let [deletes, adds] = [false, true].map(|truth| {
            let applying = changes.iter().filter(|(_, change)| {
                if truth { &change.adds } else { &change.deletes }
                    .iter()
                    .any(|when| self.holds(when, from))
            });
            joined(applying.map(|(fact, _)| self.task.written(fact)), ", ")
        });
        let needs = conjunction(&action.preconditions, &self.values(step));
        Operator::strips_remarks(
            [heading(action), self.move_label(from, taken, lang), needs, deletes, adds],
            lang,
        )
    }

    fn has_plans(&self) -> bool {
        true
    }

    fn follow(&self, start: &State, plan: &str) -> Option<Result<Followed>> {
        Some(self.steps_in(plan).transpose()?.and_then(|steps| self.followed(start, steps)))
    }
}
