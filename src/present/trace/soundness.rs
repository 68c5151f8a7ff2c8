//! Whether the heuristic is admissible and consistent, which only the whole graph can tell.

use serde::Serialize;

use super::Tracer;
use crate::analysis::heuristic::{estimates, overestimate, steep_move};
use crate::error::Result;
use crate::graph::StateId;
use crate::puzzle::{Heuristic, text, tr};
use crate::search::Search;

/// The verdicts, where there is a graph, and the sentences that say why.
#[derive(Serialize)]
pub(crate) struct Soundness {
    pub admissible: Option<bool>,
    pub consistent: Option<bool>,
    #[serde(rename = "heuristic")]
    pub sentences: Vec<String>,
}

impl Tracer<'_> {
    /// Nothing, unless one of these searches goes by h.
    pub fn heuristic_in_words(&self, searches: &[Search]) -> Result<Vec<String>> {
        let uses_h = searches.iter().any(|&search| self.uses_h(search));
        Ok(if uses_h { self.soundness()?.sentences } else { Vec::new() })
    }

    pub fn soundness(&self) -> Result<Soundness> {
        let lang = self.lang;
        let why =
            if self.presenter.has_own_goal() || self.problem.puzzle().heuristic(None).is_none() {
                text!("always 0, since the puzzle gives no estimate", "常数 0（本题没有给出估计）")
            } else {
                text!(
                    "always 0, since the puzzle's estimate is for its own goal",
                    "常数 0（本题的估计只针对它原有的目标）"
                )
            };
        let zero = Heuristic::new(why, |_| Ok(0));
        let heuristic = self.heuristic.as_ref().unwrap_or(&zero);
        let name = heuristic.description.get(lang);
        let gap = if name.starts_with(|c: char| c.is_ascii()) { " " } else { "" };
        let mut sentences =
            vec![tr!(lang, "The heuristic is {name}.", "启发函数 h 采用{gap}{name}。")];
        let Some(analysis) = self.problem.analysis_if_any()? else {
            sentences.push(if heuristic.is_admissible {
                tr!(
                    lang,
                    "The graph is too large to check it in \
                     every state, but by its definition it is \
                     admissible.",
                    "状态空间太大，无法逐一检验，但由定义可知 h 是可采纳的。"
                )
            } else {
                tr!(
                    lang,
                    "The graph is too large to tell whether it is admissible.",
                    "状态空间太大，无法判断 h 是否可采纳。"
                )
            });
            return Ok(Soundness { admissible: None, consistent: None, sentences });
        };
        let graph = analysis.graph();
        let estimates = estimates(graph, heuristic)?;
        let h_of = |id: StateId| {
            let label = self.presenter.labeler.label(graph.state(id));
            format!("h({label}) = {}", self.presenter.amount(estimates[id.index()]))
        };
        let too_high = overestimate(analysis, &estimates).map(|(id, distance)| {
            let (h, distance) = (h_of(id), self.presenter.amount(distance));
            tr!(
                lang,
                "It is not admissible: {h}, but the true distance is {distance}.",
                "由于 {h} 超过了到目标的实际代价 {distance}，所以 h 不是可采纳的。"
            )
        });
        let too_steep = match steep_move(graph, &estimates) {
            Some((from, to, cost)) => {
                let (high, low, cost) = (h_of(from), h_of(to), self.presenter.amount(cost));
                Some(tr!(
                    lang,
                    "It is not consistent: a move of cost {cost} leads from {high} to {low}.",
                    "从 {high} 到 {low} 只有一步，h 的减少量超过了这一步的代价 {cost}，\
                     所以 h 不满足一致性。"
                ))
            }
            None => graph.goals().find(|goal| estimates[goal.index()] > 0).map(h_of).map(|h| {
                tr!(
                    lang,
                    "It is not consistent: {h} at a goal.",
                    "目标状态的 {h}，不为 0，所以 h 不满足一致性。"
                )
            }),
        };
        let (admissible, consistent) = (Some(too_high.is_none()), Some(too_steep.is_none()));
        // Where no distance is finite, any h would pass.
        if analysis.shortest_cost().is_none() {
            sentences.push(tr!(
                lang,
                "No goal can be reached from this start, so there is no true distance to check \
                 it against.",
                "从这个初始状态到不了目标，没有实际代价可供比较，所以无从判断 h 是否可采纳。"
            ));
            sentences.extend(too_steep);
        } else {
            sentences.push(too_high.unwrap_or_else(|| {
                tr!(
                    lang,
                    "It is admissible: in no state reachable from this start is h above the true \
                     distance.",
                    "逐一检验从这个初始状态可达的各状态可知，h 值都不超过到目标的实际代价，\
                     所以 h 是可采纳的。"
                )
            }));
            sentences.push(too_steep.unwrap_or_else(|| {
                tr!(
                    lang,
                    "It is consistent: no move from a reachable state lowers h by more than its \
                     cost.",
                    "在可达状态之间每走一步，h 的减少量都不超过这一步的代价，所以 h 满足一致性。"
                )
            }));
        }
        Ok(Soundness { admissible, consistent, sentences })
    }
}
