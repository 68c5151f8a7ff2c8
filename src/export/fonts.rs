//! Chooses a font for every character of a figure, for the formats that must draw text themselves.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use resvg::usvg::{FontResolver, Options, Tree};

use crate::draw::{Drawing, shipped_fonts};
use crate::error::{Error, Result};
use crate::shape::Item;

/// Simplified Chinese sans faces, best first. Left alone, a search often finds a Japanese serif.
const PREFERRED: [&str; 12] = [
    "Microsoft YaHei",
    "PingFang SC",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "Hiragino Sans GB",
    "DengXian",
    "SimHei",
    "Heiti SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
];

fn has(fonts: &Database, id: ID, c: char) -> bool {
    let check = |data: &[u8], index| {
        let face = ttf_parser::Face::parse(data, index).ok()?;
        // Pictures in a font, such as colour emoji, would not be drawn.
        let has_outlines = face.tables().glyf.is_some()
            || face.tables().cff.is_some()
            || face.tables().cff2.is_some();
        face.glyph_index(c).filter(|_| has_outlines)
    };
    fonts.with_face_data(id, check).flatten().is_some()
}

fn is_named(face: &FaceInfo, name: &str) -> bool {
    face.families
        .iter()
        .any(|(family, _)| family.eq_ignore_ascii_case(name))
}

/// Adds a family's faces that are nearest to regular and to bold.
fn adopt(fonts: &mut Database, family: &[&FaceInfo]) {
    for weight in [400, 700] {
        let distance = |face: &&&FaceInfo| {
            (
                face.style != Style::Normal,
                face.stretch != Stretch::Normal,
                face.weight.0.abs_diff(weight),
                face.post_script_name.clone(),
            )
        };
        if let Some(&face) = family.iter().min_by_key(distance) {
            fonts.push_face_info(face.clone());
        }
    }
}

fn system_fonts() -> Database {
    let mut system = Database::new();
    system.load_system_fonts();
    system
}

/// The fonts for these characters, in the order in which they are tried.
fn gather(
    mut missing: BTreeSet<char>,
    chosen: Option<&str>,
    system: impl FnOnce() -> Database,
) -> Result<Database> {
    let (mut fonts, system) = (Database::new(), std::cell::LazyCell::new(system));
    if let Some(chosen) = chosen {
        let mut file = Database::new();
        let family: Vec<_> = match Path::new(chosen).is_file() {
            true => {
                file.load_font_file(chosen)?;
                file.faces().collect()
            }
            false => system
                .faces()
                .filter(|face| is_named(face, chosen))
                .collect(),
        };
        if family.is_empty() {
            return Err(Error::input(format!(
                "--font '{chosen}' is neither an installed font's family name nor a font file"
            )));
        }
        adopt(&mut fonts, &family);
    }
    for data in shipped_fonts() {
        fonts.load_font_source(Source::Binary(Arc::new(data)));
    }
    loop {
        missing.retain(|&c| !c.is_control() && !fonts.faces().any(|face| has(&fonts, face.id, c)));
        let Some(c) = missing.pop_first() else {
            return Ok(fonts);
        };
        let mut candidates: Vec<_> = system.faces().collect();
        let rank = |face: &FaceInfo| {
            PREFERRED
                .iter()
                .position(|name| is_named(face, name))
                .unwrap_or(PREFERRED.len())
        };
        candidates.sort_by_key(|face| (rank(face), &face.post_script_name));
        let found = candidates.iter().find(|face| has(&system, face.id, c)).ok_or_else(|| {
            Error::input(format!(
                "no installed font has the character '{c}' (U+{:04X}). For Chinese, install Noto Sans CJK SC \
                 (Debian and Ubuntu: fonts-noto-cjk), or give a font file with --font; SVG needs no font here",
                u32::from(c)
            ))
        })?;
        let is_kin = |face: &&FaceInfo| {
            face.families.first() == found.families.first() && has(&system, face.id, c)
        };
        adopt(
            &mut fonts,
            &candidates
                .iter()
                .copied()
                .filter(is_kin)
                .collect::<Vec<_>>(),
        );
    }
}

/// The name under which a viewer knows the chosen font, which may be given as a file.
pub fn family_name(chosen: &str) -> String {
    let mut file = Database::new();
    let is_font_file = Path::new(chosen).is_file() && file.load_font_file(chosen).is_ok();
    let family = file
        .faces()
        .filter(|_| is_font_file)
        .find_map(|face| face.families.first());
    family.map_or(chosen, |(name, _)| name).to_owned()
}

/// The first font that `fits`; of a regular and a bold face, the one asked for.
fn first(fonts: &Database, bold: bool, fits: impl Fn(ID) -> bool) -> Option<ID> {
    let mut fitting = fonts.faces().filter(|face| fits(face.id));
    let first = fitting.next()?;
    let bolder = fitting.next().filter(|second| {
        bold && first.weight.0 < 600 && second.families.first() == first.families.first()
    });
    Some(bolder.unwrap_or(first).id)
}

/// The drawing with its text set, or an error where a character has no font.
pub fn typeset(drawing: &Drawing, chosen: Option<&str>) -> Result<Tree> {
    let texts = drawing.items().filter_map(|item| {
        if let Item::Words(words) = item {
            Some(&words.text)
        } else {
            None
        }
    });
    let fonts = gather(
        texts.flat_map(|text| text.chars()).collect(),
        chosen,
        system_fonts,
    )?;
    let font_resolver = FontResolver {
        select_font: Box::new(|font, fonts| first(fonts, font.weight() > 500, |_| true)),
        select_fallback: Box::new(|c, tried, fonts| {
            let bold = tried
                .first()
                .and_then(|&id| fonts.face(id))
                .is_some_and(|face| face.weight.0 > 500);
            first(fonts, bold, |id| !tried.contains(&id) && has(fonts, id, c))
        }),
    };
    let mut svg = Vec::new();
    super::svg::write(drawing, None, &mut svg)?;
    // At 72 dots to the inch, the tree's unit is the point.
    let options = Options {
        dpi: 72.0,
        fontdb: Arc::new(fonts),
        font_resolver,
        ..Options::default()
    };
    Tree::from_data(&svg, &options)
        .map_err(|error| Error::limit(format!("cannot draw the figure: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_machine_has_signs_but_is_told_what_to_install_for_chinese() {
        assert!(gather("Az09→↔¬∧∅×…≥−".chars().collect(), None, Database::new).is_ok());
        let error = gather("a船".chars().collect(), None, Database::new)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("'船'") && error.contains("Noto Sans CJK SC"),
            "{error}"
        );
    }
}
