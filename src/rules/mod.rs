//! Rule files: a puzzle written as a production system. `docs/rule-files.md` describes the
//! language.
//!
//! A file is parsed, and then ground: names and types are checked and loops unrolled before any
//! state is explored. The result is one more puzzle. Every error points at its place in the file.

mod code;
mod ground;
mod lexer;
mod machine;
mod parser;
pub(crate) mod pddl;
mod problem;
mod puzzle;
mod scene;
mod sieve;
mod syntax;

use std::sync::Arc;

use code::{Code, Type};
use ground::{Grounder, Meaning, Template};
use machine::compile;
use problem::{Checked, SourceText, problem};
use puzzle::{About, RulePuzzle, RuleSet};
use syntax::{Declaration, File, Label, Rule};

use crate::builtin::heuristic::PARAMETER as HEURISTIC;
use crate::error::{Error, Result};
use crate::puzzle::{Lang, OwnedPuzzle, Puzzle, Settings, Text, text};

pub(crate) const MAX_MEGABYTES: u64 = 1;

/// A parsed rule file, whose parameters are still open.
pub(crate) struct RuleFile {
    source: Arc<SourceText>,
    file: File,
}

/// The puzzle that a rule file's text describes, with the parameters that `--set` takes.
/// `name` stands for the file in error messages.
///
/// ```
/// let text = "param n = 3  var x in 0..n = 0  goal x = n  rule up if x < n then x := x + 1";
/// let puzzle = stategraph::rule_file("count.rules", text, &[("n", "5")])?;
/// let graph = stategraph::StateGraph::explore(puzzle.as_ref(), &Default::default())?;
/// assert_eq!(graph.state_count(), 6);
/// # Ok::<(), stategraph::Error>(())
/// ```
pub fn rule_file(name: &str, text: &str, parameters: &[(&str, &str)]) -> Result<Box<dyn Puzzle>> {
    let given = parameters.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
    Ok(RuleFile::parse(name, text)?.build(&mut Settings::new(given))?)
}

impl RuleFile {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.len() as u64 > MAX_MEGABYTES * 1_000_000 {
            return Err(Error::too_large(name, MAX_MEGABYTES));
        }
        let source = SourceText::new(name, text);
        let file = parser::parse(&source.text).map_err(|problem| source.error(problem))?;
        Ok(Self { source: Arc::new(source), file })
    }

    /// The file's name, without its folder and extension.
    pub fn stem(&self) -> &str {
        std::path::Path::new(&self.source.name)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or("puzzle")
    }

    /// The title, without a last part in brackets that shows parameters.
    pub fn title(&self, lang: Lang) -> String {
        let Some(label) = &self.file.title else {
            return self.stem().to_owned();
        };
        let template = Template::new(label, Vec::new());
        let title = template.fill(lang, |hole| template.names[hole].clone());
        match title.rsplit_once(['(', '（']) {
            Some((name, _)) if !template.names.is_empty() => name.trim_end().to_owned(),
            _ => title,
        }
    }

    fn estimate_names(&self) -> Vec<&str> {
        let names = self.file.estimates.iter().flat_map(|(name, ..)| name);
        names.map(|name| name.text.as_str()).collect()
    }

    pub fn parameters(&self) -> Vec<&str> {
        let names = self.file.declarations.iter().filter_map(|declaration| match declaration {
            Declaration::Parameter(parameter) => Some(parameter.name.text.as_str()),
            _ => None,
        });
        names.chain(self.estimate_names().first().map(|_| HEURISTIC)).collect()
    }

    pub fn build(&self, settings: &mut Settings) -> Result<OwnedPuzzle> {
        settings
            .refuse_unknown(&self.parameters())
            .map_err(|error| error.context(self.source.name.as_str()))?;
        let shown = |problem| self.source.error(problem);
        let mut grounder = Grounder::default();
        for declaration in &self.file.declarations {
            match declaration {
                Declaration::Set { name, members } => grounder.declare_set(name, members),
                Declaration::Array(array) => grounder.declare_array(array),
                Declaration::Parameter(parameter) => {
                    let (default, range) = grounder.parameter_bounds(parameter).map_err(shown)?;
                    let value = settings.number(&parameter.name.text, default, range)?;
                    settings.last().label = parameter.label.clone().map(|label| label.text);
                    grounder.declare_number(&parameter.name, value)
                }
            }
            .map_err(shown)?;
        }
        let estimates = self.estimate_names();
        let chosen =
            if estimates.is_empty() { 0 } else { settings.choice(HEURISTIC, &estimates)? };
        grounder.vocabulary.schema.parameters = settings.resolved.clone();
        Ok(Box::new(self.ground(grounder, chosen).map_err(shown)?))
    }

    fn ground(&self, mut grounder: Grounder, heuristic: usize) -> Checked<RulePuzzle> {
        let file = &self.file;
        let slots = grounder.vocabulary.slots.clone();
        let rules = rule_set(&mut grounder, &file.rules)?;
        let steps_before = grounder.steps;
        let dangers = rule_set(&mut grounder, &file.dangers)?;
        let goals = grounder.conditions(&file.goals)?;
        let status_steps = grounder.steps - steps_before;
        let mut estimates = Vec::new();
        // All are checked, though only one is used.
        for (name, expression, text) in &file.estimates {
            let text = name.as_ref().map_or(text.clone(), |name| format!("{} = {text}", name.text));
            estimates.push((compile(&grounder.typed(expression, Type::Number)?, &slots), text));
        }
        for (is_missing, [what, zh], example) in [
            (slots.is_empty(), ["variable", "变量"], "var x in 0..3 = 0"),
            (goals.is_empty(), ["goal", "目标"], "goal x = 3"),
        ] {
            if is_missing {
                return Err(problem(file.end, text!("the file has no {what}", "文件中没有{zh}"))
                    .help(text!("add a line such as: {example}", "请添加一行，如：{example}")));
            }
        }
        let goal = file.goal_texts.join(" or ");
        let title = filled(&mut grounder, &file.title)?;
        let story = filled(&mut grounder, &file.story)?;
        let (variables, places) = file
            .show
            .as_ref()
            .map_or((&[][..], None), |show| (&show.variables, show.places.as_ref()));
        let sides = places.map(|places| grounder.sides(variables, places)).transpose()?;
        let facts = grounder.facts(if sides.is_some() { &[] } else { variables })?;
        let key = Some(Text::from_fn(|lang| grounder.state_key(lang)));
        let shown =
            file.title.as_ref().map_or(Vec::new(), |title| Template::new(title, Vec::new()).names);
        let shows_goal =
            goal.split(|c| !lexer::is_name_part(c)).any(|word| shown.contains(&word.into()));
        let about = About {
            board: grounder.board(),
            shows_facts: file.show.is_some() && sides.is_none(),
            title: title.unwrap_or_else(|| self.stem().into()),
            story,
            title_without_goal: shows_goal.then(|| Text::from_fn(|lang| self.title(lang))),
            goal,
            status_steps,
            estimate: estimates.into_iter().nth(heuristic),
        };
        let mut vocabulary = grounder.vocabulary;
        let schema = &mut vocabulary.schema;
        (schema.sides, schema.facts, schema.key) = (sides, facts, key);
        let (source, goal) = (self.source.clone(), compile(&Code::any(goals), &slots));
        Ok(RulePuzzle { source, vocabulary, rules, dangers, goal, least_cost: 1, about })
    }
}

fn rule_set(grounder: &mut Grounder, rules: &[Rule]) -> Checked<RuleSet> {
    let (mut origins, mut ground) = (Vec::new(), Vec::new());
    for rule in rules {
        origins.push(grounder.rule(rule, origins.len(), &mut ground)?);
    }
    Ok(RuleSet::new(origins, ground, &grounder.vocabulary))
}

/// A title or a story, with the values of the names in it.
fn filled(grounder: &mut Grounder, label: &Option<Label>) -> Checked<Option<Text>> {
    let Some(label) = label else { return Ok(None) };
    let (template, mut values) = (Template::new(label, Vec::new()), Vec::new());
    for meaning in grounder.bindings(&template, label.span)? {
        if let Meaning::Value(value) = meaning {
            values.push((value.kind, grounder.settled(&value.code, label.span)?));
        }
    }
    Ok(Some(Text::from_fn(|lang| {
        template.fill(lang, |hole| grounder.vocabulary.words(values[hole].0, values[hole].1, lang))
    })))
}
