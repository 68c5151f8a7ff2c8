//! The columns that an earlier marking added to a list. A column in doubt is the teacher's.

use rustc_hash::FxHashMap;

use super::asked::Asked;
use crate::import::sheet::Row;
use crate::named::Named;

/// In English and Chinese. A heading that was taken gets `_` added.
const HEADINGS: [[&str; 2]; 5] = [
    ["verdict", "结论"],
    ["step", "出错的一步"],
    ["reason", "理由"],
    ["reading", "读法"],
    ["doubt", "存疑"],
];
const VERDICTS: &str =
    "optimal valid right incomplete illegal unreadable wrong 最优 正确 未完成 不合法 无法识别 错误";
/// Each of our reasons holds one of these, unless it is a rarer complaint about an unreadable answer.
const OF_REASONS: &str = "reaches the goal|stops at |begins at |says that there|move |step |the states in this order|write a path as|\
    the search finds|the cost is|all that was asked|the key lacks|nothing was handed in|it is not given|\
    各项都正确|没有这名学生|未作答|没有给出|到达目标|停在 |而初始状态是|回答无解|第 |扩展顺序一致|路径可以写成|搜索找到|代价是";

#[derive(Default)]
pub struct PreviousMarking {
    /// Where each of the [`headings`] is, and how it is written.
    pub columns: Vec<Option<(usize, String)>>,
    /// What stood in them, by the row's number.
    cells: FxHashMap<usize, Vec<String>>,
    /// The numbers of the rows that hold nothing else any more.
    pub deserted: Vec<usize>,
}

/// The columns that a marking adds: five, and a verdict and a reason for each of several things asked.
pub fn headings(asked: &[Asked]) -> Vec<[String; 2]> {
    let of_one = |asked: &Asked| {
        let zh = ["扩展顺序", "路径", "代价"][*asked as usize];
        [HEADINGS[0], HEADINGS[2]]
            .map(|[heading, own]| [format!("{}_{heading}", asked.name()), format!("{zh}的{own}")])
    };
    let parts = asked.iter().filter(|_| asked.len() > 1).flat_map(of_one);
    HEADINGS.iter().map(|names| names.map(String::from)).chain(parts).collect()
}

pub fn is_a_heading(heading: &str) -> bool {
    let heading = heading.trim_end_matches('_');
    HEADINGS.as_flattened().contains(&heading)
        || ["_verdict", "_reason", "的结论", "的理由"].iter().any(|end| heading.ends_with(end))
}

fn is_a_verdict(cell: &str) -> bool {
    VERDICTS.split(' ').any(|word| word == cell)
}

/// Whether a marking could have written a cell of this kind beside this verdict.
fn fits(kind: &str, cell: &str, verdict: &str) -> bool {
    let is_number = cell.parse::<f64>().is_ok();
    match kind {
        _ if verdict.is_empty() => cell.is_empty(),
        "verdict" => is_a_verdict(cell),
        "reason" => !cell.is_empty() && !is_number,
        _ if cell.is_empty() => true,
        "step" => is_number,
        "reading" => !is_number,
        // A doubt names fields or flags.
        _ => {
            (cell.contains(',') && !cell.contains(", "))
                || cell.contains("--")
                || cell.contains('=')
        }
    }
}

impl PreviousMarking {
    /// `written` are the list's headings, unless it has no header.
    pub fn find(written: Option<&[String]>, rows: &[Row], width: usize, asked: &[Asked]) -> Self {
        let kinds = headings(asked);
        let found =
            (0..width).rev().find_map(|column| Self::beginning_at(column, written, rows, &kinds));
        Self { columns: found.unwrap_or(vec![None; kinds.len()]), ..Self::default() }
    }

    fn beginning_at(
        first: usize,
        written: Option<&[String]>,
        rows: &[Row],
        kinds: &[[String; 2]],
    ) -> Option<Vec<Option<(usize, String)>>> {
        let holds = |kind: &str, column: usize| {
            rows.iter().all(|row| fits(kind, row.cell(column).trim(), row.cell(first).trim()))
        };
        let is_empty = |column: usize| rows.iter().all(|row| row.cell(column).is_empty());
        let (mut found, mut next) = (Vec::new(), first);
        for names @ [kind, _] in kinds {
            let column = match written {
                None => {
                    // With no heading, words are no reading and an empty column is no doubt.
                    let ruled_out = if is_empty(next) { "doubt" } else { "reading" };
                    (kind != ruled_out && holds(kind, next)).then_some(next)
                }
                Some(written) => {
                    // Any words may be a reading, so only its place tells.
                    let may_stand_apart = |column| {
                        kind != "verdict"
                            && (kind != "reading" || is_empty(column))
                            && (holds(kind, column) || kind.contains('_'))
                    };
                    let is_alike = |&column: &usize| {
                        names.iter().any(|name| name == written[column].trim_end_matches('_'))
                    };
                    (next..written.len())
                        .filter(is_alike)
                        .find(|&column| column == next || may_stand_apart(column))
                }
            };
            if let Some(column) = column {
                found
                    .push(Some((column, written.map_or(kind, |written| &written[column]).clone())));
                next = column + 1;
            } else if kind == "verdict" || kind == "reason" || (kind == "step" && written.is_none())
            {
                return None;
            } else {
                found.push(None);
            }
        }
        // A teacher may well head her own two columns "verdict" and "reason".
        let has_more = found[1].is_some() || found[3].is_some();
        (has_more && rows.iter().any(|row| is_a_verdict(row.cell(first).trim()))).then_some(found)
    }

    pub fn holds(&self, column: usize) -> bool {
        self.columns.iter().flatten().any(|old| old.0 == column)
    }

    /// Where a column is once these are gone.
    pub fn moved(&self, column: usize) -> usize {
        let before = self.columns.iter().flatten().filter(|old| old.0 < column);
        column - before.count()
    }

    pub fn remove_from(&mut self, headings: &mut Vec<String>, rows: &mut Vec<Row>) {
        let kept = std::mem::take(headings).into_iter().enumerate();
        headings.extend(kept.filter(|(at, _)| !self.holds(*at)).map(|kept| kept.1));
        for row in rows.iter_mut().filter(|_| self.columns[0].is_some()) {
            let cell = |old: &Option<(usize, String)>| {
                old.as_ref().map_or("", |old| row.cell(old.0).trim()).to_owned()
            };
            self.cells.insert(row.number, self.columns.iter().map(cell).collect());
            row.cells.retain(|(column, _)| !self.holds(*column));
            for (column, _) in &mut row.cells {
                *column = self.moved(*column);
            }
        }
        let deserted = rows.extract_if(.., |row| row.cells.is_empty());
        self.deserted = deserted.map(|row| row.number).collect();
    }

    /// What the teacher typed into a row, given the `new` texts of its columns: each text with its place.
    ///
    /// An old cell is stale only if the reason beside it is one of ours and has changed, as it does
    /// with the answer.
    pub fn typed(&self, row: usize, new: &[String]) -> Vec<(usize, String)> {
        let Some(old) = self.cells.get(&row) else {
            return Vec::new();
        };
        let is_ours = |reason: &str| OF_REASONS.split('|').any(|words| reason.contains(words));
        let typed = |at: usize| {
            let (verdict, reason) =
                if at < HEADINGS.len() { (0, 2) } else { (at - (at + 1) % 2, at + at % 2) };
            let has_changed = !old[reason].starts_with(&new[reason]);
            let is_resubmitted = has_changed
                && ["unreadable", "无法识别"].contains(&&*old[verdict])
                && old[verdict] != new[verdict];
            let is_stale = has_changed && (is_ours(&old[reason]) || is_resubmitted);
            match at {
                _ if old[at].is_empty()
                    || old[at] == new[at]
                    || (at == verdict && is_stale && is_a_verdict(&old[at])) =>
                {
                    None
                }
                _ if at == verdict || !is_stale => Some(old[at].clone()),
                // It may have been our complaint or the teacher's remark.
                _ if at == reason && !is_ours(&old[at]) => {
                    Some(format!("{} ← {}", new[at], old[at]))
                }
                _ => None,
            }
        };
        (0..old.len()).filter_map(|at| Some((at, typed(at)?))).collect()
    }
}
