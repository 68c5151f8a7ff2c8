//! A user's own graph or maze. A file has one reading, or reading it fails with a question.
//!
//! It goes through three stages:
//!
//! 1. Each of the [`readers`] says whether the file may be its own, and gives a plain [`value`] or
//!    a fault. A reader assumes nothing: it records that a bare list does not say its direction.
//! 2. [`choose`] takes the one value. Two are a question that names `read-as`.
//! 3. [`settle`] takes what the value leaves open from an option, or asks for that option.

mod choose;
mod estimates;
mod headings;
pub mod list;
mod literal;
pub mod numbers;
pub mod readers;
pub mod settle;
mod sketch;
mod source;
pub mod statements;
pub mod unread;
pub mod value;

pub use sketch::Sketch;
use value::{Parsed, Purpose};

use super::Input;
use crate::error::{Result, invalid};
use crate::message::option;
use crate::named::{Named, named, setters};

/// A way in which a graph or a maze is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// A list of edges: any of the next three, or a list in Python.
    Edges,
    /// Rows of cells, such as `S,A,1`.
    Table,
    /// Lines with signs between the names, such as `S -> A: 1` or `S: A, B`.
    Lines,
    /// A table below a line that counts its nodes and edges.
    Contest,
    /// An adjacency matrix, with or without names.
    Matrix,
    /// An adjacency matrix whose first row and first column are names, though they look like entries.
    NamedMatrix,
    /// Python's dicts, lists and tuples. Nothing is run.
    Python,
    /// A Mermaid flowchart.
    Mermaid,
    /// Graphviz's language.
    Dot,
    /// What `export` wrote, or objects and lists as in Python.
    Json,
    /// Rows of characters, or of 0 and 1, or a map of the Moving AI benchmarks.
    Maze,
    /// A grid of numbers, each the cost of entering its cell, with `#` for a wall. It is never assumed.
    Terrain,
}

named!(GraphFormat:
    Edges "edges", Table "table", Lines "lines", Contest "contest", Matrix "matrix", NamedMatrix "named-matrix",
    Python "python", Mermaid "mermaid", Dot "dot", Json "json", Maze "maze", Terrain "terrain",
);

/// A file that holds a graph or a maze, and the answers to what it leaves open.
#[derive(Clone, Debug)]
pub struct GraphFile {
    file: Input,
    answers: Answers,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Answers {
    two_way: bool,
    one_way: bool,
    estimates: Option<Input>,
    format: Option<GraphFormat>,
    cost_column: Option<String>,
    default_cost: Option<String>,
    no_edge: Vec<String>,
    sheet: Option<String>,
    estimates_sheet: Option<String>,
    thousands: bool,
    ignore_case: bool,
    as_written: bool,
}

impl Answers {
    fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("two-way", &mut self.two_way),
            ("one-way", &mut self.one_way),
            ("thousands", &mut self.thousands),
            ("ignore-case", &mut self.ignore_case),
            ("as-written", &mut self.as_written),
        ]
    }

    fn is_no_edge(&self, typed: &str) -> bool {
        let is_same = |given: &String| match numbers::amount(given) {
            Some(number) => numbers::amount(typed) == Some(number),
            None => given.trim().eq_ignore_ascii_case(typed.trim()),
        };
        self.no_edge.iter().any(is_same)
    }
}

impl GraphFile {
    /// The file may be in any [`GraphFormat`]. Where it has two readings, reading it fails with a
    /// [question](crate::Error::is_question), which one of the other methods answers.
    pub fn new(file: Input) -> Self {
        Self { file, answers: Answers::default() }
    }

    setters! {
        /// Lets every edge be taken both ways.
        two_way(bool) => answers.two_way;
        /// Lets every edge be taken only from its first node to its second.
        one_way(bool) => answers.one_way;
        /// A list of `node, h`.
        estimates(Input) => answers.estimates;
        /// Settles what format the file is in.
        read_as(GraphFormat) => answers.format;
        /// The column of a table, or the attribute of an edge, that holds the costs; or `none`.
        cost_column(String) => answers.cost_column;
        /// The cost of the edges that the file gives none.
        default_cost(String) => answers.default_cost;
        /// The sheet of a workbook that holds the graph.
        sheet(String) => answers.sheet;
        /// The sheet of the estimates' workbook that holds them.
        estimates_sheet(String) => answers.estimates_sheet;
        /// Reads `1.200` and `1,200` as twelve hundred.
        thousands(bool) => answers.thousands;
        /// Takes names that differ only in letter case for one node.
        ignore_case(bool) => answers.ignore_case;
        /// Takes the file at its word wherever something in it looks like a slip.
        as_written(bool) => answers.as_written;
    }

    /// Adds a value that stands for no edge, such as `1000` in a matrix.
    #[must_use]
    pub fn no_edge(mut self, value: String) -> Self {
        self.answers.no_edge.push(value);
        self
    }

    /// Its files, each with its option and its sheet.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &Input, Option<&str>)> {
        let Answers { sheet, estimates, estimates_sheet, .. } = &self.answers;
        let estimates =
            estimates.iter().map(|file| ("estimates", file, estimates_sheet.as_deref()));
        [("graph", &self.file, sheet.as_deref())].into_iter().chain(estimates)
    }

    /// The other answers, by their options' names, for a key to hold.
    pub(crate) fn stored_answers(&self) -> Vec<(String, String)> {
        let mut answers = self.answers.clone();
        let texts = [
            ("read-as", answers.format.map(|format| format.name().to_owned())),
            ("cost-column", answers.cost_column.take()),
            ("default-cost", answers.default_cost.take()),
        ];
        let no_edge = self.answers.no_edge.iter().map(|value| ("no-edge", Some(value.clone())));
        let switches =
            answers.switches().map(|(name, is_on)| (name, is_on.then(|| "true".to_owned())));
        texts
            .into_iter()
            .chain(no_edge)
            .chain(switches)
            .filter_map(|(name, value)| Some((name.to_owned(), value?)))
            .collect()
    }

    pub(crate) fn with_stored_answers(mut self, stored: &[(String, String)]) -> Result<Self> {
        let all = |wanted: &'static str| {
            stored.iter().filter(move |(name, _)| name == wanted).map(|(_, value)| value.clone())
        };
        let answers = &mut self.answers;
        answers.format = all("read-as").next().map(|name| GraphFormat::named(&name)).transpose()?;
        (answers.cost_column, answers.default_cost) =
            (all("cost-column").next(), all("default-cost").next());
        answers.no_edge = all("no-edge").collect();
        answers
            .switches()
            .into_iter()
            .for_each(|(name, is_on)| *is_on = all(name).next().is_some());
        Ok(self)
    }

    pub(crate) fn input(&self) -> &Input {
        &self.file
    }

    /// A maze, or a graph whose directions and numbers are settled.
    pub(crate) fn read(&self) -> Result<Parsed> {
        self.read_as_told().map_err(|error| {
            let error = error.in_file(&self.file.name);
            let as_terrain = self.clone().read_as(GraphFormat::Terrain);
            if self.answers.format.is_some() || as_terrain.read_as_told().is_err() {
                return error;
            }
            // A fault's remedy is for a reading that is now the less likely one.
            readers::TERRAIN.offer(if error.is_question() { error } else { error.remedy(None) })
        })
    }

    fn read_as_told(&self) -> Result<Parsed> {
        let answers = &self.answers;
        let mut parsed = choose::read(self, Purpose::Puzzle)?;
        if let Parsed::Graph(graph) = &mut parsed {
            if let Some(file) = &answers.estimates {
                estimates::read(file, answers, graph).map_err(|error| error.in_file(&file.name))?;
            }
            settle::all(graph, answers)?;
            return Ok(parsed);
        }
        let of_graphs = [
            ("estimates", answers.estimates.is_some()),
            ("cost-column", answers.cost_column.is_some()),
            ("default-cost", answers.default_cost.is_some()),
            ("no-edge", !answers.no_edge.is_empty()),
            ("one-way", answers.one_way),
        ];
        match of_graphs.into_iter().find(|&(_, is_given)| is_given) {
            Some((name, _)) => {
                Err(invalid!("a maze takes no {flag}", "迷宫不能使用 {flag}", flag = option(name))
                    .about(name))
            }
            None => Ok(parsed),
        }
    }
}
