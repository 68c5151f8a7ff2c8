//! The lines of a list that are no edges: `start = S`, `goal = G`, `h(A) = 4` and `undirected`.

use super::headings::{GOAL, ONE_WAY, START, TWO_WAY, is_an_end, says_two_way};
use super::value::{Parsed, ParsedGraph};
use crate::error::{Result, invalid};
use crate::import::signs;
use crate::message::{option, say};
use crate::puzzle::plain;

pub enum Statement {
    Start(String),
    Goal(String),
    Estimate(String, String),
    TwoWay(bool),
}

/// The statements of one line.
#[derive(Default)]
pub struct Stated {
    pub row: usize,
    pub statements: Vec<Statement>,
    /// Then `Start: A` could as well list the edges out of a node.
    pub has_colon: bool,
}

fn estimated(left: &str) -> Option<&str> {
    let rest = left.trim().strip_prefix(['h', 'H'])?;
    signs::in_brackets(rest)
}

impl Stated {
    pub fn parse(line: &str, row: usize) -> Option<Self> {
        if line.trim_start().starts_with('#') {
            return None;
        }
        let mut stated = Self { row, ..Self::default() };
        if !line.contains(['=', ':', '＝', '：']) {
            let is_short =
                line.len() < 30 && !line.trim_end_matches([',', ';']).contains([',', ';', '(']);
            return (is_short && (TWO_WAY.has(line) || ONE_WAY.has(line))).then(|| Self {
                statements: vec![Statement::TwoWay(TWO_WAY.has(line))],
                ..stated
            });
        }
        let line = plain(line).replace(" h(", ";h(");
        let line = signs::in_quotes(line.trim_end_matches([',', ';'])).unwrap_or(&line);

        for part in signs::at_commas(line.trim_end_matches(['.', '。'])) {
            let name = |text: &str| signs::unquoted(text).to_owned();
            let Some((at, sign)) = signs::outside(part).find(|(_, c)| matches!(c, '=' | ':'))
            else {
                let follows_goal = matches!(stated.statements.last()?, Statement::Goal(_));
                stated.statements.push(follows_goal.then(|| Statement::Goal(name(part)))?);
                continue;
            };
            let (left, value) = (&part[..at], part[at + 1..].trim());
            let is_a_word = !left.contains(['(', '[']) && !value.starts_with('>');
            stated.has_colon |= sign == ':' && estimated(left).is_none();
            let statements = &mut stated.statements;
            match estimated(left) {
                _ if value.is_empty() => return None,
                Some(node) => statements.push(Statement::Estimate(name(node), value.to_owned())),
                None if !is_a_word => return None,
                None if START.has(left) => statements.push(Statement::Start(name(value))),
                None if GOAL.has(left) => {
                    let goals = signs::at_commas(signs::in_list_brackets(value).unwrap_or(value));
                    statements.extend(goals.into_iter().map(|goal| Statement::Goal(name(goal))));
                }
                None => statements.push(Statement::TwoWay(says_two_way(left, value)?)),
            }
        }
        Some(stated)
    }

    /// As in "Goal: find the cheapest route", above the list. One unknown word is more likely a slip.
    fn is_a_title(&self, graph: &ParsedGraph) -> bool {
        let Some(Statement::Start(name) | Statement::Goal(name)) = self.statements.first() else {
            return false;
        };
        self.has_colon
            && graph.edges.first().is_some_and(|edge| self.row < edge.row)
            && (name.contains(' ') || name.len() > 12)
            && graph.known(name).is_err()
    }

    /// Once the edges have been read.
    pub fn apply(&self, graph: &mut ParsedGraph) -> Result<()> {
        if self.is_a_title(graph) {
            graph.leave_out(self.row);
            return Ok(());
        } else if self.has_colon && graph.nodes.iter().any(|node| is_an_end(&node.name)) {
            return Err(invalid!(
                "this line could name the start or goal, or list a node's edges",
                "这一行可能是在指定起点或终点，也可能是某个节点的边"
            )
            .remedy(say!("write start = S, or Start -> A", "请写作 start = S 或 Start -> A"))
            .at_row(self.row));
        }
        let apply = |statement: &Statement| match statement {
            Statement::Start(name) => graph.set_start(graph.known(name)?),
            Statement::Goal(name) => graph.known(name).map(|goal| graph.nodes[goal].is_goal = true),
            Statement::Estimate(name, typed) => estimate(name, typed, self.row, graph),
            Statement::TwoWay(is_two_way) => {
                graph.is_two_way = Some(*is_two_way);
                Ok(())
            }
        };
        self.statements.iter().try_for_each(apply).map_err(|error| error.at_row(self.row))
    }

    pub fn apply_to(&self, value: &mut Parsed) -> Result<()> {
        if let Parsed::Graph(graph) = value {
            return self.apply(graph);
        }
        Err(invalid!(
            "a maze's start and goal are not read from this line",
            "迷宫的起点和终点不能写在这一行"
        )
        .remedy(say!(
            "remove the line, and mark them with S and G or give {start} and {goal}",
            "请删去这一行，并在迷宫中用 S 和 G 标出，或使用 {start} 和 {goal}",
            start = option("start"),
            goal = option("goal")
        ))
        .at_row(self.row))
    }
}

/// Gives an estimate to a node that is there already.
pub fn estimate(name: &str, typed: &str, row: usize, graph: &mut ParsedGraph) -> Result<()> {
    let node = graph.known(name).map_err(|error| error.at_row(row))?;
    graph.set_estimate(node, typed, graph.place(row))
}
