//! States as pictures: a path move by move, and a start beside its goal.

use super::{Report, Words, untitled};
use crate::draw::{Figure, LEGIBLE};
use crate::error::{Result, invalid};
use crate::model::{Diagram, Direction, Edge, Node, Page};
use crate::present::{DiagramOptions, Presenter, diagram};
use crate::puzzle::{Action, Moves, State, tr};

/// No longer path is legible on a page.
const MOST_FRAMES: usize = 80;

/// The cheapest move from one state of a path to the next, with its cost.
pub(super) fn move_between(presenter: &Presenter, pair: &[&State]) -> Result<(Action, u64)> {
    let mut moves = Moves::default();
    presenter.graph.options.moves(presenter.puzzle, pair[0], &mut moves)?;
    let targets = moves.states.chunks(pair[0].len()).enumerate();
    let all =
        targets.filter(|(_, to)| *to == pair[1]).map(|(at, _)| (moves.actions[at], moves.cost(at)));
    all.min_by_key(|&(_, cost)| cost)
        .ok_or_else(|| invalid!("the puzzle's moves have changed", "问题的算符前后不一致"))
}

fn frame(presenter: &Presenter, state: &State, caption: String) -> Result<Node> {
    let status = presenter.status(state)?;
    let mut node = Node { caption, ..diagram::node(presenter, state, status, true) };
    if presenter.has_boards() {
        // The board shows the state, so the caption takes its label's place.
        node.label = std::mem::take(&mut node.caption);
    }
    Ok(node)
}

/// In as few rows as are legible across an upright page, since a tall figure leaves gaps.
fn legible(presenter: &Presenter, frames: &[Node]) -> Result<Option<Figure>> {
    for page in [Page::Slide, Page::A4Landscape, Page::A4] {
        let options = DiagramOptions { pictures: true, page, ..untitled() };
        let mut diagram =
            Diagram { is_storyboard: true, ..diagram::blank_diagram(presenter, &options) };
        frames.iter().for_each(|frame| _ = diagram.graph.add_node(frame.clone()));
        let mut figure = Figure::from(diagram);
        let drawing = figure.drawing()?;
        let share = Page::A4.size().width / (drawing.size.width * drawing.print_scale());
        let is_narrow = page == Page::A4 || drawing.small_text_on_paper() * share >= LEGIBLE;
        if is_narrow && drawing.small_text_on_page() >= LEGIBLE {
            figure.diagram.page = Page::A4;
            return Ok(Some(figure));
        }
    }
    Ok(None)
}

impl Report<'_> {
    /// Adds nothing where states have no picture, or the page has no room.
    pub(super) fn storyboard(&mut self, caption: Words, path: &[&State]) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        let has_pictures = !presenter.is_given_graph() && presenter.puzzle.art().walls().is_none();
        if !has_pictures || !(2..=MOST_FRAMES).contains(&path.len()) {
            return Ok(());
        }
        let mut frames = vec![frame(presenter, path[0], tr!(lang, "start", "初始状态"))?];
        frames[0].look.is_start = true;
        for pair in path.windows(2) {
            let (action, cost) = move_between(presenter, pair)?;
            let words = if presenter.has_boards() {
                presenter.puzzle.move_label(pair[0], action, lang)
            } else {
                presenter.puzzle.move_description(pair[0], action, lang)
            };
            frames.push(frame(presenter, pair[1], presenter.with_cost_in_words(words, cost))?);
        }
        if let Some(figure) = legible(presenter, &frames)? {
            self.figure("storyboard", caption, None, figure);
        }
        Ok(())
    }

    pub(super) fn boards(&mut self, goal: &State) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        let options = DiagramOptions { pictures: true, direction: Direction::Right, ..untitled() };
        let mut diagram = diagram::blank_diagram(presenter, &options);
        let start = frame(presenter, presenter.start(), tr!(lang, "start", "初始状态"))?;
        let goal = Node { level: 1, ..frame(presenter, goal, tr!(lang, "goal", "目标状态"))? };
        let [start, goal] = [start, goal].map(|node| diagram.graph.add_node(node));
        diagram.graph.add_edge(start, goal, Edge::default());
        self.figure(
            "boards",
            ["The start and the goal", "初始状态和目标状态"],
            None,
            diagram.into(),
        );
        Ok(())
    }
}
