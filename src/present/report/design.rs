//! What a report's experiments share: the problem and the design.

use std::cmp::Reverse;

use super::{MOST_ROWS, Report, headed};
use crate::document::{Block, Rows};
use crate::error::Result;
use crate::present::Presenter;
use crate::puzzle::{Exposition, FieldInfo, Operator, Topic, tr};

fn values(presenter: &Presenter, info: &FieldInfo) -> String {
    const MOST_CHOICES: usize = 30;
    let (lang, least, most) = (presenter.lang, info.range.start(), info.range.end());
    let choices = info.choices.iter().map(|choice| match choice.name.get(lang) {
        name if name == choice.symbol => name.to_owned(),
        name => format!("{} = {name}", choice.symbol),
    });
    match info.choices[..] {
        [] if most.abs_diff(*least) == 1 => tr!(lang, "{least} or {most}", "{least} 或 {most}"),
        [] => tr!(lang, "{least} to {most}", "{least} 到 {most}"),
        _ => presenter.few(choices, MOST_CHOICES),
    }
}

pub(super) fn statement(presenter: &Presenter) -> Option<String> {
    presenter.lesson().statement(presenter.has_own_goal(), presenter.lang)
}

fn rows_of(operators: impl IntoIterator<Item = Operator>) -> Rows {
    operators.into_iter().map(|operator| operator.row().into()).collect()
}

/// One more than a table holds, to show that there are more.
pub(super) fn operator_rows(presenter: &Presenter) -> Rows {
    rows_of(presenter.lesson().operators(presenter.lang).take(MOST_ROWS + 1))
}

impl Report<'_> {
    /// The statement that covers every experiment, if one does.
    pub(super) fn common_statement(&self) -> Option<String> {
        let general = |own: &Presenter| {
            Some(own.lesson().in_general(own.lang).filter(|_| own.has_own_goal())?.0)
        };
        self.part.shared(statement).flatten().or_else(|| self.part.shared(general)?)
    }

    pub(super) fn problem(&mut self) -> Result<()> {
        let title = &self.part.title;
        self.heading(1, ["The problem", "问题描述"]);
        let statement = self.common_statement().unwrap_or_else(|| {
            tr!(self.lang, "The problem is: {title}.", "本实验求解的问题是：{title}。")
        });
        if self.part.is_one_problem() {
            self.ends(Some(statement))?;
        } else {
            self.document.say(statement);
        }
        self.expound(Topic::Problem);
        Ok(())
    }

    /// Returns whether the puzzle brought a table of its own.
    fn expound(&mut self, topic: Topic) -> bool {
        let mut has_table = false;
        for part in self.presenter().lesson().exposition(topic, self.lang) {
            match part {
                Exposition::Text(text) => self.document.say(text),
                Exposition::Listing(text) => self.document.push(Block::Listing(text)),
                Exposition::Table { caption, sentence, rows } => {
                    self.table([&caption; 2], sentence, rows);
                    has_table = true;
                }
            }
        }
        has_table
    }

    pub(super) fn design(&mut self) {
        self.heading(1, ["The design idea", "设计思想"]);
        self.heading(2, ["States", "状态表示"]);
        if self.presenter().is_given_graph() {
            self.document.say(self.lang.pick(
                "A state is a node of the graph, and a move follows an edge.",
                "一个状态就是图中的一个节点，一步操作就是沿一条边前进。",
            ))
        } else if self.presenter().schema().namer().is_some() {
            let start = self.presenter().start_label();
            self.document.say(tr!(
                self.lang,
                "A state is a value of the author's model, such as {start}, and the model's \
                 functions give its moves.",
                "状态是自编模型中的值，如 {start}；各状态可用的操作由模型的函数给出。"
            ))
        } else {
            self.fields()
        }
        self.operators();
        self.methods();
    }

    fn fields(&mut self) {
        let Self { lang, part, .. } = *self;
        let widest = part.presenters().min_by_key(|own| Reverse(own.schema().fields.len()));
        let widest = widest.unwrap_or(self.presenter());
        let (key, start) = (widest.state_key(), widest.start_label());
        self.document.say(tr!(
            lang,
            "{key}. One state, for example, is written {start}.",
            "{key}。例如，{start} 就是一个状态。"
        ));
        // The cells of a board are all alike.
        if widest.has_boards() {
            return;
        }
        let mut rows = headed(lang.pick(["Field", "Meaning", "Values"], ["分量", "含义", "取值"]));
        for (index, info) in widest.schema().fields.iter().enumerate().take(MOST_ROWS) {
            let of = |own: &Presenter| {
                own.schema().fields.get(index).map_or("–".to_owned(), |info| values(own, info))
            };
            let values = part.shared(of).unwrap_or_else(|| {
                let all = Vec::from_iter(part.presenters().map(of)).join(lang.pick("; ", "；"));
                tr!(lang, "by experiment: {all}", "各组依次为 {all}")
            });
            rows.push(vec![info.name.clone(), info.meaning.get(lang).to_owned(), values]);
        }
        if rows[1..].iter().all(|row| row[0] == row[1]) {
            rows.iter_mut().for_each(|row| drop(row.remove(1)));
        }
        self.table(["The fields of a state", "状态的各个分量"], None, rows);
        self.expound(Topic::States);
    }

    pub(super) fn operator_table(&mut self, operators: Rows) {
        let lang = self.lang;
        if operators.is_empty() {
            return;
        }
        let sentence = (operators.len() > MOST_ROWS).then(|| {
            tr!(
                lang,
                "lists the first {MOST_ROWS} operators; the rest are left out.",
                "只列出前 {MOST_ROWS} 个算符，其余从略。"
            )
        });
        let mut rows =
            headed(lang.pick(["Operator", "Condition", "Effect"], ["算符", "条件", "动作"]));
        rows.extend(operators.into_iter().take(MOST_ROWS));
        self.table(["The operators", "算符"], sentence, rows);
    }

    /// The operators that all experiments have, or their general form.
    pub(super) fn common_operators(&self) -> Option<Rows> {
        let general = |own: &Presenter| Some(rows_of(own.lesson().in_general(own.lang)?.1));
        self.part.shared(operator_rows).or_else(|| self.part.shared(general)?)
    }

    fn operators(&mut self) {
        let common = self.common_operators();
        if common.as_ref().is_some_and(Vec::is_empty) {
            return;
        }
        self.heading(2, ["Operators", "算符"]);
        match (self.expound(Topic::Operators), common) {
            (true, _) => {}
            (false, Some(rows)) => self.operator_table(rows),
            (false, None) => self.document.say(self.lang.pick(
                "The operators depend on the parameters, so each experiment lists its own.",
                "算符随参数而变，在各组实验中分别列出。",
            )),
        }
    }
}
