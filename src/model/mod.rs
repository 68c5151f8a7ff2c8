//! Diagrams and tables as plain data. `present` makes them, and `draw` and `export` use them.
//!
//! They know no puzzle and no language, so one writer serves every command.

mod chart;
mod diagram;
mod explorer;
mod heatmap;
mod line_chart;
mod search;
mod table;

pub(crate) use chart::{Bar, Panel};
pub(crate) use diagram::{
    Axes, Diagram, Edge, Emphasis, Flaw, HUES, Inset, Kind, Legend, Look, Maze, Node, Sample,
    Shades, Spot,
};
pub use diagram::{Direction, Layout, Page, Theme};

pub(crate) use explorer::Explorer;
pub(crate) use heatmap::{Heatmap, Tile};
pub(crate) use line_chart::LineChart;
pub(crate) use search::{Frame, OpenList, Standing, Visits};
pub(crate) use table::{Cell, Mark, Table, unused_name};

/// At most so many characters, and then an ellipsis.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
