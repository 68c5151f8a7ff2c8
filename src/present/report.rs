//! The text of a lab report. Every sentence comes from the results.

use super::DiagramOptions;
use super::trace::{Tracer, counting_rule, tie_rule};
use super::{Presenter, TableKind, UnsafeStates, View};
use crate::analysis::trace::Search;
use crate::analysis::{Path, PathOrder};
use crate::error::Result;
use crate::graph::StateId;
use crate::model::{Block, Table};
use crate::puzzle::{Lang, Status, tr};

/// What still reads well in a document. The tables beside the report hold the rest.
const MOST_ROWS: usize = 60;
const MOST_SOLUTIONS: usize = 100;
const MOST_SOLUTION_TEXT: usize = 12_000;
const MOST_STATES: usize = 200;

pub(crate) const DIAGRAM: &str = "diagram";
pub(crate) const STORYBOARD: &str = "storyboard";

/// What goes with the text.
pub(crate) struct Attachments {
    /// The command that makes this report.
    pub command: String,
    /// The options of the diagram, if one fits a page.
    pub diagram: Option<DiagramOptions>,
    pub has_storyboard: bool,
    pub tables: Vec<(TableKind, String)>,
}

struct Report<'a> {
    presenter: &'a Presenter<'a>,
    lang: Lang,
    blocks: Vec<Block>,
    sections: usize,
}

pub(crate) fn report<'a>(
    presenter: &'a Presenter<'a>,
    attachments: &Attachments,
) -> Result<Vec<Block>> {
    let mut report = Report {
        presenter,
        lang: presenter.lang,
        blocks: vec![Block::Heading(1, presenter.title())],
        sections: 0,
    };
    report.problem();
    report.encoding();
    report.operators();
    report.counts();
    report.diagram(attachments.diagram.as_ref());
    match presenter.analysis.optimal_path() {
        Some(best) => {
            report.best(&best, attachments.has_storyboard)?;
            report.solutions();
        }
        None => report.why_unsolvable(),
    }
    report.searches()?;
    report.files(attachments);
    Ok(report.blocks)
}

fn strings<const N: usize>(row: [&str; N]) -> Vec<String> {
    row.map(String::from).to_vec()
}

impl Report<'_> {
    fn section(&mut self, en: &str, zh: &str) {
        self.sections += 1;
        self.blocks.push(Block::Heading(
            2,
            format!("{} {}", self.sections, self.lang.pick(en, zh)),
        ));
    }

    fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    fn table(&mut self, table: &Table) -> Result<()> {
        let mut rows = vec![table.columns.clone()];
        table.each_row(&mut |row, _| {
            rows.extend(
                (rows.len() <= MOST_ROWS + 1)
                    .then(|| row.iter().map(|cell| cell.text().into_owned()).collect()),
            );
            Ok(())
        })?;
        self.blocks.push(Block::Table(rows));
        Ok(())
    }

    fn problem(&mut self) {
        let Presenter {
            graph,
            puzzle,
            lang,
            labeler,
            ..
        } = *self.presenter;
        self.section("The problem", "问题描述");
        self.blocks
            .extend(puzzle.course().statement(lang).map(Block::Paragraph));
        let start = self.presenter.label(StateId::START);
        let goals: Vec<_> = graph
            .goals()
            .take(6)
            .map(|id| self.presenter.label(id))
            .collect();
        let (count, listed) = (graph.goals().count(), goals.join(lang.pick(", ", "、")));
        let goal = match (&graph.options.goal, count) {
            (Some(goal), _) => {
                let goal = labeler.label(goal);
                tr!(
                    lang,
                    " In this report the only goal is {goal}.",
                    "本报告指定的目标状态是 {goal}。"
                )
            }
            (None, 0) => String::new(),
            (None, 1) => tr!(
                lang,
                " The goal that it reaches is {listed}.",
                "可达的目标状态是 {listed}。"
            ),
            (None, _) => tr!(
                lang,
                " It reaches {count} goals, such as {listed}.",
                "可达的目标状态有 {count} 个，如 {listed}。"
            ),
        };
        self.say(tr!(
            lang,
            "The start is {start}.{goal}",
            "初始状态是 {start}。{goal}"
        ));
        if let Some(peas) = puzzle.course().peas(lang) {
            let names = lang.pick(
                ["Performance", "Environment", "Actuators", "Sensors"],
                ["性能度量", "环境", "执行器", "传感器"],
            );
            let rows = names
                .into_iter()
                .zip(peas)
                .map(|(name, text)| strings([name, text]));
            self.blocks.push(Block::Table(
                [strings(["PEAS", lang.pick("In this problem", "本题")])]
                    .into_iter()
                    .chain(rows)
                    .collect(),
            ));
        }
    }

    fn encoding(&mut self) {
        let Presenter {
            graph,
            puzzle,
            lang,
            ..
        } = *self.presenter;
        self.section("State encoding", "状态表示");
        self.say(self.presenter.state_key() + lang.pick(".", "。"));
        let mut rows = vec![strings(
            lang.pick(["Field", "Meaning", "Values"], ["分量", "含义", "取值"]),
        )];
        rows.extend(puzzle.schema().fields.iter().map(|info| {
            let choices: Vec<_> = info
                .choices
                .iter()
                .map(|choice| match choice.name.get(lang) {
                    name if name == choice.symbol => name.to_owned(),
                    name => format!("{} = {name}", choice.symbol),
                })
                .collect();
            let (least, most) = (info.range.start(), info.range.end());
            let values = if choices.is_empty() {
                tr!(lang, "{least} to {most}", "{least} 到 {most}")
            } else {
                choices.join(", ")
            };
            strings([&info.name, info.meaning.get(lang), &values])
        }));
        self.blocks.push(Block::Table(rows));
        if let Some(predicates) = puzzle.course().predicates(graph.state(StateId::START)) {
            self.say(tr!(
                lang,
                "In predicates, the start is {predicates}.",
                "初始状态的谓词表示为 {predicates}。"
            ));
        }
    }

    fn operators(&mut self) {
        let lang = self.lang;
        self.section("Operators", "算符");
        let mut operators = self.presenter.puzzle.course().operators(lang);
        let mut rows = vec![strings(lang.pick(
            ["Operator", "Condition", "Effect"],
            ["算符", "条件", "动作"],
        ))];
        rows.extend(
            operators
                .by_ref()
                .take(MOST_ROWS)
                .map(|operator| vec![operator.name, operator.condition, operator.effect]),
        );
        self.blocks.push(Block::Table(rows));
        if operators.next().is_some() {
            self.say(tr!(
                lang,
                "These are the first {MOST_ROWS} operators; the rest are left out.",
                "这里只列出前 {MOST_ROWS} 个算符，其余从略。"
            ));
        }
    }

    fn counts(&mut self) {
        let lang = self.lang;
        self.section("Counts", "状态空间统计");
        let mut rows = vec![strings(lang.pick(
            ["Count", "Value", "What it counts"],
            ["项目", "数值", "说明"],
        ))];
        rows.extend(self.presenter.stats().iter().map(|stat| {
            let value = stat.shown(lang);
            let digits = value.len();
            strings([
                stat.name,
                &if digits > 30 {
                    tr!(lang, "a number of {digits} digits", "{digits} 位数")
                } else {
                    value
                },
                stat.meaning,
            ])
        }));
        self.blocks.push(Block::Table(rows));
    }

    fn diagram(&mut self, options: Option<&DiagramOptions>) {
        let lang = self.lang;
        self.section("The state graph", "状态空间图");
        let Some(options) = options else {
            return self.say(lang.pick(
                "No view of the graph fits a page, so the diagram is left out.",
                "状态空间图的任何视图都无法在一页内画清，故从略。",
            ));
        };
        let part = match (options.view, options.unsafe_states, options.depth) {
            (_, _, Some(depth)) => Some(tr!(
                lang,
                "the states deeper than {depth}",
                "深度大于 {depth} 的状态"
            )),
            (View::All, UnsafeStates::Hide, _) => {
                Some(tr!(lang, "the unsafe states", "不安全状态"))
            }
            (View::All, ..) => None,
            (View::Solutions, ..) => Some(tr!(
                lang,
                "the unsafe states, the dead ends and what lies beyond a goal",
                "不安全状态、死路和目标之后的状态"
            )),
            (View::Shortest, ..) => Some(tr!(
                lang,
                "all but the shortest paths",
                "最短路径以外的部分"
            )),
            (View::Path, ..) => Some(tr!(lang, "all but the optimal path", "最优解以外的部分")),
        };
        self.say(match part {
            None => tr!(
                lang,
                "The diagram shows every reachable state and every move.",
                "下图画出了全部可达状态和全部操作。"
            ),
            Some(part) => tr!(
                lang,
                "The whole graph does not fit a page, so the diagram leaves out {part}.",
                "完整的图无法在一页内画清，下图略去了{part}。"
            ),
        });
        self.blocks.push(Block::Image {
            file: format!("{DIAGRAM}.png"),
            description: tr!(lang, "The state graph", "状态空间图"),
        });
    }

    fn best(&mut self, best: &Path, has_storyboard: bool) -> Result<()> {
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
            .course()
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

    fn solutions(&mut self) {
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

    fn why_unsolvable(&mut self) {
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

    fn searches(&mut self) -> Result<()> {
        let (tracer, lang) = (Tracer::new(self.presenter, true)?, self.lang);
        self.section("Searches compared", "搜索算法比较");
        self.table(&tracer.comparison(true)?)?;
        self.say(counting_rule(lang));
        let rule = tie_rule(Search::AStar, lang);
        self.say(tr!(
            lang,
            "Every search tries the operators in order. In A*: {rule}",
            "各算法都按算符的顺序生成子节点。在 A* 中，{rule}"
        ));
        self.blocks.extend(
            tracer
                .soundness()
                .map(|soundness| Block::Paragraph(soundness.sentences.join(lang.pick(" ", "")))),
        );
        Ok(())
    }

    fn files(&mut self, attachments: &Attachments) {
        let lang = self.lang;
        self.section("Files and command", "附件与生成命令");
        let mut links = Vec::new();
        links.extend(attachments.diagram.is_some().then(|| {
            (
                format!("{DIAGRAM}.svg"),
                tr!(lang, "the diagram, in vectors", "状态空间图（矢量）"),
            )
        }));
        links.extend(attachments.has_storyboard.then(|| {
            (
                format!("{STORYBOARD}.svg"),
                tr!(lang, "the storyboard, in vectors", "过程图（矢量）"),
            )
        }));
        links.extend(attachments.tables.iter().map(|(kind, file)| {
            let what = match kind {
                TableKind::States => lang.pick("every state", "全部状态"),
                TableKind::Transitions => lang.pick("every move", "全部转移"),
                TableKind::Solution => lang.pick("the optimal solution", "最优解"),
                TableKind::Paths => lang.pick(
                    "the solutions, up to 1,000 or 5 MB",
                    "各个解（最多 1000 个或 5 MB）",
                ),
                TableKind::Operators => lang.pick("the operators", "算符"),
                TableKind::Summary | TableKind::Matrix => {
                    lang.pick("the parameters and counts", "参数与统计")
                }
            };
            (file.clone(), what.to_owned())
        }));
        self.blocks.push(Block::Links(links));
        if attachments
            .tables
            .iter()
            .all(|(kind, _)| *kind != TableKind::States)
        {
            self.say(lang.pick(
                "The tables of states and moves are too large, and are left out.",
                "状态表和转移表太大，故从略。",
            ));
        }
        self.say(lang.pick("This command made the report:", "本报告由以下命令生成："));
        self.blocks.push(Block::Code(attachments.command.clone()));
    }
}
