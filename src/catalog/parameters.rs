//! What can be set in a puzzle, in words.

use super::{Origin, Source, maze};
use crate::builtin::heuristic;
use crate::puzzle::{Setting, Settings, Text, text};

/// Something that can be set in a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// Its default: a value, or the name of another parameter.
    pub default: String,
    /// What it means.
    pub meaning: Text,
    /// The words that it takes, each with what a form calls it; none for a number or a list.
    pub choices: Vec<(String, Text)>,
    /// What a form calls it.
    #[doc(hidden)]
    pub label: Text,
}

impl Source {
    /// What can be set, the usual things first.
    pub fn parameters(&self) -> Vec<Parameter> {
        let mut settings = Settings::default();
        // A rule file with a fault has told the parameters before it.
        let _faulty = self.build(&mut settings);
        settings.resolved.into_iter().map(|setting| self.described(setting)).collect()
    }

    fn described(&self, Setting { name, value, label, choices, .. }: Setting) -> Parameter {
        let mut parameter = Parameter {
            default: value,
            meaning: label.clone().unwrap_or_default(),
            label: label.unwrap_or(name.as_str().into()),
            choices,
            name,
        };
        let listed = match self.origin {
            Origin::Builtin(entry) => entry.parameters,
            Origin::Maze(_) => maze::PARAMETERS,
            _ => &[],
        };
        if let Some(listed) = listed.iter().find(|known| known.name == parameter.name) {
            // A maze's depends on its file.
            if let Origin::Builtin(_) = self.origin {
                parameter.default = listed.default.to_owned();
            }
            let [en, zh] = listed.meaning;
            parameter.meaning = Text::new(en, zh);
            let [en, zh] = listed.label.unwrap_or(listed.meaning.map(first_clause));
            parameter.label = Text::new(en[..1].to_uppercase() + &en[1..], zh);
            for ((_, label), &[en, zh]) in parameter.choices.iter_mut().zip(listed.choices) {
                *label = Text::new(en, zh);
            }
        } else if parameter.name == heuristic::PARAMETER && !parameter.choices.is_empty() {
            parameter.label = text!("Estimate h", "估计值 h");
        }
        parameter
    }
}

fn first_clause(text: &str) -> &str {
    text.split([',', ';', ':', '，', '；', '：', '（']).next().unwrap_or(text)
}
