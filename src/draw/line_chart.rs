//! Lines on a log scale.

use kurbo::{Circle, Line, Point, Rect, Size};

use super::text::{CAPTION, NOTE};
use super::{Drawing, draw_plot};
use crate::model::{LineChart, Theme};
use crate::shape::{Color, Item, Stroke, polyline};

const PLOT: Rect = Rect::new(5.0, 1.8, 35.0, 21.0);
const GRID: Stroke = Stroke::solid(Color(0xdde2e7), 0.04);
const MOST_TICKS: i64 = 12;
const KEY_ROW: f64 = 1.4;
/// The dashes differ too, so that a grey print tells the lines apart.
const STYLES: [(Color, Option<[f64; 2]>); 4] = [
    (Color(0x14509e), None),
    (Color(0xc2560c), Some([0.6, 0.3])),
    (Color(0x1b7f4b), Some([0.15, 0.25])),
    (Color(0x7b3fa0), Some([1.2, 0.3])),
];

/// A line through these points, with a dot on each of `dots`.
fn curve(index: usize, points: &[Point], dots: &[Point]) -> Vec<Item> {
    let (color, dash) = STYLES[index % STYLES.len()];
    let fill = if index < STYLES.len() { color } else { Color::WHITE };
    let dot = |&at| Item::shape(Circle::new(at, 0.2), fill, Stroke::solid(color, 0.08));
    let line = Item::line(polyline(points), Stroke { color, width: 0.12, dash });
    (points.len() > 1).then_some(line).into_iter().chain(dots.iter().map(dot)).collect()
}

pub(crate) fn draw_line_chart(chart: &LineChart, theme: Theme) -> Drawing {
    let points = || chart.lines.iter().flat_map(|(_, points)| points);
    let across = || points().map(|&(x, _)| x);
    let (first, last) = (across().min().unwrap_or(0), across().max().unwrap_or(0));
    let decades = points().map(|(_, y)| y.log10().ceil()).fold(1.0, f64::max);
    let place = |x: i64, y: f64| {
        let share = ((x - first) as f64 + 0.5) / (last - first + 1) as f64;
        let height = y.max(1.0).log10() / decades;
        Point::new(PLOT.x0 + share * PLOT.width(), PLOT.y1 - height * PLOT.height())
    };
    let [across_name, up_name] = &chart.axes;
    let mut items = vec![
        CAPTION.starting(up_name, (0.0, 0.6)),
        CAPTION.centred(across_name, (PLOT.center().x, PLOT.y1 + 2.2)),
    ];
    for tick in (0..=decades as u32).map(|power| 10_u64.pow(power)) {
        let y = place(first, tick as f64).y;
        items.push(Item::line(Line::new((PLOT.x0, y), (PLOT.x1, y)), GRID));
        items.push(NOTE.ending(&tick.to_string(), (PLOT.x0 - 0.4, y)));
    }
    for tick in (first..=last).step_by(((last - first) / MOST_TICKS + 1) as usize) {
        let foot = place(tick, 1.0);
        items.push(Item::line(Line::new(foot, (foot.x, PLOT.y0)), GRID));
        items.push(NOTE.centred(tick, foot + (0.0, 0.9)));
    }
    items.push(Item::line(PLOT, Stroke::solid(Color::PLAIN, 0.05)));
    let mut size = Size::new(PLOT.x1, PLOT.y1 + 3.2);
    for (index, (name, points)) in chart.lines.iter().enumerate() {
        let points: Vec<_> = points.iter().map(|&(x, y)| place(x, y)).collect();
        let key = Point::new(PLOT.x0 + 1.5, size.height + KEY_ROW / 2.0);
        items.extend(curve(index, &points, &points));
        items.extend(curve(index, &[key - (1.5, 0.0), key + (1.5, 0.0)], &[key]));
        items.push(CAPTION.starting(name, key + (2.0, 0.0)));
        size.width = size.width.max(key.x + 2.0 + CAPTION.width(name));
        size.height += KEY_ROW;
    }
    draw_plot(&chart.title, &chart.note, theme, size, items)
}
