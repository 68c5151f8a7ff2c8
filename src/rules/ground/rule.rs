//! Writes a rule out once for each combination of its parameters.

use std::sync::atomic::AtomicBool;

use super::{Grounder, Meaning};
use crate::puzzle::{Lang, plain};
use crate::rules::code::{Code, Type};
use crate::rules::lexer::is_name_part;
use crate::rules::problem::{Checked, Span, limit};
use crate::rules::syntax::{Assignment, Label, Name, Operator, Rule, Wording};

pub const MAX_RULES: usize = 100_000;

pub struct Effect<C> {
    pub condition: C,
    pub slot: C,
    pub value: C,
    pub span: Span,
}

/// A `rule` or an `unsafe` line as it was written.
#[derive(Default)]
pub struct Origin {
    pub name: String,
    pub span: Span,
    pub cost_span: Span,
    pub label: Template,
    /// How many of the label's names are parameters and `let` names.
    pub bound: usize,
    pub wording: Wording,
    pub has_fired: AtomicBool,
}

pub struct GroundRule {
    /// The rule's place in the file's list.
    pub origin: usize,
    /// Its parameters, its `let` names, then the other names in its label.
    pub bindings: Vec<Meaning>,
    pub condition: Code,
    pub effects: Vec<Effect<Code>>,
    pub cost: Code,
}

/// A label with holes, and the names that its bindings have.
#[derive(Default)]
pub struct Template {
    pub names: Vec<String>,
    /// For each language: text, each piece followed by the binding that fills a hole.
    pieces: [Vec<(String, Option<usize>)>; 2],
}

impl Template {
    /// Only `{name}` is a hole. All other braces are text.
    pub fn new(label: &Label, mut names: Vec<String>) -> Self {
        let mut piece = |text: &str| {
            let (before, name) = text.strip_suffix(['}', '｝'])?.rsplit_once(['{', '｛'])?;
            let name = plain(name);
            if !name.chars().all(is_name_part) || name.chars().next()?.is_ascii_digit() {
                return None;
            }
            let index = names.iter().rposition(|known| *known == name).unwrap_or(names.len());
            names.extend((index == names.len()).then_some(name));
            Some((before.to_owned(), Some(index)))
        };
        let pieces = label.text.both().map(|text| {
            text.split_inclusive(['}', '｝'])
                .map(|text| piece(text).unwrap_or((text.into(), None)))
                .collect()
        });
        Self { names, pieces }
    }

    pub fn fill(&self, lang: Lang, value: impl Fn(usize) -> String) -> String {
        self.pieces[lang.pick(0, 1)]
            .iter()
            .map(|(text, hole)| text.clone() + &hole.map(&value).unwrap_or_default())
            .collect()
    }
}

impl Grounder {
    /// The meanings of the names that fill a label, after those that are bound now.
    pub fn bindings(&mut self, template: &Template, span: Span) -> Checked<Vec<Meaning>> {
        self.spend(template.names.len(), span)?;
        let mut bindings: Vec<_> = self.locals.iter().map(|(_, meaning)| meaning.clone()).collect();
        for text in &template.names[self.locals.len()..] {
            let name = Name { text: text.clone(), span };
            bindings.push(Meaning::Value(self.path(&name, &[], span)?));
        }
        Ok(bindings)
    }

    /// Adds the ground rules that could fire to `ground`.
    pub fn rule(
        &mut self,
        rule: &Rule,
        origin: usize,
        ground: &mut Vec<GroundRule>,
    ) -> Checked<Origin> {
        let mut names: Vec<_> = rule
            .parameters
            .iter()
            .filter_map(|binder| Some(binder.name.as_ref()?.text.clone()))
            .collect();
        let unlabelled = || {
            let holes: Vec<_> = names.iter().map(|name| format!("{{{name}}}")).collect();
            let text = match (rule.effects.is_empty(), holes.is_empty()) {
                (true, _) => rule.wording.condition.join("; "),
                (_, true) => rule.name.text.clone(),
                _ => format!("{}({})", rule.name.text, holes.join(", ")),
            };
            Label { text: text.as_str().into(), span: rule.name.span }
        };
        let label = rule.label.clone().unwrap_or_else(unlabelled);
        names.extend(rule.lets.iter().map(|(name, _)| name.text.clone()));
        let (bound, template, span) = (names.len(), Template::new(&label, names), rule.name.span);
        self.for_each(&rule.parameters, true, &mut |grounder, is_real| {
            for (name, expression) in &rule.lets {
                let value = grounder.expression(expression)?;
                grounder.bind(name, Meaning::Value(value))?;
            }
            let condition = Code::all(grounder.conditions(&rule.conditions)?);
            let mut effects = Vec::new();
            for assignment in &rule.effects {
                grounder.assignment(assignment, &mut effects)?;
            }
            let cost = grounder.or_one(&rule.cost, Type::Number)?;
            let bindings = grounder.bindings(&template, label.span)?;
            grounder.locals.truncate(rule.parameters.len());
            if is_real && !condition.is(0) {
                ground.push(GroundRule { origin, bindings, condition, effects, cost });
            }
            limit(ground.len(), MAX_RULES, ["ground rules", "展开后的规则数"], span)
        })?;
        Ok(Origin {
            name: rule.name.text.clone(),
            span,
            cost_span: rule.cost.as_ref().map_or(span, |cost| cost.span),
            label: template,
            bound,
            wording: rule.wording.clone(),
            has_fired: false.into(),
        })
    }

    fn assignment(
        &mut self,
        assignment: &Assignment,
        effects: &mut Vec<Effect<Code>>,
    ) -> Checked<()> {
        let Assignment { target, indices, value, each } = assignment;
        let span = target.span.to(value.span);
        self.for_each(&each.binders, true, &mut |grounder, is_real| {
            let array = grounder.variable(target)?;
            let slot = Code::binary(
                Operator::Add,
                Code::Constant(array.slots.start as i64),
                grounder.offset(target, &array, indices, span)?,
                span,
            );
            let (condition, found) =
                (grounder.or_one(&each.filter, Type::Truth)?, grounder.expression(value)?);
            grounder.agree(&array.sample, &found, value.span)?;
            let applies = is_real && !condition.is(0);
            effects.extend(applies.then_some(Effect { condition, slot, value: found.code, span }));
            Ok(())
        })
    }
}
