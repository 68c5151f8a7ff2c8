//! All of a Word file's formatting, so that a school's template can replace it.

use crate::text::Lang;

pub const NAMESPACE: &str =
    r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#;

/// A paragraph style. Lengths are in points.
pub struct Style {
    pub id: &'static str,
    name: &'static str,
    pub size: f64,
    pub line: f64,
    pub before: f64,
    pub after: f64,
    /// Its paragraph properties that come before the spacing, and those that come after.
    pub around: [&'static str; 2],
    face: Face,
}

#[derive(Clone, Copy)]
enum Face {
    Text,
    Bold,
    Heading,
    Fixed,
}

const fn style(
    id: &'static str,
    name: &'static str,
    [size, line, before, after]: [f64; 4],
    around: [&'static str; 2],
    face: Face,
) -> Style {
    Style { id, name, size, line, before, after, around, face }
}

const KEEP: &str = "<w:keepNext/>";
const CENTRED: &str = r#"<w:jc w:val="center"/>"#;

pub const TITLE: Style =
    style("Title", "Title", [20.0, 32.0, 0.0, 10.0], [KEEP, CENTRED], Face::Heading);
pub const HEADINGS: [Style; 3] = [
    style(
        "Heading1",
        "heading 1",
        [15.0, 24.0, 12.0, 6.0],
        [
            r#"<w:keepNext/><w:keepLines/><w:numPr><w:numId w:val="1"/></w:numPr>"#,
            r#"<w:outlineLvl w:val="0"/>"#,
        ],
        Face::Heading,
    ),
    style(
        "Heading2",
        "heading 2",
        [13.0, 21.0, 8.0, 4.0],
        [
            r#"<w:keepNext/><w:keepLines/><w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>"#,
            r#"<w:outlineLvl w:val="1"/>"#,
        ],
        Face::Heading,
    ),
    style(
        "Heading3",
        "heading 3",
        [12.0, 19.0, 6.0, 4.0],
        [
            r#"<w:keepNext/><w:keepLines/><w:numPr><w:ilvl w:val="2"/><w:numId w:val="1"/></w:numPr>"#,
            r#"<w:outlineLvl w:val="2"/>"#,
        ],
        Face::Heading,
    ),
];
pub const APPENDIX: Style = Style {
    id: "HeadingAppendix",
    name: "Appendix Heading",
    around: ["<w:keepNext/><w:keepLines/>", HEADINGS[0].around[1]],
    ..HEADINGS[0]
};
pub const BODY: Style = style(
    "BodyText",
    "Body Text",
    [12.0, 19.0, 0.0, 4.0],
    ["", r#"<w:jc w:val="both"/>"#],
    Face::Text,
);
/// A paragraph that must stay with what follows, such as the listing that it introduces.
pub const LEAD_IN: Style =
    Style { id: "LeadIn", name: "Lead-in", around: [KEEP, BODY.around[1]], ..BODY };
const PAGE_TAB: &str = r#"<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9060"/></w:tabs>"#;
pub const CONTENTS: [Style; 3] = [
    style("TOC1", "toc 1", [12.0, 19.0, 0.0, 0.0], [PAGE_TAB, ""], Face::Text),
    style(
        "TOC2",
        "toc 2",
        [12.0, 19.0, 0.0, 0.0],
        [PAGE_TAB, r#"<w:ind w:left="360"/>"#],
        Face::Text,
    ),
    style(
        "TOC3",
        "toc 3",
        [12.0, 19.0, 0.0, 0.0],
        [PAGE_TAB, r#"<w:ind w:left="720"/>"#],
        Face::Text,
    ),
];
pub const CONTENTS_HEADING: Style =
    Style { id: "TOCHeading", name: "TOC Heading", around: [KEEP, CENTRED], ..HEADINGS[0] };
pub const CAPTION: Style =
    style("Caption", "caption", [10.5, 16.0, 3.0, 8.0], ["<w:keepLines/>", CENTRED], Face::Heading);
pub const TABLE_CAPTION: Style = style(
    "TableCaption",
    "Table Caption",
    [10.5, 16.0, 4.0, 3.0],
    ["<w:keepNext/><w:keepLines/>", CENTRED],
    Face::Heading,
);
pub const FIGURE: Style =
    style("Figure", "Figure", [10.5, 0.0, 4.0, 0.0], [KEEP, CENTRED], Face::Text);
pub const CELL: Style =
    style("TableText", "Table Text", [9.5, 14.5, 1.0, 1.0], ["", ""], Face::Text);
pub const KEPT_CELL: Style =
    Style { id: "TableTextKept", name: "Table Text Kept", around: [KEEP, ""], ..CELL };
pub const HEAD_CELL: Style =
    Style { id: "TableHead", name: "Table Head", around: [KEEP, ""], face: Face::Bold, ..CELL };
pub const AFTER_TABLE: Style =
    style("AfterTable", "After Table", [2.0, 8.0, 0.0, 0.0], ["", ""], Face::Text);
pub const KEPT_AFTER_TABLE: Style =
    Style { id: "AfterTableKept", name: "After Table Kept", around: [KEEP, ""], ..AFTER_TABLE };
pub const BLANK: Style = style("Blank", "Blank", [12.0, 19.0, 7.0, 0.0], ["", ""], Face::Text);
pub const LISTING: Style = style(
    "Listing",
    "Listing",
    [9.0, 13.5, 0.0, 0.0],
    [
        r#"<w:shd w:val="clear" w:color="auto" w:fill="F4F5F7"/><w:wordWrap w:val="0"/><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>"#,
        r#"<w:ind w:left="340" w:hanging="280"/>"#,
    ],
    Face::Fixed,
);
pub const KEPT_LISTING: Style =
    Style { id: "ListingKept", name: "Listing Kept", around: [KEEP, ""], ..LISTING };
/// A listing's last line.
pub const LISTING_END: Style =
    Style { id: "ListingEnd", name: "Listing End", after: 7.0, around: ["", ""], ..LISTING };
pub const FOOTER: Style =
    style("Footer", "footer", [9.0, 12.0, 0.0, 0.0], ["", CENTRED], Face::Text);
pub const SHEET_TITLE: Style = style(
    "SheetTitle",
    "Sheet Title",
    [16.0, 24.0, 0.0, 2.0],
    ["<w:pageBreakBefore/>", CENTRED],
    Face::Heading,
);
pub const SHEET_TEXT: Style =
    style("SheetText", "Sheet Text", [10.5, 15.5, 0.0, 4.0], ["", ""], Face::Text);
pub const SHEET_NOTE: Style =
    style("SheetNote", "Sheet Note", [9.0, 13.5, 0.0, 0.0], ["", CENTRED], Face::Text);

fn paragraph_style(style: &Style, lang: Lang) -> String {
    let Style { id, name, around: [first, last], .. } = style;
    let [line, before, after] =
        [style.line, style.before, style.after].map(|points| (points * 20.0) as u32);
    let size = (style.size * 2.0) as u32;
    let (base, indent) = match (*id, lang) {
        ("BodyText" | "LeadIn", Lang::Zh) => {
            ("Normal", r#"<w:ind w:firstLineChars="200" w:firstLine="480"/>"#)
        }
        ("ListingKept" | "ListingEnd", _) => ("Listing", ""),
        ("TableCaption", _) => ("Caption", ""),
        ("TableTextKept" | "TableHead", _) => ("TableText", ""),
        _ => ("Normal", ""),
    };
    let face = match (style.face, lang) {
        (Face::Text, _) => "",
        (Face::Heading, Lang::Zh) => r#"<w:rFonts w:eastAsia="黑体"/>"#,
        (Face::Heading, Lang::En) => r#"<w:rFonts w:eastAsia="黑体"/><w:b/>"#,
        (Face::Bold, _) => "<w:b/>",
        (Face::Fixed, _) => {
            r#"<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/><w:noProof/>"#
        }
    };
    let next = if id.starts_with("Heading") { r#"<w:next w:val="BodyText"/>"# } else { "" };
    format!(
        r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:basedOn w:val="{base}"/>{next}<w:qFormat/><w:pPr>{first}<w:spacing w:before="{before}" w:after="{after}" w:line="{line}" w:lineRule="atLeast"/>{indent}{last}</w:pPr><w:rPr>{face}<w:sz w:val="{size}"/><w:szCs w:val="{size}"/></w:rPr></w:style>"#
    )
}

fn table_style(id: &str, name: &str, borders: &str, conditions: &str) -> String {
    format!(
        r#"<w:style w:type="table" w:customStyle="1" w:styleId="{id}"><w:name w:val="{name}"/><w:tblPr><w:jc w:val="center"/><w:tblBorders>{borders}</w:tblBorders><w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar></w:tblPr>{conditions}</w:style>"#
    )
}

pub fn styles(lang: Lang, has_sheets: bool) -> String {
    let rule = |side: &str, eighths: u32| {
        format!(r#"<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>"#)
    };
    let underlined_head = format!(
        r#"<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>{}</w:tcBorders></w:tcPr></w:tblStylePr>"#,
        rule("bottom", 6)
    );
    let three_rules = table_style(
        "ThreeRules",
        "Three Rules",
        &(rule("top", 12) + &rule("bottom", 12)),
        &underlined_head,
    );
    let form = table_style("Form", "Form", &(rule("bottom", 4) + &rule("insideH", 4)), "");
    let groups = [
        &[TITLE][..],
        &HEADINGS,
        &[APPENDIX, CONTENTS_HEADING],
        &CONTENTS,
        &[BODY, LEAD_IN, CAPTION, TABLE_CAPTION, FIGURE],
        &[CELL, KEPT_CELL, HEAD_CELL, AFTER_TABLE, KEPT_AFTER_TABLE, BLANK],
        &[LISTING, KEPT_LISTING, LISTING_END, FOOTER],
        if has_sheets { &[SHEET_TITLE, SHEET_TEXT, SHEET_NOTE] } else { &[] },
    ];
    let paragraphs: String =
        groups.into_iter().flatten().map(|style| paragraph_style(style, lang)).collect();
    format!(
        r#"<w:styles {NAMESPACE}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:eastAsia="宋体" w:hAnsi="Times New Roman" w:cs="Times New Roman"/><w:sz w:val="24"/><w:szCs w:val="24"/><w:lang w:val="en-GB" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr><w:widowControl/></w:pPr></w:style>{paragraphs}{three_rules}{form}</w:styles>"#
    )
}

pub fn numbering() -> String {
    let level = |index: usize, text: &str| {
        format!(
            r#"<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="{}"/><w:suff w:val="space"/><w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/></w:lvl>"#,
            HEADINGS[index].id
        )
    };
    format!(
        r#"<w:numbering {NAMESPACE}><w:abstractNum w:abstractNumId="0"><w:multiLevelType w:val="multilevel"/>{}{}{}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>"#,
        level(0, "%1"),
        level(1, "%1.%2"),
        level(2, "%1.%2.%3")
    )
}

/// Tells a reader without these fonts what to take instead.
pub fn fonts() -> String {
    let font = |(name, other, charset, family)| {
        format!(
            r#"<w:font w:name="{name}"><w:altName w:val="{other}"/><w:charset w:val="{charset}"/><w:family w:val="{family}"/></w:font>"#
        )
    };
    let all = [
        ("Times New Roman", "Liberation Serif", "00", "roman"),
        ("Courier New", "Liberation Mono", "00", "modern"),
        ("宋体", "SimSun", "86", "auto"),
        ("黑体", "SimHei", "86", "modern"),
    ];
    format!("<w:fonts {NAMESPACE}>{}</w:fonts>", all.map(font).concat())
}
