//! One experiment, from its start and goal to its solutions.

use super::graph::{self, some_of};
use super::{Case, Report, cases, design, solutions};
use crate::analysis::possible;
use crate::document::Block;
use crate::error::Result;
use crate::model::shortened;
use crate::present::Presenter;
use crate::problem::Distance;
use crate::puzzle::{Sheet, counted, tr};

const LONGEST_PATH_TEXT: usize = 2_000;
const MOST_GOALS_NAMED: usize = 4;

/// The clause on the goals that follows the one on the start.
fn goals(presenter: &Presenter) -> String {
    let Presenter { graph, lang, .. } = *presenter;
    let (count, listed) = if let Some(goal) = &graph.options.goal {
        (goal.each().count(), goal.label(presenter.schema(), presenter.labeler))
    } else {
        let reached = graph.goals().filter(|_| graph.is_whole).take(MOST_GOALS_NAMED + 1);
        let mut all = Vec::from_iter(reached.map(|id| graph.state(id).to_vec()));
        if all.is_empty() {
            let possible = || possible::goals(graph, MOST_GOALS_NAMED + 1).unwrap_or_default();
            all = presenter.only_goal().map_or_else(possible, |goal| vec![goal]);
        }
        (all.len(), some_of(presenter, all.iter().map(Vec::as_slice), MOST_GOALS_NAMED))
    };
    match count {
        0 => String::new(),
        1 => tr!(lang, ", and the goal is {listed}", "，目标状态是 {listed}"),
        _ => tr!(lang, ", and the goals include {listed}", "，目标状态有 {listed}"),
    }
}

/// A clause on the problem itself, where the searches' own do not say it all.
pub(super) fn verdict(case: &Case) -> Option<String> {
    let presenter = &case.tracer.presenter;
    let Presenter { graph, analysis, lang, .. } = *presenter;
    if !case.shows_graph {
        return matches!(case.distance, Distance::NoWay)
            .then(|| tr!(lang, "there is no solution", "问题无解"));
    }
    let solutions = analysis.optimal_path().map(|best| {
        let (extent, cost) =
            (presenter.extent(best.length(), best.cost()), presenter.amount(best.cost()));
        match solutions::count_in_words(lang, &analysis.shortest_path_count()).as_str() {
            "1" => tr!(lang, "is one optimal solution ({extent})", "最优解唯一，共 {extent}"),
            // Solutions of one cost may differ in length.
            ways if presenter.has_costs() => tr!(
                lang,
                "are {ways} optimal solutions, each of cost {cost}",
                "最优解有 {ways} 个，代价均为 {cost}"
            ),
            ways => tr!(
                lang,
                "are {ways} optimal solutions, each of {extent}",
                "最优解有 {ways} 个，均为 {extent}"
            ),
        }
    });
    let solutions = solutions.unwrap_or(tr!(lang, "is no solution", "其中没有目标状态，问题无解"));
    let count = graph.state_count();
    let states = counted(count, "state is", "states are");
    Some(tr!(
        lang,
        "{states} reachable, and there {solutions}",
        "可达状态有 {count} 个，{solutions}"
    ))
}

impl Report<'_> {
    /// The start and the goal, after `statement`: in words, and as boards or predicates.
    pub(super) fn ends(&mut self, statement: Option<String>) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        let (lesson, only_goal) = (presenter.lesson(), presenter.only_goal());
        let (start, goals) = (presenter.start_label(), goals(presenter));
        let mut sentences = Vec::from_iter(statement);
        sentences.push(tr!(lang, "The start is {start}{goals}.", "初始状态是 {start}{goals}。"));
        let goal = if presenter.has_own_goal() {
            lesson.goal_formula(presenter.start())
        } else {
            only_goal.as_ref().and_then(|goal| lesson.predicates(goal))
        };
        if let Some((start, goal)) = lesson.predicates(presenter.start()).zip(goal) {
            sentences.push(tr!(
                lang,
                "In predicates, these are S0 and Sg:",
                "用谓词公式表示（S0 为初始状态，Sg 为目标状态）："
            ));
            self.say(sentences);
            self.document.push(Block::Listing(format!("S0: {start}\nSg: {goal}")));
        } else {
            self.say(sentences);
        }
        only_goal.filter(|_| presenter.has_boards()).map_or(Ok(()), |goal| self.boards(&goal))
    }

    pub(super) fn experiment(&mut self, case: usize) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        if self.has_several_cases() {
            let (number, words) = (cases::ordinal(case, lang), self.case_in_words(case));
            self.heading(2, [&format!("{number}: {words}"), &format!("{number}：{words}")]);
        }
        let (first, is_one_problem) = (self.part.first_like(case), self.part.is_one_problem());
        if first != case {
            if !is_one_problem || !self.shows_searches() {
                let number = first + 1;
                self.document.say(tr!(
                    lang,
                    "The problem and its solutions are those of experiment {number}.",
                    "本组的问题和解都与第 {number} 组相同。"
                ));
            }
            return Ok(());
        }
        if !is_one_problem {
            self.ends(design::statement(presenter).filter(|_| self.common_statement().is_none()))?;
        }
        if self.common_operators().is_none() {
            self.operator_table(design::operator_rows(presenter));
        }
        if let Some(goal) = presenter.only_goal()
            && let Some(proof) = presenter.lesson().why_unsolvable(presenter.start(), &goal, lang)
        {
            self.section(["Why there is no solution", "无解的证明"]);
            proof.lines().for_each(|paragraph| self.document.say(paragraph));
        }
        if self.current().shows_graph {
            self.section(["The state graph", "状态空间图"]);
            self.say(graph::findings(presenter));
            self.diagram(case)?;
            let mut list = None;
            if let Some(best) = presenter.analysis.optimal_path() {
                self.best(&best)?;
                list = self.solutions();
            }
            if presenter.lesson().sheet() == Sheet::Dialogue {
                self.dialogue(list);
            }
        }
        Ok(())
    }

    /// `list` says where the solutions are listed.
    fn dialogue(&mut self, list: Option<String>) {
        let (lang, presenter) = (self.lang, self.presenter());
        let asked =
            presenter.schema().parameters.iter().filter(|one| ["n", "c"].contains(&&*one.name));
        let mut lines: Vec<_> =
            asked.map(|one| format!("Please input {}: {}", one.name, one.value)).collect();
        if presenter.start() != presenter.puzzle.start() {
            lines.push(format!("Start: {}", presenter.start_label()));
        }
        lines.extend(presenter.goal_label().map(|goal| format!("Goal: {goal}")));
        lines.extend(presenter.lab_ending().lines().map(|line| shortened(line, LONGEST_PATH_TEXT)));
        let list = list.map_or(String::new(), |list| {
            tr!(lang, " (for its list of solutions, see {list})", "（解的列表见{list}）")
        });
        self.document.say(tr!(
            lang,
            "In the form that the lab sheet asks for{list}, the input and the result are:",
            "按实验指导书要求的格式，输入和求解结果如下{list}："
        ));
        self.document.push(Block::Listing(lines.join("\n")));
    }
}
