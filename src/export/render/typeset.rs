//! Sets a figure's text, for the formats that must draw it themselves.
//!
//! Each run of characters in one font becomes a text of its own. usvg's own fallback gives up on
//! ligatures, and sets a whole line in the font that one sign needs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontFamily, FontResolver, Options, Tree};

use crate::draw::{Drawing, shipped_fonts};
use crate::error::{Error, Result, invalid, over_limit};
use crate::export::fonts::Lettering;
use crate::export::xml::Escaped;
use crate::export::{rounded, svg};
use crate::host::{Font, draws};
use crate::message::{Notice, option, say};
use crate::shape::{Anchor, TextLine};

const REPLACEMENT: char = '\u{fffd}';

struct Typesetter {
    /// A regular and a bold face of each family, in the order in which they are tried.
    faces: Vec<Font>,
    /// For each character, what is drawn and the index of the regular face that draws it.
    glyphs: BTreeMap<char, (char, usize)>,
}

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

fn no_font(c: char) -> Error {
    let missing = invalid!(
        "no font here has the character '{c}' (U+{:04X})",
        "没有字体包含字符“{c}”（U+{:04X}）",
        u32::from(c)
    );
    let other_way = if is_chinese(c) {
        say!(
            "install Noto Sans CJK SC (Debian and Ubuntu: fonts-noto-cjk)",
            "请安装 Noto Sans CJK SC（Debian 和 Ubuntu：fonts-noto-cjk）"
        )
    } else {
        say!("colour pictures cannot be drawn, so leave it out", "彩色图形字符无法绘制；请删去它")
    };
    let remedy = say!(
        "{other_way}, or give a font file that has its outline with {font}; SVG needs no font here",
        "{other_way}，或用含有其轮廓的字体文件指定 {font}；SVG 不需要字体",
        other_way = other_way,
        font = option("font")
    );
    missing.remedy(remedy).about("font")
}

impl Typesetter {
    fn new(characters: BTreeSet<char>, lettering: &Lettering) -> Result<Self> {
        let mut setter = Self { faces: Vec::new(), glyphs: BTreeMap::new() };
        if let Some(chosen) = lettering.chosen {
            let unknown = || {
                invalid!(
                    "{font} '{chosen}' is neither an installed font's family name nor a \
                         font file",
                    "{font}“{chosen}”既不是已安装的字体名，也不是字体文件",
                    font = option("font")
                )
                .about("font")
            };
            setter
                .faces
                .extend(Font::best_pair(&lettering.host.fonts_named(chosen)).ok_or_else(unknown)?);
        }
        setter.faces.extend(shipped_fonts().into_iter().flat_map(Font::all_in));
        for c in characters {
            let is_invisible = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
            if is_invisible {
                continue;
            }
            let mut drawn = if c.is_control() { ' ' } else { c };
            if setter.face_for(drawn).is_none() {
                let mut offered = lettering.host.fonts_for(c);
                offered.retain(|font| font.face().is_some_and(|face| draws(&face, c)));
                match (Font::best_pair(&offered), lettering.notices) {
                    (Some(pair), _) => setter.faces.extend(pair),
                    (None, Some(notices)) if !is_chinese(c) => {
                        notices.add(Notice::note(say!(
                            "no font here can draw '{c}', so the PNG shows {REPLACEMENT} for it",
                            "没有字体能画出“{c}”，PNG 中以 {REPLACEMENT} 代替"
                        )));
                        drawn = REPLACEMENT;
                    }
                    (None, _) => return Err(no_font(c)),
                }
            }
            setter.glyphs.insert(c, (drawn, setter.face_for(drawn).unwrap_or(0)));
        }
        Ok(setter)
    }

    fn face_for(&self, c: char) -> Option<usize> {
        (0..self.faces.len()).step_by(2).find(|&index| self.has(index, c))
    }

    fn has(&self, face: usize, c: char) -> bool {
        self.faces[face].face().is_some_and(|face| draws(&face, c))
    }

    fn width(&self, face: usize, text: &str) -> f64 {
        self.faces[face].face().map_or(0.0, |face| {
            let advances =
                text.chars().filter_map(|c| face.glyph_hor_advance(face.glyph_index(c)?));
            advances.map(f64::from).sum::<f64>() / f64::from(face.units_per_em())
        })
    }

    fn write(&self, words: &TextLine, out: &mut dyn Write) -> io::Result<()> {
        let mut runs: Vec<(usize, String)> = Vec::new();
        for &(c, regular) in words.text.chars().filter_map(|c| self.glyphs.get(&c)) {
            let face = regular + usize::from(words.bold && self.has(regular + 1, c));
            match runs.last_mut() {
                Some((last, run)) if *last == face => run.push(c),
                _ => runs.push((face, c.to_string())),
            }
        }
        let widths: Vec<_> =
            runs.iter().map(|(face, run)| self.width(*face, run) * words.size).collect();
        let is_centred = words.anchor == Anchor::Middle;
        let mut left = words.at.x - if is_centred { widths.iter().sum::<f64>() / 2.0 } else { 0.0 };
        for ((face, run), width) in runs.iter().zip(widths) {
            let (x, anchor) =
                if is_centred { (left + width / 2.0, "middle") } else { (left, "start") };
            let [x, y, size] = [x, words.at.y, words.size].map(rounded);
            write!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}" text-anchor="{anchor}" font-family="f{face}">{}</text>"#,
                words.color,
                Escaped(run)
            )?;
            left += width;
        }
        Ok(())
    }
}

/// Finds the fonts once, for the drawing and its later pages, and gives what sets any of them.
/// It fails where a character has no font.
pub fn typesetting(
    drawing: &Drawing,
    lettering: &Lettering,
) -> Result<impl Fn(&Drawing) -> Result<Tree> + use<>> {
    let later = drawing.later_pages.iter().flat_map(Drawing::characters);
    let setter = Typesetter::new(drawing.characters().chain(later).collect(), lettering)?;
    let mut fonts = Database::new();
    let load = |font: &Font| {
        let ids = fonts.load_font_source(Source::Binary(font.data.clone()));
        ids.into_iter().find(|&id| fonts.face(id).is_some_and(|face| face.index == font.index))
    };
    let ids: Vec<_> = setter.faces.iter().map(load).collect();
    let font_resolver = FontResolver {
        select_font: Box::new(move |font, _| match font.families().first()? {
            FontFamily::Named(name) => *ids.get(name.strip_prefix('f')?.parse::<usize>().ok()?)?,
            _ => None,
        }),
        select_fallback: Box::new(|_, _, _| None),
    };
    // At 72 dots to the inch, the tree's unit is the point.
    let options =
        Options { dpi: 72.0, fontdb: Arc::new(fonts), font_resolver, ..Options::default() };
    Ok(move |page: &Drawing| {
        let mut svg = Vec::new();
        svg::write_element_with(page, "", |words, out| setter.write(words, out), &mut svg)?;
        Tree::from_data(&svg, &options).map_err(|error| {
            over_limit!("cannot draw the figure: {error}", "无法绘制这个图：{error}")
        })
    })
}
