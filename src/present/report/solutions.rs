//! An experiment's solutions, counted and listed, in its section or in the appendix.

use super::{Report, Words, headed};
use crate::analysis::{Count, Path};
use crate::document::{Block, Rows};
use crate::message::{Notice, option, option_at, say};
use crate::present::Presenter;
use crate::puzzle::{Lang, Notation, counted, tr};

/// How many solutions a table holds, and how many states they may have together.
struct Room {
    solutions: usize,
    states: usize,
}

/// About a page, and about forty.
const IN_A_SECTION: Room = Room { solutions: 30, states: 500 };
const IN_THE_APPENDIX: Room = Room { solutions: 1_000, states: 25_000 };
const CAPTION: Words = ["The solutions", "解的列表"];

/// A count, or its size where it is too long for a sentence.
pub(super) fn count_in_words(lang: Lang, count: &Count) -> String {
    let digits = count.to_string();
    if !count.is_known() {
        return tr!(lang, "an uncounted number of", "未能数清的若干");
    } else if digits.len() <= 20 {
        return digits;
    }
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    let power: String = (digits.len() - 1).to_string().bytes().filter_map(raised).collect();
    let size = format!("{}.{} × 10{power}", &digits[..1], &digits[1..2]);
    tr!(lang, "at least {size}", "{size} 多")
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

/// What follows the reference to a table of all `count` solutions.
fn all_listed(presenter: &Presenter, count: usize) -> String {
    let (lang, best) = (presenter.lang, presenter.analysis.shortest_path_count());
    let verb = if best.to_u64() == Some(1) { "is" } else { "are" };
    if count == 1 {
        return tr!(
            lang,
            "lists the only solution that repeats no state.",
            "列出了唯一一个不含重复状态的解。"
        );
    }
    let ending = if best.to_u64() == Some(count as u64) {
        tr!(lang, ". Each is optimal", "它们都是最优解")
    } else {
        tr!(
            lang,
            ", the best first. Of them, {best} {verb} optimal",
            "其中最优解 {best} 个，排在最前面"
        )
    };
    tr!(
        lang,
        "lists the {count} solutions that repeat no state{ending}.",
        "列出了不含重复状态的全部 {count} 个解，{ending}。"
    )
}

/// What a section has room for, in words and as rows, unless that is only the optimal solution.
fn best_few(presenter: &Presenter) -> Option<(String, Rows)> {
    let Presenter { analysis, lang, .. } = *presenter;
    if let Some(total) = analysis.quick_path_count().and_then(Count::to_u64)
        && total <= IN_A_SECTION.solutions as u64
        && let (rows, true) = listed(presenter, presenter.paths(), IN_A_SECTION)
    {
        return (total > 1).then(|| (all_listed(presenter, total as usize), rows));
    }
    let message = say!("the report does not list every solution", "报告没有列出全部的解");
    let remedy =
        say!("{all} adds them in an appendix", "{all} 可把它们列入附录", all = option("all"));
    presenter.notify(Notice::note(message).with_remedy(remedy));
    let (rows, _) = listed(presenter, analysis.shortest_paths(), IN_A_SECTION);
    let (count, counts) = (rows.len() - 1, solution_counts(presenter));
    let sentence = tr!(
        lang,
        "lists {count} optimal solutions. {counts}",
        "列出了 {count} 个最优解，其余的解从略。{counts}"
    );
    (count > 1).then_some((sentence, rows))
}

impl Report<'_> {
    /// Returns where they are listed, if they are.
    pub(super) fn solutions(&mut self) -> Option<String> {
        let (lang, presenter) = (self.lang, self.presenter());
        self.section(["All solutions", "全部的解"]);
        if self.brief.lists_all {
            self.say([solution_counts(presenter), tr!(lang, "See the appendix.", "详见附录。")]);
            return Some(tr!(lang, "the appendix", "附录"));
        }
        let Some((sentence, rows)) = best_few(presenter) else {
            self.say([solution_counts(presenter)]);
            return None;
        };
        let label = self.document.next_table();
        self.table(CAPTION, Some(sentence), rows);
        Some(label.name(lang))
    }

    pub(super) fn appendix(&mut self) {
        let mut heading = Some(tr!(self.lang, "Appendix: the solutions", "附录　解的列表"));
        for part in self.parts {
            for (case, presenter) in part.presenters().enumerate() {
                if presenter.analysis.shortest_cost().is_some() && part.first_like(case) == case {
                    (self.part, self.case) = (part, Some(case));
                    self.document.blocks.extend(heading.take().map(Block::Appendix));
                    self.append(presenter);
                }
            }
        }
    }

    fn append(&mut self, presenter: &Presenter) {
        let (rows, is_whole) = listed(presenter, presenter.paths(), IN_THE_APPENDIX);
        let (count, Room { solutions, states }) = (rows.len() - 1, IN_THE_APPENDIX);
        if is_whole {
            return self.table(CAPTION, Some(all_listed(presenter, count)), rows);
        }
        let (title, listed) = (presenter.title(), counted(count, "solution", "solutions"));
        let message = say!(
            "{title}: the appendix is cut after {listed}",
            "{title}：附录只列出了前 {count} 个解"
        );
        let remedy = say!(
            "{command} lists every one",
            "{command} 可列出全部的解",
            command = option_at("command", "paths all")
        );
        presenter.notify(Notice::note(message).with_remedy(remedy));
        let sentence = tr!(
            self.lang,
            "lists only the best {listed}. For one experiment, the appendix holds at most \
             {solutions} solutions, with {states} states in all.",
            "只列出了最好的 {count} 个解。附录中每组实验最多列出 {solutions} 个解，\
             所含状态总共不超过 {states} 个。"
        );
        self.table(CAPTION, Some(sentence), rows);
    }
}
