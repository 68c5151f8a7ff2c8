//! The frames of a search. They share one layout, so that nothing moves from one to the next.

use kurbo::{Line, Rect, Size};

use super::layout::Placed;
use super::place::place;
use super::text::{CAPTION, LABEL, NOTE, SMALL, TextStyle};
use super::{Drawing, LEGIBLE, Surround, maze, page, paint_graph};
use crate::error::Result;
use crate::model::{Diagram, Frame, Layout, OpenList, Standing, Theme};
use crate::shape::{Color, Item, Stroke, shifted};

const ROW: f64 = 1.3;
const PADDING: f64 = 0.5;
const COLUMN_GAP: f64 = 0.6;
/// Between the graph and OPEN.
const GAP: f64 = 1.2;
const NARROWEST_LIST: f64 = 6.5;
/// Under the title, one line tells the step and one the result.
const SUBTITLE_LINES: f64 = 2.0;
const NARROWEST_HEADING: f64 = 30.0;

/// The columns of OPEN, and the room that it has at its longest.
struct Panel {
    widths: Vec<f64>,
    size: Size,
}

impl Panel {
    fn new(largest: &OpenList) -> Self {
        let widest = |column: usize| CAPTION.widest(largest.rows.iter().map(|row| &row[column]));
        let mut widths: Vec<_> = (0..largest.rows[0].len()).map(widest).collect();
        let needed =
            widths.iter().map(|width| width + COLUMN_GAP).sum::<f64>() - COLUMN_GAP + 2.0 * PADDING;
        widths[0] += (NARROWEST_LIST - needed).max(0.0);
        let size = Size::new(needed.max(NARROWEST_LIST), Self::height(largest));
        Self { widths, size }
    }

    fn height(list: &OpenList) -> f64 {
        (1 + list.rows.len() + usize::from(!list.footer.is_empty())) as f64 * ROW + PADDING
    }

    fn paint(&self, list: &OpenList, theme: Theme) -> Vec<Item> {
        let width = self.size.width;
        let style = theme.node(Standing::Open.into());
        let middle = |row: usize| (row as f64 + 0.5) * ROW + PADDING / 2.0;
        let across = |text: &str, row: usize, style: TextStyle| {
            style.fitted(text, width - 2.0 * PADDING).centred(text, (width / 2.0, middle(row)))
        };
        let frame = Rect::new(0.0, 0.0, width, Self::height(list)).to_rounded_rect(0.3);
        let under_header = middle(1) + ROW / 2.0;
        let rule = Line::new((PADDING, under_header), (width - PADDING, under_header));
        let mut items = vec![
            Item::shape(frame, style.fill, style.outline),
            across(&list.title, 0, CAPTION.bold()),
            Item::line(rule, Stroke::solid(Color::PLAIN, 0.04)),
        ];
        for (cells, row) in list.rows.iter().zip(1..) {
            let mut left = PADDING;
            for (column, (text, &room)) in cells.iter().zip(&self.widths).enumerate() {
                let style = if row == 1 { NOTE } else { CAPTION }.fitted(text, room);
                items.push(match column {
                    0 => style.starting(text, (left, middle(row))),
                    _ => style.centred(text, (left + room / 2.0, middle(row))),
                });
                left += room + COLUMN_GAP;
            }
        }
        if !list.footer.is_empty() {
            items.push(across(&list.footer, list.rows.len() + 1, CAPTION));
        }
        items
    }
}

/// The title, and under it lines that shrink where they are wider than `room`.
fn heading(diagram: &Diagram, width: f64, room: f64) -> Vec<Item> {
    let title = page::heading(&diagram.title, "");
    let mut items = shifted(title.items, ((width - title.size.width) / 2.0, 0.0));
    for (line, index) in diagram.subtitle.lines().zip(0..) {
        let y = title.size.height + (f64::from(index) + 0.5) * ROW;
        items.push(LABEL.fitted(line, room).centred(line, (width / 2.0, y)));
    }
    items
}

/// The part of the plan's layout that a frame shows.
fn shown(frame: &Frame, plan: &Diagram, whole: &Placed) -> Placed {
    let route = |(&at, (from, ..)): (&usize, (usize, _, _))| {
        let is_turned = frame.nodes[from] != plan.graph.raw_edges()[at].source().index();
        whole.routes[at].clone().reversed_if(is_turned)
    };
    Placed {
        size: whole.size,
        nodes: frame.nodes.iter().map(|&at| whole.nodes[at]).collect(),
        routes: frame.edges.iter().zip(frame.diagram.links()).map(route).collect(),
        backdrop: whole.backdrop.clone(),
        ..Placed::default()
    }
}

/// A page for each frame. `plan` has the legend, and every node of any frame at its largest.
/// `largest` is as long and as wide as OPEN may be. Without it, a page has no heading and no OPEN.
pub(crate) fn draw_steps(
    plan: &Diagram,
    largest: Option<&OpenList>,
    frames: &[Frame],
) -> Result<Vec<Drawing>> {
    let panel = largest.map(Panel::new);
    let mut surround = Surround::new(plan);
    surround.heading = Default::default();
    if panel.is_some() {
        let title = page::heading(&plan.title, "").size;
        surround.heading.size =
            Size::new(title.width.max(NARROWEST_HEADING), title.height + SUBTITLE_LINES * ROW);
    }
    // The layout that it has without OPEN is the one that the reader knows, if it stays legible.
    let mut placed =
        if plan.maze.is_none() { place(&surround, plan.layout)? } else { Placed::default() };
    if let Some(panel) = &panel {
        surround.aside = panel.size + Size::new(GAP, 0.0);
        let is_fixed = plan.maze.is_some() || placed.layout == Layout::Grid;
        if !is_fixed && surround.label_points(placed.size) * SMALL < LEGIBLE {
            placed = place(&surround, plan.layout)?;
        }
    }
    surround.explain(placed.layout);
    let page = |frame: &Frame| {
        let (size, mut body) = match &frame.diagram.maze {
            Some(maze) => maze::paint(&frame.diagram, maze, surround.room_at(maze::POINTS)),
            None => paint_graph(&frame.diagram, &shown(frame, plan, &placed)),
        };
        if let Some(panel) = &panel {
            body.push(
                shifted(panel.paint(&frame.open, plan.theme), (size.width + GAP, 0.0)).into(),
            );
            let room = surround.arrange(size).size.width - 2.0 * PADDING;
            surround.heading.items = heading(&frame.diagram, surround.heading.size.width, room);
        }
        surround.finish((size, body))
    };
    Ok(frames.iter().map(page).collect())
}
