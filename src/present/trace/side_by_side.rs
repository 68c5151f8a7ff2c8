//! Several searches on one maze, in one figure.

use super::moment::Moment;
use super::on_graph::{Ground, end_of};
use super::{Tracer, search_name};
use crate::draw::{Figure, draw_side_by_side};
use crate::error::{Error, Result, invalid};
use crate::message::{option_at, say};
use crate::model::{Look, Maze, Sample, Standing};
use crate::present::DiagramOptions;
use crate::puzzle::tr;
use crate::search::{Recording, Search};

impl<'a> Tracer<'a> {
    /// One of the mazes that stand side by side, and its caption.
    fn panel(&self, ground: &Ground, bare: &Maze, search: Search) -> Result<(String, Maze)> {
        let lang = self.lang;
        let name = search_name(search, lang);
        let trace = match self.run_among_all(search, Recording::default())? {
            Some(whole) => self.run_among_all(search, end_of(whole))?,
            None => None,
        };
        let Some(trace) = &trace else {
            return Ok((format!("{name}\n{}", self.why_unfinished(search)), bare.clone()));
        };
        let marked = ground.marked(Moment::new(trace, trace.step_count), false)?;
        let mut maze = marked.maze.ok_or_else(Self::needs_maze)?;
        // What counts here is what was touched, whether or not the search still holds it.
        for standing in &mut maze.visits.standings {
            if *standing == Standing::Forgotten {
                *standing = Standing::Closed;
            }
        }
        let expanded = trace.expanded;
        let work = if search.has_rounds() {
            tr!(lang, "{expanded} expanded in all", "各轮共扩展 {expanded} 个")
        } else {
            tr!(lang, "{expanded} expanded", "扩展 {expanded} 个")
        };
        let found = match trace.goal() {
            Some(goal) => self.presenter.extent(goal.depth as usize, goal.g),
            None => tr!(lang, "no path found", "未找到路径"),
        };
        Ok((format!("{name}\n{work}\n{found}"), maze))
    }

    /// These searches on a maze, which the options must show.
    pub fn side_by_side(&'a self, searches: &[Search], options: &DiagramOptions) -> Result<Figure> {
        let lang = self.lang;
        let ground = self.ground(None, options, true)?;
        let bare = ground.diagram.maze.as_ref().ok_or_else(Self::needs_maze)?;
        let panel = |&search| self.panel(&ground, bare, search);
        let panels = searches.iter().map(panel).collect::<Result<Vec<_>>>()?;
        let mut diagram = ground.diagram.clone();
        // No coordinates stand along these mazes.
        diagram.legend.notes.pop();
        let closed = Look { standing: Standing::Closed, ..Look::default() };
        let is_shown = |standing: &Standing| {
            panels.iter().any(|(_, maze)| maze.visits.standings.contains(standing))
        };
        let open = [Standing::Open, Standing::OpenAndClosed].into_iter().filter(is_shown);
        let is_solved = panels.iter().any(|(_, maze)| !maze.path.is_empty());
        let mut marks = self.legend_marks(Search::default(), open, is_solved);
        marks.insert(0, (Sample::Node(closed), tr!(lang, "taken from OPEN", "已从 OPEN 表取出")));
        ground.explain(&mut diagram, marks, Search::default(), None);
        if options.legend && searches.iter().any(|search| search.has_rounds()) {
            diagram.legend.notes.push(tr!(
                lang,
                "A search with rounds shows its last",
                "分轮进行的搜索画的是最后一轮"
            ));
        }
        let drawing = draw_side_by_side(&diagram, &panels);
        Ok(Figure::drawn(diagram, drawing))
    }

    pub fn needs_maze() -> Error {
        invalid!(
            "several searches are drawn only on a maze in its own layout",
            "同时比较多种搜索时只能为迷宫画图，且不能另选布局"
        )
        .remedy(say!(
            "choose from: csv, xlsx, docx, json; or draw one search at a time, as with {search}",
            "可选：csv, xlsx, docx, json；或每次画一种搜索，如 {search}",
            search = option_at("search", "astar")
        ))
        .about("search")
    }
}
