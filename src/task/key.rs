//! The key that `sweep` writes, which holds the whole homework.
//!
//! Its sheet `homework` has rows of `setting` and `value`. A file's text follows the row with its
//! name, in rows called `text`. Those called `default` are only for people to read.

use super::sweep_plan::Plan;
use super::{Answers, ExportOptions, TraceOptions};
use crate::catalog::{Origin, Source, Written};
use crate::error::{Result, invalid};
use crate::export::Output;
use crate::import::class_list::{ClassList, Clues, Hints, Student};
use crate::import::{GraphFile, Input, KEY_SHEET as SHEET, sheet};
use crate::message::{option, say};
use crate::model::{Mark, Table};
use crate::named::Named;
use crate::problem::{Problem, Setup};
use crate::puzzle::{same_name, whole_number};
use crate::search::{Conventions, Keeps, Search};

const FORMAT: &str = "1";
/// A cell holds 32,767 units of UTF-16.
const LONGEST_CELL: usize = 16_000;

type Settings = Vec<(String, String)>;

fn pair(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// With the usual ones spelt out, so that they can be compared.
fn conventions(search: Search, given: Conventions) -> Settings {
    let mut rows = vec![pair("search", search.name())];
    rows.extend(given.choices(search).map(|(name, value)| pair(name, value)));
    rows.extend(given.max_depth.map(|depth| pair("max-depth", depth)));
    rows.extend((search.keeps() == Some(Keeps::Width)).then(|| pair("width", given.width())));
    rows
}

fn file_rows(kind: &str, file: &Input, sheet: Option<&str>) -> Result<Settings> {
    let characters: Vec<_> = file.editable(sheet)?.text.chars().collect();
    let extension = if file.is_workbook() { "csv".to_owned() } else { file.extension() };
    let text = characters.chunks(LONGEST_CELL).map(|chunk| pair("text", String::from_iter(chunk)));
    Ok([pair(kind, format!("{}.{extension}", file.stem()))].into_iter().chain(text).collect())
}

fn puzzle_rows(source: &Source) -> Result<Settings> {
    Ok(match (&source.written, &source.origin) {
        (Some(Written::Rules(file)), _) => file_rows("rules", file, None)?,
        (Some(Written::Graph(file)), _) => {
            let files = file.files().map(|(kind, file, sheet)| file_rows(kind, file, sheet));
            [files.collect::<Result<Vec<_>>>()?.concat(), file.stored_answers()].concat()
        }
        (None, Origin::Code(_)) => vec![pair("code", source.name())],
        (None, _) => vec![pair("problem", source.name())],
    })
}

impl Plan {
    pub(super) fn homework(&self) -> Result<Table<'static>> {
        let Self { fixed: setup, wanted, .. } = self;
        let mut rows = [vec![pair("format", FORMAT)], puzzle_rows(&self.source)?].concat();
        rows.extend(
            setup.parameters.iter().map(|(name, value)| pair("set", format!("{name}={value}"))),
        );
        let is_open = |name: &str| {
            !setup.gives(name) && !self.axes.iter().any(|(swept, _)| same_name(swept, name))
        };
        let usual = self.source.parameters().into_iter().filter(|one| is_open(&one.name));
        rows.extend(usual.map(|one| pair("default", format!("{}={}", one.name, one.default))));
        let first = (0..self.count).find(|&index| self.problem(index).is_ok());
        rows.extend(
            self.values(first.unwrap_or(0))
                .map(|(name, value)| pair("varies", format!("{name}={value}"))),
        );
        rows.extend(setup.start.iter().map(|start| pair("start", start)));
        rows.extend(setup.goals.iter().map(|goal| pair("goal", goal)));
        rows.extend(setup.move_order.iter().map(|order| pair("move-order", order)));
        rows.extend(setup.explore.stop_at_goal.then(|| pair("stop-at-goal", true)));
        rows.push(pair("max-states", setup.explore.max_states));
        rows.extend(
            wanted.search.iter().flat_map(|&search| conventions(search, wanted.trace.conventions)),
        );
        let rows =
            rows.into_iter().map(|(name, value)| (vec![name.into(), value.into()], Mark::Plain));
        Ok(Table::held(SHEET, ["setting", "value"], rows.collect()))
    }
}

/// A homework as [`Source::sweep`] wrote it into a workbook: the puzzle, its settings, what was
/// asked, and each student's own values.
pub struct Key {
    /// With the first row's values of the parameters that vary.
    pub(super) problem: Problem,
    pub(super) varied: Vec<String>,
    pub(super) search: Option<Search>,
    pub(super) trace: TraceOptions,
    /// Empty unless the key says who its rows are.
    pub(super) students: Vec<(Student, Settings)>,
    pub(super) name: String,
}

/// The file that a row of this kind names.
fn file_in(rows: &Settings, kind: &str) -> Option<Input> {
    let mut rest = rows.iter().skip_while(|(name, _)| name != kind);
    let (_, name) = rest.next()?;
    let text: String =
        rest.take_while(|(name, _)| name == "text").map(|(_, text)| text.as_str()).collect();
    Some(Input::new(name, text))
}

fn source_in(rows: &Settings) -> Result<Source> {
    match (file_in(rows, "rules"), file_in(rows, "graph"), file_in(rows, "problem")) {
        (Some(rules), ..) => Source::rules(&rules),
        (_, Some(graph), _) => {
            let graph = file_in(rows, "estimates")
                .into_iter()
                .fold(GraphFile::new(graph), GraphFile::estimates);
            Ok(Source::graph(&graph.with_stored_answers(rows)?)?.quietly())
        }
        (.., Some(shipped)) => Source::find(&shipped.name),
        _ => Err(invalid!(
            "its puzzle is a program's own, which no key can hold",
            "它的问题是程序自带的，答案文件无法保存"
        )),
    }
}

impl Key {
    /// `setup` lends its host. Whatever else it gives must agree with the key.
    pub fn open(file: &Input, setup: &Setup) -> Result<Self> {
        let sheets = if file.is_workbook() { sheet::sheets(file)? } else { Vec::new() };
        let Some(settings) = sheets.iter().find(|grid| grid.sheet.as_deref() == Some(SHEET)) else {
            return Err(invalid!(
                "{} has no sheet '{SHEET}', so it is no key",
                "{} 中没有“{SHEET}”工作表，不是答案文件",
                file.name
            )
            .remedy(say!("give the XLSX file that sweep wrote", "请使用 sweep 写出的 XLSX 文件")));
        };
        let rows: Settings =
            settings.rows.iter().map(|row| pair(row.cell(0).trim(), row.cell(1))).collect();
        if !rows.contains(&pair("format", FORMAT)) {
            return Err(invalid!(
                "{} is in a format that this stategraph does not read",
                "本程序不能读取 {} 的格式",
                file.name
            ));
        }
        let mut key =
            Self::of(&rows, file, setup).map_err(|error| error.context(file.name.as_str()))?;
        let hints = Hints { sheet: sheets[0].sheet.clone(), ..Hints::default() };
        let list = ClassList::read(file, &hints, &Clues::of_roster())?;
        let column = |name: &String| list.headings.iter().position(|heading| heading == name);
        for (student, row) in list.students().into_iter().flatten().zip(&list.rows) {
            let values = key
                .varied
                .iter()
                .map(|name| pair(name, column(name).map_or("", |at| row.cell(at))));
            key.students.push((student, values.collect()));
        }
        key.refuse_other(setup)?;
        Ok(key)
    }

    fn of(rows: &Settings, file: &Input, given: &Setup) -> Result<Self> {
        let mut setup =
            Setup { explore: given.explore.clone(), ..Setup::default() }.stop_at_goal(false);
        let (mut search, mut trace, mut varied) = (None, TraceOptions::default(), Vec::new());
        for (name, value) in rows.iter().cloned() {
            let number = || whole_number(&name, &value, 0..=i64::MAX).map(|number| number as usize);
            varied.extend(value.split('=').next().filter(|_| name == "varies").map(String::from));
            match name.as_str() {
                "set" | "varies" => setup = setup.assign(&value)?,
                "start" => setup.start = Some(value),
                "goal" => setup.goals.push(value),
                "move-order" => setup.move_order = Some(value),
                "stop-at-goal" => setup.explore.stop_at_goal = true,
                "max-states" => setup = setup.max_states(number()?),
                "search" => search = Some(Search::named(&value)?),
                "prune" => trace = trace.prune(Named::named(&value)?),
                "ties" => trace = trace.ties(Named::named(&value)?),
                "goal-test" => trace = trace.goal_test(Named::named(&value)?),
                "max-depth" => trace = trace.max_depth(number()?),
                "width" => trace = trace.width(number()?),
                _ => {}
            }
        }
        let problem = Problem::new(&source_in(rows)?, &setup)?;
        Ok(Self { problem, varied, search, trace, students: Vec::new(), name: file.name.clone() })
    }

    fn require(&self, setting: &str, agrees: bool) -> Result<()> {
        if agrees {
            return Ok(());
        }
        Err(invalid!("{} has another '{setting}'", "{} 中的“{setting}”与此不同", self.name)
            .remedy(say!(
                "leave it out, since {key} needs no other setting",
                "请去掉它：{key} 不需要其他设置",
                key = option("key")
            ))
            .about(setting))
    }

    fn refuse_other(&self, given: &Setup) -> Result<()> {
        let Problem { setup, source, .. } = &self.problem;
        let facts = |problem: &Problem| {
            let values = problem.puzzle().schema().parameters.iter().map(|one| one.value.clone());
            (values.collect::<Vec<_>>(), problem.start())
        };
        let start = given.start.as_ref().map(|start| pair("start", start));
        for (name, value) in given.parameters.iter().chain(&start) {
            let is_same = Problem::new(source, &setup.clone().varied(name, value))
                .is_ok_and(|other| facts(&other) == facts(&self.problem));
            self.require(name, is_same && !self.varied.iter().any(|swept| same_name(swept, name)))?;
        }
        self.require("goal", given.goals.is_empty() || given.goals == setup.goals)?;
        self.require(
            "move-order",
            given.move_order.is_none() || given.move_order == setup.move_order,
        )?;
        self.require("stop-at-goal", !given.explore.stop_at_goal || setup.explore.stop_at_goal)
    }

    /// Fails unless the key's puzzle is this one.
    pub(crate) fn check_puzzle(&self, source: &Source) -> Result<()> {
        let (mut given, mut own) = (puzzle_rows(source)?, puzzle_rows(&self.problem.source)?);
        for rows in [&mut given, &mut own] {
            rows.retain(|(name, _)| name == "text" || name == "problem");
        }
        self.require("problem", given == own)
    }

    /// Fails unless this search or convention is the key's.
    pub(crate) fn check_convention(&self, name: &str, value: &str) -> Result<()> {
        let mut own =
            self.search.into_iter().flat_map(|search| conventions(search, self.trace.conventions));
        self.require(name, own.any(|own| own.0 == name && same_name(&own.1, value)))
    }

    /// Marks all that the sheets asked, each student on their own puzzle.
    pub fn check(&self, answers: &Answers, options: &ExportOptions) -> Result<Output<'_>> {
        if let Some(search) = answers.search {
            self.check_convention("search", search.name())?;
        }
        let mut answers = answers.clone().conventions(&self.trace);
        answers.search = self.search;
        self.problem.check_with(&answers, Some(self), options)
    }
}
