//! Searches in words and tables.

mod conventions;
mod soundness;
mod steps;
mod tree;

pub(crate) use conventions::search_name;
pub(crate) use soundness::Soundness;

use super::Presenter;
use crate::error::{ErrorKind, Result};
use crate::message::{Message, Notice, say};
use crate::model::{Cell, Mark, Table};
use crate::named::Named;
use crate::problem::Problem;
use crate::puzzle::{Heuristic, Text, text, tr};
use crate::search::{Conventions, MOST_REPEATED_WORK, Node, Plan, Recording, Search, Trace};

/// So few transitions make few simple paths.
const FEW_TRANSITIONS: usize = 60;

/// Runs searches on one problem, and speaks about them.
pub(crate) struct Tracer<'a> {
    /// Its graph need not be whole.
    pub presenter: Presenter<'a>,
    problem: &'a Problem,
    heuristic: Option<Heuristic<'a>>,
    conventions: Conventions,
}

impl<'a> Tracer<'a> {
    pub fn new(presenter: Presenter<'a>, problem: &'a Problem, conventions: Conventions) -> Self {
        let heuristic = problem.puzzle().heuristic(problem.options.goal.as_ref());
        Self {
            presenter,
            problem,
            heuristic,
            conventions,
        }
    }

    pub fn run(&self, search: Search, recording: Recording) -> Result<Trace> {
        self.run_within(search, recording, usize::MAX)
    }

    fn run_within(&self, search: Search, recording: Recording, max_states: usize) -> Result<Trace> {
        let problem = self.problem;
        // IDA* would try every simple path before it gave up, and any search the whole of a vast graph.
        let is_endless =
            search == Search::IdaStar || problem.is_known_to_exceed(problem.options.max_states);
        let is_hopeless = || match self.presenter.graph.is_whole {
            true => {
                self.presenter.analysis.shortest_cost().is_none()
                    && self.presenter.graph.transition_count() > FEW_TRANSITIONS
            }
            false => problem
                .puzzle()
                .census()
                .is_hopeless(&problem.start(), problem.options.goal.as_ref()),
        };
        if is_endless && self.conventions.max_depth.is_none() && is_hopeless() {
            self.presenter.notify(Notice::note(say!(
                "no goal can be reached, so {} was not run: it would hardly end",
                "目标不可达，{} 几乎不会结束，所以没有运行",
                search.name()
            )));
            return Ok(Trace::empty(problem.puzzle()));
        }
        let options = problem
            .options
            .clone()
            .max_states(problem.options.max_states.min(max_states));
        Plan {
            puzzle: problem.puzzle(),
            options: &options,
            search,
            heuristic: self.heuristic.as_ref(),
            conventions: self.conventions,
            recording,
        }
        .run()
    }

    fn label(&self, trace: &Trace, node: Node) -> String {
        self.presenter.labeler.label(trace.state(node))
    }

    fn scores(&self, search: Search, node: Node) -> String {
        let [g, h, f] = [
            node.g.into(),
            node.h.into(),
            search.f(node.g, node.h).into(),
        ]
        .map(|units: i128| self.presenter.amount(units));
        match search.is_informed() {
            true => format!("g={g} h={h} f={f}"),
            false => format!("g={g}"),
        }
    }

    pub fn cut_notice(&self, trace: &Trace) -> Option<Text> {
        let shown = trace.steps.len();
        let all = trace.step_count;
        ((shown as u64) < all).then(|| {
            text!(
                "The trace is cut: {shown} of {all} steps shown",
                "过程已截断：共 {all} 步，只显示前 {shown} 步"
            )
        })
    }

    pub fn result(&self, trace: &Trace) -> String {
        let lang = self.presenter.lang;
        let Trace {
            expanded,
            generated,
            largest_open,
            ..
        } = trace;
        let found = match (trace.goal(), self.conventions.max_depth) {
            (Some(goal), _) => {
                let extent = self.presenter.extent(goal.depth as usize, goal.g);
                tr!(lang, "Solution: {extent}", "找到解：{extent}")
            }
            (None, Some(depth)) if trace.met_max_depth => tr!(
                lang,
                "No solution within depth {depth}",
                "在深度 {depth} 以内无解"
            ),
            (None, _) => tr!(lang, "No solution", "无解"),
        };
        tr!(
            lang,
            "{found}. Expanded {expanded}, generated {generated}, largest OPEN {largest_open}",
            "{found}；扩展 {expanded} 个节点，生成 {generated} 个，OPEN 表最长 {largest_open}"
        )
    }

    /// A row for each search. `in_words` gives the headings and names that people read.
    pub fn comparison(&self, in_words: bool) -> Result<Table<'static>> {
        const COLUMNS: [[&str; 3]; 6] = [
            ["search", "Search", "搜索算法"],
            ["length", "Length", "步数"],
            ["cost", "Cost", "代价"],
            ["expanded", "Expanded", "扩展节点数"],
            ["generated", "Generated", "生成节点数"],
            ["largest_open", "Largest OPEN", "OPEN 表最大长度"],
        ];
        let lang = self.presenter.lang;
        let word = |en, zh| Cell::from(in_words.then_some(lang.pick(en, zh)));
        let mut rows = Vec::new();
        for &search in Search::ALL {
            let mut row = vec![Cell::from(if in_words {
                search_name(search, lang)
            } else {
                search.name()
            })];
            // IDA* gets as long as the others get for going over states again.
            let max_states = if search == Search::IdaStar {
                MOST_REPEATED_WORK as usize / 10
            } else {
                usize::MAX
            };
            match self.run_within(search, Recording::default(), max_states) {
                Ok(trace) => {
                    row.extend(match trace.goal() {
                        Some(goal) => [u64::from(goal.depth).into(), self.presenter.amount(goal.g)],
                        None => [word("none", "无解"), word("none", "无解")],
                    });
                    row.extend([
                        trace.expanded.into(),
                        trace.generated.into(),
                        trace.largest_open.into(),
                    ]);
                }
                Err(error) if error.kind() == ErrorKind::Limit => {
                    self.presenter.notify(Notice::note(
                        Message::from(search.name())
                            + say!(": ", "：")
                            + error.notice().message.clone(),
                    ));
                    row.resize(COLUMNS.len(), word("gave up", "未完成"));
                }
                Err(error) => return Err(error),
            }
            rows.push((row, Mark::Plain));
        }
        Ok(Table::held(
            "searches",
            COLUMNS.map(|[key, en, zh]| if in_words { lang.pick(en, zh) } else { key }),
            rows,
        ))
    }
}
