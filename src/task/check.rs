//! `check`: judges typed answers.

use std::io::Write;

use serde_json::json;

use super::{ExportOptions, Job};
use crate::error::Result;
use crate::export::{Content, Destination, Format, Json, Output, Part, json, text};
use crate::import::Input;
use crate::import::class_list::{ClassList, Hints};
use crate::marking::{Judge, Judgement};
use crate::message::{Notice, NoticeKind, say};
use crate::model::{Cell, Mark, Table};
use crate::named::setters;
use crate::present::Presenter;
use crate::problem::{Problem, slug};
use crate::puzzle::tr;

/// On a terminal, a longer cell of the list is shortened.
const WIDEST_CELL: usize = 28;

#[derive(Clone, Debug)]
enum Given {
    Typed(String),
    File(Input),
}

/// The answers to judge, and how to find them.
#[derive(Clone, Debug)]
pub struct Answers {
    given: Given,
    hints: Hints,
}

impl Answers {
    /// One answer.
    pub fn typed(answer: &str) -> Self {
        Self {
            given: Given::Typed(answer.to_owned()),
            hints: Hints::default(),
        }
    }

    /// A text file with an answer on each line, or a class list as CSV, TSV or a workbook.
    pub fn file(mut file: Input) -> Self {
        file.encoding_option = "file-encoding";
        Self {
            given: Given::File(file),
            hints: Hints::default(),
        }
    }

    setters! {
        /// The heading or number of the column that holds the answers.
        column(String) => hints.column;
    }
}

struct Marked<'a> {
    job: Job<'a>,
    presenter: Presenter<'a>,
    given: Given,
    list: ClassList,
    judgements: Vec<Judgement>,
}

impl Problem {
    /// A verdict on each answer, as text, a table or JSON.
    pub fn check(&self, answers: &Answers, options: &ExportOptions) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let judge = Judge::new(self)?;
            let list = match &answers.given {
                Given::Typed(answer) => ClassList::of_one(answer),
                Given::File(file) => {
                    ClassList::find(file, &answers.hints, &|text| judge.is_a_path(text))?
                }
            };
            let judgements = list
                .rows
                .iter()
                .map(|row| judge.judge(row.cell(list.column)))
                .collect::<Result<_>>()?;
            Ok(Marked {
                presenter: job.presenter(self.beginning()?),
                job,
                given: answers.given.clone(),
                list,
                judgements,
            })
        })
    }
}

impl Marked<'_> {
    fn table(&self, for_terminal: bool) -> Table<'_> {
        let mut columns = self.list.headings.clone();
        for name in Presenter::VERDICT_COLUMNS {
            columns.push(crate::model::unused_name(name, &columns));
        }
        Table::new("answers", columns, move |sink| {
            for (row, judgement) in self.list.rows.iter().zip(&self.judgements) {
                let cell = |column| match row.cell(column) {
                    "" => Cell::Empty,
                    text if for_terminal && text.chars().count() > WIDEST_CELL => text
                        .chars()
                        .take(WIDEST_CELL - 1)
                        .chain(['…'])
                        .collect::<String>()
                        .into(),
                    text => text.into(),
                };
                let mut verdict = self.presenter.verdict_cells(judgement);
                if for_terminal {
                    verdict[0] = self.presenter.verdict_name(judgement)[1].into();
                }
                let cells: Vec<_> = (0..self.list.headings.len())
                    .map(cell)
                    .chain(verdict)
                    .collect();
                sink(
                    &cells,
                    if judgement.is_right() {
                        Mark::Good
                    } else {
                        Mark::Bad
                    },
                )?;
            }
            Ok(())
        })
    }
}

impl Content for Marked<'_> {
    fn parts(&self) -> &'static [Part] {
        &[Part::Text, Part::Tables, Part::Json]
    }

    fn stem(&self, _format: Format) -> String {
        let list = match &self.given {
            Given::File(file) if file.name != "-" => slug(file.stem()),
            _ => "answers".to_owned(),
        };
        format!("{}-{list}-checked", self.job.stem())
    }

    fn is_yes(&self) -> Result<bool> {
        Ok(self.judgements.iter().all(Judgement::is_right))
    }

    fn notices(&self) -> Vec<Notice> {
        let right = self
            .judgements
            .iter()
            .filter(|judgement| judgement.is_right())
            .count();
        let all = self.judgements.len();
        let mut notices = self.list.notices.clone();
        if let Given::File(_) = self.given {
            notices.insert(
                0,
                Notice::new(
                    NoticeKind::Summary,
                    say!(
                        "Right answers: {right} of {all}",
                        "共 {all} 份答案，{right} 份正确"
                    ),
                ),
            );
        }
        notices
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let (Given::Typed(_), [judgement]) = (&self.given, &self.judgements[..]) else {
            return text::write(&self.table(true), out);
        };
        let lang = self.presenter.lang;
        let [_, _, reason, reading] = self
            .presenter
            .verdict_cells(judgement)
            .map(|cell| cell.text().replace(char::is_control, " "));
        writeln!(
            out,
            "{}{}{reason}",
            self.presenter.verdict_name(judgement)[1],
            lang.pick(": ", "：")
        )?;
        if !reading.is_empty() {
            writeln!(
                out,
                "{}",
                tr!(lang, "Read as: {reading}", "读法：{reading}")
            )?;
        }
        Ok(())
    }

    fn tables(&self, _destination: Destination) -> Result<Vec<Table<'_>>> {
        Ok(vec![self.table(false)])
    }

    fn json(&self) -> Result<Json<'_>> {
        let answers = self
            .list
            .rows
            .iter()
            .zip(&self.judgements)
            .map(|(row, judgement)| {
                let mut answer = json::object(
                    Presenter::VERDICT_COLUMNS
                        .into_iter()
                        .zip(self.presenter.verdict_cells(judgement)),
                );
                answer["length"] = judgement.is_right().then_some(judgement.length).into();
                answer["row"] = row.number.into();
                answer["path"] = row.cell(self.list.column).into();
                answer["cells"] = (0..self.list.headings.len())
                    .map(|column| row.cell(column))
                    .collect();
                answer
            });
        Ok(Json {
            head: json!({ "columns": self.list.headings, "answers": answers.collect::<Vec<_>>() }),
            tables: Vec::new(),
        })
    }
}
