//! Whether lines and boxes meet.

use kurbo::{BezPath, Line, ParamCurve, PathSeg, Rect, Shape};

const PIECES_PER_CURVE: u32 = 12;

/// A path as short straight pieces.
pub struct Polyline {
    pub pieces: Vec<Line>,
    bounds: Rect,
}

impl Polyline {
    pub fn new(path: &BezPath) -> Self {
        let pieces = path.segments().flat_map(|segment| {
            let count = if matches!(segment, PathSeg::Line(_)) {
                1
            } else {
                PIECES_PER_CURVE
            };
            let at = move |step: u32| segment.eval(f64::from(step) / f64::from(count));
            (0..count).map(move |step| Line::new(at(step), at(step + 1)))
        });
        Self {
            pieces: pieces.collect(),
            bounds: path.bounding_box(),
        }
    }

    pub fn meets(&self, rect: Rect) -> bool {
        self.bounds.overlaps(rect) && self.pieces.iter().any(|&piece| piece_meets(piece, rect))
    }
}

fn piece_meets(piece: Line, rect: Rect) -> bool {
    let along = piece.p1 - piece.p0;
    // The line misses the box if it passes its centre by more than the box reaches.
    let reach = (along.y.abs() * rect.width() + along.x.abs() * rect.height()) / 2.0;
    piece.bounding_box().overlaps(rect) && along.cross(rect.center() - piece.p0).abs() <= reach
}
