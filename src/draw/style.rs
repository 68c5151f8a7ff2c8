//! What each mark looks like, for every format. Lengths are in sizes of a state's label.

use super::text::{LABEL, TextStyle};
use crate::model::{Emphasis, Flaw, HUES, Kind, Look, Standing, Theme};
use crate::shape::{Color, Stroke};

pub struct NodeStyle {
    pub fill: Color,
    pub outline: Stroke,
    pub text: Color,
    pub bold: bool,
}

impl NodeStyle {
    pub fn label(&self) -> TextStyle {
        TextStyle { color: self.text, bold: self.bold, ..LABEL }
    }
}

pub struct ArrowStyle {
    pub stroke: Stroke,
    /// Drawn as two thin lines.
    pub double: bool,
    pub bold: bool,
}

/// Each in colour, and in print.
const MARKED: [u32; 2] = [0x14509e, 0x000000];
const MARKED_FILL: [u32; 2] = [0xdbe9fb, 0xe2e2e2];
const SHORTEST: [u32; 2] = [0x0b7a6b, 0x222222];
const DANGER: [u32; 2] = [Color::DANGER.0, 0x444444];
const DANGER_FILL: [u32; 2] = [0xfdf0ee, 0xffffff];
const GOAL_FILL: [u32; 2] = [0xffe9a8, 0xffffff];

const FADED: Color = Color(0x6b7682);

/// No two kinds of move have the same dash and width, so that they differ in a grey print too. None is as
/// blue or as wide as the marked path.
const KINDS: [(u32, f64, Option<[f64; 2]>); HUES] = [
    (0x00875f, 0.07, None),
    (0xd97400, 0.11, Some([0.34, 0.18])),
    (0xa23b8f, 0.11, Some([0.11, 0.2])),
    (0x444444, 0.06, Some([0.7, 0.25])),
    (0x8a7a00, 0.13, None),
];

/// The colour at a share of the way from one to the other.
pub fn mix(from: Color, to: Color, share: f64) -> Color {
    let [from, to] = [from, to].map(|color| color.0.to_be_bytes().map(f64::from));
    Color(u32::from_be_bytes(std::array::from_fn(|at| {
        (from[at] + (to[at] - from[at]) * share) as u8
    })))
}

impl Theme {
    fn pick(self, [color, print]: [u32; 2]) -> Color {
        Color(if self == Self::Print { print } else { color })
    }

    /// Takes the tint out of a colour that both themes share.
    pub(super) fn neutral(self, color: Color) -> Color {
        if self == Self::Print { color.grey() } else { color }
    }

    /// A line and a fill. What is missing is dashed and what is extra is solid, for a grey print.
    fn flawed(self, flaw: Flaw) -> (Stroke, Color) {
        let (line, fill, dash) = match flaw {
            Flaw::Missing => (Color(0x0060b0), Color::WHITE, Some([0.42, 0.24])),
            Flaw::Extra => (Color::DANGER, Color(0xf6c5be), None),
        };
        (Stroke { color: self.neutral(line), width: 0.18, dash }, self.neutral(fill))
    }

    /// The line of an arrow or a node, by its kind, or else by its emphasis. Each has its own `widths`:
    /// if it is unsafe, on a shortest path, and on the marked one.
    fn line(self, look: Look, [danger, shortest, marked]: [f64; 3]) -> Stroke {
        match (look.kind, look.emphasis) {
            (Kind::Unsafe, _) => Stroke::dashed(self.pick(DANGER), danger, [0.28, 0.18]),
            (Kind::Faded | Kind::More, _) => {
                Stroke::dashed(self.neutral(FADED), 0.08, [0.08, 0.16])
            }
            (_, Emphasis::Marked) => Stroke::solid(self.pick(MARKED), marked),
            (_, Emphasis::Shortest) => Stroke::solid(self.pick(SHORTEST), shortest),
            (_, Emphasis::Plain) => Stroke::solid(self.neutral(Color::PLAIN), 0.06),
        }
    }

    /// A fill tells what has been taken from OPEN, and a dashed outline what is in it. The start
    /// and the goals keep their fills, and the marked path its outline.
    pub(crate) fn node(self, look: Look) -> NodeStyle {
        let usual = self.unsearched_node(look);
        if let Some((outline, fill)) = look.flaw.map(|flaw| self.flawed(flaw)) {
            // A goal keeps its fill, and room between its two lines.
            let (fill, outline) = if look.is_goal && !look.is_start {
                (usual.fill, Stroke { width: 0.1, ..outline })
            } else {
                (fill, outline)
            };
            return NodeStyle { fill, outline, text: self.neutral(Color::INK), bold: true };
        }
        let closed = self.pick([0xd9d0f0, 0xd4d4d4]);
        let dashed = Stroke::dashed(self.pick([0x1a8a3c, 0x000000]), 0.14, [0.5, 0.22]);
        let (fill, outline) = match look.standing {
            Standing::Unseen => return usual,
            Standing::Open => (self.pick([0xd8f5de, 0xffffff]), dashed),
            Standing::Closed => (closed, usual.outline),
            Standing::OpenAndClosed => (closed, dashed),
            Standing::Taken => (
                self.pick([0xffc680, 0xb0b0b0]),
                Stroke::solid(self.pick([0xc25a00, 0x000000]), 0.2),
            ),
            Standing::Forgotten => (self.pick([0xf1edfa, 0xeeeeee]), usual.outline),
        };
        NodeStyle {
            fill: if look.is_an_end() { usual.fill } else { fill },
            outline: if look.emphasis == Emphasis::Marked { usual.outline } else { outline },
            ..usual
        }
    }

    fn unsearched_node(self, look: Look) -> NodeStyle {
        let mut outline = self.line(look, [0.06, 0.11, 0.16]);
        let mut text =
            if look.kind == Kind::Safe { self.neutral(Color::INK) } else { outline.color };
        let fill = match (look.kind, look.emphasis) {
            _ if look.is_start => {
                (outline, text) = (Stroke::solid(self.pick(MARKED), 0.1), Color::WHITE);
                outline.color
            }
            (Kind::Safe, _) if look.is_goal => {
                outline.width = outline.width.min(0.1);
                self.pick(GOAL_FILL)
            }
            (Kind::Safe, Emphasis::Marked) => self.pick(MARKED_FILL),
            (Kind::Unsafe, _) => self.pick(DANGER_FILL),
            _ => Color::WHITE,
        };
        NodeStyle {
            fill,
            outline,
            text,
            bold: look.emphasis == Emphasis::Marked || look.is_an_end(),
        }
    }

    /// The line of the marked path, in every layout.
    pub(crate) fn marked_path(self) -> Stroke {
        self.arrow(Look::MARKED).stroke
    }

    pub(crate) fn arrow(self, look: Look) -> ArrowStyle {
        let stroke = match (look.flaw, look.hue) {
            (Some(flaw), _) => self.flawed(flaw).0,
            (_, Some(hue)) if look.emphasis != Emphasis::Marked => {
                let (color, width, dash) = KINDS[hue % HUES];
                Stroke { color: self.pick([color, 0x222222]), width, dash }
            }
            _ => self.line(look, [0.055, 0.21, 0.22]),
        };
        let (double, bold) =
            (look.emphasis == Emphasis::Shortest, look.emphasis == Emphasis::Marked);
        ArrowStyle { stroke, double, bold }
    }
}
