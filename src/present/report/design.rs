//! What a report's experiments share: the problem and the design.

use super::{MOST_ROWS, Report, strings};
use crate::document::Block;
use crate::error::Result;
use crate::graph::StateId;
use crate::present::Presenter;
use crate::puzzle::Puzzle;
use crate::puzzle::{Exposition, FieldInfo, Lang, Notation, Operator, Sheet, Topic, tr};

fn values(info: &FieldInfo, lang: Lang) -> String {
    const MOST_CHOICES: usize = 30;
    let choices =
        info.choices.iter().take(MOST_CHOICES).map(|choice| match choice.name.get(lang) {
            name if name == choice.symbol => name.to_owned(),
            name => format!("{} = {name}", choice.symbol),
        });
    let (least, most) = (info.range.start(), info.range.end());
    match info.choices.len() {
        0 if most.abs_diff(*least) == 1 => tr!(lang, "{least} or {most}", "{least} 或 {most}"),
        0 => tr!(lang, "{least} to {most}", "{least} 到 {most}"),
        count => choices
            .chain((count > MOST_CHOICES).then(|| "…".to_owned()))
            .collect::<Vec<_>>()
            .join(lang.pick(", ", "，")),
    }
}

fn statement(presenter: &Presenter) -> Option<String> {
    presenter.puzzle.lesson().statement(presenter.graph.options.goal.is_none(), presenter.lang)
}

/// How a state is written.
fn representation(presenter: &Presenter) -> String {
    const MOST_FIELDS_NAMED: usize = 9;
    let (lang, schema) = (presenter.lang, presenter.puzzle.schema());
    let start = presenter.label(StateId::START);
    let example =
        tr!(lang, "One state, for example, is written {start}.", "例如，{start} 就是一个状态。");
    let is_a_tuple = matches!(presenter.labeler.notation(), Notation::Compact | Notation::Tuple);
    if !is_a_tuple || schema.fields.len() > MOST_FIELDS_NAMED {
        let key = presenter.state_key();
        return tr!(lang, "{key}. {example}", "{key}。{example}");
    }
    let names: Vec<_> = schema.fields.iter().map(|info| &*info.name).collect();
    let names = names.join(", ");
    let key = schema.key.as_ref().map(|key| key.get(lang));
    let key = key.filter(|key| !key.is_empty());
    let key = key.map_or(String::new(), |key| tr!(lang, ": {key}", "：{key}"));
    tr!(
        lang,
        "A state is the tuple ({names}){key}. {example}",
        "状态用元组 ({names}) 表示{key}。{example}"
    )
}

/// One more than a table holds, to show that there are more.
pub(super) fn operator_rows(lang: Lang, puzzle: &dyn Puzzle) -> Vec<Vec<String>> {
    puzzle.lesson().operators(lang).take(MOST_ROWS + 1).map(Operator::row).collect()
}

impl Report<'_> {
    /// The statement that covers every experiment, if one does.
    fn common_statement(&self) -> Option<String> {
        let own_goal = self.presenters().all(|presenter| presenter.graph.options.goal.is_none());
        let general = || {
            let general = |own: &Presenter| own.puzzle.lesson().general_statement(self.lang);
            self.shared(general).flatten().filter(|_| own_goal)
        };
        self.shared(statement).flatten().or_else(general)
    }

    /// What the part's statement leaves unsaid about an experiment.
    pub(super) fn own_statement(&self, case: usize) -> Option<String> {
        statement(self.presenter(case)).filter(|_| self.common_statement().is_none())
    }

    pub(super) fn problem(&mut self) -> Result<()> {
        let (lang, title) = (self.lang, &self.parts[self.part].title);
        self.heading(1, "The problem", "问题描述");
        let statement = self.common_statement().unwrap_or_else(|| {
            tr!(lang, "The problem is: {title}.", "本实验求解的问题是：{title}。")
        });
        if self.is_one_problem() {
            self.ends(0, Some(statement))?;
        } else {
            self.document.say(statement);
        }
        self.expound(Topic::Problem);
        Ok(())
    }

    pub(super) fn is_one_problem(&self) -> bool {
        (0..self.cases.len()).all(|case| self.first_like(case) == 0)
    }

    /// Returns whether the puzzle brought a table of its own.
    fn expound(&mut self, topic: Topic) -> bool {
        let lang = self.lang;
        let all = self
            .shared(|presenter| presenter.puzzle.lesson().exposition(topic, lang))
            .unwrap_or_else(|| self.presenter(0).puzzle.lesson().exposition(topic, lang));
        let has_table = all.iter().any(|part| matches!(part, Exposition::Table { .. }));
        for part in all {
            match part {
                Exposition::Text(text) => self.document.say(text),
                Exposition::Listing(text) => self.document.push(Block::Listing(text)),
                Exposition::Table { caption, sentence, rows } => {
                    let caption = self.caption(None, &caption, &caption);
                    self.document.add_table(caption, sentence, rows);
                }
            }
        }
        has_table
    }

    pub(super) fn design(&mut self) {
        self.heading(1, "The design idea", "设计思想");
        self.representation();
        self.operators();
        self.methods();
    }

    fn representation(&mut self) {
        let lang = self.lang;
        self.heading(2, "States", "状态表示");
        if self.presenter(0).puzzle.schema().namer().is_some() {
            let start = self.presenter(0).label(crate::graph::StateId::START);
            return self.document.say(tr!(
                lang,
                "A state is a value of the author's model, such as \
                 {start}, and the model's functions give its moves.",
                "状态是自编模型中的值，如 {start}；\
                 各状态可用的操作由模型的函数给出。"
            ));
        } else if self.presenter(0).puzzle.schema().names.is_some() {
            let both_ways = if self.presenter(0).puzzle.art().is_undirected() {
                lang.pick(
                    " Each line of the figure can be \
                     taken both ways, and so counts as two \
                 directed edges.",
                    "图中的每条连线都可以双向通行，算作两条有向边。",
                )
            } else {
                ""
            };
            return self.document.say(tr!(
                lang,
                "A state is a node of the graph, and a move follows an edge.{both_ways}",
                "一个状态就是图中的一个节点，一步操作就是沿一条边前进。{both_ways}"
            ));
        }
        let widest = self
            .presenters()
            .min_by_key(|presenter| std::cmp::Reverse(presenter.puzzle.schema().fields.len()))
            .unwrap_or(self.presenter(0));
        self.document.say(representation(widest));
        // The cells of a board are all alike.
        if widest.puzzle.lesson().sheet() == Sheet::Boards {
            return;
        }
        let mut rows =
            vec![strings(lang.pick(["Field", "Meaning", "Values"], ["分量", "含义", "取值"]))];
        for (index, info) in widest.puzzle.schema().fields.iter().enumerate().take(MOST_ROWS) {
            let of = |presenter: &Presenter| {
                presenter
                    .puzzle
                    .schema()
                    .fields
                    .get(index)
                    .map_or("–".to_owned(), |info| values(info, lang))
            };
            let each = || {
                let all = self.presenters().map(of).collect::<Vec<_>>().join(lang.pick("; ", "；"));
                tr!(lang, "by experiment: {all}", "各组依次为 {all}")
            };
            rows.push(strings([
                &info.name,
                info.meaning.get(lang),
                &self.shared(of).unwrap_or_else(each),
            ]));
        }
        if rows[1..].iter().all(|row| row[0] == row[1]) {
            rows.iter_mut().for_each(|row| drop(row.remove(1)));
        }
        self.document.add_table(
            self.caption(None, "The fields of a state", "状态的各个分量"),
            None,
            rows,
        );
        self.expound(Topic::States);
    }

    pub(super) fn operator_table(&mut self, caption: String, mut rows: Vec<Vec<String>>) {
        let lang = self.lang;
        if rows.is_empty() {
            return;
        }
        let sentence = (rows.len() > MOST_ROWS).then(|| {
            tr!(
                lang,
                "lists the first {MOST_ROWS} operators; the rest are left out.",
                "只列出前 {MOST_ROWS} 个算符，其余从略。"
            )
        });
        rows.truncate(MOST_ROWS);
        rows.insert(
            0,
            strings(lang.pick(["Operator", "Condition", "Effect"], ["算符", "条件", "动作"])),
        );
        self.document.add_table(caption, sentence, rows);
    }

    /// The operators that all experiments have, or their general form.
    pub(super) fn common_operators(&self) -> Option<Vec<Vec<String>>> {
        let general = || {
            self.shared(|presenter| {
                presenter
                    .puzzle
                    .lesson()
                    .general_operators(self.lang)
                    .into_iter()
                    .map(Operator::row)
                    .collect::<Vec<_>>()
            })
        };
        self.shared(|own| operator_rows(own.lang, own.puzzle))
            .or_else(|| general().filter(|rows| !rows.is_empty()))
    }

    fn operators(&mut self) {
        let lang = self.lang;
        let common = self.common_operators();
        if common.as_ref().is_some_and(Vec::is_empty) {
            return;
        }
        self.heading(2, "Operators", "算符");
        match (self.expound(Topic::Operators), common) {
            (true, _) => {}
            (false, Some(rows)) => {
                self.operator_table(self.caption(None, "The operators", "算符"), rows)
            }
            (false, None) => self.document.say(lang.pick(
                "The operators depend on the parameters, so each experiment lists its own.",
                "算符随参数而变，在各组实验中分别列出。",
            )),
        }
    }
}
