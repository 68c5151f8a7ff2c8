//! `check --key`: finds each student in the key, and marks each thing that their sheet asked.

use rustc_hash::FxHashSet;

use super::Key;
use super::instances::Instances;
use super::marking::Marking;
use crate::error::{Error, Result, invalid};
use crate::import::class_list::{Asked, ClassList, Student, asked};
use crate::import::graph::numbers::amount;
use crate::import::sheet::Row;
use crate::marking::{Judge, Verdict};
use crate::message::{Message, Notice, say};
use crate::model::Cell;
use crate::named::Named;
use crate::present::Presenter;
use crate::puzzle::{Lang, tr};

impl Key {
    pub(super) fn asked(&self) -> &'static [Asked] {
        &Asked::ALL[usize::from(self.search.is_none())..]
    }

    /// By number, else by name. `numbers` are those of all who answered.
    fn row_of(&self, who: &Student, numbers: &FxHashSet<String>) -> Result<usize> {
        let all = |own: fn(&Student) -> String| {
            let (wanted, rows) = (own(who), self.students.iter().enumerate());
            rows.filter(|(_, (other, _))| !wanted.is_empty() && own(other) == wanted)
                .map(|(at, _)| at)
                .collect::<Vec<_>>()
        };
        match (&all(Student::plain_number)[..], &all(Student::plain_name)[..]) {
            (&[at], named) if named.is_empty() || named.contains(&at) => Ok(at),
            // A namesake who has a row under their own number is somebody else.
            ([], &[at])
                if self.students[at].0.number.is_empty()
                    || !numbers.contains(&self.students[at].0.plain_number()) =>
            {
                Ok(at)
            }
            ([], [] | [_]) => Err(invalid!("the key lacks this student", "答案文件中没有这名学生")),
            ([], _) => Err(invalid!(
                "several students have this name, and none this number",
                "有多名学生同名，而学号对不上"
            )),
            _ => {
                Err(invalid!("the number and the name are two students'", "学号和姓名分属两名学生"))
            }
        }
    }

    /// Each row's own values, with notes on who handed in nothing and whom the key lacks.
    pub(super) fn instances(&self, list: &ClassList) -> Result<Instances> {
        let students = list.students()?;
        let numbers: FxHashSet<_> = students.iter().map(Student::plain_number).collect();
        let (mut of_rows, mut seen) = (Vec::new(), FxHashSet::default());
        let (mut doubtful, mut lacking) = (Vec::new(), Vec::new());
        let mut idle: Vec<_> = self.students.iter().map(|(student, _)| Some(student)).collect();
        for (who, row) in students.iter().zip(&list.rows) {
            let found = self.row_of(who, &numbers).map(|at| {
                let (student, values) = &self.students[at];
                if !seen.insert(at) || who.differs_from(student) {
                    doubtful.push(who);
                }
                idle[at].take_if(|_| !list.is_blank(row));
                values.clone()
            });
            of_rows.push(found.inspect_err(|_| lacking.push(who)));
        }
        let notes = [
            (
                doubtful,
                say!(
                    "listed twice, or not as in the key: ",
                    "重复出现，或与答案文件中的写法不同："
                ),
            ),
            (idle.into_iter().flatten().collect(), say!("handed in nothing: ", "未交作业：")),
            (lacking, say!("not found in the key: ", "答案文件中找不到：")),
        ];
        let note = |(students, heading): (Vec<&Student>, Message)| {
            let names: Vec<_> = students.into_iter().map(Student::in_words).collect();
            (!names.is_empty()).then(|| Notice::note(heading + names.join(", ")))
        };
        Ok(Instances {
            of_rows,
            origin: say!("each student's puzzle is from {}", "每名学生的题目取自 {}", self.name),
            notices: notes.into_iter().filter_map(note).collect(),
        })
    }
}

/// What a row says of each thing asked, in columns of their own or labelled in one cell.
pub(super) fn parts_of(row: &Row, list: &ClassList, all: &[Asked]) -> Vec<Result<String>> {
    let mut parts = Vec::new();
    for (at, &column) in list.columns.iter().enumerate() {
        let (unlabelled, labelled) = asked::labelled(row.cell(column));
        let by_place = all.get(at).copied().filter(|_| list.columns.len() == all.len());
        let only_states = (all[0] == Asked::Path).then_some(Asked::Path);
        let meant = by_place.or(asked::headed(&list.headings[column])).or(only_states);
        parts.extend(meant.map(|asked| (asked, unlabelled)));
        parts.extend(labelled);
    }
    parts.retain(|(_, text)| !text.is_empty());
    let one = |asked: &Asked| {
        let mut texts = parts.iter().filter(|(own, _)| own == asked).map(|(_, text)| text);
        match texts.next() {
            Some(first) if texts.all(|other| other == first) => Ok(first.clone()),
            Some(_) => Err(invalid!("it is given twice, and differently", "给出了两个不同的答案")),
            None if list.is_blank(row) => Err(invalid!("nothing was handed in", "未作答")),
            None => Err(invalid!("it is not given, or has no label", "没有给出，或没有标明")),
        }
    };
    all.iter().map(one).collect()
}

/// A reason changes with its verdict, which is how marking again tells a stale verdict from the teacher's.
fn told_apart(is_right: Option<bool>, fact: String, lang: Lang) -> String {
    if is_right == Some(true) { fact } else { tr!(lang, "no, {fact}", "不对，{fact}") }
}

/// The path that was asked for.
pub(super) struct Expected<'a> {
    pub presenter: Presenter<'a>,
    pub judge: Judge<'a>,
    /// Its states, if it is a search's own. Otherwise any cheapest path will do.
    pub states: Option<Vec<Vec<u64>>>,
    /// `None` where there is no path.
    pub cost: Option<u64>,
    /// Whether the search gave up on its way. How far it got is then an answer for the teacher to judge.
    pub is_stopped: bool,
}

impl Expected<'_> {
    pub fn path(&self, answer: &str) -> Result<Marking> {
        let (judgement, lang) = (self.judge.judge(answer)?, self.presenter.lang);
        let mut marking = Marking::of_path(&judgement, &self.presenter);
        let denies = matches!(judgement.verdict, Verdict::Denied | Verdict::Unsolvable);
        let is_right = match &self.states {
            // It would be legal in another order of the fields.
            _ if marking.is_unreadable || marking.doubt.is_some() => None,
            _ if denies => Some(self.cost.is_none()),
            _ if self.is_stopped && matches!(judgement.verdict, Verdict::Incomplete { .. }) => None,
            Some(states) => Some(marking.is_right && *states == judgement.states),
            None => Some(marking.is_right && Some(judgement.cost) == self.cost),
        };
        if let Some(states) = self.states.as_ref().filter(|_| marking.is_right || denies) {
            let labels = states.iter().map(|state| self.presenter.labeler.label(state));
            let path = labels.reduce(|path, next| path + "->" + &next);
            let path = path.as_deref().unwrap_or(lang.pick("no path", "没有路径"));
            let fact = tr!(lang, "the search finds {path}", "搜索找到的是：{path}");
            marking.cells[2] = told_apart(is_right, fact, lang).into();
        }
        Ok(marking.with_verdict(is_right, lang))
    }

    /// A sum such as `3 + 4 = 7` counts by its result.
    pub fn cost(&self, answer: &Result<String>) -> Marking {
        let lang = self.presenter.lang;
        let result = |text: &String| {
            amount(text.rsplit('=').next().unwrap_or_default().trim_end_matches(')'))
        };
        let given = answer.as_ref().ok().and_then(result);
        let against = |is_right, fact| {
            Marking::plain(Some(is_right), told_apart(Some(is_right), fact, lang), lang)
        };
        let Some(cost) = self.cost.map(|cost| self.presenter.amount(cost).to_string()) else {
            let fact = tr!(lang, "the search finds no path", "搜索找到的是：没有路径");
            return if self.is_stopped && given.is_some() {
                Marking::plain(None, fact, lang)
            } else {
                against(given.is_none(), fact)
            };
        };
        match (given, answer) {
            (Some(given), _) => against(
                amount(&cost) == Some(given),
                tr!(lang, "the cost is {cost}", "代价是 {cost}"),
            ),
            (None, Ok(text)) => Marking::unreadable(
                &invalid!("'{text}' is no number", "“{text}”不是数字"),
                &self.presenter,
            ),
            (None, Err(error)) => Marking::unreadable(error, &self.presenter),
        }
    }
}

/// The row's verdict is right only if all are, wrong if one is, and otherwise unreadable.
pub(super) fn combined(parts: &[Marking], asked: &[Asked], lang: Lang) -> Marking {
    let is_wrong = |part: &Marking| !part.is_right && !part.is_unreadable;
    let is_right = if parts.iter().any(is_wrong) {
        Some(false)
    } else {
        parts.iter().all(|part| part.is_right).then_some(true)
    };
    let fault = |(part, asked): (&Marking, &Asked)| {
        let name = lang.pick(asked.name(), ["扩展顺序", "路径", "代价"][*asked as usize]);
        (!part.is_right).then(|| format!("{name}{}{}", lang.pick(": ", "："), part.cells[2]))
    };
    let faults: Vec<_> = parts.iter().zip(asked).filter_map(fault).collect();
    let reason = match &faults[..] {
        [] => tr!(lang, "all that was asked is right", "各项都正确"),
        [_, _, ..] if parts.iter().all(|part| part.cells[2] == parts[0].cells[2]) => {
            parts[0].cells[2].to_string()
        }
        faults => faults.join(lang.pick("; ", "；")),
    };
    let mut marking = Marking::plain(is_right, reason, lang);
    for at in [1, 3, 4] {
        let mut cells = parts.iter().map(|part| part.cells[at].clone());
        marking.cells[at] = cells.find(|cell| *cell != Cell::Empty).into();
    }
    marking.doubt =
        parts.iter().find_map(|part| part.doubt.clone()).filter(|_| is_right == Some(false));
    marking.parts = parts.to_vec();
    marking
}

/// For a row whose puzzle is unknown.
pub(super) fn refused(error: &Error, asked: &[Asked], presenter: &Presenter) -> Marking {
    let marking = Marking::unreadable(error, presenter);
    if asked.len() > 1 {
        combined(&vec![marking; asked.len()], asked, presenter.lang)
    } else {
        marking
    }
}
