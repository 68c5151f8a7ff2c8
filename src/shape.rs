//! The shapes and texts that scenes and figures are made of. The y axis points down.

use std::ops::{Range, RangeInclusive};

use kurbo::{Affine, BezPath, Line, Point, Shape, Size};

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Color(pub u32);

impl Color {
    pub const WHITE: Self = Self(0xffffff);
    pub const INK: Self = Self(0x1f2933);
    /// The grey of lines and text that matter less.
    pub const PLAIN: Self = Self(0x52606d);
    pub const DANGER: Self = Self(0xb3261e);

    /// The grey that a printer would make of it.
    pub fn grey(self) -> Self {
        let [_, red, green, blue] = self.0.to_be_bytes().map(u32::from);
        Self((red * 30 + green * 59 + blue * 11) / 100 * 0x010101)
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    /// The lengths of a dash and of the gap after it.
    pub dash: Option<[f64; 2]>,
}

impl Stroke {
    pub const fn solid(color: Color, width: f64) -> Self {
        Self { color, width, dash: None }
    }

    pub const fn dashed(color: Color, width: f64, dash: [f64; 2]) -> Self {
        Self { color, width, dash: Some(dash) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
}

/// One line of text.
#[derive(Clone, Debug)]
pub struct TextLine {
    pub text: String,
    /// On the baseline, since office programs ignore every other vertical alignment.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub bold: bool,
    pub color: Color,
}

impl TextLine {
    /// From the middle of a digit's height down to the baseline, in font sizes.
    const DROP: f64 = 0.355;

    pub fn centred(text: impl Into<String>, centre: impl Into<Point>, size: f64) -> Self {
        let at = centre.into() + (0.0, size * Self::DROP);
        Self { text: text.into(), at, anchor: Anchor::Middle, size, bold: false, color: Color::INK }
    }

    /// Text that begins at `left`, the middle of its left edge.
    pub fn starting(text: impl Into<String>, left: impl Into<Point>, size: f64) -> Self {
        Self { anchor: Anchor::Start, ..Self::centred(text, left, size) }
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Path { outline: BezPath, fill: Option<Color>, stroke: Option<Stroke> },
    TextLine(TextLine),
}

impl Item {
    pub fn shape(
        shape: impl Shape,
        fill: impl Into<Option<Color>>,
        stroke: impl Into<Option<Stroke>>,
    ) -> Self {
        Self::Path { outline: shape.into_path(0.01), fill: fill.into(), stroke: stroke.into() }
    }

    pub fn filled(shape: impl Shape, fill: Color) -> Self {
        Self::shape(shape, fill, None)
    }

    pub fn line(shape: impl Shape, stroke: Stroke) -> Self {
        Self::shape(shape, None, stroke)
    }

    /// Moves, scales or mirrors the item. Text stays upright.
    pub fn transformed(mut self, affine: Affine) -> Self {
        let scale = affine.determinant().abs().sqrt();
        match &mut self {
            Self::Path { outline, stroke, .. } => {
                outline.apply_affine(affine);
                if let Some(stroke) = stroke {
                    stroke.width *= scale;
                    stroke.dash = stroke.dash.map(|dash| dash.map(|length| length * scale));
                }
            }
            Self::TextLine(words) => {
                (words.at, words.size) = (affine * words.at, words.size * scale)
            }
        }
        self
    }

    pub fn into_grey(mut self) -> Self {
        match &mut self {
            Self::Path { fill, stroke, .. } => {
                *fill = fill.map(Color::grey);
                *stroke = stroke.map(|stroke| Stroke { color: stroke.color.grey(), ..stroke });
            }
            Self::TextLine(words) => words.color = words.color.grey(),
        }
        self
    }
}

pub fn shifted(items: Vec<Item>, by: (f64, f64)) -> Vec<Item> {
    items.into_iter().map(|item| item.transformed(Affine::translate(by))).collect()
}

/// The lines as one path, which is unbroken where one begins at the end of the last.
pub fn joined(lines: impl Iterator<Item = Line>) -> BezPath {
    BezPath::from_path_segments(lines.map(Into::into))
}

pub fn polyline(points: &[impl Into<Point> + Copy]) -> BezPath {
    joined(points.windows(2).map(|pair| Line::new(pair[0], pair[1])))
}

/// A picture of one state. One unit is the size of a state's label.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub size: Size,
    pub items: Vec<Item>,
    /// The things that move, each with its kind and its items.
    pub pieces: Vec<(String, Range<usize>)>,
}

impl Scene {
    pub fn of(size: Size, items: Vec<Item>) -> Self {
        Self { size, items, pieces: Vec::new() }
    }

    /// What `draw` adds is one piece.
    pub fn piece(&mut self, kind: impl ToString, draw: impl FnOnce(&mut Self)) {
        let first = self.items.len();
        draw(self);
        self.pieces.push((kind.to_string(), first..self.items.len()));
    }
}

/// The cells of a maze.
#[derive(Debug)]
pub struct Walls {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub is_wall: Vec<bool>,
    /// Empty unless it is a benchmark's map.
    pub is_water: Vec<bool>,
    /// Of entering each cell. Empty unless it is terrain; a wall's is no number.
    pub costs: Vec<f64>,
    /// The shades that are used, cheapest first, and the costs that each stands for.
    pub grades: Vec<(usize, RangeInclusive<f64>)>,
}

impl Walls {
    /// The shades below this one are those of costs.
    pub const WATER: usize = 9;
    /// The shade of the walls in terrain.
    pub const ROCK: usize = 10;

    /// In cells.
    pub fn size(&self) -> Size {
        Size::new(self.columns as f64, self.rows as f64)
    }

    pub fn cell(&self, index: usize) -> [usize; 2] {
        [index / self.columns, index % self.columns]
    }

    #[inline]
    pub fn at(&self, row: usize, column: usize) -> bool {
        self.is_wall[row * self.columns + column]
    }
}

/// No less than the width of text in any usual font, for those who cannot measure it.
pub fn rough_width(text: &str, size: f64) -> f64 {
    let one = |c: char| match c {
        'm' | 'w' | 'M' | 'W' => 0.97,
        'A'..='Z' => 0.76,
        ' ' | 'i' | 'l' | 't' | 'f' | 'r' => 0.42,
        _ if c.is_ascii() => 0.63,
        _ => 1.0,
    };
    text.chars().map(one).sum::<f64>() * size
}
