//! Settles what rows of cells are: a table of edges, typed edges, a matrix or a maze.

use super::draft::{Draft, Purpose};
use super::grid::{self, Grid, MAX_ROWS, Row};
use super::matrix::Matrix;
use super::recognise::{self, GraphFormat, bits_in};
use super::statements::Stated;
use super::typed_line::{has_joint, split_cost};
use super::{Input, arrows, cells, maze, table, titles, transitions, typed};
use crate::error::{ErrorKind, Result, invalid};
use crate::message::{NoticeKind, option_at, say};

/// Each row's cells with commas between. Where `fills_gaps`, an empty cell or row is floor.
fn as_maze(rows: &[Row], fills_gaps: bool) -> Vec<(usize, String)> {
    let end = |row: &Row| row.cells.last().map_or(0, |(column, _)| column + 1);
    let left = rows.iter().map(|row| row.cells[0].0).min().unwrap_or(0);
    let right = rows.iter().map(end).max().unwrap_or(0);
    // A sheet may have a million empty rows between two cells, and is then no maze.
    let fills_gaps = fills_gaps && rows.last().is_some_and(|row| row.number <= MAX_ROWS / 10);
    let mut lines: Vec<(usize, String)> = Vec::new();
    for row in rows {
        if let Some(&(above, _)) = lines.last().filter(|_| fills_gaps) {
            let skipped = above + 1..row.number;
            lines.extend(skipped.map(|number| (number, ",".repeat(right - left - 1))));
        }
        let columns = left..if fills_gaps { right } else { end(row) };
        let cells: Vec<_> = columns.map(|column| row.cell(column).trim()).collect();
        lines.push((row.number, cells.join(",")));
    }
    lines
}

pub fn as_line(row: &Row) -> String {
    row.texts()
        .collect::<Vec<_>>()
        .join(", ")
        .replace('\n', " ")
}

fn maze_text(lines: &[(usize, String)]) -> Option<String> {
    let text: String = lines.iter().map(|(_, line)| format!("{line}\n")).collect();
    maze::looks_like(&text).then_some(text)
}

/// The text of the maze that a sheet's cells draw, if they do.
pub fn drawn_maze(rows: &[Row]) -> Option<String> {
    maze_text(&as_maze(rows, true))
}

/// Gives each digit of rows such as `0110` a cell.
fn spread_bits(rows: Vec<Row>) -> Vec<Row> {
    let is_run = |row: &Row| {
        row.cells.len() == 1 && bits_in(row.cells[0].1.trim()) == Some(row.cells[0].1.trim().len())
    };
    if !rows.iter().all(is_run) {
        return rows;
    }
    rows.iter()
        .map(|row| {
            Row::new(
                row.number,
                row.cells[0].1.trim().split_inclusive(['0', '1']),
            )
        })
        .collect()
}

/// Whether the names of a table with no costs seem to be whole edges, or edges cut in the wrong place.
fn seems_miscut(table: &Draft) -> bool {
    let name = |index: usize| table.vertices[index].name.as_str();
    let is_an_edge = |name: &str| {
        has_joint(name) || name.contains(": ") || (name.contains('-') && split_cost(name).is_some())
    };
    let joins_nothing = table.links.len() > 1 && table.vertices.len() == 2 * table.links.len();
    let has_colons = table
        .links
        .iter()
        .all(|link| name(link.from).contains(':') && !name(link.to).contains(':'));
    joins_nothing
        || has_colons
        || table.leads_to_numbers()
        || table.vertices.iter().any(|vertex| is_an_edge(&vertex.name))
}

/// The plain reading holds where it fits. Otherwise signs within the cells may join the names.
fn read_edges(rows: &[Row], text: &str, has_delimiter: bool, draft: &mut Draft) -> Result<()> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let joined_lines = lines().filter(|line| has_joint(line)).count();
    let mut plain = draft.fresh();
    let as_table = table::read(rows, has_delimiter, &mut plain);
    let has_costs = plain.links.iter().any(|link| link.cost.is_some());
    let fits = match as_table {
        Ok(_) if !has_delimiter && joined_lines > 0 => false,
        Ok(has_header) => has_header || has_costs || !seems_miscut(&plain),
        Err(_) => false,
    };
    let mut by_signs = draft.fresh();
    let as_typed = (!fits).then(|| typed::read(text, &mut by_signs));
    let has_hyphens = |row: &Row| {
        let first = &row.cells[0].1;
        first.ends_with(':') || (row.cells.len() < 3 && first.contains(['-', ':']))
    };
    let looks_typed = 2 * joined_lines + usize::from(as_table.is_err()) > lines().count()
        || (!has_delimiter && joined_lines > 0)
        || (2 * rows.iter().filter(|row| has_hyphens(row)).count() > rows.len()
            && (as_table.is_err() || plain.leads_to_numbers()))
        || text.contains("{'");
    *draft = match (as_table, as_typed) {
        (_, Some(Ok(()))) => by_signs,
        (_, Some(Err(error))) if looks_typed && !table::has_edge_header(rows) => return Err(error),
        (as_table, _) => as_table.map(|_| plain)?,
    };
    if draft.leads_to_numbers() {
        let warning = say!(
            "the numbers are taken as nodes; if they are estimates, give this file as ",
            "这些数被当作节点；若它们是估计值，请把这个文件交给 "
        );
        draft.remark(
            NoticeKind::Warning,
            draft.links[0].row,
            warning + crate::message::option("estimates"),
        );
    }
    Ok(())
}

fn read_matrix(matrix: &Matrix, titles: &[Row], has_gaps: bool, draft: &mut Draft) -> Result<()> {
    matrix.read(has_gaps, draft)?;
    titles::leave_out_rows(titles, draft.vertices.len(), draft)
}

/// `text` is the same rows as lines.
fn read_rows(rows: Vec<Row>, text: &str, has_delimiter: bool, draft: &mut Draft) -> Result<()> {
    let Some(top) = rows.first().map(|row| draft.place(row.number)) else {
        return Err(invalid!("{} is empty", "{} 是空的", draft.file));
    };
    let rows = spread_bits(rows);
    let is_title = |row: &&Row| {
        row.cells.len() == 1
            && row.cells[0].0 == 0
            && rows.iter().any(|other| other.cells.len() > 1)
    };
    let (titles, body) = rows.split_at(rows.iter().take(10).take_while(is_title).count());
    let matrix = Matrix::find(body);
    let is_bits = rows.len() > 1
        && as_maze(&rows, false)
            .iter()
            .all(|(_, row)| bits_in(row).is_some());
    match (draft.asked_format, &matrix) {
        (Some(GraphFormat::Matrix), Some(matrix)) => {
            return read_matrix(matrix, titles, has_delimiter, draft);
        }
        (Some(GraphFormat::Matrix), None) => {
            return Err(invalid!(
                "a matrix has as many rows as columns, with a number or nothing in each cell",
                "矩阵的行数应与列数相同，且每一格只能是数或留空"
            )
            .at(top));
        }
        (Some(_), _) => return read_edges(&rows, text, has_delimiter, draft),
        (None, Some(matrix))
            if matrix.is_certain()
                && !matrix.could_be_a_maze()
                && !table::has_edge_header(&rows) =>
        {
            return read_matrix(matrix, titles, has_delimiter, draft);
        }
        (None, _) => {}
    }
    let as_matrix = || {
        say!(
            "if it is an adjacency matrix, give ",
            "若这是邻接矩阵，请加上 "
        ) + option_at("read-as", "matrix")
    };
    let matrix = matrix.filter(|_| !table::has_edge_header(&rows));
    let was_spread = !has_delimiter && text.lines().all(|line| line.split_whitespace().count() < 2);
    let as_edges = if is_bits && was_spread {
        Err(recognise::matrix_or_maze(top.clone()))
    } else {
        read_edges(&rows, text, has_delimiter, draft)
    };
    match (as_edges, matrix) {
        (Ok(()), Some(_)) => _ = draft.add_detail(as_matrix()),
        (Ok(()), None) => {}
        (Err(_), Some(matrix)) if matrix.could_be_a_maze() => {
            return Err(recognise::matrix_or_maze(top));
        }
        (Err(error), Some(_)) => return Err(error.remedy(as_matrix())),
        (Err(_), None) if is_bits => draft.maze = Some(as_maze(&rows, false)),
        (Err(error), None) => return Err(error),
    }
    Ok(())
}

fn apply(stated: &[Stated], draft: &mut Draft) -> Result<()> {
    match stated.first() {
        Some(first) if draft.maze.is_some() => Err(draft.refuse_ends_of_maze(first.row)),
        _ => stated.iter().try_for_each(|stated| stated.apply(draft)),
    }
}

pub fn read_text(file: &Input, draft: &mut Draft) -> Result<()> {
    if let Some(grid) = transitions::grid_of(&grid::text_of(file)?) {
        return transitions::read(&[grid], draft);
    }
    let content = cells::content(file, draft)?;
    let has_states = draft.purpose == Purpose::DiagramOfStates;
    let (rows, has_delimiter) = match has_states {
        true => cells::cut_between_states(&content.text, file)?,
        false => cells::cut(&content.text, file)?,
    };
    let read = match has_states && !table::has_edge_header(&rows) && arrows::are_in(&content.text) {
        true => arrows::read(&content.text, draft),
        false => read_rows(rows, &content.text, has_delimiter, draft),
    };
    read.and_then(|()| apply(&content.stated, draft))
        .map_err(|error| {
            let resemblance = file
                .text()
                .ok()
                .and_then(|text| recognise::resemblance(&text));
            match resemblance {
                Some(advice) if error.kind() == ErrorKind::Input => error.remedy(advice),
                _ => error,
            }
        })
}

/// The fullest visible sheet.
pub fn sheet_of(grids: Vec<Grid>, draft: &mut Draft) -> Vec<Row> {
    let has_others = grids.iter().filter(|grid| !grid.rows.is_empty()).count() > 1;
    let grid = cells::fullest(grids);
    if let (true, Some(sheet), Some(top)) = (has_others, &grid.sheet, grid.rows.first()) {
        let note = say!(
            "only the sheet '{sheet}' is read",
            "只读取了工作表“{sheet}”"
        );
        draft.remark(NoticeKind::Note, top.number, note);
    }
    grid.rows
}

pub fn read_workbook(file: &Input, draft: &mut Draft) -> Result<()> {
    let grids = grid::sheets(file)?;
    match draft.asked_format {
        None | Some(GraphFormat::Edges) if grids.iter().any(transitions::is_in) => {
            return transitions::read(&grids, draft);
        }
        None | Some(GraphFormat::Edges | GraphFormat::Matrix | GraphFormat::Maze) => {}
        Some(_) => {
            let error = invalid!(
                "{} is a workbook, which holds edges, a matrix or a maze",
                "{} 是工作簿，只能存放边的列表、矩阵或迷宫",
                file.name
            );
            return Err(error.about("read-as"));
        }
    }
    let (mut rows, mut stated, mut text) = (Vec::new(), Vec::new(), String::new());
    let mut lines = 0;
    for row in sheet_of(grids, draft) {
        let line = as_line(&row);
        match Stated::parse(&line, row.number) {
            Some(statements) => stated.push(statements),
            None => {
                text += &"\n".repeat(row.number.saturating_sub(lines + 1));
                text += &(line + "\n");
                lines = row.number;
                rows.push(row);
            }
        }
    }
    let drawn = as_maze(&rows, true);
    match draft.asked_format {
        Some(GraphFormat::Maze) => draft.maze = Some(drawn),
        None if maze_text(&drawn).is_some() => draft.maze = Some(drawn),
        _ => read_rows(rows, &text, true, draft)?,
    }
    apply(&stated, draft)
}
