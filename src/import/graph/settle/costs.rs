//! Which of an edge's attributes is its cost, and the costs and estimates as numbers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::notation::NumberReader;
use super::{direction, no_edge};
use crate::error::{Error, Result, invalid};
use crate::import::graph::Answers;
use crate::import::graph::headings::{COST, INDEX, key, names_a_cost};
use crate::import::graph::numbers::{amount, is_a_cost, parse};
use crate::import::graph::value::{Attribute, Edge, ParsedGraph, Role, unused};
use crate::message::{option, option_at, say};
use crate::puzzle::plain;

const NONE: &str = "none";
/// A question lists no more columns than this.
const MOST_READINGS: usize = 10;

/// The attributes of one heading, over all edges.
struct Column {
    first: Attribute,
    row: usize,
    filled: usize,
    numbers: usize,
    is_in_doubt: bool,
}

impl Column {
    fn heading(&self) -> &str {
        &self.first.heading
    }

    /// Whether its place or its heading says that it holds costs.
    fn is_sure(&self) -> bool {
        !self.is_in_doubt && (self.first.role == Role::Cost || names_a_cost(self.heading()))
    }

    fn is_of_numbers(&self) -> bool {
        let is_an_index = INDEX.has(self.heading()) || key(self.heading()).is_empty();
        2 * self.numbers > self.filled && !is_an_index && direction::said_by(&self.first).is_none()
    }

    fn of<'a>(&self, edge: &'a Edge) -> Option<&'a Rc<str>> {
        let found =
            edge.attributes.iter().find(|attribute| attribute.heading == self.first.heading);
        found.map(|attribute| &attribute.text)
    }
}

fn columns(graph: &ParsedGraph) -> Vec<Column> {
    let (mut columns, mut index_of) = (Vec::new(), FxHashMap::default());
    for edge in &graph.edges {
        for attribute in &edge.attributes {
            let index = *index_of.entry(&attribute.heading).or_insert(columns.len());
            if index == columns.len() {
                let first = attribute.clone();
                columns.push(Column {
                    first,
                    row: edge.row,
                    filled: 0,
                    numbers: 0,
                    is_in_doubt: false,
                });
            }
            let column = &mut columns[index];
            column.filled += 1;
            column.numbers += usize::from(is_a_cost(&attribute.text));
            column.is_in_doubt |= attribute.role == Role::PerhapsCost;
        }
    }
    columns
}

fn without_costs(question: Error) -> Error {
    question
        .reading(option_at("cost-column", NONE), say!("every edge costs 1", "每条边的代价都是 1"))
}

fn named<'a>(columns: &'a [Column], asked: &str) -> Result<Vec<&'a Column>> {
    let by = |form: fn(&str) -> String| {
        columns.iter().find(|column| form(column.heading()) == form(asked))
    };
    match by(plain).or(by(key).filter(|_| !key(asked).is_empty())) {
        Some(column) => Ok(vec![column]),
        None if asked.eq_ignore_ascii_case(NONE) => Ok(Vec::new()),
        None => {
            let known = columns.iter().map(Column::heading).filter(|heading| !heading.is_empty());
            Err(Error::unknown(["column", "列"], asked, known.chain([NONE])).about("cost-column"))
        }
    }
}

/// The columns that hold the costs. An edge takes the first that it has.
fn chosen<'a>(
    columns: &'a [Column],
    graph: &ParsedGraph,
    answers: &Answers,
) -> Result<Vec<&'a Column>> {
    if let Some(asked) = &answers.cost_column {
        return named(columns, asked);
    }
    let mut candidates: Vec<_> =
        columns.iter().filter(|column| column.is_sure() || column.is_in_doubt).collect();
    if candidates.is_empty() {
        candidates.extend(columns.iter().filter(|column| column.is_of_numbers()));
    }
    candidates.sort_by_key(|column| !COST.has(column.heading()));
    candidates.truncate(MOST_READINGS);
    let amounts = |edge| {
        candidates.iter().filter_map(move |column| column.of(edge)).map(|typed| amount(typed))
    };
    let priced = graph.edges.iter().filter(|edge| amounts(edge).next().is_some()).count();
    let has_cost = |edge| {
        candidates.iter().any(|column| COST.has(column.heading()) && column.of(edge).is_some())
    };
    let differs = |&edge: &_| amounts(edge).zip(amounts(edge).skip(1)).any(|(a, b)| a != b);
    let all_agree = !graph.edges.iter().any(|edge| differs(&edge));
    let differing = graph.edges.iter().filter(|&edge| !has_cost(edge)).find(differs);
    let settles = |column: &&&Column| {
        column.is_sure() && column.filled >= priced && (all_agree || COST.has(column.heading()))
    };
    let can_merge = differing.is_none() && candidates.iter().all(|column| column.is_sure());
    let is_one_unnamed =
        candidates.len() == 2 && candidates.iter().any(|column| column.heading().is_empty());
    if let Some(&column) = candidates.iter().find(settles) {
        return Ok(vec![column]);
    } else if candidates.is_empty() || (can_merge && (answers.as_written || is_one_unnamed)) {
        return Ok(candidates);
    }
    let mut question =
        invalid!("the file does not say what an edge costs", "文件没有说明哪一项是边的代价");
    for column in candidates.iter().filter(|column| !column.heading().is_empty()) {
        let (heading, text) = (column.heading(), &column.first.text);
        let meaning = say!("it is the '{heading}', such as {text}", "代价是“{heading}”，如 {text}");
        question = question.reading(option_at("cost-column", heading), meaning);
    }
    if can_merge {
        question = question.reading(
            option("as-written"),
            say!("it is the first of these that an edge has", "每条边取它具有的第一项"),
        );
    }
    let row = differing.map_or(candidates[candidates.len() - 1].row, |edge| edge.row);
    Err(without_costs(question).at_row(row))
}

/// Gives a cost to each edge that has none, where others have one or the user says so.
fn fill_in(graph: &mut ParsedGraph, answers: &Answers) -> Result<()> {
    let default = answers.default_cost.as_deref().map(parse).transpose();
    let default = default.map_err(|error| error.about("default-cost"))?;
    let has_costs = graph.edges.iter().any(|edge| edge.cost.is_some());
    graph.edges.iter_mut().for_each(|edge| edge.cost = edge.cost.or(default));
    let Some(edge) = graph.edges.iter().find(|edge| edge.cost.map_or(has_costs, |cost| cost < 0.0))
    else {
        return Ok(());
    };
    let [from, to] = [edge.from, edge.to].map(|end| graph.name(end));
    let error = match edge.cost {
        Some(_) => {
            invalid!("the cost from {from} to {to} is below 0", "从 {from} 到 {to} 的代价小于 0")
        }
        None => without_costs(
            invalid!(
                "the edge from {from} to {to} has no cost, though others have one",
                "从 {from} 到 {to} 的边没有代价，而其他边有"
            )
            .reading(
                option_at("default-cost", 1),
                say!("such an edge costs 1", "这样的边代价为 1"),
            ),
        ),
    };
    Err(error.at_row(edge.row))
}

pub fn settle(graph: &mut ParsedGraph, answers: &Answers) -> Result<()> {
    let columns = columns(graph);
    let chosen = chosen(&columns, graph, answers)?;
    for column in &columns {
        let heading = column.heading();
        if graph.is_own || heading.is_empty() {
            continue;
        } else if chosen.iter().any(|one| one.heading() == heading) {
            graph.add_detail(say!("the cost is '{heading}'", "代价取自“{heading}”"));
        } else if direction::said_by(&column.first).is_none() {
            graph.add_detail(unused(heading));
        }
    }
    let typed = |edge: &Edge| chosen.iter().find_map(|column| column.of(edge)).cloned();
    graph.edges.retain(|edge| !typed(edge).is_some_and(|typed| answers.is_no_edge(&typed)));

    let costs: Vec<_> = graph.edges.iter().map(typed).collect();
    let estimates = graph.nodes.iter().filter_map(|node| Some(node.estimate.as_ref()?.0.as_str()));
    let all = costs.iter().flatten().map(|typed| &**typed).chain(estimates);
    let mut reader = NumberReader::new(all, graph.has_exact_numbers, answers);
    for (edge, typed) in graph.edges.iter_mut().zip(&costs) {
        let cost = typed.as_ref().map(|typed| reader.read(typed)).transpose();
        edge.cost = cost.map_err(|error| error.at_row(edge.row))?;
        edge.label.take_if(|label| typed.as_deref() == Some(label));
    }
    for node in &mut graph.nodes {
        if let Some((typed, place)) = node.estimate.take() {
            node.h = Some(reader.read(&typed).map_err(|error| error.at(place))?);
        }
    }
    if !answers.as_written && !graph.is_own {
        no_edge::check(graph)?;
    }
    fill_in(graph, answers)
}
