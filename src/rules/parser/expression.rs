//! Parses expressions, from the loosest operator to the tightest.

use super::Parser;
use crate::rules::lexer::Token;
use crate::rules::problem::{Checked, Span, limit, problem};
use crate::rules::syntax::{Binder, Expression, Form, Loop, Name, Operator, Values};
use crate::text::text;

/// Bounds every recursion over an expression. Each operator of a chain such as `a + b + c` counts.
const MAX_NESTING: usize = 64;

const COMPARISONS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];

type Parse = fn(&mut Parser) -> Checked<Expression>;

impl Parser {
    fn deepen(&mut self) -> Checked<()> {
        self.depth += 1;
        limit(self.depth, MAX_NESTING, ["levels of nesting", "嵌套层数"], self.span())
    }

    fn nested(&mut self, parse: Parse) -> Checked<Expression> {
        self.deepen()?;
        let expression = parse(self)?;
        self.depth -= 1;
        Ok(expression)
    }

    fn made(&self, start: Span, form: Form) -> Expression {
        Expression { form, span: self.since(start) }
    }

    pub(super) fn expression(&mut self) -> Checked<Expression> {
        self.nested(|parser| {
            parser.joined("or", "any", |parser| parser.joined("and", "all", Self::negation))
        })
    }

    fn joined(&mut self, word: &str, function: &str, part: Parse) -> Checked<Expression> {
        let (start, mut parts) = (self.span(), vec![part(self)?]);
        while self.eat(word) {
            parts.push(part(self)?);
        }
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0));
        }
        let function = Name { text: function.into(), span: start };
        Ok(self.made(start, Form::Call(function, parts, Box::default())))
    }

    fn negation(&mut self) -> Checked<Expression> {
        let start = self.span();
        if !self.eat("not") {
            return self.comparison();
        }
        let negated = self.nested(Self::negation)?;
        Ok(self.made(start, Form::Not(negated.into())))
    }

    fn operator(&mut self, signs: &[&str]) -> Option<Operator> {
        Operator::named(signs.iter().find(|sign| self.eat(sign))?)
    }

    fn comparison(&mut self) -> Checked<Expression> {
        let (start, left) = (self.span(), self.sum()?);
        let is_negated = self.is_ahead(1, "in") && self.eat("not");
        if self.eat("in") {
            let values = self.values()?;
            let member = self.made(start, Form::Member((left, values).into()));
            return Ok(if is_negated {
                self.made(start, Form::Not(member.into()))
            } else {
                member
            });
        }
        let Some(operator) = self.operator(&COMPARISONS) else {
            return Ok(left);
        };
        let (right, next) = (self.sum()?, self.span());
        match self.operator(&COMPARISONS) {
            Some(_) => Err(problem(next, text!("comparisons do not chain", "比较不能连写"))
                .help(text!("write: a < b and b < c", "应写作：a < b and b < c"))),
            None => Ok(self.made(start, Form::Binary(operator, [left, right].into()))),
        }
    }

    fn chain(&mut self, signs: &[&str], part: Parse) -> Checked<Expression> {
        let (start, depth, mut left) = (self.span(), self.depth, part(self)?);
        while let Some(operator) = self.operator(signs) {
            self.deepen()?;
            let right = part(self)?;
            left = self.made(start, Form::Binary(operator, [left, right].into()));
        }
        self.depth = depth;
        Ok(left)
    }

    fn sum(&mut self) -> Checked<Expression> {
        self.chain(&["+", "-"], |parser| parser.chain(&["*", "/", "%"], Self::operand))
    }

    fn operand(&mut self) -> Checked<Expression> {
        let start = self.span();
        let form = if let Token::Number(number) = *self.peek() {
            self.at += 1;
            Form::Number(number)
        } else if let Token::Name(_) = self.peek() {
            self.named()?
        } else if self.eat("true") {
            Form::Truth(true)
        } else if self.eat("false") {
            Form::Truth(false)
        } else if self.eat("-") {
            let zero = self.made(start, Form::Number(0));
            Form::Binary(Operator::Subtract, [zero, self.nested(Self::operand)?].into())
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.form
        } else if self.eat("if") {
            let condition = self.expression()?;
            self.expect("then")?;
            let then = self.expression()?;
            self.expect("else")?;
            Form::Conditional([condition, then, self.expression()?].into())
        } else {
            return Err(self.expected(text!("a value", "一个值")));
        };
        Ok(self.made(start, form))
    }

    fn named(&mut self) -> Checked<Form> {
        let name = self.name()?;
        if !self.eat("(") {
            return Ok(Form::Path(name, self.bracketed(Self::expression)?));
        }
        let arguments = self.list(Self::expression)?;
        let each = if arguments.len() == 1 { self.each()? } else { Loop::default() };
        self.expect(")")?;
        Ok(Form::Call(name, arguments, each.into()))
    }

    pub(super) fn values(&mut self) -> Checked<Values> {
        Ok(Values {
            first: self.nested(Self::sum)?,
            last: self.eat("..").then(|| self.nested(Self::sum)).transpose()?,
        })
    }

    pub(super) fn binder(&mut self) -> Checked<Binder> {
        let name = Some(self.name()?);
        self.expect("in")?;
        Ok(Binder {
            name,
            values: self.values()?,
            groups_of: self.eat("of").then(|| self.values()).transpose()?,
        })
    }

    pub(super) fn index(&mut self) -> Checked<Binder> {
        let name = self.is_ahead(1, "in").then(|| self.name()).transpose()?;
        self.eat("in");
        Ok(Binder { name, values: self.values()?, groups_of: None })
    }

    /// `for p in Person, q in Person if p != q`, or nothing.
    pub(super) fn each(&mut self) -> Checked<Loop> {
        let mut each = Loop::default();
        while self.eat("for")
            || (!each.binders.is_empty() && self.is_ahead(2, "in") && self.eat(","))
        {
            each.binders.push(self.binder()?);
        }
        each.filter =
            (!each.binders.is_empty() && self.eat("if")).then(|| self.expression()).transpose()?;
        Ok(each)
    }
}
