//! Runs a search for a user, and tells its steps in words, tables and pictures.
//!
//! All that it says of a search comes from the search's row and from the trace, so the words agree
//! with the engine.

mod comparison;
mod conventions;
mod forest;
mod frames;
mod moment;
mod on_graph;
mod order_verdict;
mod practice;
mod side_by_side;
mod soundness;
mod steps;
mod tree;

pub(crate) use comparison::{Comparison, headings};
pub(crate) use conventions::search_name;
pub(crate) use frames::Stage;
pub(crate) use order_verdict::{OrderMarker, OrderVerdict};
pub(crate) use tree::Painter;

use super::{Presenter, first_of};
use crate::error::{Result, invalid};
use crate::graph::ExploreOptions;
use crate::message::{Message, Notice, option_at, say};
use crate::model::Cell;
use crate::named::Named;
use crate::problem::Problem;
use crate::puzzle::{Heuristic, Lang, Text, text, tr};
use crate::search::{
    Conventions, Keeps, Node, OpenList, Plan, Prune, Recording, Reopens, Score, Search, Stop, Trace,
};

/// So few transitions make few simple paths.
const FEW_TRANSITIONS: usize = 60;

/// Runs searches on one problem, and speaks about them.
pub(crate) struct Tracer<'a> {
    /// Its graph need not be whole.
    pub presenter: Presenter<'a>,
    pub problem: &'a Problem,
    pub lang: Lang,
    heuristic: Option<Heuristic<'a>>,
    conventions: Conventions,
}

impl<'a> Tracer<'a> {
    pub fn new(presenter: Presenter<'a>, problem: &'a Problem, conventions: Conventions) -> Self {
        let heuristic = problem.options.heuristic(problem.puzzle());
        Self { lang: presenter.lang, presenter, problem, heuristic, conventions }
    }

    pub fn run(&self, search: Search, recording: Recording) -> Result<Trace> {
        self.run_under(search, self.conventions, recording, &self.problem.options)
    }

    /// With only its totals, its order and its solution.
    pub fn totals(&self, search: Search) -> Result<Trace> {
        self.run(search, Recording::default())
    }

    pub fn uses_h(&self, search: Search) -> bool {
        self.conventions.uses_h(search)
    }

    /// With every estimate 0, a search by g + h can still find the cheapest path.
    fn lacks_estimates(&self, search: Search) -> bool {
        let counts_on_them = self.uses_h(search) && search.strategy().score != Some(Score::Sum);
        counts_on_them && self.heuristic.is_none()
    }

    /// Why a search among all has no result.
    fn why_unfinished(&self, search: Search) -> &'static str {
        if self.lacks_estimates(search) {
            self.lang.pick("no estimates", "没有估计值")
        } else if self.is_not_run(search) {
            self.lang.pick("not run", "未运行")
        } else {
            self.lang.pick("gave up", "未完成")
        }
    }

    /// Where no goal can be reached, IDA* would try every simple path before it gave up, and most
    /// searches the whole of a vast graph.
    fn is_not_run(&self, search: Search) -> bool {
        let (problem, graph) = (self.problem, self.presenter.graph);
        let is_vast = problem.is_known_to_exceed(problem.options.max_states);
        let is_endless =
            search.keeps_only_its_path() || (is_vast && search.keeps() != Some(Keeps::OneIfBetter));
        let is_hopeless = || {
            if graph.is_whole {
                self.presenter.analysis.shortest_cost().is_none()
                    && graph.transition_count() > FEW_TRANSITIONS
            } else {
                problem.options.is_hopeless(problem.puzzle(), &problem.start())
            }
        };
        is_endless && self.conventions.max_depth.is_none() && is_hopeless()
    }

    pub fn run_under(
        &self,
        search: Search,
        conventions: Conventions,
        recording: Recording,
        options: &ExploreOptions,
    ) -> Result<Trace> {
        if self.lacks_estimates(search) {
            let culprit = if search.is_informed() {
                option_at("search", search.name())
            } else {
                option_at("ties", "estimate")
            };
            let error = invalid!(
                "{culprit} goes by estimates, and there are none",
                "{culprit} 要依据估计值，而这里没有估计值",
                culprit = culprit
            );
            return Err(if self.presenter.is_given_graph() {
                error.remedy(say!(
                    "give them with {estimates}",
                    "请提供估计值：{estimates}",
                    estimates = option_at("estimates", "FILE")
                ))
            } else {
                error.remedy(Message::try_one_of([option_at("search", "ucs")]))
            });
        }
        let (puzzle, heuristic) = (self.problem.puzzle(), self.heuristic.as_ref());
        let plan = Plan { puzzle, options, search, heuristic, conventions, recording };
        if self.is_not_run(search) {
            self.presenter.notify(Notice::note(say!(
                "no goal can be reached, so {} was not run: it would hardly end",
                "目标不可达，{} 几乎不会结束，所以没有运行",
                search.name()
            )));
            return Ok(Trace::empty(&plan));
        }
        plan.run()
    }

    /// The problem's options, with a limit on states that is no higher than this.
    fn within(&self, max_states: usize) -> ExploreOptions {
        let options = &self.problem.options;
        options.clone().max_states(options.max_states.min(max_states))
    }

    pub fn title(&self, search: Search) -> String {
        [&self.presenter.title(), search_name(search, self.lang)].join(self.lang.pick(": ", "："))
    }

    fn label(&self, trace: &Trace, node: Node) -> String {
        self.presenter.labeler.label(trace.state(node))
    }

    fn labels(&self, trace: &Trace, nodes: &[Node]) -> Vec<String> {
        nodes.iter().map(|&node| self.label(trace, node)).collect()
    }

    pub fn solution(&self, trace: &Trace) -> Vec<String> {
        self.labels(trace, trace.path())
    }

    /// The order of expansion and the path, each of at most `most` states.
    pub fn routes(&self, trace: &Trace, most: usize) -> [String; 2] {
        let mut order = self.labels(trace, &trace.order);
        order.extend(trace.is_order_cut.then(|| "…".to_owned()));
        [first_of(order, most).join(", "), first_of(self.solution(trace), most).join("->")]
    }

    /// The node's g, h and f.
    fn amounts(&self, search: Search, Node { g, h, .. }: Node) -> [Cell<'static>; 3] {
        [i128::from(g), h.into(), search.f(g, h).into()].map(|units| self.presenter.amount(units))
    }

    fn scores(&self, search: Search, node: Node) -> String {
        let [g, h, f] = self.amounts(search, node);
        match search.keeps() {
            Some(_) => format!("h={h}"),
            None if search.is_informed() => format!("g={g} h={h} f={f}"),
            None if self.uses_h(search) => format!("g={g} h={h}"),
            None => format!("g={g}"),
        }
    }

    /// The one number to show beside a node, with its letter: what the search orders nodes by.
    fn shown_score(&self, search: Search, node: Node) -> Option<(&str, Cell<'static>)> {
        let [_, h, f] = self.amounts(search, node);
        match search.strategy().score {
            Some(score) => Some((score.letter(), f)),
            None => self.uses_h(search).then_some(("h", h)),
        }
    }

    /// The same, with the parts of a sum.
    fn score(&self, search: Search, node: Node) -> String {
        let [g, h, _] = self.amounts(search, node);
        match self.shown_score(search, node) {
            Some(("f", f)) => format!("{g} + {h} = {f}"),
            Some((letter, value)) => format!("{letter} = {value}"),
            None => String::new(),
        }
    }

    fn cut(trace: &Trace) -> Option<Text> {
        let shown = trace.steps.len();
        let all = trace.step_count;
        ((shown as u64) < all).then(|| {
            text!(
                "The trace is cut: {shown} of {all} steps shown",
                "过程已截断：共 {all} 步，只显示前 {shown} 步"
            )
        })
    }

    /// Says that only the first steps are shown, and how to see more.
    pub fn cut_notice(trace: &Trace) -> Option<Message> {
        Some(Message::from(Self::cut(trace)?) + " (" + option_at("limit", "N") + ")")
    }

    /// Why a search that drops nodes for good has found no goal.
    pub fn why_stopped(&self, trace: &Trace) -> Option<String> {
        let lang = self.lang;
        let (node, [en, zh]) = match trace.stop? {
            Stop::LocalMinimum(node) => {
                (node, ["a local minimum: no neighbour is as low", "局部极小：相邻状态的 h 都更大"])
            }
            Stop::Plateau(node) => (
                node,
                ["a plateau: the best neighbour is no lower", "平台：最好的相邻状态 h 与它相同"],
            ),
            Stop::DeadEnd => {
                return Some(tr!(
                    lang,
                    "None found, though a node that was cut may lead to a goal",
                    "未找到解，但被剪去的节点仍可能通向目标"
                ));
            }
        };
        let (label, h) = (self.label(trace, node), self.presenter.amount(node.h));
        Some(tr!(lang, "Stopped at {label} (h = {h}), {en}", "停在 {label}（h = {h}），这是{zh}"))
    }

    fn result(&self, trace: &Trace) -> String {
        let lang = self.lang;
        let Trace { expanded, generated, largest_open, .. } = trace;
        let strategy = trace.search.strategy();
        // Some rules can drop a shallow way to a state for a deep one.
        let may_have_missed = match self.conventions.prune_in(trace.search) {
            Prune::Expanded => strategy.open != OpenList::Queue,
            Prune::Generated => strategy.reopens == Reopens::IfCheaper,
            Prune::Path | Prune::None => false,
        } || trace.stop.is_some();
        let max_depth = self.conventions.max_depth.filter(|_| trace.met_max_depth);
        let found = match (trace.goal(), max_depth) {
            (Some(goal), _) => {
                let extent = self.presenter.extent(goal.depth as usize, goal.g);
                tr!(lang, "Solution: {extent}", "找到解：{extent}")
            }
            (None, Some(depth)) if may_have_missed => tr!(
                lang,
                "None found within depth {depth}, though pruning may have hidden one",
                "在深度 {depth} 以内未找到解，但解可能因丢弃重复状态而被错过"
            ),
            (None, Some(depth)) => {
                tr!(lang, "No solution within depth {depth}", "在深度 {depth} 以内无解")
            }
            (None, None) => {
                self.why_stopped(trace).unwrap_or_else(|| tr!(lang, "No solution", "无解"))
            }
        };
        tr!(
            lang,
            "{found}. Expanded {expanded}, generated {generated}, largest OPEN {largest_open}",
            "{found}；扩展 {expanded} 个节点，生成 {generated} 个，OPEN 表最长 {largest_open}"
        )
    }
}
