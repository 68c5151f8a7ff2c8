//! A search for a reader who steps through it, or says which node comes next.

use std::ops::RangeInclusive;

use super::Tracer;
use super::moment::Moment;
use super::steps::fate_name;
use crate::error::Result;
use crate::puzzle::{Lang, Status, tr};
use crate::screen::{self, Entry, Round, Tap};
use crate::search::{Fate, Node, Outcome, Recording, Score, Search, Trace};

/// The most entries of OPEN or CLOSED that the page lists.
const MOST_LISTED: usize = 100;
/// So many steps that expand nothing may lie before the next that does.
const MOST_SKIPPED: u64 = 200;

impl Tracer<'_> {
    /// Only a child has a fate.
    fn entry(&self, trace: &Trace, node: Node, fate: Option<Fate>) -> Entry {
        let has_score = !matches!(fate, Some(Fate::Repeated | Fate::Unsafe));
        let name =
            |fate: Option<Fate>, lang| fate.map_or("", |fate| fate_name(fate, lang)).to_owned();
        Entry {
            state: self.presenter.typed(trace.state(node)),
            label: self.label(trace, node),
            score: if has_score { self.score(trace.search, node) } else { String::new() },
            fate: name(fate, Lang::En),
            remark: name(fate.filter(|&fate| fate != Fate::Kept), self.lang),
        }
    }

    /// The first step of each round, with what limits it and the node that it takes.
    pub fn rounds(&self, trace: &Trace) -> Vec<Round> {
        let firsts = trace.steps.iter().zip(1..).filter(|(first, _)| first.node.depth == 0);
        let rounds = firsts.filter_map(|(first, step)| {
            let name = self.round_limit(first.round)?;
            Some(Round { step, name, start: self.entry(trace, first.node, None) })
        });
        rounds.collect()
    }

    /// What has just happened, with OPEN and CLOSED, after each of these numbers of steps.
    pub fn moments(
        &self,
        search: Search,
        numbers: RangeInclusive<u64>,
    ) -> Result<Vec<screen::Moment>> {
        let trace = &self.run(search, Recording::after(numbers.clone()))?;
        let entry = |&node| self.entry(trace, node, None);
        let one = |number| {
            let moment = Moment::new(trace, number);
            let (open, closed) = (moment.open(), moment.closed());
            let children =
                moment.step().into_iter().flat_map(|step| &step.children).take(MOST_LISTED);
            screen::Moment {
                words: self.step_in_words(moment).lines().map(String::from).collect(),
                path: self.labels(trace, moment.solution()),
                taken: moment.step().map(|step| entry(&step.node).state),
                children: children
                    .map(|child| self.entry(trace, child.node, Some(child.fate)))
                    .collect(),
                open: open.iter().take(MOST_LISTED).map(entry).collect(),
                open_size: open.len(),
                closed: closed[closed.len().saturating_sub(MOST_LISTED)..]
                    .iter()
                    .map(entry)
                    .collect(),
                closed_size: closed.len(),
                figure: None,
            }
        };
        Ok(numbers.map(one).collect())
    }

    /// The step that takes the tapped state, if it is the next to be expanded after `done` steps.
    /// Otherwise, why not. A node that is taken before then, only to be dropped, may be tapped or
    /// passed over. `score` tells the state's entries in OPEN apart.
    pub fn judge_tap(
        &self,
        search: Search,
        done: u64,
        typed: &str,
        score: Option<&str>,
    ) -> Result<Tap> {
        let (lang, puzzle) = (self.lang, self.problem.puzzle());
        let state = &puzzle.schema().parse(typed)?;
        let trace = &self.run(search, Recording::after(done..=done + MOST_SKIPPED))?;
        let Some(coming @ [_, ..]) = trace.steps.get(usize::from(done > 0)..) else {
            return Ok(Tap::Why(tr!(lang, "The search has ended.", "搜索已经结束。")));
        };
        let is_tapped = |&node: &Node| {
            trace.state(node) == state
                && score.is_none_or(|score| score == self.score(search, node))
        };
        for (step, number) in coming.iter().zip(done + 1..) {
            if is_tapped(&step.node) {
                return Ok(Tap::Step(number));
            } else if step.outcome.is_in_order() {
                break;
            }
        }
        if let Some(why) = puzzle.known_facts().malformed(state) {
            return Ok(Tap::Why(why.get(lang).to_owned()));
        }
        let next =
            coming.iter().find(|step| step.outcome != Outcome::Repeated).unwrap_or(&coming[0]).node;
        let (now, label) = (Moment::new(trace, done), self.presenter.labeler.label(state));
        let first = if trace.state(next) == state {
            tr!(lang, "another entry for it", "它的另一项")
        } else {
            self.label(trace, next)
        };
        Ok(Tap::Why(match now.open().iter().copied().find(is_tapped) {
            _ if next.depth == 0 && done > 0 => tr!(
                lang,
                "OPEN has nothing left to expand, so the next round begins at the start.",
                "OPEN 表中已没有可扩展的节点，下一轮从初始状态重新开始。"
            ),
            Some(node) => {
                let [[.., own], [.., least]] = [node, next].map(|node| self.amounts(search, node));
                let score = search.strategy().score.map_or("", Score::letter);
                let is_of_later_level = search.keeps().is_some() && node.depth > next.depth;
                let fact = if !search.ranks_open() || is_of_later_level {
                    tr!(
                        lang,
                        "{label} is in OPEN, but {first} stands before it.",
                        "{label} 在 OPEN 表中，但 {first} 排在它前面。"
                    )
                } else if own == least {
                    tr!(
                        lang,
                        "{label} is in OPEN, and ties with {first} at {score} = {own}.",
                        "{label} 在 OPEN 表中，与 {first} 同为 {score} = {own}。"
                    )
                } else {
                    tr!(
                        lang,
                        "{label} is in OPEN with {score} = {own}, but {first} has {least}.",
                        "{label} 在 OPEN 表中，{score} = {own}，而 {first} 只有 {least}。"
                    )
                };
                [fact, self.order_rule(search)].join(lang.pick(" ", ""))
            }
            None if now.closed().iter().any(is_tapped) => tr!(
                lang,
                "{label} has been taken already: it is in CLOSED, and not in OPEN.",
                "{label} 已经取出过了：它在 CLOSED 表中，不在 OPEN 表中。"
            ),
            None if self.presenter.status(state)? == Status::Unsafe => tr!(
                lang,
                "{label} is unsafe, so it never joins OPEN.",
                "{label} 不安全，不会进入 OPEN 表。"
            ),
            None => tr!(
                lang,
                "{label} is not in OPEN now, and only a node in OPEN can be expanded.",
                "{label} 现在不在 OPEN 表中，只有 OPEN 表中的节点才能扩展。"
            ),
        }))
    }
}
