//! Tells what a user has opened, dropped or pasted.

use serde::Serialize;

use super::{Origin, Source};
use crate::error::Result;
use crate::import::graph::readers::maze;
use crate::import::{GraphFile, Input, KEY_SHEET};
use crate::rules::pddl;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    /// A rule file.
    Rules,
    /// A planning domain or problem, or both.
    Pddl,
    /// A graph, in any of its formats.
    Graph,
    /// A maze.
    Maze,
    /// A class list.
    Answers,
    /// The key of a homework.
    Key,
}

/// A file, as far as an editor needs to know it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct OpenedFile {
    /// What it holds.
    pub kind: FileKind,
    /// Whether its kind is only what it most resembles, since it has a fault or leaves a question.
    pub is_doubtful: bool,
    /// The file's name, with an extension that does not contradict its text.
    pub name: String,
    /// Of a workbook, one sheet. The others are thus never handed on with it.
    pub text: String,
    /// The workbook's other sheets that may hold a puzzle.
    pub other_sheets: Vec<String>,
}

fn looks_like_rules(text: &str) -> bool {
    // A graph may have a node of any one of these names.
    let begins = |word: &str| {
        let mut rests = text.lines().filter_map(|line| line.trim().strip_prefix(word));
        rests.any(|rest| rest.starts_with([' ', '\t']) && !rest.contains("->"))
    };
    let words = ["format", "puzzle", "var", "rule", "goal", "param"];
    (begins("var") || begins("rule") || begins("puzzle"))
        && words.into_iter().filter(|word| begins(word)).count() > 1
}

/// What the text most resembles, if it cannot be read.
fn likely_kind(text: &str) -> FileKind {
    let lines: Vec<_> = (1..).zip(text.lines().map(String::from)).collect();
    if maze::is_likely(&lines) { FileKind::Maze } else { FileKind::Graph }
}

/// Its kind under this name, and whether that is in doubt.
fn graph_kind(name: &str, text: &str) -> Option<(FileKind, bool)> {
    match Source::graph(&GraphFile::new(Input::new(name, text))).map(|source| source.origin) {
        Ok(Origin::Maze(_)) => Some((FileKind::Maze, false)),
        Ok(_) => Some((FileKind::Graph, false)),
        Err(error) => error.is_question().then(|| (likely_kind(text), true)),
    }
}

/// It fails only where there is no text to show. What is faulty is taken for what it most resembles.
/// Half of a PDDL task gets its other half from the `draft`, if that has it.
pub fn recognise(file: &Input, sheet: Option<&str>, draft: &str) -> Result<OpenedFile> {
    let sheets = file.sheets()?;
    if sheets.iter().any(|grid| grid.sheet.as_deref() == Some(KEY_SHEET)) {
        let (kind, name, text) = (FileKind::Key, file.name.clone(), String::new());
        return Ok(OpenedFile { kind, is_doubtful: false, name, text, other_sheets: Vec::new() });
    }
    let found = file.editable_among(sheets, sheet)?;
    let (name, mut text) = (found.name, found.text);
    let file = Input::new(&name, text.as_str());
    let renamed = |extension| format!("{}.{extension}", file.stem());
    let ((kind, is_doubtful), name) = if pddl::is_pddl(&file) {
        text = pddl::completed(&text, draft).unwrap_or(text);
        ((FileKind::Pddl, false), renamed("pddl"))
    } else if looks_like_rules(&text) {
        ((FileKind::Rules, false), renamed("rules"))
    } else if found.is_class_list {
        ((FileKind::Answers, false), name)
    } else if file.extension() != "rules"
        && name != renamed("txt")
        && let Some(kind) = graph_kind(&name, &text)
    {
        (kind, name)
    } else {
        // As plain text, its content alone tells the format.
        match graph_kind(&renamed("txt"), &text) {
            None if file.extension() == "rules" => ((FileKind::Rules, false), name),
            kind => (kind.unwrap_or_else(|| (likely_kind(&text), true)), renamed("txt")),
        }
    };
    Ok(OpenedFile { kind, is_doubtful, name, text, other_sheets: found.other_sheets })
}
