//! The parts of a report.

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
