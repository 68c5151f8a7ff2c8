//! The result of `check`: the list, with a verdict on each row.

use std::io::Write;

use serde_json::json;

use super::Job;
use super::marking::Marking;
use crate::error::Result;
use crate::export::appended::Appended;
use crate::export::screen::{Count, Screen, Tone};
use crate::export::{Content, Destination, Format, HasParts, Json, Part, Parts, json, text};
use crate::import::Input;
use crate::import::class_list::{Asked, ClassList, headings_of, previous_marking};
use crate::import::sheet::Row;
use crate::message::{Message, Notice, NoticeKind, say};
use crate::model::{Cell, Mark, Table};
use crate::problem::slug;
use crate::puzzle::{Lang, tr};

/// On a terminal, a longer cell of the list is shortened.
const WIDEST_CELL: usize = 28;

#[derive(Clone, Debug)]
pub(super) enum Given {
    Typed(String),
    File(Input),
}

pub(super) struct Marked<'a> {
    pub job: Job<'a>,
    /// Names the problem, and the search if there is one.
    pub stem: String,
    pub given: Given,
    pub list: ClassList,
    pub asked: &'static [Asked],
    /// Says where each student's puzzle came from.
    pub origin: Message,
    /// Whether the result itself has said what was marked.
    pub has_told: std::cell::Cell<bool>,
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
    fn lang(&self) -> Lang {
        self.job.options.lang
    }

    fn rows(&self) -> impl Iterator<Item = (&Row, &Marking)> {
        self.list.rows.iter().zip(&self.markings)
    }

    /// Says what was marked: the sheet, the columns, and where each student's puzzle came from.
    fn subject(&self) -> Message {
        let list = &self.list;
        let columns = headings_of(&list.columns, &list.headings);
        let subject = match (&list.place.sheet, list.headings.len()) {
            (Some(sheet), _) => say!(
                "Marked: '{columns}' on the sheet '{sheet}'; ",
                "批改的是工作表“{sheet}”的“{columns}”列；"
            ),
            (None, 1) => say!("Marked: each answer; ", "批改的是每份答案；"),
            (None, _) => say!("Marked: the answers under '{columns}'; ", "批改的是“{columns}”列；"),
        };
        subject + self.origin.clone()
    }

    fn tell_subject(&self) -> String {
        self.has_told.set(true);
        self.subject().worded(self.lang(), self.job.options.chosen_wording())
    }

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
        let lang = self.lang();
        let kinds = [
            (lang.pick("Right", "正确"), Tone::Good),
            (lang.pick("Wrong", "错误"), Tone::Bad),
            (lang.pick("In doubt", "存疑"), Tone::Doubt),
            (lang.pick("Unreadable", "无法识别"), Tone::Doubt),
        ];
        screen.text(&self.tell_subject());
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
            .pick(["Row", "Verdict", "Reason", "Read as"], ["行", "结论", "理由", "读法"])
            .map(String::from);
        let own = self.list.headings.iter().cloned();
        let columns: Vec<_> =
            [row, verdict].into_iter().chain(own).chain([reason, reading]).collect();
        let rows = self.rows().map(|(row, marking)| {
            let doubt = marking.is_in_doubt().then(|| lang.pick(" (in doubt)", "（存疑）"));
            let verdict = format!("{}{}", marking.name, doubt.unwrap_or_default());
            let mut cells = vec![row.number.to_string(), verdict];
            cells.extend((0..self.list.headings.len()).map(|column| row.cell(column).to_owned()));
            cells.extend(marking.cells[2..4].iter().map(ToString::to_string));
            (cells, marking.tone())
        });
        screen.rows("", &columns, rows);
    }

    /// That of doubts is there only when it is needed, or was before, or others follow it.
    fn added_columns(&self, lang: Lang, is_in_place: bool) -> Vec<String> {
        let (names, earlier) =
            (previous_marking::headings(self.asked), &self.list.place.earlier.columns);
        let old = |at: usize| earlier.get(at).and_then(Option::as_ref).map(|(_, heading)| heading);
        let has_doubts = old(4).is_some()
            || names.len() > 5
            || self.markings.iter().any(|marking| marking.doubt.is_some());
        let heading = |(at, [en, zh]): (usize, &[String; 2])| {
            let own = lang.pick(en, zh);
            crate::model::unused_name(
                old(at).filter(|old| is_in_place || old.starts_with(own)).unwrap_or(own),
                &self.list.headings,
            )
        };
        names.iter().enumerate().take(names.len() - usize::from(!has_doubts)).map(heading).collect()
    }

    /// What each row gets. What the teacher typed into an earlier marking stays.
    fn added_cells(&self, for_people: bool) -> impl Iterator<Item = Vec<Cell<'static>>> {
        self.rows().map(move |(row, marking)| {
            let mut cells = marking.added(for_people);
            let [own, other] = [for_people, !for_people]
                .map(|way| marking.added(way).iter().map(ToString::to_string).collect::<Vec<_>>());
            for (at, typed) in self.list.place.earlier.typed(row.number, &own) {
                // The same verdict in the other form is no edit.
                if typed != other[at] {
                    cells[at] = typed.into();
                }
            }
            cells
        })
    }

    /// JSON and CSV keep their keys. A terminal has no room for each part's reason, which the row's holds too.
    fn table(&self, destination: Option<Destination>) -> Table<'_> {
        let is_workbook = destination == Some(Destination::Workbook);
        let for_people = is_workbook || destination.is_none();
        let lang = if is_workbook { self.lang() } else { Lang::En };
        let mut added = self.added_columns(lang, false);
        if destination.is_none() {
            added.truncate(5);
        }
        let columns = [self.list.headings.clone(), added].concat();
        let width = columns.len();
        Table::new("answers", columns, move |sink| {
            for ((row, marking), added) in self.rows().zip(self.added_cells(for_people)) {
                let mut cells = vec![Cell::Empty; self.list.headings.len()];
                for (column, text) in &row.cells {
                    cells[*column] = if destination.is_none() && text.chars().count() > WIDEST_CELL
                    {
                        text.chars().take(WIDEST_CELL - 1).chain(['…']).collect::<String>().into()
                    } else {
                        number(text)
                            .filter(|_| *column != self.list.columns[0])
                            .unwrap_or_else(|| text.as_str().into())
                    };
                }
                cells.extend(added);
                sink(&cells[..width], if marking.is_right { Mark::Good } else { Mark::Bad })?;
            }
            Ok(())
        })
    }
}

pub(crate) fn offers(part: Part) -> bool {
    Marked::PARTS.has(part)
}

impl Content for Marked<'_> {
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
            (unreadable, say!("; unreadable: {unreadable}", "，{unreadable} 份无法识别")),
        ];
        let summary = others.into_iter().filter(|(count, _)| *count > 0).fold(
            say!("Right answers: {right} of {all}", "共 {all} 份答案，{right} 份正确"),
            |summary, (_, more)| summary + more,
        );
        let subject = (!self.has_told.get()).then(|| self.subject());
        let summary =
            subject.into_iter().chain([summary]).filter(|_| matches!(self.given, Given::File(_)));
        let doubt = self.markings.iter().find_map(|marking| marking.doubt.clone());
        summary
            .map(|message| Notice::new(NoticeKind::Summary, message))
            .chain(self.list.notices.clone())
            .chain(doubt.map(Notice::note))
            .collect()
    }

    fn appended(&self) -> Option<Appended<'_>> {
        let Given::File(file) = &self.given else {
            return None;
        };
        let is_xlsx = file.extension() == "xlsx" && file.bytes.starts_with(b"PK");
        let rows = self.list.rows.iter().map(|row| row.number);
        Some(Appended {
            workbook: &file.bytes,
            sheet: self.list.place.sheet.as_deref().filter(|_| is_xlsx)?,
            place: &self.list.place,
            headings: self.added_columns(self.lang(), true),
            rows: rows.zip(self.added_cells(true)).collect(),
            notices: &self.job.notices,
        })
    }
}

impl HasParts for Marked<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        tables: Some(Self::tables),
        json: Some(Self::json),
        screen: Some(Self::screen),
        ..Parts::NONE
    };
}

impl Marked<'_> {
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let (Given::Typed(_), [marking]) = (&self.given, &self.markings[..]) else {
            writeln!(out, "{}", self.tell_subject().replace(char::is_control, " "))?;
            return text::write(&self.table(None), out);
        };
        let lang = self.lang();
        let [_, _, reason, reading, _] =
            marking.cells.each_ref().map(|cell| cell.text().replace(char::is_control, " "));
        writeln!(out, "{}{}{reason}", marking.name, lang.pick(": ", "："))?;
        if !reading.is_empty() {
            writeln!(out, "{}", tr!(lang, "Read as: {reading}", "读法：{reading}"))?;
        }
        Ok(())
    }

    fn tables(&self, destination: Destination) -> Result<Vec<Table<'_>>> {
        Ok(vec![self.table(Some(destination))])
    }

    fn json(&self) -> Result<Json<'_>> {
        let keys = previous_marking::headings(self.asked);
        let answers = self.rows().map(|(row, marking)| {
            let mut answer =
                json::object(keys.iter().map(|[key, _]| key.as_str()).zip(marking.added(false)));
            answer["length"] = marking.length.into();
            answer["row"] = row.number.into();
            answer["path"] = row.cell(self.list.columns[self.list.columns.len() / 3]).into();
            answer["cells"] =
                (0..self.list.headings.len()).map(|column| row.cell(column)).collect();
            answer
        });
        Ok(Json {
            head: json!({
                "marked": self.subject().worded(self.lang(), self.job.options.chosen_wording()),
                "columns": self.list.headings,
                "answers": answers.collect::<Vec<_>>(),
            }),
            tables: Vec::new(),
        })
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        let (Given::Typed(_), [marking]) = (&self.given, &self.markings[..]) else {
            self.class_screen(screen);
            return Ok(());
        };
        let [_, _, reason, reading, _] = marking.cells.each_ref().map(Cell::text);
        screen.verdict(marking.tone(), marking.name, &reason);
        if !reading.is_empty() {
            screen.text(&tr!(self.lang(), "Read as: {reading}", "读法：{reading}"));
        }
        Ok(())
    }
}
