//! Whether each edge goes one way or both.

use crate::error::{Result, invalid};
use crate::import::graph::Answers;
use crate::import::graph::headings::{Keywords, ONE_WAY, TWO_WAY, says_two_way};
use crate::import::graph::value::{Attribute, Edge, ParsedGraph, Way};
use crate::message::{option, say};

const DIRECTION: Keywords = Keywords("direction dir way ways 方向");
const HINTS: [&str; 6] = ["undirected", "both ways", "bidirectional", "two-way", "无向", "双向"];

fn is_open(edge: &Edge) -> bool {
    matches!(edge.way, Way::Unsaid | Way::Headless)
}

fn way(is_two_way: bool) -> Way {
    if is_two_way { Way::Both } else { Way::Forth }
}

/// A line such as `# undirected graph` settles the edges that have no arrow. A line that only
/// mentions it opens the question for lists of neighbours and for `from` and `to` too.
pub fn heed_remarks(graph: &mut ParsedGraph, text: &str) {
    let lacks_arrow = |edge: &Edge| matches!(edge.way, Way::Listed | Way::Unsaid);
    if !graph.edges.iter().any(lacks_arrow) {
        return;
    }
    let text = text.to_lowercase();
    let says =
        |words: Keywords| text.lines().any(|line| !line.contains(['(', '[']) && words.has(line));
    let said = match (says(TWO_WAY), says(ONE_WAY)) {
        (true, false) => Way::Both,
        (false, true) => Way::Forth,
        _ if HINTS.iter().any(|hint| text.contains(hint)) => Way::Unsaid,
        _ => return,
    };
    graph.edges.iter_mut().filter(|edge| lacks_arrow(edge)).for_each(|edge| edge.way = said);
}

/// What a column such as `two_way`, `direction` or `type` says of its edge.
pub fn said_by(Attribute { heading, text, .. }: &Attribute) -> Option<Way> {
    let is_two_way = TWO_WAY.has(text) || (DIRECTION.has(heading) && Keywords("both").has(text));
    match says_two_way(heading, text) {
        Some(is_two_way) => Some(way(is_two_way)),
        None if is_two_way || ONE_WAY.has(text) => Some(way(is_two_way)),
        None => [DIRECTION, ONE_WAY, TWO_WAY]
            .iter()
            .any(|words| words.has(heading))
            .then_some(Way::Unsaid),
    }
}

/// Applies the options, the file's statement and its columns. Returns whether an edge is still open.
pub fn apply(graph: &mut ParsedGraph, answers: &Answers) -> Result<bool> {
    if answers.two_way && answers.one_way {
        return Err(invalid!("edges cannot go one way and both", "边不能既是单向的又是双向的")
            .about("one-way"));
    }
    for edge in &mut graph.edges {
        let columns =
            edge.attributes.iter().filter(|column| !column.heading.is_empty() && !graph.is_own);
        edge.way = match (columns.filter_map(said_by).next().unwrap_or(edge.way), graph.is_two_way)
        {
            _ if answers.two_way || answers.one_way => way(answers.two_way),
            (_, Some(true)) => Way::Both,
            (Way::Unsaid | Way::Listed, Some(false)) => Way::Forth,
            (said, _) => said,
        };
    }
    Ok(graph.first_without_way_back(|edge| is_open(edge) || edge.way == Way::Listed).is_some())
}

pub fn settle(graph: &mut ParsedGraph, answers: &Answers) -> Result<()> {
    apply(graph, answers)?;
    // Where some edges are known to go both ways, `one-way` would change those too.
    let is_mixed = graph.edges.iter().any(Edge::is_two_way);
    if let Some(edge) =
        graph.first_without_way_back(is_open).filter(|_| !(is_mixed && answers.as_written))
    {
        let [from, to] = [edge.from, edge.to].map(|end| graph.name(end));
        let question = invalid!(
            "the file does not say whether the edge from {from} to {to} also leads back",
            "文件没有说明从 {from} 到 {to} 的边能否反向通行"
        );
        let headless = say!(
            "it is drawn without its head, and [dir=none] would make it two-way",
            "它的箭头被隐藏了，写上 [dir=none] 则为双向"
        );
        let as_it_is = option(if is_mixed { "as-written" } else { "one-way" });
        return Err(question
            .remedy((edge.way == Way::Headless).then_some(headless))
            .reading(option("two-way"), say!("every edge goes both ways", "所有的边都是双向的"))
            .reading(
                as_it_is,
                say!("such an edge goes only from {from} to {to}", "这样的边只能从 {from} 到 {to}"),
            )
            .at_row(edge.row));
    }
    if graph.first_without_way_back(|edge| edge.way == Way::Listed).is_some() {
        graph.add_detail(say!(
            "for roads that go both ways, use {two_way}",
            "若道路可以双向通行，请用 {two_way}",
            two_way = option("two-way")
        ));
    }
    for edge in &mut graph.edges {
        edge.way = way(edge.is_two_way());
    }
    Ok(())
}
