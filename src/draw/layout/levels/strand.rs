//! What every way of routing the gap between two rows is given, and gives back.

use kurbo::{BezPath, Point, Rect, Size};

use super::Route;

/// What a row holds, with its centre line at y = 0.
#[derive(Default)]
pub struct Row {
    /// Each box, and the cell whose body it is.
    pub boxes: Vec<(Rect, Option<usize>)>,
    pub top: f64,
    pub bottom: f64,
}

impl Row {
    pub fn add(&mut self, rect: Rect, cell: Option<usize>) {
        (self.top, self.bottom) = (self.top.min(rect.y0), self.bottom.max(rect.y1));
        self.boxes.push((rect, cell));
    }
}

/// A segment of an arrow. Each end is given relative to its own row's centre line.
pub struct Strand {
    pub cells: [usize; 2],
    pub from: Point,
    pub to: Point,
    pub label: Size,
    /// Whether it joins two nodes, and so need not leave and arrive vertically.
    pub may_slant: bool,
}

/// Routes run downwards, with the upper row's centre line at y = 0.
pub struct Gap {
    pub distance: f64,
    pub routes: Vec<Route>,
    pub blemishes: f64,
}

/// Goes straight down to `leave`, and curves over to come straight down on `to` from `arrive`.
pub fn swerve(from: Point, leave: f64, arrive: f64, to: Point) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(from);
    if leave > from.y {
        path.line_to((from.x, leave));
    }
    let middle = (leave + arrive) / 2.0;
    path.curve_to((from.x, middle), (to.x, middle), (to.x, arrive));
    if to.y > arrive {
        path.line_to(to);
    }
    path
}
