//! The start and the goal of a graph that does not mark them.

use crate::error::{Error, invalid};
use crate::import::graph::statements::{Stated, Statement};
use crate::import::graph::value::ParsedGraph;
use crate::message::{option, option_at, say};

/// A question offers the nodes of a graph as its readings, if they are no more than this.
const MOST_OFFERED: usize = 10;

/// The questions that are left, which a command asks unless the user has named that end.
#[derive(Clone, Default)]
pub struct OpenEnds {
    pub start: Option<Error>,
    pub goal: Option<Error>,
}

/// `candidates` are the nodes that the file points to, if it points to several.
fn question(option: &'static str, zh: &str, candidates: &[usize], graph: &ParsedGraph) -> Error {
    let all: Vec<_> = (0..graph.nodes.len()).collect();
    let offered = if candidates.is_empty() { &all } else { candidates };
    let file = &graph.file;
    let mut question =
        invalid!("{file} does not say which node is the {option}", "{file} 没有说明哪个节点是{zh}");
    for name in offered.iter().take(MOST_OFFERED).map(|&node| graph.name(node)) {
        question = question.reading(option_at(option, name), say!("it is {name}", "{zh}是 {name}"));
    }
    let others = say!(
        "any node can be named with {flag}",
        "任何节点都可以用 {flag} 指定",
        flag = option_at(option, "NODE")
    );
    question
        .remedy((offered.len() > MOST_OFFERED || !candidates.is_empty()).then_some(others))
        .about(option)
}

/// A remark such as `# start: A` marks nothing, but it puts a node called S in doubt.
pub fn heed_remarks(graph: &mut ParsedGraph, text: &str) {
    let remarks = text.lines().filter_map(|line| line.trim().strip_prefix(['#', '/', '%']));
    // A source may be where the graph was found.
    let remarks = remarks.filter(|remark| !remark.to_lowercase().contains("source"));
    for statement in
        remarks.filter_map(|remark| Stated::parse(remark, 0)).flat_map(|stated| stated.statements)
    {
        if let Statement::Start(name) | Statement::Goal(name) = &statement {
            let named = graph.index_of.get(name.trim()).map(|&node| node as usize);
            graph.hinted_ends[usize::from(matches!(statement, Statement::Goal(_)))].extend(named);
        }
    }
}

/// Marks the ends that the names or the estimates tell.
pub fn settle(graph: &mut ParsedGraph) -> OpenEnds {
    let degrees = graph.degrees();
    let called = |names: [&str; 3], hinted: &[usize]| {
        let is_called =
            |node: usize| names.iter().any(|name| graph.name(node).eq_ignore_ascii_case(name));
        let mut found: Vec<_> =
            (0..degrees.len()).filter(|&node| degrees[node] > 0 && is_called(node)).collect();
        let others: Vec<_> =
            hinted.iter().filter(|node| !found.is_empty() && !found.contains(node)).collect();
        found.extend(others);
        found
    };
    let starts = called(["s", "start", "起点"], &graph.hinted_ends[0]);
    let mut goals = called(["g", "goal", "终点"], &graph.hinted_ends[1]);

    // A node G whose estimate is above 0 may be only the one after F.
    if goals.iter().all(|&goal| graph.nodes[goal].h.is_some_and(|h| h != 0.0)) {
        goals.extend((0..degrees.len()).filter(|&node| graph.nodes[node].h == Some(0.0)));
    }
    if let (None, &[start]) = (graph.start, &starts[..]) {
        graph.start = Some(start);
    }
    let has_goal = graph.is_unsolvable || graph.nodes.iter().any(|node| node.is_goal);
    let goal = match goals[..] {
        _ if has_goal => None,
        _ if graph.is_own => {
            let meaning = say!("no goal can be reached", "没有可以到达的终点");
            Some(question("goal", "终点", &goals, graph).reading(option("as-written"), meaning))
        }
        [goal] => {
            graph.nodes[goal].is_goal = true;
            None
        }
        _ => Some(question("goal", "终点", &goals, graph)),
    };
    OpenEnds {
        start: graph.start.is_none().then(|| question("start", "起点", &starts, graph)),
        goal,
    }
}
