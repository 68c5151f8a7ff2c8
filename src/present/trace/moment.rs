//! A search as it stood after some steps, and the words and marks that its pictures share.

use super::Tracer;
use crate::model::{Look, Sample, Standing};
use crate::puzzle::{State, tr};
use crate::search::{Node, Outcome, Round, Search, Step, Trace};

/// Nothing in it lies after its step.
#[derive(Clone, Copy)]
pub(super) struct Moment<'t> {
    pub trace: &'t Trace,
    /// How many steps have been taken, in all rounds.
    pub number: u64,
    /// The last of them, as far as they were recorded.
    steps: &'t [Step],
}

/// The steps of the round that the last of them belongs to, if its first is among them.
pub(super) fn last_round(steps: &[Step]) -> Option<&[Step]> {
    let first = steps.iter().rposition(|step| step.node.depth == 0)?;
    Some(&steps[first..])
}

/// That of its first recorded step.
pub(super) fn first_round(trace: &Trace) -> Round {
    trace.steps.first().map_or(Round::Only, |step| step.round)
}

impl<'t> Moment<'t> {
    /// `trace` was recorded [after](crate::search::Recording::after) this number of steps, among others.
    pub fn new(trace: &'t Trace, number: u64) -> Self {
        let passed = trace.recording.whole_after.unwrap_or(0);
        Self { trace, number, steps: &trace.steps[..(number - passed) as usize] }
    }

    pub fn step(self) -> Option<&'t Step> {
        self.steps.last()
    }

    pub fn open(self) -> &'t [Node] {
        match (self.step(), self.trace.steps.first()) {
            (Some(step), _) => &step.open.nodes,
            (None, Some(first)) => std::slice::from_ref(&first.node),
            (None, None) => &[],
        }
    }

    pub fn closed(self) -> &'t [Node] {
        self.step().map_or(&[], |step| &step.closed.nodes)
    }

    fn is_last(self) -> bool {
        self.number == self.trace.step_count
    }

    /// Empty until it has been found.
    pub fn solution(self) -> &'t [Node] {
        if self.is_last() { self.trace.path() } else { &[] }
    }

    /// The states that were expanded in this round, and then the goal if it has been found.
    pub fn order(self) -> impl Iterator<Item = &'t State> {
        let round = last_round(self.steps);
        let passed = round.is_none().then(|| self.trace.passed());
        let steps = round.unwrap_or(self.steps).iter();
        let expanded = steps.filter(|step| step.outcome == Outcome::Expanded);
        let nodes = expanded.map(|step| &step.node).chain(self.solution().last());
        let states = nodes.map(move |&node| self.trace.state(node));
        passed.into_iter().flatten().chain(states)
    }
}

impl Tracer<'_> {
    /// What limits the round, if anything does.
    pub(super) fn round_limit(&self, round: Round) -> Option<String> {
        let lang = self.lang;
        match round {
            Round::Only => None,
            Round::Depth(limit) => Some(tr!(lang, "depth limit {limit}", "深度界限 {limit}")),
            Round::Bound(bound) => {
                let bound = self.presenter.amount(bound);
                Some(tr!(lang, "bound {bound}", "阈值 {bound}"))
            }
        }
    }

    /// A line for the step and, after the last, one for the result.
    pub(super) fn step_in_words(&self, moment: Moment) -> String {
        let (lang, number) = (self.lang, moment.number);
        let Some(step) = moment.step() else {
            return tr!(lang, "Before the first step", "第 1 步之前");
        };
        let label = self.label(moment.trace, step.node);
        let limit = self.round_limit(step.round);
        let limit = limit.map_or_else(String::new, |limit| tr!(lang, " ({limit})", "（{limit}）"));
        let what = match step.outcome {
            Outcome::Expanded => lang.pick(" and expand it", " 并扩展"),
            Outcome::Goal => lang.pick(", which is a goal", "，它是目标状态"),
            Outcome::AtDepthLimit => lang.pick(", which is at the depth limit", "，它已到深度界限"),
            Outcome::Repeated => {
                lang.pick(" and drop it, as it is in CLOSED", "，它已在 CLOSED 表中，丢弃")
            }
        };
        let taking = tr!(
            lang,
            "Step {number}{limit}: take {label}{what}",
            "第 {number} 步{limit}：取出 {label}{what}"
        );
        if moment.is_last() { format!("{taking}\n{}", self.result(moment.trace)) } else { taking }
    }

    /// The legend's entries for these, and for the solution if it is shown.
    pub(super) fn legend_marks(
        &self,
        search: Search,
        standings: impl IntoIterator<Item = Standing>,
        shows_solution: bool,
    ) -> Vec<(Sample, String)> {
        let (lang, has_only_a_path) = (self.lang, search.keeps_only_its_path());
        let mark = |standing| {
            let meaning = match standing {
                Standing::Unseen => lang.pick("state", "状态"),
                Standing::Open => lang.pick("in OPEN", "在 OPEN 表中"),
                Standing::Closed if has_only_a_path => {
                    lang.pick("on the current path", "在当前路径上")
                }
                Standing::Closed => lang.pick("in CLOSED", "在 CLOSED 表中"),
                Standing::OpenAndClosed => {
                    lang.pick("expanded, and in OPEN", "已扩展，又在 OPEN 表中")
                }
                Standing::Taken => lang.pick("just taken", "刚取出"),
                Standing::Forgotten if has_only_a_path => {
                    lang.pick("expanded, then forgotten", "扩展后已不保留")
                }
                Standing::Forgotten => lang.pick("no longer in a list", "已不在表中"),
            };
            (Sample::Node(Look { standing, ..Look::PLAIN }), meaning.to_owned())
        };

        let solution = (
            Sample::Arrow { look: Look::MARKED, two_way: false },
            tr!(lang, "solution found", "找到的解"),
        );
        standings.into_iter().map(mark).chain(shows_solution.then_some(solution)).collect()
    }

    /// Explains the numbers, which `sign` stands for. `last` is the round shown, unless that varies.
    pub(super) fn order_note(&self, search: Search, sign: &str, last: Option<Round>) -> String {
        let lang = self.lang;
        match last.map(|round| self.round_limit(round)) {
            Some(Some(limit)) => tr!(
                lang,
                "{sign}: the order of expansion in the last round, with {limit}",
                "{sign}：最后一轮（{limit}）中的扩展顺序"
            ),
            None if search.has_rounds() => tr!(
                lang,
                "{sign}: the order of expansion in this round",
                "{sign}：本轮中的扩展顺序"
            ),
            _ => tr!(lang, "{sign}: the order of expansion", "{sign}：扩展顺序"),
        }
    }
}
