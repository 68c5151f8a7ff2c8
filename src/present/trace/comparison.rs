//! Several searches on one problem, side by side.

use serde_json::{Value, json};

use super::{Tracer, search_name};
use crate::error::{ErrorKind, Result};
use crate::message::Notice;
use crate::model::{Cell, Mark, Table};
use crate::named::Named;
use crate::puzzle::Lang;
use crate::search::{Conventions, Recording, STATES_FOR_REPEATED_WORK, Search, Trace};

const KEYS: [&str; 8] =
    ["search", "length", "cost", "expanded", "generated", "largest_open", "order", "path"];
/// So many of those are the name and the counts.
const COUNTS: usize = 6;

/// What the searches came to. It keeps none of their states, which may fill the memory.
pub(crate) struct Comparison {
    /// With the headings and names that people read.
    pub counts: Table<'static>,
    /// A header, and each finished search's name, order and path.
    pub routes: Vec<Vec<String>>,
    /// Both together, for programs.
    pub table: Table<'static>,
    pub json: Vec<Value>,
}

/// Those of a search's name, and of its [numbers](Tracer::numbers).
pub(crate) fn headings(lang: Lang) -> [&'static str; COUNTS] {
    lang.pick(
        ["Search", "Length", "Cost", "Expanded", "Generated", "Largest OPEN"],
        ["搜索算法", "步数", "代价", "扩展节点数", "生成节点数", "OPEN 表最大长度"],
    )
}

impl Tracer<'_> {
    /// What a search found, and the work that it took.
    pub fn numbers(&self, trace: &Trace) -> [Cell<'static>; 5] {
        [
            trace.goal().map(|goal| u64::from(goal.depth)).into(),
            trace.goal().map(|goal| self.presenter.amount(goal.g)).into(),
            trace.expanded.into(),
            trace.generated.into(),
            trace.largest_open.into(),
        ]
    }

    /// Runs a search as one of all. Where it is not run, or not to its end, a note says so.
    pub fn run_among_all(&self, search: Search, recording: Recording) -> Result<Option<Trace>> {
        // IDA* keeps its own rule, and gets as long as the others get for going over states again.
        let traced = if search.keeps_only_its_path() {
            let conventions = Conventions { prune: None, ..self.conventions };
            self.run_under(search, conventions, recording, &self.within(STATES_FOR_REPEATED_WORK))
        } else {
            self.run(search, recording)
        };
        match traced {
            Err(error) if error.kind() == ErrorKind::Limit || self.lacks_estimates(search) => {
                let error = error.context(search.name());
                self.presenter.notify(Notice::note(error.notice().message.clone()));
                Ok(None)
            }
            traced => Ok(Some(traced?).filter(|trace| trace.step_count > 0)),
        }
    }

    /// The routes that people read have at most `most` states.
    pub fn comparison(&self, searches: &[Search], most: usize) -> Result<Comparison> {
        let lang = self.lang;
        let none = lang.pick("none", "未找到");
        let header =
            lang.pick(["Search", "Order of expansion", "Path"], ["搜索算法", "扩展顺序", "路径"]);
        let mut routes = vec![header.map(String::from).to_vec()];
        let (mut counts, mut rows, mut json) = (Vec::new(), Vec::new(), Vec::new());
        for &search in searches {
            let (name, why) = (search_name(search, lang), self.why_unfinished(search));
            let trace = self.run_among_all(search, Recording::default())?;
            let (mut in_words, mut row) = (vec![name.into()], vec![Cell::from(search.name())]);
            if let Some(trace) = &trace {
                let numbers = self.numbers(trace);
                row.extend(numbers.clone());
                row.extend(self.routes(trace, usize::MAX).map(Cell::from));
                in_words.extend(
                    numbers.map(|cell| if cell == Cell::Empty { none.into() } else { cell }),
                );
                let [order, mut path] = self.routes(trace, most);
                if path.is_empty() {
                    path = self.why_stopped(trace).unwrap_or(none.to_owned());
                }
                routes.push(vec![name.to_owned(), order, path]);
            }
            in_words.resize(COUNTS, why.into());
            row.resize(KEYS.len(), Cell::Empty);
            let mut entry: Value =
                KEYS.into_iter().zip(row[..COUNTS].iter().map(Cell::json)).collect();
            if self.lacks_estimates(search) {
                row[COUNTS] = why.into();
                entry["refused"] = "no estimates".into();
            }
            let trace = trace.as_ref();
            entry["order"] = json!(trace.map(|trace| self.labels(trace, &trace.order)));
            entry["order_cut"] = json!(trace.map(|trace| trace.is_order_cut));
            entry["path"] = json!(trace.map(|trace| self.solution(trace)));
            counts.push((in_words, Mark::Plain));
            rows.push((row, Mark::Plain));
            json.push(entry);
        }

        let counts = Table::held("searches", headings(lang), counts);
        Ok(Comparison { counts, routes, table: Table::held("searches", KEYS, rows), json })
    }
}
