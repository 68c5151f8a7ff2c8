//! A ground task as one more puzzle.

use std::sync::Arc;

use super::PddlFile;
use super::ground::{Grounder, Slots};
use super::reach::{Reached, Step, reach};
use super::relaxed::{Achiever, Estimate, estimate};
use super::task::Task;
use crate::builtin::heuristic::Formula;
use crate::error::Result;
use crate::puzzle::{
    Action, Fact, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, Puzzle, Schema, State, Status,
    text, tr,
};
use crate::rules::code::{Code, Domain};
use crate::rules::ground::{GroundRule, MAX_VARIABLES, Origin, Vocabulary};
use crate::rules::machine::compile;
use crate::rules::problem::{Checked, Span, limit, problem};
use crate::rules::puzzle::{About, RulePuzzle, RuleSet};

const MAX_FACTS: usize = 10_000;

pub struct PddlPuzzle {
    pub rules: RulePuzzle,
    pub task: Arc<Task>,
    pub slots: Slots,
    /// One for each ground rule.
    pub steps: Vec<Step>,
    estimate: (Formula, Estimate),
}

/// A field for each function that can change, and then a bit for each such fact.
fn fields(task: &Task, reached: &Reached, schema: Schema) -> Checked<(Vocabulary, Slots)> {
    let (functions, facts): (Vec<_>, Vec<_>) =
        reached.changing.iter().partition(|(fact, _)| task.symbol(fact).is_function);
    let whole = task.name.span;
    if reached.changing.is_empty() {
        return Err(problem(
            whole,
            text!("no action can change the initial state", "没有动作能改变初始状态"),
        ));
    }
    limit(functions.len(), MAX_VARIABLES, ["numbers that can change", "可变的数值个数"], whole)?;
    limit(facts.len(), MAX_FACTS, ["facts that can change", "可变的事实个数"], whole)?;
    let (mut vocabulary, mut slots) =
        (Vocabulary { schema, ..Vocabulary::default() }, Slots::default());
    for (fact, &span) in functions.into_iter().chain(facts) {
        let (name, is_function) = (task.written(fact), task.symbol(fact).is_function);
        let (least, most) = if is_function { (i32::MIN.into(), i32::MAX.into()) } else { (0, 1) };
        let field = vocabulary.schema.number(&name, name.as_str(), least..=most);
        vocabulary
            .schema
            .facts
            .extend((!is_function).then(|| Fact { field, name: name.as_str().into() }));
        slots.insert(fact.clone(), slots.len());
        let added = task
            .initial(fact)
            .and_then(|value| vocabulary.add(Domain::numbers(least, most), value));
        added.ok_or_else(|| {
            problem(
                span,
                text!(
                    ":init must give {name} a value from {least} to {most}",
                    ":init 应给 {name} 赋 {least} 到 {most} 之间的值"
                ),
            )
        })?;
    }
    Ok((vocabulary, slots))
}

fn origin(name: &str, span: Span) -> Origin {
    Origin { name: name.to_owned(), span, cost_span: span, ..Origin::default() }
}

fn rule(origin: usize, condition: Code) -> GroundRule {
    GroundRule {
        origin,
        bindings: Vec::new(),
        condition,
        effects: Vec::new(),
        cost: Code::Constant(1),
    }
}

impl PddlPuzzle {
    pub fn new(file: &PddlFile, formula: Formula, schema: Schema) -> Checked<Self> {
        let task = &file.task;
        let reached = reach(task)?;
        let (vocabulary, slots) = fields(task, &reached, schema)?;
        let mut grounder = Grounder::new(task, Some(&slots));
        let goal = grounder.all(&task.goals)?;
        let (mut constraints, mut dangers) = (Vec::new(), Vec::new());
        for (written, formula) in &task.constraints {
            constraints.push(origin("always", written.span));
            dangers.push(rule(dangers.len(), grounder.test(formula, false)?));
        }
        let (mut rules, mut achievers) = (Vec::new(), Vec::new());
        for (index, objects) in &reached.steps {
            let action = &task.actions[*index];
            (grounder.bound, grounder.span) = (objects.clone(), action.name.span);
            let mut rule = rule(*index, grounder.all(&action.preconditions)?);
            let changes = grounder.changes(&action.effects)?;
            if let Some(metric) = &task.metric {
                rule.cost =
                    changes.get(metric).map_or(Code::Constant(0), |change| change.increase());
            }
            for (fact, change) in &changes {
                let Some(&slot) = slots.get(fact) else { continue };
                rule.effects.extend(change.effects(slot));
                achievers.extend(
                    (!change.adds.is_empty()).then(|| Achiever::new(&rule, &change.adds, slot)),
                );
            }
            rules.push(rule);
        }
        let actions = task.actions.iter().map(|action| origin(&action.name.word, action.name.span));
        let fields = vocabulary.slots.clone();
        let rules = RulePuzzle {
            source: file.source.clone(),
            rules: RuleSet::new(actions.collect(), rules, &vocabulary),
            dangers: RuleSet::new(constraints, dangers, &vocabulary),
            goal: compile(&goal, &fields),
            least_cost: 0,
            about: About {
                shows_facts: true,
                title: file.title().as_str().into(),
                ..About::default()
            },
            vocabulary,
        };
        let estimate = (formula, estimate(formula, achievers, goal, fields));
        Ok(Self {
            rules,
            task: task.clone(),
            slots,
            steps: Vec::from_iter(reached.steps),
            estimate,
        })
    }
}

impl Puzzle for PddlPuzzle {
    fn schema(&self) -> &Schema {
        self.rules.schema()
    }

    fn start(&self) -> Vec<u64> {
        self.rules.start()
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        self.rules.moves(state, moves)
    }

    fn status(&self, state: &State) -> Result<Status> {
        self.rules.status(state)
    }

    fn move_label(&self, _from: &State, action: Action, _lang: Lang) -> String {
        let (index, objects) = &self.steps[action.0 as usize];
        self.task.applied(&self.task.actions[*index].name.word, objects)
    }

    fn title(&self, lang: Lang) -> String {
        self.rules.title(lang)
    }

    fn unsafe_reason(&self, state: &State, lang: Lang) -> String {
        let broken = self.first_unmet(&self.task.constraints, &[], state);
        let broken = broken.map(|written| written.written(&[])).unwrap_or_default();
        tr!(lang, "breaks {broken}", "违反 {broken}")
    }

    /// None is promised to be admissible, because solving is quicker without h-max than with it.
    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let (formula, estimate) = &self.estimate;
        goal.is_none().then(|| formula.with(estimate).admissible(false))
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn known_facts(&self) -> &dyn KnownFacts {
        &self.rules
    }
}
