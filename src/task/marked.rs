//! The result of `check`: the list, with a verdict on each row.

use std::io::Write;

use serde_json::json;

use super::Job;
use super::check::Given;
use crate::error::Result;
use crate::export::appended::Appended;
use crate::export::screen::{Count, Screen, Tone};
use crate::export::{Content, Destination, Format, Json, Part, json, text};
use crate::import::class_list::ClassList;
use crate::message::{Message, Notice, NoticeKind, say};
use crate::model::{Cell, Mark, Table};
use crate::present::Presenter;
use crate::problem::slug;
use crate::puzzle::tr;

/// On a terminal, a longer cell of the list is shortened.
const WIDEST_CELL: usize = 28;

/// A judgement in words, which outlives the student's instance.
#[derive(Clone)]
pub(super) struct Marking {
    pub cells: [Cell<'static>; 5],
    /// The verdict in the user's language.
    pub name: &'static str,
    /// Of a right answer's path.
    pub length: Option<usize>,
    pub is_right: bool,
    pub is_unreadable: bool,
    /// What to tell the user of a doubt.
    pub doubt: Option<Message>,
}

impl Marking {
    fn is_in_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    fn tone(&self) -> Tone {
        match self.is_right {
            true => Tone::Good,
            false if self.is_in_doubt() || self.is_unreadable => Tone::Doubt,
            false => Tone::Bad,
        }
    }
}

pub(super) struct Marked<'a> {
    pub job: Job<'a>,
    /// Names the problem, and the search if there is one.
    pub stem: String,
    pub given: Given,
    pub list: ClassList,
    pub markings: Vec<Marking>,
}

/// A plain number of the list stays one. Longer digits are IDs, which a spreadsheet would round.
fn number(text: &str) -> Option<Cell<'static>> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| {
        (1..=11).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    (is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0')))
        .then(|| Cell::Decimal(text.to_owned()))
}

impl Marked<'_> {
    /// The answers that are right, wrong, in doubt and unreadable.
    fn tally(&self) -> [usize; 4] {
        let count =
            |is: fn(&Marking) -> bool| self.markings.iter().filter(|marking| is(marking)).count();
        let right = count(|marking| marking.is_right);
        let doubts = count(Marking::is_in_doubt);
        let unreadable = count(|marking| marking.is_unreadable);
        let wrong = self.markings.len() - right - unreadable - doubts;
        [right, wrong, doubts, unreadable]
    }

    fn class_screen(&self, screen: &mut Screen) {
        let lang = self.job.options.lang;
        let kinds = [
            (lang.pick("Right", "正确"), Tone::Good),
            (lang.pick("Wrong", "错误"), Tone::Bad),
            (lang.pick("In doubt", "存疑"), Tone::Doubt),
            (lang.pick("Unreadable", "无法识别"), Tone::Doubt),
        ];
        let all = self.markings.len();
        let counts = kinds.into_iter().zip(self.tally());
        let telling = counts.filter(|&((_, tone), count)| count > 0 || tone != Tone::Doubt);
        screen.counts(telling.map(|((name, tone), count)| Count {
            name: name.to_owned(),
            value: count.to_string(),
            meaning: tr!(lang, "of {all}", "共 {all} 份"),
            tone,
        }));
        let [row, verdict, reason, reading] = lang
            .pick(
                ["Row", "Verdict", "Reason", "Read as"],
                ["行", "结论", "理由", "读法"],
            )
            .map(String::from);
        let own = self.list.headings.iter().cloned();
        let columns: Vec<_> = [row, verdict]
            .into_iter()
            .chain(own)
            .chain([reason, reading])
            .collect();
        let rows = self.list.rows.iter().zip(&self.markings);
        let rows = rows.map(|(row, marking)| {
            let doubt = marking
                .is_in_doubt()
                .then(|| lang.pick(" (in doubt)", "（存疑）"));
            let verdict = format!("{}{}", marking.name, doubt.unwrap_or_default());
            let mut cells = vec![row.number.to_string(), verdict];
            cells.extend((0..self.list.headings.len()).map(|column| row.cell(column).to_owned()));
            cells.extend(marking.cells[2..4].iter().map(ToString::to_string));
            (cells, marking.tone())
        });
        screen.rows("", &columns, rows);
    }

    /// That of doubts is there only when it is needed, or was before.
    fn added_columns(&self) -> Vec<String> {
        let earlier = &self.list.place.earlier.columns;
        let has_doubts = earlier[4].is_some() || self.markings.iter().any(Marking::is_in_doubt);
        let names = Presenter::VERDICT_COLUMNS.into_iter().zip(earlier);
        names
            .take(4 + usize::from(has_doubts))
            .map(|(name, old)| old.as_ref().map_or(name, |(_, heading)| heading))
            .map(|name| crate::model::unused_name(name, &self.list.headings))
            .collect()
    }

    fn table(&self, for_terminal: bool) -> Table<'_> {
        let columns = [self.list.headings.clone(), self.added_columns()].concat();
        let width = columns.len();
        Table::new("answers", columns, move |sink| {
            let mut cells = Vec::new();
            for (row, marking) in self.list.rows.iter().zip(&self.markings) {
                cells.clear();
                cells.resize(self.list.headings.len(), Cell::Empty);
                for (column, text) in &row.cells {
                    cells[*column] = match for_terminal && text.chars().count() > WIDEST_CELL {
                        true => text
                            .chars()
                            .take(WIDEST_CELL - 1)
                            .chain(['…'])
                            .collect::<String>()
                            .into(),
                        false => number(text)
                            .filter(|_| *column != self.list.column)
                            .unwrap_or_else(|| text.as_str().into()),
                    };
                }
                cells.push(if for_terminal {
                    marking.name.into()
                } else {
                    marking.cells[0].clone()
                });
                cells.extend_from_slice(&marking.cells[1..]);
                sink(
                    &cells[..width],
                    if marking.is_right {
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

pub(crate) const PARTS: &[Part] = &[Part::Text, Part::Tables, Part::Json];

impl Content for Marked<'_> {
    fn parts(&self) -> &'static [Part] {
        PARTS
    }

    fn stem(&self, _format: Format) -> String {
        let list = match &self.given {
            Given::File(file) if file.name != "-" => slug(file.stem()),
            _ => "answers".to_owned(),
        };
        format!("{}-{list}-checked", self.stem)
    }

    fn is_yes(&self) -> Result<bool> {
        Ok(self.markings.iter().all(|marking| marking.is_right))
    }

    fn notices(&self) -> Vec<Notice> {
        let (all, [right, wrong, doubts, unreadable]) = (self.markings.len(), self.tally());
        let others = [
            (wrong, say!("; wrong: {wrong}", "，{wrong} 份错误")),
            (doubts, say!("; in doubt: {doubts}", "，{doubts} 份存疑")),
            (
                unreadable,
                say!("; unreadable: {unreadable}", "，{unreadable} 份无法识别"),
            ),
        ];
        let summary = others.into_iter().filter(|(count, _)| *count > 0).fold(
            say!(
                "Right answers: {right} of {all}",
                "共 {all} 份答案，{right} 份正确"
            ),
            |summary, (_, more)| summary + more,
        );
        let summary =
            matches!(self.given, Given::File(_)).then(|| Notice::new(NoticeKind::Summary, summary));
        let doubt = self
            .markings
            .iter()
            .find_map(|marking| marking.doubt.clone());
        summary
            .into_iter()
            .chain(self.list.notices.clone())
            .chain(doubt.map(Notice::note))
            .collect()
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        let (Given::Typed(_), [marking]) = (&self.given, &self.markings[..]) else {
            self.class_screen(screen);
            return Ok(());
        };
        let [_, _, reason, reading, _] = marking.cells.each_ref().map(Cell::text);
        screen.verdict(marking.tone(), marking.name, &reason);
        if !reading.is_empty() {
            screen.text(&tr!(
                self.job.options.lang,
                "Read as: {reading}",
                "读法：{reading}"
            ));
        }
        Ok(())
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let (Given::Typed(_), [marking]) = (&self.given, &self.markings[..]) else {
            return text::write(&self.table(true), out);
        };
        let lang = self.job.options.lang;
        let [_, _, reason, reading, _] = marking
            .cells
            .each_ref()
            .map(|cell| cell.text().replace(char::is_control, " "));
        writeln!(out, "{}{}{reason}", marking.name, lang.pick(": ", "："))?;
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

    fn appended(&self) -> Option<Appended<'_>> {
        let Given::File(file) = &self.given else {
            return None;
        };
        let is_xlsx = file.extension() == "xlsx" && file.bytes.starts_with(b"PK");
        let rows = self.list.rows.iter().zip(&self.markings);
        Some(Appended {
            workbook: &file.bytes,
            sheet: self.list.place.sheet.as_deref().filter(|_| is_xlsx)?,
            place: &self.list.place,
            headings: self.added_columns(),
            rows: rows
                .map(|(row, marking)| (row.number, &marking.cells[..]))
                .collect(),
            notices: &self.job.notices,
        })
    }

    fn json(&self) -> Result<Json<'_>> {
        let answers = self
            .list
            .rows
            .iter()
            .zip(&self.markings)
            .map(|(row, marking)| {
                let mut answer = json::object(
                    Presenter::VERDICT_COLUMNS
                        .into_iter()
                        .zip(marking.cells.clone()),
                );
                answer["length"] = marking.length.into();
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
