//! An experiment's solutions, counted and listed, in its section or in the appendix.

use super::{Report, headed};
use crate::analysis::{Count, Path};
use crate::document::{Block, Rows};
use crate::message::{Notice, option, option_at, say};
use crate::present::Presenter;
use crate::puzzle::{Lang, Notation, tr};

/// How many solutions a table holds, and how many states they may have together.
struct Room {
    solutions: usize,
    states: usize,
}

/// About a page, and about forty.
const IN_A_SECTION: Room = Room { solutions: 30, states: 500 };
const IN_THE_APPENDIX: Room = Room { solutions: 1_000, states: 25_000 };

/// A count, or its size where it is too long for a sentence.
pub(super) fn count_in_words(lang: Lang, count: &Count) -> String {
    match count.to_string().len() - 1 {
        _ if !count.is_known() => tr!(lang, "an uncounted number of", "未能数清的若干"),
        power @ 20.. => tr!(lang, "at least 10^{power}", "至少 10^{power}"),
        _ => count.to_string(),
    }
}

/// A header and the best solutions, and whether those are all.
fn listed(presenter: &Presenter, paths: impl Iterator<Item = Path>, room: Room) -> (Rows, bool) {
    let short = match presenter.labeler.notation() {
        Notation::Banks => &presenter.in_notation(Notation::Compact),
        _ => presenter,
    };
    let mut rows = headed(
        presenter.lang.pick(["No.", "Moves", "Cost", "Path"], ["序号", "步数", "代价", "路径"]),
    );
    let (mut states, mut is_whole) = (0, true);
    for path in paths {
        states += path.states().len();
        is_whole = rows.len() <= room.solutions && states <= room.states;
        if !is_whole {
            break;
        }
        rows.push(vec![
            rows.len().to_string(),
            path.length().to_string(),
            presenter.amount(path.cost()).to_string(),
            Vec::from_iter(path.states().iter().map(|&id| short.label(id))).join(" → "),
        ]);
    }
    if !presenter.has_costs() {
        rows.iter_mut().for_each(|row| drop(row.remove(2)));
    }
    (rows, is_whole)
}

fn solution_counts(presenter: &Presenter) -> String {
    let Presenter { analysis, lang, .. } = *presenter;
    let best = count_in_words(lang, &analysis.shortest_path_count());
    let verb = if best == "1" { "is" } else { "are" };
    match analysis.quick_path_count().map(|total| count_in_words(lang, total)).as_deref() {
        None => tr!(
            lang,
            "The solutions that repeat no state would take too long to count. Of them, \
             {best} {verb} optimal.",
            "最优解有 {best} 个。不含重复状态的解总共有多少，因计算量太大，未作统计。"
        ),
        Some("1") => tr!(
            lang,
            "The optimal solution is the only one that repeats no state.",
            "不含重复状态的解只有一个，就是上述最优解。"
        ),
        Some(all) => tr!(
            lang,
            "There are {all} solutions that repeat no state, of which {best} {verb} optimal.",
            "不含重复状态的解共有 {all} 个，其中最优解 {best} 个。"
        ),
    }
}

impl Report<'_> {
    /// Returns where they are listed, if they are.
    pub(super) fn solutions(&mut self) -> Option<String> {
        let (lang, presenter) = (self.lang, self.presenter());
        self.section(["All solutions", "全部的解"]);
        let mut sentences = vec![solution_counts(presenter)];
        sentences
            .extend(self.brief.lists_all.then(|| tr!(lang, "See the appendix.", "详见附录。")));
        self.say(sentences);
        if self.brief.lists_all {
            return Some(tr!(lang, "the appendix", "附录"));
        }
        let total = presenter.analysis.quick_path_count().and_then(Count::to_u64);
        let (rows, is_whole) = if total.is_some_and(|total| total <= IN_A_SECTION.solutions as u64)
        {
            listed(presenter, presenter.paths(), IN_A_SECTION)
        } else {
            (listed(presenter, presenter.analysis.shortest_paths(), IN_A_SECTION).0, false)
        };
        if !is_whole {
            let message = say!("the report does not list every solution", "报告没有列出全部的解");
            let remedy = say!(
                "{all} adds them in an appendix",
                "{all} 可把它们列入附录",
                all = option("all")
            );
            presenter.notify(Notice::note(message).with_remedy(remedy));
        }
        // One solution has been given already, step by step.
        (rows.len() > 2).then(|| {
            let label = self.document.next_table();
            self.solution_table(rows, is_whole);
            label.name(lang)
        })
    }

    fn solution_table(&mut self, rows: Rows, is_whole: bool) {
        let count = rows.len() - 1;
        let cut = tr!(self.lang, "lists only the best {count}.", "只列出了最好的 {count} 个解。");
        self.table(["The solutions", "解的列表"], (!is_whole).then_some(cut), rows);
    }

    pub(super) fn appendix(&mut self) {
        let mut heading = Some(tr!(self.lang, "Appendix: the solutions", "附录　解的列表"));
        for part in self.parts {
            for (case, presenter) in part.presenters().enumerate() {
                if presenter.analysis.shortest_cost().is_some() && part.first_like(case) == case {
                    (self.part, self.case) = (part, Some(case));
                    self.document.blocks.extend(heading.take().map(Block::Appendix));
                    let (rows, is_whole) = listed(presenter, presenter.paths(), IN_THE_APPENDIX);
                    if !is_whole {
                        let title = presenter.title();
                        let message =
                            say!("{title}: the appendix is cut", "{title}：附录没有列出全部的解");
                        let remedy = say!(
                            "{command} lists every solution",
                            "{command} 可列出全部的解",
                            command = option_at("command", "paths all")
                        );
                        presenter.notify(Notice::note(message).with_remedy(remedy));
                    }
                    self.solution_table(rows, is_whole);
                }
            }
        }
    }
}
