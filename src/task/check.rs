//! `check`: judges typed answers.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::homework::{Expected, combined, parts_of, refused};
use super::instances::{Instance, SettingColumns};
use super::marked::{Given, Marked};
use super::marking::Marking;
use super::{ExportOptions, Job, Key, TraceOptions};
use crate::error::{ErrorKind, Result, invalid};
use crate::export::Output;
use crate::import::Input;
use crate::import::class_list::{Asked, ClassList, Clues, Hints, asked};
use crate::import::sheet::Row;
use crate::marking::{Judge, StateReader};
use crate::message::{Notice, option, say};
use crate::named::{Named, setters};
use crate::present::trace::{OrderMarker, Tracer};
use crate::problem::Problem;
use crate::search::{Recording, Search};

/// The answers to judge, and how to find them.
#[derive(Clone, Debug)]
pub struct Answers {
    given: Given,
    hints: Hints,
    fields: Option<String>,
    settings: SettingColumns,
    pub(super) search: Option<Search>,
    trace: TraceOptions,
}

impl Answers {
    fn new(given: Given) -> Self {
        Self {
            given,
            hints: Hints::default(),
            fields: None,
            settings: SettingColumns::default(),
            search: None,
            trace: TraceOptions::default(),
        }
    }

    /// One answer.
    pub fn typed(answer: &str) -> Self {
        Self::new(Given::Typed(answer.to_owned()))
    }

    /// A text file with an answer on each line, or a class list as CSV, TSV or a workbook.
    pub fn file(mut file: Input) -> Self {
        file.encoding_option = "file-encoding";
        Self::new(Given::File(file))
    }

    /// The conventions that the [`search`](Self::search) follows. They need one.
    #[must_use]
    pub fn conventions(self, trace: &TraceOptions) -> Self {
        Self { trace: trace.clone(), ..self }
    }

    /// Takes each row's value of a parameter, or its start or goal, from a column: `seed=Sheet number`.
    #[must_use]
    pub fn set_from(mut self, setting: String) -> Self {
        self.settings.chosen.push(setting);
        self
    }

    /// Passes over a column that looks like a setting.
    #[must_use]
    pub fn ignore_column(mut self, heading: String) -> Self {
        self.settings.ignored.push(heading);
        self
    }

    setters! {
        /// The heading or number of the column that holds the answers. For a [`Key`], it may list
        /// those of the order, the path and the cost, with commas between.
        column(String) => hints.column;
        /// The number of the header's row, or 0 where there is none.
        header(usize) => hints.header;
        /// The name of the workbook's sheet that holds the list.
        sheet(String) => hints.sheet;
        /// Takes each answer for the order in which this search expands the states.
        search(Search) => search;
        /// The order in which the answers write a state's fields: their names, with commas between.
        fields(String) => fields;
    }
}

impl Problem {
    /// A verdict on each answer, as text, a table or JSON. The XLSX of a list that came as XLSX is
    /// that same workbook, with the verdicts added.
    pub fn check(&self, answers: &Answers, options: &ExportOptions) -> Result<Output<'_>> {
        self.check_with(answers, None, options)
    }

    pub(super) fn check_with(
        &self,
        answers: &Answers,
        key: Option<&Key>,
        options: &ExportOptions,
    ) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let alone: &[_] =
                if answers.search.is_some() { &[Asked::Order] } else { &[Asked::Path] };
            let asked = key.map_or(alone, Key::asked);
            if key.is_none() && answers.search.is_none() {
                answers.check_no_conventions(&job)?;
            }
            let mut list = answers.list(self, asked)?;
            let instances = match key {
                Some(key) if !key.students.is_empty() => key.instances(&list)?,
                _ => self.instances(&list, &answers.settings, key.map(|key| &key.varied[..]))?,
            };
            list.notices.extend(instances.notices);
            let markings = answers.mark_all(&list, &instances.of_rows, asked, &job)?;
            let search = answers.search.map(|search| format!("-{}", search.name()));
            let stem = match key {
                Some(_) => crate::problem::slug(self.source.name()) + &options.language_suffix(),
                None => job.stem() + &search.unwrap_or_default() + &answers.trace.suffix(),
            };
            let (given, origin) = (answers.given.clone(), instances.origin);
            Ok(Marked { job, stem, given, list, asked, origin, markings, has_told: false.into() })
        })
    }
}

/// The file's text, if it is one plan. That has a step on each line, where a list has an answer.
fn plan_in(file: &Input, problem: &Problem) -> Option<String> {
    let (lesson, start) = (problem.puzzle().lesson(), problem.start());
    let text = lesson.has_plans().then(|| file.text())?.ok()?;
    let has_several =
        |line| matches!(lesson.follow(&start, line), Some(Ok(plan)) if plan.length > 1);
    let is_one = file.extension() == "plan"
        || (lesson.follow(&start, &text).is_some() && !text.lines().any(has_several));
    is_one.then_some(text)
}

impl Answers {
    /// What only a search heeds is not passed over in silence.
    fn check_no_conventions(&self, job: &Job) -> Result<()> {
        if !self.trace.suffix().is_empty() {
            return Err(invalid!(
                "the conventions of a search need {search}",
                "指定搜索的约定时，还要指定 {search}",
                search = option("search")
            )
            .about("search"));
        }
        let setup = &job.problem.setup;
        let idle = [
            setup.move_order.as_ref().map(|_| option("move-order")),
            setup.gives("heuristic").then(|| say!("the heuristic", "启发函数")),
        ];
        for name in idle.into_iter().flatten() {
            let idle = say!(
                "{name} changes no verdict on a path",
                "{name} 不影响对路径的批改",
                name = name
            );
            job.notices.add(Notice::note(idle).with_remedy(say!(
                "to mark an order of expansion, give {search}",
                "要批改扩展顺序，请加上 {search}",
                search = option("search")
            )));
        }
        Ok(())
    }

    fn mark_all(
        &self,
        list: &ClassList,
        instances: &[Instance],
        asked: &[Asked],
        job: &Job,
    ) -> Result<Vec<Marking>> {
        let (problem, mut markings, mut groups) =
            (job.problem, BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let presenter = job.presenter(problem.outset()?);
        for (index, instance) in instances.iter().enumerate() {
            match instance {
                Ok(settings) => groups.entry(settings).or_default().push(index),
                Err(error) => _ = markings.insert(index, refused(error, asked, &presenter)),
            }
        }
        for (settings, rows) in groups {
            let own = (!settings.is_empty()).then(|| problem.varied(settings));
            // One student's slip, or a search without an end, does not stop the others.
            let mark = match &own {
                None => Ok(self.marker(problem, list, asked, job)?),
                Some(Err(error)) => Err(error.clone()),
                Some(Ok(own)) => match self.marker(own, list, asked, job) {
                    Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                    marker => marker,
                },
            };
            let mut seen = FxHashMap::default();
            for index in rows {
                let answer: Vec<_> =
                    list.columns.iter().map(|&column| list.rows[index].cell(column)).collect();
                let marking = match (markings.get(seen.entry(answer).or_insert(index)), &mark) {
                    (Some(first), _) => first.clone(),
                    (_, Ok(mark)) => mark(&list.rows[index])?,
                    (_, Err(error)) => refused(error, asked, &presenter),
                };
                markings.insert(index, marking);
            }
        }
        Ok(markings.into_values().collect())
    }

    fn list(&self, problem: &Problem, asked: &[Asked]) -> Result<ClassList> {
        let file = match &self.given {
            Given::Typed(answer) => return Ok(ClassList::of_one(answer)),
            Given::File(file) => file,
        };
        if let Some(plan) = plan_in(file, problem) {
            return Ok(ClassList::of_one(&plan));
        }
        let fields = self.fields.as_deref();
        let (judge, reader) = (Judge::new(problem, fields)?, StateReader::new(problem, fields)?);
        // Letters that run together may be somebody's name, and digits an ID.
        let is_an_order = |text: &str| {
            reader.order(text).is_ok_and(|order| {
                let is_spelt_out =
                    order.len() > 2 && !text.trim().chars().all(char::is_alphanumeric);
                order.len() > 1 && (order[0] == problem.start() || is_spelt_out)
            })
        };
        let known = RefCell::new(FxHashMap::default());
        let is_an_answer = |text: &str| {
            let mut known = known.borrow_mut();
            *known.entry(text.to_owned()).or_insert_with(|| match asked {
                [Asked::Order] => is_an_order(text),
                _ if judge.is_an_answer(text) => true,
                [_] => false,
                _ => {
                    is_an_order(text)
                        || (asked::labelled(text).1.len() > 1
                            && text.contains(|c: char| c.is_ascii_digit()))
                }
            })
        };
        let named = self.hints.column.clone();
        let named = named.filter(|column| column.parse::<usize>().is_err());
        let clues = Clues {
            is_an_answer: &is_an_answer,
            headings: problem.settable().into_iter().chain(named).collect(),
            asked,
        };
        ClassList::find(file, &self.hints, &clues)
    }

    fn marker<'a>(
        &self,
        problem: &'a Problem,
        list: &ClassList,
        asked: &[Asked],
        job: &Job<'a>,
    ) -> Result<impl Fn(&Row) -> Result<Marking>> {
        let (presenter, fields) = (job.presenter(problem.outset()?), self.fields.as_deref());
        let tracer = || Tracer::new(presenter.clone(), problem, self.trace.conventions);
        let reader = StateReader::new(problem, fields)?;
        let orders = self.search.map(|search| OrderMarker::new(tracer(), search)).transpose()?;
        let mut expected = Expected {
            presenter: presenter.clone(),
            judge: Judge::new(problem, fields)?,
            states: None,
            cost: None,
            is_stopped: false,
        };
        match self.search {
            _ if asked.len() == 1 => {}
            Some(search) => {
                let trace = tracer().run(search, Recording::default())?;
                expected.states = Some(
                    trace
                        .solution
                        .iter()
                        .flatten()
                        .map(|&node| trace.state(node).to_vec())
                        .collect(),
                );
                expected.cost = trace.goal().map(|goal| goal.g);
                expected.is_stopped = trace.stop.is_some();
            }
            None => expected.cost = problem.analysis()?.shortest_cost(),
        }
        Ok(move |row: &Row| {
            let order = |answer: &str| match (&orders, reader.order(answer)) {
                (Some(marker), Ok(order)) => {
                    Ok(Marking::of_order(marker.judge(&order)?, &presenter))
                }
                (Some(_), Err(error)) => Ok(Marking::unreadable(&error, &presenter)),
                (None, _) => Ok(Marking::of_path(&expected.judge.judge(answer)?, &presenter)),
            };
            if asked.len() == 1 {
                return order(row.cell(list.columns[0]));
            }
            let mark = |(asked, answer): (&Asked, Result<String>)| match (asked, &answer) {
                (Asked::Cost, _) => Ok(expected.cost(&answer)),
                (_, Err(error)) => Ok(Marking::unreadable(error, &presenter)),
                (Asked::Order, Ok(answer)) => order(answer),
                (Asked::Path, Ok(answer)) => expected.path(answer),
            };
            let parts: Result<Vec<_>> =
                asked.iter().zip(parts_of(row, list, asked)).map(mark).collect();
            Ok(combined(&parts?, asked, presenter.lang))
        })
    }
}
