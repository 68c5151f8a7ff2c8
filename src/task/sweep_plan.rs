//! The instances that a sweep goes through: one for each combination of its ranges, or for each student.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{ExportOptions, TraceOptions};
use crate::catalog::{Parameter, Source};
use crate::error::{Error, ErrorKind, Result, invalid, over_limit};
use crate::host::Work;
use crate::import::Input;
use crate::import::class_list::Student;
use crate::message::say;
use crate::named::setters;
use crate::present::Notices;
use crate::present::sweep::{Instance, combination};
use crate::present::trace::Tracer;
use crate::problem::{Problem, Setup};
use crate::puzzle::{same_name, whole_number};
use crate::search::Search;

pub const MAX_COMBINATIONS: usize = 10_000;

/// Each thread may hold a graph as large as the limit on states allows.
const MAX_THREADS: usize = 4;

/// What makes a sweep a class's exercises and their key, or a comparison of heuristics.
#[derive(Clone, Debug, Default)]
pub struct SweepOptions {
    pub(super) search: Option<Search>,
    pub(super) trace: TraceOptions,
    pub(super) sheets: bool,
    pub(super) roster: Option<Input>,
    pub(super) roster_sheet: Option<String>,
    pub(super) distances: Option<String>,
    pub(super) samples: Option<usize>,
    pub(super) sample_seed: Option<usize>,
}

impl SweepOptions {
    pub(crate) const USUAL_SAMPLES: usize = 100;

    /// Makes its search follow the conventions of this trace.
    #[must_use]
    pub fn conventions(self, trace: &TraceOptions) -> Self {
        Self { trace: trace.clone(), ..self }
    }

    setters! {
        /// Adds this search's `order`, `path` and `path_cost` to each row. The sheets ask for them.
        search(Search) => search;
        /// Makes the Word file an exercise sheet for each row. The other formats are then its key.
        sheets(bool) => sheets;
        /// A class list. Each student is then a row, with a seed of their own if the puzzle is `random`.
        roster(Input) => roster;
        /// The sheet of the roster's workbook that lists the class.
        roster_sheet(String) => roster_sheet;
        /// Measures the search's mean work from starts that are this many moves from a goal, as in
        /// `4..24`. The parameter `heuristic` may then list several, and the search is A* by default.
        distances(String) => distances;
        /// The most starts at each distance. By default there are 100.
        samples(usize) => samples;
        /// Draws other starts. By default it is 1.
        sample_seed(usize) => sample_seed;
    }
}

/// The parameters that vary, and the setup that they are added to.
pub(super) struct Plan {
    pub source: Source,
    pub wanted: SweepOptions,
    pub options: ExportOptions,
    pub fixed: Setup,
    pub axes: Vec<(String, Vec<i64>)>,
    pub count: usize,
    /// One for each row, or none.
    pub students: Vec<Student>,
}

pub fn too_many() -> Error {
    over_limit!(
        "a sweep has at most {MAX_COMBINATIONS} combinations",
        "一次最多扫描 {MAX_COMBINATIONS} 种组合"
    )
    .remedy(say!("narrow the ranges", "请缩小区间"))
}

/// The numbers and ranges that are typed with commas between, unless they are more than `most`.
pub(super) fn numbers(name: &str, typed: &str, most: usize) -> Result<Vec<i64>> {
    let mut values = Vec::new();
    for part in typed.split(',') {
        let (first, last) = part.split_once("..").unwrap_or((part, part));
        let number = |text: &str| {
            whole_number(name, text.trim(), i64::MIN..=i64::MAX).map_err(|error| error.about(name))
        };
        let (first, last) = (number(first)?, number(last.trim_start_matches('='))?);
        if first > last {
            let error =
                invalid!("{name}={first}..{last} is empty", "{name}={first}..{last} 是空区间");
            let remedy = say!("put the smaller number first", "请把较小的数写在前面");
            return Err(error.remedy(remedy).about(name));
        }
        values.extend((first..=last).take(most + 1));
        if values.len() > most {
            return Err(too_many().about(name));
        }
    }
    Ok(values)
}

impl Plan {
    pub fn new(
        source: &Source,
        setup: &Setup,
        wanted: &SweepOptions,
        options: &ExportOptions,
    ) -> Result<Self> {
        let mut plan = Self {
            source: source.clone(),
            wanted: wanted.clone(),
            options: options.clone(),
            fixed: Setup { parameters: Vec::new(), ..setup.clone() },
            axes: Vec::new(),
            count: 1,
            students: Vec::new(),
        };
        plan.fixed.explore.on_one_thread = true;
        for (index, (name, value)) in setup.parameters.iter().enumerate() {
            if setup.parameters[index + 1..].iter().any(|(later, _)| same_name(later, name)) {
                continue;
            }
            // The value of some parameters is itself a list, such as the sizes of the jugs.
            let is_one_number = |usual: &Parameter| {
                same_name(&usual.name, name)
                    && usual.choices.is_empty()
                    && !usual.default.contains(',')
            };
            let is_a_list = value.contains(',')
                && value.starts_with(|c: char| c.is_ascii_digit())
                && !same_name(name, "diagonal")
                && source.parameters().iter().any(is_one_number);
            if value.contains("..") || is_a_list {
                let values = numbers(name, value, MAX_COMBINATIONS / plan.count)?;
                plan.count *= values.len();
                plan.axes.push((name.clone(), values));
            } else {
                plan.fixed.parameters.push((name.clone(), value.clone()));
            }
        }
        Ok(plan)
    }

    /// The swept parameters of one combination.
    pub fn values(&self, index: usize) -> impl Iterator<Item = (&str, i64)> {
        self.axes.iter().map(|(name, _)| name.as_str()).zip(combination(&self.axes, index))
    }

    pub fn problem(&self, index: usize) -> Result<Problem> {
        let setup = self
            .values(index)
            .fold(self.fixed.clone(), |setup, (name, value)| setup.set(name, &value.to_string()));
        let problem = Problem::new(&self.source, &setup)?;
        self.options.check_notation(&problem)?;
        Ok(problem)
    }

    /// On the whole graph. Its notices are its own.
    pub fn tracer<'a>(&self, problem: &'a Problem) -> Result<Tracer<'a>> {
        let presenter = self.options.presenter(problem.analysis()?, &Notices::default());
        Ok(Tracer::new(presenter, problem, self.wanted.trace.conventions))
    }

    pub fn run(&self) -> Result<Vec<Result<Instance>>> {
        let host = &self.fixed.explore.host;
        let outcomes: Vec<_> = (0..self.count).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < self.count
            {
                let outcome = outcomes[index].get_or_init(|| {
                    host.report(Work::Sweeping, index as u64)?;
                    Instance::new(
                        &self.tracer(&self.problem(index)?)?,
                        self.wanted.search,
                        self.options.full,
                    )
                });
                if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) {
                    next.store(self.count, Ordering::Relaxed);
                }
            }
        };
        match host.threads().min(MAX_THREADS) {
            ..=1 => work(),
            threads => host.in_parallel(threads, Work::Sweeping, &next, work)?,
        }
        let outcomes: Vec<_> = outcomes.into_iter().filter_map(OnceLock::into_inner).collect();
        let errors = || outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        let is_all_wrong =
            errors().filter(|error| error.kind() != ErrorKind::Limit).count() == outcomes.len();
        match errors().find(|error| is_all_wrong || error.kind() == ErrorKind::Cancelled) {
            Some(error) => Err(Error::clone(error)),
            None => Ok(outcomes),
        }
    }
}
