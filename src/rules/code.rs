//! Ground expressions: no names and no loops, with all that is constant worked out.
//! Every value is a number: a truth is 0 or 1, and a symbol is its place among all symbols.

use std::sync::Arc;

use super::problem::Span;
use super::syntax::Operator;
use crate::puzzle::Field;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Truth,
    Symbol,
}

/// The values that something ranges over, in order.
#[derive(Clone, PartialEq)]
pub enum Members {
    /// Both ends included.
    Range(i64, i64),
    List(Arc<[i64]>),
}

#[derive(Clone, PartialEq)]
pub struct Domain {
    pub kind: Type,
    pub members: Members,
}

impl Domain {
    pub fn numbers(first: i64, last: i64) -> Self {
        Self { kind: Type::Number, members: Members::Range(first, last) }
    }
    pub fn list(kind: Type, values: Vec<i64>) -> Self {
        let is_range = values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let members = match (values.first(), values.last()) {
            (Some(&first), Some(&last)) if is_range => Members::Range(first, last),
            _ => Members::List(values.into()),
        };
        Self { kind, members }
    }

    pub fn len(&self) -> usize {
        match self.members {
            Members::Range(first, last) if first > last => 0,
            Members::Range(first, last) => {
                usize::try_from(last.abs_diff(first)).unwrap_or(usize::MAX).saturating_add(1)
            }
            Members::List(ref values) => values.len(),
        }
    }

    #[inline]
    pub fn value(&self, position: usize) -> i64 {
        match &self.members {
            Members::Range(first, _) => first.wrapping_add(position as i64),
            Members::List(values) => values[position],
        }
    }

    #[inline]
    pub fn position(&self, value: i64) -> Option<usize> {
        match self.members {
            Members::Range(first, last) => {
                (first..=last).contains(&value).then(|| value.abs_diff(first) as usize)
            }
            Members::List(ref values) => values.iter().position(|&member| member == value),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|position| self.value(position))
    }

    /// The steps that `position` may take.
    pub fn search_cost(&self) -> usize {
        if let Members::List(values) = &self.members { values.len() / 8 } else { 0 }
    }
}

pub type Slots = Arc<Vec<Slot>>;

/// One variable, or one element of an array of them.
#[derive(Clone)]
pub struct Slot {
    pub field: Field,
    pub domain: Domain,
    /// The field holds a value's position in the domain plus this.
    pub base: i64,
}

impl Slot {
    #[inline]
    pub fn read(&self, state: &[u64]) -> i64 {
        self.domain.value(self.field.get(state).wrapping_sub(self.base) as usize)
    }

    #[inline]
    pub fn stored(&self, value: i64) -> Option<i64> {
        self.domain.position(value).map(|position| self.base.wrapping_add(position as i64))
    }
}

#[derive(Clone)]
pub enum Trouble {
    /// In English and Chinese.
    Plain(&'static str, &'static str),
    NoSuchElement(Type, i64),
    /// A slot, and the value that it cannot hold.
    OutOfRange(usize, i64),
    AssignedTwice(usize),
    /// With the least that is allowed.
    BadCost(i64, u32),
}

#[derive(Clone)]
pub struct Fault {
    pub span: Span,
    pub trouble: Trouble,
}

pub type Outcome<T = i64> = Result<T, Box<Fault>>;

#[cold]
pub fn fault(span: Span, trouble: Trouble) -> Box<Fault> {
    Box::new(Fault { span, trouble })
}

impl Operator {
    /// Division rounds so that the remainder is never negative.
    #[inline]
    pub fn apply(self, a: i64, b: i64, span: Span) -> Outcome {
        let result = match self {
            Self::Divide | Self::Remainder if b == 0 => {
                return Err(fault(span, Trouble::Plain("division by zero", "除数为零")));
            }
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div_euclid(b),
            Self::Remainder => a.checked_rem_euclid(b),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
        };
        result.ok_or_else(|| fault(span, Trouble::Plain("a number overflows", "数值溢出")))
    }
}

#[derive(Clone)]
pub enum Code {
    Constant(i64),
    Read(usize),
    /// An error, if it is ever reached: a condition before it may guard it.
    Fail(Box<Fault>),
    Binary(Operator, Box<[Code; 2]>, Span),
    /// Stops at the first part that is `decisive`: 0 for "all", 1 for "any".
    Junction {
        decisive: i64,
        parts: Vec<Code>,
    },
    Conditional(Box<[Code; 3]>),
    Sum(Vec<Code>, Span),
    /// The least or greatest of the values whose conditions hold.
    Extreme {
        greatest: bool,
        candidates: Vec<[Code; 2]>,
        span: Span,
    },
    Member(Box<Code>, Domain),
    Position(Box<Code>, Domain, Span),
    /// The element at an offset. Elements are constants or reads.
    Element(Box<Code>, Arc<[Code]>),
}

impl From<Outcome> for Code {
    fn from(outcome: Outcome) -> Self {
        outcome.map_or_else(Self::Fail, Self::Constant)
    }
}

impl Code {
    pub fn binary(operator: Operator, a: Self, b: Self, span: Span) -> Self {
        match (a, b) {
            (Self::Constant(a), Self::Constant(b)) => operator.apply(a, b, span).into(),
            (failure @ Self::Fail(_), _) | (Self::Constant(_), failure @ Self::Fail(_)) => failure,
            (a, b) => Self::Binary(operator, [a, b].into(), span),
        }
    }

    pub fn is(&self, number: i64) -> bool {
        matches!(*self, Self::Constant(own) if own == number)
    }

    /// The parts of an "all", or else itself.
    pub fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::Junction { decisive: 0, parts } => parts,
            other => vec![other],
        }
    }

    /// The sum of the values whose conditions hold.
    pub fn sum(items: impl IntoIterator<Item = [Self; 2]>, span: Span) -> Self {
        let or_zero =
            |[condition, value]: [Self; 2]| Self::conditional(condition, value, Self::Constant(0));
        Self::Sum(items.into_iter().map(or_zero).collect(), span)
    }

    pub fn negated(self) -> Self {
        match self {
            // "None of these" becomes "all of their opposites", whose parts can be sieved.
            Self::Junction { decisive, parts } => {
                Self::junction(1 - decisive, parts.into_iter().map(Self::negated))
            }
            other => Self::binary(Operator::Equal, other, Self::Constant(0), Span::default()),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(0, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(1, parts)
    }

    fn junction(decisive: i64, given: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for part in given {
            match part {
                Self::Constant(value) if value == decisive => return part,
                Self::Constant(_) => {}
                Self::Junction { decisive: same, parts: inner } if same == decisive => {
                    parts.extend(inner)
                }
                other => parts.push(other),
            }
        }
        match parts.len() {
            0 => Self::Constant(1 - decisive),
            1 => parts.swap_remove(0),
            _ => Self::Junction { decisive, parts },
        }
    }

    pub fn conditional(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition {
            Self::Constant(0) => otherwise,
            Self::Constant(_) => then,
            condition => Self::Conditional([condition, then, otherwise].into()),
        }
    }

    /// Calls `visit` on this and all that it is made of, each with its depth.
    pub fn walk(&self, depth: usize, visit: &mut dyn FnMut(&Self, usize)) {
        visit(self, depth);
        let parts: &[Self] = match self {
            Self::Constant(_) | Self::Read(_) | Self::Fail(_) => &[],
            Self::Binary(_, parts, _) => &parts[..],
            Self::Conditional(parts) => &parts[..],
            Self::Junction { parts, .. } | Self::Sum(parts, _) => parts,
            Self::Extreme { candidates, .. } => candidates.as_flattened(),
            Self::Member(part, _) | Self::Position(part, ..) | Self::Element(part, _) => {
                std::slice::from_ref(part)
            }
        };
        parts.iter().for_each(|part| part.walk(depth + 1, visit));
    }

    /// Whether its value depends on the state.
    pub fn reads_state(&self) -> bool {
        let mut reads = false;
        self.walk(0, &mut |code, _| reads |= matches!(code, Self::Read(_) | Self::Element(..)));
        reads
    }
}
