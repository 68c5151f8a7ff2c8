//! A large graph as dots, coloured by their distance to a goal.

use kurbo::{Affine, BezPath, Circle, Line, Point, Rect, Size};
use rustc_hash::FxHashSet;

use super::Body;
use super::stress::{Stress, bounds, upright};
use super::style::mix;
use super::text::{CAPTION, NOTE};
use crate::model::{Diagram, Sample, Shades, Theme};
use crate::shape::{Color, Item, Stroke, joined, polyline};

/// Near the goal first. The lightness falls steadily, so it prints in grey, and blue is left to the path.
const STOPS: [u32; 7] = [0xf6d746, 0xfca50a, 0xf37819, 0xdd513a, 0xbc3754, 0x8c2369, 0x4f1040];
const SHADES: usize = 32;
const NO_WAY: Color = Color(0xb8bfc6);
/// With more, the lines would lie hidden under the dots.
const MOST_LINES: usize = 60_000;
const BAR: Size = Size::new(20.0, 0.9);
const BELOW_GRAPH: f64 = 4.8;

fn shade(index: usize) -> Color {
    let place = index as f64 / (SHADES - 1) as f64 * (STOPS.len() - 1) as f64;
    let [low, high] = [place.floor(), place.ceil()].map(|stop| Color(STOPS[stop as usize]));
    mix(low, high, place.fract())
}

fn shade_index(share: f64) -> usize {
    (share * (SHADES - 1) as f64).round() as usize
}

pub(crate) fn map_colour(share: Option<f64>) -> Color {
    share.map(shade_index).map_or(NO_WAY, shade)
}

/// A stroke with round joins makes a dot of the least path, at a fifth of a circle's bytes.
fn dots(points: &[Point]) -> BezPath {
    let mut outline = BezPath::new();
    for &point in points {
        outline.move_to(point);
        outline.line_to(point + (0.004, 0.0));
        outline.close_path();
    }
    outline
}

/// The marks of the start, a goal and the path, which the legend shows too.
pub(super) fn mark(sample: Sample, at: Point, theme: Theme) -> Vec<Item> {
    let path = theme.marked_path();
    let disc = |radius, fill: Color, outline| {
        Item::shape(Circle::new(at, radius), fill, Stroke::solid(outline, 0.13))
    };
    match sample {
        Sample::Node(look) if look.is_start => vec![disc(0.56, path.color, Color::WHITE)],
        Sample::Node(look) if look.is_goal => {
            vec![disc(0.5, Color::WHITE, path.color), disc(0.25, shade(0), path.color)]
        }
        Sample::Node(_) => vec![disc(0.3, NO_WAY, NO_WAY)],
        Sample::Arrow { .. } => vec![Item::line(Line::new(at - (1.0, 0.0), at + (1.0, 0.0)), path)],
    }
}

fn add_colour_bar(shades: &Shades, top_middle: Point, items: &mut Vec<Item>) {
    let (left, top) = (top_middle.x - BAR.width / 2.0, top_middle.y + 1.3);
    for index in 0..SHADES {
        let x = left + BAR.width * index as f64 / SHADES as f64;
        let right = (x + BAR.width / SHADES as f64 + 0.05).min(left + BAR.width);
        items.push(Item::filled(Rect::new(x, top, right, top + BAR.height), shade(index)));
    }
    items.push(CAPTION.centred(&shades.caption, top_middle + (0.0, 0.6)));
    for (share, text) in &shades.ticks {
        items.push(NOTE.centred(text, (left + BAR.width * share, top + BAR.height + 0.7)));
    }
}

fn positions(diagram: &Diagram, room: Size) -> Vec<Point> {
    let points = diagram.ideal_places().unwrap_or_else(|| {
        let mut points = Stress::new(diagram).solve([0, 1], 0);
        upright(&mut points, room.height > room.width);
        points
    });
    let span = bounds(&points);
    let scale = ((room.width - 1.4) / span.width().max(1.0))
        .min((room.height - BELOW_GRAPH - 1.4) / span.height().max(1.0))
        .min(5.0);
    let place = Affine::translate(-span.origin().to_vec2())
        .then_scale(scale)
        .then_translate((0.7, 0.7).into());
    points.into_iter().map(|point| place * point).collect()
}

/// Also returns the centres of the dots.
pub(super) fn paint(diagram: &Diagram, shades: &Shades, room: Size) -> (Body, Vec<Point>) {
    let graph = &diagram.graph;
    let mut points = positions(diagram, room);
    let span = bounds(&points);
    let ends = NOTE.widest(shades.ticks.iter().map(|(_, text)| text));
    let width = (span.width() + 1.4).max(BAR.width + ends);
    points.iter_mut().for_each(|point| point.x += width / 2.0 - span.center().x);
    let dot = (0.3 * (span.area().max(100.0) / points.len() as f64).sqrt()).clamp(0.13, 0.75);
    let mut items = Vec::new();
    if graph.edge_count() <= MOST_LINES {
        let lines = diagram.links().map(|(from, to, _)| Line::new(points[from], points[to]));
        items
            .push(Item::line(joined(lines), Stroke::solid(Color(0xaab2bb), (dot / 6.0).min(0.06))));
    }
    // Of the dots on one spot only one can be seen. Taking them in a shuffled order favours no colour.
    let mut order: Vec<_> = (0..points.len()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    (1..order.len()).for_each(|at| order.swap(at, random.u32(..=at as u32) as usize));
    let mut taken = FxHashSet::default();
    let mut by_shade = vec![Vec::new(); SHADES + 1];
    for index in order {
        let point = points[index];
        if taken.insert([point.x, point.y].map(|at| (at / dot * 1.3) as i32)) {
            by_shade[shades.shares[index].map_or(SHADES, shade_index)].push(point);
        }
    }
    let plain = if shades.ticks.is_empty() { Color::PLAIN } else { NO_WAY };
    for (index, all) in by_shade.iter().enumerate().rev().filter(|(_, all)| !all.is_empty()) {
        let color = if index == SHADES { plain } else { shade(index) };
        items.push(Item::line(dots(all), Stroke::solid(color, dot)));
    }
    if shades.path.len() > 1 {
        let path: Vec<_> = shades.path.iter().map(|&node| points[node]).collect();
        let (halo, line) = (Stroke::solid(Color::WHITE, 0.4), diagram.theme.marked_path());
        items.extend([halo, line].map(|stroke| Item::line(polyline(&path), stroke)));
        // The line would cut large dots in two, and small ones would fray it.
        for &node in shades.path.iter().filter(|_| dot > halo.width) {
            let disc = Circle::new(points[node], dot / 2.0);
            items.push(Item::shape(
                disc,
                map_colour(shades.shares[node]),
                Stroke::solid(line.color, 0.1),
            ));
        }
    }
    // The start comes last, so that nothing covers it.
    for node in graph.node_indices().rev() {
        let look = graph[node].look;
        if look.is_an_end() {
            items.extend(mark(Sample::Node(look), points[node.index()], diagram.theme));
        }
    }
    let mut height = span.y1 + 0.7;
    if !shades.ticks.is_empty() {
        add_colour_bar(shades, Point::new(width / 2.0, height + 0.9), &mut items);
        height += BELOW_GRAPH - 0.4;
    }
    ((Size::new(width, height), vec![items.into()]), points)
}
