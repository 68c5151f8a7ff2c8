//! What a report's experiments share: the problem and the design.

use std::cmp::Reverse;

use super::{MOST_ROWS, Report, headed};
use crate::document::{Block, Rows};
use crate::error::Result;
use crate::present::Presenter;
use crate::puzzle::{Exposition, FieldInfo, Lang, Notation, Operator, Topic, tr};

fn values(info: &FieldInfo, lang: Lang) -> String {
    const MOST_CHOICES: usize = 30;
    let mut choices = Vec::from_iter(info.choices.iter().take(MOST_CHOICES).map(|choice| {
        match choice.name.get(lang) {
            name if name == choice.symbol => name.to_owned(),
            name => format!("{} = {name}", choice.symbol),
        }
    }));
    choices.extend((info.choices.len() > MOST_CHOICES).then(|| "…".to_owned()));
    let (least, most) = (info.range.start(), info.range.end());
    match choices[..] {
        [] if most.abs_diff(*least) == 1 => tr!(lang, "{least} or {most}", "{least} 或 {most}"),
        [] => tr!(lang, "{least} to {most}", "{least} 到 {most}"),
        _ => choices.join(lang.pick(", ", "，")),
    }
}

pub(super) fn statement(presenter: &Presenter) -> Option<String> {
    presenter.lesson().statement(presenter.has_own_goal(), presenter.lang)
}

/// How a state is written.
fn representation(presenter: &Presenter) -> String {
    const MOST_FIELDS_NAMED: usize = 9;
    let (lang, schema, start) = (presenter.lang, presenter.schema(), presenter.start_label());
    let is_a_tuple = matches!(presenter.labeler.notation(), Notation::Compact | Notation::Tuple);
    let form = if is_a_tuple && schema.fields.len() <= MOST_FIELDS_NAMED {
        let names = Vec::from_iter(schema.fields.iter().map(|info| &*info.name)).join(", ");
        let key = schema.key.as_ref().map_or("", |key| key.get(lang));
        let colon = if key.is_empty() { "" } else { lang.pick(": ", "：") };
        tr!(
            lang,
            "A state is the tuple ({names}){colon}{key}",
            "状态用元组 ({names}) 表示{colon}{key}"
        )
    } else {
        presenter.state_key()
    };
    tr!(
        lang,
        "{form}. One state, for example, is written {start}.",
        "{form}。例如，{start} 就是一个状态。"
    )
}

/// One more than a table holds, to show that there are more.
pub(super) fn operator_rows(presenter: &Presenter) -> Rows {
    presenter.lesson().operators(presenter.lang).take(MOST_ROWS + 1).map(Operator::row).collect()
}

impl Report<'_> {
    /// The statement that covers every experiment, if one does.
    pub(super) fn common_statement(&self) -> Option<String> {
        let general = |own: &Presenter| {
            own.lesson().general_statement(own.lang).filter(|_| own.has_own_goal())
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
            self.nodes()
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

    fn nodes(&mut self) {
        let mut sentences = vec![tr!(
            self.lang,
            "A state is a node of the graph, and a move follows an edge.",
            "一个状态就是图中的一个节点，一步操作就是沿一条边前进。"
        )];
        if self.presenter().puzzle.art().is_undirected() {
            sentences.push(tr!(
                self.lang,
                "Each line of the figure can be taken both ways, and so counts as two \
                 directed edges.",
                "图中的每条连线都可以双向通行，算作两条有向边。"
            ));
        }
        self.say(sentences);
    }

    fn fields(&mut self) {
        let Self { lang, part, .. } = *self;
        let widest = part.presenters().min_by_key(|own| Reverse(own.schema().fields.len()));
        let widest = widest.unwrap_or(self.presenter());
        self.document.say(representation(widest));
        // The cells of a board are all alike.
        if widest.has_boards() {
            return;
        }
        let mut rows = headed(lang.pick(["Field", "Meaning", "Values"], ["分量", "含义", "取值"]));
        for (index, info) in widest.schema().fields.iter().enumerate().take(MOST_ROWS) {
            let of = |own: &Presenter| {
                own.schema().fields.get(index).map_or("–".to_owned(), |info| values(info, lang))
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
        let general = |own: &Presenter| {
            Rows::from_iter(own.lesson().general_operators(own.lang).into_iter().map(Operator::row))
        };
        let part = self.part;
        part.shared(operator_rows).or_else(|| part.shared(general).filter(|rows| !rows.is_empty()))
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
