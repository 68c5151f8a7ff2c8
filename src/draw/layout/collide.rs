//! Whether lines and boxes meet.

use kurbo::{BezPath, Line, ParamCurve, PathSeg, Point, Rect, Shape, Size, Vec2};

const PIECES_PER_CURVE: u32 = 12;

/// A path as short straight pieces.
pub struct Polyline {
    pub pieces: Vec<Line>,
    bounds: Rect,
}

pub fn flattened(path: &BezPath) -> impl Iterator<Item = Line> {
    path.segments().flat_map(|segment| {
        let count = if matches!(segment, PathSeg::Line(_)) { 1 } else { PIECES_PER_CURVE };
        let at = move |step: u32| segment.eval(f64::from(step) / f64::from(count));
        (0..count).map(move |step| Line::new(at(step), at(step + 1)))
    })
}

impl Polyline {
    pub fn new(path: &BezPath) -> Self {
        Self { pieces: flattened(path).collect(), bounds: path.bounding_box() }
    }

    pub fn meets(&self, rect: Rect) -> bool {
        self.bounds.overlaps(rect) && self.pieces.iter().any(|&piece| piece_meets(piece, rect))
    }
}

pub fn length(pieces: &[Line]) -> f64 {
    pieces.iter().map(|piece| piece.length()).sum()
}

/// How far a box reaches from its centre in this direction.
pub fn reach(size: Size, way: Vec2) -> f64 {
    (way.x.abs() * size.width + way.y.abs() * size.height) / 2.0
}

pub fn piece_meets(piece: Line, rect: Rect) -> bool {
    let normal = (piece.p1 - piece.p0).turn_90();
    piece.bounding_box().overlaps(rect)
        && normal.dot(rect.center() - piece.p0).abs() <= reach(rect.size(), normal)
}

pub fn crosses(a: Line, b: Line) -> bool {
    let straddles = |a: Line, b: Line| {
        (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) < -1e-9
    };
    straddles(a, b) && straddles(b, a)
}

pub fn point_gap(piece: Line, point: Point) -> f64 {
    let along = piece.p1 - piece.p0;
    let share = ((point - piece.p0).dot(along) / along.hypot2().max(1e-12)).clamp(0.0, 1.0);
    point.distance(piece.p0 + along * share)
}

pub fn nearest_in(rect: Rect, point: Point) -> Point {
    Point::new(point.x.min(rect.x1).max(rect.x0), point.y.min(rect.y1).max(rect.y0))
}

/// The least distance between a line and a box.
pub fn gap(piece: Line, rect: Rect) -> f64 {
    if piece_meets(piece, rect) {
        return 0.0;
    }
    let ends = [piece.p0, piece.p1].map(|end| end.distance(nearest_in(rect, end)));
    let corners = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x0, rect.y1), (rect.x1, rect.y1)]
        .map(|corner| point_gap(piece, corner.into()));
    ends.into_iter().chain(corners).fold(f64::INFINITY, f64::min)
}
