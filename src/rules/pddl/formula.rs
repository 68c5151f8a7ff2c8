//! Reads conditions, numbers and effects.

use super::declare::{Reader, TOTAL_COST, unknown, unsupported};
use super::task::{Atom, Conditions, Effect, Formula, How, Objects, Term};
use super::tree::Tree;
use crate::rules::problem::{Checked, problem};
use crate::rules::syntax::Operator;
use crate::text::text;

pub fn whole_number(tree: &Tree) -> Checked<i64> {
    let (whole, fraction) = tree.word.split_once('.').unwrap_or((&tree.word, ""));
    match whole.parse() {
        Ok(number) if fraction.bytes().all(|digit| digit == b'0') => Ok(number),
        _ => tree.expected(text!("a whole number", "整数")),
    }
}

impl Reader {
    fn term(&self, tree: &Tree) -> Checked<Term> {
        let name = tree.name()?;
        if let Some(index) = self.bound.iter().rposition(|known| known == name) {
            return Ok(Term::Variable(index));
        }
        self.objects.get(name).copied().map(Term::Object).ok_or_else(|| {
            let what =
                if name.starts_with('?') { ["variable", "变量"] } else { ["object", "对象"] };
            unknown(tree, what, self.bound.iter().chain(&self.task.objects).map(String::as_str))
        })
    }

    /// A function without arguments needs no brackets.
    pub fn atom(&mut self, tree: &Tree, is_function: bool) -> Checked<Atom> {
        let name = if is_function { &tree.items[..] } else { tree.list()? }.first().unwrap_or(tree);
        let key = (name.name()?.to_owned(), is_function);
        if is_function && name.word == TOTAL_COST && !self.symbols.contains_key(&key) {
            self.add_symbol(TOTAL_COST, Vec::new(), true);
        }
        let Some(&symbol) = self.symbols.get(&key) else {
            let what = if is_function { ["function", "函数"] } else { ["predicate", "谓词"] };
            return Err(unknown(name, what, self.task.symbols.iter().map(|known| &known.name[..])));
        };
        let terms: Vec<_> =
            tree.rest().iter().map(|term| self.term(term)).collect::<Checked<_>>()?;
        let parameters = &self.task.symbols[symbol as usize].parameters;
        tree.check_count(parameters.len())?;
        // Swapped arguments would leave the problem without a solution, and the user without a cause.
        for ((term, wanted), written) in terms.iter().zip(parameters).zip(tree.rest()) {
            let objects = match term {
                Term::Variable(index) => &self.ranges[*index],
                Term::Object(object) => std::slice::from_ref(object),
            };
            if !objects.is_empty()
                && objects.iter().all(|object| wanted.binary_search(object).is_err())
            {
                let (term, name) = (&written.word, &name.word);
                return Err(problem(
                    written.span,
                    text!(
                        "'{term}' is not of the type that '{name}' takes here",
                        "“{term}”不是“{name}”在这里要求的类型"
                    ),
                ));
            }
        }
        Ok(Atom { symbol, terms, span: tree.span })
    }

    /// Two numbers, and the sign before them.
    fn binary(&mut self, operator: Operator, tree: &Tree) -> Checked<Formula> {
        let [left, right] = tree.arguments()?;
        Ok(Formula::Binary(operator, [self.number(left)?, self.number(right)?].into(), tree.span))
    }

    fn number(&mut self, tree: &Tree) -> Checked<Formula> {
        match (Operator::named(tree.head()), tree.rest()) {
            (Some(Operator::Subtract), [alone]) => Ok(self.number(alone)?.opposite(tree.span)),
            (Some(operator @ (Operator::Add | Operator::Subtract | Operator::Multiply)), _) => {
                self.binary(operator, tree)
            }
            _ if tree.word.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                whole_number(tree).map(Formula::Number)
            }
            _ => {
                let atom = self.atom(tree, true)?;
                self.task.symbols[atom.symbol as usize].is_read = true;
                Ok(Formula::Atom(atom))
            }
        }
    }

    /// The ranges of a `forall` or an `exists`, and its body.
    fn quantified<T>(
        &mut self,
        tree: &Tree,
        read: fn(&mut Self, &Tree) -> Checked<T>,
    ) -> Checked<(Vec<Objects>, T)> {
        let [variables, body] = tree.arguments()?;
        self.with_variables(variables.list()?, |reader| read(reader, body))
    }

    /// That all the parts of a list hold, or a quantifier's body for all objects.
    fn all(
        &mut self,
        tree: &Tree,
        read: fn(&mut Self, &Tree) -> Checked<Formula>,
    ) -> Checked<Formula> {
        if ["forall", "exists"].contains(&tree.head()) {
            let (ranges, body) = self.quantified(tree, read)?;
            return Ok(Formula::All(ranges, vec![body]));
        }
        Ok(Formula::All(
            Vec::new(),
            tree.rest().iter().map(|part| read(self, part)).collect::<Checked<_>>()?,
        ))
    }

    fn formula(&mut self, tree: &Tree) -> Checked<Formula> {
        Ok(match (tree.head(), Operator::named(tree.head())) {
            ("and" | "forall", _) => self.all(tree, Self::formula)?,
            ("or" | "exists", _) => {
                self.all(tree, |reader, part| Ok(reader.formula(part)?.negated()))?.negated()
            }
            ("not", _) => self.formula(tree.argument()?)?.negated(),
            ("imply", _) => {
                let [premise, conclusion] = tree.arguments()?;
                Formula::All(
                    Vec::new(),
                    vec![self.formula(premise)?, self.formula(conclusion)?.negated()],
                )
                .negated()
            }
            ("=" | "<" | "<=" | ">" | ">=", Some(operator)) => {
                let [left, right] = tree.arguments()?;
                if operator == Operator::Equal
                    && (left.word.starts_with('?') || self.term(left).is_ok())
                {
                    Formula::Same([self.term(left)?, self.term(right)?])
                } else {
                    self.binary(operator, tree)?
                }
            }
            _ => Formula::Atom(self.atom(tree, false)?),
        })
    }

    pub fn conditions(&mut self, trees: &[Tree]) -> Checked<Conditions> {
        let parts = trees.iter().flat_map(Tree::conjuncts);
        parts.map(|part| Ok((part.clone(), self.formula(part)?))).collect()
    }

    pub fn constraint(&mut self, tree: &Tree) -> Checked<Formula> {
        match tree.head() {
            "always" => self.formula(tree.argument()?),
            "and" | "forall" => self.all(tree, Self::constraint),
            _ => Err(unsupported(tree.first())
                .help(text!("a constraint is (always …)", "约束应写作 (always …)"))),
        }
    }

    fn changed(&mut self, tree: &Tree, is_function: bool) -> Checked<Atom> {
        let atom = self.atom(tree, is_function)?;
        self.task.symbols[atom.symbol as usize].changes = true;
        Ok(atom)
    }

    pub fn effects(&mut self, tree: &Tree) -> Checked<Vec<Effect>> {
        tree.conjuncts().into_iter().map(|part| self.effect(part)).collect()
    }

    fn effect(&mut self, tree: &Tree) -> Checked<Effect> {
        Ok(match tree.head() {
            "not" => Effect::Change(self.changed(tree.argument()?, false)?, How::Delete),
            "when" => {
                let [condition, effects] = tree.arguments()?;
                Effect::When(self.formula(condition)?, self.effects(effects)?)
            }
            "forall" => {
                let (ranges, effects) = self.quantified(tree, Self::effects)?;
                Effect::ForAll(ranges, effects)
            }
            change @ ("assign" | "increase" | "decrease") => {
                let [function, amount] = tree.arguments()?;
                let (function, amount) = (self.changed(function, true)?, self.number(amount)?);
                let is_metric =
                    self.task.metric.as_ref().is_some_and(|fact| fact[0] == function.symbol);
                let how = match change {
                    "increase" => How::Increase(amount),
                    _ if is_metric => {
                        return Err(problem(
                            tree.span,
                            text!(
                                "the metric's function can only be increased",
                                "度量所用的函数只能增加"
                            ),
                        ));
                    }
                    "assign" => How::Assign(amount),
                    _ => How::Increase(amount.opposite(tree.span)),
                };
                Effect::Change(function, how)
            }
            _ => Effect::Change(self.changed(tree, false)?, How::Add),
        })
    }
}
