//! Parameters, sets, constants and variables, in the order in which the file declares them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Elements, Grounder, Meaning, Symbol, Typed};
use crate::puzzle::{Choice, Text, text};
use crate::rules::code::{Code, Domain, Members, Trouble, Type, fault};
use crate::rules::problem::{Checked, Span, declared_twice, limit, problem};
use crate::rules::syntax::{Array, Label, Name, Parameter, Values};

const MAX_MEMBERS: usize = 1_000;
pub const MAX_VARIABLES: usize = 1_000;
const MAX_CONSTANTS: usize = 100_000;
const MAX_INDICES: usize = 8;

impl Grounder {
    pub fn declare(&mut self, name: &Name, meaning: Meaning) -> Checked<()> {
        let earlier = self.globals.insert(name.text.clone(), meaning);
        earlier.map_or(Ok(()), |_| Err(declared_twice(name.span, &name.text)))
    }

    /// A parameter's default, and the values that it may take.
    pub fn parameter_bounds(
        &mut self,
        Parameter { default, range, .. }: &Parameter,
    ) -> Checked<(i64, RangeInclusive<i64>)> {
        let value = self.constant(default)?;
        let Some(range) = range else {
            return Ok((value, i64::MIN..=i64::MAX));
        };
        match self.domain(range)? {
            Domain { kind: Type::Number, members: Members::Range(first, last) }
                if (first..=last).contains(&value) =>
            {
                Ok((value, first..=last))
            }
            _ => Err(problem(
                range.span(),
                text!(
                    "expected a range of numbers that holds the default, {value}",
                    "这里应是包含默认值 {value} 的整数区间"
                ),
            )),
        }
    }

    pub fn declare_number(&mut self, name: &Name, value: i64) -> Checked<()> {
        self.declare(name, Meaning::Value(Typed::constant(value, Type::Number)))
    }

    pub fn declare_set(&mut self, name: &Name, members: &[(Values, Option<Label>)]) -> Checked<()> {
        let mut parts = Vec::<Domain>::new();
        for (values, label) in members {
            parts.push(self.set_part(values, label.as_ref())?);
            if parts[parts.len() - 1].kind != parts[0].kind {
                return Err(problem(
                    values.span(),
                    text!(
                        "a set holds names or numbers, not both",
                        "集合的成员只能都是名称或都是数字"
                    ),
                ));
            }
        }
        if parts.len() > 1 {
            let count = parts.iter().map(Domain::len).fold(0, usize::saturating_add);
            limit(count, MAX_MEMBERS, ["members in a listed set", "集合的成员数"], name.span)?;
            let mut seen = rustc_hash::FxHashSet::default();
            let values: Vec<_> =
                parts.iter().flat_map(Domain::values).filter(|&value| seen.insert(value)).collect();
            self.spend(values.len(), name.span)?;
            parts = vec![Domain::list(parts[0].kind, values)];
        }
        self.declare(name, Meaning::Set(parts.swap_remove(0)))
    }

    /// A new name, a known value, a range, or all of another set.
    fn set_part(&mut self, values: &Values, label: Option<&Label>) -> Checked<Domain> {
        let name = values.first.name().filter(|_| values.last.is_none());
        let known = name.map(|name| (name, self.globals.get(&name.text)));
        if let Some((name, None)) = known {
            let symbols = &mut self.vocabulary.symbols;
            let domain = Domain::list(Type::Symbol, vec![symbols.len() as i64]);
            symbols.push(Symbol {
                name: name.text.clone(),
                label: label.map_or_else(|| name.text.as_str().into(), |label| label.text.clone()),
            });
            self.declare(
                name,
                Meaning::Value(Typed::from_domain(Code::Constant(domain.value(0)), &domain)),
            )?;
            return Ok(domain);
        }
        if let Some(label) = label {
            return Err(problem(
                label.span,
                text!("only a new name takes a label", "只有新名称才能带标签"),
            ));
        }
        if values.last.is_some() || matches!(known, Some((_, Some(Meaning::Set(_))))) {
            return self.domain(values);
        }
        let value = self.expression(&values.first)?;
        Ok(Domain::list(value.kind, vec![self.settled(&value.code, values.span())?]))
    }

    pub fn declare_array(&mut self, array: &Array) -> Checked<()> {
        let name = &array.name;
        limit(array.indices.len(), MAX_INDICES, ["indices", "下标个数"], name.span)?;
        let indices = array
            .indices
            .iter()
            .map(|index| self.domain(&index.values))
            .collect::<Checked<Vec<_>>>()?;
        let count = indices.iter().map(Domain::len).fold(1, usize::saturating_mul);
        let (first_slot, given) = (self.vocabulary.slots.len(), array.initial.len());
        if array.values.is_some() {
            limit(
                count.saturating_add(first_slot),
                MAX_VARIABLES,
                ["variables", "变量个数"],
                name.span,
            )?;
        }
        limit(count, MAX_CONSTANTS, ["elements in a constant", "常量的元素个数"], name.span)?;
        if count == 0 {
            return Err(problem(
                name.span,
                text!(
                    "'{}' has no elements, since an index has no values",
                    "“{}”没有元素，因为某个下标没有取值",
                    name.text
                ),
            ));
        }
        if given != 1 && given != count {
            return Err(problem(
                array.initial[0].span.to(array.initial[given - 1].span),
                text!(
                    "'{}' needs one value for all, or {count}; here are {given}",
                    "“{}”需要一个共用的值，或 {count} 个值；这里有 {given} 个",
                    name.text
                ),
            ));
        }
        let mut elements = Vec::<Typed>::new();
        self.for_each(&array.indices, true, &mut |grounder, _| {
            let initial = &array.initial[elements.len() % given];
            let found = grounder.expression(initial)?;
            let value = grounder.settled(&found.code, initial.span)?;
            elements.push(match &array.values {
                Some(values) => {
                    grounder.add_variable(array, values, initial.span, &found, value)?
                }
                None => Typed::constant(value, found.kind),
            });
            grounder.agree(&elements[0], &elements[elements.len() - 1], initial.span)
        })?;
        let sample = elements[0].clone();
        let elements = elements.into_iter().map(|element| element.code).collect();
        let slots = first_slot..self.vocabulary.slots.len();
        let array = Arc::new(Elements { indices, elements, sample, slots });
        self.variables.extend((!array.slots.is_empty()).then(|| array.clone()));
        self.declare(name, Meaning::Array(array))
    }

    fn add_variable(
        &mut self,
        array: &Array,
        values: &Values,
        span: Span,
        found: &Typed,
        value: i64,
    ) -> Checked<Typed> {
        let (domain, slot) = (self.domain(values)?, self.vocabulary.slots.len());
        let read = Typed::from_domain(Code::Read(slot), &domain);
        self.agree(&read, found, span)?;
        limit(
            domain.len(),
            i64::MAX as usize,
            ["values in a range", "区间内的取值个数"],
            values.span(),
        )?;
        let indexed = |name: &str, words: &dyn Fn(Type, i64) -> String| {
            let index = |(_, meaning): &(_, Meaning)| match *meaning {
                Meaning::Value(Typed { code: Code::Constant(value), kind, .. }) => {
                    Some(words(kind, value))
                }
                _ => None,
            };
            let indices: Vec<_> = self.locals.iter().filter_map(index).collect();
            if indices.is_empty() {
                name.to_owned()
            } else {
                format!("{name}[{}]", indices.join(","))
            }
        };
        let name = indexed(&array.name.text, &|kind, value| self.vocabulary.spelling(kind, value));
        let meaning = Text::from_fn(|lang| {
            let label =
                array.label.as_ref().map_or(&*array.name.text, |label| label.text.get(lang));
            indexed(label, &|kind, value| self.vocabulary.words(kind, value, lang))
        });
        if let (Type::Number | Type::Truth, &Members::Range(first, last)) =
            (domain.kind, &domain.members)
        {
            self.vocabulary.schema.number(&name, meaning, first..=last);
        } else {
            self.spend(domain.len() * 4, values.span())?;
            let choices = self.choices(&domain);
            self.vocabulary.schema.named_choice(&name, meaning, choices);
        }
        let added = self.vocabulary.add(domain, value).map(|()| read);
        added.ok_or_else(|| self.vocabulary.explain(&fault(span, Trouble::OutOfRange(slot, value))))
    }

    /// Names are cut to their first letters where those differ, which keeps states short.
    fn choices(&self, domain: &Domain) -> Vec<Choice> {
        let names: Vec<_> =
            domain.values().map(|value| self.vocabulary.spelling(domain.kind, value)).collect();
        let initial = |name: &String| name.chars().next().unwrap_or_default().to_ascii_uppercase();
        let initials: rustc_hash::FxHashSet<_> = names.iter().map(initial).collect();
        let abbreviates = domain.kind == Type::Symbol
            && initials.len() == names.len()
            && names.iter().any(|name| name.chars().count() > 1);
        let choice = |(name, value): (String, i64)| Choice {
            symbol: if abbreviates { initial(&name).to_string() } else { name.clone() },
            name: Text::from_fn(|lang| self.vocabulary.words(domain.kind, value, lang)),
            alias: None,
            unabridged: abbreviates.then_some(name),
        };
        names.into_iter().zip(domain.values()).map(choice).collect()
    }
}
