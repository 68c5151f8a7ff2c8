//! Reads a path as people type it.

use crate::error::{Error, Result};
use crate::graph::{StateGraph, StateId};
use crate::puzzle::{Field, Schema, Status, plain, read_values, tokens};

/// Stands for an arrow of any kind.
const ARROW: char = '\u{1}';
/// Moves looked at to find the field that every move turns over.
const MOVES_TO_SAMPLE: usize = 500;

/// The liberties taken in reading a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub goal_first: bool,
    pub banks_swapped: bool,
    pub boat_left_out: bool,
    /// `L` and `R` were typed for digits, or digits for them.
    pub other_letters: bool,
}

pub struct Reader<'a> {
    graph: &'a StateGraph<'a>,
    schema: &'a Schema,
    /// The two-valued field that every move turns over.
    boat: Option<Field>,
    /// The fields that change if the banks are written the other way round.
    on_a_bank: Vec<Field>,
}

fn is_arrow_part(c: char) -> bool {
    matches!(c, '-' | '=' | '>' | '<' | '~' | '—' | '–' | '−' | '─' | '→'..='⇿' | '←' | '➔'..='➾' | '⟰'..='⟿' | '⤀'..='⥿' | '⬅'..='⬍' | '⮕' | '》' | '\u{fe0f}')
}

/// Drops the number or heading before a printed path, and the remark after it.
fn bare(text: &str) -> &str {
    let text = text.rsplit(':').next().unwrap_or(text).trim();
    let numbered = text
        .split_once(". ")
        .filter(|(number, _)| number.parse::<u64>().is_ok());
    let text = numbered.map_or(text, |(_, rest)| rest);
    let remarked = text
        .rsplit_once(" [")
        .filter(|(_, remark)| remark.contains(" move") || remark.contains(" 步"));
    remarked
        .map_or(text, |(path, _)| path)
        .trim_end_matches(['.', '。', ' '])
}

impl<'a> Reader<'a> {
    pub fn new(graph: &'a StateGraph<'a>) -> Self {
        let schema = graph.puzzle().schema();
        let moves = || {
            graph
                .ids()
                .flat_map(|from| graph.successors(from).map(move |to| (from, to)))
                .take(MOVES_TO_SAMPLE)
        };
        let two_valued = schema
            .fields
            .iter()
            .filter(|info| info.range == (0..=1))
            .map(|info| info.field);
        let turns_over = |field: &Field| {
            moves().all(|(from, to)| field.get(graph.state(from)) != field.get(graph.state(to)))
        };
        let boat = two_valued
            .rev()
            .find(turns_over)
            .filter(|_| graph.transition_count() > 0 && schema.fields.len() > 1);
        let on_a_bank = match &schema.sides {
            Some(sides) if sides.places.len() == 2 => sides
                .members
                .iter()
                .filter(|member| member.crowd.is_none())
                .map(|member| member.field)
                .collect(),
            _ => boat.into_iter().collect(),
        };
        Self {
            graph,
            schema,
            boat,
            on_a_bank,
        }
    }

    /// Puts `ARROW` for each arrow, and says whether they point left.
    fn mark_arrows(&self, text: &str) -> (String, bool) {
        let has_negatives = self
            .schema
            .fields
            .iter()
            .any(|info| *info.range.start() < 0);
        let (mut marked, mut chars) = (String::new(), text.chars().peekable());
        while let Some(c) = chars.next() {
            let follows_value = marked.ends_with(|c: char| c.is_alphanumeric() || c == ')');
            let is_sign = has_negatives
                && c == '-'
                && !follows_value
                && chars.peek().is_some_and(char::is_ascii_digit);
            match is_arrow_part(c) && !is_sign {
                true if marked.ends_with(ARROW) => {}
                true => marked.push(ARROW),
                false => marked.push(c),
            }
        }
        (
            marked,
            text.contains(['<', '←', '⇐', '⟵', '⟸', '⬅']) && !text.contains(['>', '→']),
        )
    }

    /// The ways to cut the text into states, likeliest first.
    fn splittings(&self, text: &str) -> Vec<Vec<String>> {
        let pieces = |separator: &dyn Fn(char) -> bool| -> Vec<String> {
            text.split(separator)
                .filter(|piece| !tokens(piece).is_empty())
                .map(|piece| piece.replace(ARROW, " "))
                .collect()
        };
        let spaced = text.replace(ARROW, " ");
        let values = tokens(&spaced);
        let fields = self.schema.fields.len().max(1);
        let mut all = vec![
            pieces(&|c| c == ARROW),
            pieces(&|c| c == ARROW || ")]}】".contains(c)),
            values.iter().map(|&value| value.to_owned()).collect(),
            pieces(&|c| c == ARROW || c == ';' || c.is_whitespace()),
        ];
        // Counting values off is a last resort, which would hide a slip in one of several states.
        if all[0].len() == 1 {
            all.push(
                values
                    .chunks(fields)
                    .map(|values| values.join(","))
                    .collect(),
            );
        }
        all
    }

    fn parse(
        &self,
        pieces: &[String],
        boat_left_out: bool,
    ) -> Result<Vec<Vec<u64>>, (usize, Error)> {
        let fields: Vec<_> = self
            .schema
            .fields
            .iter()
            .filter(|info| Some(info.field) != self.boat)
            .collect();
        let one = |piece: &String| {
            if !boat_left_out {
                return self.schema.parse(piece);
            }
            let mut state = self.schema.pack(&[]);
            for (info, value) in fields.iter().zip(read_values(&fields, &tokens(piece))?) {
                info.field.set(&mut state, value);
            }
            Ok(state)
        };
        let shown = |piece: &str| piece.trim().chars().take(40).collect::<String>();
        let located = |(at, piece): (usize, &String)| {
            one(piece).map_err(|error| (at, error.context(format!("'{}'", shown(piece)).as_str())))
        };
        pieces.iter().enumerate().map(located).collect()
    }

    fn apply(&self, typed: &[Vec<u64>], reading: Reading) -> Vec<Vec<u64>> {
        let mut states = typed.to_vec();
        if reading.goal_first {
            states.reverse();
        }
        for (state, crossings) in states.iter_mut().zip(0..) {
            for field in self.on_a_bank.iter().filter(|_| reading.banks_swapped) {
                let other = 1 - field.get(state);
                field.set(state, other);
            }
            if let (true, Some(boat)) = (reading.boat_left_out, self.boat) {
                boat.set(
                    state,
                    (boat.get(self.graph.state(StateId::START)) + crossings) % 2,
                );
            }
        }
        states
    }

    /// The plainest reading that begins at the start or, where none does, the text as it stands.
    pub fn read(&self, typed: &str) -> Result<(Vec<Vec<u64>>, Reading)> {
        let (text, points_left) = self.mark_arrows(bare(&plain(typed)));
        let (mut literal, mut failure) = (None, None);
        for pieces in self
            .splittings(&text)
            .iter()
            .filter(|pieces| !pieces.is_empty())
        {
            for boat_left_out in [false, true]
                .into_iter()
                .take(1 + usize::from(self.boat.is_some()))
            {
                let typed = match self.parse(pieces, boat_left_out) {
                    Ok(typed) => typed,
                    Err((at, error)) => {
                        // The attempt that got furthest knows best what is wrong.
                        failure = failure
                            .filter(|(furthest, _)| *furthest >= at)
                            .or(Some((at, error)));
                        continue;
                    }
                };
                let base = Reading {
                    boat_left_out,
                    goal_first: points_left,
                    other_letters: self.has_other_letters(&text),
                    banks_swapped: false,
                };
                for (goal_first, banks_swapped) in [
                    (points_left, false),
                    (points_left, true),
                    (!points_left, false),
                    (!points_left, true),
                ] {
                    let reading = Reading {
                        goal_first,
                        banks_swapped,
                        ..base
                    };
                    let states = self.apply(&typed, reading);
                    let ends_well = || {
                        self.graph
                            .options
                            .status(self.graph.puzzle(), &states[states.len() - 1])
                            .is_ok_and(|status| status == Status::Goal)
                    };
                    if states[0] == self.graph.state(StateId::START)
                        && (goal_first == points_left || ends_well())
                    {
                        return Ok((states, reading));
                    }
                }
                literal =
                    literal.or_else(|| (!boat_left_out).then(|| (self.apply(&typed, base), base)));
            }
        }
        literal.ok_or_else(|| {
            failure.map_or_else(
                || crate::error::invalid!("there is no path here", "这里没有路径"),
                |(_, error)| error,
            )
        })
    }

    fn has_other_letters(&self, text: &str) -> bool {
        let mut aliases = self
            .schema
            .fields
            .iter()
            .flat_map(|info| &info.choices)
            .filter_map(|choice| choice.alias);
        !text.contains('|')
            && aliases
                .any(|alias| ["L", "R"].contains(&alias) && text.to_uppercase().contains(alias))
    }
}
