//! Scenes that a rule file gets for nothing: a board, or places with tokens.

use std::ops::Range;

use kurbo::{Rect, Size};

use crate::builtin::art::TEXT;
use crate::puzzle::{FieldInfo, Lang, Schema, Sides, State};
use crate::shape::{Color, Item, Scene, Stroke, TextLine, rough_width};

/// Light enough for black text, and of several lightnesses for a grey print.
const TINTS: [u32; 8] =
    [0xffe08a, 0x9cc7f0, 0xf2a49b, 0xbfe3a6, 0xd5bdf0, 0xf7c58f, 0x8fd8d2, 0xd9d9d9];
const GROUND: Color = Color(0xeef1f4);
const BLANKS: [&str; 8] = ["_", "0", "false", "e", "empty", "blank", "free", "none"];
const MOST_CELLS: usize = 400;

/// The first array with two indices.
pub struct Board {
    /// Their places among the fields.
    pub cells: Range<usize>,
    pub rows: usize,
    pub columns: usize,
}

fn tile(scene: &mut Scene, rect: Rect, text: &str, tint: usize) {
    let (fill, outline) = (Color(TINTS[tint % TINTS.len()]), Stroke::solid(Color::INK, 0.05));
    scene.piece(format!("{tint} {text}"), |scene| {
        scene.items.push(Item::shape(rect.to_rounded_rect(0.25), Some(fill), Some(outline)));
        scene.write(text, rect.center(), TEXT);
    });
}

/// The width of the widest text, or else the least width.
fn widest(texts: impl Iterator<Item = impl AsRef<str>>, least: f64) -> f64 {
    texts.map(|text| rough_width(text.as_ref(), TEXT)).fold(least, f64::max)
}

fn symbols(info: &FieldInfo) -> Vec<String> {
    if info.choices.is_empty() {
        vec![info.range.start().to_string(), info.range.end().to_string()]
    } else {
        info.choices.iter().map(|choice| choice.symbol.clone()).collect()
    }
}

/// Writes the fields that the picture leaves out under it.
fn add_others(scene: &mut Scene, others: Vec<&FieldInfo>, state: &State, lang: Lang) {
    for info in others {
        let line = |symbol| format!("{} = {symbol}", info.meaning.get(lang));
        let widest = widest(symbols(info).into_iter().map(line), 0.0);
        let left = (0.1, scene.size.height + 0.65);
        scene.items.push(Item::TextLine(TextLine::starting(line(info.symbol(state)), left, TEXT)));
        scene.size = Size::new(scene.size.width.max(widest + 0.2), scene.size.height + 1.2);
    }
}

pub fn board(schema: &Schema, board: &Board, state: &State, lang: Lang) -> Option<Scene> {
    let cells =
        Some(&schema.fields[board.cells.clone()]).filter(|cells| cells.len() <= MOST_CELLS)?;
    // A name of one character, as Chinese ones often are, says more than an initial.
    let text = |info: &FieldInfo| {
        Some(info.words(state, lang))
            .filter(|name| name.chars().count() == 1)
            .unwrap_or_else(|| info.symbol(state))
    };
    let cell = Size::new(widest(cells.iter().flat_map(symbols), 1.0) + 0.5, 1.5);
    let mut scene = Scene::blank(
        cell.width * board.columns as f64 + 0.2,
        cell.height * board.rows as f64 + 0.2,
    );
    scene.patch(scene.size.to_rounded_rect(0.2), GROUND);
    for (index, info) in cells.iter().enumerate() {
        let name = info.words(state, Lang::En);
        if !BLANKS.contains(&name.to_lowercase().as_str()) {
            let corner = (
                (index % board.columns) as f64 * cell.width + 0.1,
                (index / board.columns) as f64 * cell.height + 0.1,
            );
            // Values with one label, such as the halves of a piece, share a tint.
            let mut names: Vec<_> =
                info.choices.iter().map(|choice| choice.name.get(Lang::En)).collect();
            names.dedup();
            let tint =
                names.iter().position(|known| *known == name).map_or(0, |at| at + TINTS.len() - 1);
            tile(&mut scene, Rect::from_origin_size(corner, cell).inset(-0.06), &text(info), tint);
        }
    }
    let others = schema.fields[..board.cells.start].iter().chain(&schema.fields[board.cells.end..]);
    add_others(&mut scene, others.collect(), state, lang);
    Some(scene)
}

/// Each member keeps its own spot in every place, so that a move shows as one token's jump.
pub fn places(schema: &Schema, sides: &Sides, state: &State, lang: Lang) -> Option<Scene> {
    let members =
        Some(&sides.members).filter(|members| members.len() * sides.places.len() <= MOST_CELLS)?;
    let text = |name: &str, count: Option<i64>| {
        count.map_or_else(|| name.to_owned(), |count| format!("{name} ×{count}"))
    };
    let texts = members.iter().map(|member| text(member.name.get(lang), member.crowd));
    let cell = Size::new(widest(texts, 0.8) + 0.7, 1.5);
    let columns = ((members.len() as f64 * cell.height / cell.width).sqrt().round() as usize)
        .clamp(1, members.len().max(1));
    let heading = widest(sides.places.iter().map(|(name, _)| name.get(lang)), 0.0);
    let panel = Size::new(
        (cell.width * columns as f64).max(heading) + 0.4,
        cell.height * members.len().div_ceil(columns) as f64 + 1.5,
    );
    let pitch = panel.width + 0.7;
    let mut scene = Scene::blank(pitch * sides.places.len() as f64 - 0.7, panel.height);
    for (place, (name, _)) in sides.places.iter().enumerate() {
        let rect = Rect::from_origin_size((pitch * place as f64, 0.0), panel);
        scene.patch(rect.to_rounded_rect(0.3), GROUND);
        scene.write(name.get(lang), (rect.center().x, 0.65), TEXT);
        for (index, name, count) in sides.present(place, state, lang) {
            let left =
                rect.center().x + ((index % columns) as f64 - columns as f64 / 2.0) * cell.width;
            let spot =
                Rect::from_origin_size((left, 1.3 + (index / columns) as f64 * cell.height), cell);
            tile(&mut scene, spot.inset(-0.1), &text(name, count), index);
        }
    }
    add_others(&mut scene, sides.other_fields(schema), state, lang);
    Some(scene)
}
