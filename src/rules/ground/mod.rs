//! Checks names and types, and unrolls every loop, before any state is explored.

mod declare;
mod expression;
mod rule;
mod show;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use declare::MAX_VARIABLES;
pub use rule::{Effect, GroundRule, MAX_RULES, Origin, Template};

use super::code::{Code, Domain, Fault, Members, Slot, Slots, Trouble, Type};
use super::machine::evaluate;
use super::problem::{Checked, Diagnostic, Span, limit, problem, unknown};
use super::syntax::{Binder, Expression, Name, Values};
use crate::puzzle::{Lang, Schema, Text, text};

/// Bounds the time to read a file and, since no loop is left, the work for one state.
const MAX_STEPS: usize = 2_000_000;
const MAX_LOCALS: usize = 200;

/// Code with its type. A symbol also knows which symbols it can be.
#[derive(Clone)]
pub struct Typed {
    pub code: Code,
    pub kind: Type,
    among: Option<Domain>,
}

impl Typed {
    fn new(code: Code, kind: Type) -> Self {
        Self { code, kind, among: None }
    }

    fn constant(value: i64, kind: Type) -> Self {
        Self::new(Code::Constant(value), kind)
    }

    fn from_domain(code: Code, domain: &Domain) -> Self {
        Self {
            code,
            kind: domain.kind,
            among: (domain.kind == Type::Symbol).then(|| domain.clone()),
        }
    }
}

pub struct Elements {
    indices: Vec<Domain>,
    elements: Arc<[Code]>,
    /// The type that they share.
    sample: Typed,
    /// Their slots. Constants have none.
    slots: Range<usize>,
}

/// What a name stands for.
#[derive(Clone)]
pub enum Meaning {
    Value(Typed),
    Set(Domain),
    Array(Arc<Elements>),
}

pub struct Symbol {
    pub name: String,
    pub label: Text,
}

/// What messages and labels need once the file is ground.
#[derive(Default)]
pub struct Vocabulary {
    pub symbols: Vec<Symbol>,
    pub schema: Schema,
    pub slots: Slots,
    /// The start's value for each field.
    pub start: Vec<i64>,
}

impl Vocabulary {
    /// Adds the slot for the schema's last field. It fails if the value at the start is outside the domain.
    pub fn add(&mut self, domain: Domain, value: i64) -> Option<()> {
        let info = self.schema.fields.last()?;
        let slot = Slot { field: info.field, domain, base: *info.range.start() };
        let stored = slot.stored(value);
        Arc::make_mut(&mut self.slots).push(slot);
        stored.map(|stored| self.start.push(stored))
    }
    /// As it is written in the file.
    pub fn spelling(&self, kind: Type, value: i64) -> String {
        match kind {
            Type::Number => value.to_string(),
            Type::Truth => (value != 0).to_string(),
            Type::Symbol => self.symbols[value as usize].name.clone(),
        }
    }

    pub fn words(&self, kind: Type, value: i64, lang: Lang) -> String {
        match kind {
            Type::Symbol => self.symbols[value as usize].label.get(lang).to_owned(),
            _ => self.spelling(kind, value),
        }
    }

    pub fn listing(&self, domain: &Domain) -> String {
        match (domain.kind, &domain.members) {
            (Type::Number, Members::Range(first, last)) => format!("{first}..{last}"),
            _ => {
                let names = domain.values().take(8).map(|value| self.spelling(domain.kind, value));
                names
                    .chain((domain.len() > 8).then(|| "…".to_owned()))
                    .collect::<Vec<_>>()
                    .join(", ")
            }
        }
    }

    pub fn explain(&self, fault: &Fault) -> Diagnostic {
        let name = |slot: usize| &self.schema.fields[slot].name;
        problem(
            fault.span,
            match fault.trouble {
                Trouble::Plain(en, zh) => Text::new(en, zh),
                Trouble::NoSuchElement(kind, value) => {
                    text!(
                        "the index {} is out of range",
                        "下标 {} 超出范围",
                        self.spelling(kind, value)
                    )
                }
                Trouble::AssignedTwice(slot) => {
                    text!("{} is assigned twice", "{} 被赋值两次", name(slot))
                }
                Trouble::BadCost(cost, least) => text!(
                    "a cost is from {least} to {}, not {cost}",
                    "代价应在 {least} 到 {} 之间，不能是 {cost}",
                    u32::MAX
                ),
                Trouble::OutOfRange(slot, value) => {
                    let domain = &self.slots[slot].domain;
                    text!(
                        "{} would be {}, outside its range {}",
                        "{} 将变为 {}，超出其范围 {}",
                        name(slot),
                        self.spelling(domain.kind, value),
                        self.listing(domain)
                    )
                }
            },
        )
    }
}

#[derive(Default)]
pub struct Grounder {
    pub vocabulary: Vocabulary,
    /// In the order of their declaration.
    variables: Vec<Arc<Elements>>,
    globals: FxHashMap<String, Meaning>,
    /// Innermost last. They hide globals of the same name.
    locals: Vec<(String, Meaning)>,
    pub steps: usize,
}

type Visit<'v> = dyn FnMut(&mut Grounder, bool) -> Checked<()> + 'v;

impl Grounder {
    fn spend(&mut self, steps: usize, span: Span) -> Checked<()> {
        self.steps = self.steps.saturating_add(steps);
        limit(self.steps, MAX_STEPS, ["steps of work for one state", "处理一个状态的步数"], span)
            .map_err(|fault| {
                fault.help(text!(
                    "every loop and rule is written out in full; make the ranges smaller",
                    "每个循环和规则都会完全展开；请缩小区间"
                ))
            })
    }

    fn lookup(&self, name: &Name) -> Checked<&Meaning> {
        let local = self.locals.iter().rfind(|(known, _)| *known == name.text);
        local.map(|(_, meaning)| meaning).or_else(|| self.globals.get(&name.text)).ok_or_else(
            || {
                let known = self.locals.iter().map(|(known, _)| known).chain(self.globals.keys());
                unknown(name.span, ["name", "名称"], &name.text, known.map(String::as_str))
            },
        )
    }

    fn variable(&self, name: &Name) -> Checked<Arc<Elements>> {
        match self.lookup(name)? {
            Meaning::Array(array) if !array.slots.is_empty() => Ok(array.clone()),
            _ => {
                Err(problem(name.span, text!("'{}' is not a variable", "“{}”不是变量", name.text))
                    .help(text!(
                        "only what 'var' declares can change",
                        "只有用 var 声明的才能改变"
                    )))
            }
        }
    }

    fn bind(&mut self, name: &Name, meaning: Meaning) -> Checked<()> {
        self.locals.push((name.text.clone(), meaning));
        limit(self.locals.len(), MAX_LOCALS, ["names bound at once", "同时绑定的名称数"], name.span)
    }

    pub fn settled(&self, code: &Code, span: Span) -> Checked<i64> {
        if code.reads_state() {
            let cause = text!(
                "this must be known before exploring, so it cannot use a variable",
                "这个值必须在搜索之前确定，所以不能使用变量"
            );
            return Err(problem(span, cause));
        }
        evaluate(code).map_err(|fault| self.vocabulary.explain(&fault))
    }

    fn constant(&mut self, expression: &Expression) -> Checked<i64> {
        let code = self.typed(expression, Type::Number)?;
        self.settled(&code, expression.span)
    }

    fn domain(&mut self, values: &Values) -> Checked<Domain> {
        if let Some(last) = &values.last {
            return Ok(Domain::numbers(self.constant(&values.first)?, self.constant(last)?));
        }
        match values.first.name().map(|name| (name, self.lookup(name))) {
            Some((_, Ok(Meaning::Set(domain)))) => Ok(domain.clone()),
            Some((name, Err(_))) if name.text.eq_ignore_ascii_case("bool") => {
                Ok(Domain::list(Type::Truth, vec![0, 1]))
            }
            Some((_, Err(unknown))) => Err(unknown),
            _ => Err(problem(
                values.span(),
                text!(
                    "expected a set's name, or a range such as 1..3",
                    "这里应是集合名，或 1..3 这样的区间"
                ),
            )),
        }
    }

    /// Calls `visit` under each combination of the binders' values, the last changing fastest.
    /// Where there is none, it is called once with `false`, so that its names are still checked.
    fn for_each(&mut self, binders: &[Binder], is_real: bool, visit: &mut Visit) -> Checked<()> {
        let Some((binder, rest)) = binders.split_first() else {
            return visit(self, is_real);
        };
        let span = binder.name.as_ref().map_or(binder.values.span(), |name| name.span);
        let span = span.to(binder.groups_of.as_ref().unwrap_or(&binder.values).span());
        let (mut meanings, stand_in) = match &binder.groups_of {
            Some(pool) => {
                let pool = self.domain(pool)?;
                (self.groups(&binder.values, &pool, span)?, Meaning::Set(pool))
            }
            None => {
                let domain = self.domain(&binder.values)?;
                self.spend(domain.len().saturating_add(self.globals.len() / 16), span)?;
                // The members of a group can be compared with anything that their like can.
                let is_it = |known: &Meaning| matches!(known, Meaning::Set(set) if *set == domain);
                let is_declared = domain.kind == Type::Symbol && self.globals.values().any(is_it);
                let meaning = |value| {
                    let among = is_declared.then(|| domain.clone());
                    Meaning::Value(Typed { among, ..Typed::constant(value, domain.kind) })
                };
                (
                    domain.values().map(meaning).collect(),
                    Meaning::Value(Typed::constant(0, domain.kind)),
                )
            }
        };
        let is_real = is_real && !meanings.is_empty();
        if !is_real {
            meanings = vec![meanings.into_iter().next().unwrap_or(stand_in)];
        }
        for meaning in meanings {
            self.bind(binder.name.as_ref().unwrap_or(&Name { span, ..Name::default() }), meaning)?;
            self.for_each(rest, is_real, visit)?;
            self.locals.pop();
        }
        Ok(())
    }

    /// The groups of these sizes, smallest first, and otherwise in the pool's order.
    fn groups(&mut self, sizes: &Values, pool: &Domain, span: Span) -> Checked<Vec<Meaning>> {
        let (least, most) = (
            self.constant(&sizes.first)?,
            self.constant(sizes.last.as_ref().unwrap_or(&sizes.first))?,
        );
        self.spend(pool.len(), span)?;
        let mut groups = Vec::new();
        for size in (least.max(0)..=most.min(pool.len() as i64)).map(|size| size as usize) {
            self.spend(size, span)?;
            let mut chosen: Vec<_> = (0..size).collect();
            loop {
                self.spend(1 + size, span)?;
                limit(
                    groups.len() + 1,
                    MAX_RULES,
                    ["ground rules or groups", "展开后的规则数或分组数"],
                    span,
                )?;
                groups.push(Meaning::Set(Domain::list(
                    pool.kind,
                    chosen.iter().map(|&position| pool.value(position)).collect(),
                )));
                let Some(place) =
                    (0..size).rev().find(|&place| chosen[place] < pool.len() - size + place)
                else {
                    break;
                };
                chosen[place] += 1;
                for later in place + 1..size {
                    chosen[later] = chosen[later - 1] + 1;
                }
            }
        }
        Ok(groups)
    }
}
