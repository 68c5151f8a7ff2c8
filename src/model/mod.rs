//! Diagrams and tables as plain data that knows no puzzle and no language.

mod diagram;

mod explorer;
mod heatmap;
mod table;

pub(crate) use diagram::{Diagram, Edge, Emphasis, Inset, Kind, Legend, Look, Node, Sample};
pub use diagram::{Direction, Theme};

pub(crate) use explorer::Explorer;
pub(crate) use heatmap::{Heatmap, Tile};
pub(crate) use table::{Cell, Mark, Table, unused_name};
