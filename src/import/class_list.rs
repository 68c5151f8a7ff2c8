//! Finds the answers in a text file or in a class list as a spreadsheet saves it.

use super::Input;
use super::grid::{self, Grid, MAX_COLUMNS, Row};
pub use super::header::Clues;
use super::header::{ANSWERS, is_one_of};
use crate::error::{Error, Result, invalid};
use crate::message::{Notice, option, say};
use crate::puzzle::same_name;

/// The rows looked at to find the column of answers.
const SAMPLE: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// A column's heading or its number.
    pub column: Option<String>,
    /// The header's row, or 0 for none.
    pub header: Option<usize>,
}

#[derive(Default)]
pub struct ClassList {
    pub headings: Vec<String>,
    /// The number of the header's last row.
    pub header: Option<usize>,
    pub sheet: Option<String>,
    pub rows: Vec<Row>,
    /// The column of answers.
    pub column: usize,
    /// What was passed over.
    pub notices: Vec<Notice>,
}

/// One way to see the file.
struct View {
    grid: Grid,
    /// How many answers each column holds.
    scores: Vec<usize>,
    /// The rows that hold one.
    answered: usize,
    /// The cells that read as headings.
    hits: usize,
}

impl View {
    fn new(grid: Grid, clues: &Clues) -> Self {
        let (mut scores, mut answered) = (vec![0; grid.width()], 0);
        let headed = clues.headed(&grid);
        for row in grid
            .rows
            .iter()
            .skip(headed.map_or(0, |(at, _)| at + 1))
            .take(SAMPLE)
        {
            let answers = row
                .cells
                .iter()
                .filter(|(_, text)| (clues.is_an_answer)(text));
            answered += answers
                .map(|&(column, _)| scores[column] += 1)
                .count()
                .min(1);
        }
        Self {
            grid,
            scores,
            answered,
            hits: headed.map_or(0, |(_, hits)| hits),
        }
    }

    /// Whether cutting left the answers whole: under a header, or in one column that none follows.
    fn is_a_table(&self) -> bool {
        self.scores.len() > 1
            && (self.hits > 0
                || self.scores.iter().position(|&score| score > 0) == Some(self.scores.len() - 1))
    }
}

/// The likeliest first.
fn views(file: &Input, clues: &Clues) -> Result<Vec<View>> {
    if file.is_workbook() {
        let sheets = grid::sheets(file)?
            .into_iter()
            .filter(|grid| !grid.rows.is_empty());
        let mut views: Vec<_> = sheets.map(|grid| View::new(grid, clues)).collect();
        views.sort_by_key(|view| {
            std::cmp::Reverse((
                view.answered > 0 || view.hits > 1,
                !view.grid.is_hidden,
                view.answered,
            ))
        });
        return Ok(views);
    }
    let (text, extension) = (grid::text_of(file)?, file.extension());
    let is_table = ["csv", "tsv"].contains(&extension.as_str());
    let delimiters = if extension == "tsv" {
        *b"\t,;"
    } else {
        *b",\t;"
    };
    let mut views = Vec::new();
    for (delimiter, is_usual) in delimiters.into_iter().zip([is_table, false, false]) {
        if is_usual || text.as_bytes().contains(&delimiter) {
            let view = View::new(Grid::cut_at(&text, delimiter), clues);
            if is_usual {
                view.grid.check_quotes(&text, file)?;
            }
            views.extend(
                (is_usual || view.is_a_table() || (delimiter == b'\t' && view.scores.len() > 1))
                    .then_some(view),
            );
        }
    }
    views.push(View::new(Grid::lines(&text), clues));
    views.retain(|view| !view.grid.rows.is_empty());
    views.sort_by_key(|view| {
        std::cmp::Reverse((
            view.hits > 1,
            view.hits > 0 && view.answered > 0,
            view.answered,
            view.is_a_table(),
        ))
    });
    let is_one_answer = views.first().is_some_and(|best| {
        best.hits == 0
            && ((best.answered == 0 && text.len() < 1_000_000 && (clues.is_an_answer)(&text))
                || (!is_table && (clues.is_a_dialogue)(&text)))
    });
    if is_one_answer {
        views.insert(
            0,
            View::new(
                Grid {
                    rows: vec![Row::new(1, [text.trim()])],
                    ..Grid::default()
                },
                clues,
            ),
        );
    }
    Ok(views)
}

fn heading(header: &[Row], column: usize, width: usize) -> String {
    let mut parts: Vec<_> = header
        .iter()
        .map(|row| row.cell(column).trim())
        .filter(|part| !part.is_empty())
        .collect();
    parts.dedup();
    match parts[..] {
        [] if width == 1 => "path".to_owned(),
        [] => format!("column{}", column + 1),
        _ => parts.join(" "),
    }
}

impl ClassList {
    pub fn of_one(answer: &str) -> Self {
        Self {
            headings: vec!["path".to_owned()],
            rows: vec![Row::new(1, [answer])],
            ..Self::default()
        }
    }

    pub fn find(file: &Input, hints: &Hints, clues: &Clues) -> Result<Self> {
        let mut views = views(file, clues)?.into_iter();
        let View {
            mut grid, scores, ..
        } = views
            .next()
            .ok_or_else(|| invalid!("there are no answers to check", "没有可批改的答案"))?;
        let others = views
            .filter(|view| view.answered > 0)
            .filter_map(|view| view.grid.sheet);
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
        let place = clues.header(&grid, hints.header)?;
        grid.unmerge(place.clone());
        let mut rows = grid.rows.split_off(place.end.min(grid.rows.len()));
        let (titles, header) = grid.rows.split_at(place.start.min(grid.rows.len()));
        notices.extend(titles.iter().map(|row| {
            Notice::note(say!(
                "row {} is above the header, and is left out",
                "第 {} 行在表头之上，已略去",
                row.number
            ))
        }));
        // A printed list repeats its header on each page.
        rows.retain(|row| header.iter().all(|heading| heading.cells != row.cells));
        while let Some(row) = rows.pop_if(|row| width > 1 && clues.is_a_total(row)) {
            notices.push(Notice::note(say!(
                "row {} sums up the list, and is left out",
                "第 {} 行是汇总行，已略去",
                row.number
            )));
        }
        let headings: Vec<_> = (0..width)
            .map(|column| heading(header, column, width))
            .collect();
        let column = choose_column(&headings, &scores, hints.column.as_deref())?;
        if rows.is_empty() {
            return Err(invalid!(
                "there are no answers to check, only a header",
                "只有表头，没有可批改的答案"
            ));
        }
        Ok(Self {
            headings,
            header: header.last().map(|row| row.number),
            sheet: grid.sheet,
            rows,
            column,
            notices,
        })
    }
}

fn choose_column(headings: &[String], scores: &[usize], wanted: Option<&str>) -> Result<usize> {
    let only = |is: &dyn Fn(&str) -> bool| {
        let mut found = (0..headings.len()).filter(|&column| {
            headings[column].rsplit(' ').next().is_some_and(is) || is(&headings[column])
        });
        found.next().filter(|_| found.next().is_none())
    };
    let named = |name: &str| {
        headings
            .iter()
            .position(|heading| same_name(heading, name))
            .or_else(|| only(&|heading| same_name(heading, name)))
    };
    let usual = only(&|heading| is_one_of(ANSWERS, heading));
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
        // A remark such as "failed" makes no column of answers.
        .filter(|&column| {
            usual == Some(column) || 4 * scores[column] > usual.map_or(0, |usual| scores[usual])
        })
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
        [] => usual.ok_or_else(|| {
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
