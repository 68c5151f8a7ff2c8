//! The report's sections on solutions and searches.

use crate::analysis::{Path, PathOrder};
use crate::document::Block;
use crate::error::Result;
use crate::graph::StateId;
use crate::present::trace::Tracer;
use crate::puzzle::{Status, tr};
use crate::search::Search;

use super::{MOST_ROWS, Report, STORYBOARD, strings};

const MOST_SOLUTIONS: usize = 100;
const MOST_SOLUTION_TEXT: usize = 12_000;
const MOST_STATES: usize = 200;

impl Report<'_> {
    pub(super) fn best(&mut self, best: &Path, has_storyboard: bool) -> Result<()> {
        let (presenter, lang) = (self.presenter, self.lang);
        self.section("The optimal solution", "最优解");
        let extent = presenter.extent(best.length(), best.cost());
        self.say(tr!(
            lang,
            "The optimal solution takes {extent}.",
            "最优解共 {extent}。"
        ));
        self.table(&presenter.steps_table(best))?;
        if best.length() > MOST_ROWS {
            self.say(tr!(
                lang,
                "The steps after step {MOST_ROWS} are left out; solution.csv has them all.",
                "第 {MOST_ROWS} 步之后从略，完整步骤见 solution.csv。"
            ));
        }
        self.blocks.push(match has_storyboard {
            true => Block::Image {
                file: format!("{STORYBOARD}.png"),
                description: tr!(lang, "The optimal solution, move by move", "最优解的过程"),
            },
            false => Block::Paragraph(tr!(
                lang,
                "The storyboard does not fit a page, and is left out.",
                "过程图无法在一页内画清，故从略。"
            )),
        });
        if presenter
            .puzzle
            .lesson()
            .predicates(presenter.graph.state(StateId::START))
            .is_some()
        {
            self.section("The derivation", "推理过程");
            for stage in presenter.derivation(best)? {
                let items = stage
                    .remarks
                    .into_iter()
                    .map(|(name, text)| (name + lang.pick(":", "："), text));
                self.blocks.extend([
                    Block::Heading(3, stage.heading),
                    Block::List(items.collect()),
                ]);
            }
        }
        Ok(())
    }

    pub(super) fn solutions(&mut self) {
        let (presenter, analysis, lang) = (self.presenter, self.presenter.analysis, self.lang);
        self.section("All solutions", "全部解");
        let mut rows = vec![strings(lang.pick(
            ["No.", "Length", "Optimal", "Path"],
            ["序号", "长度", "最优", "路径"],
        ))];
        let (mut text, mut is_cut) = (0, false);
        for (path, rank) in analysis
            .simple_paths(PathOrder::ShortestFirst, None)
            .zip(1..)
        {
            // Spaces let a long path wrap.
            let chain = presenter
                .chain(presenter.labeler, path.states())
                .replace("->", " → ");
            text += chain.len();
            is_cut = rank > MOST_SOLUTIONS || text > MOST_SOLUTION_TEXT;
            if is_cut {
                break;
            }
            let best = if Some(path.cost()) == analysis.shortest_cost() {
                lang.pick("yes", "是")
            } else {
                ""
            };
            rows.push(strings([
                &rank.to_string(),
                &presenter.extent(path.length(), path.cost()),
                best,
                &chain,
            ]));
        }
        let (listed, shortest) = (rows.len() - 1, analysis.shortest_path_count());
        self.say(match (is_cut, listed) {
            (false, _) => tr!(lang, "Solutions that repeat no state: {listed}. Optimal ones among them: {shortest}.", "不重复经过状态的解共 {listed} 个，其中最优解 {shortest} 个。"),
            (true, 0) => tr!(lang, "The solutions are too long to list here, and are left out. Optimal ones: {shortest}.", "解太长，这里从略。最优解共 {shortest} 个。"),
            (true, _) => tr!(lang, "Only the first {listed} solutions are listed, shortest first; the rest are left out. Optimal ones in all: {shortest}.", "这里按从短到长只列出前 {listed} 个解，其余从略。最优解共 {shortest} 个。"),
        });
        self.blocks
            .extend((listed > 0).then_some(Block::Table(rows)));
    }

    pub(super) fn why_unsolvable(&mut self) {
        let (graph, lang) = (self.presenter.graph, self.lang);
        self.section("Why there is no solution", "无解的原因");
        let count = graph.state_count() - graph.unsafe_count();
        self.say(tr!(
            lang,
            "The safe states that the start reaches form a closed set of {count}: every move from one of them leads to another of them, or to an unsafe state. None of them is a goal.",
            "从初始状态可达的 {count} 个安全状态构成一个封闭的集合：从其中任一状态出发，任何操作都只能到达集合内的状态或不安全状态，而集合中没有目标状态。"
        ));
        let safe = graph
            .ids()
            .filter(|&id| graph.status(id) != Status::Unsafe)
            .take(MOST_STATES);
        self.say(
            safe.map(|id| self.presenter.label(id))
                .collect::<Vec<_>>()
                .join(lang.pick("; ", "、")),
        );
        if count > MOST_STATES {
            self.say(tr!(
                lang,
                "These are the first {MOST_STATES}; the rest are left out.",
                "这里只列出前 {MOST_STATES} 个，其余从略。"
            ));
        }
    }

    pub(super) fn searches(&mut self, tracer: &Tracer) -> Result<()> {
        let lang = self.lang;
        self.section("Searches compared", "搜索算法比较");
        self.table(&tracer.comparison(true)?)?;
        self.say(tracer.counting_rule());
        let rule = tracer.tie_rule(Some(Search::AStar));
        self.say(tr!(
            lang,
            "Every search tries the operators in order. In A*: {rule}",
            "各算法都按算符的顺序生成子节点。在 A* 中，{rule}"
        ));
        self.say(tracer.soundness()?.sentences.join(lang.pick(" ", "")));
        Ok(())
    }
}
