//! A report, as the parts that its writers set.

use crate::draw::Figure;

pub(crate) enum Block {
    /// Its level, from 1, and its text.
    Heading(usize, String),
    Paragraph(String),
    Code(String),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
    Image {
        file: String,
        description: String,
    },
    /// Each file's name, and what it holds.
    Links(Vec<(String, String)>),
    /// Each item's name and text.
    List(Vec<(String, String)>),
}

pub(crate) struct Document {
    pub blocks: Vec<Block>,
    /// Each with the name of its files.
    pub figures: Vec<(&'static str, Figure)>,
}
