//! Reads the numbers of one graph, which must agree in their unit and in what a point or a comma means.

use crate::error::{Result, invalid};
use crate::import::graph::Answers;
use crate::import::graph::numbers::{parse, split_unit};
use crate::message::{option, say};

/// The mark of a number that could be written in thousands, such as `1.200` or `12,000,000`.
fn grouping_mark(number: &str) -> Option<char> {
    let mark = number.chars().find(|c| matches!(c, '.' | ','))?;
    let (first, rest) = number.split_once(mark)?;
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0');
    (is_grouped && rest.split(mark).all(|group| group.len() == 3)).then_some(mark)
}

pub struct NumberReader<'a> {
    answers: &'a Answers,
    /// The marks that are known to stand before decimals.
    decimal_marks: Vec<char>,
    /// The first number with a unit, and that unit.
    unit: Option<(String, String)>,
}

impl<'a> NumberReader<'a> {
    /// `is_exact` is for a notation that has no sign for thousands.
    pub fn new<'t>(
        all: impl Iterator<Item = &'t str>,
        is_exact: bool,
        answers: &'a Answers,
    ) -> Self {
        let numbers = all.filter(|_| !is_exact).filter_map(|typed| Some(split_unit(typed)?.0));
        let others: Vec<_> = numbers.filter(|number| grouping_mark(number) != Some('.')).collect();
        let is_shown = |mark: char| {
            others.iter().any(|number| number.contains(mark) && grouping_mark(number).is_none())
        };
        // Where every number has three digits after a point, those are decimals.
        let is_decimal = |&mark: &char| {
            answers.as_written || is_shown(mark) || (mark == '.' && others.is_empty())
        };
        Self {
            answers,
            decimal_marks: ['.', ','].into_iter().filter(is_decimal).collect(),
            unit: None,
        }
    }

    pub fn read(&mut self, typed: &str) -> Result<f64> {
        let Some((number, unit)) = split_unit(typed) else {
            return parse(typed);
        };
        let unit = if unit.len() > 2 { unit.trim_end_matches('s') } else { &unit };
        if !unit.is_empty() {
            let (first, known) =
                self.unit.get_or_insert_with(|| (typed.to_owned(), unit.to_owned()));
            if known != unit {
                return Err(invalid!(
                    "'{typed}' and '{first}' have different units",
                    "“{typed}”和“{first}”的单位不同"
                )
                .remedy(say!("write all costs in one unit", "请把所有代价换成同一单位")));
            }
        }
        match grouping_mark(&number) {
            Some(mark) if self.answers.thousands => parse(&number.replace(mark, "")),
            Some(mark) if !self.decimal_marks.contains(&mark) => {
                let whole = number.replace(mark, "");
                let question = invalid!(
                    "the '{mark}' in {number} may mark thousands or decimals",
                    "{number} 中的“{mark}”可能是千位分隔符，也可能是小数点"
                )
                .reading(option("thousands"), say!("it is {whole}", "它是 {whole}"));
                Err(match parse(&number) {
                    Ok(small) => question
                        .reading(option("as-written"), say!("it is {small}", "它是 {small}")),
                    Err(_) => question,
                })
            }
            _ => parse(&number),
        }
    }
}
