//! The files that a report lists, and those that stand beside it.

use super::{Experiments, Report};
use crate::document::Block;
use crate::import::Attachment;
use crate::named::Named;
use crate::present::TableKind;
use crate::puzzle::tr;

const MOST_TRANSITIONS_TO_ATTACH: usize = 100_000;

/// Each with its name.
#[derive(Default)]
pub(crate) struct Files {
    pub rules: Option<(String, String)>,
    pub sources: Vec<(String, String)>,
    pub attachments: Vec<(String, Attachment)>,
}

impl Files {
    fn has_own_program(&self) -> bool {
        !self.sources.is_empty() || !self.attachments.is_empty()
    }
}

fn numbered(text: &str) -> String {
    let width = text.lines().count().to_string().len();
    let line =
        |(line, number): (&str, usize)| format!("{number:>width$}  {line}").trim_end().to_owned();
    Vec::from_iter(text.lines().zip(1..).map(line)).join("\n")
}

/// The tables that stand beside a report's text: each one's name, its experiment among all, and its kind.
pub(crate) fn attached_tables(parts: &[Experiments]) -> Vec<(String, usize, TableKind)> {
    let cases = Vec::from_iter(parts.iter().flat_map(|part| &part.cases));
    let mut tables = Vec::new();
    for (index, case) in cases.iter().enumerate().filter(|(_, case)| case.shows_graph) {
        let suffix = if cases.len() == 1 { String::new() } else { format!("-{}", index + 1) };
        let is_small = case.tracer.presenter.graph.transition_count() <= MOST_TRANSITIONS_TO_ATTACH;
        for kind in TableKind::USUAL {
            if is_small || !matches!(kind, TableKind::States | TableKind::Transitions) {
                tables.push((kind.name().to_owned() + &suffix, index, kind));
            }
        }
    }
    tables
}

impl Report<'_> {
    /// Keeps a reader from taking the results for those of the student's program.
    pub(super) fn credit_results(&mut self) {
        if self.presenter().schema().namer().is_some() {
            self.document.say(self.lang.pick(
                "The tool stategraph computed the results in this section from the author's own \
                 model, by calling its functions.",
                "本节的结果由工具 stategraph 调用自编模型的函数算出。",
            ));
        } else if self.brief.files.has_own_program() || self.part.files.has_own_program() {
            self.document.say(self.lang.pick(
                "The results in this section were computed by the tool stategraph. They are not \
                 the output of the author's own program.",
                "本节的结果由工具 stategraph 算出，不是自编程序的输出。",
            ));
        }
    }

    pub(super) fn program(&mut self, files: &Files) {
        let lang = self.lang;
        if files.has_own_program() || files.rules.is_some() {
            self.heading(1, ["The program", "实验程序"]);
        }
        if let Some((name, text)) = &files.rules {
            let caption = tr!(lang, "The rule file {name}", "规则文件 {name}");
            self.document.add_listing(caption, numbered(text));
        }
        for (name, text) in &files.sources {
            let caption = tr!(lang, "The author's own program ({name})", "自编程序（{name}）");
            self.document.add_listing(caption, numbered(text));
        }
        for (name, attachment) in &files.attachments {
            let caption = tr!(
                lang,
                "The output of the author's program ({name})",
                "自编程序的运行结果（{name}）"
            );
            match attachment {
                Attachment::Text(text) => self.document.add_listing(caption, text.clone()),
                Attachment::Screenshot(image) => self.document.add_screenshot(caption, image),
            }
        }
    }

    pub(super) fn links(&mut self) {
        let figures =
            self.document.pictures().map(|own| (format!("{}.svg", own.name), own.caption.clone()));
        let tables = attached_tables(self.parts).into_iter().map(|(name, _, kind)| {
            let [en, zh] = match kind {
                TableKind::States => ["every state", "全部状态"],
                TableKind::Transitions => ["every move", "全部转移"],
                TableKind::Solution => ["the optimal solution", "最优解"],
                TableKind::Paths => {
                    ["the solutions, up to 1,000 or 5 MB", "各个解（最多 1000 个或 5 MB）"]
                }
                TableKind::Operators => ["the operators", "算符"],
                _ => ["the parameters and counts", "参数与统计"],
            };
            (name + ".csv", self.lang.pick(en, zh).to_owned())
        });
        let links = figures.chain(tables).collect();
        self.document.push(Block::Links(links));
    }
}
