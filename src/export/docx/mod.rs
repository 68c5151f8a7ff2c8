//! A Word file. Its text carries no formatting but the names of styles.

mod contents;
mod flow;
mod sheet;
mod styles;

use std::io::Write;

use flow::Set;
use kurbo::Size;
use styles::{
    AFTER_TABLE, APPENDIX, BLANK, BODY, CAPTION, CELL, FIGURE, FOOTER, HEAD_CELL, HEADINGS,
    KEPT_AFTER_TABLE, KEPT_CELL, KEPT_LISTING, LEAD_IN, LISTING, LISTING_END, NAMESPACE, Style,
    TABLE_CAPTION, TITLE,
};

use super::fonts::Lettering;
use super::package::{Package, RELATIONSHIPS};
use super::theme::{self, DRAWING};
use super::xml::Escaped;
use super::{render, svg};
use crate::document::{Block, Document, Label, Picture, Screenshot};
use crate::error::Result;
use crate::model::Page;
use crate::text::Lang;

/// In twentieths of a point.
const A4: [u32; 2] = [11_906, 16_838];
const MARGIN: u32 = 1_418;
const SHEET_MARGIN: u32 = 1_077;
const EMUS_PER_POINT: f64 = 12_700.0;
const FALLBACK_DPI: f64 = 240.0;
/// The bookmarks of headings come after those of captions.
const FIRST_HEADING: usize = 400_000;
/// The links of the main part that come before those to pictures.
const PARTS: [&str; 5] = ["styles", "numbering", "footer", "settings", "fontTable"];

/// XML cannot hold most control characters, so they are shown by their pictures, such as ␛.
fn run(text: &str) -> String {
    let visible = |c: char| match c {
        '\n' => c,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(' '),
        '\u{7f}' => '␡',
        _ => c,
    };
    let text: String = text.replace('\t', "    ").chars().map(visible).collect();
    let open = r#"<w:t xml:space="preserve">"#;
    format!("<w:r>{open}{}</w:t></w:r>", Escaped(&text))
        .replace("&#10;", &format!("</w:t><w:br/>{open}"))
}

impl Style {
    fn paragraph(&self, runs: &str) -> String {
        format!(r#"<w:p><w:pPr><w:pStyle w:val="{}"/></w:pPr>{runs}</w:p>"#, self.id)
    }

    fn text(&self, text: &str) -> String {
        self.paragraph(&run(text))
    }

    /// LibreOffice keeps a table with what follows only if each paragraph says so itself.
    fn in_table(&self, runs: &str) -> String {
        self.paragraph(runs).replacen("</w:pPr>", &format!("{}</w:pPr>", self.around[0]), 1)
    }
}

fn field_mark(kind: &str) -> String {
    format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#)
}

/// What comes before a field's text.
fn field_head(instruction: &str) -> String {
    let code =
        format!(r#"<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>"#);
    field_mark("begin") + &code + &field_mark("separate")
}

/// `shown` stands until Word works the field out again.
fn field(instruction: &str, shown: &str) -> String {
    field_head(instruction) + &run(shown) + &field_mark("end")
}

fn bookmarked(id: usize, runs: &str) -> String {
    format!(r#"<w:bookmarkStart w:id="{id}" w:name="_Ref{id}"/>{runs}<w:bookmarkEnd w:id="{id}"/>"#)
}

fn bookmark(label: Label) -> usize {
    match label {
        Label::Figure(number) => 100_000 + number,
        Label::Table(number) => 200_000 + number,
        Label::Listing(number) => 300_000 + number,
    }
}

fn caption(style: &Style, label: Label, text: &str, lang: Lang) -> String {
    let (word, number) = label.parts(lang);
    let numbered =
        run(&format!("{word} ")) + &field(&format!("SEQ {word} \\* ARABIC"), &number.to_string());
    let text = run(&format!("{}{text}", lang.pick(". ", "　")));
    style.paragraph(&(bookmarked(bookmark(label), &numbered) + &text))
}

fn table<'a>(
    style: &str,
    widths: &[f64],
    rows: impl Iterator<Item = (&'a [String], &'static Style)>,
) -> String {
    let widths: Vec<_> = widths.iter().map(|points| (points * 20.0) as u32).collect();
    let grid: String =
        widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect();
    let mut markup = format!(
        r#"<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{}" w:type="dxa"/><w:jc w:val="center"/><w:tblLayout w:type="fixed"/><w:tblLook w:val="0620" w:firstRow="1" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#,
        widths.iter().sum::<u32>()
    );
    let mut after = &AFTER_TABLE;
    for (row, style) in rows {
        // A last row that is kept with what follows passes that on.
        after = if style.id == KEPT_CELL.id { &KEPT_AFTER_TABLE } else { &AFTER_TABLE };
        let header = if style.id == HEAD_CELL.id { "<w:tblHeader/>" } else { "" };
        markup += &format!("<w:tr><w:trPr><w:cantSplit/>{header}</w:trPr>");
        for (text, width) in row.iter().zip(&widths) {
            markup += &format!(
                r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{}</w:tc>"#,
                style.in_table(&run(text))
            );
        }
        markup += "</w:tr>";
    }
    markup + "</w:tbl>" + &after.in_table("")
}

/// Rows to fill in. Each column has its share of the width.
fn form(rows: &[Vec<String>], shares: &[f64], width: f64) -> String {
    let widths: Vec<_> = shares.iter().map(|share| share * width).collect();
    table("Form", &widths, rows.iter().map(|row| (&row[..], &BLANK)))
}

/// Readers that know SVG take it; the others take the PNG that it extends.
fn drawing(picture: &Picture, size: Size, document: &Document) -> String {
    let lang = document.lang;
    let before = document.pictures().take_while(|other| other.label != picture.label).count();
    let link = PARTS.len() + 2 * (before + 1);
    let description =
        format!("{}{}{}", picture.caption, lang.pick(". ", "。"), picture.figure.diagram.subtitle);
    let blip = format!(
        r#"<a:blip r:embed="rId{}"><a:extLst><a:ext uri="{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}"><asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="rId{link}"/></a:ext></a:extLst></a:blip>"#,
        link - 1
    );
    inline(picture.label, &description, &blip, size, lang)
}

/// Its link comes after the two of each figure that is drawn.
fn screenshot(own: &Screenshot, size: Size, document: &Document) -> String {
    let before = document.screenshots().take_while(|other| other.label != own.label).count();
    let link = PARTS.len() + 2 * document.pictures().count() + before + 1;
    let blip = format!(r#"<a:blip r:embed="rId{link}"/>"#);
    inline(own.label, &own.caption, &blip, size, document.lang)
}

fn inline(label: Label, description: &str, blip: &str, size: Size, lang: Lang) -> String {
    let (word, number) = label.parts(lang);
    let [cx, cy] = [size.width, size.height].map(|points| (points * EMUS_PER_POINT) as u64);
    let runs = format!(
        r#"<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent cx="{cx}" cy="{cy}"/><wp:docPr id="{number}" name="{word} {number}" descr="{}"/><wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr><a:graphic><a:graphicData uri="{DRAWING}/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="{number}" name="figure{number}.png"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill>{blip}<a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{cx}" cy="{cy}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#,
        Escaped(description)
    );
    FIGURE.paragraph(&runs)
}

fn block(all: &[Set], at: usize, width: f64, document: &Document) -> String {
    let (set, lang) = (&all[at], document.lang);
    let body = if set.clings { &LEAD_IN } else { &BODY };
    let heading =
        |style: &Style, text| style.paragraph(&bookmarked(FIRST_HEADING + at, &run(text)));
    match set.block {
        Block::Title(text) => TITLE.text(text),
        Block::Heading(level, text) => heading(&HEADINGS[level - 1], text),
        Block::Appendix(text) => heading(&APPENDIX, text),
        Block::Contents(entries) => contents::contents(entries, all, lang),
        Block::Caption(label, text) => caption(&TABLE_CAPTION, *label, text, lang),
        Block::Paragraph(text) => body.text(text),
        Block::Reference(label, text) => {
            let reference = field(&format!("REF _Ref{} \\h", bookmark(*label)), &label.name(lang));
            body.paragraph(&(reference + &run(&format!(" {text}"))))
        }
        Block::Listing(text) => {
            // A long listing still keeps its first lines together, and its last.
            let count = text.lines().count();
            let style = |at: usize| match count - at {
                1 if set.clings => &KEPT_LISTING,
                1 => &LISTING_END,
                left if at == 0 || left <= set.kept_at_end => &KEPT_LISTING,
                _ => &LISTING,
            };
            text.lines().enumerate().map(|(at, line)| style(at).text(line)).collect()
        }
        Block::Picture(own) => {
            drawing(own, set.size, document) + &caption(&CAPTION, own.label, &own.caption, lang)
        }
        Block::Screenshot(own) => {
            screenshot(own, set.size, document) + &caption(&CAPTION, own.label, &own.caption, lang)
        }
        Block::Room => BODY.paragraph(""),
        Block::Links(_) => String::new(),
        Block::Blanks(names) => {
            let rows: Vec<_> = names
                .chunks(2)
                .map(|pair| [pair[0], "", pair[1], ""].map(String::from).into())
                .collect();
            form(&rows, &[0.14, 0.31, 0.24, 0.31], width)
        }
        Block::Table { label, caption: text, rows } => {
            // A long table still keeps its first rows together, and its last.
            let style = |at: usize| match at {
                0 => &HEAD_CELL,
                _ if at + 1 == rows.len() && !set.clings => &CELL,
                _ if at == 1 || rows.len() - at <= set.kept_at_end => &KEPT_CELL,
                _ => &CELL,
            };
            let styled = rows.iter().enumerate().map(|(at, row)| (&row[..], style(at)));
            caption(&TABLE_CAPTION, *label, text, lang)
                + &table("ThreeRules", &flow::column_widths(rows, width), styled)
        }
    }
}

fn body(document: &Document) -> Result<String> {
    let has_sheets = !document.sheets.is_empty();
    let margin = if has_sheets { SHEET_MARGIN } else { MARGIN };
    let is_wide =
        !has_sheets && document.pictures().any(|picture| picture.figure.diagram.page != Page::A4);
    let ([width, height], orientation) =
        if is_wide { ([A4[1], A4[0]], "landscape") } else { (A4, "portrait") };
    let text = Size::new((width - 2 * margin).into(), (height - 2 * margin).into()) / 20.0;
    let sheets = document.sheets.iter().map(|sheet| sheet::page(sheet, text, document));
    let mut blocks: String = sheets.collect::<Result<_>>()?;
    let all = flow::flow(document, text)?;
    blocks.extend((0..all.len()).map(|at| block(&all, at, text.width, document)));
    Ok(format!(
        r#"<w:document {NAMESPACE} xmlns:r="{RELATIONSHIPS}" xmlns:wp="{DRAWING}/wordprocessingDrawing" xmlns:a="{DRAWING}/main" xmlns:pic="{DRAWING}/picture"><w:body>{blocks}<w:sectPr><w:footerReference w:type="default" r:id="rId3"/><w:pgSz w:w="{width}" w:h="{height}" w:orient="{orientation}"/><w:pgMar w:top="{margin}" w:right="{margin}" w:bottom="{margin}" w:left="{margin}" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr></w:body></w:document>"#
    ))
}

pub fn write(document: &Document, lettering: &Lettering, out: &mut dyn Write) -> Result<()> {
    let mut package = Package::new();
    package.part("word/document.xml", "wordprocessingml.document.main", &body(document)?)?;
    let footer = format!("<w:ftr {NAMESPACE}>{}</w:ftr>", FOOTER.paragraph(&field("PAGE", "1")));
    // Without this, Word opens the file in its mode for old documents.
    let settings = format!(
        r#"<w:settings {NAMESPACE}><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>"#
    );
    let mut links = Vec::new();
    for (kind, markup) in PARTS.into_iter().zip([
        styles::styles(document.lang, !document.sheets.is_empty()),
        styles::numbering(),
        footer,
        settings,
        styles::fonts(),
    ]) {
        package.part(&format!("word/{kind}.xml"), &format!("wordprocessingml.{kind}"), &markup)?;
        links.push((kind, format!("{kind}.xml")));
    }
    for (picture, number) in document.pictures().zip(1..) {
        let drawing = picture.figure.drawing()?;
        let (png, svg) = (format!("media/figure{number}.png"), format!("media/figure{number}.svg"));
        // A figure too large for the page is shrunk to it, and needs fewer dots.
        let dpi =
            FALLBACK_DPI * (drawing.small_text_on_page() / drawing.small_text_on_paper()).min(1.0);
        package.file(&format!("word/{png}"), |out| {
            render::png(drawing, lettering, (dpi as u32).max(1), out)
        })?;
        package.file(&format!("word/{svg}"), |out| {
            Ok(svg::write(drawing, lettering.family().as_deref(), out)?)
        })?;
        links.extend([("image", png), ("image", svg)]);
    }
    for own in document.screenshots() {
        let name = format!("media/{}", own.file_name());
        package.image(&format!("word/{name}"), own.image.kind, &own.image.bytes)?;
        links.push(("image", name));
    }
    links.push(theme::add(&mut package, "word")?);
    package.links("word/_rels/document.xml.rels", &links)?;
    package.finish("word/document.xml", out)
}
