//! Styles of text, and how much room it takes. The fonts that ship with the program decide, so that
//! a layout is the same on every machine.

use std::sync::LazyLock;

use kurbo::{Point, Size};
use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

use crate::shape::{Color, Item, TextLine};

/// The size of move labels and legends. At 7 pt for states, it keeps them above 6 pt.
pub const SMALL: f64 = 0.87;
/// The height of a line, in font sizes.
pub const LINE: f64 = 1.15;
/// Room for a viewer whose font runs a little wider than ours.
const SLACK: f64 = 1.03;

/// Regular and bold text, then regular and bold arrows and logic signs.
// Inlined, each caller would carry a copy of the fonts that are constants.
#[inline(never)]
pub fn shipped_fonts() -> [&'static [u8]; 4] {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF, dejavu::sans::regular(), dejavu::sans::bold()]
}

static FACES: LazyLock<[Option<Face>; 4]> =
    LazyLock::new(|| shipped_fonts().map(|data| Face::parse(data, 0).ok()));

fn advance(face: &Option<Face>, c: char) -> Option<f64> {
    let face = face.as_ref()?;
    Some(f64::from(face.glyph_hor_advance(face.glyph_index(c)?)?) / f64::from(face.units_per_em()))
}

pub fn is_wide(c: char) -> bool {
    c.width() == Some(2)
}

/// A renderer that needs the wider font for one sign may set the whole line in it.
fn has_signs(line: &str, face: &Option<Face>) -> bool {
    line.chars().any(|c| !is_wide(c) && advance(face, c).is_none())
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f64,
    pub bold: bool,
    pub color: Color,
}

/// That of a state's label.
pub const LABEL: TextStyle = TextStyle { size: 1.0, bold: false, color: Color::INK };
pub const CAPTION: TextStyle = LABEL.sized(SMALL);
/// For what matters less, such as the numbers along an axis.
pub const NOTE: TextStyle = CAPTION.colored(Color::PLAIN);

impl TextStyle {
    pub const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Smaller, where the line would be wider than `room`.
    pub fn fitted(self, line: &str, room: f64) -> Self {
        self.sized(self.size.min(room / self.sized(1.0).width(line)))
    }

    fn set(self, line: TextLine) -> Item {
        Item::TextLine(TextLine { color: self.color, bold: self.bold, ..line })
    }

    pub fn centred(self, text: impl ToString, centre: impl Into<Point>) -> Item {
        self.set(TextLine::centred(text.to_string(), centre, self.size))
    }

    pub fn starting(self, text: impl Into<String>, left: impl Into<Point>) -> Item {
        self.set(TextLine::starting(text, left, self.size))
    }

    pub fn ending(self, text: &str, (right, y): (f64, f64)) -> Item {
        self.starting(text, (right - self.width(text), y))
    }

    /// Text that may hold line breaks, around a centre.
    pub fn lines(self, text: &str, centre: Point) -> impl Iterator<Item = Item> {
        let middle = (text.lines().count() as f64 - 1.0) / 2.0;
        text.lines().zip(0..).map(move |(line, index)| {
            self.centred(line, centre + (0.0, (f64::from(index) - middle) * self.size * LINE))
        })
    }

    pub fn width(self, line: &str) -> f64 {
        let [text, signs] = [0, 2].map(|family| &FACES[family + usize::from(self.bold)]);
        let (first, second) = if has_signs(line, text) { (signs, text) } else { (text, signs) };
        let one = |c| {
            if is_wide(c) {
                1.0
            } else {
                advance(first, c).or_else(|| advance(second, c)).unwrap_or(1.0) * SLACK
            }
        };
        line.chars().map(one).sum::<f64>() * self.size
    }

    pub fn widest(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        lines.into_iter().map(|line| self.width(line.as_ref())).fold(0.0, f64::max)
    }

    /// The size of text that may hold line breaks.
    pub fn block(self, text: &str) -> Size {
        Size::new(self.widest(text.lines()), text.lines().count() as f64 * self.size * LINE)
    }

    /// Breaks text into lines of at most `room`, at spaces and between Chinese characters.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let lines = self.fill(text, room);
        let stub = 2.5 * self.size;
        // A character or two alone on the last line would read as a stray label.
        if let [_, .., last] = &lines[..]
            && self.width(last) < stub
            && let evener = self.fill(text, room - stub)
            && evener.len() == lines.len()
        {
            return evener;
        }
        lines
    }

    fn fill(self, text: &str, room: f64) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (mut line, mut used) = (String::new(), 0.0);
            let stretch = if has_signs(paragraph, &FACES[0]) { 1.12 } else { 1.0 };
            for word in paragraph.split_inclusive(|c| c == ' ' || is_wide(c)) {
                let may_begin_a_line = !word.starts_with(['，', '。', '；', '：', '、', '）']);
                let needed = self.width(word) * stretch;
                if used + needed > room && used > 0.0 && may_begin_a_line {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    used = 0.0;
                }
                line.push_str(word);
                used += needed;
            }
            lines.push(line);
        }
        lines
    }
}
