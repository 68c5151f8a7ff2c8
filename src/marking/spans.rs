//! The stretches of an answer that a pattern matches, each with what it says. They may overlap.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::conventions::{Order, without};
use super::moves::{Clause, Vocabulary};
use super::pattern::{Match, Text};
use super::puzzle_info::PuzzleInfo;
use super::sense::quote;
use super::states::Written;
use super::tokens::Typed;
use crate::error::Result;

pub enum Claim<'t> {
    /// Layout, and words that change nothing.
    Nothing,
    State(Written<'t>),
    Move(Rc<Clause>),
    Amount(Measure, f64),
    Aside(Aside),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// A number beside a state, with no label.
    Bare,
    Cost,
    Moves,
    /// It may be the cost, or count the moves or the states.
    Length,
}

/// Words that are passed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Aside {
    /// `Nodes expanded: 120`.
    Figure,
    /// An order of expansion beside a path, or a path beside an order.
    OtherList,
    LeadIn,
    /// Words between two states.
    Caption,
    Remark,
    Closing,
    /// That there is no solution.
    Denial,
}

/// What parts a state or a move from the one before it, the weakest first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Joint {
    LeftArrow,
    #[default]
    Link,
    Comma,
    Brackets,
    Bar,
    Line,
    Words,
    /// The state is called a goal.
    Goal,
    /// The state is where a move begins.
    From,
}

/// The first that matches counts.
const JOINTS: [(&str, Joint); 8] = [
    ("after-from", Joint::From),
    ("after-a-link", Joint::Link),
    ("after-a-left-arrow", Joint::LeftArrow),
    ("after-goal", Joint::Goal),
    ("after-words", Joint::Words),
    ("after-a-line", Joint::Line),
    ("after-a-bar", Joint::Bar),
    ("after-brackets", Joint::Brackets),
];

type Reader = for<'t> fn(&Vocabulary, &Text<'t>, usize, &Match) -> Option<Claim<'t>>;

/// Each pattern that may begin a span, and how its match is read.
const READERS: [(&str, Reader); 7] = [
    ("gap", |_, _, _, _| Some(Claim::Nothing)),
    ("values", |of, text, _, found| Some(Claim::State(of.puzzle.values(text, found)))),
    ("parsed", |of, text, at, found| {
        of.puzzle.parsed(&text.words[at..found.end]).map(Claim::State)
    }),
    ("named-fields", |of, text, _, found| of.puzzle.named(text, found).map(Claim::State)),
    ("banks", |of, text, _, found| of.puzzle.banks(text, found).map(Claim::State)),
    ("named-move", |of, text, _, found| Some(Claim::Move(of.clause(text, found)?.into()))),
    ("crossing", |of, text, _, found| {
        Some(Claim::Move(Clause::Crossing(of.puzzle.crossing(text, found)?).into()))
    }),
];
pub const AMOUNTS: [(&str, Measure); 4] = [
    ("bare-amount", Measure::Bare),
    ("stated-cost", Measure::Cost),
    ("stated-moves", Measure::Moves),
    ("stated-length", Measure::Length),
];
const ASIDES: [(&str, Aside); 7] = [
    ("figure", Aside::Figure),
    ("other-list", Aside::OtherList),
    ("lead-in", Aside::LeadIn),
    ("caption", Aside::Caption),
    ("comment", Aside::Remark),
    ("closing", Aside::Closing),
    ("no-solution", Aside::Denial),
];

/// A sum counts by its result.
fn amount<'t>(measure: Measure, text: &Text, found: &Match) -> Option<Claim<'t>> {
    let terms = found.places("amount").map(|at| text.words[at].key.parse::<f64>().ok());
    Some(Claim::Amount(measure, terms.sum::<Option<f64>>()?))
}

pub struct Span<'t> {
    pub range: Range<usize>,
    pub claim: Claim<'t>,
    pub joint: Joint,
    /// Otherwise its words could be meant differently, and no fault is reported after it.
    pub is_sure: bool,
    pub bearing_words: usize,
    /// The unknown words in it that are passed over.
    pub passed: Vec<&'t str>,
}

impl Span<'_> {
    pub fn is_a_step(&self) -> bool {
        matches!(self.claim, Claim::State(_) | Claim::Move(_))
    }

    pub fn is(&self, aside: Aside) -> bool {
        matches!(self.claim, Claim::Aside(own) if own == aside)
    }

    /// A move of numbers or letters alone, which may be something else unless the path goes on well.
    pub fn is_bare(&self) -> bool {
        matches!(&self.claim, Claim::Move(clause) if matches!(&**clause, Clause::Phrase(phrase) if phrase.is_bare()))
    }
}

/// An answer's spans, found where they are first asked for.
pub struct Spans<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub puzzle: &'a PuzzleInfo<'a>,
    pub text: Text<'a>,
    found: Vec<OnceCell<Vec<Span<'a>>>>,
}

impl<'a> Spans<'a> {
    pub fn new(vocabulary: &'a Vocabulary, typed: &'a Typed) -> Self {
        let text = vocabulary.text(typed);
        let found = (0..=text.words.len()).map(|_| OnceCell::new()).collect();
        Self { vocabulary, puzzle: &vocabulary.puzzle, text, found }
    }

    pub fn quote(&self, span: &Span) -> String {
        quote(&self.text.words[span.range.clone()])
    }

    /// Fails where as many values as there are fields are no state.
    pub fn check_values(&self, span: &Span, order: &Order) -> Result<()> {
        let orders = [order, &without(order, self.puzzle.constant)];
        if let Claim::State(Written::Values(values)) = &span.claim
            && let Some(order) = orders.iter().find(|order| order.len() == values.len())
        {
            let quoted = format!("'{}'", self.quote(span));
            self.puzzle.arranged(values, order).map_err(|error| error.context(quoted.as_str()))?;
        }
        Ok(())
    }

    /// Those that begin at a word.
    pub fn at(&self, at: usize) -> &[Span<'a>] {
        self.found[at].get_or_init(|| {
            let (text, mut spans) = (&self.text, Vec::new());
            let mut add = |name, read: &dyn Fn(&Match) -> Option<Claim<'a>>| {
                for found in text.matches(name, at).iter().filter(|found| found.end > at) {
                    spans.extend(read(found).map(|claim| Span {
                        range: at..found.end,
                        claim,
                        is_sure: !found.has("unsure"),
                        passed: found.places("passed").map(|at| text.words[at].text).collect(),
                        bearing_words:
                            text.words[at..found.end].iter().filter(|word| word.bears()).count(),
                        joint: Joint::Comma,
                    }));
                }
            };
            for (name, read) in READERS {
                add(name, &|found| read(self.vocabulary, text, at, found));
            }
            for (name, measure) in AMOUNTS {
                add(name, &|found| amount(measure, text, found));
            }
            for (name, aside) in ASIDES {
                add(name, &|_| Some(Claim::Aside(aside)));
            }
            if spans.iter().any(Span::is_a_step)
                && let Some(&(_, joint)) = JOINTS.iter().find(|(name, _)| text.has(name, at))
            {
                spans.iter_mut().for_each(|span| span.joint = joint);
            }
            spans
        })
    }

    /// Those that lie in an aside's prose. Figures and other lists have numbers and states of their own.
    pub fn within(&self, span: &Span) -> impl Iterator<Item = &Span<'a>> {
        let is_prose = [Aside::LeadIn, Aside::Caption, Aside::Remark, Aside::Closing]
            .iter()
            .any(|&aside| span.is(aside));
        let end = span.range.end;
        span.range
            .clone()
            .filter(move |_| is_prose)
            .flat_map(|at| self.at(at))
            .filter(move |inner| inner.range.end <= end)
    }
}
