//! The page that a figure is meant for, and the places of its heading, body and legend.

use kurbo::{Affine, Size};

use super::text::{LABEL, LINE, NOTE};
use super::{Body, Drawing, Element, Group, finished, legend};
use crate::model::{Diagram, Layout, Legend, Page};
use crate::shape::{Scene, shifted};

/// The size of a state's label, in points, where the page has room.
pub const FULL_SIZE: f64 = 12.0;
const MARGIN: f64 = 0.5;
const SPACING: f64 = 0.8;
const TITLE: f64 = 1.25;
const WIDEST_HEADING: f64 = 46.0;
const LEGEND_BESIDE: f64 = 15.0;

impl Page {
    pub(crate) fn centimetres(self) -> [u32; 2] {
        match self {
            Self::A4 => [15, 22],
            Self::A4Landscape => [24, 15],
            Self::Slide => [31, 16],
        }
    }

    /// In points.
    pub(crate) fn size(self) -> Size {
        let [width, height] =
            self.centimetres().map(|length| (f64::from(length) * 720.0 / 2.54).round() / 10.0);
        Size::new(width, height)
    }

    /// The size in points of a state's label, once a figure of this size is scaled to fit the page.
    pub(crate) fn label_points(self, figure: Size) -> f64 {
        (self.size().width / figure.width).min(self.size().height / figure.height)
    }
}

/// The title and the line under it, with their corner at the origin.
pub fn heading(title: &str, subtitle: &str) -> Scene {
    let (mut size, mut items) = (Size::ZERO, Vec::new());
    for (text, style) in [(title, LABEL.sized(TITLE).bold()), (subtitle, NOTE)] {
        for line in style.wrap(text, WIDEST_HEADING) {
            let height = style.size * LINE + 0.2;
            size.width = size.width.max(style.width(&line));
            items.push(style.centred(line, (0.0, size.height + height / 2.0)));
            size.height += height;
        }
    }
    Scene::of(size, shifted(items, (size.width / 2.0, 0.0)))
}

/// A figure's whole size, its legend, and the corners of its body and its legend.
pub struct Arrangement {
    pub size: Size,
    legend: Scene,
    body_corner: (f64, f64),
    legend_corner: (f64, f64),
}

/// The heading and the legend that a figure's body must share the page with.
pub struct Surround<'a> {
    pub diagram: &'a Diagram,
    pub heading: Scene,
    legend: Legend,
    /// The room that is kept at the right of the body.
    pub aside: Size,
}

impl<'a> Surround<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let heading = heading(&diagram.title, &diagram.subtitle);
        Self { diagram, heading, legend: diagram.legend.clone(), aside: Size::ZERO }
    }

    /// Tells a grid's layers apart, in a legend that has notes. Returns whether a note was added.
    pub fn explain(&mut self, layout: Layout) -> bool {
        let notes = &mut self.legend.notes;
        let count = notes.len();
        let note = self.diagram.axes.as_ref().and_then(|axes| axes.note.clone());
        notes.extend(
            note.filter(|note| layout == Layout::Grid && count > 0 && !notes.contains(note)),
        );
        notes.len() > count
    }

    fn legend(&self, width: f64) -> Scene {
        legend::paint(&self.legend, width, self.diagram)
    }

    /// Puts the legend below a body of this size, or beside it where that gives larger text.
    pub fn arrange(&self, body: Size) -> Arrangement {
        let body = Size::new(body.width + self.aside.width, body.height.max(self.aside.height));
        let (page, heading) = (self.diagram.page, self.heading.size);
        let spaced = |length: f64| if length > 0.0 { length + SPACING } else { 0.0 };
        let top = MARGIN + spaced(heading.height);
        let whole = |width: f64, height| {
            Size::new(width.max(heading.width) + 2.0 * MARGIN, top + height + MARGIN)
        };

        let page_wide = body.height * page.size().width / page.size().height;
        let legend = self.legend(body.width.max(page_wide.min(56.0)).max(32.0));
        let Size { width, height } = legend.size;
        let size = whole(body.width.max(width), body.height + spaced(height));
        let body_corner = ((size.width - body.width) / 2.0, top);
        let legend_corner = ((size.width - width) / 2.0, top + body.height + SPACING);
        let below = Arrangement { size, legend, body_corner, legend_corner };

        let legend = self.legend(LEGEND_BESIDE);
        let width = body.width + spaced(legend.size.width);
        let height = body.height.max(legend.size.height);
        let size = whole(width, height);
        let left = (size.width - width) / 2.0;
        let legend_corner =
            (left + body.width + SPACING, top + (height - legend.size.height) / 2.0);
        let beside = Arrangement { size, legend, body_corner: (left, top), legend_corner };

        let points = |size| page.label_points(size).min(FULL_SIZE);
        if points(beside.size) > points(below.size) * 1.02 { beside } else { below }
    }

    /// The points of a state's label, for a body of this size.
    pub fn label_points(&self, body: Size) -> f64 {
        self.diagram.page.label_points(self.arrange(body).size)
    }

    /// The size that is left for the body, with the legend below it or, on a wide page, beside it.
    pub fn room_at(&self, points: f64) -> Size {
        let page = self.diagram.page.size() / points;
        let is_wide = page.width > page.height;
        let legend = self.legend(if is_wide { LEGEND_BESIDE } else { page.width - 1.0 }).size;
        let taken = if is_wide && legend.width > 0.0 {
            Size::new(legend.width + SPACING, 0.0)
        } else {
            Size::new(0.0, legend.height + SPACING)
        };
        let around = Size::new(2.2 + self.aside.width, self.heading.size.height + 3.0);
        (page - taken - around).max(Size::new(12.0, 12.0))
    }

    /// Puts the parts together.
    pub fn finish(&self, (size, body): Body) -> Drawing {
        let Diagram { ref title, theme, page, layout, .. } = *self.diagram;
        let Arrangement { size, legend, body_corner, legend_corner } = self.arrange(size);
        let place = |corner, mut group: Group| {
            let affine = Affine::translate(corner).then_scale(FULL_SIZE);
            if let Element::Maze(cells) = &mut group.part {
                *cells = affine.transform_rect_bbox(*cells);
            }
            Group { items: finished(group.items, affine, theme), ..group }
        };
        let heading_corner = ((size.width - self.heading.size.width) / 2.0, MARGIN);
        let mut groups = vec![place(heading_corner, self.heading.items.clone().into())];
        groups.extend(body.into_iter().map(|group| place(body_corner, group)));
        groups.push(place(legend_corner, legend.items.into()));
        groups.retain(|group| !group.items.is_empty());
        Drawing {
            title: title.clone(),
            size: size * FULL_SIZE,
            groups,
            largest_scale: if self.diagram.is_storyboard { 1.5 } else { 1.0 },
            page,
            layout: if matches!(layout, Layout::Map | Layout::Chart) {
                layout
            } else {
                Layout::Levels
            },
            is_clean: true,
            centres: Vec::new(),
            later_pages: Vec::new(),
        }
    }
}
