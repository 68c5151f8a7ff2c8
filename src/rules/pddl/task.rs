//! A domain and its problem, with every name looked up.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tree::Tree;
use crate::rules::problem::Span;
use crate::rules::syntax::Operator;

/// The objects of a type, in order.
pub type Objects = Arc<[u32]>;
/// A predicate or a function, and then its objects.
pub type Fact = Vec<u32>;

/// A predicate or a function.
#[derive(Default)]
pub struct Symbol {
    pub name: String,
    pub parameters: Vec<Objects>,
    pub is_function: bool,
    /// Whether some effect changes it, and whether some formula reads it.
    pub changes: bool,
    pub is_read: bool,
}

#[derive(Clone, Copy)]
pub enum Term {
    /// By its place among the variables that are bound, outermost first.
    Variable(usize),
    Object(u32),
}

impl Term {
    pub fn object(self, bound: &[u32]) -> u32 {
        match self {
            Self::Variable(index) => bound[index],
            Self::Object(object) => object,
        }
    }
}

pub struct Atom {
    pub symbol: u32,
    pub terms: Vec<Term>,
    pub span: Span,
}

impl Atom {
    pub fn fact(&self, bound: &[u32]) -> Fact {
        [self.symbol].into_iter().chain(self.terms.iter().map(|term| term.object(bound))).collect()
    }
}

/// A condition or a number. `or`, `imply` and `exists` are written with `Not`.
pub enum Formula {
    Number(i64),
    Atom(Atom),
    Same([Term; 2]),
    Binary(Operator, Box<[Formula; 2]>, Span),
    Not(Box<Formula>),
    /// The parts hold for every choice of objects from the ranges, of which an `and` has none.
    All(Vec<Objects>, Vec<Formula>),
}

impl Formula {
    pub fn negated(self) -> Self {
        Self::Not(self.into())
    }

    pub fn opposite(self, span: Span) -> Self {
        Self::Binary(Operator::Subtract, [Self::Number(0), self].into(), span)
    }
}

/// The parts of a conjunction, each as it was written.
pub type Conditions = Vec<(Tree, Formula)>;

pub enum How {
    Add,
    Delete,
    Assign(Formula),
    Increase(Formula),
}

pub enum Effect {
    Change(Atom, How),
    When(Formula, Vec<Effect>),
    ForAll(Vec<Objects>, Vec<Effect>),
}

pub struct Action {
    pub name: Tree,
    pub variables: Vec<String>,
    pub parameters: Vec<Objects>,
    pub preconditions: Conditions,
    pub effects: Vec<Effect>,
    pub written_effect: Tree,
}

#[derive(Default)]
pub struct Task {
    pub domain: String,
    pub name: Tree,
    pub objects: Vec<String>,
    pub symbols: Vec<Symbol>,
    pub actions: Vec<Action>,
    /// What `:init` gives. A fact that holds has the value 1.
    pub values: FxHashMap<Fact, i64>,
    pub goals: Conditions,
    /// What must always hold.
    pub constraints: Conditions,
    /// The function whose increases are the costs.
    pub metric: Option<Fact>,
}

impl Task {
    /// As in `(on a b)`.
    pub fn applied(&self, name: &str, objects: &[u32]) -> String {
        let objects = objects.iter().map(|&object| &self.objects[object as usize][..]);
        format!("({})", [name].into_iter().chain(objects).collect::<Vec<_>>().join(" "))
    }

    pub fn symbol(&self, fact: &[u32]) -> &Symbol {
        &self.symbols[fact[0] as usize]
    }

    /// A fact that `:init` leaves out is false, but a function has no value.
    pub fn initial(&self, fact: &Fact) -> Option<i64> {
        self.values.get(fact).copied().or((!self.symbol(fact).is_function).then_some(0))
    }

    pub fn written(&self, fact: &[u32]) -> String {
        self.applied(&self.symbol(fact).name, &fact[1..])
    }
}
