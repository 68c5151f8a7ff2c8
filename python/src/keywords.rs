//! The table of options as Python's keywords.

use pyo3::prelude::*;
use stategraph::request::{Command, Declaration, Group, Kind, Role, declarations};
use stategraph::{Lang, Mention, Named};

/// A result's `save` and `data` do the work of these.
const OF_THE_RESULT: [&str; 4] = ["output", "format", "force", "json"];

fn keyword(option: &str) -> String {
    match option {
        "from" => "from_".to_owned(),
        "output" => "path".to_owned(),
        _ => option.replace('-', "_"),
    }
}

/// Words an option that a message mentions.
pub fn as_keyword(mention: &Mention, _lang: Lang) -> String {
    let (option, keyword) = (mention.option(), keyword(mention.option()));
    let is_a_switch =
        |declared: &Declaration| declared.name == option && declared.kind == Kind::Switch;
    match (option, mention.value()) {
        ("command", Some("new")) => "Problem.new(from_=NAME).save(FILE)".to_owned(),
        ("command", Some(words)) => match words.split_once(' ') {
            Some(("new", file)) => format!("Problem.new().save({file:?})"),
            Some((method, switch)) => format!("{method}({switch}=True)"),
            None => format!("{words}()"),
        },
        (_, Some(value))
            if value == "N" || value.parse::<u64>().is_ok_and(|n| n.to_string() == value) =>
        {
            format!("{keyword}={value}")
        }
        (_, Some(value)) => format!("{keyword}={value:?}"),
        (_, None) if declarations().iter().any(is_a_switch) => format!("{keyword}=True"),
        (_, None) => keyword,
    }
}

#[pyclass(frozen, get_all)]
pub struct Keyword {
    name: String,
    option: &'static str,
    kind: &'static str,
    choices: Vec<&'static str>,
    help: String,
    is_repeatable: bool,
    is_positional: bool,
    /// Whether it says which puzzle is meant, or how far that is explored.
    is_of_the_puzzle: bool,
}

impl From<&Declaration> for Keyword {
    fn from(declared: &Declaration) -> Self {
        Self {
            name: keyword(declared.name),
            option: declared.name,
            kind: match declared.kind {
                _ if declared.role == Role::End => "state",
                Kind::Switch => "switch",
                Kind::Number(_) => "number",
                Kind::File | Kind::Path | Kind::Puzzle | Kind::Font => "file",
                Kind::Passage => "answer",
                Kind::Choice | Kind::Text | Kind::Parameter => "text",
            },
            choices: declared.choices.iter().map(|(name, _)| *name).collect(),
            help: declared.full_help(Lang::En),
            is_repeatable: declared.is_repeatable,
            is_positional: declared.flag().is_none(),
            is_of_the_puzzle: declared.group == Group::Puzzle,
        }
    }
}

/// Each command's name, what it does, and its keywords.
#[pyfunction]
pub fn commands() -> Vec<(&'static str, String, Vec<Keyword>)> {
    let describe = |&command: &Command| {
        let options = command.options().filter(|declared| !OF_THE_RESULT.contains(&declared.name));
        (
            command.name(),
            command.about().get(Lang::En).to_owned(),
            options.map(Keyword::from).collect(),
        )
    };
    Command::ALL.iter().filter(|&&command| command != Command::Completions).map(describe).collect()
}
