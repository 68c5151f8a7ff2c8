//! A maze as itself, with a path in it.

use super::DiagramOptions;
use crate::error::{Error, Result};
use crate::graph::StateId;
use crate::model::{Diagram, Layout, Legend, Look, Maze, Visits};
use crate::present::{Presenter, View, diagram, legend};
use crate::puzzle::{Puzzle, State, Status, tr};
use crate::shape::Walls;

/// As many as a whole row or column of the largest maze.
const MOST_GOALS: usize = 2_000;

impl DiagramOptions {
    /// Whether the puzzle is a maze, and nothing is asked that only its state graph can show.
    pub fn shows_maze(&self, puzzle: &dyn Puzzle) -> bool {
        puzzle.art().walls().is_some()
            && self.layout == Layout::Auto
            && self.view == View::All
            && self.depth.is_none()
            && !self.pictures
            && !self.unreachable
    }
}

/// The row and the column of a maze's state.
pub fn cell(presenter: &Presenter, state: &State) -> [usize; 2] {
    [0, 1].map(|axis| presenter.schema().fields[axis].field.get(state) as usize)
}

/// `None` unless the options [show a maze](DiagramOptions::shows_maze). One that is to be played
/// has its state graph too, if that is within the limit on nodes.
pub fn maze(
    presenter: &Presenter,
    options: &DiagramOptions,
    is_played: bool,
) -> Result<Option<Diagram>> {
    let Presenter { graph, puzzle, lang, .. } = *presenter;
    let Some(walls) = puzzle.art().walls().filter(|_| options.shows_maze(puzzle)) else {
        return Ok(None);
    };
    let schema = puzzle.schema();
    let cell = |id| cell(presenter, graph.state(id));
    // A goal that cannot be reached is not in the graph.
    let (mut goals, mut state) = (Vec::new(), schema.pack(&[]));
    for row in 0..walls.rows {
        schema.fields[0].field.set(&mut state, row as i64);
        for column in (0..walls.columns).filter(|&column| !walls.at(row, column)) {
            schema.fields[1].field.set(&mut state, column as i64);
            if goals.len() < MOST_GOALS && presenter.status(&state)? == Status::Goal {
                goals.push([row, column]);
            }
        }
    }
    let path = diagram::marked_path(presenter.analysis, options.highlight)?;
    let marked = path.iter().filter(|_| options.highlight > 0);
    let maze = Maze {
        walls: walls.clone(),
        start: cell(StateId::START),
        goals,
        path: marked.flat_map(|path| path.states()).map(|&id| cell(id)).collect(),
        visits: Visits::default(),
    };
    let played =
        is_played.then(|| Error::unless_limited(diagram::unadvised_diagram(presenter, options)));
    let (rows, columns) = (walls.rows, walls.columns);
    let size = tr!(lang, "{rows} × {columns} cells", "{rows} 行 {columns} 列");
    let without_counts = DiagramOptions { view: View::Path, ..options.clone() };
    let result = diagram::subtitle(presenter, &without_counts, path.as_ref(), false);
    Ok(Some(Diagram {
        subtitle: diagram::sentences(lang, vec![size, result]),
        graph: played.transpose()?.flatten().unwrap_or_default().graph,
        legend: maze_legend(presenter, &maze, options),
        maze: Some(maze),
        is_numbered: false,
        ..diagram::blank_diagram(presenter, options)
    }))
}

fn maze_legend(presenter: &Presenter, maze: &Maze, options: &DiagramOptions) -> Legend {
    let (lang, walls, mut legend) = (presenter.lang, &maze.walls, Legend::default());
    if !options.legend {
        return legend;
    }
    let only = |cells: &[[usize; 2]]| match cells {
        [[row, column]] => format!(" ({row},{column})"),
        _ => String::new(),
    };
    let (start, goal) = (only(&[maze.start]), only(&maze.goals));
    legend.add_node(Look::START, tr!(lang, "start{start}", "起点{start}"));
    if !maze.goals.is_empty() {
        legend.add_node(Look::GOAL, tr!(lang, "goal{goal}", "终点{goal}"));
    }
    let shade = |hue| Look { hue: Some(hue), ..Look::PLAIN };
    let is_terrain = !walls.costs.is_empty();
    if walls.is_wall.contains(&true) {
        legend.add_node(
            if is_terrain { shade(Walls::ROCK) } else { Look::PLAIN },
            lang.pick("wall", "墙"),
        );
    }
    if walls.is_water.contains(&true) {
        legend.add_node(shade(Walls::WATER), lang.pick("water", "水域"));
    }
    for (index, costs) in &walls.grades {
        let (least, most) = (costs.start(), costs.end());
        let costs = if least == most { least.to_string() } else { format!("{least}–{most}") };
        legend.add_node(shade(*index), tr!(lang, "cost {costs}", "代价 {costs}"));
    }
    if maze.path.len() > 1 {
        legend.add_arrow(Look::MARKED, legend::marked_name(lang, options.highlight));
    }
    if is_terrain {
        legend.notes.push(tr!(
            lang,
            "A cell's shade, and any number in its corner, give the cost of entering it",
            "格子的深浅和左上角的数表示走进该格的代价"
        ));
    }
    legend.notes.push(tr!(lang, "A cell is written (row,column)", "格子的坐标写作 (行,列)"));
    legend
}
