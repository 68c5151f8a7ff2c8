//! A grid of numbers over two parameters.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tile {
    Value(u64),
    Unsolvable,
    /// A limit or an error left the answer open.
    Unknown,
}

impl Tile {
    pub fn text(self) -> String {
        match self {
            Self::Value(value) => value.to_string(),
            Self::Unsolvable => "×".to_owned(),
            Self::Unknown => "?".to_owned(),
        }
    }
}

pub(crate) struct Heatmap {
    pub title: String,
    pub note: String,
    /// The name and the values of the parameter that runs down, and of the one that runs across.
    pub axes: [(String, Vec<i64>); 2],
    /// Row by row.
    pub tiles: Vec<Tile>,
}
