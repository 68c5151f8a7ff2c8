//! Checks an expression and turns it into ground code.

use super::{Elements, Grounder, Meaning, Typed};
use crate::rules::code::{Code, Type};
use crate::rules::machine::folded;
use crate::rules::problem::{Checked, INDICES, Span, limit, mismatch, problem, takes};
use crate::rules::syntax::{Expression, Form, Loop, Name, Operator};
use crate::text::{Text, text};

const FUNCTIONS: [&str; 7] = ["all", "any", "count", "sum", "min", "max", "abs"];
/// `let` names are written out where they are used, which nests code deeper than its text.
const MAX_CODE_DEPTH: usize = 200;

fn described(kind: Type) -> Text {
    match kind {
        Type::Number => text!("a number", "一个数"),
        Type::Truth => text!("a condition (true or false)", "一个条件（真或假）"),
        Type::Symbol => text!("a member of a set", "集合的成员"),
    }
}

impl Grounder {
    pub fn typed(&mut self, expression: &Expression, kind: Type) -> Checked<Code> {
        let found = self.expression(expression)?;
        self.agree(&Typed::constant(0, kind), &found, expression.span)?;
        Ok(found.code)
    }

    pub fn conditions(&mut self, all: &[Expression]) -> Checked<Vec<Code>> {
        all.iter().map(|condition| self.typed(condition, Type::Truth)).collect()
    }

    /// Refuses a value that could never be one of those that `wanted` can.
    pub(super) fn agree(&mut self, wanted: &Typed, found: &Typed, span: Span) -> Checked<()> {
        if wanted.kind != found.kind {
            return Err(mismatch(span, described(wanted.kind), described(found.kind)));
        }
        let (Some(wanted), Some(found)) = (&wanted.among, &found.among) else {
            return Ok(());
        };
        let shared = found.values().position(|value| wanted.position(value).is_some());
        self.spend(shared.unwrap_or(0) * (1 + wanted.search_cost()) / 8, span)?;
        shared.map(drop).ok_or_else(|| {
            let [wanted, found] = [wanted, found].map(|domain| self.vocabulary.listing(domain));
            problem(span, text!("expected one of {wanted}", "这里应是 {wanted} 之一"))
                .help(text!("this can only be {found}", "而它只可能是 {found}"))
        })
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> Checked<Typed> {
        let span = expression.span;
        self.spend(1, span)?;
        let truth = |code| Typed::new(code, Type::Truth);
        Ok(match &expression.form {
            &Form::Number(number) => Typed::constant(number, Type::Number),
            &Form::Truth(value) => Typed::constant(value.into(), Type::Truth),
            Form::Not(part) => truth(self.typed(part, Type::Truth)?.negated()),
            Form::Path(name, indices) => self.path(name, indices, span)?,
            Form::Binary(operator, parts) => self.binary(*operator, parts, span)?,
            Form::Conditional(parts) => {
                let (condition, then) =
                    (self.typed(&parts[0], Type::Truth)?, self.expression(&parts[1])?);
                Typed::new(
                    Code::conditional(condition, then.code, self.typed(&parts[2], then.kind)?),
                    then.kind,
                )
            }
            Form::Member(parts) => {
                let domain = self.domain(&parts.1)?;
                self.spend(domain.search_cost(), span)?;
                truth(folded(Code::Member(self.typed(&parts.0, domain.kind)?.into(), domain)))
            }
            Form::Call(name, arguments, each) => self.call(name, arguments, each, span)?,
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &[Expression; 2],
        span: Span,
    ) -> Checked<Typed> {
        use Operator::{Add, Divide, Equal, Multiply, Remainder, Subtract, Unequal};
        let (a, b) = if matches!(operator, Equal | Unequal) {
            let (a, b) = (self.expression(left)?, self.expression(right)?);
            self.agree(&a, &b, right.span)?;
            (a.code, b.code)
        } else {
            (self.typed(left, Type::Number)?, self.typed(right, Type::Number)?)
        };
        let kind = match operator {
            Add | Subtract | Multiply | Divide | Remainder => Type::Number,
            _ => Type::Truth,
        };
        Ok(Typed::new(Code::binary(operator, a, b, span), kind))
    }

    /// A copy of code, paid for by its size.
    pub(super) fn copy(&mut self, code: &Code, span: Span) -> Checked<Code> {
        let (mut size, mut deepest) = (0, 0);
        code.walk(0, &mut |part, depth| {
            size += 1;
            if let Code::Member(_, domain) | Code::Position(_, domain, _) = part {
                size += domain.search_cost();
            }
            deepest = depth.max(deepest);
        });
        let levels = ["levels of nesting, with each 'let' written out", "展开各 let 后的嵌套层数"];
        limit(deepest, MAX_CODE_DEPTH, levels, span)?;
        self.spend(size - 1, span).map(|()| code.clone())
    }

    pub(super) fn path(
        &mut self,
        name: &Name,
        indices: &[Expression],
        span: Span,
    ) -> Checked<Typed> {
        match self.lookup(name)?.clone() {
            Meaning::Set(_) => Err(problem(
                name.span,
                text!(
                    "'{}' is a set, and a single value is needed here",
                    "“{}”是集合，而这里需要单个值",
                    name.text
                ),
            )),
            Meaning::Value(value) => {
                takes(span, &name.text, 0, INDICES, indices.len())?;
                Ok(Typed { code: self.copy(&value.code, span)?, ..value })
            }
            Meaning::Array(array) => {
                let code = match self.offset(name, &array, indices, span)? {
                    Code::Constant(offset) => array.elements[offset as usize].clone(),
                    failure @ Code::Fail(_) => failure,
                    offset => Code::Element(offset.into(), array.elements.clone()),
                };
                Ok(Typed { code, ..array.sample.clone() })
            }
        }
    }

    pub(super) fn offset(
        &mut self,
        name: &Name,
        array: &Elements,
        indices: &[Expression],
        span: Span,
    ) -> Checked<Code> {
        takes(span, &name.text, array.indices.len(), INDICES, indices.len())?;
        let mut offset = Code::Constant(0);
        for (index, domain) in indices.iter().zip(&array.indices) {
            let value = self.expression(index)?;
            self.agree(&Typed::from_domain(Code::Constant(0), domain), &value, index.span)?;
            self.spend(domain.search_cost(), index.span)?;
            let position = folded(Code::Position(value.code.into(), domain.clone(), index.span));
            let before =
                Code::binary(Operator::Multiply, offset, Code::Constant(domain.len() as i64), span);
            offset = if before.is(0) {
                position
            } else {
                Code::binary(Operator::Add, before, position, span)
            };
        }
        Ok(offset)
    }

    fn call(
        &mut self,
        name: &Name,
        arguments: &[Expression],
        each: &Loop,
        span: Span,
    ) -> Checked<Typed> {
        let Some(function) =
            FUNCTIONS.into_iter().find(|known| known.eq_ignore_ascii_case(&name.text))
        else {
            let unknown =
                problem(name.span, text!("unknown function '{}'", "未知的函数“{}”", name.text));
            let help = text!(
                "the functions are {}; an array's index goes in [ ]",
                "可用的函数有 {}；数组的下标写在 [ ] 里",
                FUNCTIONS.join(", ")
            );
            return Err(unknown.help(help).suggest(&name.text, FUNCTIONS));
        };
        let only = Some(&arguments[0]).filter(|_| arguments.len() == 1 && each.binders.is_empty());
        match (function, only) {
            ("abs", None) => {
                return Err(problem(span, text!("abs takes one number", "abs 只接受一个数")));
            }
            ("count", Some(only)) => {
                if let Some(Ok(Meaning::Set(set))) = only.name().map(|name| self.lookup(name)) {
                    return Ok(Typed::constant(set.len() as i64, Type::Number));
                }
            }
            _ => {}
        }
        let kind =
            if ["all", "any", "count"].contains(&function) { Type::Truth } else { Type::Number };
        // Each is a condition, and a value that counts where the condition holds.
        let mut items = Vec::new();
        self.for_each(&each.binders, true, &mut |grounder, is_real| {
            for argument in arguments {
                let item =
                    [grounder.or_one(&each.filter, Type::Truth)?, grounder.typed(argument, kind)?];
                items.extend((is_real && !item[0].is(0)).then_some(item));
            }
            Ok(())
        })?;
        if function == "abs" {
            let value = self.copy(&items[0][1], span)?;
            items.push([
                Code::Constant(1),
                Code::binary(Operator::Subtract, Code::Constant(0), value, span),
            ]);
        }
        let implied = |[condition, value]: [Code; 2]| Code::any([condition.negated(), value]);
        let number = match function {
            "all" => return Ok(Typed::new(Code::all(items.into_iter().map(implied)), kind)),
            "any" => return Ok(Typed::new(Code::any(items.into_iter().map(Code::all)), kind)),
            "count" | "sum" => Code::sum(items, span),
            _ => Code::Extreme { greatest: function != "min", candidates: items, span },
        };
        Ok(Typed::new(folded(number), Type::Number))
    }

    /// A filter that is left out holds, and a cost that is left out is 1.
    pub(super) fn or_one(&mut self, expression: &Option<Expression>, kind: Type) -> Checked<Code> {
        expression.as_ref().map_or(Ok(Code::Constant(1)), |given| self.typed(given, kind))
    }
}
