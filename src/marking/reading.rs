//! Reads an answer as people write one: as states in any form, or as moves.

use super::forms::{Form, Forms};
use super::gaps::Gaps;
use super::moves::MoveNames;
use super::orders::Order;
use super::pieces::{self, Piece};
use super::tokens::{Token, Typed};
use super::{noise, words};
use crate::error::{Result, invalid};
use crate::graph::StateGraph;
use crate::puzzle::Status;

/// How an answer was read, where that is not as this program prints one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub form: Option<Form>,
    pub as_moves: bool,
    pub goal_first: bool,
    pub banks_swapped: bool,
    pub both_banks: bool,
    pub boat_left_out: bool,
    /// `L` and `R` were typed for digits, or digits for them.
    pub other_letters: bool,
    pub words_for_banks: bool,
    /// Another order of the fields.
    pub order: Option<String>,
    /// How many paths it holds, if several.
    pub paths: Option<usize>,
}

/// A move's name that ends the path.
pub enum Ending {
    /// No move from the last state has it.
    Impossible(String),
    /// It stands on the last arrow, which is another move.
    Misnamed(String),
}

#[derive(Default)]
pub struct Steps {
    pub states: Vec<Vec<u64>>,
    /// Of each move, where the moves were named.
    pub costs: Vec<u64>,
    pub ending: Option<Ending>,
}

/// The paths of an answer, or why it cannot be read.
pub type Attempt = Result<Vec<Steps>>;

pub struct Answer {
    pub attempt: Attempt,
    pub reading: Reading,
    pub denies_a_solution: bool,
}

pub struct Reader<'a> {
    names: MoveNames<'a>,
    /// The order that was asked for, or else the puzzle's own.
    order: Order,
    /// Empty where an order was asked for.
    other_orders: Vec<Order>,
}

/// One way to read the states.
struct Candidate {
    attempt: Attempt,
    reading: Reading,
    begins_well: bool,
}

impl<'a> Reader<'a> {
    pub fn new(graph: &'a StateGraph<'a>, fields: Option<&str>) -> Result<Self> {
        let forms = Forms::new(graph);
        let (order, other_orders) = match fields {
            Some(typed) => (forms.order(typed)?, Vec::new()),
            None => (
                (0..forms.schema.fields.len()).collect(),
                forms.other_orders(),
            ),
        };
        Ok(Self {
            names: MoveNames::new(forms),
            order,
            other_orders,
        })
    }

    fn states(&self, fields: &[Vec<Option<i64>>], reading: &Reading) -> Vec<Vec<u64>> {
        let forms = &self.names.forms;
        let is_on_a_bank = |field| {
            Some(field) == forms.boat
                || forms
                    .members
                    .iter()
                    .any(|(other, member)| *other == field && member.crowd.is_none())
        };
        let is_boat_ever_given = !reading.boat_left_out;
        let state = |(at, given): (usize, &Vec<Option<i64>>)| {
            let crossings = if reading.goal_first {
                fields.len() - 1 - at
            } else {
                at
            };
            let value = |(field, value): (usize, &Option<i64>)| match *value {
                Some(value) if reading.banks_swapped && is_on_a_bank(field) => 1 - value,
                Some(value) => value,
                None if is_boat_ever_given => 1 - forms.start[field],
                None => (forms.start[field] + crossings as i64) % 2,
            };
            forms
                .schema
                .pack(&given.iter().enumerate().map(value).collect::<Vec<_>>())
        };
        fields.iter().enumerate().map(state).collect()
    }

    /// The plainest reading that begins at the start or, where none does, the states as they stand.
    fn in_order(&self, gaps: &Gaps, order: &Order) -> Result<Result<Candidate>> {
        let (forms, pieces) = (&self.names.forms, gaps.pieces);
        let form = pieces[0].written.form;
        let arrangements = if let Form::Values(width) = form {
            forms.arrangements(order, width)
        } else {
            vec![order.clone()]
        };
        let read = |arrangement: &Order| {
            let one = |(at, piece): (usize, &Piece)| {
                forms
                    .fields(&piece.written, arrangement)
                    .map_err(|error| (at, error))
            };
            pieces
                .iter()
                .enumerate()
                .map(one)
                .collect::<Result<Vec<_>, _>>()
        };
        let fields = match arrangements
            .iter()
            .map(read)
            .max_by_key(|read| read.as_ref().map_or_else(|(at, _)| *at, |_| usize::MAX))
        {
            Some(Ok(fields)) => fields,
            Some(Err((at, error))) => {
                return Ok(Err(error.context(
                    format!(
                        "'{}'",
                        gaps.typed.quote(&gaps.tokens[pieces[at].span.clone()])
                    )
                    .as_str(),
                )));
            }
            None => return Ok(Err(invalid!("there is no path here", "这里没有路径"))),
        };
        let values = || {
            pieces
                .iter()
                .flat_map(|piece| &piece.written.values)
                .filter(|value| !value.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_own = |value: &str| {
            forms
                .schema
                .fields
                .iter()
                .flat_map(|info| &info.choices)
                .any(|choice| choice.symbol.eq_ignore_ascii_case(value))
        };
        let is_in = |lists: [&str; 2], value: &str| {
            lists
                .iter()
                .any(|list| words::has(list, &value.to_ascii_lowercase()))
        };
        let base = Reading {
            form: Some(form),
            goal_first: gaps.typed.points_left(),
            both_banks: matches!(form, Form::Values(width) if width > order.len()),
            boat_left_out: fields.iter().all(|state| state.contains(&None)),
            other_letters: values().any(|value| is_in(["l", "r"], value) && !is_own(value)),
            words_for_banks: values().any(|value| {
                !is_in(["l", "r"], value)
                    && !is_own(value)
                    && (is_in(words::BANKS, value) || is_in(words::TRUTHS, value))
            }),
            order: (!order.is_sorted() && matches!(form, Form::Values(_)))
                .then(|| forms.order_in_words(order)),
            ..Reading::default()
        };
        let (graph, start) = (forms.graph, forms.schema.pack(&forms.start));
        for (is_turned, banks_swapped) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            let reading = Reading {
                goal_first: base.goal_first != is_turned,
                banks_swapped,
                ..base.clone()
            };
            let states = self.states(&fields, &reading);
            let mut ends = [&states[0], &states[states.len() - 1]];
            if reading.goal_first {
                ends.reverse();
            }
            if *ends[0] == start
                && (!is_turned
                    || graph
                        .options
                        .status(graph.puzzle(), ends[1])
                        .is_ok_and(|status| status == Status::Goal))
            {
                return Ok(Ok(Candidate {
                    attempt: gaps.steps(&states, reading.goal_first)?,
                    reading,
                    begins_well: true,
                }));
            }
        }
        Ok(Ok(Candidate {
            attempt: gaps.steps(&self.states(&fields, &base), base.goal_first)?,
            reading: base,
            begins_well: false,
        }))
    }

    /// Another order is taken only where the values make no sense in the one given.
    fn in_any_order(&self, gaps: &Gaps, only: Option<&Order>) -> Result<Candidate> {
        let error = match self.in_order(gaps, only.unwrap_or(&self.order))? {
            Ok(candidate) => return Ok(candidate),
            Err(error) => error,
        };
        for order in self
            .other_orders
            .iter()
            .filter(|_| only.is_none() && gaps.pieces.len() > 1)
        {
            if let Ok(candidate) = self.in_order(gaps, order)?
                && candidate.begins_well
            {
                return Ok(candidate);
            }
        }
        Ok(Candidate {
            attempt: Err(error),
            reading: Reading::default(),
            begins_well: false,
        })
    }

    fn paths(
        &self,
        typed: &Typed,
        tokens: &[Token],
        ways: &[Vec<Piece>],
        only: Option<&Order>,
    ) -> Result<(Attempt, Reading)> {
        let most = ways.first().map_or(0, Vec::len);
        let mut likeliest: Option<(Candidate, &[Piece])> = None;
        for pieces in ways
            .iter()
            .filter(|pieces| 2 * pieces.len() >= most || pieces.len() > 2)
        {
            let candidate = self.in_any_order(
                &Gaps {
                    names: &self.names,
                    typed,
                    tokens,
                    pieces,
                },
                only,
            )?;
            if candidate.begins_well
                && candidate
                    .attempt
                    .as_ref()
                    .is_ok_and(|paths| paths[0].states.len() > 2)
            {
                return Ok((candidate.attempt, candidate.reading));
            } else if likeliest.as_ref().is_none_or(|(best, _)| {
                candidate.begins_well && !best.begins_well && pieces.len() > 1
            }) {
                likeliest = Some((candidate, pieces));
            }
        }
        // Names, pairs and letters may be moves. A row of whole states that is wrong stays wrong.
        let is_states = likeliest.as_ref().is_some_and(|(best, pieces)| {
            let is_whole = pieces[0].written.form != Form::Present && !best.reading.boat_left_out;
            let is_annotated = pieces.windows(2).any(|pair| {
                tokens[pair[0].span.end..pair[1].span.start]
                    .iter()
                    .any(Token::says_something)
            });
            pieces.len() > 2
                && (best.begins_well || (is_whole && is_annotated && best.attempt.is_ok()))
        });
        // The moves of a graph are named after its nodes.
        let is_nodes = self.names.forms.schema.names.is_some() && likeliest.is_some();
        if !is_states
            && !is_nodes
            && only.is_none()
            && let Some(attempt) = self.names.read(typed, tokens)?
        {
            let has_verbs = tokens
                .iter()
                .any(|token| self.names.is_key(token) && self.names.forms.company(token).is_none())
                || tokens.iter().all(|token| !token.is_link());
            let is_played = attempt
                .as_ref()
                .is_ok_and(|paths| paths[0].states.len() > 1);
            if is_played
                || likeliest.as_ref().is_none_or(|(best, pieces)| {
                    pieces.len() < 2
                        || (attempt.is_ok() && best.attempt.is_err())
                        || (!best.begins_well
                            && pieces[0].written.form == Form::Present
                            && has_verbs)
                })
            {
                return Ok((
                    attempt,
                    Reading {
                        as_moves: true,
                        ..Reading::default()
                    },
                ));
            }
        }
        // A number in a sentence is no path.
        let is_a_path = |(best, pieces): &(Candidate, &[Piece])| {
            pieces.len() > 1
                || best.begins_well
                || (!best.reading.boat_left_out
                    && tokens.iter().filter(|token| token.says_something()).count()
                        <= pieces[0].span.len())
        };
        Ok(likeliest.filter(is_a_path).map_or_else(
            || {
                (
                    Err(invalid!("there is no path here", "这里没有路径")),
                    Reading::default(),
                )
            },
            |(best, _)| (best.attempt, best.reading),
        ))
    }

    fn tokens<'t>(&'t self, typed: &'t Typed) -> Vec<Token<'t>> {
        noise::without_numbering(&self.names.lexicon.tokens(typed), self.order.len())
    }

    /// The answer in each other order of the fields, the nearest first.
    pub fn in_other_orders(&self, answer: &str) -> Result<Vec<(Attempt, Reading)>> {
        let typed = Typed::new(answer);
        let tokens = self.tokens(&typed);
        let ways = pieces::ways(&self.names.forms, &typed, &tokens);
        self.other_orders
            .iter()
            .map(|order| self.paths(&typed, &tokens, &ways, Some(order)))
            .collect()
    }

    /// It fails only where the puzzle does.
    pub fn read(&self, answer: &str) -> Result<Answer> {
        let typed = Typed::new(answer);
        let tokens = self.tokens(&typed);
        let ways = pieces::ways(&self.names.forms, &typed, &tokens);
        let (attempt, reading) = self.paths(&typed, &tokens, &ways, None)?;
        let reading = match &attempt {
            Ok(paths) => Reading {
                paths: Some(paths.len()).filter(|&count| count > 1),
                ..reading
            },
            Err(_) => Reading::default(),
        };
        Ok(Answer {
            attempt,
            reading,
            denies_a_solution: noise::denies_a_solution(&tokens),
        })
    }
}
