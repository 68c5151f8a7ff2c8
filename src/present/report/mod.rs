//! The text of a lab report. Every sentence comes from the results.

use super::DiagramOptions;
mod solutions;

use super::trace::Tracer;
use super::{Presenter, TableKind, UnsafeStates, View};
use crate::document::Block;
use crate::error::Result;
use crate::graph::StateId;
use crate::model::Table;
use crate::puzzle::{Lang, tr};

/// What still reads well in a document. The tables beside the report hold the rest.
const MOST_ROWS: usize = 60;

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

pub(crate) fn report<'a>(tracer: &'a Tracer<'a>, attachments: &Attachments) -> Result<Vec<Block>> {
    let presenter = &tracer.presenter;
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
    report.searches(tracer)?;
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
        self.blocks.extend(
            puzzle
                .lesson()
                .statement(graph.options.goal.is_none(), lang)
                .map(Block::Paragraph),
        );
        let start = self.presenter.label(StateId::START);
        let goals: Vec<_> = graph
            .goals()
            .take(6)
            .map(|id| self.presenter.label(id))
            .collect();
        let (count, listed) = (graph.goals().count(), goals.join(lang.pick(", ", "、")));
        let goal = match (&graph.options.goal, count) {
            (Some(goal), _) => {
                let goal = goal.label(puzzle.schema(), labeler);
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
        if let Some(peas) = puzzle.lesson().peas(lang) {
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
        if let Some(predicates) = puzzle.lesson().predicates(graph.state(StateId::START)) {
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
        let mut operators = self.presenter.puzzle.lesson().operators(lang);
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
                stat.name(lang),
                &if digits > 30 {
                    tr!(lang, "a number of {digits} digits", "{digits} 位数")
                } else {
                    value
                },
                stat.meaning(lang),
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
                TableKind::Summary | TableKind::Matrix | TableKind::Levels => {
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
