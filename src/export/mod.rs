//! One writer for each format. Each escapes its own text, and none knows a puzzle or a language.

pub mod csv;
pub mod dot;
pub mod fonts;
pub mod graphml;
pub mod html;
pub mod json;
pub mod markdown;
pub mod mermaid;
pub mod pdf;
pub mod png;
pub mod svg;
pub mod text;
pub mod tikz;
pub mod xlsx;
mod xml;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A diagram, in vectors.
    Svg,
    /// A diagram for Graphviz to lay out.
    Dot,
    /// A diagram, in pixels.
    Png,
    /// A diagram, in vectors, with its fonts embedded.
    Pdf,
    /// A diagram for LaTeX.
    Tikz,
    /// A diagram for a Markdown code block.
    Mermaid,
    /// A page on which to explore the diagram and play the puzzle.
    Html,
    /// One table.
    Csv,
    /// A workbook, with a sheet for each table.
    Xlsx,
    /// The exact graph.
    Json,
    /// The exact graph, for graph tools.
    Graphml,
}

impl Format {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("svg", Self::Svg),
        ("dot", Self::Dot),
        ("png", Self::Png),
        ("pdf", Self::Pdf),
        ("tikz", Self::Tikz),
        ("mermaid", Self::Mermaid),
        ("html", Self::Html),
        ("csv", Self::Csv),
        ("xlsx", Self::Xlsx),
        ("json", Self::Json),
        ("graphml", Self::Graphml),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES
            .iter()
            .find(|(_, format)| *format == self)
            .map_or("", |(name, _)| name)
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Tikz => "tex",
            Self::Mermaid => "mmd",
            _ => self.name(),
        }
    }

    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        let others = [
            ("tex", Self::Tikz),
            ("mmd", Self::Mermaid),
            ("gv", Self::Dot),
            ("htm", Self::Html),
        ];
        let mut known = Self::NAMES.iter().chain(&others);
        known
            .find(|(name, _)| name.eq_ignore_ascii_case(extension))
            .map(|&(_, format)| format)
    }

    pub(crate) fn is_diagram(self) -> bool {
        !matches!(self, Self::Csv | Self::Xlsx | Self::Json | Self::Graphml)
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Pdf | Self::Xlsx)
    }
}

/// A length to two decimals, with no trailing zeros and no negative zero.
fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
