//! An experiment's optimal solution, step by step.

use super::{MOST_ROWS, Report, headed};
use crate::analysis::Path;
use crate::document::Rows;
use crate::error::Result;
use crate::present::{Presenter, solution};
use crate::puzzle::tr;

impl Report<'_> {
    pub(super) fn best(&mut self, best: &Path) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        let [name, zh] = match presenter.analysis.shortest_path_count().to_u64() {
            Some(1) => ["The optimal solution", "最优解"],
            _ => ["An optimal solution", "一个最优解"],
        };
        self.section([name, "最优解"]);
        let extent = presenter.extent(best.length(), best.cost());
        let rest = match best.length() {
            ..=MOST_ROWS => String::new(),
            _ => tr!(
                lang,
                " The steps after step {MOST_ROWS} are left out.",
                "第 {MOST_ROWS} 步之后从略。"
            ),
        };
        if presenter.has_predicates() && best.length() > 0 {
            let en = name.to_lowercase();
            let sentence = tr!(
                lang,
                "derives {en} ({extent}). Each step matches a rule's preconditions, removes its delete list and adds its add list.{rest}",
                "给出了{zh}（共 {extent}）的推理过程。每一步先检查规则的前提条件是否成立，再按删除表和添加表更新状态。{rest}"
            );
            self.table(
                ["The derivation", "推理过程"],
                Some(sentence),
                derivation(presenter, best)?,
            );
        } else {
            self.document.say(tr!(
                lang,
                "{name} takes {extent}.{rest}",
                "最优解共 {extent}。{rest}"
            ));
            // The header and the start come before the steps.
            let rows = solution::step_rows(presenter, best)?.take(MOST_ROWS + 2).collect();
            self.table([name, "最优解的步骤"], None, rows);
        }
        let states: Vec<_> = best.states().iter().map(|&id| presenter.graph.state(id)).collect();
        self.storyboard([&format!("{name}, move by move"), "最优解的示意图"], &states)
    }
}

/// A row for each step. The general rule has been stated, so only its number stands here.
fn derivation(presenter: &Presenter, best: &Path) -> Result<Rows> {
    let mut rows = headed(presenter.lang.pick(
        ["Step", "Rule and operator", "Preconditions", "Delete list", "Add list", "New state"],
        ["步骤", "规则与算符", "前提条件", "删除表", "添加表", "新状态"],
    ));
    for stage in solution::derivation(presenter, best)?.iter().skip(1).take(MOST_ROWS) {
        let remarks = Vec::from_iter(stage.remarks.iter().map(|(_, text)| text));
        if let [rule, operator, needs, deletes, adds, label @ .., predicates] = &remarks[..] {
            let mut head = format!("{}\n{operator}", rule.split(':').next().unwrap_or_default());
            head.extend(label.iter().map(|state| format!("\n→\u{a0}{state}")));
            let lists = [needs, deletes, adds, predicates]
                .map(|list| list.replace(" ∧ ", "\n").replace(", ", "\n"));
            rows.push([rows.len().to_string(), head].into_iter().chain(lists).collect());
        }
    }
    Ok(rows)
}
