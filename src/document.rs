//! A report as a list of blocks: headings, paragraphs, tables, figures and listings.
//!
//! The blocks hold finished text and no formatting, so the writers of Word and Markdown say the
//! same.

use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use crate::draw::Figure;
use crate::error::{Result, over_limit};
use crate::import::Image;
use crate::message::{option_at, say};
use crate::model::Table;
use crate::text::Lang;

/// Word's own limit on columns, and about a hundred pages of rows.
const MAX_COLUMNS: usize = 63;
const MAX_ROWS: usize = 5_000;

/// The cells of a table. The first row is the header.
pub(crate) type Rows = Vec<Vec<String>>;

/// The number of a figure, a table or a listing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Label {
    Figure(usize),
    Table(usize),
    Listing(usize),
}

impl Label {
    /// "Figure" or the like, and the number.
    pub fn parts(self, lang: Lang) -> (&'static str, usize) {
        match self {
            Self::Figure(number) => (lang.pick("Figure", "图"), number),
            Self::Table(number) => (lang.pick("Table", "表"), number),
            Self::Listing(number) => (lang.pick("Listing", "代码清单"), number),
        }
    }

    /// "Figure 2".
    pub fn name(self, lang: Lang) -> String {
        let (word, number) = self.parts(lang);
        format!("{word} {number}")
    }
}

#[derive(Clone)]
pub(crate) struct Picture {
    pub label: Label,
    pub caption: String,
    /// Names its files, where it has any.
    pub name: String,
    pub figure: Rc<Figure>,
}

/// A picture of the user's own.
#[derive(Clone)]
pub(crate) struct Screenshot {
    pub label: Label,
    pub caption: String,
    pub image: Image,
}

impl Screenshot {
    pub fn file_name(&self) -> String {
        let (_, number) = self.label.parts(Lang::En);
        format!("screenshot-{number}.{}", self.image.kind)
    }
}

/// A heading, as the contents list it.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub level: usize,
    /// With its number.
    pub text: String,
}

#[derive(Clone)]
pub(crate) enum Block {
    Title(String),
    /// The names of blanks for the student to fill in.
    Blanks([&'static str; 4]),
    /// The headings of the document.
    Contents(Vec<Entry>),
    /// Its level, from 1 to 3, and its text. The writer numbers it.
    Heading(usize, String),
    /// A heading of the first level, without a number.
    Appendix(String),
    Paragraph(String),
    /// A paragraph that begins with a reference, as in "Table 2 lists the operators".
    Reference(Label, String),
    /// That of the listing which follows.
    Caption(Label, String),
    /// Lines in a fixed-width font.
    Listing(String),
    Table {
        label: Label,
        caption: String,
        rows: Rows,
    },
    Picture(Picture),
    Screenshot(Screenshot),
    /// The files beside the text, and what each holds. A single file has none.
    Links(Vec<(String, String)>),
    /// Room for the student's own words.
    Room,
}

/// An exercise on a page of its own.
#[derive(Clone)]
pub(crate) struct Worksheet {
    pub title: String,
    /// The names of the blanks above the question, each with what is filled in.
    pub student: [(&'static str, String); 2],
    /// Its paragraphs.
    pub question: Vec<String>,
    pub picture: Option<Picture>,
    /// The names of the blanks below it.
    pub answers: Vec<&'static str>,
    /// Heads the rest of the page.
    pub working: &'static str,
}

/// It has either blocks or sheets.
#[derive(Clone)]
pub(crate) struct Document {
    pub lang: Lang,
    pub blocks: Vec<Block>,
    pub sheets: Vec<Worksheet>,
}

impl Document {
    pub fn new(lang: Lang) -> Self {
        Self { lang, blocks: Vec::new(), sheets: Vec::new() }
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    fn count(&self, is_counted: fn(&Block) -> bool) -> usize {
        self.blocks.iter().filter(|block| is_counted(block)).count()
    }

    pub fn next_figure(&self) -> Label {
        Label::Figure(1 + self.pictures().count() + self.screenshots().count())
    }

    pub fn next_table(&self) -> Label {
        Label::Table(1 + self.count(|block| matches!(block, Block::Table { .. })))
    }

    /// Its figures, tables and numbered listings.
    pub fn numbered_count(&self) -> usize {
        use Block::{Caption, Picture, Screenshot, Table};
        self.count(|block| matches!(block, Picture(_) | Screenshot(_) | Table { .. } | Caption(..)))
    }

    /// An entry for each heading and appendix, in order.
    pub fn outline(&self) -> Vec<Entry> {
        let mut numbers = Vec::new();
        let entry = |block: &Block| match block {
            &Block::Heading(level, ref text) => {
                numbers.resize(level, 0_usize);
                numbers[level - 1] += 1;
                let number = Vec::from_iter(numbers.iter().map(usize::to_string)).join(".");
                Some(Entry { level, text: format!("{number} {text}") })
            }
            Block::Appendix(text) => Some(Entry { level: 1, text: text.clone() }),
            _ => None,
        };
        self.blocks.iter().filter_map(entry).collect()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let in_blocks = self.blocks.iter().filter_map(|block| {
            if let Block::Picture(picture) = block { Some(picture) } else { None }
        });
        in_blocks.chain(self.sheets.iter().flat_map(|sheet| &sheet.picture))
    }

    pub fn screenshots(&self) -> impl Iterator<Item = &Screenshot> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Screenshot(screenshot) => Some(screenshot),
            _ => None,
        })
    }

    pub fn add_screenshot(&mut self, caption: String, image: &Image) {
        let (label, image) = (self.next_figure(), image.clone());
        self.push(Block::Screenshot(Screenshot { label, caption, image }));
    }

    pub fn add_listing(&mut self, caption: String, text: String) {
        let label = Label::Listing(1 + self.count(|block| matches!(block, Block::Caption(..))));
        self.push(Block::Caption(label, caption));
        self.push(Block::Listing(text));
    }

    /// `sentence` follows a reference to the table, in a paragraph before it.
    pub fn add_table(&mut self, caption: impl Into<String>, sentence: Option<String>, rows: Rows) {
        let label = self.next_table();
        self.blocks.extend(sentence.map(|sentence| Block::Reference(label, sentence)));
        self.blocks.push(Block::Table { label, caption: caption.into(), rows });
    }

    /// A diagram's key, folded into as many pairs of columns as fit.
    pub fn add_key(&mut self, caption: impl Into<String>, key: &Table) -> Result<()> {
        let pairs = rows_of(key)?.split_off(1);
        let widest = pairs.iter().map(|pair| pair[1].width()).max().unwrap_or(0);
        let height = pairs.len().div_ceil((84 / (widest + 10)).max(1)).max(1);
        let mut rows = vec![Vec::new(); height + 1];
        for fold in pairs.chunks(height) {
            rows[0].extend(self.lang.pick(["No.", "State"], ["编号", "状态"]).map(String::from));
            for (row, pair) in rows[1..].iter_mut().zip(fold) {
                row.extend_from_slice(&pair[..2]);
            }
        }
        let width = rows[0].len();
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        self.add_table(caption, None, rows);
        Ok(())
    }

    pub fn add_figure(
        &mut self,
        name: String,
        caption: impl Into<String>,
        sentence: Option<String>,
        figure: Rc<Figure>,
    ) {
        let label = self.next_figure();
        self.blocks.extend(sentence.map(|sentence| Block::Reference(label, sentence)));
        self.blocks.push(Block::Picture(Picture { label, caption: caption.into(), name, figure }));
    }
}

/// The header and the rows as text.
pub(crate) fn rows_of(table: &Table) -> Result<Rows> {
    let too_large = || {
        over_limit!(
            "a table in a document has at most {MAX_ROWS} rows and {MAX_COLUMNS} columns",
            "文档中的表最多有 {MAX_ROWS} 行、{MAX_COLUMNS} 列"
        )
        .remedy(say!(
            "use {format}",
            "请改用 {format}",
            format = option_at("format", "xlsx")
        ))
    };
    let mut rows = vec![table.columns.clone()];
    table.each_row(&mut |row, _| {
        rows.push(row.iter().map(ToString::to_string).collect());
        if rows.len() > MAX_ROWS + 1 || row.len() > MAX_COLUMNS { Err(too_large()) } else { Ok(()) }
    })?;
    Ok(rows)
}
