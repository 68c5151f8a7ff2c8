//! What stands before the experiments: the title, the aim and the environment.

use super::Report;
use super::method::{list_of, name_in_sentence};
use crate::document::Block;
use crate::puzzle::tr;

impl Report<'_> {
    pub(super) fn opening(&mut self) {
        let lang = self.lang;
        let usual = || match self.parts {
            [only] => only.full_title(),
            _ => tr!(lang, "Lab report", "实验报告"),
        };
        self.document.push(Block::Title(self.brief.title.clone().unwrap_or_else(usual)));
        self.document.push(Block::Blanks(
            lang.pick(
                ["Name", "Student number", "Class", "Date"],
                ["姓名", "学号", "班级", "日期"],
            ),
        ));
        self.aim();
        self.environment();
    }

    fn aim(&mut self) {
        let lang = self.lang;
        let titles = self.parts.iter().map(|part| format!("“{}”", part.full_title()));
        let titles = lang.list(&Vec::from_iter(titles));
        let mut names = Vec::new();
        for name in self.parts.iter().flat_map(|part| &part.searches) {
            let name = name_in_sentence(*name, lang);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let names = list_of(&names, lang);
        let mut aims = vec![
            tr!(
                lang,
                "To model {titles} by states, operators, a start and a goal.",
                "掌握状态空间表示法，确定{titles}的状态、算符、初始状态和目标状态。"
            ),
            tr!(lang, "To understand and apply {names}.", "理解{names}的原理，并用以求解。"),
        ];
        if self.parts.iter().flat_map(|part| &part.cases).any(|case| case.shows_graph) {
            aims.push(tr!(
                lang,
                "To draw the state graph, and to find the optimal solutions in it.",
                "画出状态空间图，从中找出最优解。"
            ));
        }
        if self.parts.iter().any(|part| part.cases.len() * part.searches.len() > 1) {
            aims.push(tr!(
                lang,
                "To compare the solutions and the work of the search from one run to another.",
                "比较不同条件下所得的解和搜索的工作量。"
            ));
        }
        self.heading(1, ["Aim", "实验目的"]);
        for (aim, number) in aims.iter().zip(1..) {
            self.document.say(tr!(lang, "({number}) {aim}", "（{number}）{aim}"));
        }
    }

    /// Only the student knows their own computer and program, so those are blanks.
    fn environment(&mut self) {
        let (lang, command) = (self.lang, &self.brief.command);
        self.heading(1, ["Environment", "实验环境"]);
        self.document.push(Block::Blanks(lang.pick(
            ["System", "Processor", "Language", "Tools"],
            ["操作系统", "处理器", "编程语言", "开发工具"],
        )));
        let version = env!("CARGO_PKG_VERSION");
        let ending = match command.as_str() {
            "" => lang.pick(".", "。"),
            _ => lang.pick(", with this command:", "，所用的命令是："),
        };
        self.document.say(tr!(
            lang,
            "The figures, the solutions and the counts were computed by \
             stategraph {version}{ending}",
            "报告中的图、解和统计数据由 stategraph {version} 算出{ending}"
        ));
        if !command.is_empty() {
            self.document.push(Block::Listing(command.clone()));
        }
    }
}
