//! Settles what a reader's value leaves open. Each thing comes from an option, or is a question.

mod costs;
pub mod direction;
pub mod ends;
mod no_edge;
pub mod notation;

use rustc_hash::FxHashMap;

use super::Answers;
use super::value::ParsedGraph;
use crate::error::{Result, invalid};
use crate::import::signs::single_spaced;
use crate::message::{Message, Notice, option, say};
use crate::puzzle::{counted, plain};

/// Shorter names, such as `a` and `A`, are often meant to differ.
const FEWEST_LETTERS: usize = 3;

fn letter_case(graph: &mut ParsedGraph, answers: &Answers) -> Result<()> {
    let mut first_of = FxHashMap::default();
    let mut substitute = Vec::new();
    for index in 0..graph.nodes.len() {
        let node = graph.nodes[index].clone();
        let spelt = |name: &str| single_spaced(&plain(name).replace("**", ""));
        let first = *first_of.entry(spelt(&node.name).to_lowercase()).or_insert(index);
        let (name, other) = (&node.name, graph.name(first));
        substitute.push(if answers.ignore_case { first } else { index });
        if first != index && answers.ignore_case {
            graph.nodes[first].is_goal |= node.is_goal;
            graph.nodes[first].position = graph.nodes[first].position.or(node.position);
            if let Some((typed, place)) = node.estimate {
                graph.set_estimate(first, &typed, place)?;
            }
        } else if first != index
            && !answers.as_written
            && (name.matches(char::is_alphabetic).count() >= FEWEST_LETTERS
                || spelt(name) == spelt(other))
        {
            return Err(invalid!(
                "'{name}' and '{other}' differ only in letter case or spacing",
                "“{name}”和“{other}”只有大小写或空格不同"
            )
            .reading(option("ignore-case"), say!("they are one node", "它们是同一个节点"))
            .reading(option("as-written"), say!("they are two", "它们是两个节点"))
            .at_row(node.row));
        }
    }
    graph.merge_nodes(&substitute);
    Ok(())
}

/// All but the start and the goal, which a command may name or do without.
pub fn all(graph: &mut ParsedGraph, answers: &Answers) -> Result<()> {
    if !graph.is_own {
        letter_case(graph, answers)?;
    }
    costs::settle(graph, answers)?;
    direction::settle(graph, answers)
}

/// The note that says how the file was read.
pub fn summary(graph: &ParsedGraph, has_costs: bool) -> Notice {
    let two_way = graph.edges.iter().filter(|edge| edge.is_two_way()).count();
    let one_way = graph.edges.len() - two_way;
    let ones = counted(one_way, "one-way edge", "one-way edges");
    let twos = counted(two_way, "two-way edge", "two-way edges");
    let edges = match (one_way, two_way) {
        (_, 0) => say!("{ones}", "{one_way} 条单向边"),
        (0, _) => say!("{twos}", "{two_way} 条双向边"),
        _ => say!("{ones} and {twos}", "{one_way} 条单向边和 {two_way} 条双向边"),
    };
    let costs = match graph.edges.iter().find_map(|edge| edge.cost) {
        _ if !has_costs => Message::default(),
        Some(_) => say!(", with costs", "，带代价"),
        None => say!(", each of cost 1", "，每条代价为 1"),
    };
    let (name, count, [format, zh_format]) = (&graph.file, graph.nodes.len(), graph.format.both());
    let nodes = counted(count, "node", "nodes");
    let summary = say!(
        "{name} was read as {format}: {edges} between {nodes}{costs}",
        "{name} 的格式是{zh_format}：{count} 个节点，{edges}{costs}",
        edges = edges,
        costs = costs
    );
    Notice::note(graph.details.iter().cloned().fold(summary, Message::and))
}
