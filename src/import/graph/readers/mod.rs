//! The readers.
//!
//! A notation is known by how it begins. What has no such mark is cut into a [`List`], which may
//! be claimed by several of the readers in [`OF_LISTS`].

mod arrows;
pub mod dot;
mod drawing;
pub mod exported;
mod lines;
mod matrix;
pub mod maze;
pub mod mermaid;
pub mod python;
mod strays;
pub mod table;
pub mod transitions;
mod typed_line;

use super::GraphFormat;
use super::list::List;
use super::source::GraphSource;
use super::value::Parsed;
use crate::error::{Error, Result, invalid};
use crate::import::signs::excerpt;
use crate::message::{option_at, say};
use crate::named::Named;

/// A slip in DOT or Mermaid. What is `wanted` is in English and Chinese, and nothing is `found` at the end.
fn unexpected(language: &str, [wanted, zh]: [&str; 2], found: &str) -> Error {
    match excerpt(found).as_str() {
        "" => invalid!(
            "{language} needs {wanted} here, but nothing follows",
            "{language} 在这里需要{zh}，但后面没有内容"
        ),
        found => invalid!(
            "{language} needs {wanted} here, not '{found}'",
            "{language} 在这里需要{zh}，而不是“{found}”"
        ),
    }
}

fn comes_twice(name: &str, row: usize) -> Error {
    invalid!("'{name}' comes twice", "“{name}”出现了两次").at_row(row)
}

/// How surely a list is a reader's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    No,
    Maybe,
    /// It never makes a value win. If every reader finds a fault, this one's is shown.
    Likely,
    /// No other form is written so.
    Sure,
}

impl Claim {
    fn when(self, holds: bool, otherwise: Self) -> Self {
        if holds { self } else { otherwise }
    }
}

pub struct Reader {
    pub format: GraphFormat,
    /// What its reading is, in a question, in English and Chinese.
    pub meaning: [&'static str; 2],
    pub claim: fn(&List) -> Claim,
    pub read: fn(&List) -> Result<Parsed>,
}

impl Reader {
    /// Adds its reading to those of a question.
    pub fn offer(&self, question: Error) -> Error {
        let [meaning, zh] = self.meaning;
        question.reading(option_at("read-as", self.format.name()), say!("{meaning}", "{zh}"))
    }

    pub fn lists_edges(&self) -> bool {
        matches!(self.format, GraphFormat::Table | GraphFormat::Lines | GraphFormat::Contest)
    }
}

/// Any grid of numbers may be something else, so it is read only when asked for.
pub const TERRAIN: Reader = Reader {
    format: GraphFormat::Terrain,
    meaning: [
        "each number is the cost of entering a cell of a grid",
        "这是网格，每个数是走进该格的代价",
    ],
    claim: |_| Claim::No,
    read: maze::terrain::read,
};

/// Of equal claims, the first is the likeliest.
pub static OF_LISTS: [Reader; 7] = [
    Reader {
        format: GraphFormat::Maze,
        meaning: ["they draw a maze", "这是迷宫"],
        claim: maze::claim,
        read: maze::read,
    },
    Reader {
        format: GraphFormat::Matrix,
        meaning: ["they are an adjacency matrix", "这是邻接矩阵"],
        claim: matrix::claim,
        read: matrix::read,
    },
    Reader {
        format: GraphFormat::NamedMatrix,
        meaning: [
            "the first row and column name the nodes of a matrix",
            "这是邻接矩阵，第一行和第一列是节点名",
        ],
        claim: matrix::claim_named,
        read: matrix::read_named,
    },
    Reader {
        format: GraphFormat::Contest,
        meaning: ["the first row counts the nodes and edges", "第一行是节点数和边数"],
        claim: table::claim_counted,
        read: table::read_counted,
    },
    Reader {
        format: GraphFormat::Table,
        meaning: ["each row is one edge", "每一行是一条边"],
        claim: table::claim,
        read: table::read,
    },
    Reader {
        format: GraphFormat::Lines,
        meaning: ["dashes, arrows or colons join the names", "名称之间由短线、箭头或冒号相连"],
        claim: lines::claim,
        read: lines::read,
    },
    TERRAIN,
];
