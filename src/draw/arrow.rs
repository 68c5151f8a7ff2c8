//! Arrows. Their heads are shapes of their own, since office programs drop SVG markers.

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathSeg, Point, Triangle};

use super::style::ArrowStyle;
use super::text::{CAPTION, TextStyle};
use crate::model::{Diagram, Edge, Kind, Look};
use crate::shape::{Color, Item, Stroke};

const ACCURACY: f64 = 1e-3;
/// Keeps the tip off the node's outline.
const STANDOFF: f64 = 0.07;

pub fn label_style(edge: &Edge, diagram: &Diagram) -> TextStyle {
    let style = diagram.theme.arrow(edge.look);
    TextStyle { color: style.stroke.color, bold: style.bold, ..CAPTION }
}

pub fn paint(path: &BezPath, look: Look, two_way: bool, diagram: &Diagram) -> Vec<Item> {
    let ArrowStyle { stroke, double, .. } = diagram.theme.arrow(look);
    let length = 0.42 + stroke.width;
    let mut segments: Vec<_> = path.segments().collect();
    let mut heads = Vec::new();
    for has_head in [look.kind != Kind::More, two_way] {
        if has_head
            && !diagram.is_undirected
            && let Some(tip) = segments.last().map(PathSeg::end)
        {
            let base = shorten(&mut segments, length + STANDOFF).unwrap_or(tip);
            let along = (tip - base) / base.distance(tip).max(ACCURACY);
            let across = along.turn_90() * (0.15 + stroke.width * 0.7);
            // The head overlaps the shaft a little, so that no seam shows.
            let base = base - along * 0.03;
            let head = Triangle::new(tip - along * STANDOFF, base + across, base - across);
            heads.push(Item::filled(head, stroke.color));
        }
        segments = segments.iter().rev().map(PathSeg::reverse).collect();
    }
    let shaft = BezPath::from_path_segments(segments.into_iter());
    let mut items = vec![Item::line(shaft.clone(), stroke)];
    if double {
        items.push(Item::line(shaft, Stroke::solid(Color::WHITE, stroke.width * 0.38)));
    }
    items.extend(heads);
    items
}

/// Takes `length` off the end, and returns the new end.
fn shorten(segments: &mut Vec<PathSeg>, mut length: f64) -> Option<Point> {
    loop {
        let last = segments.pop()?;
        let whole = last.arclen(ACCURACY);
        if whole > length {
            let kept = last.subsegment(0.0..last.inv_arclen(whole - length, ACCURACY));
            segments.push(kept);
            return Some(kept.end());
        }
        length -= whole;
    }
}
