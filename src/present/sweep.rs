//! The results of a sweep, as a table and as a grid.

use super::stats::{self, COUNTS, EXTREMES, Stat};
use super::trace::{Tracer, search_name};
use crate::error::{ErrorKind, Result};
use crate::import::class_list::Student;
use crate::message::{Notice, Wording};
use crate::model::{Cell, Heatmap, Mark, Table, Tile, shortened, unused_name};
use crate::puzzle::{Lang, tr};
use crate::search::Search;

/// The column of errors stands after this many counts. Columns are only ever added at the end.
const COUNTS_BEFORE_ERROR: usize = 10;
const ANSWER_KEYS: [&str; 3] = ["order", "path", "path_cost"];
/// A search's answers are what was asked for, so they may be this many times as long as other cells.
const ANSWER_LENGTH: usize = 4;
const LONGEST_IN_DOCUMENT: usize = 400;
/// The few counts that fit a page.
const CHIEF_COUNTS: [&str; 5] =
    ["states", "safe_states", "shortest_length", "shortest_paths", "simple_paths"];

type Cells = Vec<Cell<'static>>;

/// One combination, solved.
pub(crate) struct Instance {
    counts: Vec<Stat>,
    /// That of the optimal solution.
    length: Option<usize>,
    /// The second has the state in the form that survives CSV.
    extremes: [Vec<Stat>; 2],
    solution: Cell<'static>,
    /// The cells of `ANSWER_KEYS`, or why there are none. With no search, they are the cheapest path's.
    answers: Result<[Cell<'static>; 3], Notice>,
}

/// Shortens a text, and leaves a number as it is.
fn cut(cell: &Cell<'static>, longest: usize) -> Cell<'static> {
    match cell {
        Cell::Text(text) => shortened(text, longest).into(),
        _ => cell.clone(),
    }
}

impl Instance {
    /// A search that meets a limit spoils only its own cells.
    pub fn new(tracer: &Tracer, search: Option<Search>, is_full: bool) -> Result<Self> {
        let (presenter, lang) = (&tracer.presenter, tracer.lang);
        let (labeler, counts) = (presenter.labeler, stats::counts(presenter));
        let extremes =
            [labeler, labeler.spaced()].map(|labeler| stats::extremes(presenter, labeler, is_full));
        let best = presenter.analysis.optimal_path();
        let cost = best.as_ref().map(|path| presenter.amount(path.cost()));
        let solution = Cell::from(match &best {
            Some(path) => presenter.chain(labeler, path.states()),
            None => tr!(lang, "no solution", "无解"),
        });
        let answers = match search.map(|search| tracer.totals(search)).transpose() {
            Ok(None) => Ok([Cell::Empty, solution.clone(), cost.into()]),
            Ok(Some(trace)) => {
                let [order, path] = tracer.routes(&trace, usize::MAX);
                match (presenter.notices.all().pop(), trace.goal()) {
                    // A search that was not run has said why.
                    (Some(reason), _) if order.is_empty() => Err(reason),
                    (_, Some(goal)) => Ok([order.into(), path.into(), presenter.amount(goal.g)]),
                    (_, None) => {
                        Ok([order.into(), lang.pick("none found", "未找到").into(), Cell::Empty])
                    }
                }
            }
            Err(error) if error.kind() == ErrorKind::Limit => Err(error.notice().clone()),
            Err(error) => return Err(error),
        };
        Ok(Self { counts, length: best.map(|path| path.length()), extremes, solution, answers })
    }

    fn answers(&self, longest: usize) -> impl Iterator<Item = Cell<'static>> {
        self.answers.iter().flatten().map(move |cell| cut(cell, longest))
    }
}

pub(crate) struct Sweep {
    /// The puzzle's name, without its parameters.
    pub name: String,
    pub lang: Lang,
    pub wording: Wording,
    /// Each swept parameter and its values.
    pub axes: Vec<(String, Vec<i64>)>,
    /// One for each combination, the last parameter changing fastest.
    pub outcomes: Vec<Result<Instance>>,
    pub search: Option<Search>,
    /// One for each outcome, or none.
    pub students: Vec<Student>,
}

/// The parameters' values in one combination.
pub(crate) fn combination(axes: &[(String, Vec<i64>)], mut index: usize) -> Vec<i64> {
    let mut values = vec![0; axes.len()];
    for (value, (_, all)) in values.iter_mut().zip(axes).rev() {
        (*value, index) = (all[index % all.len()], index / all.len());
    }
    values
}

impl Sweep {
    /// Those that say who a row is for, and then the parameters.
    fn headings(&self, who: [&str; 2]) -> Vec<String> {
        let who = who.map(String::from).into_iter().filter(|_| !self.students.is_empty());
        who.chain(self.axes.iter().map(|(name, _)| name.clone())).collect()
    }

    /// Each row begins with the cells under the headings, and ends with `blank` for those that it lacks.
    fn table_of<'a>(
        &'a self,
        name: &'static str,
        columns: Vec<String>,
        blank: Cell<'static>,
        cells: impl Fn(&Result<Instance>) -> (Cells, Mark) + 'a,
    ) -> Table<'a> {
        let width = columns.len();
        Table::new(name, columns, move |sink| {
            for (index, outcome) in self.outcomes.iter().enumerate() {
                let (mut row, (cells, mark)) = (Vec::new(), cells(outcome));
                if let Some(Student { name, number }) = self.students.get(index) {
                    row.extend([name, number].map(|text| text.as_str().into()));
                }
                row.extend(
                    combination(&self.axes, index).into_iter().map(Cell::Number).chain(cells),
                );
                row.resize(width, blank.clone());
                sink(&row, mark)?;
            }
            Ok(())
        })
    }

    /// Counts of more than `longest` digits are given by their length, and solutions are cut there, to keep lines short.
    /// With students, it has only what their sheets ask for.
    pub fn table(&self, longest: usize, for_csv: bool) -> Table<'_> {
        let (lang, longest_answer) = (self.lang, longest.saturating_mul(ANSWER_LENGTH));
        let mut columns = self.headings(["name", "number"]);
        if !self.students.is_empty() {
            let unasked = usize::from(self.search.is_none());
            columns.extend(ANSWER_KEYS.map(String::from).into_iter().skip(unasked));
            return self.table_of("key", columns, Cell::Empty, move |outcome| {
                let answers = outcome.iter().flat_map(|instance| instance.answers(longest_answer));
                (answers.skip(unasked).collect(), Mark::Plain)
            });
        }
        let mut keys = COUNTS.map(|[key, ..]| key).to_vec();
        keys.insert(COUNTS_BEFORE_ERROR, "error");
        keys.extend(["solvable", "solution"]);
        keys.extend(self.search.iter().flat_map(|_| ANSWER_KEYS));
        let before_extremes = keys.len();
        columns.extend(keys.into_iter().map(String::from));
        for [key, ..] in EXTREMES {
            columns.push(unused_name(key, &columns));
        }
        let count = move |stat: &Stat| match stat.value.text().len() {
            digits if digits > longest => {
                tr!(lang, "({digits} digits)", "（{digits} 位数）").into()
            }
            _ => stat.value.clone(),
        };
        let worded = move |fault: &Notice| Cell::from(fault.worded(lang, self.wording));
        self.table_of("sweep", columns, Cell::Empty, move |outcome| match outcome {
            Ok(instance) => {
                let is_solvable = instance.length.is_some();
                let mut cells: Cells = instance.counts.iter().map(count).collect();
                cells.insert(
                    COUNTS_BEFORE_ERROR,
                    instance.answers.as_ref().err().map(worded).into(),
                );
                cells.extend([is_solvable.into(), cut(&instance.solution, longest)]);
                cells.extend(self.search.iter().flat_map(|_| instance.answers(longest_answer)));
                cells.resize(before_extremes, Cell::Empty);
                let extremes = instance.extremes[usize::from(for_csv)].iter();
                cells.extend(extremes.map(|stat| cut(&stat.value, longest)));
                (cells, if is_solvable { Mark::Plain } else { Mark::Bad })
            }
            Err(error) => {
                let mut cells = vec![Cell::Empty; COUNTS_BEFORE_ERROR];
                cells.push(worded(error.notice()));
                (cells, Mark::Bad)
            }
        })
    }

    /// For people, with `?` where there is no result.
    fn in_words<'a>(
        &'a self,
        names: &[&str],
        cells: impl Fn(&Instance) -> Cells + 'a,
    ) -> Table<'a> {
        let mut columns = self.headings(self.lang.pick(["Name", "Number"], ["姓名", "学号"]));
        columns.extend(names.iter().map(ToString::to_string));
        self.table_of("sweep", columns, "?".into(), move |outcome| {
            (outcome.iter().flat_map(&cells).collect(), Mark::Plain)
        })
    }

    pub fn table_in_words(&self) -> Table<'_> {
        let chief = COUNTS.iter().filter(|[key, ..]| CHIEF_COUNTS.contains(key));
        let names: Vec<_> = chief.map(|&[_, en, zh, ..]| self.lang.pick(en, zh)).collect();
        self.in_words(&names, move |instance| {
            let chief = instance.counts.iter().filter(|stat| CHIEF_COUNTS.contains(&stat.key));
            chief.map(|stat| stat.short(self.lang).into()).collect()
        })
    }

    /// The search's name, and its answers.
    pub fn answers_in_words(&self) -> Option<(&'static str, Table<'_>)> {
        let names =
            self.lang.pick(["Order of expansion", "Path", "Cost"], ["扩展顺序", "路径", "代价"]);
        let table =
            self.in_words(&names, |instance| instance.answers(LONGEST_IN_DOCUMENT).collect());
        Some((search_name(self.search?, self.lang), table))
    }

    /// There is a grid only where two parameters are swept.
    pub fn heatmap(&self) -> Option<Heatmap> {
        let tile = |outcome: &Result<Instance>| match outcome {
            Ok(instance) => {
                instance.length.map_or(Tile::Unsolvable, |length| Tile::Value(length as u64))
            }
            Err(_) => Tile::Unknown,
        };
        let tiles: Vec<_> = self.outcomes.iter().map(tile).collect();
        let mut note = tr!(
            self.lang,
            "Moves in the optimal solution; × no solution",
            "最优解的步数；× 表示无解"
        );
        if tiles.contains(&Tile::Unknown) {
            note += self.lang.pick("; ? not worked out", "；? 表示未能算出");
        }
        let axes = self.axes.clone().try_into().ok()?;
        Some(Heatmap { title: self.name.clone(), note, axes, tiles })
    }
}

impl Heatmap {
    pub fn table(&self) -> Table<'static> {
        let [(down_name, down), (across_name, across)] = &self.axes;
        let mut columns = vec![format!("{down_name} \\ {across_name}")];
        columns.extend(across.iter().map(i64::to_string));
        let cell =
            |&tile| if let Tile::Value(value) = tile { value.into() } else { tile.text().into() };
        let rows = down.iter().zip(self.tiles.chunks(across.len())).map(|(&value, tiles)| {
            ([Cell::Number(value)].into_iter().chain(tiles.iter().map(cell)).collect(), Mark::Plain)
        });
        Table::held("grid", columns, rows.collect())
    }
}
