//! Turns a diagram into placed shapes, which the writers of SVG, PNG, PDF and TikZ all draw alike.
//!
//! Text is measured with the fonts inside the program, so a figure is the same on every machine.
//! While it is placed, one unit is the size of a state's label.

mod arrow;
mod board;
mod chart;
mod figure;
mod heatmap;
mod layout;
mod legend;
mod line_chart;
mod map;
mod maze;

mod node;
mod page;
mod place;
mod side_by_side;
mod steps;
mod storyboard;
mod stress;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod visits;

use kurbo::{Affine, Point, Rect, Size};

pub(crate) use figure::Figure;
pub(crate) use heatmap::draw_heatmap;
use layout::Placed;
pub(crate) use line_chart::draw_line_chart;
pub(crate) use map::map_colour;
use page::{FULL_SIZE, Surround};
pub(crate) use side_by_side::draw_side_by_side;
pub(crate) use steps::draw_steps;
pub(crate) use stress::bounds;
#[cfg(feature = "render")]
pub(crate) use text::shipped_fonts;
pub(crate) use text::{LABEL, SMALL, is_wide};

use crate::error::Result;
use crate::model::{Diagram, Layout, Page, Theme};
use crate::shape::{Color, Item, Scene};

/// The smallest text that is still read with ease on paper, in points.
pub(crate) const LEGIBLE: f64 = 6.0;

/// What a group of items stands for: a node or an edge of the diagram, by index, or something else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Node(usize),
    Edge(usize),
    /// A maze, whose cells fill this rectangle.
    Maze(Rect),
    Other,
}

pub(crate) struct Group {
    pub part: Element,
    pub tooltip: String,
    pub items: Vec<Item>,
}

/// What stands between a figure's heading and its legend, with its corner at the origin.
type Body = (Size, Vec<Group>);

/// A finished figure. A state's label is `FULL_SIZE` units high.
pub(crate) struct Drawing {
    pub title: String,
    pub size: Size,
    pub groups: Vec<Group>,
    /// How far the figure may grow to fill the page.
    largest_scale: f64,
    pub page: Page,
    /// The one that was taken.
    pub layout: Layout,
    /// Whether nothing overlaps, piles up or may be misread.
    pub is_clean: bool,
    /// Each node's centre, in sizes of a state's label.
    pub centres: Vec<Point>,
    /// Only a PDF shows them.
    pub later_pages: Vec<Drawing>,
}

impl Drawing {
    /// The size in points of the smallest text, once the figure is scaled to fit the page.
    pub fn small_text_on_page(&self) -> f64 {
        self.page.label_points(self.size / FULL_SIZE) * SMALL
    }

    /// The same, as the figure is really printed.
    pub fn small_text_on_paper(&self) -> f64 {
        self.print_scale() * FULL_SIZE * SMALL
    }

    /// Points for each unit. The figure shrinks to fit the page, but never past legibility.
    pub fn print_scale(&self) -> f64 {
        (self.small_text_on_page().max(LEGIBLE) / SMALL / FULL_SIZE).min(self.largest_scale)
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.items().flat_map(|item| match item {
            Item::TextLine(words) => words.text.chars(),
            Item::Path { .. } => "".chars(),
        })
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flat_map(|group| &group.items)
    }
}

impl Element {
    fn group(self, items: Vec<Item>) -> Group {
        Group { part: self, tooltip: String::new(), items }
    }
}

impl From<Vec<Item>> for Group {
    fn from(items: Vec<Item>) -> Self {
        Element::Other.group(items)
    }
}

fn finished(items: Vec<Item>, affine: Affine, theme: Theme) -> Vec<Item> {
    let items = items.into_iter().map(|item| item.transformed(affine));
    items.map(|item| if theme == Theme::Print { item.into_grey() } else { item }).collect()
}

/// A scene alone, at the scale of a drawing.
pub(crate) fn draw_scene(scene: &Scene, theme: Theme) -> Scene {
    Scene::of(
        scene.size * FULL_SIZE,
        finished(node::backed(scene), Affine::scale(FULL_SIZE), theme),
    )
}

/// A figure that is no graph, and has no legend.
fn draw_plot(title: &str, note: &str, theme: Theme, size: Size, items: Vec<Item>) -> Drawing {
    let subtitle = text::NOTE.wrap(note, size.width.max(26.0)).join("\n");
    let diagram = Diagram { title: title.to_owned(), subtitle, theme, ..Diagram::default() };
    Surround::new(&diagram).finish((size, vec![items.into()]))
}

pub(crate) fn draw(diagram: &Diagram) -> Result<Drawing> {
    let mut surround = Surround::new(diagram);
    if let Some(maze) = &diagram.maze {
        return Ok(surround.finish(maze::paint(diagram, maze, surround.room_at(maze::POINTS))));
    } else if let Some(shades) = &diagram.shades {
        let (body, centres) = map::paint(diagram, shades, surround.room_at(10.5));
        return Ok(Drawing { centres, ..surround.finish(body) });
    } else if diagram.layout == Layout::Chart {
        return Ok(surround.finish(chart::paint(&diagram.panels, surround.room_at(10.5))));
    } else if diagram.is_storyboard {
        return Ok(surround.finish(storyboard::paint(&surround)));
    }
    // A grid's note takes room, so a grid that was not asked for is placed a second time.
    surround.explain(diagram.layout);
    let mut placed = place::place(&surround, diagram.layout)?;
    if surround.explain(placed.layout) {
        placed = place::place(&surround, placed.layout)?;
    }
    Ok(Drawing {
        layout: placed.layout,
        is_clean: placed.is_clean(),
        centres: placed.centres(),
        ..surround.finish(paint_graph(diagram, &placed))
    })
}

fn paint_graph(diagram: &Diagram, placed: &Placed) -> Body {
    let mut groups = vec![placed.backdrop.0.clone().into()];
    let mut edges: Vec<_> = diagram.graph.edge_weights().zip(&placed.routes).enumerate().collect();
    // Where arrows cross, the more important one lies on top.
    edges.sort_by_key(|(_, (edge, _))| edge.look.emphasis);
    for (index, (edge, layout::Route { path, label })) in edges {
        let mut items = arrow::paint(path, edge.look, edge.two_way, diagram);
        if label.area() > 0.0 && layout::collide::Polyline::new(path).meets(*label) {
            items.push(Item::filled(label.inflate(0.1, 0.0).to_rounded_rect(0.2), Color::WHITE));
        }
        items.extend(arrow::label_style(edge, diagram).lines(&edge.label, label.center()));
        groups.push(Element::Edge(index).group(items));
    }
    for (index, node) in diagram.graph.node_weights().enumerate() {
        groups.push(node::paint(index, node, placed.nodes[index], diagram.theme));
    }
    (placed.size, groups)
}
