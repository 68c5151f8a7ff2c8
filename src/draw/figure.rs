//! A figure that is laid out at most once, however many formats it is written in.

use std::cell::OnceCell;

use super::layout::LayoutGraph;
use super::{Drawing, LEGIBLE, SMALL, Surround, draw};
use crate::error::{Error, Result};
use crate::message::{Message, say};
use crate::model::Diagram;

pub(crate) struct Figure {
    /// Empty where the figure is no graph.
    pub diagram: Diagram,
    drawing: OnceCell<Result<Drawing>>,
}

impl From<Diagram> for Figure {
    fn from(diagram: Diagram) -> Self {
        Self { diagram, drawing: OnceCell::new() }
    }
}

impl From<Drawing> for Figure {
    fn from(drawing: Drawing) -> Self {
        Self::drawn(Diagram::default(), drawing)
    }
}

impl Figure {
    /// One that its diagram alone does not settle.
    pub fn drawn(diagram: Diagram, drawing: Drawing) -> Self {
        Self { diagram, drawing: Ok(drawing).into() }
    }

    pub fn drawing(&self) -> Result<&Drawing> {
        self.drawing.get_or_init(|| draw(&self.diagram)).as_ref().map_err(Error::clone)
    }

    /// False where its nodes and labels alone would overfill the page at this size of text.
    pub fn may_fit(&self, points: f64) -> bool {
        self.diagram.is_storyboard
            || LayoutGraph::new(&Surround::new(&self.diagram)).least_area()
                < 1.2 * (self.diagram.page.size() * (SMALL / points)).area()
    }

    pub fn is_legible(&self) -> bool {
        self.may_fit(LEGIBLE) && self.drawing().is_ok() && self.illegibility().is_none()
    }

    /// What to tell the user, if the figure has been laid out and is too large for a page.
    pub fn illegibility(&self) -> Option<Message> {
        let points = self.drawing.get()?.as_ref().ok()?.small_text_on_page();
        let [width, height] = self.diagram.page.centimetres();
        let shown = (points * 10.0).floor().max(1.0) / 10.0;
        let warning = say!(
            "on a {width} × {height} cm page this figure's labels are {shown} pt, under the {LEGIBLE} pt that can be read",
            "在 {width} × {height} cm 的版面上，图中文字只有 {shown} 磅，小于能看清的 {LEGIBLE} 磅"
        );
        (points < LEGIBLE).then_some(warning)
    }
}
