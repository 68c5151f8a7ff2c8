//! Tells what a user has opened, dropped or pasted.

use super::{Origin, Source};
use crate::error::Result;
use crate::import::{GraphFile, Input};
use crate::named::named;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BroughtKind {
    /// A rule file.
    Rules,
    /// A graph, in any of its formats.
    Graph,
    /// A maze.
    Maze,
    /// A class list.
    Answers,
}

named!(BroughtKind: Rules "rules", Graph "graph", Maze "maze", Answers "answers");

/// A file, as far as an editor needs to know it.
pub struct Brought {
    /// What it holds.
    pub kind: BroughtKind,
    /// The file's name, with an extension that does not contradict its text.
    pub name: String,
    /// For a workbook, its fullest sheet as CSV.
    pub text: String,
}

fn looks_like_rules(text: &str) -> bool {
    // A graph may have a node of any one of these names.
    let begins = |word: &str| {
        let mut rests = text
            .lines()
            .filter_map(|line| line.trim().strip_prefix(word));
        rests.any(|rest| rest.starts_with([' ', '\t']) && !rest.contains("->"))
    };
    let words = ["format", "puzzle", "var", "rule", "goal", "param"];
    (begins("var") || begins("rule") || begins("puzzle"))
        && words.into_iter().filter(|word| begins(word)).count() > 1
}

fn graph_kind(file: &Input) -> Option<BroughtKind> {
    match Source::graph(&GraphFile::new(file.clone())).ok()?.origin {
        Origin::Maze(_) => Some(BroughtKind::Maze),
        _ => Some(BroughtKind::Graph),
    }
}

/// It fails only where there is no text to show. What is faulty is taken for what it most resembles.
pub fn recognise(file: &Input) -> Result<Brought> {
    let text = file.editable_text()?;
    let renamed = |extension| format!("{}.{extension}", file.stem());
    let (kind, name) = if !file.is_workbook() && looks_like_rules(&text) {
        (BroughtKind::Rules, renamed("rules"))
    } else if file.has_class_header()? {
        (BroughtKind::Answers, file.name.clone())
    } else if file.extension() != "rules"
        && let Some(kind) = graph_kind(file)
    {
        (kind, file.name.clone())
    } else if file.is_workbook() {
        (BroughtKind::Graph, file.name.clone())
    } else {
        match graph_kind(&Input::new(&renamed("txt"), text.as_str())) {
            Some(kind) => (kind, renamed("txt")),
            None if file.extension() == "rules" => (BroughtKind::Rules, file.name.clone()),
            None if crate::import::maze::looks_like(&text) => (BroughtKind::Maze, renamed("txt")),
            None => (BroughtKind::Graph, renamed("txt")),
        }
    };
    Ok(Brought { kind, name, text })
}
