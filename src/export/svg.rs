//! SVG, in the subset that office programs keep: paths, text and presentation attributes.

use std::io::{self, Write};

use kurbo::{BezPath, PathEl};

use super::rounded;
use super::xml::Escaped;
use crate::draw::{Drawing, Element, is_wide};
use crate::shape::{Anchor, Item, Stroke, TextLine};

const LATIN_FONTS: &str = "Arial, 'Liberation Sans', 'Noto Sans', Helvetica, sans-serif";
/// Word reads only the first name of a list, so Chinese text has a list of its own.
const CHINESE_FONTS: &str =
    "'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', 'Source Han Sans SC', sans-serif";

/// `font` comes before the usual ones.
pub fn write(drawing: &Drawing, font: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write_element(drawing, font, out)
}

pub fn write_element(drawing: &Drawing, font: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let quoted = |font: &str| format!("'{}', ", Escaped(&font.replace(['\'', '\\'], "")));
    let chosen = font.map(quoted).unwrap_or_default();
    write_element_with(drawing, &chosen, |words, out| write_words(words, &chosen, out), out)
}

/// The element, for a page.
pub fn markup(drawing: &Drawing, font: Option<&str>) -> io::Result<String> {
    let mut markup = Vec::new();
    write_element(drawing, font, &mut markup)?;
    Ok(String::from_utf8_lossy(&markup).into_owned())
}

/// Items alone, for a page.
pub fn shapes<'a>(items: impl IntoIterator<Item = &'a Item>) -> io::Result<String> {
    let mut markup = Vec::new();
    write_items(items, |words, out| write_words(words, "", out), &mut markup)?;
    Ok(String::from_utf8_lossy(&markup).into_owned())
}

/// `chosen` goes before the usual fonts, and `set` writes the text.
pub(super) fn write_element_with(
    drawing: &Drawing,
    chosen: &str,
    set: impl Fn(&TextLine, &mut dyn Write) -> io::Result<()>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (size, printed) = (drawing.size, drawing.size * drawing.print_scale());
    let [width, height, printed_width, printed_height] =
        [size.width, size.height, printed.width, printed.height].map(rounded);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{printed_width}pt" height="{printed_height}pt" viewBox="0 0 {width} {height}" font-family="{chosen}{LATIN_FONTS}" stroke-linejoin="round" xml:space="preserve">"#
    )?;
    if !drawing.title.is_empty() {
        writeln!(out, "<title>{}</title>", Escaped(&drawing.title))?;
    }
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##)?;
    for group in &drawing.groups {
        match group.part {
            Element::Node(index) => write!(out, r#"<g id="node{index}" class="node">"#)?,
            Element::Edge(index) => write!(out, r#"<g id="edge{index}" class="edge">"#)?,
            Element::Maze(_) | Element::Other => write!(out, "<g>")?,
        }
        if !group.tooltip.is_empty() {
            write!(out, "<title>{}</title>", Escaped(&group.tooltip))?;
        }
        write_items(&group.items, &set, out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn write_items<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    set: impl Fn(&TextLine, &mut dyn Write) -> io::Result<()>,
    out: &mut dyn Write,
) -> io::Result<()> {
    items.into_iter().try_for_each(|item| match item {
        Item::TextLine(words) => set(words, out),
        Item::Path { outline, fill, stroke } => {
            write!(out, r#"<path d=""#)?;
            write_outline(outline, out)?;
            write!(out, r#"" fill="{}""#, fill.map_or("none".to_owned(), |fill| fill.to_string()))?;
            if let Some(Stroke { color, width, dash }) = *stroke {
                write!(out, r#" stroke="{color}" stroke-width="{}""#, rounded(width))?;
                if let Some([dash, gap]) = dash {
                    write!(out, r#" stroke-dasharray="{} {}""#, rounded(dash), rounded(gap))?;
                }
            }
            write!(out, "/>")
        }
    })
}

fn write_words(words: &TextLine, chosen: &str, out: &mut dyn Write) -> io::Result<()> {
    let [x, y, size] = [words.at.x, words.at.y, words.size].map(rounded);
    write!(out, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}""#, words.color)?;
    if words.anchor == Anchor::Middle {
        write!(out, r#" text-anchor="middle""#)?;
    }
    if words.bold {
        write!(out, r#" font-weight="bold""#)?;
    }
    if words.text.chars().any(is_wide) {
        write!(out, r#" font-family="{chosen}{CHINESE_FONTS}""#)?;
    }
    write!(out, ">{}</text>", Escaped(&words.text))
}

fn write_outline(outline: &BezPath, out: &mut dyn Write) -> io::Result<()> {
    for element in outline {
        let (mut before, points): (_, &[_]) = match element {
            PathEl::MoveTo(to) => ('M', &[to]),
            PathEl::LineTo(to) => ('L', &[to]),
            PathEl::QuadTo(via, to) => ('Q', &[via, to]),
            PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
            PathEl::ClosePath => {
                write!(out, "Z")?;
                continue;
            }
        };
        for point in points {
            write!(out, "{before}{} {}", rounded(point.x), rounded(point.y))?;
            before = ' ';
        }
    }
    Ok(())
}
