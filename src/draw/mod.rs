//! Turns a diagram into placed shapes. While it is placed, one unit is the size of a state's label.

mod arrow;
mod figure;
mod heatmap;
mod layout;
mod legend;
mod measure;
mod node;
mod page;
mod storyboard;
mod style;
#[cfg(test)]
mod tests;

use kurbo::{Affine, Point, Size};
use petgraph::visit::EdgeRef;

pub(crate) use figure::Figure;
pub(crate) use heatmap::draw_heatmap;
use layout::{Layout, Link, Problem};
pub(crate) use measure::{is_wide, shipped_fonts, wrap};
use node::LabelSide;
use page::{Arrangement, FULL_SIZE};
pub(crate) use style::SMALL;

use crate::error::Result;
use crate::model::{Diagram, Direction, Emphasis, Kind, Theme};
use crate::shape::{Item, Scene};

/// The smallest text that is still read with ease on paper, in points.
pub(crate) const LEGIBLE: f64 = 6.0;

/// What a group of items stands for: a node or an edge of the diagram, by index, or neither.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Node(usize),
    Edge(usize),
    Other,
}

pub(crate) struct Group {
    pub part: Part,
    pub tooltip: String,
    pub items: Vec<Item>,
}

/// A finished figure. A state's label is `FULL_SIZE` units high.
pub(crate) struct Drawing {
    pub title: String,
    pub size: Size,
    pub groups: Vec<Group>,
    /// How far the figure may grow to fill the page.
    largest_scale: f64,
}

impl Drawing {
    /// Puts together parts whose corners are at the origin.
    fn compose(
        title: &str,
        theme: Theme,
        places: &Arrangement,
        heading: Scene,
        body: Vec<Group>,
        legend: Scene,
    ) -> Self {
        let place = |corner: Point, mut group: Group| {
            let affine = Affine::translate(corner.to_vec2()).then_scale(FULL_SIZE);
            let items = group.items.into_iter().map(|item| item.transformed(affine));
            group.items = items
                .map(|item| {
                    if theme == Theme::Print {
                        item.into_grey()
                    } else {
                        item
                    }
                })
                .collect();
            group
        };
        let mut groups = vec![place(places.heading, Group::other(heading.items))];
        groups.extend(body.into_iter().map(|group| place(places.body, group)));
        groups.push(place(places.legend, Group::other(legend.items)));
        groups.retain(|group| !group.items.is_empty());
        Self {
            title: title.to_owned(),
            size: places.size * FULL_SIZE,
            groups,
            largest_scale: 1.0,
        }
    }

    /// The size in points of the smallest text, once the figure is scaled to fit the page.
    pub fn small_text_on_page(&self) -> f64 {
        page::label_points(self.size / FULL_SIZE) * SMALL
    }

    /// Points for each unit. The figure shrinks to fit the page, but never past legibility.
    pub fn print_scale(&self) -> f64 {
        (self.small_text_on_page().max(LEGIBLE) / SMALL / FULL_SIZE).min(self.largest_scale)
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.items().flat_map(|item| match item {
            Item::Words(words) => words.text.chars(),
            Item::Path { .. } => "".chars(),
        })
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flat_map(|group| &group.items)
    }
}

impl Group {
    fn other(items: Vec<Item>) -> Self {
        Self {
            part: Part::Other,
            tooltip: String::new(),
            items,
        }
    }
}

/// A scene alone, at the scale of a drawing.
pub(crate) fn draw_scene(scene: &Scene, theme: Theme) -> Scene {
    let items = node::scene_items(scene, Point::ZERO, theme)
        .map(|item| item.transformed(Affine::scale(FULL_SIZE)));
    Scene {
        size: scene.size * FULL_SIZE,
        items: items.collect(),
    }
}

/// The heading and the legends that a figure's body must share the page with.
struct Surround<'a> {
    diagram: &'a Diagram,
    heading: Scene,
}

impl<'a> Surround<'a> {
    fn new(diagram: &'a Diagram) -> Self {
        Self {
            diagram,
            heading: page::heading(&diagram.title, &diagram.subtitle),
        }
    }

    /// Puts the legend below a body of this size, or beside it where that gives larger text.
    fn arrange(&self, body: Size) -> (Arrangement, Scene) {
        let option = |width, beside| {
            let legend = legend::paint(&self.diagram.legend, width, self.diagram.theme);
            (
                page::arrange(self.heading.size, body, legend.size, beside),
                legend,
            )
        };
        let page_wide = body.height * page::PAGE.width / page::PAGE.height;
        let (below, beside) = (
            option(body.width.max(page_wide.min(56.0)).max(32.0), false),
            option(15.0, true),
        );
        let points = |places: &Arrangement| page::label_points(places.size).min(FULL_SIZE);
        if points(&beside.0) > points(&below.0) * 1.02 {
            beside
        } else {
            below
        }
    }

    fn label_points(&self, body: Size) -> f64 {
        page::label_points(self.arrange(body).0.size)
    }

    fn finish(self, size: Size, body: Vec<Group>) -> Drawing {
        let (places, legend) = self.arrange(size);
        Drawing::compose(
            &self.diagram.title,
            self.diagram.theme,
            &places,
            self.heading,
            body,
            legend,
        )
    }
}

fn place(diagram: &Diagram, surround: &Surround) -> Result<Layout> {
    let graph = &diagram.graph;
    let link = |edge: petgraph::graph::EdgeReference<crate::model::Edge>| {
        let weight = edge.weight();
        Link {
            from: edge.source().index(),
            to: edge.target().index(),
            two_way: weight.two_way,
            label: measure::block(&weight.label, SMALL, diagram.theme.arrow(weight.look).bold),
            is_marked: weight.look.emphasis == Emphasis::Marked,
        }
    };
    let problem = Problem {
        sizes: graph
            .node_weights()
            .map(|node| node::size(node, LabelSide::Auto))
            .collect(),
        may_stack: graph
            .node_weights()
            .map(|node| matches!(node.look.kind, Kind::Unsafe | Kind::Faded))
            .collect(),
        links: graph.edge_references().map(link).collect(),
    };
    layout::layout(problem, diagram.direction == Direction::Right, &|body| {
        surround.label_points(body)
    })
}

pub(crate) fn draw(diagram: &Diagram) -> Result<Drawing> {
    let surround = Surround::new(diagram);
    if diagram.is_storyboard {
        let (size, frames) = storyboard::paint(diagram, &|body| surround.label_points(body));
        return Ok(Drawing {
            largest_scale: 1.5,
            ..surround.finish(size, frames)
        });
    }
    let layout = place(diagram, &surround)?;
    let (graph, theme) = (&diagram.graph, diagram.theme);
    let mut edges: Vec<_> = graph
        .edge_weights()
        .zip(&layout.routes)
        .enumerate()
        .collect();
    // Where arrows cross, the more important one lies on top.
    edges.sort_by_key(|(_, (edge, _))| edge.look.emphasis);
    let edges = edges.into_iter().map(|(index, (edge, route))| {
        let mut items = arrow::paint(&route.path, edge.look, edge.two_way, theme);
        let style = theme.arrow(edge.look);
        items.extend(node::lines(
            &edge.label,
            route.label.center(),
            style.text,
            style.bold,
        ));
        Group {
            part: Part::Edge(index),
            tooltip: String::new(),
            items,
        }
    });
    let nodes =
        graph
            .node_weights()
            .zip(&layout.nodes)
            .enumerate()
            .map(|(index, (node, &rect))| {
                let items = node::paint(node, rect, LabelSide::Auto, theme);
                Group {
                    part: Part::Node(index),
                    tooltip: node.tooltip.clone(),
                    items,
                }
            });
    Ok(surround.finish(layout.size, edges.chain(nodes).collect()))
}
