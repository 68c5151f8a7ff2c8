//! Whether the heuristic is admissible and consistent, which only the whole graph can tell.

use super::Tracer;
use crate::analysis::Analysis;
use crate::analysis::heuristic::{estimates, overestimate, steep_move};
use crate::error::Result;
use crate::graph::StateId;
use crate::puzzle::{Heuristic, tr};

/// The verdicts, where there is a graph, and the sentences that say why.
pub(crate) struct Soundness {
    pub admissible: Option<bool>,
    pub consistent: Option<bool>,
    pub sentences: Vec<String>,
}

impl Tracer<'_> {
    pub fn soundness(&self) -> Result<Soundness> {
        let lang = self.presenter.lang;
        let zero = Heuristic::new(
            crate::puzzle::text!(
                "always 0, since the puzzle gives no estimate",
                "恒为 0（本题没有给出估计）"
            ),
            |_| Ok(0),
        );
        let heuristic = self.heuristic.as_ref().unwrap_or(&zero);
        let name = heuristic.description.get(lang);
        let mut sentences = vec![tr!(lang, "The heuristic is {name}.", "启发函数：{name}。")];
        let Some(analysis) = self.problem.analysis_if_any()? else {
            sentences.push(tr!(
                lang,
                "The graph is too large to tell whether it is admissible.",
                "状态空间太大，无法判断它是否可采纳。"
            ));
            return Ok(Soundness {
                admissible: None,
                consistent: None,
                sentences,
            });
        };
        let estimates = estimates(analysis.graph(), heuristic)?;
        let too_high = overestimate(analysis, &estimates).map(|(id, distance)| {
            let h = self.h_of(analysis, &estimates, id);
            let distance = self.presenter.amount(distance);
            tr!(
                lang,
                "It is not admissible: {h}, but the true distance is {distance}.",
                "它不是可采纳的：{h}，而实际距离是 {distance}。"
            )
        });
        let too_steep = self.inconsistency(analysis, &estimates);
        let admissible = Some(too_high.is_none());
        let consistent = Some(too_steep.is_none());
        sentences.push(too_high.unwrap_or_else(|| {
            tr!(
                lang,
                "It is admissible: in no state is h above the true distance.",
                "它是可采纳的：任何状态的 h 都不超过实际距离。"
            )
        }));
        sentences.push(too_steep.unwrap_or_else(|| {
            tr!(
                lang,
                "It is consistent: no move lowers h by more than its cost.",
                "它是一致的：任何一步使 h 减少的量都不超过该步的代价。"
            )
        }));
        Ok(Soundness {
            admissible,
            consistent,
            sentences,
        })
    }

    fn h_of(&self, analysis: &Analysis, estimates: &[i64], id: StateId) -> String {
        let label = self.presenter.labeler.label(analysis.graph().state(id));
        format!(
            "h({label}) = {}",
            self.presenter.amount(estimates[id.index()])
        )
    }

    fn inconsistency(&self, analysis: &Analysis, estimates: &[i64]) -> Option<String> {
        let lang = self.presenter.lang;
        if let Some((from, to, cost)) = steep_move(analysis.graph(), estimates) {
            let [high, low] = [from, to].map(|id| self.h_of(analysis, estimates, id));
            let cost = self.presenter.amount(cost);
            return Some(tr!(
                lang,
                "It is not consistent: a move of cost {cost} leads from {high} to {low}.",
                "它不是一致的：代价为 {cost} 的一步使 {high} 降到 {low}。"
            ));
        }
        let goal = analysis
            .graph()
            .goals()
            .find(|goal| estimates[goal.index()] > 0)?;
        let h = self.h_of(analysis, estimates, goal);
        Some(tr!(
            lang,
            "It is not consistent: {h} at a goal.",
            "它不是一致的：目标状态的 {h}。"
        ))
    }
}
