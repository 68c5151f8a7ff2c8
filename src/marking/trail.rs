//! What one walk has read: its paths, the numbers beside them, and the liberties that it took.

use super::conventions::Begin;
use super::sense::{Sense, Word};
use super::spans::{AMOUNTS, Aside, Claim, Measure, Span};
use super::states::{Form, Written};
use super::walk::Walks;
use crate::error::{Error, Result, invalid};

/// A cost may be rounded to two places.
const ROUNDING: f64 = 0.0051;

/// How an answer was read, where that is not as this program prints one.
#[derive(Default)]
pub struct Reading {
    /// None for moves without states.
    pub form: Option<Form>,
    pub as_moves: bool,
    pub goal_first: bool,
    pub banks_swapped: bool,
    pub both_banks: bool,
    pub boat_left_out: bool,
    /// `L` and `R`, words or truth values stand for digits.
    pub words_for_banks: bool,
    pub tiles_directions: bool,
    /// Another order of the fields.
    pub order: Option<String>,
    /// How many paths it holds, if several.
    pub paths: Option<usize>,
    /// The `label: number` lines and the unknown words that were passed over.
    pub passed: Vec<String>,
    pub has_an_expansion: bool,
    pub has_remarks: bool,
}

/// Each state with the cost so far.
pub type Path = Vec<(Vec<u64>, u64)>;

struct Amount {
    measure: Measure,
    number: f64,
    /// Its path, and how many moves of that came before it.
    path: usize,
    moves: usize,
}

pub struct Trail<'w, 'a> {
    walks: &'w Walks<'a>,
    pub paths: Vec<Path>,
    pub spans: Vec<&'a Span<'a>>,
    pub form: Option<Form>,
    amounts: Vec<Amount>,
}

impl<'w, 'a> Trail<'w, 'a> {
    pub fn new(walks: &'w Walks<'a>, last: usize) -> Self {
        let mut trail =
            Self { walks, paths: Vec::new(), spans: Vec::new(), form: None, amounts: Vec::new() };
        for step in walks.back_from(last).collect::<Vec<_>>().into_iter().rev() {
            let here = step.position.here.clone();
            match (step.span, step.cost, trail.paths.last_mut()) {
                (_, Some(cost), Some(path)) => path.push((here, path[path.len() - 1].1 + cost)),
                (Some(_), _, Some(path)) if path.len() == 1 => path[0].0 = here,
                (None, ..) => trail.paths.push(vec![(here, 0)]),
                _ => {}
            }
            trail.form = trail.form.or(step.position.form);
            let Some(span) = step.span else { continue };
            let stated = walks
                .spans
                .within(span)
                .filter(|inner| !matches!(inner.claim, Claim::Amount(Measure::Bare, _)));
            for one in stated.chain([span]) {
                if let Claim::Amount(measure, number) = one.claim {
                    trail.amounts.push(Amount {
                        measure,
                        number,
                        path: trail.paths.len() - 1,
                        moves: trail.path().len() - 1,
                    });
                }
            }
            trail.spans.push(span);
        }
        trail
    }

    /// The last one.
    pub fn path(&self) -> &Path {
        &self.paths[self.paths.len() - 1]
    }

    pub fn has_asides(&self) -> bool {
        self.spans.iter().any(|span| matches!(span.claim, Claim::Aside(_)))
    }

    /// Whether nothing so far could be meant otherwise. A lead-in may hold a first move, unless the
    /// path states its start or begins well.
    pub fn is_sure(&self) -> bool {
        let first = self.spans.iter().find(|span| span.is_a_step());
        let begins_well = self.path().len() > 2
            || (self.walks.convention.begin == Begin::Start
                && first.is_some_and(|span| matches!(span.claim, Claim::State(_))));
        let is_sure = |span: &&Span| {
            (span.is_sure || (begins_well && span.is(Aside::LeadIn)))
                && (begins_well || !span.is_bare())
        };
        self.paths.len() == 1
            && self.spans.iter().all(is_sure)
            && !self.walks.spans.text.words.iter().any(|word| word.is_a_guess)
    }

    fn equals(&self, number: f64, cost: u64) -> bool {
        let scale = self.walks.spans.puzzle.graph.puzzle().cost_scale() as f64;
        (cost as f64 / scale - number).abs() < ROUNDING
    }

    /// Whether it is true of so many moves at this cost.
    fn measures(&self, amount: &Amount, moves: usize, cost: u64) -> bool {
        let is_count = |count: usize| amount.number == count as f64;
        match amount.measure {
            Measure::Moves => is_count(moves),
            Measure::Length => {
                is_count(moves) || is_count(moves + 1) || self.equals(amount.number, cost)
            }
            Measure::Cost | Measure::Bare => self.equals(amount.number, cost),
        }
    }

    /// A bit for each thing that a number beside a state may be: a measure of the path so far, of the
    /// move to it or of the move from it, the estimate, or that with the cost so far.
    fn meanings(&self, amount: &Amount) -> Result<u8> {
        let (graph, path) = (self.walks.spans.puzzle.graph, &self.paths[amount.path]);
        let (state, cost) = &path[amount.moves];
        let heuristic =
            graph.options.heuristic(graph.puzzle()).filter(|_| amount.measure != Measure::Moves);
        let estimate = heuristic
            .map(|heuristic| (heuristic.estimate)(state))
            .transpose()?
            .map(i64::unsigned_abs);
        let meanings = [
            self.measures(amount, amount.moves, *cost),
            self.measures(amount, 1, cost - path[amount.moves.saturating_sub(1)].1),
            path.get(amount.moves + 1)
                .map_or(amount.number == 0.0, |next| self.measures(amount, 1, next.1 - cost)),
            estimate.is_some_and(|estimate| self.equals(amount.number, estimate)),
            estimate.is_some_and(|estimate| self.equals(amount.number, cost + estimate)),
        ];
        Ok(meanings.into_iter().fold(0, |bits, holds| bits << 1 | u8::from(holds)))
    }

    /// A number at an end measures a whole path. The others must run along it, and all mean the same.
    pub fn disagreement(&self) -> Result<Option<Error>> {
        let is_at_an_end = |amount: &Amount| {
            amount.moves == 0 || amount.moves + 1 == self.paths[amount.path].len()
        };
        let is_a_total = |amount: &Amount| {
            (amount.moves == 0 && amount.number == 0.0)
                || (is_at_an_end(amount)
                    && self
                        .paths
                        .iter()
                        .any(|path| self.measures(amount, path.len() - 1, path[path.len() - 1].1)))
        };
        for (_, measure) in AMOUNTS {
            let notes: Vec<_> = self
                .amounts
                .iter()
                .filter(|amount| amount.measure == measure && !is_a_total(amount))
                .collect();
            let has_columns = measure == Measure::Bare
                && notes
                    .windows(2)
                    .any(|pair| pair[0].moves == pair[1].moves && !is_at_an_end(pair[0]));
            let mut common =
                if notes.iter().all(|amount| is_at_an_end(amount)) { 0 } else { u8::MAX };
            for amount in notes {
                let own = common & self.meanings(amount)?;
                if own == 0 {
                    let number = amount.number;
                    return Ok(Some(invalid!(
                        "the number {number} does not agree with the path",
                        "数字 {number} 与这条路径对不上"
                    )));
                }
                common = if has_columns { common } else { own };
            }
        }
        Ok(None)
    }

    pub fn reading(&self) -> Reading {
        let Walks { spans, convention, .. } = self.walks;
        let puzzle = spans.puzzle;
        let width = match self.form {
            Some(Form::Values(index)) => convention.arrangements[index].len(),
            _ => 0,
        };
        let mut reading = Reading {
            form: self.form,
            as_moves: self.form.is_none()
                && self.spans.iter().any(|span| matches!(span.claim, Claim::Move(_))),
            goal_first: convention.begin == Begin::Goal,
            banks_swapped: convention.banks_swapped,
            both_banks: width > convention.order.len(),
            tiles_directions: convention.by_rival_names,
            order: (convention.order != puzzle.usual_order() && width > 0)
                .then(|| puzzle.order_in_words(&convention.order)),
            paths: Some(self.paths.len()).filter(|&count| count > 1),
            ..Reading::default()
        };
        for span in &self.spans {
            reading.passed.extend(span.passed.iter().map(|&word| word.to_owned()));
            match &span.claim {
                Claim::Aside(Aside::Figure) => reading.passed.push(spans.quote(span)),
                Claim::Aside(Aside::OtherList) => reading.has_an_expansion = true,
                Claim::Aside(_) => reading.has_remarks |= span.bearing_words > 0,
                Claim::State(written) => {
                    let own = self.walks.states(span);
                    reading.boat_left_out |= own
                        .iter()
                        .any(|(form, fields)| Some(*form) == self.form && fields.contains(&None));
                    let is_foreign = |(value, &field): (&Word, &usize)| {
                        !matches!(value.sense, Sense::Number | Sense::Name)
                            && puzzle.schema.fields[field]
                                .choices
                                .iter()
                                .all(|one| one.symbol != value.text)
                    };
                    if let Written::Values(values) = written {
                        reading.words_for_banks |=
                            values.iter().zip(&convention.order).any(is_foreign);
                    }
                }
                _ => {}
            }
        }
        reading
    }
}
