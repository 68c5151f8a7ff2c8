//! Edges as people type them. Each line is cut alone, and the whole list settles what it means.

use rustc_hash::FxHashSet;

use super::python;
use super::typed_line::{
    TypedEdge, TypedLine, adjacency, is_nobody, joined, split_cost, without_bullet,
};
use super::{Claim, arrows, strays, table};
use crate::error::{Error, Result, invalid};
use crate::import::graph::headings::Keywords;
use crate::import::graph::list::List;
use crate::import::graph::literal;
use crate::import::graph::numbers::is_a_cost;
use crate::import::graph::value::{Attribute, Parsed, ParsedGraph};
use crate::import::signs::{self, Joint, has_joint};
use crate::message::say;
use crate::puzzle::text;

/// Before a colon, these head a list of nodes that is no node's neighbours.
const LABELS: Keywords = Keywords(
    "nodes vertices states edges graph path solution answer visited order result bfs dfs ucs \
     顶点 节点 结点 边 路径 答案 结果 顺序",
);

fn not_an_edge(line: &TypedLine) -> Error {
    let shown = signs::excerpt(line.text);
    invalid!("'{shown}' is not an edge like the others", "“{shown}”不是一条与其他行写法相同的边")
        .remedy(say!(
            "write an edge as in S -> A: 1 or S - A 1, a name with spaces or signs in \
         quotes, and # before a remark",
            "边请写作 S -> A: 1 或 S - A 1；含空格或符号的名称请加引号；说明文字请在行首加上 #"
        ))
        .at_row(line.row)
}

/// What is left of a line that was cut wrongly is no name.
fn is_a_name(name: &str, joint: Joint) -> bool {
    let is_out_of_place = |(_, c): (usize, char)| {
        ",;:=|".contains(c) || (c.is_whitespace() && matches!(joint, Joint::Space | Joint::Hyphen))
    };
    !name.is_empty()
        && !signs::outside(name).any(is_out_of_place)
        && signs::split(name, char::is_whitespace).len() <= 4
}

/// Whether a cost in brackets would be lost in the name, as in `A(3) B` or `A(cost=3)`.
fn holds_a_cost(name: &str) -> bool {
    let mut pieces = name.split_inclusive([')', ']', '}']);
    let last = pieces.next_back().filter(|last| last.contains('='));
    signs::in_quotes(name).is_none() && pieces.chain(last).any(|piece| split_cost(piece).is_some())
}

/// The first name that seems to be a node with something after it, as in `A 3 5`, `A B` or `S-3`.
fn first_compound(graph: &ParsedGraph, bare: &FxHashSet<usize>) -> Option<usize> {
    let targets: FxHashSet<_> = graph.edges.iter().map(|edge| edge.to).collect();
    let is_node = |word: &str| !is_a_cost(word) && graph.index_of.contains_key(word);
    let is_compound = |index: &usize| {
        let name = &graph.nodes[*index].name;
        let has_cost =
            name.split_once('-').is_some_and(|(node, cost)| is_node(node) && is_a_cost(cost));
        let parts = || name.split([' ', '(', '[']);
        (parts().count() > 1 && parts().any(is_node)) || (has_cost && !targets.contains(index))
    };
    bare.iter().copied().filter(is_compound).map(|index| graph.nodes[index].row).min()
}

/// Fails where every line has two readings. Lists of neighbours that mirror each other have only one.
fn check_doubts(lines: &[TypedLine], graph: &ParsedGraph) -> Result<()> {
    let listing = || lines.iter().filter(|line| !line.edges.is_empty());
    let is_mirrored = |first: &TypedLine| {
        first.lone.is_some() && graph.first_without_way_back(|_| true).is_none()
    };
    match listing().next() {
        Some(first) if listing().all(|line| line.is_in_doubt) && !is_mirrored(first) => {
            Err(invalid!(
                "the last number could be a node or a cost",
                "最后一个数既可能是节点，也可能是代价"
            )
            .remedy(say!(
                "write one edge on each line, as in 1 -> 2 or 1 -> 2: 3",
                "请每行写一条边，如 1 -> 2 或 1 -> 2: 3"
            ))
            .at_row(first.row))
        }
        _ => Ok(()),
    }
}

/// Whether the edge is two words with a space between, and perhaps a cost.
fn is_plain(edge: &TypedEdge) -> bool {
    let to = split_cost(edge.to).map_or(edge.to, |(name, _)| name);
    edge.joint == Joint::Space && is_a_name(to, Joint::Space)
}

/// How the list as a whole joins its names.
struct Style {
    has_joints: bool,
    lists_neighbours: bool,
    names_have_spaces: bool,
    splits_at_hyphens: bool,
}

impl Style {
    fn of(lines: &[(usize, &str)]) -> Self {
        let texts = || lines.iter().map(|&(_, text)| text);
        let has_joints = texts().any(has_joint);
        let keys = || texts().filter_map(adjacency).filter(|(key, _)| !key.contains('-'));
        let lists_neighbours = !has_joints && 2 * keys().count() > lines.len();
        let needs_hyphens = |text: &str| {
            let plainly = TypedLine::parse(text, false, false).edges;
            let fits_without =
                matches!(&plainly[..], [only] if is_plain(only) && !is_a_cost(only.to));
            let edges = TypedLine::parse(text, true, false).edges;
            let is_hyphenated = |edge: &TypedEdge| {
                edge.joint != Joint::Space && is_a_name(edge.from, Joint::Hyphen)
            };
            !fits_without
                && !has_joint(text)
                && !edges.is_empty()
                && edges.iter().all(is_hyphenated)
        };
        Self {
            has_joints,
            lists_neighbours,
            names_have_spaces: lists_neighbours && keys().any(|(key, _)| key.contains(' ')),
            splits_at_hyphens: !lists_neighbours
                && texts().filter(|text| text.contains('-')).any(needs_hyphens),
        }
    }

    /// Whether the line is of another kind than the list's, so that it may be a title.
    fn is_foreign(&self, line: &TypedLine) -> bool {
        let is_misfit = |edge: &TypedEdge| match edge.joint {
            _ if !is_a_name(edge.from, edge.joint) => true,
            // A hyphen parts names only if every edge is then written with one.
            Joint::Space => self.splits_at_hyphens || (self.has_joints && !is_plain(edge)),
            _ => false,
        };
        match line.lone {
            Some(name) => {
                !self.lists_neighbours || !is_a_name(name, Joint::Colon) || LABELS.has(name)
            }
            None => {
                self.lists_neighbours || line.edges.is_empty() || line.edges.iter().any(is_misfit)
            }
        }
    }
}

/// Returns the nodes whose names had no quotation marks.
fn add_lines(
    lines: &[TypedLine],
    style: &Style,
    graph: &mut ParsedGraph,
) -> Result<FxHashSet<usize>> {
    // These tell `Room 1 -> Room 2` from `S -> A 2`.
    let sources: FxHashSet<_> =
        lines.iter().flat_map(|line| &line.edges).map(|edge| edge.from).collect();
    let stems: FxHashSet<_> = sources.iter().filter_map(|name| Some(split_cost(name)?.0)).collect();
    let mut bare = FxHashSet::default();
    for line in lines {
        let row = line.row;
        if style.is_foreign(line) {
            return Err(not_an_edge(line));
        } else if let Some(name) = line.lone {
            graph.node(signs::unquoted(name), row)?;
        }
        for &TypedEdge { from, joint, mut to, mut cost } in &line.edges {
            if cost.is_none()
                && !sources.contains(to)
                && let Some((name, number)) = split_cost(to)
                && !stems.contains(name)
            {
                (to, cost) = (name, Some(number));
            }
            if is_nobody(to) && joint == Joint::Colon {
                continue;
            } else if is_nobody(to) {
                // In a linked list, A -> B -> C -> NULL means that A leads to B and to C.
                return Err(not_an_edge(line).remedy(say!(
                    "write a node's neighbours as in A: B, C",
                    "邻接表请写作 A: B, C"
                )));
            }
            let mut end = |name| {
                let has_hyphen =
                    style.splits_at_hyphens && signs::outside(name).any(|(_, c)| c == '-');
                if !is_a_name(name, joint) || has_hyphen || holds_a_cost(name) {
                    return Err(not_an_edge(line));
                }
                let node = graph.node(signs::unquoted(name), row)?;
                bare.extend(signs::in_quotes(name).is_none().then_some(node));
                Ok(node)
            };
            let edge = joined([end(from)?, end(to)?], joint, row);
            graph.add(match cost {
                Some(dict) if dict.starts_with('{') => {
                    edge.with(python::attributes(&literal::parse_value(dict, row)?, &[])?)
                }
                _ => edge.with(cost.map(Attribute::cost)),
            })?;
        }
    }
    Ok(bare)
}

pub fn claim(list: &List) -> Claim {
    let is_typed = |(_, line): &&(usize, String)| {
        let first = line.split([',', ';']).next().unwrap_or_default();
        has_joint(line)
            || line.contains("{'")
            || (first.contains(['-', ':']) && line.matches([',', ';']).count() < 2)
    };
    let typed = list.lines.iter().filter(is_typed).count();
    if list.lines.is_empty() || (typed == 0 && list.has_delimiter && table::has_header(&list.rows))
    {
        Claim::No
    } else if table::has_edge_header(&list.rows) && list.has_delimiter {
        Claim::Maybe
    } else if arrows::are_in(list) {
        Claim::Sure
    } else {
        Claim::Likely.when(2 * typed >= list.lines.len(), Claim::Maybe)
    }
}

pub fn read(list: &List) -> Result<Parsed> {
    if arrows::are_in(list) {
        return arrows::read(list);
    }
    let filled = list.lines.iter().map(|(row, line)| (*row, without_bullet(line)));
    let filled: Vec<_> = filled.filter(|(_, line)| !line.is_empty()).collect();
    let style = Style::of(&filled);
    let mut graph = list.source.graph(if style.lists_neighbours {
        text!("a list of neighbours", "邻接表")
    } else {
        text!("a list of edges", "边的列表")
    });
    let parse = |&(row, text)| TypedLine {
        row,
        ..TypedLine::parse(text, style.splits_at_hyphens, style.names_have_spaces)
    };
    let all: Vec<_> = filled.iter().map(parse).collect();
    let titles = all.iter().take_while(|line| style.is_foreign(line)).count();
    let lines = &all[titles.min(all.len().saturating_sub(1))..];
    let bare = add_lines(lines, &style, &mut graph)?;
    check_doubts(lines, &graph)?;
    // Then the hyphens are parts of names, as in A-1.
    let misjoined =
        graph.edges.first().filter(|_| style.splits_at_hyphens && graph.leads_to_numbers());
    let faulty = first_compound(&graph, &bare).or(misjoined.map(|edge| edge.row));
    if let Some(line) = lines.iter().find(|line| Some(line.row) == faulty) {
        return Err(not_an_edge(line));
    }
    list.leave_out_titles(lines.first().map_or(0, |line| line.row), &mut graph)?;
    strays::check(&mut graph, list, false)?;
    Ok(graph.into())
}
