//! The shaded grid of a sweep.

use kurbo::{Point, Rect, Size};

use super::style::mix;
use super::text::LABEL;
use super::{Drawing, draw_plot};
use crate::model::{Heatmap, Page, Theme, Tile};
use crate::shape::{Color, Item, Stroke};

const LIGHTEST: Color = Color(0xe2edfb);
const DARKEST: Color = Color(0x14509e);
const ROW: f64 = 1.6;

pub(crate) fn draw_heatmap(map: &Heatmap, theme: Theme) -> Drawing {
    let [(down_name, down), (across_name, across)] = &map.axes;
    let (bold, number) = (LABEL.bold(), LABEL.colored(Color::PLAIN));
    let cells = map.tiles.iter().map(|tile| tile.text()).chain(across.iter().map(i64::to_string));
    let column = bold.widest(cells).max(1.6) + 0.9;
    let stub = bold.widest(down.iter().map(i64::to_string)).max(bold.width(down_name)) + 1.0;
    let width = stub + column * across.len() as f64;

    // A long sweep is cut into panels that stand side by side.
    let size = |panels: usize| {
        let rows = down.len().div_ceil(panels) + 2;
        Size::new((width + 1.5) * panels as f64 - 1.5, ROW * rows as f64)
    };
    let fit = |panels: &usize| Page::A4.label_points(size(*panels) + Size::new(1.0, 6.0)).min(10.0);
    let panels =
        (1..=down.len().min(20)).rev().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
    let rows = down.len().div_ceil(panels);
    let value = |tile: &Tile| if let Tile::Value(value) = *tile { value } else { 0 };
    let largest = map.tiles.iter().map(value).fold(1, u64::max);

    let mut items = Vec::new();
    for (index, (value, tiles)) in down.iter().zip(map.tiles.chunks(across.len())).enumerate() {
        let left = (index / rows) as f64 * (width + 1.5);
        let centre = |place: usize, row: usize| {
            Point::new(left + stub + (place as f64 + 0.5) * column, (row as f64 + 0.5) * ROW)
        };
        if index % rows == 0 {
            items.push(bold.centred(across_name, (left + (stub + width) / 2.0, ROW / 2.0)));
            items.push(bold.centred(down_name, (left + stub / 2.0, ROW * 1.5)));
            items.extend(
                across
                    .iter()
                    .zip(0..)
                    .map(|(value, place)| number.centred(value, centre(place, 1))),
            );
        }
        let row = index % rows + 2;
        items.push(number.centred(value, (left + stub / 2.0, centre(0, row).y)));
        for (place, &tile) in tiles.iter().enumerate() {
            let (fill, style) = match tile {
                Tile::Value(value) => {
                    let share = value as f64 / largest as f64;
                    let style = if share > 0.55 { LABEL.colored(Color::WHITE) } else { LABEL };
                    (mix(LIGHTEST, DARKEST, share), style)
                }
                Tile::Unsolvable => (Color::WHITE, bold.colored(Color::DANGER)),
                Tile::Unknown => (Color::WHITE, number),
            };
            let rect = Rect::from_center_size(centre(place, row), (column, ROW));
            items.push(Item::shape(rect, fill, Stroke::solid(Color(0xc5ccd3), 0.04)));
            items.push(style.centred(tile.text(), rect.center()));
        }
    }
    draw_plot(&map.title, &map.note, theme, size(panels), items)
}
