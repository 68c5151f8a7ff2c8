//! A rule file as it was written.

use super::problem::Span;
use crate::puzzle::Text;

#[derive(Default)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone)]
pub struct Label {
    pub text: Text,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    pub fn named(sign: &str) -> Option<Self> {
        Some(match sign {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "=" => Self::Equal,
            "!=" => Self::Unequal,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            _ => return None,
        })
    }
}

pub struct Expression {
    pub form: Form,
    pub span: Span,
}

pub enum Form {
    Number(i64),
    Truth(bool),
    /// A name, with its indices if it has any.
    Path(Name, Vec<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Member(Box<(Expression, Values)>),
    /// `min(a, b)`, or `sum(body for …)`. `a and b` is `all(a, b)`, and `a or b` is `any(a, b)`.
    Call(Name, Vec<Expression>, Box<Loop>),
}

/// A set's name, or a range.
pub struct Values {
    pub first: Expression,
    pub last: Option<Expression>,
}

impl Expression {
    /// Its name, if it is nothing else.
    pub fn name(&self) -> Option<&Name> {
        match &self.form {
            Form::Path(name, indices) if indices.is_empty() => Some(name),
            _ => None,
        }
    }
}

impl Values {
    pub fn span(&self) -> Span {
        self.first.span.to(self.last.as_ref().unwrap_or(&self.first).span)
    }
}

/// `p in Person`, `crew in 1..2 of Person`, or the values alone as an array's index.
pub struct Binder {
    pub name: Option<Name>,
    pub values: Values,
    /// With this, `values` are the sizes of groups drawn from it.
    pub groups_of: Option<Values>,
}

#[derive(Default)]
pub struct Loop {
    pub binders: Vec<Binder>,
    pub filter: Option<Expression>,
}

/// A `const` or, with `values`, a `var`.
pub struct Array {
    pub name: Name,
    pub indices: Vec<Binder>,
    pub label: Option<Label>,
    pub values: Option<Values>,
    /// One for all elements, or one for each.
    pub initial: Vec<Expression>,
}

pub struct Parameter {
    pub name: Name,
    pub label: Option<Label>,
    pub range: Option<Values>,
    pub default: Expression,
}

pub enum Declaration {
    Parameter(Parameter),
    Set { name: Name, members: Vec<(Values, Option<Label>)> },
    Array(Array),
}

pub struct Assignment {
    pub target: Name,
    pub indices: Vec<Expression>,
    pub value: Expression,
    pub each: Loop,
}

/// A `rule`, or an `unsafe` line, which has no effects.
#[derive(Default)]
pub struct Rule {
    pub name: Name,
    pub parameters: Vec<Binder>,
    pub label: Option<Label>,
    pub lets: Vec<(Name, Expression)>,
    pub conditions: Vec<Expression>,
    pub effects: Vec<Assignment>,
    pub cost: Option<Expression>,
    pub wording: Wording,
}

/// A rule's parts as text, for tables and derivations.
#[derive(Clone, Default)]
pub struct Wording {
    pub heading: String,
    pub condition: Vec<String>,
    pub effect: Vec<String>,
}

pub struct Show {
    pub variables: Vec<Name>,
    /// Without them, the variables are shown as facts.
    pub places: Option<Name>,
}

#[derive(Default)]
pub struct File {
    pub title: Option<Label>,
    /// The rules in words.
    pub story: Option<Label>,
    pub declarations: Vec<Declaration>,
    pub show: Option<Show>,
    pub goals: Vec<Expression>,
    pub goal_texts: Vec<String>,
    /// Each with its text. Several all have names.
    pub estimates: Vec<(Option<Name>, Expression, String)>,
    pub rules: Vec<Rule>,
    pub dangers: Vec<Rule>,
    /// The last token.
    pub end: Span,
}
