//! A state diagram in typed lines: `331 -> 320, 310`, `(3,3,1) --P02--> (3,1,0)` or `331: 320 310`.
//!
//! Unlike the names of a road map, states look like numbers and hold commas, spaces and bars. But
//! no line has a cost, and whatever is taken for a node will have to be a state.

use super::typed_line::{is_nobody, joined, without_bullet};
use crate::error::Result;
use crate::import::graph::list::List;
use crate::import::graph::value::{Attribute, Parsed, ParsedGraph, Purpose};
use crate::import::signs::{self, Joint, at_colon, joints};
use crate::puzzle::text;

/// A line, cut at its arrows.
struct Chain<'a> {
    row: usize,
    line: &'a str,
    /// Each state but the last, with the joint after it.
    sources: Vec<(&'a str, Joint)>,
    /// One state or several.
    targets: &'a str,
    captions: Vec<&'a str>,
}

impl<'a> Chain<'a> {
    fn new(row: usize, text: &'a str) -> Self {
        let all = joints(text);
        let has_only_hyphens = all.iter().all(|&(.., joint)| joint == Joint::Hyphen);
        let (mut sources, mut captions, mut begin) = (Vec::new(), Vec::new(), 0);
        let mut rest = all.iter().peekable();
        while let Some(&(at, mut end, mut joint)) = rest.next() {
            let source = text[begin..at].trim();
            let is_a_shaft = !source.is_empty() && text[at..end].chars().all(signs::is_dash);
            let closes_caption = |&&(next, _, head): &&(usize, usize, Joint)| {
                is_a_shaft && head == Joint::Forth && !text[end..next].trim().is_empty()
            };
            if let Some(&(next, after, head)) = rest.next_if(closes_caption) {
                captions.push(text[end..next].trim());
                (end, joint) = (after, head);
            } else if joint == Joint::Hyphen && !has_only_hyphens {
                continue;
            }
            sources.push((source, joint));
            begin = end;
        }
        let mut targets = text[begin..].trim();
        match at_colon(targets) {
            Some((source, listed)) if sources.is_empty() => {
                sources.push((source, Joint::Colon));
                targets = listed;
            }
            Some((target, caption)) if at_colon(sources[0].0).is_none() => {
                captions.push(caption);
                targets = target;
            }
            _ => {}
        }
        Self { row, line: text, sources, targets, captions }
    }

    /// A sign parts the last states, unless it stands within the states that arrows leave.
    fn add(mut self, is_separator: &dyn Fn(char) -> bool, graph: &mut ParsedGraph) -> Result<()> {
        let row = self.row;
        let Some(&(source, _)) = self.sources.last() else {
            return graph.node(self.targets, row).map(drop);
        };
        let is_like_source = |text: &str| text.chars().next() == source.chars().next();
        let listed =
            signs::in_list_brackets(self.targets).filter(|_| !is_like_source(self.targets));
        let mut targets = signs::split(listed.unwrap_or(self.targets), is_separator);
        let is_a_caption = |text: &mut &str| text.starts_with(['(', '[']) && !is_like_source(text);
        if targets.len() == 2 {
            self.captions.extend(targets.pop_if(is_a_caption));
        }
        targets.retain(|target| !is_nobody(target));
        for (at, &(source, joint)) in self.sources.iter().enumerate() {
            let from = graph.node(signs::unquoted(source), row)?;
            let next = self.sources.get(at + 1).map(|(next, _)| std::slice::from_ref(next));
            for target in next.unwrap_or(&targets) {
                let to = graph.node(signs::unquoted(target), row)?;
                graph.add(
                    joined([from, to], joint, row)
                        .with(self.captions.drain(..).map(Attribute::cost)),
                )?;
            }
        }

        Ok(())
    }
}

fn chains<'a>(list: &'a List) -> Vec<Chain<'a>> {
    let mut chains = Vec::new();
    for (row, line) in &list.lines {
        let line = without_bullet(line);
        let mut parts = signs::at_commas(line);
        if parts.iter().any(|part| joints(part).is_empty()) {
            parts = vec![line];
        }
        chains.extend(parts.into_iter().map(|part| Chain::new(*row, part)));
    }
    chains
}

/// Whether the list is a diagram of states, and most of its lines are of this kind.
pub fn are_in(list: &List) -> bool {
    let is_joined = |chain: &&Chain| !chain.sources.is_empty();
    list.source.purpose == Purpose::DiagramOfStates && {
        let chains = chains(list);
        2 * chains.iter().filter(is_joined).count() >= chains.len().max(1)
    }
}

pub fn read(list: &List) -> Result<Parsed> {
    let mut graph = list.source.graph(text!("a list of edges", "边的列表"));
    let mut chains = chains(list);
    let sources = || chains.iter().flat_map(|chain| &chain.sources);
    let [has_commas, has_spaces] = [signs::is_a_comma, char::is_whitespace]
        .map(|is_sign| sources().any(|(source, _)| signs::split(source, is_sign).len() > 1));
    let is_separator =
        |c: char| !has_commas && (signs::is_a_comma(c) || (c.is_whitespace() && !has_spaces));
    let has_arrows = sources().any(|&(_, joint)| joint != Joint::Colon);
    let is_a_title = |chain: &&Chain| match chain.sources[..] {
        [] => true,
        [(_, Joint::Colon)] => has_arrows || chain.targets.is_empty(),
        _ => false,
    };
    let listed = chains.split_off(chains.iter().take_while(is_a_title).count());
    for chain in listed {
        chain.add(&is_separator, &mut graph)?;
    }
    for chain in chains {
        let parts = signs::split(chain.line, |c| c.is_whitespace() || ",;:".contains(c));
        let states = parts.iter().filter(|&&part| graph.index_of.contains_key(part));
        if 2 * states.count() >= parts.len() {
            chain.add(&is_separator, &mut graph)?;
        } else {
            graph.leave_out(chain.row);
        }
    }
    Ok(graph.into())
}
