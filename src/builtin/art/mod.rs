//! What scenes are drawn with. One unit is the size of a state's label.
//!
//! Neighbouring things differ in outline and in lightness, so that a grey print tells them apart.

pub mod river;
pub mod sprites;

use kurbo::{Affine, BezPath, Point, Rect, Shape, Size};

use crate::shape::{Color, Item, Scene, Stroke, TextLine};

pub const OUTLINE: Stroke = Stroke::solid(Color::INK, 0.055);
pub const WOOD: Color = Color(0xc98f4e);
pub const WATER: Color = Color(0xa9d3f2);
/// The smallest text that stays legible on a page.
pub const TEXT: f64 = 0.87;

/// A part of a sprite: SVG path data in tenths of a unit, with the feet at the origin.
#[derive(Clone, Copy)]
pub enum SpritePart {
    /// Filled and outlined.
    Solid(&'static str, u32),
    /// Filled alone.
    Patch(&'static str, u32),
    /// A line of this colour and width.
    Line(&'static str, u32, f64),
}

pub type Sprite = &'static [SpritePart];

impl Scene {
    pub fn blank(width: f64, height: f64) -> Self {
        Self::of(Size::new(width, height), Vec::new())
    }

    pub fn solid(&mut self, shape: impl Shape, fill: Color) {
        self.items.push(Item::shape(shape, Some(fill), Some(OUTLINE)));
    }

    pub fn patch(&mut self, shape: impl Shape, fill: Color) {
        self.items.push(Item::shape(shape, Some(fill), None));
    }

    pub fn write(&mut self, text: impl ToString, centre: impl Into<Point>, size: f64) {
        self.items.push(Item::TextLine(TextLine::centred(text.to_string(), centre, size)));
    }

    pub fn stand(&mut self, sprite: Sprite, feet: impl Into<Point>) {
        let place = Affine::scale(0.1).then_translate(feet.into().to_vec2());
        let outline = Stroke { width: OUTLINE.width * 10.0, ..OUTLINE };
        self.items.extend(sprite.iter().map(|part| {
            let (data, fill, stroke) = match *part {
                SpritePart::Solid(data, fill) => (data, Some(Color(fill)), Some(outline)),
                SpritePart::Patch(data, fill) => (data, Some(Color(fill)), None),
                SpritePart::Line(data, color, width) => {
                    (data, None, Some(Stroke::solid(Color(color), width)))
                }
            };
            Item::Path { outline: BezPath::from_svg(data).unwrap_or_default(), fill, stroke }
                .transformed(place)
        }));
    }

    pub fn stand_piece(&mut self, kind: impl ToString, sprite: Sprite, feet: (f64, f64)) {
        self.piece(kind, |scene| scene.stand(sprite, feet));
    }

    /// Rings whoever will be drawn in `area` as being in danger.
    pub fn endanger(&mut self, area: Rect) {
        let ring = Stroke::solid(Color::DANGER, 0.13);
        self.items.push(Item::shape(area.to_rounded_rect(0.35), Some(Color(0xffc9c2)), Some(ring)));
    }
}
