//! Finds the answers in a text file or in a class list as a spreadsheet saves it.

use super::Input;
use super::grid::{self, Grid, MAX_COLUMNS, Row};
use crate::error::{Error, Result, invalid};
use crate::message::{Notice, option, say};
use crate::puzzle::same_name;

/// The rows looked at to find the column of answers.
const SAMPLE: usize = 300;
const USUAL_HEADINGS: [&str; 7] = [
    "path",
    "answer",
    "solution",
    "procedure",
    "路径",
    "答案",
    "解",
];

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// A column's heading or its number.
    pub column: Option<String>,
}

pub struct ClassList {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// The column of answers.
    pub column: usize,
    /// What was passed over.
    pub notices: Vec<Notice>,
}

/// The ways to see the file, likeliest first, each with whether it may have a header.
fn grids(file: &Input) -> Result<Vec<(Grid, bool)>> {
    if file.is_workbook() {
        return Ok(grid::sheets(file)?
            .into_iter()
            .map(|grid| (grid, true))
            .collect());
    }
    let text = grid::text_of(file)?;
    let is_table = ["csv", "tsv"].contains(&file.extension().as_str());
    let delimiters = if file.extension() == "tsv" {
        *b"\t,;"
    } else {
        *b",\t;"
    };
    let mut grids = Vec::from(delimiters.map(|delimiter| (Grid::cut_at(&text, delimiter), true)));
    if is_table {
        grids[0].0.check_quotes(&text, file)?;
    }
    grids.insert(
        if is_table { grids.len() } else { 0 },
        (Grid::lines(&text), false),
    );
    Ok(grids)
}

impl Grid {
    /// How many paths each column holds.
    fn scores(&self, is_a_path: &dyn Fn(&str) -> bool) -> Vec<usize> {
        let score = |column| {
            self.rows
                .iter()
                .take(SAMPLE)
                .filter(|row| is_a_path(row.cell(column)))
                .count()
        };
        (0..self.width().min(MAX_COLUMNS)).map(score).collect()
    }

    /// The fullest row above the answers. A title row has fewer cells.
    fn header(&self, is_a_path: &dyn Fn(&str) -> bool) -> Option<usize> {
        let is_an_attempt =
            |cell: &str| cell.contains("->") || cell.contains('→') || is_a_path(cell);
        let above = self
            .rows
            .iter()
            .take(10)
            .take_while(|row| !row.texts().any(is_an_attempt));
        above
            .enumerate()
            .min_by_key(|(_, row)| std::cmp::Reverse(row.cells.len()))
            .map(|(index, _)| index)
    }
}

impl ClassList {
    pub fn of_one(answer: &str) -> Self {
        Self {
            headings: vec!["path".to_owned()],
            rows: vec![Row::new(1, [answer])],
            column: 0,
            notices: Vec::new(),
        }
    }

    pub fn find(file: &Input, hints: &Hints, is_a_path: &dyn Fn(&str) -> bool) -> Result<Self> {
        let mut scored: Vec<_> = grids(file)?
            .into_iter()
            .filter(|(grid, _)| !grid.rows.is_empty())
            .map(|(grid, may_head)| (grid.scores(is_a_path), grid, may_head))
            .collect();
        scored.sort_by_key(|(scores, ..)| std::cmp::Reverse(scores.iter().copied().max()));
        let mut scored = scored.into_iter();
        let (scores, mut grid, may_head) = scored
            .next()
            .ok_or_else(|| invalid!("there are no answers to check", "没有可批改的答案"))?;
        let others = scored
            .filter(|(scores, ..)| scores.iter().any(|&score| score > 0))
            .filter_map(|(_, grid, _)| grid.sheet);
        let mut notices: Vec<_> = others
            .map(|sheet| {
                Notice::note(say!(
                    "the sheet '{sheet}' has answers too, and was not checked",
                    "工作表“{sheet}”中也有答案，但未批改"
                ))
            })
            .collect();
        let width = grid.width();
        if width > MAX_COLUMNS {
            return Err(grid::too_large(file, 1));
        }
        let header = grid.header(is_a_path).filter(|_| may_head);
        let mut above: Vec<_> = grid
            .rows
            .drain(..header.map_or(0, |header| header + 1))
            .collect();
        let header = above.pop();
        notices.extend(above.iter().map(|row| {
            Notice::note(say!(
                "row {} is above the header, and is left out",
                "第 {} 行在表头之上，已略去",
                row.number
            ))
        }));
        let heading = |column: usize| match header.as_ref().map(|row| row.cell(column).trim()) {
            Some("") | None if width == 1 => "path".to_owned(),
            Some("") | None => format!("column{}", column + 1),
            Some(heading) => heading.to_owned(),
        };
        let headings: Vec<_> = (0..width).map(heading).collect();
        let column = choose_column(&headings, &scores, hints.column.as_deref())?;
        if grid.rows.is_empty() {
            return Err(invalid!(
                "there are no answers to check, only a header",
                "只有表头，没有可批改的答案"
            ));
        }
        Ok(Self {
            headings,
            rows: grid.rows,
            column,
            notices,
        })
    }
}

fn choose_column(headings: &[String], scores: &[usize], wanted: Option<&str>) -> Result<usize> {
    let named = |name: &str| headings.iter().position(|heading| same_name(heading, name));
    if let Some(wanted) = wanted {
        let numbered = || {
            wanted
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&column| column < headings.len())
        };
        return named(wanted).or_else(numbered).ok_or_else(|| {
            Error::unknown(
                ["column", "列"],
                wanted,
                headings.iter().map(String::as_str),
            )
            .about("column")
        });
    }
    let with_paths: Vec<_> = (0..scores.len())
        .filter(|&column| scores[column] > 0)
        .collect();
    let give = |columns: Vec<usize>| {
        let names: Vec<_> = columns
            .into_iter()
            .map(|column| headings[column].as_str())
            .collect();
        say!("give ", "请指定 ")
            + option("column")
            + say!(", one of: {}", "，可选：{}", names.join(", "))
    };
    match with_paths[..] {
        [only] => Ok(only),
        [] if headings.len() == 1 => Ok(0),
        [] => USUAL_HEADINGS.into_iter().find_map(named).ok_or_else(|| {
            invalid!(
                "no column holds paths of this puzzle",
                "没有哪一列是本题的路径"
            )
            .remedy(
                say!(
                    "check the puzzle and its parameters, or ",
                    "请检查问题及其参数，或"
                ) + give((0..headings.len()).collect()),
            )
        }),
        _ => Err(invalid!("several columns hold paths", "有几列都是路径").remedy(give(with_paths))),
    }
}
