//! Finds the columns of a class list that hold the students' answers, or asks for them.

use super::asked::{self, Asked};
use super::header::Clues;
use super::headings::{ANSWERS, KEYS, OTHERS, is_a_key, is_headed, is_one_of, is_usual_heading};
use super::previous_marking;
use crate::error::{Error, Result, invalid};
use crate::import::sheet::Row;
use crate::message::{option_at, say};
use crate::puzzle::same_name;

pub struct Columns<'a> {
    pub headings: &'a [String],
    /// How many answers each holds.
    pub scores: &'a [usize],
    pub rows: &'a [Row],
    pub clues: &'a Clues<'a>,
}

/// As a sentence lists them.
pub fn headings_of(columns: &[usize], headings: &[String]) -> String {
    columns.iter().map(|&at| &*headings[at]).collect::<Vec<_>>().join(", ")
}

impl Columns<'_> {
    fn all(&self, is: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        (0..self.headings.len()).filter(|&at| is(at, &self.headings[at])).collect()
    }

    pub fn named(headings: &[String], wanted: &str) -> Result<usize> {
        let names = || headings.iter().map(String::as_str);
        if names().filter(|&heading| heading == wanted).count() > 1 {
            return Err(invalid!(
                "two columns are headed '{wanted}'",
                "有两列的表头都是“{wanted}”"
            )
            .remedy(say!("give the column's number", "请给出列号"))
            .about("column"));
        }
        let ends_so =
            |heading: &str| heading.rsplit(' ').next().is_some_and(|last| same_name(last, wanted));
        let numbered = || wanted.trim().parse::<usize>().ok()?.checked_sub(1);
        names()
            .position(|heading| heading == wanted)
            .or_else(|| names().position(|heading| same_name(heading, wanted)))
            .or_else(|| {
                names()
                    .position(ends_so)
                    .filter(|_| names().filter(|heading| ends_so(heading)).count() == 1)
            })
            .or_else(|| numbered().filter(|&column| column < headings.len()))
            .ok_or_else(|| Error::unknown(["column", "列"], wanted, names()).about("column"))
    }

    fn has_words(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().map(|row| row.cell(column).trim());
        cells.any(|cell| !cell.is_empty() && cell.parse::<f64>().is_err())
    }

    /// Each way to take the answers: one column, or one for each thing asked. A key is none.
    fn ways(&self) -> Vec<Vec<usize>> {
        let best = self.scores.iter().copied().max().unwrap_or(0);
        let is_open =
            |heading: &str| !is_a_key(heading) && !previous_marking::is_a_heading(heading);
        let columns_of = |asked: Asked| {
            // "Path length" and "Order" may head numbers.
            let fits = |at| asked == Asked::Cost || self.scores[at] > 0 || self.has_words(at);
            self.all(|at, heading| {
                is_open(heading) && asked::headed(heading) == Some(asked) && fits(at)
            })
        };
        let may_be_our_key = (0..self.headings.len()).any(|at| self.is_our_keys(at));
        let whole = self.all(|at, heading| {
            // A remark such as "failed" makes no column of answers.
            let is_filled = 4 * self.scores[at] > best && !is_headed(OTHERS, heading);
            let is_a_rival = may_be_our_key && self.is_unknown(at);
            is_open(heading)
                && asked::headed(heading).is_none()
                && (is_headed(ANSWERS, heading) || is_filled || is_a_rival)
        });
        let own: Vec<_> = self.clues.asked.iter().map(|&asked| columns_of(asked)).collect();
        let nth = |n: usize| {
            own.iter()
                .filter_map(|columns| {
                    columns.get(n).or(columns.last().filter(|&&at| !self.is_our_keys(at))).copied()
                })
                .collect()
        };
        let sets = (0..own.iter().map(Vec::len).max().unwrap_or(0)).map(nth);
        sets.chain(whole.into_iter().map(|column| vec![column])).collect()
    }

    /// The columns of a key that `sweep` wrote may still hold its own answers.
    fn is_our_keys(&self, column: usize) -> bool {
        let first = |wanted: &str| self.headings.iter().position(|heading| heading == wanted);
        first("path_cost").is_some()
            && ["order", "path", "path_cost"].into_iter().any(|own| first(own) == Some(column))
    }

    /// Whether it holds words, under a heading that tells nothing.
    fn is_unknown(&self, column: usize) -> bool {
        let heading = &self.headings[column];
        !is_usual_heading(heading)
            && !self.clues.headings.contains(heading)
            && self.has_words(column)
    }

    pub fn choose(&self, wanted: Option<&str>) -> Result<Vec<usize>> {
        if let Some(wanted) = wanted {
            let several = |error| match self.clues.asked {
                [_] => Err(error),
                _ => wanted.split(',').map(|one| Self::named(self.headings, one)).collect(),
            };
            return Self::named(self.headings, wanted).map(|one| vec![one]).or_else(several);
        }
        let mut ways = self.ways();
        let mut is_sure = true;
        if ways.is_empty() {
            // The students' own answers are often headed "solution", and any other key may be what it says.
            let rest = self.all(|at, heading| {
                self.scores[at] > 0 || self.is_unknown(at) || is_headed(KEYS, heading)
            });
            is_sure = rest.iter().all(|&at| {
                is_one_of("solution", &self.headings[at])
                    || (self.scores[at] > 0 && !is_a_key(&self.headings[at]))
            });
            ways.extend(rest.into_iter().map(|column| vec![column]));
        }
        let question = if ways.is_empty() || self.scores.iter().all(|&score| score == 0) {
            invalid!("no column holds answers to this puzzle", "没有哪一列是本题的答案")
        } else {
            invalid!(
                "the list does not say which column holds the students' answers",
                "名单没有说明哪一列是学生的答案"
            )
        };
        match &ways[..] {
            _ if self.headings.len() == 1 => Ok(vec![0]),
            [only] if is_sure && !only.iter().all(|&at| self.is_our_keys(at)) => Ok(only.clone()),
            [] => Err(question.remedy(say!(
                "check the puzzle and its parameters, or give {column}",
                "请检查问题及其参数，或指定 {column}",
                column = option_at("column", "NAME")
            ))),
            ways => Err(ways.iter().fold(question, |question, way| self.offer(way, question))),
        }
    }

    fn offer(&self, way: &[usize], question: Error) -> Error {
        // A heading that comes twice, or holds a comma, goes by its number.
        let is_plain = |&at: &usize| {
            Self::named(self.headings, &self.headings[at]).is_ok_and(|found| found == at)
                && !self.headings[at].contains(',')
        };
        let name = |at: &usize| {
            if is_plain(at) { self.headings[*at].clone() } else { (at + 1).to_string() }
        };
        let headings = headings_of(way, self.headings);
        let choice = option_at("column", way.iter().map(name).collect::<Vec<_>>().join(","));
        question.reading(choice, say!("they are under '{headings}'", "答案在“{headings}”列"))
    }
}
